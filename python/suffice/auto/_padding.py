"""More directions than y needs."""

from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice.reduction.base import BaseReduction


def padded(fit: BaseReduction, sample: Rows, count: int) -> tuple[Array, Array]:
    """The components and the reconstruction for ``count`` scores, of which the first are the fit's.

    The others are the principal components of what those leave of the standardised X. Directions
    chosen for y instead would fit its noise, and mislead a learner that follows.
    """
    varies = fit.scale_ > 0
    inverse_scale = np.divide(1, fit.scale_, out=np.zeros(len(varies)), where=varies)
    x: Any = sample.x
    _core.require_memory(3.0 * x.shape[0] * x.shape[1], "Finding more directions than y needs")
    z = ((x if isinstance(x, np.ndarray) else x.toarray()) - fit.mean_) * inverse_scale
    if sample.weights is not None:
        z *= np.sqrt(sample.weights.reshape(-1, 1) / sample.weights.max())
    given = _unit_rows(fit.components_ * fit.scale_)
    scores, more = z @ given.T, count - len(given)
    slopes = np.linalg.lstsq(scores, z, rcond=None)[0]
    _, sizes, axes = randomized_svd(z - scores @ slopes, min(more, *z.shape), random_state=0)
    found = len(given) + np.count_nonzero(sizes > 1e-6 * np.sqrt(len(z)))
    if found < count:
        raise ValueError(f"X gives at most {found} directions, but n_components={count}.")
    axes -= axes @ slopes.T @ given
    axes *= np.sign(axes[np.arange(more), np.abs(axes).argmax(axis=1)])[:, None]
    components = np.vstack([fit.components_, _unit_rows(axes * inverse_scale)])
    scores = z @ (components * fit.scale_).T
    sizes = np.linalg.norm(scores, axis=0)
    slopes = np.linalg.lstsq(scores / sizes, z, rcond=None)[0] / sizes[:, None]
    return components, np.asarray(slopes * fit.scale_)


def _unit_rows(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
