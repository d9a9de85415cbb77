"""ReducedRegressor and ReducedClassifier."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from scipy import sparse, special
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.model_selection import GroupKFold, TimeSeriesSplit, cross_validate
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
        f"check_sample_weight_equivalence_on_{kind}_data": "It shuffles 15 rows, and so the folds."
        for kind in ("dense", "sparse")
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
    remote = np.array([[99, 99, 0, 0, 0], [1e9, 1e9, 0, 0, 0], [-99, -99, 0, 0, 0]])
    assert model.out_of_range(remote).all()
    assert not model.out_of_range(X).any()
    highest = np.sort(y)[::-1]
    assert y.max() < model.predict(remote)[0] == model.predict(remote)[1]
    assert model.predict(remote)[0] <= highest[0] + 3 * (highest[0] - highest[9])
    capped = ReducedRegressor(suffice.MAVE(1), link="linear").fit(X, y.clip(-1, 1))
    assert capped.predict(remote).tolist() == [1, 1, -1]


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
        ReducedRegressor(suffice.SIR(1), **params).fit(X, y).predict_interval(X, level)


@pytest.mark.parametrize(
    ("params", "arguments", "text"),
    [
        ({}, (X, np.where(y > 0, "a", "b")), "ReducedClassifier"),
        ({"reduction": "mave"}, (X, y), "fit and transform"),
        ({"reduction": PCA(2)}, (X, y, np.ones(300)), "PCA takes none"),
        ({"n_folds": 1}, (X, y), "n_folds"),
        ({"link": "tree"}, (X, y), "link"),
    ],
)
def test_a_failed_fit_changes_nothing(params, arguments, text):
    model = ReducedRegressor(suffice.SIR(1)).fit(X, y)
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


@pytest.mark.parametrize("jitter", [0, 0.05])
@pytest.mark.parametrize("link", ["auto", "surface", "kernel"])
def test_intervals_hold_with_copies_and_with_groups(jitter, link):
    test, groups, results = make_dataset("y0", 2000, 8, random_state=99), np.arange(400) // 4, []
    for seed in range(10):
        train = make_dataset("y0", 100, 8, random_state=seed)
        scans = train.X[groups] + jitter * np.random.default_rng(seed).normal(size=(400, 8))
        model = ReducedRegressor(suffice.OLS(1), link=link)
        model.fit(scans, train.y[groups], groups=groups if jitter else None)
        once = ReducedRegressor(suffice.OLS(1), link=link).fit(train.X, train.y)
        loss = [1 - fit.score(test.X, test.y) for fit in (model, once)]
        results.append([covered(model, test).mean(), loss[0] / loss[1]])
    coverage, loss_ratio = np.mean(results, axis=0)
    assert 0.87 < coverage < 0.94
    assert loss_ratio < 1.1


def test_bounds_for_counts_are_not_negative():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(3800, 6))
    counts = rng.poisson(np.exp(0.7 * values[:, :2].sum(axis=1))) * (rng.random(3800) < 0.5)
    model = ReducedRegressor(suffice.MAVE(1)).fit(values[:800], counts[:800])
    lower, upper = model.predict_interval(values[800:])
    assert lower.min() == 0
    assert np.mean((lower <= counts[800:]) & (counts[800:] <= upper)) > 0.88


class Recording(suffice.OLS):
    """Notes the groups of each fit."""

    seen = []  # noqa: RUF012

    def fit(self, X, y, sample_weight=None, groups=None):
        self.seen.append(groups)
        return super().fit(X, y, sample_weight, groups)


@pytest.mark.parametrize("cv", [None, GroupKFold(3)])
def test_groups_are_routed_and_held_out_whole(cv):
    groups, Recording.seen = np.arange(300) % 30, []
    with sklearn.config_context(enable_metadata_routing=True):
        model = ReducedRegressor(Recording(1), cv=cv).set_fit_request(groups=True)
        cross_validate(model, X, y, params={"groups": groups}, cv=GroupKFold(2))
    assert len(Recording.seen) == 2 * (1 + (3 if cv else 5))
    assert all(set(np.unique(each, return_counts=True)[1]) == {10} for each in Recording.seen)


@pytest.mark.parametrize("reduction", [None, suffice.SIR(1)])
def test_a_splitter_decides_which_rows_calibrate_the_intervals(reduction):
    noisier_at_first = y + np.where(np.arange(300) < 100, 3 * X[:, 4] * X[:, 3], 0)
    widths = []
    for cv in (None, TimeSeriesSplit(2)):
        model = ReducedRegressor(reduction, cv=cv).fit(X[:, :3], noisier_at_first)
        widths.append(np.ptp(model.predict_interval(X[:, :3]), axis=0).mean())
    assert widths[1] < 0.8 * widths[0]


def test_class_weights_are_weights_on_the_rows():
    labels = np.where(y + X[:, 4] > 2, "rare", "common")
    rare, model = labels == "rare", ReducedClassifier(suffice.SIR(1), link="linear")
    expected = model.fit(X[:, :4], labels, np.where(rare, 2.5, 1)).predict_proba(X[:, :4])
    model.set_params(class_weight={"rare": 2.5}).fit(X[:, :4], labels)
    np.testing.assert_array_equal(model.predict_proba(X[:, :4]), expected)
    found = model.set_params(class_weight="balanced").fit(X[:, :4], labels).predict_proba(X[:, :4])
    assert (found[rare, 1].mean() + found[~rare, 1].mean()) / 2 == pytest.approx(0.5, abs=0.03)
    assert ReducedClassifier(PCA(), class_weight="balanced").fit(X, labels).score(X, labels) > 0.9
    for wrong in ("even", {"rarr": 2}, {"rare": -1}):
        with pytest.raises(ValueError, match="class_weight"):
            model.set_params(class_weight=wrong).fit(X, labels)


@pytest.mark.parametrize("n", [60, 600])
def test_distance_sees_what_the_scores_do_not(n):
    rng = np.random.default_rng(0)
    amounts = rng.normal(size=(n + 200, 3))
    spectra = amounts @ rng.normal(size=(3, 100)) + 0.01 * rng.normal(size=(n + 200, 100))
    model = ReducedRegressor(PLSRegression(3), link="linear").fit(spectra[:n], amounts[:n, 0])
    usual, spiked = spectra[n:], 0.5 * spectra[n:] + 1.0 * (np.arange(100) == 7)
    assert 0.8 < np.median(model.distance(usual)) < 1.4
    assert model.distance(spiked).min() > model.distance(usual).max()
    assert model.out_of_range(spiked).mean() < 0.05


@pytest.mark.parametrize("reduction", [None, suffice.SIR(1)])
def test_a_raw_frame_is_fitted_saved_and_served(reduction, tmp_path):
    frame = pd.DataFrame({"size": X[:, 0], "kind": np.where(X[:, 1] > 0, "high", "low")})
    frame.loc[::20, "size"] = np.nan
    model = ReducedRegressor(reduction).fit(frame, y)
    assert model.score(frame, y) > 0.65
    suffice.save(model, path := tmp_path / "model.json")
    for other in (suffice.load(path), suffice.Scorer(path)):
        np.testing.assert_array_equal(other.predict(frame), model.predict(frame))
        np.testing.assert_array_equal(other.distance(frame), model.distance(frame))
    assert "kind" in str(model.summary())


def test_a_networks_own_link_is_not_trained_again():
    model = ReducedRegressor(suffice.NetworkReduction(1)).fit(X, np.tanh(y))
    held_out = model.reduction_.cv_losses_[1] * model.link_losses_["constant"]
    assert min(abs(loss / held_out - 1) for loss in model.link_losses_.values()) < 0.02
