"""Estimating equations from their definitions: all pairs, and derivatives by differences."""

import numpy as np
from scipy import optimize


def local_linear(u, values, bandwidth):
    """The fitted values and the slopes of a Gaussian local linear regression at each row."""
    gaps = u[None] - u[:, None]
    weights = np.exp(-0.5 * np.sum((gaps / (bandwidth * u.std(axis=0))) ** 2, axis=2))
    design = np.concatenate([np.ones_like(gaps[..., :1]), gaps], axis=2)
    weighted = design.transpose(0, 2, 1) * weights[:, None]
    planes = np.linalg.solve(weighted @ design + 1e-3 * np.eye(design.shape[2]), weighted @ values)
    return planes[:, 0], planes[:, 1:]


def case_moments(free, X, g, bandwidth):
    """R[g] (x) R[x] at each row, for the single index with loading 1 on the first column."""
    u = X @ np.r_[1, free][:, None]
    values = np.column_stack([g(u[:, 0], bandwidth), X[:, 1:]])
    centred = values - local_linear(u, values, bandwidth)[0]
    return centred[:, :1] * centred[:, 1:]


def solve(X, g, start, bandwidth=0.3):
    """The root for one function ``g(u, bandwidth)``, and its sandwich covariance."""

    def moments(free):
        return case_moments(free, X, g, bandwidth).mean(axis=0)

    root = optimize.root(moments, start, tol=1e-6).x
    steps = 0.02 * np.eye(len(root))
    jacobian = np.transpose([moments(root + step) - moments(root - step) for step in steps]) / 0.04
    influences = np.linalg.solve(jacobian, case_moments(root, X, g, bandwidth).T) / len(X)
    return root, influences @ influences.T


def likelihood_ratio(rows):
    """-2 log of the empirical likelihood ratio that the rows have mean 0."""
    rows = rows @ np.linalg.inv(np.linalg.cholesky(rows.T @ rows)).T

    def dual(multiplier):
        return -2 * np.log(np.clip(1 + rows @ multiplier, 1e-12, None)).sum()

    return -optimize.minimize(dual, np.zeros(rows.shape[1])).fun
