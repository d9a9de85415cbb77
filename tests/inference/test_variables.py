"""Importance, contributions, and tests that take variables by name."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import suffice
from estimators import linear_sample
from suffice import MAVE, OLS, SIR, Formula, contributions, importance

NAMES = ["age", "city", "twin", "colour"]


def table(n=600, seed=0):
    """y depends on age and city. The twin is correlated 0.9 with age."""
    rng = np.random.default_rng(seed)
    age, city = rng.normal(size=n), rng.choice(["Lima", "Oslo", "Rome"], n)
    twin = 0.9 * age + 0.19**0.5 * rng.normal(size=n)
    columns = age, city, twin, rng.choice(list("wxyz"), n)
    frame = pd.DataFrame(dict(zip(NAMES, columns, strict=True)), index=np.arange(n)[::-1] + 1000)
    return frame, age + 1.5 * (city == "Rome") + 0.5 * rng.normal(size=n)


def one_hot(*steps):
    dummies = OneHotEncoder(drop="first", sparse_output=False), ["city", "colour"]
    return make_pipeline(make_column_transformer(dummies, remainder="passthrough"), *steps)


MODELS = {
    "formula": Formula("age + city + twin + colour", suffice.ReducedRegressor(MAVE(1))),
    "one-hot": one_hot(MAVE(1), LinearRegression()),
    "encoder": make_pipeline(suffice.Encoder(), StandardScaler(), SIR(1), LinearRegression()),
    "front door": suffice.ReducedRegressor(),
    "through PCA": one_hot(StandardScaler(), PCA(7), MAVE(1), LinearRegression()),
}


@pytest.fixture(scope="module", params=MODELS)
def model(request):
    return MODELS[request.param].fit(*table())


def test_importance_speaks_of_the_variables(model):
    result = importance(model, *table())
    assert result.names == NAMES
    assert (result.p_value < 0.005).tolist() == [True, True, False, False]
    assert result.to_frame()["variable"].tolist() == NAMES


def test_importance_is_the_fall_in_r_squared():
    X, y = table(20_000)
    result = importance(Formula("age + city + twin + colour", OLS(1)), X, y, level=0.999)
    truth = np.array([0.19, 0.5, 0, 0]) / 1.75
    np.testing.assert_allclose(result.estimate, truth, atol=0.012)
    assert result.loss == pytest.approx(0.25 / 1.75, abs=0.005)
    assert np.all(result.upper - result.lower < 0.05)


def test_an_idle_twin_is_seldom_flagged_and_intervals_cover():
    results = []
    for seed in range(150):
        X, y = table(400, seed)
        results.append(importance(MAVE(1), np.c_[X.age, X.twin, X.city == "Rome"], y))
    flagged = np.mean([each.p_value <= 0.05 for each in results], axis=0)
    assert flagged[1] <= 0.075 < 0.99 < flagged[0]
    assert np.mean([each.lower[2] < 0.5 / 1.75 < each.upper[2] for each in results]) >= 0.9


def test_importance_with_copied_and_constant_columns_and_labels():
    X, y = linear_sample()
    result = importance(SIR(1), np.c_[X, X[:, 0], np.ones(300)], np.where(y > 0, "up", "down"))
    assert (result.p_value < 0.01).tolist() == [False, True, *[False] * 5]
    assert result.estimate[[0, 5, 6]].tolist() == [0, 0, 0]


def test_contributions_sum_to_the_prediction_and_keep_the_labels(model):
    X = table(50, seed=1)[0]
    parts = contributions(model, X)
    assert (list(parts.columns), parts.index.equals(X.index)) == (NAMES, True)
    assert np.ptp(model.predict(X) - parts.sum(axis=1).to_numpy()) < 1e-9
    assert np.corrcoef(parts.age, X.age)[0, 1] > 0.97
    assert np.corrcoef(parts.city, X.city == "Rome")[0, 1] > 0.97
    pd.testing.assert_frame_equal(contributions(model, X[3:4]), parts[3:4])


def test_contributions_to_an_additive_model_are_its_terms():
    X, _ = linear_sample(5000, 3)
    y = 2 * X[:, 0] + X[:, 1] ** 2
    parts = contributions(suffice.ReducedRegressor(MAVE(2)).fit(X, y), X[:200].clip(-2, 2))
    terms = np.c_[2 * X[:200, 0].clip(-2, 2), X[:200, 1].clip(-2, 2) ** 2, np.zeros(200)]
    np.testing.assert_allclose(parts, terms, atol=0.15)


def test_contributions_to_probabilities_and_scores():
    X, y = linear_sample()
    two = make_pipeline(SIR(1), LogisticRegression()).fit(X, y > 0)
    assert np.ptp(two.predict_proba(X)[:, 1] - contributions(two, X).sum(axis=1)) < 1e-9
    three = suffice.ReducedClassifier(SIR(2)).fit(X, np.digitize(y, [-1, 1]))
    assert np.ptp(three.predict_proba(X) - contributions(three, X).sum(axis=1), axis=0).max() < 1e-9
    frame = pl.DataFrame(X)
    fit = SIR(1).fit(frame, y)
    np.testing.assert_allclose(
        contributions(fit, frame).sum_horizontal(), fit.transform(frame)[:, 0]
    )
    envelope = suffice.PredictorEnvelope().fit(X, y)
    np.testing.assert_allclose(
        contributions(envelope, X), (X - X.mean(0)) * envelope.coef_, atol=1e-9
    )


@pytest.mark.parametrize("name", ["formula", "one-hot", "encoder"])
def test_a_factor_is_tested_and_dropped_whole(name):
    X, y = table()
    model = MODELS[name].fit(X, y)
    city, colour = (suffice.coordinate_test(model, X, y, each) for each in ("city", "colour"))
    assert (city.df, colour.df) == (2, 3)
    assert city.p_value < 1e-6 < 0.01 < colour.p_value
    result = suffice.backward_elimination(model, X, y, level=0.001, keep=["twin"])
    assert [test.feature_names for test in result.dropped] == [["colour"]]
    assert "city" in result.kept_names


def test_influence_keeps_the_row_labels():
    X, y = table(100)
    result = suffice.influential_cases(Formula("age + city", SIR(1)), X, y)
    assert result.to_frame()["row"].tolist() == X.index.tolist()


@pytest.mark.parametrize("reduction", [None, MAVE(1)], ids=repr)
def test_importance_for_two_classes_and_for_survival(reduction):
    X, y = linear_sample(600, 4)
    rng = np.random.default_rng(1)
    life, end = rng.exponential(np.exp(y)), rng.exponential(4, 600)
    for model, response in [
        (suffice.ReducedClassifier(reduction), np.where(y > 0, "up", "down")),
        (suffice.ReducedSurvival(reduction), np.c_[np.minimum(life, end), life <= end]),
    ]:
        result = importance(model.fit(X, response), X, response)
        assert (result.p_value < 0.005).tolist() == [True, True, False, False]


def test_importance_follows_a_link_in_many_directions():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1500, 7))
    y = np.sum(X[:, :5] + np.abs(X[:, :5]), axis=1) + 0.5 * rng.normal(size=1500)
    result = suffice.importance(suffice.MAVE(5), X, y)
    assert result.loss < 2 * 0.25 / y.var()
    np.testing.assert_allclose(
        result.estimate, np.r_[[(2 - 2 / np.pi) / y.var()] * 5, 0, 0], atol=0.05
    )
