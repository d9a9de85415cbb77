"""The numbers that displays take from a fit and its rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from suffice._data.inputs import Array, as_dense, read_matrix
from suffice._data.views import (
    default_names,
)
from suffice._runtime import params
from suffice.context.examined import Examined
from suffice.context.unwrap import split
from suffice.envelopes import ResponseEnvelope
from suffice.formula.design import Design
from suffice.plots._points import some_rows
from suffice.reduction.base import BaseReduction

_MOST_LEVELS = 10
_MOST_CELLS = 2_000_000


def scores_of(case: Examined, components: Sequence[int]) -> tuple[Array, list[str]]:
    """Some scores of the rows of positive weight, with their names."""
    scores = as_dense(read_matrix(case.reduction.transform(case.X), "The scores"))
    return scores[case.kept][:, list(components)], [f"Direction {k + 1}" for k in components]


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


def response_of(case: Examined, classes: Any, column: int = 0) -> tuple[Array, list[Any], str]:
    """One column of y as numbers or as positions in its classes, those classes, and its name."""
    y, name = case.rows.y[case.kept].astype(np.float64, copy=False), case.response
    if params.count("response", column, 0) >= (width := y[0].size):
        raise ValueError(f"response is {column}, but y has {width} column(s).")
    if y.ndim == 2:
        parts = name.split(" + ")
        y, name = y[:, column], parts[column] if len(parts) == width else f"{name}[{column}]"
    automatic = isinstance(classes, str) and classes == "auto"
    wanted = automatic or params.flag("classes", classes)
    if case.rows.classes:
        if not wanted:
            raise ValueError("classes is False, but y holds labels.")
        return y, list(case.rows.classes), name
    if not wanted or (automatic and (np.any(y % 1) or len(np.unique(y[:1000])) > _MOST_LEVELS)):
        return y, [], name
    levels = np.unique(y)
    if automatic and len(levels) > _MOST_LEVELS:
        return y, [], name
    return np.searchsorted(levels, y).astype(np.float64), [f"{k:.12g}" for k in levels], name


def weights_of(case: Examined) -> Array | None:
    """The positive weights."""
    weights = case.rows.weights
    return None if weights is None else weights.ravel()[case.kept].astype(np.float64)


def feature_names(model: Any, p: int) -> list[str]:
    """The names of the p columns that reach a fitted model's reduction."""
    before, reduction = split(model)
    if isinstance(reduction, ResponseEnvelope):  # its directions are over y
        return list(reduction.response_names_)
    names = getattr(reduction, "feature_names_in_", None)
    steps = [step for step in before if not isinstance(step, Design)]
    if names is None and steps and all(hasattr(step, "get_feature_names_out") for step in steps):
        names = Pipeline([(str(k), step) for k, step in enumerate(steps)]).get_feature_names_out()
    return default_names(p) if names is None or len(names) != p else list(map(str, names))


def strongest(loadings: Array, most: int) -> list[int]:
    """The columns with the largest loadings in any direction, in their own order."""
    unit = loadings / np.maximum(np.linalg.norm(loadings, axis=1, keepdims=True), 1e-300)
    sizes = np.abs(unit).max(axis=0)
    if len(sizes) > most:  # an arbitrary few of the zeros would mislead
        most = min(most, max(int(np.count_nonzero(sizes)), 1))
    return sorted(np.argsort(-sizes, kind="stable")[:most].tolist())


def scales(case: Examined) -> Array:
    """The standard deviations of the columns, from the fit or else from a sample of its rows."""
    if isinstance(case.reduction, BaseReduction):
        return case.reduction.scale_
    n, p = len(case.rows.y), len(case.names)
    return np.asarray(case.take(some_rows(n, max(_MOST_CELLS // p, 100))).std(axis=0))
