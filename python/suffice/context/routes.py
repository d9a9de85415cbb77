"""Whether a method's own theory holds for this X, and the fit that stands in where it does not.

Inverse methods need X's means to be linear, and often its variances to be constant, along unknown
directions. Only a normal X promises both. The check never reads y, so it cannot bias what follows.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special, stats

from suffice._data.inputs import Array
from suffice._data.sparse import SparseColumns
from suffice._data.weighted import Weighted
from suffice.context.context import Context
from suffice.context.levels import WithinLevels, without_levels
from suffice.context.series import rows_needed
from suffice.forward import DMAVE, MAVE

# A false alarm costs only time, as the other route is valid too.
_LEVEL = 0.01
_MOST_ROWS, _MOST_JOINT_ROWS, _LEAST_ROWS = 20_000, 2_000, 20


def can_smooth(context: Context, d: int) -> bool:
    """Whether a regression of y on d scores can stand in for the method."""
    offers, p = context.offers, len(context.names)
    rows = np.count_nonzero(context.weights) if context.is_grouped else context.size
    if offers.within_levels:  # one level at least must bear a fit of its own
        rows *= np.bincount(without_levels(context.rows, offers)[1], context.shares).max()
    dense = not isinstance(context.rows.x, SparseColumns)
    return offers.sufficient and dense and bool(rows >= rows_needed(d, p))


def conditions_in_doubt(context: Context, d: int = 1) -> bool:
    """Whether the method's own theory may fail here, and a smoother can stand in.

    It may if the method won a search on these rows, if it is biased by design, or if it needs a
    normal X and this is not one.
    """
    offers = context.offers
    shrinks = offers.shrinks or (context.is_moment_fit and not context.is_plain_moment_fit)
    return can_smooth(context, d) and (
        context.is_chosen or shrinks or (offers.assumes_linearity and not is_normal(context))
    )


def forward(context: Context) -> Context:
    """The same rows with a method that assumes nothing of X: the context's own, if it is one."""
    if not (context.offers.assumes_linearity or context.offers.shrinks):
        return context
    other = context.replacing(forward_method(context))
    if context.offers.within_levels:
        other = context.replacing(WithinLevels(other.method))
    other.mass = context.mass
    return other


def forward_method(context: Context, n_components: int | str = "auto") -> MAVE | DMAVE:
    """One with the same target."""
    mean = context.offers.target == "mean" and not context.rows.classes
    return (MAVE if mean else DMAVE)(n_components)


def is_normal(context: Context) -> bool:
    """By the skewness and kurtosis of each column (D'Agostino & Pearson 1973), and of all."""
    index, mass = context.distinct
    if len(index) < _LEAST_ROWS:
        return True
    spaced = slice(None, None, -(-len(index) // _MOST_ROWS))
    x, weights = context.take(index[spaced]), mass.weights[spaced]
    varies = np.ptp(x, axis=0) > 0
    if len(x) < len(index) and any(
        np.ptp(context.column(j)) for j in np.flatnonzero(~varies).tolist()
    ):
        return False  # a column that varies in only a few rows
    y: NDArray[Any] = context.rows.y
    if context.offers.within_levels:  # which then stand for the classes
        y = without_levels(context.rows, context.offers)[1]
    x, y = x[:, varies], y[index[spaced]]
    if _passes(x, weights):
        return True
    # Normal classes with one covariance meet the conditions too.
    levels, level_of = np.unique(y, return_inverse=True, axis=0)
    if len(levels) * _LEAST_ROWS > len(y):
        return False
    members = sparse.csr_array((weights, (np.arange(len(y)), level_of.ravel())))
    return _passes(x - (members.T @ x / members.sum(axis=0)[:, None])[level_of.ravel()], weights)


def _passes(x: Array, weights: Array) -> bool:
    z = Weighted(weights).standardised(x)
    if z.shape[1] == 0 or not z.any(axis=0).all():
        return not z.size
    if stats.normaltest(z).pvalue.min() * z.shape[1] < _LEVEL / 2:
        return False
    spaced = slice(None, None, -(-len(z) // _MOST_JOINT_ROWS))
    return _mardia(z[spaced], Weighted(weights[spaced])) >= _LEVEL / 2


def _mardia(x: Array, mass: Weighted) -> float:
    """The p-value of the sum of the squared third moments (Mardia 1970; 1974 for few rows)."""
    z = mass.whitened(x - mass.shares @ x)
    n, p = mass.size, z.shape[1]
    if p * p < len(z):
        skewness = np.sum(mass.second_moments(z, z) ** 2)
    else:
        products = z @ z.T
        skewness = np.sum(mass.shares * ((products * products * products) @ mass.shares))
    factor = (p + 1) * (n + 1) * (n + 3) / (6 * max((n + 1) * (p + 1) - 6, 1))
    return float(special.chdtrc(p * (p + 1) * (p + 2) / 6, factor * skewness))
