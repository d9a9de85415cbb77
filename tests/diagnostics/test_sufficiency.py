"""The test that the scores suffice."""

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA

import suffice
from diagnostics_calibration import samples
from suffice import MAVE, SIR, sufficiency_test
from suffice.datasets import make_dataset


@pytest.mark.parametrize(
    ("model", "kind"),
    [
        ("x1 + e/2", "normal"),
        ("x1 + e/20", "skewed"),
        ("x1 + e exp(x1/2)", "t5"),
        ("x1 + e > 0", "fanning"),
    ],
)
def test_size_with_estimated_directions(model, kind):
    p_values = np.array(
        [sufficiency_test(SIR(1), *s).p_value for s in samples(model, kind, 300, 6, 60)]
    )
    assert np.mean(p_values <= 0.05) <= 0.1
    assert np.mean(p_values <= 0.5) >= 0.15


def test_given_directions_are_taken_as_exact():
    drawn = list(samples("x1 + e/2", "curved", 2000, 6, 60))
    assert np.mean([sufficiency_test(np.eye(6)[0], *each).sufficient for each in drawn]) >= 0.9
    X, y = drawn[0]
    assert sufficiency_test([1, 0.1, 0, 0, 0, 0], X, y).p_value < 1e-6
    assert sufficiency_test(PCA(2), X[:, :3] * [1, 3, 3], y).p_value < 1e-6


@pytest.mark.parametrize(
    ("model", "against"),
    [("rational", "trend"), ("x1 + x2 x3/3 + e/2", "curvature"), ("x1 + e exp(x2/3)/2", "spread")],
)
def test_names_what_is_missed(model, against):
    test = sufficiency_test(SIR(1), *next(samples(model, "normal", 1000, 6, 1)))
    assert min(test.p_values, key=test.p_values.get) == against
    assert test.p_value < 1e-3
    assert test.to_frame().against.tolist() == ["trend", "curvature", "spread", "bias"]


def test_finds_a_biased_estimate_of_the_right_dimension():
    data = make_dataset("curved_sine", 2000, random_state=0)
    assert sufficiency_test(SIR(1), data.X, data.y).p_value < 1e-3
    assert sufficiency_test(MAVE(1), data.X, data.y).sufficient
    X, y = next(samples("x1 + e/2", "normal", 500, 6, 1))
    X[:, 1:] += X[:, :1]
    assert sufficiency_test(PLSRegression(1), X, y).p_values["bias"] < 1e-6


def test_mean_target_ignores_the_spread():
    X, y = next(samples("x1 + e exp(x2/3)/2", "normal", 2000, 6, 1))
    fit = MAVE(1).fit(X, y)
    assert sufficiency_test(fit, X, y, target="mean").sufficient
    assert not sufficiency_test(fit, X, y).sufficient


def test_no_direction_is_a_test_of_independence():
    for model, independent in (("noise", True), ("parabola", False)):
        data = make_dataset(model, 500, random_state=0)
        test = sufficiency_test(SIR(), data.X, data.y)
        assert (test.dimension, test.sufficient) == (0, independent)


def test_invariance():
    X, y = next(samples("rational", "skewed", 300, 6, 1))
    basis, units = np.eye(6)[:2], 10.0 ** np.arange(-9, 9, 3)
    expected = pytest.approx(sufficiency_test(basis, X, y).p_values, rel=1e-5)
    assert sufficiency_test(basis / units, X[::-1] * units, np.exp(y[::-1])).p_values == expected
    wider = np.c_[X, X[:, 3], np.ones(300)]
    assert sufficiency_test(np.eye(8)[:2], wider, y).p_values == expected
    counts = np.arange(300) % 3
    assert sufficiency_test(basis, X, y, sample_weight=counts).p_values == pytest.approx(
        sufficiency_test(basis, X.repeat(counts, axis=0), y.repeat(counts)).p_values, rel=1e-5
    )


def test_other_responses_and_models():
    X, y = next(samples("x1 + e/2", "normal", 30_000, 4, 1))
    frame = pd.DataFrame(X, columns=list("abcd")).assign(y=y)
    test = sufficiency_test(suffice.Formula("y ~ .", SIR(1)), frame)
    assert (test.n_rows, test.sufficient) == (20_000, True)
    X, y = X[:1000], y[:1000]
    assert not sufficiency_test(suffice.VectorResponse(SIR(1)), X, np.c_[y, y + X[:, 1]]).sufficient
    assert sufficiency_test(SIR(4), X, y).p_value == 1


def test_bad_input():
    X, y = next(samples("x1 + e/2", "normal", 100, 200, 1))
    with pytest.raises(suffice.InsufficientDataError, match="Select columns"):
        sufficiency_test(np.eye(200)[0], X, y)
    fit = SIR(1).fit(X := X[:, :4], y)
    for bad, message in [
        (None, "y is required"),
        (y[1:], "99"),
        (0 * y, "constant"),
        (y + np.nan, "NaN"),
    ]:
        with pytest.raises(ValueError, match=message):
            sufficiency_test(fit, X, bad)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_units_of_y_do_not_matter(unit):
    data = make_dataset("rational", 500, 6, random_state=0)
    plain, scaled = (sufficiency_test(SIR(1), data.X, data.y * each) for each in (1, unit))
    assert not plain.sufficient
    assert scaled.p_values == pytest.approx(plain.p_values, rel=1e-6)
