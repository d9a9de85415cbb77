"""A fit with the rows on which it is examined: what diagnostics and plots start from."""

from typing import Any

import narwhals as nw
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from suffice import _core
from suffice._data.estimator import check_features
from suffice._data.inputs import Array, as_dense, read_matrix, read_rows
from suffice._data.views import (
    column_of,
    default_names,
    shape_of,
    take_rows,
)
from suffice._data.weighted import sample_rows
from suffice.context.unwrap import require_estimator, unwrap
from suffice.subspace import read_basis


class Examined:
    """A fitted model is taken as it is, and any other is cloned and fitted.

    Attributes
    ----------
    reduction : estimator or None
        None if only directions were given.
    basis : ndarray of shape (d, n_features)
    X
        The columns that reach the reduction.
    rows : Rows
        Its y is 0 unless ``has_y``. A sparse X is not in it: `take` gives dense rows.
    kept : slice or ndarray
        The rows of positive weight.
    names : list of str
    response : str
        The name of y.
    """

    def __init__(
        self,
        model: Any,
        X: Any,
        y: Any,
        sample_weight: ArrayLike | None,
        *,
        needs_y: bool | None = True,
    ) -> None:
        """``needs_y`` is None if y is optional, but a formula should give its own."""
        self.reduction: Any = None
        names = response = None
        if hasattr(model, "fit"):
            model, X, y, response, names = unwrap(
                model, X, y, sample_weight, needs_y=needs_y is not False
            )
            if not hasattr(model, "transform"):
                raise TypeError(f"{type(model).__name__} has no scores: it does not reduce X.")
            self.reduction = model
        if needs_y and y is None:
            raise ValueError("y is required, but is None.")
        self._is_sparse, self.has_y = sparse.issparse(X), y is not None
        self.X: Any = X.tocsr() if self._is_sparse else X
        self.basis = np.asarray(read_basis(model), dtype=np.float64)
        if self._is_sparse:
            x, (n, p) = read_matrix(np.asarray(self.X.sum(axis=1)).reshape(-1, 1)), self.X.shape
        else:
            x = read_matrix(X)
            n, p = shape_of(x)
        if self.reduction is not None:
            check_features(self.reduction, X, reset=False)
        if self.basis.shape[1] != p or not np.isfinite(self.basis).all():
            raise ValueError(f"Each direction needs a finite number for each of X's {p} columns.")
        self.names = x[1] if isinstance(x, tuple) else names or default_names(p)
        self.response = response or _name_of(y)
        given = read_rows(np.empty((0, 1)), np.zeros(n) if y is None else y, sample_weight)
        self.rows = rows = given._replace(x=x)
        _core.check_rows(rows)
        _core.require_finite(x, "X")
        _core.require_finite(rows.y, "y")
        self.kept = slice(None) if rows.weights is None else np.flatnonzero(rows.weights)

    @classmethod
    def of_model(cls, model: Any, *data: Any, needs_y: bool | None = True) -> "Examined":
        """The same, where an array of directions will not do."""
        require_estimator(model)
        return cls(model, *data, needs_y=needs_y)

    def take(self, index: NDArray[np.intp]) -> Array:
        """Some rows of X, as one float64 array."""
        return as_dense(
            self.X[index].toarray() if self._is_sparse else take_rows(self.rows.x, index)
        )

    def column(self, j: int) -> Array:
        """One column of X."""
        if self._is_sparse:
            return as_dense(self.X[:, [j]].toarray())[:, 0]
        return as_dense(column_of(self.rows.x, j))

    def sample(self, most: int) -> tuple[Any, Any, Any, float]:
        """X, y and the weights of up to ``most`` rows, and their share of all, for a refit."""
        rows = self.rows
        index, mass = sample_rows(rows, most, 0)
        share = len(index) / len(rows.y[self.kept])
        y = np.array(rows.labels)[rows.y[index].astype(int)] if rows.classes else rows.y[index]
        return self.take(index), y, None if rows.weights is None else mass.weights, share


def _name_of(y: Any) -> str:
    column = nw.from_native(y, pass_through=True, allow_series=True)
    if isinstance(column, nw.DataFrame):
        return " + ".join(map(str, column.columns))
    return str(column.name) if isinstance(column, nw.Series) and column.name else "y"
