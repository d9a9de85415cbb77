"""Logistic, Poisson and Cox envelopes against their definitions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import null_space
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression, PoissonRegressor

import suffice
from envelope_problems import predictor_problem
from oracles import envelope_models as oracle
from suffice import CoxEnvelope, LogisticEnvelope, PoissonEnvelope

KINDS = {"logistic": LogisticEnvelope, "poisson": PoissonEnvelope, "cox": CoxEnvelope}
models = pytest.mark.parametrize("model", KINDS)


def sample(model, seed=0, n=200, spectrum="mixed"):
    X, y, _, _ = predictor_problem(seed, model, n=n, p=4, k=2, spectrum=spectrum, strength=1)
    if model == "cox":
        y[:, 0] = np.ceil(4 * y[:, 0])
    return X, y


def intercept(fit):
    return np.ravel(fit.intercept_)[0]


@models
@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_fit_is_a_maximum_of_the_likelihood(model, k):
    X, y = sample(model)
    fit = KINDS[model](k).fit(X, y)
    G, coef = fit.components_.T, fit.coef_.ravel()

    def loss(flat):
        basis = G + null_space(G.T) @ flat[k + 1 :].reshape(-1, k)
        slopes = basis @ (G.T @ coef + flat[:k])
        return -oracle.generalised(model, X, y, basis, slopes, intercept(fit) + flat[k])

    start = np.zeros(k + 1 + k * (4 - k))
    assert fit.log_likelihood_ == pytest.approx(-loss(start), abs=1e-7)
    for seed in range(3):
        moved = np.random.default_rng(seed).normal(0, 0.3, len(start))
        with np.errstate(all="ignore"):
            assert not minimize(loss, moved, tol=1e-3).fun < loss(start) - 1e-6


@pytest.mark.parametrize(
    ("model", "peer"),
    [
        ("logistic", LogisticRegression(C=1e15, solver="newton-cg", tol=1e-12)),
        ("poisson", PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12)),
    ],
)
def test_the_full_dimension_is_scikit_learns_fit(model, peer):
    X, y = sample(model)
    weights = np.random.default_rng(0).uniform(size=200)
    fit = KINDS[model](4).fit(X, y, weights)
    peer.fit(X, y, weights)
    assert_allclose(fit.coef_, peer.coef_, atol=1e-7, strict=True)
    assert_allclose(fit.intercept_, peer.intercept_, atol=1e-7)
    for method in {"predict", "predict_proba", "decision_function"} & set(dir(peer)):
        assert_allclose(getattr(fit, method)(X), getattr(peer, method)(X), atol=1e-6)
    assert fit.score(X, y) == pytest.approx(peer.score(X, y))


@pytest.mark.parametrize(
    ("model", "options"),
    [("logistic", {}), ("poisson", {}), ("cox", {}), ("cox", {"ties": "breslow"})],
)
def test_standard_errors(model, options):
    X, y = sample(model)
    for k in (4, 2):
        fit = KINDS[model](k, **options).fit(X, y)
        coef = fit.coef_.ravel()
        information = -oracle.hessian(
            lambda b: oracle.regression_log_likelihood(model, X @ b[1:] + b[0], y, **options),
            np.r_[intercept(fit), coef],
        )
        V = np.linalg.inv(information[1:, 1:] if model == "cox" else information)[-4:, -4:]
        precision, G, S = np.linalg.inv(V), fit.components_.T, oracle.covariance(X)
        if k < 4:
            G0, eta = null_space(G.T), (G.T @ coef)[:, None]
            prior = oracle.turning(eta, np.eye(2), np.zeros((4, 4)), G.T @ S @ G, G0.T @ S @ G0)
            precision += 200 * G0 @ np.linalg.inv(prior) @ G0.T
        expected = np.sqrt(np.diag(np.linalg.inv(precision)))
        assert_allclose(fit.standard_errors_.ravel(), expected, rtol=1e-4)


@models
@pytest.mark.parametrize("seed", range(5))
def test_the_likelihood_rises_with_the_dimension(model, seed):
    X, y, _, _ = predictor_problem(seed, model, n=150, p=6, strength=2)
    fits = [KINDS[model](k).fit(X, y) for k in range(7)]
    assert (np.diff([fit.log_likelihood_ for fit in fits]) > -1e-7).all()
    assert all(fit.converged_ for fit in fits)
    assert_array_equal(fits[0].coef_, 0)


@models
@pytest.mark.parametrize("criterion", ["bic", "aic", "lrt", "cv"])
def test_a_known_envelope_is_found(model, criterion):
    X, y, _, beta = predictor_problem(3, model, 2000, 6, 1, "large material", strength=1)
    fit = KINDS[model](criterion=criterion).fit(X, y)
    assert fit.dimension_ in ([1] if criterion in ("bic", "lrt") else [1, 2, 3])
    assert np.linalg.norm(fit.coef_ - beta) < np.linalg.norm(fit.ordinary_coef_ - beta)


def separated(case):
    rng = np.random.default_rng(0)
    X, group = rng.normal(size=(200, 3)), np.arange(200) < 10
    with_group = np.c_[X, group]
    return {
        "complete": (LogisticEnvelope, X, X[:, 0] > 0),
        "one group": (LogisticEnvelope, with_group, group | (X[:, 0] > rng.logistic(size=200))),
        "no counts": (PoissonEnvelope, with_group, rng.poisson(np.exp(X[:, 0])) * ~group),
        "ordered times": (CoxEnvelope, X, np.c_[-X[:, 0], np.ones(200)]),
        "no events": (CoxEnvelope, with_group, np.c_[rng.exponential(np.exp(X[:, 0])), ~group]),
    }[case]


@pytest.mark.parametrize(
    "case", ["complete", "one group", "no counts", "ordered times", "no events"]
)
def test_separation_gives_finite_coefficients_and_says_so(case):
    kind, X, y = separated(case)
    with pytest.warns(suffice.SeparationWarning):
        fit = kind().fit(X, y)
    assert fit.separated_
    assert fit.converged_
    assert "no finite maximum" in str(fit.summary())
    assert np.abs(fit.coef_ * X.std(axis=0)).max() < 100
    assert np.isfinite(fit.standard_errors_).all()
    assert fit.score(X, y) > (0.97 if case in ("complete", "ordered times") else 0.5)


def test_strong_signals_are_not_taken_for_separation():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 3))
    for fit, slope in (
        (LogisticEnvelope().fit(X, 30 * X[:, 0] > rng.logistic(size=2000)), 30),
        (PoissonEnvelope().fit(X, rng.poisson(np.exp(10 + 4 * X[:, 0]))), 4),
        (CoxEnvelope().fit(X, np.c_[rng.exponential(np.exp(-20 * X[:, 0])), np.ones(2000)]), 20),
    ):
        assert not fit.separated_
        assert abs(fit.coef_.ravel()[0] - slope) < 4 * fit.standard_errors_.ravel()[0]


def test_labels_of_any_kind():
    X, y = sample("logistic")
    expected, words = LogisticEnvelope().fit(X, y), np.where(y, "yes", "no")
    for form in (y > 0, 2 * y - 1, words, words.tolist(), pd.Series(words, dtype="category")):
        fit = LogisticEnvelope().fit(X, form)
        assert_array_equal(fit.coef_, expected.coef_)
        assert_array_equal(fit.predict(X) == np.asarray(form), expected.predict(X) == y)


@models
def test_a_row_of_weight_zero_may_have_any_outcome(model):
    X, y = sample(model)
    y[0] = -7
    fit = KINDS[model]().fit(X, y, np.arange(200) > 0)
    assert_allclose(fit.predict(X), KINDS[model]().fit(X[1:], y[1:]).predict(X), atol=1e-8)


def test_survival_curves_and_concordance():
    X, y = sample("cox")
    fit, (time, event) = CoxEnvelope().fit(X, y), y.T
    risk = fit.predict(X)
    assert_allclose(risk, (X - X.mean(axis=0)) @ fit.coef_, atol=1e-12)
    hazard = sum(event[time == t].sum() / np.exp(risk[time >= t]).sum() for t in (1, 2, 3))
    expected = np.exp(-np.outer(np.exp(risk), [0, hazard, hazard]))
    assert_allclose(fit.predict_survival(X, [0.5, 3, 3.5]), expected)

    coarse, weights = X.round(), np.random.default_rng(0).uniform(size=200)
    risk = fit.predict(coarse)
    outlived = (time[:, None] < time) | (time[:, None] == time) & (event == 0)
    pairs = np.outer(weights * event, weights) * outlived
    expected = np.average((np.sign(risk[:, None] - risk) + 1) / 2, weights=pairs)
    assert fit.score(coarse, y, weights) == pytest.approx(expected)
    for form in (np.rec.fromarrays([event > 0, time]), pd.DataFrame({"t": time, "e": event > 0})):
        assert_array_equal(CoxEnvelope().fit(X, form).coef_, fit.coef_)


def test_huge_frequencies_of_tied_events():
    X, y = sample("cox")
    fits = [CoxEnvelope(4).fit(X, y, np.full(200, count)) for count in (100, 1e12)]
    assert_allclose(fits[0].coef_, fits[1].coef_, rtol=0.01)


@pytest.mark.parametrize(
    ("kind", "y", "text"),
    [
        (LogisticEnvelope, np.arange(200) % 3, "Only binary.*3 classes"),
        (LogisticEnvelope, np.ones(200), "only one class"),
        (PoissonEnvelope, np.arange(200) - 1, "not negative, but it is -1 in row 0"),
        (PoissonEnvelope, np.ones((200, 2)), "one column"),
        (PoissonEnvelope, ["a", "b"] * 100, "needs a numeric y"),
        (CoxEnvelope, np.arange(200), "two columns"),
        (CoxEnvelope, np.c_[np.arange(200), np.zeros(200)], "every row is censored"),
        (CoxEnvelope, np.c_[np.ones(200), np.arange(200)], "second column.*is 2 in row 2"),
        (CoxEnvelope, np.ones((200, 2)), "y is constant"),
    ],
)
def test_errors_name_the_cause(kind, y, text):
    with pytest.raises(ValueError, match=text):
        kind().fit(sample("cox")[0], y)
