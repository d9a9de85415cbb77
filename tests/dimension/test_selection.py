"""The criteria for the dimension."""

import numpy as np
import pytest

import suffice
from estimators import linear_sample
from suffice import _core, select_dimension
from suffice.datasets import make_dataset
from suffice.dimension import spectral

CAN_SAY_ZERO = ["test", "bic", "sparse_eigen", "ladle", "cv"]


@pytest.mark.parametrize(
    ("estimator", "link"),
    [
        (suffice.SIR(), lambda x, e: x[0] + np.exp(x[1]) * e),
        (suffice.SIR(shrinkage=0.05), lambda x, e: x[0] + np.exp(x[1]) * e),
        (suffice.SAVE(), lambda x, e: x[0] ** 2 - x[1] ** 2 + 0.5 * e),
        (suffice.DirectionalRegression(), lambda x, e: 2 * x[0] + x[1] ** 2 + 0.2 * e),
        (suffice.PHD(), lambda x, e: x[0] * x[1] + 0.5 * e),
        (suffice.MAVE(), lambda x, e: x[0] * x[1] + 0.2 * e),
    ],
    ids=lambda value: repr(value) if hasattr(value, "fit") else "",
)
def test_the_criteria_find_two_directions(estimator, link):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((1500, 6))
    y = link(X.T, rng.standard_normal(1500))
    result = select_dimension(estimator, X, y, n_resamples=40, random_state=0)
    assert result.dimension == 2
    assert {name for name, d in result.dimensions.items() if d != 2} <= {"ratio", "aic"}
    alone = select_dimension(estimator, X, y, criterion="bootstrap", n_resamples=40, random_state=0)
    np.testing.assert_array_equal(alone.scores, result["bootstrap"].scores)


@pytest.mark.parametrize(
    "estimator",
    [suffice.SIR(), suffice.SAVE(), suffice.PHD(), suffice.CumulativeSlicing()],
    ids=repr,
)
def test_noise_has_dimension_zero(estimator):
    data = make_dataset("noise", 600, 6, random_state=1)
    result = select_dimension(estimator, data.X, data.y, random_state=0)
    assert [result.dimensions[name] for name in CAN_SAY_ZERO] == [0] * 5
    assert result.dimension == 0


def test_a_firm_rejection_by_the_test_outvotes_zeros():
    def vote(p_value):
        choices = {"test": 2, "bic": 0, "ladle": 0, "sparse_eigen": 0, "cv": 2}
        scores = np.array([p_value])
        return suffice.DimensionComparison(
            {name: suffice.DimensionSelection(name, d, scores) for name, d in choices.items()}
        ).dimension

    assert (vote(0.03), vote(1e-6)) == (0, 2)


def test_a_tiny_sample_gets_the_criteria_that_it_allows():
    result = select_dimension(suffice.SIR(n_slices=3), *linear_sample(15, 2), random_state=0)
    assert "cv" not in result.dimensions
    assert result.dimension == 1


def test_every_column_may_matter():
    X = np.random.default_rng(0).standard_normal((1000, 2))
    criteria = ["test", "bic", "scale_free_bic", "sparse_eigen", "cv"]
    result = select_dimension(suffice.SAVE(), X, X[:, 0] * X[:, 1], criterion=criteria)
    assert set(result.dimensions.values()) == {2}


def test_two_classes_and_one_column():
    X, y = linear_sample()
    assert set(select_dimension(suffice.SIR(), X, y > 0, random_state=0).dimensions.values()) == {1}
    assert set(select_dimension(suffice.SIR(), X[:, :1], y).dimensions.values()) == {1}


def test_bic_and_ladle_follow_their_papers():
    data = make_dataset("rational", 400, 10, random_state=0)
    values = suffice.SIR(1).fit(data.X, data.y).eigenvalues_
    result = select_dimension(suffice.SIR(), data.X, data.y, random_state=0)
    penalty = 10 * (np.log(400) + 400 ** (1 / 3)) / 800
    published = [
        200 * np.sum(values[k:] - np.log1p(values[k:])) + penalty * k * (21 - k) / 2
        for k in range(10)
    ]
    np.testing.assert_allclose(result["bic"].scores, published, rtol=0.002)
    spread = np.nan_to_num(result["bootstrap"].scores)
    ladle = spread / (1 + spread.sum()) + values / (1 + values.sum())
    np.testing.assert_allclose(result["ladle"].scores, ladle)


def test_the_sparse_eigen_decomposition_has_its_closed_form():
    values = np.array([9, 4, 0.8, 0.5, 0.1])
    shrunk = np.maximum(values - values[:, None] ** 2 / values, 0)
    expected = np.sum((values - shrunk) ** 2, axis=1) + np.arange(5) * np.log(500) / 3
    np.testing.assert_allclose(spectral.sparse_eigen(values, 500, 4, 1), expected)


def test_agreement_is_that_of_the_principal_angles():
    rng = np.random.default_rng(0)
    reference, resampled, metric = (rng.standard_normal((r, 6)) for r in (4, 8, 6))
    resampled[6:] = np.nan
    q, r2 = _core.nested_agreement(resampled, reference, metric)
    for k in range(1, 5):
        cosines = np.cos(suffice.principal_angles(resampled[:k] @ metric, reference[:k] @ metric))
        assert (q[0, k - 1], r2[0, k - 1]) == pytest.approx((cosines.prod(), np.mean(cosines**2)))
    assert q[1, 1] > 0 == q[1, 2]


@pytest.mark.parametrize(
    ("estimator", "criterion", "message"),
    [
        (suffice.SAVE(), "aic", "does not apply to SAVE. Those that do: 'test', 'bic',.*'cv'"),
        (suffice.MAVE(), ["cv", "bic"], "does not apply to MAVE. Those that do: .*'bootstrap'"),
        (suffice.SIR(), "elbow", "must be one of 'test'"),
        (suffice.SIR(), [], "must be one of"),
    ],
)
def test_a_criterion_that_does_not_apply_lists_those_that_do(estimator, criterion, message):
    with pytest.raises(ValueError, match=message):
        select_dimension(estimator, *linear_sample(), criterion=criterion)
