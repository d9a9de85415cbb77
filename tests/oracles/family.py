"""The rest of the inverse-regression family in plain NumPy, written from the definitions."""

import numpy as np
from scipy import interpolate, linalg, optimize, spatial, stats

from oracles import moment_methods as classical
from oracles.moment_methods import second, square, standardise


def centred(values):
    return values - values.mean(axis=0)


def fitted(values, basis):
    """The least squares fit of centred values on a basis and a constant."""
    basis = centred(basis)
    return basis @ np.linalg.lstsq(basis, values, rcond=1e-11)[0]


def powers(y, degree):
    return np.vander(standardise(y), degree + 1, increasing=True)[:, 1:]


def splines(y, knots, degree):
    t = np.r_[[y.min()] * (degree + 1), knots, [y.max()] * (degree + 1)]
    return interpolate.BSpline.design_matrix(y, t, degree).toarray()


def smoothed(z, y, kind, bandwidth):
    ranks = (stats.rankdata(y) - 0.5) / len(y)
    weights = np.maximum(1 - ((ranks[:, None] - ranks) / bandwidth) ** 2, 0)
    weights /= weights.sum(axis=1, keepdims=True)
    m = weights @ z
    excess = np.einsum("ti,ia,ib->tab", weights, z, z) - second(z)
    R = second(m)
    if kind == "save":
        return square(excess - m[:, :, None] * m[:, None, :]).mean(axis=0)
    return R if kind == "sir" else 2 * (square(excess).mean(axis=0) + R @ R + np.trace(R) * R)


def expectation(z, y, kind):
    kernel = {"sir": classical.sir, "save": classical.save, "dr": classical.directional_regression}
    least = 1 if kind == "sir" else z.shape[1] + 1
    splits = [y <= t for t in y if least <= np.sum(y <= t) <= len(y) - least]
    return np.mean([kernel[kind](z, split) for split in splits], axis=0)


def iht(z, y, residuals):
    H, b = classical.phd(z, y, residuals), z.T @ standardise(y) / len(z)
    H /= max(1, np.linalg.norm(H, 2))
    K = np.array([np.linalg.matrix_power(H, k) @ b for k in range(len(b))])
    return K.T @ K


def quadratic_phd(z, y):
    i, j = np.triu_indices(z.shape[1])
    terms = np.c_[z[:, i] * z[:, j], z, np.ones(len(z))]
    half = np.zeros((z.shape[1],) * 2)
    half[i, j] = np.linalg.lstsq(terms, standardise(y), rcond=None)[0][: len(i)]
    return half + half.T


def grouped_ols(z, y, groups):
    kernel = 0
    for level in np.unique(groups):
        rows = groups == level
        b = np.linalg.lstsq(centred(z[rows]), standardise(y)[rows], rcond=None)[0]
        kernel += rows.mean() * np.outer(b, b)
    return kernel


def fourier(z, J, s):
    D = z[:, None] - z[None]
    W = J * np.exp(-s * np.sum(D**2, axis=2) / 2)
    outer = np.einsum("ij,ija,ijb->ab", W, -z[:, None] - s * D, -z[None] + s * D)
    return (s * W.sum() * np.eye(z.shape[1]) + outer) / len(z) ** 2


def rank_kernel(y, t):
    u = standardise(stats.rankdata(y))
    return centred(centred(np.exp(-t * (u[:, None] - u) ** 2 / 2)).T)


def simple_contours(z, y, share):
    i, j = np.triu_indices(len(y), 1)
    gaps = np.abs(y[i] - y[j])
    kept = gaps <= np.sort(gaps)[int(np.ceil(share * len(gaps) - 1e-9)) - 1]
    return second((z[i] - z[j])[kept])


def general_contours(z, y, share, radius):
    i, j = np.triu_indices(len(y), 1)
    line, offsets = z[j] - z[i], z[None] - z[i][:, None]
    along = np.einsum("pa,pka->pk", line, offsets) ** 2 / np.sum(line**2, axis=1)[:, None]
    inside = np.sum(offsets**2, axis=2) - along <= radius**2
    variances = np.array([y[rows].var(ddof=1) for rows in inside])
    return second(line[variances <= np.quantile(variances, share)])


def distance_correlation(x, y):
    a, b = (centred(centred(spatial.distance_matrix(v, v)).T) for v in (x, y))
    return np.sqrt(np.mean(a * b) / np.sqrt(np.mean(a * a) * np.mean(b * b)))


def log_det(matrix):
    return np.linalg.slogdet(matrix)[1]


def slice_likelihood(X, slices, basis, free_means):
    """The log-likelihood of LAD or, with free means, of CORE, at the rows of `basis`."""
    n, p = X.shape
    parts = classical.by_slice(X, slices)
    S = sum(f * V for f, _, V in parts) if free_means else second(centred(X))
    within = sum(f * log_det(basis @ V @ basis.T) for f, _, V in parts)
    return (
        -n / 2 * (p * np.log(2 * np.pi * np.e) + log_det(S) - log_det(basis @ S @ basis.T) + within)
    )


def pfc_model(X, F, basis, errors):
    """The fitted means of the rows and their covariance, at the rows of `basis`."""
    x = centred(X)
    fit = fitted(x, F)
    if errors == "unstructured":
        u = x @ basis.T
        means = fitted(u, F) @ np.linalg.lstsq(u, x, rcond=None)[0]
        return means + X.mean(axis=0), second(x - means)
    delta = np.ones(x.shape[1])
    for _ in range(1 if errors == "isotropic" else 2000):
        axes = linalg.eigh(second(fit / delta**0.5))[1][:, -len(basis) :]
        means = (fit / delta**0.5) @ axes @ axes.T * delta**0.5
        delta = np.diag(second(x) - second(means)) if errors == "diagonal" else delta
    variances = np.mean((x - means) ** 2, axis=0)
    scale = np.full(len(delta), variances.mean()) if errors == "isotropic" else variances
    return means + X.mean(axis=0), np.diag(scale)


def polynomial_terms(z, basis, degree):
    """For one or two orthonormal rows of `basis`."""
    u = z @ basis.T
    v = u / np.sqrt(1 + np.sum(u * u, axis=1, keepdims=True) / (4 * len(basis)))
    powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i) if i + j]
    return np.column_stack(
        [u, u * u, u[:, 0] * u[:, -1], *(v[:, 0] ** i * v[:, -1] ** j for i, j in powers)]
    )


def solution_space_save(z, slices, terms):
    fit = fitted(z, terms)
    pairs = zip(classical.by_slice(z, slices), classical.by_slice(fit, slices), strict=True)
    return sum(f * np.sum((second(z) - V - second(fit) + W) ** 2) for (f, _, V), (_, _, W) in pairs)


def box_cox_likelihood(X, powers):
    values = np.column_stack([stats.boxcox(x, a) for x, a in zip(X.T, powers, strict=True)])
    return -len(X) / 2 * log_det(second(centred(values))) + (powers - 1) @ np.log(X).sum(axis=0)


def least_discrepancy(X, slices, d, kept):
    """IRE's minimum over d directions in the first ``kept`` columns; Gamma is unconstrained."""
    n, p = X.shape
    z = np.sqrt(n) * np.linalg.qr(centred(X))[0]
    indicators = centred(np.eye(slices.max() + 1)[slices][:, :-1])
    zeta = indicators.T @ z / n
    terms = (indicators - z @ zeta.T)[:, :, None] * z[:, None]
    root = np.linalg.cholesky(np.linalg.inv(second(terms.reshape(n, -1)))).T

    def at(entries):
        basis = np.r_[entries.reshape(kept, d), np.zeros((p - kept, d))]
        design = root @ np.kron(np.eye(len(zeta)), basis)
        return n * np.linalg.lstsq(design, root @ zeta.ravel())[1][0]

    return optimize.minimize(at, np.linalg.svd(zeta[:, :kept])[2][:d].T.ravel()).fun
