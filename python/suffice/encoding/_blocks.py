"""The columns that an encoder learns from y, learnt again from all the blocks of a Dask frame.

A sample decides which columns there are. But it holds few rows of a rare level, or none. So one
pass lists the levels, and another sums y by level and fold. That gives the final encoding, and one
for each fold's rows that has not seen their y.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from suffice import _core
from suffice._data import cells
from suffice._data.blocks import Blocks
from suffice._data.frames import read_frame
from suffice._data.inputs import Array, Rows, read_values
from suffice._data.lazy import is_lazy, map_rows, random_folds
from suffice._data.tables import Input, TableReader
from suffice.encoding._means import EFFECT, LevelSums, level_sums, shrunk_means
from suffice.encoding._training import Training
from suffice.encoding.values import Value, compiled, replayed

_FOLDS = 5
_MOST_NEW_LEVELS = 200_000  # of a variable; the commonest are kept


class CrossFitted(NamedTuple):
    """The encoding from all rows, and lazily X with each row's means of y from the other folds."""

    encoding: _core.Encoder
    table: Any


class _Means(NamedTuple):
    """The encoded columns that give each level of a variable its mean of y, or its effect."""

    variable: int
    effect: bool
    columns: list[int]


def encode_block(encoding: _core.Encoder, X: Any) -> Array:
    """Rows in memory, as numbers."""
    return encoding.transform(TableReader(encoding).read(read_frame(X)))


def cross_fitted(
    blocks: Blocks,
    encoding: _core.Encoder,
    training: Training,
    table: Array,
    learnt: dict[int, int],
    seed: int,
) -> CrossFitted:
    """``table`` is the encoded sample. ``learnt`` gives the variable of each column made from y."""
    X, groups, names = blocks.given("X"), blocks.given("groups"), encoding.names
    if not learnt:
        return CrossFitted(encoding, map_rows(partial(encode_block, encoding), X, names))
    grouped: dict[tuple[int, bool], list[int]] = {}
    for column, variable in learnt.items():
        grouped.setdefault((variable, EFFECT in names[column].rpartition(": ")[2]), []).append(
            column
        )
    means = [_Means(*key, columns) for key, columns in grouped.items()]

    inputs, outputs = _with_all_levels(blocks, encoding, sorted({*learnt.values()}))
    sizes = [len(inputs[each.variable].source[2]) + 2 for each in means]
    codes = [inputs[m.variable].fillna(size - 1) for m, size in zip(means, sizes, strict=True)]
    with_codes = compiled(inputs, outputs + codes, names + [""] * len(codes))
    coded = map_rows(partial(encode_block, with_codes), X, range(len(with_codes.names)))
    folds = random_folds(X, _FOLDS, seed) if groups is None else groups
    folds = folds if is_lazy(folds) else np.asarray(folds)
    to_folds: Callable[[Any], Any] = np.asarray if groups is None else _by_group
    linear = _linear_model(table, list(learnt), training.targets * training.target_units)
    on_block = partial(_sums, means, sizes, training.targets_for_new_rows(), linear, to_folds)
    summed = blocks.with_x(coded).beside(folds, "groups").reduce(on_block, _added)
    assert summed is not None  # the sample has rows of positive weight

    encodings, tables = [], [_shrunk(each, training) for each in summed]
    for fit in range(_FOLDS + 1):
        for each, code, values in zip(means, codes, tables, strict=True):
            for column, value in zip(each.columns, code.lookup(values[fit]), strict=True):
                outputs[column] = value
        encodings.append(compiled(inputs, outputs, names))
    held_out = partial(_encode_held_out, encodings[:-1], to_folds)
    return CrossFitted(encodings[-1], map_rows(held_out, X, names, groups=folds))


def _with_all_levels(
    blocks: Blocks, encoding: _core.Encoder, variables: list[int]
) -> tuple[list[Value], list[Value]]:
    """The encoding's inputs, where these know the levels of all blocks; and its outputs."""
    sources = [Input(*each) for each in encoding.inputs]
    on_block = partial(_new_levels, {j: sources[j] for j in variables})
    found = blocks.without_x().beside(blocks.given("X"), "table").reduce(on_block, _commonest)
    inputs = [Value(each) for each in sources]
    as_before = list(inputs)
    for j, new in zip(variables, found or (), strict=True):
        inputs[j] = Value(sources[j]._replace(levels=[*sources[j].levels, *sorted(new)]))
        as_before[j] = np.minimum(inputs[j], len(sources[j].levels))  # type: ignore[assignment]
    return inputs, replayed(encoding, as_before)


def _new_levels(sources: dict[int, Input], _: Rows, X: Any) -> list[Counter[str]]:
    frame, found = read_frame(X), []
    for j, source in sources.items():
        column, known = frame.column(j).as_labels(), {"", *source.levels}
        levels = zip(column.labels, cells.as_texts(column.labels), column.counts(), strict=True)
        found.append(
            Counter(
                {
                    text: int(count)
                    for label, text, count in levels
                    if count and text not in known
                    if not source.numeric_levels or cells.is_number(label) or cells.is_time(label)
                }
            )
        )
    return found


def _commonest(results: list[list[Counter[str]]]) -> list[Counter[str]]:
    totals = (sum(parts, Counter[str]()) for parts in zip(*results, strict=True))
    return [Counter(dict(each.most_common(_MOST_NEW_LEVELS))) for each in totals]


def _by_group(groups: Any) -> Any:
    """The same fold for a group in every block."""
    from pandas.util import hash_array

    column: Any = read_values(groups, "groups")
    if column.coded:
        hashes = hash_array(np.array(cells.as_texts(column.labels), object))[column.values]
    else:
        hashes = hash_array(column.values.astype(np.float64))
    return (hashes % _FOLDS).astype(np.intp)


def _linear_model(table: Array, learnt: Sequence[int], targets: Array) -> tuple[Array, Array]:
    """The centre and slopes of a ridge regression on the other columns."""
    centre, spread = table.mean(axis=0), table.std(axis=0)
    spread[spread == 0] = spread[learnt] = np.inf
    z = (table - centre) / spread
    slopes = np.linalg.solve(z.T @ z + len(centre) * np.eye(len(centre)), z.T @ targets)
    return centre, slopes / spread[:, None]


def _sums(
    means: list[_Means],
    sizes: list[int],
    targets_of: Callable[[Rows], Array],
    linear: tuple[Array, Array],
    to_folds: Callable[[Any], Any],
    block: Rows,
    folds: Any,
) -> list[LevelSums]:
    """For each of the means, with an entry for each fold and level."""
    _core.check_rows(block)
    centre, slopes = linear
    table, codes = np.split(block.matrix, [len(centre)], axis=1)
    targets, folds = targets_of(block), to_folds(folds)
    weights = np.ones(len(table)) if block.weights is None else block.weights
    left, sums = targets - (table @ slopes - centre @ slopes), []
    for each, size, levels in zip(means, sizes, codes.T.astype(np.intp), strict=True):
        values = left if each.effect else targets
        sums.append(level_sums(folds * size + levels, _FOLDS * size, weights, values))
        if each.effect:  # so that the next variable's effect is net of this one's
            left = left - table[:, each.columns]
    return sums


def _added(results: list[list[LevelSums]]) -> list[LevelSums]:
    return [LevelSums(*map(sum, zip(*parts, strict=True))) for parts in zip(*results, strict=True)]


def _shrunk(sums: LevelSums, training: Training) -> Array:
    """Each level's mean without each fold, and then from all rows."""
    observations = training.units.size / training.units.totals.sum()  # in a unit of weight
    sizes, totals = (each.reshape(_FOLDS, -1, each.shape[1]) * observations for each in sums)
    totals -= sizes * totals.sum(axis=(0, 1)) / sizes.sum()
    held = list(map(LevelSums, sizes, totals))
    whole = LevelSums(sizes.sum(axis=0), totals.sum(axis=0))
    fits = [LevelSums(whole.sizes - each.sizes, whole.totals - each.totals) for each in held]
    return shrunk_means([*fits, whole], held)


def _encode_held_out(
    encodings: list[_core.Encoder], to_folds: Callable[[Any], Any], X: Any, groups: Any
) -> Array:
    table, folds = np.empty((len(X), len(encodings[0].names))), to_folds(groups)
    for fold, encoding in enumerate(encodings):
        if len(rows := np.flatnonzero(folds == fold)):
            table[rows] = encode_block(encoding, getattr(X, "iloc", X)[rows])
    return table
