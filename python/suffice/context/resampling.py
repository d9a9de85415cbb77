"""The directions of a study's estimator in resamples. A study draws those of each shape once."""

from contextlib import suppress
from typing import Any

import numpy as np

from suffice import _core
from suffice._data.inputs import Array
from suffice._runtime.progress import Progress
from suffice.context.study import Study

PERTURBATION = 0.5
# A refit starts within noise of its solution. One that has not settled by then only wanders.
_MOST_ITERATIONS = 20


def bootstrap(study: Study, estimate: Array, count: int, **forward: Any) -> Array:
    """The estimate in each of ``count`` bootstrap samples; NaN where a fit fails."""
    fault = study.estimator.offers().resampling_fault
    if fault and (reason := fault(int(np.count_nonzero(study.weights)), len(study.names))):
        raise ValueError(reason)
    shape = (count, *estimate.shape)
    if shape not in study.resampled:
        with study.monitor("bootstrap") as monitor:
            directions = _bootstrap(study, estimate, count, monitor, forward)
        study.resampled[shape] = directions.reshape(shape)
    return study.resampled[shape]


def _bootstrap(
    study: Study, estimate: Array, count: int, monitor: Progress, forward: dict[str, Any]
) -> Array:
    if study.is_moment_fit:
        return study.analysis.bootstrap(len(estimate), count, study.seed, monitor)
    directions = np.full((count, *estimate.shape), np.nan)

    def task(i: int, weights: Array) -> None:
        with suppress(_core.InsufficientDataError):
            directions[i] = study.fit(len(estimate), weights, **forward).components_

    _core.bootstrap(study.weights, count, study.seed, task, monitor)
    return directions


def perturbed(study: Study, estimate: Array, count: int) -> Array:
    """Like `bootstrap`, with each observation's weight moved up or down by PERTURBATION of it.

    The spread is that fraction of the estimator's. One that minimises a smoother's loss chases
    repeated rows, so that the ordinary bootstrap overstates its error.
    """
    key = (-count, *estimate.shape)
    if key in study.resampled:
        return study.resampled[key]
    directions = np.empty((count, *estimate.shape))
    steps = PERTURBATION * study.weights.sum() * np.sqrt(study.shares * study.unit_shares)

    def task(i: int, seed: int) -> None:
        weights = study.weights + steps * np.random.default_rng(seed).choice([-1, 1], len(steps))
        refit = study.fit(len(estimate), weights, init=estimate, max_iter=_MOST_ITERATIONS)
        directions[i] = refit.components_

    study.resample("bootstrap", count, study.seed, task)
    study.resampled[key] = directions
    return directions
