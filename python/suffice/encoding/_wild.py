"""Finding the values of a column that lie far from all its others.

These include the cells for which a named method refuses a column (``suspect_columns.cpp``), whose
bar is higher since a refusal costs more than a bound.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Floats

# A wild value is more than this many times as far from the median as any usual one,
_GAP = 3
# so far that a table with tails as heavy as the usual values' has one only this often,
_CHANCE = 0.01
# and, with the others like it, holds this much of the column's variance.
_LEAST_VARIANCE = 0.2
_FOLLOWS = 1.5  # a far value is real if its row's y is this many times as far out as the others'
_MOST_SHARE = 0.1  # more such values than this are a second mode
_LEAST_VARIED = 10  # with fewer values off the median, nothing says what is usual
_TAIL = 20  # values from which a tail's heaviness is estimated
_SAMPLED = 256


class Range(NamedTuple):
    """The ends of a column's usual values, and the far values that stand for missing ones."""

    low: float
    high: float
    codes: list[float]


def usual_range(x: Floats, y: Floats | None, n_columns: int) -> Range:
    """Of one of that many columns, which must have a finite value.

    A far value is kept if y, a numeric response, is far out in that row too.
    """
    ordered = np.sort(x).astype(np.float64, copy=False)
    ordered = ordered[ordered.searchsorted(-np.inf, "right") : ordered.searchsorted(np.inf)]
    codes, ends = [], []
    for sign in (-1, 1):
        outward = -ordered[::-1] if sign < 0 else ordered
        if repeats := _repeats_of_a_code(outward):
            codes.append(sign * float(outward[-1]))
            ordered = ordered[repeats:] if sign < 0 else ordered[:-repeats]
    for sign in (-1, 1):
        outward = -ordered[::-1] if sign < 0 else ordered
        end = _last_usual(outward, n_columns)
        if end < outward[-1] and y is not None:
            distances = np.abs(y - np.median(y, axis=0))
            beyond = distances[sign * x == outward[-1]] > _FOLLOWS * distances[sign * x <= end].max(
                axis=0
            )
            end = outward[-1] if beyond.all(axis=0).any() else end
        ends.append(sign * float(end))
    return Range(ends[0], ends[1], codes)


def _repeats_of_a_code(ordered: Floats) -> int:
    """The count of the greatest value if, like 9999, it is repeated and far above varied others."""
    rest = ordered[: ordered.searchsorted(ordered[-1])]
    repeats = len(ordered) - len(rest)
    # A value that most rows have, such as 0 for "none", is the usual one.
    if not 3 <= repeats < len(rest) > _LEAST_VARIED:
        return 0
    spread = (rest[-1] - rest[int(_MOST_SHARE * len(rest))]) or (rest[-1] - rest[0])
    if not ordered[-1] - rest[-1] > _GAP * spread:
        return 0
    few = repeats <= _MOST_SHARE * np.count_nonzero(rest != rest[len(rest) // 2])
    return repeats if few or np.count_nonzero(np.diff(rest)) >= _LEAST_VARIED else 0


def _last_usual(ordered: Floats, n_columns: int) -> Any:
    count, median = len(ordered), ordered[len(ordered) // 2]
    varied = count - ordered.searchsorted(median, "right") + ordered.searchsorted(median)
    if varied < _LEAST_VARIED:
        return ordered[-1]
    most = int(_MOST_SHARE * varied)
    heights, depth = ordered[-most - 1 :] - median, median - ordered[most]  # that end may be wild
    edges = np.maximum(heights[:-1], depth)
    for k in np.flatnonzero((heights[1:] / _GAP > edges) & (edges > 0)):
        first = count - most + k
        # In a Pareto tail the logs of the ratios of neighbours, times their ranks, are exponential
        # with one mean (Renyi 1953). The gap's is compared with the sum of those below it. Few
        # values say little of that mean, but it is under 1/2 in any tail with a finite variance.
        below = ordered[max(first - min(_TAIL, varied // 6) - 1, 0) : first] - median
        logs = np.log(below[below > 0])
        excess = np.sum(logs[1:] - logs[:1])
        gap = np.log(heights[k + 1]) - np.log(edges[k])
        chance = (1 + gap / excess) ** (1 - len(logs)) if excess > 0 else 1
        if min(chance, np.exp(-2 * gap)) > _CHANCE / n_columns:
            continue
        squares = np.square((ordered[most:] - median) / heights[-1])
        return (
            ordered[first - 1]
            if squares[first - most :].sum() > _LEAST_VARIANCE * squares.sum()
            else ordered[-1]
        )
    return ordered[-1]


def suspects(x: Floats) -> NDArray[np.intp]:
    """The columns of an array that may have a wild or missing value. It takes two quick passes."""
    least, greatest = x.min(axis=0).astype(np.float64), x.max(axis=0).astype(np.float64)
    sample = np.sort(np.vstack([least, x[:: 1 + len(x) // _SAMPLED], greatest]), axis=0)
    flagged, middle = ~np.isfinite(greatest) | ~np.isfinite(least), len(sample) // 2
    with np.errstate(all="ignore"):
        for outward in (sample, -sample[::-1]):
            # A sample's gaps are no narrower than the column's, and its spread is about the same.
            heights = outward[middle:] - outward[middle]
            depth = outward[middle] - outward[int(_MOST_SHARE * len(sample))]
            far = heights[1:] > (_GAP - 0.5) * np.maximum(heights[:-1], depth)
            flagged |= far.any(axis=0) & ~((least == 0) & (greatest == 1))
    return np.flatnonzero(flagged)
