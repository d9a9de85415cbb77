"""An encoding. Each value is a tensor of one column, and a row that the core refuses gives NaN."""

from collections.abc import Callable
from typing import Any

import numpy as np

from suffice import _core
from suffice.interop._onnx.graph import Graph, Tensor

_PLAIN = {
    **{"add": "Add", "subtract": "Sub", "multiply": "Mul", "divide": "Div", "abs": "Abs"},
    **{"floor": "Floor", "sqrt": "Sqrt", "exp": "Exp", "log": "Log", "sin": "Sin", "tanh": "Tanh"},
}


def input_type(source: dict[str, Any], dtype: Any) -> Any:
    """Text for labels; float64 for times, and for levels that ``dtype`` would round."""
    if source["kind"] != "category":
        return np.float64 if source["kind"] == "time" else dtype
    if not source["numeric_levels"]:
        return object
    levels = _core.parse_numbers(source["levels"])[0]
    if len(np.unique(levels)) < len(levels):
        return object
    return dtype if np.array_equal(levels.astype(dtype), levels) else np.float64


def encoded(graph: Graph, encoding: dict[str, Any], inputs: dict[int, Tensor]) -> Tensor:
    """The encoded columns, from a tensor of text or float64 for each input that is used."""
    values: list[Any] = [None] * len(encoding["inputs"])
    for j, x in inputs.items():
        source = encoding["inputs"][j]
        values[j] = _level(source, x) if source["kind"] == "category" else x
    zeros = values[min(inputs)].apply("IsNaN").cast(np.float64) * 0
    for step in encoding["steps"]:
        operation, width = step["operation"], step["width"]
        arguments, p = [values[k] for k in step["arguments"]], np.array(step["parameters"], float)
        if operation in _PLAIN:
            result = graph.node(_PLAIN[operation], *arguments)
        elif operation == "constant":
            result = zeros + float(p[0])
        elif operation == "linear":
            result = graph.beside(*arguments) @ p.reshape(width, -1).T
        elif operation in _WITH_PARAMETERS:
            result = _WITH_PARAMETERS[operation](*arguments, p, width)
        else:
            result = _COMPOSED[operation](*arguments)
        values += [result] if width == 1 else [result.columns([k]) for k in range(width)]
    return graph.beside(*(values[k] for k in encoding["outputs"]))


def _level(source: dict[str, Any], x: Tensor) -> Tensor:
    levels = source["levels"]
    count = len(levels)
    unseen = np.nan if source["closed"] else count
    if input_type(source, np.float64) is object:
        places = {"": count + 1} | {text: k for k, text in enumerate(levels)}
        code = x.apply(
            "LabelEncoder",
            op_domain="ai.onnx.ml",
            op_version=2,
            keys_strings=list(places),
            values_int64s=list(places.values()),
            default_int64=count,
        )
        return x.graph.node("Gather", np.r_[np.arange(count), unseen, np.nan], code)
    numbers = _core.parse_numbers(levels)[0]
    order = np.argsort(numbers)
    below = _rank(x, numbers[order]) - 1
    found = _lookup(below, numbers[order]).equals(x)
    return _passing_on(found.choose(_lookup(below, order.astype(float)), unseen), x)


def _passing_on(result: Tensor, *arguments: Tensor) -> Tensor:
    """The result as numbers, but NaN where an argument is."""
    result = result.cast(np.float64)
    for each in arguments:
        result = each.apply("IsNaN").choose(each, result)
    return result


def _rank(x: Tensor, p: Any, width: int = 1) -> Tensor:
    """A binary search, in which each halving is one comparison for all rows."""
    size = 1 << len(p).bit_length()
    padded = np.r_[p, np.full(size - len(p), np.inf)]
    count = x.apply("IsNaN").cast(np.float64) * 0
    while size := size // 2:
        probe = x.graph.node("Gather", padded, (count + (size - 1)).cast(np.int64))
        count = (x < probe).choose(count, count + size)
    return _passing_on(count.clip(0, len(p)), x)


def _lookup(x: Tensor, p: Any, width: int = 1) -> Tensor:
    height = len(p) // width
    table = np.vstack([p.reshape(height, width), np.full(width, np.nan)])
    row = (x < 0).choose(height, (x < height).choose(x, height))
    return x.graph.node("Gather", table, row.cast(np.int64)).reshape(0, width)


_WITH_PARAMETERS: dict[str, Callable[..., Tensor]] = {
    "fill": lambda x, p, width: x.apply("IsNaN").choose(p, x),
    "clip": lambda x, p, width: x.clip(p[:1], p[1:]),
    "rank": _rank,
    "lookup": _lookup,
    "indicators": lambda x, p, width: _passing_on(x.equals(np.arange(width, dtype=float)), x),
}
# Runtimes have float64 versions of few functions.
_COMPOSED: dict[str, Callable[..., Tensor]] = {
    "power": lambda x, y: _passing_on(x.graph.node("Pow", x, y), x, y),
    "minimum": lambda x, y: _passing_on((x < y).choose(x, y), x),
    "maximum": lambda x, y: _passing_on((x > y).choose(x, y), x),
    "less": lambda x, y: _passing_on(x < y, x, y),
    "less_equal": lambda x, y: _passing_on((x > y).apply("Not"), x, y),
    "equal": lambda x, y: _passing_on(x.equals(y), x, y),
    "expm1": lambda x: (x / 2).apply("Tanh") * (x.apply("Exp") + 1),
    "log1p": Tensor.log1p,
    "log2": lambda x: x.apply("Log") / np.log(2),
    "log10": lambda x: x.apply("Log") / np.log(10),
    "cos": lambda x: (x + np.pi / 2).apply("Sin"),
    "arctan": lambda x: x.cast(np.float32).apply("Atan").cast(np.float64),
    "where": lambda x, y, z: _passing_on(x.equals(0).choose(z, y), x),
    "is_missing": lambda x: x.apply("IsNaN").cast(np.float64),
}
