"""Saving and loading estimators. The core writes and checks the file."""

import json
from os import PathLike
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._base import BaseReduction
from suffice._fields import REDUCTION_FIELDS
from suffice._inputs import Rows
from suffice.interop import _values
from suffice.interop._registry import estimator_classes
from suffice.prediction import ReducedClassifier, ReducedRegressor


class StoredReduction(BaseReduction):
    """A reduction that was saved from C++. It transforms and summarises, but cannot be refitted."""

    n_components = "stored"

    def _fit(self, rows: Rows) -> None:
        raise ValueError("A StoredReduction cannot be fitted: its file does not name its method.")


def save(estimator: Any, path: str | PathLike[str], *, streaming_state: bool = False) -> None:
    """Write a fitted estimator to a versioned JSON file, for :func:`load`, ``Scorer`` and C++.

    Numbers are kept exactly. The file is replaced in one step, so a failure leaves the old one.

    Parameters
    ----------
    estimator
        Any fitted estimator of this library, holding only estimators of this library.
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
    writer = _Writer(getattr(estimator, "reduction_", estimator), streaming_state)
    tree = writer.other(estimator)
    if not hasattr(estimator, "_stream") or not streaming_state:
        check_is_fitted(estimator)
    model = writer.model
    model.python = json.dumps(tree)
    model.linear = getattr(estimator, "_linear_predictor", lambda: None)()
    if model.n_features:
        model.feature_names = list(getattr(estimator, "feature_names_in_", []))
    binary = model.linear is not None and model.linear.link == _core.Link.logistic
    if binary or model.probabilities is not None:
        model.classes = [np.asarray(label).item() for label in estimator.classes_]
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
        estimator = _values.decode(json.loads(model.python), _Reader(model).other)
        if not isinstance(estimator, BaseEstimator):
            raise TypeError("it holds no estimator")
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"The model file is damaged, or from a newer suffice: {error}") from error
    return estimator


class _Writer:
    """Moves what C++ also reads into the model's own sections, and encodes the rest."""

    def __init__(self, reduction: Any, streaming_state: bool) -> None:
        self.model = _core.Model()
        self._reduction = reduction
        self._streaming_state = streaming_state
        self._classes = estimator_classes()

    def other(self, value: Any) -> Any:
        if isinstance(value, _core.Regression) and self.model.regression is None:
            self.model.regression = value
            return {"section": "regression"}
        if isinstance(value, _core.Surface) and self.model.probabilities is None:
            self.model.probabilities = value
            return {"section": "probabilities"}
        if self._classes.get(type(value).__name__) is type(value):
            return {"estimator": self._estimator(value)}
        if hasattr(value, "_unsaved"):
            raise TypeError(value._unsaved)
        raise TypeError(
            f"A model file cannot hold a {type(value).__name__}: only this library's estimators, "
            "with numbers, text and arrays. Export a pipeline with suffice.to_onnx."
        )

    def _estimator(self, estimator: Any) -> dict[str, Any]:
        parameters = estimator.get_params(deep=False)
        fitted = {name: value for name, value in vars(estimator).items() if name not in parameters}
        # Requests for metadata belong to the program around an estimator, not to the fitted model.
        for name in ("_stream", "_metadata_request"):
            fitted.pop(name, None)
        sections = []
        reduces = isinstance(estimator, BaseReduction) and "components_" in fitted
        if estimator is self._reduction and reduces:
            status = fitted.get("converged_", True), fitted.get("n_iter_", 0)
            shared: list[Any] = [fitted.pop(name) for name in REDUCTION_FIELDS]
            self.model.set_reduction(*shared, *status)
            sections.append("reduction")
        if estimator is self._reduction and self._streaming_state:
            if not hasattr(estimator, "_stream"):
                raise ValueError(f"This {type(estimator).__name__} has no streaming state to save.")
            self.model.stream = _core.stream_state(estimator._stream)
            # This raises if parameters that shape the state have been set since.
            estimator._stream.merged(estimator._options(), estimator._empty_stream())
            sections.append("stream")
        return {
            "class": type(estimator).__name__,
            "parameters": {k: _values.encode(v, self.other) for k, v in parameters.items()},
            "attributes": {k: _values.encode(v, self.other) for k, v in fitted.items()},
            "sections": sections,
        }


class _Reader:
    def __init__(self, model: _core.Model) -> None:
        self._model = model
        self._classes = estimator_classes()

    def other(self, kind: str, content: Any) -> Any:
        if kind == "section" and content in ("regression", "probabilities"):
            return getattr(self._model, content)
        if kind != "estimator" or content["class"] not in self._classes:
            raise ValueError(f"unknown {kind} {content['class']!r}")
        parameters, attributes = (
            {name: _values.decode(value, self.other) for name, value in content[part].items()}
            for part in ("parameters", "attributes")
        )
        estimator = self._classes[content["class"]](**parameters)
        vars(estimator).update(attributes)
        if "reduction" in content["sections"]:
            reduction = self._model.reduction
            vars(estimator).update({k: getattr(reduction, v) for k, v in REDUCTION_FIELDS.items()})
        if "stream" in content["sections"]:
            estimator._stream = _core.restore_stream(estimator._options(), self._model.stream)
        return estimator


def _from_cpp(model: _core.Model) -> Any:
    if not len(model.reduction.mean):
        raise ValueError("This file holds only a linear predictor. Open it with suffice.Scorer.")
    columns: dict[str, Any] = {"n_features_in_": len(model.reduction.mean)}
    if model.feature_names:
        columns["feature_names_in_"] = np.array(model.feature_names, dtype=object)
    reduction: Any = StoredReduction()
    vars(reduction).update(columns)
    reduction._store(model.reduction)
    predictor: Any
    if model.regression is not None:
        predictor = ReducedRegressor()
        outputs = _core.Scorer(model).n_outputs
        predictor._regression = model.regression
        predictor._output_shape = () if outputs == 1 else (outputs,)
    elif model.probabilities is not None:
        predictor = ReducedClassifier()
        predictor._probabilities = model.probabilities
        predictor.classes_ = np.array(model.classes)
    else:
        return reduction
    vars(predictor).update(columns, reduction_=reduction)
    return predictor
