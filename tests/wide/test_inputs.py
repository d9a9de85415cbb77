"""Wide and sparse X, as people hold it."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.base import clone
from threadpoolctl import threadpool_limits

import suffice
from estimators import WIDE, assert_same_fit, linear_sample, over


def counts_sample(n=200, p=300):
    rng = np.random.default_rng(0)
    X = rng.poisson(0.4, (n, p)).astype(float)
    X[:, 5], X[:, 6], X[:, 7] = 0, 0.1, X[:, 7] + 100
    return X, X[:, 0] - X[:, 7] + 0.3 * rng.normal(size=n)


@over(WIDE)
def test_sparse_x_gives_the_dense_result(make):
    X, y = counts_sample()
    weights = np.arange(200) % 3
    expected = make().fit(X, y, weights)
    halves = sparse.csc_matrix(X / 2)
    doubled = sparse.csc_matrix(
        (halves.data.repeat(2), halves.indices.repeat(2), 2 * halves.indptr), X.shape
    )
    for form in (sparse.csr_array(X), sparse.lil_matrix(X), doubled):
        stored = form.nnz
        fit = make().fit(form, y, weights)
        assert_same_fit(fit, expected, 1e-7)
        np.testing.assert_allclose(fit.transform(form), expected.transform(X), atol=1e-6)
        np.testing.assert_allclose(fit.scale_, expected.scale_, atol=1e-12)
        assert form.nnz == stored


def test_bad_sparse_x_is_named():
    X, y = counts_sample()
    fit = suffice.Krylov(1).fit(X, y)
    X[[40, 17], [1, 2]] = np.nan
    for call in (lambda X: suffice.SIS().fit(X, y), fit.transform):
        with pytest.raises(ValueError, match=r"NaN.*column 2, first in row 17"):
            call(sparse.csr_array(X))
    with pytest.raises(ValueError, match="299 features"):
        fit.transform(sparse.csr_array(X[:, 1:]))
    broken = sparse.csc_array(np.nan_to_num(X))
    broken.indices[-1] = 200
    with pytest.raises(ValueError, match="malformed"):
        fit.transform(broken)


def test_other_methods_point_here():
    X, y = linear_sample(20, 50)
    for estimator in (suffice.SIR(), suffice.MAVE(), suffice.Fourier(), suffice.Sparse()):
        with pytest.raises(ValueError, match=r"SparseSIR.*Krylov.*SIS"):
            estimator.fit(X, y)
        with pytest.raises(TypeError, match=r"Krylov.*SparseSIR.*SIS.*take sparse"):
            estimator.fit(sparse.csr_array(X), y)


@over(WIDE)
def test_wide_layouts_units_and_threads(make):
    X, y = linear_sample(80, 4001)
    X = np.round(16 * X)
    expected, units = make().fit(X, y), np.logspace(-9, 9, 4001)
    for form in (X.copy("F"), (X + 1e4).astype("f4"), pd.DataFrame(X), pl.DataFrame(X)):
        assert_same_fit(make().fit(form, y), expected, 1e-6)
    rescaled = make().fit(X * units, y).components_ * units
    assert suffice.subspace_distance(rescaled, expected) < 1e-6
    with threadpool_limits(1):
        assert_same_fit(make().fit(X, y), expected, 0)


@over(WIDE)
@pytest.mark.parametrize("n", [2, 3, 4, 7])
def test_a_handful_of_rows_fit_or_say_why(make, n):
    X, y = linear_sample(n, 30)
    if n == 2 and isinstance(make(), suffice.SparseMAVE):
        with pytest.raises(suffice.InsufficientDataError, match=r"[Tt]oo few"):
            make().fit(X, y)
    else:
        assert np.isfinite(make().fit_transform(X, y)).all()


@pytest.mark.parametrize("estimator", [suffice.SparseSIR(), suffice.Krylov(1)], ids=repr)
def test_a_frame_of_100000_columns_is_saved(estimator, tmp_path):
    X, y = linear_sample(60, 100_000)
    frame = pd.DataFrame(X.astype("f4")).add_prefix("gene")
    fit = clone(estimator).fit(frame, y)
    suffice.save(fit, tmp_path / "model.json")
    scores = fit.transform(frame)
    np.testing.assert_array_equal(suffice.load(tmp_path / "model.json").transform(frame), scores)
    np.testing.assert_array_equal(suffice.Scorer(tmp_path / "model.json").transform(frame), scores)


@pytest.mark.skipif(sys.platform != "linux", reason="The peak is read in Linux's units.")
def test_x_is_not_copied():
    script = """
import resource, numpy as np, suffice
X = np.random.default_rng(0).random((400, 50_000))
estimators = suffice.SparseSIR(), suffice.Krylov(1), suffice.SIRS(), suffice.DCSIS()
before = resource.getrusage(0).ru_maxrss
for estimator in estimators:
    estimator.fit(X, X[:, 0] + X[:, 1])
print(1024 * (resource.getrusage(0).ru_maxrss - before) / X.nbytes)
"""
    assert float(subprocess.check_output([sys.executable, "-c", script])) < 0.5
