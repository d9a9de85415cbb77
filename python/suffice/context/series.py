"""Series regression on a few scores, and the functions of y that diagnostics regress on them."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice

import numpy as np
from scipy import special

from suffice._data.inputs import Array, Rows
from suffice._data.views import row_blocks
from suffice._data.weighted import Weighted, weighted_gram
from suffice.inverse.conditions import curves

_KNOTS = (np.arange(9) + 0.5) / 9
_MOST_CLASSES, _MOST_RESPONSES = 12, 8
_STEP = 1e-5
_MOST_WAVES, _MOST_WAVES_OF_ONE = 120, 40
_BLOCK = 4096  # rows whose terms fit in the cache
_PENALTIES, _TUNING_ROWS = np.logspace(-5, 3, 17), 4000
MOST_DIRECTIONS, MOST_TILTS = 12, 2000


def rows_needed(d: int, p: int) -> float:
    """For smoothing on d scores and then regressing on the tilts of the directions."""
    tilts = max(d, 1) * max(p - d, 0)
    return np.inf if tilts > MOST_TILTS or d > MOST_DIRECTIONS else 2 * tilts + 15 * (d + 1)


def few_directions(basis: Array) -> Array:
    """The basis, unless it has too many directions to fit curves along."""
    if len(basis) > MOST_DIRECTIONS:
        raise ValueError(f"At most {MOST_DIRECTIONS} directions can be checked, not {len(basis)}.")
    return basis


class Series:
    """Least squares on the scores, their squares, and cosines of their smoothed ranks.

    The squares and the cosines level off in the tails. An ``unbounded`` response need not, and
    cosines that were forced to follow it would ring, and give false slopes everywhere. It gets
    whole squares and, as in a spline, a cubic beyond each outer knot.
    """

    def __init__(
        self, u: Array, mass: Weighted, n_waves: int | None = None, *, unbounded: bool = False
    ) -> None:
        self.mass, self._unbounded, d, n = mass, unbounded, u.shape[1], mass.size
        self._n_curves = d * (d + 1) // 2 + 2 * d * unbounded
        if n_waves is None:
            wanted = min(2 * n ** (1 / 3), _MOST_WAVES_OF_ONE) if d == 1 else 1.5 * n**0.5
            n_waves = int(min(wanted, n / 10, _MOST_WAVES)) if d else 0
        spaced = slice(None, None, max(len(u) // _TUNING_ROWS, 1))
        some = Weighted(mass.weights[spaced])
        self._knots = np.reshape(
            [some.quantiles(each, _KNOTS) for each in u[spaced].T], (d, len(_KNOTS))
        )
        self._widths = np.maximum(np.gradient(self._knots, axis=1), 0.02)
        orders = (each for total in count(1) for each in _compositions(total, d))
        self._orders = np.array(list(islice(orders, n_waves * (d > 0))), int).reshape(
            n_waves * (d > 0), d
        )
        self.white = self.terms(u)
        gram = mass.moments(self.white, self.white)
        sizes = np.sqrt(gram.diagonal().clip(1))[:, None]  # a far row's cube dwarfs all else
        values, vectors = np.linalg.eigh(gram / sizes / sizes.T)
        kept = values > 1e-10 * values[-1]
        self._whitener = vectors[:, kept] / np.sqrt(values[kept]) / sizes
        own = sizes[1 + d : 1 + d + self._n_curves, 0]
        self._curve_sizes = own if unbounded else np.ones(len(own))
        rank = self._whitener.shape[1]
        for rows in _blocks(len(u)):  # in place, since the terms are the largest array
            self.white[rows, :rank] = (self._whitener.T @ self.white[rows].T).T
        self.white = self.white[:, :rank]
        self.leverage = mass.leverage(self.white)

    def terms(self, u: Array) -> Array:
        """The functions of these scores, the constant first."""
        terms = np.empty((1 + u.shape[1] + self._n_curves + len(self._orders), len(u)))
        for rows in _blocks(len(u)):
            self._fill(terms[:, rows], u[rows])
        return terms.T

    def _fill(self, terms: Array, u: Array) -> None:
        low, waves = np.split(terms, [len(terms) - len(self._orders)])
        low[0], low[1 : 1 + u.shape[1]], low[1 + u.shape[1] :] = 1, u.T, self._curves(u).T
        tables = []
        for k, orders in enumerate(self._orders.T):
            rank = np.tanh((u[:, k] - self._knots[k, :, None]) / self._widths[k, :, None])
            cosine = np.sin(np.pi / 2 * rank.mean(axis=0))
            if u.shape[1] == 1:  # the orders are 1, 2, ...
                _multiples(cosine, waves)
                return
            tables.append(np.ones((1 + orders.max(initial=0), len(u))))
            _multiples(cosine, tables[k][1:])
        for wave, orders in zip(waves, self._orders.tolist(), strict=True):
            first, *rest = (table[j] for table, j in zip(tables, orders, strict=True) if j)
            np.multiply(first, rest.pop() if rest else 1, out=wave)
            for factor in rest:
                wave *= factor

    def _curves(self, u: Array) -> Array:
        if not self._unbounded:
            return curves(u, range(2, 3))
        a, b = np.triu_indices(u.shape[1])
        beyond = np.c_[self._knots[:, 0] - u, u - self._knots[:, -1]].clip(0)
        return np.asarray(np.c_[u[:, a] * u[:, b], beyond * beyond * beyond])

    def smoothed(self, values: Array, n_tilts: float = 0) -> Array:
        """The coefficients of ``terms`` for each column, under a penalty on roughness.

        Each column chooses its penalty by its left-out error. Gradients magnify noise, so they are
        taken from these fits. Scores that were fitted to these rows have turned to where noise
        looks like a curve, and each of their ``n_tilts`` free loadings makes the error seem less by
        2 / n (Akaike 1970). So the smoothest fit that is within that much of the best is chosen.
        """
        spaced, axes, basis, factors, kept = self._penalised
        mass, moments = self.mass, axes.T @ self.mass.moments(self.white, values)
        losses = [
            mass.shares[spaced] @ ((column[spaced, None] - basis @ (factors * own).T) / kept) ** 2
            for column, own in zip(values.T, moments.T, strict=True)
        ]
        table = np.reshape(losses, (-1, len(factors)))
        as_good = table <= table.min(axis=1, keepdims=True) * (1 + 2 * n_tilts / mass.size)
        best = len(factors) - 1 - np.argmax(as_good[:, ::-1], axis=1)
        return np.asarray(self._whitener @ axes @ (factors[best].T * moments))

    @cached_property
    def _penalised(self) -> tuple[slice, Array, Array, Array, Array]:
        """The rows that tune, the axes in which the penalty is diagonal, and their values there.

        Then, for each penalty, the shrinkage of each axis and 1 less the leverage of each row.
        """
        mass, d = self.mass, len(self._knots)
        # As for a smoothing spline, the penalty is about the squared second derivative. Unbounded
        # curves are penalised in their own size, or no penalty could keep them from a tail's noise.
        squares = np.r_[np.zeros(1 + d), self._curve_sizes, np.sum(self._orders**2, axis=1)]
        roughness, axes = np.linalg.eigh((self._whitener.T * squares**2) @ self._whitener)
        spaced = slice(None, None, max(len(self.white) // _TUNING_ROWS, 1))
        basis = self.white[spaced] @ axes
        factors = 1 / (1 + np.outer(_PENALTIES / mass.size, roughness.clip(0)))
        whole = np.maximum(np.sum(basis**2, axis=1, keepdims=True), 1e-300)
        kept = np.maximum(1 - self.leverage[spaced, None] * (basis**2 @ factors.T) / whole, 0.01)
        return spaced, axes, basis, factors, kept

    def residuals(self, values: Array, *, in_place: bool = False) -> Array:
        """What the fit leaves of each column."""
        left = values if in_place else values.copy()
        coefficients = self.mass.moments(self.white, values)
        for rows in _blocks(len(left)):
            left[rows] -= self.white[rows] @ coefficients
        return left

    def slopes(self, u: Array, values: Array, n_tilts: float = 0) -> Array:
        """The `gradients` of the `smoothed` fits, at the rows that were fitted."""
        return self.gradients(u, self.smoothed(values, n_tilts))

    def gradients(self, u: Array, coefficients: Array) -> Array:
        """Of each fit at each row, with shape (rows, fits, scores)."""
        if u.shape[1] == 1 and len(u) > 2 * _BLOCK:  # they are smooth, so interpolate
            grid = np.unique(np.r_[u.min(), u[:: len(u) // _TUNING_ROWS * 4, 0], u.max()])
            known = self.gradients(grid[:, None], coefficients)
            found = [np.interp(u[:, 0], grid, each) for each in known[..., 0].T]
            return np.reshape(found, (1, len(found), len(u))).T
        slopes = np.empty((len(u), coefficients.shape[1], u.shape[1]))
        for rows in _blocks(len(u)):
            fits = self.terms(u[rows]) @ coefficients
            for j, step in enumerate(_STEP * np.eye(u.shape[1])):
                slopes[rows, :, j] = (self.terms(u[rows] + step) @ coefficients - fits) / _STEP
        return slopes


def _blocks(n_rows: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK) for start in range(0, n_rows, _BLOCK))


def _multiples(cosine: Array, table: Array) -> None:
    """Fill the rows of the table with cos(t), cos(2 t), ..., given cos(t)."""
    twice, before, last = 2 * cosine, cosine, np.ones(len(cosine))
    for row in table:
        # cos((j + 1) t) = 2 cos(t) cos(j t) - cos((j - 1) t)
        np.multiply(twice, last, out=row)
        row -= before
        before, last = last, row


def _compositions(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    if parts == 1:
        yield (total,)
        return
    for first in range(total, -1, -1):
        yield from ((first, *rest) for rest in _compositions(total - first, parts - 1))


def response_features(
    rows: Rows, y: Array, mass: Weighted, *, central: bool, tails: bool = False
) -> Array:
    """Standardised y or, for its whole distribution, class indicators or cosines of its ranks.

    Cosines are flat at both ends of y. ``tails`` adds the normal scores, which are not, and their
    upper and lower halves, for a y that says more at one end.
    """
    if rows.classes:
        sizes = np.bincount(y.astype(np.intp), mass.shares)
        largest = np.argsort(-sizes, kind="stable")[: min(_MOST_CLASSES, np.count_nonzero(sizes))]
        return mass.standardised(np.equal.outer(y, largest).astype(np.float64))
    columns = mass.standardised(y.reshape(len(y), -1))
    if columns.shape[1] > _MOST_RESPONSES:
        columns = columns @ np.linalg.eigh(mass.moments(columns, columns))[1][:, -_MOST_RESPONSES:]
    if not central:
        return columns
    ranks = np.column_stack([mass.ranks(column) for column in columns.T])
    waves = [mass.standardised(np.cos(k * np.pi * ranks)) / k for k in (1, 2, 3)]
    if tails:
        z = special.ndtri(ranks.clip(1e-9, 1 - 1e-9))
        upper = np.logaddexp(0, 2 * z) / 2
        waves.append(mass.standardised(np.c_[z, upper, upper - z]))
    return np.hstack(waves)


def along_slopes(e: Array, slopes: Array) -> Array:
    """Each row's residuals times the gradients of their fits."""
    return np.asarray(np.einsum("ik,ikd->id", e, slopes))


def row_pulls(along: Array, v: Array) -> Array:
    """Each row's term in the normal equations for a tilt of the scores towards v."""
    return np.asarray((along[:, :, None] * v[:, None]).reshape(len(v), -1))


def kronecker_sum(pairs: Array, v: Array) -> Array:
    """The sum over the rows of ``pairs[i]`` (x) v v', where each of the pairs is symmetric."""
    d, q = pairs.shape[1], v.shape[1]
    total = np.zeros((d, q, d, q))
    for a, b in zip(*np.triu_indices(d), strict=True):
        total[a, :, b] = total[b, :, a] = weighted_gram(v, pairs[:, a, b])
    return total.reshape(d * q, d * q)


def tilt_inverse(slopes: Array, v: Array, mass: Weighted) -> Array:
    """The inverse of their matrix.

    A tilt t moves the k-th fit by ``slopes[:, k] @ t @ v``.
    """
    normal = kronecker_sum(np.einsum("ika,ikb,i->iab", slopes, slopes, mass.shares), v)
    return np.linalg.inv(normal + (1e-8 * normal.diagonal().max() + 1e-300) * np.eye(len(normal)))


def tilt_hats(slopes: Array, v: Array, inverse: Array) -> Array:
    """The hat matrix of each row, over its share of the weight, as it acts on the row's d pulls."""
    (n, _, d), q = slopes.shape, v.shape[1]
    reach, by_v = np.empty((n, d, d)), inverse.reshape(d, q, -1).transpose(1, 0, 2).reshape(q, -1)
    for rows in row_blocks(n, by_v.shape[1]):
        reach[rows] = np.einsum("iabq,iq->iab", (v[rows] @ by_v).reshape(-1, d, d, q), v[rows])
    return np.asarray(np.einsum("iab,ibc->iac", np.einsum("ika,ikb->iab", slopes, slopes), reach))
