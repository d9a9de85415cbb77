"""How well and how fast AutoReduction chooses.

python bench/auto.py models [--runs 20 4] [--rotate]
python bench/auto.py real [--csv FILE:RESPONSE[:DROPPED,...] ...]
python bench/auto.py speed
"""

import argparse
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import r_mave
import suffice
from suffice.datasets import MODELS, make_dataset
from timing import best_time, milliseconds, print_header, print_machine, print_row

PREDICTORS = "normal", "t", "skewed", "mixed"
SINGLE = [
    suffice.OLS,
    suffice.SIR,
    suffice.SAVE,
    suffice.DirectionalRegression,
    suffice.PHD,
    suffice.QuadraticPHD,
    suffice.LAD,
    suffice.MAVE,
    suffice.OPG,
    suffice.DMAVE,
    suffice.SlicedRegression,
]


def errors_of(data):
    """The dimension found, and the errors of AutoReduction and of each method at the true d."""
    auto, d = suffice.AutoReduction().fit(data.X, data.y), len(data.basis)
    if d == 0:
        return auto.dimension_, [np.nan] * (1 + len(SINGLE))
    fits = [
        auto,
        *(each(d if each is not suffice.OLS else 1).fit(data.X, data.y) for each in SINGLE),
    ]
    return auto.dimension_, [suffice.subspace_distance(fit, data.basis) for fit in fits]


def rotated(data, seed):
    """The same model with dense directions, which a lasso on the columns cannot exploit."""
    turn = np.linalg.qr(np.random.default_rng(seed).normal(size=(data.X.shape[1],) * 2))[0]
    return SimpleNamespace(X=data.X @ turn, y=data.y, basis=data.basis @ turn)


def models(args):
    columns = ["true d found", "error", "best single method", "ratio"]
    sizes = {n: runs for n, runs in zip((500, 5000), args.runs, strict=True) if runs}
    print_header("model", *(f"{name}, n = {n}" for n in sizes for name in columns))
    totals = {n: [] for n in sizes}
    for number, model in enumerate(MODELS):
        cells = []
        for n, runs in sizes.items():
            samples = [
                make_dataset(model, n, predictors=kind, random_state=[args.seed, number, n, k, run])
                for k, kind in enumerate(PREDICTORS)
                for run in range(runs)
            ]
            samples = (
                [rotated(each, k) for k, each in enumerate(samples)] if args.rotate else samples
            )
            found, errors = zip(*map(errors_of, samples), strict=True)
            right = np.mean(np.equal(found, len(samples[0].basis)))
            ours, *others = np.mean(errors, axis=0)
            totals[n].append((right, ours / min(others)))
            best = f"{min(others):.3f} ({SINGLE[np.argmin(others)].__name__})"
            compared = [f"{ours:.3f}", best, f"{ours / min(others):.2f}"]
            cells += [f"{right:.0%}", *([""] * 3 if np.isnan(ours) else compared)]
        print_row(model, *cells)
    means = [np.nanmean(each, axis=0) for each in totals.values()]
    print_row("mean", *(cell for a, b in means for cell in (f"{a:.1%}", "", "", f"{b:.2f}")))


def real_data(specs):
    for name in "diabetes", "iris", "wine", "breast_cancer", "digits":
        yield name, *getattr(datasets, f"load_{name}")(return_X_y=True)
    for spec in specs:
        path, response, *dropped = spec.split(":")
        frame = pd.read_csv(path).drop(columns=dropped[0].split(",") if dropped else [])
        y = frame.pop(response).to_numpy()
        yield Path(path).stem, frame.select_dtypes("number").to_numpy(float), y


def learner_losses(X, y, d, classes):
    """Five-fold losses of nearest neighbours on the standardised scores of each reduction."""
    target = np.eye(y.max() + 1)[y] if classes else y
    folds = (StratifiedKFold if classes else KFold)(5, shuffle=True, random_state=0)
    losses = np.empty((3, len(y)))
    for train, test in folds.split(X, y):
        reductions = [
            suffice.AutoReduction(d).fit(X[train], y[train]),
            make_pipeline(StandardScaler(), PCA(d, random_state=0)).fit(X[train]),
            PLSRegression(d).fit(X[train], target[train]),
        ]
        for row, reduction in zip(losses, reductions, strict=True):
            scores = reduction.transform(X)
            neighbours = (KNeighborsClassifier if classes else KNeighborsRegressor)(10)
            learner = make_pipeline(StandardScaler(), neighbours).fit(scores[train], y[train])
            predicted = learner.predict(scores[test])
            row[test] = predicted != y[test] if classes else (predicted - y[test]) ** 2
    means = losses.mean(axis=1)
    return [f"{loss:.1%}" if classes else f"{loss**0.5:.4g}" for loss in means]


def real(args):
    names = "AutoReduction", "PCA", "PLS"
    print_header("data", "rows x columns", *(f"{name}, d = {d}" for d in (2, 3) for name in names))
    for name, X, y in real_data(args.csv):
        classes = len(np.unique(y)) <= 10
        y = np.unique(y, return_inverse=True)[1] if classes else y
        cells = [cell for d in (2, 3) for cell in learner_losses(X, y, d, classes)]
        print_row(name, f"{len(y):,} x {X.shape[1]}", *cells)


def speed(_):
    print_machine()
    print_header("model", "n x p", "seconds", "d", "error", "peer", "its ms", "ratio of times")
    for model in "rational", "three_index", "mean_and_spread":
        for n, p in (5000, 10), (1_000_000, 20):
            data = make_dataset(model, n, p, random_state=3)
            X, y = data.X, data.y
            ours, fit = best_time(lambda X=X, y=y: suffice.AutoReduction().fit(X, y))
            if n > 5000:
                peer, theirs = "`X.T @ X`", best_time(lambda X=X: X.T @ X)[0]
            elif model == "rational" and r_mave.installed():
                peer, theirs = "R's CSMAVE", r_mave.run(X, y, "CSMAVE", 2)[0]
            else:
                peer, theirs = "", None
            error = f"{suffice.subspace_distance(fit, data.basis):.2g}"
            versus = [milliseconds(theirs), f"{ours / theirs:.3g}"] if theirs else ["", ""]
            print_row(model, f"{n:,} x {p}", f"{ours:.2f}", fit.dimension_, error, peer, *versus)


if __name__ == "__main__":
    studies = {"models": models, "real": real, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--runs", type=int, nargs=2, default=[20, 4], help="at 500 and 5,000 rows")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rotate", action="store_true", help="make the true directions dense")
    parser.add_argument("--csv", nargs="*", default=[])
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    studies[arguments.study](arguments)
