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


def test_labels_on_a_cluster():
    distributed = pytest.importorskip("distributed")
    data = make_dataset("y1", 420_000, 6, random_state=0)
    order = np.argsort(data.y)  # so that a block lacks some classes
    X, y = data.X[order], np.array(["low", "mid", "high"])[np.digitize(data.y[order], [-1, 1])]
    y[-1] = "unique"
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 60}
    with (
        distributed.LocalCluster(
            n_workers=1, processes=False, protocol="tcp", **options
        ) as cluster,
        distributed.Client(cluster),
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}),
    ):
        fit = suffice.DMAVE(1).fit(da.from_array(X, chunks=(140_000, -1), name=False), y)
    assert fit.converged_
    assert suffice.subspace_distance(fit, suffice.DMAVE(1).fit(X, y)) < 0.002
