"""MAVE and its relatives on Dask arrays."""

import numpy as np
import pytest

import suffice
from suffice.datasets import make_dataset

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
