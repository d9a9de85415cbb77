"""What the tests and criteria for the dimension return."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime.result import Result


@dataclass(frozen=True, repr=False, eq=False)
class DimensionTest(Result):
    """Tests of d = k against d > k. The arrays are indexed by k = 0, 1, ...

    Attributes
    ----------
    statistic : ndarray
        The test statistics.
    df : ndarray
        The degrees of freedom of the statistic's chi-square limit for normal X, or NaN if it has
        none. Only the methods "chi2", "bura_yang_wald" and "likelihood_ratio" refer to that limit.
    p_value : ndarray
        Small where k directions are too few.
    method : str
        The test that was made.
    level : float
        The level at which ``dimension`` is read off.
    """

    statistic: Array
    df: Array
    p_value: Array
    method: str
    level: float

    @property
    def dimension(self) -> int:
        """The first k that is not rejected; the number of tests if all are."""
        return int(np.argmax(np.append(self.p_value, 1) > self.level))

    def _heading(self) -> list[str]:
        least = "at least " if self.dimension == len(self.p_value) else ""
        return [
            f"Tests of d = k against d > k ({self.method})",
            f"Dimension at level {self.level:g}: {least}{self.dimension}",
        ]

    def _columns(self) -> dict[str, Any]:
        df = self.df if np.isnan(self.df).any() else self.df.astype(np.int64)
        k = np.arange(len(df))
        return {"k": k, "statistic": self.statistic, "df": df, "p_value": self.p_value}


@dataclass(frozen=True, repr=False, eq=False)
class DimensionSelection(Result):
    """The choice of one criterion.

    Attributes
    ----------
    criterion : str
        Its name.
    dimension : int
        The number of directions that it chose.
    scores : ndarray
        The criterion at k = 0, 1, ...; NaN for a k that it cannot choose. The lowest wins, except
        for "test" (p-values), the bootstrap distances (the k before the largest rise) and "cv"
        (the smallest k that is as good as the lowest, up to noise).
    """

    criterion: str
    dimension: int
    scores: Array

    def _heading(self) -> list[str]:
        return [f"Dimension by {self.criterion}: {self.dimension}"]

    def _columns(self) -> dict[str, Any]:
        return {"k": np.arange(len(self.scores)), "score": self.scores}


@dataclass(frozen=True, repr=False, eq=False)
class DimensionComparison(Result):
    """The choices of several criteria. ``comparison["ladle"]`` is the selection of one.

    Attributes
    ----------
    selections : dict of str to DimensionSelection
        Each criterion's choice, by its name.
    """

    selections: dict[str, DimensionSelection]

    @property
    def dimensions(self) -> dict[str, int]:
        """The dimension by criterion."""
        return {name: selection.dimension for name, selection in self.selections.items()}

    @property
    def dimension(self) -> int:
        """The commonest choice, or the smaller in a tie.

        It is 0 if that is the choice of most of the criteria that can say 0, unless the test, which
        alone allows for heavy tails, rejects it at 0.001.
        """
        able = [s.dimension for s in self.selections.values() if not np.isnan(s.scores[0])]
        rejected = self.dimensions.get("test", 0) > 0
        if 2 * able.count(0) > len(able) and not (rejected and self["test"].scores[0] < 0.001):
            return 0
        positive = sorted(d for d in self.dimensions.values() if d > 0)
        return Counter(positive).most_common(1)[0][0]

    def __getitem__(self, criterion: str) -> DimensionSelection:
        return self.selections[criterion]

    def _heading(self) -> list[str]:
        return [f"Dimension by vote: {self.dimension}"]

    def _columns(self) -> dict[str, Any]:
        return {"criterion": list(self.selections), "dimension": list(self.dimensions.values())}
