"""Python values as JSON values, and back. Decoding runs no code and imports nothing.

Other JSON libraries keep every number as a double, and write 1.0 as 1. So only what survives that
stands for itself: None, booleans, strings, lists, small integers and floats with a fraction.
Anything else is an object with one key, which names its kind.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

_BIT_GENERATORS = {
    name: getattr(np.random, name) for name in ("MT19937", "PCG64", "PCG64DXSM", "Philox", "SFC64")
}


def encode(value: Any, other: Callable[[Any], Any]) -> Any:
    """``other`` encodes the values of which this module knows nothing."""

    def each(items: Any) -> list[Any]:
        return [encode(item, other) for item in items]

    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        value = value.item()
    if value is None or isinstance(value, bool | str):
        return value
    if type(value) is int:
        return value if abs(value) <= 2**53 else {"integer": str(value)}
    if type(value) is float:
        return value if math.isfinite(value) and not value.is_integer() else {"float": str(value)}
    if type(value) is list:
        return each(value)
    if type(value) in (tuple, range):
        return {"tuple": each(value)}
    if type(value) is dict:
        return {"dict": [each(pair) for pair in value.items()]}
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufUO":
        dtype = "str" if value.dtype.kind == "U" else value.dtype.name
        items = value.ravel().tolist()
        plain = value.dtype.kind == "f" and np.isfinite(value).all()  # the type restores a 1.0
        return {"array": [dtype, list(value.shape), items if plain else each(items)]}
    if isinstance(value, np.random.RandomState):
        return {"random_state": encode(value.get_state(), other)}
    if isinstance(value, np.random.Generator):
        return {"generator": encode(value.bit_generator.state, other)}
    return other(value)


def decode(value: Any, other: Callable[[str, Any], Any]) -> Any:
    """``other`` takes the kind and the content of what the ``other`` of ``encode`` gave."""
    if isinstance(value, list):
        return [decode(item, other) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind == "float":
        return float(content)
    if kind == "integer":
        return int(content)
    if kind == "tuple":
        return tuple(decode(content, other))
    if kind == "dict":
        return dict(decode(content, other))
    if kind == "array":
        dtype, shape, items = decode(content, other)
        if dtype == "str":
            return np.array(items, dtype=str).reshape(shape)
        if np.dtype(dtype).kind not in "biufO":
            raise ValueError(f"an array has the type {dtype!r}")
        return np.fromiter(items, dtype, len(items)).reshape(shape)
    if kind == "random_state":
        state = np.random.RandomState()
        state.set_state(decode(content, other))
        return state
    if kind == "generator":
        saved = decode(content, other)
        bits = _BIT_GENERATORS[saved["bit_generator"]]()
        bits.state = saved
        return np.random.Generator(bits)
    return other(kind, content)
