"""Bura and Yang's (2011) two tests of the rank of an asymptotically normal matrix."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core, _params
from suffice._inputs import Array, as_dense, read_matrix
from suffice._study import Study, probability, row_blocks
from suffice.chi_square import chi2_sf, wald, weighted_tail
from suffice.dimension.results import DimensionTest

_MOST_ENTRIES = 4000


class Remainder(NamedTuple):
    """What is left of a matrix, flattened, once k directions are removed from each side."""

    entries: Array
    covariance: Array


def judge_remainders(remainders: Iterable[Remainder], *, weighted: bool) -> tuple[Array, ...]:
    """The statistics, the ranks of the covariances, and the p-values."""
    tests = []
    for entries, covariance in remainders:
        statistic, rank = wald(entries, covariance)
        if weighted:
            statistic = float(entries @ entries)
        tail = weighted_tail(statistic, covariance) if weighted else chi2_sf(statistic, rank)[0]
        tests.append((statistic, rank, tail))
    return tuple(np.array(tests).T)


def rank_test(
    matrix: ArrayLike, covariance: ArrayLike, *, method: str = "weighted", level: float = 0.05
) -> DimensionTest:
    """Test the rank of any estimated matrix, such as the unsquared kernel of a method of your own.

    Parameters
    ----------
    matrix : array of shape (p, q)
    covariance : array of shape (p * q, p * q)
        The covariance of ``matrix.ravel()``, from influence functions or the bootstrap.
    method : {"weighted", "wald"}
        The sum of the squared singular values after the k-th, against a weighted sum of
        chi-squares; or the Wald statistic of the same block, which needs a larger sample.
    level : float
        The level at which ``dimension`` is read off.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import rank_test
    >>> rank_test([[3, 0], [0, 0.1]], 0.01 * np.eye(4)).dimension
    1
    """
    weighted = _params.choice("method", method, {"weighted": True, "wald": False})
    level = probability("level", level)
    values = as_dense(read_matrix(matrix, "matrix"))
    spread = as_dense(read_matrix(covariance, "covariance"))
    if spread.shape != (values.size, values.size) or not values.size:
        raise ValueError(
            f"matrix has {values.size} entries, but covariance has the shape {spread.shape}."
        )
    if not (np.isfinite(values).all() and np.isfinite(spread).all()):
        raise ValueError("matrix and covariance must be finite.")
    left, _, right = np.linalg.svd(values)
    maps = (np.kron(left.T[k:], right[k:]) for k in range(min(values.shape)))
    remainders = (Remainder(m @ values.ravel(), m @ spread @ m.T) for m in maps)
    statistic, df, p_value = judge_remainders(remainders, weighted=weighted)
    return DimensionTest(statistic, df, p_value, f"bura_yang_{method}", level)


def kernel_remainders(study: Study, tests: _core.TailEvidence) -> Iterator[Remainder]:
    """Those of a moment method, scaled as its statistic is, with plug-in covariances."""
    analysis = study.analysis
    axes = np.linalg.qr(tests.axes.T, mode="complete")[0].T
    rank = analysis.rank
    size = analysis.features().shape[1] * (
        rank * (rank + 1) // 2 if analysis.second_order else rank
    )
    if size > _MOST_ENTRIES:
        raise ValueError(
            f"The Bura-Yang tests need the covariance of the kernel's {size:,} entries, and take "
            f"at most {_MOST_ENTRIES:,}. The default test has no such limit."
        )
    z = study.centred @ (analysis.whitener @ axes.T)
    remainder = _second_moments if analysis.second_order else _first_moments
    return (remainder(study, z, study.features, axes, k) for k in range(len(tests.statistic)))


def _covariance(study: Study, width: int, influence: Callable[[slice], Array]) -> Array:
    masses = study.size * study.shares * study.unit_shares
    total = np.zeros((width, width))
    for rows in row_blocks(len(masses), width):
        values = influence(rows).reshape(-1, width)
        total += (values.T * masses[rows]) @ values
    return total


def _first_moments(study: Study, z: Array, features: Array, _: Array, k: int) -> Remainder:
    moments = (features.T * study.shares) @ z
    free = np.linalg.svd(moments)[0][:, k:]
    a, v = features @ free, z[:, k:]
    entries = np.sqrt(study.size) * (free.T @ moments[:, k:]).ravel()
    return Remainder(
        entries, _covariance(study, entries.size, lambda r: a[r, :, None] * v[r, None, :])
    )


def _second_moments(study: Study, z: Array, features: Array, axes: Array, k: int) -> Remainder:
    analysis, v = study.analysis, z[:, k:]
    i, j = np.triu_indices(v.shape[1])
    scale = np.where(i == j, np.sqrt(0.5), 1)
    if not analysis.n_slices:
        scale /= np.sqrt(study.shares @ features[:, 0] ** 2) or np.inf  # 0 after an exact fit
    blocks = axes[k:] @ np.array(analysis.blocks()[: features.shape[1]]) @ axes[k:].T
    # pHd also estimates the centre of X, and the regression whose residuals it may use.
    slope, third = np.zeros(v.shape[1]), np.zeros((v.shape[1], len(i)))
    if analysis.kernel == _core.Kernel.phd:
        slope = study.shares @ (features * v)
    elif analysis.kernel == _core.Kernel.phd_residual:
        third = np.array([((v.T * (study.shares * column)) @ v)[i, j] for column in v.T])

    def influence(rows: slice) -> Array:
        squares = v[rows, i] * v[rows, j] - (i == j) - v[rows] @ third
        centring = slope[i] * v[rows, j] + slope[j] * v[rows, i]
        return np.asarray((features[rows, :, None] * squares[:, None] - centring[:, None]) * scale)

    entries = np.sqrt(study.size) * (blocks[:, i, j] * scale).ravel()
    return Remainder(entries, _covariance(study, entries.size, influence))
