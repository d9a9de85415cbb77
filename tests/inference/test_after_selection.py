"""Tests and intervals after columns, or a method, were chosen on the same rows."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from estimators import linear_sample
from suffice import SIR, SIS, SparseSIR, coordinate_test, infer

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def wide_sample(seed=0, n=300, p=500):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    X[:, 2] += X[:, 0]  # idle, but goes with a real column
    return X, np.arcsinh(2 * X[:, 0] + X[:, 1]) + 0.4 * rng.normal(size=n)


def test_screened_columns_of_noise_are_not_significant():
    ours, naive = [], []
    for seed in range(30):
        X, y = wide_sample(seed)
        y = y + 2 * np.random.default_rng([seed, 1]).normal(size=len(y))
        model = make_pipeline(SIS(12), SIR(1)).fit(X, y)
        result = infer(model, X, y, pivots=[0], random_state=seed)
        ours += list(result.p_value[0, [j for j in result.selected if j > 2]] <= 0.05)
        kept = model[0].get_support(indices=True)
        naive += list(infer(SIR(1), X[:, kept], y).p_value[0, kept > 2] <= 0.05)
    assert np.mean(ours) < 0.1 < 0.3 < np.mean(naive)


def test_intervals_and_tests_hold_after_a_sparse_fit():
    held, rejected = [], []
    for seed in range(40):
        X, y = wide_sample(seed, p=200)
        fit = SparseSIR(1).fit(X, y)
        result = infer(fit, X, y, pivots=[0], random_state=seed)
        held.append(result.lower[0, 1] <= 0.5 <= result.upper[0, 1])
        rejected.append(coordinate_test(fit, X, y, [2, 77], random_state=seed).p_value <= 0.05)
    assert np.mean(held) >= 0.85
    assert np.mean(rejected) <= 0.15


@pytest.mark.parametrize(
    "model",
    [
        SparseSIR(1),
        make_pipeline(SIS(20), suffice.MAVE(1)),
        make_pipeline(SelectKBest(f_regression), StandardScaler(), SIR(1)),
    ],
    ids=["sparse", "screened", "scikit-learn"],
)
def test_results_speak_of_the_columns_before_selection(model):
    X, y = wide_sample()
    X = X[:, ::-1]
    model.fit(X, y)
    result = infer(model, X, y, pivots=[499], random_state=0)
    assert (result.method, result.pivots, result.estimate.shape) == ("split", [499], (1, 500))
    assert abs(result.estimate[0, 498] - 0.5) < 3 * result.std_error[0, 498] < 0.4
    left_out = np.setdiff1d(range(500), result.selected)
    assert np.isnan(result.lower[0, left_out]).all()
    assert len(result.to_frame()) == len(result.selected)
    assert "x498" in str(result.summary())
    assert result.wald_test(np.eye(500)[498]).p_value == pytest.approx(result.p_value[0, 498])
    with pytest.raises(ValueError, match="not selected"):
        result.wald_test(np.eye(500)[left_out[0]])
    test = coordinate_test(model, X, y, "x498", random_state=0)
    assert (test.method, test.features, test.p_value < 1e-4) == ("split", [498], True)
    assert suffice.backward_elimination(model, X, y, level=0.001, random_state=0).kept == [498, 499]
    assert suffice.dimension_test(model, X, y, level=0.01, random_state=0).dimension == 1


def test_a_selection_made_on_other_rows_needs_no_split():
    fit = SparseSIR(1).fit(*wide_sample(1))
    X, y = wide_sample(2)
    fresh, own = infer(fit, X, y, pivots=[0]), infer(SparseSIR(1), X, y, pivots=[0], random_state=0)
    assert set(fit.get_support(indices=True)) <= set(fresh.selected)
    assert fresh.std_error[0, 1] < 0.9 * own.std_error[0, 1]


def test_sparse_storage_changes_nothing():
    X, y = wide_sample(p=100)
    dense, stored = (infer(SparseSIR(1), x, y, random_state=0) for x in (X, sparse.csr_array(X)))
    np.testing.assert_allclose(stored.lower, dense.lower, atol=1e-6)


def test_many_rows_need_no_selection():
    result = infer(SparseSIR(1), *linear_sample(500))
    assert (result.method, result.selected) == ("score", None)


def test_a_search_takes_a_route_that_does_not_depend_on_its_winner():
    X, y = linear_sample(400)
    result = infer(suffice.AutoReduction().fit(X, y), X, y, pivots=[0])
    assert result.method == "score"
    for winner in (SIR(1), suffice.DMAVE(1)):
        other = infer(winner, X, y, pivots=[0], method="score")
        assert np.all(np.abs(other.estimate - result.estimate) <= 0.5 * result.std_error)


def test_the_front_door_on_wide_data():
    X, y = wide_sample(n=200, p=300)
    result = infer(suffice.ReducedRegressor().fit(X, y), X, y, pivots=[0], random_state=0)
    assert result.method == "split"
    assert abs(result.estimate[0, 1] - 0.5) < 3 * result.std_error[0, 1]


def test_the_plot_of_loadings_allows_for_screening():
    X, y = wide_sample()
    model = make_pipeline(SIS(12), SIR(1)).fit(X, y)
    options = {"pivots": [0], "random_state": 0}
    display = suffice.LoadingsDisplay.from_estimator(model, X, y, standardize=False, **options)
    np.testing.assert_allclose(display.lower, infer(model, X, y, **options).lower)
