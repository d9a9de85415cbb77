"""The automatic dimension of the inverse methods on hard samples: a seeded part of
bench/automatic_dimension.py. A share of 96% in 60 runs is above 0.86 but for one time in 500.
"""

import numpy as np
import pytest
from sklearn.base import clone

import automatic_dimension as study
import suffice
from automatic_dimension import ESTIMATORS, finds_nothing, finds_the_index, share_right

pytestmark = pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")

SEE_BOTH = [
    suffice.SAVE(),
    suffice.SIRAlpha(),
    suffice.DirectionalRegression(),
    suffice.CumulativeSlicing(kind="save"),
    suffice.KernelInverseRegression(kind="save"),
    suffice.DiscretizationExpectation(kind="save"),
    suffice.Hybrid(alpha=0.5),
    suffice.LAD(),
    suffice.ContourRegression(),
    suffice.Fourier(),
]
SEE_SPREAD = [
    suffice.SIRII(),
    suffice.CORE(),
    suffice.PHD(),
    suffice.PHD(residuals=True),
    suffice.QuadraticPHD(),
]


def over(estimators):
    return pytest.mark.parametrize("estimator", estimators, ids=repr)


@over(ESTIMATORS.values())
@pytest.mark.parametrize("case", ["20 x 10", "50 x 20", "lognormal 200 x 10", "rare dummies"])
def test_noise_has_no_direction(estimator, case):
    assert share_right(estimator, study.NOISE[case], finds_nothing, 60) > 0.86


@over(ESTIMATORS.values())
@pytest.mark.parametrize("case", ["10 groups of 50", "40 groups of 3", "copies", "survey weights"])
def test_dependent_rows_of_noise_have_no_direction(estimator, case):
    if isinstance(estimator, suffice.Partial) and "groups" in case:
        pytest.skip("its groups are the levels of a predictor")
    assert share_right(estimator, study.DEPENDENT[case], finds_nothing, 60) > 0.86


def test_groups_that_are_not_given_do_mislead():
    make = study.DEPENDENT["10 groups of 50"][0]
    unaware = make, lambda estimator, X, y, _: estimator.fit(X, y)
    assert share_right(suffice.SIR(), unaware, finds_nothing, 20) < 0.2


@over([suffice.SIR(), suffice.SAVE(), suffice.PFC(), suffice.IRE(), suffice.IHT()])
@pytest.mark.parametrize(
    "case", study.dependent_with_signal(study.line).items(), ids=lambda c: c[0]
)
def test_dependent_rows_keep_their_signal(estimator, case):
    assert not share_right(estimator, case[1], finds_the_index, 20) < 0.8


@over([suffice.SIR(), suffice.CANCOR(), suffice.IHT(), *SEE_BOTH[:3]])
def test_a_clear_trend_is_found_with_three_rows_a_column(estimator):
    case = study.sample(study.normal, 60, 20, study.line), study.fit
    assert share_right(estimator, case, finds_the_index, 30) >= 0.8


@over(SEE_BOTH)
@pytest.mark.parametrize("case", ["200 x 20", "rare dummies", "code -999"])
def test_the_direction_that_earned_the_count_is_kept(estimator, case):
    assert share_right(estimator, study.with_signal(study.line)[case], finds_the_index, 15) >= 0.8


@over(SEE_BOTH + SEE_SPREAD)
@pytest.mark.parametrize("n_components", ["auto", 1])
@pytest.mark.parametrize("case", ["rare dummies", "code -999"])
def test_a_few_extreme_cells_do_not_capture_second_moments(estimator, n_components, case):
    estimator = clone(estimator).set_params(n_components=n_components)
    case = study.with_signal(study.bowl)[case]
    assert share_right(estimator, case, finds_the_index, 8) >= 0.75


@over([suffice.SAVE(2), suffice.DirectionalRegression(2), suffice.SAVE()])
def test_a_rare_dummy_that_matters_is_kept(estimator):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 5))
    X[:, 4] = np.arange(2000) % 40 == 0
    fit = estimator.fit(X, X[:, 0] ** 2 - 5 * X[:, 4] + 0.3 * rng.normal(size=2000))
    scores = fit.transform(X)
    for column in X[:, 0], X[:, 4]:
        fitted = scores @ np.linalg.lstsq(scores, column - column.mean(), rcond=None)[0]
        assert np.corrcoef(fitted, column)[0, 1] > 0.95


@over([suffice.SIR(), suffice.SAVE(), suffice.DirectionalRegression(), suffice.PFC()])
def test_a_rare_class_and_a_faint_signal_are_found(estimator):
    rng = np.random.default_rng(0)
    X, rare = rng.normal(size=(100_000, 6)), np.arange(100_000) < 30
    assert estimator.fit(X, 0.04 * X[:, 0] + rng.normal(size=len(X))).dimension_ == 1
    X[rare, 0] += 2
    assert estimator.fit(X, np.where(rare, "rare", "common")).dimension_ == 1


@over([suffice.SAVE(), suffice.PHD(), suffice.CovK(), suffice.VectorResponse(suffice.SAVE())])
@pytest.mark.parametrize("order", ["as given", "extremes first"])
def test_batches_of_skewed_noise_have_no_direction(estimator, order):
    assert share_right(estimator, study.BATCHES[order], finds_nothing, 12) > 0.8


@over([suffice.SIR(), suffice.SAVE(), suffice.PHD(), suffice.PHD(residuals=True), suffice.CovK()])
def test_few_rows_in_batches_choose_as_one_fit_does(estimator):
    rng = np.random.default_rng(0)
    for strength in np.linspace(0, 0.5, 12):
        X = rng.exponential(size=(300, 4))
        y = np.round(strength * (X[:, 0] - 1.5) ** 2 + rng.normal(size=300)).clip(-1, 2)
        stream = study.BY_Y(clone(estimator), X, y, {})
        assert stream.dimension_ == clone(estimator).fit(X, y).dimension_


@over([suffice.PFC(), suffice.CANCOR(), suffice.CovK()])
def test_merged_fits_allow_for_a_changing_spread(estimator):
    def merged(model, X, y, _):
        return model.fit(X[:1000], y[:1000]).merge(clone(model).fit(X[1000:], y[1000:]))

    assert share_right(estimator, (study.spread_in_noise, merged), finds_nothing, 40) > 0.85


@over([suffice.SIR(), suffice.SAVE(), suffice.OLS()])
def test_counts_in_a_table_of_discrete_rows_are_observations(estimator):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 2, (20_000, 3)).astype(float)
    y = (rng.random(20_000) < 0.45 + 0.1 * X[:, 0]).astype(float)
    table, counts = np.unique(np.c_[X, y], axis=0, return_counts=True)
    fit = estimator.fit(table[:, :3], table[:, 3], sample_weight=counts)
    assert fit.dimension_ == 1
    assert abs(fit.components_[0, 0]) > 0.95


def test_a_stream_begun_at_a_given_dimension_can_choose_one_later():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 5))
    y = X[:, 0] ** 2 + 0.5 * rng.normal(size=3000)
    stream = suffice.SAVE(3).fit(X[:2000], y[:2000]).set_params(n_components="auto")
    assert stream.partial_fit(X[2000:2001], y[2000:2001]).dimension_ == 1
    assert stream.partial_fit(X[2001:], y[2001:]).dimension_ == 1


def test_a_saved_stream_keeps_the_rows_that_measure_its_noise(tmp_path):
    rng = np.random.default_rng(0)
    X, y = rng.lognormal(size=(3001, 6)), rng.normal(size=3001)
    suffice.save(suffice.SAVE().fit(X[1:], y[1:]), tmp_path / "model.json", streaming_state=True)
    assert suffice.load(tmp_path / "model.json").partial_fit(X[:1], y[:1]).dimension_ == 0


@over([suffice.IHT(), suffice.IHT(1), suffice.IHT(1, residuals=True)])
@pytest.mark.parametrize("shape", [(300, 75), (1000, 200)])
def test_iterated_hessians_do_not_grow_their_noise(estimator, shape):
    X, y, _ = study.sample(study.normal, *shape, study.line)(np.random.default_rng(0))
    assert np.corrcoef(estimator.fit(X, y).transform(X)[:, 0], study.line(X.T))[0, 1] > 0.95
