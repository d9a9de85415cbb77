"""Reductions from other libraries, and plain arrays of directions, as methods of this one.

They declare nothing, so this is the one place that reads scikit-learn's conventional attributes.
"""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.cross_decomposition import CCA, PLSCanonical, PLSRegression
from sklearn.decomposition import PCA, IncrementalPCA
from sklearn.utils import get_tags

from suffice._data.inputs import Array, Floats, Rows, read_numbers
from suffice._data.sparse import SparseColumns
from suffice.reduction import BaseReduction, Offers, Reduction

_PLS = (PLSRegression, PLSCanonical, CCA)


def has_directions(estimator: Any) -> bool:
    """Whether a fitted step of a model is a linear reduction."""
    return isinstance(estimator, _PLS) or hasattr(estimator, "components_")


def directions_of(estimator: Any) -> Floats:
    """Those of such a step, as rows in the units of its input."""
    if isinstance(estimator, _PLS):  # which rotate standardised columns
        return np.asarray(estimator.x_rotations_.T / estimator._x_std)
    return np.atleast_2d(read_numbers(estimator.components_, "A basis"))


def slopes_of(estimator: Any) -> Floats:
    """The same, at the lengths that give its scores."""
    directions = directions_of(estimator)
    if isinstance(estimator, BaseReduction):
        return directions / estimator.score_scale_[:, None]
    if isinstance(estimator, PCA | IncrementalPCA) and estimator.whiten:
        return np.asarray(directions / np.sqrt(estimator.explained_variance_)[:, None])
    return directions


def centre_of(estimator: Any) -> Array | float:
    """The row whose scores are 0."""
    return estimator._x_mean if isinstance(estimator, _PLS) else getattr(estimator, "mean_", 0.0)


def spectrum_of(estimator: Any) -> tuple[Array, str]:
    """The strengths of its directions, and what they measure."""
    if hasattr(estimator, "eigenvalues_"):
        return estimator.eigenvalues_, "Eigenvalue"
    if isinstance(estimator, _PLS):
        spreads = np.var(estimator._x_scores, axis=0, ddof=1)
        values = np.sum(estimator.x_loadings_**2, axis=0) * spreads
    elif hasattr(estimator, "explained_variance_"):
        values = estimator.explained_variance_
    else:  # sources and factors have variance 1
        values = np.sum(getattr(estimator, "mixing_", estimator.components_.T) ** 2, axis=0)
    return values, "Variance of X explained"


class Foreign(BaseReduction):
    """PCA, PLS, or any other estimator with directions and ``n_components``."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def offers(self) -> Offers:
        reads_y = isinstance(self.estimator, _PLS) or get_tags(self.estimator).target_tags.required
        return Offers(sufficient=False, supervised=reads_y, sparse=True)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        # Such estimators take no weights, so rows are repeated in proportion to theirs.
        weights = np.ones(len(rows.y)) if rows.weights is None else rows.weights.ravel()
        if np.any(weights % 1) or weights.max() > len(weights):
            weights = weights * (4 * np.count_nonzero(weights) / weights.sum())
        counts = np.diff(np.round(np.cumsum(weights)), prepend=0).astype(np.intp)
        listed = np.repeat(np.arange(len(counts)), counts)
        x = rows.x.to_scipy().tocsr() if isinstance(rows.x, SparseColumns) else rows.matrix
        fit = clone(self.estimator).set_params(n_components=n_components)
        fit.fit(x[listed], rows.y[listed])
        return Reduction.along(rows, directions_of(fit))


class Given(BaseReduction):
    """Directions that are known."""

    def __init__(self, directions: Floats) -> None:
        self.directions, self.n_components = directions, len(directions)

    def offers(self) -> Offers:
        return Offers(sufficient=False, supervised=False, sparse=True)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return Reduction.along(rows, self.directions[:n_components])
