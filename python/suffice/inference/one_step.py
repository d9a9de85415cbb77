"""Directions and standard errors that assume nothing of X, from the semiparametric score.

With scores u, the rest of X in v, and functions f of y with means m(u), the true directions solve

    sum_i (f_i - m(u_i))' m'(u_i) (x) (v_i - E(v | u_i)) = 0.

Errors in the two regressions enter only through their product (Ma & Zhu 2012), so one Gauss-Newton
step from a good start has the sandwich covariance of that sum. Further steps would only overfit.
"""

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Array
from suffice._data.views import row_blocks
from suffice._data.weighted import Weighted
from suffice.context import Context
from suffice.context.series import Series, along_slopes, response_features, row_pulls, tilt_inverse
from suffice.inference.errors import Errors

# Leverage matters in few rows, so only the highest are read for it.
_MOST_UNITS, _MOST_ROWS = 1000, 20_000
_LEAST_KEPT = 0.05  # of a residual, by its leverage


def one_step(context: Context, start: Array, *, jackknife: bool = True) -> Errors:
    """The corrected directions, with their errors.

    A start that was fitted to these rows has chased their noise, which ``jackknife`` allows for.
    """
    (index, mass), d, whitener = context.distinct, len(start), context.whitener
    if d >= whitener.shape[1]:
        return Errors(start, start[:0], np.zeros((0, 0)))
    axes = np.linalg.qr((start @ context.metric).T, mode="complete")[0].T @ whitener.T
    x = context.centred if len(index) == len(context.weights) else context.centred[index]
    u, y = x @ axes[:d].T, context.rows.y[index].astype(np.float64)
    features = response_features(context.rows, y, mass, central=context.offers.target == "central")
    series = Series(u, mass)
    e, v = series.residuals(features), series.residuals(x @ axes[d:].T)
    slopes = series.gradients(u, series.smoothed(features))
    inverse = tilt_inverse(slopes, v, mass)
    pulls = mass.moments(along_slopes(e, slopes), v)
    tilt = (inverse @ pulls.ravel()).reshape(d, -1)
    e -= series.residuals(np.einsum("ikd,id->ik", slopes, v @ tilt.T))
    e /= np.maximum(1 - series.leverage, _LEAST_KEPT)[:, None] ** (1 if jackknife else 0.5)
    sandwich = _Sandwich(slopes, v, inverse, mass)
    covariance = sandwich.covariance(e, jackknife=jackknife)
    return Errors(axes[:d] + tilt @ axes[d:], axes[d:], covariance, sandwich.freedom)


class _Sandwich:
    """The covariance V of the tilt, with Satterthwaite's degrees of freedom.

    A tilt t moves a row's fits by D t, so the row has the part A = D'D of the normal matrix. The
    fit absorbs some of its error, and the square of its score falls short by A V A. That is added
    back, even to a jackknife, which sees no error in a level that has a single row.
    """

    def __init__(self, slopes: Array, v: Array, inverse: Array, mass: Weighted) -> None:
        self.slopes, self.v, self.inverse, self.mass = slopes, v, inverse, mass
        (n, _, d), q = slopes.shape, v.shape[1]
        self.own = mass.shares if mass.units.clustered else mass.unit_shares
        self.pairs = np.einsum("ika,ikb->iab", slopes, slopes)
        # The hat matrix of each row, as it acts on the row's d pulls.
        reach, by_v = (
            np.empty((n, d, d)),
            inverse.reshape(d, q, -1).transpose(1, 0, 2).reshape(q, -1),
        )
        for rows in row_blocks(n, by_v.shape[1]):
            reach[rows] = np.einsum("iabq,iq->iab", (v[rows] @ by_v).reshape(-1, d, d, q), v[rows])
        self.hats = self.own[:, None, None] * np.einsum("iab,ibc->iac", self.pairs, reach)
        self.leverage = np.einsum("iaa->i", self.hats)
        self.leading = np.argpartition(-self.leverage, min(_MOST_ROWS, n - 1))[:_MOST_ROWS]
        # The covariance of the score, for uncorrelated errors of variance 1.
        masses = mass.shares * self.own
        self.model = np.block(
            [[(v.T * (masses * self.pairs[:, a, b])) @ v for b in range(d)] for a in range(d)]
        )
        labels = mass.units.labels
        units = np.argsort(-np.bincount(labels[self.leading], self.leverage[self.leading]))
        self.read = np.flatnonzero(np.isin(labels, units[:_MOST_UNITS]))

    def covariance(self, e: Array, *, jackknife: bool) -> Array:
        mass, inverse, leading = self.mass, self.inverse, self.leading
        along = along_slopes(e, self.slopes)
        noise = (mass.shares @ along**2).sum() / (mass.shares @ np.einsum("iaa->i", self.pairs))
        if jackknife:
            kept = np.eye(along.shape[1]) - (1 - _LEAST_KEPT) * self.hats[leading]
            along[leading] = np.linalg.solve(kept, along[leading, :, None])[..., 0]
        observed = mass.sandwich(lambda rows: row_pulls(along[rows], self.v[rows]), len(inverse))
        parts = [(self._design(leading), (mass.shares * self.own)[leading])]
        if mass.units.clustered and mass.units.count <= _MOST_UNITS:  # and each group's mean row
            shares = mass.units.totals / mass.weights.sum()
            sums = [mass.sums(row_pulls(each, self.v)) for each in self.slopes.transpose(1, 0, 2)]
            parts.append((np.stack(sums, axis=1) / shares[:, None, None], shares**2))
        covariance = noise * inverse @ self.model @ inverse
        for _ in range(2):  # from errors of one variance, towards the fixed point
            total = observed.copy()
            for design, masses in parts:
                moved = (design.reshape(-1, len(inverse)) @ covariance).reshape(design.shape)
                fitted = moved @ design.transpose(0, 2, 1) * masses[:, None, None]
                total += np.tensordot(design, fitted @ design, ((0, 1), (0, 1)))
            covariance = inverse @ total @ inverse
        return np.asarray(covariance)

    def freedom(self, contrasts: Array) -> Array:
        """For errors of one variance (Bell & McCaffrey 2002; Tipton & Pustejovsky 2015)."""
        mass, rows, q = self.mass, self.read, contrasts.shape[1]
        design, parts = self._design(rows).reshape(-1, len(self.inverse)), []
        for each in contrasts @ self.inverse:
            values, vectors = np.linalg.eigh(each @ self.model @ each.T)
            white = each.T @ vectors / np.sqrt(np.maximum(values, 1e-12 * values[-1] + 1e-300))
            parts.append(np.sum((design @ white).reshape(len(rows), -1) ** 2, axis=1))
        shares = mass.units.take(rows).sums(np.transpose(parts) * self.own[rows, None])
        squares = np.sum((shares / mass.weights.sum()) ** 2, axis=0)
        return np.asarray(q * (q + 1) / 2 / np.maximum(squares, 1e-12))

    def _design(self, rows: NDArray[np.intp]) -> Array:
        """D at these rows, cut to at most d rows each with the same D'D."""
        slopes = self.slopes[rows]
        if slopes.shape[2] == 1:
            roots = np.sqrt(self.pairs[rows])
        else:
            roots = np.linalg.qr(slopes, mode="r") if slopes.shape[1] > slopes.shape[2] else slopes
        return np.asarray(
            (roots[..., None] * self.v[rows, None, None]).reshape(*roots.shape[:2], -1)
        )
