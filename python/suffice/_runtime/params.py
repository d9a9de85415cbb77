"""Checks of the types of parameters. The core checks most of their ranges."""

from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any, TypeAlias, TypeVar

import numpy as np

from suffice._core import AUTOMATIC

T = TypeVar("T")
RandomState: TypeAlias = int | np.random.Generator | np.random.RandomState | None


def count(name: str, value: Any, least: int = 1, *, auto: bool = False) -> int:
    """An integer of at least ``least``. With ``auto``, the string "auto" gives AUTOMATIC."""
    if auto and isinstance(value, str) and value == "auto":
        return AUTOMATIC
    if (
        isinstance(value, int | Integral)
        and not isinstance(value, bool)
        and least <= int(value) < 2**62
    ):
        return int(value)
    also = ' or "auto"' if auto else ""
    raise ValueError(f"{name} must be an integer of at least {least}{also}, but is {value!r}.")


def or_automatic(value: int | None) -> int:
    """A count for the core, which takes AUTOMATIC for None."""
    return AUTOMATIC if value is None else value


def fraction(name: str, value: Any, *, auto: bool = False) -> float:
    """A number from 0 to 1. With ``auto``, the string "auto" gives AUTOMATIC."""
    if auto and isinstance(value, str) and value == "auto":
        return AUTOMATIC
    if isinstance(value, float | Real) and not isinstance(value, bool) and 0 <= float(value) <= 1:
        return float(value)
    also = ' or "auto"' if auto else ""
    raise ValueError(f"{name} must be a number from 0 to 1{also}, but is {value!r}.")


def probability(name: str, value: Any) -> float:
    """A number strictly between 0 and 1."""
    if fraction(name, value) in (0, 1):
        raise ValueError(f"{name} must lie strictly between 0 and 1, but is {value!r}.")
    return float(value)


def number(name: str, value: Any) -> float:
    """Any real number."""
    if isinstance(value, float | Real) and not isinstance(value, bool):
        return float(value)
    raise ValueError(f"{name} must be a number, but is {value!r}.")


def choice(name: str, value: Any, options: Mapping[str, T]) -> T:
    """What ``options`` holds for the string ``value``."""
    if isinstance(value, str) and value in options:
        return options[value]
    raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, but is {value!r}.")


def flag(name: str, value: Any) -> bool:
    """True or False."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise ValueError(f"{name} must be True or False, but is {value!r}.")


def bandwidth(value: Any) -> float:
    """A positive number. The string "auto" gives 0."""
    if isinstance(value, str) and value == "auto":
        return 0.0
    if isinstance(value, float | Real) and not isinstance(value, bool) and float(value) > 0:
        return float(value)
    raise ValueError(f'bandwidth must be a positive number or "auto", but is {value!r}.')


def seed(random_state: Any) -> int:
    """A seed for the core from an integer, a NumPy generator of either kind, or None."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**62))
    return count("random_state", random_state, 0)


def columns(name: str, given: Any, names: Sequence[str]) -> list[int]:
    """The positions of distinct columns, given as positions, names or a boolean mask."""
    p = len(names)
    items = [given] if isinstance(given, str) or not np.iterable(given) else list(given)
    if len(items) == p and all(isinstance(item, bool | np.bool_) for item in items):
        return [j for j in range(p) if items[j]]
    found = []
    for item in items:
        if isinstance(item, str) and item in names:
            found.append(names.index(item))
        elif isinstance(item, Integral) and not isinstance(item, bool) and -p <= int(item) < p:
            found.append(int(item) % p)
        else:
            raise ValueError(
                f"{name} holds {item!r}, which is not the name or position of one of the "
                f"{p} columns of X."
            )
    if len(set(found)) < len(found):
        raise ValueError(f"{name} holds a column twice: {items!r}.")
    return found
