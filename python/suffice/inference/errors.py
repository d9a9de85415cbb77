"""The sampling error of directions, in one form whichever way it was found."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice.context import Context

# Leverage matters in few units, so only so many of the highest are read for it.
MOST_UNITS = 1000
_HIDES_LITTLE = 0.2  # a unit of less leverage hides under 4% of its own variance


def many(contrasts: Array) -> Array:
    """The degrees of freedom of a covariance that is taken as exact."""
    return np.full(len(contrasts), np.inf)


@dataclass(frozen=True)
class Errors:
    """To first order, the estimate is the truth plus ``tilt @ others``.

    Attributes
    ----------
    directions : ndarray of shape (d, n_features)
    others : ndarray of shape (q, n_features)
    covariance : ndarray of shape (d * q, d * q)
        Of ``tilt.ravel()``.
    freedom : callable
        Of contrasts of the tilt, with the shape (tests, constraints, d * q): for each test, the
        degrees of freedom with which their covariance is estimated.
    """

    directions: Array
    others: Array
    covariance: Array
    freedom: Callable[[Array], Array] = many


class Freedom:
    """Satterthwaite's degrees of freedom, as if all errors had one variance.

    The rows' errors e move the tilt by the sum of ``share * design(rows)' e``, whose covariance is
    then ``model``. A sandwich estimates that from the squared residuals, so it varies as much as
    the sum of the squares of the units' parts in it (Bell & McCaffrey 2002; Tipton & Pustejovsky
    2015). The part of a row's variance that its leverage hides is estimated from all rows, and
    does not count.
    """

    def __init__(
        self,
        design: Callable[[NDArray[np.intp]], Array],
        model: Array,
        leverage: Array,
        mass: Weighted,
    ) -> None:
        labels = mass.units.labels
        totals = np.bincount(labels + 1, leverage)[1:]
        highest = np.zeros(len(totals) + 1, dtype=bool)  # the last stands for rows of weight 0
        highest[np.argpartition(-totals, min(MOST_UNITS, len(totals) - 1))[:MOST_UNITS]] = True
        rows = np.flatnonzero(highest[labels])
        self.design, self.model, self.units = design(rows), model, mass.units.take(rows)
        seen = np.maximum(1 - leverage[rows], 0)
        self.weights = (mass.own_shares[rows] * seen / mass.weights.sum())[:, None]

    def __call__(self, contrasts: Array) -> Array:
        design, q, parts = self.design.reshape(-1, len(self.model)), contrasts.shape[1], []
        for each in contrasts:
            values, vectors = np.linalg.eigh(each @ self.model @ each.T)
            white = each.T @ vectors / np.sqrt(np.maximum(values, 1e-12 * values[-1] + 1e-300))
            parts.append(np.sum((design @ white).reshape(len(self.design), -1) ** 2, axis=1))
        squares = np.sum(self.units.sums(np.transpose(parts) * self.weights) ** 2, axis=0)
        return np.asarray(q * (q + 1) / 2 / np.maximum(squares, 1e-12))


def with_leverage(context: Context, errors: Errors, *, hidden: bool = True) -> Errors:
    """The same errors with degrees of freedom, and the variance that rows of high leverage hide.

    A fit absorbs the error of a level that has a single row, so no sandwich or resample sees it.
    They allow for a unit's leverage h to first order. The share h^2 of its variance is added here,
    with the noise that the other directions of X show.
    """
    (index, mass), d = context.distinct, len(errors.directions)
    if 2 * len(context.names) > len(index) or d >= context.rank:
        return errors  # with so few rows for each column, all have high leverage
    rest = np.linalg.qr((errors.directions @ context.metric).T, mode="complete")[0][:, d:]
    v, q = (context.centred @ (context.whitener @ rest))[index], len(errors.others)
    blocks = errors.covariance.reshape(d, q, d, q)
    free = np.einsum("aiai->i", blocks) > 0  # a pivot or a redundant column has a fixed loading
    whitening = errors.others @ context.metric @ rest * free[:, None]
    sizes = np.linalg.norm(whitening, axis=1).clip(1e-300)
    back = np.linalg.pinv(whitening / sizes[:, None]) / np.where(sizes > 1e-300, sizes, np.inf)
    own = mass.own_shares
    leverage, covariance = own * np.einsum("ij,ij->i", v, v), errors.covariance
    if hidden:
        noise = np.einsum("aibj,ij->ab", blocks, whitening @ whitening.T) / v.shape[1]
        covariance = covariance + np.kron(noise, back.T @ _hidden(v, leverage, mass) @ back)

    def design(rows: NDArray[np.intp]) -> Array:
        return np.kron(np.eye(d), (v[rows] @ back)[:, None])

    model: Any = np.kron(np.eye(d), back.T @ mass.moments(v * own[:, None], v) @ back)
    of_design = Freedom(design, model, leverage, mass)
    return replace(
        errors,
        covariance=covariance,
        freedom=lambda each: 1 / (1 / errors.freedom(each) + 1 / of_design(each)),
    )


def _hidden(v: Array, leverage: Array, mass: Weighted) -> Array:
    """The sum of A^3 over the units, where A is a unit's part in the identity, avg v v'."""
    labels, own, total = mass.units.labels, mass.own_shares, np.zeros((v.shape[1],) * 2)
    for unit in np.flatnonzero(np.bincount(labels, leverage) > _HIDES_LITTLE):
        rows = np.flatnonzero(labels == unit)
        _, roots, axes = np.linalg.svd(v[rows] * np.sqrt(own[rows, None]), full_matrices=False)
        observations = mass.shares[rows[0]] / own[rows[0]]
        total += observations * (axes.T * roots**6) @ axes
    return total
