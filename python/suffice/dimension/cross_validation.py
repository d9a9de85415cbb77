"""The dimension that predicts held-out rows best."""

import numpy as np

from suffice._inputs import Array
from suffice._study import Study
from suffice.prediction.smoother import smooth

_FOLDS = 5
_COSINES = 4


def can_cross_validate(study: Study) -> bool:
    """Whether the method has its own losses, or one kernel and enough rows."""
    if not study.is_moment_fit:
        return hasattr(study.estimator, "max_components")
    return int(np.count_nonzero(study.weights)) >= 4 * _FOLDS


def cross_validate(study: Study, limit: int) -> tuple[int, Array]:
    """The chosen dimension, and the loss at 0, 1, ... as a share of the first."""
    if not study.is_moment_fit:  # a forward method has its own, by leave-one-out fits
        fitted = study.fit("auto", max_components=limit)
        return fitted.dimension_, fitted.cv_losses_

    responses, weights = _responses(study), study.weights
    used = np.flatnonzero(weights)
    order = np.random.default_rng(study.seed).permutation(used)
    x, losses = study.centred, np.zeros((limit + 1, len(weights)))

    def task(fold: int, seed: int) -> None:
        held, rest = order[fold::_FOLDS], weights.copy()
        rest[held] = 0
        kept = np.flatnonzero(rest)
        directions = study.analysis.reweighted(rest, limit)
        scores = x @ directions[np.isfinite(directions).all(axis=1)].T
        predicted = rest @ responses / rest.sum()
        for k in range(limit + 1):
            if 0 < k <= scores.shape[1]:
                fit = smooth(scores[kept, :k], responses[kept], rest[kept], random_state=seed >> 2)
                predicted = fit.predict(scores[held, :k]).reshape(len(held), -1)
            losses[k, held] = np.sum((responses[held] - predicted) ** 2, axis=1)

    study.resample("folds", _FOLDS, study.seed, task)
    # The smallest dimension that is within a standard error of the best. A further direction can
    # also gain a little, of order 1 / n, by making up for the error in the earlier ones.
    means = losses @ study.shares
    gaps = losses - losses[means.argmin()]
    errors = np.sqrt((gaps - (gaps @ study.shares)[:, None]) ** 2 @ study.shares**2)
    return int(
        np.argmax(means - means.min() <= errors + 10 * means[0] / study.size)
    ), means / means[0]


def _responses(study: Study) -> Array:
    """y for a method of the mean; otherwise functions of the slice, smooth if y is ordered."""
    analysis = study.analysis
    if not analysis.n_slices:
        y = study.rows.y.astype(np.float64).reshape(len(study.weights), -1)
        return np.asarray(y - study.shares @ y)
    if study.rows.classes:
        return np.asarray(analysis.slice_of[:, None] == np.arange(analysis.n_slices), np.float64)
    shares = np.bincount(analysis.slice_of, study.shares)
    k = np.arange(1, min(_COSINES, len(shares) - 1) + 1)
    cosines = np.cos(np.pi * np.outer(np.cumsum(shares) - shares / 2, k)) / np.sqrt(k)
    return np.asarray(cosines[analysis.slice_of])
