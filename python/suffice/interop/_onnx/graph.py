"""ONNX nodes, written as arithmetic on tensors."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class Graph:
    """Adds nodes to the model that skl2onnx is building."""

    def __init__(self, scope: Any, container: Any) -> None:
        self._scope, self._container = scope, container
        self._scalars: dict[float, str] = {}

    def node(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> "Tensor":
        """The result of an operator. Inputs that are not tensors become constants."""
        names = [each.name if isinstance(each, Tensor) else self._constant(each) for each in inputs]
        output = output or self._name()
        self._container.add_node(kind, names, output, name=self._name(), **attributes)
        return Tensor(self, output)

    def beside(self, *tensors: Any) -> "Tensor":
        """Their columns, side by side."""
        return tensors[0] if len(tensors) == 1 else self.node("Concat", *tensors, axis=1)

    def _name(self) -> str:
        return str(self._scope.get_unique_variable_name(f"s{len(self._container.nodes)}_"))

    def _constant(self, given: Any) -> str:
        from onnx.helper import np_dtype_to_tensor_dtype

        if (scalar := isinstance(given, int | float)) and given in self._scalars:
            return self._scalars[given]
        values = given if isinstance(given, np.ndarray) else np.array(given, np.float64)
        name = str(self._scope.get_unique_variable_name(f"c{len(self._container.initializers)}_"))
        kind = np_dtype_to_tensor_dtype(values.dtype)
        self._container.add_initializer(name, kind, values.shape, values.ravel())
        if scalar:
            self._scalars[given] = name
        return name


def _operator(kind: str, reflected: bool = False) -> Callable[["Tensor", Any], "Tensor"]:
    def method(self: "Tensor", other: Any) -> "Tensor":
        return self.graph.node(kind, *((other, self) if reflected else (self, other)))

    return method


class Tensor:
    """A result in a graph, usually with a row for each row of X."""

    __array_ufunc__ = None  # so that an array on the left defers to the methods below

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph, self.name = graph, name

    __add__, __radd__ = _operator("Add"), _operator("Add", True)
    __sub__, __rsub__ = _operator("Sub"), _operator("Sub", True)
    __mul__, __rmul__ = _operator("Mul"), _operator("Mul", True)
    __truediv__, __rtruediv__ = _operator("Div"), _operator("Div", True)
    __lt__, __gt__ = _operator("Less"), _operator("Greater")
    equals = _operator("Equal")

    def __matmul__(self, other: Any) -> "Tensor":
        return self.graph.node("MatMul", self, other)

    def apply(self, kind: str, **attributes: Any) -> "Tensor":
        """A function of it alone."""
        return self.graph.node(kind, self, **attributes)

    def cast(self, dtype: Any) -> "Tensor":
        """In another type."""
        from onnx.helper import np_dtype_to_tensor_dtype

        return self.graph.node("Cast", self, to=np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def choose(self, chosen: Any, otherwise: Any) -> "Tensor":
        """By a tensor of booleans."""
        return self.graph.node("Where", self, chosen, otherwise)

    def clip(self, lower: Any, upper: Any) -> "Tensor":
        """Brought within bounds. NaN stays, which ONNX's own operators do not promise."""
        capped = self.graph.node("Greater", self, upper).choose(upper, self)
        return self.graph.node("Less", self, lower).choose(lower, capped)

    def columns(self, positions: ArrayLike) -> "Tensor":
        """Some of its columns."""
        return self.graph.node("Gather", self, np.asarray(positions, np.int64), axis=1)

    def reshape(self, *shape: int) -> "Tensor":
        """0 keeps the length of an axis."""
        return self.graph.node("Reshape", self, np.array(shape, np.int64))

    def total(self, count: int) -> "Tensor":
        """The sum along its last axis, which has this length and stays."""
        return self.graph.node("MatMul", self, np.ones((count, 1)))

    def log1p(self) -> "Tensor":
        """The ratio undoes the rounding of 1 + x (Goldberg 1991, theorem 4)."""
        rounded = 1 + self
        return rounded.equals(1).choose(self, rounded.apply("Log") * (self / (rounded - 1)))
