"""Invariances, weights, options, threads and interruption of the forward methods."""

import pickle

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

import suffice
from estimators import FORWARD, FORWARD_CENTRAL, assert_same_fit, linear_sample, over
from interrupts import stopped_by_ctrl_c
from suffice import subspace_distance
from suffice.datasets import make_dataset

X, y = linear_sample()
CURVED = make_dataset("rational", 600, 6, random_state=0)


@over(FORWARD)
def test_affine_equivariance(make):
    mixing = np.random.default_rng(1).normal(size=(5, 5))
    mixed = make().fit(X @ mixing + 7, y).components_
    assert subspace_distance(mixed @ mixing.T, make().fit(X, y).components_) < 1e-4


@over(FORWARD)
def test_row_order_with_tied_y(make):
    order, tied = np.random.default_rng(1).permutation(300), np.round(4 * y)
    assert_same_fit(make().fit(X, tied), make().fit(X[order], tied[order]), 1e-6)


@over(FORWARD_CENTRAL)
def test_increasing_transforms_of_y(make):
    assert_same_fit(make().fit(X, y), make().fit(X, np.exp(3 * y)))


@over([*FORWARD_CENTRAL, suffice.KernelDiscriminant()])
def test_labels_equal_integer_codes(make):
    codes = np.digitize(y, [-1, 0.5])
    words = np.array(["low", "middle", "high"])[codes]
    assert_same_fit(make().fit(X, words), make().fit(X, codes), 1e-6)


@over(FORWARD_CENTRAL)
@pytest.mark.parametrize("response", [np.digitize(y, [1.2, 1.8]), np.maximum(y, 1.2)])
def test_a_response_that_is_mostly_one_value(make, response):
    assert subspace_distance(make().fit(X, response).components_, [[1, 1, 0, 0, 0]]) < 0.2


@over(FORWARD)
def test_weights(make):
    counts = np.random.default_rng(2).integers(0, 4, 300)
    weighted = make().fit(X, y, sample_weight=counts)
    repeated = make().fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert subspace_distance(weighted, repeated) < 0.04
    assert_same_fit(weighted, make().fit(X + 1000, y, sample_weight=counts / counts.sum()), 1e-5)
    kept = counts > 0
    wild = np.where(kept[:, None], X, 1e30)
    assert_same_fit(make().fit(wild, y, sample_weight=kept), make().fit(X[kept], y[kept]), 1e-6)


@over(FORWARD)
def test_weights_decide_between_two_populations(make):
    first = np.arange(300) % 2 == 0
    fit = make().fit(X, np.where(first, y, X[:, 4]), sample_weight=np.where(first, 1, 1e-4))
    assert subspace_distance(fit.components_, [[1, 1, 0, 0, 0]]) < 0.15


@over(FORWARD)
def test_a_signal_in_a_tiny_difference_is_found(make):
    close = np.c_[X[:, 1:], X[:, 4] + 1e-7 * X[:, 0]]
    scores = make().fit_transform(close, np.exp(X[:, 0] / 2) + 0.05 * y)
    assert abs(np.corrcoef(scores.ravel(), X[:, 0])[0, 1]) > 0.99


@over(FORWARD)
def test_one_wild_row_does_not_hide_the_direction(make):
    wild = X.copy()
    wild[0, 3] = 1000
    assert subspace_distance(make().fit(wild, y).components_, [[1, 1, 0, 0, 0]]) < 0.1


@over(FORWARD)
def test_discrete_predictors_and_the_full_dimension(make):
    binary = np.sign(X)
    response = binary[:, 0] + binary[:, 1] + 0.3 * X[:, 4] * binary[:, 4]
    assert subspace_distance(make().fit(binary, response).components_, [[1, 1, 0, 0, 0]]) < 0.3
    assert make().fit(X[:, :1], y).components_.tolist() == [[1]]


@over([suffice.MAVE(), suffice.OPG(), suffice.DMAVE()])
@pytest.mark.parametrize("d", [1, 2, 3])
def test_real_data_converges_at_any_dimension(make, d):
    assert make(n_components=d).fit(*load_diabetes(return_X_y=True)).converged_


def test_a_fit_that_stops_early_says_so():
    fit = suffice.MAVE(init=np.eye(6)[[0, 4]], max_iter=1)
    with pytest.warns(ConvergenceWarning, match="MAVE had not converged"):
        fit.fit(CURVED.X, CURVED.y)
    assert (fit.converged_, fit.n_iter_, fit.dimension_) == (False, 1, 2)


@over([suffice.MAVE(), suffice.OPG(), suffice.DMAVE()], n_components=2)
def test_warm_starts(make):
    scaled = CURVED.X * np.logspace(-3, 3, 6)
    fit = make(warm_start=True).fit(scaled, CURVED.y)
    before = fit.components_ * fit.scale_
    fit.set_params(max_iter=1, tol=1).fit(scaled, CURVED.y)
    assert subspace_distance(fit.components_ * fit.scale_, before) < 0.05
    rough = CURVED.basis + 0.3 * np.eye(6)[2:4]
    assert subspace_distance(make(init=rough).fit(CURVED.X, CURVED.y).components_, before) < 0.1


def test_a_given_bandwidth_is_used():
    fit = suffice.MAVE(2, bandwidth=0.7).fit(CURVED.X, CURVED.y)
    np.testing.assert_allclose(fit.bandwidth_, 0.7)
    assert 0.01 < subspace_distance(fit, suffice.MAVE(2).fit(CURVED.X, CURVED.y)) < 0.3


def test_a_progress_bar_on_request(capsys):
    suffice.MAVE(1).fit(X, y)
    assert capsys.readouterr().err == ""
    suffice.MAVE(1, progress=True).fit(X, y)
    assert "MAVE: 100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("estimator", "text"),
    [
        (suffice.MAVE(6), "rank 5"),
        (suffice.MAVE(13), "at most 12 dimensions"),
        (suffice.MAVE(max_components=13), "max_components"),
        (suffice.MAVE(bandwidth=0), "bandwidth"),
        (suffice.MAVE(bandwidth=np.inf), "bandwidth"),
        (suffice.MAVE(target="median"), "target must be one of"),
        (suffice.MAVE(target="moments", n_moments=9), "n_moments"),
        (suffice.MAVE(2, init=np.eye(5)[:1]), "start has 1 direction"),
        (suffice.MAVE(init=np.eye(4)[:1]), "start has 4 columns"),
        (suffice.MAVE(init=np.ones((2, 5))), "linearly dependent"),
        (suffice.MAVE(init=np.full((1, 5), np.nan)), "start contains NaN"),
        (suffice.MAVE(max_iter=0), "max_iter"),
        (suffice.MAVE(random_state="a"), "random_state"),
        (suffice.SlicedRegression(n_slices=1), "n_slices"),
        (suffice.AverageDerivative(2), "finds 1 direction"),
        (suffice.KernelDiscriminant(), "300 classes"),
    ],
)
def test_bad_options_are_named(estimator, text):
    with pytest.raises(ValueError, match=text):
        estimator.fit(X, y)


@over(FORWARD)
def test_a_size_beyond_memory_is_refused_at_once(make):
    with pytest.raises(MemoryError, match="needs about"):
        make().fit(np.broadcast_to(0.0, (300_000, 200_000)), np.arange(300_000))


@over(FORWARD, n_components="auto")
def test_the_same_bits_on_any_number_of_threads(make):
    data = make_dataset("rational", 45_000, 7, random_state=0)
    weights, results = np.random.default_rng(0).uniform(size=45_000), []
    for threads in (1, 3):
        with threadpool_limits(threads, user_api="openmp"):
            results.append(pickle.dumps(make().fit(data.X, data.y, sample_weight=weights)))
    assert results[0] == results[1]


def test_ctrl_c_stops_a_long_fit_and_changes_nothing():
    fit = suffice.DMAVE(1).fit(X, y).set_params(n_components=5, tol=0, max_iter=10_000)
    before = pickle.dumps(fit)
    values = np.random.default_rng(0).normal(size=(300_000, 41))
    with stopped_by_ctrl_c(after=0.5, within=2):
        fit.fit(values[:, 1:], values[:, 0])
    assert pickle.dumps(fit) == before
