"""n_components="auto" for the forward methods."""

import numpy as np
import pytest
from sklearn.model_selection import KFold

import suffice
from estimators import assert_same_fit
from suffice.datasets import make_dataset

pytestmark = pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")


@pytest.mark.parametrize("estimator", [suffice.MAVE(), suffice.DMAVE(), suffice.SlicedRegression()])
@pytest.mark.parametrize("noise", ["normal", "lognormal", "binary"])
def test_noise_has_dimension_zero(estimator, noise):
    rng = np.random.default_rng(0)
    draw = {"normal": rng.normal, "lognormal": rng.lognormal}.get(
        noise, lambda size: rng.integers(2, size=size)
    )
    found = [
        estimator.fit(rng.normal(size=(300, 5)), draw(size=300)).dimension_ for _ in range(150)
    ]
    assert np.mean(np.equal(found, 0)) >= 0.93


@pytest.mark.parametrize(
    ("estimator", "model", "d"),
    [
        (suffice.MAVE(), "y0", 1),
        (suffice.MAVE(), "squares", 1),
        (suffice.MAVE(), "rational", 2),
        (suffice.MAVE(), "three_index", 3),
        (suffice.DMAVE(), "y4", 1),
        (suffice.DMAVE(), "y3", 2),
        (suffice.SlicedRegression(), "squares", 2),
    ],
)
def test_the_dimension_is_found_and_does_not_drift(estimator, model, d):
    def dimension(n, seed):
        data = make_dataset(model, n, random_state=seed)
        return estimator.fit(data.X, data.y).dimension_

    assert np.mean([dimension(1000, seed) == d for seed in range(20)]) >= 0.9
    assert dimension(100_000, 0) == d


def test_the_losses_are_kept():
    data = make_dataset("rational", 1000, random_state=0)
    fit = suffice.MAVE().fit(data.X, data.y)
    assert (len(fit.cv_losses_), fit.cv_losses_[0], fit.cv_losses_.argmin()) == (4, 1, 2)
    assert "Cross-validation" in str(fit.summary())
    assert suffice.MAVE(max_components=1).fit(data.X, data.y).dimension_ == 1
    assert len(suffice.MAVE(2).fit(data.X, data.y).cv_losses_) == 0


@pytest.mark.parametrize("method", [suffice.MAVE, suffice.DMAVE, suffice.EfficientScore])
@pytest.mark.parametrize("model", ["y0", "y4", "product"])
def test_repeated_rows_do_not_pass_for_evidence(method, model):
    counts, right = np.random.default_rng(0).integers(1, 5, 600), 0
    for seed in range(10):
        data = make_dataset(model, 600, 6, random_state=seed)
        fit = method().fit(data.X.repeat(counts, axis=0), data.y.repeat(counts))
        right += fit.dimension_ == len(data.basis)
    assert right >= 9
    assert_same_fit(fit, method().fit(data.X, data.y, counts), 1e-5)


FAMILIES = [suffice.MAVE, suffice.DMAVE, suffice.EfficientScore]


def scans(rng, units, columns):
    """Three nearly equal rows of each unit, with the units' own rows and the rows' labels."""
    groups, X = np.arange(units).repeat(3), rng.normal(size=(units, columns))
    return X[groups] + 0.05 * rng.normal(size=(3 * units, columns)), X, groups


@pytest.mark.parametrize("method", FAMILIES[:2])
def test_noise_shared_within_groups_has_dimension_zero(method):
    rng, found = np.random.default_rng(0), []
    for _ in range(60):
        X, _, groups = scans(rng, 50, 5)
        found.append(method().fit(X, rng.normal(size=50)[groups], groups=groups).dimension_)
    assert np.mean(np.equal(found, 0)) >= 0.9
    with pytest.warns(suffice.DependentRowsWarning):
        assert method().fit(X, rng.normal(size=50)[groups]).dimension_ > 0


@pytest.mark.parametrize("method", FAMILIES)
def test_near_replicates_in_groups_are_fitted_like_their_units(method):
    rng = np.random.default_rng(0)
    X, own, groups = scans(rng, 200, 6)
    y = np.sin(own[:, 0]) + 0.3 * rng.normal(size=200)
    fit, single = method().fit(X, y[groups], groups=groups), method().fit(own, y)
    assert fit.dimension_ == 1
    assert suffice.subspace_distance(fit, single) < 0.1
    assert fit.cv_losses_[1] == pytest.approx(single.cv_losses_[1], rel=0.2)


def test_the_losses_are_those_of_new_rows():
    """With 30 columns, directions that had seen the held-out rows would seem to explain noise."""
    rng = np.random.default_rng(0)
    fits = [suffice.MAVE().fit(rng.normal(size=(150, 30)), rng.normal(size=150)) for _ in range(10)]
    assert min(fit.cv_losses_[1] for fit in fits) > 1


@pytest.mark.parametrize("method", FAMILIES)
def test_a_splitter_says_which_rows_are_held_out(method):
    X = np.random.default_rng(0).normal(size=(400, 4))
    y = np.where(np.arange(400) < 200, X[:, 0], -X[:, 0] + X[:, 1])
    halves = method(cv=KFold(2), max_components=1).fit(X, y, np.arange(400) != 7)
    assert halves.cv_losses_[1] > 1
    within = [(np.arange(150), np.arange(150, 200))]
    assert method(cv=within, max_components=1).fit(X, y).cv_losses_[1] < 0.5
    copies = method(cv=KFold(4), max_components=1).fit(np.tile(X, (2, 1)), np.tile(y, 2))
    np.testing.assert_allclose(copies.cv_losses_, halves.cv_losses_, rtol=0.2)
    with pytest.raises(ValueError, match="cv"):
        method(cv=1).fit(X, y)


@pytest.mark.parametrize("method", FAMILIES)
def test_a_clear_signal_with_few_rows_a_column(method):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 40))
    assert method().fit(X, X[:, 0] + X[:, 1] + 0.05 * rng.normal(size=100)).dimension_ == 1


@pytest.mark.parametrize("method", [suffice.DMAVE, suffice.KernelDiscriminant])
def test_a_rare_class(method):
    X, y = np.random.default_rng(0).normal(size=(2000, 10)), np.arange(2000) < 20
    X[y, :2] += 1.5
    assert method().fit(X, y).dimension_ == 1


def test_a_faint_signal_in_many_rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200_000, 5))
    fit = suffice.MAVE().fit(X, 0.02 * X[:, 0] + rng.normal(size=len(X)))
    assert fit.dimension_ == 1
    assert abs(fit.components_[0, 0]) > 0.8


@pytest.mark.parametrize("method", FAMILIES)
def test_a_table_of_counts_is_its_rows(method):
    rng = np.random.default_rng(0)
    X = rng.integers(3, size=(5000, 4))
    y = rng.random(5000) < 0.1 + X @ [0.2, 0.12, 0.07, 0]
    table, counts = np.unique(np.c_[X, y], axis=0, return_counts=True)
    fit = method().fit(table[:, :4], table[:, 4], counts)
    assert fit.dimension_ == 1
    assert suffice.subspace_distance(fit, method(1).fit(X, y)) < 0.1


@pytest.mark.parametrize("method", FAMILIES[:2])
def test_survey_weights_are_not_evidence(method):
    rng = np.random.default_rng(0)
    draws = ((rng.normal(size=(300, 5)), rng.normal(size=300)) for _ in range(40))
    found = [method().fit(X, y, rng.integers(500, 3000, 300)).dimension_ for X, y in draws]
    assert np.mean(np.equal(found, 0)) >= 0.9
