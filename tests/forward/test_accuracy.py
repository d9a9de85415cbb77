"""Each forward method finds its subspace, at least as well as the textbook's all-pairs form."""

from functools import cache

import numpy as np
import pytest

import suffice
from estimators import FORWARD_CENTRAL, FORWARD_MEAN, over
from oracles import forward_methods
from suffice import subspace_distance
from suffice.datasets import make_dataset

SEVERAL_MEAN = [e for e in FORWARD_MEAN if not isinstance(e, suffice.AverageDerivative)]


def error(estimator, X, y, basis):
    estimator.set_params(n_components=len(basis))
    return subspace_distance(estimator.fit(X, y).components_, basis)


def small_samples(model):
    runs = 500 if model == "product" else 50  # there the two all but tie, and noise decides 50
    return [make_dataset(model, 150, 6, random_state=seed) for seed in range(runs)]


@cache
def textbook_error(oracle, model):
    samples = small_samples(model)
    return np.mean([subspace_distance(oracle(s.X, s.y, len(s.basis)), s.basis) for s in samples])


@pytest.mark.parametrize(
    ("estimator", "oracle", "model"),
    [
        (suffice.MAVE(), forward_methods.mave, "rational"),
        (suffice.MAVE(), forward_methods.mave, "curved_sine"),
        (suffice.MAVE(), forward_methods.mave, "product"),
        *(
            (estimator, forward_methods.dmave, model)
            for estimator in (suffice.DMAVE(), suffice.SlicedRegression())
            for model in ("sign_log", "mean_and_spread", "squares")
        ),
    ],
)
def test_no_worse_than_the_textbook(estimator, oracle, model):
    ours = [error(estimator, s.X, s.y, s.basis) for s in small_samples(model)]
    assert np.mean(ours) <= textbook_error(oracle, model) < 0.7


@over(SEVERAL_MEAN + FORWARD_CENTRAL)
@pytest.mark.parametrize("n", [800, 6000])
@pytest.mark.parametrize("model", ["rational", "product"])
def test_mean_directions(make, model, n):
    data = make_dataset(model, n, 8, random_state=1)
    assert error(make(), data.X, data.y, data.basis) < 8 / np.sqrt(n)


@over(FORWARD_CENTRAL)
@pytest.mark.parametrize("n", [800, 6000])
def test_a_direction_of_spread(make, n):
    data = make_dataset("mean_and_spread", n, 8, random_state=2)
    assert error(make(), data.X, data.y, data.basis) < 8 / np.sqrt(n)


PREDICTORS = {
    "skewed": lambda rng, shape: rng.exponential(size=shape) - 1,
    "heavy": lambda rng, shape: 0.7 * rng.standard_t(3, shape),
    "half binary": lambda rng, shape: np.where(
        np.arange(shape[1]) % 2, rng.normal(size=shape), rng.integers(2, size=shape)
    ),
    "correlated": lambda rng, shape: (
        0.7 * (rng.normal(size=shape) + rng.normal(size=(shape[0], 1)))
    ),
}


@over([suffice.MAVE(), suffice.OPG(), suffice.DMAVE(), suffice.SlicedRegression()])
@pytest.mark.parametrize("kind", PREDICTORS)
def test_awkward_predictors_and_a_rotated_basis(make, kind):
    rng = np.random.default_rng(3)
    X, basis = PREDICTORS[kind](rng, (3000, 8)), np.linalg.qr(rng.normal(size=(8, 2)))[0].T
    u, v = basis @ X.T
    assert error(make(), X, u * np.tanh(v) + np.sin(v) + 0.3 * rng.normal(size=3000), basis) < 0.1


@pytest.mark.parametrize(
    ("estimator", "model"),
    [
        (suffice.MAVE(), "three_index"),
        (suffice.MAVE(), "curved_sine"),
        (suffice.OPG(), "rational"),
        (suffice.DMAVE(), "curved_sine"),
        (suffice.SlicedRegression(), "squares"),
    ],
)
def test_the_error_has_no_floor(estimator, model):
    def scaled_error(n, seeds):
        samples = (make_dataset(model, n, random_state=seed) for seed in range(seeds))
        return np.sqrt(n) * np.mean([error(estimator, s.X, s.y, s.basis) for s in samples])

    assert scaled_error(400_000, 2) < 1.3 * scaled_error(1000, 10)


def test_many_predictors():
    data = make_dataset("three_index", 6000, 120, random_state=0)
    assert error(suffice.MAVE(), data.X, data.y, data.basis) < 0.15


def test_a_link_that_no_moment_sees():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1500, 8))
    y = np.sin(2 * X[:, 0]) * np.sin(2 * X[:, 1]) + 0.2 * rng.normal(size=1500)
    assert error(suffice.MAVE(), X, y, np.eye(8)[:2]) < 0.1


def test_a_signal_too_weak_for_the_pilot():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200_000, 8))
    assert (
        error(suffice.MAVE(), X, 0.04 * X[:, 0] ** 2 + rng.normal(size=len(X)), np.eye(8)[:1]) < 0.2
    )


@over([suffice.MAVE(), suffice.OPG(), suffice.AverageDerivative()])
def test_a_noiseless_plane_is_exact(make):
    X, slope = np.random.default_rng(0).normal(size=(300, 5)), np.arange(5.0)
    assert error(make(), X, X @ slope, slope[None]) < 2e-3


@over([suffice.MAVE(), suffice.OPG()])
def test_the_mean_variance_and_moment_subspaces_differ(make):
    rng = np.random.default_rng(4)
    X, axes = rng.normal(size=(8000, 6)), np.eye(6)
    y = 2 * X[:, 0] + np.exp(0.5 * X[:, 1]) * rng.normal(size=8000)
    for target, basis in [("mean", axes[:1]), ("variance", axes[1:2]), ("moments", axes[:2])]:
        fit = make(n_components="auto", target=target).fit(X, y)
        assert fit.dimension_ == len(basis)
        assert subspace_distance(fit.components_, basis) < 0.2


def test_the_third_moment_finds_a_direction_of_skew():
    rng = np.random.default_rng(5)
    X = rng.normal(size=(20_000, 5))
    y = np.sign(X[:, 0]) * (rng.exponential(size=len(X)) - 1)
    assert error(suffice.MAVE(target="moments", n_moments=3), X, y, np.eye(5)[:1]) < 0.1


@over([suffice.MAVE(), suffice.OPG(), suffice.DMAVE(), suffice.SlicedRegression()])
def test_vector_responses(make):
    rng = np.random.default_rng(6)
    X = rng.normal(size=(2000, 6))
    Y = np.c_[np.sin(X[:, 0]), 1000 * X[:, 1] ** 2] + [0.3, 300] * rng.normal(size=(2000, 2))
    assert error(make(), X, Y, np.eye(6)[:2]) < 0.1


@over([suffice.DMAVE(), suffice.SlicedRegression()])
def test_a_direction_that_acts_only_on_the_dependence_of_two_responses(make):
    rng = np.random.default_rng(7)
    X, (a, b) = rng.normal(size=(3000, 5)), rng.normal(size=(2, 3000))
    rho = np.tanh(X[:, 0])
    assert error(make(), X, np.c_[a, rho * a + np.sqrt(1 - rho**2) * b], np.eye(5)[:1]) < 0.15


@pytest.mark.parametrize("n", [500, 5000])
def test_the_kernel_discriminant_separates_rings(n):
    X = np.random.default_rng(8).normal(size=(n, 6))
    rings = np.digitize(np.hypot(X[:, 0], X[:, 1]), [0.9, 1.5])
    assert error(suffice.KernelDiscriminant(), X, rings, np.eye(6)[:2]) < 0.15


@pytest.mark.parametrize("n", [800, 6000])
def test_one_direction_at_a_time(n):
    data = make_dataset("sign_log", n, 6, random_state=0)
    fit = suffice.KullbackLeibler(sequential=True)
    assert error(fit, data.X, data.y, data.basis) < 0.25
    np.testing.assert_allclose(np.corrcoef(fit.transform(data.X).T), np.eye(2), atol=1e-6)


def test_refinement_and_adaptation_beat_plain_opg():
    data = make_dataset("rational", 600, random_state=0)
    plain, refined, adaptive = (
        error(estimator, data.X, data.y, data.basis)
        for estimator in (suffice.OPG(refined=False), suffice.OPG(), suffice.StructureAdaptive())
    )
    assert max(refined, adaptive) < plain < 0.6


def test_the_average_derivative_is_in_the_units_of_the_data():
    rng = np.random.default_rng(9)
    X = rng.normal(size=(20_000, 3)) * [1, 100, 1]
    y = 50 * np.sin(X[:, 0] + X[:, 1] / 100) + rng.normal(size=len(X))
    found = suffice.AverageDerivative().fit(X, y).average_derivative_
    np.testing.assert_allclose(found * [1, 100, 1], [50 / np.e, 50 / np.e, 0], atol=0.8)


def test_opg_from_known_gradients():
    rng = np.random.default_rng(10)
    X = rng.normal(size=(500, 5)) @ rng.normal(size=(5, 5))
    basis, weights = rng.normal(size=(2, 5)), rng.uniform(size=500)
    gradients = np.cos(X @ basis.T) @ basis
    fit = suffice.OPG().fit(X, sample_weight=weights, gradients=gradients)
    assert subspace_distance(fit.components_, basis) < 1e-9
    outer = gradients.T * weights @ gradients / weights.sum()
    expected = np.linalg.eigvals(outer @ np.cov(X.T, aweights=weights, bias=True)).real
    np.testing.assert_allclose(fit.eigenvalues_, np.sort(expected)[::-1], atol=1e-9)
    with pytest.raises(ValueError, match="shape of X"):
        fit.fit(X, gradients=gradients[:, :3])
    gradients[7, 1] = np.nan
    with pytest.raises(ValueError, match=r"gradients contains NaN.*row 7"):
        fit.fit(X, gradients=gradients)


@over([suffice.MAVE(), suffice.OPG(), suffice.SemiparametricLeastSquares()])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_rare_categories_are_fitted_as_well_as_by_least_squares(make, seed):
    def squares(columns):
        columns = np.c_[columns, np.ones(600)]
        return np.sum((y - columns @ np.linalg.lstsq(columns, y)[0]) ** 2)

    rng, shares = np.random.default_rng(seed), 0.6 ** np.arange(12)
    levels = rng.choice(12, (600, 10), p=shares / shares.sum())
    X = np.c_[rng.lognormal(size=(600, 5)), np.eye(12)[levels].reshape(600, -1)]
    y = X @ rng.normal(size=125) + 0.3 * rng.standard_t(3, 600)
    assert squares(make().fit_transform(X, y)) < 1.1 * squares(X)
