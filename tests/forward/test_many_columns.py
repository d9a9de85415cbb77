"""Shrinkage, many classes, and known gradients of few rows."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from estimators import FORWARD, over
from suffice import subspace_distance


def spectra(n, p, seed=0):
    """Six factors of falling size under many columns; y is curved in the fourth."""
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(n, 6))
    X = factors * 0.6 ** np.arange(6) @ rng.normal(size=(6, p)) + 0.05 * rng.normal(size=(n, p))
    return X, np.exp(factors[:, 3] / 2) + 0.1 * rng.normal(size=n), factors[:, 3]


@over(FORWARD)
@pytest.mark.parametrize("p", [30, 400])
def test_shrinkage_is_a_fit_to_the_principal_scores(make, p):
    X, y, _ = spectra(150, p)
    X *= np.logspace(-4, 4, p)
    fit = make(shrinkage=7).fit(X, y)
    chain = make_pipeline(StandardScaler(), PCA(7, svd_solver="full"), make()).fit(X, y)
    scores, expected = fit.transform(X), chain.transform(X)
    np.testing.assert_allclose(scores * np.sign(scores.T @ expected), expected, atol=1e-3)
    slopes = np.linalg.lstsq(scores, X - X.mean(axis=0))[0]
    np.testing.assert_allclose(fit.reconstruction_ / fit.scale_, slopes / X.std(axis=0), atol=1e-8)
    assert fit.n_principal_ == 7


@over([suffice.MAVE(), suffice.DMAVE(), suffice.OPG()], n_components="auto", shrinkage="auto")
@pytest.mark.parametrize("p", [90, 2000])
def test_shrinkage_is_chosen_by_held_out_loss(make, p):
    X, y, index = spectra(1100, p)
    fit = make().fit(X[:100], y[:100])
    assert fit.dimension_ == 1
    assert 4 <= fit.n_principal_ <= 30
    assert abs(np.corrcoef(fit.transform(X[100:]).T, index[100:])[0, 1]) > 0.99
    assert f"first {fit.n_principal_} principal" in str(fit.summary())


def test_shrinkage_keeps_a_signal_in_the_last_component():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 20))
    X[:, 1] = X[:, 0] + 0.01 * X[:, 1]
    fit = suffice.MAVE(shrinkage="auto").fit(X, 100 * (X[:, 1] - X[:, 0]) + rng.normal(size=600))
    assert (fit.dimension_, fit.n_principal_) == (1, 20)


@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_shrinkage_finds_nothing_in_wide_noise():
    rng, model = np.random.default_rng(0), suffice.MAVE(shrinkage="auto")
    found = [
        model.fit(rng.normal(size=(40, 200)), rng.normal(size=40)).dimension_ for _ in range(60)
    ]
    assert np.mean(np.equal(found, 0)) >= 0.9


def test_shrinkage_with_weights_a_start_and_a_constant_column():
    X, y, _ = spectra(120, 200)
    X[:, 5], counts = 0.1, np.random.default_rng(0).integers(3, size=120)
    fit = suffice.MAVE(1, shrinkage=6).fit(X, y, counts)
    copies = suffice.MAVE(1, shrinkage=6).fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert subspace_distance(fit, copies) < 1e-5
    assert fit.components_[0, 5] == 0
    started = suffice.MAVE(init=fit.components_, shrinkage=6).fit(X, y, counts)
    assert subspace_distance(fit, started) < 0.05
    with pytest.raises(ValueError, match="too few for 3 directions"):
        suffice.MAVE(3, shrinkage=2).fit(X, y)
    with pytest.raises(ValueError, match='shrinkage="auto"'):
        suffice.MAVE().fit(X, y)


def classes(count, shift, seed=0):
    rng, y = np.random.default_rng(seed), np.arange(count).repeat(6)
    X = rng.normal(size=(len(y), 12))
    X[:, :2] += shift * rng.normal(size=(count, 2))[y]
    return X, y.astype(str)


@pytest.mark.parametrize(
    ("method", "count"),
    [
        (suffice.DMAVE, 10_000),
        (suffice.SlicedRegression, 500),
        (suffice.KernelDiscriminant, 150),
        (suffice.KullbackLeibler, 500),
        (suffice.EfficientScore, 500),
    ],
)
def test_many_classes(method, count):
    X, y = classes(count, 1.5)
    fit = method().fit(X, y)
    assert fit.dimension_ == 2
    # These classes are normal with one covariance, so SIR is the maximum likelihood estimate.
    best = subspace_distance(suffice.SIR(2).fit(X, y), np.eye(12)[:2])
    assert subspace_distance(fit, np.eye(12)[:2]) < 1.5 * best


@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_many_classes_of_noise_have_dimension_zero():
    found = [suffice.DMAVE().fit(*classes(120, 0, seed)).dimension_ for seed in range(20)]
    assert np.count_nonzero(found) <= 2


@pytest.mark.parametrize("n", [5, 200])
def test_gradients_of_several_outputs_and_of_few_rows(n):
    rng = np.random.default_rng(0)
    X, basis = rng.uniform(-1, 1, (n, 50)), rng.normal(size=(2, 50))
    gradients = np.cos(X @ basis.T)[:, :, None] * basis
    both, one = (suffice.OPG().fit(X, gradients=g) for g in (gradients, gradients[:, 0]))
    assert subspace_distance(both, basis) < 1e-9
    assert subspace_distance(one, basis[:1]) < 1e-9
    np.testing.assert_allclose(both.transform(X).std(axis=0), 1)
