"""The wide methods and the envelopes on groups, copies and survey weights."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GroupKFold, ShuffleSplit

import suffice

pytestmark = pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")

METHODS = [
    (suffice.Krylov(), 100),
    (suffice.AlternatingInverseRegression(), 100),
    (suffice.SparseSIR(), 100),
    (suffice.PredictorEnvelope(), 4),
]
each_method = pytest.mark.parametrize(("method", "p"), METHODS, ids=repr)


def visits(rng, subjects, p, spread):
    """Four rows for each subject, with X and noise that are alike within them."""
    groups = np.arange(4 * subjects) // 4
    values = rng.normal(size=(subjects, p + 1))[groups]
    values += spread * rng.normal(size=values.shape)
    return values[:, :p], values[:, p], groups


@each_method
@pytest.mark.parametrize("kind", ["replicates", "visits", "copies", "survey"])
def test_noise_has_no_direction(method, p, kind):
    rng, found = np.random.default_rng(0), []
    for _ in range(100):
        X, y, groups = visits(rng, 50, p, {"visits": 1, "replicates": 0.05}.get(kind, 0))
        if kind == "survey":
            fit = clone(method).fit(X[::4], y[::4], rng.integers(500, 3000, 50))
        else:
            fit = clone(method).fit(X, y, groups=None if kind == "copies" else groups)
        found.append(fit.dimension_ > 0)
    assert np.mean(found) <= 0.11


@each_method
def test_a_signal_is_found_in_groups_and_in_a_table_of_counts(method, p):
    rng = np.random.default_rng(0)
    X, noise, groups = visits(rng, 80, p, 0.5)
    assert clone(method).fit(X, 3 * X[:, 0] + noise, groups=groups).dimension_ >= 1
    X = rng.integers(0, 2, (20_000, 3))
    table, counts = np.unique(
        np.c_[X, rng.random(20_000) < 0.4 + 0.05 * X[:, 0]], axis=0, return_counts=True
    )
    assert clone(method).fit(table[:, :3], table[:, 3], counts).dimension_ >= 1


@pytest.mark.parametrize("kind", [suffice.PredictorEnvelope, suffice.LogisticEnvelope])
def test_envelope_intervals_cover_with_groups(kind):
    rng, covered, widths = np.random.default_rng(0), [], []
    for _ in range(300):
        X, noise, groups = visits(rng, 60, 2, 0.2)
        X[:, 1] = rng.normal(size=240)  # this column varies freely within a group
        y = noise > 0 if kind is suffice.LogisticEnvelope else noise
        interval = kind(2).fit(X, y, groups=groups).intervals(0.9)
        covered.append((interval.lower < 0) & (interval.upper > 0))
        widths.append(np.ravel(interval.upper - interval.lower))
    np.testing.assert_allclose(np.mean(covered, axis=0), 0.9, atol=0.05)
    assert np.mean(widths, axis=0)[0] > 1.5 * np.mean(widths, axis=0)[1]


@pytest.mark.parametrize("resample", ["rows", "residuals"])
def test_the_envelope_bootstrap_draws_groups(resample):
    X, y, groups = visits(np.random.default_rng(0), 200, 2, 0.05)
    fit = suffice.PredictorEnvelope(2).fit(X, y, groups=groups)
    drawn = fit.bootstrap(X, y, groups=groups, resample=resample, random_state=0)
    single = suffice.PredictorEnvelope(2).fit(X[::4], y[::4]).standard_errors_
    np.testing.assert_allclose([drawn.standard_error, fit.standard_errors_], [single] * 2, 0.2)


@pytest.mark.parametrize(
    "cv", [GroupKFold(4), list(ShuffleSplit(1, random_state=0).split(range(400)))]
)
def test_an_envelope_takes_a_splitter(cv):
    X, noise, groups = visits(np.random.default_rng(0), 100, 3, 1)
    y = X[:, 0] + noise
    fit = suffice.PredictorEnvelope(criterion="cv", cv=cv).fit(X, y, groups=groups)
    design, errors = np.c_[np.ones(400), X], []
    for train, test in cv if isinstance(cv, list) else cv.split(X, y, groups):
        errors.extend(y[test] - design[test] @ np.linalg.lstsq(design[train], y[train])[0])
    assert fit.criterion_values_[-1] == pytest.approx(np.mean(np.square(errors)))
    assert fit.dimension_ >= 1


def test_subsamples_keep_groups_whole():
    X, y, groups = visits(np.random.default_rng(0), 40, 200, 0.01)
    given = suffice.selection_frequencies(suffice.SIS(5), X, y, groups=groups, n_resamples=30)
    single = suffice.selection_frequencies(suffice.SIS(5), X[::4], y[::4], n_resamples=30)
    np.testing.assert_allclose(given.frequencies, single.frequencies, atol=0.1)


@pytest.mark.parametrize(("method", "size"), [(suffice.SparseSIR, 1e-3), (suffice.Krylov, 1e-5)])
def test_the_small_difference_of_two_columns_is_found(method, size):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 5))
    signal = X[:, 4].copy()
    X[:, 4] = X[:, 3] + size * signal
    fit = method().fit(X, signal + 0.3 * rng.normal(size=300))
    assert np.corrcoef(fit.transform(X)[:, 0], signal)[0, 1] ** 2 > 0.98
