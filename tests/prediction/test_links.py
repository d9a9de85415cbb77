"""Each link on given scores, and the choice among them."""

import numpy as np
import pytest
from scipy import special
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor
from sklearn.preprocessing import FunctionTransformer

import suffice
from suffice import ReducedClassifier, ReducedRegressor

LINKS = ["linear", "surface", "network", "kernel"]
CURVED = [*LINKS[1:], "auto"]
AS_GIVEN = FunctionTransformer()


def curved(n, p=2, seed=0, noise=0.1):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (n, p))
    mean = np.sin(1.5 * X[:, 0]) + 0.5 * X[:, 1] ** 2
    return X, mean + noise * rng.normal(size=n), mean


def rmse(a, b):
    return np.sqrt(np.mean((a - b) ** 2))


def test_the_linear_links_are_least_squares_and_logistic_regression():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 3)) * [1, 100, 0.01] + [0, 1e4, 0]
    index, weights = X[:, 0] + X[:, 2] * 100, rng.uniform(0.5, 2, 4000)
    y = index + 0.3 * rng.normal(size=4000)
    ours = ReducedRegressor(AS_GIVEN, link="linear").fit(X, y).predict(X)
    np.testing.assert_allclose(ours, LinearRegression().fit(X, y).predict(X), atol=2e-3)
    ours = ReducedRegressor(suffice.OLS(1), link="linear").fit(X, y, weights).predict(X)
    np.testing.assert_allclose(ours, LinearRegression().fit(X, y, weights).predict(X), atol=2e-3)
    labels = np.argmax(np.c_[index, -index, 0 * index] + rng.gumbel(size=(4000, 3)), axis=1)
    Z = (X - X.mean(0)) / X.std(0)
    ours = ReducedClassifier(AS_GIVEN, link="linear").fit(X, labels).predict_proba(X)
    assert np.abs(ours - LogisticRegression(C=1e4).fit(Z, labels).predict_proba(Z)).max() < 0.03


@pytest.mark.parametrize("link", CURVED)
def test_a_curve_is_recovered_in_any_units(link):
    (X, y, _), (new, _, mean) = curved(800), curved(500, seed=1)
    model = ReducedRegressor(AS_GIVEN, link=link).fit(X, y)
    assert rmse(model.predict(new), mean) < 0.06
    assert link in ("auto", model.link_)
    units = np.array([2.0**-30, 2.0**30])
    scaled = ReducedRegressor(AS_GIVEN, link=link).fit(X * units, 2.0**60 * y)
    assert rmse(scaled.predict(new * units) / 2.0**60, model.predict(new)) < 1e-3


@pytest.mark.parametrize("link", CURVED)
def test_probabilities_follow_a_curve(link):
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (3000, 2))
    truth = special.expit(2 * (X**2).sum(axis=1) - 5)
    model = ReducedClassifier(AS_GIVEN, link=link).fit(X[:1500], rng.random(1500) < truth[:1500])
    assert np.abs(model.predict_proba(X[1500:])[:, 1] - truth[1500:]).mean() < 0.04


def test_auto_reports_what_it_tried_and_prefers_what_suits():
    X, y, _ = curved(300)
    model = ReducedRegressor(AS_GIVEN).fit(X, y)
    assert {"constant", "linear", "surface", "kernel"} <= model.link_losses_.keys()
    assert model.link_losses_["kernel"] < 0.1 * model.link_losses_["linear"]
    assert "linear" not in model.link_weights_
    assert sum(model.link_weights_.values()) == pytest.approx(1)
    text = str(model.summary())
    assert all(word in text for word in ("kernel", "Held-out loss", "of the variance of y"))


@pytest.mark.parametrize("link", CURVED)
def test_more_than_twelve_scores(link):
    (X, y, _), (new, _, mean) = curved(600, 15), curved(500, 15, seed=1)
    assert rmse(ReducedRegressor(AS_GIVEN, link=link).fit(X, y).predict(new), mean) < 0.2


def test_more_than_a_hundred_classes():
    rng = np.random.default_rng(0)
    labels = np.arange(1800) % 150
    X = 2 * rng.normal(size=(150, 16))[labels] + rng.normal(size=(1800, 16))
    model = ReducedClassifier(AS_GIVEN, link="linear").fit(X[:1200], labels[:1200])
    assert model.score(X[1200:], labels[1200:]) > 0.98


def test_a_kernel_on_many_rows_has_few_centres_and_uses_every_row():
    (X, y, _), (new, _, mean) = curved(6000, noise=0.7), curved(500, seed=1)
    model = ReducedRegressor(AS_GIVEN, link="kernel").fit(X, y)
    assert rmse(model.predict(new), mean) < 0.07


def test_a_noise_free_y_is_interpolated():
    (X, y, _), (new, _, mean) = curved(80, 4, noise=0), curved(500, 4, seed=1)
    model = ReducedRegressor(AS_GIVEN).fit(X, y)
    assert model.link_ == "kernel"
    assert rmse(model.predict(X), y) < 1e-4
    assert rmse(model.predict(new), mean) < 2e-3


def test_known_gradients_give_the_directions_and_sharpen_the_link():
    rng = np.random.default_rng(0)
    X, basis = rng.uniform(-1, 1, (530, 40)), rng.normal(size=(2, 40)) / 4
    u, v = basis @ X.T
    y = np.sin(2 * u) * np.exp(v / 2)
    gradients = np.c_[2 * np.cos(2 * u) * np.exp(v / 2), y / 2] @ basis
    model = ReducedRegressor().fit(X[:30], y[:30], gradients=gradients[:30])
    assert suffice.subspace_distance(model.reduction_, basis) < 1e-8
    scores, inside = model.reduction_.transform(X), ~model.out_of_range(X)
    values_only = ReducedRegressor(AS_GIVEN).fit(scores[:30], y[:30]).predict(scores)
    assert rmse(model.predict(X)[inside], y[inside]) < 0.2 * rmse(values_only[inside], y[inside])
    np.testing.assert_allclose(model.predict(X[:30]), y[:30], atol=1e-4)
    with pytest.raises(ValueError, match=r"shape \(30, 40\)"):
        model.fit(X[:30], y[:30], gradients=gradients[:30, 1:])


def test_a_rare_class_reaches_a_high_probability():
    rng = np.random.default_rng(0)
    y = np.arange(10_000) < 100
    X = rng.normal(size=(10_000, 10)) + 1.5 * np.outer(y, np.arange(10) < 2)
    row = 2.75 * (np.arange(10) < 2)[None]
    truth = 1 / (1 + 99 * np.exp(2.25 - 1.5 * row.sum()))
    model = ReducedClassifier(suffice.SIR(1)).fit(X, y)
    assert model.predict_proba(row)[0, 1] == pytest.approx(truth, abs=0.15)
    assert model.predict_proba(X)[:, 1].mean() == pytest.approx(0.01, rel=0.2)


@pytest.mark.parametrize("link", [*LINKS, "auto"])
def test_a_few_rows_never_give_near_certainty(link):
    X = np.random.default_rng(0).normal(size=(104, 2))
    X[:4] += 20
    found = ReducedClassifier(AS_GIVEN, link=link).fit(X, np.arange(104) < 4).predict_proba(X)
    assert 0.5 < found[:4, 1].min() <= found[:, 1].max() <= 5 / 6 + 1e-12
    assert found[:, 0].max() <= 101 / 102 + 1e-12


def test_scores_that_were_fitted_to_noise_give_modest_probabilities():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1060, 30)), rng.random(1060) < 0.5
    found = ReducedClassifier(suffice.OLS(1)).fit(X[:60], y[:60]).predict_proba(X[60:])
    assert np.mean((found[:, 1] - y[60:]) ** 2) < 0.28  # 0.25 at best, and 0.4 if they are trusted


def counts(n, seed, bend=0.0):
    rng = np.random.default_rng(seed)
    X, offset = rng.normal(size=(n, 2)), rng.uniform(-2, 2, n)
    rate = np.exp(0.5 * X[:, 0] + bend * np.cos(2 * X[:, 1]))
    return X, rng.poisson(rate * np.exp(offset)), offset, rate


def test_a_linear_link_with_offsets_is_poisson_regression():
    X, y, offset, _ = counts(2000, 0)
    model = ReducedRegressor(AS_GIVEN, link="linear").fit(X, y, offset=offset)
    peer = PoissonRegressor(alpha=0, tol=1e-10).fit(X, y / np.exp(offset), np.exp(offset))
    np.testing.assert_allclose(model.predict(X), peer.predict(X), rtol=0.01)
    np.testing.assert_allclose(model.predict(X, offset), model.predict(X) * np.exp(offset))


@pytest.mark.parametrize("link", CURVED)
def test_offsets_with_a_curved_rate(link):
    (X, y, offset, _), (new, new_y, new_offset, rate) = counts(1500, 0, 1), counts(3000, 1, 1)
    model = ReducedRegressor(AS_GIVEN, link=link).fit(X, y, offset=offset)
    assert np.median(np.abs(np.log(model.predict(new) / rate))) < 0.1
    lower, upper = model.predict_interval(new, 0.9, new_offset)
    assert 0.87 < np.mean((lower <= new_y) & (new_y <= upper)) < 0.95


def test_wrong_offsets_are_refused():
    X, y, offset, _ = counts(100, 0)
    model = ReducedRegressor(AS_GIVEN, link="linear")
    for arguments, text in [
        ((-y, offset), "none of them negative"),
        ((y, offset[1:]), "one value for each"),
        ((y, 1e3 + offset), "log"),
        ((0 * y, offset), "Every count is 0"),
    ]:
        with pytest.raises(ValueError, match=text):
            model.fit(X, arguments[0], offset=arguments[1])
    with pytest.raises(ValueError, match="without an offset"):
        model.fit(X, y).predict(X, offset)


@pytest.mark.parametrize("link", LINKS)
def test_every_link_is_saved_and_served_with_the_same_bits(link, tmp_path):
    X, y, _ = curved(200, 4)
    for kind, target, method in (
        (ReducedRegressor, y, "predict_interval"),
        (ReducedClassifier, np.digitize(y, [0, 1]), "predict_proba"),
    ):
        model = kind(suffice.SAVE(2), link=link).fit(X, target)
        suffice.save(model, tmp_path / "model.json")
        loaded, scorer = (
            suffice.load(tmp_path / "model.json"),
            suffice.Scorer(tmp_path / "model.json"),
        )
        assert (loaded.link_, loaded.link_losses_) == (link, model.link_losses_)
        for other in (loaded, scorer):
            for name in ("predict", "distance", method):
                np.testing.assert_array_equal(getattr(other, name)(X), getattr(model, name)(X))
        assert scorer.predict(X[5]) == model.predict(X)[5]
