"""VectorResponse, Censored and Partial in batches, and on Dask."""

import pickle

import dask.array as da
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

import suffice
from estimators import assert_same_fit
from suffice import SAVE, SIR, Censored, DirectionalRegression, Partial, VectorResponse

rng = np.random.default_rng(0)
X = rng.normal(size=(6000, 5)) + 3
Z, noise = X - 3, rng.normal(size=(6000, 2))
LEVEL = rng.integers(0, 3, 6000)
VECTOR = Z[:, :2] + 0.5 * noise
TIMES = np.c_[
    np.minimum(Z[:, 0] + 0.5 * noise[:, 0], Z[:, 1]), Z[:, 0] + 0.5 * noise[:, 0] < Z[:, 1]
]
LEVELLED = np.c_[np.where(LEVEL == 1, Z[:, 0], -Z[:, 1]) + 0.5 * noise[:, 0], LEVEL]

INNER = [SIR(), DirectionalRegression()]
STRATEGIES = ["projective", "pooled", "random_splits", "kmeans", "hypercube"]
CASES = [
    *((VectorResponse(each, strategy=s), VECTOR) for each in INNER for s in STRATEGIES),
    *((Censored(each), TIMES) for each in [*INNER, suffice.LAD(), suffice.PFC()]),
    *((Partial(each), LEVELLED) for each in [*INNER, suffice.OLS(), suffice.CumulativeSlicing()]),
]
EXACT = [case for case in CASES if case[0]._kind() not in ("random_splits", "kmeans")]


def over(cases):
    return pytest.mark.parametrize(("estimator", "y"), cases, ids=[repr(c[0]) for c in cases])


def in_batches(estimator, x, y, batches, weights=None):
    fit = clone(estimator)
    for rows in batches:
        fit.partial_fit(x[rows], y[rows], None if weights is None else weights[rows])
    return fit


@over([case for case in EXACT if case[0]._kind() != "projective"])
@pytest.mark.filterwarnings("ignore")
def test_few_values_give_the_fit_exactly(estimator, y):
    y, weights = np.clip(np.round(y), -2, 2), np.arange(6000) % 3
    x, estimator = X + 5 * LEVEL[:, None], clone(estimator).set_params(n_components=2)
    whole = clone(estimator).fit(x, y, weights)
    batches = np.split(np.lexsort(y.T), [40, 700, 3000])
    fit = in_batches(estimator, x, y, batches[:2], weights)
    fit.merge(pickle.loads(pickle.dumps(in_batches(estimator, x, y, batches[2:], weights))))
    assert_same_fit(fit, whole, 1e-6)
    np.testing.assert_allclose(fit.scale_, whole.scale_)
    np.testing.assert_allclose(fit.reconstruction_, whole.reconstruction_, atol=1e-5)


@over(CASES)
@pytest.mark.parametrize("order", [np.arange(6000), np.argsort(VECTOR[:, 0])], ids=["", "sorted"])
@pytest.mark.filterwarnings("ignore")
def test_batches_are_about_as_good_as_the_fit(estimator, y, order):
    whole, fit = clone(estimator).fit(X, y), in_batches(estimator, X, y, np.split(order, 12))
    assert fit.dimension_ == whole.dimension_ == 2
    errors = [suffice.subspace_distance(each, np.eye(2, 5)) for each in (fit, whole)]
    assert errors[0] < 1.3 * errors[1] + 0.03


@pytest.mark.filterwarnings("ignore")
@over([CASES[3], CASES[10]])
def test_many_small_batches_neither_blur_the_cells_nor_grow(estimator, y):
    estimator = clone(estimator).set_params(n_components=2)
    fit = in_batches(estimator, X, y, np.split(np.arange(6000), 300))
    whole = clone(estimator).fit(X, y)
    np.testing.assert_allclose(fit.eigenvalues_[:2], whole.eigenvalues_[:2], rtol=0.1)
    assert len(pickle.dumps(fit)) < 1.2 * len(pickle.dumps(whole))


def test_labels_of_levels_and_classes_may_arrive_late(tmp_path):
    names, labels = np.array(["c", "b", "a"])[LEVEL], np.where(LEVELLED[:, 0] > 0, "up", "down")
    first, second = np.split(np.lexsort([LEVELLED[:, 0], LEVEL]), [3000])
    x = np.c_[X, LEVEL == 1]  # the levels explain the last column
    fit = Partial(SIR(1)).fit(x[first], labels[first], groups=names[first])
    suffice.save(fit, tmp_path / "model.json", streaming_state=True)
    fit = suffice.load(tmp_path / "model.json")
    fit.partial_fit(x[second], labels[second], groups=names[second])
    assert_same_fit(fit, Partial(SIR(1)).fit(x, labels, groups=names))
    assert fit.rank_ == 5


def test_levels_too_far_apart_for_moments_are_named_or_fitted_from_the_rows(monkeypatch):
    far = X + 1e8 * LEVEL[:, None]
    with pytest.raises(NotFittedError, match="levels lie too far apart"):
        Partial().partial_fit(far, LEVELLED).transform(far)
    monkeypatch.setattr("suffice.inverse._response_stream._MANY_VALUES", 0)
    assert suffice.subspace_distance(Partial().fit(far, LEVELLED), np.eye(2, 5)) < 0.1


def test_heavy_tails_add_no_direction():
    x = rng.standard_t(5, (6000, 6))
    y = np.c_[x[:, 0] ** 2 + noise[:, 0], LEVEL]
    batches = np.split(np.arange(6000), 4)
    assert in_batches(Partial(SAVE()), x + LEVEL[:, None], y, batches).dimension_ == 1


def test_what_needs_the_rows_has_no_batches():
    for estimator in (
        VectorResponse(strategy="nearest_neighbour"),
        VectorResponse(strategy="most_predictable"),
        Censored(suffice.IRE()),
        Partial(suffice.Hybrid(kind="phd")),
    ):
        assert not hasattr(estimator, "partial_fit")


def test_a_bad_batch_changes_nothing():
    fit = Partial(SIR(2)).fit(X, LEVELLED[:, 0], groups=LEVEL)
    before = pickle.dumps(fit)
    for x, y, groups, text in [
        (X * np.nan, LEVELLED[:, 0], LEVEL, "NaN"),
        (X, LEVELLED[:, 0], LEVEL[:9], "one value for each"),
        (X, LEVELLED[:, 0], LEVEL.astype(str), "labels in every batch"),
        (X, LEVEL.astype(str), LEVEL, "numeric so far"),
    ]:
        with pytest.raises(ValueError, match=text):
            fit.partial_fit(x, y, groups=groups)
    assert pickle.dumps(fit) == before
    with pytest.raises(ValueError, match="cannot change between batches"):
        VectorResponse().fit(X, VECTOR).set_params(strategy="pooled").partial_fit(X, VECTOR)
    with pytest.raises(ValueError, match="1 for an event"):
        Censored().partial_fit(X, VECTOR)


def test_a_damaged_state_is_refused():
    options, numbers, classes = Censored().fit(X, TIMES)._stream.__getstate__()
    for name in ("cell_responses", "cell_levels", "cell_weights", "cell_classes"):
        stream = suffice._core.ResponseStream.__new__(suffice._core.ResponseStream)
        with pytest.raises(ValueError, match=name):
            stream.__setstate__((options, {**numbers, name: numbers[name][1:]}, classes))


@over([case for case in CASES if type(case[0].estimator) is SIR])
def test_many_rows_are_fitted_in_one_pass(monkeypatch, estimator, y):
    exact = clone(estimator).fit(X, y)
    monkeypatch.setattr("suffice.inverse._response_stream._MANY_VALUES", 0)
    fit = clone(estimator).fit(X, y)
    assert_same_fit(fit, clone(estimator).partial_fit(X, y), 0)
    assert vars(fit).keys() == vars(exact).keys()
    assert suffice.subspace_distance(fit, exact) < 0.05


@pytest.mark.parametrize("limit", [0, 2**24], ids=["blocks", "fetched"])
def test_dask(monkeypatch, limit):
    monkeypatch.setattr("suffice.inverse._response_stream._MANY_VALUES", limit)
    lazy, levels = da.from_array(X, chunks=(500, 5)), da.from_array(LEVEL, chunks=700)
    for estimator, y, groups in [
        (VectorResponse(), VECTOR, {}),
        (Censored(), TIMES, {}),
        (Partial(), LEVELLED[:, 0], {"groups": levels}),
    ]:
        fit = clone(estimator).fit(lazy, y, **groups)
        whole = estimator.fit(X, y, **dict.fromkeys(groups, LEVEL))
        assert suffice.subspace_distance(fit, whole) < (1e-9 if limit else 0.03)
        assert fit.partial_fit(X[:9], y[:9], **dict.fromkeys(groups, LEVEL[:9])) is fit
