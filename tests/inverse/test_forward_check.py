"""The automatic dimension where X breaks the linearity and constant variance conditions."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

import suffice
from estimators import assert_same_fit
from suffice import datasets


def bent(n, seed=0):
    """Skewed columns, of which two are curved in the index; the index; and noise."""
    rng = np.random.default_rng(seed)
    X = rng.exponential(size=(n, 6))
    u = X[:, 0] + X[:, 1] - 2
    X[:, 2] += np.abs(u)
    X[:, 3] *= 1.5 + np.sin(2 * u)
    return X, u, rng.normal(size=n)


def explained(fit, X, index):
    scores = np.c_[np.ones(len(X)), fit.transform(X)]
    return 1 - np.var(index - scores @ np.linalg.lstsq(scores, index, rcond=None)[0]) / index.var()


@pytest.mark.parametrize(
    "estimator",
    [
        suffice.SIR(),
        suffice.SAVE(),
        suffice.SAVE(shrinkage="auto"),
        suffice.SIRII(),
        suffice.PHD(),
        suffice.IHT(),
        suffice.PFC(),
        suffice.LAD(),
        suffice.IRE(),
        suffice.ClusterOLS(),
        suffice.Fourier(target="mean"),
        suffice.ContourProjection(),
        suffice.ContourProjection(suffice.DirectionalRegression()),
        suffice.VectorResponse(suffice.DirectionalRegression()),
    ],
    ids=repr,
)
def test_a_bend_in_x_is_no_direction(estimator):
    X, u, e = bent(1000)
    fit = estimator.fit(X, u + np.tanh(2 * u) + e / 2)
    assert fit.dimension_ == 1
    assert explained(fit, X, u) > 0.99


@pytest.mark.parametrize("estimator", [suffice.SIR(), suffice.DirectionalRegression()], ids=repr)
def test_two_indices_of_real_columns(estimator):
    X = load_breast_cancer().data[:, :10]
    u, v = ((each - each.mean()) / each.std() for each in (X[:, 3], X[:, 1]))
    y = u + 2 * np.tanh(v) ** 2 + np.random.default_rng(0).normal(size=len(X)) / 3
    fit = estimator.fit(X, y)
    assert fit.dimension_ == 2
    assert min(explained(fit, X, u), explained(fit, X, v)) > 0.9


@pytest.mark.parametrize(
    "estimator", [suffice.Krylov(seed="slices"), suffice.AlternatingInverseRegression()], ids=repr
)
def test_a_bend_in_x_is_no_direction_of_a_krylov_method(estimator):
    samples = (bent(1000, seed) for seed in range(10))
    found = [estimator.fit(X, u + np.tanh(2 * u) + e / 2).dimension_ for X, u, e in samples]
    assert found.count(1) >= 9


@pytest.mark.parametrize(
    "estimator", [suffice.ClusterOLS(), suffice.SparseSIR(), suffice.Sparse()], ids=repr
)
def test_a_product_of_two_real_indices(estimator):
    X = load_breast_cancer().data[:, [0, 1, 4, 6, 8, 9, 10, 11]]
    u, v = ((each - each.mean()) / each.std() for each in (X[:, 3], X[:, 1]))
    right = 0
    for noise in np.random.default_rng(0).normal(size=(10, len(X))):
        fit = estimator.fit(X, np.tanh(u) * (1.5 + np.tanh(2 * v)) + noise / 4)
        right += fit.dimension_ == 2 and min(explained(fit, X, u), explained(fit, X, v)) > 0.9
    assert right >= 9


def test_few_rows_of_a_bent_x_are_checked_too():
    samples = (bent(200, seed) for seed in range(40))
    found = [suffice.PFC().fit(X, u + np.tanh(2 * u) + e / 2).dimension_ for X, u, e in samples]
    assert found.count(1) >= 36


def test_heavy_tails_do_not_bias_second_moments():
    for seed in range(3):
        data = datasets.make_dataset("rational", 1000, 6, predictors="t", random_state=seed)
        fit = suffice.DirectionalRegression().fit(data.X, data.y)
        assert suffice.subspace_distance(fit, data.basis) < 0.25


def test_the_cells_of_a_censored_time_are_not_taken_for_normal_classes():
    found = []
    for seed in range(5):
        X, u, e = bent(800, seed)
        end = np.random.default_rng(seed).normal(2, 2, 800)
        y = np.c_[np.exp(np.minimum(u + e / 2, end)), u + e / 2 <= end]
        found.append(suffice.Censored().fit(X, y).dimension_)
    assert found == [1] * 5


def in_batches(estimator, X, y, count=4):
    for rows in np.array_split(np.arange(len(y)), count):
        estimator.partial_fit(X[rows], y[rows])
    return estimator


@pytest.mark.parametrize("estimator", [suffice.SIR(), suffice.SAVE(), suffice.PHD()], ids=repr)
def test_batches_check_on_their_kept_rows(estimator):
    X, u, e = bent(20_000)
    fit = in_batches(estimator, X, u + np.tanh(2 * u) + e / 2)
    assert fit.dimension_ == 1
    assert explained(fit, X, u) > 0.99


def test_a_faint_direction_and_a_rare_class_outlast_the_check():
    rng = np.random.default_rng(0)
    X = rng.exponential(size=(100_000, 5))
    y = X[:, 0] + np.exp(0.1 * X[:, 1]) * rng.normal(size=len(X))
    assert in_batches(suffice.SIR(), X, y).dimension_ == 2
    labels = np.where(y > 1, "high", "low")
    labels[:40], X[:40, 2] = "rare", X[:40, 2] + 2
    assert suffice.SIR().fit(X, labels).dimension_ == 2


@pytest.mark.parametrize("predictors", ["normal", "t"])
def test_elliptical_x_keeps_the_methods_own_directions(predictors):
    data = datasets.make_dataset("rational", 2000, predictors=predictors, random_state=0)
    assert_same_fit(suffice.SIR().fit(data.X, data.y), suffice.SIR(2).fit(data.X, data.y))


@pytest.mark.parametrize(("load", "d"), [(load_iris, 2), (load_digits, 9)])
def test_class_means_keep_their_directions(load, d):
    X, y = load(return_X_y=True)
    assert suffice.SIR().fit(X, y.astype(str)).dimension_ == d


def test_heavy_tails_add_no_direction_to_sir_ii():
    samples = (datasets.make_dataset("y1", 2000, predictors="t", random_state=k) for k in range(20))
    assert sum(suffice.SIRII().fit(each.X, each.y).dimension_ == 1 for each in samples) >= 18


@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
@pytest.mark.parametrize("estimator", [suffice.SIR(), suffice.SAVE(), suffice.PHD()], ids=repr)
@pytest.mark.parametrize("n", [200, 3000])
def test_copies_in_other_batches_are_no_new_evidence(estimator, n):
    rng, found = np.random.default_rng(0), 0
    for _ in range(15):
        X, y = rng.normal(size=(n, 6)), rng.normal(size=n)
        rows = np.concatenate([rng.permutation(n) for _ in range(3)])
        found += in_batches(clone(estimator), X[rows], y[rows], 3).dimension_ > 0
    assert found <= 2
    assert in_batches(clone(estimator), X[rows], (X[:, 0] + 0.5)[rows] ** 2, 3).dimension_ > 0
