"""Rows split into whitened scores along some directions, and what those leave of X."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from suffice._inputs import Array, Rows

_NEGLIGIBLE = 1e-9
_MOST_DIRECTIONS = 12


@dataclass(frozen=True)
class Weighted:
    """The weights of some rows, and averages under them. Whole weights count observations."""

    weights: Array

    @property
    def shares(self) -> Array:
        return np.asarray(self.weights / self.weights.sum())

    @property
    def unit_shares(self) -> Array:
        """The share of one observation in each row."""
        whole = np.all(self.weights % 1 == 0)
        return np.minimum(self.weights, 1) / self.weights.sum() if whole else self.shares

    @property
    def size(self) -> float:
        return 1 / float(self.shares @ self.unit_shares)

    def moments(self, a: Array, b: Array) -> Array:
        """The average of a b'."""
        return np.asarray((a.T * self.shares) @ b)

    def second_moments(self, a: Array, v: Array) -> Array:
        """For each column of a, a row that holds its average product with v v'."""
        return np.stack([self.moments(v * each[:, None], v).ravel() for each in a.T])

    def ranks(self, values: Array) -> Array:
        """Between 0 and 1; ties share theirs."""
        place = np.unique(values, return_inverse=True)[1]
        shares = np.bincount(place, self.shares)
        return np.asarray((np.cumsum(shares) - shares / 2)[place])

    def quantiles(self, values: Array, levels: Array) -> Array:
        """The inverse of `ranks`."""
        order = np.argsort(values)
        return np.asarray(np.interp(levels, self.ranks(values)[order], values[order]))

    def standardised(self, values: Array) -> Array:
        """Columns of mean 0 and variance 1. A constant one becomes 0."""
        centred = values - values[0]
        centred -= self.shares @ centred
        spread = np.sqrt(self.shares @ centred**2)
        return np.asarray(centred / np.where(spread > 0, spread, 1))

    def residuals(self, values: Array, white: Array) -> Array:
        """What a constant and whitened columns leave of ``values``."""
        centred = values - self.shares @ values
        return np.asarray(centred - white @ self.moments(white, centred))

    def whitener(self, centred: Array) -> Array:
        """The map to uncorrelated unit combinations of what is left of columns of unit size."""
        if centred.shape[1] == 0:
            return np.zeros((0, 0))
        triangle = np.linalg.qr(centred * np.sqrt(self.shares)[:, None], mode="r")
        _, sizes, axes = np.linalg.svd(triangle, full_matrices=False)
        kept = sizes > _NEGLIGIBLE
        return np.asarray(axes[kept].T / sizes[kept])

    def whitened(self, centred: Array) -> Array:
        """Those combinations."""
        return centred @ self.whitener(centred)


def few_directions(basis: Array) -> Array:
    """The basis, unless it has too many directions to fit curves along."""
    if len(basis) > _MOST_DIRECTIONS:
        raise ValueError(f"At most {_MOST_DIRECTIONS} directions can be checked, not {len(basis)}.")
    return basis


def sample_rows(rows: Rows, most: int, seed: int) -> tuple[NDArray[np.intp], Weighted]:
    """The positions of the rows of positive weight, or of ``most`` of them, with their weights."""
    weights = np.ones(len(rows.y)) if rows.weights is None else rows.weights.ravel()
    index = np.flatnonzero(weights)
    if len(index) > most:
        index = np.sort(np.random.default_rng(seed).choice(index, most, replace=False))
    return index, Weighted(weights[index].astype(np.float64))


def curves(u: Array, degrees: range) -> Array:
    """Monomials in whitened scores, drawn in so that no far row decides a fit.

    Their span does not depend on the rotation of the scores.
    """
    drawn = u / np.sqrt(1 + np.sum(u * u, axis=1, keepdims=True) / (8 + u.shape[1]))
    terms = (c for k in degrees for c in combinations_with_replacement(range(u.shape[1]), k))
    return np.column_stack([u[:, :0], *(drawn[:, term].prod(axis=1) for term in terms)])
