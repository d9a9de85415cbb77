"""Dask arrays and frames as blocks of rows. Dask is imported only once such data is passed."""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from typing import Any, TypeVar

import numpy as np

from suffice._data.codes import SAMPLED_ROWS, are_class_codes, as_taken
from suffice._data.columns import Column, concatenated
from suffice._data.frames import read_frame
from suffice._data.inputs import Array, Rows, read_matrix, read_rows, read_values
from suffice._data.views import take_rows
from suffice._runtime.threads import one_thread

T = TypeVar("T")

_FAN_IN = 8
_PROBED_BLOCKS = 32
_UNORDERED = re.compile(r"diskshuffle|p2p_?shuffle|shuffle[-_](p2p|transfer|barrier)|hash[-_]?join")
_MOST_COLLECTED_BYTES = 2**31


def is_lazy(X: Any) -> bool:
    """Whether X is a Dask collection. Any xarray claims to be one, and is read as an array."""
    return hasattr(X, "__dask_graph__") and not type(X).__module__.startswith("xarray")


def header(X: Any) -> Any:
    """An in-memory array or frame with X's columns and no rows."""
    if _is_frame(X):
        return X._meta
    if X.ndim != 2:
        raise ValueError(f"X must be a 2D array, but has the shape {X.shape}.")
    return np.empty((0, X.shape[1]))


def map_rows(function: Callable[[Any], Array], X: Any, names: Sequence[str]) -> Any:
    """Lazily, ``function`` of each block: an array, or a frame with these names and X's index."""
    if _is_frame(X):
        on_frame = partial(_as_frame, function, list(names))
        return X.map_partitions(on_frame, meta=dict.fromkeys(names, "float64"))
    X = X.rechunk({1: -1})
    chunks = X.chunks[0], (len(names),)
    return X.map_blocks(partial(_on_one_thread, function), chunks=chunks, meta=np.empty((0, 0)))


class Blocks:
    """A training set whose X is a Dask collection. y and the weights may be lazy or in memory."""

    def __init__(self, X: Any, y: Any, sample_weight: Any = None) -> None:
        self._x = X if _is_frame(X) else X.rechunk({1: -1})
        self._lengths: tuple[int, ...] | None = None
        if not _is_frame(X) and not np.isnan(X.shape[0]):
            self._lengths = X.chunks[0]
        #: The number of columns.
        self.n_features: int = header(X).shape[1]
        #: What the estimator makes of each block's y.
        self.as_taken: Callable[[Rows], Rows] = partial(as_taken, "numbers", False)
        self._integers = getattr(getattr(y, "dtype", None), "kind", "") in ("i", "u")
        pieces = _pieces(self._x)
        self._shuffles = _shuffles(pieces)
        weights = self._aligned(sample_weight, "sample_weight")
        self._parts: list[tuple[Any, ...]] = list(
            zip(pieces, self._aligned(y, "y"), weights, strict=True)
        )

    def __len__(self) -> int:
        return len(self._parts)

    @property
    def known_rows(self) -> int | None:
        """The number of rows, if that is known without computing anything."""
        return None if self._lengths is None else sum(self._lengths)

    def lengths(self) -> tuple[int, ...]:
        """The rows in each block, which may take a pass over the data."""
        import dask

        if self._lengths is None:
            self._lengths = dask.compute(*map(dask.delayed(len), _pieces(self._x)))
        return self._lengths

    def without_x(self) -> "Blocks":
        """The same blocks with a column of zeros for X, which is then not computed."""
        blocks = copy(self)
        blocks._parts = [(None, *rest) for _, *rest in self._parts]
        return blocks

    def beside(self, values: Any, name: str) -> "Blocks":
        """The same blocks, for which `reduce` also hands its function their part of ``values``."""
        blocks = copy(self)
        pairs = zip(self._parts, self._aligned(values, name), strict=True)
        blocks._parts = [(*parts, more) for parts, more in pairs]
        return blocks

    def reduce(
        self,
        function: Callable[..., T],
        merge: Callable[[list[T]], T],
        which: Sequence[int] | None = None,
    ) -> T | None:
        """``function`` of each block, or of those in ``which``, merged by a fixed tree.

        The tree depends on the number of blocks alone, so the bits do not depend on the workers.
        Blocks with no row of positive weight are left out; if all are, the result is None.
        """
        import dask

        on_block = dask.delayed(partial(_on_block, function, self.as_taken), pure=False)
        on_group = dask.delayed(partial(_merge_present, merge), pure=False)
        level = [on_block(k, *self._parts[k]) for k in which or range(len(self))]
        while len(level) > 1:
            level = [on_group(level[k : k + _FAN_IN]) for k in range(0, len(level), _FAN_IN)]
        result: T | None = level[0].compute()
        return result

    def sample(self, n_rows: int, seed: int = 0) -> Rows:
        """About ``n_rows`` rows at random from all blocks, in memory; all, if there are no more."""
        return self._sample(n_rows, seed)[0]

    def _sample(self, n_rows: int, seed: int) -> tuple[Rows, list[Any]]:
        total = sum(self.lengths())
        if 8 * min(n_rows, total) * self.n_features > _MOST_COLLECTED_BYTES:
            raise MemoryError(
                f"This method needs {min(n_rows, total):,} rows of {self.n_features} columns in "
                "one place, which is more than the 2 GiB that it will fetch from Dask. Pass "
                "X.compute() or a sample, or use a method that works on blocks."
            )
        return self._fetched(n_rows / max(total, 1), seed, range(len(self)))

    def holds_class_codes(self) -> bool:
        """Whether y is of integers that a sample from evenly spaced blocks shows to be labels."""
        if not self._integers:
            return False
        which = np.unique(
            np.linspace(0, len(self) - 1, _PROBED_BLOCKS).round().astype(int)
        ).tolist()
        return are_class_codes(self._fetched(SAMPLED_ROWS // len(which) * 4, 0, which)[0])

    def collect(self) -> Rows:
        """All the rows, in memory."""
        return self.sample(sum(self.lengths()))

    def collect_with(self, values: Any, name: str) -> tuple[Rows, Any]:
        """The same, and ``values`` in the same order of rows."""
        rows, (more,) = self.beside(values, name)._sample(sum(self.lengths()), 0)
        return rows, more

    def _fetched(self, size: float, seed: int, which: Iterable[int]) -> tuple[Rows, list[Any]]:
        """From each of these blocks, that share of its rows or, for an integer, about that many.

        The rows come with their part of whatever is `beside` them.
        """
        import dask

        pick = dask.delayed(partial(_pick, size, seed), pure=False)
        xs, *others = zip(*dask.compute(*(pick(k, *self._parts[k]) for k in which)), strict=True)
        y, weights, *more = map(_joined, others)
        rows = read_rows(np.concatenate(xs), y, weights)
        if _is_frame(self._x):
            rows = rows._replace(x=(np.asarray(rows.x).T, read_frame(header(self._x)).names))
        return self.as_taken(rows), more

    def _aligned(self, values: Any, name: str) -> list[Any]:
        if values is None:
            return [None] * self._x.npartitions
        pieces = self._cut(values, name)
        if (_shuffles(pieces) if is_lazy(values) else set()) != self._shuffles:
            raise ValueError(
                f"The rows of X and {name} cannot be paired: Dask has shuffled them, as set_index, "
                "sort_values and merge do, and gives them in a new order each time. Pass both as "
                "lazy columns of the one frame, or persist() that frame first."
            )
        return pieces

    def _cut(self, values: Any, name: str) -> list[Any]:
        import dask

        count = self._x.npartitions
        if is_lazy(values) and (_is_frame(values) or np.isnan(values.shape[0])):
            if values.npartitions != count:
                raise ValueError(
                    f"X has {count} partitions but {name} has {values.npartitions}. "
                    "Partition them alike."
                )
            return _pieces(values)
        if len(values) != sum(self.lengths()):
            raise ValueError(f"X has {sum(self.lengths())} rows but {name} has {len(values)}.")
        if is_lazy(values):
            return _pieces(values.rechunk((self.lengths(), *values.shape[1:])))
        bounds = np.cumsum([0, *self.lengths()])
        rows = getattr(values, "iloc", values)
        return [dask.delayed(rows[bounds[k] : bounds[k + 1]], traverse=False) for k in range(count)]


def _is_frame(X: Any) -> bool:
    return hasattr(X, "map_partitions")


def _pieces(collection: Any) -> list[Any]:
    # Left unoptimised, X and y share the tasks that they have in common.
    pieces = collection.to_delayed(optimize_graph=False)
    return list(pieces if _is_frame(collection) else pieces.ravel())


def _on_one_thread(function: Callable[..., T], *block: Any) -> T:
    with one_thread("openmp"):  # Dask runs the blocks side by side
        return function(*block)


def _on_block(
    function: Callable[..., T],
    taken: Callable[[Rows], Rows],
    number: int,
    X: Any,
    y: Any,
    weights: Any,
    *more: Any,
) -> T | None:
    try:
        X = np.broadcast_to(0.0, (len(y), 1)) if X is None else X
        rows = read_rows(X, y, weights)
        if len(X) == len(y) == 0 or (rows.weights is not None and not rows.weights.any()):
            return None
        return _on_one_thread(function, taken(rows), *more)
    except ValueError as error:
        raise ValueError(f"In block {number}: {error}") from None


def _merge_present(merge: Callable[[list[T]], T], results: list[T | None]) -> T | None:
    present = [result for result in results if result is not None]
    return merge(present) if present else None


def _as_frame(function: Callable[[Any], Array], names: list[str], frame: Any) -> Any:
    return type(frame)(_on_one_thread(function, frame), index=frame.index, columns=names)


def _shuffles(pieces: list[Any]) -> set[str]:
    """The tasks behind these pieces that leave rows in whatever order they arrive."""
    names = {key[0] if isinstance(key, tuple) else key for key in pieces[0].__dask_graph__()}
    return {name for name in map(str, names) if _UNORDERED.search(name)}


def _pick(size: float, seed: int, number: int, X: Any, *others: Any) -> list[Any]:
    share = size / max(len(X), 1) if isinstance(size, int) else size
    kept = np.flatnonzero(np.random.default_rng([seed, number]).random(len(X)) < share)

    def rows_of(part: Any, name: str) -> Any:
        if len(part) != len(X):
            raise ValueError(f"X and {name} differ in length.")
        if isinstance(part, np.ndarray) and part.dtype.names:
            return part[kept]
        values = read_values(part, name)
        return (
            values._replace(values=values.values[kept])
            if isinstance(values, Column)
            else values[kept]
        )

    try:
        named = zip(others, ("y", "sample_weight", "groups"), strict=False)
        parts = [None if part is None else rows_of(part, name) for part, name in named]
        return [take_rows(read_matrix(X), kept), *parts]
    except ValueError as error:
        raise ValueError(f"In block {number}: {error}") from None


def _joined(parts: Sequence[Any]) -> Any:
    if isinstance(parts[0], Column):
        return concatenated(parts)
    return None if parts[0] is None else np.concatenate(parts)
