"""partial_fit and merge."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError

import suffice
from estimators import MOMENT, SLICED, TAKES_LABELS, UNSLICED, assert_same_fit, linear_sample, over
from suffice.datasets import make_dataset


def streamed(estimator, X, y, cuts, weights=None):
    for rows in np.split(np.arange(len(y)), cuts):
        estimator.partial_fit(X[rows], y[rows], None if weights is None else weights[rows])
    return estimator


def one_fit_on_its_edges(make, stream, X, y, weights=None):
    edges = {"slicing": stream.slice_edges_} if hasattr(stream, "slice_edges_") else {}
    return make(**edges).fit(X, y, sample_weight=weights)


@over(MOMENT)
@pytest.mark.parametrize("order", ["shuffled", "ascending", "descending"])
@pytest.mark.parametrize(
    "cuts", [[100, 299], [1, 2, 3, 9, 150], range(1, 300)], ids=["3", "6", "300"]
)
@pytest.mark.filterwarnings("ignore:The rows were recorded.*(LAD|CORE) needs two slices")
def test_batches_equal_one_fit(make, order, cuts):
    X, y = linear_sample()
    rows = {"shuffled": np.arange(300), "ascending": np.argsort(y), "descending": np.argsort(-y)}[
        order
    ]
    X, y, weights = X[rows] + 1e6, y[rows], np.random.default_rng(0).uniform(0.5, 2, 300)
    stream = streamed(make(), X, y, cuts, weights)
    assert stream.n_samples_seen_ == 300
    assert_same_fit(stream, one_fit_on_its_edges(make, stream, X, y, weights), 1e-7)
    if hasattr(stream, "slice_sizes_"):
        assert stream.slice_sizes_.max() < 1.7 * weights.sum() / make().fit(X, y).n_slices_


@over([*TAKES_LABELS, *UNSLICED])
def test_one_batch_equals_fit(make):
    X, y = linear_sample(1003)
    y = np.round(y, 1)
    assert_same_fit(make().partial_fit(X, y), make().fit(X, y))


@over(MOMENT)
def test_partial_fit_continues_from_fit_and_fit_starts_afresh(make):
    X, y = linear_sample()
    stream = make().fit(X[:200], y[:200]).partial_fit(X[200:], y[200:])
    assert_same_fit(stream, one_fit_on_its_edges(make, stream, X, y))
    assert_same_fit(stream.fit(X[:50], y[:50]), make().fit(X[:50], y[:50]), 0)


def test_residual_phd_continues_from_a_large_fit_well_within_its_sampling_error():
    data = make_dataset("product", 10_000, random_state=0)
    stream = suffice.PHD(2, residuals=True).fit(data.X[:5000], data.y[:5000])
    stream.partial_fit(data.X[5000:], data.y[5000:])
    whole = suffice.PHD(2, residuals=True).fit(data.X, data.y)
    assert suffice.subspace_distance(stream, whole) < 0.1 * suffice.subspace_distance(
        whole, data.basis
    )


@over(TAKES_LABELS)
def test_classes_may_arrive_one_at_a_time(make):
    X, y = linear_sample()
    X, labels = X[np.argsort(y)], np.repeat(["low", "middle", "high"], 100)
    stream = make().partial_fit(X[:100], labels[:100])
    with pytest.raises(NotFittedError, match="y is constant"):
        stream.transform(X)
    other = make().partial_fit(X[150:], labels[150:])
    stream.partial_fit(X[100:150], labels[100:150]).merge(other)
    assert_same_fit(stream, make().fit(X, labels))
    with pytest.raises(ValueError, match="categorical so far"):
        stream.partial_fit(X, y)


def test_a_new_class_of_one_row_waits_for_more():
    X, y = linear_sample()
    labels = np.where(y > 0, "up", "down")
    labels[-2:] = "odd"
    stream = suffice.SAVE(1).fit(X[:-2], labels[:-2])
    with pytest.warns(UserWarning, match="'odd' has one member"):
        stream.partial_fit(X[-2:-1], labels[-2:-1])
    assert_same_fit(stream.partial_fit(X[-1:], labels[-1:]), suffice.SAVE(1).fit(X, labels))


@over(MOMENT)
def test_merge_equals_one_fit_for_discrete_y(make):
    X, y = linear_sample()
    X[100:] += 3
    y = np.round(y).clip(-2, 2)
    left, right = make().partial_fit(X[:100], y[:100]), make().partial_fit(X[100:], y[100:])
    before = pickle.dumps(right)
    assert_same_fit(make().merge(left).merge(right), make().fit(X, y))
    assert pickle.dumps(right) == before


@over([suffice.SIR(), suffice.DirectionalRegression()], n_components=2)
@pytest.mark.parametrize("order", ["shuffled", "sorted"])
def test_merging_shards_with_their_own_edges_loses_no_accuracy(make, order):
    data = make_dataset("rational", 16_000, random_state=0)
    rows = np.argsort(data.y) if order == "sorted" else np.arange(16_000)
    merged = make()
    for shard in np.split(rows, 8):
        merged.merge(make().partial_fit(data.X[shard], data.y[shard]))
    whole = make().fit(data.X, data.y)
    assert suffice.subspace_distance(merged, data.basis) < 1.25 * suffice.subspace_distance(
        whole, data.basis
    )


@over(MOMENT)
@pytest.mark.parametrize("how", ["partial_fit", "merge"])
def test_collinear_columns_across_batches(make, how):
    X, y = linear_sample(600)
    y = np.round(y + X[:, 0] ** 2).clip(-2, 3)
    late = (np.arange(600) >= 400) * X[:, 4]  # constant, then not
    wide = np.c_[X[:, 2:4], X[:, 2] + 1e-7 * X[:, 0], X[:, 1], X[:, 1] - X[:, 3], late]
    stream = make()
    for rows in np.split(np.arange(600), [3, 200, 400]):
        if how == "merge":
            stream.merge(make().partial_fit(wide[rows], y[rows]))
        else:
            stream.partial_fit(wide[rows], y[rows])
    assert stream.rank_ == 5
    scores = [fit.transform(wide).ravel() for fit in (stream, make().fit(wide, y))]
    assert abs(np.corrcoef(scores)[0, 1]) > 0.999


@over(MOMENT)
def test_counts_above_two_to_the_31_are_exact(make):
    X, y = linear_sample(301)
    y = np.round(y).clip(-2, 2)
    stream = make().partial_fit(X, y)
    for _ in range(25):
        stream.merge(stream)
    assert stream.n_samples_seen_ == 301 * 2**25
    assert_same_fit(stream, make().fit(X, y))


@over(SLICED)
def test_batches_that_crowd_into_one_slice_are_reported(make):
    X, y = linear_sample(3000)
    stream = make().fit(X[:300], y[:300])
    edges = stream.slice_edges_
    with pytest.warns(UserWarning, match="Shuffle the batches"):
        stream.partial_fit(X[300:], (edges[1] + edges[2]) / 2 + 1e-3 * y[300:])


@over(MOMENT)
def test_state_survives_pickling_and_does_not_grow(make):
    X, y = linear_sample(20_000)
    stream = streamed(make(), X[:2000], y[:2000], range(500, 2000, 500))
    saved = pickle.dumps(stream)
    for each in (stream, restored := pickle.loads(saved)):
        streamed(each, X[2000:], y[2000:], range(500, 18_000, 500))
    assert_same_fit(stream, restored, 0)
    assert len(pickle.dumps(stream)) < 1.3 * len(saved)


def test_what_cannot_be_combined_is_refused():
    X, y = linear_sample()
    frame = pd.DataFrame(X, columns=list("abcde"))
    fit = suffice.SIR(1).fit(frame, y)
    for other, error, text in [
        (suffice.SAVE(1).fit(frame, y), TypeError, "cannot merge a SAVE"),
        (suffice.SIR(1), NotFittedError, "no rows"),
        (suffice.SIR(1, n_slices=4).fit(frame, y), ValueError, "same slicing"),
        (suffice.SIR(1).fit(frame[list("edcba")], y), ValueError, "different columns"),
    ]:
        with pytest.raises(error, match=text):
            fit.merge(other)
    with pytest.raises(ValueError, match="cannot change between batches"):
        copy.copy(fit).set_params(n_slices=3).partial_fit(frame, y)
    assert fit.set_params(n_components=3).partial_fit(frame, y).n_components_ == 3
