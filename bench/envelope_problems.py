"""Random problems whose envelopes are known."""

import numpy as np

SPECTRA = {
    "small material": lambda rng, k, rest: (rng.uniform(0.5, 2, k), rng.uniform(10, 50, rest)),
    "large material": lambda rng, k, rest: (rng.uniform(10, 50, k), rng.uniform(0.5, 2, rest)),
    "mixed": lambda rng, k, rest: np.split(np.exp(rng.normal(0, 1.5, k + rest)), [k]),
    "flat": lambda rng, k, rest: (np.ones(k), np.ones(rest)),
    "ill-conditioned": lambda rng, k, rest: np.split(10 ** rng.uniform(-4, 4, k + rest), [k]),
}


def enveloped(rng, n, size, k, spectrum):
    """Normal rows whose covariance k directions reduce, those directions, and their variances."""
    axes = np.linalg.qr(rng.normal(size=(size, size)))[0]
    variances = np.concatenate(SPECTRA[spectrum](rng, k, size - k))
    return rng.normal(size=(n, size)) * np.sqrt(variances) @ axes, axes[:k], variances[:k]


def response_problem(seed, n=None, r=None, p=None, k=None, spectrum=None):
    """X, Y, the true dimension and the true coefficients. What is not given is drawn."""
    rng = np.random.default_rng(seed)
    r, p = r or rng.integers(3, 16), p or rng.integers(1, 6)
    n, k = n or rng.choice([40, 100, 500]), k or rng.integers(1, r)
    noise, basis, _ = enveloped(rng, n, r, k, spectrum or list(SPECTRA)[seed % len(SPECTRA)])
    X = rng.normal(size=(n, p))
    slopes = rng.normal(0, rng.choice([0.3, 1, 3]), (p, k))
    return X, X @ slopes @ basis + noise, int(k), (slopes @ basis).T


def predictor_problem(seed, model, n=None, p=None, k=None, spectrum=None, strength=None):
    """X, y, the true dimension and the true coefficients, for an envelope of the predictors."""
    rng = np.random.default_rng(seed)
    p, n = p or rng.integers(3, 11), n or rng.choice([100, 500])
    k = k or rng.integers(1, p)
    X, basis, variances = enveloped(rng, n, p, k, spectrum or list(SPECTRA)[seed % len(SPECTRA)])
    eta = rng.choice([-1, 1], k) * rng.uniform(0.5, 1.5, k) / np.sqrt(k * variances)
    beta = (strength or rng.choice([0.5, 1])) * eta @ basis
    index = X @ beta
    if model == "cox":
        life, end = rng.exponential(np.exp(-index)), rng.exponential(3, n)
        return X, np.c_[np.minimum(life, end), life <= end], int(k), beta
    draw = {
        "predictor": lambda: index + rng.normal(size=n),
        "logistic": lambda: index > rng.logistic(size=n),
        "poisson": lambda: rng.poisson(np.exp(index)),
    }
    return X, draw[model]().astype(float), int(k), beta
