"""The evidence that the scores leave something of y to explain.

Functions of y and the columns of X are each regressed on the scores u, which leaves residuals e and
v. If the scores suffice, e is uncorrelated with v and v v', whatever the law of X, and the errors
of the two regressions enter only through their product (Ma & Zhu 2012; Shah & Peters 2020).

Estimated directions are off by a tilt t of order 1 / sqrt(n), which adds gradient' t v to e. That
term is regressed out, and the features are made orthogonal to what it could still contribute. The
regression also takes some of the noise out of each statistic, which its null law allows for. The
fitted tilt is then tested apart, against the spread of the estimator.
"""

from collections.abc import Callable
from functools import cached_property
from math import isqrt

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.weighted import Weighted
from suffice.chi_square import matched_chi2_sf
from suffice.context.levels import Levels, series_within
from suffice.context.series import (
    along_slopes,
    response_features,
    row_pulls,
    tilt_hats,
    tilt_inverse,
)
from suffice.inverse.conditions import curves

_INTERACTIONS = 0.7  # the weight of a trend that changes with the scores, beside a constant one
# The tilt's effect on a null law is found for so many of the statistic's terms, along the heaviest
# tails of X, where it is largest. Leaving it out for the others errs on the safe side.
_MOST_TERMS = 256
_MOST_LEVELS = 6  # in which y is looked at apart. The smallest levels share the last.


class Residuals:
    """What the scores leave of X and of the features of y, within each of the rows' levels."""

    def __init__(
        self,
        rows: Rows,
        levels: Levels,
        basis: Array,
        mass: Weighted,
        *,
        central: bool,
        estimated: bool,
    ) -> None:
        x, y = rows.matrix, rows.y.astype(np.float64)
        if np.all(y == y[0]):
            raise ValueError("y is constant, so there is nothing to test.")
        features = response_features(rows, y, mass, central=central)
        self.has_spread = central and not rows.classes and len(np.unique(y)) > 2
        self.mass, self.levels, self.x = mass, levels, x - x[0]
        self.u = u = mass.whitened(mass.standardised(self.x @ basis.T))
        d = u.shape[1]
        self.series = series = series_within(u, mass, levels)
        z = mass.standardised(x)
        whitener = mass.whitener(z)
        others = np.linalg.qr(whitener.T @ mass.moments(z, u), mode="complete")[0][:, d:]
        self.rest = z @ (whitener @ others)
        left = series.residuals(self.rest)
        # A direction of X that the scores all but determine holds only the error of the series.
        values, vectors = np.linalg.eigh(mass.moments(left, left))
        self.to_v = vectors[:, values > 1e-4] / np.sqrt(values[values > 1e-4])
        self.v = v = left @ self.to_v
        self.e = series.residuals(features)
        # A residual shrinks with its leverage.
        self.restore = np.maximum(1 - series.leverage, 0.2)[:, None] ** -0.5
        self.left_out = np.ones((len(u), 1))
        self.tilt = np.zeros((d if estimated else 0, v.shape[1]))
        if self.tilt.size:
            self.slopes = series.slopes(u, np.c_[features, self._squares()])
            slopes = self.slopes[:, : features.shape[1]]
            self.inverse = tilt_inverse(slopes, v, mass)
            pulls = mass.moments(along_slopes(self.e, slopes), v).ravel()
            self.tilt = (self.inverse @ pulls).reshape(d, -1)
            self.e -= series.residuals(np.einsum("ikd,id->ik", slopes, v @ self.tilt.T))
            self.row_tilts = row_pulls(along_slopes(self.e, slopes), v) @ self.inverse
            # Under heavy tails a few rows set the tilt. As in a jackknife, their residuals are
            # those from a tilt that was fitted without them.
            leverage = mass.own_shares * np.einsum("iaa->i", tilt_hats(slopes, v, self.inverse))
            self.left_out /= np.maximum(1 - leverage, 0.05)[:, None]

    def tests(self) -> dict[str, float]:
        """The p-value against each kind of dependence; none if nothing is left of X or of y."""
        mass, v, (n, count) = self.mass, self.v, self.e.shape
        if v.shape[1] == 0 or (mass.shares @ self.e**2).max() < 1e-12:
            return {}
        e = np.hstack([self.e, self.series.residuals(self._squares())])
        drawn = _INTERACTIONS * mass.standardised(curves(self._held_out(), range(1, 2)))
        along = np.hstack([np.ones((n, 1)), drawn])
        slopes = self.slopes if self.tilt.size else np.zeros((*e.shape, 0))
        if np.ptp(self.levels):  # what is left may have another sign in each
            places = np.argsort(np.argsort(-np.bincount(self.levels, mass.shares), kind="stable"))
            kinds = np.unique(places[self.levels].clip(max=_MOST_LEVELS - 1), return_inverse=True)[
                1
            ]
            e, slopes = _times(e, slopes, np.eye(kinds.max() + 1)[kinds])
            count *= kinds.max() + 1
        first, first_slopes = _times(e, slopes, along)
        if self.tilt.size:
            moved = np.tensordot(mass.shares * np.mean(v * v, axis=1), first_slopes, 1)
            axes = np.linalg.svd(moved, full_matrices=False)[0]
            rest = np.eye(len(axes)) - axes @ axes.T
            first = first @ rest
            first_slopes = np.tensordot(first_slopes, rest, (1, 0)).transpose(0, 2, 1)
        trend, spread = slice(count * along.shape[1]), slice(count * along.shape[1], None)
        p_values = {
            "trend": self._linear(first[:, trend], first_slopes[:, trend]),
            "curvature": self._quadratic(e, slopes),
        }
        if self.has_spread:
            p_values["spread"] = self._linear(first[:, spread], first_slopes[:, spread])
        return p_values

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

    def _squares(self) -> Array:
        """Those of the first residual, at its scale, if y has a spread apart from its mean."""
        first = self.e[:, : self.has_spread]
        return np.asarray(self.mass.standardised(first**2) * np.sqrt(self.mass.shares @ first**2))

    def _held_out(self) -> Array:
        """Each row's scores without its own pull on the directions, which follows its error."""
        if not self.tilt.size:
            return self.u
        mass, units = self.mass, self.mass.units
        tilts = self.row_tilts * mass.unit_shares[:, None]
        if units.clustered:
            tilts = mass.sums(self.row_tilts)[units.labels]
        return np.asarray(
            self.u - np.einsum("idq,iq->id", tilts.reshape(-1, *self.tilt.shape), self.v)
        )

    def _heaviest(self, count: int) -> Array:
        """As columns, the axes of v with the heaviest tails; all if there are no more."""
        q = self.v.shape[1]
        return np.eye(q) if count >= q else self._by_tails[:, : max(count, 1)]

    @cached_property
    def _by_tails(self) -> Array:
        scaled = self.v * np.linalg.norm(self.v, axis=1, keepdims=True)
        return np.linalg.eigh(self.mass.moments(scaled, scaled))[1][:, ::-1]

    def _linear(self, features: Array, slopes: Array) -> float:
        mass, v, restore = self.mass, self.v, self.restore * self.left_out

        def plain() -> tuple[float, float]:
            return _core.null_moments(v, mass.units, features * restore, features[:, :0])

        statistic = np.sum(mass.moments(features, v) ** 2)
        if not self.tilt.size:
            return self._p_value(statistic, *plain())
        axes = self._heaviest(_MOST_TERMS // features.shape[1])
        null = self._null(features, restore, slopes, v @ axes, axes, plain)
        return self._p_value(statistic, *null)

    def _quadratic(self, features: Array, slopes: Array) -> float:
        mass = self.mass
        drawn = self.v / np.sqrt(1 + np.mean(self.v**2, axis=1, keepdims=True) / 4)
        drawn -= mass.shares @ drawn
        v = mass.whitened(drawn)

        def plain() -> tuple[float, float]:
            return _core.null_moments(v, mass.units, features[:, :0], features * self.left_out)

        statistic = np.sum(mass.second_moments(features, v) ** 2) / 2
        if not self.tilt.size:
            return self._p_value(statistic, *plain())
        axes = self._heaviest((isqrt(1 + 8 * _MOST_TERMS // features.shape[1]) - 1) // 2)
        few = (v if len(axes) == axes.shape[1] else mass.whitened(drawn @ axes)).T.copy()
        a, b = np.triu_indices(len(few), 1)
        products = np.vstack([(few**2 - 1) / 2**0.5, few[a] * few[b]]).T
        # The residuals are orthogonal to curves of u, so that part of a product adds no noise.
        bends = mass.whitened(mass.standardised(curves(self.u, range(1, 3))))
        products = mass.residuals(products, bends)
        null = self._null(features, self.left_out, slopes, products, axes, plain)
        return self._p_value(statistic, *null)

    def _null(
        self,
        features: Array,
        restore: Array,
        slopes: Array,
        terms: Array,
        axes: Array,
        plain: Callable[[], tuple[float, float]],
    ) -> Array:
        """The null moments of a statistic, given the ``terms`` of it that lie along some axes.

        The average of features (x) terms is g - D t, where g is its value at the true directions, t
        is the fitted tilt and D = avg slopes (x) terms v'. ``plain`` gives the moments for g.
        Each row's residuals count ``restore`` times.
        """
        mass, (n, count, d) = self.mass, slopes.shape
        tilts, width = restore * (self.row_tilts @ np.kron(np.eye(d), axes)), count * terms.shape[1]
        moves = mass.moments(row_pulls(slopes.reshape(n, -1), self.v @ axes), terms)
        moves = np.hstack(np.split(moves, count))

        def at_truth(rows: slice) -> Array:
            return row_pulls(features[rows] * restore[rows], terms[rows])

        null = mass.square_moments(lambda rows: at_truth(rows) - tilts[rows] @ moves, width)
        if axes.shape[1] < len(axes):
            null += np.maximum(plain() - mass.square_moments(at_truth, width), 0)
        return null

    def _p_value(self, squares: float, mean: float, variance: float) -> float:
        return float(matched_chi2_sf(self.mass.size * squares, mean, variance)[0])


def _times(e: Array, slopes: Array, factors: Array) -> tuple[Array, Array]:
    """Each residual times each factor, with the slopes of those products."""
    products = row_pulls(e, factors)
    moved = slopes[:, :, None] * factors[:, None, :, None]
    return products, moved.reshape(*products.shape, slopes.shape[2])
