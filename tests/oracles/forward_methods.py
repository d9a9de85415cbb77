"""The forward methods as their papers state them, over all pairs of rows."""

import numpy as np


def local_linear(index, y, weights, bandwidth, at):
    """Value and gradient at ``at`` of the weighted fit with the library's kernel and ridge."""
    offsets = index - at
    kernel = weights * (1 + ((offsets / bandwidth) ** 2).sum(axis=1) / 32) ** -16
    design = np.c_[np.ones(len(index)), offsets]
    normal = design.T * kernel @ design + np.diag(np.r_[0, 0.1 * bandwidth**2])
    coefficients = np.linalg.solve(normal, design.T * kernel @ y)
    return coefficients[0], coefficients[1:]


def _weights(offsets, bandwidth):
    kernel = np.exp(-0.5 * (offsets**2).sum(axis=2) / bandwidth**2)
    return kernel / kernel.sum(axis=1, keepdims=True)


def _local_fits(offsets, weights, responses):
    n, _, k = offsets.shape
    design = np.concatenate([np.ones((n, n, 1)), offsets], axis=2)
    weighted = (design * weights[:, :, None]).transpose(0, 2, 1)
    ridge = np.diag(np.r_[0, np.ones(k)]) / n
    fits = np.linalg.solve(weighted @ design + ridge, weighted @ responses)
    return fits[:, 0], fits[:, 1:]


def _mave(X, responses, d, passes=20):
    """Xia, Tong, Li & Zhu (2002): from OPG, alternate the local fits with the basis."""
    n, p = X.shape
    whitener = np.linalg.inv(np.linalg.cholesky(np.cov(X.T, bias=True))).T
    z = (X - X.mean(axis=0)) @ whitener
    offsets = z[None] - z[:, None]  # [anchor, row]
    bandwidth = 2.34 * n ** (-1 / (p + 6))
    slopes = _local_fits(offsets, _weights(offsets, bandwidth), responses)[1]
    basis = np.linalg.eigh(np.einsum("jak,jbk->ab", slopes, slopes))[1][:, -d:]
    for _ in range(passes):
        bandwidth = max(bandwidth * n ** (-1 / (2 * (p + 6))), 1.2 * n ** (-1 / (d + 4)))
        weights = _weights(offsets @ basis, bandwidth)
        levels, slopes = _local_fits(offsets @ basis, weights, responses)
        weighted = (offsets * weights[:, :, None]).transpose(0, 2, 1)
        normal = np.einsum(
            "jab,jst->asbt", slopes @ slopes.transpose(0, 2, 1), weighted @ offsets, optimize=True
        )
        products = weighted @ responses - weighted.sum(axis=2)[:, :, None] * levels[:, None]
        right = np.einsum("jak,jsk->as", slopes, products)
        solution = np.linalg.solve(normal.reshape(d * p, d * p), right.ravel())
        basis = np.linalg.qr(solution.reshape(d, p).T)[0]
    return (whitener @ basis).T


def mave(X, y, d):
    return _mave(X, y[:, None], d)


def dmave(X, y, d):
    """Xia (2007): the responses are kernels in y, here at 20 of its quantiles."""
    y = y / y.std()
    centres = np.quantile(y, (np.arange(20) + 0.5) / 20)
    return _mave(X, np.exp(-0.5 * ((y[:, None] - centres) / len(y) ** -0.2) ** 2), d)
