"""IRE, PFC, LAD and CORE, against R's dr and ldr and against their likelihoods written out."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats
from sklearn.base import clone

import suffice
from estimators import assert_same_fit, linear_sample
from oracles import family as oracle
from suffice.datasets import make_dataset

FOLDER = Path(__file__).parents[1] / "reference"
R = json.loads((FOLDER / "likelihood.json").read_text())
TABLE = np.loadtxt(FOLDER / "sample.csv", delimiter=",", skiprows=1)
X, y, CLASSES = TABLE[:, :6], TABLE[:, 6], np.array(R["classes"])
n, p = X.shape
ERRORS = {"isotropic": "iso", "diagonal": "aniso", "unstructured": "unstr"}


def test_ire_matches_dr():
    ire = suffice.IRE(n_slices=5, slicing="dr")
    test = suffice.dimension_test(ire, X, y, max_dimension=3, method="corrected_chi2")
    np.testing.assert_allclose(test.statistic, R["ire"]["statistic"], rtol=1e-3)
    assert test.df.tolist() == [24, 15, 8, 3]
    for d, basis in enumerate(R["ire"]["bases"], 1):
        assert suffice.subspace_distance(ire.set_params(n_components=d).fit(X, y), basis) < 0.01
    marginal = suffice.coordinate_test(ire, X, y, [4, 5], method="wald")
    assert (marginal.statistic, marginal.df) == (pytest.approx(R["ire"]["marginal"], rel=1e-3), 8)


@pytest.mark.parametrize("d", [1, 2])
def test_the_conditional_coordinate_test_is_the_rise_in_one_discrepancy(d):
    ire = suffice.IRE(d, n_slices=5, slicing="dr")
    slices = np.searchsorted(suffice.SIR(1, n_slices=5, slicing="dr").fit(X, y).slice_edges_, y)
    free, confined = (oracle.least_discrepancy(X, slices, d, kept) for kept in (6, 4))
    ours = suffice.coordinate_test(ire, X, y, [4, 5], dimension=d, method="wald")
    assert (ours.statistic, ours.df) == (pytest.approx(confined - free, rel=1e-3), 2 * d)
    # dr has the same confined minimum, but subtracts its test of d, which has another Gamma.
    theirs = R["ire"]["conditional"][d - 1]
    assert confined - R["ire"]["statistic"][d] == pytest.approx(theirs, rel=1e-3)


def test_ire_tests_keep_their_size_for_non_normal_x():
    rng, p_values = np.random.default_rng(0), []
    for _ in range(400):
        rows = rng.exponential(size=(800, 4))
        response = rows[:, 0] + 0.5 * rng.normal(size=800)
        ire = suffice.IRE(n_slices=4)
        p_values.append(
            [
                suffice.dimension_test(
                    ire, rows, response, max_dimension=1, method="corrected_chi2"
                ).p_value[1],
                suffice.coordinate_test(ire, rows, response, [2, 3], method="wald").p_value,
                suffice.coordinate_test(
                    ire, rows, response, [2, 3], dimension=1, method="wald"
                ).p_value,
            ]
        )
    np.testing.assert_allclose(np.mean(np.less(p_values, 0.05), axis=0), 0.055, atol=0.035)


def test_ire_needs_rows_for_its_covariance():
    with pytest.raises(ValueError, match="covariance of 54 slice means"):
        suffice.IRE(1, n_slices=10).fit(X[:50], y[:50])


@pytest.mark.parametrize("errors", ERRORS)
@pytest.mark.parametrize("d", [1, 2])
def test_pfc_matches_ldr(errors, d):
    theirs, fit = R["pfc"][ERRORS[errors]][d - 1], suffice.PFC(d, errors=errors).fit(X, y)
    assert suffice.subspace_distance(fit, theirs["basis"]) < 1e-4
    # ldr divides its covariances by n - 1, except for diagonal errors.
    offset = 0 if errors == "diagonal" else n * p / 2 * np.log(n / (n - 1))
    assert fit.log_likelihood_ - offset == pytest.approx(theirs["loglik"], abs=1e-4)
    assert fit.n_parameters_ == theirs["parameters"]


@pytest.mark.parametrize("errors", ERRORS)
def test_pfc_likelihood_and_prediction_are_those_of_its_model(errors):
    rows, response = X[:80], np.round(2 * y[:80])
    fit = suffice.PFC(2, errors=errors).fit(rows, response)
    means, covariance = oracle.pfc_model(rows, oracle.powers(response, 3), fit.components_, errors)
    density = stats.multivariate_normal(cov=covariance).logpdf
    assert fit.log_likelihood_ == pytest.approx(density(rows - means).sum())
    assert fit.bic_ == pytest.approx(np.log(80) * fit.n_parameters_ - 2 * fit.log_likelihood_)
    weights = special.softmax(density(X[80:, None] - means), axis=1)
    np.testing.assert_allclose(fit.predict(X[80:]), weights @ response, atol=1e-6)


def test_pfc_on_slices_is_sir():
    pfc, sir = suffice.PFC(2, basis="slices").fit(X, y), suffice.SIR(2).fit(X, y)
    np.testing.assert_allclose(pfc.components_, sir.components_, atol=1e-9)
    np.testing.assert_allclose(
        pfc.eigenvalues_, sir.eigenvalues_ / (1 - sir.eigenvalues_), atol=1e-9
    )


def inverse_sample(rng, n, p, scales=1.0):
    response = rng.normal(size=n)
    return np.outer(response, np.ones(p)) + scales * rng.normal(size=(n, p)), response


@pytest.mark.parametrize("errors", ["isotropic", "diagonal"])
def test_pfc_takes_wide_data(errors):
    rows, response = inverse_sample(np.random.default_rng(0), 160, 200)
    fit = suffice.PFC(errors=errors, degree=2, criterion="bic").fit(rows[:60], response[:60])
    assert suffice.subspace_distance(fit, np.ones((1, 200))) < 0.6
    assert np.corrcoef(fit.predict(rows[60:]), response[60:])[0, 1] > 0.95


def test_pfc_predicts_the_mean_from_no_direction_and_nothing_from_labels():
    rows, response = linear_sample()
    with pytest.warns(suffice.NoDirectionWarning):
        empty = suffice.PFC().fit(rows[:, 2:], response)
    np.testing.assert_allclose(empty.predict(rows[:3, 2:]), response.mean())
    with pytest.raises(ValueError, match="numeric y"):
        suffice.PFC(1).fit(X, CLASSES.astype(str)).predict(X)


def test_structure_test_has_its_size_and_power():
    rng = np.random.default_rng(0)
    p_values = []
    for _ in range(300):
        data = inverse_sample(rng, 300, 4, np.array([1, 1, 1.5, 2]))
        nulls = ("diagonal", "isotropic")
        p_values.append(
            [suffice.structure_test(suffice.PFC(1), *data, null=null).p_value for null in nulls]
        )
    size, power = np.mean(np.less(p_values, 0.05), axis=0)
    assert 0.02 < size < 0.09
    assert power == 1
    with pytest.raises(ValueError, match="not a special case"):
        suffice.structure_test(suffice.PFC(1), X, y, null="unstructured", alternative="diagonal")


@pytest.mark.parametrize(
    ("make", "d"),
    [(suffice.LAD, 1), (suffice.LAD, 2), (suffice.CORE, 1), (suffice.CORE, 2), (suffice.CORE, 3)],
)
def test_likelihood_is_as_stated_and_no_lower_than_ldr_finds(make, d):
    fit, core = make(d).fit(X, CLASSES), make is suffice.CORE
    mixed = np.random.default_rng(0).normal(size=(d, d)) @ fit.components_
    assert fit.log_likelihood_ == pytest.approx(oracle.slice_likelihood(X, CLASSES, mixed, core))
    theirs = np.array(R[make.__name__.lower()][d - 1])
    assert fit.log_likelihood_ >= oracle.slice_likelihood(X, CLASSES, theirs, core) - 1e-5
    means = 0 if core else p + 2 * d
    assert fit.n_parameters_ == means + p * (p + 1) / 2 + d * (p - d) + d * (d + 1)


def test_core_ignores_the_group_means():
    shifted = X + 30 * (CLASSES == 2)[:, None] * np.arange(p)
    a, b = (suffice.CORE(2).fit(rows, CLASSES) for rows in (X, shifted))
    assert suffice.subspace_distance(a, b) < 1e-5
    assert a.log_likelihood_ == pytest.approx(b.log_likelihood_)


def test_small_classes_are_named_unless_there_is_shrinkage():
    labels = np.where(np.arange(n) < 5, "rare", CLASSES.astype(str))
    with pytest.raises(ValueError, match="class 'rare' has n_samples=5"):
        suffice.LAD(1).fit(X, labels)
    assert suffice.LAD(1, shrinkage=0.2).fit(X, labels).converged_


def grouped_sample(rng, n=600):
    rows, groups = rng.normal(size=(n, 4)), np.arange(n) % 3
    rows[:, 0] = rows[:, 0] * (1 + groups) + groups
    return rows, groups


@pytest.mark.parametrize(
    "estimator", [suffice.PFC(basis="slices"), suffice.LAD(), suffice.CORE()], ids=repr
)
def test_criteria_and_the_size_of_the_likelihood_ratio_test(estimator):
    rng = np.random.default_rng(1)
    data = grouped_sample(rng)
    fits = [clone(estimator).set_params(n_components=d).fit(*data) for d in (1, 2)]
    expected = {"bic": 1, "likelihood_ratio": 1, "aic": 1 + (fits[1].aic_ < fits[0].aic_)}
    for criterion, d in expected.items():
        assert clone(estimator).set_params(criterion=criterion).fit(*data).dimension_ == d
    assert suffice.select_dimension(estimator, *data, criterion="likelihood_bic").dimension == 1
    tests = (
        suffice.dimension_test(
            estimator, *grouped_sample(rng), method="likelihood_ratio", max_dimension=1
        )
        for _ in range(300)
    )
    assert 0.02 < np.mean([test.p_value[1] < 0.05 for test in tests]) < 0.09


@pytest.mark.parametrize("make", [suffice.LAD, suffice.CORE])
def test_batches_give_the_fit(make):
    data = make_dataset("y4", 900, 5, random_state=0)
    streamed = make(1)
    for batch in np.split(np.arange(900), 3):
        streamed.partial_fit(data.X[batch], data.y[batch])
    assert_same_fit(streamed, make(1).fit(data.X, data.y), 1e-6)
