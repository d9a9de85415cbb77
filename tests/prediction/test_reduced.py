"""ReducedRegressor and ReducedClassifier."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse, special
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import suffice
from estimators import linear_sample
from suffice import ReducedClassifier, ReducedRegressor
from suffice.datasets import make_dataset

X, y = linear_sample()


def covered(model, data):
    lower, upper = model.predict_interval(data.X, level=0.9)
    return (lower <= data.y) & (data.y <= upper)


@parametrize_with_checks(
    [ReducedRegressor(), ReducedClassifier()],
    expected_failed_checks=lambda _: {
        "check_sample_weight_equivalence_on_dense_data": "It has 15 rows and 30 columns; with "
        "n <= p, inverting the covariance fits noise exactly.",
        "check_regressor_multioutput": "It has 11 rows and 10 columns, which also fit exactly.",
    },
)
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("reduction", [suffice.OLS(1), suffice.MAVE(1)])
@pytest.mark.parametrize("p", [5, 50])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_intervals_allow_for_the_estimated_basis(reduction, p):
    test, shares = make_dataset("y0", 2000, p, random_state=1000), []
    for seed in range(40):
        train = make_dataset("y0", 100, p, random_state=seed)
        shares.append(covered(ReducedRegressor(reduction).fit(train.X, train.y), test).mean())
    assert 0.88 <= np.mean(shares) <= 0.93


def test_intervals_widen_where_the_noise_does():
    train, test = (make_dataset("y3", n, 5, random_state=n) for n in (4000, 20_000))
    hits = covered(ReducedRegressor(suffice.DMAVE(2)).fit(train.X, train.y), test)
    assert 0.88 <= hits.mean() <= 0.93
    for part in (test.X[:, 1] < -1, test.X[:, 1] > 1):  # the noise differs 20-fold
        assert 0.85 <= hits[part].mean() <= 0.95


def test_predictions_approach_the_noise():
    train, test = (make_dataset("rational", 5000, random_state=seed) for seed in (0, 1))
    model = ReducedRegressor().fit(train.X, train.y)
    assert np.std(model.predict(test.X) - test.y) < 0.52


@pytest.mark.parametrize(
    "reduction", [suffice.SIR(), PLSRegression(2), make_pipeline(StandardScaler(), PCA(5))]
)
@pytest.mark.parametrize("frame", [np.asarray, pd.DataFrame, pl.DataFrame])
def test_any_reduction_and_any_frame(reduction, frame):
    model = ReducedRegressor(reduction).fit(frame(X[:200]), y[:200])
    lower, upper = model.predict_interval(frame(X[200:]))
    assert model.score(frame(X[200:]), y[200:]) > 0.85
    assert 0.8 < np.mean((lower < y[200:]) & (y[200:] < upper)) < 1


def test_several_responses():
    Y = np.c_[y, 1000 * X[:, 2] ** 2 + 100 * X[:, 3] * X[:, 4]]
    model = ReducedRegressor(suffice.MAVE(2)).fit(X, Y)
    lower, upper = model.predict_interval(X)
    assert model.score(X, Y) > 0.9
    assert (((lower < Y) & (upper > Y)).mean(axis=0) > 0.85).all()


def test_no_direction_predicts_the_mean():
    with pytest.warns(suffice.NoDirectionWarning):
        model = ReducedRegressor().fit(X[:, 2:], y)
    np.testing.assert_allclose(model.predict(X[:, 2:]), y.mean())


def test_rows_outside_the_training_range_are_flagged_and_held():
    model = ReducedRegressor(suffice.MAVE(1)).fit(X, y)
    remote = np.array([[9, 9, 0, 0, 0], [1e9, 1e9, 0, 0, 0], [-9, -9, 0, 0, 0]])
    assert model.out_of_range(remote).all()
    assert not model.out_of_range(X).any()
    assert model.predict(remote)[0] == model.predict(remote)[1] <= y.max()


def test_a_row_is_predicted_the_same_alone_and_after_pickling():
    model = ReducedRegressor(suffice.MAVE(2)).fit(X, y + X[:, 2] ** 2)
    copy = pickle.loads(pickle.dumps(model))
    assert copy.predict(X[7:8]) == model.predict(X)[7]
    np.testing.assert_array_equal(copy.predict_interval(X), model.predict_interval(X))


def test_weights_reach_the_surface_and_the_intervals():
    heavy = np.arange(300) % 2 == 0
    model = ReducedRegressor(suffice.OLS(1))
    model.fit(X, np.where(heavy, y, y + 5), sample_weight=np.where(heavy, 1, 1e-4))
    lower, upper = model.predict_interval(X)
    assert model.score(X, y) > 0.9
    assert np.mean(upper - lower) < 1.4


@pytest.mark.parametrize(
    ("params", "level", "text"),
    [({}, 1, "between 0 and 1"), ({}, 0.999, "at least 1999"), ({"n_folds": None}, 0.9, "has 0")],
)
def test_intervals_that_cannot_be_given(params, level, text):
    with pytest.raises(ValueError, match=text):
        ReducedRegressor(**params).fit(X, y).predict_interval(X, level)


@pytest.mark.parametrize(
    ("params", "arguments", "text"),
    [
        ({}, (X, np.where(y > 0, "a", "b")), "ReducedClassifier"),
        ({"reduction": "mave"}, (X, y), "fit and transform"),
        ({"reduction": PCA(2)}, (X, y, np.ones(300)), "PCA takes none"),
        ({"n_folds": 1}, (X, y), "n_folds"),
    ],
)
def test_a_failed_fit_changes_nothing(params, arguments, text):
    model = ReducedRegressor().fit(X, y)
    before = model.predict(X)
    with pytest.raises(ValueError, match=text):
        model.set_params(**params).fit(*arguments)
    np.testing.assert_array_equal(model.predict(X), before)


def test_probabilities_are_calibrated():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(10_000, 6))
    truth = special.softmax(np.c_[2 * values[:, 0], values[:, 1] ** 2, np.ones(10_000)], axis=1)
    labels = np.array(["ash", "elm", "oak"])[(rng.random((10_000, 1)) > truth.cumsum(1)).sum(1)]
    model = ReducedClassifier().fit(values[:5000], labels[:5000])
    found = model.predict_proba(values[5000:])
    assert (model.classes_.tolist(), model.reduction_.dimension_) == (["ash", "elm", "oak"], 2)
    assert found.min() > 0
    np.testing.assert_allclose(found.sum(axis=1), 1)
    assert np.abs(found - truth[5000:]).mean() < 0.03


@pytest.mark.parametrize("form", [np.asarray, list, pd.Categorical, lambda v: v == "up"])
@pytest.mark.parametrize("reduction", [suffice.MAVE(1), suffice.SIR(), PLSRegression(1)])
def test_labels_come_back_as_they_were_given(form, reduction):
    labels = form(np.where(y > 0, "up", "down"))
    predicted = ReducedClassifier(reduction).fit(X, labels).predict(X)
    assert np.mean(predicted == np.asarray(labels)) > 0.9


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.coo_matrix])
@pytest.mark.parametrize("reduction", [suffice.SparseSIR(1), suffice.Krylov(1, n_steps=3)])
def test_sparse_x_reaches_a_reduction_that_takes_it(reduction, form):
    rng = np.random.default_rng(0)
    X = rng.poisson(0.5, (200, 40)).astype(float)
    y = X[:, 0] - X[:, 1] + 0.2 * rng.standard_normal(200)
    for kind, target, method in (
        (suffice.ReducedRegressor, y, "predict_interval"),
        (suffice.ReducedClassifier, y > 0, "predict_proba"),
    ):
        ours, dense = (getattr(kind(reduction).fit(x, target), method)(x) for x in (form(X), X))
        np.testing.assert_allclose(ours, dense, atol=1e-6)
    with pytest.raises(TypeError, match="Sparse input is not supported"):
        suffice.ReducedRegressor(suffice.SIR(1)).fit(form(X), y)
