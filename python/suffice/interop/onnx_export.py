"""Export to ONNX through skl2onnx, which the extra ``onnx`` installs."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike
from sklearn.base import is_classifier
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice.envelopes._base import BaseEnvelope
from suffice.interop._schema import estimator_classes
from suffice.reduction.base import BaseReduction
from suffice.wide.screening import Screener


def register_onnx_converters() -> None:
    """Teach skl2onnx the reductions, envelopes and selectors, for callers of its ``to_onnx``."""
    from skl2onnx import update_registered_converter

    for name, kind in estimator_classes().items():
        if issubclass(kind, BaseEnvelope):
            options = {"scores": [False, True] if issubclass(kind, BaseReduction) else [False]}
            options["zipmap"] = [False, True]  # skl2onnx's pipelines set it; the output is a tensor
            update_registered_converter(
                kind, f"Suffice{name}", _shape, _convert, parser=_parse, options=options
            )
        elif issubclass(kind, BaseReduction):
            update_registered_converter(kind, f"Suffice{name}", _shape, _convert)
        elif issubclass(kind, Screener):
            update_registered_converter(kind, f"Suffice{name}", _shape, _convert_selector)


def to_onnx(estimator: Any, dtype: DTypeLike = np.float32, **options: Any) -> Any:
    """A fitted reduction or selector, or a scikit-learn pipeline that holds one, as an ONNX model.

    The model has one input, "X", of type ``dtype``. A reduction computes in float64 whatever that
    is, since centring in float32 can lose every digit. ``options`` go to ``skl2onnx.to_onnx``.

    An envelope gives its predictions, or its label and probabilities, unless it is a step before
    the last of a pipeline. There it gives its scores.
    """
    import skl2onnx

    if hasattr(estimator, "_unsaved"):
        raise TypeError(estimator._unsaved)
    check_is_fitted(estimator)
    register_onnx_converters()
    example = np.zeros((1, estimator.n_features_in_), dtype)
    inner = {id(step): {"scores": True} for step in _inner_envelopes(estimator, last=True)}
    if inner:
        options["options"] = inner | (options.get("options") or {})
    return skl2onnx.to_onnx(estimator, example, **options)


def _inner_envelopes(model: Any, last: bool) -> list[Any]:
    """The envelopes whose scores feed another step."""
    if isinstance(model, BaseEnvelope):
        return [] if last else [model]
    steps = [step for _, step in getattr(model, "steps", [])]
    branches = getattr(model, "transformers_", getattr(model, "transformer_list", []))
    parts = [(step, last and step is steps[-1]) for step in steps]
    parts += [(branch[1], False) for branch in branches]
    return [found for part in parts for found in _inner_envelopes(*part)]


def _is_double(operator: Any) -> bool:
    from skl2onnx.common.data_types import DoubleTensorType

    return any(isinstance(variable.type, DoubleTensorType) for variable in operator.inputs)


def _predicts(operator: Any) -> bool:
    fit = operator.raw_operator
    if not isinstance(fit, BaseEnvelope):
        return False
    return not operator.scope_inst.get_options(fit, {"scores": False})["scores"]


def _labels(classifier: Any) -> Any:
    """The classes as ONNX can hold them: as 64-bit integers or else as text."""
    classes = np.array(classifier.classes_.tolist())
    whole = classes.dtype.kind in "biuf" and (classes == classes.astype(np.int64)).all()
    return classes.astype(np.int64) if whole else classes.astype(str).astype(object)


def _parse(scope: Any, model: Any, inputs: Any, custom_parsers: Any = None) -> Any:
    from skl2onnx import get_model_alias

    operator = scope.declare_local_operator(get_model_alias(type(model)), model)
    operator.inputs = inputs
    classifies = is_classifier(model) and _predicts(operator)
    for name in ("label", "probabilities") if classifies else ("variable",):
        operator.outputs.append(scope.declare_local_variable(name, type(inputs[0].type)()))
    _shape(operator)
    return operator.outputs


def _shape(operator: Any) -> None:
    from skl2onnx.common import data_types as types

    tensor = types.DoubleTensorType if _is_double(operator) else types.FloatTensorType
    rows, fit = operator.inputs[0].get_first_dimension(), operator.raw_operator
    width = len(fit.at_centre_) if _predicts(operator) else len(fit.get_feature_names_out())
    if len(operator.outputs) == 2:
        label = types.StringTensorType if _labels(fit).dtype == object else types.Int64TensorType
        operator.outputs[0].type, width = label([rows]), 2
    operator.outputs[-1].type = tensor([rows, width])


class _Graph:
    """Adds an operator's nodes to the model. They compute in float64."""

    def __init__(self, scope: Any, operator: Any, container: Any) -> None:
        from onnx import TensorProto

        self._scope, self._operator, self._container = scope, operator, container
        self._result = TensorProto.DOUBLE if _is_double(operator) else TensorProto.FLOAT
        parts = [self.node("Cast", v.full_name, to=TensorProto.DOUBLE) for v in operator.inputs]
        self._x = self.node("Concat", *parts, axis=1) if len(parts) > 1 else parts[0]

    def node(self, kind: str, *inputs: str, output: str | None = None, **attributes: Any) -> str:
        output = output or self._scope.get_unique_variable_name(kind)
        name = self._scope.get_unique_operator_name(kind)
        self._container.add_node(kind, list(inputs), output, name=name, **attributes)
        return str(output)

    def constant(self, name: str, values: Any) -> str:
        from onnx.helper import np_dtype_to_tensor_dtype

        name = str(self._scope.get_unique_variable_name(name))
        kind = np_dtype_to_tensor_dtype(values.dtype)
        self._container.add_initializer(name, kind, values.shape, values.ravel())
        return name

    def project(self, centre: Any, rows: Any) -> str:
        centred = self.node("Sub", self._x, self.constant("mean", centre))
        return self.node("MatMul", centred, self.constant("directions", rows.T))

    def select(self, columns: Any) -> str:
        return self.node("Gather", self._x, self.constant("kept", columns.astype(np.int64)), axis=1)

    def finish(self, values: str) -> None:
        self.node("Cast", values, output=self._operator.outputs[-1].full_name, to=self._result)


def _convert_selector(scope: Any, operator: Any, container: Any) -> None:
    graph = _Graph(scope, operator, container)
    graph.finish(graph.select(operator.raw_operator.get_support(indices=True)))


def _convert(scope: Any, operator: Any, container: Any) -> None:
    graph, fit = _Graph(scope, operator, container), operator.raw_operator
    if not _predicts(operator):
        return graph.finish(graph.project(fit.mean_, fit.components_ / fit.score_scale_[:, None]))
    moved = graph.project(fit.centre_, np.atleast_2d(fit.coef_))
    eta = graph.node("Add", moved, graph.constant("intercepts", fit.at_centre_))
    if not is_classifier(fit):
        exponential = fit._linear_predictor().link == _core.Link.exponential
        return graph.finish(graph.node("Exp", eta) if exponential else eta)
    logits = graph.node("Mul", eta, graph.constant("second", np.array([0.0, 1.0])))
    likelier = graph.node("ArgMax", logits, axis=1, keepdims=0)
    classes = graph.constant("classes", _labels(fit))
    graph.node("Gather", classes, likelier, output=operator.outputs[0].full_name)
    graph.finish(graph.node("Softmax", logits, axis=1))
