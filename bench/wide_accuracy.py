"""How well the sparse estimators select columns and find directions.

python bench/wide_accuracy.py [sir] [penalties] [mave] [any] [lassosir] [--runs 100]

"lassosir" adds R's LassoSIR, given the true dimension, on the same samples.
"""

import argparse
import warnings

import numpy as np
from scipy.signal import lfilter

import r_lassosir
import suffice
from timing import print_header, print_row


def autoregressive(rng, n, p, rho=0.5):
    noise = rng.standard_normal((n, p))
    noise[:, 0] /= np.sqrt(1 - rho**2)
    return lfilter([np.sqrt(1 - rho**2)], [1, -rho], noise, axis=1)


def blocks(rng, n, p):
    """Blocks of 50 columns with correlation 0.8."""
    shared = rng.standard_normal((n, p // 50)).repeat(50, axis=1)
    return np.sqrt(0.8) * shared + np.sqrt(0.2) * rng.standard_normal((n, p))


def genotypes(rng, n, p):
    rates = rng.uniform(0.05, 0.5, p)
    return (rng.binomial(2, rates, (n, p)) - 2 * rates) / np.sqrt(2 * rates * (1 - rates))


def skewed(rng, n, p):
    return (np.exp(rng.standard_normal((n, p))) - 1.65) / 2.16


def censored(u, e, rng):
    life, end = u[0] + 0.5 * e, rng.normal(0.5, 1.5, len(e))
    return np.c_[np.exp(np.minimum(life, end)), life <= end]


# Each takes the indexes, of unit variance, and standard normal noise.
LINKS = {
    "exp": lambda u, e, rng: np.exp(u[0] * 5**0.5 / 3) + 0.2 * e,
    "linear": lambda u, e, rng: u[0] + 0.3 * e,
    "noisy": lambda u, e, rng: u[0] + e,
    "cubic": lambda u, e, rng: u[0] ** 3 + 0.5 * e,
    "spread": lambda u, e, rng: np.exp(1.5 * u[0]) * e,
    "binary": lambda u, e, rng: u[0] + 0.3 * e > 0,
    "censored": censored,
    "square": lambda u, e, rng: u[0] ** 2 + 0.3 * e,
    "rational": lambda u, e, rng: u[0] / (0.5 + (u[1] + 1.5) ** 2) + 0.2 * e,
    "product": lambda u, e, rng: u[0] * np.exp(u[1]) + 0.2 * e,
    "sum": lambda u, e, rng: u[0] + u[1] ** 2 + 0.3 * e,
    "classes": lambda u, e, rng: np.argmax([*u, 0.3 * e], axis=0).astype(str),
    "noise": lambda u, e, rng: e,
    "rare noise": lambda u, e, rng: np.argsort(e) < len(e) // 10,
}

# The link, the design, n, p, and the number of columns in each index.
SIR_MODELS = [
    ("exp", autoregressive, 200, 5000, [5]),
    ("cubic", autoregressive, 200, 5000, [5]),
    ("linear", autoregressive, 200, 5000, [15]),
    ("noisy", autoregressive, 200, 5000, [5]),
    ("linear", blocks, 200, 5000, [5]),
    ("linear", genotypes, 200, 5000, [5]),
    ("linear", autoregressive, 60, 2000, [3]),
    ("spread", autoregressive, 400, 2000, [4]),
    ("binary", autoregressive, 200, 5000, [5]),
    ("censored", autoregressive, 200, 5000, [5]),
    ("rational", autoregressive, 400, 2000, [3, 3]),
    ("product", autoregressive, 400, 2000, [3, 3]),
    ("classes", autoregressive, 300, 2000, [3, 3]),
    ("noise", autoregressive, 200, 5000, []),
    ("rare noise", skewed, 200, 5000, []),
]
MAVE_MODELS = [
    ("exp", autoregressive, 200, 1000, [5]),
    ("square", autoregressive, 300, 1000, [2]),
    ("square", autoregressive, 200, 20, [4]),
    ("sum", autoregressive, 400, 50, [2, 2]),
    ("rational", autoregressive, 400, 20, [2, 2]),
    ("noise", autoregressive, 200, 1000, []),
]
KERNEL_MODELS = {
    "SIR": ("exp", autoregressive, 200, 20, [5]),
    "SAVE": ("square", autoregressive, 500, 20, [3]),
    "PHD": ("square", autoregressive, 500, 20, [3]),
    "DirectionalRegression": ("sum", autoregressive, 1000, 20, [2, 2]),
}


def draw(model, seed):
    """X, y and the true directions."""
    link, design, n, p, counts = model
    rng = np.random.default_rng(seed)
    X, columns = design(rng, n, p), iter(rng.permutation(p))
    basis = np.zeros((len(counts), p))
    for row, count in zip(basis, counts, strict=True):
        row[[next(columns) for _ in range(count)]] = rng.choice([-1, 1], count) / count**0.5
    return X, LINKS[link](basis @ X.T, rng.standard_normal(n), rng), basis


def report(name, model, runs, directions_of):
    """``directions_of(X, y, d)`` gives rows of loadings; none if it finds nothing."""
    results = []
    for seed in range(runs):
        X, y, basis = draw(model, seed)
        found = directions_of(X, y, len(basis))
        kept, true = found.any(axis=0), basis.any(axis=0)
        error = np.sqrt(len(basis) + len(found))
        if len(basis) and len(found):
            a, b = (np.linalg.qr(rows.T)[0] for rows in (basis, found))
            error = np.sqrt(max(0, error**2 - 2 * np.sum((a.T @ b) ** 2)))
        results.append([kept[true].all(), (kept & ~true).sum(), len(found) == len(basis), error])
    complete, false, right, errors = np.transpose(results)
    link, design, n, p, counts = model
    print_row(
        name,
        f"{link}, {design.__name__}",
        f"{n} x {p}",
        " + ".join(map(str, counts)) or 0,
        f"{complete.mean():.0%}" if counts else "",
        f"{np.median(false):g}, {false.mean():.2f}",
        f"{right.mean():.0%}",
        f"{errors.mean():.3f}" if counts else "",
    )


def of(estimator):
    def directions(X, y, d):
        return estimator.fit(X, y).components_[: estimator.dimension_]

    return directions


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["sir", "penalties", "mave", "any"])
    parser.add_argument("--runs", type=int, default=100)
    arguments = parser.parse_args()
    parts, runs = arguments.parts, arguments.runs
    warnings.simplefilter("ignore", suffice.NoDirectionWarning)
    print_header(
        "Method", "Model", "n x p", "True", "All kept", "False: median, mean", "Right d", "Error"
    )
    for model in SIR_MODELS:
        if "sir" in parts:
            report("SparseSIR", model, runs, of(suffice.SparseSIR()))
        if "lassosir" in parts and model[-1] and model[0] != "censored" and r_lassosir.installed():
            report("LassoSIR", model, runs, lambda X, y, d: r_lassosir.run(X, y, d)[1])
    for penalty in ["lasso", "scad", "dantzig"] if "penalties" in parts else []:
        report(penalty, SIR_MODELS[0], runs, of(suffice.SparseSIR(penalty=penalty)))
    for model in MAVE_MODELS if "mave" in parts else []:
        report("SparseMAVE", model, runs, of(suffice.SparseMAVE()))
    for name, model in KERNEL_MODELS.items() if "any" in parts else []:
        estimator = getattr(suffice, name)(len(model[-1]))
        report(name, model, runs, of(estimator))
        report(f"Sparse({name})", model, runs, of(suffice.Sparse(estimator)))


if __name__ == "__main__":
    main()
