"""NetworkReduction: recovery, its dimension, its link, and the kinds of data that it takes."""

import numpy as np
import pytest
from scipy import sparse
from threadpoolctl import threadpool_limits

from interrupts import stopped_by_ctrl_c
from suffice import NetworkReduction, NoDirectionWarning, ReducedClassifier, subspace_distance


def model(link, n, p, d, noise=0.2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    basis = np.linalg.qr(rng.normal(size=(p, d)))[0].T
    return X, link(X @ basis.T) + noise * rng.normal(size=n), basis


def saddle(u):
    return np.sin(u[:, 0]) + u[:, 0] * u[:, 1]


def error(fit, basis):
    return subspace_distance(fit, basis, "spectral")


def search(X, y, n_components=None, **more):
    method = NetworkReduction(**more)
    return method._search(method._read(X, y, None), n_components)


def test_finds_many_directions():
    X, y, basis = model(lambda u: np.sum(np.tanh(u) * np.roll(u, 1, 1), 1), 6000, 14, 7)
    fit = NetworkReduction().fit(X, y)
    assert fit.dimension_ == 7
    assert error(fit, basis) < 0.06
    assert fit.cv_losses_[0] == 1
    assert fit.cv_losses_[6] > 2 * fit.cv_losses_[7]


def test_finds_a_symmetric_direction_among_many_columns():
    X, y, basis = model(lambda u: u[:, 0] + np.abs(u[:, 1]), 3000, 100, 2)
    fit = NetworkReduction().fit(X, y)
    assert fit.dimension_ == 2
    assert error(fit, basis) < 0.1


def test_directions_follow_the_outer_product_of_the_true_gradients():
    # The gradient is (3, 2 u2), whose mean outer product is diag(9, 4).
    X, y, basis = model(lambda u: 3 * u[:, 0] + u[:, 1] ** 2, 3000, 6, 2)
    fit = NetworkReduction(2).fit(X, y)
    assert np.abs(fit.components_ @ basis.T) == pytest.approx(np.eye(2), abs=0.15)
    assert fit.eigenvalues_[1] / fit.eigenvalues_[0] == pytest.approx(4 / 9, rel=0.2)
    assert np.cov(fit.transform(X).T, ddof=0) == pytest.approx(np.eye(2), abs=1e-8)


def test_says_zero_on_noise():
    rng = np.random.default_rng(0)
    for n, p in [(150, 8), (600, 30), (60, 1100)]:
        with pytest.warns(NoDirectionWarning):
            assert (
                NetworkReduction().fit(rng.normal(size=(n, p)), rng.normal(size=n)).dimension_ == 0
            )


def test_only_the_central_target_sees_the_spread():
    X, _, basis = model(saddle, 4000, 6, 2)
    u = X @ basis.T
    y = u[:, 0] + 0.5 * np.exp(0.6 * u[:, 1]) * np.random.default_rng(1).normal(size=len(X))
    assert error(NetworkReduction().fit(X, y), basis[:1]) < 0.1
    assert error(NetworkReduction(target="central").fit(X, y), basis) < 0.2


def test_several_responses():
    X, y, basis = model(lambda u: u[:, 0] ** 2, 1500, 8, 2)
    assert error(NetworkReduction().fit(X, np.c_[1e6 * y, np.sin(X @ basis[1])]), basis) < 0.06


def test_many_classes():
    rng = np.random.default_rng(0)
    labels = rng.integers(300, size=3000)
    X = rng.normal(size=(3000, 10))
    X[:, :3] += 6 * rng.normal(size=(300, 3))[labels]
    fit = NetworkReduction(effort=0.5).fit(X, labels.astype(str))
    assert fit.dimension_ == 3
    assert error(fit.components_ * fit.scale_, np.eye(10)[:3]) < 0.05


def test_censored_times():
    X, risk, basis = model(lambda u: u[:, 0] + np.abs(u[:, 1]), 3000, 6, 2, noise=0)
    times, limits = np.random.default_rng(1).exponential([np.exp(-risk), np.exp(X[:, 0])])
    y = np.rec.fromarrays([times < limits, np.minimum(times, limits)], names="event,time")
    assert error(NetworkReduction().fit(X, y), basis) < 0.15


def test_counts_with_an_offset():
    X, log_rate, basis = model(lambda u: 1 + np.sin(u[:, 0]), 2000, 5, 1, noise=0)
    offset = X[:, 0] - 2
    counts = np.random.default_rng(1).poisson(np.exp(log_rate + offset)).astype(float)
    method = NetworkReduction(target="counts")
    reduction, fit = method._search(method._read(X, counts, None), None, offset=offset)
    assert error(reduction.components, basis) < 0.15
    rates = fit.predict(reduction.scores(X))[:, 0]
    assert np.median(rates / np.exp(log_rate)) == pytest.approx(1, abs=0.07)


def test_steps_in_a_few_skewed_columns():
    rng = np.random.default_rng(0)
    X = np.exp(1.5 * rng.normal(size=(3000, 10)))
    signal = (X[:, 2] > 0.3) * (1.0 + (X[:, 5] > 2)) + np.log(X[:, 7]) / 3
    reduction, fit = search(X[:2000], signal[:2000] + 0.2 * rng.normal(size=2000))
    assert error(reduction.components, np.eye(10)[[2, 5, 7]]) < 1e-6
    assert np.std(fit.predict(reduction.scores(X[2000:]))[:, 0] - signal[2000:]) < 0.13


def test_held_out_outputs_give_the_reported_loss_and_foretell_new_rows():
    X, y, _ = model(saddle, 4000, 20, 2, noise=0.5)
    reduction, fit = search(X[:1000], y[:1000])
    misses = np.concatenate([f.outputs[:, 0] - y[:1000][f.test > 0] for f in fit.held_out])
    assert len(misses) == 1000
    assert np.mean(misses**2) / y[:1000].var() == pytest.approx(fit.losses[2], rel=1e-4)
    fresh = fit.predict(reduction.scores(X[1000:]))[:, 0] - y[1000:]
    assert np.mean(fresh**2) == pytest.approx(np.mean(misses**2), rel=0.15)


def test_a_function_without_noise_is_interpolated():
    X, y, _ = model(saddle, 700, 5, 2, noise=0)
    reduction, fit = search(X[:200], y[:200])
    assert reduction.dimension == 2
    assert np.median(np.abs(fit.predict(reduction.scores(X[200:]))[:, 0] - y[200:])) < 0.005


def test_a_faint_direction_of_correlated_columns_is_found():
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(1200, 5))
    X = factors * [100, 30, 10, 1, 0.1] @ rng.normal(size=(5, 120))
    X += 1e-3 * rng.normal(size=X.shape)
    y = np.tanh(factors[:, 4]) + 0.1 * rng.normal(size=1200)
    fit = NetworkReduction().fit(X[:600], y[:600])
    assert fit.dimension_ == 1
    assert fit.n_principal_ > 0
    assert abs(np.corrcoef(fit.transform(X[600:])[:, 0], factors[600:, 4])[0, 1]) > 0.99


def test_more_columns_than_rows():
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(400, 3))
    X = factors @ rng.normal(size=(3, 1500)) + rng.normal(size=(400, 1500))
    fit = NetworkReduction(1).fit(X[:150], factors[:150, 0] ** 2 + 0.2 * rng.normal(size=150))
    assert abs(np.corrcoef(fit.transform(X[150:])[:, 0], factors[150:, 0])[0, 1]) > 0.97


@pytest.mark.parametrize("p", [30, 3000])
def test_sparse_x(p):
    X = sparse.random(1500, p, density=0.1, format="csr", random_state=0)
    index = X[:, :4] @ np.array([1.0, -1, 1, 1])
    y = np.tanh(2 * index) + 0.1 * np.random.default_rng(0).normal(size=1500)
    fit = NetworkReduction(1).fit(X, y)
    assert np.corrcoef(fit.transform(X)[:, 0], index)[0, 1] ** 2 > 0.95


def test_wild_cells_and_rare_dummies_change_little():
    X, y, basis = model(saddle, 1500, 6, 2)
    dirty = np.c_[X, np.arange(1500)[:, None] == np.arange(10)]
    dirty[[20, 40, 60], [0, 3, 5]] = 1e9, -9999, 1e5
    reduction, fit = search(dirty, y)
    assert error(reduction.components[:, :6], basis) < 0.05
    predictions = fit.predict(reduction.scores(dirty))[:, 0]
    assert np.std(predictions[100:] - y[100:]) < 0.25
    assert np.abs(predictions).max() < 3 * np.abs(y).max()


def test_units_of_the_columns_do_not_matter():
    X, y, basis = model(saddle, 800, 5, 2)
    units = np.array([1e-30, 1, 1e30, -3, 1e3])
    fit = NetworkReduction().fit((X + 100) * units, 1e-20 * y)
    assert error(fit.components_ * units, basis) < 0.05


def test_weights_are_copies_and_zero_leaves_a_row_out():
    X, y, _ = model(saddle, 700, 4, 2)
    counts = np.random.default_rng(1).integers(4, size=700)
    method = NetworkReduction(2, effort=0.2)
    weighted = method.fit(X, np.where(counts, y, 1e3), counts).components_
    copied = method.fit(X.repeat(counts, 0), y.repeat(counts)).components_
    assert weighted == pytest.approx(copied, abs=1e-9)


def test_groups_keep_a_memorised_subject_from_counting():
    rng = np.random.default_rng(0)
    groups = np.arange(60).repeat(10)
    X = rng.normal(size=(60, 10))[groups] + 0.05 * rng.normal(size=(600, 10))
    y = rng.normal(size=60)[groups] + 0.1 * rng.normal(size=600)
    with pytest.warns(NoDirectionWarning):
        assert NetworkReduction().fit(X, y, groups=groups).dimension_ == 0


def test_same_bits_on_any_number_of_threads():
    X, y, _ = model(saddle, 900, 6, 2)
    fits = []
    for threads in (1, 3):
        with threadpool_limits(threads, "openmp"):
            reduction, fit = search(X, y, effort=0.2)
        fits.append(np.r_[reduction.components.ravel(), fit.predict(reduction.scores(X))[:, 0]])
    assert np.array_equal(*fits)


def test_a_start_is_improved_on():
    X, y, basis = model(saddle, 1500, 10, 2)
    start = basis + 0.2 * np.random.default_rng(1).normal(size=basis.shape)
    assert error(start, basis) > 0.2
    assert error(NetworkReduction(2, init=start).fit(X, y), basis) < 0.05


def test_ctrl_c_stops_it():
    X, y, _ = model(saddle, 5000, 20, 2)
    method = NetworkReduction(effort=500)
    with stopped_by_ctrl_c(after=0.3, within=3):
        method.fit(X, y)
    assert not hasattr(method, "components_")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"n_components": 65}, "between 1 and 64"),
        ({"n_components": 5}, "only 4 independent columns"),
        ({"max_components": 100}, "max_components"),
        ({"effort": 0}, "effort"),
        ({"target": "variance"}, "target"),
        ({"target": "counts"}, "none negative"),
        ({"init": np.ones((1, 3))}, "row of 5 numbers"),
    ],
)
def test_refusals_name_their_cause(given, cause):
    X, y, _ = model(saddle, 100, 4, 2)
    with pytest.raises(ValueError, match=cause):
        NetworkReduction(**given).fit(np.c_[X, X[:, 0] + X[:, 1]], y)


def test_a_link_that_no_moment_shows_is_found_from_the_forward_start():
    for seed in range(3):
        rng = np.random.default_rng(seed)
        X, basis = rng.normal(size=(600, 20)), rng.normal(size=(1, 20))
        u = X @ basis[0] / np.linalg.norm(basis)
        fit = NetworkReduction().fit(X, np.sin(2.5 * u) + 0.2 * rng.normal(size=600))
        assert fit.dimension_ == 1
        assert error(fit.components_, basis) < 0.1


def test_a_heavy_tail_does_not_hide_a_strong_signal():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 10))
    X += 0.15 * X**2
    signal = np.exp(2 * X[:, :4].mean(axis=1) * 2)
    fit = NetworkReduction().fit(X, signal + 0.1 * signal.std() * rng.normal(size=1000))
    assert fit.dimension_ >= 1


def test_near_copies_of_a_wide_row_do_not_throw_new_rows_far_out():
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(400, 3))
    X = factors @ rng.normal(size=(3, 1500)) + 3 * rng.normal(size=(400, 1500))
    X[1] = X[0] + 0.003 * rng.normal(size=1500)
    y = np.exp(factors[:, 0] / 2) + factors[:, 1] * factors[:, 2]
    y[1] = y[0]
    fit = NetworkReduction(3, target="central").fit(X[:80], y[:80])
    assert fit.transform(X[80:]).std(axis=0).max() < 2


def test_few_rows_of_many_weak_genes_are_classified_as_well_as_by_a_ridge():
    rng = np.random.default_rng(0)
    y = np.arange(660) % 3
    X = 0.25 * rng.normal(size=(3, 2000))[y] + rng.normal(size=(660, 2000))
    fit = ReducedClassifier().fit(X[:60], y[:60])
    assert fit.score(X[60:], y[60:]) > 0.98


def test_cells_too_wild_for_the_forward_start_do_not_stop_the_fit():
    rng = np.random.default_rng(0)
    X = rng.uniform(size=(1000, 5))
    y = X[:, 0] + X[:, 1] + 0.05 * rng.normal(size=1000)
    X[:8, 0] = 1e4
    assert error(NetworkReduction(1).fit(X, y).components_, np.array([[1.0, 1, 0, 0, 0]])) < 0.2
