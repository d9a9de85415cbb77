"""The size and power of the test of dependence, and how often dependent rows get a warning."""

import argparse
import time

import numpy as np
from scipy import sparse
from scipy.signal import lfilter

from suffice._data.inputs import read_rows
from suffice._data.sparse import read_sparse
from suffice.validation import dependence_p_value, dependent_rows_warning


def normal(rng, n, p, link=lambda X: 0, noise=1.0):
    X = rng.normal(size=(n, p))
    return read_rows(X, link(X) + noise * rng.normal(size=n))


def rare_class(rng, n, cases, shift):
    y = np.arange(n) < cases
    return read_rows(rng.normal(size=(n, 10)) + shift * np.outer(y, np.arange(10) < 2), y)


def skewed(rng):
    return read_rows(rng.lognormal(0, 1.5, (100, 10)), rng.lognormal(0, 1.5, 100))


def rare_by_rare(rng):
    return read_rows(rng.random((1000, 30)) < 0.02, rng.random(1000) < 0.03)


def oversampled(rng):
    rows = rare_class(rng, 300, 20, 0)
    index = np.repeat(np.arange(300), np.where(rows.y, 14, 1))
    return read_rows(rows.x[index], rows.y[index])


def weighted(rng, of_row):
    rows = normal(rng, 200, 8)
    return rows._replace(weights=of_row(rows))


def table(rng, slope):
    X = rng.integers(0, 2, (3000, 3))
    cells, counts = np.unique(
        np.c_[X, rng.random(3000) < 0.3 + slope * X[:, 0]], axis=0, return_counts=True
    )
    return read_rows(cells[:, :3], cells[:, 3], counts)


def clustered(rng, sizes, p, spread, slope=0.0, given=True):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    values = rng.normal(size=(len(sizes), p + 1))[groups]
    values += spread * rng.normal(size=values.shape)
    y = values[:, p] + slope * values[:, 0]
    return read_rows(values[:, :p], y, groups=groups if given else None)


def series(rng, correlation, given=True):
    values = lfilter([1], [1, -correlation], rng.normal(size=(500, 7)), axis=0)
    return read_rows(values[:, :6], values[:, 6], groups=np.arange(500) // 100 if given else None)


def words(rng, slope):
    X = sparse.random_array((1000, 5000), density=0.01, rng=rng, format="csc")
    y = rng.random(1000) < 0.05 + slope * X[:, :10].sum(axis=1)
    return read_rows(np.empty((0, 1)), y)._replace(x=read_sparse(X))


def ordered(rng, n, p, key, classes=False):
    X = rng.normal(size=(n, p)) + 2 * rng.normal(size=(n, 1))
    y = X[:, 0] + 0.1 * rng.normal(size=n)
    y = np.array([2, 0, 1])[np.digitize(y, [-1, 1])] if classes else y
    order = np.argsort(key(X, y), kind="stable")
    return read_rows(X[order], y[order])


def mixture(rng, clusters):
    which = rng.integers(0, clusters, 300)
    X = rng.normal(size=(clusters, 5))[which] + 0.05 * rng.normal(size=(300, 5))
    return read_rows(X, X[:, 0] + 0.1 * rng.normal(size=300))


NOISE = {
    "normal, 50 x 20": lambda r: normal(r, 50, 20),
    "normal, 60 x 1,000": lambda r: normal(r, 60, 1000),
    "lognormal X and y": skewed,
    "rare dummies, rare class": rare_by_rare,
    "sparse 1,000 x 5,000, rare class": lambda r: words(r, 0),
    "a rare class copied 14 times": oversampled,
    "survey weights": lambda r: weighted(r, lambda _: r.integers(500, 3000, 200).astype(float)),
    "weights that grow with y": lambda r: weighted(r, lambda rows: np.exp(rows.y)),
    "weights that grow with x": lambda r: weighted(r, lambda rows: np.exp(rows.x[:, 0])),
    "table of counts": lambda r: table(r, 0),
    "40 groups of 3 replicates, 200 columns": lambda r: clustered(r, [3] * 40, 200, 0.05),
    "30 groups of 1 to 20": lambda r: clustered(r, r.integers(1, 21, 30), 8, 1),
    "series in 5 blocks": lambda r: series(r, 0.9),
}
SIGNAL = {
    "100 x 40, little noise": lambda r: normal(r, 100, 40, lambda X: X[:, 0] + X[:, 1], 0.05),
    "60 cases in 2,000": lambda r: rare_class(r, 2000, 60, 1.5),
    "8 cases in 500": lambda r: rare_class(r, 500, 8, 1.5),
    "R^2 0.002 in 20,000 rows": lambda r: normal(r, 20_000, 10, lambda X: 0.045 * X[:, 0]),
    "square, 200 x 10": lambda r: normal(r, 200, 10, lambda X: X.sum(axis=1) ** 2 / 10),
    "product, 200 x 10": lambda r: normal(r, 200, 10, lambda X: X[:, 0] * X[:, 1]),
    "one column of 2,000, 100 rows": lambda r: normal(r, 100, 2000, lambda X: X[:, 0]),
    "sparse, 10 columns of 5,000": lambda r: words(r, 1),
    "table of counts": lambda r: table(r, 0.08),
    "30 groups of 1 to 20": lambda r: clustered(r, r.integers(1, 21, 30), 8, 1, 1),
    "5 groups of 100": lambda r: clustered(r, [100] * 5, 8, 3, 0.5),
}
WARNED = {
    "independent, 30 x 1": lambda r: normal(r, 30, 1, lambda X: X[:, 0], 0.01),
    "independent, 300 x 1": lambda r: normal(r, 300, 1, lambda X: X[:, 0], 0.01),
    "independent, 50 x 3": lambda r: normal(r, 50, 3, lambda X: X[:, 0], 0.1),
    "independent, 6 tight clusters": lambda r: mixture(r, 6),
    "sorted by y": lambda r: ordered(r, 200, 5, lambda X, y: y),
    "sorted by y in 4 pieces": lambda r: ordered(
        r, 400, 5, lambda X, y: y + np.arange(400) % 4 * 99
    ),
    "sorted by class": lambda r: ordered(r, 200, 5, lambda X, y: (y + 1) % 3, classes=True),
    "sorted by a column": lambda r: ordered(r, 200, 30, lambda X, y: -X[:, 1]),
    "40 samples scanned 3 times": lambda r: clustered(r, [3] * 40, 200, 0.05, given=False),
    "30 subjects of 10 visits": lambda r: clustered(r, [10] * 30, 8, 0.7, given=False),
    "series, autocorrelation 0.6": lambda r: series(r, 0.6, given=False),
    "series, autocorrelation 0.9": lambda r: series(r, 0.9, given=False),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400)
    runs = parser.parse_args().runs
    for title, cases, count, fires in (
        ("Noise rejected at 0.025", NOISE, runs, lambda rows: dependence_p_value(rows) <= 0.025),
        ("Signal found", SIGNAL, runs // 8, lambda rows: dependence_p_value(rows) <= 0.025),
        ("Warned", WARNED, runs, lambda rows: dependent_rows_warning(rows) is not None),
    ):
        print(f"\n| {title} | Share of {count} | ms |\n|---|---|---|")
        for name, draw in cases.items():
            fired, spent = 0, 0.0
            for seed in range(count):
                rows, start = draw(np.random.default_rng(seed)), time.process_time()
                fired += fires(rows)
                spent += time.process_time() - start
            print(f"| {name} | {fired / count:.1%} | {1000 * spent / count:.2f} |", flush=True)


if __name__ == "__main__":
    main()
