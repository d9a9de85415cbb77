"""Bura and Yang's (2011) two tests of the rank of an asymptotically normal matrix."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array, as_dense, read_matrix
from suffice._data.views import row_blocks
from suffice._runtime import params
from suffice.chi_square import chi2_sf, wald, weighted_tail
from suffice.context import Context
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
        The estimate.
    covariance : array of shape (p * q, p * q)
        The covariance of ``matrix.ravel()``, from influence functions or the bootstrap.
    method : {"weighted", "wald"}
        The sum of the squared singular values after the k-th, against a weighted sum of
        chi-squares; or the Wald statistic of the same block, which needs a larger sample.
    level : float
        The level at which ``dimension`` is read off.

    Returns
    -------
    DimensionTest
        A test of each rank.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import rank_test
    >>> rank_test([[3, 0], [0, 0.1]], 0.01 * np.eye(4)).dimension
    1
    """
    weighted = params.choice("method", method, {"weighted": True, "wald": False})
    level = params.probability("level", level)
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


def kernel_remainders(context: Context, tests: _core.TailEvidence) -> Iterator[Remainder]:
    """Those of a moment method, scaled as its statistic is, with plug-in covariances."""
    analysis = context.analysis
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
    z = context.centred @ (analysis.whitener @ axes.T)
    remainders = _second_moments if analysis.second_order else _first_moments
    return islice(remainders(context, z, axes), len(tests.statistic))


def _covariance(context: Context, width: int, factor: Callable[[Any], Array]) -> Array:
    """Of features (x) factor, as an array of shape (features, width, features, width)."""
    analysis, features = context.analysis, context.features
    masses = context.size * context.shares * context.mass.unit_shares
    total = np.zeros((features.shape[1] * width,) * 2)
    if 0 < analysis.n_slices == len(table := analysis.features()) and not context.is_grouped:
        # Within a slice the features are constant.
        slice_of = analysis.slice_of
        for h, shared in enumerate(table):
            members, within = np.flatnonzero(slice_of == h), np.zeros((width, width))
            for block in row_blocks(len(members), width):
                values = factor(members[block]) * np.sqrt(masses[members[block], None])
                within += values.T @ values
            total += np.kron(np.outer(shared, shared), within)
    else:

        def products(rows: slice) -> Array:
            return (features[rows, :, None] * factor(rows)[:, None, :]).reshape(-1, len(total))

        total = context.size * context.mass.sandwich(products, len(total))
    return total.reshape(features.shape[1], width, -1, width)


def _first_moments(context: Context, z: Array, _: Array) -> Iterator[Remainder]:
    moments = (context.features.T * context.shares) @ z
    left, covariance = np.linalg.svd(moments)[0], _covariance(context, z.shape[1], z.__getitem__)
    entries = np.sqrt(context.size) * left.T @ moments
    covariance = np.einsum("ha,hjgk,gb->ajbk", left, covariance, left, optimize=True)
    for k in range(z.shape[1]):
        rest = entries[k:, k:].ravel()
        yield Remainder(rest, covariance[k:, k:, k:, k:].reshape(rest.size, rest.size))


def _second_moments(context: Context, z: Array, axes: Array) -> Iterator[Remainder]:
    analysis, features = context.analysis, context.features
    i, j = np.triu_indices(z.shape[1])
    scale = np.where(i == j, np.sqrt(0.5), 1)
    if not analysis.n_slices:
        scale /= np.sqrt(context.shares @ features[:, 0] ** 2) or np.inf  # 0 after an exact fit
    blocks = axes @ np.array(analysis.blocks()[: features.shape[1]]) @ axes.T
    entries = np.sqrt(context.size) * blocks[:, i, j] * scale

    def products(rows: Any) -> Array:
        block = z[rows]
        return np.asarray((block[:, i] * block[:, j] - (i == j)) * scale)

    if analysis.kernel in ("phd", "phd_residual"):
        covariances = _hessian_covariances(context, z, products, scale)
    else:
        whole = _covariance(context, len(i), products)
        covariances = (whole[:, i >= k][..., i >= k] for k in range(z.shape[1]))
    for k, covariance in enumerate(covariances):
        rest = entries[:, i >= k].ravel()
        yield Remainder(rest, covariance.reshape(rest.size, rest.size))


def _hessian_covariances(
    context: Context, z: Array, products: Callable[[Any], Array], scale: Array
) -> Iterator[Array]:
    """For each k. pHd also estimates the centre of X, or the regression whose residuals it uses."""
    e, rank = context.features, z.shape[1]
    (i, j), of_residuals = np.triu_indices(rank), context.analysis.kernel == "phd_residual"
    third = np.zeros((rank, len(i)))
    for block in row_blocks(len(z), len(i)):
        third += (z[block].T * context.shares[block]) @ products(block)

    def terms(rows: slice) -> Array:
        return np.hstack([e[rows] * products(rows), e[rows] * z[rows] if of_residuals else z[rows]])

    joint = context.size * context.mass.sandwich(terms, len(i) + rank)
    slope, axes = context.shares @ (e * z), np.eye(rank)
    nuisance = third if of_residuals else (slope[i] * axes[:, j] + slope[j] * axes[:, i]) * scale
    for k in range(rank):
        influence = np.vstack([np.eye(len(i)), -nuisance * (np.arange(rank) >= k)[:, None]])[
            :, i >= k
        ]
        yield influence.T @ joint @ influence
