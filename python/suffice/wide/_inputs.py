"""Training sets whose X may be sparse, and whose y may be censored."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from suffice import _params
from suffice._base import check_features
from suffice._inputs import Array, Floats, Rows, View, read_matrix, read_numbers, read_rows
from suffice._views import names_of


@dataclass(frozen=True)
class SparseColumns:
    """Compressed sparse columns, as the core reads them."""

    shape: tuple[int, int]
    starts: NDArray[np.int64]
    row_of: NDArray[np.int32]
    values: Array


class WideRows(NamedTuple):
    """What the core takes for a training set."""

    x: View | SparseColumns
    y: Floats
    weights: Floats | None
    labels: list[str]
    censored: bool


def read_sparse(X: Any) -> SparseColumns:
    """Any SciPy sparse array or matrix. X is never changed."""
    if X.ndim != 2:
        raise ValueError(f"X must be a 2D array, but has the shape {X.shape}.")
    if X.shape[0] >= 2**31:
        raise ValueError(f"A sparse X may have up to 2^31 - 1 rows, but has {X.shape[0]}.")
    columns = X.tocsc()
    if not columns.has_canonical_format:
        columns = columns.copy()
        columns.sum_duplicates()
    return SparseColumns(
        columns.shape,
        np.ascontiguousarray(columns.indptr, np.int64),
        np.ascontiguousarray(columns.indices, np.int32),
        np.ascontiguousarray(read_numbers(columns.data, "X"), np.float64),
    )


def read_wide(estimator: Any, X: Any, y: Any, sample_weight: ArrayLike | None) -> Rows:
    """A training set whose ``x`` may be SparseColumns. The estimator records X's columns."""
    if y is None:
        check_features(estimator, X, y=y, reset=True)  # raises in scikit-learn's own words
    x: Any = read_sparse(X) if sparse.issparse(X) else read_matrix(X)
    rows = read_rows(np.empty((0, 1)), y, sample_weight)._replace(x=x)
    check_features(estimator, X, reset=True)
    return rows


def for_core(rows: Rows, *, censored: bool = True) -> WideRows:
    """``censored`` says whether a y of two columns is a time and an event."""
    paired = rows.y.ndim == 2 and rows.y.shape[1] == 2
    return WideRows(rows.x, rows.y, rows.weights, rows.labels, censored and paired)


def forced_columns(force: Any, rows: Rows) -> list[int]:
    """The positions that the parameter ``force`` names."""
    return [] if force is None else _params.columns("force", force, names_of(rows.x))
