"""The moment methods in plain NumPy, written from their definitions."""

import numpy as np
from scipy import linalg


def whiten(X, shrinkage=0.0):
    """z, and the symmetric root that gives it."""
    centred = X - X.mean(axis=0)
    S = centred.T @ centred / len(X)
    values, vectors = linalg.eigh((1 - shrinkage) * S + shrinkage * np.diag(np.diag(S)))
    root = (vectors / np.sqrt(values)) @ vectors.T
    return centred @ root, root


def second(z):
    return z.T @ z / len(z)


def by_slice(z, slices):
    """(share, mean, covariance) of each slice."""
    parts = [z[slices == h] for h in np.unique(slices)]
    return [(len(a) / len(z), a.mean(axis=0), second(a - a.mean(axis=0))) for a in parts]


def square(matrix):
    return matrix @ matrix


def sir(z, slices):
    return sum(f * np.outer(m, m) for f, m, _ in by_slice(z, slices))


def save(z, slices):
    return sum(f * square(second(z) - V) for f, _, V in by_slice(z, slices))


def sir_ii(z, slices):
    average = sum(f * V for f, _, V in by_slice(z, slices))
    return sum(f * square(V - average) for f, _, V in by_slice(z, slices))


def sir_alpha(z, slices, alpha):
    return (1 - alpha) * square(sir(z, slices)) + alpha * sir_ii(z, slices)


def directional_regression(z, slices):
    """The sum over pairs of slices, from the differences of all their pairs of rows."""
    parts = [z[slices == h] for h in np.unique(slices)]
    kernel = 0
    for a in parts:
        for b in parts:
            differences = (a[:, None] - b[None]).reshape(-1, z.shape[1])
            kernel += len(a) * len(b) * square(2 * second(z) - second(differences))
    return kernel / len(z) ** 2


def standardise(y):
    return (y - y.mean()) / y.std()


def ols(z, y):
    slope = z.T @ standardise(y) / len(z)
    return np.outer(slope, slope)


def phd(z, y, residuals=False):
    e = standardise(y)
    if residuals:
        e = e - z @ (z.T @ e / len(z))
    return (z.T * e) @ z / len(z)


def cumulative(z, y, kind):
    below = (y[None, :] <= y[:, None]) / len(y)
    F, c = below.sum(axis=1), below @ z
    W = np.einsum("ti,ia,ib->tab", below, z, z, optimize=True) - F[:, None, None] * second(z)
    if kind == "sir":
        return second(c)
    if kind == "save":
        return square(W - c[:, :, None] * c[:, None, :]).mean(axis=0)
    kernel = 0
    for s in range(len(y)):
        cross = c[s][None, :, None] * c[:, None, :]
        terms = F[:, None, None] * W[s] + F[s] * W - cross - cross.transpose(0, 2, 1)
        kernel += square(terms).mean(axis=0)
    return kernel / len(y)


def solve(kernel, root):
    """Eigenvalues by falling magnitude, and unit directions in X's units as rows."""
    values, vectors = linalg.eigh(kernel)
    order = np.argsort(-np.abs(values))
    directions = vectors[:, order].T @ root
    return values[order], directions / np.linalg.norm(directions, axis=1, keepdims=True)


def dr_slices(y, n_slices):
    """The slice of each row by the rule of R's dr."""
    values, counts = np.unique(y, return_counts=True)
    if len(values) <= n_slices:
        return np.searchsorted(values, y)
    n, totals, cuts = len(y), np.cumsum(counts), [0]
    while cuts[-1] < n - 2:
        cuts.append(min(totals[totals >= cuts[-1] + n // n_slices], default=n))
    return np.searchsorted(values[np.searchsorted(totals, cuts[1:-1])], y)
