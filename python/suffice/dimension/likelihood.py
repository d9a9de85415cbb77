"""The maximised likelihood at each dimension, for the estimators that have one."""

from typing import NamedTuple

import numpy as np

from suffice._data.inputs import Array
from suffice.context import Context


class Likelihoods(NamedTuple):
    """For k = 0, 1, ..., and last the full model. Each array may leave out a constant."""

    log_likelihood: Array
    parameters: Array


def _sir(context: Context) -> Likelihoods:
    """SIR maximises the likelihood of X normal within slices, with one covariance for all."""
    analysis = context.analysis
    unexplained = np.maximum(1 - analysis.strengths[: analysis.most_directions], 1e-15)
    k = np.arange(len(unexplained) + 1.0)
    gains = -analysis.size / 2 * np.cumsum(np.log(unexplained))
    return Likelihoods(np.append(0.0, gains), k * (analysis.rank + analysis.n_slices - 1 - k))


def has_likelihood(context: Context) -> bool:
    """Whether `likelihoods` applies. A likelihood needs independent rows."""
    sir = context.has_theory and context.analysis.kernel == "sir"
    return (sir or context.offers.likelihoods is not None) and not context.is_grouped


def likelihoods(context: Context, count: int) -> Likelihoods:
    """The likelihoods of the estimator's model, at least at the first ``count`` dimensions."""
    if own := context.offers.likelihoods:
        return Likelihoods(*np.array(own(context.rows, count)).T)
    return _sir(context)
