"""Influential rows, and sensitivity to the number of slices."""

import numpy as np
import pandas as pd
import pytest
from scipy import linalg
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from estimators import ALL, linear_sample
from suffice import PHD, SAVE, SIR, influential_cases, slice_sensitivity
from suffice.datasets import make_dataset

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def angles(X, a, b):
    return linalg.subspace_angles(a.transform(X), b.transform(X) - b.transform(X).mean(axis=0))


@pytest.mark.parametrize("estimator", [SIR(2), SAVE(2), PHD(2)], ids=repr)
def test_equals_leaving_each_row_out(estimator):
    data = make_dataset("product", 80, 4, random_state=0)
    X, y, fit = data.X, data.y, clone(estimator).fit(data.X, data.y)
    fixed = {"slicing": fit.slice_edges_} if hasattr(fit, "slice_edges_") else {}
    refits = [
        clone(fit).set_params(**fixed).fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(80)
    ]
    r = np.array([np.sqrt(np.mean(np.cos(angles(X, fit, each)) ** 2)) for each in refits])
    result = influential_cases(estimator, X, y)
    np.testing.assert_allclose(result.influence, 79 * (1 - r), atol=1e-9)
    assert result.refitted.all()


@pytest.mark.parametrize(
    "estimator", [SIR(2), SAVE(2), PHD(2), suffice.DirectionalRegression(2)], ids=repr
)
@pytest.mark.parametrize("n", [3000, 50_000])
def test_the_formula_is_close_to_refits(estimator, n):
    data = make_dataset("product", n, 5, random_state=0)
    rough, exact = (influential_cases(estimator, data.X, data.y, n_refits=k) for k in (0, 20))
    assert (rough.refitted.sum(), exact.refitted.sum()) == (0, 20)
    assert np.median(np.abs(rough.angle / exact.angle - 1)[exact.refitted]) < 0.1
    assert len(exact.influential) == 0


@pytest.mark.parametrize("estimator", {type(e): e for e in ALL}.values(), ids=repr)
def test_every_estimator_has_a_wild_row_refitted(estimator):
    X, y = linear_sample(600)
    X[17, :3] = 12, -9, 10
    result = influential_cases(clone(estimator).set_params(n_components=1), X, y, n_refits=3)
    assert result.refitted[17]
    assert np.isfinite(result.angle).all()


def test_a_wild_row_among_many_is_reported():
    X, y = linear_sample(60_000)
    X[300, 0] = 60
    result = influential_cases(make_pipeline(StandardScaler(), SIR(1)), X, y)
    assert result.influential.tolist() == [300]
    assert len(repr(result).splitlines()) < 20
    assert result.to_frame().shape == (60_000, 4)


def test_a_search_stands_for_its_winner():
    X, y = linear_sample(60, 3)
    auto = suffice.AutoReduction(random_state=0)
    winner = clone(auto).fit(X, y).best_estimator_
    winner.set_params(init=winner.components_)  # its refits start where the search ended
    np.testing.assert_allclose(*(influential_cases(each, X, y).angle for each in (auto, winner)))


def test_weights_and_degenerate_fits():
    X, y = linear_sample(100)
    weights = np.arange(100) % 2
    weighted = influential_cases(SIR(1), X, y, sample_weight=weights).angle
    np.testing.assert_allclose(weighted[1::2], influential_cases(SIR(1), X[1::2], y[1::2]).angle)
    assert not weighted[::2].any()
    assert "No row" in repr(influential_cases(SIR(5), X, y))


def test_slices_equal_separate_fits():
    data = make_dataset("rational", 600, 6, random_state=0)
    X, y = data.X, data.y
    result = slice_sensitivity(SIR(2), X, y, n_slices=[2, 5, 10, 40])
    fit, others = SIR(2).fit(X, y), [SIR(2, n_slices=h).fit(X, y) for h in (5, 10, 40)]
    np.testing.assert_allclose(
        result.angle, [np.nan, *(angles(X, fit, o)[0] for o in others)], atol=1e-7
    )
    assert result.dimension.tolist() == [
        SIR(n_slices=h).fit(X, y).dimension_ for h in (2, 5, 10, 40)
    ]


def test_a_direction_of_noise_is_unstable():
    X, y = linear_sample(1000)
    frame = pd.DataFrame(X, columns=list("abcde")).assign(y=y)
    assert slice_sensitivity(suffice.Formula("y ~ .", SIR(1)), frame).stable
    assert "CumulativeSlicing" in repr(slice_sensitivity(SIR(2), X, y))
    for estimator in (SIR(1, slicing=[0]), suffice.ContourProjection(), suffice.IRE(1)):
        assert 0 < np.ptp(slice_sensitivity(estimator, X, y).angle) < 0.2


def test_slices_that_cannot_matter():
    X, y = linear_sample()
    with pytest.raises(TypeError, match="no n_slices"):
        slice_sensitivity(PHD(1), X, y)
    with pytest.raises(ValueError, match="labels"):
        slice_sensitivity(SIR(1), X, np.where(y > 0, "a", "b"))
    with pytest.raises(ValueError, match="list of integers"):
        slice_sensitivity(SIR(1), X, y, n_slices=5)
