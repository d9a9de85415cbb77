"""The rows on which methods are compared."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from suffice import _core
from suffice._data.inputs import Floats, Rows
from suffice._data.sparse import SparseColumns
from suffice._data.views import (
    shape_of,
    take_rows,
)
from suffice.auto._losses import class_codes

MOST_ROWS = 30_000
_MOST_IMBALANCE = 20
_LEAST_DISTINCT = 50


def contest_rows(rows: Rows, target: str, seed: int) -> NDArray[np.intp]:
    """The rows of positive weight, or a sample of them.

    Selection on y leaves the central subspace as it is, so a sample keeps all it can of rare
    classes, and no more of a common one than they can be compared with.
    """
    used = np.arange(len(rows.y)) if rows.weights is None else np.flatnonzero(rows.weights)
    codes = class_codes(rows) if target == "central" or rows.classes else None
    groups = np.zeros(len(used), np.intp) if codes is None else codes[used]
    counts, chosen, room = np.bincount(groups), [], MOST_ROWS
    if 0 < len(used) - counts.max() < MOST_ROWS:
        room = min(room, max(2000, _MOST_IMBALANCE * (len(used) - counts.max())))
    if len(used) <= room:
        return used
    rng = np.random.default_rng(seed)
    for done, group in enumerate(np.argsort(counts)):
        size = min(counts[group], room // (len(counts) - done))
        chosen.append(rng.choice(used[groups == group], size, replace=False))
        room -= size
    return np.sort(np.concatenate(chosen))


def rows_at(rows: Rows, used: Any) -> Rows:
    """These rows of y and the weights. X is left as it is."""
    return rows._replace(
        y=rows.y[used], weights=None if rows.weights is None else rows.weights[used]
    )


def contest_sample(rows: Rows, target: str, seed: int) -> Rows:
    """The rows of the contest, with X as one dense or sparse array."""
    x: Any = rows.x
    if isinstance(x, SparseColumns):
        x = sparse.csc_array((x.values, x.row_of, x.starts), x.shape).tocsr()
        rows = rows._replace(x=np.broadcast_to(0.0, (x.shape[0], 1)))
    _core.check_rows(rows)
    used = contest_rows(rows, target, seed)
    if not sparse.issparse(x):
        _core.require_memory(3.0 * len(used) * shape_of(x)[1], "Cross-validation")
        _core.require_finite(x, "X")
    if isinstance(x, tuple) or len(used) < x.shape[0]:
        x = take_rows(x, used)
    sample = rows_at(rows, used)._replace(x=x)
    return sample if sparse.issparse(x) else _without_copies(sample, x)


def _without_copies(rows: Rows, x: Floats) -> Rows:
    """Copies of a row become its weight, or they would reward a fit that memorises.

    Rows that agree by chance, as those of discrete columns do, are few in kind or differ in y.
    """
    low, high = (np.asarray(each, np.float64) for each in (x.min(axis=0), x.max(axis=0)))
    mixing = np.random.default_rng(0).normal(size=(1, len(low))) / np.maximum(high - low, 1e-100)
    keys = _core.transform(x, low, mixing)[:, 0]
    _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
    if not _LEAST_DISTINCT <= len(first) < len(x) or (rows.y != rows.y[first[kinds]]).any():
        return rows
    weights = np.bincount(kinds, None if rows.weights is None else rows.weights.ravel())
    first = np.sort(first)
    return rows._replace(x=x[first], y=rows.y[first], weights=weights[kinds[first]].astype(float))
