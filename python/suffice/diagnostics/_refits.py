"""What the diagnostics that refit an estimator share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._data.inputs import Array
from suffice._runtime.params import RandomState
from suffice.context.study import Study
from suffice.context.unwrap import unwrap
from suffice.reduction.base import BaseReduction


def study_of(
    model: Any, X: Any, y: Any, sample_weight: ArrayLike | None, random_state: RandomState
) -> Study:
    """The study of a reduction, or of the one inside a model with the columns that reach it."""
    if not isinstance(model, BaseReduction):
        model, X, y, *_ = unwrap(model, X, y, sample_weight)
    study = Study(model, X, y, sample_weight, random_state)
    if hasattr(study.fitted, "best_estimator_"):  # a search is made once
        return Study(study.fitted, X, y, sample_weight, random_state)
    return study


def sines(study: Study, basis: Array, others: Array) -> Array:
    """The sines of the principal angles between the scores of a basis and of each of ``others``.

    They are NaN for one that holds NaN.
    """
    usable = np.isfinite(others).all(axis=(1, 2))
    ours = np.linalg.qr((basis @ study.metric).T)[0]
    theirs = np.linalg.qr((others[usable] @ study.metric).transpose(0, 2, 1))[0]
    values = np.full(others.shape[:2], np.nan)
    values[usable] = np.linalg.svd(theirs - ours @ (ours.T @ theirs), compute_uv=False)
    return values.clip(max=1)
