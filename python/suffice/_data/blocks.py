"""A training set that stays in Dask: sums over its blocks of rows, and samples of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import _safe_indexing

from suffice._data.codes import SAMPLED_ROWS, are_class_codes, as_taken
from suffice._data.frames import read_frame
from suffice._data.fusion import compute_fused
from suffice._data.inputs import Array, Rows, read_rows
from suffice._data.lazy import (
    block_lengths,
    call_packed,
    header,
    in_row_blocks,
    is_frame,
    is_lazy,
    packed,
    pieces_of,
    require_same_partitions,
)

T = TypeVar("T")

_FAN_IN = 8
_PROBED_BLOCKS = 32
_UNORDERED = re.compile(r"diskshuffle|p2p_?shuffle|shuffle[-_](p2p|transfer|barrier)|hash[-_]?join")
_MOST_COLLECTED_BYTES = 2**31
_SAMPLE_VALUES, _SAMPLE_ROWS = 2**24, (20_000, 300_000)
_ROWS_PER_CLASS = 20  # a class that expects so many is missed once in 500 million samples


def rows_from(values: Any, positions: NDArray[np.intp]) -> Any:
    """Some rows of X or y, in the same kind of container."""
    if type(values).__module__.startswith("pyarrow"):  # which scikit-learn 1.6 cannot index
        return values.take(positions)
    return _safe_indexing(values, positions)


class Sample(NamedTuple):
    """Rows in memory, in their order and in the types that were given."""

    #: X, y, ``sample_weight`` and whatever else has a value for each row, by name.
    columns: dict[str, Any]
    #: Each row's random number in [0, 1). With one seed, a smaller sample holds the least.
    draws: Array

    def take(self, mask: NDArray[np.bool_]) -> "Sample":
        """Some of the rows."""
        kept = np.flatnonzero(mask)
        return Sample(
            {k: _rows_or_none(v, kept) for k, v in self.columns.items()}, self.draws[kept]
        )

    def rows(self) -> Rows:
        """As the methods read them."""
        given = self.columns
        return read_rows(given["X"], given["y"], given["sample_weight"], given.get("groups"))


class Blocks:
    """A training set whose X is a Dask collection. The rest may be lazy or in memory.

    ``more`` holds what else has a value for each row, such as ``groups``. Samples include it.
    """

    def __init__(self, X: Any, y: Any, sample_weight: Any = None, **more: Any) -> None:
        self._x = in_row_blocks(X)
        known = not is_frame(X) and not np.isnan(X.shape[0])
        self._lengths = block_lengths(self._x) if known else None
        #: The number of columns.
        self.n_features: int = header(X).shape[1]
        #: What the estimator makes of each block's y.
        self.as_taken: Callable[[Rows], Rows] = partial(as_taken, "numbers", False)
        self._given = {"X": self._x, "y": y, "sample_weight": sample_weight, **more}
        pieces = pieces_of(self._x)
        self._shuffles = _shuffles(pieces)
        self._pieces = {k: self._aligned(v, k) for k, v in self._given.items() if k != "X"}
        self._pieces["X"] = pieces
        self._passed = ["X", "y", "sample_weight"]
        self._class_sizes: Counter[Any] = Counter()

    def __len__(self) -> int:
        return int(self._x.npartitions)

    @property
    def known_rows(self) -> int | None:
        """The number of rows, if that is known without computing anything."""
        return None if self._lengths is None else sum(self._lengths)

    def lengths(self) -> tuple[int, ...]:
        """The rows in each block, which may take a pass over the data."""
        if self._lengths is None:
            self._lengths = block_lengths(self._x)
        return self._lengths

    def sample_size(self, usual: int | None = None, cv: Any = None) -> int | None:
        """The rows on which to choose a model, or None if all should be fetched.

        That is so if they are no more than twice as many, or if ``cv`` lists rows.
        """
        import dask

        usual = usual or int(np.clip(_SAMPLE_VALUES // self.n_features, *_SAMPLE_ROWS))
        size = dask.config.get("suffice.sample_rows", usual)
        if not isinstance(size, int) or size < 100:
            raise ValueError(
                f"Dask's setting suffice.sample_rows must be an integer of at least 100, but is "
                f"{size!r}."
            )
        listed = isinstance(cv, Iterable) or hasattr(cv, "test_fold")
        return None if listed or sum(self.lengths()) <= 2 * size else size

    def given(self, name: str) -> Any:
        """X, y or one of the others, or None."""
        return self._given.get(name)

    def with_x(self, X: Any) -> "Blocks":
        """The same rows with other columns, which were made from X block by block."""
        blocks = copy(self)
        blocks._x, blocks.n_features = X, header(X).shape[1]
        blocks._given, blocks._pieces = self._given | {"X": X}, self._pieces | {"X": pieces_of(X)}
        return blocks

    def without_x(self) -> "Blocks":
        """The same blocks with a column of zeros for X, which is then not computed."""
        blocks = copy(self)
        blocks._pieces = self._pieces | {"X": [None] * len(self)}
        return blocks

    def beside(self, values: Any, name: str) -> "Blocks":
        """The same blocks, for which `reduce` also hands its function their part of ``values``."""
        blocks = copy(self)
        blocks._given = self._given | {name: values}
        blocks._pieces = self._pieces | {name: self._aligned(values, name)}
        blocks._passed = [*self._passed, name]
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

        # As a task of its own, the function's data travels to each worker once.
        shared = dask.delayed(packed(partial(_on_block, function, self.as_taken)), pure=False)
        on_block = dask.delayed(call_packed, pure=False)
        on_group = dask.delayed(partial(_merge_present, merge), pure=False)
        level = on_blocks = [
            on_block(shared, k, *(self._pieces[name][k] for name in self._passed))
            for k in which or range(len(self))
        ]
        while len(level) > 1:
            level = [on_group(level[k : k + _FAN_IN]) for k in range(0, len(level), _FAN_IN)]
        # Setting a key of distributed before Dask has imported it would erase its defaults.
        key = "distributed.admin.large-graph-warning-threshold"
        with dask.config.set({key: "1GB"} if dask.config.get(key, None) else {}):
            result: T | None = compute_fused(level, on_blocks)[0]
        return result

    def keep_rare_classes(self) -> None:
        """From now on a sample has rows of every class of y, with weights that make up for it."""
        self._class_sizes = self.without_x().reduce(_class_sizes, _added) or Counter()

    def holds_class_codes(self) -> bool:
        """Whether y is of integers that a sample from evenly spaced blocks shows to be labels."""
        if getattr(getattr(self._given["y"], "dtype", None), "kind", "") not in ("i", "u"):
            return False
        which = np.unique(np.linspace(0, len(self) - 1, _PROBED_BLOCKS).round().astype(int))
        each = SAMPLED_ROWS // len(which) * 4
        return are_class_codes(self._fetched(_Draw(0, rows=each), which.tolist()).rows())

    def draw(self, n_rows: int | None = None, seed: int = 0, *, raw: bool = False) -> Sample:
        """About ``n_rows`` rows at random from all blocks, or all of them.

        If X is ``raw`` and some row lacks a number, so does some row of the sample.
        """
        total = sum(self.lengths())
        wanted = total if n_rows is None else min(n_rows, total)
        if 8 * wanted * self.n_features > _MOST_COLLECTED_BYTES:
            raise MemoryError(
                f"This method needs {wanted:,} rows of {self.n_features} columns in one place, "
                "which is more than the 2 GiB that it will fetch from Dask. Pass X.compute() or a "
                "sample, or use a method that works on blocks."
            )
        share = wanted / max(total, 1)
        rare = {
            label: min(_ROWS_PER_CLASS / size, 1) / share
            for label, size in self._class_sizes.items()
            if share < 1 and size * share < _ROWS_PER_CLASS
        }
        return self._fetched(_Draw(seed, share, boosts=rare, incomplete=raw), range(len(self)))

    def sample(self, n_rows: int | None = None, seed: int = 0) -> Rows:
        """The same rows, as the estimator takes them."""
        return self.as_taken(self.draw(n_rows, seed).rows())

    def collect_with(self, values: Any, name: str) -> tuple[Rows, Any]:
        """All the rows, and ``values`` in the same order."""
        columns = self.beside(values, name).draw().columns
        rows = read_rows(columns["X"], columns["y"], columns["sample_weight"])
        return self.as_taken(rows), columns[name]

    def _fetched(self, draw: "_Draw", which: Iterable[int]) -> Sample:
        import dask

        lazy = [name for name, values in self._given.items() if is_lazy(values)]
        pick = dask.delayed(partial(_pick, draw, lazy), pure=False)
        labels = self._pieces["y"] if draw.boosts else [None] * len(self)
        tasks = [pick(k, labels[k], *(self._pieces[name][k] for name in lazy)) for k in which]
        kept, draws, boosts, *parts = zip(*compute_fused(tasks, tasks), strict=True)
        columns = dict(zip(lazy, map(_joined, parts), strict=True))
        for name, values in self._given.items():
            if values is None:
                columns[name] = None
            elif name not in lazy:
                starts = np.cumsum([0, *self.lengths()])
                positions = [starts[k] + each for k, each in zip(which, kept, strict=True)]
                columns[name] = rows_from(values, np.concatenate(positions))
        if draw.boosts:
            weights = columns["sample_weight"]
            weights = 1 if weights is None else np.asarray(weights, np.float64).ravel()
            columns["sample_weight"] = weights / np.concatenate(boosts)
        return Sample(columns, np.concatenate(draws))

    def _aligned(self, values: Any, name: str) -> list[Any]:
        if values is None:
            return [None] * len(self)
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

        if is_lazy(values) and (is_frame(values) or np.isnan(values.shape[0])):
            require_same_partitions(self._x, values, name)
            return pieces_of(values)
        if len(values) != sum(self.lengths()):
            raise ValueError(f"X has {sum(self.lengths())} rows but {name} has {len(values)}.")
        if is_lazy(values):
            return pieces_of(values.rechunk((self.lengths(), *values.shape[1:])))
        ends, rows = np.cumsum([0, *self.lengths()]), getattr(values, "iloc", values)
        return [dask.delayed(rows[ends[k] : ends[k + 1]], traverse=False) for k in range(len(self))]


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
        return function(taken(rows), *more)
    except ValueError as error:
        raise ValueError(f"In block {number}: {error}") from None


def _merge_present(merge: Callable[[list[T]], T], results: list[T | None]) -> T | None:
    present = [result for result in results if result is not None]
    return merge(present) if present else None


def _shuffles(pieces: list[Any]) -> set[str]:
    """The tasks behind these pieces that leave rows in whatever order they arrive."""
    names = {key[0] if isinstance(key, tuple) else key for key in pieces[0].__dask_graph__()}
    return {name for name in map(str, names) if _UNORDERED.search(name)}


def as_labels(rows: Rows) -> Rows:
    """The rows with each value of y as a class."""
    if rows.y.ndim > 1 or not (rows.classes or (rows.y % 1 == 0).all()):
        raise ValueError("y must be one column of labels, but holds measurements or NaN.")
    return as_taken("labels", True, rows)


def _class_sizes(block: Rows) -> Counter[Any]:
    block = as_labels(block)
    return Counter(dict(zip(block.classes, np.bincount(block.y.astype(np.intp)), strict=True)))


def _added(counters: list[Counter[Any]]) -> Counter[Any]:
    return sum(counters, Counter())


class _Draw(NamedTuple):
    """Which rows of a block to take: a share of them, or else about so many."""

    seed: int
    share: float = 0.0
    rows: int = 0
    boosts: dict[Any, float] | None = None  # by which some classes' shares are multiplied
    incomplete: bool = False  # add a row that lacks a number, if there is one and none was drawn


def _pick(draw: _Draw, names: list[str], number: int, y: Any, X: Any, *others: Any) -> list[Any]:
    for name, part in zip(names[1:], others, strict=True):
        if len(part) != len(X):
            raise ValueError(f"In block {number}: X and {name} differ in length.")
    draws, boosts = np.random.default_rng([draw.seed, number]).random(len(X)), np.ones(len(X))
    if draw.boosts and len(X):
        labels = as_labels(read_rows(np.empty((0, 1)), y))
        boosts = np.array([draw.boosts.get(k, 1) for k in labels.classes])[labels.y.astype(np.intp)]
        draws /= boosts
    taken = draws <= max(draw.share, draw.rows / max(len(X), 1))
    if draw.incomplete and len(X):
        lacking = _incomplete_rows(X)
        taken[lacking[:1]] |= not taken[lacking].any()
    kept = np.flatnonzero(taken)
    return [kept, draws[kept], boosts[kept], *(rows_from(part, kept) for part in (X, *others))]


def _incomplete_rows(X: Any) -> NDArray[np.intp]:
    frame = read_frame(X)
    if (block := frame.block()) is not None:
        return np.flatnonzero(~np.isfinite(block.sum(axis=1)))
    columns = map(frame.column, range(frame.shape[1]))
    return np.flatnonzero(sum(~np.isfinite(each.values) for each in columns))


def _rows_or_none(values: Any, positions: NDArray[np.intp]) -> Any:
    return None if values is None else rows_from(values, positions)


def _joined(parts: Sequence[Any]) -> Any:
    if isinstance(parts[0], np.ndarray):
        return (np.ma if any(map(np.ma.isMaskedArray, parts)) else np).concatenate(parts)
    from dask.dataframe.dispatch import concat  # which unites the partitions' categories

    return concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)
