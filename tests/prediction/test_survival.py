"""ReducedSurvival, and the residuals that stand for a censored y."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from sklearn.decomposition import PCA
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import FunctionTransformer

import suffice
from suffice import ReducedSurvival, _core

AS_GIVEN = FunctionTransformer()


def sample(n, seed=0, p=5, bend=0.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    risk = X[:, 0] + bend * (X[:, 1] ** 2 - 1)
    life, end = rng.exponential(np.exp(-risk)), rng.exponential(2, n)
    return X, np.c_[np.minimum(life, end), life <= end], risk


def concordance(risk, y):
    first = (y[:, 1] == 1)[:, None] & (y[:, :1] < y[:, 0])
    return ((risk[:, None] > risk) + 0.5 * (risk[:, None] == risk))[first].mean()


X, y, _ = sample(400)


def test_the_linear_link_is_coxs_model():
    columns, at_risk = X[:, :2], y[:, :1] <= y[:, 0]

    def deviance(slopes):
        return y[:, 1] @ (np.log(at_risk @ np.exp(columns @ slopes)) - columns @ slopes)

    expected = columns @ optimize.minimize(deviance, [0, 0]).x
    found = ReducedSurvival(AS_GIVEN, link="linear").fit(columns, y).predict(columns)
    np.testing.assert_allclose(found - found.mean(), expected - expected.mean(), atol=0.05)


def test_a_start_from_part_of_many_rows_still_ends_at_coxs_model():
    columns, times, _ = sample(50_000, p=2)
    order = np.argsort(-times[:, 0])
    latest_first, events = columns[order], times[order, 1]

    def deviance(slopes):
        risk = latest_first @ slopes
        return np.mean(events * (np.log(np.cumsum(np.exp(risk))) - risk))

    expected = columns @ optimize.minimize(deviance, [0, 0], tol=1e-7).x
    found = ReducedSurvival(AS_GIVEN, link="linear").fit(columns, times).predict(columns)
    np.testing.assert_allclose(found - found.mean(), expected - expected.mean(), atol=0.005)


@pytest.mark.parametrize("link", ["surface", "network", "kernel"])
def test_each_link_follows_a_curved_hazard(link):
    (train, times, _), (new, new_times, risk) = sample(1000, 0, 2, 0.7), sample(1500, 1, 2, 0.7)
    model = ReducedSurvival(AS_GIVEN, link=link).fit(train, times)
    assert model.score(new, new_times) == pytest.approx(concordance(model.predict(new), new_times))
    assert model.score(new, new_times) > concordance(risk, new_times) - 0.012


def test_the_default_finds_two_indices_and_its_curves_are_calibrated():
    (train, times, _), (new, new_times, risk) = sample(1500, 0, 8, 0.7), sample(1500, 1, 8, 0.7)
    model = ReducedSurvival().fit(train, times)
    assert suffice.subspace_distance(model.reduction_.components_[:2], np.eye(2, 8)) < 0.3
    assert model.score(new, new_times) > concordance(risk, new_times) - 0.015
    at = np.array([0.1, 0.5, 1.5])
    errors = model.predict_survival_function(new, at) - np.exp(-np.outer(np.exp(risk), at))
    assert np.abs(errors).mean() < 0.045
    assert np.abs(errors.mean(axis=0)).max() < 0.025


def test_curves_hold_where_hazards_are_not_proportional():
    rng = np.random.default_rng(0)
    u = rng.normal(size=(3000, 1))
    early = rng.exponential(np.exp(-1.5 * u[:, 0]))  # u acts only until time 0.5
    life, end = (
        np.where(early < 0.5, early, 0.5 + rng.exponential(1, 3000)),
        rng.exponential(8, 3000),
    )
    model = ReducedSurvival(AS_GIVEN, link="linear")
    model.fit(u, np.c_[np.minimum(life, end), life <= end])
    at = np.array([0.2, 0.5, 2])
    truth = np.exp(-np.exp(1.5 * u) * np.minimum(at, 0.5) - np.maximum(at - 0.5, 0))
    assert np.abs(model.predict_survival_function(u, at) - truth).mean() < 0.02


@pytest.mark.parametrize("errors", [stats.logistic(scale=0.3), stats.norm(scale=0.4)])
def test_curves_hold_for_every_risk_under_an_accelerated_failure_time(errors):
    rng = np.random.default_rng(0)
    u = rng.normal(size=(3000, 1))
    life, end = np.exp(errors.rvs(3000, rng) - u[:, 0]), rng.exponential(4, 3000)
    model = ReducedSurvival(AS_GIVEN, link="linear")
    model.fit(u, np.c_[np.minimum(life, end), life <= end])
    at, u = np.array([0.25, 0.5, 1, 2, 4]), np.sort(u, axis=0)
    gaps = model.predict_survival_function(u, at) - errors.sf(np.log(at) + u)
    assert np.abs(gaps).mean() < 0.02
    assert np.abs(gaps.reshape(10, 300, -1).mean(axis=1)).max() < 0.08


def test_with_no_direction_the_curve_is_kaplan_and_meiers_even_with_many_ties():
    tied = np.c_[np.ceil(4 * y[:, 0]), y[:, 1]]
    with pytest.warns(suffice.NoDirectionWarning):
        model = ReducedSurvival(suffice.Censored(suffice.SIR())).fit(X[:, 2:], tied)
    at = np.arange(0.0, 6)
    times = stats.CensoredData.right_censored(tied[:, 0], tied[:, 1] == 0)
    found = model.predict_survival_function(X[:2, 2:], at)
    np.testing.assert_allclose(found, [stats.ecdf(times).sf.evaluate(at)] * 2, atol=0.005)


@pytest.mark.parametrize("reduction", [suffice.Censored(suffice.SIR(1)), suffice.MAVE(1), PCA()])
def test_any_reduction_and_any_form_of_y(reduction):
    model = ReducedSurvival(reduction, link="linear")
    risks = model.fit(X, y).predict(X)
    assert np.corrcoef(risks, X[:, 0])[0, 1] > 0.95
    frame = pd.DataFrame({"time": y[:, 0], "dead": y[:, 1] == 1})
    for form in (np.rec.fromarrays([y[:, 1] == 1, y[:, 0]]), frame):
        np.testing.assert_array_equal(model.fit(X, form).predict(X), risks)
    assert cross_val_score(model, X, y, cv=2).min() > 0.68


def test_it_is_saved_and_served(tmp_path):
    model = ReducedSurvival(suffice.Censored(suffice.SIR(1))).fit(X, y)
    suffice.save(model, path := tmp_path / "survival.json")
    at = [3, -1, 0.5]
    curves = model.predict_survival_function(X, at)
    assert ((curves[:, 1] == 1) & (curves[:, 0] < curves[:, 2])).all()
    for other in (suffice.load(path), suffice.Scorer(path), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(other.predict(X), model.predict(X))
        np.testing.assert_array_equal(other.predict_survival_function(X, at), curves)
    assert "Cox deviance" in str(model.summary())


@pytest.mark.parametrize(
    ("wrong", "text"),
    [(y[:, 0], "two numeric columns"), (y[:, ::-1], "1 for an event"), (y * [1, 0], "censored")],
)
def test_a_wrong_y_is_refused(wrong, text):
    with pytest.raises(ValueError, match=text):
        ReducedSurvival().fit(X, wrong)


@pytest.mark.parametrize("reduction", [None, suffice.Censored(suffice.SIR(1))])
@pytest.mark.parametrize("form", [y, np.rec.fromarrays([y[:, 1] == 1, y[:, 0]])])
def test_the_regressor_refuses_a_censored_y(reduction, form):
    with pytest.raises(ValueError, match="ReducedSurvival"):
        suffice.ReducedRegressor(reduction).fit(X, form)


def test_martingale_residuals_ignore_what_only_moves_the_censoring():
    rng = np.random.default_rng(0)
    u = rng.normal(size=4000)
    life, end = rng.exponential(1, 4000), rng.exponential(np.exp(2 * u))
    times = np.c_[np.minimum(life, end), life <= end]
    residuals = _core.martingale_residuals(times, None, 3)
    assert np.abs(np.corrcoef(u, residuals.T)[0, 1:]).max() < 0.04
    before = times[:, 0] <= times[:, :1]
    expected = times[:, 1] - before @ (times[:, 1] / before.sum(axis=0))
    np.testing.assert_allclose(residuals[:, 0], expected / expected.std() / 3**0.5, atol=1e-10)
