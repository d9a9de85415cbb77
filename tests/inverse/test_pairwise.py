"""The sums over pairs, against the pairs written out."""

import numpy as np
import pytest

import suffice
from estimators import assert_kernel, assert_same_fit, correlated_sample, mean_error
from oracles import family as oracle
from oracles import moment_methods as classical
from suffice.datasets import make_dataset

SHAPES = pytest.mark.parametrize(("n", "p"), [(31, 1), (64, 3), (131, 9), (270, 17)])


@SHAPES
@pytest.mark.parametrize("s", [0.1, 3.0])
def test_fourier(n, p, s):
    X, y = correlated_sample(n, p, n)
    z, u = classical.whiten(X)[0], classical.standardise(y)
    mean = suffice.Fourier(1, target="mean", predictor_scale=s).fit(X, y)
    assert_kernel(mean, X, oracle.fourier(z, np.outer(u, u), s))
    tied = np.argsort(np.argsort(y)) * 20 // n
    central = suffice.Fourier(1, predictor_scale=s, response_scale=2).fit(X, tied)
    assert_kernel(central, X, oracle.fourier(z, oracle.rank_kernel(tied, 2), s), 2e-3)


def test_fourier_without_frequencies_is_ols():
    X, y = correlated_sample(200, 5, 0)
    assert_same_fit(
        suffice.Fourier(1, target="mean", predictor_scale=0).fit(X, y), suffice.OLS(1).fit(X, y)
    )


@pytest.mark.parametrize(("curve", "noise", "d"), [(0, 0, 1), (0, 0.5, 1), (1, 0.5, 2)])
def test_the_mean_dimension_counts_the_slope_and_the_curvature(curve, noise, d):
    rng, found = np.random.default_rng(0), []
    for _ in range(40):
        X = rng.normal(size=(500, 6))
        y = 2 * X[:, 0] + curve * X[:, 1] ** 2 + noise * rng.normal(size=500)
        found.append(suffice.Fourier(target="mean").fit(X, y).dimension_)
    assert np.mean(np.equal(found, d)) > 0.85


def test_fourier_in_groups_estimates_the_same_kernel():
    data = make_dataset("product", 3000, 5, random_state=0)
    order = np.argsort(data.y)
    whole, grouped = (
        suffice.Fourier(2, group_rows=size).fit(data.X[order], data.y[order])
        for size in (4096, 300)
    )
    assert 0 < suffice.subspace_distance(whole, grouped) < 0.1
    np.testing.assert_allclose(grouped.eigenvalues_[:2], whole.eigenvalues_[:2], rtol=0.1)


@SHAPES
@pytest.mark.parametrize("decimals", [12, 1, 0])
@pytest.mark.parametrize("share", [0.05, 0.4])
def test_simple_contours(n, p, decimals, share):
    X, y = correlated_sample(n, p, n)
    y = np.round(y, decimals)
    K = oracle.simple_contours(classical.whiten(X)[0], y, share)
    assert_kernel(
        suffice.ContourRegression(1, share=share).fit(X, y), X, classical.square(2 * np.eye(p) - K)
    )


def test_all_pairs_give_twice_the_covariance():
    X, y = correlated_sample(50, 3, 0)
    fit = suffice.ContourRegression(1, share=1).fit(X, y)
    np.testing.assert_allclose(fit.eigenvalues_, (2 * 50 / 49 - 2) ** 2)


def test_general_contours_are_those_of_tubes_of_some_radius():
    X, y = correlated_sample(45, 3, 0)
    z, fit = classical.whiten(X)[0], suffice.ContourRegression(1, kind="general").fit(X, y)
    gaps = []
    for radius in np.arange(0.55, 1.1, 0.005):
        values = np.linalg.eigvalsh(oracle.general_contours(z, y, 0.05, radius))
        gaps.append(np.abs(fit.eigenvalues_ - (values[-1] - values) ** 2).max())
    assert min(gaps) < 0.02 * fit.eigenvalues_[0]


def test_tubes_see_through_a_periodic_link():
    rng, errors = np.random.default_rng(0), []
    for _ in range(5):
        X = rng.normal(size=(400, 4))
        y = np.sin(3 * X[:, 0]) + 0.1 * rng.normal(size=400)
        fits = (suffice.ContourRegression(1, kind=kind).fit(X, y) for kind in ("simple", "general"))
        errors.append([suffice.subspace_distance(fit, np.eye(4)[:1]) for fit in fits])
    simple, general = np.mean(errors, axis=0)
    assert general < min(0.25, simple / 2)


@pytest.mark.parametrize(
    "estimator", [suffice.ContourRegression(), suffice.Fourier(group_rows=256)], ids=repr
)
def test_the_error_keeps_falling_with_n(estimator):
    assert (
        mean_error(estimator, "product", 30_000, runs=3)
        < mean_error(estimator, "product", 3000, runs=3) / 2
    )


@SHAPES
def test_directional_regression_by_pairs_equals_its_moment_form(n, p):
    X, y = correlated_sample(n, p, n)
    weights = np.random.default_rng(0).uniform(size=n)
    assert_same_fit(
        suffice.PairwiseDirectionalRegression(1).fit(X, y, weights),
        suffice.DirectionalRegression(1).fit(X, y, weights),
    )


@SHAPES
def test_distance_correlation(n, p):
    X, y = correlated_sample(n, p, n)
    Y = np.c_[y, X[:, 0] ** 2]
    assert suffice.distance_correlation(X * 1e200, Y + 1e3) == pytest.approx(
        oracle.distance_correlation(X, Y)
    )
    assert suffice.distance_correlation(y, 3 - 2 * y) == pytest.approx(1)
    assert suffice.distance_correlation(X, np.ones(n)) == 0
    with pytest.raises(ValueError, match="rows but y has"):
        suffice.distance_correlation(X, y[1:])


def test_distance_correlation_of_many_rows():
    x, noise = np.random.default_rng(0).normal(size=(2, 20_000))
    exact = suffice.distance_correlation(x[:8000], x[:8000] ** 2)
    assert suffice.distance_correlation(x, x**2) == pytest.approx(exact, abs=0.01)
    assert suffice.distance_correlation(x, noise) < 0.04
