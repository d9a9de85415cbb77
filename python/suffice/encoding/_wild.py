"""Finding the values of a column that lie far from all its others."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Floats

# A wild value is more than this many times the range of the others away from the nearest of them.
# For normal columns that is about 18 standard deviations, where one cell in a thousand holds a
# quarter of the variance.
_GAP = 3
# It is also so far out that a table with tails as heavy as the others' has one only this often.
_CHANCE = 0.01
_TAIL = 10  # values from which that heaviness is estimated
_MOST_SHARE = 0.05  # more such values than this are a second mode
_LEAST_VARIED = 10  # with fewer values off the median, nothing says what is usual
_SAMPLED = 256


class Range(NamedTuple):
    """The ends of a column's usual values, and the far values that stand for missing ones."""

    low: float
    high: float
    codes: list[float]


def usual_range(x: Floats, y: Floats | None, n_columns: int) -> Range:
    """Of one of that many columns, which must have a finite value.

    A far value is kept if y, a numeric response, is at its extreme in that row too.
    """
    ordered = np.sort(x)
    ordered = ordered[ordered.searchsorted(-np.inf, "right") : ordered.searchsorted(np.inf)]
    codes, ends = [], []
    for sign in (-1, 1):
        outward = -ordered[::-1] if sign < 0 else ordered
        count = len(outward)
        if repeats := _repeats_of_a_code(outward):
            codes.append(sign * float(outward[-1]))
            ordered = ordered[repeats:] if sign < 0 else ordered[: count - repeats]
    for sign in (-1, 1):
        outward = -ordered[::-1] if sign < 0 else ordered
        end = _last_usual(outward, n_columns)
        if end < outward[-1] and y is not None:
            farthest, rest = y[sign * x == outward[-1]], y[sign * x <= end]
            beyond = (farthest > rest.max(axis=0)) | (farthest < rest.min(axis=0))
            end = outward[-1] if beyond.all(axis=0).any() else end
        ends.append(sign * float(end))
    return Range(ends[0], ends[1], codes)


def _repeats_of_a_code(ordered: Floats) -> int:
    """The count of the greatest value if, like 9999, it is repeated and far above varied others."""
    rest = ordered[: ordered.searchsorted(ordered[-1])]
    if len(ordered) - len(rest) < 3 or len(rest) <= _LEAST_VARIED:
        return 0
    far = ordered[-1] - rest[-1] > _GAP * (rest[-1] - rest[int(_MOST_SHARE * len(rest))])
    few = len(ordered) - len(rest) <= _MOST_SHARE * np.count_nonzero(rest != rest[len(rest) // 2])
    varied = far and (few or np.count_nonzero(np.diff(rest)) >= _LEAST_VARIED)
    # A value that most rows have, such as 0 for "none", is the usual one.
    return len(ordered) - len(rest) if varied and 2 * len(rest) > len(ordered) else 0


def _last_usual(ordered: Floats, n_columns: int) -> Any:
    varied = np.count_nonzero(ordered != ordered[len(ordered) // 2])
    if varied < _LEAST_VARIED:
        return ordered[-1]
    most = max(1, int(_MOST_SHARE * varied))
    tail = ordered[-most - 1 :].astype(np.float64)
    ranges = tail[:-1] - ordered[most]  # the other end may be wild too
    for k in np.flatnonzero((np.diff(tail) > _GAP * ranges) & (ranges > 0)):
        # In a Pareto tail the log of the ratio of the two greatest values is exponential, with the
        # mean that Hill's (1975) estimator gives.
        end = len(ordered) - most + k
        heights = ordered[max(end - _TAIL - 1, 0) : end + 1] - np.float64(
            ordered[len(ordered) // 2]
        )
        logs = np.log(heights[heights > 0])
        if len(logs) < 3 or logs[-1] - logs[-2] > np.mean(logs[1:-1] - logs[0]) * np.log(
            n_columns / _CHANCE
        ):
            return tail[k]
    return ordered[-1]


def suspects(x: Floats) -> NDArray[np.intp]:
    """The columns of an array that may have a wild or missing value. It takes two quick passes."""
    least, greatest = x.min(axis=0).astype(np.float64), x.max(axis=0).astype(np.float64)
    sample = np.sort(np.vstack([least, x[:: 1 + len(x) // _SAMPLED], greatest]), axis=0)
    flagged, trimmed = ~np.isfinite(greatest) | ~np.isfinite(least), int(_MOST_SHARE * len(sample))
    with np.errstate(all="ignore"):
        for outward in (sample, -sample[::-1]):
            # A sample's gaps are no narrower than the column's, and its range is about as wide.
            upper = outward[len(sample) // 2 - 1 :]
            far = np.diff(upper, axis=0) > (_GAP - 1) * (upper[:-1] - outward[trimmed])
            flagged |= far.any(axis=0) & ~((least == 0) & (greatest == 1))
    return np.flatnonzero(flagged)
