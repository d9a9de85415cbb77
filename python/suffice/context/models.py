"""Finding the reduction inside a pipeline, formula, search or predictor."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.base import clone
from sklearn.model_selection import check_cv
from sklearn.model_selection._search import BaseSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from suffice import _core
from suffice._data.estimator import Estimator, is_fitted
from suffice._data.frames import default_names
from suffice._data.inputs import CensoredRows, Rows
from suffice._runtime.warnings import NoDirectionWarning, silenced
from suffice.context.foreign import Foreign, has_directions
from suffice.envelopes import ResponseEnvelope
from suffice.formula import Formula
from suffice.formula.design import Design
from suffice.prediction import ReducedClassifier, ReducedSurvival
from suffice.reduction import BaseReduction


class Parts(NamedTuple):
    """A fitted model's last reduction, with the steps before and after it."""

    before: list[Any]
    reduction: Any
    after: list[Any]

    @property
    def method(self) -> BaseReduction:
        """The reduction as one of this library's or, for a search among methods, its winner."""
        if not isinstance(self.reduction, BaseReduction):
            return Foreign(self.reduction)
        winner = self.reduction.offers().winner
        return winner(self.reduction.as_reduction()) if winner else self.reduction

    def columns(self, X: Any) -> Any:
        """X as it reaches the reduction."""
        return transformed(self.before, X)

    def response(self, X: Any, y: Any) -> tuple[Any, str | None]:
        """y, which a formula reads from X, and the name that the formula gives it."""
        for place, step in enumerate(self.before):
            if isinstance(step, Design):
                frame = transformed(self.before[:place], X)
                return step.read_response(frame, y), step.response_name
        return y, None

    def as_fitted(self, rows: Rows) -> Rows:
        """The rows with y as the model handed it to the reduction."""
        if not isinstance(self.reduction, BaseReduction):
            return rows
        rows, predictor = self.reduction._as_taken(rows), next(iter(self.after), None)
        if isinstance(predictor, ReducedClassifier):
            rows = rows.unordered()
            levels, codes = np.unique(rows.y, return_inverse=True)
            classes = (rows.classes or levels.tolist()) if len(levels) > 2 else ()
            return rows._replace(y=rows.y if rows.classes else 1.0 * codes.ravel(), classes=classes)
        if isinstance(predictor, ReducedSurvival) and rows.y.ndim == 2:
            if self.reduction.offers().censored:
                return CensoredRows(*rows)
            residuals = _core.martingale_residuals(rows.y, rows.weights, 1)[:, 0]
            return Rows(*rows._replace(y=residuals))
        return rows

    def names(self, count: int) -> list[str]:
        """Those of the ``count`` columns on which the reduction has loadings."""
        if isinstance(self.reduction, ResponseEnvelope):  # its directions are over y
            return list(self.reduction.response_names_)
        names = None
        for step in self.before:
            names = getattr(step, "feature_names_in_", names)
            names_out = getattr(step, "get_feature_names_out", None)
            names = None if names_out is None else names_out(names)
        if names is None:
            names = getattr(self.reduction, "feature_names_in_", ())
        return list(map(str, names)) if len(names) == count else default_names(count)


def transformed(steps: Sequence[Any], X: Any) -> Any:
    """X after each of these fitted steps in turn."""
    for step in steps:
        X = step.transform(X)
    return X


def is_estimator(model: Any) -> bool:
    """Whether it follows scikit-learn's protocol."""
    return callable(getattr(model, "fit", None))


def parts_of(
    model: Any, X: Any = None, y: Any = None, sample_weight: Any = None, groups: Any = None
) -> Parts:
    """The parts of a fitted model or, if X is given, of a fitted copy of one that is not."""
    if not is_estimator(model):
        raise TypeError(f"estimator must be a reduction such as suffice.SIR(), but is {model!r}.")
    if X is not None and not is_fitted(model):
        parts = parts_of(fitted_copy(model, X, y, sample_weight, groups))
        if sample_weight is not None and not _paths(parts.reduction, "sample_weight"):
            name = type(parts.reduction).__name__
            raise ValueError(f"sample_weight was given, but {name} takes none. Pass it fitted.")
        return parts
    check_is_fitted(model)
    steps = _steps(model)
    for place in reversed(range(len(steps))):
        if has_directions(steps[place]):
            return Parts(steps[:place], steps[place], steps[place + 1 :])
    raise TypeError(f"{type(model).__name__} holds no reduction: nothing in it has components_.")


def fitted_copy(model: Any, X: Any, y: Any, sample_weight: Any, groups: Any) -> Any:
    """A clone, in which every step that takes weights or groups has been given them."""
    data = {"sample_weight": sample_weight, "groups": groups}
    given = {
        path: values
        for name, values in data.items()
        if values is not None
        for path in _paths(model, name)
    }
    # Paths need no requests, so the result does not depend on the user's routing.
    with config_context(enable_metadata_routing=False), silenced(NoDirectionWarning):
        return clone(model).fit(X, y, **given)


def _paths(model: Any, name: str) -> list[str]:
    """The keywords of ``model.fit`` that bring the parameter ``name`` to the steps that take it."""
    if isinstance(model, Pipeline):
        steps = [(key, step) for key, step in model.steps if is_estimator(step)]
        return [f"{key}__{path}" for key, step in steps for path in _paths(step, name)]
    if isinstance(model, Formula):
        return _paths(model._inner(), name)
    if isinstance(model, BaseSearchCV):  # which keeps plain groups for its splitter
        paths = [path for path in _paths(model.estimator, name) if path != "groups"]
        return [*paths, *check_cv(model.cv).get_metadata_routing().consumes("split", [name])]
    return [name] if has_fit_parameter(model, name) else []


def _steps(model: Any) -> list[Any]:
    """Everything that a row passes through, in order."""
    if isinstance(model, Pipeline):
        return [each for _, step in model.steps if is_estimator(step) for each in _steps(step)]
    if isinstance(model, Formula):
        return [model.design_, *_steps(model.estimator_)]
    if isinstance(model, BaseSearchCV):
        return _steps(model.best_estimator_)
    if not isinstance(model, Estimator):
        return [model]
    encoder, inner = vars(model).get("encoder_"), model._served()
    steps = [model] if inner is None or inner is model else [*_steps(inner), model]
    return steps if encoder is None else [encoder, *steps]
