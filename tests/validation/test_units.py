"""The rule for copies, weights and groups, and the resamples that follow it."""

import numpy as np
import pytest
from scipy import sparse

from suffice._data.inputs import read_rows
from suffice._data.sparse import read_sparse
from suffice._data.weighted import Weighted
from suffice.validation import Units, units_of


def units(X, y, weights=None, groups=None):
    return units_of(read_rows(X, y, weights, groups))


def kish(weights):
    return np.sum(weights) ** 2 / np.sum(np.square(weights, dtype=float))


def tabulated(X, y):
    table, counts = np.unique(np.c_[X, y], axis=0, return_counts=True)
    return table[:, :-1], table[:, -1], counts


def coin(rng, eta):
    return (rng.random(len(eta)) < 1 / (1 + np.exp(-eta))).astype(float)


def discrete(kind, rng, n):
    """Independent rows among which copies are common."""
    X = rng.integers(0, 2, (n, 4)).astype(float)
    if kind == "correlated":
        X = (rng.normal(size=(n, 5)) + 1.5 * rng.normal(size=(n, 1)) > 0).astype(float)
    elif kind == "dummies":
        X = np.c_[np.eye(6)[rng.integers(0, 6, n)], np.eye(5)[rng.integers(0, 5, n)]]
    elif kind == "doses":
        X = rng.normal(size=(12, 6))[rng.integers(0, 12, n)]
    elif kind == "no noise":
        return X, X[:, 0] + X[:, 1]
    elif kind == "counts":
        return X, rng.poisson(1 + X[:, 0]).astype(float)
    return X, coin(rng, X[:, 0] - (3.5 if kind == "rare class" else 0.5))


def fine(kind, rng, n):
    """Rows among which copies are rare."""
    y = rng.integers(0, 2, n).astype(float)
    return {
        "continuous": (rng.normal(size=(n, 5)), rng.normal(size=n)),
        "one column": (rng.normal(size=(n, 1)), (rng.random(n) < 0.05).astype(float)),
        "factorial": (rng.integers(0, 2, (n, 3)), rng.normal(size=n)),
        "rounded": (rng.normal(size=(n, 4)).round(1), y),
        "ratings": (rng.integers(1, 6, (n, 8)), y),
        "binary": (rng.integers(0, 2, (n, 14)), y),
        "mixed": (np.c_[rng.integers(0, 2, (n, 2)), rng.normal(size=n).round(3)], y),
    }[kind]


@pytest.mark.parametrize("n", [500, 20_000])
@pytest.mark.parametrize(
    "kind", ["plain", "correlated", "dummies", "doses", "no noise", "counts", "rare class"]
)
def test_copies_in_discrete_data_are_observations(kind, n):
    X, y = discrete(kind, np.random.default_rng(0), n)
    listed, table = units(X, y), units(*tabulated(X, y))
    assert listed.size == table.size == listed.count == n
    assert table.frequencies
    assert not listed.clustered


@pytest.mark.parametrize(
    "kind", ["continuous", "one column", "factorial", "rounded", "ratings", "binary", "mixed"]
)
def test_other_copies_and_whole_weights_count_once(kind):
    rng = np.random.default_rng(0)
    X, y, _ = tabulated(*fine(kind, rng, 400))
    few, survey = rng.integers(1, 5, len(y)), rng.integers(500, 3000, len(y))
    copies = rng.permutation(np.repeat(np.arange(len(y)), few))
    repeated = units(X[copies], y[copies])
    assert repeated.count == len(y)
    assert repeated.size == pytest.approx(kish(few))
    assert units(X, y, few).size == pytest.approx(kish(few))
    assert units(X, y, survey).size == pytest.approx(kish(survey))
    merged = repeated.merged_weights()
    np.testing.assert_array_equal(np.bincount(copies, merged), few)
    assert np.count_nonzero(merged) == len(y)


@pytest.mark.parametrize("p", [1, 4])
def test_a_parity_has_no_near_misses_but_is_discrete(p):
    X = np.random.default_rng(0).integers(0, 2, (500, p))
    assert units(X, X.sum(axis=1) % 2).size == units(*tabulated(X, X.sum(axis=1) % 2)).size == 500


def test_one_very_common_row_is_a_point_mass():
    rng = np.random.default_rng(0)
    X, y = np.r_[rng.normal(size=(300, 4)), np.zeros((300, 4))], np.r_[rng.random(300), [0] * 300]
    assert units(X, y).size == 600


def test_groups_join_with_copies_and_skip_rows_of_no_weight():
    X, y = np.random.default_rng(0).normal(size=(8, 3)), np.arange(8.0)
    X[5], y[5] = X[0], y[0]
    found = units(X, y, [1, 1, 2, 2, 1, 1, 0, 4], list("aabbccdd"))
    assert found.labels.tolist() == [0, 0, 1, 1, 0, 0, -1, 2]
    assert found.size == pytest.approx(3)
    assert found.take([7, 6, 2, 3]).labels.tolist() == [0, -1, 1, 1]
    assert found.reweighted([0, 0, 0, 0, 1, 1, 0, 1]).merged_weights().tolist()[4:] == [1, 1, 0, 1]


def test_a_group_for_each_row_makes_counts_relative():
    X, y, counts = tabulated(*discrete("plain", np.random.default_rng(0), 2000))
    assert units(X, y, counts, np.arange(len(y))).size == pytest.approx(kish(counts))


def test_layout_and_signed_zeros_do_not_matter():
    rng = np.random.default_rng(0)
    X = np.tile(rng.normal(size=(50, 30)).astype(np.float32) * (rng.random((50, 30)) < 0.3), (2, 1))
    X[50:] += 0.0  # -0 becomes +0
    rows = read_rows(X, np.arange(100) % 2)
    for x in (X, np.asfortranarray(X, np.float64), read_sparse(sparse.csr_array(X))):
        assert units_of(rows._replace(x=x)).labels.tolist() == [*range(50)] * 2


def test_weighted_follows_the_rule():
    rng = np.random.default_rng(0)
    X, y, w = rng.normal(size=(90, 3)), rng.normal(size=90), rng.integers(500, 3000, 90)
    assert Weighted.of(read_rows(X, y, w)).size == pytest.approx(kish(w))
    grouped = Weighted.of(read_rows(X, y, groups=np.arange(90) // 3))
    assert grouped.size == pytest.approx(30) == 1 / (grouped.shares @ grouped.unit_shares)
    table = Weighted.of(read_rows(*tabulated(*discrete("plain", rng, 900))))
    assert table.size == pytest.approx(900) == 1 / (table.shares @ table.unit_shares)


KINDS = {
    "weights": lambda rng: Units(rng.uniform(0.5, 2, 200)),
    "groups": lambda rng: Units(rng.uniform(0.5, 2, 600), rng.integers(0, 150, 600)),
    "frequencies": lambda rng: Units(rng.integers(1, 400, 30), frequencies=True),
}


@pytest.mark.parametrize("kind", KINDS)
def test_resamples_spread_as_the_sandwich_says(kind):
    rng = np.random.default_rng(0)
    found = KINDS[kind](rng)
    values = rng.normal(size=found.count)[found.labels]
    values -= np.average(values, weights=found.weights)
    error = np.linalg.norm(found.sums(values)) / found.weights.sum()
    assert found.mean(values).standard_error == pytest.approx(error, rel=0.01)
    for draw, share in (
        (found.bootstrap, 1),
        (lambda seed: found.perturbation(0.5, seed), 0.5),
        (lambda seed: found.subsample(0.5, seed), 1),
    ):
        means = [np.average(values, weights=draw(seed)) for seed in range(2000)]
        assert np.std(means) == pytest.approx(share * error, rel=0.06)


def test_sums_of_frequencies_are_those_of_the_listed_rows():
    table, values = Units([3, 0, 2], frequencies=True), np.array([[1.0, 2], [9, 9], [-4, 5]])
    listed, sums = values[table.observations()], table.sums(values)
    np.testing.assert_allclose(sums.T @ sums, listed.T @ listed)
    assert sorted(table.permutation(0)) == [0, 0, 0, 2, 2]
    assert table.bootstrap(0).sum() == 5


def test_permutation_moves_units_whole():
    labels = np.random.default_rng(0).permutation(np.repeat(np.arange(20), 4))
    source = Units(np.ones(80), labels).permutation(1)
    assert sorted(source) == list(range(80))
    assert len(set(zip(labels, labels[source], strict=True))) == 20
    assert np.mean(labels == labels[source]) < 0.3


def test_bad_arguments():
    found = Units(np.ones(4))
    for call, text in (
        (lambda: found.take([4]), "between 0 and 3"),
        (lambda: found.reweighted([1, 1]), "each of 4 rows"),
        (lambda: found.reweighted([1, 1, -1, 1]), "holds -1"),
        (lambda: found.sums(np.ones(3)), "each of 4 rows"),
        (lambda: found.subsample(1, 0), "strictly between"),
    ):
        with pytest.raises(ValueError, match=text):
            call()
