"""The LARS path, against scikit-learn and the conditions that define it."""

import numpy as np
import pytest
from sklearn import linear_model

from suffice import lars_path

SHAPES = pytest.mark.parametrize("shape", [(200, 30), (40, 40), (30, 200), (10, 1)])


def sample(shape, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal(shape) + rng.standard_normal((shape[0], 1))
    return X, X[:, :4].sum(axis=1) + rng.standard_normal(shape[0])


def assert_solves_the_lasso(path, X, y, weights=1.0):
    gradient = (X.T @ (y[:, None] - X @ path.coefficients)).T / len(y) / weights
    bound = path.alphas[:, None] * np.sign(path.coefficients.T)
    np.testing.assert_allclose(np.where(path.coefficients.T, gradient, 0), bound, atol=1e-8)
    assert np.all(np.abs(gradient) <= path.alphas[:, None] + 1e-8)


@SHAPES
def test_the_lasso_path_is_scikit_learns(shape):
    X, y = sample(shape)
    alphas, active, coefficients = linear_model.lars_path(X, y, method="lasso")
    path = lars_path(X, y)
    np.testing.assert_allclose(path.alphas, alphas, atol=1e-9)
    np.testing.assert_allclose(path.coefficients, coefficients, atol=1e-7)
    assert path.active == list(active)


@SHAPES
def test_least_angle_keeps_the_active_correlations_equal(shape):
    X, y = sample(shape)
    path = lars_path(X, y, method="lar")
    assert len(path.alphas) == min(shape) + 1
    correlations = np.abs(X.T @ (y[:, None] - X @ path.coefficients)) / len(y)
    for knot, alpha in enumerate(path.alphas):
        np.testing.assert_allclose(correlations[path.active[: knot + 1], knot], alpha, atol=1e-9)
        assert correlations[:, knot].max() <= alpha + 1e-9


@SHAPES
def test_adaptive_weights(shape):
    X, y = sample(shape)
    weights = np.random.default_rng(1).lognormal(size=shape[1])
    assert_solves_the_lasso(lars_path(X, y, weights=weights), X, y, weights)


def test_an_infinite_weight_leaves_a_column_out():
    X, y = sample((50, 6))
    path = lars_path(X, y, weights=[np.inf, 1, 1, 1, 1, 1])
    assert not path.coefficients[0].any()
    np.testing.assert_allclose(path.coefficients[1:], lars_path(X[:, 1:], y).coefficients)


@pytest.mark.parametrize("seed", range(30))
def test_ties_duplicates_and_zero_columns(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-1, 2, (12, 10)).astype(float)
    X = np.column_stack([X, X[:, 0], -X[:, 1], np.zeros(12)])
    y = rng.integers(-2, 3, 12).astype(float)
    path = lars_path(X, y)
    assert path.alphas[-1] == 0
    assert_solves_the_lasso(path, X, y)


def test_stopping_early():
    X, y = sample((100, 20))
    whole = lars_path(X, y)
    np.testing.assert_allclose(lars_path(X, y, max_steps=3).coefficients, whole.coefficients[:, :4])
    short = lars_path(X, y, alpha_min=0.1)
    assert short.alphas[-1] == pytest.approx(0.1)
    assert_solves_the_lasso(short, X, y)
    assert lars_path(X, 0 * y).alphas.tolist() == [0]
    assert lars_path(X, y, max_steps=0).coefficients.shape == (20, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": np.ones(3)}, "10 rows, but y has 3"),
        ({"y": np.ones((5, 2))}, "one column"),
        ({"y": np.full(10, np.nan)}, "NaN"),
        ({"weights": [1, 0]}, "positive"),
        ({"weights": [1]}, "1 weights"),
        ({"alpha_min": -1}, "alpha_min"),
        ({"method": "ridge"}, "'lasso', 'lar'"),
    ],
)
def test_bad_arguments(change, message):
    X, y = sample((10, 2))
    with pytest.raises(ValueError, match=message):
        lars_path(**{"X": X, "y": y, **change})
