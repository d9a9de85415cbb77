"""How y is cut into slices."""

import numpy as np
import pytest

import suffice
from estimators import CLASS_COVARIANCES, SLICED, assert_same_fit, linear_sample, over
from oracles.moment_methods import dr_slices


def sliced(y, weights=None, **params):
    X = np.random.default_rng(0).standard_normal((len(y), 1))
    return suffice.SIR(1, **params).fit(X, y, sample_weight=weights)


SHAPES = {
    "normal": lambda rng, n: rng.standard_normal(n),
    "sorted": lambda rng, n: np.sort(rng.standard_normal(n)),
    "offset": lambda rng, n: 1e9 + rng.permutation(n) / 1024,
    "cauchy": lambda rng, n: rng.standard_cauchy(n),
    "every magnitude": lambda rng, n: rng.choice([-1, 1], n) * 10 ** rng.uniform(-300, 308, n),
    "two clumps": lambda rng, n: rng.choice([0, 1e6], n) + rng.permutation(n) / 2**20,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("n", "n_slices"), [(60, 6), (1000, 10), (90_000, 9), (90_000, 1000)])
def test_edges_are_exact_quantiles(shape, n, n_slices):
    y = SHAPES[shape](np.random.default_rng(n), n)
    fit = sliced(y, n_slices=n_slices)
    size = n // n_slices
    np.testing.assert_array_equal(fit.slice_edges_, np.sort(y)[size - 1 : -1 : size])
    np.testing.assert_array_equal(fit.slice_sizes_, size)


@pytest.mark.parametrize("seed", range(40))
def test_random_ties_and_weights(seed):
    rng = np.random.default_rng(seed)
    n, n_slices = rng.integers(50, 3000), int(rng.integers(2, 15))
    y = np.round(rng.lognormal(size=n) * rng.choice([1, 5, 100]))
    y[rng.random(n) < rng.uniform(0, 0.7)] = rng.choice(y)
    weights = rng.integers(0, 4, n)
    fit = sliced(y, weights, n_slices=n_slices)
    assert 2 <= fit.n_slices_ <= n_slices
    np.testing.assert_array_equal(
        fit.slice_sizes_, np.bincount(np.searchsorted(fit.slice_edges_, y), weights)
    )
    np.testing.assert_array_equal(
        fit.slice_edges_, sliced(y.repeat(weights), n_slices=n_slices).slice_edges_
    )
    np.testing.assert_array_equal(
        fit.slice_edges_, sliced(y, weights * 0.1, n_slices=n_slices).slice_edges_
    )
    expected = np.bincount(dr_slices(y, n_slices))
    if len(expected) > 1:
        np.testing.assert_array_equal(
            sliced(y, n_slices=n_slices, slicing="dr").slice_sizes_, expected
        )


@pytest.mark.parametrize(
    ("n", "n_slices", "sizes"),
    [(20, 6, [3] * 5 + [5]), (23, 6, [3] * 6 + [5]), (100, 8, [12] * 8 + [4])],
)
def test_dr_sizes(n, n_slices, sizes):
    assert sliced(np.arange(n), n_slices=n_slices, slicing="dr").slice_sizes_.tolist() == sizes


@pytest.mark.parametrize(
    ("rest", "sizes"),
    [
        (np.arange(1, 91), [360] + [10] * 9),
        (-np.arange(1, 91), [10] * 9 + [360]),
        (np.r_[-30:0, 1:61], [10] * 3 + [360] + [10] * 6),
    ],
)
def test_a_mass_of_zeros_leaves_the_rest_sliced_evenly(rest, sizes):
    assert sliced(np.r_[np.zeros(360), rest]).slice_sizes_.tolist() == sizes


@over(SLICED)
def test_rare_values_keep_their_slices(make):
    X, _ = linear_sample()
    assert make().fit(X, np.tile([0] * 8 + [1, 2], 30)).slice_sizes_.tolist() == [240, 30, 30]


@over(CLASS_COVARIANCES)
def test_a_slice_too_small_joins_its_neighbour(make):
    X, _ = linear_sample(10, 2)
    assert make().fit(X, [0] * 8 + [1, 2]).slice_sizes_.tolist() == [8, 2]
    with pytest.raises(ValueError, match="at least two slices"):
        make().fit(X, [0] * 9 + [1])


def test_slices_are_never_so_many_that_noise_separates_them():
    X, y = linear_sample(12, 5)
    assert suffice.SIR(1).fit(X, y).eigenvalues_[0] < 1 - 1e-6
    with pytest.raises(ValueError, match="12 classes in 12 rows"):
        suffice.SIR(1).fit(X, y.astype(str))


def test_a_few_integer_classes_keep_a_slice_each_unless_told_otherwise():
    X, _ = linear_sample()
    y = np.arange(300) % 12
    assert suffice.SAVE(1).fit(X, y).n_slices_ == 12
    assert suffice.SAVE(1, n_slices=4).fit(X, y).n_slices_ == 4


def test_given_edges():
    X, y = linear_sample()
    fit = suffice.SIR(2).fit(X, y)
    assert_same_fit(fit, suffice.SIR(2, slicing=fit.slice_edges_).fit(X, y))
    assert sliced(np.arange(10), slicing=[-5, 2, 2.5, 7]).slice_sizes_.tolist() == [3, 5, 2]
    for edges in ([1, 1], [np.nan], [], [[1]], ["a"], 3):
        with pytest.raises(ValueError, match="edges"):
            sliced(y, slicing=edges)
