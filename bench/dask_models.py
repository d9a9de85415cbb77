"""What the blocks add to a sample: python bench/dask_models.py [section ...]

Each model is fitted to a sample alone, to Dask blocks with a sample of that size, and to all the
rows in memory. Times are CPU seconds on one thread.
"""

import time

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd

import suffice
from timing import print_header, print_machine, print_row, run_sections

SAMPLE, ROWS = 20_000, 400_000


def compare(name, estimator, X, y, error):
    blocks = (
        dd.from_pandas(X, npartitions=8) if hasattr(X, "iloc") else da.from_array(X, (50_000, -1))
    )
    cells = []
    for rows in ((X[:SAMPLE], y[:SAMPLE]), (blocks, y), (X, y)):
        start = time.process_time()
        estimator.fit(*rows)
        seconds = time.process_time() - start
        cells.append(f"{error(estimator):.3f} ({seconds:.1f} s)")
    print_row(name, *cells)


def six_directions():
    """40 skewed, correlated columns. Returns X, the mean of y, and the directions."""
    rng = np.random.default_rng(5)
    X = rng.gamma(4, 0.5, (ROWS + 20_000, 40)) - 2
    X[:, 1:] += 0.4 * X[:, :-1]
    basis = np.linalg.qr(rng.normal(size=(40, 6)))[0].T
    u = X @ basis.T
    return X, (np.tanh(u) * np.roll(u, 1, axis=1)).sum(axis=1) + np.sin(u[:, 0]), basis


def numbers():
    X, mean, basis = six_directions()
    noise = np.random.default_rng(6).logistic(size=len(X))
    X, new, y, truth = X[:ROWS], X[ROWS:], (mean + noise)[:ROWS], mean[ROWS:]

    def distance(fit):
        return suffice.subspace_distance(fit, basis)

    def root_mean_square(model):
        return np.sqrt(np.mean((model.predict(new) - truth) ** 2))

    def of_probabilities(model):
        return np.sqrt(np.mean((model.predict_proba(new)[:, 1] - 1 / (1 + np.exp(-truth))) ** 2))

    compare("`NetworkReduction()`, distance", suffice.NetworkReduction(), X, y, distance)
    compare("`ReducedRegressor()`, RMSE", suffice.ReducedRegressor(), X, y, root_mean_square)
    compare("`ReducedClassifier()`, RMSE", suffice.ReducedClassifier(), X, y > 0, of_probabilities)


def raw_frame():
    """Eight numbers with gaps, a category of 4 levels, and one of 20,000."""
    rng, n = np.random.default_rng(7), ROWS + 20_000
    X = pd.DataFrame(rng.normal(size=(n, 8))).add_prefix("x")
    shop, kind = (20_000 * rng.random(n) ** 3).astype(int), rng.integers(4, size=n)
    mean = np.sin(X.x0 + X.x1) + X.x2 * (kind - 1.5) / 2 + 0.7 * rng.normal(size=20_000)[shop]
    X = X.assign(x3=X.x3.where(X.x4 < 1.5), shop=np.char.add("s", shop.astype(str)))
    X["kind"], y = np.array(list("abcd"))[kind], (mean + rng.normal(size=n)).to_numpy()

    def error(model):
        return np.sqrt(np.mean((model.predict(X[ROWS:]) - mean[ROWS:]) ** 2))

    compare(
        "`ReducedRegressor()` on a raw frame, RMSE",
        suffice.ReducedRegressor(),
        X[:ROWS],
        y[:ROWS],
        error,
    )


if __name__ == "__main__":
    print_machine()
    print_header("Error", f"{SAMPLE:,} rows", f"blocks of {ROWS:,}", f"{ROWS:,} in memory")
    with dask.config.set({"suffice.sample_rows": SAMPLE, "scheduler": "synchronous"}):
        run_sections(numbers, raw_frame)
