"""Columns that give each level what y says of it, cross-fitted.

A level's mean of y is noisy if the other variables move y much. Its effect, the mean of what a
linear model of those leaves, is not, but misses what the level shares with them. Each is kept if it
lowers the held-out loss.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suffice._data.columns import Column
from suffice._data.inputs import Array
from suffice._data.tables import TableReader
from suffice.encoding._training import Plan, Training
from suffice.encoding.values import compiled
from suffice.validation import pool

EFFECT = "effect on y"
_PRIOR_COUNTS = 2.0 ** np.arange(-4, 11)
_MOST_COLUMNS = 2000  # of the linear model, whose cost grows as their square
_ALIKE = 0.05  # a mean that differs from the effect by less of its variance is a second copy
_BLOCK_CELLS = 2**24


def add_means(plans: Sequence[Plan], columns: Sequence[Column], training: Training) -> None:
    """Give these columns to the plans that have ``levels`` and gain by them."""
    if not any(plan.levels for plan in plans) or not training.supervised:
        return
    fitted = _linear_fits(plans, columns, training)
    folds, judged = training.folds, training.judged
    for plan in plans:
        if plan.levels is None:
            continue
        code, codes, count = plan.levels
        held = (fit[fold.test].T for fit, fold in zip(fitted, folds, strict=False))
        known = [np.nan_to_num(pool(folds, held, training.n_rows).T[judged])]
        losses = training.losses(*known)
        for title, offsets in {EFFECT: fitted, "mean of y": None}.items():
            tables = _level_means(codes, count, offsets, training)
            held = (table[codes[fold.test]].T for table, fold in zip(tables, folds, strict=False))
            held_out = np.nan_to_num(pool(folds, held, training.n_rows).T)
            if np.square(held_out[judged] - known[-1]).sum() < _ALIKE * np.square(known[-1]).sum():
                continue
            if not training.gains(losses, lower := training.losses(*known, held_out[judged])):
                continue
            known, losses = [*known, held_out[judged]], lower
            for k, value in enumerate(code.lookup(tables[-1] * training.target_units)):
                name = f"{plan.name}: {title}" + (f" {k + 1}" if held_out.shape[1] > 1 else "")
                plan.columns[name] = value
                plan.held_out[name] = held_out[:, k] * training.target_units[k]
            plan.notes.append(f"cross-fitted {title}")
            if offsets is not None:  # so that the next variable's effect is net of this one's
                fitted += tables[:, codes]


def _training_weights(training: Training) -> list[Array]:
    """Every row's weight in each fold's fit, and then in the fit to all, in observations."""
    units = training.units
    folds = [fold.weights(training.n_rows)[0] for fold in training.folds]
    return [each * (units.size / units.totals.sum()) for each in (*folds, units.weights)]


def _linear_fits(plans: Sequence[Plan], columns: Sequence[Column], training: Training) -> Array:
    """For each of those fits, every row's targets by ridge regression on the plans' columns."""
    weights, targets = _training_weights(training), training.targets
    fitted = np.zeros((len(weights), *targets.shape))
    values = [value for plan in plans for value in plan.columns.values()]
    if not 0 < (p := len(values)) <= _MOST_COLUMNS:
        return fitted
    reader = TableReader(compiled([plan.input for plan in plans], values, [""] * p))

    def encoded(rows: Any) -> Array:
        part = [column._replace(values=column.values[rows]) for column in columns]
        return reader.encoder.transform(reader.table(len(part[0].values), dict(enumerate(part))))

    x, y = encoded(training.judged), targets[training.judged]
    centre, spread = x.mean(axis=0), x.std(axis=0)
    spread[~(spread > 0)] = np.inf
    x, slopes = np.c_[np.ones(len(x)), (x - centre) / spread], []
    # The penalty is that of a prior under which the columns explain half the variance.
    penalty = np.diag(np.r_[1e-9, np.full(p, float(p))])
    for each in weights:
        rooted = x * (roots := np.sqrt(each[training.judged, None]))
        slopes.append(np.linalg.solve(rooted.T @ rooted + penalty, rooted.T @ (roots * y)))
    stacked = np.array(slopes)
    for start in range(0, training.n_rows, height := 1 + _BLOCK_CELLS // p):
        block = encoded(rows := slice(start, start + height))
        block -= centre
        fitted[:, rows] = block @ (stacked[:, 1:] / spread[:, None]) + stacked[:, :1]
    return fitted


def _level_means(
    codes: NDArray[Any], count: int, offsets: Array | None, training: Training
) -> Array:
    """For each fit, each level's mean of the targets less that fit's offsets, about that of all."""
    fits, held = [], []
    for f, weights in enumerate(_training_weights(training)):
        left = training.targets - (0 if offsets is None else offsets[f])
        left -= weights @ left / weights.sum()
        fits.append(level_sums(codes, count, weights, left))
        for fold in training.folds[f : f + 1]:
            held.append(level_sums(codes[fold.test], count, fold.test_weights, left[fold.test]))
    return shrunk_means(fits, held)


class LevelSums(NamedTuple):
    """For each level: the weight of its rows, as a column, and their weighted sums."""

    sizes: Any
    totals: Any


def level_sums(codes: NDArray[Any], count: int, weights: Any, values: Array) -> LevelSums:
    """Of the rows of ``values``, whose levels are ``codes``."""
    totals = [np.bincount(codes, weights * each, count) for each in values.T]
    sizes = np.bincount(codes, weights, count)
    return LevelSums(sizes[:, None].astype(float), np.array(totals, float).T)


def shrunk_means(fits: Sequence[LevelSums], held: Sequence[LevelSums]) -> Array:
    """The levels' means in each fit. The first fits have sums of ``held``-out rows too.

    A mean is shrunk towards 0: it is its rows' sum over (n + k), with n their number and k the
    prior count that has the least held-out loss.
    """
    losses = np.zeros(len(_PRIOR_COUNTS))
    for fit, test in zip(fits, held, strict=False):
        means = (fit.totals / (fit.sizes + k) for k in _PRIOR_COUNTS)
        losses += [np.sum(mean * (test.sizes * mean - 2 * test.totals)) for mean in means]
    return np.array([fit.totals / (fit.sizes + _PRIOR_COUNTS[losses.argmin()]) for fit in fits])
