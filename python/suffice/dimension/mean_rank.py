"""Tests of the rank of [b, H]: the least squares slope, beside the Hessian of its residuals.

Together they span what OLS and pHd see of the central mean subspace. The statistic is n times the
sum of the trailing squared singular values. Its null mean and variance come from the rows'
influences, as for the moment methods, so neither normal X nor errors of one variance are needed.
"""

import numpy as np
from numpy.typing import NDArray

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.views import row_blocks
from suffice.chi_square import matched_chi2_sf
from suffice.context import Context
from suffice.inverse import OLS

_PAIRED_ROWS = 1024
_MOST_COLUMNS = 150  # the cost is n p^3


def targets_mean(context: Context) -> bool:
    """Whether it is an inverse method for the mean, to which `mean_rank_tests` applies."""
    offers, rows = context.offers, context.rows
    inverse = offers.target == "mean" and offers.sufficient and offers.assumes_linearity
    small = len(context.names) <= _MOST_COLUMNS and not offers.selects_columns
    return inverse and small and rows.y.ndim == 1 and not (rows.classes or context.is_grouped)


def mean_rank_tests(context: Context, count: int) -> tuple[Array, ...]:
    """The statistics, their degrees of freedom (NaN) and the p-values, for each k below count."""
    context = context.replacing(
        rows=context.rows._replace(weights=context.mass.units.merged_weights())
    )
    influence = _Influence(context)
    count = min(count, len(influence.values))
    weights = context.shares * context.mass.unit_shares
    squares = np.zeros((len(influence.left), len(influence.right)))
    for rows in row_blocks(len(weights), influence.width):
        squares += np.tensordot(weights[rows], influence.at(rows) ** 2, 1)

    # Rows are paired with chances in proportion to their part in the mean.
    sizes = weights * influence.rough_sizes()
    counted = weights > 0
    chances = np.minimum(_PAIRED_ROWS / 2 * (sizes / (sizes.sum() or 1) + context.shares), 1)
    chances = counted * 1.0 if counted.sum() <= _PAIRED_ROWS else chances
    drawn = np.flatnonzero(np.diff(np.floor(np.cumsum(chances) + 0.5), prepend=0))
    terms, stands_for = influence.at(drawn), weights[drawn] / chances[drawn]
    # A whole weight pairs a row with its own copies.
    copies = stands_for * (weights - context.mass.unit_shares**2)[drawn]

    statistic, mean, variance = np.empty((3, count))
    for k in range(count):
        flat = terms[:, k:, k:].reshape(len(drawn), -1)
        products = (flat @ flat.T) ** 2
        own = products.diagonal().copy()
        np.fill_diagonal(products, 0)
        statistic[k], mean[k] = np.sum(influence.values[k:] ** 2), squares[k:, k:].sum()
        variance[k] = 2 * (stands_for @ products @ stands_for + copies @ own)
    p_value = matched_chi2_sf(statistic, mean, variance)
    if not influence.errors.any():  # y is exactly linear, so its slope is beyond doubt
        p_value[0] = 0
    return context.size * statistic, np.full(count, np.nan), p_value


class _Influence:
    """Each row's influence on [b, H / sqrt(2)], in the bases of its singular vectors."""

    def __init__(self, context: Context) -> None:
        analysis, shares = _core.Analysis(OLS()._stream_options(), context.rows), context.shares
        self.z = z = context.centred @ analysis.whitener
        y = context.rows.y.astype(np.float64)
        y -= shares @ y
        y /= np.abs(y[shares > 0]).max()
        y /= np.sqrt(shares @ y**2)
        slope, rank = (shares * y) @ z, z.shape[1]
        errors = y - z @ slope
        if shares @ errors**2 < 1e-20:  # rounding is no curvature
            errors[:] = 0
        hessian = (z.T * (shares * errors)) @ z
        self.left, self.values, right = np.linalg.svd(np.c_[slope, hessian / np.sqrt(2)])
        self.right, self.width = right.T / np.sqrt([1, *[2] * rank])[:, None], rank * (rank + 1)
        # As in the jackknife, a row that the linear fit leans towards counts for more.
        leverage = context.mass.unit_shares * (1 + np.sum(z**2, axis=1))
        self.errors = errors / np.maximum(1 - leverage, 0.1)
        # The residuals are those of a fit on (1, z), which takes that part out of z z' too.
        fitted = np.zeros((rank + 1, self.width))
        for rows in row_blocks(len(y), self.width):
            products = (z[rows] @ self.left)[:, :, None] * (z[rows] @ self.right[1:])[:, None]
            fitted += (self._terms(rows).T * shares[rows]) @ products.reshape(-1, self.width)
        self.fitted = fitted

    def at(self, rows: slice | NDArray[np.intp]) -> Array:
        terms = self._terms(rows)
        products = (terms[:, 1:] @ self.left)[:, :, None] * (terms @ self.right)[:, None]
        products -= (terms @ self.fitted).reshape(products.shape)
        return np.asarray(self.errors[rows, None, None] * products)

    def rough_sizes(self) -> Array:
        return np.asarray((self.errors * np.sum(self.z**2, axis=1)) ** 2)

    def _terms(self, rows: slice | NDArray[np.intp]) -> Array:
        z = self.z[rows]
        return np.column_stack([np.ones(len(z)), z])
