"""Fitting any transformer as the reduction: on all rows, and again in each fold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from suffice import _core
from suffice._data.blocks import rows_from
from suffice._data.inputs import Array, Floats, as_dense, read_matrix
from suffice._runtime.warnings import silenced
from suffice.reduction.base import BaseReduction


def takes_sparse(reduction: Any) -> bool:
    """Whether it takes a SciPy sparse X."""
    return isinstance(reduction, BaseEstimator) and get_tags(reduction).input_tags.sparse


def scores_of(reduction: Any, X: Any) -> Array:
    """As a float64 array."""
    return as_dense(read_matrix(reduction.transform(X), "The scores"))


@dataclass(frozen=True)
class TrainingSet:
    """The arguments of a transformer's ``fit``. Groups and gradients go to those that take them."""

    X: Any
    y: Any
    weights: Floats | None
    groups: Floats | None
    gradients: Array | None = None

    def fit(self, template: Any, kept: Any = None, weights: Array | None = None) -> Any:
        """A fitted copy: on all rows, or on those ``kept`` at these weights."""
        reduction, chosen = clone(template), slice(None) if kept is None else kept
        optional = {"groups": self.groups, "gradients": self.gradients}
        arguments = {
            name: values[chosen]
            for name, values in optional.items()
            if values is not None and has_fit_parameter(reduction, name)
        }
        if self.weights is not None:
            if not has_fit_parameter(reduction, "sample_weight"):
                raise ValueError(
                    f"sample_weight was given, but {type(reduction).__name__} takes none."
                )
            arguments["sample_weight"] = self.weights if weights is None else weights
        X = self.X if kept is None else rows_from(self.X, kept)
        return reduction.fit(X, self.y[chosen], **arguments)

    def scores_without(self, fitted: Any, train_weights: Array) -> Array | None:
        """The scores of all rows from a refit at a fold's weights; None if it has too few rows."""
        template = clone(fitted)
        if isinstance(fitted, BaseReduction):
            quiet = {"n_components": fitted.n_components_, "progress": False}
            own = template.get_params(deep=False)
            template.set_params(**{name: quiet[name] for name in quiet.keys() & own.keys()})
        kept = np.flatnonzero(train_weights)
        try:
            with silenced(Warning):  # the fit on all rows has spoken
                return scores_of(self.fit(template, kept, train_weights[kept]), self.X)
        except _core.InsufficientDataError:
            return None
