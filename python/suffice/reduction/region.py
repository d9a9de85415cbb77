"""How far new rows lie from the training X, for estimators that predict."""

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Floats, View
from suffice._data.sparse import SparseColumns

_DENSE_VALUES = 5_000_000  # of a sparse X, at one time


def fit_region(x: View | SparseColumns, weights: Floats | None) -> _core.TrainingRegion:
    """The principal-component model of these rows, as :class:`Rows` holds them."""
    if not isinstance(x, SparseColumns):
        return _core.TrainingRegion(x, weights)
    present = np.arange(x.shape[0]) if weights is None else np.flatnonzero(weights)
    some = present[:: 1 + len(present) // _rows_at_once(x)]
    return _core.TrainingRegion(
        x.to_scipy().tocsr()[some].toarray(), None if weights is None else weights[some]
    )


def distances(region: _core.TrainingRegion | None, x: View | SparseColumns) -> Array:
    """Of each row. A model from a file of an older format has no region."""
    if region is None:
        raise ValueError("This model's file holds nothing about the training X. Fit it again.")
    if not isinstance(x, SparseColumns):
        return region.distances(x)
    rows, step = x.to_scipy().tocsr(), _rows_at_once(x)
    starts = range(0, max(x.shape[0], 1), step)
    return np.concatenate([region.distances(rows[i : i + step].toarray()) for i in starts])


def _rows_at_once(x: SparseColumns) -> int:
    return max(_DENSE_VALUES // x.shape[1], 8)
