"""The default tests and intervals hold where X is far from normal. Bounds are 3 standard errors."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer

import real_calibration
import suffice
from estimators import linear_sample
from suffice import SIR, coordinate_test, dimension_test, infer

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def curved_sample(n=500, seed=0):
    """x2 is idle, but is a curve in x0, which biases SIR."""
    X, _ = linear_sample(n, seed=seed)
    X[:, 2] += X[:, 0] ** 2
    return X, np.exp(X[:, 0] + X[:, 1] / 2) + np.random.default_rng(seed + 1).normal(size=n) / 2


@pytest.mark.parametrize("link", ["fan", "binary", "groups"])
def test_real_columns(link):
    table, rng = load_breast_cancer().data, np.random.default_rng(0)
    samples = (real_calibration.sample(table, link, rng) for _ in range(60))
    found = pd.DataFrame(
        real_calibration.outcomes(SIR, *each, "infer,columns,dimension") for each in samples
    ).mean()
    assert 0.91 <= found["coverage"] <= 0.99
    assert found["size"] <= 0.135
    assert found["d right"] >= 0.86


def test_the_route_is_named_and_mends_the_bias():
    X, y = curved_sample(5000)
    routes = [call(SIR(1), X, y).method for call in (infer, dimension_test)]
    assert (*routes, coordinate_test(SIR(), X, y, 2).method) == ("score", "residuals", "score")
    ours, classical = (infer(SIR(1), X, y, pivots=[0], method=k) for k in (None, "formula"))
    assert ours.lower[0, 2] < 0 < ours.upper[0, 2]
    assert classical.p_value[0, 2] < 1e-4
    assert suffice.backward_elimination(SIR(), X, y, level=0.001).kept == [0, 1]


def test_normal_rows_and_normal_classes_keep_the_classical_route():
    rng, routes = np.random.default_rng(0), []
    for seed in range(100):
        X, y = linear_sample(200, seed=seed)
        labels = rng.integers(3, size=200)
        routes += [
            infer(SIR(1), X, y).method,
            infer(SIR(1), X + 4 * np.eye(5)[labels], labels).method,
        ]
    assert np.mean(np.equal(routes, "formula")) >= 0.95


def test_a_column_with_a_direction_of_its_own_is_found():
    X, _ = curved_sample()
    noise = np.random.default_rng(5).normal(size=500)
    for y in (X[:, 0] + X[:, 3] ** 2 + noise / 2, X[:, 0] + np.exp(X[:, 3]) * noise / 2):
        assert coordinate_test(SIR(), X, y, 3).p_value < 1e-3
    assert coordinate_test(SIR(), X, noise, [3, 4]).p_value > 0.01
    assert suffice.backward_elimination(SIR(), X, noise, level=0.001).kept == []


@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize(
    ("estimator", "method"),
    [(SIR(1), "score"), (SIR(1), "formula"), (SIR(1), "bootstrap"), (suffice.MAVE(1), "formula")],
    ids=str,
)
def test_a_rare_reference_level_widens_the_intervals_of_its_factor(estimator, method, rows):
    missed = []
    for seed in range(100):
        X, y = linear_sample(200, 4, seed)
        common = np.arange(200) >= rows
        X[:, 2:] = np.c_[common & (X[:, 2] > 0), common & (X[:, 2] <= 0)]
        options = {"method": method, "n_resamples": 50, "random_state": 0}
        missed.append(infer(estimator, X, y, pivots=[0], **options).p_value[0, 2] <= 0.05)
    assert np.mean(missed) <= 0.1


@pytest.mark.parametrize("estimator", [suffice.MAVE(), suffice.DMAVE()], ids=repr)
def test_forward_methods_have_a_sequential_test(estimator):
    data = suffice.datasets.make_dataset("y3", 1000, 6, random_state=0)
    test = dimension_test(estimator, data.X, data.y, level=0.01)
    # The second direction changes only the spread of y.
    assert (test.method, test.dimension) == ("residuals", 1 + isinstance(estimator, suffice.DMAVE))


def test_a_network_has_intervals_and_a_test():
    X, y = curved_sample()
    fit = suffice.NetworkReduction(1).fit(X, y)
    result = infer(fit, X, y, pivots=[0])
    assert result.method == "score"
    assert np.all(np.abs(result.estimate - [1, 0.5, 0, 0, 0]) <= 3.5 * result.std_error)
    assert dimension_test(fit, X, y, level=0.01, max_dimension=1).dimension == 1


def test_the_score_does_not_depend_on_the_form_of_the_data():
    X, y = curved_sample(300)
    counts, units = np.arange(300) % 3, np.array([1, 1e6, 1e-6, 1, 10])
    expected = infer(SIR(1), X.repeat(counts, 0), y.repeat(counts), pivots=[0])
    messy = np.c_[X * units + 7, np.ones(300)]
    result = infer(SIR(1), messy, y, pivots=[0], sample_weight=counts)
    np.testing.assert_allclose(
        result.std_error[0], [*(expected.std_error[0] / units), 0], rtol=0.02
    )


@pytest.mark.parametrize("estimator", [SIR(1), suffice.MAVE(1)], ids=repr)
def test_many_rows(estimator):
    X, y = curved_sample(10_000)
    assert dimension_test(estimator, X, y, level=0.001, max_dimension=1).dimension == 1
    result = infer(estimator, X, y, pivots=[0], method="score")
    assert np.all(np.abs(result.estimate - [1, 0.5, 0, 0, 0]) <= 3.5 * result.std_error)


@pytest.mark.parametrize("estimator", [suffice.MAVE(1), suffice.EfficientScore(1)], ids=repr)
def test_a_faint_signal_takes_the_score(estimator):
    routes, covered = [], []
    for seed in range(60):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(300, 8))
        result = infer(estimator, X, X[:, 0] + 3 * rng.normal(size=300), pivots=[0])
        routes.append(result.method)
        covered.append(np.mean(result.p_value[0, 1:] > 0.05))
    assert routes.count("score") >= 54
    assert np.mean(covered) >= 0.91
    assert infer(estimator, X, X[:, 0] + rng.normal(size=300) / 2).method == "formula"


@pytest.mark.parametrize("sign", [1, -1])
def test_the_score_is_nearly_as_sharp_as_least_squares_if_y_speaks_in_one_tail(sign):
    X, y, _, _ = real_calibration.sample(None, "softplus", np.random.default_rng(0))
    ranks, squares = (infer(m(1), X, sign * y, pivots=[0]) for m in (suffice.DMAVE, suffice.MAVE))
    assert ranks.std_error.mean() <= 1.2 * squares.std_error.mean()


@pytest.mark.parametrize("link", [np.square, lambda u: np.exp(u / 2), lambda u: u + u**3 / 6])
def test_the_score_covers_if_the_mean_grows_steeply_in_a_long_tail(link):
    rng, covered = np.random.default_rng(0), []
    for _ in range(60):
        X = rng.exponential(size=(500, 6)) - 1
        y = link(X[:, 0]) + (0.3 + np.abs(X[:, 0]) / 2) * rng.standard_normal(500)
        ci = infer(suffice.PHD(1), X, y, pivots=[0])
        covered.append((ci.lower[0, 1:] <= 0) & (ci.upper[0, 1:] >= 0))
    assert 0.91 <= np.mean(covered) <= 0.99


def test_the_residual_test_is_at_its_level_and_not_below():
    table, rng = load_breast_cancer().data, np.random.default_rng(0)
    samples = (real_calibration.sample(table, "tanh", rng)[:2] for _ in range(150))
    p_values = np.array([dimension_test(suffice.MAVE(1), *each).p_value[1] for each in samples])
    assert np.mean(p_values <= 0.05) <= 0.1
    assert 0.09 <= np.mean(p_values <= 0.2) <= 0.3


def test_a_few_remote_rows_that_set_the_directions_are_no_further_direction():
    rng, p_values = np.random.default_rng(0), []
    for _ in range(100):
        X = rng.normal(size=(400, 10)) / np.sqrt(rng.chisquare(5, (400, 1)) / 3)
        y = X[:, 0] ** 2 - X[:, 1] ** 2 + rng.normal(size=400) / 2
        p_values.append(dimension_test(suffice.PHD(), X, y, max_dimension=2).p_value)
    rejected = np.mean(np.less(p_values, 0.05), axis=0)
    assert rejected[1] > 0.8
    assert rejected[2] <= 0.08
