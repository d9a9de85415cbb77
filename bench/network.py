"""AutoReduction and NetworkReduction on simulated models: many directions or columns, noise, speed.

python bench/network.py [directions] [columns] [noise] [speed]
"""

import time
import warnings

import numpy as np
from threadpoolctl import threadpool_limits

import suffice
from timing import print_header, print_machine, print_row, run_sections

CURVES = [np.sin, np.abs, np.tanh, lambda u: np.exp(-(u**2)), np.square, lambda u: np.cos(2 * u)]


def chain(u):
    return np.sin(1.5 * u[:, 0]) + np.sum(np.tanh(u) * np.roll(u, 1, axis=1), axis=1)


def additive(u):
    terms = [CURVES[k % len(CURVES)](u[:, k]) for k in range(u.shape[1])]
    return sum(term / term.std() for term in terms)


def largest(u):
    return np.abs(u).max(axis=1)


def bumps(u):
    centres = np.random.default_rng(0).normal(size=(3 * u.shape[1], u.shape[1]))
    return sum((-1) ** k * np.exp(-np.mean((u - c) ** 2, axis=1)) for k, c in enumerate(centres))


def simulate(link, n, p, d, seed=0):
    """Correlated, skewed columns; a random basis; noise of 0.3 of the signal's spread."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    for j in range(1, p):
        X[:, j] = 0.5 * X[:, j - 1] + np.sqrt(0.75) * X[:, j]
    X += 0.15 * X**2
    basis = np.linalg.qr(rng.normal(size=(p, d)))[0]
    u = X @ basis
    signal = link((u - u.mean(axis=0)) / u.std(axis=0))
    return X, signal + 0.3 * signal.std() * rng.normal(size=n), basis.T


def timed_fit(method, X, y):
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        start = time.process_time()
        return method.fit(X, y), time.process_time() - start


def error_of(fit, basis):
    """The root mean squared sine of the principal angles; a missing direction counts as 1."""
    found = np.linalg.qr(fit.components_[: len(basis)].T)[0]
    return np.sqrt(max(0, 1 - np.sum((basis @ found) ** 2) / len(basis)))


def compare(cases, methods):
    print_header("Model", "n x p", "d", *(f"{name}: d, error, seconds" for name in methods))
    for link, n, p, d in cases:
        X, y, basis = simulate(link, n, p, d)
        fits = [timed_fit(make(d), X, y) for make in methods.values()]
        cells = [f"{f.dimension_}, {error_of(f, basis):.3f}, {spent:.1f}" for f, spent in fits]
        print_row(link.__name__, f"{n:,} x {p}", d, *cells)


METHODS = {
    "Auto": lambda d: suffice.AutoReduction(),
    "Network": lambda d: suffice.NetworkReduction(),
    "MAVE(d)": suffice.MAVE,
}


def directions():
    small = [(link, 5_000, 20, d) for link in (chain, additive) for d in (3, 6)]
    large = [(link, 20_000, 40, 12) for link in (chain, additive, largest, bumps)]
    compare([*small, *large], METHODS)


def columns():
    shapes = [(5_000, 200), (15_000, 300), (15_000, 500)]
    compare([(link, n, p, 3) for n, p in shapes for link in (chain, additive)], METHODS)


def noise():
    print_header("n x p", "y", "Samples of 40 with d = 0")
    rng = np.random.default_rng(0)
    for n, p in [(100, 5), (300, 30), (2_000, 10), (100, 1_500)]:
        for kind, draw in {
            "normal": rng.normal,
            "labels": lambda size: rng.choice(list("abc"), size),
        }.items():
            samples = ((rng.normal(size=(n, p)), draw(size=n)) for _ in range(40))
            found = [timed_fit(suffice.NetworkReduction(), *xy)[0].dimension_ for xy in samples]
            print_row(f"{n:,} x {p:,}", kind, found.count(0))


def speed():
    shapes = [(300, 5), (15_000, 300), (1_000_000, 20), (200, 20_000)]
    compare(
        [(additive, n, p, 2) for n, p in shapes],
        {name: METHODS[name] for name in ("Auto", "Network")},
    )


if __name__ == "__main__":
    print_machine()
    run_sections(directions, columns, noise, speed)
