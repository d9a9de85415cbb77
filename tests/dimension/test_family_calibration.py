"""The tests and automatic dimensions of the wider family, where X is far from normal."""

import numpy as np
import pytest

import suffice
from calibration import own_test
from suffice.datasets import make_dataset


def fanning(rng, n, heavy):
    """d = 1, with errors that grow with the index; X is elliptical t5, or normal."""
    X = rng.normal(size=(n, 6)) / (np.sqrt(rng.chisquare(5, (n, 1)) / 3) if heavy else 1)
    return X, X[:, 0] + 0.5 * np.exp(X[:, 0] / 2) * rng.normal(size=n)


@pytest.mark.parametrize(
    ("estimator", "heavy"),
    [
        (suffice.ParametricInverseRegression(), True),
        (suffice.CANCOR(), True),
        (suffice.IHT(), True),
        (suffice.IHT(residuals=True), True),
        (suffice.ClusterOLS(), True),
        (suffice.Fourier(target="mean"), False),
    ],
    ids=repr,
)
def test_size_and_power_with_heteroscedastic_errors(estimator, heavy):
    rng = np.random.default_rng(1)
    own = own_test(estimator, *fanning(np.random.default_rng(0), 400, heavy))
    tests = (
        suffice.dimension_test(estimator, *fanning(rng, 400, heavy), method=own, max_dimension=1)
        for _ in range(150)
    )
    power, size = np.mean([np.append(test.p_value, 1)[:2] <= 0.05 for test in tests], axis=0)
    assert power > 0.85
    assert size < 0.11


@pytest.mark.parametrize(
    "link",
    [lambda a, b: a + b**2 / 2, lambda a, b: a + a * b / 2, lambda a, b: a * b],
    ids=["slope outside", "slope inside", "no slope"],
)
def test_the_mean_test_counts_the_slope_and_the_curvature_once(link):
    rng, found = np.random.default_rng(0), []
    for _ in range(30):
        X = rng.normal(size=(600, 5))
        y = link(X[:, 0], X[:, 1]) + 0.5 * np.exp(X[:, 2] / 3) * rng.normal(size=600)
        found.append(suffice.dimension_test(suffice.Fourier(target="mean"), X, y).dimension)
    assert np.mean(np.equal(found, 2)) > 0.8


@pytest.mark.parametrize(
    "estimator",
    [suffice.Fourier(target="mean"), suffice.IHT(), suffice.CentralSolutionSpace(kind="save")],
    ids=repr,
)
def test_whole_weights_units_and_redundant_columns_change_nothing(estimator):
    X, y = fanning(np.random.default_rng(2), 300, False)
    counts = np.arange(300) % 3
    repeated = suffice.dimension_test(
        estimator, X.repeat(counts, 0), y.repeat(counts), max_dimension=1
    )
    messy = np.c_[1e6 * X + 3, X[:, 0], np.ones(300)]
    weighted = suffice.dimension_test(
        estimator, messy, 1e-9 * y, sample_weight=counts, max_dimension=1
    )
    np.testing.assert_allclose(weighted.p_value, repeated.p_value, rtol=1e-4, atol=1e-12)


def test_an_exactly_linear_mean_has_one_direction():
    X = np.random.default_rng(0).normal(size=(200, 4))
    for estimator in (suffice.Fourier(target="mean"), suffice.IHT(residuals=True)):
        assert suffice.dimension_test(estimator, X, X.sum(axis=1)).dimension == 1


def test_the_save_form_of_the_solution_space_allows_for_curved_predictors():
    rng, found = np.random.default_rng(0), []
    for _ in range(12):
        X = rng.normal(size=(800, 5))
        X[:, 1] += 0.7 * X[:, 0] ** 2
        y = np.sin(X[:, 0]) + X[:, 0] ** 2 + 0.3 * rng.normal(size=800)
        space = suffice.CentralSolutionSpace(kind="save")
        tested = suffice.dimension_test(
            space, X, y, method="corrected_chi2", max_dimension=1
        ).dimension
        found.append([tested, space.fit(X, y).dimension_, suffice.SAVE().fit(X, y).dimension_])
    assert (np.mean(np.equal(found, 1), axis=0) > 0.8).tolist() == [True, True, True]
    data = make_dataset("squares", 1000, 5, random_state=0)
    assert suffice.dimension_test(space, data.X, data.y).dimension == 2


@pytest.mark.parametrize("estimator", [suffice.SAVE(), suffice.DirectionalRegression()], ids=repr)
def test_the_many_directions_of_very_skewed_columns_predict_new_rows(estimator):
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, 10_000)
    rates = np.exp(np.outer(y - 0.5, np.linspace(-1.5, 1.5, 30)))
    X = rng.exponential(rates) * (rng.random((10_000, 30)) < 0.15)
    scores = estimator.fit(X[:5000], y[:5000]).transform(X)

    def held_out_errors(d):
        terms = np.c_[np.ones(len(y)), np.arcsinh(scores[:, :d]), np.log1p(scores[:, :d] ** 2)]
        slopes = np.linalg.lstsq(terms[:5000], y[:5000], rcond=None)[0]
        return (y - terms @ slopes)[5000:] ** 2

    gains = held_out_errors(estimator.dimension_ // 2) - held_out_errors(estimator.dimension_)
    assert gains.mean() > 2 * gains.std() / np.sqrt(len(gains))


def test_many_directions_under_heavy_tails_are_kept_where_the_spectrum_has_a_gap():
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, 20_000)
    X = rng.laplace(size=(20_000, 10)) * rng.exponential(size=(20_000, 10)) ** 0.5
    X[y == 1, :7] *= np.linspace(1.6, 3, 7)
    assert suffice.SAVE().fit(X, y).dimension_ == 7
