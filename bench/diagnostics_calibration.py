"""Size and power of the diagnostic tests: python bench/diagnostics_calibration.py [runs] [part]."""

import sys
import warnings

import numpy as np
from scipy import stats

import suffice
from suffice import DMAVE, MAVE, SIR
from timing import print_header, print_row


def predictors(kind, rng, n, p):
    X = rng.standard_normal((n, p))
    if kind == "t5":
        X *= np.sqrt(3 / rng.chisquare(5, (n, 1)))
    if kind == "uniform":
        X = rng.uniform(-(3**0.5), 3**0.5, (n, p))
    if kind == "skewed":
        X = rng.exponential(size=(n, p)) - 1
    if kind == "curved":
        X[:, 2] += 0.35 * (X[:, 0] ** 2 - 1)
    if kind == "fanning":
        X[:, 2] *= np.exp(0.3 * X[:, 0])
    return X


KINDS = ["normal", "t5", "uniform", "skewed", "curved", "fanning"]
MODELS = {
    "x1 + e/2": lambda x, e: x[0] + e / 2,
    "x1 + e/20": lambda x, e: x[0] + e / 20,
    "x1 + e exp(x1/2)": lambda x, e: x[0] + e * np.exp(x[0] / 2),
    "x1^2 + e/2": lambda x, e: x[0] ** 2 + e / 2,
    "x1 + e > 0": lambda x, e: np.where(x[0] + e > 0, "a", "b"),
    "rational": lambda x, e: x[0] / (0.5 + (x[1] + 1.5) ** 2) + e / 2,
    "x1 + x2^2/4 + e/2": lambda x, e: x[0] + x[1] ** 2 / 4 + e / 2,
    "x1 + x2 x3/3 + e/2": lambda x, e: x[0] + x[1] * x[2] / 3 + e / 2,
    "x1 + e exp(x2/3)/2": lambda x, e: x[0] + e * np.exp(x[1] / 3) / 2,
    "x1 + e exp(x2)": lambda x, e: x[0] + e * np.exp(x[1]),
}
SIZE = [
    ("x1 + e/2", SIR(1), 50, 5),
    ("x1 + e/2", SIR(1), 500, 10),
    ("x1 + e/2", SIR(1), 500, 50),
    ("x1 + e/2", SIR(1), 5000, 10),
    ("x1 + e/20", SIR(1), 500, 10),
    ("x1 + e exp(x1/2)", SIR(1), 500, 10),
    ("x1 + e > 0", SIR(1), 500, 10),
    ("x1^2 + e/2", MAVE(1), 500, 10),
    ("rational", SIR(2), 500, 10),
    ("rational", DMAVE(2), 500, 10),
]
MEAN = [
    ("x1 + e exp(x2/3)/2", MAVE(1), 500, 10),
    ("x1 + e exp(x2)", MAVE(1), 500, 10),
]
POWER = [
    ("rational", SIR(1), 500, 10),
    ("rational", SIR(1), 500, 50),
    ("x1 + x2^2/4 + e/2", SIR(1), 500, 10),
    ("x1 + x2 x3/3 + e/2", SIR(1), 500, 10),
    ("x1 + e exp(x2/3)/2", MAVE(1), 500, 10),
    ("x1^2 + e/2", SIR(1), 500, 10),
]


def samples(model, kind, n, p, runs):
    for seed in range(runs):
        rng = np.random.default_rng([seed, n, p])
        X = predictors(kind, rng, n, p)
        yield X, MODELS[model](X.T, rng.standard_normal(n))


def conditions(runs):
    print_header("Linearity / constant variance", *KINDS)
    for estimator, n, p in [(SIR(1), 100, 5), (SIR(1), 500, 10), (SIR(1), 5000, 10)]:
        cells = []
        for kind in KINDS:
            found = [
                suffice.check_conditions(estimator, *s)
                for s in samples("x1 + e/2", kind, n, p, runs)
            ]
            rates = np.mean(
                [[c.linearity.p_value <= 0.05, c.constant_variance.p_value <= 0.05] for c in found],
                axis=0,
            )
            cells.append("{:.2f} / {:.2f}".format(*rates))
        print_row(f"{n} x {p}", *cells)


def sufficiency(cases, runs, target="central"):
    print_header("y", "Fit", "n x p", *KINDS)
    for model, estimator, n, p in cases:
        rates = []
        for kind in KINDS:
            tests = [
                suffice.sufficiency_test(estimator, *s, target=target)
                for s in samples(model, kind, n, p, runs)
            ]
            rates.append(f"{np.mean([not test.sufficient for test in tests]):.2f}")
        name = f"{type(estimator).__name__}({estimator.n_components})"
        print_row(model, name, f"{n} x {p}", *rates)


def influence():
    print_header("Fit", "Rank correlation of the approximate and exact angles")
    X, y = next(samples("rational", "normal", 500, 6, 1))
    for estimator in (SIR(2), suffice.SAVE(2), suffice.CumulativeSlicing(2), MAVE(2), DMAVE(2)):
        angles = [suffice.influential_cases(estimator, X, y, n_refits=k).angle for k in (0, 500)]
        print_row(type(estimator).__name__, f"{stats.spearmanr(*angles)[0]:.2f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    parts = {
        "conditions": lambda: conditions(runs),
        "size": lambda: sufficiency(SIZE, runs),
        "mean": lambda: sufficiency(MEAN, runs, "mean"),
        "influence": influence,
        "power": lambda: sufficiency(POWER, runs),
    }
    for name in sys.argv[2:] or parts:
        parts[name]()
