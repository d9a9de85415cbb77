"""The sampling error of directions, in one form whichever way it was found."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from suffice._data.inputs import Array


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
