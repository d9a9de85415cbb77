"""Fitting Dask arrays and frames."""

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

import suffice
from estimators import ALL, MOMENT, TAKES_LABELS, assert_same_fit, linear_sample, over

X, y = linear_sample(3000)
y = y + 0.5 * X[:, 0] ** 2
FRAME = pd.DataFrame(X, columns=list("abcde"))


def on_its_edges(make, fit):
    return make(slicing=fit.slice_edges_) if len(getattr(fit, "slice_edges_", ())) else make()


@over(MOMENT)
def test_arrays_agree_with_the_fit_in_memory(make):
    weights = np.where(np.arange(3000) < 300, 0, np.arange(3000) % 3)
    lazy = da.from_array(X, chunks=((1, 0, 299, *[270] * 10), (2, 3)))
    fit = make().fit(lazy, da.from_array(y, chunks=700), sample_weight=weights)
    assert_same_fit(fit, on_its_edges(make, fit).fit(X, y, sample_weight=weights))
    assert fit.n_samples_seen_ == weights.sum()
    if hasattr(fit, "slice_edges_"):
        np.testing.assert_array_equal(fit.slice_edges_, make().fit(X, y, weights).slice_edges_)
    assert fit.partial_fit(X[:10], y[:10]).n_samples_seen_ == weights.sum() + 10


@pytest.mark.parametrize(
    "response", [y, np.round(y), 1.0 * (y > 6)], ids=["continuous", "discrete", "rare"]
)
def test_edges_are_global_when_partitions_are_sorted(response):
    frame = dd.from_pandas(
        FRAME.assign(y=response).sort_values("y", ignore_index=True), npartitions=30
    )
    fit = suffice.SIR(1).fit(frame.drop(columns="y"), frame["y"])
    assert_same_fit(fit, suffice.SIR(1).fit(FRAME, response))
    assert fit.feature_names_in_.tolist() == list("abcde")


def test_edges_of_many_distinct_values_are_nearly_quantiles():
    values, response = linear_sample(1_200_000, 2)
    fit = suffice.SIR(1).fit(da.from_array(values, chunks=(50_000, 2)), np.sort(response))
    np.testing.assert_allclose(fit.slice_sizes_, 120_000, rtol=0.01)


@over(TAKES_LABELS)
def test_labels(make):
    order = np.argsort(y)
    labels = np.repeat(["low", "middle", "high"], 1000)
    frame = dd.from_pandas(
        FRAME.iloc[order].reset_index(drop=True).assign(y=labels), npartitions=12
    )
    assert_same_fit(make().fit(frame.drop(columns="y"), frame["y"]), make().fit(X[order], labels))


@over([estimator for estimator in ALL if estimator not in MOMENT])
def test_other_methods_take_dask_too(make):
    fit = make().fit(da.from_array(X[:400], chunks=(150, 5)), y[:400])
    assert suffice.subspace_distance(fit, make().fit(X[:400], y[:400])) < 0.02


def test_transform_is_lazy():
    fit = suffice.SIR(2).fit(FRAME, y)
    frame, array = dd.from_pandas(FRAME, npartitions=4), da.from_array(X, chunks=(700, 2))
    with dask.config.set(scheduler=lambda *args, **kwargs: pytest.fail("computed")):
        of_frame, of_array = fit.transform(frame), suffice.SIR(2).fit(X, y).transform(array)
    expected = pd.DataFrame(fit.transform(FRAME), columns=["sir0", "sir1"])
    pd.testing.assert_frame_equal(of_frame.compute(), expected, check_exact=True)
    np.testing.assert_array_equal(of_array.compute(), expected)


def test_errors_name_the_block_and_change_nothing():
    fit, spoiled = suffice.SIR(1), X.copy()
    spoiled[1017, 3] = np.nan
    for arguments, text in [
        (
            (da.from_array(spoiled, chunks=(1000, 5)), y),
            "block 1: X contains NaN.*column 3.*row 17",
        ),
        ((da.from_array(X, chunks=(1000, 5)), spoiled[:, 3]), "block 1: y contains NaN"),
        ((da.from_array(X), y[:-1]), "3000 rows but y has 2999"),
        ((da.from_array(X), 0 * y), "y is constant"),
        (
            (dd.from_pandas(FRAME, npartitions=3), dd.from_pandas(FRAME["a"], npartitions=2)),
            "partitions",
        ),
    ]:
        with pytest.raises(ValueError, match=text):
            fit.fit(*arguments)
    assert vars(fit) == vars(suffice.SIR(1))


def test_a_source_that_blocks_share_is_computed_once_a_pass():
    calls = []

    def source():
        calls.append(1)
        return X

    lazy = da.from_delayed(dask.delayed(source)(), X.shape, float).rechunk((300, 5))
    fit = suffice.PHD(2).fit(lazy, lazy[:, 0] * lazy[:, 1])
    assert len(calls) == 1
    assert_same_fit(fit, suffice.PHD(2).fit(X, X[:, 0] * X[:, 1]))
