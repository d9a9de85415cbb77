"""Series regression on a few scores, and the functions of y that diagnostics regress on them."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count, islice

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from suffice._data.inputs import Array, Rows
from suffice._data.weighted import Weighted
from suffice.inverse.conditions import curves

_KNOTS = (np.arange(9) + 0.5) / 9
_MOST_CLASSES, _MOST_RESPONSES = 12, 8
_STEP = 1e-5
_MOST_WAVES = 120
_PENALTIES, _TUNING_ROWS = np.logspace(-5, 3, 17), 4000
MOST_DIRECTIONS = 12


def few_directions(basis: Array) -> Array:
    """The basis, unless it has too many directions to fit curves along."""
    if len(basis) > MOST_DIRECTIONS:
        raise ValueError(f"At most {MOST_DIRECTIONS} directions can be checked, not {len(basis)}.")
    return basis


class Series:
    """Least squares on the scores, their squares, and cosines of their smoothed ranks."""

    def __init__(self, u: Array, mass: Weighted, n_waves: int | None = None) -> None:
        self.mass, d, n = mass, u.shape[1], mass.size
        if n_waves is None:
            n_waves = int(min(2 * n ** (1 / 3) if d == 1 else 1.5 * n**0.5, n / 10, _MOST_WAVES))
        self._knots = np.array([mass.quantiles(each, _KNOTS) for each in u.T]).reshape(
            d, len(_KNOTS)
        )
        self._widths = np.maximum(np.gradient(self._knots, axis=1), 0.02)
        orders = (each for total in count(1) for each in _compositions(total, d))
        self._orders = np.array(list(islice(orders, n_waves * (d > 0))), int).reshape(
            n_waves * (d > 0), d
        )
        terms = self.terms(u)
        values, vectors = np.linalg.eigh(mass.moments(terms, terms))
        kept = values > 1e-10 * values[-1]
        self._whitener = vectors[:, kept] / np.sqrt(values[kept])
        self.white = terms @ self._whitener
        self.leverage = mass.leverage(self.white)

    def terms(self, u: Array) -> Array:
        """The functions of these scores, the constant first."""
        low = np.vstack([np.ones(len(u)), u.T, curves(u, range(2, 3)).T])
        terms = np.ones((len(low) + len(self._orders), len(u)))
        terms[: len(low)] = low
        for k, orders in enumerate(self._orders.T):
            rank = np.tanh((u[:, k] - self._knots[k, :, None]) / self._widths[k, :, None])
            # cos(j t) is the j-th Chebyshev polynomial of cos(t).
            cosines = chebvander(np.sin(np.pi / 2 * rank.mean(axis=0)), orders.max(initial=0)).T
            for wave, order in zip(terms[len(low) :], orders, strict=True):
                wave *= cosines[order]
        return terms.T

    def smoothed(self, values: Array) -> Array:
        """The coefficients of ``terms`` for each column, under a penalty on roughness.

        Each column chooses its penalty by its left-out error. Gradients magnify noise, so they are
        taken from these fits.
        """
        spaced, axes, basis, factors, kept = self._penalised
        mass, moments = self.mass, axes.T @ self.mass.moments(self.white, values)
        losses = [
            mass.shares[spaced] @ ((column[spaced, None] - basis @ (factors * own).T) / kept) ** 2
            for column, own in zip(values.T, moments.T, strict=True)
        ]
        best = np.argmin(np.reshape(losses, (-1, len(factors))), axis=1)
        return np.asarray(self._whitener @ axes @ (factors[best].T * moments))

    @cached_property
    def _penalised(self) -> tuple[slice, Array, Array, Array, Array]:
        """The rows that tune, the axes in which the penalty is diagonal, and their values there.

        Then, for each penalty, the shrinkage of each axis and 1 less the leverage of each row.
        """
        mass, d = self.mass, len(self._knots)
        # As for a smoothing spline, the penalty is about the squared second derivative.
        squares = np.r_[np.zeros(1 + d), np.ones(d * (d + 1) // 2), np.sum(self._orders**2, axis=1)]
        roughness, axes = np.linalg.eigh((self._whitener.T * squares**2) @ self._whitener)
        spaced = slice(None, None, max(len(self.white) // _TUNING_ROWS, 1))
        basis = self.white[spaced] @ axes
        factors = 1 / (1 + np.outer(_PENALTIES / mass.size, roughness.clip(0)))
        whole = np.maximum(np.sum(basis**2, axis=1, keepdims=True), 1e-300)
        kept = np.maximum(1 - self.leverage[spaced, None] * (basis**2 @ factors.T) / whole, 0.01)
        return spaced, axes, basis, factors, kept

    def residuals(self, values: Array) -> Array:
        """What the fit leaves of each column."""
        return np.asarray(values - self.white @ self.mass.moments(self.white, values))

    def gradients(self, u: Array, coefficients: Array) -> Array:
        """Of each fit at each row, with shape (rows, fits, scores)."""
        fits = self.terms(u) @ coefficients
        slopes = np.empty((*fits.shape, u.shape[1]))
        for j, step in enumerate(_STEP * np.eye(u.shape[1])):
            slopes[..., j] = (self.terms(u + step) @ coefficients - fits) / _STEP
        return slopes


def _compositions(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    if parts == 1:
        yield (total,)
        return
    for first in range(total, -1, -1):
        yield from ((first, *rest) for rest in _compositions(total - first, parts - 1))


def response_features(rows: Rows, y: Array, mass: Weighted, *, central: bool) -> Array:
    """Standardised y or, for its whole distribution, class indicators or cosines of its ranks."""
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
    return np.hstack([mass.standardised(np.cos(k * np.pi * ranks)) / k for k in (1, 2, 3)])


def along_slopes(e: Array, slopes: Array) -> Array:
    """Each row's residuals times the gradients of their fits."""
    return np.asarray(np.einsum("ik,ikd->id", e, slopes))


def row_pulls(along: Array, v: Array) -> Array:
    """Each row's term in the normal equations for a tilt of the scores towards v."""
    return np.asarray((along[:, :, None] * v[:, None]).reshape(len(v), -1))


def tilt_inverse(slopes: Array, v: Array, mass: Weighted) -> Array:
    """The inverse of their matrix.

    A tilt t moves the k-th fit by ``slopes[:, k] @ t @ v``.
    """
    d = slopes.shape[2]
    pairs = np.einsum("ika,ikb->iab", slopes, slopes)
    normal = np.block(
        [[mass.moments(v * pairs[:, a, b, None], v) for b in range(d)] for a in range(d)]
    )
    return np.linalg.inv(normal + (1e-8 * normal.diagonal().max() + 1e-300) * np.eye(len(normal)))
