"""The numbers that displays take from a fit and its rows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice.context import Context
from suffice.context.foreign import Foreign
from suffice.plots._points import some_rows
from suffice.validation import folds_of

_MOST_LEVELS = 10
_MOST_CELLS = 2_000_000
_FOLDS = 5
# With more, the fit explains under 2% of y by chance, which the eye cannot see.
_ROWS_PER_LOADING = 50


def shown_rows(context: Context) -> Any:
    """Those of positive weight."""
    return slice(None) if context.rows.weights is None else np.flatnonzero(context.weights)


def shown_scores(
    context: Context, components: Sequence[int], cross_fit: Any = False
) -> tuple[Array, list[str], str]:
    """Some scores of the rows of positive weight, their names, and a note if cross-fitted."""
    scores, note = context.scores(), ""
    if isinstance(cross_fit, str) and cross_fit == "auto":
        few = context.size < _ROWS_PER_LOADING * context.basis.size
        if few and context.offers.supervised and context.is_own_data:
            with suppress(ValueError):
                scores, note = _cross_fitted(context, scores), "cross-fitted scores"
    elif params.flag("cross_fit", cross_fit):
        scores, note = _cross_fitted(context, scores), "cross-fitted scores"
    names = [f"Direction {k + 1}" for k in components]
    return scores[shown_rows(context)][:, list(components)], names, note


def _cross_fitted(context: Context, scores: Array) -> Array:
    """Each row's scores from directions fitted without it, turned to match the given ones."""
    folds, crossed = folds_of(context.rows, _FOLDS, context.seed, context.mass.units), scores.copy()
    parts = [scores] * len(folds)

    def task(place: int, _: int) -> None:
        fold = folds[place]
        own = context.refit(scores.shape[1], fold.training(context.rows).weights).scores(
            context.rows.x
        )
        wanted = scores[fold.train] - scores[fold.train].mean(axis=0)
        own -= own[fold.train].mean(axis=0)
        own = own @ np.linalg.lstsq(own[fold.train], wanted, rcond=None)[0]
        spread = wanted.std(axis=0) / np.maximum(own[fold.train].std(axis=0), 1e-300)
        parts[place] = own[fold.test] * spread + scores[fold.train].mean(axis=0)

    context.run("folds", len(folds), task)
    for fold, part in zip(folds, parts, strict=True):
        crossed[fold.test] = part
    return crossed


def read_components(components: Any, d: int, usual: int, most: int) -> list[int]:
    """The positions of at most ``most`` of d directions; by default the first ``usual``."""
    if components is None:
        return list(range(min(d, usual)))
    given = components if np.iterable(components) else [components]
    chosen = [params.count("Each of components", k, 0) for k in given]
    if not 0 < len(set(chosen)) == len(chosen) <= most or max(chosen) >= d:
        raise ValueError(
            f"components must be 1 to {most} different positions from 0 to {d - 1}, but is "
            f"{components!r}."
        )
    return chosen


def response_of(context: Context, classes: Any, column: int = 0) -> tuple[Array, list[Any], str]:
    """One column of y as numbers or as positions in its classes, those classes, and its name."""
    y, name = context.given.y[shown_rows(context)].astype(np.float64, copy=False), context.response
    if params.count("response", column, 0) >= (width := y[0].size):
        raise ValueError(f"response is {column}, but y has {width} column(s).")
    if y.ndim == 2:
        parts = name.split(" + ")
        y, name = y[:, column], parts[column] if len(parts) == width else f"{name}[{column}]"
    automatic = isinstance(classes, str) and classes == "auto"
    wanted = automatic or params.flag("classes", classes)
    if context.given.classes:
        if not wanted:
            raise ValueError("classes is False, but y holds labels.")
        return y, list(context.given.classes), name
    if not wanted or (automatic and (np.any(y % 1) or len(np.unique(y[:1000])) > _MOST_LEVELS)):
        return y, [], name
    levels = np.unique(y)
    if automatic and len(levels) > _MOST_LEVELS:
        return y, [], name
    return np.searchsorted(levels, y).astype(np.float64), [f"{k:.12g}" for k in levels], name


def time_name(context: Context) -> str:
    """The name of a censored y's first column."""
    name = response_of(context, classes=False)[2]
    return "Time" if name == "y[0]" else name


def weights_of(context: Context) -> Array | None:
    """The positive weights."""
    weights = context.rows.weights
    return None if weights is None else weights.ravel()[shown_rows(context)].astype(np.float64)


def strongest(loadings: Array, most: int) -> list[int]:
    """The columns with the largest loadings in any direction, in their own order."""
    unit = loadings / np.maximum(np.linalg.norm(loadings, axis=1, keepdims=True), 1e-300)
    sizes = np.abs(unit).max(axis=0)
    if len(sizes) > most:  # an arbitrary few of the zeros would mislead
        most = min(most, max(int(np.count_nonzero(sizes)), 1))
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def scales(context: Context) -> Array:
    """The standard deviations of the columns, from the fit or else from a sample of its rows."""
    if not isinstance(context.method, Foreign):
        return context.fit.scale
    n, p = len(context.given.y), len(context.names)
    return np.asarray(context.take(some_rows(n, max(_MOST_CELLS // p, 100))).std(axis=0))
