"""The default tests and intervals, with X from real tables and a simulated y.

    python bench/real_calibration.py TABLE.csv ... [--methods SIR,MAVE] [--links tanh,fan]

Each sample is 350 to 1,000 rows and ten columns of a table, with text coded as dummies. The first
three columns make the index u, the next two make v, and the last two are tested as idle. With no
tables, X is normal. "power" gives the last column a loading that a test of level 5% would find in
60% of samples if it knew the link, and compares the default test with the method's own.
"""

import argparse
import time
import warnings

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline

import suffice

COLUMNS = 10
METHODS = {
    "SIR": suffice.SIR,
    "DR": suffice.DirectionalRegression,
    "PHD": suffice.PHD,
    "IRE": suffice.IRE,
    "Partial": lambda d: suffice.Partial(suffice.SIR(d)),
    "MAVE": suffice.MAVE,
    "DMAVE": suffice.DMAVE,
    "OPG": suffice.OPG,
    "Semiparametric": suffice.Semiparametric,
    "EfficientScore": suffice.EfficientScore,
    "Network": suffice.NetworkReduction,
    "Krylov": suffice.Krylov,
    "SparseSIR": suffice.SparseSIR,
    "Screened": lambda d: make_pipeline(suffice.SIS(20), suffice.SIR(d)),
    "Envelope": lambda d: suffice.PredictorEnvelope(),
    "Auto": lambda d: suffice.AutoReduction(),
}
# The dimension, and y from the standardised indices and standard normal noise.
LINKS = {
    "tanh": (1, lambda u, v, e: u + np.tanh(2 * u) + e / 2),
    "fan": (1, lambda u, v, e: u + e * (0.3 + np.abs(u) / 2)),
    "binary": (1, lambda u, v, e: 1.0 * (2 * (u - np.median(u)) + e > 0)),
    "two": (2, lambda u, v, e: u + 2 * np.tanh(v) ** 2 + e / 3),
    "groups": (1, lambda u, v, e: u + np.tanh(2 * u) + e / 2),
    "rare": (1, lambda u, v, e: u + np.tanh(2 * u) + e / 2),
    # For Partial: three levels, which go with X, and each have their own link.
    "levels": (1, lambda u, v, e: u + np.tanh(2 * u) + e / 2),
    # For the envelope, whose coefficients need a linear mean.
    "line": (1, lambda u, v, e: u + e / 2),
    "line-fan": (1, lambda u, v, e: u + e * (0.5 + 0.3 * np.tanh(u)) * np.hypot(1, v / 2)),
    "line-groups": (1, lambda u, v, e: u + e / 2),
    "line-rare": (1, lambda u, v, e: u + e / 2),
    # These confirm the design.
    "softplus": (1, lambda u, v, e: np.logaddexp(0, 2 * u) + e / 2),
    "wave-fan": (1, lambda u, v, e: u + np.sin(2 * u) / 2 + e * (0.5 + 0.3 * np.tanh(u))),
    "skew-binary": (1, lambda u, v, e: 1.0 * (np.arcsinh(3 * (u - np.quantile(u, 0.7))) + e > 0)),
    "product": (2, lambda u, v, e: np.tanh(u) * (1.5 + np.tanh(2 * v)) + e / 4),
    "steep": (1, lambda u, v, e: np.logaddexp(0, u) ** 2.5 + e / 2),
    "decay": (1, lambda u, v, e: np.exp(-u / 2) + e / 4),
    "logistic": (1, lambda u, v, e: 3 / (1 + np.exp(1 - 2 * u)) + e / 2),
    "arcsinh-groups": (1, lambda u, v, e: np.arcsinh(2 * u) + e / 2),
    "softplus-levels": (1, lambda u, v, e: np.logaddexp(0, 2 * u) + e / 2),
    "product-levels": (2, lambda u, v, e: np.tanh(u) * (1.5 + np.tanh(2 * v)) + e / 4),
    "arcsinh-rare": (1, lambda u, v, e: np.arcsinh(2 * u) + e / 2),
}
_SHIFT = 2.21  # standard errors, at which a two-sided test of level 5% has the power 60%


def read_table(path):
    """The columns that are nearly complete, in the rows that have them all."""
    frame = pd.read_csv(path)
    frame = frame.loc[:, frame.isna().mean() < 0.1].dropna()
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
    for _ in range(1000 if len(varied) >= 5 else 0):
        active = rng.choice(varied, 5, replace=False)
        idle = rng.choice(np.setdiff1d(range(rows.shape[1]), active), COLUMNS - 5, replace=False)
        X = rows[:, np.r_[active, idle]]
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        if np.linalg.svd(X, compute_uv=False)[-1] > 0.02 * len(X) ** 0.5:
            return X
    raise SystemExit("A table lacks ten independent columns, of which five take several values.")


def sample(table, link, rng, extra=0, weak=False):
    """X, y, the groups, and the basis with the pivots 0 and 3.

    ``extra`` idle columns each mix one of the ten with noise. ``weak`` is for the power.
    """
    (d, response), X, groups = LINKS[link], predictors(table, rng), None
    n = len(X)
    e = rng.standard_normal(n)
    if link.endswith("groups"):  # eight rows each, which share half of the noise and an idle column
        groups = np.arange(n) // 8
        X[:, -1], e = X[groups, -1], (e + rng.standard_normal(n)[groups]) / 2**0.5
    if link.endswith("rare"):
        X[:, -1] = np.arange(n) < rng.integers(1, 6)
    basis = np.zeros((2, COLUMNS + extra))
    basis[0, :3], basis[1, 3:5] = [1, 0.7, 0.5], [1, -0.5]
    u, v = ((each - each.mean()) / each.std() for each in basis[:, :COLUMNS] @ X.T)
    if weak:
        slope = (response(u + 0.1, v, e) - response(u - 0.1, v, e)) / 0.2
        noise = np.std(response(u, v, e) - response(u, v, 0 * e))
        own = np.linalg.inv(np.cov(X.T))[-1, -1] ** -0.5
        u = u + _SHIFT * noise / (own * np.linalg.norm(slope)) * X[:, -1]
    if extra:
        mixed = 0.5 * X[:, np.arange(extra) % COLUMNS] * (np.arange(extra) < 3 * COLUMNS)
        X = np.c_[X, mixed + rng.standard_normal((n, extra))]
    if link.endswith("levels"):
        groups = np.digitize(np.tanh(X[:, 4] + X[:, -1]) + rng.standard_normal(n), [-0.5, 0.8])
        return X, response(np.where(groups == 1, -u, u), v, e) + groups, groups, basis[:d]
    return X, response(u, v, e), groups, basis[:d]


def outcomes(make, X, y, groups, basis, wanted):
    """What each of the wanted functions says of one sample."""
    d, found, given = len(basis), {}, {"groups": groups, "random_state": 0}
    fit = make(d).fit(X, y) if groups is None else make(d).fit(X, y, groups=groups)
    chosen = fit.dimension_ if isinstance(fit, suffice.AutoReduction) else d
    if "infer" in wanted and chosen == d:
        ci = suffice.infer(fit, X, y, pivots=[0, 3][:d], **given)
        found["coverage"] = ((ci.lower <= basis) & (basis <= ci.upper))[ci.std_error > 0].mean()
    if "coefficients" in wanted:
        ci, slopes = fit.intervals(), basis[0] / np.std(X @ basis[0])
        found["coverage"] = np.mean((ci.lower <= slopes) & (slopes <= ci.upper))
    if "columns" in wanted:
        found["size"] = suffice.coordinate_test(fit, X, y, [8, 9], **given).p_value <= 0.05
    if "elimination" in wanted:
        found["idle kept"] = np.isin(
            range(5, 10), suffice.backward_elimination(fit, X, y, **given).kept
        ).mean()
    if "dimension" in wanted:
        test = suffice.dimension_test(fit, X, y, max_dimension=d, **given)
        found["d rejected"], found["d right"] = test.p_value[d] <= 0.05, test.dimension == d
    if "importance" in wanted:
        p_values = suffice.importance(fit, X, y, groups=groups).p_value
        found["idle flagged"] = np.mean(p_values[5:] <= 0.05)
        found["real flagged"] = p_values[0] <= 0.05
    if "power" in wanted:
        own = "weighted_chi2" if fit.offers().classical else "wald"
        for name, method in {"power": None, "own power": own}.items():
            found[name] = (
                suffice.coordinate_test(fit, X, y, 9, method=method, **given).p_value <= 0.05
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
    parser.add_argument("--methods", default="SIR,MAVE", help=", ".join(METHODS))
    parser.add_argument("--links", default="tanh,fan,binary,two,groups,rare", help=", ".join(LINKS))
    parser.add_argument(
        "--what",
        default="infer,columns,dimension",
        help="or elimination, importance, power, coefficients",
    )
    parser.add_argument("--samples", type=int, default=200)
    parser.add_argument("--extra", type=int, default=0, help="further idle columns")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    tables = [read_table(path) for path in args.tables] or [None]
    for method in args.methods.split(","):
        for link in args.links.split(","):
            rng, start = np.random.default_rng(list(link.encode())), time.process_time()
            samples = (
                sample(tables[k % len(tables)], link, rng, args.extra, "power" in args.what)
                for k in range(args.samples)
            )
            found = pd.DataFrame(attempt(METHODS[method], *each, args.what) for each in samples)
            milliseconds = 1000 * (time.process_time() - start) / args.samples
            rates = (100 * found.astype(float).mean()).round(1).to_dict()
            print(method, link, rates, f"{milliseconds:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
