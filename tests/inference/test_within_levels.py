"""Partial's tests and intervals on an X that is not normal. Bounds are 3 standard errors."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer

import real_calibration
import suffice
from suffice import OLS, SIR, Partial, coordinate_test, dimension_test, infer


def opposed_sample(n=3000):
    """The slope changes its sign with the level. x2 is idle, but is a curve in x0."""
    rng = np.random.default_rng(0)
    X, levels = rng.normal(size=(n, 5)), rng.integers(2, size=n)
    X[:, 2] += X[:, 0] ** 2
    y = (2 * levels - 1) * np.exp(X[:, 0] + X[:, 1] / 2) + rng.normal(size=n) / 2
    return X, y, np.array(["f", "m"])[levels]


def test_real_columns():
    table, rng = load_breast_cancer().data, np.random.default_rng(0)
    samples = (real_calibration.sample(table, "levels", rng) for _ in range(40))
    make = real_calibration.METHODS["Partial"]
    found = pd.DataFrame(
        real_calibration.outcomes(make, *each, "infer,columns,dimension") for each in samples
    ).mean()
    assert 0.9 <= found["coverage"] <= 0.995
    assert found["size"] <= 0.155
    assert found["d right"] >= 0.84


@pytest.mark.parametrize("inner", [SIR(1), OLS(1)], ids=repr)
def test_the_score_mends_the_bias(inner):
    X, y, sex = opposed_sample()
    fit = Partial(inner).fit(X, y, groups=sex)
    result = infer(fit, X, y, pivots=[0], groups=sex)
    assert result.method == "score"
    assert np.all(np.abs(result.estimate - [1, 0.5, 0, 0, 0]) <= 3.5 * result.std_error)
    assert coordinate_test(fit, X, y, 2, groups=sex).p_value > 0.001
    assert coordinate_test(fit, X, y, 1, groups=sex).p_value < 1e-6
    assert not suffice.sufficiency_test(fit, X, y, groups=sex).sufficient
    p_values = suffice.importance(fit, X, y, groups=sex).p_value
    assert (p_values < 0.001).tolist() == [True, True, False, False, False]


def test_each_level_may_bring_a_direction():
    X, y, sex = opposed_sample()
    assert dimension_test(Partial(), X, y, groups=sex, level=0.001).dimension == 1
    y = np.where(sex == "f", y, X[:, 3] ** 2 + np.random.default_rng(1).normal(size=len(y)) / 2)
    test = dimension_test(Partial(), X, y, groups=sex, level=0.001)
    assert (test.method, test.dimension) == ("residuals", 2)


def test_tiny_levels_change_little():
    X, y, sex = opposed_sample()
    expected = infer(Partial(SIR(1)), X, y, pivots=[0], groups=sex)
    sex[:12] = list("abbccccddddd")
    result = infer(Partial(SIR(1)), X, y, pivots=[0], groups=sex)
    assert np.all(np.abs(result.estimate - expected.estimate) <= expected.std_error)
    assert dimension_test(Partial(), X, y, groups=sex, level=0.001).dimension == 1


def test_normal_levels_keep_the_classical_route():
    rng = np.random.default_rng(0)
    levels = rng.integers(2, size=600)
    X = rng.normal(size=(600, 4)) + 4 * levels[:, None]
    test = dimension_test(Partial(), X, X[:, 0] + rng.normal(size=600), groups=levels)
    assert test.method == "corrected_chi2"


def test_a_dummy_that_goes_with_the_level_is_not_taken_for_wild_cells():
    X, y, sex = opposed_sample(1000)
    X[:, 4] = (sex == "m") & (np.arange(1000) < 20)
    fit = Partial(SIR(1)).fit(X, y, groups=sex)
    assert np.argmax(np.abs(fit.components_[0] * fit.scale_)) == 0
    assert coordinate_test(fit, X, y, 0, groups=sex, method="weighted_chi2").p_value < 1e-6
