"""Tests of predictors, and backward elimination."""

import numpy as np
import pandas as pd
import pytest

import suffice
from estimators import MOMENT, linear_sample, over
from suffice import backward_elimination, coordinate_test
from suffice.context import Context


@over([*MOMENT, suffice.MAVE(), suffice.SlicedRegression(), suffice.SIR(shrinkage=0.01)])
@pytest.mark.parametrize("dimension", [None, 1])
def test_columns_that_matter_are_told_from_those_that_do_not(make, dimension):
    X, y = linear_sample(2000)
    problem, options = (make(), X, (y + 1) ** 2), {"dimension": dimension, "random_state": 0}
    assert coordinate_test(*problem, 1, **options).p_value < 1e-4
    assert coordinate_test(*problem, [2, 3, 4], **options).p_value > 0.01


def test_phd_sees_a_column_that_acts_only_through_an_interaction():
    X, _ = linear_sample()
    assert coordinate_test(suffice.PHD(), X, X[:, 0] * X[:, 1], [1]).p_value < 1e-6


def test_a_column_does_not_matter_beside_its_duplicate():
    X, y = linear_sample()
    X = np.column_stack([X, 2 * X[:, 0]])
    for dimension in (None, 1):
        test = coordinate_test(suffice.SIR(), X, y, [0], dimension=dimension)
        assert (test.df, test.p_value) == (0, 1)
        assert coordinate_test(suffice.SAVE(), X, y, [0], dimension=dimension).p_value == 1
    assert coordinate_test(suffice.SIR(), X, y, [0, 5]).p_value < 1e-6


def test_all_columns_together_test_dimension_zero():
    X, y = linear_sample()
    test = coordinate_test(suffice.SIR(), X, y, range(5))
    assert test.statistic == pytest.approx(suffice.dimension_test(suffice.SIR(), X, y).statistic[0])


def test_features_by_name_position_or_mask():
    X, y = linear_sample()
    frame = pd.DataFrame(X, columns=list("abcde"))
    tests = [
        coordinate_test(suffice.SIR(), frame, y, features)
        for features in (["c", "e"], [2, -1], np.array([0, 0, 1, 0, 1], bool))
    ]
    assert {(*test.feature_names, test.p_value) for test in tests} == {("c", "e", tests[0].p_value)}


@pytest.mark.parametrize(
    ("features", "message"),
    [([], "empty"), ([1, 1], "twice"), ([1.5], "1.5"), (1.5, "1.5"), (range(5), "cannot lie in")],
)
def test_bad_features(features, message):
    with pytest.raises(ValueError, match=message):
        coordinate_test(suffice.SIR(), *linear_sample(), features, dimension=1)


@pytest.mark.parametrize(
    "estimator", [suffice.SIR(), suffice.DirectionalRegression(), suffice.MAVE(1)], ids=repr
)
def test_elimination_keeps_what_matters_and_what_it_must(estimator):
    X, y = linear_sample(600)
    result = backward_elimination(estimator, X[:, ::-1], y, level=0.001, keep=[1], random_state=0)
    assert result.kept == [1, 3, 4]
    assert sorted(test.features[0] for test in result.dropped) == [0, 2]
    assert [test.feature_names for test in result.remaining] == [["x3"], ["x4"]]


def test_elimination_can_drop_everything_and_copes_with_redundant_columns():
    X, y = linear_sample()
    assert backward_elimination(suffice.SIR(), X[:, 2:], y, level=0.001).kept == []
    X = np.column_stack([np.ones(300), X, X[:, 0]])
    assert backward_elimination(suffice.SIR(), X, y, level=0.001).kept == [1, 2]


@pytest.mark.parametrize("estimator", [suffice.SIR(), suffice.DirectionalRegression()], ids=repr)
def test_elimination_on_many_rows_reports_nearly_the_exact_tests(estimator):
    data = suffice.datasets.make_dataset("rational", 25_000, 5, random_state=0)
    result = suffice.backward_elimination(estimator, data.X, data.y, level=0.001)
    assert result.kept == [0, 1]
    first = [suffice.coordinate_test(estimator, data.X, data.y, [j]).p_value for j in range(5)]
    assert result.dropped[0].p_value == pytest.approx(max(first), abs=0.02)


def test_a_proxy_centres_its_own_rows():
    X, y = linear_sample()
    fresh, used = (Context.of(suffice.ContourProjection(), X, y, None, None) for _ in range(2))
    np.testing.assert_allclose(used.centred, X - used.fit.mean)
    np.testing.assert_array_equal(used.classical.centred, fresh.classical.centred)
