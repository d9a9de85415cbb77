"""Finding the reduction inside a model, with the columns that reach it."""

from typing import Any, NamedTuple

from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from suffice._data.estimator import is_fitted
from suffice._runtime.warnings import NoDirectionWarning, silenced
from suffice.formula.design import Design


class Unwrapped(NamedTuple):
    """A reduction and its data. A formula may name y, and a pipeline X's columns."""

    reduction: Any
    X: Any
    y: Any
    response: str | None = None
    names: list[str] | None = None


def is_linear(estimator: Any) -> bool:
    """Whether it is fitted and has directions of its own."""
    return hasattr(estimator, "components_") or hasattr(estimator, "x_rotations_")


def winner_of(model: Any) -> Any:
    """The estimator that a fitted search chose, or else the model itself."""
    return getattr(model, "best_estimator_", model)


def require_estimator(model: Any) -> None:
    """Refuse anything that cannot be fitted."""
    if not hasattr(model, "fit"):
        raise TypeError(f"estimator must be a reduction such as suffice.SIR(), but is {model!r}.")


def split(model: Any) -> tuple[list[Any], Any]:
    """A fitted model's last reduction, after the transformers that lead to it.

    It looks inside pipelines, searches, formulas and the predictors that hold a ``reduction_``.
    """
    require_estimator(model)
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


def unwrap(
    model: Any, X: Any, y: Any = None, sample_weight: Any = None, *, needs_y: bool = True
) -> Unwrapped:
    """The fitted reduction in ``model``, and X as it reaches it. An unfitted one is cloned."""
    if hasattr(model, "fit") and not is_fitted(model):
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        if isinstance(model, Pipeline):
            weights = {f"{model.steps[-1][0]}__{key}": value for key, value in weights.items()}
        with silenced(NoDirectionWarning):
            model = clone(model).fit(X, y, **weights)
    before, reduction = split(model)
    response = names = None
    for step in before:
        if needs_y and isinstance(step, Design):
            y, response = step.read_response(X, y), step.response_name
        X, names = step.transform(X), getattr(step, "feature_names_in_", names)
        if isinstance(step, Design) or not hasattr(step, "get_feature_names_out"):
            names = None
        else:
            names = step.get_feature_names_out(names)
    return Unwrapped(reduction, X, y, response, None if names is None else list(map(str, names)))
