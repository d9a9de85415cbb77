"""Folds, held-out losses and the rule that turns them into a dimension."""

import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

from suffice._data.inputs import read_rows
from suffice.validation import (
    DimensionRule,
    Units,
    folds_of,
    held_out_losses,
    holdout_of,
    pool,
    responses_of,
)


def rows_of(y, weights=None, groups=None):
    return read_rows(np.random.default_rng(0).normal(size=(len(y), 3)), y, weights, groups)


def test_folds_part_the_rows_and_balance_y():
    y = np.random.default_rng(1).normal(size=103)
    weights = np.r_[0, 0, 0, np.full(100, 1.5)]
    folds = folds_of(rows_of(y, weights), 5, 0)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(3, 103))
    for fold in folds:
        assert sorted([*fold.train, *fold.test]) == list(range(3, 103))
        assert set(fold.train_weights) == set(fold.test_weights) == {1.5}
        assert np.sum(y[fold.test] > np.median(y[3:])) == 10
    assert not np.array_equal(folds[0].test, folds_of(rows_of(y, weights), 5, 1)[0].test)


@pytest.mark.parametrize("seed", range(10))
def test_a_class_of_two_is_in_every_training_set(seed):
    y = np.array(["a"] * 14 + ["b"] * 2 + ["c"] * 8 + ["d"] * 2)
    assert all(set(y[fold.train]) == set("abcd") for fold in folds_of(rows_of(y), 5, seed))


def test_groups_and_copies_stay_together():
    rng = np.random.default_rng(0)
    unit, X, y = rng.integers(0, 40, 150), rng.normal(size=(150, 3)), rng.normal(size=150)
    for rows in (read_rows(X, y, groups=unit), read_rows(X[unit], y[unit])):
        for fold in [*folds_of(rows), *holdout_of(rows, 0.25)]:
            assert not set(unit[fold.train]) & set(unit[fold.test])
            assert 7 <= len(set(unit[fold.test])) <= 10
    assert len(folds_of(read_rows(X, y, groups=unit % 3))) == 3
    with pytest.raises(ValueError, match="at least 2 independent units"):
        folds_of(read_rows(X, y, groups=0 * unit))


def test_frequencies_are_divided_at_random():
    cells = np.array(np.unravel_index(np.arange(8), (2, 2, 2))).T
    counts = np.array([3, 40, 500, 6000, 70, 800, 9000, 2])
    rows = read_rows(cells[:, :2], cells[:, 2], counts)
    held = np.zeros((400, 5, 8))
    for seed, of_seed in enumerate(held):
        for fold, of_fold in zip(folds_of(rows, 5, seed), of_seed, strict=True):
            of_fold[fold.test] = fold.test_weights
            np.testing.assert_array_equal(fold.training(rows).weights + of_fold, counts)
    assert np.all(held.sum(axis=1) == counts)
    assert np.all(held.sum(axis=2) == counts.sum() / 5)
    expected = stats.hypergeom(counts.sum(), counts, counts.sum() // 5).std()
    np.testing.assert_allclose(held[:, 0].std(axis=0)[:3], expected[:3], rtol=0.12)


def test_splitters_and_lists_are_followed():
    groups = np.arange(60) // 5
    rows = rows_of(np.arange(60.0), groups=groups)
    for splitter in (GroupKFold(3), list(TimeSeriesSplit(3).split(groups))):
        wanted = splitter if isinstance(splitter, list) else splitter.split(groups, None, groups)
        for fold, (train, test) in zip(folds_of(rows, splitter), wanted, strict=True):
            np.testing.assert_array_equal(fold.train, train)
            np.testing.assert_array_equal(fold.test, test)
    pooled = pool(folds_of(rows, splitter), [np.full(15, k) for k in (1.0, 2.0)], 60)
    np.testing.assert_array_equal(pooled, np.repeat([np.nan, 1, 2, np.nan], 15))


@pytest.mark.parametrize(
    ("cv", "text"),
    [
        (1, "at least 2"),
        (2.5, "at least 2"),
        ("five", "at least 2"),
        ([], "no splits"),
        ([([0, 1], [1, 2])], "both fits and holds out row 1"),
        ([([0, 1], [20])], "between 0 and 9"),
        ([([0, 1], [])], "no held-out rows"),
        ([([0.5], [2])], "row numbers"),
    ],
)
def test_bad_cv(cv, text):
    with pytest.raises(ValueError, match=text):
        folds_of(rows_of(np.arange(10.0)), cv)


def test_responses_match_their_definition():
    rng = np.random.default_rng(0)
    y, counts = rng.normal(size=50), rng.integers(1, 4, 50)
    ranks = (stats.rankdata(np.repeat(y, counts)) - 0.5) / counts.sum()
    k = np.arange(1, 7)
    cosines = np.cos(np.pi * ranks[:, None] * k) / np.sqrt(k)
    cosines = (cosines - cosines.mean(0)) / np.sqrt(cosines.var(0).sum())
    found = responses_of(rows_of(y, counts), "central")
    assert list(found.losses) == ["distribution", "mean"]
    expected = np.c_[cosines, stats.zscore(np.repeat(y, counts))]
    np.testing.assert_allclose(np.repeat(found.values, counts, axis=0), expected, atol=1e-12)


def test_many_classes_have_few_responses_that_tell_them_apart():
    values = responses_of(rows_of(np.arange(3000).astype(str)), "central").values
    assert values.shape == (3000, 64)
    assert len(np.unique(values, axis=0)) == 3000


def test_held_out_losses_find_the_dimension():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 4))
    rows = read_rows(X, X[:, 0] + X[:, 1] ** 2 + 0.3 * rng.normal(size=400))
    folds, responses = folds_of(rows), responses_of(rows, "mean")
    rule = DimensionRule(Units(np.ones(400)), lambda: pytest.fail("the losses suffice"))
    while not rule.settled():
        scores = X[:, : len(rule.losses)]
        rule.add(pool(folds, (held_out_losses(scores, responses, f, 0) for f in folds), 400)[0, 0])
    assert rule.dimension == 2
    # The least possible losses, to which the smoother adds its own error.
    np.testing.assert_allclose(rule.losses[:3], [1, 2.09 / 3.09, 0.09 / 3.09], atol=0.03)


def test_zero_needs_the_test_to_agree():
    noise = np.random.default_rng(0).exponential(size=(3, 100))
    for p_value, dimension in ((0.5, 0), (0.025, 1)):
        rule = DimensionRule(Units(np.ones(100)), lambda p=p_value: p)
        for d, losses in enumerate(noise):
            rule.add(losses + d)
        assert rule.dimension == dimension


def test_a_gain_that_is_noise_between_groups_does_not_count():
    falls = np.repeat([1.0, -0.8, 0.9, -0.9], 500)
    for labels, dimension in ((None, 1), (np.arange(2000) // 500, 0)):
        rule = DimensionRule(Units(np.ones(2000), labels))
        rule.add(2 + falls)
        rule.add(np.full(2000, 2.0))
        assert rule.dimension == dimension


@pytest.mark.parametrize("n", [5, 12, 300])
def test_mean_is_students_test(n):
    values = np.random.default_rng(0).normal(size=n)
    values = stats.zscore(values, ddof=1) + stats.t.isf(0.025, n - 1) / np.sqrt(n)
    estimate = Units(np.ones(n + 1)).mean(np.r_[values, np.nan])
    assert estimate.standard_error == pytest.approx(stats.sem(values))
    assert estimate.freedom == pytest.approx(n - 1)
    assert estimate.positive(0.026)
    assert not estimate.positive(0.024)
