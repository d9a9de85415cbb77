"""The forms that the forward methods take on many rows, and on many columns."""

import numpy as np
import pytest

import suffice
from suffice.datasets import make_dataset

ROWS = 420_000


def with_all_local_fits(estimator, X, y, weights=None):
    """A given bandwidth turns off the local fits of a sample."""
    options = {"bandwidth": float(estimator.bandwidth_.mean()), "init": estimator.components_}
    return type(estimator)(**estimator.get_params() | options).fit(X, y, weights)


@pytest.mark.parametrize(
    ("estimator", "model"),
    [
        (suffice.MAVE(), "rational"),
        (suffice.DMAVE(2), "mean_and_spread"),
        (suffice.SlicedRegression(1), "curved_sine"),
    ],
)
def test_the_local_fits_of_a_sample_give_the_fit_of_all_rows(estimator, model):
    data = make_dataset(model, ROWS, random_state=0)
    order = np.argsort(data.y)
    X, y, weights = data.X[order] + 5, data.y[order], np.resize([1.0, 0.0, 1.5], ROWS)
    exact = with_all_local_fits(estimator.fit(X, y, weights), X, y, weights)
    gap = suffice.subspace_distance(estimator, exact)
    assert gap < 0.4 * suffice.subspace_distance(exact, data.basis)
    np.testing.assert_allclose(estimator.mean_, np.average(X, 0, weights))


def test_a_rare_category_or_class_gets_all_rows():
    X, noise = np.split(np.random.default_rng(0).normal(size=(ROWS, 5)), [4], axis=1)
    X[:, 3] = np.arange(ROWS) % 140_000 == 7
    fit = suffice.MAVE(1).fit(X, X[:, 0] + X[:, 3] + 0.3 * noise[:, 0])
    assert fit.converged_
    np.testing.assert_allclose(fit.components_[0] / fit.components_[0, 0], [1, 0, 0, 1], atol=0.5)
    rare = X[:, 0] + 0.3 * noise[:, 0] > 3.9
    assert suffice.subspace_distance(suffice.DMAVE(1).fit(X[:, :3], rare), [[1, 0, 0]]) < 0.1


@pytest.mark.parametrize("method", [suffice.MAVE, suffice.OPG, suffice.AverageDerivative])
def test_many_columns_are_as_accurate_as_least_squares_with_the_true_link(method):
    rng = np.random.default_rng(0)
    X = rng.standard_t(9, (5000, 320))
    index, noise = X[:, 0] + X[:, 1], rng.normal(size=5000)
    y, truth = index + np.sin(index) + noise, np.r_[1.0, 1, np.zeros(318)]
    oracle = truth + np.linalg.lstsq(X * (1 + np.cos(index))[:, None], noise)[0]
    errors = [suffice.subspace_distance(each, [truth]) for each in (method(1).fit(X, y), [oracle])]
    assert errors[0] < 1.3 * errors[1]
