"""The moments of Dask blocks, in slices that all blocks share.

The slice edges come from a few blocks. The pass over all blocks also sketches their y, and is
repeated with better edges only if those were off, as they are when the rows are sorted by y.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import NamedTuple, TypeVar

import numpy as np

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.inputs import Array, Rows

Stream = TypeVar("Stream", _core.MomentStream, _core.ResponseStream)

_SKETCH_SIZE = 2**14
_FEW_ROWS = 10**6
_FEW_BLOCKS = 8
_PROBED_ROWS = 200_000  # which place an edge to within about a hundredth of a slice


class _Sketch(NamedTuple):
    """Ascending values of y with their weights: exact for up to _SKETCH_SIZE distinct values."""

    values: Array
    weights: Array

    def edges(self, options: _core.MomentOptions) -> Array:
        weights = self.weights
        if (weights != np.rint(weights)).any():  # each must still count as many rows
            weights = np.ceil(weights * (2**40 / weights.sum()))
        return _core.slice_edges(options, self.values, weights)

    def share_up_to(self, edges: Array) -> Array:
        totals = np.concatenate([[0], np.cumsum(self.weights)])
        return np.asarray(totals[np.searchsorted(self.values, edges, "right")] / totals[-1])


_Part = tuple[_core.MomentStream, _Sketch | None]


def gather(blocks: Blocks, options: _core.MomentOptions) -> _core.MomentStream:
    """One pass, where the options leave nothing to agree on."""
    return _pass(blocks, options, sketch=False)[0]


def gather_sliced(
    blocks: Blocks, options: _core.MomentOptions, with_edges: Callable[[Array], _core.MomentOptions]
) -> _core.MomentStream:
    """``with_edges`` gives the same options with fixed slice edges."""
    count, rows = len(blocks), blocks.known_rows
    few = count <= _FEW_BLOCKS if rows is None else rows <= _FEW_ROWS
    enough = count // 10 if rows is None else math.ceil(count * _PROBED_ROWS / rows)
    probed = count if few else min(count, max(2, enough), 16)
    which = [(2 * k + 1) * count // (2 * probed) for k in range(probed)]
    probe = blocks.without_x().reduce(_sketch_rows, _join_sketches, which)
    if probe is not None and not len(probe.values):  # labels
        return gather(blocks, options)
    # A probe that saw one value has no edges, but any edge will do for the pass that mends them.
    edges = np.empty(0) if probe is None else probe.edges(options)
    edges = edges if len(edges) else np.zeros(1)
    stream, whole = _pass(blocks, with_edges(edges), sketch=probed < count)
    if whole is not None and len(ideal := whole.edges(options)):
        shares = whole.share_up_to(edges), whole.share_up_to(ideal)
        tolerance = 0.1 * np.diff(shares[1], prepend=0, append=1).min()
        if len(ideal) != len(edges) or np.abs(shares[0] - shares[1]).max() > tolerance:
            stream = gather(blocks, with_edges(ideal))
    return _core.restore_stream(options, _core.stream_state(stream))


def _pass(blocks: Blocks, options: _core.MomentOptions, *, sketch: bool) -> _Part:
    # A stream pickles, and carries its options to the workers.
    empty = _core.MomentStream(options)
    result = blocks.reduce(partial(_summarise, empty, sketch), _merge)
    if result is None:
        raise ValueError("X has no rows of positive weight.")
    return result


def _summarise(empty: _core.MomentStream, sketch: bool, rows: Rows) -> _Part:
    return empty.added(empty.options, rows), _sketch_rows(rows, thin=True) if sketch else None


def merge_streams(streams: Sequence[Stream]) -> Stream:
    """All in one, in their order."""
    return reduce(lambda left, right: left.merged(left.options, right), streams)


def _merge(parts: list[_Part]) -> _Part:
    streams, sketches = zip(*parts, strict=True)
    return merge_streams(streams), None if sketches[0] is None else _join_sketches(list(sketches))


def _sketch_rows(rows: Rows, *, thin: bool = False) -> _Sketch:
    """``thin`` lets a random part of many rows stand for all, if y seldom repeats."""
    if rows.classes:
        return _Sketch(np.empty(0), np.empty(0))
    if rows.y.ndim > 1:
        raise ValueError(f"Slices need one response, but y has {rows.y.shape[1]} columns.")
    _core.check_rows(rows)
    y = rows.y.astype(np.float64, copy=False)
    if rows.weights is not None:
        kept = rows.weights.ravel() > 0
        return _join_sketches([_Sketch(y[kept], rows.weights.ravel()[kept].astype(np.float64))])
    if thin and len(y) > 2 * _SKETCH_SIZE:
        values, counts = _counted(np.random.default_rng(0).choice(y, _SKETCH_SIZE))
        if 2 * len(values) > _SKETCH_SIZE:
            return _Sketch(values, counts * (len(y) / _SKETCH_SIZE))
    return _compressed(*_counted(y))


def _counted(y: Array) -> _Sketch:
    values, counts = np.unique(y, return_counts=True)
    return _Sketch(values, counts.astype(np.float64))


def _join_sketches(sketches: list[_Sketch]) -> _Sketch:
    values, weights = map(np.concatenate, zip(*sketches, strict=True))
    distinct, places = np.unique(values, return_inverse=True)
    return _compressed(distinct, np.bincount(places, weights, len(distinct)).astype(np.float64))


def _compressed(values: Array, weights: Array) -> _Sketch:
    if len(values) <= _SKETCH_SIZE:
        return _Sketch(values, weights)
    totals = np.cumsum(weights)
    kept = np.searchsorted(totals, np.linspace(0, totals[-1], _SKETCH_SIZE))
    kept = kept[np.diff(kept, prepend=-1) > 0]
    return _Sketch(values[kept], np.diff(totals[kept], prepend=0))
