"""The size and power of the test of dependence, and the warning about dependent rows."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn import datasets

from suffice._data.inputs import read_rows
from suffice._data.sparse import read_sparse
from suffice.validation import dependence_p_value, dependent_rows_warning

CASES = runpy.run_path(str(Path(__file__).parents[2] / "bench/validation_sizes.py"))


def samples(kind, name, count):
    return (CASES[kind][name](np.random.default_rng(1000 + seed)) for seed in range(count))


@pytest.mark.parametrize("name", CASES["NOISE"])
def test_the_level_holds(name):
    rejected = sum(dependence_p_value(rows) <= 0.05 for rows in samples("NOISE", name, 150))
    assert rejected <= stats.binom.isf(0.001, 150, 0.05)


@pytest.mark.parametrize("name", CASES["SIGNAL"])
def test_signals_are_found(name):
    assert np.median([dependence_p_value(rows) for rows in samples("SIGNAL", name, 5)]) <= 0.025


def test_a_change_of_spread_is_not_one_of_the_mean():
    rng, found = np.random.default_rng(0), []
    for _ in range(200):
        X = rng.normal(size=(300, 5))
        rows = read_rows(X, np.exp(X[:, 0] / 2) * rng.normal(size=300))
        found.append([dependence_p_value(rows, target) <= 0.025 for target in ("mean", "central")])
    of_mean, of_distribution = np.mean(found, axis=0)
    assert of_mean < 0.075
    assert of_distribution > 0.95


def test_units_layout_and_idle_rows_do_not_matter():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 4)), rng.normal(size=80)
    rows = read_rows(X, y)
    for other in (
        read_rows(np.c_[X * [1e-9, 1, 1e9, 1] + [0, 1e6, 0, 0], np.ones(80)], np.exp(y)),
        read_rows(np.r_[X, 9 * X], np.r_[y, X[:, 0]], np.arange(160) < 80),
        read_rows(np.tile(X, (3, 1)), np.tile(y, 3)),
        rows._replace(x=read_sparse(sparse.csr_array(X))),
    ):
        assert dependence_p_value(other) == dependence_p_value(rows)
    assert dependence_p_value(read_rows(X, np.ones(80))) == 1
    assert dependence_p_value(read_rows(0 * X, y)) == 1
    with pytest.raises(ValueError, match="NaN"):
        dependence_p_value(read_rows(np.where(X > 2, np.nan, X), y))


@pytest.mark.parametrize("name", CASES["WARNED"])
def test_only_dependent_rows_get_a_warning(name):
    warnings = [dependent_rows_warning(rows) for rows in samples("WARNED", name, 200)]
    share = np.mean([text is not None and "groups=" in text for text in warnings])
    assert share <= 0.005 if name.startswith(("independent", "sorted")) else share > 0.95


def test_groups_copies_and_ordinary_tables_get_none():
    rows = next(samples("WARNED", "40 samples scanned 3 times", 1))
    assert dependent_rows_warning(rows._replace(groups=np.arange(120.0) // 3)) is None
    for load in (datasets.load_iris, datasets.load_wine, datasets.load_diabetes):
        X, y = load(return_X_y=True)
        assert dependent_rows_warning(read_rows(X, y)) is None
        assert dependent_rows_warning(read_rows(X.repeat(3, axis=0), y.repeat(3))) is None
