"""Vector and censored responses, and categorical predictors."""

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, spatial

import suffice
from estimators import assert_kernel, assert_same_fit, correlated_sample
from oracles import family as oracle
from oracles import moment_methods as classical

X, y = correlated_sample(240, 4, 0)
Y = np.c_[y, X[:, 1] + np.cos(np.arange(240))]
z = classical.whiten(X)[0]
WITH_KERNEL = [
    suffice.SIR(1),
    suffice.SAVE(1),
    suffice.SIRII(1),
    suffice.DirectionalRegression(1),
    suffice.Hybrid(1, alpha=0.3),
]
ORDERED = [suffice.CumulativeSlicing(1), suffice.KernelInverseRegression(1), suffice.CANCOR(1)]
SLICING = [*WITH_KERNEL, suffice.LAD(1), suffice.IRE(1, n_slices=4)]
STRATEGIES = [
    "projective",
    "pooled",
    "random_splits",
    "kmeans",
    "hypercube",
    "nearest_neighbour",
    "most_predictable",
]


def thirds(values):
    return np.argsort(np.argsort(values)) * 3 // len(values)


def vector_sample(n, link=np.tanh, seed=0):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(n, 6))
    return rows, np.c_[rows[:, 0], 2 * link(rows[:, 1]), np.zeros(n)] + 0.5 * rng.normal(
        size=(n, 3)
    )


@pytest.mark.parametrize("estimator", [*WITH_KERNEL, *ORDERED], ids=repr)
@pytest.mark.parametrize("strategy", ["projective", "pooled"])
def test_one_response_gives_the_plain_fit(estimator, strategy):
    assert_same_fit(
        suffice.VectorResponse(estimator, strategy=strategy).fit(X, y), estimator.fit(X, y)
    )


@pytest.mark.parametrize("estimator", SLICING, ids=repr)
def test_one_cell_column_no_censoring_and_one_level_give_the_plain_fit(estimator):
    plain = estimator.fit(X, y)
    assert_same_fit(suffice.VectorResponse(estimator, strategy="hypercube").fit(X, y), plain, 1e-6)
    assert_same_fit(suffice.Censored(estimator).fit(X, np.c_[y, np.ones(240)]), plain, 1e-6)
    if not isinstance(estimator, suffice.IRE):
        assert_same_fit(suffice.Partial(estimator).fit(X, y, groups=["a"] * 240), plain, 1e-6)


def test_vector_kernels_match_their_definitions():
    def fit(strategy, n_slices=3):
        return suffice.VectorResponse(suffice.SIR(2, n_slices=n_slices), strategy=strategy).fit(
            X[:234], Y[:234]
        )

    z, (a, b) = classical.whiten(X[:234])[0], Y[:234].T
    assert_kernel(
        fit("pooled"), X[:234], (classical.sir(z, thirds(a)) + classical.sir(z, thirds(b))) / 2
    )
    cells = 3 * thirds(a)
    for h in range(3):
        cells[thirds(a) == h] += thirds(b[thirds(a) == h])
    assert_kernel(fit("hypercube", 9), X[:234], classical.sir(z, cells))
    points = np.c_[classical.standardise(a), classical.standardise(b)]
    half = z.T @ z[spatial.KDTree(points).query(points, 2)[1][:, 1]] / 234
    values, vectors = linalg.eigh((half + half.T) / 2)
    assert_kernel(fit("nearest_neighbour"), X[:234], vectors * values.clip(0) @ vectors.T)


def test_projections_average_over_the_circle():
    points = np.column_stack([classical.standardise(column) for column in Y.T])
    angles = np.linspace(0, np.pi, 200, endpoint=False)
    kernel = np.mean(
        [classical.sir(z, thirds(points @ [np.cos(a), np.sin(a)])) for a in angles], axis=0
    )
    fit = suffice.VectorResponse(suffice.SIR(1, n_slices=3), n_projections=3000).fit(X, Y)
    assert_kernel(fit, X, kernel, 0.05)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_recovers_both_directions(strategy):
    rows, responses = vector_sample(3000)
    fit = suffice.VectorResponse(strategy=strategy).fit(rows, responses * [1, 1e6, 1e-3])
    assert suffice.subspace_distance(fit, np.eye(6)[:2]) < 0.2
    assert suffice.dimension_test(fit, rows, responses).dimension == 2
    if strategy == "most_predictable":
        assert suffice.subspace_distance(fit.variates_ * [1, 1e6, 1e-3], np.eye(3)[:2]) < 0.2
    if strategy != "nearest_neighbour":
        second = suffice.VectorResponse(suffice.DirectionalRegression(), strategy=strategy)
        assert (
            suffice.subspace_distance(second.fit(*vector_sample(3000, np.abs)), np.eye(6)[:2]) < 0.3
        )


def test_pooling_misses_what_affects_only_the_dependence():
    rng = np.random.default_rng(0)
    rows, (a, b) = rng.normal(size=(4000, 5)), rng.normal(size=(2, 4000))
    rho = np.tanh(rows[:, 0])
    responses = np.c_[a, rho * a + np.sqrt(1 - rho**2) * b]
    pooled, projective = (
        suffice.VectorResponse(n_components=1, strategy=s).fit(rows, responses)
        for s in ("pooled", "projective")
    )
    assert suffice.subspace_distance(projective, np.eye(5)[:1]) < 0.2
    assert pooled.eigenvalues_[0] < 0.01 < projective.eigenvalues_[0]


def test_the_rank_test_of_multivariate_ols():
    rng, p_values = np.random.default_rng(0), []
    for _ in range(400):
        rows = rng.normal(size=(300, 4))
        responses = rows[:, :1] + np.exp(rows[:, 1:2] / 2) * rng.normal(size=(300, 3))
        test = suffice.dimension_test(suffice.MultivariateOLS(), rows, responses)
        p_values.append(test.p_value[:2])
    assert test.df.tolist() == [12, 6, 2]
    power, size = np.mean(np.less(p_values, 0.05), axis=0)
    assert power == 1
    assert 0.02 < size < 0.09


@pytest.mark.parametrize(
    ("estimator", "arguments", "text"),
    [
        (suffice.SIR(), (X, Y), "VectorResponse"),
        (suffice.VectorResponse(suffice.LAD()), (X, Y), "no kernel to average"),
        (suffice.VectorResponse(suffice.IRE()), (X, Y), "kmeans"),
        (suffice.VectorResponse(suffice.SAVE(), strategy="nearest_neighbour"), (X, Y), "SIR only"),
        (suffice.VectorResponse(strategy="hypercube"), (X, np.tile(Y, 5)), "1024 cells"),
        (suffice.VectorResponse(suffice.SIR(slicing=[0.0])), (X, Y), "Give n_slices"),
        (suffice.Censored(), (X, y), "two columns"),
        (suffice.Censored(), (X, Y), "1 for an event"),
        (suffice.Censored(), (X, np.c_[y, 0 * y]), "Every time"),
        (suffice.Partial(), (X, y, None, y), "240 levels"),
        (suffice.Partial(), (X, y, None, [1, 2]), "groups needs one value"),
        (suffice.Partial(), (X, y, None, ["a", None] * 120), "groups contains NaN"),
        (suffice.Partial(), (X, y > 1, None, y > 1), "constant within each level"),
        (suffice.Partial(suffice.PHD()), (X, y), "does not slice"),
        (suffice.Partial(suffice.OLS()), (X, y, None, np.arange(240) < 3), "one has 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_misuse_is_named(estimator, arguments, text):
    with pytest.raises(ValueError, match=text):
        estimator.fit(*arguments)


@pytest.mark.parametrize(
    "estimator",
    [suffice.SIR(), suffice.DirectionalRegression(), suffice.IRE(), suffice.CumulativeSlicing()],
    ids=repr,
)
def test_censoring(estimator):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(4000, 5))
    life, end = rng.exponential(np.exp(rows[:, 0] - rows[:, 1])), rng.exponential(1, 4000)
    time, event = np.minimum(life, end), life <= end
    fit = suffice.Censored(estimator).fit(rows, pd.DataFrame({"time": time, "event": event}))
    assert suffice.subspace_distance(fit, [[1, -1, 0, 0, 0]]) < 0.15
    assert_same_fit(suffice.Censored(estimator).fit(rows, np.rec.fromarrays([event, time])), fit)


def test_partial_kernels_match_their_definitions():
    groups = (np.arange(240) < 90).astype(int)
    shifted, within, cells = X + 5 * groups[:, None], X.copy(), 3 * groups
    for level in (groups == 0, groups == 1):
        within[level] = oracle.centred(X[level])
        cells[level] += thirds(y[level])
    for make, kernel in ((suffice.SIR, classical.sir), (suffice.SAVE, classical.save)):
        fit = suffice.Partial(make(2, n_slices=3)).fit(shifted, y, groups=groups)
        assert_kernel(fit, within, kernel(classical.whiten(within)[0], cells))
        np.testing.assert_allclose(fit.mean_, shifted.mean(axis=0))
    ols = suffice.Partial(suffice.OLS(2)).fit(shifted, np.c_[y, groups])
    assert_kernel(ols, shifted, oracle.grouped_ols(classical.whiten(shifted)[0], y, groups))


@pytest.mark.parametrize(
    ("inner", "df"), [(suffice.SIR(n_slices=4), 3 * 8), (suffice.OLS(), 3 * 2)], ids=repr
)
def test_partial_tests_have_their_size(inner, df):
    rng, p_values = np.random.default_rng(0), []
    for _ in range(400):
        groups, noise = np.arange(450) % 3, rng.normal(size=(450, 4))
        response = (groups - 0.7) * noise[:, 0] + 0.5 * rng.normal(size=450)
        test = suffice.dimension_test(
            suffice.Partial(inner), noise + groups[:, None], np.c_[response, groups]
        )
        p_values.append(test.p_value[:2])
    assert test.df[1] == df
    power, size = np.mean(np.less(p_values, 0.05), axis=0)
    assert power == 1
    assert 0.02 < size < 0.09
