"""Standard errors and intervals for the loadings."""

import numpy as np
import pytest
from scipy import stats
from sklearn.base import clone

import suffice
from estimators import CLASS_COVARIANCES, UNSLICED, linear_sample, over
from suffice import infer
from suffice._data.weighted import Weighted, weighted_gram
from suffice.context import Context
from suffice.datasets import make_dataset
from suffice.inference.intervals import infer_loadings
from suffice.validation import Units


@over([suffice.SIR(), *CLASS_COVARIANCES, *UNSLICED])
def test_the_formula_is_the_derivative_in_the_weights(make):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((60, 4)) @ rng.standard_normal((4, 4))
    y = np.digitize(X[:, 0] + X[:, 1] ** 2 / 4 + rng.standard_normal(60), [-1, 0.5, 2])
    d = 1 if isinstance(make(), suffice.OLS) else 2
    # With such frequencies no row has leverage, and one more copy of it is a small step.
    weights = np.full(60, 1e7)

    def loadings(weights):
        basis = make(n_components=d).fit(X, y, sample_weight=weights).components_
        return np.linalg.solve(basis[:, :d], basis).ravel()

    steps = np.array(
        [(loadings(weights + row) - loadings(weights - row)) / 2 for row in np.eye(60)]
    )
    context = Context.of(make(n_components=d), X, y, weights, None)
    context.mass = Weighted(weights, Units(weights, frequencies=True))
    result = infer_loadings(context, list(range(d)), 0.95, "formula", 0)
    expected = 1e7 * steps.T @ steps
    np.testing.assert_allclose(result.covariance, expected, atol=1e-4 * expected.max())


@pytest.mark.parametrize(
    ("estimator", "model"), [(suffice.SIR(2), "rational"), (suffice.SAVE(1), "parabola")], ids=repr
)
@pytest.mark.parametrize("weights", ["none", "frequencies", "huge frequencies", "relative"])
def test_the_bootstrap_agrees_with_the_formula(estimator, model, weights):
    data, rng = make_dataset(model, 3000, 5, random_state=0), np.random.default_rng(0)
    weights = {
        "none": None,
        "frequencies": rng.integers(4, size=3000),
        "huge frequencies": 10**6 * rng.integers(4, size=3000),
        "relative": rng.uniform(size=3000),
    }[weights]
    formula, bootstrap = (
        infer(estimator, data.X, data.y, method=method, sample_weight=weights, random_state=0)
        for method in ("formula", "bootstrap")
    )
    np.testing.assert_allclose(bootstrap.std_error, formula.std_error, rtol=0.2)


@pytest.mark.parametrize(
    "estimator",
    [
        suffice.SemiparametricLeastSquares(1),
        suffice.DMAVE(1),
        suffice.OPG(1),
        suffice.SIR(1, shrinkage=0.01),
    ],
    ids=repr,
)
def test_other_estimators_have_the_errors_that_repeated_samples_show(estimator):
    def loadings(seed):
        direction = clone(estimator).fit(*linear_sample(300, seed=seed)).components_[0]
        return direction[1:] / direction[0]

    def variance(method):
        results = (
            infer(estimator, *linear_sample(300, seed=k), pivots=[0], method=method, **options)
            for k in range(6)
        )
        return np.mean([each.std_error[0, 1:] ** 2 for each in results])

    options = {"n_resamples": 30, "random_state": 0}
    spread = np.sqrt(np.mean(np.var([loadings(seed) for seed in range(100)], axis=0)))
    assert np.sqrt(variance("bootstrap")) == pytest.approx(spread, rel=0.2)
    assert infer(estimator, *linear_sample(), **options).method == "score"
    with pytest.raises(ValueError, match="Those that do: 'score', 'bootstrap'"):
        infer(estimator, *linear_sample(), method="formula")


def test_pivots():
    data = make_dataset("rational", 800, 5, random_state=0)
    X, fit = data.X[:, ::-1] * [1e6, 1, 1e-6, 1, 1e3], suffice.SIR(2)
    result = infer(fit, X, data.y)
    assert result.pivots == [3, 4]
    for values in (result.estimate, result.lower, result.upper):
        assert np.array_equal(values[:, 3:], np.eye(2))
    assert suffice.subspace_distance(result.estimate, clone(fit).fit(X, data.y)) < 1e-6
    swapped = infer(fit, X, data.y, pivots=[-1, "x3"])
    np.testing.assert_allclose(swapped.upper, result.upper[::-1])


def test_the_level_widens_intervals_and_the_angle():
    narrow, wide = (infer(suffice.SIR(1), *linear_sample(), level=a) for a in (0.6827, 0.99))
    quantile = stats.t.ppf((1 + 0.6827) / 2, narrow.df)
    np.testing.assert_allclose(narrow.upper - narrow.estimate, quantile * narrow.std_error)
    assert np.all(narrow.df > 60)  # about a third of the rows, for normal columns
    assert 0 < narrow.angle_bound < wide.angle_bound < 0.2


def test_the_whole_space_is_certain():
    X, y = linear_sample(p=2)
    for method in ("formula", "bootstrap"):
        result = infer(suffice.SAVE(2), X, y, method=method)
        assert (result.std_error.max(), result.angle_bound) == (0, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pivots": [0, 1]}, "one column for each of 1"),
        ({"pivots": [9]}, "not the name or position"),
        ({"pivots": [5]}, "cannot be pivots"),
        ({"level": 95}, "level"),
        ({"level": 1}, "strictly"),
        ({"n_resamples": 1}, "n_resamples"),
    ],
)
def test_bad_arguments(options, message):
    X, y = linear_sample()
    with pytest.raises(ValueError, match=message):
        infer(suffice.SIR(1), np.column_stack([X, np.ones(300)]), y, **options)


def test_noise_has_no_loadings():
    data = make_dataset("noise", random_state=0)
    with pytest.raises(ValueError, match="no direction"):
        infer(suffice.SIR(), data.X, data.y)


@pytest.mark.parametrize("shape", [(5000, 3), (5000, 130), (10, 0)])
def test_products_under_weights_of_either_sign(shape):
    rng = np.random.default_rng(0)
    v, weights = rng.normal(size=shape), rng.normal(size=shape[0])
    np.testing.assert_allclose(weighted_gram(v, weights), v.T @ (weights[:, None] * v), atol=1e-10)
