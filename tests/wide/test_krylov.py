"""Krylov and AlternatingInverseRegression."""

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import rankdata
from sklearn.base import clone
from sklearn.cross_decomposition import PLSRegression
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import KFold, TimeSeriesSplit

import suffice
from estimators import assert_same_fit, correlated_sample
from oracles import wide_methods as oracle
from suffice import AlternatingInverseRegression, Krylov, subspace_distance
from suffice._data.inputs import read_rows
from suffice.validation import folds_of

ESTIMATORS = [
    Krylov(),
    Krylov(seed="slices"),
    Krylov(seed="ranks"),
    AlternatingInverseRegression(),
]
each_estimator = pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)


def wide_sample(n=100, p=400, seed=0):
    rng = np.random.default_rng(seed)
    X, factors = oracle.factor_sample(rng, n, p)
    return X * rng.uniform(0.3, 3, p) + 5, factors[:, 0] + 0.3 * rng.normal(size=n), factors


def explained(scores, targets):
    """The least share of a target's variance that the scores explain."""
    design = np.c_[np.ones(len(scores)), scores]
    return np.min(1 - np.linalg.lstsq(design, targets)[1] / (len(scores) * targets.var(axis=0)))


@pytest.mark.parametrize("shape", [(60, 3000), (300, 2500), (500, 40)])
@pytest.mark.parametrize("steps", [1, 2, 7, 20])
@pytest.mark.parametrize("scale", [True, False])
def test_the_covariance_seed_is_pls(shape, steps, scale):
    X, y, _ = wide_sample(*shape)
    fit = Krylov(1, n_steps=steps, scale=scale).fit(X, y)
    pls = PLSRegression(steps, scale=scale).fit(X, y)
    np.testing.assert_allclose(fit.coef_, pls.coef_, atol=1e-9 * np.abs(pls.coef_).max())
    np.testing.assert_allclose(
        (X @ fit.coef_.T + fit.intercept_).ravel(), pls.predict(X), atol=1e-8
    )
    assert subspace_distance(fit, pls.coef_) < 1e-7


@pytest.mark.parametrize("steps", [1, 3])
def test_each_seed_equals_its_definition(steps):
    X, y, factors = wide_sample()
    Z, slices = oracle.standardised(X), (rankdata(y).astype(int) - 1) // 20
    two = np.c_[y, 100 * factors[:, 1]]
    for estimator, response, seed in (
        (Krylov(1, seed="ranks"), np.round(y), oracle.rank_seed(Z, np.round(y))),
        (Krylov(2, seed="slices", n_slices=5), y, oracle.slice_seed(Z, slices, 2)),
        (Krylov(3), slices.astype(str), oracle.slice_seed(Z, slices, 3)),
        (Krylov(2), two, Z.T @ two),
    ):
        fit = estimator.set_params(n_steps=steps).fit(X, response)
        assert subspace_distance(fit, oracle.krylov(Z, seed, steps).T / X.std(axis=0)) < 1e-7


def test_all_steps_invert_the_covariance():
    X, y = correlated_sample(400, 8, 0)
    fit = Krylov(1, n_steps=100).fit(X, y)
    assert fit.n_steps_ == 8
    assert subspace_distance(fit, suffice.OLS(1).fit(X, y)) < 1e-8
    classes = np.digitize(y, [0, 2]).astype(str)
    assert_same_fit(Krylov(2, n_steps=8).fit(X, classes), suffice.SIR(2).fit(X, classes))


@pytest.mark.parametrize("d", [1, 2])
def test_alternation_with_all_steps_is_a_canonical_correlation(d):
    X, y = correlated_sample(1000, 6, 1)
    u = (rankdata(y) - 0.5) / 1000
    splines = np.c_[u, u**2, u**3, np.maximum(u[:, None] - [0.25, 0.5, 0.75], 0) ** 3]
    (left, factor), (right, _) = (np.linalg.qr(a - a.mean(axis=0)) for a in (X, splines))
    axes, correlations, _ = np.linalg.svd(left.T @ right)
    fit = AlternatingInverseRegression(d, n_steps=6, tol=1e-9, max_iter=1000).fit(X, y)
    assert subspace_distance(fit, np.linalg.solve(factor, axes[:, :d]).T) < 1e-6
    np.testing.assert_allclose(fit.eigenvalues_[:d], correlations[:d] ** 2)
    with pytest.warns(ConvergenceWarning):
        AlternatingInverseRegression(d, n_steps=6, tol=0, max_iter=1).fit(X, y)


@pytest.mark.parametrize("shape", [(100, 400), (2000, 8)], ids=["wide", "tall"])
@pytest.mark.parametrize("cv", [None, KFold(3), TimeSeriesSplit(2)], ids=repr)
def test_the_losses_are_those_of_pls_on_the_folds(shape, cv):
    X, y, _ = wide_sample(*shape)
    Z, fit = oracle.standardised(X), Krylov(cv=cv).fit(X, y)
    folds = list(cv.split(X)) if cv else [fold[:2] for fold in folds_of(read_rows(X, y))]

    def error(steps, train, test):
        if steps == 0:
            return np.sum((y[test] - y[train].mean()) ** 2)
        pls = PLSRegression(steps, scale=False).fit(Z[train], y[train])
        return np.sum((y[test] - pls.predict(Z[test])) ** 2)

    errors = np.array([sum(error(k, *fold) for fold in folds) for k in range(4)])
    np.testing.assert_allclose(fit.cv_losses_[:4], errors / errors[0])
    assert_same_fit(fit, Krylov(1, n_steps=fit.n_steps_).fit(X, y), 1e-7)
    assert fit.cv_losses_[fit.n_steps_] < 1.003 * fit.cv_losses_.min()


@each_estimator
def test_new_rows_get_the_index(estimator):
    X, y, factors = wide_sample(400, 2000)
    fit = clone(estimator).fit(X[:150], np.exp(y[:150] / 2))
    assert fit.dimension_ == 1
    assert explained(fit.transform(X[150:]), factors[150:, :1]) > 0.95


@pytest.mark.parametrize("estimator", ESTIMATORS[1::2], ids=repr)
def test_two_directions_and_classes(estimator):
    X, _, factors = wide_sample(1000, 1500)
    for y in (
        factors[:, 0] / (0.5 + (factors[:, 1] + 1.5) ** 2),
        np.array(list("abc"))[np.argmax(np.c_[factors[:, :2], np.zeros(1000)], axis=1)],
    ):
        fit = clone(estimator).fit(X[:500], y[:500])
        assert fit.dimension_ == 2
        assert explained(fit.transform(X[500:]), factors[500:, :2]) > 0.9


@each_estimator
def test_censored_times(estimator):
    X, y, factors = wide_sample(400, 600)
    end = np.random.default_rng(1).normal(size=400)
    survival = np.rec.fromarrays([y <= end, np.exp(np.minimum(y, end))])
    fit = clone(estimator).fit(X[:200], survival[:200])
    assert explained(fit.transform(X[200:])[:, 0], factors[200:, :1]) > 0.9


@each_estimator
@pytest.mark.parametrize("shape", [(60, 300), (200, 5)])
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_noise_has_dimension_zero(estimator, shape):
    rng = np.random.default_rng(2)
    fits = (
        clone(estimator).fit(rng.normal(size=shape), rng.normal(size=shape[0])) for _ in range(200)
    )
    assert np.mean([fit.dimension_ == 0 for fit in fits]) > 0.9


@each_estimator
def test_the_folds_ignore_the_order_of_rows_and_keep_copies_together(estimator):
    X, y, _ = wide_sample()
    y, rng = np.round(5 * y), np.random.default_rng(3)
    counts = rng.integers(0, 4, 100)
    rows = rng.permutation(np.arange(100).repeat(counts))
    weighted, repeated = clone(estimator).fit(X, y, counts), clone(estimator).fit(X[rows], y[rows])
    assert_same_fit(weighted, repeated, 1e-7)
    np.testing.assert_allclose(weighted.cv_losses_, repeated.cv_losses_)


def test_the_search_for_the_steps_passes_a_plateau():
    rng = np.random.default_rng(5)
    peaks = np.exp(-((np.linspace(0, 1, 500) - rng.random((15, 1))) ** 2) / 0.005)
    amounts = rng.lognormal(0, 0.3, (200, 15))
    X, y = amounts @ peaks + 0.002 * rng.normal(size=(200, 500)), amounts[:, 0]
    fit = Krylov().fit(X[:100], y[:100])
    assert (np.diff(fit.cv_losses_[: fit.n_steps_]) > 0).any()
    assert explained(fit.transform(X[100:]), y[100:, None]) > 0.9


def test_too_many_directions_point_to_the_steps():
    X, y, _ = wide_sample()
    with pytest.raises(ValueError, match=r"at most 1 direction.*n_steps"):
        Krylov(3).fit(X, y)
    with pytest.raises(ValueError, match="at most 1 direction from 2 classes"):
        Krylov(2, seed="slices").fit(X, y > 0)


@pytest.mark.parametrize("scale", [True, False])
def test_predictions_variances_and_vip_are_those_of_pls(scale, tmp_path):
    X, y, _ = wide_sample()
    fit, pls = Krylov(n_steps=4, scale=scale).fit(X, y), PLSRegression(4, scale=scale).fit(X, y)
    np.testing.assert_allclose(fit.predict(X + 1), pls.predict(X + 1))
    np.testing.assert_allclose(fit.predict(sparse.csr_array(X)), pls.predict(X))
    assert fit.score(X, y) == pytest.approx(pls.score(X, y)) == fit.y_variance_ratio_.sum()
    squares = np.sum(pls.x_scores_**2, axis=0)
    total = 99 * (X.shape[1] if scale else X.var(axis=0, ddof=1).sum())
    np.testing.assert_allclose(fit.x_variance_ratio_, squares * (pls.x_loadings_**2).sum(0) / total)
    of_y = squares * pls.y_loadings_[0] ** 2
    np.testing.assert_allclose(fit.vip_**2, X.shape[1] * pls.x_weights_**2 @ of_y / of_y.sum())
    suffice.save(fit, tmp_path / "pls")
    np.testing.assert_allclose(suffice.Scorer(tmp_path / "pls").predict(X), fit.predict(X))
    assert "Variance explained" in str(fit.summary())


@pytest.mark.parametrize("shape", [(100, 400), (30, 2000), (3000, 12)])
@pytest.mark.parametrize("steps", [3, "auto"])
@pytest.mark.parametrize("scale", [True, False])
def test_the_distance_is_from_t2_and_q_in_the_span_of_the_weights(shape, steps, scale):
    X, y = correlated_sample(*shape, 0)
    new = correlated_sample(*shape, 1)[0][:9]
    fit = Krylov(1, n_steps=steps, max_steps=4, scale=scale).fit(X, y)
    pls = PLSRegression(fit.n_steps_, scale=scale).fit(X, y)
    old, z = ((each - X.mean(axis=0)) / (X.std(axis=0) if scale else 1) for each in (X, new))
    known, t = old @ pls.x_weights_, z @ pls.x_weights_
    t2 = np.mean(t @ np.linalg.inv(known.T @ known / len(X)) * t, axis=1)
    q = (np.sum(z**2, axis=1) - np.sum(t**2, axis=1)) * len(X) / (np.sum(old**2) - np.sum(known**2))
    np.testing.assert_allclose(fit.distance(new), np.sqrt(np.maximum(t2, q)), rtol=1e-6)


@pytest.mark.parametrize(
    "estimator",
    [Krylov(), Krylov(2, seed="slices", n_steps=30), AlternatingInverseRegression()],
    ids=repr,
)
def test_the_distance_sees_a_fault_that_the_scores_miss_and_is_served(estimator, tmp_path):
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(300, 3))
    X = factors @ rng.normal(size=(3, 60)) + 0.1 * rng.normal(size=(300, 60))
    fit = estimator.fit(X[:200], factors[:200, 0] + 0.1 * rng.normal(size=200))
    spike = 20 * (np.eye(60)[7] - np.linalg.pinv(fit.components_) @ fit.components_[:, 7])
    sound, faulty = fit.distance(X[200:]), fit.distance(X[200:] + spike)
    assert 0.8 < np.median(sound) < 1.4
    assert np.quantile(sound, 0.95) < faulty.min()
    assert 0 < fit.x_variance_ratio_.sum() < 1 + 1e-6
    np.testing.assert_array_equal(fit.distance(sparse.csr_array(X[200:])), sound)
    suffice.save(fit, path := tmp_path / "model.json")
    for other in suffice.load(path), suffice.Scorer(path):
        np.testing.assert_array_equal(other.distance(X[200:]), sound)


def test_only_pls_predicts():
    X, y, factors = wide_sample()
    assert Krylov().fit(X, factors[:, :2]).predict(X).shape == (100, 2)
    assert not hasattr(Krylov(seed="ranks"), "predict")
    assert not hasattr(Krylov().fit(X, np.where(y > 0, "a", "b")), "predict")


@pytest.mark.parametrize("estimator", [Krylov(), AlternatingInverseRegression()], ids=repr)
def test_many_classes_give_the_axes_of_the_class_means(estimator):
    rng = np.random.default_rng(0)
    y = np.arange(2400) % 600
    X = rng.normal(size=(2400, 80))
    X[:, :3] += 2 * rng.normal(size=(600, 3))[y]
    fit = clone(estimator).fit(X, y.astype(str))
    assert fit.dimension_ == 3
    Z = oracle.standardised(X)
    exact = oracle.krylov(Z, oracle.slice_seed(Z, y, 3), fit.n_steps_).T / X.std(axis=0)
    assert subspace_distance(fit, exact) < 0.1 * subspace_distance(exact, np.eye(80)[:3])


@each_estimator
def test_a_tall_x_gives_what_its_rows_give_one_by_one(estimator):
    X, y, _ = wide_sample(3000, 10)
    X, weights = np.c_[X, X[:, 0], np.ones(3000)], np.random.default_rng(0).random(3000)
    # A sparse X is never replaced by fewer rows.
    dense, by_rows = (clone(estimator).fit(x, y, weights) for x in (X, sparse.csc_array(X)))
    assert_same_fit(dense, by_rows, 1e-7)
    np.testing.assert_allclose(dense.vip_, by_rows.vip_, atol=1e-7)
