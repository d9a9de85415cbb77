"""The dimension that predicts held-out rows best."""

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.weighted import mid_ranks, rank_cosines
from suffice.context.study import Study
from suffice.envelopes._base import BaseEnvelope

_FOLDS = 5
_ENOUGH_HELD_OUT = 50_000
_TUNING_ROWS = 2000
_PATIENCE = 2  # the dimensions that are tried beyond the best
_COSINES = 4


def can_cross_validate(study: Study) -> bool:
    """Whether the method has its own losses, or one kernel and enough rows."""
    if not study.is_moment_fit:
        return hasattr(study.estimator, "max_components")
    return int(np.count_nonzero(study.weights)) >= 4 * _FOLDS


def cross_validate(study: Study, limit: int) -> tuple[int, Array]:
    """The chosen dimension, and the loss at 0, 1, ... as a share of the first."""
    if isinstance(study.estimator, BaseEnvelope):
        fitted = study.fit("auto", max_components=limit, criterion="cv")
        return fitted.dimension_, fitted.criterion_values_ / fitted.criterion_values_[0]
    if not study.is_moment_fit:  # a forward method has its own, by leave-one-out fits
        fitted = study.fit("auto", max_components=limit)
        return fitted.dimension_, fitted.cv_losses_

    responses, weights, x = _responses(study), study.weights, study.centred
    order = np.random.default_rng(study.seed).permutation(np.flatnonzero(weights))
    count = min(_FOLDS, -(-_ENOUGH_HELD_OUT * _FOLDS // len(order)))
    folds = [order[fold::_FOLDS] for fold in range(count)]
    rests = [np.where(np.isin(np.arange(len(weights)), held), 0, weights) for held in folds]
    directions = [study.analysis.reweighted(rest, limit) for rest in rests]
    scores = [x @ each[np.isfinite(each).all(axis=1)].T for each in directions]
    shares = weights[np.concatenate(folds)] / weights[np.concatenate(folds)].sum()

    def losses_at(k: int) -> Array:
        losses = [np.empty(0)] * count

        def task(fold: int, seed: int) -> None:
            held, rest, u = folds[fold], rests[fold], scores[fold][:, :k]
            predicted = rest @ responses / rest.sum()
            if u.size:
                rows = Rows(u[rest > 0], responses[rest > 0], rest[rest > 0])
                predicted = _core.fit_surface(rows, 0.0, seed, _TUNING_ROWS).predict(u[held])
            losses[fold] = np.sum((responses[held] - predicted) ** 2, axis=1)

        study.resample("folds", count, study.seed, task)
        return np.concatenate(losses)

    table = losses_at(0)[None]
    while len(table) <= limit and len(table) - _choose(table, shares, study.size) <= _PATIENCE:
        table = np.vstack([table, losses_at(len(table))])
    means = table @ shares
    return _choose(table, shares, study.size), means / means[0]


def _choose(losses: Array, shares: Array, size: float) -> int:
    """The smallest dimension that is within a standard error of the best.

    A further direction can also gain a little, of order 1 / n, by making up for the error in the
    earlier ones.
    """
    means = losses @ shares
    gaps = losses - losses[means.argmin()]
    errors = np.sqrt((gaps - (gaps @ shares)[:, None]) ** 2 @ shares**2)
    return int(np.argmax(means - means.min() <= errors + 10 * means[0] / size))


def _responses(study: Study) -> Array:
    """y for a method of the mean; otherwise functions of the slice, smooth if y is ordered."""
    analysis = study.analysis
    if not analysis.n_slices:
        y = study.rows.y.astype(np.float64).reshape(len(study.weights), -1)
        return np.asarray(y - study.shares @ y)
    if study.rows.classes:
        return np.asarray(analysis.slice_of[:, None] == np.arange(analysis.n_slices), np.float64)
    shares = np.bincount(analysis.slice_of, study.shares)
    return rank_cosines(mid_ranks(shares), min(_COSINES, len(shares) - 1))[analysis.slice_of]
