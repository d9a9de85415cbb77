"""A SciPy sparse X, as the core reads it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from suffice._data.inputs import Array, Floats, Rows, View, read_numbers


@dataclass(frozen=True)
class SparseColumns:
    """Compressed sparse columns."""

    shape: tuple[int, int]
    starts: NDArray[np.int64]
    row_of: NDArray[np.int32]
    values: Array

    def to_scipy(self) -> Any:
        """The same matrix as SciPy's, by columns."""
        return sparse.csc_array((self.values, self.row_of, self.starts), self.shape)


class WideRows(NamedTuple):
    """A training set for the functions of the core that take a sparse X."""

    x: View | SparseColumns
    y: Floats
    weights: Floats | None
    labels: list[str]
    censored: bool
    groups: Floats | None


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


def for_core(rows: Rows, *, censored: bool = True) -> WideRows:
    """``censored`` says whether a y of two columns is a time and an event."""
    paired = rows.y.ndim == 2 and rows.y.shape[1] == 2
    return WideRows(rows.x, rows.y, rows.weights, rows.labels, censored and paired, rows.groups)
