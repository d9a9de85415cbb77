"""The checks of the linearity and constant variance conditions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline

import suffice
from suffice import SIR, check_conditions


def sample(kind="normal", n=1000, p=6, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.exponential(size=(n, p)) if kind == "exponential" else rng.standard_normal((n, p))
    if kind == "curved":
        X[:, 2] += 0.5 * X[:, 0] ** 2
    if kind == "fanning":
        X[:, 3] *= np.exp(0.4 * X[:, 0])
    if kind == "heavy":
        X /= np.sqrt(rng.chisquare(5, (n, 1)) / 5)
    return X, X[:, 0] + 0.5 * rng.standard_normal(n)


def numbers(check):
    both = check.linearity, check.constant_variance
    return [value for each in both for value in (each.p_value, each.departure)]


@pytest.mark.parametrize("kind", ["normal", "exponential"])
def test_size(kind):
    checks = [check_conditions(SIR(1), *sample(kind, 300, seed=seed)) for seed in range(100)]
    assert np.mean([check.linearity.p_value <= 0.05 for check in checks]) <= 0.1
    assert np.mean([check.constant_variance.p_value <= 0.05 for check in checks]) <= 0.1


@pytest.mark.parametrize(
    ("kind", "curved", "fanning", "remedy"),
    [
        ("normal", None, None, "No sign"),
        ("curved", ["x2"], None, "CentralSolutionSpace"),
        ("fanning", None, ["x3"], "SIR and IHT do not need it"),
        ("heavy", None, ..., "ContourProjection"),
    ],
)
def test_names_the_condition_the_column_and_the_remedy(kind, curved, fanning, remedy):
    check = check_conditions(SIR(1), *sample(kind))
    for condition, features in ((check.linearity, curved), (check.constant_variance, fanning)):
        assert condition.holds == (features is None)
        assert features is ... or condition.features == (features or [])
    assert remedy in repr(check)
    assert ("ContourProjection" in repr(check)) == (kind == "heavy")


def test_departure_is_the_size_of_the_bend():
    X, _ = sample("curved", 200_000)
    check = check_conditions(np.eye(6)[0], X)
    assert check.n_rows == 20_000
    assert check.linearity.departure == pytest.approx((0.5 / 1.5) ** 0.5, abs=0.02)


def test_a_significant_but_harmless_bend_passes():
    X, _ = sample(n=20_000)
    X[:, 1] += 0.045 * X[:, 0] ** 2
    linearity = check_conditions(np.eye(6)[0], X).linearity
    assert linearity.p_value < 1e-6
    assert linearity.holds


def test_box_cox_is_named_and_works():
    rng = np.random.default_rng(0)
    logs = rng.standard_normal((2000, 4)) + rng.standard_normal((2000, 1))
    X, y = np.exp(logs * [0.1, 1, 0.6, 1]), logs[:, 0] + 0.3 * rng.standard_normal(2000)
    assert "BoxCox" in repr(check_conditions(SIR(1), X, y))
    assert check_conditions(make_pipeline(suffice.BoxCox(), SIR(1)), X, y).remedies == []


def test_a_dummy_column_points_to_partial_and_names_stay_text():
    X, y = sample()
    frame = pd.DataFrame(X, columns=list("abcdef")).assign(**{"<script>": X[:, 0] > 0})
    check = check_conditions(SIR(1), frame, y)
    assert check.linearity.features == ["<script>"]
    assert "Partial" in repr(check)
    assert "<script>" not in check._repr_html_()


def test_invariance():
    X, _ = sample("fanning", 300)
    basis, units = np.eye(6)[:2], 10.0 ** np.arange(-9, 9, 3)
    expected = pytest.approx(numbers(check_conditions(basis, X)), rel=1e-4)
    assert numbers(check_conditions([[1, 2], [0, 1]] @ basis / units, (X + 9) * units)) == expected
    assert numbers(check_conditions(np.c_[basis, [0, 0]], np.c_[X, np.full(300, 0.1)])) == expected
    counts = np.arange(300) % 3
    assert numbers(check_conditions(basis, X, sample_weight=counts)) == pytest.approx(
        numbers(check_conditions(basis, X.repeat(counts, axis=0))), rel=1e-6
    )


def test_wide_data_and_other_estimators():
    X, _ = sample("curved", 300, 1000)
    assert check_conditions(np.eye(1000)[0], X).linearity.features == ["x2"]
    X, _ = sample()
    assert check_conditions(PCA(2).fit(X), X).remedies == []
    assert check_conditions(np.eye(6), X).linearity.p_value == 1


def test_bad_input():
    X, y = sample(n=30_000)
    fit = SIR(1).fit(X, y)
    with pytest.raises(ValueError, match="features"):
        check_conditions(fit, X[:, :5])
    with pytest.raises(suffice.InsufficientDataError, match="rows"):
        check_conditions(fit, X[:8])
    with pytest.raises(ValueError, match="negative"):
        check_conditions(fit, X, sample_weight=-np.ones(len(X)))
    X[29_000, 4] = np.nan
    with pytest.raises(ValueError, match="29"):
        check_conditions(fit, X)


def test_a_false_direction_does_not_hide_the_curve_that_caused_it():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 4))
    X[:, 1] = X[:, 0] ** 2 + 0.3 * X[:, 1]
    fit = suffice.PFC(criterion="bic").fit(X, X[:, 0] + 0.3 * rng.normal(size=1000))
    assert fit.dimension_ == 2
    assert check_conditions(fit, X).linearity.features == ["x1"]
