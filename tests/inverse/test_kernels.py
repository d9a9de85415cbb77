"""Each kernel against its plain NumPy definition, its identities and its known subspaces."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import suffice
from estimators import CLASSICAL, SLICED, assert_same_fit, correlated_sample, over
from oracles import moment_methods as oracle
from suffice.datasets import make_dataset


def oracle_kernel(estimator, z, y):
    if isinstance(estimator, suffice.CumulativeSlicing):
        return oracle.cumulative(z, y, estimator.kind)
    if isinstance(estimator, suffice.PHD):
        return oracle.phd(z, y, estimator.residuals)
    if isinstance(estimator, suffice.OLS):
        return oracle.ols(z, y)
    slices = np.searchsorted(estimator.slice_edges_, y)
    if isinstance(estimator, suffice.SIRAlpha):
        return oracle.sir_alpha(z, slices, estimator.alpha)
    kernels = {
        suffice.SIR: oracle.sir,
        suffice.SAVE: oracle.save,
        suffice.SIRII: oracle.sir_ii,
        suffice.DirectionalRegression: oracle.directional_regression,
    }
    return kernels[type(estimator)](z, slices)


def assert_matches_oracle(estimator, X, y):
    z, root = oracle.whiten(X, estimator.shrinkage_)
    values, directions = oracle.solve(oracle_kernel(estimator, z, y), root)
    np.testing.assert_allclose(estimator.eigenvalues_, values, atol=1e-10 * abs(values[0]))
    for ours, theirs in zip(estimator.components_, directions, strict=False):
        np.testing.assert_allclose(ours, np.sign(ours @ theirs) * theirs, atol=1e-8)


@over(CLASSICAL)
@pytest.mark.parametrize(("n", "p"), [(40, 1), (97, 3), (131, 8), (150, 13), (120, 27)])
@pytest.mark.parametrize("decimals", [12, 1, -1], ids=["continuous", "ties", "discrete"])
def test_matches_definition(make, n, p, decimals):
    X, y = correlated_sample(n, p, seed=n)
    y = np.round(y * 4, decimals)
    assert_matches_oracle(make().fit(X, y), X, y)


@over(CLASSICAL)
@pytest.mark.parametrize(("n", "p"), [(130, 6), (20, 26)])
@pytest.mark.parametrize("shrinkage", [0.3, 1.0, "auto"])
def test_shrinkage_matches_definition(make, n, p, shrinkage):
    X, y = correlated_sample(n, p, seed=1)
    assert_matches_oracle(make(shrinkage=shrinkage).fit(X, y), X, y)


@pytest.mark.parametrize(
    ("estimator", "n", "p"),
    [
        (suffice.SIR(9), 30_011, 21),
        (suffice.SIR(40, n_slices=100), 5000, 300),
        (suffice.SAVE(5), 30_011, 21),
        (suffice.SAVE(150, n_slices=3), 3000, 150),
        (suffice.PHD(4), 9001, 64),
        (suffice.PHD(4, residuals=True), 4000, 270),
        (suffice.CumulativeSlicing(2, kind="save", n_slices=2), 2500, 17),
    ],
    ids=str,
)
def test_matches_definition_across_blocks_and_threads(estimator, n, p):
    X, y = correlated_sample(n, p, seed=2)
    assert_matches_oracle(estimator.fit(X, y), X, y)


def test_automatic_shrinkage_is_oas_on_the_correlations():
    from sklearn.covariance import oas

    X, y = correlated_sample(60, 30, seed=3)
    expected = oas((X - X.mean(axis=0)) / X.std(axis=0))[1]
    assert suffice.SIR(1, shrinkage="auto").fit(X, y).shrinkage_ == pytest.approx(expected)


def test_sir_alpha_joins_its_parents():
    X, y = correlated_sample(400, 6, seed=4)
    alpha = {a: suffice.SIRAlpha(2, alpha=a).fit(X, y) for a in (0, 0.5, 1)}
    np.testing.assert_allclose(2 * alpha[0.5].eigenvalues_, suffice.SAVE(2).fit(X, y).eigenvalues_)
    assert_same_fit(alpha[1], suffice.SIRII(2).fit(X, y))
    sir = suffice.SIR(2, n_slices=5).fit(X, y)
    np.testing.assert_allclose(alpha[0].eigenvalues_, sir.eigenvalues_**2, atol=1e-12)


@pytest.mark.parametrize("n_slices", [2, 4, 7])
def test_sir_has_eigenvalues_from_0_to_1_and_a_rank_below_the_slices(n_slices):
    X, _ = correlated_sample(70, 9, seed=n_slices)
    values = suffice.SIR(1, n_slices=n_slices).fit(X, X[:, 0]).eigenvalues_
    assert 0 <= values.min() <= values.max() <= 1
    assert np.sum(values > 1e-12) == n_slices - 1


@pytest.mark.parametrize("residuals", [False, True])
def test_phd_of_a_quadratic_form_in_normal_x_is_twice_its_matrix(residuals):
    X, A = np.random.default_rng(0).normal(size=(400_000, 3)), np.array([1, -0.5, 0])
    y = X**2 @ A
    fit = suffice.PHD(2, residuals=residuals).fit(X, y)
    np.testing.assert_allclose(fit.eigenvalues_ * y.std(), 2 * A, atol=0.03)
    np.testing.assert_allclose(fit.components_, np.eye(2, 3), atol=0.02)


def test_sir_on_classes_is_linear_discriminant_analysis():
    X, y = correlated_sample(500, 7, seed=5)
    classes = np.digitize(y, np.quantile(y, [0.2, 0.7]))
    lda = LinearDiscriminantAnalysis().fit(X, classes)
    assert suffice.subspace_distance(suffice.SIR(2).fit(X, classes), lda.scalings_.T) < 1e-10


@over(CLASSICAL)
def test_affine_equivariance(make):
    X, y = correlated_sample(300, 6, seed=6)
    A = np.random.default_rng(0).normal(size=(6, 6))
    plain, mapped = make().fit(X, y), make().fit(X @ A + 7, y)
    assert suffice.subspace_distance(plain, mapped.components_ @ A.T) < 1e-9
    np.testing.assert_allclose(plain.eigenvalues_, mapped.eigenvalues_, atol=1e-10)


@over(SLICED)
def test_increasing_maps_of_y_change_nothing(make):
    X, y = correlated_sample(301, 6, seed=7)
    assert_same_fit(make().fit(X, y), make().fit(X, np.exp(y / 3)))


# Mean squared cosine over 100 samples with n = 500, p = 5 and 5 slices, for SIR, SAVE, DR and pHd.
# Figures near d / p are chance: the method is blind to that model.
RECOVERY = {
    "y1": (0.997, 0.997, 0.997, 0.19),
    "y2": (0.40, 0.90, 0.90, 0.91),
    "y3": (0.97, 0.96, 0.975, 0.54),
    "y4": (0.997, 0.996, 0.996, 0.22),
    "squares": (0.40, 0.985, 0.985, 0.78),
    "parabola": (0.18, 0.99, 0.99, 0.99),
}


@pytest.mark.parametrize("model", RECOVERY)
def test_recovery_and_blind_spots(model):
    samples = [make_dataset(model, 500, 5, random_state=seed) for seed in range(100)]
    d, n_slices = len(samples[0].basis), 6 if model == "y4" else 5
    sliced = (suffice.SIR, suffice.SAVE, suffice.DirectionalRegression)
    estimators = [*(kind(d, n_slices=n_slices) for kind in sliced), suffice.PHD(d, residuals=True)]
    for estimator, expected in zip(estimators, RECOVERY[model], strict=True):
        angles = [suffice.principal_angles(estimator.fit(s.X, s.y), s.basis) for s in samples]
        assert np.mean(np.cos(angles) ** 2) == pytest.approx(
            expected, abs=0.03 if expected >= 0.9 else 0.08
        )


@pytest.mark.parametrize(
    ("estimator", "model"),
    [
        (suffice.OLS(1), "y4"),
        (suffice.SIRII(2), "squares"),
        (suffice.SIRAlpha(2, alpha=0.2), "rational"),
        (suffice.PHD(2), "y2"),
        (suffice.CumulativeSlicing(2), "rational"),
        (suffice.CumulativeSlicing(2, kind="save"), "squares"),
        (suffice.CumulativeSlicing(3, kind="dr"), "three_index"),
    ],
    ids=str,
)
def test_consistency(estimator, model):
    data = make_dataset(model, 200_000, 6, random_state=0)
    assert suffice.subspace_distance(estimator.fit(data.X, data.y), data.basis) < 0.08
