"""Regressions on predictors that break the linearity and constant variance conditions."""

import numpy as np
from scipy.special import expit, ndtr


def curved_predictors(rng, n, p):
    """Two correlated normal columns, two curved in them, two binary, and the rest normal."""
    X = rng.standard_normal((n, p))
    for j in [1, *range(7, p)]:
        X[:, j] = 0.5 * X[:, j - 1] + 0.75**0.5 * X[:, j]
    total = X[:, 0] + X[:, 1]
    X[:, 2] = np.abs(total) + np.abs(X[:, 0]) * X[:, 2]
    X[:, 3] = total**2 + np.abs(X[:, 1]) * X[:, 3]
    X[:, 4] = rng.random(n) < expit(X[:, 1])
    X[:, 5] = rng.random(n) < ndtr(X[:, 1])
    return X


def quadratic_predictors(rng, n, p):
    """Two columns nearly quadratic in two normal ones, two binary, and the rest normal."""
    X = rng.standard_normal((n, p))
    X[:, 2] = 0.2 * X[:, 0] + 0.2 * (X[:, 1] + 2) ** 2 + 0.2 * X[:, 2] - 1
    X[:, 3] = 0.1 * (X[:, 0] + X[:, 1]) + 0.3 * (X[:, 0] + 1.5) ** 2 + 0.2 * X[:, 3] - 1
    X[:, 4] = rng.random(n) < expit(X[:, 0])
    X[:, 5] = rng.random(n) < expit(X[:, 1])
    return X


PREDICTORS = {
    "curved": curved_predictors,
    "quadratic": quadratic_predictors,
    "normal": lambda rng, n, p: rng.standard_normal((n, p)),
}

#: The dimension, and y from the indices u and v and standard normal noise e.
LINKS = {
    "linear": (1, lambda u, v, e: u + 0.5 * e),
    "sine": (1, lambda u, v, e: np.sin(u) + 0.3 * e),
    "bowl": (1, lambda u, v, e: (u - 1) ** 2 + 0.5 * e),
    "fanning": (1, lambda u, v, e: 2 * u + np.sqrt(0.1 + u**2) * e),
    "rational": (2, lambda u, v, e: u / (0.5 + (v + 1.5) ** 2) + 0.2 * e),
    "squares": (2, lambda u, v, e: u**2 + v**2 + 0.5 * e),
    "product": (2, lambda u, v, e: u * (v + 1) + 0.5 * e),
}


def directions(p):
    basis = np.zeros((2, p))
    basis[:, :6] = np.array([[1, 1, 1, 1, 1, 1], [1, -1, 1, -1, 1, -1]]) / 6**0.5
    return basis


def sample(predictors, link, n, p, seed):
    """X, y and the true directions as rows."""
    rng = np.random.default_rng([seed, n, p])
    X, basis = PREDICTORS[predictors](rng, n, p), directions(p)
    d, response = LINKS[link]
    return X, response(*(basis @ X.T), rng.standard_normal(n)), basis[:d]
