"""Export to ONNX through skl2onnx, which the extra ``onnx`` installs."""

from functools import cache
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.validation import check_is_fitted

from suffice._data.estimator import Estimator
from suffice.encoding import Encoder, StoredEncoding
from suffice.envelopes._base import BaseEnvelope
from suffice.formula.design import Design
from suffice.interop._onnx.encoding import input_type
from suffice.interop._onnx.graph import Graph, Tensor
from suffice.interop._onnx.served import Served
from suffice.interop._schema import estimator_classes
from suffice.interop._steps import UntranslatableError, encoding_of, flattened
from suffice.reduction import BaseReduction


def register_onnx_converters() -> None:
    """Teach skl2onnx this library's estimators, for callers of its own ``to_onnx``."""
    for kind in (Served, *estimator_classes().values()):
        _register(kind)
    _mark_inner_steps()


def to_onnx(
    estimator: Any,
    dtype: DTypeLike = np.float32,
    *,
    scores: bool | None = None,
    level: float | None = None,
    times: ArrayLike | None = None,
    **options: Any,
) -> Any:
    """A fitted estimator, formula or scikit-learn pipeline, as an ONNX model.

    A model that encodes a raw frame has one input of shape (n, 1) for each column, under its name:
    text for labels, float64 seconds since 1970 for times, and else ``dtype``. "" and NaN are
    missing. Any other model has the one input "X". A classifier's outputs are "label" and
    "probabilities", and any other's is "variable". A row that ``Scorer`` refuses gives NaN.

    Parameters
    ----------
    estimator : estimator
        Anything that :func:`save` takes, or a pipeline whose other steps skl2onnx knows.
    dtype : float32 or float64
        Of numeric inputs and outputs. This library's steps compute in float64 whatever it is,
        since centring in float32 can lose every digit.
    scores : bool, optional
        Whether to give the scores or the predictions. By default a reduction gives its scores, and
        a predictor or an envelope its predictions.
    level : float, optional
        For a ``ReducedRegressor``: add the outputs "lower" and "upper", its interval at this level.
    times : array of shape (n_times,), optional
        For a ``ReducedSurvival``: add the output "survival", its curves at these times.
    **options : dict
        For ``skl2onnx.to_onnx``.

    Returns
    -------
    onnx.ModelProto
        The model. ``SerializeToString`` gives the bytes of its file.
    """
    import skl2onnx

    check_is_fitted(estimator)
    register_onnx_converters()
    if not isinstance(estimator, Estimator):  # one of scikit-learn's searches
        estimator = getattr(estimator, "best_estimator_", estimator)
    steps = flattened(estimator)
    for step in steps:
        if isinstance(step, BaseReduction):
            _register(cast(Any, type(step)))  # it may come from outside the library
    by_column = _takes_columns(steps[0])
    try:
        model = Served(estimator, scores, level, times)
    except UntranslatableError:
        if (scores, level) != (None, None) or times is not None:
            raise
        if not by_column:
            example = np.zeros((1, estimator.n_features_in_), dtype)
            return skl2onnx.to_onnx(estimator, example, **options)
        model = _with_encoding(steps)
    served = model[0] if isinstance(model, Pipeline) else model
    served.dtype, encoding = dtype, served.sections["encoding"]
    sources = encoding["inputs"] if encoding else []
    if not by_column and all(source["kind"] == "number" for source in sources):
        width = len(sources) or estimator.n_features_in_
        return skl2onnx.to_onnx(model, np.zeros((1, width), dtype), **options)
    served.by_column = True
    if not isinstance(steps[0], Encoder):  # only that knows the types of the columns it leaves out
        sources = [sources[j] for j in served.used]
    # skl2onnx would change names that are not C's, so they are put back afterwards.
    names = {f"column_{j}_": source["name"] for j, source in enumerate(sources)}
    types = [_tensor_type(input_type(source, dtype), None, 1) for source in sources]
    exported = skl2onnx.to_onnx(model, initial_types=[*zip(names, types, strict=True)], **options)
    _rename_inputs(exported.graph, names)
    return exported


def _takes_columns(first: Any) -> bool:
    """Whether a model that starts with this step encodes a frame, column by column."""
    encodes = Encoder | StoredEncoding | ColumnTransformer | OneHotEncoder | SimpleImputer
    return isinstance(first, Design) or (
        isinstance(first, encodes) and hasattr(first, "feature_names_in_")
    )


def _with_encoding(steps: list[Any]) -> Any:
    """The same steps, with as many as can be in one encoding, and the rest left to skl2onnx."""
    count = len(steps) - 1 or 1
    while True:
        try:
            first = StoredEncoding.of(encoding_of(steps[:count]))
        except UntranslatableError:
            if (count := count - 1) == 0:
                raise
        else:  # an estimator that is left applies its own encoder
            own = [vars(step).get("encoder_") for step in steps[count:]]
            return make_pipeline(Served(first), *(k for k in steps[count:] if k not in own))


def _rename_inputs(graph: Any, names: dict[str, str]) -> None:
    taken = set(names.values())
    for entry in (*graph.input, *graph.output, *graph.initializer, *graph.value_info):
        entry.name = _renamed(entry.name, names, taken)
    for node in graph.node:
        for listed in (node.input, node.output):
            listed[:] = [_renamed(name, names, taken) for name in listed]


def _renamed(name: str, names: dict[str, str], taken: set[str]) -> str:
    """A column may be called "label", and the output of that name then makes way."""
    if name in names:
        return names[name]
    while name in taken:
        name = f"output_{name}"
    return name


@cache
def _register(kind: type) -> None:
    from skl2onnx import update_registered_converter

    # skl2onnx's pipelines set zipmap on any classifier; the output stays a tensor.
    options = {"scores": [None, False, True], "zipmap": [False, True]}
    name = f"Suffice{kind.__name__}"
    update_registered_converter(kind, name, _shape, _convert, parser=_parse, options=options)


@cache
def _mark_inner_steps() -> None:
    """Have skl2onnx ask for scores from an envelope that feeds another step."""
    from skl2onnx._parse import sklearn_parsers_map, update_registered_parser
    from skl2onnx.common._registration import get_converter, register_converter

    parsers, converter = dict(sklearn_parsers_map), get_converter("SklearnPipeline")

    def parse(scope: Any, model: Any, inputs: Any, custom_parsers: Any = None) -> Any:
        _ask_for_scores(scope, model)
        return parsers[type(model)](scope, model, inputs, custom_parsers=custom_parsers)

    def convert(scope: Any, operator: Any, container: Any) -> None:
        _ask_for_scores(scope, operator.raw_operator)  # an ensemble's pipelines are not parsed
        converter(scope, operator, container)

    for kind in (Pipeline, FeatureUnion, ColumnTransformer):
        update_registered_parser(kind, parse)
    register_converter("SklearnPipeline", convert, True, converter.get_allowed_options())


def _ask_for_scores(scope: Any, model: Any) -> None:
    if isinstance(model, Pipeline):
        inner = model.steps[:-1]
    else:
        inner = model.transformer_list if isinstance(model, FeatureUnion) else model.transformers_
    for _, step, *_ in inner:
        while isinstance(step, Pipeline):
            step = step[-1]
        if isinstance(step, BaseEnvelope):
            scope.add_options(id(step), {"scores": True})


def _tensor_type(dtype: Any, *shape: int | None) -> Any:
    from skl2onnx.common import data_types as types

    known = {"O": types.StringTensorType, "f": types.FloatTensorType, "d": types.DoubleTensorType}
    return known.get(np.dtype(dtype).char, types.Int64TensorType)(list(shape))


def _served(operator: Any) -> Served:
    """Ensembles declare their members' operators themselves, without the parser."""
    from skl2onnx.common.data_types import DoubleTensorType

    model = operator.raw_operator
    if not isinstance(model, Served):
        scores = operator.scope_inst.get_options(model, {"scores": None})["scores"]
        operator.raw_operator = Served(model, scores)
    served: Served = operator.raw_operator
    if served.dtype is None:
        double = any(isinstance(each.type, DoubleTensorType) for each in operator.inputs)
        served.dtype = np.float64 if double else np.float32
    return served


def _parse(scope: Any, model: Any, inputs: Any, custom_parsers: Any = None) -> Any:
    from skl2onnx import get_model_alias

    operator = scope.declare_local_operator(get_model_alias(Served), model)
    operator.inputs = inputs
    for name in _served(operator).shapes():
        operator.outputs.append(scope.declare_local_variable(name, _tensor_type(np.float32)))
    _shape(operator)
    return operator.outputs


def _shape(operator: Any) -> None:
    rows, shapes = operator.inputs[0].get_first_dimension(), _served(operator).shapes()
    for output, (dtype, *shape) in zip(operator.outputs, shapes.values(), strict=True):
        output.type = _tensor_type(dtype, rows, *shape)


def _convert(scope: Any, operator: Any, container: Any) -> None:
    from skl2onnx.common.data_types import StringTensorType

    graph, inputs = Graph(scope, container), []
    for each in operator.inputs:
        given = Tensor(graph, each.full_name)
        inputs.append(given if isinstance(each.type, StringTensorType) else given.cast(np.float64))
    for output, result in zip(
        operator.outputs, _served(operator).results(graph, inputs), strict=True
    ):
        graph.node("Identity", result, output=output.full_name)
