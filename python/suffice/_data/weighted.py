"""Averages, ranks and whitening under the weights of some rows."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.sparse import SparseColumns, read_sparse
from suffice._data.views import row_blocks, take_rows

_NEGLIGIBLE = 1e-9
# The largest inflation of a variance at which a covariance can be inverted to ten digits.
_WELL_CONDITIONED = 1e6
_WIDE = 128  # columns, from which a symmetric product saves more than sorting the rows costs


class Weighted:
    """The weights of some rows, and averages under them.

    ``units`` says which rows are independent evidence. It may be the rows in which to find that
    out when it is first needed. By default each row is one unit.
    """

    def __init__(self, weights: Array, units: _core.Units | Rows | None = None) -> None:
        self.weights, self._units = weights, units

    @classmethod
    def of(cls, rows: Rows) -> "Weighted":
        """Those of a training set, which are 1 if it has none."""
        given = np.ones(len(rows.y)) if rows.weights is None else rows.weights
        return cls(given.astype(np.float64, copy=False).ravel(), rows)

    def take(self, index: NDArray[np.intp]) -> "Weighted":
        """Those of some rows."""
        return Weighted(self.weights[index], self.units.take(index))

    @cached_property
    def units(self) -> _core.Units:
        if isinstance(self._units, Rows):
            return _core.units(self._units)
        return self._units or _core.Units(self.weights)

    @cached_property
    def shares(self) -> Array:
        """The weights, scaled to sum to 1."""
        return np.asarray(self.weights / self.weights.sum())

    @cached_property
    def unit_shares(self) -> Array:
        """For each row, the share of the independent unit, or of one observation, that it is in."""
        units = self.units
        held = np.minimum(self.weights, 1) if units.frequencies else units.totals[units.labels]
        return np.asarray(held * (self.weights > 0) / self.weights.sum())

    @property
    def own_shares(self) -> Array:
        """The share of the whole weight that one observation in each row has."""
        return self.shares if self.units.clustered else self.unit_shares

    @property
    def size(self) -> float:
        """The effective sample size."""
        return self.units.size

    def sums(self, values: Array) -> Array:
        """A row for each unit. For values of mean 0, sums' sums is the covariance of their mean."""
        return np.asarray(self.units.sums(values) / self.weights.sum())

    def sandwich(self, values: Callable[[slice], Array], width: int) -> Array:
        """That covariance, for ``width`` columns that are computed a block of rows at a time."""
        return sum((s.T @ s for s, _ in self._unit_sums(values, width)), np.zeros((width, width)))

    def square_moments(self, values: Callable[[slice], Array], width: int) -> Array:
        """The mean and the variance of size |avg values|^2, if the values have the mean 0.

        The variance sums over pairs of different units, which keeps it right under heavy tails.
        """
        covariance, own = np.zeros((width, width)), 0.0
        for sums, copies in self._unit_sums(values, width):
            covariance += sums.T @ sums
            own += np.sum(np.einsum("ij,ij->i", sums, sums) ** 2 / copies)
        pairs = max(np.sum(covariance**2) - own, 0)
        return np.array([self.size * np.trace(covariance), 2 * self.size**2 * pairs])

    def _unit_sums(
        self, values: Callable[[slice], Array], width: int
    ) -> Iterator[tuple[Array, Array | float]]:
        """Blocks of `sums`, with the number of independent copies that each row stands for."""
        units, blocks = self.units, row_blocks(len(self.weights), width)
        if not units.clustered:
            roots = np.sqrt(self.shares * self.unit_shares)[:, None]
            copies = np.maximum(self.weights, 1) if units.frequencies else np.ones(len(roots))
            yield from ((values(rows) * roots[rows], copies[rows]) for rows in blocks)
            return
        labels, sums = units.labels, np.zeros((units.count, width))
        for rows in blocks:
            np.add.at(sums, labels[rows], values(rows) * self.shares[rows, None])
        yield sums, 1.0

    def leverage(self, white: Array) -> Array:
        """That of each row's unit, by its mean row, in a regression on whitened columns."""
        if not (units := self.units).clustered:
            return np.asarray(self.unit_shares * np.einsum("ij,ij->i", white, white))
        squares = np.sum(self.sums(white) ** 2, axis=1) * self.weights.sum() / units.totals
        return np.asarray(squares[units.labels] * (self.weights > 0))

    def moments(self, a: Array, b: Array) -> Array:
        """The average of a b'."""
        if self._are_equal:
            return np.asarray(a.T @ b / len(a))
        if a.size > b.size:
            return np.asarray(a.T @ (b.T * self.shares).T)
        return np.asarray((a.T * self.shares) @ b)

    @cached_property
    def _are_equal(self) -> bool:
        return bool(np.ptp(self.weights) == 0)

    def second_moments(self, a: Array, v: Array) -> Array:
        """For each column of a, a row that holds its average product with v v'."""
        return np.stack([weighted_gram(v, self.shares * each).ravel() for each in a.T])

    def ranks(self, values: Array) -> Array:
        """Between 0 and 1; ties share theirs."""
        place = np.unique(values, return_inverse=True)[1]
        return mid_ranks(np.bincount(place, self.shares))[place]

    def quantiles(self, values: Array, levels: Array) -> Array:
        """The inverse of `ranks`."""
        order = np.argsort(values)
        return np.asarray(np.interp(levels, self.ranks(values)[order], values[order]))

    def standardised(self, values: Array, *, jointly: bool = False) -> Array:
        """Columns of mean 0, whose variances are 1 or ``jointly`` sum to 1. Constants become 0."""
        centred = values - values[0]
        centred -= self.shares @ centred
        with np.errstate(over="ignore", invalid="ignore"):
            variance = self.shares @ centred**2
        if not np.all((variance > 1e-200) & (variance < 1e200)):  # the squares may be out of range
            largest = np.abs(centred).max(axis=None if jointly else 0)
            centred /= np.where(largest > 0, largest, 1)
            variance = self.shares @ centred**2
        spread = np.sqrt(variance.sum() if jointly else variance)
        return np.asarray(centred / np.where(spread > 0, spread, 1))

    def residuals(self, values: Array, white: Array) -> Array:
        """What a constant and whitened columns leave of ``values``."""
        centred = values - self.shares @ values
        return np.asarray(centred - white @ self.moments(white, centred))

    def whitener(self, centred: Array) -> Array:
        """The map to uncorrelated unit combinations of what is left of columns of unit size."""
        if centred.shape[1] == 0:
            return np.zeros((0, 0))
        if len(centred) > centred.shape[1]:
            whitener = inverse_root(self.moments(centred, centred))
            if whitener is not None:
                return whitener
        triangle = np.linalg.qr(centred * np.sqrt(self.shares)[:, None], mode="r")
        _, sizes, axes = np.linalg.svd(triangle, full_matrices=False)
        kept = sizes > _NEGLIGIBLE
        return np.asarray(axes[kept].T / sizes[kept])

    def whitened(self, centred: Array) -> Array:
        """Those combinations."""
        return centred @ self.whitener(centred)


def inverse_root(correlations: Array) -> Array | None:
    """The upper triangular W with W W' their inverse, unless they are close to singular."""
    root, failed = lapack.dpotrf(correlations, clean=True)
    if failed:
        return None
    whitener: Array = lapack.dtrtri(root)[0]
    return whitener if np.abs(whitener).max() ** 2 < _WELL_CONDITIONED else None


def sample_rows(rows: Rows, most: int, seed: int) -> tuple[NDArray[np.intp], Weighted]:
    """The positions of the rows of positive weight, or of ``most`` of them, with their weights."""
    mass = Weighted.of(rows)
    index = np.flatnonzero(mass.weights)
    if len(index) > most:
        index = np.sort(np.random.default_rng(seed).choice(index, most, replace=False))
    return index, mass.take(index)


def rows_at(rows: Rows, used: NDArray[np.intp]) -> Rows:
    """A copy of some rows."""
    x: Any = rows.x
    x = read_sparse(x.to_scipy()[used]) if isinstance(x, SparseColumns) else take_rows(x, used)
    weights, groups = (None if each is None else each[used] for each in (rows.weights, rows.groups))
    return rows._replace(x=x, y=rows.y[used], weights=weights, groups=groups)


def mid_ranks(shares: NDArray[Any]) -> Array:
    """The ranks, between 0 and 1, of ordered levels that have these shares."""
    return np.asarray(np.cumsum(shares) - shares / 2)


def weighted_gram(v: Array, weights: Array) -> Array:
    """The sum of v v' times weights of either sign."""
    total = np.zeros((v.shape[1], v.shape[1]))
    for block in row_blocks(len(v), _WIDE):
        rows, own = v[block], weights[block]
        if v.shape[1] < _WIDE:
            total += (rows.T * own) @ rows
            continue
        for sign, side in ((-1, own < 0), (1, ~(own < 0))):
            roots = rows[side] * np.sqrt(sign * own[side])[:, None]
            total += sign * (roots.T @ roots)
    return total
