"""Turning data as people hold it into what the core reads in place.

The core checks lengths, signs and finite values, so that C++ callers get the same errors.
"""

from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone
from typing import Any, NamedTuple, TypeAlias

import narwhals as nw
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Array: TypeAlias = NDArray[np.float64]
Floats: TypeAlias = NDArray[np.floating[Any]]
#: An array, or the columns of a frame with their names.
View: TypeAlias = Floats | tuple[list[Floats], list[str]]

_MANY_COLUMNS = 1000


class Rows(NamedTuple):
    """A training set, as a method receives it.

    Parameters
    ----------
    x : array of shape (n_samples, n_features), or a frame's columns with their names
        The caller's own memory, which must not be written. ``matrix`` gives it as one array.
    y : array of shape (n_samples,) or (n_samples, n_targets)
        Numbers or, if there are ``classes``, positions in them.
    weights : array of shape (n_samples,), optional
        Folds and resamples are made by weights, so a method must honour them. 0 leaves a row out.
    classes : list
        The labels of a categorical y.
    groups : array of shape (n_samples,), optional
        Rows that share a number are not independent.
    """

    x: View
    y: Floats
    weights: Floats | None = None
    classes: Sequence[Any] = ()
    groups: Floats | None = None

    @property
    def matrix(self) -> Array:
        """X as one float64 array."""
        return as_dense(self.x)

    @property
    def labels(self) -> list[str]:
        """The classes as text, by which the core names and matches them."""
        return [repr(label) for label in self.classes]


class CensoredRows(Rows):
    """A training set whose y is known to hold a time and an event."""


def read_rows(
    X: ArrayLike,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> Rows:
    """Views of a training set; X is copied only where it is neither float32 nor float64."""
    weights = None if sample_weight is None else read_numbers(sample_weight, "sample_weight")
    if isinstance(y, np.ndarray) and y.dtype.names:  # as scikit-survival holds a censored y
        fields = sorted((y[name] for name in y.dtype.names), key=lambda field: field.dtype == bool)
        times = read_numbers(np.column_stack(fields), "y")
        return CensoredRows(read_matrix(X), times, weights, groups=read_groups(groups))
    response, classes = read_response(y)
    return Rows(read_matrix(X), response, weights, classes, read_groups(groups))


def read_groups(groups: ArrayLike | None) -> Floats | None:
    """One number for each row, the same within a group."""
    if groups is None:
        return None
    values = _as_array(groups)
    if values.dtype.kind in "iu":  # a float cannot tell large integers apart
        return np.unique(values, return_inverse=True)[1].reshape(values.shape).astype(np.float64)
    return read_response(groups, "groups")[0]


def read_matrix(X: ArrayLike, name: str = "X") -> View:
    """A view of a two-dimensional array or of any frame that narwhals knows."""
    if type(X) is not np.ndarray:
        if sparse.issparse(X):
            raise TypeError(
                f"Sparse input is not supported: this method centres {name}, which makes it dense. "
                f"Pass {name}.toarray() if that fits in memory. Krylov, "
                "AlternatingInverseRegression, SparseSIR, SparseMAVE and the selectors SIS, SIRS "
                "and DCSIS take sparse input."
            )
        frame: Any = nw.from_native(X, pass_through=True)
        if isinstance(frame, nw.LazyFrame):
            raise TypeError(f"{name} is a lazy frame. Collect it first.")
        if isinstance(frame, nw.DataFrame):
            return _read_frame(frame, name)
    values = _as_array(X)
    if values.ndim != 2:
        raise ValueError(
            f"{name} must be a 2D array, but has the shape {values.shape}. Reshape your data with "
            f"{name}.reshape(1, -1) if it is one row, or {name}.reshape(-1, 1) if it is one column."
        )
    if values.shape[1] == 0:
        raise ValueError(
            f"{name} has 0 feature(s) (shape={values.shape}) while a minimum of 1 is required."
        )
    return _as_floats(values, name)


def read_numbers(values: ArrayLike, name: str) -> Floats:
    """A flat or two-dimensional array of floats."""
    array = _as_array(values)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} needs one value for each row, but has the shape {array.shape}.")
    return _as_floats(array, name)


def as_dense(view: View) -> Array:
    """One float64 array, for work that the core does not do."""
    matrix = np.column_stack(view[0]) if isinstance(view, tuple) else view
    return np.asarray(matrix, dtype=np.float64)


def _read_frame(frame: nw.DataFrame[Any], name: str) -> View:
    native, keys = frame.to_native(), frame.columns
    names = [str(key).encode(errors="backslashreplace").decode() for key in keys]
    if len(keys) > _MANY_COLUMNS and frame.implementation.is_pandas():
        # Taking each column from pandas would cost more than the fit. One block is not copied.
        dtypes = set(native.dtypes)
        if (
            len(dtypes) == 1
            and isinstance(dtype := dtypes.pop(), np.dtype)
            and dtype.kind in "fiub"
        ):
            return list(_as_floats(native.to_numpy(), name).T), names
    columns = [
        _as_floats(native[key].to_numpy(), f"{name}'s column '{text}'")
        for key, text in zip(keys, names, strict=True)
    ]
    for column, text in zip(columns, names, strict=True):
        if column.ndim != 1:
            raise ValueError(f"{name}'s column '{text}' holds several values in each row.")
    return columns, names


def read_response(y: ArrayLike, name: str = "y") -> tuple[Floats, Sequence[Any]]:
    """Numbers and no classes, or positions in the sorted classes."""
    values = _as_array(y)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.dtype.kind == "M":
        values = values.astype(np.result_type(values.dtype, "M8[s]"))  # months have no fixed length
    if values.dtype.kind in "mM":
        values = (values - np.zeros((), values.dtype)) / np.timedelta64(1, "s")
    if values.ndim == 1 and (values.dtype.kind in "OSUT" or _is_categorical(y)):
        items = values.tolist()
        distinct = dict.fromkeys(items)
        if any(_is_missing(label) for label in distinct):
            row = next(i for i, item in enumerate(items) if _is_missing(item))
            raise ValueError(f"{name} contains NaN (a missing value), first in row {row}.")
        if not _is_categorical(y) and all(
            isinstance(label, date | timedelta) for label in distinct
        ):
            return np.fromiter(map(_seconds, items), np.float64, len(items)), ()
        if _is_categorical(y) or not all(_is_number(label) for label in distinct):
            classes = _sorted_labels(distinct)
            position = {label: k for k, label in enumerate(classes)}
            return np.fromiter(map(position.__getitem__, items), np.float64, len(items)), classes
    return read_numbers(values, name), ()


def _seconds(time: date | timedelta) -> float:
    if isinstance(time, timedelta):
        return time.total_seconds()
    if not isinstance(time, datetime):
        time = datetime(time.year, time.month, time.day)
    return time.replace(tzinfo=time.tzinfo or timezone.utc).timestamp()


def _is_categorical(y: Any) -> bool:
    if type(y) is np.ndarray:
        return False
    column = nw.from_native(y, pass_through=True, allow_series=True)
    if isinstance(column, nw.DataFrame):
        column = column[:, 0]
    if isinstance(column, nw.Series):
        return column.dtype in (nw.Categorical, nw.Enum)
    return hasattr(y, "categories")  # a bare pandas.Categorical


def _sorted_labels(labels: dict[Any, None]) -> list[Any]:
    plain = [label.item() if isinstance(label, np.generic) else label for label in labels]
    return sorted(plain, key=lambda x: (0, x, "") if _is_number(x) else (1, 0, str(x)))


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, str | bytes)


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA has no truth value
        return True


def _as_array(values: Any) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        return np.where(values.mask, np.array(None), values.data)
    array = np.asarray(values)
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        return np.asarray(values, dtype=object)  # or NumPy would turn numbers and NaN into text
    return array


def _as_floats(values: NDArray[Any], name: str) -> Floats:
    kind = values.dtype.kind
    if kind == "c":
        raise ValueError(f"Complex data not supported, but {name} is complex.")
    if kind in "OSUT":
        return _convert_objects(values.astype(object, copy=False), name)
    if kind not in "fiub":
        raise ValueError(f"{name} holds {values.dtype} values. Convert them to numbers first.")
    single = kind == "f" and values.itemsize <= 4
    floats: Floats = values.astype(np.float32 if single else np.float64, copy=False)
    return floats if floats.flags.aligned else floats.copy()


def _convert_objects(values: NDArray[Any], name: str) -> Array:
    if all(map(_is_number, {type(value): value for value in values.flat}.values())):
        return values.astype(np.float64)
    floats = np.empty(values.shape)
    for place, value in np.ndenumerate(values):
        if _is_number(value) or _is_missing(value):
            floats[place] = value if _is_number(value) else np.nan
            continue
        where = f"row {place[0]}" + (f", column {place[1]}" if len(place) > 1 else "")
        if isinstance(value, str | bytes):
            raise ValueError(
                f"{name} holds text, such as {value[:40]!r} in {where}. "
                "Encode it as numbers, as suffice.Formula does, or drop it."
            )
        raise TypeError(
            f"{name} holds a {type(value).__name__} in {where}: the argument must be free of "
            "strings and other objects, with a number in every cell."
        )
    return floats
