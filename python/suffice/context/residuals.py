"""The evidence that the scores leave something of y to explain.

Functions of y and the columns of X are each regressed on the scores u, which leaves residuals e and
v. If the scores suffice, e is uncorrelated with v and v v', whatever the law of X, and the errors
of the two regressions enter only through their product (Ma & Zhu 2012; Shah & Peters 2020).

Estimated directions are off by a tilt t of order 1 / sqrt(n), which adds gradient' t v to e. That
term is regressed out, and the features are made orthogonal to what it could still contribute. The
fitted tilt is then tested apart, against the spread of the estimator.
"""

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.weighted import Weighted
from suffice.chi_square import matched_chi2_sf
from suffice.context.series import Series, along_slopes, response_features, row_pulls, tilt_inverse
from suffice.inverse.conditions import curves

_INTERACTIONS = 0.7  # the weight of a trend that changes with the scores, beside a constant one


class Residuals:
    """What the scores leave of X and of the features of y."""

    def __init__(
        self, rows: Rows, basis: Array, mass: Weighted, *, central: bool, estimated: bool
    ) -> None:
        x, y = rows.matrix, rows.y.astype(np.float64)
        if np.all(y == y[0]):
            raise ValueError("y is constant, so there is nothing to test.")
        features = response_features(rows, y, mass, central=central)
        self.has_spread = central and not rows.classes and len(np.unique(y)) > 2
        self.mass, self.x = mass, x - x[0]
        self.u = u = mass.whitened(mass.standardised(self.x @ basis.T))
        d = u.shape[1]
        self.series = series = Series(u, mass)
        self.rest = mass.whitened(mass.residuals(mass.standardised(x), u))
        left = series.residuals(self.rest)
        # A direction of X that the scores all but determine holds only the error of the series.
        values, vectors = np.linalg.eigh(mass.moments(left, left))
        self.to_v = vectors[:, values > 1e-4] / np.sqrt(values[values > 1e-4])
        self.v = v = left @ self.to_v
        self.e = series.residuals(features)
        # A residual shrinks with its leverage.
        self.restore = np.maximum(1 - series.leverage, 0.2)[:, None] ** -0.5
        self.tilt = np.zeros((d if estimated else 0, v.shape[1]))
        if self.tilt.size:
            self.slopes = self._gradients(features)
            self.inverse = tilt_inverse(self.slopes, v, mass)
            pulls = mass.shares @ row_pulls(along_slopes(self.e, self.slopes), v)
            self.tilt = (self.inverse @ pulls).reshape(d, -1)
            self.e -= series.residuals(np.einsum("ikd,id->ik", self.slopes, v @ self.tilt.T))
            self.row_tilts = row_pulls(along_slopes(self.e, self.slopes), v) @ self.inverse

    def tests(self) -> dict[str, float]:
        """The p-value against each kind of dependence; none if nothing is left of X or of y."""
        mass, e, v, spread = self.mass, self.e, self.v, self.has_spread
        variance = mass.shares @ e**2
        if v.shape[1] == 0 or variance.max() < 1e-12:
            return {}
        squares = mass.standardised(e[:, :spread] ** 2) * np.sqrt(variance[0])
        e = np.hstack([e, self.series.residuals(squares)])
        drawn = _INTERACTIONS * mass.standardised(curves(self._held_out(), range(1, 2)))
        along = np.hstack([np.ones((len(e), 1)), drawn])
        first = (e[:, :, None] * along[:, None]).reshape(len(e), -1)
        if self.tilt.size:
            slopes = np.hstack([self.slopes, self._gradients(squares)])
            along_v = along * (mass.shares * np.mean(v * v, axis=1))[:, None]
            moved = np.tensordot(slopes, along_v, (0, 0)).transpose(0, 2, 1)
            axes = np.linalg.svd(moved.reshape(first.shape[1], -1), full_matrices=False)[0]
            first -= first @ axes @ axes.T
        trend, of_spread = np.hsplit(first, [self.e.shape[1] * along.shape[1]])
        p_values = {"trend": self._linear(trend), "curvature": self._quadratic(e)}
        return {**p_values, "spread": self._linear(of_spread)} if spread else p_values

    def p_value(self) -> float:
        """Against any of those kinds."""
        p_values = self.tests().values()
        return min([1.0, *(len(p_values) * each for each in p_values)])

    def bias(self, bases: Array, factor: float) -> float:
        """The p-value of the tilt, if the estimator varies as ``bases`` do, times ``factor``."""
        mass = self.mass
        onto_u, onto_rest = (bases @ mass.moments(self.x, each) for each in (self.u, self.rest))
        tilts = np.linalg.pinv(onto_u) @ onto_rest @ np.linalg.pinv(self.to_v).T
        root = np.linalg.cholesky(np.linalg.inv(self.inverse))
        draws = factor * tilts.reshape(len(tilts), -1) @ root
        own = mass.sums(self.row_tilts @ root * self.restore)
        # The two errors go together, so the sum of their covariances errs on the safe side.
        covariance = own.T @ own + draws.T @ draws / len(draws)
        statistic = np.sum((self.tilt.ravel() @ root) ** 2)
        return float(matched_chi2_sf(statistic, np.trace(covariance), 2 * np.sum(covariance**2))[0])

    def _gradients(self, values: Array) -> Array:
        return self.series.gradients(self.u, self.series.smoothed(values))

    def _held_out(self) -> Array:
        """Each row's scores without its own pull on the directions, which follows its error."""
        if not self.tilt.size:
            return self.u
        mass, units = self.mass, self.mass.units
        tilts = self.row_tilts * mass.unit_shares[:, None]
        if units.clustered:
            tilts = mass.sums(self.row_tilts)[units.labels]
        return np.asarray(
            self.u - (tilts.reshape(-1, *self.tilt.shape) @ self.v[..., None])[..., 0]
        )

    def _linear(self, features: Array) -> float:
        mass, v = self.mass, self.v
        null = _core.null_moments(v, mass.units, features * self.restore, features[:, :0])
        return self._p_value(np.sum(mass.moments(features, v) ** 2), null)

    def _quadratic(self, features: Array) -> float:
        mass = self.mass
        drawn = self.v / np.sqrt(1 + np.mean(self.v**2, axis=1, keepdims=True) / 4)
        v = mass.whitened(drawn - mass.shares @ drawn)
        null = _core.null_moments(v, mass.units, features[:, :0], features)
        return self._p_value(np.sum(mass.second_moments(features, v) ** 2) / 2, null)

    def _p_value(self, squares: float, null: tuple[float, float]) -> float:
        mass = self.mass
        spare = 1 - self.tilt.size / (len(self.u) if mass.units.clustered else mass.size)
        return float(matched_chi2_sf(mass.size * spare * squares, *null)[0])
