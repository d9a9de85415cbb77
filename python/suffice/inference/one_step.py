"""Directions and standard errors that assume nothing of X, from the semiparametric score.

With scores u, the rest of X in v, and functions f of y with means m(u), the true directions solve

    sum_i (f_i - m(u_i))' m'(u_i) (x) (v_i - E(v | u_i)) = 0.

Errors in the two regressions enter only through their product (Ma & Zhu 2012), so one Gauss-Newton
step from a good start has the sandwich covariance of that sum. Further steps would only overfit.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import optimize

from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice.context import Context
from suffice.context.levels import series_within, without_levels
from suffice.context.series import (
    along_slopes,
    kronecker_sum,
    response_features,
    row_pulls,
    tilt_hats,
    tilt_inverse,
)
from suffice.inference.errors import MOST_UNITS, Errors, Freedom
from suffice.reduction.value import project

_MOST_ROWS = 5000  # of the highest leverage, which are corrected for it
_MOST_MOVE = 1  # standard deviation of a score
_LEAST_KEPT = 0.05  # of a residual, by its leverage


def one_step(context: Context, start: Array, *, jackknife: bool = True) -> Errors:
    """The corrected directions, with their errors.

    A start that was fitted to these rows has chased their noise, which ``jackknife`` allows for.
    """
    (index, mass), d, whitener = context.distinct, len(start), context.whitener
    if d >= whitener.shape[1]:
        return Errors(start, start[:0], np.zeros((0, 0)))
    axes = np.linalg.qr((start @ context.metric).T, mode="complete")[0].T @ whitener.T
    scores = project(context.mean, axes, context.rows.x)
    u, rest = np.hsplit(scores if len(index) == len(scores) else scores[index], [d])
    rows, levels = without_levels(context.rows, context.offers)
    u, y = u.copy(), rows.y[index].astype(np.float64)
    central = context.offers.target == "central"
    ranked = central and not rows.classes and len(np.unique(y)) > 2
    features = response_features(rows, y, mass, central=central, tails=ranked)
    series = series_within(u, mass, levels[index], unbounded=not (central or rows.classes))
    e, v = series.residuals(features), series.residuals(rest, in_place=True)
    slopes = series.slopes(u, features, d * v.shape[1] if jackknife else 0)
    if ranked:
        held_out = e / np.maximum(1 - series.leverage, _LEAST_KEPT)[:, None]
        roots = np.sqrt(_feature_weights(held_out, slopes, mass))
        e, slopes = (e * roots)[:, roots > 0], (slopes * roots[:, None])[:, roots > 0]
    inverse = tilt_inverse(slopes, v, mass)
    tilt = _step(along_slopes(e, slopes), slopes, v, inverse, mass)
    e -= series.residuals(np.einsum("ikd,id->ik", slopes, v @ tilt.T))
    e /= np.maximum(1 - series.leverage, _LEAST_KEPT)[:, None] ** (1 if jackknife else 0.5)
    sandwich = _Sandwich(slopes, v, inverse, mass)
    covariance = sandwich.covariance(e, jackknife=jackknife)
    return Errors(axes[:d] + tilt @ axes[d:], axes[d:], covariance, sandwich.freedom())


def _feature_weights(e: Array, slopes: Array, mass: Weighted) -> Array:
    """The weights w >= 0 of the features that make the determinant of the sandwich least.

    The sandwich is A^-1 B A^-1, with A linear and B quadratic in w. Setting the gradient of its log
    determinant to 0, with the two inverses held, leaves a least squares problem for w.
    """
    n, count, d = slopes.shape
    flat, pulls = slopes.reshape(n, -1), (slopes * e[..., None]).reshape(n, -1)
    bread = np.einsum("kakb->kab", mass.moments(flat, flat).reshape(count, d, count, d))
    meat = mass.moments(pulls, pulls).reshape(count, d, count, d)
    weights = np.ones(count)
    for _ in range(1 if d == 1 else 4):
        to_a = np.linalg.pinv(np.tensordot(weights, bread, 1))
        to_b = np.linalg.pinv(np.einsum("k,kalb,l->ab", weights, meat, weights))
        gram = np.einsum("ab,kalb->kl", to_b, meat)
        # The ridge is of the size of the sampling error in the matrix's least eigenvalues.
        gram += np.diag(gram.diagonal() * count / mass.size + 1e-12 * gram.trace() + 1e-300)
        root = np.linalg.cholesky(gram)
        found = optimize.nnls(root.T, np.linalg.solve(root, np.einsum("ab,kab->k", to_a, bread)))[0]
        if not found.any():  # no feature has a slope
            break
        weights = found / found.sum()
    return weights


def _noise(along: Array, slopes: Array, mass: Weighted) -> float:
    """The variance of the errors, if all had the same."""
    information = mass.shares @ np.einsum("ikd,ikd->i", slopes, slopes)
    return float((mass.shares @ along**2).sum() / max(information, 1e-300))


def _step(along: Array, slopes: Array, v: Array, inverse: Array, mass: Weighted) -> Array:
    """The Gauss-Newton step, held to where the link is close to linear.

    The rows of a rare level may all lie where the link is flat, and a full step would throw them
    far off. So each direction has a prior under which the rows that carry it move by `_MOST_MOVE`.
    It fades as 1 / n, and the covariance does not use it.
    """
    reach = kronecker_sum((mass.shares * np.einsum("ij,ij->i", v, v))[:, None, None], v)
    prior = np.kron(np.eye(along.shape[1]), reach) * _noise(along, slopes, mass)
    damping = np.eye(len(inverse)) + inverse @ prior / (mass.size * _MOST_MOVE**2)
    step = np.linalg.solve(damping, inverse @ mass.moments(along, v).ravel())
    return np.asarray(step.reshape(along.shape[1], -1), np.float64)


class _Sandwich:
    """The covariance V of the tilt, with Satterthwaite's degrees of freedom.

    A tilt t moves a row's fits by D t, so the row has the part A = D'D of the normal matrix. The
    fit absorbs some of its error, and the square of its score falls short by A V A. That is added
    back, even to a jackknife, which sees no error in a level that has a single row.
    """

    def __init__(self, slopes: Array, v: Array, inverse: Array, mass: Weighted) -> None:
        self.slopes, self.v, self.inverse, self.mass = slopes, v, inverse, mass
        self.own = mass.own_shares
        self.pairs = np.einsum("ika,ikb->iab", slopes, slopes)
        self.hats = self.own[:, None, None] * tilt_hats(slopes, v, inverse)
        self.leverage = np.einsum("iaa->i", self.hats)
        self.leading = np.argpartition(-self.leverage, min(_MOST_ROWS, len(v) - 1))[:_MOST_ROWS]
        # The covariance of the score, for uncorrelated errors of variance 1.
        self.model = kronecker_sum((mass.shares * self.own)[:, None, None] * self.pairs, v)

    def covariance(self, e: Array, *, jackknife: bool) -> Array:
        mass, inverse, leading = self.mass, self.inverse, self.leading
        along = along_slopes(e, self.slopes)
        noise = _noise(along, self.slopes, mass)
        if jackknife:
            kept = np.eye(along.shape[1]) - (1 - _LEAST_KEPT) * self.hats[leading]
            along[leading] = np.linalg.solve(kept, along[leading, :, None])[..., 0]
        observed = mass.sandwich(lambda rows: row_pulls(along[rows], self.v[rows]), len(inverse))
        parts = [(self._design(leading), (mass.shares * self.own)[leading])]
        if mass.units.clustered and mass.units.count <= MOST_UNITS:  # and each group's mean row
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

    def freedom(self) -> Freedom:
        model = self.inverse @ self.model @ self.inverse
        return Freedom(
            lambda rows: self._design(rows) @ self.inverse, model, self.leverage, self.mass
        )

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
