"""The wide-data methods by their definitions, and models to try them on."""

import numpy as np
from scipy.stats import rankdata


def factor_sample(rng, n, p, factors=4):
    """Columns that share a few factors, and the factors."""
    scores = rng.standard_normal((n, factors))
    return scores @ rng.standard_normal((factors, p)) + rng.standard_normal((n, p)), scores


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def krylov(Z, seed, steps):
    """R (R'SR)^+ R'N for R = [N, SN, ...], with S formed in full."""
    S = Z.T @ Z / len(Z)
    basis = block = np.linalg.qr(seed)[0]
    for _ in range(steps - 1):
        basis = np.linalg.qr(np.c_[basis, S @ block])[0]
        block = basis[:, -seed.shape[1] :]
    return basis @ np.linalg.pinv(basis.T @ S @ basis) @ basis.T @ seed


def slice_seed(Z, slices, d):
    means = np.array(
        [Z[slices == h].mean(axis=0) * np.mean(slices == h) ** 0.5 for h in set(slices)]
    )
    return np.linalg.svd(means, full_matrices=False)[2][:d].T


def rank_seed(Z, y):
    return Z.T @ rankdata(y)[:, None]


def sirs(X, y, same=False):
    events = y[:, None] == y if same else y[:, None] <= y
    return np.mean((standardised(X).T @ events / len(y)) ** 2, axis=1)


def distance_correlations(X, distances_of_y):
    def centred(distances):
        return distances - distances.mean(0) - distances.mean(1)[:, None] + distances.mean()

    C = centred(distances_of_y)
    matrices = (centred(np.abs(x[:, None] - x)) for x in X.T)
    return np.sqrt([np.mean(A * C) / np.sqrt(np.mean(A**2) * np.mean(C**2)) for A in matrices])


def expected_ranks(time, event):
    """Mid-ranks under the Kaplan-Meier estimate; a censored row gets their later mean."""
    alive, ranks = 1.0, np.zeros(len(time))
    for t in np.unique(time):
        after = alive * (1 - np.sum(event[time == t]) / np.sum(time >= t))
        ranks[time == t] = np.where(event[time == t], 1 - (alive + after) / 2, 1 - after / 2)
        alive = after
    return ranks
