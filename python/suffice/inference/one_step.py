"""Directions and standard errors that assume nothing of X, from the semiparametric score.

With scores u, the rest of X in v, and functions f of y with means m(u), the true directions solve

    sum_i (f_i - m(u_i))' m'(u_i) (x) (v_i - E(v | u_i)) = 0.

Errors in the two regressions enter only through their product (Ma & Zhu 2012), so a Gauss-Newton
step from any good start has the sandwich covariance of that sum.
"""

import numpy as np

from suffice._data.inputs import Array
from suffice._data.views import row_blocks
from suffice._data.weighted import Weighted
from suffice.context import Context
from suffice.context.series import Series, response_features, row_pulls, tilt_inverse
from suffice.inference.errors import Errors

_STEPS = 1
_MOST_UNITS = 1000  # of the highest leverage, which decide the degrees of freedom


def one_step(context: Context, start: Array) -> Errors:
    """The corrected directions, with their errors."""
    index, mass = context.distinct
    d, whitener = len(start), context.whitener
    z = context.centred[index] @ whitener
    central = context.offers.target == "central"
    y = context.rows.y[index].astype(np.float64)
    features = response_features(context.rows, y, mass, central=central)
    directions = start @ context.metric
    if d >= z.shape[1]:
        return Errors(start, start[:0], np.zeros((0, 0)))
    for _ in range(_STEPS):
        frame = np.linalg.qr(directions.T, mode="complete")[0].T
        u, v = np.hsplit(z @ frame.T, [d])
        series = Series(u, mass)
        e, v = series.residuals(features), series.residuals(v)
        slopes = series.gradients(u, series.smoothed(features))
        inverse = tilt_inverse(slopes, v, mass)
        tilt = (inverse @ mass.moments(np.einsum("ik,ikd->id", e, slopes), v).ravel()).reshape(
            d, -1
        )
        directions = frame[:d] + tilt @ frame[d:]
    e -= series.residuals(np.einsum("ikd,id->ik", slopes, v @ tilt.T))
    sandwich = _Sandwich(
        e / np.sqrt(np.maximum(1 - series.leverage, 0.05))[:, None], slopes, v, inverse, mass
    )
    return Errors(
        directions @ whitener.T, frame[d:] @ whitener.T, sandwich.covariance, sandwich.freedom
    )


class _Sandwich:
    """The covariance of the tilt, with Satterthwaite's degrees of freedom.

    A row moves the fits by D t for a tilt t, and has the part A = D'D of the normal matrix H. The
    fit absorbs some of its error, so that the square of its score falls short by A V A, where V is
    the covariance sought. That is added back. It matters for a rare level or a remote row, whose
    residuals say little, and it stays finite at a leverage of 1, unlike a jackknife.
    """

    def __init__(self, e: Array, slopes: Array, v: Array, inverse: Array, mass: Weighted) -> None:
        n, _, d = slopes.shape
        self.v, self.inverse, self.mass, size = v, inverse, mass, len(inverse)
        # D = roots (x) v has the same D'D as slopes (x) v, in at most d rows.
        self.roots = (
            np.linalg.qr(slopes, mode="r")
            if d > 1
            else np.linalg.norm(slopes, axis=1, keepdims=True)
        )
        self.own = mass.shares if mass.units.clustered else mass.unit_shares
        observed = mass.sandwich(lambda rows: row_pulls(e[rows], slopes[rows], v[rows]), size)
        # The noise along the slopes, for errors of one variance.
        along = np.einsum("ik,ikd->id", e, slopes)
        noise = (mass.shares @ along**2).sum() / (mass.shares @ np.sum(slopes**2, axis=1)).sum()
        blocks = list(row_blocks(n, size * d))
        self.leverage = self.own * np.concatenate(
            [np.sum((D := self._design(rows)) @ inverse * D, axis=(1, 2)) for rows in blocks]
        )
        self.model = sum(self._gram(rows, self.own[rows]) for rows in blocks)
        self.covariance = noise * inverse @ self.model @ inverse
        for _ in range(2):
            self.covariance = inverse @ (observed + self._absorbed()) @ inverse

    def _design(self, rows: slice | Array) -> Array:
        roots = self.roots[rows]
        return (roots[..., None] * self.v[rows][:, None, None]).reshape(*roots.shape[:2], -1)

    def _gram(self, rows: slice, factors: Array) -> Array:
        scaled = self._design(rows) * np.sqrt(self.mass.shares[rows] * factors)[:, None, None]
        flat = scaled.reshape(-1, scaled.shape[2])
        return flat.T @ flat

    def _absorbed(self) -> Array:
        """The sum of A V A over rows and, if there are groups, over their mean rows too."""
        mass, total = self.mass, np.zeros_like(self.inverse)
        rows = np.argsort(-self.leverage)[: 20 * _MOST_UNITS]
        parts = [(self._design(rows), mass.shares[rows] * self.own[rows])]
        if mass.units.clustered and mass.units.count <= 20 * _MOST_UNITS:
            shares = mass.units.totals / mass.weights.sum()
            whole = self._design(slice(None))
            means = mass.sums(whole.reshape(len(whole), -1)) / shares[:, None]
            parts.append((means.reshape(-1, *whole.shape[1:]), shares**2))
        for design, masses in parts:
            fitted = design @ self.covariance @ design.transpose(0, 2, 1) * masses[:, None, None]
            total += np.tensordot(design, fitted @ design, ((0, 1), (0, 1)))
        return total

    def freedom(self, contrasts: Array) -> Array:
        """For errors of one variance (Bell & McCaffrey 2002; Tipton & Pustejovsky 2015)."""
        mass, labels, q = self.mass, self.mass.units.labels, contrasts.shape[1]
        leading = np.argsort(-np.bincount(labels, self.leverage))[:_MOST_UNITS]
        rows = np.flatnonzero(np.isin(labels, leading))
        design, units, freedom = self._design(rows), mass.units.take(rows), []
        kept = np.sqrt(np.clip(1 - self.leverage[rows], 0, 1)) * self.own[rows] / mass.weights.sum()
        for each in contrasts @ self.inverse:
            values, vectors = np.linalg.eigh(each @ self.model @ each.T)
            white = each.T @ vectors / np.sqrt(np.maximum(values, 1e-12 * values[-1] + 1e-300))
            parts = kept * np.sum((design @ white) ** 2, axis=(1, 2))
            freedom.append(q * (q + 1) / 2 / max(np.sum(units.sums(parts[:, None]) ** 2), 1e-12))
        return np.array(freedom)
