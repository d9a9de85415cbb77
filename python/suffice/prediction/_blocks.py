"""The predictors on Dask collections.

The model is chosen and fitted on a sample. All the blocks then improve its encoding and its
directions. The scores are narrower than X, so more rows of them fit in memory, and the link is
fitted to those afresh.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeVar

import numpy as np
from sklearn.base import clone
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from suffice._data.blocks import Blocks, Sample, as_labels
from suffice._data.estimator import check_features, unchanged_on_error
from suffice._data.inputs import Array, CensoredRows, Rows, read_numbers, read_rows
from suffice._data.lazy import header, is_frame, map_rows
from suffice._runtime import params
from suffice._runtime.warnings import DependentRowsWarning, silenced
from suffice.auto import AutoReduction
from suffice.encoding import encoded
from suffice.network import NetworkReduction
from suffice.network._blocks import improved
from suffice.network._losses import Loss, loss_for
from suffice.prediction._transformer import scores_of
from suffice.reduction import BaseReduction

T = TypeVar("T")
Outcome = Literal["numbers", "labels", "times"]

_LINK_SAMPLES = 8  # the link takes up to so many times the sample's rows,
_MOST_LINK_VALUES = 2**24  # as long as their scores and outputs are no more than these
_JUDGED_SHARE = 0.1  # of those rows, to choose between the sample's link and the new one
# What describes X, and so is not taken from the model of the scores.
_ABOUT_X = {"encoder_", "reduction_", "_region", "n_features_in_", "feature_names_in_"}


def fit_blocks(predictor: T, outcome: Outcome, X: Any, y: Any, weights: Any, **more: Any) -> T:
    """Fit a predictor. ``more`` has the other arguments of its ``fit``."""
    model: Any = predictor
    if y is None:
        model._read(X, y, weights)  # it raises
    blocks, seed = Blocks(X, y, weights, **more), params.seed(model.random_state)
    size = None if more.get("gradients") is not None else blocks.sample_size(cv=model.cv)
    if size is None:
        model.fit(**blocks.draw().columns)
        return predictor
    if outcome == "labels":
        blocks.keep_rare_classes()
    with unchanged_on_error(model):
        sample = blocks.draw(size, seed, raw=model._encodes())
        unweighted = not model._encodes() and not has_fit_parameter(
            model.reduction, "sample_weight"
        )
        model.fit(
            **sample.columns | ({"sample_weight": None} if unweighted and weights is None else {})
        )
        if getattr(model.reduction_, "dimension_", None) != 0:
            with silenced(DependentRowsWarning):
                _improve(model, outcome, blocks, sample, size)
    return predictor


def lazily(model: Any, method: str, X: Any, offset: Any = None, **more: Any) -> Any:
    """A method of the model on each block of X."""
    check_is_fitted(model)
    if model.encoder_ is None:
        check_features(model, header(X), reset=False)
    columns, dtype = None, np.dtype(bool if method == "out_of_range" else float)
    if method == "predict_proba":
        columns = model.classes_.tolist()
    elif method == "predict_survival_function":
        columns = np.ravel(more["times"]).tolist()
    elif method == "predict" and hasattr(model, "classes_"):
        dtype = model.classes_.dtype
    elif method == "predict" and vars(model).get("output_shape_"):
        columns = list(range(model.output_shape_[0]))
    return map_rows(partial(getattr(model, method), **more), X, columns, dtype, offset=offset)


def lazy_interval(model: Any, X: Any, level: float, offset: Any) -> tuple[Any, Any]:
    """Both bounds, from one task for each block."""
    check_is_fitted(model)
    count, flat = int(np.prod(model.output_shape_)), not model.output_shape_
    bounds = partial(_bounds, model, params.fraction("level", level))
    both = map_rows(bounds, X, range(2 * count), offset=offset)
    halves = (0, 1) if flat else (slice(count), slice(count, None))
    if not is_frame(X):
        return both[:, halves[0]], both[:, halves[1]]
    if flat:
        return both[0].rename(None), both[1].rename(None)
    return both.iloc[:, halves[0]], both.iloc[:, halves[1]].rename(columns=lambda k: k - count)


def _bounds(model: Any, level: float, X: Any, offset: Any = None) -> Array:
    return np.column_stack(model.predict_interval(X, level, offset))


class _Scores(FunctionTransformer):  # type: ignore[misc]
    """The reduction of an X that holds scores already."""

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> "_Scores":
        return self


def _improve(model: Any, outcome: Outcome, blocks: Blocks, sample: Sample, size: int) -> None:
    columns = sample.columns
    if model.encoder_ is not None:
        blocks = blocks.with_x(model.encoder_._learn_blocks(blocks, sample))
    X = encoded(model, columns["X"])
    rows = read_rows(X, columns["y"], columns["sample_weight"])
    blocks.as_taken = taken = _reader(model, outcome, rows)
    rows, offset = taken(rows), columns.get("offset")
    outputs = model._link.predict(scores_of(model.reduction_, X))
    if outcome == "labels":
        loss = loss_for(rows._replace(classes=model.classes_.tolist()), "mean", outputs)
    else:
        loss = loss_for(rows, "mean" if offset is None else "counts", outputs)

    reduction = model.reduction_
    link_suits = True
    if _has_own_loss(reduction, outcome, offset):
        passed = blocks if offset is None else blocks.beside(blocks.given("offset"), "offset")
        fit = reduction.as_reduction()
        fit = improved(passed, rows, fit, model._link, loss, offset=offset, keeps_link=True)
        for each in (reduction, getattr(reduction, "best_estimator_", reduction)):
            each.components_, each.score_scale_ = fit.components, fit.score_scale
    elif outcome != "times" and offset is None and _works_on_blocks(reduction, rows):
        if len(rows.classes) == 2 and reduction._takes() != "labels":
            blocks.as_taken = partial(_as_numbers, model.classes_[1], taken)
        reduction._fit_blocks(blocks)
        link_suits = False

    width = len(model._link.seen_lower) if link_suits else reduction.n_components_
    count = min(_LINK_SAMPLES * size, max(_MOST_LINK_VALUES // (width + loss.outputs), size))
    scores = map_rows(partial(scores_of, reduction), blocks.given("X"), range(width))
    _refit_link(model, blocks.with_x(scores), count, taken if link_suits else None, loss)


def _refit_link(
    model: Any, scores: Blocks, count: int, taken: Callable[[Rows], Rows] | None, loss: Loss
) -> None:
    """Fit a link to ``count`` rows. Given ``taken`` to read them, keep the old if it is better."""
    larger = scores.draw(count, params.seed(model.random_state))
    fresh = clone(model).set_params(reduction=_Scores())
    if taken is None:
        fresh.fit(**larger.columns)
    else:
        # The rows with the greatest draws were not in the sample, so neither link has seen them.
        judged = larger.draws > np.quantile(larger.draws, 1 - _JUDGED_SHARE)
        fresh.fit(**larger.take(~judged).columns)
        held = larger.take(judged)
        rows, offset = taken(held.rows()), held.columns.get("offset")
        targets = loss.targets(rows, None if offset is None else read_numbers(offset, "offset"))
        old, new = (
            targets.weights @ loss.evaluate(loss.predictors(each._link.predict(rows.x)), targets)[0]
            for each in (model, fresh)
        )
        if not new < old:
            return
    kept = _ABOUT_X | model.get_params(deep=False).keys()
    vars(model).update({name: value for name, value in vars(fresh).items() if name not in kept})


def _has_own_loss(reduction: Any, outcome: Outcome, offset: Any) -> bool:
    """Whether the reduction's directions are those that minimise the predictor's loss."""
    if isinstance(reduction, AutoReduction):
        if reduction.n_components_ > reduction.best_estimator_.n_components_:
            return False  # the last are principal components
    elif not isinstance(reduction, NetworkReduction):
        return False
    return outcome != "numbers" or offset is not None or reduction.target == "mean"


def _works_on_blocks(reduction: Any, rows: Rows) -> bool:
    return isinstance(reduction, BaseReduction) and reduction._works_on_blocks(rows)


def _reader(model: Any, outcome: Outcome, sample: Rows) -> Callable[[Rows], Rows]:
    """What the predictor makes of a block's y and weights."""
    if outcome != "labels":
        return _as_times if outcome == "times" else _as_they_are
    if model.class_weight is None:
        return as_labels
    rows = as_labels(sample)
    by_label = dict(
        zip(rows.classes, np.bincount(rows.y.astype(np.intp), rows.weights), strict=True)
    )
    factors = model._class_factors(np.array([by_label[k] for k in model.classes_.tolist()]))
    return partial(_weighted_by_class, dict(zip(model.classes_.tolist(), factors, strict=True)))


def _as_they_are(rows: Rows) -> Rows:
    return rows


def _as_times(rows: Rows) -> Rows:
    return CensoredRows(*rows)


def _weighted_by_class(factors: dict[Any, float], rows: Rows) -> Rows:
    rows = as_labels(rows)
    weights = np.array([factors.get(label, 1.0) for label in rows.classes])[rows.y.astype(np.intp)]
    return rows._replace(weights=weights if rows.weights is None else weights * rows.weights)


def _as_numbers(second: Any, taken: Callable[[Rows], Rows], rows: Rows) -> Rows:
    """Two classes as 0 and 1."""
    rows = taken(rows)
    codes = np.array([label == second for label in rows.classes], np.float64)
    return rows._replace(y=codes[rows.y.astype(np.intp)], classes=())
