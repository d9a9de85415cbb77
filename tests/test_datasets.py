"""The simulated models have the subspaces that they claim."""

import numpy as np
import pytest

from suffice.datasets import _MODELS, MODELS, make_dataset


def responses(model, X):
    """4,000 draws of y at each row, from noise that is symmetric and the same for any X."""
    rng, rows = np.random.default_rng(0), X.repeat(4000, axis=0)
    noise = rng.standard_normal(len(rows) // 2)
    noise = np.c_[noise, -noise].ravel()
    return _MODELS[model].response(rows.T, noise, rng).reshape(len(X), -1)


@pytest.mark.parametrize("model", MODELS)
def test_y_depends_on_x_through_exactly_the_bases(model):
    data = make_dataset(model, 20, 7, random_state=0)
    np.testing.assert_allclose(data.basis @ data.basis.T, np.eye(len(data.basis)), atol=1e-12)
    moves = np.random.default_rng(1).normal(size=data.X.shape)
    draws = responses(model, data.X)

    def outside(basis):
        return responses(model, data.X + moves - moves @ basis.T @ basis)

    np.testing.assert_allclose(outside(data.basis), draws, atol=1e-9)
    np.testing.assert_allclose(outside(data.mean_basis).mean(axis=1), draws.mean(axis=1), atol=1e-9)
    for k, direction in enumerate(data.basis):
        moved = responses(model, data.X + direction)
        assert np.abs(moved - draws).max() > 0.1
        assert (np.abs((moved - draws).mean(axis=1)).max() > 0.1) == (k < len(data.mean_basis))


@pytest.mark.parametrize(
    ("predictors", "skewness", "neighbours"),
    [("correlated", 0, 0.5), ("t", 0, 0), ("skewed", 2, 0), ("uniform", 0, 0)],
)
def test_other_predictors_are_standardised(predictors, skewness, neighbours):
    X = make_dataset("y0", 200_000, 3, predictors=predictors, random_state=0).X
    expected = neighbours ** np.abs(np.subtract.outer(range(3), range(3)))
    np.testing.assert_allclose(X.T @ X / len(X), expected, atol=0.03)
    np.testing.assert_allclose((X**3).mean(axis=0), skewness, atol=0.3)


def test_mixed_predictors_are_curved_and_binary():
    X = make_dataset("y0", 2000, 6, predictors="mixed", random_state=0).X
    assert np.corrcoef(X[:, 0] ** 2, X[:, 2])[0, 1] > 0.7
    assert set(X[:, 4:].ravel()) == {0, 1}


def test_seeds_and_bad_arguments():
    first, again, other = (make_dataset("y4", random_state=seed).y for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()
    with pytest.raises(ValueError, match="n_features must be an integer of at least 5"):
        make_dataset("y1", n_features=4)
    with pytest.raises(ValueError, match="one of 'y0'"):
        make_dataset("circle")
