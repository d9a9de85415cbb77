"""The tail of a weighted sum of chi-squares."""

import numpy as np
import pytest
from scipy import stats

from suffice import weighted_chi2_sf


@pytest.mark.parametrize("df", [0.3, 1, 2, 7, 3000])
@pytest.mark.parametrize("tail", [1 - 1e-9, 0.9, 0.5, 0.05, 1e-8, 1e-200])
def test_one_weight_gives_the_chi_square(df, tail):
    x = stats.chi2.isf(tail, df)
    assert weighted_chi2_sf(3e-7 * x, [3e-7], df) == pytest.approx(tail, rel=1e-9, abs=0)


@pytest.mark.parametrize("x", [0.1, 4, 11.2, 40, 2000])
def test_two_degrees_of_freedom_each_give_a_sum_of_exponentials(x):
    weights = np.array([4, 1, 0.5, 0.1])
    factors = [np.prod([w / (w - other) for other in weights if other != w]) for w in weights]
    exact = factors @ np.exp(-x / (2 * weights))
    assert weighted_chi2_sf(x, weights, 2) == pytest.approx(exact, rel=1e-9, abs=0)
    assert weighted_chi2_sf(x, np.repeat(weights, 2)) == pytest.approx(exact, rel=1e-9, abs=0)


def test_the_ends():
    tails = [weighted_chi2_sf(x, [1, 2, 0]) for x in (-1, 0, 1e9, np.inf)]
    assert tails == [1, 1, 0, 0]
    assert weighted_chi2_sf(1, [0, 0]) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((np.nan, [1]), "NaN"), ((1, [-1]), "non-negative"), ((1, [1], 0), "positive")],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        weighted_chi2_sf(*arguments)
