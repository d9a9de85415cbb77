"""The accuracy of the forward methods, beside R's MAVE and a known link.

python bench/forward_accuracy.py subspaces untuned dimension [--cache FOLDER]
"""

import argparse
import warnings
import zlib

import numpy as np
from scipy.optimize import least_squares
from sklearn.exceptions import ConvergenceWarning

import r_mave
import suffice
from suffice.datasets import MODELS, make_dataset
from timing import print_header, print_row

# The dimension, and y from the indices u and two standard normal errors e.
LINKS = {
    "rational": (2, lambda u, e: u[0] / (0.5 + (u[1] + 1.5) ** 2) + 0.5 * e[0]),
    "product": (2, lambda u, e: u[0] * (u[0] + u[1] + 1) + 0.5 * e[0]),
    "three": (3, lambda u, e: u[0] + u[1] ** 2 + 2 * u[0] * np.sin(u[2]) + 0.5 * e[0]),
    "cos": (2, lambda u, e: np.cos(2 * u[0]) + np.cos(u[1]) + 0.2 * e[0]),
    "signlog": (2, lambda u, e: np.sign(2 * u[0] + e[0]) * np.log(abs(2 * u[1] + 4 + e[1]))),
    "spread": (2, lambda u, e: 2 * u[0] + 2 * np.exp(u[1]) * e[0]),
    "squares": (2, lambda u, e: u[0] ** 2 + u[1] ** 2 * e[0]),
}
# Means that played no part in choosing any constant: the dimension, X, the mean, and its noise.
UNTUNED = {
    "cubic": (1, "unif", lambda u: u[0] ** 3 - 2 * u[0], 0.5),
    "softplus": (1, "skew", lambda u: np.logaddexp(0, 3 * u[0]), 0.5),
    "damped": (1, "corr", lambda u: np.sin(3 * u[0]) / (1 + u[0] ** 2), 0.15),
    "root": (1, "t", lambda u: np.arcsinh(4 * u[0]), 0.5),
    "saddle": (2, "disc", lambda u: u[0] ** 2 - u[1] ** 2 + u[0], 0.5),
    "gate": (2, "corr", lambda u: 2 * u[0] / (1 + np.exp(-3 * u[1])), 0.3),
    "hill": (2, "unif", lambda u: np.exp(-((u[0] - 0.5) ** 2) - u[1] ** 2 / 2), 0.05),
    "valley": (2, "skew", lambda u: np.log1p((u[1] - u[0] ** 2 / 2) ** 2) + u[0], 0.3),
    "phase": (2, "t", lambda u: np.sin(u[0] + np.tanh(2 * u[1])) + u[1] / 2, 0.2),
    "largest": (3, "corr", lambda u: np.log(np.exp(2 * u[:3]).sum(axis=0)), 0.3),
}
LINKS |= {
    name: (d, lambda u, e, mean=mean, noise=noise: mean(u) + noise * e[0])
    for name, (d, _, mean, noise) in UNTUNED.items()
}
# A suffix changes X and rotates the basis.
MEAN = (
    ["rational", "product", "sine", "three"],
    ["rational:corr", "rational:skew", "product:t", "product:disc", "three:unif", "cos:corr"],
)
CENTRAL = ["signlog", "spread", "squares"], ["signlog:disc", "spread:t", "squares:unif"]


def sample(name, seed, n=400, p=10):
    rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
    X, e, axes = rng.standard_normal((n, p)), rng.standard_normal(n), np.eye(p)
    link, _, kind = name.partition(":")
    if link == "sine":
        X[:, 2:4] = np.c_[X[:, 0] ** 2, abs(X[:, 1])] + X[:, 2:4] / 2
        return X, np.sin(0.75 * X[:, :4].sum(1)) + 0.3 * e, axes[:4].sum(0, keepdims=True)
    if kind:
        axes = np.linalg.qr(rng.standard_normal((p, p)))[0]
    if kind == "t":
        X = X / np.sqrt(rng.chisquare(5, (n, 1)) / 3)
    elif kind == "skew":  # nearly along the axes, which keeps the indices skewed
        X = rng.exponential(size=(n, p)) - 1
        axes = np.linalg.qr(np.eye(p)[:, rng.permutation(p)] * 0.9 + 0.15 * axes)[0]
    elif kind == "corr":
        X = X @ np.linalg.cholesky(0.5 ** np.abs(np.subtract.outer(range(p), range(p)))).T
    elif kind == "unif":
        X = rng.uniform(-1.73, 1.73, (n, p))
    elif kind == "disc":
        X[:, ::2] = (rng.random((n, (p + 1) // 2)) < 0.3) * 2.2 - 0.66
    d, response = LINKS[link]
    return X, response((X @ axes).T, (e, rng.standard_normal(n))), axes[:, :d].T


def mean_error(fit, name, seeds):
    samples = (sample(name, seed) for seed in range(seeds))
    return np.mean([suffice.subspace_distance(fit(X, y, len(B)), B) for X, y, B in samples])


def subspaces(args):
    if not r_mave.installed():
        return
    ours = {
        "MAVE": suffice.MAVE,
        "DMAVE": suffice.DMAVE,
        "SlicedRegression": suffice.SlicedRegression,
    }
    for peer, groups, names in (
        ("MEANMAVE", MEAN, ["MAVE"]),
        ("CSMAVE", CENTRAL, ["DMAVE", "SlicedRegression"]),
    ):
        print_header("model", f"R's {peer}", *(f"{name} (ratio)" for name in names))
        for group in groups:
            ratios = []
            for model in group:
                theirs = mean_error(
                    lambda X, y, d, peer=peer: r_mave.directions(X, y, peer, d, folder=args.cache),
                    model,
                    args.seeds,
                )
                errors = [
                    mean_error(
                        lambda X, y, d, m=ours[name]: m(d).fit(X, y).components_, model, args.seeds
                    )
                    for name in names
                ]
                ratios.append(np.divide(errors, theirs))
                print_row(model, f"{theirs:.3f}", *(f"{e:.3f} ({e / theirs:.2f})" for e in errors))
            print_row("geometric mean", "", *np.exp(np.log(ratios).mean(axis=0)).round(2))


def with_known_link(mean, X, y, basis):
    """Least squares for a link that is known, from the true basis: what no method can beat."""

    def residuals(values):
        return mean(values.reshape(basis.shape) @ X.T) - y

    return least_squares(residuals, basis.ravel()).x.reshape(basis.shape)


def untuned(args):
    peers = ["known link"] + ["R's MEANMAVE"] * r_mave.installed()
    print_header("model", "MAVE", *(f"{peer} (ratio)" for peer in peers))
    ratios = []
    for name, (d, kind, mean, _) in UNTUNED.items():
        errors = []
        for X, y, basis in (sample(f"{name}:{kind}", seed) for seed in range(args.seeds)):
            found = [suffice.MAVE(d).fit(X, y), with_known_link(mean, X, y, basis)]
            found += [r_mave.directions(X, y, "MEANMAVE", d, folder=args.cache) for _ in peers[1:]]
            errors.append([suffice.subspace_distance(each, basis) for each in found])
        ours, *theirs = np.mean(errors, axis=0)
        ratios.append(ours / theirs)
        print_row(f"{name}:{kind}", f"{ours:.3f}", *(f"{e:.3f} ({ours / e:.2f})" for e in theirs))
    print_row("geometric mean", "", *np.exp(np.log(ratios).mean(axis=0)).round(2))


def dimension(args):
    """How often "auto" is right, too low and too high, over the models of make_dataset."""
    kinds = "normal", "correlated", "t", "mixed"
    print_header("method", "n", "right", "too low", "too high")
    for method, truth in ((suffice.MAVE, "mean_basis"), (suffice.DMAVE, "basis")):
        for n in (200, 800):
            samples = (
                make_dataset(model, n, predictors=kinds[seed % 4], random_state=100 + seed)
                for model in MODELS
                for seed in range(args.seeds)
            )
            gaps = [method().fit(s.X, s.y).dimension_ - len(getattr(s, truth)) for s in samples]
            shares = (np.mean(np.sign(gaps) == side) for side in (0, -1, 1))
            print_row(method.__name__, n, *(f"{share:.1%}" for share in shares))


if __name__ == "__main__":
    sections = {f.__name__: f for f in (subspaces, untuned, dimension)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(sections))
    parser.add_argument("--cache", help="a folder in which to keep R's results")
    parser.add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    warnings.simplefilter("ignore", suffice.NoDirectionWarning)
    for section in arguments.sections:
        sections[section](arguments)
