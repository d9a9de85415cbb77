"""AutoReduction finds the dimension and a good method, and says what it did."""

import itertools
import time

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier

import suffice
from suffice.datasets import make_dataset

CASES = [
    ("y0", "t", "MAVE"),
    ("y3", "skewed", "DMAVE"),
    ("y4", "normal", "DMAVE"),
    ("parabola", "mixed", "MAVE"),
    ("rational", "correlated", "MAVE"),
    ("three_index", "uniform", "MAVE"),
]


@pytest.mark.parametrize(("model", "predictors", "best"), CASES)
def test_it_finds_d_and_rivals_the_best_method(model, predictors, best):
    errors = []
    for seed in range(3):
        data = make_dataset(model, 500, 8, predictors=predictors, random_state=seed)
        auto = suffice.AutoReduction().fit(data.X, data.y)
        assert auto.dimension_ == len(data.basis)
        np.testing.assert_array_equal(auto.components_, auto.best_estimator_.components_)
        rival = getattr(suffice, best)(len(data.basis)).fit(data.X, data.y)
        errors.append([suffice.subspace_distance(fit, data.basis) for fit in (auto, rival)])
    ours, theirs = np.mean(errors, axis=0)
    assert ours < 1.25 * theirs


@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_noise_has_dimension_zero_in_95_percent_of_samples():
    fits = []
    for kind in ("normal", "standard_cauchy", "poisson"):
        rng = np.random.default_rng(0)
        for _ in range(10):
            X, y = rng.normal(size=(200, 5)), getattr(rng, kind)(size=200)
            fits.append(suffice.AutoReduction().fit(X, y))
    empty = [auto for auto in fits if auto.dimension_ == 0]
    assert len(empty) >= 0.95 * len(fits)
    assert empty[0].transform(np.ones((3, 5))).shape == (3, 1)
    assert "Dimension 0" in str(empty[0].summary())


@pytest.mark.parametrize("noise", [0, 1e-3])
def test_a_nearly_exact_link_gains_no_spurious_direction(noise):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(600, 6))
    y = np.sin(X[:, 0] + X[:, 1]) + noise * rng.normal(size=600)
    assert suffice.AutoReduction().fit(X, y).dimension_ == 1


def test_the_mean_target_passes_over_the_spread():
    data = make_dataset("squares", 1000, 6, random_state=0)
    auto = suffice.AutoReduction(target="mean").fit(data.X, data.y)
    assert suffice.subspace_distance(auto, data.mean_basis) < 0.3
    assert list(auto.comparison_.losses) == ["mean"]


def test_a_vector_response_and_a_direction_that_acts_on_its_dependence():
    rng = np.random.default_rng(0)
    X, e = rng.normal(size=(1500, 5)), rng.normal(size=(2, 1500))
    r = np.tanh(1.5 * X[:, 1])
    y = np.c_[X[:, 0] + e[0], r * e[0] + np.sqrt(1 - r**2) * e[1]]
    assert suffice.subspace_distance(suffice.AutoReduction().fit(X, y), np.eye(5)[:2]) < 0.4


def test_rings_need_more_directions_than_classes():
    X = np.random.default_rng(0).normal(size=(600, 6))
    labels = np.where(np.hypot(X[:, 0], X[:, 1]) > 1.2, "out", "in")
    assert suffice.subspace_distance(suffice.AutoReduction().fit(X, labels), np.eye(6)[:2]) < 0.3


def test_a_rare_class_survives_the_sample():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400_000, 4))
    y = X[:, 0] + 0.5 * rng.normal(size=len(X)) > 4
    auto = suffice.AutoReduction().fit(X, y)
    assert suffice.subspace_distance(auto, np.eye(4)[:1]) < 0.2


def test_errors_name_rows_beyond_the_sample():
    X = np.random.default_rng(0).normal(size=(100_000, 3))
    y = X[:, 0].copy()
    y[99_999] = np.nan
    with pytest.raises(ValueError, match="row 99999"):
        suffice.AutoReduction().fit(X, y)


def test_weights_choose_which_rows_speak():
    data = make_dataset("y0", 800, 5, random_state=0)
    other = np.arange(800) % 2 == 1
    y = np.where(other, 3 * data.X[:, 1], data.y)
    for weights in (~other, np.where(other, 1e-9, 0.7)):
        auto = suffice.AutoReduction().fit(data.X, y, sample_weight=weights)
        assert suffice.subspace_distance(auto, data.basis) < 0.3


def test_copies_of_rows_do_not_pass_for_evidence():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 8)), rng.normal(size=100)
    with pytest.warns(suffice.NoDirectionWarning):
        suffice.AutoReduction().fit(np.tile(X, (4, 1)), np.tile(y, 4))


def test_directions_beyond_those_needed_are_principal_components_of_the_rest():
    X, y = load_breast_cancer(return_X_y=True)
    auto = suffice.AutoReduction(5).fit(X, y)
    own = auto.best_estimator_.dimension_
    assert own < auto.dimension_ == 5
    np.testing.assert_array_equal(auto.components_[:own], auto.best_estimator_.components_)
    scores, z = auto.transform(X), (X - X.mean(0)) / X.std(0)
    np.testing.assert_allclose(np.corrcoef(scores.T), np.eye(5), atol=1e-6)
    rest = z - LinearRegression().fit(scores[:, :own], z).predict(scores[:, :own])
    leading = np.linalg.svd(rest, full_matrices=False)[0][:, : 5 - own]
    assert suffice.subspace_distance(leading.T, scores[:, own:].T) < 1e-6
    restored = LinearRegression().fit(scores, z).predict(scores) * X.std(0) + X.mean(0)
    np.testing.assert_allclose(auto.inverse_transform(scores), restored, rtol=1e-7, atol=1e-9)
    with pytest.raises(ValueError, match="at most 3 directions, but n_components=4"):
        suffice.AutoReduction(4).fit(X[:, [0, 1, 4, 4]], y)


def test_the_summary_tells_the_story(tmp_path):
    data = make_dataset("product", 1000, 7, predictors="mixed", random_state=0)
    frame = pd.DataFrame(data.X, columns=list("abcdefg"))
    auto = suffice.AutoReduction().fit(frame, data.y)
    text, table = str(auto.summary()), auto.comparison_
    for part in (
        f"Chosen: {table.best}, with 2 directions",
        f"its loss is {table.loss[0]:.1%}",
        "Second: ",
        f"A network on all of X has the loss {auto.full_loss_:.1%}",
        f"{auto.cv_losses_[1] - auto.cv_losses_[2]:.1%}",
    ):
        assert part in text
    suffice.save(auto, tmp_path / "auto.json")
    assert str(suffice.load(tmp_path / "auto.json").summary()) == text
    assert auto.best_estimator_.feature_names_in_.tolist() == list("abcdefg")


def test_inference_is_about_the_winner_by_a_route_that_any_winner_takes():
    data = make_dataset("y0", 300, 4, random_state=0)
    auto = suffice.AutoReduction().fit(data.X, data.y)
    ours, theirs = (
        suffice.infer(each, data.X, data.y, random_state=0) for each in (auto, suffice.DMAVE(1))
    )
    assert suffice.subspace_distance(ours.estimate, auto, "angle") < ours.angle_bound
    np.testing.assert_allclose(ours.std_error, theirs.std_error, rtol=0.05)
    assert suffice.backward_elimination(auto, data.X, data.y, level=0.001).kept == [0]


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_wide_data_with_few_active_columns(form):
    data = make_dataset("y1", 200, 1000, random_state=0)
    auto = suffice.AutoReduction().fit(form(data.X), data.y)
    assert auto.comparison_.best.startswith("Sparse")
    assert (auto.dimension_, auto.components_[0, :5].all()) == (1, True)
    assert np.count_nonzero(auto.components_) <= 10
    np.testing.assert_allclose(auto.transform(form(data.X)), auto.transform(data.X), atol=1e-12)


def test_wide_data_with_a_signal_in_every_column():
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(120, 3))
    X = factors @ rng.normal(size=(3, 1500)) + 4 * rng.normal(size=(120, 1500))
    auto = suffice.AutoReduction().fit(X, factors[:, 0] + 0.2 * rng.normal(size=120))
    assert (auto.dimension_, type(auto.best_estimator_)) == (1, suffice.Krylov)


def test_wide_noise_has_dimension_zero():
    rng = np.random.default_rng(0)
    with pytest.warns(suffice.NoDirectionWarning):
        suffice.AutoReduction().fit(rng.normal(size=(80, 600)), rng.normal(size=80))


def test_dask_blocks():
    data = make_dataset("y0", 50_000, 4, random_state=0)
    auto = suffice.AutoReduction().fit(da.from_array(data.X, (10_000, 4)), data.y)
    assert suffice.subspace_distance(auto, data.basis) < 0.03
    np.testing.assert_allclose(auto.mean_, data.X.mean(axis=0), atol=1e-12)


def test_many_directions():
    rng = np.random.default_rng(0)
    X, basis = rng.normal(size=(6000, 14)), np.linalg.qr(rng.normal(size=(14, 7)))[0].T
    u = X @ basis.T
    y = (np.tanh(u) * np.roll(u, 1, axis=1)).sum(axis=1) + 0.3 * rng.normal(size=6000)
    auto = suffice.AutoReduction(target="mean").fit(X, y)
    assert (auto.dimension_, type(auto.best_estimator_)) == (7, suffice.NetworkReduction)
    assert suffice.subspace_distance(auto, basis, "spectral") < 0.15


def test_an_exactly_linear_y_on_a_factorial_design():
    X = np.array(list(itertools.product([-1.0, 1.0], repeat=7)))
    slopes = np.array([1, 0.6, -0.3, 0, 0, 0, 0])
    assert suffice.subspace_distance(suffice.AutoReduction().fit(X, X @ slopes), [slopes]) < 0.1


def test_a_censored_time():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(800, 5))
    life, end = rng.exponential(np.exp(X[:, 0])), rng.exponential(np.exp(X[:, 1]))
    y = np.rec.fromarrays([life <= end, np.minimum(life, end)])
    # The second column moves the observed time, but only by censoring it.
    assert suffice.subspace_distance(suffice.AutoReduction().fit(X, y), np.eye(5)[:1]) < 0.3


def test_replicates_in_groups_show_no_skill_on_noise():
    rng, source = np.random.default_rng(0), np.repeat(np.arange(40), 3)
    X = rng.normal(size=(40, 6))[source] + 0.05 * rng.normal(size=(120, 6))
    y = rng.normal(size=40)[source]
    for cv in (None, GroupKFold(4)):
        with pytest.warns(suffice.NoDirectionWarning):
            auto = suffice.AutoReduction(cv=cv).fit(X, y, groups=source)
        assert auto.comparison_.loss[0] > 0.8


def test_a_splitter_sets_the_held_out_rows():
    data = make_dataset("y0", 400, 4, random_state=0)
    auto = suffice.AutoReduction(cv=TimeSeriesSplit(3)).fit(data.X, data.y)
    assert (auto.dimension_, auto.comparison_.n_held_out) == (1, 300)


def test_max_time_cuts_the_search_short():
    data = make_dataset("rational", 20_000, 30, random_state=0)
    seconds = []
    for limit in (None, 0.02):
        began = time.process_time()
        auto = suffice.AutoReduction(max_time=limit).fit(data.X, data.y)
        seconds.append(time.process_time() - began)
        assert auto.dimension_ > 0
    assert seconds[1] < seconds[0] / 2
    with pytest.raises(ValueError, match="max_time must be a positive"):
        suffice.AutoReduction(max_time=0).fit(data.X, data.y)


def test_a_raw_table(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=600), "city": rng.choice(list("abc"), 600)})
    y = frame.x + 2.0 * (frame.city == "b") + 0.2 * rng.normal(size=600)
    frame.loc[::50, "x"] = np.nan
    auto = suffice.AutoReduction(target="mean").fit(frame, y)
    assert auto.feature_names_in_.tolist() == ["x", "city"]
    assert abs(np.corrcoef(auto.transform(frame)[:, 0], y)[0, 1]) > 0.95
    assert "city" in str(auto.summary())
    suffice.save(auto, tmp_path / "auto.json")
    for loaded in (suffice.load(tmp_path / "auto.json"), suffice.Scorer(tmp_path / "auto.json")):
        np.testing.assert_array_equal(loaded.transform(frame), auto.transform(frame))


def test_a_view_in_fewer_directions_than_y_needs_is_trained_for_that():
    X, y = load_digits(return_X_y=True)
    view = suffice.AutoReduction(2).fit(X[::2], y[::2].astype(str)).transform(X)
    plain = suffice.SIR(2).fit(X[::2], y[::2].astype(str)).transform(X)
    ours, theirs = (
        KNeighborsClassifier(15).fit(each[::2], y[::2]).score(each[1::2], y[1::2])
        for each in (view, plain)
    )
    assert ours > theirs + 0.05


def test_a_signal_too_faint_for_the_sample_is_found_in_all_rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(250_000, 4))
    y = 0.012 * X[:, 0] + rng.normal(size=len(X))
    fit = suffice.AutoReduction(target="mean").fit(X, y)
    assert fit.dimension_ == 1
    assert abs(fit.components_[0, 0]) > 0.85


def test_a_weak_trend_counts_towards_the_central_subspace():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 10))
    fit = suffice.AutoReduction().fit(X, X[:, 0] * (X[:, 0] + X[:, 1]) + rng.normal(size=3000))
    assert fit.dimension_ == 2
    assert suffice.subspace_distance(fit, np.eye(10)[:2]) < 0.4


def test_a_link_is_validated_on_the_scores_that_pad_a_search():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 12))
    y = X[:, 0] + 0.5 * rng.normal(size=100)
    few, ten = (
        suffice.ReducedRegressor(suffice.AutoReduction(d, target="mean"), link="kernel").fit(X, y)
        for d in (3, 10)
    )
    assert ten.link_losses_["kernel"] != pytest.approx(few.link_losses_["kernel"], rel=1e-3)
