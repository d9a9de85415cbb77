"""Dask collections, and lazy results for their rows. Dask is imported only once one is passed."""

import pickle
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from suffice._runtime.threads import one_thread


def is_lazy(X: Any) -> bool:
    """Whether X is a Dask collection. Any xarray claims to be one, and is read as an array."""
    return hasattr(X, "__dask_graph__") and not type(X).__module__.startswith("xarray")


def is_frame(X: Any) -> bool:
    """Whether a Dask collection is a frame or a series, and not an array."""
    return hasattr(X, "map_partitions")


def header(X: Any) -> Any:
    """An in-memory array or frame with X's columns and no rows."""
    if X.ndim != 2:
        raise ValueError(f"X must be a 2D array, but has the shape {X.shape}.")
    return X._meta if is_frame(X) else np.empty((0, X.shape[1]))


def in_row_blocks(X: Any) -> Any:
    """X with all its columns in each block."""
    header(X)
    return X if is_frame(X) else X.rechunk({1: -1})


def block_lengths(X: Any) -> tuple[int, ...]:
    """The rows in each block, which takes a pass over the data unless Dask knows them."""
    import dask

    if not is_frame(X) and not np.isnan(X.shape[0]):
        return tuple(X.chunks[0])
    return tuple(dask.compute(*map(dask.delayed(len), pieces_of(X))))


def pieces_of(collection: Any) -> list[Any]:
    """Its blocks, as delayed values."""
    # Left unoptimised, X and y share the tasks that they have in common.
    pieces = collection.to_delayed(optimize_graph=False)
    return list(pieces if is_frame(collection) else pieces.ravel())


def packed(function: Callable[..., Any]) -> bytes:
    """A function with its data, for `call_packed`.

    Later changes to that data do not reach the copy. And arrays that a cluster sends by itself can
    arrive unaligned in memory.
    """
    import cloudpickle

    return bytes(cloudpickle.dumps(function, protocol=4))


def call_packed(function: bytes, *arguments: Any, **keywords: Any) -> Any:
    """Call it on one thread, since Dask runs the blocks side by side."""
    with one_thread("openmp"), one_thread("blas"):
        return pickle.loads(function)(*arguments, **keywords)


def map_rows(
    function: Callable[..., Any],
    X: Any,
    columns: Sequence[Any] | None,
    dtype: DTypeLike = np.float64,
    **beside: Any,
) -> Any:
    """Lazily, ``function`` of each block, which gives these columns or else a flat array.

    For a frame the result has X's index. Each keyword has None or a value for each row of X, and
    the function gets the block's part of it.
    """
    X, given = in_row_blocks(X), {k: each for k, each in beside.items() if each is not None}
    empty = np.empty((0,) if columns is None else (0, len(columns)), dtype)
    others = [_partitioned_like(X, values, name) for name, values in given.items()]
    on_block = partial(_mapped, packed(function), list(given), empty)
    if is_frame(X):
        on_frame = partial(_labelled, on_block, columns)
        meta = on_frame(X._meta, *(each._meta for each in others))
        return X.map_partitions(on_frame, *others, meta=meta, enforce_metadata=False)
    import dask.array

    paired = [item for each in others for item in (each, "i")]
    axes, widths = ("i", {}) if columns is None else ("ik", {"k": len(columns)})
    options = {"new_axes": widths, "concatenate": True, "align_arrays": False, "meta": empty}
    return dask.array.blockwise(on_block, axes, X, "ij", *paired, **options)


def random_folds(X: Any, count: int, seed: int) -> Any:
    """Lazily, a number below ``count`` for each row."""
    X = in_row_blocks(X)
    if is_frame(X):
        return X.map_partitions(partial(_frame_folds, count, seed), meta=(None, np.int64))
    return X.map_blocks(partial(_folds, count, seed), drop_axis=1, meta=np.empty(0, np.int64))


def _folds(count: int, seed: int, block: Any, block_id: Any = None) -> Any:
    return np.random.default_rng([seed, block_id[0], count]).integers(count, size=len(block))


def _frame_folds(count: int, seed: int, frame: Any, partition_info: Any = None) -> Any:
    folds = _folds(count, seed, frame, [partition_info["number"]])
    return frame._constructor_sliced(folds, index=frame.index)


def _partitioned_like(X: Any, values: Any, name: str) -> Any:
    """One value for each row, in a collection of X's kind with X's blocks."""
    import dask.array

    if is_lazy(values) and (is_frame(values) or np.isnan(values.shape[0])):
        require_same_partitions(X, values, name)
        values = values if is_frame(X) or not is_frame(values) else values.to_dask_array()
    else:
        lengths = block_lengths(X)
        if len(values) != sum(lengths):
            raise ValueError(f"X has {sum(lengths)} rows but {name} has {len(values)}.")
        values = dask.array.asarray(values).reshape(len(values)).rechunk((lengths,))
    return values.to_dask_dataframe(index=X.index) if is_frame(X) > is_frame(values) else values


def require_same_partitions(X: Any, values: Any, name: str) -> None:
    """Raise unless both have as many."""
    if values.npartitions != X.npartitions:
        raise ValueError(
            f"X has {X.npartitions} partitions but {name} has {values.npartitions}. "
            "Partition them alike."
        )


def _mapped(function: bytes, names: list[str], empty: Any, block: Any, *others: Any) -> Any:
    if len(block) == 0:
        return empty
    return call_packed(function, block, **dict(zip(names, others, strict=True)))


def _labelled(function: Callable[..., Any], columns: Any, frame: Any, *others: Any) -> Any:
    values = function(frame, *others)
    if columns is None:
        return frame._constructor_sliced(values, index=frame.index)
    return frame._constructor(values, index=frame.index, columns=list(columns), copy=False)
