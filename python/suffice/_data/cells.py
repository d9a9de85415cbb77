"""Single cells: whether one is a number, a time or missing, and how the core is given it."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Floats below this hold every whole number.
EXACT_INTEGERS = 2**53

_NOT_NUMBERS = (str, bytes, np.datetime64, np.timedelta64, np.ndarray, complex)


def is_number(value: Any) -> bool:
    """Whether it is a real number of any type. NaN and booleans are."""
    return hasattr(value, "__float__") and not isinstance(value, _NOT_NUMBERS)


def is_missing(value: Any) -> bool:
    """Whether it is None, NaN, NaT or ``pandas.NA``."""
    try:
        return value is None or value is np.ma.masked or (value != value) in (True,)
    except TypeError:  # pandas.NA has no truth value
        return True
    except ValueError:  # nor has an array
        return False


def is_time(value: Any) -> bool:
    """Whether it is a date, with or without a time of day."""
    return isinstance(value, date | np.datetime64)


def is_duration(value: Any) -> bool:
    """Whether it is a length of time, or a time of day, which counts from midnight."""
    return isinstance(value, timedelta | np.timedelta64 | time)


def seconds(values: NDArray[Any]) -> NDArray[np.float64]:
    """Durations in seconds, or times in seconds since 1970. Every unit gives the same bits."""
    if values.dtype.kind == "M":  # months have no fixed length
        values = values.astype(np.result_type(values.dtype, "M8[s]"), copy=False)
    second = np.timedelta64(1, "s")
    with np.errstate(invalid="ignore"):
        whole, part = np.divmod(values - np.zeros((), values.dtype), second)
    result: NDArray[np.float64] = whole + part / second
    return result


def seconds_of(value: Any) -> float:
    """The same for one time or duration. A time without a zone is in UTC."""
    if isinstance(value, time):
        value = datetime.combine(date.min, value, None) - datetime.min
    elif isinstance(value, date) and not isinstance(value, datetime):
        value = datetime(value.year, value.month, value.day)
    if isinstance(value, datetime):
        value = value - datetime(1970, 1, 1, tzinfo=value.tzinfo and timezone.utc)
    if not isinstance(value, timedelta):
        return float(seconds(np.array([value]))[0])
    nanoseconds = 1000 * value.microseconds + getattr(value, "nanoseconds", 0)  # as pandas has
    return float(86400 * value.days + value.seconds + nanoseconds / 1e9)


def as_text(value: Any) -> str:
    """A name or a level as the core holds it. Equal numbers of different types give one text."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if is_time(value) or is_duration(value):
        value = seconds_of(value)
    if is_number(value) and not isinstance(value, bool | np.bool_):
        return str(int(value)) if value % 1 == 0 else repr(float(value))
    return str(value).encode(errors="backslashreplace").decode()


def as_texts(values: Sequence[Any]) -> list[str]:
    """The same for many."""
    return [each if type(each) is str and each.isascii() else as_text(each) for each in values]


def as_field(value: Any) -> float | str | None:
    """A cell that is not already a float, a 64-bit integer or text, as one of those or None."""
    if is_missing(value):
        return None
    if is_time(value) or is_duration(value):
        return seconds_of(value)
    if is_number(value) and not EXACT_INTEGERS <= abs(float(value)) < np.inf:
        return float(value)
    return as_text(value)


def in_order(labels: list[Any]) -> list[int]:
    """The positions that sort labels of any types: numbers first, and the others as text."""
    keys = labels
    if not set(map(type, labels)) <= {str}:
        keys = [(0, each, "") if is_number(each) else (1, 0, str(each)) for each in labels]
    return sorted(range(len(labels)), key=keys.__getitem__)
