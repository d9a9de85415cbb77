"""Distances between subspaces."""

from typing import Any

import numpy as np
from sklearn.decomposition import PCA, IncrementalPCA, TruncatedSVD
from sklearn.feature_selection import SelectorMixin
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler

from suffice import _core
from suffice._data.inputs import Array, Floats, read_numbers
from suffice._runtime import params
from suffice.context.foreign import directions_of, slopes_of
from suffice.context.models import is_estimator, parts_of
from suffice.formula.design import Design
from suffice.reduction.base import BaseReduction


def principal_angles(a: Any, b: Any) -> Array:
    """The principal angles between two subspaces, ascending and in radians.

    Parameters
    ----------
    a, b : array of shape (d, n_features) or (n_features,), or a fitted estimator
        Directions as rows, not necessarily orthonormal. An estimator gives its ``components_``,
        and PLS its rotations in X's units. A pipeline's directions are taken back through its
        scalers, selectors and reductions to its own columns. A formula's are over its terms.

    Returns
    -------
    ndarray
        An angle for each dimension of the smaller subspace.
    """
    return _core.principal_angles(read_basis(a), read_basis(b))


def subspace_distance(a: Any, b: Any, metric: str = "frobenius") -> float:
    """The distance between two subspaces: 0 if they are the same, whatever their bases.

    Parameters
    ----------
    a, b : array of shape (d, n_features) or (n_features,), or a fitted estimator
        As in `principal_angles`. A dimension that only one subspace has counts as a right angle.
    metric : {"frobenius", "spectral", "trace", "vector", "angle"}
        With projectors P and Q, and c the cosines of the principal angles: the Frobenius or the
        operator norm of P - Q; one minus the trace correlation ``sqrt(mean(c**2))``; one minus
        the vector correlation ``prod(c)``; or the largest angle, in radians.

    Returns
    -------
    float
        The distance.

    Examples
    --------
    >>> from suffice import subspace_distance
    >>> round(subspace_distance([1, 0], [1, 1], metric="spectral"), 4)
    0.7071
    """
    distance = params.choice("metric", metric, _core.Distance.__members__)
    return _core.subspace_distance(read_basis(a), read_basis(b), distance)


def read_basis(subspace: Any) -> Floats:
    """Directions as rows, from an array or a fitted model."""
    if not is_estimator(subspace):
        return np.atleast_2d(read_numbers(subspace, "A basis"))
    before, reduction, _ = parts_of(subspace)
    basis = directions_of(reduction)
    for step in reversed(before):
        if isinstance(step, Design):
            break
        basis = before_step(step, basis)
    return basis


def before_step(step: Any, basis: Floats) -> Floats:
    """Directions over a linear step's output, as directions over its input."""
    if isinstance(step, MinMaxScaler):
        return np.asarray(basis * step.scale_)
    if isinstance(step, StandardScaler | RobustScaler | MaxAbsScaler):
        return basis if step.scale_ is None else basis / step.scale_
    if isinstance(step, PCA | IncrementalPCA | TruncatedSVD | BaseReduction):
        return np.asarray(basis @ slopes_of(step))
    if isinstance(step, SelectorMixin):
        wide = np.zeros((len(basis), step.n_features_in_))
        wide[:, step.get_support()] = basis
        return wide
    raise ValueError(
        f"The pipeline's {type(step).__name__} is not known to be linear, so the reduction after "
        "it may have no directions in the pipeline's own columns. Pass that step alone, such as "
        "pipeline[-1]."
    )
