"""A quick, seeded part of bench/calibration.py. Bounds are three standard errors wide."""

import numpy as np
import pytest

import calibration
import suffice
from calibration import METHODS, MODELS
from suffice.datasets import make_dataset

EVERY_METHOD = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
pytestmark = pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")


@EVERY_METHOD
@pytest.mark.parametrize("predictors", ["normal", "t5"])
def test_the_weighted_test_holds_its_level(method, predictors):
    link = "noise" if isinstance(method.estimator, suffice.OLS) else method.links[1]
    size = calibration.size(method.estimator, predictors, link, 600)
    assert size == pytest.approx(0.05, abs=0.027)


def test_the_classical_test_does_not_under_heavy_tails():
    assert calibration.size(suffice.SAVE(), "elliptical t5", "noise", 100, "chi2") > 0.5
    assert calibration.size(suffice.SAVE(), "elliptical t5", "noise", 100) < 0.12


@pytest.mark.parametrize("test", ["permutation", "bura_yang_weighted", "likelihood_ratio"])
def test_the_other_tests_hold_their_level(test):
    size = calibration.size(suffice.SIR(), "normal", "linear", 400, test)
    assert size == pytest.approx(0.05, abs=0.033)


@pytest.mark.parametrize("name", ["SIR", "DR", "PHD"])
@pytest.mark.parametrize("given", [False, True])
def test_coordinate_tests_hold_their_level(name, given):
    method = METHODS[name]
    size = calibration.coordinate_size(method.estimator, "normal", method.links[1], 400, given)
    assert size == pytest.approx(0.05, abs=0.033)


@pytest.mark.parametrize("name", ["SIR", "OLS", "Cumulative SIR", "SAVE", "DR", "PHD residuals"])
def test_intervals_cover(name):
    method = METHODS[name]
    loadings, angle = calibration.coverage(method.estimator, "normal", method.links[1], 120)
    assert loadings == pytest.approx(0.95, abs=0.02)
    assert angle >= 0.89


@EVERY_METHOD
def test_auto_finds_the_dimension_that_the_method_can_see(method):
    rates = [calibration.auto_rate(method, model, 60) for model in MODELS]
    assert np.nanmin(rates) >= 0.87
    assert np.nanmean(rates) >= 0.93


@EVERY_METHOD
@pytest.mark.parametrize("predictors", ["t5", "skewed"])
def test_auto_says_zero_on_weighted_noise(method, predictors):
    rng = np.random.default_rng(0)
    found = [
        method.estimator.fit(X, y, sample_weight=rng.uniform(0.2, 2, 300)).dimension_
        for X, y in calibration.samples(predictors, "noise", 300, 200, p=5)
    ]
    assert np.mean(np.equal(found, 0)) >= 0.91


@EVERY_METHOD
def test_auto_does_not_drift_with_many_rows(method):
    for model in ("y3", "parabola"):
        data = make_dataset(model, 300_000, 8, random_state=0)
        expected = method.sees[MODELS.index(model)]
        assert expected in (None, method.estimator.fit(data.X, data.y).dimension_)


@EVERY_METHOD
def test_auto_is_not_misled_by_heavy_tails_in_rows_it_skips(method):
    rng = np.random.default_rng(0)
    samples = ((rng.lognormal(size=(40_000, 6)), rng.standard_normal(40_000)) for _ in range(10))
    assert sum(method.estimator.fit(X, y).dimension_ > 0 for X, y in samples) <= 1
