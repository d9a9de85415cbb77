"""Which of the reduction's columns come from which of the user's variables."""

import re
from collections.abc import Sequence
from typing import Any, cast

import narwhals as nw
import numpy as np
from scipy import sparse

from suffice._data.frames import default_names
from suffice._data.inputs import Array, as_dense, read_matrix
from suffice._data.views import fitted_names, row_blocks
from suffice._runtime import params
from suffice.context.context import Context
from suffice.context.foreign import Given, has_directions
from suffice.context.models import Parts, transformed
from suffice.encoding import Encoder
from suffice.formula.design import Design

_SPREAD_ROWS = 32


def variables_of(context: Context) -> dict[str, list[int]]:
    """For each column of X as the user gave it, the reduction's columns that depend on it.

    An Encoder says so. Other steps may come from any library, so it is found by trial: a variable's
    values are moved round among a few rows, which include the extremes of every column.
    """
    steps = context.parts.before if context.parts else []
    if not steps:
        return {name: [j] for j, name in enumerate(context.names)}
    if len(steps) == 1 and isinstance(encoder := steps[0], Encoder):
        sources = enumerate(fitted_names(encoder))
        return {name: np.flatnonzero(encoder.variables_ == j).tolist() for j, name in sources}
    index = _telling_rows(context)
    frame: Any = nw.from_native(context.X, pass_through=True, eager_only=True)
    if isinstance(frame, nw.DataFrame):
        rows, keys = frame[index], frame.columns
        rows = nw.maybe_reset_index(rows)
        moved = nw.maybe_reset_index(rows[np.roll(np.arange(len(index)), 1)])
        changed = (rows.with_columns(moved.get_column(key)).to_native() for key in keys)
        usual, names = rows.to_native(), list(map(str, keys))
    else:
        X = context.X
        usual = (
            cast(Any, X).tocsr()[index].toarray() if sparse.issparse(X) else np.asarray(X)[index]
        )
        rolled, places = np.roll(usual, 1, axis=0), np.arange(usual.shape[1])
        changed = (np.where(places == j, rolled, usual) for j in places)
        names = default_names(len(places))
    columns = _numbers(transformed(steps, usual))
    found = {
        name: np.flatnonzero((_numbers(transformed(steps, each)) != columns).any(axis=0)).tolist()
        for name, each in zip(names, changed, strict=True)
    }
    # A column that is constant in these rows is traced by its name, such as "cat__city_Oslo".
    for j in np.setdiff1d(range(len(context.names)), [k for own in found.values() for k in own]):
        within = (
            k for k in names if re.search(rf"(?<![^\W_]){re.escape(k)}(?![^\W_])", context.names[j])
        )
        if source := max(within, key=len, default=None):
            found[source] = sorted([*found[source], int(j)])
    # A formula's frame also holds y, and columns that it does not name.
    named = any(isinstance(step, Design) for step in steps)
    return {name: own for name, own in found.items() if own or not named}


def blocks_of(context: Context) -> dict[str, list[int]]:
    """The columns in sets that stay or go together: a factor's dummies, or else one column."""
    variables = variables_of(context)
    sources = np.bincount(np.concatenate([[], *variables.values()]).astype(int))
    blocks = {name: [j] for j, name in enumerate(context.names)}
    for name, columns in variables.items():
        if len(own := [j for j in columns if sources[j] == 1]) > 1:
            blocks = {key: each for key, each in blocks.items() if each[0] not in own}
            blocks[name] = own
    return dict(sorted(blocks.items(), key=lambda item: item[1]))


def read_features(context: Context, name: str, given: Any) -> list[int]:
    """Columns, given as positions or a mask, or by their own names or their variables'."""
    items = [given] if isinstance(given, str) or not np.iterable(given) else list(given)
    if not any(isinstance(item, str) for item in items):
        return params.columns(name, items, context.names)
    known = variables_of(context) | blocks_of(context)
    listed: list[Any] = []
    for item in items:
        listed += known.get(item, [item]) if isinstance(item, str) else [item]
    return params.columns(name, list(dict.fromkeys(listed)), context.names)


def unmixed(context: Context) -> tuple[Context, list[Any]]:
    """The context of the columns before any step mixes them, as PCA does; and the steps since."""
    parts = context.parts
    cut = next(
        (k for k, step in enumerate(parts.before if parts else ()) if has_directions(step)), None
    )
    if parts is None or cut is None:
        return context, []
    earlier = Parts(parts.before[:cut], parts.before[cut], [])
    x = _numbers(earlier.columns(context.X))
    names = earlier.names(x.shape[1])
    other = context.replacing(Given(np.eye(1, x.shape[1])), context.rows._replace(x=x), names)
    other.parts, other.X, other.mass = earlier, context.X, context.mass
    return other, parts.before[cut:]


def _telling_rows(context: Context) -> Sequence[int]:
    n, p = len(context.weights), len(context.names)
    chosen = [np.linspace(0, n - 1, _SPREAD_ROWS).astype(np.intp)]
    for sign in (1, -1):
        best, place = np.full(p, -np.inf), np.zeros(p, np.intp)
        for block in row_blocks(n, p):
            values = sign * context.take(block)
            place = np.where(values.max(axis=0) > best, block.start + values.argmax(axis=0), place)
            best = np.maximum(best, values.max(axis=0))
        chosen.append(place)
    return np.unique(np.concatenate(chosen)).tolist()  # type: ignore[no-any-return]


def _numbers(columns: Any) -> Array:
    return as_dense(
        read_matrix(cast(Any, columns).toarray() if sparse.issparse(columns) else columns)
    )
