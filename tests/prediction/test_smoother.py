"""The smoother against weighted least squares over all pairs."""

import numpy as np
import pytest

from oracles.forward_methods import local_linear
from suffice import smooth


def test_rows_with_cells_of_their_own_get_the_exact_fit():
    rng = np.random.default_rng(0)
    grid = np.stack(np.meshgrid(np.arange(9.0), np.arange(9.0)), axis=-1).reshape(-1, 2)
    index = (grid + rng.uniform(-0.2, 0.2, grid.shape)) * [1, 100]
    Y, weights = rng.normal(size=(81, 3)), rng.uniform(0.5, 2, 81)
    fit = smooth(index, Y, weights, bandwidth=0.4)
    weights *= weights.sum() / (weights**2).sum()
    for i, at in enumerate(index):
        value, gradient = local_linear(index, Y, weights, fit.bandwidth, at)
        left_out, _ = local_linear(index, Y, weights * (np.arange(81) != i), fit.bandwidth, at)
        np.testing.assert_allclose(fit.values[i], value, atol=1e-10)
        np.testing.assert_allclose(fit.gradients[i], gradient.T, atol=1e-10)
        np.testing.assert_allclose(fit.leave_one_out[i], left_out, atol=1e-10)


@pytest.mark.parametrize("d", [1, 2, 3, 6])
def test_shared_cells_stay_close_to_the_exact_fit(d):
    rng = np.random.default_rng(d)
    index = rng.normal(size=(20_000, d))
    y = np.sin(index[:, 0]) + index[:, -1] + 0.3 * rng.normal(size=20_000)
    fit = smooth(index, y, bandwidth=0.15 * d)
    exact = [local_linear(index, y, 1, fit.bandwidth, at)[0] for at in index[:100]]
    assert np.std(fit.values[:100] - exact) < 0.015 * d


@pytest.mark.parametrize("draw", ["normal", "lognormal", "standard_cauchy", "poisson"])
def test_any_distribution_of_the_index(draw):
    rng = np.random.default_rng(0)
    index = getattr(rng, draw)(size=(20_000, 2))
    truth = np.tanh(index[:, 0] - 1) * np.tanh(index[:, 1])
    y = truth + 0.2 * rng.normal(size=20_000)
    fit = smooth(index[:10_000], y[:10_000])
    assert np.mean(np.abs(fit.predict(index[10_000:]) - truth[10_000:])) < 0.2 / 3


def test_each_score_gets_its_own_bandwidth():
    rng = np.random.default_rng(0)
    index = rng.uniform(-2, 2, size=(3000, 2))
    rough, flat = smooth(index, np.sin(5 * index[:, 0]) + 0.2 * rng.normal(size=3000)).bandwidth
    assert flat > 10 * rough


def test_the_surface_is_continuous():
    rng = np.random.default_rng(0)
    fit = smooth(rng.normal(size=(500, 2)), rng.normal(size=500), bandwidth=0.2)
    line = np.linspace(-4, 4, 200_001)[:, None] * [1, 0.7]
    assert np.abs(np.diff(fit.predict(line))).max() < 5e-3


def test_rows_of_weight_zero_have_no_say():
    rng = np.random.default_rng(0)
    index, y, kept = rng.normal(size=(400, 2)), rng.normal(size=400), np.arange(400) % 4 > 0
    weighted = smooth(np.where(kept[:, None], index, 1e6), np.where(kept, y, 1e9), kept)
    np.testing.assert_allclose(weighted.predict(index), smooth(index[kept], y[kept]).predict(index))


@pytest.mark.parametrize(
    ("index", "y", "text"),
    [
        (np.eye(13), np.arange(13), "at most 12 scores"),
        ([[0], [np.nan]], [0, 1], "NaN"),
        ([[0], [1]], ["a", "b"], "numeric y"),
        ([[0], [1]], [0, 1, 2], "2 rows but y has 3"),
    ],
)
def test_bad_input_is_named(index, y, text):
    with pytest.raises(ValueError, match=text):
        smooth(index, y)
