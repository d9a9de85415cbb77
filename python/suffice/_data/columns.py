"""The one reader of a column, whichever library and type hold it."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from narwhals import dependencies
from numpy.typing import NDArray

from suffice import _core
from suffice._data import cells

# A column of numbers may have stray words, such as "unknown", if it has more values than a list of
# levels such as 1, 2, 3, "4+" would. Unless it has many, the words must be in few of its cells.
_FEW_VALUES, _MANY_VALUES = 10, 50
_STRAY_SHARE = 0.05


class Column(NamedTuple):
    """Numbers, or each row's position among distinct labels.

    Missing numbers are NaN, and missing positions -1. Times and durations are seconds. The kinds
    "category" and "ordered" were declared by the column's type, and may have unused labels.
    """

    kind: Literal["number", "time", "duration", "text", "category", "ordered"]
    values: NDArray[Any]
    labels: Sequence[Any] = ()

    @property
    def coded(self) -> bool:
        """Whether ``values`` are positions in ``labels``."""
        return self.kind in ("text", "category", "ordered")

    def counts(self, weights: NDArray[Any] | None = None) -> NDArray[Any]:
        """How many rows have each label."""
        return np.bincount(self.values + 1, weights, len(self.labels) + 1)[1:]

    def spread(self, values: Any, missing: Any = np.nan) -> NDArray[Any]:
        """From one value for each label, one for each row."""
        spread: NDArray[Any] = np.append(values, missing)[self.values]
        return spread

    def first_row(self, chosen: Any) -> int:
        """The first row whose label is among those of a mask."""
        return int(self.spread(chosen, False).argmax())

    def as_labels(self) -> "Column":
        """The same column, with numbers as labels."""
        if self.coded:
            return self
        distinct, codes = np.unique(self.values, return_inverse=True)
        return _coded(codes, distinct.tolist(), "category")

    def exact(self) -> "Column":
        """With labels for repeated integers that floats would confuse: those are not amounts."""
        x = self.values
        if self.coded or x.dtype.kind not in "iu" or not x.size:
            return self
        if max(int(x.max()), -int(x.min())) < cells.EXACT_INTEGERS:
            return self
        distinct = np.unique(x)
        confused = len(distinct) <= len(x) // 2 and not np.diff(distinct.astype(np.float64)).all()
        return self.as_labels() if confused else self

    def used(self) -> "Column":
        """Only the labels that some row has, sorted unless the type orders them."""
        kept = np.flatnonzero(self.counts())
        if self.kind != "ordered":
            kept = kept[cells.in_order([self.labels[k] for k in kept.tolist()])]
        position = np.full(len(self.labels) + 1, -1, np.int32)
        position[kept] = np.arange(len(kept))
        return Column(self.kind, position[self.values], [self.labels[k] for k in kept.tolist()])

    def spelled(self, kind: Literal["number", "time"]) -> "Spelled | None":
        """What the labels spell, if this is a column of numbers or times that came as text."""
        texts = cells.as_texts(self.labels)
        values, valid = (_core.parse_numbers if kind == "number" else _core.parse_times)(texts)
        counts = self.counts()
        present, stray = (counts > 0) & ~np.isnan(values), (counts > 0) & ~valid
        padded = (texts[k][:2] for k in np.flatnonzero(present))
        if not present.any() or any(text[0] == "0" and text[1:].isdigit() for text in padded):
            return None  # leading zeros mark codes
        seldom = counts[stray].sum() <= _STRAY_SHARE * counts.sum()
        needed = _FEW_VALUES if seldom else _MANY_VALUES
        if stray.any() and (stray.sum() > _FEW_VALUES or present.sum() <= needed):
            return None
        return Spelled(values, sorted(texts[k] for k in np.flatnonzero(stray)))

    def refuse_words_among_numbers(self, name: str) -> None:
        """Raise if this is a column of numbers that a few cells such as "?" have made text."""
        if self.kind != "text" or len(self.labels) <= _FEW_VALUES:
            return
        if (spelled := self.spelled("number")) and (words := np.isnan(spelled.values)).any():
            row = self.first_row(words)
            raise ValueError(
                f"{name} holds numbers, but also text, such as {self.labels[self.values[row]]!r} "
                f"in row {row}. Drop such rows and convert the rest, as pandas.to_numeric does; "
                "or give it a categorical type if its values are labels."
            )


class Spelled(NamedTuple):
    """The value of each label, or NaN; and the words that are not usual for a missing value."""

    values: NDArray[np.float64]
    stray: list[str]


def read_column(values: Any, name: str) -> Column:
    """A flat array or list, or a series of pandas, polars or Arrow. Floats are not copied."""
    if isinstance(values, np.ndarray):
        return _from_numpy(values, name)
    if isinstance(values, Column):
        return values
    pandas, arrow = dependencies.get_pandas(), dependencies.get_pyarrow()
    if pandas and isinstance(values, pandas.Series | pandas.Index):
        if isinstance(values.dtype, np.dtype):
            return _from_numpy(values.to_numpy(), name)
        values = values.array
    if pandas and isinstance(values, pandas.api.extensions.ExtensionArray):
        return _from_pandas(values, name)
    if arrow and isinstance(values, arrow.Array | arrow.ChunkedArray):
        return _from_arrow(values, name)
    if dependencies.is_polars_series(values):
        return _from_polars(values, name)
    return _from_numpy(as_array(values), name)


def as_array(values: Any) -> NDArray[Any]:
    """A NumPy array of any shape, with None in masked cells."""
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        if values.dtype.kind in "fmM":
            return np.where(values.mask, np.array("nan", "f8").astype(values.dtype), values.data)
        return np.where(values.mask, np.array(None), values.data)
    array = np.asarray(values)
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        return np.asarray(values, dtype=object)  # or NumPy would turn numbers and NaN into text
    return array


def _from_numpy(values: NDArray[Any], name: str) -> Column:
    values = as_array(values)
    kind = values.dtype.kind
    if values.ndim != 1 or kind == "V":
        raise _nested(name)
    if kind == "c":
        raise ValueError(f"Complex data not supported, but {name} is complex.")
    if kind in "fiub":
        return Column("number", values)
    if kind in "mM":
        return Column("time" if kind == "M" else "duration", cells.seconds(values))
    items = values.tolist()
    try:
        position = {label: k for k, label in enumerate(dict.fromkeys(items))}
    except TypeError:
        raise _nested(name) from None
    codes = np.fromiter(map(position.__getitem__, items), np.int32, len(items))
    return _from_objects(codes, list(position))


def _from_pandas(array: Any, name: str) -> Column:
    pandas = dependencies.get_pandas()
    if isinstance(array, pandas.Categorical):
        labels = array.categories.tolist()
        return _coded(array.codes, labels, "ordered" if array.ordered else "category")
    if isinstance(array.dtype, pandas.ArrowDtype):
        return _from_arrow(array.__arrow_array__(), name)
    if isinstance(array.dtype, pandas.PeriodDtype):
        array = array.to_timestamp()
    if array.dtype.kind == "M":
        return _from_numpy(np.asarray(array.tz_convert(None) if array.tz else array), name)
    if array.dtype.kind in "fiub":
        return _nullable(array.to_numpy(), array.tolist, name)
    codes, labels = array.factorize()
    return _from_objects(codes, labels.tolist())


def _from_arrow(array: Any, name: str) -> Column:
    arrow = dependencies.get_pyarrow()
    declared = arrow.types.is_dictionary(array.type)
    if array.type == arrow.string_view():
        array = array.cast(arrow.large_string())
    if not declared and array.type not in (arrow.string(), arrow.large_string()):
        return _nullable(array.to_numpy(zero_copy_only=False), array.to_pylist, name)
    array = array if declared else array.dictionary_encode()
    if isinstance(array, arrow.ChunkedArray):
        array = array.combine_chunks()
    codes = array.indices.cast(arrow.int32()).fill_null(-1).to_numpy()
    kind: Any = "ordered" if array.type.ordered else "category" if declared else "text"
    return _coded(codes, array.dictionary.to_pylist(), kind)


def _from_polars(series: Any, name: str) -> Column:
    polars, dtype = dependencies.get_polars(), series.dtype
    if dtype not in (polars.String, polars.Categorical, polars.Enum):
        return _nullable(series.to_numpy(), series.to_list, name)
    kind: Any = "text" if dtype == polars.String else "category"
    if dtype == polars.Enum:
        kind = "ordered"
    else:
        series = series.cast(polars.String)
        series = series.cast(polars.Enum(series.unique().drop_nulls()))
    codes = series.to_physical().cast(polars.Int32).fill_null(-1).to_numpy()
    return _coded(codes, series.dtype.categories.to_list(), kind)


def _nullable(values: NDArray[Any], exact: Any, name: str) -> Column:
    """Integers with nulls come as floats, which round large ones; ``exact`` lists them."""
    nulls = values.dtype == np.float64 and values.ndim == 1 and np.isnan(values).any()
    if nulls and cells.EXACT_INTEGERS <= np.fmax.reduce(np.abs(values)) <= 2.0**64:
        values = np.array(exact(), object)
    return _from_numpy(values, name)


def _coded(codes: NDArray[Any], labels: list[Any], kind: Any) -> Column:
    codes = codes.astype(np.int32, copy=False)
    if set(map(type, labels)) <= {str}:
        return Column(kind, codes, labels)
    present = np.array([not cells.is_missing(label) for label in labels], bool)
    if not present.all():
        codes = np.append(np.where(present, present.cumsum() - 1, -1), -1).astype(np.int32)[codes]
    kept = (label for label, keep in zip(labels, present, strict=True) if keep)
    plain = np.number | np.bool_ | np.character
    return Column(kind, codes, [each.item() if isinstance(each, plain) else each for each in kept])


def _from_objects(codes: NDArray[Any], labels: list[Any]) -> Column:
    column = _coded(codes, labels, "text")
    labels = list(column.labels)
    examples = {type(label): label for label in labels}
    if all(map(cells.is_number, examples.values())):
        whole = set(examples) in ({int}, {bool}) and column.values.min(initial=0) >= 0
        if whole and (exact := np.array(labels)).dtype.kind in "iub":
            return Column("number", exact[column.values])
        if int in examples and any(type(k) is int and float(k) != k for k in labels):
            return column._replace(kind="category")
        return Column("number", column.spread(np.array(labels, np.float64)))
    if all(map(cells.is_time, examples.values())):
        return Column("time", column.spread([*map(cells.seconds_of, labels)]))
    if all(map(cells.is_duration, examples.values())):
        return Column("duration", column.spread([*map(cells.seconds_of, labels)]))
    return column


def _nested(name: str) -> Exception:
    return NestedCellError(
        f"{name} holds several values in each row: the argument must be a string or a number in "
        "every cell. Split it into columns, or drop it."
    )


class NestedCellError(ValueError, TypeError):
    """A cell holds a list, a dict or the like. scikit-learn expects a TypeError for that."""
