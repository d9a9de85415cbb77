"""Telling integers that are class codes from integers that are amounts.

If y is an amount, the mean of X moves smoothly with it. If its values are codes, their order is
arbitrary, and a smooth curve through the classes' means explains no more of them than by chance.
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import chdtrc
from sklearn.isotonic import isotonic_regression

from suffice._data.inputs import Array, Rows
from suffice._data.sparse import SparseColumns
from suffice._data.views import shape_of, take_rows

Takes: TypeAlias = Literal["labels", "order", "numbers"]

SAMPLED_ROWS = 2000
_LEAST_ROWS = 12
_MOST_COLUMNS = 100
_LEVEL = 1e-4  # noise alone should hardly ever turn counts or ratings into classes
# A curve could pass through any three or four means, so they must lie in order on a line. Taking
# so few values as classes loses little if they are amounts, so a small departure is enough.
_FEW_VALUES, _FEW_VALUES_SHARE = 4, 0.1


def as_taken(takes: Takes, codes: bool, rows: Rows) -> Rows:
    """The rows for a method that needs this much of y. ``codes`` says that its integers are."""
    if takes == "order" and rows.ordered:
        return rows._replace(classes=())
    if takes != "labels" or not codes or rows.classes or not np.isfinite(rows.y).all():
        return rows
    classes, positions = np.unique(rows.y, return_inverse=True)
    labels = [int(each) if each % 1 == 0 else each for each in classes.tolist()]
    return rows._replace(y=positions.astype(np.float64), classes=labels, integers=False)


def are_class_codes(rows: Rows) -> bool:
    """Whether y came as integers, and X shows that their order means nothing."""
    n = len(rows.y)
    if not rows.integers or n < _LEAST_ROWS or np.ptp(rows.y) < 2:
        return False
    x: Any = rows.x
    shape = x.shape if isinstance(x, SparseColumns) else shape_of(x)
    if shape[0] != n or (rows.weights is not None and rows.weights.shape != (n,)):
        return False  # the core says what is wrong
    kept = np.arange(n) if rows.weights is None else np.flatnonzero(rows.weights > 0)
    rng = np.random.default_rng(0)
    for size in (SAMPLED_ROWS, 20 * SAMPLED_ROWS):  # thousands of classes need more rows
        index = np.sort(rng.choice(kept, size, replace=False)) if len(kept) > size else kept
        values, codes = np.unique(rows.y[index], return_inverse=True)
        if 3 * len(values) <= len(index):
            break
    # The few rows at an amount's extremes are often odd in X too, which is no sign of codes.
    common = np.bincount(codes)[codes] >= 0.1 * len(index) / max(len(values), 1)
    index, few = index[common], len(values) <= _FEW_VALUES
    values, codes = np.unique(codes[common], return_inverse=True)
    if not 3 <= len(values) <= len(index) / 3:
        return False
    sample: Any
    if isinstance(x, SparseColumns):
        sample = x.to_scipy()[index]
    else:
        sample = take_rows(x, index).astype(np.float64)
    with np.errstate(all="ignore"):
        sample, codes = _few_columns(sample, codes)
        return bool(np.isfinite(np.square(sample).sum())) and _is_rough(sample, codes, few)


def _dense(x: Any) -> Array:
    return np.asarray(x if isinstance(x, np.ndarray) else x.toarray())


def _sums(x: Any, codes: NDArray[np.intp]) -> Array:
    members = sparse.csc_array(
        (np.ones(len(codes)), codes, np.arange(len(codes) + 1)), (codes.max() + 1, len(codes))
    )
    sums = members @ x
    return _dense(sums)


def _few_columns(x: Any, codes: NDArray[np.intp]) -> tuple[Array, NDArray[np.intp]]:
    """Few enough to whiten. If there are more, half the rows choose directions for the others."""
    if x.shape[1] <= min(_MOST_COLUMNS, len(codes) // 4):
        return _dense(x), codes
    order = np.argsort(codes, kind="stable")
    choosing, rest = order[::2], order[1::2]
    part, sizes = x[choosing], np.maximum(np.bincount(codes[choosing]), 1)[:, None]
    part = part - part[0] if isinstance(part, np.ndarray) else part
    sums = _sums(part, codes[choosing])
    mean = sums.sum(axis=0) / len(choosing)
    spread = np.sqrt((part * part).sum(axis=0) / len(choosing) - mean**2)
    spread = np.where(spread > 0, spread, np.inf)
    # The leading directions of the classes' standardised means, in the columns where those differ.
    means = np.nan_to_num((sums - sizes * mean) / np.sqrt(sizes) / spread)
    best = np.argsort(-np.square(means).sum(axis=0))[: 2 * _MOST_COLUMNS]
    axes = np.linalg.svd(means[:, best], full_matrices=False)[2][
        : min(len(sizes) - 1, len(rest) // 4)
    ]
    return x[:, best][rest] @ (axes / spread[best]).T, np.unique(codes[rest], return_inverse=True)[
        1
    ]


def _is_rough(x: Array, codes: NDArray[np.intp], few: bool) -> bool:
    x = x - x.mean(axis=0)
    x = x / np.maximum(np.abs(x).max(axis=0), 1e-300)
    variances, axes = np.linalg.eigh(x.T @ x / len(x))
    kept, sizes = variances > 1e-10 * variances[-1], np.bincount(codes)
    rank, count, roots = int(kept.sum()), len(sizes), np.sqrt(sizes)
    if count < 3 or rank == 0:
        return False
    # Each row is a class's whitened mean over its standard error: noise adds 1 to every square.
    means = _sums(x, codes) @ (axes[:, kept] / np.sqrt(variances[kept])) / roots[:, None]
    if few or count == 3:
        along = means @ np.linalg.svd(means, full_matrices=False)[2][0] / roots
        fits = (isotonic_regression(sign * along, sample_weight=sizes) for sign in (1, -1))
        smooth, degree = max(sizes @ fit**2 for fit in fits), 1
    else:
        degree = 2 if count < 8 else 3
        ranks = (sizes.cumsum() - sizes / 2) / len(x)
        curves = np.linalg.qr(np.vander(ranks, degree + 1) * roots[:, None])[0]
        smooth = np.square(curves.T @ means).sum()
    # Halfway between what a curve leaves of an amount, and of codes in a random order.
    share = _FEW_VALUES_SHARE if few else (1 - degree / (count - 1)) / 2
    total, freedom = np.square(means).sum(), rank * (count - 1 - degree)
    rough, signal = total - smooth, total - rank * (count - 1)
    return bool(chdtrc(freedom, max(rough, 0)) < _LEVEL and rough - freedom > share * signal)
