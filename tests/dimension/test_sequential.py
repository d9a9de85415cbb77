"""The tests of dimension, against R's dr and against their definitions."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import suffice
from estimators import linear_sample
from oracles import moment_methods as oracle
from suffice import dimension_test
from suffice.datasets import make_dataset

FOLDER = Path(__file__).parents[1] / "reference"
CASES = json.loads((FOLDER / "dr_tests.json").read_text())
LIKE_DR = {
    "sir": suffice.SIR(n_slices=6, slicing="dr"),
    "save": suffice.SAVE(n_slices=6, slicing="dr"),
    "phdy": suffice.PHD(),
    "phdres": suffice.PHD(residuals=True),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["method"])
def test_matches_dr(case):
    table = np.loadtxt(FOLDER / "sample.csv", delimiter=",", skiprows=1)
    problem = LIKE_DR[case["method"]], table[:, :6], table[:, 6]
    for method in ("weighted_chi2", "chi2"):
        test = dimension_test(*problem, method=method, max_dimension=3)
        np.testing.assert_allclose(test.statistic, case["statistic"], rtol=1e-9)
        assert test.df.tolist() == case["df"]
    np.testing.assert_allclose(test.p_value, case["p_value"], atol=1e-10)
    for name, dimension in (("marginal", None), ("given_two", 2)):
        if name in case:
            test = suffice.coordinate_test(
                *problem, [3, 4], dimension=dimension, method="weighted_chi2"
            )
            assert test.statistic == pytest.approx(case[name], rel=1e-9)


def sliced_sample(n):
    rng = np.random.default_rng(3)
    X = rng.standard_t(6, (n, 5))
    y = X[:, 0] + np.exp(X[:, 0] / 3) * rng.standard_normal(n)
    return X, np.digitize(y, [-1, 0, 0.5, 2])


def sir_influences(X, slices, k):
    """Each row's part in what is left of SIR's unsquared kernel after k singular vectors."""
    z = oracle.whiten(X)[0]
    indicators = np.eye(5)[slices]
    features = (indicators - indicators.mean(axis=0)) / np.sqrt(indicators.mean(axis=0))
    left, _, right = np.linalg.svd(z.T @ features)
    return np.einsum("ia,ib->iab", z @ left[:, k:], features @ right[k:].T).reshape(len(X), -1)


@pytest.mark.parametrize(("n", "tolerance"), [(300, 1e-9), (2500, 0.1)])
def test_the_default_has_the_moments_of_the_influences(n, tolerance):
    X, slices = sliced_sample(n)
    test = dimension_test(suffice.SIR(), X, slices, method="weighted_chi2")
    for k in (1, 2):
        g = sir_influences(X, slices, k)
        own = np.sum(g * g, axis=1)
        mean = own.sum() / (n - 1 - k)
        variance = 2 * (np.sum((g.T @ g) ** 2) - own @ own) / n**2 * ((n - 1) / (n - 1 - k)) ** 2
        scale = variance / (2 * mean)
        expected = stats.chi2.sf(np.sum(g.sum(axis=0) ** 2) / n / scale, mean / scale)
        assert test.p_value[k] == pytest.approx(expected, rel=tolerance)


def test_bura_yang_tests_follow_their_definitions():
    X, slices = sliced_sample(300)
    g = sir_influences(X, slices, 1)
    total, covariance = g.sum(axis=0) / np.sqrt(300), g.T @ g / 300
    weighted = dimension_test(suffice.SIR(), X, slices, method="bura_yang_weighted")
    weights = np.linalg.eigvalsh(covariance).clip(0)
    assert weighted.p_value[1] == pytest.approx(suffice.weighted_chi2_sf(total @ total, weights))
    wald = dimension_test(suffice.SIR(), X, slices, method="bura_yang_wald")
    assert wald.df.tolist() == [20, 12, 6, 2]
    assert wald.statistic[1] == pytest.approx(total @ np.linalg.pinv(covariance, 1e-10) @ total)


@pytest.mark.parametrize("method", ["weighted", "wald"])
def test_rank_test_holds_its_level_for_any_matrix(method):
    rng = np.random.default_rng(0)
    root = 0.01 * rng.standard_normal((12, 12))
    truth = np.outer([1, 2, 0, -1], [1, 0, 1])
    found = [
        suffice.rank_test(truth + (root @ noise).reshape(4, 3), root @ root.T, method=method)
        for noise in rng.standard_normal((400, 12))
    ]
    assert np.mean([test.dimension == 1 for test in found]) == pytest.approx(0.95, abs=0.025)


def test_the_likelihood_ratio_compares_covariance_determinants():
    X, slices = sliced_sample(300)
    within = sum(f * V for f, _, V in oracle.by_slice(oracle.whiten(X)[0], slices))
    test = dimension_test(suffice.SIR(), X, slices, method="likelihood_ratio")
    assert test.statistic[0] == pytest.approx(-300 * np.linalg.slogdet(within)[1])
    assert test.df.tolist() == [20, 12, 6, 2]


@pytest.mark.parametrize("estimator", [suffice.SIR(), suffice.SIR(shrinkage=0.1)], ids=repr)
def test_permutation_p_values_are_never_zero_and_agree_with_theory(estimator):
    X, y = linear_sample(500)
    test = dimension_test(estimator, X, y, method="permutation", n_resamples=499, random_state=0)
    assert test.p_value[0] == 1 / 500
    theory = dimension_test(suffice.SIR(), X, y, method="chi2")
    assert test.p_value[1] == pytest.approx(theory.p_value[1], abs=0.08)


def test_wide_data_gets_the_permutation_test():
    X, y = linear_sample(60, 100)
    test = dimension_test(suffice.SIR(shrinkage=0.5), X, y, n_resamples=19, random_state=0)
    assert test.method == "permutation"
    assert np.all(test.p_value >= 0.05)


def test_testing_goes_on_while_all_are_rejected():
    rng = np.random.default_rng(0)
    labels = rng.integers(13, size=2000)
    X = rng.standard_normal((2000, 14)) + 3 * np.eye(14)[np.minimum(labels, 11)]
    assert dimension_test(suffice.SIR(), X, labels, level=0.001).dimension == 11
    short = dimension_test(suffice.SIR(), X, labels, max_dimension=2)
    assert (short.dimension, len(short.p_value)) == (3, 3)
    assert "at least 3" in repr(short)


def test_an_exact_linear_fit_leaves_no_curvature():
    X, _ = linear_sample()
    for method in (None, "chi2", "bura_yang_weighted", "bura_yang_wald", "permutation"):
        test = dimension_test(suffice.PHD(residuals=True), X, X @ np.arange(5), method=method)
        assert test.dimension == 0


def test_second_moments_at_200_columns():
    data = make_dataset("parabola", 20_000, 200, random_state=0)
    assert dimension_test(suffice.SAVE(), data.X, data.y, level=0.01).dimension == 1
    with pytest.raises(ValueError, match="at most 4,000"):
        dimension_test(suffice.SAVE(), data.X, data.y, method="bura_yang_wald")


@pytest.mark.parametrize(
    ("estimator", "method", "message"),
    [
        (suffice.SAVE(), "likelihood_ratio", "Those that do: 'weighted_chi2', 'permutation', 'res"),
        (
            suffice.CumulativeSlicing(),
            "chi2",
            "Those that do: 'weighted_chi2', 'permutation', 'residuals', 'bura",
        ),
        (suffice.SIR(shrinkage=0.2), "chi2", "SIR with shrinkage. Those that do: 'permutation'"),
        (suffice.MAVE(), "chi2", "does not apply to MAVE"),
        (suffice.SIR(), "other", "must be one of .*'weighted_chi2'"),
    ],
)
def test_a_test_that_does_not_apply_lists_those_that_do(estimator, method, message):
    with pytest.raises(ValueError, match=message):
        dimension_test(estimator, *linear_sample(), method=method)
