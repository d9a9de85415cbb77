"""Saving and loading estimators. The core writes and checks the file."""

import json
from dataclasses import fields
from os import PathLike
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, is_classifier
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.estimator import Estimator, is_fitted
from suffice._data.inputs import Array, Rows
from suffice.encoding import Encoder, StoredEncoding
from suffice.formula import Formula
from suffice.formula.design import StoredText
from suffice.interop import _values
from suffice.interop._schema import COLUMNS, RECORDS, declared, estimator_classes
from suffice.interop._steps import UntranslatableError, encoding_of, flattened
from suffice.interop.migrations import migrated
from suffice.inverse._streaming import StreamingReduction
from suffice.prediction import ReducedClassifier, ReducedRegressor, ReducedSurvival
from suffice.reduction import BaseReduction, Reduction
from suffice.reduction.value import FIELDS

_SCHEMA = 3  # the format version that last changed the estimators' part of a file
_OUTPUT = "_sklearn_output_config"  # where scikit-learn keeps the choice of set_output


class StoredReduction(BaseReduction):
    """A reduction saved from C++, or by a class from outside the library.

    It transforms and summarises, but cannot be refitted, since a file holds no code.
    """

    n_components = "stored"

    def __init__(self) -> None:
        pass

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        raise ValueError(
            "A StoredReduction cannot be fitted: its file holds directions, and not the method "
            "that found them. Fit that method instead."
        )

    def _dimension(self) -> int:
        return self.dimension_ if self.__sklearn_is_fitted__() else 1

    def _about_dimension(self) -> str:
        """The file does not say whether it was estimated."""
        return f"Dimension: {self.dimension_}"


def save(estimator: Any, path: str | PathLike[str], *, streaming_state: bool = False) -> None:
    """Write a fitted estimator to a versioned JSON file, for :func:`load`, ``Scorer`` and C++.

    Numbers are kept exactly. The file is replaced in one step, so a failure leaves the old one.

    Parameters
    ----------
    estimator : estimator
        Any fitted estimator of this library, or a pipeline that ends in one. Earlier steps from
        scikit-learn may be scalers, PCA, ``SimpleImputer``, ``OneHotEncoder`` and selectors, in a
        ``ColumnTransformer`` or not; they are saved as one :class:`StoredEncoding`. A subclass of
        :class:`BaseReduction` from elsewhere is saved as a :class:`StoredReduction`.
    path : str or path
        The file.
    streaming_state : bool
        Also keep the moments from which ``partial_fit`` and ``merge`` continue.

    Examples
    --------
    >>> import tempfile, suffice
    >>> data = suffice.datasets.make_dataset("rational", random_state=0)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     suffice.save(suffice.SIR(2).fit(data.X, data.y), f"{folder}/sir.json")
    ...     suffice.load(f"{folder}/sir.json")
    SIR(n_components=2)
    """
    writer = _Writer(estimator, streaming_state)
    writer.model.python = json.dumps({"schema": _SCHEMA, "estimator": writer.estimator(estimator)})
    _core.save(writer.model, path)


def load(path: str | PathLike[str]) -> Any:
    """The estimator that :func:`save` wrote. Loading runs no code from the file.

    A file saved from C++ gives a :class:`StoredReduction`, inside a ``ReducedRegressor`` or
    its like if it predicts by a link. Only ``Scorer`` serves its linear predictor.

    Parameters
    ----------
    path : str or path
        The file.

    Returns
    -------
    estimator
        It gives the results of the one that was saved.

    Raises
    ------
    ValueError
        If the file is truncated, altered, larger than 256 MiB, or newer than this library.
    """
    model = _core.load(path)
    if not model.python:
        return _from_cpp(model)
    try:
        section = json.loads(model.python)
        estimator = _Reader(model, section.get("schema", 2)).estimator(section["estimator"])
        if is_fitted(last := flattened(estimator)[-1]):
            last._read_sections(model)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"The model file is damaged, or from a newer suffice: {error}") from error
    return estimator


def served_model(estimator: Any) -> _core.Model:
    """The sections that a Scorer needs: the encoding, the reduction and the predictor."""
    if isinstance(estimator, Pipeline | Formula):
        check_is_fitted(estimator)
    *before, last = flattened(estimator)
    if not isinstance(last, Estimator):
        raise _foreign(last)
    model = _core.Model()
    if is_fitted(last):
        if (reduction := last._served()) is not None:
            if not isinstance(reduction, BaseReduction):
                raise UntranslatableError(
                    f"A model file or ONNX cannot hold a {type(reduction).__name__} as the "
                    f"reduction of a {type(last).__name__}. Put such steps before it in a pipeline."
                )
            model.set_reduction(reduction.as_reduction())
        _require_plain_labels(
            [np.asarray(k).item() for k in last.classes_] if is_classifier(last) else []
        )
        last._write_sections(model)
    encoder = vars(last).get("encoder_")
    names = encoder.encoding_.names if encoder else list(getattr(last, "feature_names_in_", []))
    if model.n_features:
        model.feature_names = names
    if isinstance(last, Encoder | StoredEncoding):
        model.encoding = encoding_of([*before, last])
    elif before:
        model.encoding = encoding_of(before, names)
    return model


def _foreign(value: Any) -> TypeError:
    if isinstance(value, BaseEstimator):
        return UntranslatableError(
            f"A model file cannot hold a {type(value).__name__}: it holds this library's "
            "estimators, and pipelines that end in one. Export the model with suffice.to_onnx, or "
            "end it with ReducedRegressor or ReducedClassifier."
        )
    return TypeError(
        f"A model file cannot hold a {type(value).__name__}: only this library's estimators, with "
        "numbers, text and arrays. Pickle the model instead."
    )


def _require_plain_labels(labels: list[Any]) -> None:
    for label in labels:
        if not isinstance(label, str | float) and not (
            isinstance(label, int) and -(2**63) <= label < 2**63
        ):
            raise ValueError(
                f"A model file cannot hold the class {label!r}: only text, booleans, floats and "
                "signed 64-bit integers. Fit to y.astype(str) instead."
            )


class _Writer:
    """Encodes what the sections that C++ scores with do not already hold."""

    def __init__(self, root: Any, streaming_state: bool) -> None:
        self.model = served_model(root)
        last = flattened(root)[-1]
        if not streaming_state or last._served() is None:
            check_is_fitted(last)
        self._served = last._served()
        self._encoding = self.model.encoding and self.model.encoding.parts
        self._streaming_state = streaming_state
        self._classes = estimator_classes()

    def estimator(self, estimator: Any) -> dict[str, Any]:
        if type(estimator) is Pipeline:
            return {"steps": [[name, self._value(step)] for name, step in self._steps(estimator)]}
        kind, parameters = type(estimator), {}
        if self._classes.get(kind.__name__) is kind:
            parameters = estimator.get_params(deep=False)
        elif isinstance(estimator, BaseReduction):
            kind = StoredReduction
        else:
            raise _foreign(estimator)
        if kind is Formula and estimator.context:  # no term uses a function of the caller's
            parameters["context"] = {k: v for k, v in estimator.context.items() if not callable(v)}
        state = vars(estimator)
        attributes = {name: state[name] for name in (*COLUMNS, *declared(kind)) if name in state}
        if is_fitted(estimator) and (lacking := set(declared(kind)) - attributes.keys()):
            raise ValueError(
                f"This {kind.__name__} cannot be saved, as it lacks {sorted(lacking)}."
            )
        sections = self._sections(estimator) if estimator is self._served else []
        for name in FIELDS if "reduction" in sections else ():
            del attributes[f"{name}_"]
        return {
            "class": kind.__name__,
            "parameters": {name: self._value(value) for name, value in parameters.items()},
            "attributes": {name: self._value(value) for name, value in attributes.items()},
            "output": state.get(_OUTPUT, {}).get("transform"),
            "sections": sections,
        }

    def _steps(self, pipeline: Any) -> list[tuple[str, Any]]:
        """If any earlier step is not the library's own, they all become one."""
        *before, last = [pair for pair in pipeline.steps if pair[1] not in (None, "passthrough")]
        if all(type(step) in self._classes.values() for _, step in before):
            return [*before, last]
        if not is_fitted(last[1]):  # a parameter of an estimator, which holds a fitted copy
            return [("encoding", StoredEncoding()), last]
        steps = [each for _, step in before for each in flattened(step)]
        names = list(getattr(last[1], "feature_names_in_", []))
        return [("encoding", StoredEncoding.of(encoding_of(steps, names))), last]

    def _sections(self, reduction: BaseReduction) -> list[str]:
        sections = []
        if is_fitted(reduction):
            sections.append("reduction")
        if self._streaming_state:
            if not isinstance(reduction, StreamingReduction) or reduction._stream is None:
                raise ValueError(f"This {type(reduction).__name__} has no streaming state to save.")
            self.model.stream = _core.stream_state(reduction._stream)
            # This raises if parameters that shape the state have been set since.
            reduction._stream.merged(reduction._stream_options(), reduction._empty_stream())
            sections.append("stream")
        return sections

    def _value(self, value: Any) -> Any:
        return _values.encode(value, self._other)

    def _other(self, value: Any) -> Any:
        if isinstance(value, _core.Encoder):
            return {
                "encoding": None if (parts := value.parts) == self._encoding else self._value(parts)
            }
        name = type(value).__name__
        if RECORDS.get(name) is not type(value):
            return {"estimator": self.estimator(value)}
        members = {each.name: self._value(getattr(value, each.name)) for each in fields(value)}
        return {"record": {"class": name, "fields": members}}


class _Reader:
    def __init__(self, model: _core.Model, schema: int) -> None:
        self._model, self._schema = model, schema
        self._classes = estimator_classes()

    def estimator(self, node: dict[str, Any]) -> Any:
        if "steps" in node:
            return Pipeline(
                [(name, _values.decode(step, self._other)) for name, step in node["steps"]]
            )
        if node["class"] not in self._classes:
            raise ValueError(f"unknown class {node['class']!r}")
        kind, attributes = self._classes[node["class"]], self._members(node["attributes"])
        estimator = kind(**self._members(node["parameters"]))
        if kind is Formula:
            estimator.formula = StoredText(estimator.formula)
        if "reduction" in node["sections"]:
            attributes |= _reduction_attributes(self._model)
        # Before version 3, the choice of output was among the attributes.
        if output := node.get("output") or attributes.get(_OUTPUT, {}).get("transform"):
            estimator.set_output(transform=output)
        attributes, names = migrated(kind, attributes, self._schema), declared(kind)
        vars(estimator).update({k: attributes[k] for k in (*COLUMNS, *names) if k in attributes})
        if is_fitted(estimator) and (lacking := [k for k in names if k not in attributes]):
            raise ValueError(f"its {kind.__name__} lacks {lacking}")
        if "stream" in node["sections"]:
            options = estimator._stream_options()
            estimator._stream = _core.restore_stream(options, self._model.stream)
        return estimator

    def _members(self, members: dict[str, Any]) -> dict[str, Any]:
        return {name: _values.decode(value, self._other) for name, value in members.items()}

    def _other(self, kind: str, content: Any) -> Any:
        if kind == "record":
            return RECORDS[content["class"]](**self._members(content["fields"]))
        if kind == "encoding":
            parts = None if content is None else _values.decode(content, self._other)
            return _core.Encoder(parts or self._model.encoding.parts)  # type: ignore[union-attr]
        if kind == "section":  # older versions point to what _read_sections takes
            return None
        if kind != "estimator":
            raise ValueError(f"unknown kind of value {kind!r}")
        return self.estimator(content)


def _reduction_attributes(model: _core.Model) -> dict[str, Any]:
    section = model.reduction
    attributes = {f"{name}_": getattr(section, name) for name in FIELDS}
    if not len(section.score_scale):
        attributes["score_scale_"] = np.ones(len(section.components))
    return attributes


def _from_cpp(model: _core.Model) -> Any:
    estimator = _numeric_part(model)
    if model.encoding is None:
        return estimator
    return Pipeline([("encoding", StoredEncoding.of(model.encoding)), ("model", estimator)])


def _numeric_part(model: _core.Model) -> Any:
    if not len(model.reduction.mean):
        raise ValueError("This file holds only a linear predictor. Open it with suffice.Scorer.")
    columns: dict[str, Any] = {"n_features_in_": len(model.reduction.mean)}
    if model.feature_names:
        columns["feature_names_in_"] = np.array(model.feature_names, dtype=object)
    reduction = StoredReduction()
    reduction.__dict__.update(columns, **_reduction_attributes(model))
    predictor: Any
    if model.regression is not None:
        predictor, outputs = ReducedRegressor(), _core.Scorer(model).n_outputs
        predictor.output_shape_ = () if outputs == 1 else (outputs,)
    elif model.probabilities is not None:
        predictor = ReducedClassifier()
        predictor.classes_ = np.array(model.classes)
    elif model.survival is not None:
        predictor = ReducedSurvival()
    else:
        return reduction
    vars(predictor).update(columns, reduction_=reduction, encoder_=None, link_losses_={})
    predictor._read_sections(model)
    return predictor
