"""Sizes and coverage with groups, copies and survey weights. Bounds are three standard errors."""

import numpy as np
import pytest

import suffice
from suffice import SIR

RUNS = 150
MOST_SIZE = 0.05 + 3 * (0.05 * 0.95 / RUNS) ** 0.5


def sample(kind, seed):
    """X, y = x0 + noise, and the arguments that say how the rows depend on one another."""
    rng = np.random.default_rng(seed)
    X, noise, unit = rng.normal(size=(100, 4)), rng.normal(size=100), np.arange(100).repeat(4)
    if kind == "copies":
        return X[unit], (X[:, 0] + noise)[unit], {}
    if kind == "survey":
        return X, X[:, 0] + noise, {"sample_weight": rng.integers(500, 3000, 100)}
    X = X[unit] + 0.3 * rng.normal(size=(400, 4))
    return X, X[:, 0] + noise[unit] + 0.3 * rng.normal(size=400), {"groups": unit}


def dimension(method):
    options = {"method": method, "max_dimension": 1, "n_resamples": 39, "random_state": 0}
    return lambda *data, **given: suffice.dimension_test(*data, **options, **given).p_value[1]


def interval(method):
    options = {"method": method, "pivots": [0], "n_resamples": 50, "random_state": 0}
    return lambda *data, **given: suffice.infer(*data, **options, **given).p_value[0, 1:]


def column(method):
    return lambda *data, **given: (
        suffice.coordinate_test(*data, [2, 3], method=method, **given).p_value
    )


NULL_P_VALUES = {
    **{
        k: dimension(k) for k in ("weighted_chi2", "bura_yang_weighted", "permutation", "residuals")
    },
    **{k: interval(k) for k in ("formula", "bootstrap", "score")},
    **{f"{k} of columns": column(k) for k in ("weighted_chi2", "score")},
    "conditions": lambda *data, **given: suffice.check_conditions(*data, **given).linearity.p_value,
}


@pytest.mark.parametrize("kind", ["groups", "copies", "survey"])
@pytest.mark.parametrize("p_value", NULL_P_VALUES.values(), ids=NULL_P_VALUES)
def test_size(kind, p_value):
    samples = (sample(kind, seed) for seed in range(RUNS))
    assert np.mean([p_value(SIR(1), X, y, **given) <= 0.05 for X, y, given in samples]) <= MOST_SIZE


def test_ignoring_the_groups_would_not_do():
    with pytest.warns(suffice.DependentRowsWarning):
        p_values = [interval("formula")(SIR(1), *sample("groups", seed)[:2]) for seed in range(30)]
    assert np.mean(np.less(p_values, 0.05)) > 0.15


def test_groups_leave_the_power_to_see_a_real_column():
    X, y, given = sample("groups", 0)
    for method in ("weighted_chi2", "score"):
        assert suffice.coordinate_test(SIR(1), X, y, 0, method=method, **given).p_value < 1e-3
    assert suffice.dimension_test(SIR(1), X, y, level=0.01, **given).dimension == 1
    assert (
        suffice.select_dimension(SIR(), X, y, criterion="cv", random_state=0, **given).dimension
        == 1
    )
    with pytest.raises(ValueError, match="independent rows"):
        suffice.structure_test(suffice.PFC(1), X, y, **given)
