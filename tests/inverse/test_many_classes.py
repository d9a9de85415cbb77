"""Thousands of classes, at which a matrix with a row and a column for each would not do."""

import numpy as np
import pytest

import suffice
from estimators import LABELLED, assert_same_fit, over
from suffice._data.inputs import read_rows


def classes(count, rows=10):
    rng = np.random.default_rng(0)
    y = np.repeat(np.arange(count), rows)
    X = rng.normal(size=(len(y), 4))
    X[:, :2] += 2 * rng.normal(size=(count, 2))[y]
    return X, y.astype(str)


# CORE compares covariances, which are all the same here.
@over([each for each in LABELLED if not isinstance(each, suffice.CORE | suffice.SIRII)])
def test_ten_thousand_classes(make):
    fit = make(n_components="auto").fit(*classes(10_000, 6))
    assert fit.dimension_ == 2
    assert suffice.subspace_distance(fit, np.eye(2, 4)) < 0.1


@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
@over([suffice.SIR(), suffice.SAVE(), suffice.SIRII()], n_components="auto")
def test_many_classes_of_noise_have_no_direction(make):
    rng, y = np.random.default_rng(0), classes(1000, 5)[1]
    found = [make().fit(rng.exponential(size=(5000, 4)), y).dimension_ for _ in range(40)]
    assert np.count_nonzero(found) <= 3


def test_fourier_sums_within_many_classes_as_it_does_over_all_pairs():
    X, y = classes(40, 5)
    X, y = X[3:], y[3:]
    centred = X - X.mean(axis=0)
    z = centred @ np.linalg.inv(np.linalg.cholesky(centred.T @ centred / len(X))).T
    centring, s = np.eye(len(X)) - 1 / len(X), 0.1
    gaps = z[:, None] - z
    weights = centring @ (y[:, None] == y) @ centring * np.exp(-s * np.sum(gaps**2, axis=2) / 2)
    kernel = s * weights.sum() * np.eye(4) + np.einsum(
        "ij,ijk,ijl->kl", weights, z[:, None] + s * gaps, z - s * gaps
    )
    expected = np.linalg.eigvalsh(kernel / len(X) ** 2)[::-1]
    np.testing.assert_allclose(suffice.Fourier(2).fit(X, y).eigenvalues_, expected, rtol=1e-6)


def test_ire_pools_the_covariances_of_many_classes():
    X, y = classes(2000)
    assert_same_fit(suffice.IRE(2).fit(X, y), suffice.SIR(2).fit(X, y))
    with pytest.raises(MemoryError, match="test a fit of SIR"):
        suffice.IRE().offers().dimension_tests(read_rows(X, y, None), 2)


def test_the_pairwise_definition_takes_a_million_rows():
    X = np.random.default_rng(0).normal(size=(1_000_000, 2))
    fit = suffice.PairwiseDirectionalRegression(1).fit(X, X[:, 0] ** 2)
    assert abs(fit.components_[0, 1]) < 0.01
