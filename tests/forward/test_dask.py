"""MAVE and its relatives on Dask arrays."""

import numpy as np
import pytest

import suffice
from suffice.datasets import make_dataset

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")


@pytest.mark.parametrize(
    ("estimator", "model"),
    [
        (suffice.MAVE(), "rational"),
        (suffice.DMAVE(1), "curved_sine"),
        (suffice.SlicedRegression(2), "mean_and_spread"),
    ],
)
def test_blocks_sorted_by_y_match_the_fit_in_memory(estimator, model):
    data = make_dataset(model, 900_000, random_state=0)
    order = np.argsort(data.y)
    X, y = data.X[order] + 5, data.y[order]

    def error(*arguments):
        return suffice.subspace_distance(estimator.fit(*arguments).components_, data.basis)

    of_sample, in_memory = error(data.X[:100_000], data.y[:100_000]), error(X, y)
    on_blocks = error(da.from_array(X, chunks=((400_000, 3, 499_997), -1), name=False), y)
    assert on_blocks < min(1.3 * in_memory, 0.6 * of_sample)
    np.testing.assert_allclose(estimator.mean_, X.mean(axis=0))


@pytest.mark.parametrize("method", [suffice.DMAVE, suffice.SlicedRegression])
@pytest.mark.parametrize("kind", ["text", "codes", "many"])
def test_labels_that_blocks_or_the_sample_lack(method, kind):
    data = make_dataset("y1", 60_000, 6, random_state=0)
    order, count = np.argsort(data.y), 150 if kind == "many" else 6
    X, y = data.X[order], np.random.default_rng(0).permutation(count).repeat(60_000 // count)
    y[-1] = count
    y = y if kind == "codes" else y.astype(str)
    with dask.config.set({"suffice.sample_rows": 4000}):
        fit = method(1).fit(da.from_array(X, chunks=(14_000, -1)), y)
    whole, part = method(1).fit(X, y), method(1).fit(X[::15], y[::15])
    assert fit.converged_
    assert suffice.subspace_distance(fit, whole) < suffice.subspace_distance(part, whole) / 2
