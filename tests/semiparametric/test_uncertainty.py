"""Standard errors, tests and regions."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import semiparametric_study as study
import suffice
from estimators import linear_sample, over
from oracles import estimating_equations as oracle
from semiparametric_models import sample
from suffice import MAVE, EfficientScore, Semiparametric, empirical_likelihood, infer
from suffice._data.inputs import Rows

SANDWICHED = [Semiparametric(), EfficientScore(), EfficientScore(target="mean"), MAVE()]


def holds(estimator, X, y, truth, groups=None):
    """Whether the sandwich's 95% interval holds each loading but the first, which is the pivot."""
    fit = estimator.fit(X, y, groups=groups)
    found = fit.offers().covariance(
        Rows(X, y, groups=None if groups is None else groups.astype(float)), fit.as_reduction()
    )
    # To the first column as pivot, by the delta method.
    loadings = found.estimate[0] / found.estimate[0, 0]
    change = (np.eye(len(truth)) - np.outer(loadings, np.eye(len(truth))[0])) / found.estimate[0, 0]
    errors = np.sqrt(np.diag(change @ found.covariance @ change.T)[1:])
    return np.abs(loadings - truth)[1:] < 1.96 * errors


@over(SANDWICHED)
def test_intervals_cover(make):
    hits = [study.covers(make(), *each) for each in study.curved("sine", 500, 12, 200)]
    assert 0.93 <= np.mean(hits) <= 0.97


def test_intervals_for_two_directions_cover():
    hits = [study.covers(EfficientScore(), *each) for each in study.curved("rational", 500, 6, 200)]
    assert 0.93 <= np.mean(hits) <= 0.97


@over(SANDWICHED)
def test_wald_tests_hold_their_size_and_have_power(make):
    p_values = []
    for seed in range(150):
        ci = infer(make(), *linear_sample(500, seed=seed), pivots=[0])
        p_values.append(ci.wald_test(np.eye(5)[1:4], [1, 0, 0]).p_value)
    assert 0.01 <= np.mean(np.less(p_values, 0.05)) <= 0.1
    assert stats.kstest(p_values, "uniform").pvalue > 0.01
    assert ci.wald_test([0, 1, -1, 0, 0]).p_value < 1e-10


def test_a_wald_test_agrees_with_the_table_and_the_coordinate_test():
    X, y, _ = sample("curved", "product", 500, 8, 0)
    ci = infer(EfficientScore(2), X, y)
    contrasts = np.eye(16).reshape(16, 2, 8)
    assert ci.wald_test(contrasts[6]).p_value == pytest.approx(ci.p_value[0, 6])
    joint = ci.wald_test(contrasts[[7, 15, 15]])
    test = suffice.coordinate_test(EfficientScore(2), X, y, [7], method="wald")
    assert (test.method, test.df, joint.df) == ("wald", 2, 2)
    assert joint.statistic == pytest.approx(test.statistic, rel=0.02)
    for arguments, message in [
        (([1, 0],), "shape of the loadings"),
        ((contrasts[6], [0, 0]), "values needs"),
        ((contrasts[6], np.nan), "finite"),
        ((contrasts[ci.pivots[0]],), "nothing to test"),
    ]:
        with pytest.raises(ValueError, match=message):
            ci.wald_test(*arguments)


@over(SANDWICHED[:3], n_components=2)
def test_other_pivots_and_units_transform_the_covariance(make):
    X, y, _ = sample("curved", "product", 800, 6, 0)
    units = np.logspace(-6, 6, 6)
    fit, ci = make(pivots=[4, 1]).fit(X * units, y), infer(make(), X, y, pivots=[4, 1])
    change = units / units[[4, 1], None]
    np.testing.assert_allclose(fit.loadings_ * change, ci.estimate, atol=1e-6)
    np.testing.assert_allclose(fit.std_errors_ * change, ci.std_error, atol=1e-6)


@over(SANDWICHED)
def test_weights(make):
    X, y = linear_sample(1000)

    def errors(weights, rows=slice(None)):
        return infer(make(), X[rows], y[rows], pivots=[0], sample_weight=weights).std_error

    plain, kept = errors(None), np.arange(1000) % 3 > 0
    np.testing.assert_allclose(errors(np.full(1000, 0.37)), plain, rtol=1e-3)
    np.testing.assert_allclose(errors(np.full(1000, 4)), plain, rtol=1e-3)  # copies are no evidence
    np.testing.assert_allclose(errors(kept), errors(None, kept), rtol=1e-3)
    uneven = np.where(kept, 0.1, 1.0)  # Kish's size is 47% of the rows
    np.testing.assert_allclose(errors(uneven), plain / 0.47**0.5, rtol=0.25)


@over(SANDWICHED)
def test_redundant_columns_have_no_error_and_change_no_other(make):
    X, y = linear_sample()
    ci = infer(make(), np.c_[X, X[:, 1], np.ones(300)], y)
    np.testing.assert_allclose(ci.std_error[:, :5], infer(make(), X, y).std_error, rtol=1e-4)
    assert not ci.std_error[:, 5:].any()
    assert not infer(make(n_components=2), X[:, :2], y).std_error.any()


@pytest.mark.parametrize("weight", [None, 3, 0.3])
def test_mave_takes_its_errors_from_a_part_of_many_rows(weight):
    X, y = linear_sample(100_000, 6)
    X[:, 5] = np.arange(len(X)) % 500 == 3
    weights = None if weight is None else np.full(len(X), weight)
    ci = infer(MAVE(1), X, y, sample_weight=weights)
    assert ci.method == "formula"
    exact = infer(suffice.OLS(1), X, y, pivots=ci.pivots, sample_weight=weights)
    np.testing.assert_allclose(ci.std_error, exact.std_error, rtol=0.08)


@pytest.mark.parametrize("estimator", [Semiparametric(1, centring="g"), MAVE(1, target="central")])
def test_without_a_sandwich_infer_takes_the_score(estimator):
    X, y = linear_sample()
    results = [infer(estimator, *linear_sample(seed=k), pivots=[0]) for k in range(100)]
    assert {ci.method for ci in results} == {"score"}
    spread = np.std([ci.estimate for ci in results], axis=0)
    np.testing.assert_allclose(
        np.mean([ci.std_error for ci in results], axis=0), spread, rtol=0.2, atol=1e-12
    )
    assert "std. error" not in str(estimator.fit(X, y).summary())


def test_the_summary_is_a_regression_table(tmp_path):
    X, y = linear_sample()
    frame = pd.DataFrame(X, columns=list("abcde"))
    fit, ci = EfficientScore().fit(frame, y), infer(EfficientScore(), frame, y, level=0.9)
    suffice.save(fit, tmp_path / "model.json")
    for report in (
        fit.summary(0.9),
        ci.summary(),
        suffice.load(tmp_path / "model.json").summary(0.9),
    ):
        header, pivot, row = str(report).splitlines()[-6:-3]
        assert header.split() == [
            "column",
            "estimate",
            "std.",
            "error",
            "z",
            "p-value",
            "5%",
            "95%",
        ]
        assert pivot.split() == ["a", "1.000", "(pivot)"]
        estimate, error, z, _, lower, upper = map(float, row.split()[1:])
        expected = [ci.estimate, ci.std_error, ci.estimate / error, ci.lower, ci.upper]
        np.testing.assert_allclose(
            [estimate, error, z, lower, upper], np.array(expected)[:, 0, 1], rtol=2e-3
        )


def test_the_likelihood_ratio_is_the_textbook_one():
    X, y = linear_sample(800)
    region = empirical_likelihood(Semiparametric(1, g=lambda y, u: y), X, y)
    for free in ([1.04, 0, 0, 0], [1, 0.03, -0.03, 0]):
        expected = oracle.likelihood_ratio(oracle.case_moments(free, X, lambda *_: y, 0.3))
        assert region.statistic([1, *free]) == pytest.approx(expected, rel=0.15)


@over(SANDWICHED[:2])
def test_regions_cover(make):
    samples = [sample("quadratic", "fanning", 500, 6, seed) for seed in range(200)]
    hits = [empirical_likelihood(make(), X, y).contains(basis[0]) for X, y, basis in samples]
    assert 0.91 <= np.mean(hits) <= 0.99


def test_a_region_and_its_intervals():
    X, y = linear_sample(1000)
    y = y**2
    region = empirical_likelihood(EfficientScore(), X, y, pivots=[0], level=0.9)
    ci = infer(EfficientScore(), X, y, pivots=[0], level=0.9)
    assert region.df == 4
    assert region.statistic(region.estimate[0]) < 0.3
    np.testing.assert_allclose(region.upper - region.lower, ci.upper - ci.lower, rtol=0.25)
    near, far = np.array([1, 1.01, 0, 0, 0]), np.eye(5)[2]
    np.testing.assert_allclose(*region.statistic([near, -1e6 * near]), rtol=1e-4)
    assert (region.p_value(far), region.contains([ci.estimate[0], far]).tolist()) == (
        0,
        [True, False],
    )
    assert "90% empirical-likelihood" in str(region)
    for direction, message in [
        ([1, 1], "2 loadings"),
        (0 * near, "constant"),
        (np.nan * near, "NaN"),
    ]:
        with pytest.raises(ValueError, match=message):
            region.statistic(direction)


@pytest.mark.parametrize(
    ("estimator", "message"),
    [(suffice.SIR(1), "needs Semiparametric"), (EfficientScore(2), "single index")],
)
def test_regions_refuse_what_they_cannot_do(estimator, message):
    X, y = linear_sample()
    with pytest.raises(ValueError, match=message):
        empirical_likelihood(estimator, X, y * X[:, 2])


@over(SANDWICHED)
def test_intervals_sum_within_groups(make):
    rng, groups, hits = np.random.default_rng(0), np.arange(150).repeat(4), []
    for _ in range(60):
        X = rng.normal(size=(150, 5))[groups] + 0.5 * rng.normal(size=(600, 5))
        noise = 0.5 * rng.normal(size=150)[groups] + 0.2 * rng.normal(size=600)
        hits.append(holds(make(), X, X[:, 0] + X[:, 1] + noise, [1, 1, 0, 0, 0], groups=groups))
    assert 0.9 <= np.mean(hits) <= 0.985


@over([EfficientScore(), MAVE()])
@pytest.mark.parametrize("members", [1, 3])
def test_a_rare_category_has_an_error_of_its_own(make, members):
    hits = []
    for seed in range(60):
        X, y = linear_sample(seed=seed)
        X[:, 4] = np.arange(len(X)) < members
        hits.append(holds(make(), X, y, [1, 1, 0, 0, 0])[-1])
    assert np.mean(hits) >= 0.85


@over(SANDWICHED)
def test_counts_of_discrete_rows_are_evidence(make):
    rng = np.random.default_rng(0)
    X = rng.integers(4, size=(20_000, 3))
    y = rng.binomial(3, 0.1 + X @ [0.13, 0.08, 0.05])
    table, counts = np.unique(np.c_[X, y], axis=0, return_counts=True)
    errors = infer(make(), table[:, :3], table[:, 3], pivots=[0], sample_weight=counts).std_error
    np.testing.assert_allclose(errors, infer(make(), X, y, pivots=[0]).std_error, rtol=0.1)


@pytest.mark.parametrize("estimator", [Semiparametric(1, centring="g"), MAVE(1, target="central")])
def test_refits_give_the_spread_of_new_samples(estimator):
    found = np.array([estimator.fit(*linear_sample(seed=k)).components_[0] for k in range(150)])
    options = {"pivots": [0], "method": "bootstrap", "n_resamples": 40, "random_state": 0}
    errors = [infer(estimator, *linear_sample(seed=k), **options).std_error[0] for k in range(5)]
    spread = (found / found[:, :1]).std(axis=0)
    np.testing.assert_allclose(np.mean(errors, axis=0), spread, rtol=0.2)
