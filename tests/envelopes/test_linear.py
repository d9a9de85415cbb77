"""Response, partial and predictor envelopes against their definitions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chi2
from sklearn.linear_model import LinearRegression

import suffice
from envelope_problems import SPECTRA, predictor_problem, response_problem
from oracles import envelope_models as oracle
from suffice import PartialEnvelope, PredictorEnvelope, ResponseEnvelope

X, Y, _, _ = response_problem(5, n=300, r=6, p=3, k=2, spectrum="small material")
LINEAR = [ResponseEnvelope, PartialEnvelope, PredictorEnvelope]


def assert_matches(fit, expected, columns=slice(None)):
    coef, errors, log_likelihood = expected
    assert_allclose(fit.coef_[:, columns], coef, atol=1e-8)
    assert_allclose(fit.standard_errors_[:, columns], errors, rtol=1e-6)
    assert fit.log_likelihood_ == pytest.approx(log_likelihood, abs=1e-6)


@pytest.mark.parametrize("k", [1, 2, 4, 5])
def test_formulas(k):
    fit = ResponseEnvelope(k).fit(X, Y)
    assert_allclose(fit.components_ @ fit.components_.T, np.eye(k), atol=1e-12)
    assert_matches(fit, oracle.response(X, Y, fit.components_.T))
    assert_allclose(fit.predict(X), X @ fit.coef_.T + fit.intercept_, atol=1e-10)
    assert_allclose(
        fit.standard_error_ratios_, fit.ordinary_standard_errors_ / fit.standard_errors_
    )

    fit = PredictorEnvelope(k).fit(Y, X)
    assert_matches(fit, oracle.predictor(Y, X, fit.components_.T))
    assert_allclose(fit.eigenvalues_[:k], fit.score_scale_**2)


def test_a_partial_envelope_is_the_envelope_of_the_residuals():
    mixed = X @ np.triu(np.ones((3, 3)))
    fit = PartialEnvelope(2, features=[2, 0]).fit(mixed, Y)
    focus, rest = (oracle.residuals(each, mixed[:, 1]) for each in (mixed[:, [2, 0]], Y))
    assert_matches(fit, oracle.response(focus, rest, fit.components_.T), [2, 0])
    assert_allclose(fit.components_, ResponseEnvelope(2).fit(focus, rest).components_, atol=1e-8)
    left = Y - mixed[:, [2, 0]] @ fit.coef_[:, [2, 0]].T
    assert_allclose(fit.coef_[:, [1]], LinearRegression().fit(mixed[:, [1]], left).coef_)
    named = PartialEnvelope(2, features=["c", "a"]).fit(pd.DataFrame(mixed, columns=list("abc")), Y)
    assert_allclose(named.coef_, fit.coef_)
    everything = PartialEnvelope(2, features=[0, 1, 2]).fit(X, Y)
    assert_allclose(everything.coef_, ResponseEnvelope(2).fit(X, Y).coef_, atol=1e-8)


@pytest.mark.parametrize("kind", LINEAR)
def test_the_dimensions_run_from_nothing_to_least_squares(kind):
    fits = [kind(k).fit(X, Y) for k in range(4 if kind is PredictorEnvelope else 7)]
    assert (np.diff([fit.log_likelihood_ for fit in fits]) > 0).all()
    assert_array_equal(fits[0].coef_[:, 0], 0)
    ordinary = LinearRegression().fit(X, Y)
    assert_allclose(fits[-1].coef_, ordinary.coef_, atol=1e-12)
    assert_allclose(fits[-1].intercept_, ordinary.intercept_, atol=1e-12)
    assert_allclose(fits[1].ordinary_coef_, ordinary.coef_, atol=1e-12)
    noise, spread = oracle.residuals(Y, X).var(axis=0), np.linalg.inv(oracle.covariance(X))
    assert_allclose(fits[-1].standard_errors_, np.sqrt(np.outer(noise, np.diag(spread)) / 300))
    assert fits[1].ordinary_log_likelihood_ == fits[-1].log_likelihood_


@pytest.mark.parametrize("seed", range(10))
def test_no_random_start_finds_a_higher_likelihood(seed):
    X, Y, _, _ = response_problem(seed, n=40, r=5)
    M, S = oracle.covariance(oracle.residuals(Y, X)), oracle.covariance(Y)
    for k in (1, 3):
        ours = oracle.objective(ResponseEnvelope(k).fit(X, Y).components_.T, M, S)
        assert ours <= oracle.least_objective(M, S, k, starts=6) + 1e-7


@pytest.mark.parametrize("spectrum", SPECTRA)
def test_the_likelihood_is_at_least_that_of_the_truth_with_many_responses(spectrum):
    X, Y, k, coef = response_problem(0, n=400, r=60, p=4, k=4, spectrum=spectrum)
    fit = ResponseEnvelope(k).fit(X, Y)
    assert fit.converged_
    assert fit.log_likelihood_ > oracle.response(X, Y, np.linalg.svd(coef)[0][:, :k])[2]


@pytest.mark.parametrize("criterion", ["bic", "aic", "lrt"])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_stopping_early_chooses_as_a_search_of_every_dimension_does(criterion, seed):
    X, Y, _, _ = response_problem(seed, n=200, r=7, p=2)
    L = np.array([ResponseEnvelope(k).fit(X, Y).log_likelihood_ for k in range(8)])
    parameters = 7 + 28 + 2 * np.arange(8)
    if criterion == "lrt":
        bartlett = (199 - (7 - np.arange(7) + 2 + 1) / 2) / 200
        values = np.r_[
            chi2.sf(2 * bartlett * (L[-1] - L[:-1]), parameters[-1] - parameters[:-1]), 1
        ]
        expected = np.argmax(values >= 0.01)
    else:
        values = (np.log(200) if criterion == "bic" else 2) * parameters - 2 * L
        expected = values.argmin()
    fit = ResponseEnvelope(criterion=criterion).fit(X, Y)
    assert fit.dimension_ == expected
    assert fit.criterion_values_[expected] == pytest.approx(values[expected], rel=1e-8)
    assert_array_equal(fit.coef_, ResponseEnvelope(int(expected)).fit(X, Y).coef_)


def test_cross_validation():
    fit = ResponseEnvelope(criterion="cv", cv=len(X[:40])).fit(X[:40], Y[:40])
    design = np.c_[np.ones(40), X[:40]]
    leverage = np.diag(design @ np.linalg.pinv(design))[:, None]
    left_out = oracle.residuals(Y[:40], X[:40]) / (1 - leverage)
    assert fit.criterion_values_[-1] == pytest.approx((left_out**2).sum(axis=1).mean())
    assert fit.dimension_ == fit.criterion_values_.argmin()
    capped = ResponseEnvelope(criterion="cv", max_components=1).fit(X, Y)
    assert (capped.dimension_, len(capped.criterion_values_)) == (1, 2)


def test_invariances():
    rng = np.random.default_rng(0)
    turn, mix = np.linalg.qr(rng.normal(size=(6, 6)))[0], rng.normal(size=(3, 3))
    fit = ResponseEnvelope(2).fit(X, Y)
    moved = ResponseEnvelope(2).fit(X @ mix + 5, 1e-6 * Y @ turn)
    assert_allclose(1e6 * turn @ moved.coef_ @ mix.T, fit.coef_, atol=1e-8)
    units = np.logspace(-9, 9, 6)
    scaled = ResponseEnvelope(2, scale=True).fit(X, Y * units)
    by_hand = ResponseEnvelope(2).fit(X, Y / Y.std(axis=0))
    for name in ("coef_", "standard_errors_"):
        expected = getattr(by_hand, name) * (units * Y.std(axis=0))[:, None]
        assert_allclose(getattr(scaled, name), expected, rtol=1e-6)


def test_redundant_responses_are_predicted_from_the_others():
    fit, lean = (
        ResponseEnvelope().fit(X, np.c_[Y, Y.sum(axis=1), np.full(300, 7)]),
        ResponseEnvelope(),
    )
    expected = lean.fit(X, Y).predict(X)
    assert (fit.rank_, fit.dimension_) == (6, lean.dimension_)
    assert_allclose(
        fit.predict(X), np.c_[expected, expected.sum(axis=1), np.full(300, 7)], atol=1e-8
    )


@pytest.mark.parametrize("noise", [1e-4, 1e-7, 0])
def test_a_nearly_exact_fit(noise):
    rng = np.random.default_rng(0)
    coef = rng.normal(size=(6, 3))
    responses = X @ coef.T + noise * rng.normal(size=(300, 6))
    for fit in (ResponseEnvelope().fit(X, responses), PredictorEnvelope().fit(X, responses)):
        assert fit.dimension_ >= 3
        assert_allclose(fit.coef_, coef, atol=noise + 1e-9)
        assert fit.standard_errors_.max() < noise + 1e-8


def test_a_signal_in_a_tiny_difference():
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(300, 5))
    close, signal = np.c_[Z[:, 1:], Z[:, 4] + 1e-7 * Z[:, 0]], Z[:, 0] + 0.1 * rng.normal(size=300)
    fit = PredictorEnvelope().fit(close, signal)
    assert fit.dimension_ == 1
    assert fit.score(close, signal) > 0.98
    fit = ResponseEnvelope().fit(signal[:, None], close)
    assert fit.dimension_ == 1
    assert fit.coef_[4, 0] - fit.coef_[3, 0] == pytest.approx(1e-7, rel=0.03)


@pytest.mark.parametrize("power", [3, 6, 9])
def test_responses_in_wildly_different_units(power):
    """With variances far apart, the envelope tends to a limit, which the fits must reach."""
    fits = [
        ResponseEnvelope().fit(X, Y * np.logspace(-power, power, 6)) for power in (power, power + 1)
    ]
    gains = [fit.log_likelihoods_ - fit.ordinary_log_likelihood_ for fit in fits]
    assert all(fit.converged_ for fit in fits)
    assert_allclose(*gains, atol=1e3 * 10 ** (-0.4 * power))
    with pytest.raises(ValueError, match="scale=True"):
        ResponseEnvelope().fit(X, Y * np.logspace(-20, 20, 6))


def test_a_flat_y_gives_flat_results():
    X, y, _, _ = predictor_problem(0, "predictor", n=300, p=5, k=1)
    flat, column = (PredictorEnvelope(1).fit(X, form) for form in (y, y[:, None]))
    assert (flat.coef_.shape, flat.predict(X).shape) == ((5,), (300,))
    assert (column.coef_.shape, column.predict(X).shape) == ((1, 5), (300, 1))
    assert_allclose(ResponseEnvelope().fit(X, y).coef_, LinearRegression().fit(X, y).coef_)


@pytest.mark.parametrize(
    ("fit", "text"),
    [
        (lambda: ResponseEnvelope(7).fit(X, Y), "at most 6 directions, since y has rank 6"),
        (lambda: ResponseEnvelope().fit(X[:9], Y[:9]), "more rows than X and y have columns"),
        (lambda: ResponseEnvelope().fit(X, Y * [1, 1e200, 1, 1, 1, 1]), "Column 1 of y"),
        (lambda: ResponseEnvelope(criterion="best").fit(X, Y), "criterion must be"),
        (lambda: ResponseEnvelope(level=1).fit(X, Y), "level must be"),
        (lambda: ResponseEnvelope(criterion="cv", cv=301).fit(X, Y), "cv must be"),
        (lambda: ResponseEnvelope(criterion="cv").fit(X[:11], Y[:11]), "training fold"),
        (lambda: PartialEnvelope(features=[]).fit(X, Y), "at least one column"),
        (lambda: PartialEnvelope(features=3).fit(X, Y), "features holds 3"),
        (lambda: PartialEnvelope(features=3).fit(np.c_[X, X], Y), "explained by earlier"),
        (
            lambda: ResponseEnvelope().fit(X, pd.DataFrame(Y).add_prefix("y").assign(y2=np.nan)),
            "y contains NaN.*column 'y2'",
        ),
    ],
)
def test_errors_name_the_cause(fit, text):
    with pytest.raises(ValueError, match=text):
        fit()


@pytest.mark.parametrize("kind", LINEAR)
def test_noise_has_dimension_zero(kind):
    rng = np.random.default_rng(0)
    with pytest.warns(suffice.NoDirectionWarning):
        found = [
            kind().fit(rng.normal(size=(300, 5)), rng.normal(size=(300, 4))).dimension_
            for _ in range(300)
        ]
    assert np.mean(np.equal(found, 0)) >= 0.93


def test_intervals_allow_for_a_weak_direction_that_was_left_out():
    rng, slopes, covered = np.random.default_rng(0), np.array([0.1, 0.12, 0, 0.3]), []
    for _ in range(200):
        x = rng.normal(size=(400, 4)) * [10, 1, 2, 0.4]
        found = PredictorEnvelope().fit(x, x @ slopes + rng.normal(size=400)).intervals()
        covered.append((found.lower <= slopes) & (slopes <= found.upper))
    assert np.mean(covered, axis=0).min() > 0.91


def test_the_bootstrap_allows_for_it_too():
    rng, slopes, covered = np.random.default_rng(0), np.array([0.1, 0.12, 0, 0.3]), []
    for _ in range(100):
        x = rng.normal(size=(400, 4)) * [10, 1, 2, 0.4]
        y = x @ slopes + rng.normal(size=400)
        found = PredictorEnvelope().fit(x, y).bootstrap(x, y, n_resamples=39, random_state=0)
        covered.append((found.lower <= slopes) & (slopes <= found.upper))
    assert np.mean(covered, axis=0).min() > 0.89


@pytest.mark.parametrize("kind", [PredictorEnvelope, ResponseEnvelope])
def test_intervals_allow_for_uneven_noise(kind):
    rng, slopes, covered = np.random.default_rng(0), np.array([[1, 0.5, 0], [2, 1, 0]]), []
    for _ in range(200):
        x = rng.normal(size=(400, 3))
        y = x @ slopes.T + x[:, :1] * rng.normal(size=(400, 2))  # triples one slope's variance
        found = kind().fit(x, y).intervals()
        covered.append((found.lower <= slopes) & (slopes <= found.upper))
    assert np.mean(covered) > 0.92
    assert np.mean(covered, axis=0)[:, 0].min() > 0.9  # the model's own errors would give 74%


def test_the_wider_search_brings_no_direction_of_noise():
    """The third direction is so weak that one of the 97 of noise is likelier."""
    for seed in range(6):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(500, 3))
        coef = np.eye(100, 3) * [2, 1.5, 0.3]
        Y = X @ coef.T + rng.normal(size=(500, 100)) * np.sqrt([1, 1, 1, *rng.uniform(10, 50, 97)])
        fit = suffice.ResponseEnvelope(max_components=4).fit(X, Y)
        assert np.linalg.norm(fit.coef_ - coef) < 0.3 * np.linalg.norm(coef)
