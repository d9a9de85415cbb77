"""Subspace distances against their definitions."""

import numpy as np
import pytest
from scipy import linalg
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA, FastICA
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, RobustScaler, StandardScaler

import suffice
from estimators import correlated_sample
from suffice import principal_angles, subspace_distance


def projector(rows):
    return np.linalg.pinv(rows) @ rows


@pytest.mark.parametrize(
    ("d1", "d2", "p"), [(1, 1, 2), (3, 3, 7), (2, 4, 9), (4, 1, 5), (30, 30, 80)]
)
def test_definitions(d1, d2, p):
    rng = np.random.default_rng(p)
    a, b = rng.normal(size=(d1, p)), rng.normal(size=(d2, p))
    angles = np.sort(linalg.subspace_angles(a.T, b.T))
    np.testing.assert_allclose(principal_angles(a, b), angles, atol=1e-10)
    cosines = np.pad(np.cos(angles), (0, abs(d1 - d2)))
    gap = projector(a) - projector(b)
    for metric, expected in {
        "frobenius": np.linalg.norm(gap),
        "spectral": np.linalg.norm(gap, 2),
        "trace": 1 - np.sqrt(np.mean(cosines**2)),
        "vector": 1 - cosines.prod(),
        "angle": np.arccos(cosines.min()),
    }.items():
        assert subspace_distance(a, b, metric) == pytest.approx(expected, abs=1e-10)


def test_tiny_angles_and_any_scale():
    assert subspace_distance([1e200, 0], [1e-200, 1e-212], "angle") == pytest.approx(
        1e-12, rel=1e-3, abs=0
    )


def test_estimators_and_empty_bases():
    pca = PCA(2).fit(np.random.default_rng(0).normal(size=(50, 4)))
    assert subspace_distance(pca, [[1, 2], [3, 4]] @ pca.components_) < 1e-14
    assert subspace_distance(pca, np.empty((0, 4))) == pytest.approx(2**0.5)
    assert subspace_distance(np.empty((0, 4)), np.empty((0, 4))) == 0


@pytest.mark.parametrize(
    ("a", "text"),
    [
        ([[1, 2, 3], [2, 4, 6]], "dependent"),
        ([0, 0, 0], "dependent"),
        ([1, 2], "columns"),
        ([1, np.nan, 0], "NaN"),
    ],
)
def test_bad_bases(a, text):
    with pytest.raises(ValueError, match=text):
        subspace_distance(a, [1, 0, 0])


@pytest.mark.parametrize(
    "model",
    [
        PLSRegression(2),
        make_pipeline(StandardScaler(), PCA(2)),
        make_pipeline(MinMaxScaler(), "passthrough", PCA(4, whiten=True), suffice.SIR(2)),
        make_pipeline(
            RobustScaler(), SelectKBest(f_regression, k=3), FastICA(2, random_state=0, tol=0.1)
        ),
    ],
)
def test_directions_are_in_the_units_of_x(model):
    X, y = correlated_sample(300, 5, 0)
    X *= [1, 10, 0.1, 100, 3]
    slopes = np.linalg.lstsq(X - X.mean(axis=0), model.fit(X, y).transform(X), rcond=None)[0]
    assert suffice.subspace_distance(model, slopes.T) < 1e-8


def test_models_without_directions():
    X, y = correlated_sample(300, 5, 0)
    with pytest.raises(ValueError, match="not known to be linear"):
        suffice.principal_angles(make_pipeline(Normalizer(), PCA(2)).fit(X), np.eye(5))
    with pytest.raises(NotFittedError):
        suffice.principal_angles(PCA(2), np.eye(5))
    model = suffice.ReducedRegressor(suffice.SIR(1), n_folds=None).fit(X, y)
    assert suffice.subspace_distance(model, model.reduction_.components_) < 1e-12
