"""Distances between subspaces."""

from typing import Any

import numpy as np

from suffice import _core, _params
from suffice._inputs import Array, Floats, read_numbers


def principal_angles(a: Any, b: Any) -> Array:
    """The principal angles between two subspaces, ascending and in radians.

    Parameters
    ----------
    a, b : array of shape (d, n_features) or (n_features,), or a fitted estimator
        Directions as rows, not necessarily orthonormal. An estimator gives its ``components_``.
    """
    return _core.principal_angles(_basis(a), _basis(b))


def subspace_distance(a: Any, b: Any, metric: str = "frobenius") -> float:
    """The distance between two subspaces: 0 if they are the same, whatever their bases.

    Parameters
    ----------
    a, b : array of shape (d, n_features) or (n_features,), or a fitted estimator
        Directions as rows, not necessarily orthonormal. An estimator gives its ``components_``.
        A dimension that only one subspace has counts as a right angle.
    metric : {"frobenius", "spectral", "trace", "vector", "angle"}
        With projectors P and Q, and c the cosines of the principal angles: the Frobenius or the
        operator norm of P - Q; one minus the trace correlation ``sqrt(mean(c**2))``; one minus
        the vector correlation ``prod(c)``; or the largest angle, in radians.

    Examples
    --------
    >>> from suffice import subspace_distance
    >>> round(subspace_distance([1, 0], [1, 1], metric="spectral"), 4)
    0.7071
    """
    distance = _params.choice("metric", metric, _core.Distance.__members__)
    return _core.subspace_distance(_basis(a), _basis(b), distance)


def _basis(subspace: Any) -> Floats:
    if hasattr(subspace, "fit"):
        subspace = subspace.components_
    return np.atleast_2d(read_numbers(subspace, "A basis"))
