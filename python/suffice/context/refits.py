"""The directions in resamples of the independent units, and how far they move."""

from contextlib import suppress

import numpy as np

from suffice._data.inputs import Array
from suffice.context.context import Context

# A perturbation moves each unit's weight up or down by this share of it.
_STEP = 0.5


def resampled(context: Context, estimate: Array, count: int, *, warm: bool) -> tuple[Array, float]:
    """The directions in ``count`` resamples, or NaN, and their spread over the estimator's own.

    ``warm`` refits start from the estimate, and follow the method's own scheme. The others are
    fresh fits to bootstrap samples.
    """
    offers, units, d = context.offers, context.mass.units, len(estimate)
    shape = int(np.count_nonzero(context.weights)), len(context.names)
    if offers.resampling_fault and (reason := offers.resampling_fault(*shape)):
        raise ValueError(reason)
    if context.is_moment_fit:
        with context.monitor("bootstrap") as monitor:
            directions = context.analysis.bootstrap(d, count, context.seed, monitor)
        return directions.reshape(count, *estimate.shape), 1.0
    perturb = warm and offers.resampling == "perturbation"
    refitter = context.replacing(offers.for_refits()) if perturb and offers.for_refits else context
    directions = np.full((count, *estimate.shape), np.nan)

    def task(i: int, seed: int) -> None:
        weights = units.perturbation(_STEP, seed) if perturb else units.bootstrap(seed)
        with suppress(ValueError):
            directions[i] = refitter.refit(d, weights, estimate if warm else None).components

    context.run("bootstrap", count, task)
    return directions, _STEP if perturb else 1.0


def sines(context: Context, basis: Array, others: Array) -> Array:
    """Those of the principal angles between the scores of a basis and of each of ``others``.

    They are NaN for one that holds NaN.
    """
    usable = np.isfinite(others).all(axis=(1, 2))
    ours = np.linalg.qr((basis @ context.metric).T)[0]
    theirs = np.linalg.qr((others[usable] @ context.metric).transpose(0, 2, 1))[0]
    values = np.full(others.shape[:2], np.nan)
    values[usable] = np.linalg.svd(theirs - ours @ (ours.T @ theirs), compute_uv=False)
    return values.clip(max=1)
