"""Finding the values of a column that lie far from all its others."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Floats

# A wild value is more than this many times the range of the others away from the nearest of them.
# For normal columns that is about 18 standard deviations, where one cell in a thousand holds a
# quarter of the variance; lognormal ones of a thousand rows reach it about once in a hundred.
_GAP = 3
_MOST_SHARE = 0.05  # more such values than this are a second mode
_LEAST_VARIED = 10  # with fewer values off the median, nothing says what is usual
_SAMPLED = 256


class Range(NamedTuple):
    """The ends of a column's usual values, and the far values that stand for missing ones."""

    low: float
    high: float
    codes: list[float]


def usual_range(x: Floats, y: Floats | None) -> Range:
    """x has a finite value. A far one is kept if y, a numeric response, is at its extreme too."""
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
        end = _last_usual(outward)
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


def _last_usual(ordered: Floats) -> Any:
    varied = np.count_nonzero(ordered != ordered[len(ordered) // 2])
    if varied < _LEAST_VARIED:
        return ordered[-1]
    most = max(1, int(_MOST_SHARE * varied))
    tail = ordered[-most - 1 :].astype(np.float64)
    ranges = tail[:-1] - ordered[most]  # the other end may be wild too
    far = (np.diff(tail) > _GAP * ranges) & (ranges > 0)
    return tail[far.argmax()] if far.any() else ordered[-1]


def suspects(x: Floats) -> NDArray[np.intp]:
    """The columns of an array that may have a wild or missing value. It takes two quick passes."""
    least, greatest = x.min(axis=0).astype(np.float64), x.max(axis=0).astype(np.float64)
    sample = np.sort(np.vstack([least, x[:: 1 + len(x) // _SAMPLED], greatest]), axis=0)
    with np.errstate(all="ignore"):
        gaps, ranges = np.diff(sample, axis=0), greatest - least
        # With wild values at both ends, the wider gap is still over a third of the range.
        split = (3 * gaps.max(axis=0) > ranges) & (gaps.max(axis=0) < ranges)
        hidden = (gaps.max(axis=0) == ranges) & (ranges > 1) & (len(x) >= _SAMPLED)
    return np.flatnonzero(~np.isfinite(ranges) | split | hidden)
