"""Export to ONNX through skl2onnx, which the extra ``onnx`` installs."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike
from sklearn.utils.validation import check_is_fitted

from suffice._base import BaseReduction
from suffice.interop._registry import estimator_classes


def register_onnx_converters() -> None:
    """Teach skl2onnx every reduction, for those who call its own ``to_onnx``."""
    from skl2onnx import update_registered_converter

    for name, kind in estimator_classes().items():
        if issubclass(kind, BaseReduction):
            update_registered_converter(kind, f"Suffice{name}", _shape, _convert)


def to_onnx(estimator: Any, dtype: DTypeLike = np.float32, **options: Any) -> Any:
    """A fitted reduction, or a scikit-learn pipeline that holds one, as an ONNX model.

    The model has one input, "X", of type ``dtype``. A reduction computes in float64 whatever that
    is, since centring in float32 can lose every digit. ``options`` go to ``skl2onnx.to_onnx``.
    """
    import skl2onnx

    check_is_fitted(estimator)
    register_onnx_converters()
    example = np.zeros((1, estimator.n_features_in_), dtype)
    return skl2onnx.to_onnx(estimator, example, **options)


def _is_double(operator: Any) -> bool:
    from skl2onnx.common.data_types import DoubleTensorType

    return any(isinstance(variable.type, DoubleTensorType) for variable in operator.inputs)


def _shape(operator: Any) -> None:
    from skl2onnx.common.data_types import DoubleTensorType, FloatTensorType

    tensor = DoubleTensorType if _is_double(operator) else FloatTensorType
    rows = operator.inputs[0].get_first_dimension()
    operator.outputs[0].type = tensor([rows, operator.raw_operator.n_components_])


def _convert(scope: Any, operator: Any, container: Any) -> None:
    from onnx import TensorProto

    def node(kind: str, *inputs: str, output: str | None = None, **attributes: int) -> str:
        output = output or scope.get_unique_variable_name(kind)
        name = scope.get_unique_operator_name(kind)
        container.add_node(kind, list(inputs), output, name=name, **attributes)
        return str(output)

    def constant(name: str, values: Any) -> str:
        name = str(scope.get_unique_variable_name(name))
        container.add_initializer(name, TensorProto.DOUBLE, values.shape, values.ravel())
        return name

    reduction = operator.raw_operator
    parts = [node("Cast", each.full_name, to=TensorProto.DOUBLE) for each in operator.inputs]
    x = node("Concat", *parts, axis=1) if len(parts) > 1 else parts[0]
    centred = node("Sub", x, constant("mean", reduction.mean_))
    scores = node("MatMul", centred, constant("directions", reduction.components_.T))
    result = TensorProto.DOUBLE if _is_double(operator) else TensorProto.FLOAT
    node("Cast", scores, output=operator.outputs[0].full_name, to=result)
