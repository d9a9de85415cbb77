"""The estimators that the shared tests run over. Every public one is among them."""

import numpy as np
import pytest
from sklearn.base import clone

import suffice
from oracles.moment_methods import solve, whiten
from suffice.datasets import make_dataset

CLASS_COVARIANCES = [
    suffice.SAVE(),
    suffice.SIRII(),
    suffice.SIRAlpha(alpha=0.2),
    suffice.DirectionalRegression(),
]
TAKES_LABELS = [suffice.SIR(), *CLASS_COVARIANCES]
CUMULATIVE = [suffice.CumulativeSlicing(kind=kind) for kind in ("sir", "save", "dr")]
SLICED = [*TAKES_LABELS, *CUMULATIVE]
UNSLICED = [suffice.OLS(), suffice.PHD(), suffice.PHD(residuals=True)]
CLASSICAL = [*SLICED, *UNSLICED]

_MOMENTS_OF_LABELS = [
    suffice.Hybrid(alpha=0.3),
    suffice.ParametricInverseRegression(),
    suffice.CANCOR(),
    suffice.PFC(),
    suffice.LAD(),
    suffice.CORE(),
]
_MOMENTS_OF_NUMBERS = [
    suffice.KernelInverseRegression(),
    suffice.KernelInverseRegression(kind="dr", bandwidth=0.2),
    suffice.DiscretizationExpectation(kind="save"),
    suffice.Hybrid(kind="phd", alpha=0.3),
    suffice.CovK(),
    suffice.IHT(),
]
MOMENT = [*CLASSICAL, *_MOMENTS_OF_LABELS, *_MOMENTS_OF_NUMBERS]
#: Those whose default test of dimension needs no resampling, and those with one kernel for every d.
ASYMPTOTIC = [each for each in MOMENT if not isinstance(each, suffice.IHT)]
NESTED = [each for each in MOMENT if not isinstance(each, suffice.LAD | suffice.CORE)]

_ROWS_OF_LABELS = [
    suffice.IRE(),
    suffice.ContourRegression(),
    suffice.Fourier(),
    suffice.CentralSolutionSpace(),
    suffice.ContourProjection(),
    suffice.Partial(),
    suffice.VectorResponse(strategy="hypercube"),
]
_ROWS_OF_NUMBERS = [
    suffice.QuadraticPHD(),
    suffice.Fourier(target="mean"),
    suffice.VectorResponse(),
]
#: Those whose result does not depend on the order of the rows, or on how their weights are split.
EXACT = [*MOMENT, *_ROWS_OF_LABELS, *_ROWS_OF_NUMBERS]
_SAMPLING = [suffice.ClusterOLS(), suffice.ContourRegression(kind="general")]

FORWARD_MEAN = [
    suffice.MAVE(),
    suffice.OPG(),
    suffice.AverageDerivative(),
    suffice.StructureAdaptive(),
    suffice.SemiparametricLeastSquares(),
]
FORWARD_CENTRAL = [
    suffice.DMAVE(),
    suffice.SlicedRegression(),
    suffice.OPG(target="central"),
    suffice.KullbackLeibler(),
]
FORWARD = [*FORWARD_MEAN, *FORWARD_CENTRAL]

_EQUATIONS = [suffice.Semiparametric(), suffice.EfficientScore()]
_EQUATIONS_OF_NUMBERS = [
    suffice.Semiparametric(equation="phd"),
    suffice.EfficientScore(target="mean"),
]

#: Those that take sparse X and more columns than rows.
WIDE = [
    suffice.Krylov(),
    suffice.Krylov(seed="slices"),
    suffice.AlternatingInverseRegression(),
    suffice.SparseSIR(),
    suffice.SparseMAVE(),
    suffice.NetworkReduction(),
    suffice.AutoReduction(),
]
#: Those that may select a redundant column in place of those it comes from.
SELECTING = [suffice.Sparse()]

LABELLED = [*TAKES_LABELS, *_MOMENTS_OF_LABELS, *_ROWS_OF_LABELS]
NUMERIC_ONLY = [
    *CUMULATIVE,
    *UNSLICED,
    *_MOMENTS_OF_NUMBERS,
    *_ROWS_OF_NUMBERS,
    *_SAMPLING,
    *FORWARD_MEAN,
    *_EQUATIONS_OF_NUMBERS,
]
_LISTED = [*EXACT, *_SAMPLING, *FORWARD, *_EQUATIONS, *_EQUATIONS_OF_NUMBERS, *WIDE, *SELECTING]

#: Every public reduction. One that needs a special y is given it by `response_for`.
REDUCTIONS = [
    kind
    for kind in map(suffice.__getattr__, suffice.__all__)
    if isinstance(kind, type)
    and issubclass(kind, suffice.BaseReduction)
    and kind not in (suffice.BaseReduction, suffice.StoredReduction)
]
SPECIAL_Y = {
    suffice.Censored: lambda y: np.c_[np.exp(y / y.std()), np.arange(len(y)) % 5 > 0],
    suffice.CoxEnvelope: lambda y: np.c_[np.exp(y / y.std()), np.arange(len(y)) % 5 > 0],
    suffice.KernelDiscriminant: lambda y: y > np.median(y),
    suffice.LogisticEnvelope: lambda y: y > np.median(y),
    suffice.PoissonEnvelope: lambda y: np.round(np.exp(y / y.std())),
}
#: Those that take any numeric y: the variants above, and the defaults of every other class. An
#: envelope depends on X's units by design, and has the tests of envelopes/test_common.py instead.
ALL = [
    *_LISTED,
    *(
        kind()
        for kind in REDUCTIONS
        if kind not in {*map(type, _LISTED), *SPECIAL_Y, suffice.PredictorEnvelope}
    ),
]


def response_for(estimator, y):
    """A y of the kind that the estimator needs, which rises with the given one."""
    return SPECIAL_Y.get(type(estimator), np.asarray)(y)


def over(estimators, **params):
    """Parametrise a test by a factory ``make(**params)`` for each estimator."""

    def factory(prototype):
        return lambda **more: clone(prototype).set_params(**{"n_components": 1, **params, **more})

    return pytest.mark.parametrize(
        "make", list(map(factory, estimators)), ids=map(repr, estimators)
    )


def linear_sample(n=300, p=5, seed=0):
    """Standard normal X, and y = x1 + x2 + noise."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, p))
    return X, X[:, 0] + X[:, 1] + 0.3 * rng.standard_normal(n)


def correlated_sample(n, p, seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_t(8, (n, p)) @ (np.eye(p) + rng.normal(0, 0.4 / p**0.5, (p, p))) + rng.normal(
        size=p
    )
    return X, X[:, 0] + (X[:, -1] - 0.5) ** 2 + rng.normal(0, 0.3, n)


def mean_error(estimator, model, n, runs):
    """The mean distance from the central subspace, at its true dimension."""
    errors = []
    for seed in range(runs):
        data = make_dataset(model, n, random_state=seed)
        fit = clone(estimator).set_params(n_components=len(data.basis)).fit(data.X, data.y)
        errors.append(suffice.subspace_distance(fit, data.basis))
    return np.mean(errors)


def assert_kernel(fit, X, kernel, tolerance=1e-9):
    """That the fit is the eigendecomposition of a kernel for symmetrically whitened X."""
    values, directions = solve(kernel, whiten(X)[1])
    np.testing.assert_allclose(fit.eigenvalues_, values, atol=tolerance * abs(values[0]), rtol=0)
    for ours, theirs in zip(fit.components_, directions, strict=False):
        np.testing.assert_allclose(ours, np.sign(ours @ theirs) * theirs, atol=10 * tolerance)


def assert_same_fit(a, b, tolerance=1e-9):
    np.testing.assert_allclose(a.components_, b.components_, atol=tolerance, rtol=0)
    np.testing.assert_allclose(a.eigenvalues_, b.eigenvalues_, atol=tolerance, rtol=0)
