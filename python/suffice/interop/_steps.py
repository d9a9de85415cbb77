"""The steps that come before an estimator, translated into one encoding."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn import compose, decomposition, impute, pipeline, preprocessing
from sklearn.feature_selection import SelectorMixin

from suffice import _core
from suffice._data import cells
from suffice._data.frames import default_names
from suffice._data.tables import Input
from suffice.encoding import Encoder
from suffice.encoding.labels import Labels
from suffice.encoding.stored import StoredEncoding
from suffice.encoding.values import Value, compiled, linear, replayed, where
from suffice.formula import Formula
from suffice.formula.design import Design
from suffice.inverse import BoxCox
from suffice.reduction import BaseReduction


class UntranslatableError(TypeError):
    """A step is code, which an encoding cannot hold."""


def flattened(model: Any) -> list[Any]:
    """A fitted model's steps in order. The encoder inside an estimator comes just before it."""
    if isinstance(model, pipeline.Pipeline):
        steps = [step for _, step in model.steps if step not in (None, "passthrough")]
        return [each for step in steps for each in flattened(step)]
    if isinstance(model, Formula):
        return [model.design_, *flattened(model.estimator_)]
    own = vars(model).get("encoder_")
    return [own, model] if isinstance(own, Encoder) else [model]


def encoding_of(steps: Sequence[Any], names: Sequence[str] | None = None) -> _core.Encoder:
    """What these steps do, one after another. ``names`` are for the columns that they give."""
    if (own := _own_encoding(steps[0])) is not None and len(steps) == 1:
        return own
    if own is not None:
        given = [each[0] for each in own.inputs]
    else:
        first = steps[0]
        given = list(getattr(first, "feature_names_in_", default_names(first.n_features_in_)))
    raw = [_Raw(name) for name in given]
    columns: list[Any] = raw
    for step in steps:
        columns = _applied(step, columns)
    outputs = _numbers(columns)
    return compiled([each.input() for each in raw], outputs, names or default_names(len(outputs)))


def _own_encoding(step: Any) -> _core.Encoder | None:
    if isinstance(step, Encoder | StoredEncoding):
        return step.encoding_
    if not isinstance(step, Design):
        return None
    if step.encoding is None:
        raise UntranslatableError(
            f"The term {step.code_term} is Python code, which a model file or ONNX never holds. "
            "Write it with the documented functions, or compute it as a column of the frame."
        )
    return step.encoding


class _Raw:
    """A column of X, which becomes an input of numbers or of labels when a step first reads it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._value: Value | None = None
        self._labels: Labels | None = None

    def input(self) -> Value:
        return Value(Input(self.name)) if self._value is None else self._value

    def taken_as(self, source: Input) -> Value:
        if self._value is None:
            self._value = Value(source._replace(name=self.name))
        elif self._labels is not None or self._value.source[1:] != source[1:]:
            raise UntranslatableError(f"Two steps read the column {self.name!r} in different ways.")
        return self._value

    def labels(self) -> Labels:
        if self._labels is None:
            if self._value is not None:
                raise UntranslatableError(f"Steps read {self.name!r} both as labels and otherwise.")
            self._labels = Labels(Input(self.name, "category"))
            self._value = self._labels.raw
        return self._labels

    def close(self) -> None:
        """Make a new level an error."""
        value: Any = self.labels().raw
        value.source = value.source._replace(closed=True)


class _Filled(NamedTuple):
    """A column of labels, in which one label stands in for missing ones."""

    column: _Raw
    label: Any
    missing: Value


def _numbers(columns: Sequence[Any]) -> list[Value]:
    if any(isinstance(each, _Filled) for each in columns):
        raise UntranslatableError("Text must go through a OneHotEncoder after its imputer.")
    return [
        k.taken_as(Input(k.name, "number", [], False, False, [])) if isinstance(k, _Raw) else k
        for k in columns
    ]


def _applied(step: Any, columns: list[Any]) -> list[Any]:
    if isinstance(step, str):
        return columns if step == "passthrough" else []
    if (own := _own_encoding(step)) is not None:
        return _replayed(own, columns, by_name=isinstance(step, Design))
    if isinstance(step, SelectorMixin):
        return [columns[j] for j in step.get_support(indices=True)]
    if isinstance(step, BaseReduction):
        centred = [x - mean for x, mean in zip(_numbers(columns), step.mean_, strict=True)]
        return linear(centred, step.components_ / step.score_scale_[:, None])
    if type(step) in _ON_COLUMNS:
        return _ON_COLUMNS[type(step)](step, columns)
    if type(step) in _ON_NUMBERS:
        return _ON_NUMBERS[type(step)](step, _numbers(columns))
    raise _refused(step)


def _refused(step: Any) -> UntranslatableError:
    return UntranslatableError(
        f"The step {type(step).__name__} cannot be written as data. The steps that can are this "
        "library's, and scikit-learn's scalers, PCA, SimpleImputer, OneHotEncoder and selectors, "
        "in a ColumnTransformer or not. Use those, or suffice.Encoder, or pickle the model."
    )


def _replayed(encoding: _core.Encoder, columns: list[Any], by_name: bool) -> list[Value]:
    inputs = [Input(*each) for each in encoding.inputs]
    if by_name:  # a formula takes only the columns that it names
        named = {each.name: each for each in columns if isinstance(each, _Raw)}
        if any(each.name not in named for each in inputs):
            raise UntranslatableError("A Formula can be written as data only as the first step.")
        columns = [named[each.name] for each in inputs]

    def read(column: Any, source: Input) -> Value:
        if isinstance(column, _Raw):
            return column.taken_as(source)
        (value,) = _numbers([column])
        if source.kind != "category":
            return value
        return _position(value, _core.parse_numbers(source.levels)[0])

    return replayed(encoding, [read(*pair) for pair in zip(columns, inputs, strict=True)])


def _position(x: Value, numbers: Any) -> Value:
    order = np.argsort(numbers)
    return x.position_in(np.asarray(numbers, np.float64)[order]).lookup([*order, len(order)])[0]


def _branches(step: Any, columns: list[Any]) -> list[Any]:
    if isinstance(step, pipeline.FeatureUnion):
        branches = [(name, each, slice(None)) for name, each in step.transformer_list]
    else:
        branches = step.transformers_
    outputs = []
    for name, transformer, chosen in branches:
        taken = [columns[j] for j in _positions(chosen, step, len(columns))]
        own = [transformer] if isinstance(transformer, str) else flattened(transformer)
        for each in own if taken else ():
            taken = _applied(each, taken)
        weight = (step.transformer_weights or {}).get(name)
        outputs += taken if weight is None else [x * weight for x in _numbers(taken)]
    return outputs


def _positions(chosen: Any, step: Any, count: int) -> list[int]:
    """Columns as a ColumnTransformer takes them: names, positions, a slice or a mask."""
    place = {name: j for j, name in enumerate(getattr(step, "feature_names_in_", ()))}
    if isinstance(chosen, slice):
        stop = place[chosen.stop] + 1 if isinstance(chosen.stop, str) else chosen.stop
        return list(range(count)[place.get(chosen.start, chosen.start) : stop : chosen.step])
    keys = np.atleast_1d(chosen)
    if keys.dtype == bool:
        return np.flatnonzero(keys).tolist()
    return [place[key] if isinstance(key, str) else key for key in keys.tolist()]


def _function(step: Any, columns: list[Any]) -> list[Any]:
    if step.func is None:
        return columns
    try:
        if isinstance(step.func, np.ufunc):
            return [step.func(x) for x in _numbers(columns)]
    except TypeError:
        pass
    raise _refused(step)


def _imputed(step: Any, columns: list[Any]) -> list[Any]:
    filled: list[Any] = []
    flags = []
    marker = None if cells.is_missing(step.missing_values) else step.missing_values
    for column, value in zip(columns, step.statistics_, strict=True):
        if isinstance(column, _Raw) and isinstance(value, str):
            missing = column.labels().isna() if marker is None else column.labels() == marker
            filled.append(_Filled(column, value, missing))
        else:
            (x,) = _numbers([column])
            missing = x.isna() if marker is None or isinstance(marker, str) else x == marker
            if not cells.is_missing(value):  # else the column was empty, and is dropped
                filled.append(where(missing, float(value), x))
        flags.append(missing)
    return filled + [flags[j] for j in (step.indicator_.features_ if step.add_indicator else ())]


def _one_hot(step: Any, columns: list[Any]) -> list[Any]:
    outputs = []
    limited = step.min_frequency is not None or step.max_categories is not None
    for j, (column, categories) in enumerate(zip(columns, step.categories_, strict=True)):
        rare = step.infrequent_categories_[j] if limited else None
        is_rare = np.zeros(len(categories), bool)
        if rare is not None:
            texts = {str(each) for each in rare}
            is_rare = np.array([str(each) in texts for each in categories])
        # The column of each category, the rare ones sharing the last; then that of any other.
        width = int(np.sum(~is_rare) + is_rare.any())
        pooled = is_rare.any() and step.handle_unknown in ("infrequent_if_exist", "warn")
        place = np.r_[np.where(is_rare, width - 1, np.cumsum(~is_rare) - 1), width - pooled]
        chosen = _category(column, categories.tolist(), step.handle_unknown == "error")
        flags = chosen.lookup(place[: len(place) - (step.handle_unknown == "error")])[0]
        dropped = None if step.drop_idx_ is None else step.drop_idx_[j]
        kept = (k for k in range(width) if dropped is None or k != place[dropped])
        outputs += [*map(flags.indicators(width).__getitem__, kept)]
    return outputs


def _category(column: Any, categories: list[Any], closed: bool) -> Value:
    """Each row's position among the categories, or their count. Missing ones come last."""
    present = [each for each in categories if not cells.is_missing(each)]
    if_missing = len(present) if len(present) < len(categories) else len(categories)
    raw = column.column if isinstance(column, _Filled) else column
    if isinstance(raw, _Raw) and (raw is not column or not all(map(cells.is_number, present))):
        position = raw.labels().position_in(present)
        if closed:
            raw.close()
    else:
        position = _position(_numbers([column])[0], present or [0.0])
    position = where(position >= len(present), len(categories), position).fillna(if_missing)
    if isinstance(column, _Filled):
        known = column.label in present
        return where(
            column.missing, present.index(column.label) if known else len(categories), position
        )
    return position


def _scaled(x: list[Value], centres: Any, scales: Any) -> list[Value]:
    x = x if centres is None else [a - b for a, b in zip(x, centres, strict=True)]
    return x if scales is None else [a / b for a, b in zip(x, scales, strict=True)]


def _min_max(step: Any, x: list[Value]) -> list[Value]:
    moved = [a * scale + shift for a, scale, shift in zip(x, step.scale_, step.min_, strict=True)]
    return [a.clip(*step.feature_range) for a in moved] if step.clip else moved


def _max_abs(step: Any, x: list[Value]) -> list[Value]:
    scaled = _scaled(x, None, step.scale_)
    return [a.clip(-1.0, 1.0) for a in scaled] if step.get_params().get("clip") else scaled


def _principal(step: Any, x: list[Value]) -> list[Value]:
    spread = np.maximum(np.sqrt(step.explained_variance_), np.finfo(step.components_.dtype).eps)
    scores = linear(_scaled(x, step.mean_, None), step.components_)
    return _scaled(scores, None, spread if step.whiten else None)


def _box_cox(step: Any, x: list[Value]) -> list[Value]:
    logs: list[Any] = [np.log(a) for a in _scaled(x, None, step.centres_)]
    pairs = zip(logs, step.powers_, strict=True)
    return [np.expm1(a * power) / power if power else a for a, power in pairs]


_ON_COLUMNS: dict[type, Callable[[Any, list[Any]], list[Any]]] = {
    compose.ColumnTransformer: _branches,
    pipeline.FeatureUnion: _branches,
    preprocessing.FunctionTransformer: _function,
    preprocessing.OneHotEncoder: _one_hot,
    impute.SimpleImputer: _imputed,
}
_ON_NUMBERS: dict[type, Callable[[Any, list[Value]], list[Value]]] = {
    preprocessing.StandardScaler: lambda step, x: _scaled(
        x, step.mean_ if step.with_mean else None, step.scale_
    ),
    preprocessing.RobustScaler: lambda step, x: _scaled(x, step.center_, step.scale_),
    preprocessing.MinMaxScaler: _min_max,
    preprocessing.MaxAbsScaler: _max_abs,
    decomposition.PCA: _principal,
    decomposition.IncrementalPCA: _principal,
    decomposition.TruncatedSVD: lambda step, x: linear(x, step.components_),
    BoxCox: _box_cox,
}
