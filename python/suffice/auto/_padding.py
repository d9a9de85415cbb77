"""More directions than y needs."""

from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.sparse import SparseColumns
from suffice._data.views import shape_of
from suffice.reduction import Reduction


def padded(fit: Reduction, sample: Rows, count: int) -> Array:
    """``count`` directions, of which the first are the fit's.

    The others are the principal components of what those leave of the standardised X. Directions
    chosen for y instead would fit its noise, and mislead a learner that follows.
    """
    x: Any = sample.x
    n, p = shape_of(x)
    _core.require_memory(3.0 * n * p, "Finding more directions than y needs")
    if isinstance(x, SparseColumns):
        sample = sample._replace(x=x.to_scipy().toarray())
    inverse_scale = np.divide(1, fit.scale, out=np.zeros(p), where=fit.scale > 0)
    z = (sample.matrix - fit.mean) * inverse_scale
    if sample.weights is not None:
        z *= np.sqrt(sample.weights.reshape(-1, 1) / sample.weights.max())
    given = fit.components * fit.scale / fit.score_scale[:, None]
    scores, more = z @ given.T, count - len(given)
    slopes = np.linalg.lstsq(scores, z, rcond=None)[0]
    _, sizes, axes = randomized_svd(z - scores @ slopes, min(more, n, p), random_state=0)
    found = len(given) + np.count_nonzero(sizes > 1e-6 * np.sqrt(n))
    if found < count:
        raise ValueError(f"X gives at most {found} directions, but n_components={count}.")
    return np.vstack([fit.components, (axes - axes @ slopes.T @ given) * inverse_scale])
