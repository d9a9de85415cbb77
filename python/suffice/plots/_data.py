"""The numbers that displays take from a fit and its rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice.context import Context
from suffice.context.foreign import Foreign
from suffice.plots._points import some_rows

_MOST_LEVELS = 10
_MOST_CELLS = 2_000_000


def shown_rows(context: Context) -> Any:
    """Those of positive weight."""
    return slice(None) if context.rows.weights is None else np.flatnonzero(context.weights)


def scores_of(context: Context, components: Sequence[int]) -> tuple[Array, list[str]]:
    """Some scores of the rows of positive weight, with their names."""
    scores = context.scores()
    return scores[shown_rows(context)][:, list(components)], [
        f"Direction {k + 1}" for k in components
    ]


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
    y, name = context.rows.y[shown_rows(context)].astype(np.float64, copy=False), context.response
    if params.count("response", column, 0) >= (width := y[0].size):
        raise ValueError(f"response is {column}, but y has {width} column(s).")
    if y.ndim == 2:
        parts = name.split(" + ")
        y, name = y[:, column], parts[column] if len(parts) == width else f"{name}[{column}]"
    automatic = isinstance(classes, str) and classes == "auto"
    wanted = automatic or params.flag("classes", classes)
    if context.rows.classes:
        if not wanted:
            raise ValueError("classes is False, but y holds labels.")
        return y, list(context.rows.classes), name
    if not wanted or (automatic and (np.any(y % 1) or len(np.unique(y[:1000])) > _MOST_LEVELS)):
        return y, [], name
    levels = np.unique(y)
    if automatic and len(levels) > _MOST_LEVELS:
        return y, [], name
    return np.searchsorted(levels, y).astype(np.float64), [f"{k:.12g}" for k in levels], name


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
    n, p = len(context.rows.y), len(context.names)
    return np.asarray(context.take(some_rows(n, max(_MOST_CELLS // p, 100))).std(axis=0))
