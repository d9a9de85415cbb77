"""How often n_components="auto" is right for the inverse regression methods, on hard samples.

    python bench/automatic_dimension.py noise [--runs 200] [--only SIR SAVE]

Each study prints a Markdown table of percentages, a row at a time.
"""

import argparse
import warnings
import zlib

import numpy as np
from sklearn.base import clone

import suffice
from timing import print_header, print_row

ESTIMATORS = {
    "SIR": suffice.SIR(),
    "OLS": suffice.OLS(),
    "SAVE": suffice.SAVE(),
    "SIRII": suffice.SIRII(),
    "DR": suffice.DirectionalRegression(),
    "PHD": suffice.PHD(),
    "PHD residuals": suffice.PHD(residuals=True),
    "Cumulative SIR": suffice.CumulativeSlicing(),
    "Cumulative DR": suffice.CumulativeSlicing(kind="dr"),
    "CANCOR": suffice.CANCOR(),
    "PFC": suffice.PFC(),
    "CovK": suffice.CovK(),
    "IHT": suffice.IHT(),
    "IRE": suffice.IRE(),
    "ClusterOLS": suffice.ClusterOLS(),
    "Fourier mean": suffice.Fourier(target="mean"),
    "Partial": suffice.Partial(),
    "SAVE shrunk": suffice.SAVE(shrinkage="auto"),
}


def normal(rng, n, p):
    return rng.standard_normal((n, p))


def lognormal(rng, n, p):
    return rng.lognormal(size=(n, p))


def with_dummies(rng, n, p):
    """Beside the p columns, the indicators of levels with 2, 3 and 5 rows."""
    level = rng.permutation(np.repeat(np.arange(4), [n - 10, 2, 3, 5]))
    return np.c_[normal(rng, n, p), np.eye(4)[level, 1:]]


def with_code(rng, n, p):
    """The last column is -999 in 1% of the rows."""
    X = normal(rng, n, p)
    X[rng.choice(n, n // 100, replace=False), -1] = -999
    return X


def sample(draw, n, p, link=lambda x: 0):
    def make(rng):
        X = draw(rng, n, p)
        return X, link(X.T) + 0.5 * rng.standard_normal(n), {}

    return make


def grouped(count, size, link=lambda x: 0):
    """Half of the variance of each column, and of the noise, is common to a group."""

    def make(rng):
        groups = np.repeat(np.arange(count), size)
        both = (normal(rng, count, 7)[groups] + normal(rng, len(groups), 7)) / np.sqrt(2)
        return both[:, 1:], link(both[:, 1:].T) + 0.5 * both[:, 0], {"groups": groups}

    return make


def copied(link=lambda x: 0):
    def make(rng):
        X, y, _ = sample(normal, 200, 6, link)(rng)
        rows = np.repeat(np.arange(200), rng.integers(1, 6, 200))
        return X[rows], y[rows], {}

    return make


def surveyed(link=lambda x: 0):
    def make(rng):
        X, y, _ = sample(normal, 400, 6, link)(rng)
        return X, y, {"sample_weight": rng.integers(500, 3000, 400)}

    return make


def fit(estimator, X, y, arguments):
    return estimator.fit(X, y, **arguments)


def in_batches(order):
    def run(estimator, X, y, _):
        for rows in np.array_split(order(y), 20):
            estimator.partial_fit(X[rows], y[rows])
        return estimator

    return run


def line(x):
    return x[0] + x[1]


def bowl(x):
    return (x[0] + x[1]) ** 2 / 2


def spread_in_noise(rng):
    X = normal(rng, 2000, 6)
    return X, X[:, 0] ** 2 * rng.standard_normal(2000), {}


AS_GIVEN, BY_Y = in_batches(lambda y: np.arange(len(y))), in_batches(np.argsort)
EXTREMES_FIRST = in_batches(lambda y: np.argsort(-abs(y - np.median(y))))

# For each column: how to draw a sample, and how to fit it.
NOISE = {
    "20 x 10": (sample(normal, 20, 10), fit),
    "50 x 20": (sample(normal, 50, 20), fit),
    "100 x 50": (sample(normal, 100, 50), fit),
    "lognormal 100 x 50": (sample(lognormal, 100, 50), fit),
    "lognormal 200 x 10": (sample(lognormal, 200, 10), fit),
    "lognormal 5,000 x 10": (sample(lognormal, 5000, 10), fit),
    "rare dummies": (sample(with_dummies, 500, 5), fit),
    "code -999": (sample(with_code, 500, 6), fit),
}
DEPENDENT = {
    "10 groups of 50": (grouped(10, 50), fit),
    "40 groups of 3": (grouped(40, 3), fit),
    "300 groups of 5": (grouped(300, 5), fit),
    "copies": (copied(), fit),
    "survey weights": (surveyed(), fit),
}
BATCHES = {
    "lognormal, fit": (sample(lognormal, 2000, 8), fit),
    "as given": (sample(lognormal, 2000, 8), AS_GIVEN),
    "sorted by y": (sample(lognormal, 2000, 8), BY_Y),
    "extremes first": (sample(lognormal, 2000, 8), EXTREMES_FIRST),
}


def with_signal(link):
    return {
        "60 x 20": (sample(normal, 60, 20, link), fit),
        "200 x 20": (sample(normal, 200, 20, link), fit),
        "400 x 10": (sample(normal, 400, 10, link), fit),
        "rare dummies": (sample(with_dummies, 500, 5, link), fit),
        "code -999": (sample(with_code, 500, 6, link), fit),
        "5,000 x 10, dummies": (sample(with_dummies, 5000, 10, link), fit),
    }


def dependent_with_signal(link):
    return {
        "100 groups of 5": (grouped(100, 5, link), fit),
        "copies": (copied(link), fit),
        "survey weights": (surveyed(link), fit),
        "extremes first": (sample(normal, 2000, 8, link), EXTREMES_FIRST),
    }


def finds_nothing(fitted, X):
    return fitted.dimension_ == 0


def finds_the_index(fitted, X):
    """One direction, whose scores explain at least half of x1 + x2."""
    explained = np.corrcoef(fitted.transform(X)[:, 0], X[:, 0] + X[:, 1])[0, 1] ** 2
    return fitted.dimension_ == 1 and explained > 0.5


STUDIES = {
    "noise": (NOISE, finds_nothing),
    "dependent": (DEPENDENT, finds_nothing),
    "batches": (BATCHES, finds_nothing),
    "line": (with_signal(line), finds_the_index),
    "bowl": (with_signal(bowl), finds_the_index),
    "dependent_line": (dependent_with_signal(line), finds_the_index),
    "dependent_bowl": (dependent_with_signal(bowl), finds_the_index),
}


def share_right(estimator, case, is_right, runs, seed=0):
    """NaN if the estimator refuses such samples, or cannot take them that way."""
    (make, run), rng, right = case, np.random.default_rng(seed), []
    if run is not fit and not hasattr(estimator, "partial_fit"):
        return np.nan
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for _ in range(runs):
            X, y, arguments = make(rng)
            try:
                right.append(is_right(run(clone(estimator), X, y, arguments), X))
            except suffice.InsufficientDataError:
                return np.nan
    return np.mean(right)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="+", choices=STUDIES)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=ESTIMATORS, default=list(ESTIMATORS))
    args = parser.parse_args()
    for cases, is_right in map(STUDIES.get, args.studies):
        print_header("Estimator", *cases)
        for name in args.only:
            shares = [
                share_right(ESTIMATORS[name], case, is_right, args.runs, zlib.crc32(title.encode()))
                for title, case in cases.items()
            ]
            print_row(name, *("" if np.isnan(s) else f"{100 * s:.0f}" for s in shares))


if __name__ == "__main__":
    main()
