"""Envelope likelihoods and asymptotic variances as the papers write them, in plain NumPy."""

import numpy as np
from scipy.linalg import null_space
from scipy.optimize import minimize
from scipy.special import gammaln


def covariance(a, b=None):
    b = a if b is None else b
    return (a - a.mean(axis=0)).T @ (b - b.mean(axis=0)) / len(a)


def residuals(Y, X):
    design = np.c_[np.ones(len(X)), X]
    return Y - design @ np.linalg.lstsq(design, Y)[0]


def logdet(matrix):
    return np.linalg.slogdet(matrix)[1]


def objective(G, M, S):
    return logdet(G.T @ M @ G) + logdet(G.T @ np.linalg.solve(S, G)) - 2 * logdet(G.T @ G)


def least_objective(M, S, k, starts, seed=0):
    """The lowest of BFGS's minima from random starts."""
    rng, N = np.random.default_rng(seed), np.linalg.inv(S)

    def both(flat):
        G = flat.reshape(-1, k)
        terms = [(1, M @ G), (1, N @ G), (-2, G)]
        gradient = sum(2 * c * AG @ np.linalg.inv(G.T @ AG) for c, AG in terms)
        return objective(G, M, S), gradient.ravel()

    return min(minimize(both, rng.normal(size=len(M) * k), jac=True).fun for _ in range(starts))


def normal_log_likelihood(n, J, *covariances):
    size = sum(map(len, covariances))
    return -n / 2 * (size * (1 + np.log(2 * np.pi)) + J + sum(map(logdet, covariances)))


def turning(eta, G0, A, own, other):
    information = A + np.kron(own, np.linalg.inv(other)) + np.kron(np.linalg.inv(own), other)
    side = np.kron(eta.T, G0)
    return side @ np.linalg.solve(information - 2 * np.eye(len(A)), side.T)


def response(X, Y, G):
    """The coefficients, standard errors and log likelihood at the orthonormal columns G."""
    n, G0 = len(X), null_space(G.T)
    S, M, Sy = covariance(X), covariance(residuals(Y, X)), covariance(Y)
    eta = G.T @ np.linalg.solve(S, covariance(X, Y)).T
    own, other = G.T @ M @ G, G0.T @ Sy @ G0
    avar = np.kron(np.linalg.inv(S), G @ own @ G.T)
    avar += turning(eta, G0, np.kron(eta @ S @ eta.T, np.linalg.inv(other)), own, other)
    errors = np.sqrt(np.diag(avar) / n).reshape(X.shape[1], -1).T
    return G @ eta, errors, normal_log_likelihood(n, objective(G, M, Sy), Sy)


def predictor(X, Y, G):
    n, G0, S = len(X), null_space(G.T), covariance(X)
    own, other = G.T @ S @ G, G0.T @ S @ G0
    eta, C = np.linalg.solve(own, G.T @ covariance(X, Y)), covariance(residuals(Y, X @ G))
    avar = np.kron(C, G @ np.linalg.solve(own, G.T))
    avar += turning(eta, G0, np.kron(eta @ np.linalg.solve(C, eta.T), other), own, other)
    J = objective(G, covariance(residuals(X, Y)), S)
    errors = np.sqrt(np.diag(avar) / n).reshape(Y.shape[1], -1)
    return (G @ eta).T, errors, normal_log_likelihood(n, J, S, covariance(Y))


def regression_log_likelihood(model, eta, y, ties="efron"):
    if model == "logistic":
        return np.sum(y * eta - np.logaddexp(0, eta))
    if model == "poisson":
        return np.sum(y * eta - np.exp(eta) - gammaln(y + 1))
    time, event, total = y[:, 0], y[:, 1] == 1, 0
    for t in np.unique(time[event]):
        tied = eta[event & (time == t)]
        removed = np.arange(len(tied)) / len(tied) * (ties == "efron") * np.exp(tied).sum()
        total += tied.sum() - np.log(np.exp(eta[time >= t]).sum() - removed).sum()
    return total


def generalised(model, X, y, G, coef, intercept, ties="efron"):
    S = covariance(X)
    fitted = regression_log_likelihood(model, X @ coef + intercept, y, ties)
    return fitted - len(X) / 2 * (objective(G, S, S) + logdet(S))


def hessian(function, point, step=1e-4):
    moves = step * np.eye(len(point))
    corners = [(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]
    return np.array(
        [
            [sum(sign * function(point + s * a + t * b) for s, t, sign in corners) for a in moves]
            for b in moves
        ]
    ) / (4 * step**2)
