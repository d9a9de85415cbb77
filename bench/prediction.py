"""The default predictors beside their peers: intervals, simulators and survival.

python bench/prediction.py intervals simulators survival [--seeds N]
python bench/prediction.py cohort --csv FILE --time NAME --event "EXPRESSION" [--drop NAME ...]
"""

import argparse
import time
import warnings

import numpy as np
import pandas as pd
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from simulators import SIMULATORS, runs
from suffice.datasets import make_dataset
from timing import print_header, print_row


def coverage(model, X, y):
    lower, upper = model.predict_interval(X, 0.9)
    return np.mean((lower <= y) & (y <= upper))


def intervals(args):
    print_header("model", "n x p", "rows", "reduction", "coverage of 90% intervals")
    for model, n, p, scans, reduction in (
        ("y0", 100, 5, 1, suffice.MAVE(1)),
        ("y0", 100, 50, 1, suffice.SIR(1)),
        ("y0", 100, 50, 1, None),
        ("y3", 500, 10, 1, suffice.DMAVE(2)),
        ("rational", 500, 10, 1, None),
        ("y0", 100, 8, 3, None),
    ):
        shares = []
        for seed in range(args.seeds):
            data, groups = make_dataset(model, n + 1000, p, random_state=seed), np.arange(n)
            groups = groups.repeat(scans)
            jitter = 0.05 * (scans > 1) * np.random.default_rng(seed).normal(size=(n * scans, p))
            fit = suffice.ReducedRegressor(reduction)
            fit.fit(data.X[groups] + jitter, data.y[groups], groups=groups)
            shares.append(coverage(fit, data.X[n:], data.y[n:]))
        rows = "independent" if scans == 1 else f"{scans} scans of each, with `groups`"
        print_row(model, f"{n} x {p}", rows, reduction or "default", f"{np.mean(shares):.1%}")


def gaussian_process(p):
    kernel = ConstantKernel(1, (1e-2, 1e6)) * RBF(np.full(p, p**0.5), (1e-1, 1e4))
    noise = WhiteKernel(1e-4, (1e-10, 1))
    return make_pipeline(
        StandardScaler(), GaussianProcessRegressor(kernel + noise, normalize_y=True)
    )


def simulators(args):
    print_header(
        "RMSE, % of sd",
        "inputs",
        "default",
        "kernel on the inputs",
        "Gaussian process",
        "with gradients",
    )
    for name in SIMULATORS:
        errors = []
        for seed in range(args.seeds):
            (X, y, gradients), (new, truth, _) = (
                runs(name, 100, seed),
                runs(name, 1000, 1000 + seed),
            )
            fits = (
                suffice.ReducedRegressor().fit(X, y),
                suffice.ReducedRegressor(StandardScaler(), link="kernel").fit(X, y),
                gaussian_process(X.shape[1]).fit(X, y),
                suffice.ReducedRegressor().fit(X, y, gradients=gradients),
            )
            errors.append(
                [np.sqrt(np.mean((f.predict(new) - truth) ** 2)) / truth.std() for f in fits]
            )
        print_row(name, X.shape[1], *(f"{100 * e:.2g}" for e in np.exp(np.log(errors).mean(0))))


def concordance(risk, y):
    first = (y[:, 1] == 1)[:, None] & (y[:, :1] < y[:, 0])
    return ((risk[:, None] > risk) + 0.5 * (risk[:, None] == risk))[first].mean()


def cox(X):
    """Cox's model on every column."""
    return make_pipeline(StandardScaler(), suffice.CoxEnvelope(X.shape[1]))


def survival(args):
    print_header("n", "true model", "default", "Cox", "error of the curves", "seconds")
    at = np.array([0.1, 0.5, 1.5])
    for n in (500, 2000):
        results = []
        for seed in range(args.seeds):
            rng = np.random.default_rng(seed)
            X = rng.normal(size=(n + 2000, 10))
            u, v = (X @ np.linalg.qr(rng.normal(size=(10, 2)))[0]).T
            risk = np.sin(1.5 * u) + 0.6 * (v**2 - 1)
            life, end = rng.exponential(np.exp(-risk)), rng.exponential(2, len(X))
            y, began = np.c_[np.minimum(life, end), life <= end], time.process_time()
            model = suffice.ReducedSurvival().fit(X[:n], y[:n])
            seconds = time.process_time() - began
            risks = risk[n:], model.predict(X[n:]), cox(X).fit(X[:n], y[:n]).predict(X[n:])
            truth = np.exp(-np.outer(np.exp(risk[n:]), at))
            error = np.abs(model.predict_survival_function(X[n:], at) - truth).mean()
            results.append([*(concordance(each, y[n:]) for each in risks), error, seconds])
        print_row(n, *(f"{value:.3f}" for value in np.mean(results, axis=0)))


def cohort(args):
    frame = pd.read_csv(args.csv).dropna()
    y = np.c_[frame[args.time], frame.eval(args.event)].astype(float)
    frame = frame.drop(columns=[args.time, *args.drop])
    X, results = pd.get_dummies(frame, drop_first=True).to_numpy(float), []
    for seed in range(args.seeds):
        for train, test in KFold(5, shuffle=True, random_state=seed).split(X):
            fits = (model.fit(X[train], y[train]) for model in (suffice.ReducedSurvival(), cox(X)))
            results.append([concordance(fit.predict(X[test]), y[test]) for fit in fits])
    print_header("n x p", "default", "Cox")
    print_row(f"{len(X)} x {X.shape[1]}", *(f"{value:.3f}" for value in np.mean(results, axis=0)))


if __name__ == "__main__":
    sections = {f.__name__: f for f in (intervals, simulators, survival, cohort)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(sections)[:3])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--csv")
    parser.add_argument("--time")
    parser.add_argument("--event", help='such as "status == 2"')
    parser.add_argument("--drop", nargs="*", default=[], help="other outcomes, and identifiers")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for section in arguments.sections:
        sections[section](arguments)
