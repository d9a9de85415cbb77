"""A column of labels in an encoding that is being written."""

from collections.abc import Sequence
from typing import Any

from suffice._data import cells
from suffice._data.tables import Input
from suffice.encoding.values import Value


class Labels:
    """It compares as a pandas series does. Its input gains any level that is named."""

    def __init__(self, source: Input) -> None:
        self._levels = list(source.levels)
        self._places = {text: k for k, text in enumerate(self._levels)}
        self.raw = Value(source._replace(levels=self._levels))

    def position(self, label: Any) -> int:
        """Its place among the input's levels."""
        if (text := cells.as_text(label)) not in self._places:
            self._places[text] = len(self._levels)
            self._levels.append(text)
        return self._places[text]

    def position_in(self, labels: Sequence[Any]) -> Value:
        """Each row's place among these labels, or their count if it has none of them."""
        places = {self.position(label): k for k, label in enumerate(labels)}
        table = [places.get(k, len(labels)) for k in range(len(self._levels))]
        return self.raw.clip(0.0, float(len(table))).lookup([*table, len(labels)])[0]

    def __eq__(self, label: Any) -> Any:
        if not isinstance(label, str) and not cells.is_number(label):
            raise TypeError("Labels are compared only with constants.")
        return self.raw == self.position(label)

    def __ne__(self, label: Any) -> Any:
        return 1 - (self == label)

    def isin(self, labels: Sequence[Any]) -> Any:
        """Whether it is one of these."""
        return sum(self == label for label in dict.fromkeys(labels))

    def isna(self) -> Value:
        """Whether it is missing."""
        return self.raw.isna()

    def notna(self) -> Any:
        """Whether it is not."""
        return self.raw.notna()
