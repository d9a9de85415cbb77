"""Errors and estimated dimensions of the inverse-regression family, by simulation.

python bench/family_accuracy.py [errors] [hybrids] [curved]
"""

import warnings

import numpy as np
from sklearn.base import clone

import suffice
from suffice.datasets import make_dataset
from timing import print_header, print_row, run_sections

FAMILY = [
    suffice.SIR(),
    suffice.DirectionalRegression(),
    suffice.KernelInverseRegression(),
    suffice.KernelInverseRegression(kind="dr"),
    suffice.DiscretizationExpectation(),
    suffice.ParametricInverseRegression(),
    suffice.CANCOR(),
    suffice.IRE(),
    suffice.LAD(),
    suffice.ContourRegression(),
    suffice.ContourRegression(kind="general"),
    suffice.Fourier(),
    suffice.Fourier(target="mean"),
    suffice.IHT(),
    suffice.QuadraticPHD(),
    suffice.ClusterOLS(),
    suffice.CovK(),
    suffice.CentralSolutionSpace(),
    suffice.ContourProjection(suffice.DirectionalRegression()),
]


def name(estimator):
    return f"`{' '.join(repr(estimator).split())}`"


def samples(model, n, runs):
    return (make_dataset(model, n, random_state=seed) for seed in range(100, 100 + runs))


def mean_error(estimator, model, n, runs):
    distances = []
    for data in samples(model, n, runs):
        fit = clone(estimator).set_params(n_components=len(data.basis)).fit(data.X, data.y)
        distances.append(suffice.subspace_distance(fit, data.basis))
    return f"{np.mean(distances):.2f}"


def share_right(estimator, model, n, runs):
    right = [
        estimator.fit(data.X, data.y).dimension_ == len(data.basis)
        for data in samples(model, n, runs)
    ]
    return f"{np.mean(right):.0%}"


def errors():
    models = ("y1", "rational", "product", "squares")
    print_header("Estimator", *models, "noise")
    for estimator in FAMILY:
        cells = (
            f"{mean_error(estimator, model, 1000, 40)} ({share_right(estimator, model, 1000, 40)})"
            for model in models
        )
        print_row(name(estimator), *cells, share_right(estimator, "noise", 1000, 200))


def table(estimators, cases, runs):
    print_header("Estimator", *(f"{model}, n = {n}" for model, n in cases))
    for estimator in estimators:
        print_row(name(estimator), *(mean_error(estimator, *case, runs) for case in cases))


def hybrids():
    parents = [suffice.SIR(n_slices=5), suffice.SAVE(), suffice.PHD()]
    mixed = [suffice.Hybrid(), suffice.Hybrid(kind="phd"), suffice.SIRAlpha(alpha="auto")]
    table(parents + mixed, [("squares", 400), ("rational", 200), ("product", 400)], 40)


def curved():
    spaces = [suffice.CentralSolutionSpace(kind=kind) for kind in ("sir", "kernel", "polynomial")]
    table([suffice.SIR(), *spaces], [("curved_sine", n) for n in (400, 1000, 2000, 10_000)], 20)


if __name__ == "__main__":
    warnings.simplefilter("ignore", suffice.NoDirectionWarning)
    run_sections(errors, hybrids, curved)
