"""SparseSIR, SparseMAVE, Sparse and their selection frequencies."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import linprog
from scipy.stats import chi2
from sklearn.base import clone
from sklearn.linear_model import lasso_path

import suffice
from estimators import assert_same_fit, correlated_sample, linear_sample
from oracles.wide_methods import standardised
from suffice import Sparse, SparseMAVE, SparseSIR, selection_frequencies, subspace_distance
from wide_accuracy import KERNEL_MODELS, SIR_MODELS, autoregressive, blocks, draw, genotypes, skewed

PENALTIES = ["lasso", "adaptive_lasso", "scad", "dantzig"]
each_kind = pytest.mark.parametrize("kind", [SparseSIR, SparseMAVE, Sparse])
pytestmark = pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")


def recovery(estimator, model, runs):
    """The share of runs that keep every true column, and the mean false count and error."""
    results = []
    for seed in range(runs):
        X, y, basis = draw(model, 500 + seed)
        fit, true = clone(estimator).fit(X, y), basis.any(axis=0)
        np.testing.assert_array_equal(fit.components_.any(axis=0), fit.support_)
        error = subspace_distance(fit, basis)
        results.append([fit.support_[true].all(), fit.support_[~true].sum(), error])
    return np.mean(results, axis=0)


def classes_sample(count, seed=0):
    """Z, labels, and orthonormal scores of unit variance that span their indicators."""
    rng = np.random.default_rng(seed)
    X = autoregressive(rng, 90, 400, 0.8)
    labels = np.argmax(np.c_[X[:, [10, 200]][:, : count - 1], rng.normal(size=90)], axis=1)
    scores = np.linalg.qr(standardised(np.eye(count)[labels][:, 1:]))[0] * 90**0.5
    return standardised(X), labels, scores


def coefficients_of(fit):
    """As (n_alphas, n_features, n_directions)."""
    full = np.zeros((*fit.path_coefs_.shape[:2], fit.n_features_in_))
    full[:, :, fit.path_features_] = fit.path_coefs_
    return full.transpose(0, 2, 1)


def test_five_columns_among_5000():
    complete, false, error = recovery(SparseSIR(), SIR_MODELS[0], 30)
    assert complete >= 0.9
    assert false < 1
    assert error < 0.2


@pytest.mark.parametrize(
    "model",
    [
        ("linear", blocks, 200, 2000, [4]),
        ("spread", autoregressive, 500, 1000, [3]),
        ("binary", autoregressive, 300, 1000, [4]),
        ("censored", autoregressive, 300, 1000, [4]),
        ("product", autoregressive, 500, 1000, [2, 2]),
        ("classes", autoregressive, 400, 1000, [2, 2]),
        ("linear", autoregressive, 1000, 500, [80]),
    ],
    ids=lambda model: model[0],
)
def test_other_models(model):
    complete, false, error = recovery(SparseSIR(), model, 8)
    assert complete >= 0.75
    assert false < 1 + 0.05 * sum(model[-1])
    assert error < 0.4


@pytest.mark.parametrize("penalty", PENALTIES)
def test_each_penalty_selects(penalty):
    for model in ("exp", autoregressive, 200, 800, [5]), ("classes", blocks, 500, 200, [1, 1]):
        complete, false, _ = recovery(SparseSIR(penalty=penalty), model, 2)
        assert (complete, false <= 1) == (1, True)


@pytest.mark.parametrize("shape", [(100, 1000), (300, 5)])
@pytest.mark.parametrize("classes", [0, 4])
def test_noise_selects_nothing(shape, classes):
    rng, empty = np.random.default_rng(0), []
    for _ in range(150):
        y = rng.integers(classes, size=shape[0]) if classes else rng.normal(size=shape[0])
        fit = SparseSIR().fit(rng.normal(size=shape), y)
        assert fit.support_.any() == (fit.dimension_ > 0)
        empty.append(fit.dimension_ == 0)
    assert np.mean(empty) >= 0.9


@pytest.mark.parametrize("link", ["noise", "rare noise"])
def test_outliers_in_x_are_not_taken_for_signal(link):
    samples = (draw((link, skewed, 200, 2000, []), seed)[:2] for seed in range(30))
    assert sum(SparseSIR().fit(X, y).support_.any() for X, y in samples) <= 4


def test_rare_words_are_not_taken_for_signal():
    rng = np.random.default_rng(0)
    common = rng.random((3000, 10)) * (rng.random((3000, 10)) < 0.2)
    rare = sparse.random(3000, 20_000, 0.003, random_state=rng)
    y = common.sum(axis=1) + 0.3 * rng.normal(size=3000)
    fit = SparseSIR().fit(sparse.hstack([sparse.csc_matrix(common), rare]), y)
    assert fit.support_[:10].all()
    assert fit.support_[10:].sum() <= 3


def test_discrete_columns_bring_no_second_direction():
    samples = (draw(("linear", genotypes, 300, 200, [5]), seed)[:2] for seed in range(20))
    assert sum(SparseSIR().fit(X, y).dimension_ == 1 for X, y in samples) >= 18


@pytest.mark.parametrize(("link", "counts"), [("exp", [4]), ("rational", [2, 2])])
def test_skewed_columns_bring_no_further_direction(link, counts):
    samples = (draw((link, skewed, 1000, 100, counts), seed)[:2] for seed in range(20))
    assert sum(SparseSIR().fit(X, y).dimension_ == len(counts) for X, y in samples) >= 18


def test_the_result_is_sir_on_the_selected_columns():
    X, y, _ = draw(("product", autoregressive, 500, 600, [2, 2]), 0)
    fit = SparseSIR().fit(X, y)
    plain = suffice.SIR(2).fit(X[:, fit.support_], y)
    np.testing.assert_allclose(fit.components_[:, fit.support_], plain.components_, atol=1e-9)
    np.testing.assert_allclose(fit.eigenvalues_[:4], plain.eigenvalues_[:4], atol=1e-9)


@pytest.mark.parametrize("penalty", PENALTIES)
def test_no_penalty_gives_the_plain_method(penalty):
    X, y = correlated_sample(400, 6, 0)
    assert_same_fit(SparseSIR(2, penalty=penalty, alpha=0).fit(X, y), suffice.SIR(2).fit(X, y))
    plain = suffice.SAVE(2)
    assert_same_fit(Sparse(plain, penalty=penalty, alpha=0).fit(X, y), plain.fit(X, y))
    fit = SparseMAVE(2, penalty=penalty, alpha=0).fit(X, y)
    assert subspace_distance(fit, suffice.MAVE(2).fit(X, y)) < 1e-6


def test_the_lasso_path_equals_scikit_learns():
    Z, labels, scores = classes_sample(2)
    fit = SparseSIR(penalty="lasso").fit(Z, labels)
    expected = lasso_path(Z, scores[:, 0], alphas=fit.alphas_, tol=1e-12, max_iter=10**5)[1].T
    assert fit.alphas_[0] == pytest.approx(np.abs(Z.T @ scores).max() / 90)
    assert np.count_nonzero(expected[-1]) > 30
    np.testing.assert_allclose(np.abs(coefficients_of(fit)[:, :, 0]), np.abs(expected), atol=1e-5)
    fixed = SparseSIR(penalty="lasso", alpha=fit.alphas_[9]).fit(Z, labels)
    np.testing.assert_array_equal(fixed.support_, expected[9] != 0)


@pytest.mark.parametrize("penalty", ["lasso", "scad"])
def test_whole_rows_meet_the_optimality_conditions(penalty):
    Z, labels, scores = classes_sample(3)
    fit = SparseSIR(2, penalty=penalty, force=[5]).fit(Z, labels)
    path = coefficients_of(fit)

    def slopes(B, alpha):
        """The gradient of the penalty at the active rows."""
        active = B.any(axis=1)
        sizes = np.linalg.norm(B[active], axis=1, keepdims=True)
        rate = alpha if penalty == "lasso" else np.clip((3.7 * alpha - sizes) / 2.7, 0, alpha)
        return active, (np.flatnonzero(active) != 5)[:, None] * rate * B[active] / sizes

    # One knot reveals which combinations of the scores the path regresses.
    active, gradient = slopes(path[-1], fit.alphas_[-1])
    needed = 90 * gradient + Z[:, active].T @ Z @ path[-1]
    responses = scores @ np.linalg.lstsq(Z[:, active].T @ scores, needed)[0]
    for alpha, B in zip(fit.alphas_, path, strict=True):
        pulls = Z.T @ (responses - Z @ B) / 90
        active, gradient = slopes(B, alpha)
        np.testing.assert_allclose(pulls[active], gradient, atol=1e-5)
        assert np.linalg.norm(pulls[~active], axis=1).max() <= alpha + 1e-5


def test_the_dantzig_path_solves_the_whole_programme():
    Z, labels, scores = classes_sample(2)
    Z = Z[:, :250]
    fit = SparseSIR(penalty="dantzig").fit(Z, labels)
    S, cross = Z.T @ Z / 90, Z.T @ scores[:, 0] / 90
    for knot in (3, -1):
        alpha, b = fit.alphas_[knot], coefficients_of(fit)[knot, :, 0]
        bounds = np.r_[alpha + cross, alpha - cross]
        best = linprog(np.ones(500), np.block([[S, -S], [-S, S]]), bounds)
        assert np.abs(b).sum() == pytest.approx(best.fun, rel=1e-6)
        assert np.abs(cross - S @ b * np.sign(b @ cross)).max() < alpha + 1e-6


def test_the_criterion_equals_its_definition():
    Z, labels, scores = classes_sample(3)
    fit = SparseSIR(1).fit(Z, labels)
    count = fit.support_.sum()
    k = np.arange(1, count + 1)
    freedom = np.where(k == 1, 2, 1)
    costs = chi2.isf(0.05 * k / 800, freedom) * 90 / (90 - k - (freedom + 1) / 2)
    correlation = np.linalg.norm(np.linalg.qr(Z[:, fit.support_])[0].T @ scores, 2) / 90**0.5
    expected = 90 * np.log(1 - correlation**2) + costs.sum()
    assert fit.path_criteria_.min() == pytest.approx(expected)
    assert fit.alphas_[fit.path_criteria_.argmin()] == fit.alpha_


@pytest.mark.parametrize("name", KERNEL_MODELS)
def test_any_kernel_method(name):
    estimator = getattr(suffice, name)(len(KERNEL_MODELS[name][-1]))
    complete, false, error = recovery(Sparse(estimator), KERNEL_MODELS[name], 10)
    assert complete >= 0.9
    assert false < 1
    assert error < 0.3


def test_wrappers_and_forward_methods_can_be_made_sparse():
    X, y, basis = draw(("censored", autoregressive, 500, 12, [3]), 1)
    for estimator, response in (
        (suffice.Censored(), np.rec.fromarrays([y[:, 1] == 1, y[:, 0]])),
        (suffice.MAVE(1), X @ basis[0] + np.log(y[:, 0])),
        (suffice.LAD(1), X @ basis[0] + np.log(y[:, 0])),
    ):
        np.testing.assert_array_equal(Sparse(estimator).fit(X, response).support_, basis[0] != 0)


@pytest.mark.parametrize(
    ("model", "target"),
    [
        (("square", autoregressive, 300, 500, [2]), "mean"),
        (("sum", autoregressive, 400, 30, [2, 2]), "mean"),
        (("spread", autoregressive, 400, 100, [2]), "central"),
        (("classes", autoregressive, 400, 100, [1, 1]), "mean"),
        (("censored", autoregressive, 300, 500, [3]), "mean"),
    ],
    ids=lambda value: value[0],
)
def test_sparse_mave(model, target):
    complete, false, error = recovery(SparseMAVE(target=target), model, 3)
    assert (complete, false <= 1, error < 0.3) == (1, True, True)


@pytest.mark.parametrize("target", ["mean", "central"])
def test_sparse_mave_keeps_many_true_columns(target):
    X, y, basis = draw(("linear", autoregressive, 300, 1000, [25]), 0)
    assert SparseMAVE(target=target).fit(X, y).support_[basis[0] != 0].all()


@pytest.mark.parametrize(("bend", "columns"), [(0, [3, 10]), (0.2, [3, 5, 10])])
def test_sparse_mave_on_many_rows_finds_a_weak_direction_and_no_other(bend, columns):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(8000, 30))
    y = X[:, 3] - X[:, 10] + bend * X[:, 5] ** 2 + rng.normal(size=8000)
    fit = SparseMAVE().fit(X, y)
    assert fit.get_support(indices=True).tolist() == columns
    assert fit.dimension_ == len(columns) - 1


@pytest.mark.parametrize("kind", [SparseMAVE, Sparse])
def test_the_others_find_nothing_in_noise(kind):
    rng = np.random.default_rng(1)
    fits = [kind().fit(rng.normal(size=(150, 30)), rng.normal(size=150)) for _ in range(15)]
    assert sum(fit.support_.any() for fit in fits) <= 2


@each_kind
@pytest.mark.parametrize("penalty", PENALTIES)
def test_forced_columns(kind, penalty):
    X, y = linear_sample(p=8)
    frame = pd.DataFrame(X).add_prefix("g").assign(g6=1.0)
    fit = kind(penalty=penalty, force=["g7", "g6", 1]).fit(frame, y)
    assert fit.get_support(indices=True).tolist() == [0, 1, 6, 7]
    assert fit.components_[0, 7] != 0
    assert coefficients_of(fit)[:, 7].all()


@each_kind
def test_forced_columns_stay_when_nothing_is_found(kind):
    X, y = linear_sample(p=8)
    fit = kind(force=[2]).fit(X[:, 2:], y)
    assert (fit.dimension_, fit.get_support(indices=True).tolist()) == (0, [2])


@each_kind
def test_the_limits_on_the_selection(kind):
    X, y = linear_sample(p=8)
    assert kind(max_features=1).fit(X, y).support_.sum() == 1
    assert kind(n_components=3).fit(X, y).support_.sum() >= 3
    fit = kind(alpha=100).fit(X, y)
    assert (fit.dimension_, fit.support_.sum(), fit.alphas_.tolist()) == (0, 0, [100])
    for options, text in (
        ({"alpha": -1}, "alpha must be at least 0"),
        ({"alpha": np.inf}, "alpha must be finite"),
        ({"alpha": 0, "max_features": 3}, "keeps more than 3"),
        ({"alpha": 100, "n_components": 1}, "Lower alpha"),
        ({"level": 0}, "level"),
        ({"penalty": "ridge"}, "penalty must be one of"),
        ({"force": ["age"]}, "force holds 'age'"),
        ({"force": [0, 1], "max_features": 1}, "max_features is 1"),
        ({"n_components": 9}, "n_components"),
    ):
        with pytest.raises(ValueError, match=text):
            kind(**options).fit(X, y)


@each_kind
@pytest.mark.parametrize("penalty", PENALTIES)
def test_a_duplicate_is_not_selected(kind, penalty):
    X, y = linear_sample()
    fit = kind(penalty=penalty).fit(np.c_[X, X[:, 0], -3 * X[:, 1]], y)
    assert fit.support_.sum() == 2
    assert abs(np.corrcoef(fit.transform(np.c_[X, X[:, 0], -3 * X[:, 1]]).T, y)[0, 1]) > 0.97


@each_kind
def test_a_perfect_predictor(kind):
    X, y = linear_sample(p=20)
    X[:, 9] = y > 0
    assert kind().fit(X, y > 0).get_support(indices=True).tolist() == [9]


def test_censored_as_a_wrapper_and_bad_events():
    X, y, _ = draw(("censored", autoregressive, 300, 1000, [3]), 0)
    assert_same_fit(suffice.Censored(SparseSIR()).fit(X, y), SparseSIR().fit(X, y), 0)
    assert_same_fit(
        suffice.Censored(suffice.Krylov(1)).fit(X, y), suffice.Krylov(1, seed="ranks").fit(X, y), 0
    )
    assert_same_fit(SparseSIR().fit(X, y * [1, 0] + [0, 1]), SparseSIR().fit(X, y[:, 0]))
    for bad, text in ((y * [1, 0], "Every time in y is censored"), (y * 2, "1 for an event")):
        with pytest.raises(ValueError, match=text):
            SparseSIR().fit(X, bad)


def test_a_label_for_each_row_is_refused():
    X, y = linear_sample()
    with pytest.raises(ValueError, match="two rows for each class"):
        SparseSIR().fit(X, y.astype(str))


def test_invalid_intervals_are_refused():
    X, y = linear_sample(50, 100)
    for estimator, text in (SparseSIR(1), "selects columns"), (suffice.Krylov(1), "is biased"):
        with pytest.raises(ValueError, match=text):
            suffice.infer(estimator, X, y, method="bootstrap")


def test_the_summary_lists_only_the_selected_columns():
    X, y = linear_sample(p=2000)
    text = str(SparseSIR().fit(X, y).summary())
    assert ("Selected: 2" in text, text.count("\nx")) == (True, 4)


@pytest.mark.parametrize("estimator", [SparseSIR(), Sparse(), suffice.SIRS(2)], ids=repr)
def test_frequencies(estimator):
    X, y = linear_sample(p=30)
    frame = pd.DataFrame(X).add_prefix("g")
    result = selection_frequencies(estimator, frame, y, n_resamples=20)
    assert (result.frequencies[:2] == 1).all()
    assert result.stable(0.4).tolist() == [0, 1]
    assert result.to_frame().feature[:2].tolist() == ["g0", "g1"]
    again = selection_frequencies(estimator, X, y, n_resamples=20)
    np.testing.assert_array_equal(again.frequencies, result.frequencies)
    assert not hasattr(estimator, "support_")


def test_frequencies_name_bad_input():
    X, y = linear_sample()
    with pytest.raises(TypeError, match="must select columns"):
        selection_frequencies(suffice.SIR(), X, y)
    with pytest.raises(ValueError, match="y is constant"):
        selection_frequencies(SparseSIR(), X, 0 * y)
    with pytest.raises(ValueError, match="fraction"):
        selection_frequencies(SparseSIR(), X, y, fraction=1)
