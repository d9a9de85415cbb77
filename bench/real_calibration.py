"""The default tests and intervals, with X from real tables and a simulated y.

    python bench/real_calibration.py TABLE.csv ... [--methods SIR,MAVE] [--links tanh,exp]

Each sample is 350 to 1,000 rows and ten columns of a table, with text coded as dummies. The first
three columns make the index u, the next two make v, and the last two are tested as idle. With no
tables, X is normal.
"""

import argparse
import time
import warnings

import numpy as np
import pandas as pd

import suffice

COLUMNS = 10
METHODS = {
    "SIR": suffice.SIR,
    "DR": suffice.DirectionalRegression,
    "MAVE": suffice.MAVE,
    "DMAVE": suffice.DMAVE,
}
# The dimension, and y from the standardised indices and standard normal noise.
LINKS = {
    "tanh": (1, lambda u, v, e: u + np.tanh(2 * u) + e / 2),
    "fan": (1, lambda u, v, e: u + e * (0.3 + np.abs(u) / 2)),
    "binary": (1, lambda u, v, e: 1.0 * (2 * (u - np.median(u)) + e > 0)),
    "two": (2, lambda u, v, e: u + 2 * np.tanh(v) ** 2 + e / 3),
    "groups": (1, lambda u, v, e: u + np.tanh(2 * u) + e / 2),
    "rare": (1, lambda u, v, e: u + np.tanh(2 * u) + e / 2),
    # These played no part in the design.
    "softplus": (1, lambda u, v, e: np.logaddexp(0, 2 * u) + e / 2),
    "wave": (1, lambda u, v, e: u + np.sin(2 * u) / 2 + 0.4 * e),
    "product": (2, lambda u, v, e: np.tanh(u) * (1.5 + np.tanh(2 * v)) + e / 4),
}


def read_table(path):
    frame = pd.read_csv(path).dropna(axis=1)
    few = [name for name in frame if frame[name].dtype.kind in "fiub" or frame[name].nunique() < 12]
    table = pd.get_dummies(frame[few], drop_first=True).drop_duplicates().to_numpy(float)
    if table.shape[1] < COLUMNS:
        raise SystemExit(f"{path} has fewer than {COLUMNS} complete columns.")
    return table


def predictors(table, rng):
    """Standardised columns of full rank. Those that y depends on take several values."""
    n = int(rng.integers(350, 1001))
    if table is None:
        return rng.standard_normal((n, COLUMNS))
    rows = table[rng.permutation(len(table))[:n]]
    rows = rows[:, np.ptp(rows, axis=0) > 0]
    commonest = np.array([np.unique(each, return_counts=True)[1].max() for each in rows.T])
    varied = np.flatnonzero(commonest < 0.7 * len(rows))
    while True:
        active = rng.choice(varied, 5, replace=False)
        idle = rng.choice(np.setdiff1d(range(rows.shape[1]), active), COLUMNS - 5, replace=False)
        X = rows[:, np.r_[active, idle]]
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        if np.linalg.svd(X, compute_uv=False)[-1] > 0.02 * len(X) ** 0.5:
            return X


def sample(table, link, rng):
    """X, y, the groups, and the basis with the pivots 0 and 3."""
    (d, response), X, groups = LINKS[link], predictors(table, rng), None
    e = rng.standard_normal(len(X))
    if link == "groups":  # eight rows each, which share half of the noise and an idle column
        groups = np.arange(len(X)) // 8
        X[:, -1], e = X[groups, -1], (e + rng.standard_normal(len(X))[groups]) / 2**0.5
    if link == "rare":
        X[:, -1] = np.arange(len(X)) < rng.integers(1, 6)
    basis = np.zeros((2, COLUMNS))
    basis[0, :3], basis[1, 3:5] = [1, 0.7, 0.5], [1, -0.5]
    u, v = ((each - each.mean()) / each.std() for each in basis @ X.T)
    return X, response(u, v, e), groups, basis[:d]


def outcomes(make, X, y, groups, basis, wanted):
    """The coverage, the rejections of idle and of weak columns, and what is said of d."""
    d, found = len(basis), {}
    fit = make(d).fit(X, y, groups=groups)
    if "infer" in wanted:
        ci = suffice.infer(fit, X, y, pivots=[0, 3][:d], groups=groups, random_state=0)
        held = (ci.lower <= basis) & (basis <= ci.upper)
        found["coverage"] = np.delete(held, ci.pivots, axis=1).mean()
    if "columns" in wanted:
        found["size"] = suffice.coordinate_test(fit, X, y, [8, 9], groups=groups).p_value <= 0.05
    if "dimension" in wanted:
        test = suffice.dimension_test(fit, X, y, max_dimension=d, groups=groups, random_state=0)
        found["d rejected"], found["d right"] = test.p_value[d] <= 0.05, test.dimension == d
    if "importance" in wanted:
        p_values = suffice.importance(fit, X, y, groups=groups).p_value
        found["idle flagged"], found["real flagged"] = (
            np.mean(p_values[5:] <= 0.05),
            p_values[0] <= 0.05,
        )
    return found


def attempt(*arguments):
    """The outcomes, unless a method refuses the sample, as it does for a wild cell."""
    try:
        return {**outcomes(*arguments), "refused": False}
    except ValueError:
        return {"refused": True}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*")
    parser.add_argument("--methods", default="SIR,MAVE")
    parser.add_argument("--links", default="tanh,fan,binary,two,groups,rare")
    parser.add_argument("--what", default="infer,columns,dimension")
    parser.add_argument("--samples", type=int, default=200)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    tables = [read_table(path) for path in args.tables] or [None]
    for method in args.methods.split(","):
        for link in args.links.split(","):
            rng, start = np.random.default_rng(0), time.process_time()
            samples = (sample(tables[k % len(tables)], link, rng) for k in range(args.samples))
            found = pd.DataFrame(attempt(METHODS[method], *each, args.what) for each in samples)
            milliseconds = 1000 * (time.process_time() - start) / args.samples
            rates = (100 * found.astype(float).mean()).round(1).to_dict()
            print(method, link, rates, f"{milliseconds:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
