"""The base of the reductions that take a sparse X."""

from typing import Any

from suffice._data.inputs import Rows
from suffice._data.views import names_of
from suffice._runtime import params
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers


class WideReduction(BaseReduction):
    """A reduction that never forms a p x p matrix.

    So it cannot know the rank of X, and ``rank_`` is a bound: the lesser of n - 1 and the number
    of columns that vary.
    """

    def offers(self) -> Offers:
        return Offers(
            takes="labels",
            shrinks=True,
            chooses_dimension=True,
            sparse=True,
            censored=True,
            resampling_fault=self._resampling_fault,
        )

    def _resampling_fault(self, n_rows: int, n_columns: int) -> str | None:
        if n_rows > n_columns + 1:
            return None
        return (
            f"With {n_rows} rows for {n_columns} columns, {type(self).__name__} is biased by more "
            'than a bootstrap shows, so it has no tests or intervals. n_components="auto" '
            "estimates the dimension, and cross-validation the error."
        )

    def _describe(self) -> list[str]:
        return [f"Columns: {self.n_features_in_:,}"]


def forced_columns(force: Any, rows: Rows) -> list[int]:
    """The positions that the parameter ``force`` names."""
    return [] if force is None else params.columns("force", force, names_of(rows.x))
