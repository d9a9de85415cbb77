"""Writing an encoding as arithmetic: expressions in its inputs, compiled to the core's steps."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.tables import Input

_CREATED = count()


class Step(NamedTuple):
    """One operation; ``suffice/encoding.hpp`` lists them. A step is newer than its arguments."""

    created: int
    operation: str
    arguments: Sequence["Value"]
    parameters: list[float]
    width: int


class Value(NDArrayOperatorsMixin):
    """A number for each row, yet to be computed. Operators and NumPy's functions give others."""

    def __init__(self, source: Input | Step, offset: int = 0) -> None:
        self.source, self.offset = source, offset

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        if method != "__call__" or options or ufunc.__name__ not in _UFUNCS:
            return NotImplemented
        return _UFUNCS[ufunc.__name__](*map(as_value, operands))

    def __array_function__(self, function: Any, types: Any, given: Any, options: Any) -> Any:
        known: dict[Any, Any] = {np.where: where, np.clip: Value.clip, np.round: Value.round}
        return known[function](*given, **options) if function in known else NotImplemented

    def __array__(self, *given: Any, **options: Any) -> Any:
        raise TypeError("A value of an encoding is not an array.")

    def __bool__(self) -> bool:
        raise TypeError("A value of an encoding is neither true nor false.")

    def clip(self, lower: Any = None, upper: Any = None) -> "Value":
        """Brought within the bounds that are given."""
        if isinstance(lower, float) and isinstance(upper, float):
            return step("clip", [self], [lower, upper])[0]
        raised: Value = self if lower is None else np.maximum(self, lower)
        return raised if upper is None else np.minimum(raised, upper)

    def round(self, decimals: int = 0) -> Any:
        """As NumPy rounds."""
        return _rint(self * 10.0**decimals) / 10.0**decimals

    def fillna(self, value: float) -> "Value":
        """With this number where it is missing."""
        return step("fill", [self], [value])[0]

    def isna(self) -> "Value":
        """1 where it is missing, and else 0."""
        return step("is_missing", [self])[0]

    def notna(self) -> Any:
        """0 where it is missing, and else 1."""
        return 1 - self.isna()

    def abs(self) -> Any:
        """Its size."""
        return abs(self)

    def between(self, lower: Any, upper: Any) -> Any:
        """Whether it is within these bounds."""
        return (lower <= self) & (self <= upper)

    def isin(self, numbers: Iterable[float]) -> Any:
        """Whether it is one of these."""
        return sum(self == each for each in set(numbers))

    def astype(self, kind: Any) -> Any:
        """As a boolean, an integer or a float would hold it."""
        return {"b": self != 0, "i": np.trunc(self), "f": self}[np.dtype(kind).kind]

    def rank(self, ascending: ArrayLike) -> "Value":
        """How many of these numbers are at most it."""
        return step("rank", [self], ascending)[0]

    def lookup(self, table: ArrayLike) -> list["Value"]:
        """The row of a table at this position; missing if there is none."""
        rows = np.asarray(table, np.float64).reshape(np.shape(table)[0], -1)
        return step("lookup", [self], rows, rows.shape[1]) if rows.size else []

    def indicators(self, width: int) -> list["Value"]:
        """Whether it is 0, 1, 2 and so on."""
        return step("indicators", [self], (), width) if width else []

    def position_in(self, ascending: ArrayLike) -> "Value":
        """Its position among these numbers, or their count if it is none of them."""
        listed = np.asarray(ascending, np.float64)
        rank = self.rank(listed)
        (below,) = rank.lookup(np.r_[listed[0], listed])
        return where(below == self, rank - 1, len(listed))


def step(
    operation: str, arguments: Iterable[Any], parameters: ArrayLike = (), width: int = 1
) -> list[Value]:
    """The values of a new step."""
    taken = [as_value(each) for each in arguments]
    numbers = np.asarray(parameters, np.float64).ravel().tolist()
    made = Step(next(_CREATED), operation, taken, numbers, width)
    return [Value(made, k) for k in range(width)]


def as_value(operand: Any) -> Value:
    """A value, or a constant for a number."""
    if isinstance(operand, Value):
        return operand
    if np.ndim(operand) or np.asarray(operand).dtype.kind not in "fiub":
        raise TypeError(f"An encoding computes with numbers, but was given {operand!r}.")
    if not np.isfinite(operand):  # a file holds only finite numbers
        return step("divide", [np.sign(np.nan_to_num(operand)), 0])[0]
    return step("constant", [], [operand])[0]


def where(condition: Any, chosen: Any, otherwise: Any) -> Value:
    """As ``numpy.where``, but missing where the condition is."""
    return step("where", [condition, chosen, otherwise])[0]


def linear(values: Sequence[Value], rows: ArrayLike) -> list[Value]:
    """The products of the values with each row."""
    return step("linear", values, rows, np.shape(rows)[0])


def compiled(
    inputs: Sequence[Value], outputs: Sequence[Value], names: Sequence[str]
) -> _core.Encoder:
    """The encoding that gives the outputs, with only the steps that they need."""
    needed: dict[int, Step] = {}
    pending = list(outputs)
    while pending:
        source = pending.pop().source
        if isinstance(source, Step) and source.created not in needed:
            needed[source.created] = source
            pending += source.arguments
    first = {id(each.source): j for j, each in enumerate(inputs)}

    def positions(values: Sequence[Value]) -> list[int]:
        return [first[id(value.source)] + value.offset for value in values]

    steps, total = [], len(inputs)
    for _, each in sorted(needed.items()):
        steps.append((each.operation, positions(each.arguments), each.parameters, each.width))
        first[id(each)], total = total, total + each.width
    return _core.Encoder(([each.source for each in inputs], steps, positions(outputs), list(names)))


def replayed(encoder: _core.Encoder, inputs: Sequence[Value]) -> list[Value]:
    """The outputs of an encoding whose inputs take these values."""
    _, steps, outputs, _ = encoder.parts
    values = list(inputs)
    for operation, arguments, parameters, width in steps:
        values += step(operation, [values[k] for k in arguments], parameters, width)
    return [values[k] for k in outputs]


def _operation(name: str) -> Callable[..., Any]:
    return lambda *arguments: step(name, arguments)[0]


def _rint(x: Any) -> Any:
    nearest = np.floor(x + 0.5)
    return where(nearest - x == 0.5, 2 * np.floor(nearest / 2), nearest)  # ties go to even


def _arcsinh(x: Any) -> Any:
    return np.sign(x) * np.log1p(abs(x) + x * x / (1 + np.sqrt(1 + x * x)))


def _arcsin(x: Any) -> Any:
    return 2 * np.arctan(x / (1 + np.sqrt(1 - x * x)))


def _arctan2(y: Any, x: Any) -> Any:
    angle = np.arctan(where(y == 0, 0, y / x))
    return where(x < 0, angle + where(y < 0, -np.pi, np.pi), angle)


def _both(x: Any, y: Any) -> Any:
    return np.minimum(x != 0, y != 0)


def _either(x: Any, y: Any) -> Any:
    return np.maximum(x != 0, y != 0)


_DIRECT = (
    "add subtract multiply divide power minimum maximum less less_equal equal floor sqrt exp expm1 "
    "log log1p log2 log10 sin cos tanh arctan"
)
_UFUNCS: dict[str, Callable[..., Any]] = {
    **{name: _operation(name) for name in _DIRECT.split()},
    **dict.fromkeys(["absolute", "fabs"], _operation("abs")),
    **dict.fromkeys(["logical_and", "bitwise_and"], _both),
    **dict.fromkeys(["logical_or", "bitwise_or"], _either),
    **dict.fromkeys(["logical_xor", "bitwise_xor"], lambda x, y: (x == 0) != (y == 0)),
    **dict.fromkeys(["logical_not", "invert"], lambda x: x == 0),
    "isnan": Value.isna,
    "rint": _rint,
    "arcsin": _arcsin,
    "arcsinh": _arcsinh,
    "arctan2": _arctan2,
    "greater": lambda x, y: np.less(y, x),
    "greater_equal": lambda x, y: np.less_equal(y, x),
    "not_equal": lambda x, y: 1 - (x == y),
    "positive": lambda x: x,
    "negative": lambda x: 0 - x,
    "sign": lambda x: (x > 0) - (x < 0),
    "ceil": lambda x: -np.floor(-x),
    "trunc": lambda x: np.sign(x) * np.floor(abs(x)),
    "floor_divide": lambda x, y: np.floor(x / y),
    "remainder": lambda x, y: x - y * np.floor(x / y),
    "square": lambda x: x * x,
    "reciprocal": lambda x: 1 / x,
    "cbrt": lambda x: np.sign(x) * abs(x) ** (1 / 3),
    "exp2": lambda x: 2**x,
    "hypot": lambda x, y: np.sqrt(x * x + y * y),
    "tan": lambda x: np.sin(x) / np.cos(x),
    "sinh": lambda x: (np.expm1(x) - np.expm1(-x)) / 2,
    "cosh": lambda x: (np.exp(x) + np.exp(-x)) / 2,
    "arccos": lambda x: np.pi / 2 - _arcsin(x),
    "arccosh": lambda x: np.log(x + np.sqrt(x * x - 1)),
    "arctanh": lambda x: (np.log1p(x) - np.log1p(-x)) / 2,
    **dict.fromkeys(["radians", "deg2rad"], lambda x: x * (np.pi / 180)),
    **dict.fromkeys(["degrees", "rad2deg"], lambda x: x * (180 / np.pi)),
}
