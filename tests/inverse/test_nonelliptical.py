"""The remedies for curved, skewed and heavy-tailed predictors."""

import numpy as np
import pytest
from scipy import optimize, stats

import suffice
from estimators import correlated_sample, mean_error
from oracles import family as oracle
from oracles import moment_methods as classical
from suffice.datasets import make_dataset


@pytest.mark.parametrize("kind", ["sir", "save"])
@pytest.mark.parametrize("d", [1, 2])
def test_the_solution_space_minimises_its_criterion(kind, d):
    X, y = correlated_sample(300, 4, 0)
    z, slices = classical.whiten(X)[0], np.digitize(y, np.quantile(y, [0.25, 0.5, 0.75]))
    found = suffice.CentralSolutionSpace(d, kind=kind).fit(z, slices).components_

    g = oracle.centred(np.eye(4)[slices]) * 2

    def terms(basis):
        return oracle.polynomial_terms(z, np.linalg.qr(basis.reshape(d, 4).T)[0].T, 4)

    def left_of_g(basis):
        return 1.02 * np.eye(4) - classical.second(oracle.fitted(g, terms(basis)))

    start = optimize.minimize(lambda basis: oracle.log_det(left_of_g(basis)), found.ravel()).x
    weights = np.linalg.inv(left_of_g(start))

    def criterion(basis):
        if kind == "save":
            return oracle.solution_space_save(z, slices, terms(basis))
        moments = g.T @ (z - oracle.fitted(z, terms(basis))) / len(z)
        return np.trace(moments.T @ weights @ moments)

    assert criterion(found) <= optimize.minimize(criterion, found.ravel()).fun * (1 + 1e-4) + 1e-9


def test_degree_one_gives_sir():
    X, y = correlated_sample(300, 5, 0)
    np.testing.assert_allclose(
        suffice.CentralSolutionSpace(2, degree=1).fit(X, y).components_,
        suffice.SIR(2).fit(X, y).components_,
        atol=1e-6,
    )


@pytest.mark.parametrize("kind", ["sir", "kernel", "polynomial"])
def test_curved_predictors_halve_the_error_of_sir(kind):
    ours = mean_error(suffice.CentralSolutionSpace(kind=kind), "curved_sine", 2000, runs=8)
    assert ours < mean_error(suffice.SIR(), "curved_sine", 2000, runs=8) / 2


def test_curvature_adds_no_false_direction():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(5000, 5))
    X[:, 1] = X[:, 0] ** 2 + X[:, 1] / 2
    y = X[:, 0] + 0.3 * rng.normal(size=5000)
    assert suffice.SIR(2).fit(X, y).eigenvalues_[1] > 0.3
    assert suffice.subspace_distance(suffice.CentralSolutionSpace().fit(X, y), np.eye(5)[:1]) < 0.05


@pytest.mark.parametrize(
    ("inner", "link"),
    [(suffice.SIR(), np.arctan), (suffice.DirectionalRegression(), lambda u: np.arctan(u * u))],
    ids=["SIR", "DR"],
)
def test_contour_projection_copes_with_cauchy_tails(inner, link):
    rng, errors = np.random.default_rng(0), []
    for _ in range(5):
        X = rng.normal(size=(3000, 6)) / np.abs(rng.normal(size=(3000, 1)))
        y = link(X[:, 0]) + 0.1 * rng.normal(size=3000)
        fits = suffice.ContourProjection(inner).fit(X + 5, y), type(inner)(1).fit(X, y)
        errors.append([suffice.subspace_distance(fit, np.eye(6)[:1]) for fit in fits])
    projected, plain = np.median(errors, axis=0)
    assert projected < min(0.15, plain / 2)


def test_the_tests_hold_their_level_on_curved_and_on_cauchy_predictors():
    rng, p_values = np.random.default_rng(0), []
    for _ in range(200):
        curved, heavy = rng.normal(size=(2, 500, 4))
        curved[:, 1] = curved[:, 0] ** 2 + curved[:, 1] / 2
        heavy /= np.abs(rng.normal(size=(500, 1)))
        for estimator, X in (
            (suffice.CentralSolutionSpace(), curved),
            (suffice.ContourProjection(), heavy),
        ):
            y = np.arctan(X[:, 0]) + 0.3 * rng.normal(size=500)
            p_values.append(suffice.dimension_test(estimator, X, y, max_dimension=1).p_value)
    power, size = np.mean(np.reshape(p_values, (200, 2, 2)) < 0.05, axis=0).T
    assert (power == 1).all()
    assert (size < 0.09).all()


def skewed_sample(n, seed=0):
    rng = np.random.default_rng(seed)
    z = rng.normal(size=(n, 3)) @ np.triu(np.ones((3, 3))) / 2
    return np.c_[np.exp(z[:, 0]), (5 + z[:, 1]) ** 2, 1 / (5 + z[:, 2])]


def test_box_cox_maximises_the_joint_likelihood():
    X = skewed_sample(200)
    best = optimize.minimize(lambda powers: -oracle.box_cox_likelihood(X, powers), np.zeros(3))
    fit = suffice.BoxCox().fit(X)
    np.testing.assert_allclose(fit.powers_, best.x, atol=1e-3)
    np.testing.assert_allclose(
        suffice.BoxCox().fit(X[:, :1]).powers_, stats.boxcox(X[:, 0])[1], atol=1e-5
    )
    np.testing.assert_allclose(
        fit.transform(X)[:, 1], stats.boxcox(X[:, 1] / stats.gmean(X[:, 1]), fit.powers_[1])
    )
    np.testing.assert_allclose(fit.inverse_transform(fit.transform(X)), X)


def test_box_cox_finds_the_powers_in_any_units():
    X = np.c_[skewed_sample(20_000) * [1e9, 1, 1e-9], 1 + np.arange(20_000) % 2, np.ones(20_000)]
    np.testing.assert_allclose(suffice.BoxCox().fit(X).powers_, [0, 0.5, -1, 1, 1], atol=0.05)


def test_box_cox_weights_and_bad_input():
    X, counts = skewed_sample(100), np.arange(100) % 3
    fit = suffice.BoxCox().fit(X, sample_weight=counts)
    np.testing.assert_allclose(
        fit.powers_, suffice.BoxCox().fit(X.repeat(counts, 0)).powers_, atol=1e-6
    )
    with pytest.raises(ValueError, match="positive values, but X's column 1 is 0 in row 0"):
        fit.transform(X * [1, 0, 1])
    with pytest.raises(ValueError, match="no maximum"):
        fit.fit(np.c_[X, X[:, 0]])
    with pytest.raises(ValueError, match="outside the range"):
        fit.inverse_transform([[0, -100.0, 0]])


def test_weights_sum_to_n_and_leave_out_an_outlier():
    X = make_dataset("curved_sine", 500, 4, random_state=0).X
    X[7] = 50
    weights = suffice.cook_nachtsheim_weights(X)
    assert (weights.sum(), weights[7], weights.min()) == (pytest.approx(500), 0, 0)


@pytest.mark.parametrize("n", [1500, 9000])
def test_weights_reduce_the_bias_from_skewness(n):
    rng = np.random.default_rng(0)
    X = rng.exponential(size=(n, 3))
    y = np.abs(X[:, 0] - X[:, 1] + 0.5) + X[:, 0] - X[:, 1]
    weights = suffice.cook_nachtsheim_weights(X, spread=0.5)
    plain, weighted = (
        suffice.subspace_distance(suffice.OLS(1).fit(X, y, w), [[1, -1, 0]])
        for w in (None, weights)
    )
    assert weighted < plain / 2


@pytest.mark.parametrize("n_continuous", [1, 5])
def test_contour_projection_beside_rare_dummies(n_continuous):
    rng = np.random.default_rng(0)
    X = np.c_[rng.standard_t(5, (1000, n_continuous)), rng.random((1000, 3)) < [0.02, 0.05, 0.1]]
    index = X[:, 0] + 2 * X[:, -1]
    fit = suffice.ContourProjection(n_components=1).fit(X, index + rng.normal(size=1000) / 2)
    assert fit.converged_
    assert np.corrcoef(fit.transform(X)[:, 0], index)[0, 1] > 0.99
