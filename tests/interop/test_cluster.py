"""Every way of fitting blocks, on worker processes of which one dies in mid-fit."""

import logging
import os
import signal
from functools import partial

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster, get_client, get_worker
from sklearn.base import clone

import suffice
from suffice.inverse import _distributed, _response_stream

pytestmark = pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)

ROWS, BLOCK = 40_000, 4000
X = da.random.default_rng(0).standard_normal((ROWS, 6), chunks=(BLOCK, 6))
NOISE = da.random.default_rng(1).standard_normal(ROWS, chunks=BLOCK)


@pytest.fixture(scope="module")
def cluster():
    options = {
        "dashboard_address": "127.0.0.1:0",
        "host": "127.0.0.1",
        "silence_logs": logging.CRITICAL,
    }
    with (
        dask.config.set({"suffice.sample_rows": 3200, "distributed.comm.timeouts.connect": "3s"}),
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster),
    ):
        yield


def numbers(X):
    return X, X[:, 0] + X[:, 1] ** 2 + NOISE


def labels(X):
    names = np.array(["low", "middle", "high"])
    return X, numbers(X)[1].map_blocks(lambda y: names[np.digitize(y, [0, 2])], dtype=names.dtype)


def two_columns(X):
    return X, X[:, :2] + NOISE[:, None]


def raw(X):
    frame = X.to_dask_dataframe(columns=list("abcdef"))
    shops = (frame.f * 60).round()
    y = frame.a + frame.b**2 + np.sin(shops) + frame.e
    table = frame[list("abc")].assign(shop="s" + shops.astype(str), d=frame.d.where(frame.d < 2))
    return table, y


def outputs(fit, X):
    return np.asarray(fit.predict(X) if hasattr(fit, "predict") else fit.transform(X))


def test_a_cluster_gives_the_bits_of_one_thread(cluster, monkeypatch):
    monkeypatch.setattr(_distributed, "_FEW_ROWS", 0)
    monkeypatch.setattr(_response_stream, "_MANY_VALUES", 0)
    for estimator, make in [
        (suffice.SIR(), numbers),
        (suffice.VectorResponse(suffice.SIR(2)), two_columns),
        (suffice.DMAVE(2), labels),
        (suffice.Krylov(1), numbers),
        (suffice.ReducedClassifier(suffice.SlicedRegression(2)), labels),
        (suffice.AutoReduction(2, target="mean"), numbers),
    ]:
        with dask.config.set(scheduler="synchronous"):
            expected = outputs(clone(estimator).fit(*make(X)), X)
        np.testing.assert_array_equal(outputs(estimator.fit(*make(X)), X), expected)


def test_no_block_travels_between_workers(cluster):
    def largest_transfer(dask_worker):
        log = dask_worker.transfer_incoming_log
        return max((size for each in log for size in each["keys"].values()), default=0)

    rng, client = da.random.default_rng(2), get_client()
    table = rng.standard_normal((1_200_000, 10), chunks=(50_000, 10))
    y = table[:, 0] + table[:, 1] ** 2 + rng.standard_normal(len(table), chunks=50_000)
    client.run(lambda dask_worker: dask_worker.transfer_incoming_log.clear())
    suffice.SAVE(2).fit(table, y)
    assert max(client.run(largest_transfer).values()) < table.blocks[0].nbytes / 4


def test_persisted_and_annotated_blocks_keep_their_workers(cluster):
    def made_on(address, block):
        assert get_worker().address == address
        return block

    expected = suffice.SAVE(2).fit(*numbers(X)).components_
    np.testing.assert_array_equal(suffice.SAVE(2).fit(*numbers(X.persist())).components_, expected)
    address = min(get_client().nthreads())
    with dask.annotate(workers=[address]):
        pinned = X.map_blocks(partial(made_on, address), meta=np.empty((0, 0)))
    np.testing.assert_array_equal(suffice.SAVE(2).fit(*numbers(pinned)).components_, expected)


@pytest.mark.parametrize(
    ("estimator", "make", "fatal_pass"),
    [
        (suffice.DirectionalRegression(), numbers, 2),
        (suffice.MAVE(2), numbers, 2),
        (suffice.ReducedRegressor(suffice.NetworkReduction(3)), raw, 5),
    ],
    ids=["moments", "forward", "encoder, network and link"],
)
def test_a_killed_worker_changes_nothing(cluster, tmp_path, estimator, make, fatal_pass):
    def die_once(folder, block, block_id=None):
        if block_id[0] == 7:
            (folder / str(count := len(os.listdir(folder)) + 1)).touch()
            if count == fatal_pass:
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return block

    table = make(X)[0]
    with dask.config.set(scheduler="synchronous"):
        expected = outputs(clone(estimator).fit(*make(X)), table)
    estimator.fit(*make(X.map_blocks(partial(die_once, tmp_path), meta=np.empty((0, 0)))))
    assert len(os.listdir(tmp_path)) > fatal_pass
    np.testing.assert_array_equal(outputs(estimator, table), expected)
