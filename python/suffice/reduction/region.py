"""How far new rows lie from the training X, for estimators that predict."""

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Floats, View
from suffice._data.sparse import SparseColumns

_DENSE_VALUES = 5_000_000  # of a sparse X, at one time


def fit_region(x: View | SparseColumns, weights: Floats | None) -> _core.TrainingRegion:
    """The principal-component model of these rows, as :class:`Rows` holds them."""
    return _core.TrainingRegion(x, weights)


def distances(region: _core.TrainingRegion | None, x: View | SparseColumns) -> Array:
    """Of each row. A model from a file of an older format has no region."""
    if region is None:
        raise ValueError("This model's file holds nothing about the training X. Fit it again.")
    if not isinstance(x, SparseColumns):
        return region.distances(x)
    rows, step = x.to_scipy().tocsr(), max(_DENSE_VALUES // x.shape[1], 8)
    starts = range(0, max(x.shape[0], 1), step)
    return np.concatenate([region.distances(rows[i : i + step].toarray()) for i in starts])
