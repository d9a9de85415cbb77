"""Raw columns as the core's encoder takes them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from suffice import _core
from suffice._data import cells
from suffice._data.columns import Column
from suffice._data.frames import Frame, default_names
from suffice._data.inputs import as_floats


class Input(NamedTuple):
    """A column that an encoding reads; ``suffice/encoding.hpp`` documents the fields."""

    name: str
    kind: str = "number"
    levels: Sequence[str] = ()
    numeric_levels: bool = False
    closed: bool = False
    missing: Sequence[str] = ()


def category_input(name: str, labels: Sequence[Any], *, closed: bool = False) -> Input:
    """The input whose levels are these labels."""
    numeric = all(cells.is_number(each) or cells.is_time(each) for each in labels)
    return Input(name, "category", cells.as_texts(labels), numeric, closed)


def input_names(encoder: _core.Encoder) -> list[str]:
    """The names of its inputs; none if they are only x0, x1 and so on."""
    names = [each[0] for each in encoder.inputs]
    return [] if names == default_names(len(names)) else names


class TableReader:
    """Finds the inputs of an encoding in frames: by name or, where there are none, by position."""

    def __init__(self, encoder: _core.Encoder) -> None:
        self.encoder = encoder
        self._count = len(inputs := encoder.inputs)
        self._used = {j: Input(*each) for j, each in enumerate(inputs) if encoder.uses(j)}
        self._named = bool(input_names(encoder))

    def read(self, frame: Frame, *, by_name: bool = False) -> list[Any]:
        """The table of the columns that are used."""
        names = [each.name for each in self._used.values()]
        by_name = by_name or (self._named and frame.named)
        if by_name or (frame.keys is not None and {*names} <= {*frame.names}):
            positions = frame.find(names)
        elif frame.shape[1] == self._count:
            positions = list(self._used)
        else:
            raise ValueError(f"X has {frame.shape[1]} columns, but the model takes {self._count}.")
        columns = dict(zip(self._used, map(frame.column, positions), strict=True))
        return self.table(frame.shape[0], columns)

    def table(self, n_rows: int, columns: dict[int, Column]) -> list[Any]:
        """The same from columns that have been read, by the position of their input."""
        table: list[Any] = [None] * self._count
        for j, wanted in self._used.items():
            table[j] = _cells(columns[j], wanted)
        return [n_rows, table]


def _cells(column: Column, wanted: Input) -> Any:
    if wanted.kind == "category" and column.values.dtype.kind in "iu":
        column = column.as_labels()  # which keeps large integers exact
    if column.coded:
        return column.values, column.labels
    numbers = as_floats(column.values)
    expected = {"number": ("number", "duration"), "time": ("time", "number")}.get(wanted.kind)
    if expected and column.kind not in expected and (numbers == numbers).any():
        raise ValueError(
            f"The column {wanted.name!r} holds {column.kind}s, but the fit had {wanted.kind}s."
        )
    return numbers
