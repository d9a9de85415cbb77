"""The base of the reductions that take a sparse X."""

from typing import Any

from numpy.typing import ArrayLike
from scipy import sparse

from suffice import _core
from suffice._base import BaseReduction, check_features
from suffice._inputs import Rows
from suffice.wide._inputs import read_sparse, read_wide


class WideReduction(BaseReduction):
    """A reduction that never forms a p x p matrix.

    So it cannot know the rank of X, and ``rank_`` is a bound: the lesser of n - 1 and the number
    of columns that vary.
    """

    _takes_censored = True

    def transform(self, X: ArrayLike) -> Any:
        """The scores ``(X - mean_) @ components_.T``, in float64. X may be sparse."""
        if not sparse.issparse(X):
            return super().transform(X)
        self._require_fitted()
        columns = read_sparse(X)
        check_features(self, X, reset=False)
        return _core.transform_sparse(columns, self.mean_, self.components_)

    def _read(self, X: ArrayLike, y: Any, sample_weight: ArrayLike | None, *, reset: bool) -> Rows:
        return read_wide(self, X, y, sample_weight)

    def _require_bootstrap(self, n_rows: int, n_columns: int) -> None:
        if n_rows <= n_columns + 1:
            raise ValueError(
                f"With {n_rows} rows for {n_columns} columns, {type(self).__name__} is biased by "
                'more than a bootstrap shows, so it has no tests or intervals. n_components="auto" '
                "estimates the dimension, and cross-validation the error."
            )

    def _describe(self) -> list[str]:
        return [f"Columns: {self.n_features_in_:,}"]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
