"""Saving and loading estimators. The core writes and checks the file."""

import json
from dataclasses import fields
from os import PathLike
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.estimator import Estimator, is_fitted
from suffice._data.inputs import Array, Rows
from suffice.interop import _values
from suffice.interop._schema import COLUMNS, RECORDS, declared, estimator_classes
from suffice.interop.migrations import migrated
from suffice.inverse._streaming import StreamingReduction
from suffice.prediction import ReducedClassifier, ReducedRegressor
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


def save(estimator: Any, path: str | PathLike[str], *, streaming_state: bool = False) -> None:
    """Write a fitted estimator to a versioned JSON file, for :func:`load`, ``Scorer`` and C++.

    Numbers are kept exactly. The file is replaced in one step, so a failure leaves the old one.

    Parameters
    ----------
    estimator
        Any fitted estimator of this library, holding only estimators of this library. A subclass of
        :class:`BaseReduction` from elsewhere is saved as a :class:`StoredReduction`.
    path : str or path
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
    model = writer.model
    model.python = json.dumps({"schema": _SCHEMA, "estimator": writer.estimator(estimator)})
    if is_fitted(estimator):
        estimator._write_sections(model)
    elif model.stream is None:
        check_is_fitted(estimator)
    if model.n_features:
        model.feature_names = list(getattr(estimator, "feature_names_in_", []))
    _core.save(model, path)


def load(path: str | PathLike[str]) -> Any:
    """The estimator that :func:`save` wrote. Loading runs no code from the file.

    A file saved from C++ gives a :class:`StoredReduction`, inside a ``ReducedRegressor`` or
    ``ReducedClassifier`` if it predicts by a surface. Only ``Scorer`` serves its linear predictor.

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
        if is_fitted(estimator):
            estimator._read_sections(model)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"The model file is damaged, or from a newer suffice: {error}") from error
    return estimator


class _Writer:
    """Moves the reduction that C++ scores with into its own section, and encodes the rest."""

    def __init__(self, root: Any, streaming_state: bool) -> None:
        self.model = _core.Model()
        self._served = root._served() if isinstance(root, Estimator) else None
        self._streaming_state = streaming_state
        self._classes = estimator_classes()

    def estimator(self, estimator: Any) -> dict[str, Any]:
        kind, parameters = type(estimator), {}
        if self._classes.get(kind.__name__) is kind:
            parameters = estimator.get_params(deep=False)
        elif isinstance(estimator, BaseReduction):
            kind = StoredReduction
        else:
            raise TypeError(
                getattr(estimator, "_unsaved", None)
                or f"A model file cannot hold a {kind.__name__}: only this library's estimators, "
                "with numbers, text and arrays. Export a pipeline with suffice.to_onnx."
            )
        state = vars(estimator)
        attributes = {name: state[name] for name in (*COLUMNS, *declared(kind)) if name in state}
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

    def _sections(self, reduction: BaseReduction) -> list[str]:
        sections = []
        if is_fitted(reduction):
            self.model.set_reduction(reduction.as_reduction())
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
        if node["class"] not in self._classes:
            raise ValueError(f"unknown class {node['class']!r}")
        kind, attributes = self._classes[node["class"]], self._members(node["attributes"])
        estimator = kind(**self._members(node["parameters"]))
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
    if not len(model.reduction.mean):
        raise ValueError("This file holds only a linear predictor. Open it with suffice.Scorer.")
    columns: dict[str, Any] = {"n_features_in_": len(model.reduction.mean)}
    if model.feature_names:
        columns["feature_names_in_"] = np.array(model.feature_names, dtype=object)
    reduction = StoredReduction()
    vars(reduction).update(columns, **_reduction_attributes(model))
    predictor: Any
    if model.regression is not None:
        predictor, outputs = ReducedRegressor(), _core.Scorer(model).n_outputs
        predictor.output_shape_ = () if outputs == 1 else (outputs,)
    elif model.probabilities is not None:
        predictor = ReducedClassifier()
        predictor.classes_ = np.array(model.classes)
    else:
        return reduction
    vars(predictor).update(columns, reduction_=reduction)
    predictor._read_sections(model)
    return predictor
