"""Finding the reduction inside a model, with the columns that reach it."""

import warnings
from typing import Any, NamedTuple

from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from suffice._base import NoDirectionWarning


class Unwrapped(NamedTuple):
    """A reduction and its data. ``response`` is y's name, if a formula gave one."""

    reduction: Any
    X: Any
    y: Any
    response: str | None = None


def is_fitted(estimator: Any) -> bool:
    """Whether it has been fitted."""
    try:
        check_is_fitted(estimator)
    except NotFittedError:
        return False
    return True


def is_linear(estimator: Any) -> bool:
    """Whether it is fitted and has directions of its own."""
    return hasattr(estimator, "components_") or hasattr(estimator, "x_rotations_")


def split(model: Any) -> tuple[list[Any], Any]:
    """A fitted model's last reduction, after the transformers that lead to it.

    It looks inside pipelines, searches, formulas and the predictors that hold a ``reduction_``.
    """
    if not hasattr(model, "fit"):
        raise TypeError(f"estimator must be a reduction such as suffice.SIR(), but is {model!r}.")
    chain = _chain(model)
    for place in reversed(range(len(chain))):
        if is_linear(chain[place]):
            return chain[:place], chain[place]
    check_is_fitted(model)
    raise TypeError(f"{type(model).__name__} holds no reduction: nothing in it has components_.")


def _chain(model: Any) -> list[Any]:
    if isinstance(model, Pipeline):
        steps = [step for _, step in model.steps if hasattr(step, "fit")]
        return [link for step in steps for link in _chain(step)]
    if hasattr(model, "design_"):
        return [model.design_, *_chain(model.estimator_)]
    if not is_linear(model):
        for name in ("reduction_", "best_estimator_"):
            if hasattr(model, name):
                return _chain(getattr(model, name))
    return [model]


def unwrap(model: Any, X: Any, y: Any = None, sample_weight: Any = None) -> Unwrapped:
    """The fitted reduction in ``model``, and X as it reaches it. An unfitted one is cloned."""
    if hasattr(model, "fit") and not is_fitted(model):
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", NoDirectionWarning)
            model = clone(model).fit(X, y, **weights)
    before, reduction = split(model)
    response = None
    for step in before:
        if y is None and hasattr(step, "read_response"):
            y, response = step.read_response(X), step.response_name
        X = step.transform(X)
    return Unwrapped(reduction, X, y, response)
