"""Tail probabilities of weighted sums of chi-square variables."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, special

from suffice._data.inputs import Array

# Nodes of the trapezoid rule along the contour. The integrand is analytic and decays doubly
# exponentially, so the error falls geometrically with the step.
_STEP = 0.05
_NODES = _STEP * np.arange(200)
_OPENING = 0.5


def weighted_chi2_sf(x: float, weights: ArrayLike, df: ArrayLike = 1.0) -> float:
    """Return P(sum_j weights[j] * chi2(df[j]) > x) for independent chi-square variables.

    The moment generating function is inverted along a hyperbola through its saddle point. The
    integrand there has the size of the answer, so far tails keep their relative accuracy.

    Parameters
    ----------
    x : float
        Where the tail starts.
    weights : array-like of shape (n_terms,)
        Non-negative weights.
    df : float or array-like of shape (n_terms,), default=1
        Positive degrees of freedom of each term.

    Returns
    -------
    float
        The probability.

    Examples
    --------
    >>> from suffice import weighted_chi2_sf
    >>> round(weighted_chi2_sf(10.0, [2.0, 1.0], df=2), 6)
    0.157432
    """
    w, dof = np.broadcast_arrays(
        np.asarray(weights, dtype=np.float64).ravel(), np.asarray(df, dtype=np.float64).ravel()
    )
    if np.isnan(x):
        raise ValueError("x is NaN.")
    if not np.all(np.isfinite(w) & (w >= 0)):
        raise ValueError("weights must be finite and non-negative.")
    if not np.all(np.isfinite(dof) & (dof > 0)):
        raise ValueError("df must be finite and positive.")
    if not w.any():
        return float(x < 0)
    x, w = x / w.max(), w / w.max()
    if x < 1e-100:
        return 1.0
    if special.chdtrc(dof.sum(), x) == 0:  # an upper bound
        return 0.0

    # With K the cumulant generating function, the integral of exp(K(s) - s x) / (2 pi i s) is the
    # upper tail if the contour passes right of the pole at 0, and minus the lower tail if left.
    def slope(s: float) -> float:
        return float(np.sum(dof * w / (1 - 2 * w * s)) - x - 1 / s)

    mean = float(dof @ w)
    upper = x >= mean
    if upper:
        bracket = (0.25 / (1 + mean), 0.5 - 0.25 * dof[w.argmax()] / (x + 4 + dof[w.argmax()]))
    else:
        bracket = (-(dof.sum() + 2) / x, -0.5 / x)
    saddle = optimize.brentq(slope, *bracket, xtol=1e-14)
    width = (np.sum(2 * dof * (w / (1 - 2 * w * saddle)) ** 2) + saddle**-2) ** -0.5
    s = saddle + width * (_OPENING * (np.cosh(_NODES) - 1) + 1j * np.sinh(_NODES))
    ds = width * (_OPENING * np.sinh(_NODES) + 1j * np.cosh(_NODES))
    terms = (np.exp(-np.log1p(-2 * np.outer(s, w)) @ dof / 2 - s * x) * ds / s).imag
    integral = _STEP * (terms.sum() - terms[0] / 2) / np.pi
    return float(np.clip(integral if upper else 1 + integral, 0.0, 1.0))


def matched_chi2_sf(x: ArrayLike, mean: ArrayLike, variance: ArrayLike) -> Array:
    """Return the tail at x of the scaled chi-square with this mean and variance.

    A statistic that cannot vary is no evidence, and gets 1.
    """
    x, mean, variance = (np.array(a, np.float64, ndmin=1) for a in (x, mean, variance))
    varies = (mean > 0) & (variance > 0)
    scale = variance[varies] / (2 * mean[varies])
    tail = np.ones(x.shape)
    tail[varies] = special.chdtrc(mean[varies] / scale, np.maximum(x[varies], 0) / scale)
    return tail


def weighted_tail(statistic: float, covariance: Array) -> float:
    """Return P(|g|^2 > statistic) for a centred normal vector g with this covariance."""
    weights = np.linalg.eigvalsh(covariance).clip(0)
    return weighted_chi2_sf(statistic, weights) if weights.any() else 1.0


def wald(vector: Array, covariance: Array) -> tuple[float, int]:
    """Return vector' covariance^+ vector and the rank of the covariance."""
    values, vectors = np.linalg.eigh(covariance)
    kept = values > 1e-10 * values.max(initial=0)
    return float(np.sum((vector @ vectors[:, kept]) ** 2 / values[kept])), int(kept.sum())


def hotelling_sf(x: float, constraints: int, freedom: float) -> float:
    """Return the tail of a Wald statistic whose covariance has these degrees of freedom."""
    if constraints == 0 or np.isinf(freedom):
        return float(chi2_sf(x, constraints)[0])
    left = max(freedom - constraints + 1, 1)
    return float(
        special.fdtrc(constraints, left, x * left / (constraints * (left + constraints - 1)))
    )


def chi2_sf(x: ArrayLike, df: ArrayLike) -> Array:
    """Return the chi-square tail, or 1 where there are no degrees of freedom."""
    return matched_chi2_sf(x, df, 2 * np.asarray(df))
