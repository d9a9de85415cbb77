"""Criteria for the dimension that need only the kernel's eigenvalues.

Each takes the spectrum (falling, and in SIR's units), the sample size and the size of the largest
eigenvalue of pure noise, and returns a score for k = 0 to `limit`.
The lowest score wins; NaN marks a k that the criterion cannot choose.
"""

import numpy as np

from suffice._data.inputs import Array
from suffice.lars import lars_path


def tail_sums(values: Array) -> Array:
    """Return the sums of values[k:], for k = 0 to len(values)."""
    return np.append(np.cumsum(values[::-1])[::-1], 0.0)


def sir_noise(p: int, n: float, n_slices: int) -> float:
    """Return about the largest eigenvalue of SIR when y is unrelated to X."""
    return float((np.sqrt(p) + np.sqrt(n_slices - 1)) ** 2 / n)


def bic(spectrum: Array, n: float, limit: int, noise: float) -> Array:
    """Zhu, Miao & Peng (2006).

    Their penalty H (log n + n^(1/3)) / (2 n) has the number of slices H as its factor. Here that
    factor is written through the noise level: the same at p = H = 10, and still safe at other p.
    """
    p, k = len(spectrum), np.arange(limit + 1)
    penalty = (n * noise) ** 2 / (14.4 * p) * (np.log(n) + n ** (1 / 3)) / (2 * n)
    misfit = n / 2 * tail_sums(spectrum - np.log1p(spectrum))[k]
    return np.asarray(misfit + penalty * k * (2 * p - k + 1) / 2)


def scale_free_bic(spectrum: Array, n: float, limit: int, noise: float) -> Array:
    """Zhu, Zhu & Feng (2010)."""
    k, left = np.arange(limit + 1), tail_sums(spectrum**2)
    scores = n * left[k] / max(left[0], 1e-300) + n**0.75 / len(spectrum) * k * (k + 1) / 2
    return np.where(k > 0, scores, np.nan)


def ratio(spectrum: Array, n: float, limit: int, noise: float) -> Array:
    """Luo, Wang & Tsai (2009): each eigenvalue over the one before, with a ridge against noise."""
    ridged = np.append(spectrum, 0.0)[: limit + 1] + noise
    return np.append(np.nan, ridged[1:] / ridged[:-1])


def sparse_eigen(spectrum: Array, n: float, limit: int, noise: float) -> Array:
    """Zhu, Yu & Zhu (2010): the adaptive lasso of the kernel on its own rank-one terms.

    Those terms are orthonormal, so in their coordinates the design is the identity and the
    response is the spectrum. A knot of the path is scored by its misfit, in units of the noise
    level, and by the number of terms that it keeps.
    """
    values = spectrum[: limit + 1] / noise
    with np.errstate(divide="ignore"):
        path = lars_path(np.eye(len(values)), values, weights=1 / values)
    kept = np.count_nonzero(path.coefficients, axis=0)
    misfit = np.sum((values[:, None] - path.coefficients) ** 2, axis=0)
    scores = np.full(limit + 2, np.nan)
    scores[kept] = misfit + kept * np.log(n) / 3
    return scores[: limit + 1]
