"""The maximised likelihood at each dimension, for the estimators that have one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from suffice._inputs import Array
from suffice._study import Study
from suffice.inverse import SIR


class Likelihoods(NamedTuple):
    """For k = 0 to the largest dimension. Each array may leave out a constant."""

    log_likelihood: Array
    parameters: Array


def _sir(study: Study) -> Likelihoods:
    """SIR maximises the likelihood of X normal within slices, with one covariance for all."""
    analysis = study.analysis
    unexplained = np.maximum(1 - analysis.strengths[: analysis.most_directions], 1e-15)
    k = np.arange(len(unexplained) + 1.0)
    gains = -analysis.size / 2 * np.cumsum(np.log(unexplained))
    return Likelihoods(np.append(0.0, gains), k * (analysis.rank + analysis.n_slices - 1 - k))


_MODELS: dict[type, Callable[[Study], Likelihoods]] = {SIR: _sir}


def has_likelihood(study: Study) -> bool:
    """Whether `likelihoods` applies."""
    return isinstance(study.estimator, tuple(_MODELS)) and study.is_plain_moment_fit


def likelihoods(study: Study) -> Likelihoods:
    """The likelihoods of the estimator's model."""
    return next(of for kind, of in _MODELS.items() if isinstance(study.estimator, kind))(study)
