"""The maximised likelihood at each dimension, for the estimators that have one."""

from typing import NamedTuple

import numpy as np

from suffice import _core
from suffice._data.inputs import Array
from suffice.context.study import Study
from suffice.inverse import SIR
from suffice.inverse.likelihood import LikelihoodReduction


class Likelihoods(NamedTuple):
    """For k = 0, 1, ..., and last the full model. Each array may leave out a constant."""

    log_likelihood: Array
    parameters: Array


def _sir(study: Study) -> Likelihoods:
    """SIR maximises the likelihood of X normal within slices, with one covariance for all."""
    analysis = study.analysis
    unexplained = np.maximum(1 - analysis.strengths[: analysis.most_directions], 1e-15)
    k = np.arange(len(unexplained) + 1.0)
    gains = -analysis.size / 2 * np.cumsum(np.log(unexplained))
    return Likelihoods(np.append(0.0, gains), k * (analysis.rank + analysis.n_slices - 1 - k))


def has_likelihood(study: Study) -> bool:
    """Whether `likelihoods` applies."""
    sir = isinstance(study.estimator, SIR) and study.is_plain_moment_fit
    return sir or isinstance(study.estimator, LikelihoodReduction)


def likelihoods(study: Study, count: int) -> Likelihoods:
    """The likelihoods of the estimator's model, at least at the first ``count`` dimensions."""
    if isinstance(study.estimator, LikelihoodReduction):
        path = _core.likelihoods(study.estimator._stream_options(), study.rows, count)
        return Likelihoods(*np.array(path).T)
    return _sir(study)
