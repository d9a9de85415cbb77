"""The variants of the classical kernels: definitions, identities, recovery and blind spots."""

import numpy as np
import pytest

import suffice
from estimators import assert_kernel, assert_same_fit, correlated_sample, mean_error
from oracles import family as oracle
from oracles import moment_methods as classical
from suffice.datasets import make_dataset

X, y = correlated_sample(90, 4, 0)
z = classical.whiten(X)[0]
CODES = np.digitize(y, np.quantile(y, [0.2, 0.5, 0.7]))
KINDS = {"sir": suffice.SIR, "save": suffice.SAVE, "dr": suffice.DirectionalRegression}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("response", [y, np.round(y)], ids=["continuous", "ties"])
def test_windows_match_their_definitions(kind, response):
    smoothed = suffice.KernelInverseRegression(2, kind=kind, bandwidth=0.3, n_slices=90)
    assert_kernel(smoothed.fit(X, response), X, oracle.smoothed(z, response, kind, 0.3))
    expected = suffice.DiscretizationExpectation(2, kind=kind, n_slices=90)
    assert_kernel(expected.fit(X, response), X, oracle.expectation(z, response, kind))


@pytest.mark.parametrize("kind", KINDS)
def test_a_tiny_bandwidth_gives_the_classical_kernel(kind):
    smoothed = suffice.KernelInverseRegression(2, kind=kind, bandwidth=1e-3)
    assert_same_fit(smoothed.fit(X, CODES), KINDS[kind](2).fit(X, CODES))


@pytest.mark.parametrize("kind", ["save", "dr"])
def test_cumulative_slicing_of_many_rows_is_close_to_its_exact_form(kind):
    data = make_dataset("product", 100_001, 5, random_state=0)
    grid, exact = (
        suffice.CumulativeSlicing(2, kind=kind).fit(data.X[k:], data.y[k:]) for k in (0, 1)
    )
    assert (
        suffice.subspace_distance(grid, exact) < suffice.subspace_distance(exact, data.basis) / 10
    )
    np.testing.assert_allclose(grid.eigenvalues_[:2], exact.eigenvalues_[:2], rtol=0.02)


def test_the_sir_term_of_a_split():
    below = y <= 1
    c, F = z.T @ below / len(y), below.mean()
    fit = suffice.DiscretizationExpectation(1, slicing=[1.0]).fit(X, y)
    assert_kernel(fit, X, np.outer(c, c) / (F * (1 - F)))


@pytest.mark.parametrize("degree", [1, 2, 3, 6])
def test_polynomial_basis(degree):
    fit = suffice.ParametricInverseRegression(1, degree=degree).fit(X, 1e6 + y)
    assert_kernel(fit, X, classical.second(oracle.fitted(z, oracle.powers(y, degree))), 1e-7)


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("response", [y, np.exp(y)], ids=["plain", "skewed"])
def test_spline_basis(degree, response):
    knots = np.sort(response)[[29, 59]]
    fit = suffice.CANCOR(2, degree=degree, n_knots=2, n_slices=9).fit(X, response)
    basis = oracle.splines(response, knots, degree)
    assert_kernel(fit, X, classical.second(oracle.fitted(z, basis)), 1e-7)


def test_eigenvalues_are_squared_canonical_correlations():
    left, right = (np.linalg.qr(oracle.centred(a))[0] for a in (X, oracle.powers(y, 3)))
    np.testing.assert_allclose(
        suffice.ParametricInverseRegression(1).fit(X, y).eigenvalues_[:3],
        np.linalg.svd(left.T @ right, compute_uv=False) ** 2,
    )


def test_special_bases_give_sir_and_ols():
    make = suffice.ParametricInverseRegression
    assert_same_fit(make(2, basis="slices").fit(X, y), suffice.SIR(2).fit(X, y))
    assert_same_fit(make(2).fit(X, CODES), suffice.SIR(2).fit(X, CODES))
    assert_same_fit(suffice.CANCOR(2).fit(X, CODES), suffice.SIR(2).fit(X, CODES))
    assert_same_fit(make(1, degree=1).fit(X, y), suffice.OLS(1).fit(X, y))
    assert_same_fit(suffice.MultivariateOLS(1).fit(X, y), suffice.OLS(1).fit(X, y))
    with pytest.raises(ValueError, match="at most 2 directions, one for each"):
        make(3, degree=2).fit(X, y)


def test_cov_k_for_scalar_and_vector_y():
    K = oracle.powers(y, 3).T @ z / len(z)
    assert_kernel(suffice.CovK(2, degree=3).fit(X, y), X, K.T @ K)
    Y = np.c_[y, np.sin(X[:, 1]) * 1e5 + 3]
    a, b = map(classical.standardise, Y.T)
    K = np.array([a, b, a * a, a * b, b * b]) @ z / len(z)
    assert_kernel(suffice.CovK(2).fit(X, Y), X, K.T @ K)
    assert_kernel(suffice.MultivariateOLS(2).fit(X, Y), X, K[:2].T @ K[:2])


@pytest.mark.parametrize(
    ("estimator", "responses"),
    [(suffice.CovK(2, degree=3), 2), (suffice.ParametricInverseRegression(2), 1)],
    ids=repr,
)
def test_polynomials_stream_exactly_even_when_sorted(estimator, responses):
    order = np.argsort(y)
    rows, Y = X[order], np.c_[1e6 + y, X[:, 0] ** 2][order, :responses]
    streamed, other = (type(estimator)(**estimator.get_params()) for _ in range(2))
    for batch in np.split(np.arange(60), [1, 2, 20]):
        streamed.partial_fit(rows[batch], Y[batch])
    streamed.merge(other.partial_fit(rows[60:], Y[60:]))
    assert_same_fit(streamed, estimator.fit(rows, Y), 1e-7)


@pytest.mark.parametrize("residuals", [False, True])
def test_iht(residuals):
    assert_kernel(suffice.IHT(2, residuals=residuals).fit(X, y), X, oracle.iht(z, y, residuals))


def test_quadratic_phd():
    assert_kernel(suffice.QuadraticPHD(2).fit(X, y), X, oracle.quadratic_phd(z, y), 1e-7)
    A = np.diag([1.0, -0.5, 0, 0])
    exact = np.einsum("ia,ab,ib->i", z, A, z) + z[:, 3]
    assert_kernel(suffice.QuadraticPHD(2).fit(X, exact), X, 2 * A / exact.std(), 1e-7)


def test_cluster_ols_on_distinct_clusters():
    groups = np.arange(90) % 2
    apart = X[:, :1] / 100 + groups[:, None]
    fit = suffice.ClusterOLS(1, n_clusters=2).fit(apart, y)
    assert_kernel(fit, apart, oracle.grouped_ols(classical.whiten(apart)[0], y, groups))
    assert_same_fit(suffice.ClusterOLS(1, n_clusters=1).fit(X, y), suffice.OLS(1).fit(X, y))


def test_hybrids_mix_their_parents():
    weights = 1 + np.arange(90) % 3
    for kind, parent in (
        ("save", classical.save(z, CODES)),
        ("phd", classical.square(classical.phd(z, CODES))),
    ):
        mixed = 0.7 * classical.sir(z, CODES) + 0.3 * parent
        make = suffice.Hybrid(2, kind=kind, alpha=0.3)
        assert_kernel(make.fit(X, CODES), X, mixed)
        assert_same_fit(make.set_params(alpha=0).fit(X, CODES), suffice.SIR(2).fit(X, CODES))
    assert_same_fit(suffice.Hybrid(2, alpha=1).fit(X, y), suffice.SAVE(2).fit(X, y))
    np.testing.assert_allclose(
        suffice.Hybrid(2, kind="phd", alpha=1).fit(X, y, weights).components_,
        suffice.PHD(2).fit(X, y, weights).components_,
    )


@pytest.mark.parametrize("make", [suffice.Hybrid, suffice.SIRAlpha])
def test_the_chosen_weight_is_applied(make):
    chosen = make(2, alpha="auto", n_resamples=30).fit(X, y)
    assert chosen.alpha_ in np.arange(11) / 10
    assert_same_fit(chosen, make(2, alpha=chosen.alpha_).fit(X, y))


@pytest.mark.parametrize("make", [suffice.Hybrid, suffice.SIRAlpha])
@pytest.mark.parametrize(("model", "n"), [("squares", 400), ("rational", 200), ("y1", 100)])
def test_the_bootstrap_hybrid_is_about_as_good_as_its_better_parent(make, model, n):
    parents = [
        mean_error(parent(n_slices=5), model, n, runs=12) for parent in (suffice.SIR, suffice.SAVE)
    ]
    assert mean_error(make(alpha="auto", n_resamples=50), model, n, runs=12) < 1.15 * min(parents)


SEES = [
    (suffice.KernelInverseRegression(), "rational"),
    (suffice.KernelInverseRegression(kind="save"), "squares"),
    (suffice.KernelInverseRegression(kind="dr"), "three_index"),
    (suffice.DiscretizationExpectation(), "sign_log"),
    (suffice.DiscretizationExpectation(kind="save"), "squares"),
    (suffice.DiscretizationExpectation(kind="dr"), "product"),
    (suffice.ParametricInverseRegression(), "rational"),
    (suffice.CANCOR(), "mean_and_spread"),
    (suffice.CovK(), "y3"),
    (suffice.Hybrid(n_resamples=10), "squares"),
    (suffice.Hybrid(kind="phd", n_resamples=10), "product"),
    (suffice.IHT(), "product"),
    (suffice.IHT(residuals=True), "rational"),
    (suffice.IHT(), "y1"),
    (suffice.QuadraticPHD(), "y2"),
    (suffice.ClusterOLS(), "product"),
    (suffice.ClusterOLS(), "parabola"),
    (suffice.IRE(), "rational"),
    (suffice.PFC(), "rational"),
    (suffice.LAD(), "three_index"),
    (suffice.CORE(), "squares"),
    (suffice.ContourRegression(), "squares"),
    (suffice.ContourRegression(kind="general"), "product"),
    (suffice.Fourier(), "three_index"),
    (suffice.Fourier(target="mean"), "product"),
    (suffice.CentralSolutionSpace(), "rational"),
    (suffice.CentralSolutionSpace(kind="save"), "parabola"),
    (suffice.ContourProjection(suffice.DirectionalRegression()), "product"),
]


@pytest.mark.parametrize(("estimator", "model"), SEES, ids=str)
def test_recovery_with_its_dimension(estimator, model):
    data = make_dataset(model, 10_000, 6, random_state=1)
    assert suffice.subspace_distance(estimator.fit(data.X, data.y), data.basis) < 0.25


@pytest.mark.parametrize(
    "estimator",
    [suffice.Fourier(target="mean"), suffice.IHT(), suffice.MultivariateOLS()],
    ids=repr,
)
def test_mean_methods_leave_out_the_spread(estimator):
    data = make_dataset("y3", 10_000, 6, random_state=1)
    fit = estimator.set_params(n_components=1).fit(data.X, data.y)
    assert suffice.subspace_distance(fit, data.mean_basis) < 0.25
    assert abs(fit.eigenvalues_[1]) < 0.1 * fit.eigenvalues_[0]


FIRST_MOMENTS = [
    suffice.KernelInverseRegression(),
    suffice.DiscretizationExpectation(),
    suffice.ParametricInverseRegression(),
    suffice.CANCOR(),
    suffice.CovK(),
    suffice.IRE(),
    suffice.PFC(),
    suffice.IHT(),
    suffice.CentralSolutionSpace(),
]
BLIND = [*((estimator, "parabola") for estimator in FIRST_MOMENTS), (suffice.QuadraticPHD(), "y1")]


@pytest.mark.parametrize(("estimator", "model"), BLIND, ids=str)
def test_blind_spots(estimator, model):
    data = make_dataset(model, 5000, 6, random_state=1)
    with pytest.warns(suffice.NoDirectionWarning):
        estimator.fit(data.X, data.y)


@pytest.mark.parametrize(("estimator", "model"), SEES, ids=str)
def test_affine_equivariance(estimator, model):
    data = make_dataset(model, 400, 5, random_state=2)
    A = np.random.default_rng(0).normal(size=(5, 5))
    make = type(estimator)(**{**estimator.get_params(deep=False), "n_components": len(data.basis)})
    plain = make.fit(data.X, data.y).components_
    assert (
        suffice.subspace_distance(make.fit(data.X @ A + 7, data.y).components_ @ A.T, plain) < 1e-4
    )


@pytest.mark.parametrize(
    "estimator",
    [
        suffice.KernelInverseRegression(2),
        suffice.DiscretizationExpectation(2, kind="dr"),
        suffice.IRE(2),
        suffice.LAD(2),
        suffice.Fourier(2),
    ],
    ids=repr,
)
def test_only_the_order_of_y_matters(estimator):
    plain = estimator.fit(X, y).components_
    np.testing.assert_allclose(estimator.fit(X, np.exp(y)).components_, plain, atol=1e-9)


@pytest.mark.parametrize(("estimator", "model"), SEES, ids=str)
def test_the_common_tests_and_intervals_apply(estimator, model):
    data = make_dataset(model, 1500, 5, random_state=3)
    d = len(data.basis)
    fixed = type(estimator)(**{**estimator.get_params(deep=False), "n_components": d})
    test = suffice.dimension_test(fixed, data.X, data.y, n_resamples=99, random_state=0)
    assert (test.p_value[:d] < 0.05).all()
    interval = suffice.infer(
        fixed, data.X, data.y, pivots=list(range(d)), n_resamples=20, random_state=0
    )
    truth = np.linalg.solve(data.basis[:, :d], data.basis)
    assert (np.abs(interval.estimate - truth) <= 5 * interval.std_error + 1e-12).all()


@pytest.mark.parametrize(
    "estimator",
    [suffice.IRE(), suffice.LAD(), suffice.Fourier(), suffice.Partial(suffice.OLS())],
    ids=repr,
)
def test_every_criterion_that_applies_runs(estimator):
    data = make_dataset("y0", 500, 4, random_state=0)
    found = suffice.select_dimension(
        estimator, data.X, 1 * (data.y > 0), n_resamples=20, random_state=0
    )
    assert found.selections["bootstrap"].dimension == found.selections["test"].dimension == 1


def test_quadratic_phd_converges_on_very_skewed_columns():
    rng = np.random.default_rng(0)
    X = rng.lognormal(0, 1.5, (300, 14))
    fit = suffice.QuadraticPHD(2).fit(X, X[:, 0] * X[:, 1])
    assert fit.converged_
    assert suffice.subspace_distance(fit, np.eye(14)[:2]) < 1e-4
