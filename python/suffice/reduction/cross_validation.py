"""The dimension of any method, by how well its scores predict held-out rows."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._runtime.progress import Progress
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction
from suffice.validation import (
    CV,
    DimensionRule,
    Fold,
    Responses,
    dependence_p_value,
    folds_of,
    held_out_losses,
    pool,
    responses_of,
    units_of,
)

MOST_SCORES = 12  # that the smoother takes
_ENOUGH_HELD_OUT = 50_000
_TILTED_ROWS, _STEP = 5000, 0.1
_PATIENCE = 2  # the dimensions that are tried beyond the best


def cross_validate(
    reduce: Callable[[Rows, int], Reduction],
    offers: Offers,
    rows: Rows,
    limit: int,
    cv: CV = 5,
    seed: int = 0,
    progress: Progress = None,
) -> tuple[int, Array]:
    """The chosen dimension, and the loss at 0, 1, ... as a share of the first.

    Each fold refits the directions.
    """
    limit = min(limit, offers.most_components or limit, MOST_SCORES)
    units, responses = units_of(rows), responses_of(rows, offers.target)
    folds = folds_of(rows, cv, seed, units)
    if isinstance(cv, int):
        folds = folds[: -(-_ENOUGH_HELD_OUT // len(folds[0].test))]
    rule = DimensionRule(units, partial(dependence_p_value, rows, offers.target, seed, units))

    @cache
    def fitted(place: int, d: int) -> Array:
        """The scores of all rows, on as many of d directions as the fold's rows give."""
        if offers.nested and d < limit:
            return fitted(place, limit)[:, :d]
        for count in range(d, 1, -1):
            with suppress(ValueError):
                return reduce(folds[place].training(rows), count).scores(rows.x)
        return reduce(folds[place].training(rows), 1).scores(rows.x)

    def scores(place: int, d: int, seed: int) -> Array:
        if d == 0:
            return np.empty((len(rows.y), 0))
        own = fitted(place, d)
        if not offers.assumes_linearity or d == limit:
            return own
        further = fitted(place, limit if offers.nested else min(d + _PATIENCE, limit))
        return _tilted(own, further, responses, folds[place], seed)

    failures: dict[int, Exception] = {}

    def try_fold(place: int, _: int) -> None:
        try:
            fitted(place, 1)
        except ValueError as error:  # it may have held out most of a rare class
            failures[place] = error

    _core.resample(len(folds), seed, try_fold, progress)
    if not (usable := [place for place in range(len(folds)) if place not in failures]):
        raise failures[0]

    def losses_at(d: int) -> Array:
        losses = [np.empty(0)] * len(usable)

        def task(k: int, bits: int) -> None:
            own, fold = scores(usable[k], d, bits), folds[usable[k]]
            losses[k] = held_out_losses(own, responses, fold, bits)[:, 0]

        _core.resample(len(usable), seed, task, progress)
        by_learner = pool([folds[place] for place in usable], losses, len(rows.y))
        return np.asarray(min(by_learner, key=lambda each: units.mean(each).mean))

    for d in range(limit + 1):
        rule.add(losses_at(d))
        if rule.settled(_PATIENCE):
            break
    return rule.dimension, rule.losses / rule.losses[0]


def _tilted(scores: Array, further: Array, responses: Responses, fold: Fold, seed: int) -> Array:
    """The scores after a Gauss-Newton step towards further ones, on the fold's training rows.

    An inverse method is not efficient, so a direction of noise can lower the loss by making up for
    the error in the real ones. The step gives that gain to the smaller dimension.
    """
    rows = fold.train[:: -(-len(fold.train) // _TILTED_ROWS)]
    weights = fold.train_weights[:: -(-len(fold.train) // _TILTED_ROWS)]
    u, y, d = scores[rows], responses.values[rows], scores.shape[1]
    rest = further - scores @ np.linalg.lstsq(u, further[rows], rcond=None)[0]
    link = _core.fit_surface(Rows(u, y, weights), 0.0, seed, _TILTED_ROWS).predict
    slopes = np.stack([link(u + e) - link(u - e) for e in _STEP * np.eye(d)], axis=-1) / (2 * _STEP)
    roots = np.sqrt(weights / weights.sum())[:, None]
    design = (roots[..., None] * slopes)[..., None] * rest[rows, None, None]
    design = design.reshape(y.size, -1)
    # The ridge ignores the parts of `further` that the scores already span.
    normal = design.T @ design + 1e-8 * np.eye(design.shape[1])
    tilt = np.linalg.solve(normal, design.T @ (roots * (y - link(u))).ravel()).reshape(d, -1)
    return np.asarray(scores + rest @ tilt.T)
