"""An estimator as one operator: from its inputs, through its sections, to its outputs."""

import json
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin

from suffice._data.estimator import Estimator
from suffice._data.inputs import read_numbers
from suffice._runtime import params
from suffice.encoding import StoredEncoding
from suffice.envelopes._base import BaseEnvelope
from suffice.interop._onnx import links
from suffice.interop._onnx.encoding import encoded
from suffice.interop._onnx.graph import Graph, Tensor
from suffice.interop._steps import encoding_of, flattened
from suffice.interop.model_file import served_model
from suffice.inverse import BoxCox
from suffice.reduction import BaseReduction


class Served(BaseEstimator):  # type: ignore[misc]
    """An estimator's sections of a model file. The parameters are those of ``to_onnx``."""

    def __init__(
        self,
        estimator: Any,
        scores: bool | None = None,
        level: float | None = None,
        times: Any = None,
    ) -> None:
        self.estimator, self.scores, self.level = estimator, scores, level
        self.times: Any = None if times is None else read_numbers(np.ravel(times), "times")
        *_, last = flattened(estimator)
        if isinstance(last, SelectorMixin | BoxCox) and isinstance(last, Estimator):
            estimator = StoredEncoding.of(encoding_of(flattened(estimator)))
        model = served_model(estimator)
        model.python = "{}"  # without which a model must have a reduction
        self.sections = json.loads(model.to_json())["model"]
        encoder = model.encoding
        #: The inputs of the encoding on which the result depends.
        self.used = [j for j in range(len(encoder.inputs)) if encoder.uses(j)] if encoder else []
        #: Whether the operator has one input for each of those, if not for every column.
        self.by_column = False
        #: Of the outputs. None follows the inputs.
        self.dtype: Any = None

        predicts = links.outputs(self.sections) > 0
        if scores is None:
            scores = isinstance(last, BaseReduction) and not isinstance(last, BaseEnvelope)
        elif not (self.sections["reduction"]["mean"] if scores else predicts):
            wanted = "scores" if scores else "predictions"
            raise ValueError(f"{type(last).__name__} gives no {wanted}. Leave scores as None.")
        self._predicts = predicts and not scores
        self._labels = _labels(model.classes if self._predicts else [])
        if level is not None:
            if not (self._predicts and self.sections["regression"]):
                raise ValueError("level is for the predictions of a ReducedRegressor.")
            _check_level(self.sections["regression"]["quantiles"]["rows"], level)
        if times is not None and not (self._predicts and self.sections["survival"]):
            raise ValueError("times is for the predictions of a ReducedSurvival.")

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def shapes(self) -> dict[str, tuple[Any, ...]]:
        """For each output, its type and the lengths of its axes after the rows."""
        sections = self.sections
        width = (
            links.outputs(sections)
            if self._predicts
            else sections["reduction"]["components"]["rows"]
        )
        values = self.dtype, width or len(sections["encoding"]["outputs"])
        if len(self._labels):
            return {"label": (self._labels.dtype,), "probabilities": values}
        if self.times is not None:
            return {"variable": values, "survival": (self.dtype, len(self.times))}
        return dict.fromkeys(
            ["variable", *(() if self.level is None else ("lower", "upper"))], values
        )

    def results(self, graph: Graph, inputs: list[Tensor]) -> list[Tensor]:
        """The outputs, in the same order."""
        sections, x = self.sections, self._encoded(graph, inputs)
        more = []
        if self._predicts and sections["linear"]:
            values = links.linear_prediction(sections["linear"], x)
        elif not sections["reduction"]["mean"]:
            values = x
        else:
            values = scores = links.reduced(sections["reduction"], x)
            if self._predicts:
                values = links.evaluated(links.link_of(sections), scores)
            if self.level is not None:
                more = links.interval(sections["regression"], scores, values, self.level)
            if self.times is not None:
                more = [links.survival_curves(sections["survival"], values, self.times)]
        numbers = [each.cast(self.dtype) for each in (values, *more)]
        if not len(self._labels):
            return numbers
        return [
            graph.node("Gather", self._labels, values.apply("ArgMax", axis=1, keepdims=0)),
            *numbers,
        ]

    def _encoded(self, graph: Graph, inputs: list[Tensor]) -> Tensor:
        encoding = self.sections["encoding"]
        if not encoding:
            return graph.beside(*inputs)
        if len(inputs) == len(encoding["inputs"]):
            return encoded(graph, encoding, {j: inputs[j] for j in self.used})
        if self.by_column:
            return encoded(graph, encoding, dict(zip(self.used, inputs, strict=True)))
        x = graph.beside(*inputs)
        return encoded(graph, encoding, {j: x.columns([j]) for j in self.used})


def _check_level(count: int, level: float) -> None:
    if (1 - params.probability("level", level)) / 2 * (count + 1) < 1 - 1e-9:
        raise ValueError(
            f"The model has the errors of {count} held-out rows, too few for an interval at level "
            f"{level}. Lower the level, or fit on more rows."
        )


def _labels(classes: list[Any]) -> Any:
    """The classes as ONNX can hold them: as 64-bit integers or else as text."""
    labels = np.array(classes)
    whole = labels.dtype.kind in "biuf" and (labels == labels.astype(np.int64)).all()
    return labels.astype(np.int64) if whole else labels.astype(str).astype(object)
