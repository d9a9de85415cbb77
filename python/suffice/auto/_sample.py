"""The rows on which methods are compared."""

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Rows

MOST_ROWS = 30_000
_FEW_VALUES = 12


def compared_rows(rows: Rows, target: str, seed: int) -> NDArray[np.intp] | None:
    """A sample of the rows of positive weight, or None if there are few enough to take all.

    Selection on y leaves the central subspace as it is, so classes share the sample evenly, as far
    as their rows go. A rare one then keeps all of its own.
    """
    if len(rows.y) <= MOST_ROWS:
        return None
    used = np.arange(len(rows.y)) if rows.weights is None else np.flatnonzero(rows.weights)
    strata = _classes(rows, target)[used]
    counts, chosen, room = np.bincount(strata), [], MOST_ROWS
    rng = np.random.default_rng(seed)
    members = np.split(used[np.argsort(strata, kind="stable")], np.cumsum(counts)[:-1])
    for done, stratum in enumerate(np.argsort(counts)):
        size = min(counts[stratum], room // (len(counts) - done))
        chosen.append(rng.choice(members[stratum], size, replace=False))
        room -= size
    return np.sort(np.concatenate(chosen))


def _classes(rows: Rows, target: str) -> NDArray[np.intp]:
    """The class of each row, if y holds labels or few numbers; else 0."""
    if rows.classes:
        return rows.y.astype(np.intp)
    if target == "central" and rows.y.ndim == 1 and len(np.unique(rows.y[:1000])) <= _FEW_VALUES:
        values = np.unique(rows.y)
        if len(values) <= _FEW_VALUES:
            return np.searchsorted(values, rows.y)
    return np.zeros(len(rows.y), np.intp)
