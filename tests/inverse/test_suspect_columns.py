"""Wild cells, codes for missing values and rounded proportions, which the whitening looks for."""

import numpy as np
import pandas as pd
import pytest

import suffice
from estimators import EXACT, FORWARD, MOMENT, linear_sample, over


def follows(fit, X):
    return abs(np.corrcoef(fit.transform(X)[:, 0], X[:, 0] + X[:, 1])[0, 1])


@over([each for each in EXACT + FORWARD if not isinstance(each, suffice.ContourProjection)])
def test_a_wild_cell_in_a_real_predictor_is_named(make):
    X, y = linear_sample(1000)
    X[5, 1] = 9999
    with pytest.raises(ValueError, match="9999 in column 'b', row 5"):
        make().fit(pd.DataFrame(X, columns=list("abcde")), y)


@pytest.mark.parametrize(("value", "count"), [(99, 1), (-1e12, 1), (-999, 40)])
@pytest.mark.parametrize("link", [np.positive, np.square])
def test_wild_cells_of_any_size_and_a_symmetric_link(value, count, link):
    X, y = linear_sample(1000)
    X[7 : 7 + count, 0] = value
    with pytest.raises(ValueError, match="column 0, row 7"):
        suffice.DirectionalRegression().fit(X, link(y))
    weights = X[:, 0] != value
    assert follows(suffice.SAVE(1).fit(X, link(y), sample_weight=weights), X[weights]) > 0.95


def test_a_robust_method_takes_the_wild_cell():
    X, y = linear_sample(1000)
    wild = X.copy()
    wild[5, 0] = 9999
    assert follows(suffice.ContourProjection(n_components=1).fit(wild, y), X) > 0.99


@pytest.mark.parametrize("draw", ["standard_cauchy", "lognormal", "pareto"])
def test_heavy_tails_are_not_wild(draw):
    rng = np.random.default_rng(0)
    for _ in range(100):
        X = rng.pareto(1.5, (300, 3)) if draw == "pareto" else getattr(rng, draw)(size=(300, 3))
        assert suffice.SIR(1).fit(X, np.arcsinh(X.sum(axis=1))).rank_ == 3


@over([suffice.SIR(), suffice.SAVE(), suffice.ClusterOLS(), suffice.ContourProjection()])
def test_an_idle_column_with_a_code_does_no_harm(make):
    X, y = linear_sample(2000, 10)
    X[np.random.default_rng(1).random(2000) < 0.02, 7] = -999
    assert follows(make().fit(X, y), X) > 0.97


def proportions():
    rng = np.random.default_rng(0)
    parts = rng.dirichlet(np.full(6, 4.0), 400)
    return parts, 10 * (parts[:, 0] - parts[:, 5]) + 0.5 * rng.normal(size=400), rng


@over([*MOMENT, suffice.MAVE()])
def test_rounded_proportions_have_the_rank_of_exact_ones(make):
    parts, y, _ = proportions()
    exact, rounded = make().fit(parts, y), make().fit(parts.round(6), y)
    assert rounded.rank_ == exact.rank_ == 5
    assert suffice.subspace_distance(exact, rounded) < 0.01


@pytest.mark.parametrize(("whole", "decimals"), [(1, 2), (1, 3), (1, 9), (100, 0), (100, 1)])
def test_two_sets_of_parts_among_other_columns(whole, decimals):
    parts, y, rng = proportions()
    other = (whole * rng.dirichlet(np.ones(3), 400)).round(decimals)
    X = np.c_[rng.normal(size=400), (whole * parts).round(decimals), other, rng.normal(size=400)]
    fit = suffice.SIR(1).fit(X, y)
    assert np.flatnonzero(fit.components_[0] == 0).tolist() == [6, 9]
    assert suffice.SIR(1).partial_fit(X[:200], y[:200]).partial_fit(X[200:], y[200:]).rank_ == 9


def test_a_small_part_that_is_missing_from_the_table_is_still_a_predictor():
    parts = np.random.default_rng(0).dirichlet([400, 400, 400, 2], 400)
    fit = suffice.SIR(1).fit(parts[:, :3], parts[:, 3])
    assert fit.rank_ == 3
    assert abs(np.corrcoef(fit.transform(parts[:, :3])[:, 0], parts[:, 3])[0, 1]) > 0.99


@pytest.mark.parametrize(
    "estimator", [suffice.Hybrid(), suffice.SIRAlpha(alpha="auto"), suffice.SparseSIR()], ids=repr
)
def test_a_rare_dummy_is_not_wild_once_whitened(estimator):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        X = np.c_[rng.uniform(-1, 1, size=(600, 3)), np.arange(600) < 25]
        index = (X - X.mean(axis=0)) @ [2, 1, 0, 3]
        y = index + 0.4 * np.exp(X[:, 2]) * rng.normal(size=600)
        missed = np.linalg.lstsq(estimator.fit(X, y).transform(X), index, rcond=None)[1]
        assert missed < 0.1 * index @ index
