"""Turning data as people hold it into what the core reads in place.

The core checks lengths, signs and finite values, so that C++ callers get the same errors.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from narwhals import dependencies
from numpy.typing import ArrayLike, NDArray

from suffice import _core
from suffice._data import cells
from suffice._data.columns import Column, as_array, read_column
from suffice._data.frames import Frame, as_frame, read_frame
from suffice._runtime.warnings import warn

Array: TypeAlias = NDArray[np.float64]
Floats: TypeAlias = NDArray[np.floating[Any]]
#: An array, or the columns of a frame with their names. Those may be the rows of one array.
View: TypeAlias = Floats | tuple[list[Floats] | Floats, list[str]]


class OrderedClasses(list[Any]):
    """The labels of an ordered categorical, in its order."""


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
    integers : bool
        Whether a numeric y came as integers, which may be counts, ratings or class codes.
    derived : bool
        X was computed from columns that have been checked, so no cell of it is a wrong entry.
    """

    x: View
    y: Floats
    weights: Floats | None = None
    classes: Sequence[Any] = ()
    groups: Floats | None = None
    integers: bool = False
    derived: bool = False

    @property
    def matrix(self) -> Array:
        """X as one float64 array."""
        return as_dense(self.x)

    @property
    def labels(self) -> list[str]:
        """The classes as text, by which the core names and matches them."""
        return label_texts(self.classes)

    @property
    def ordered(self) -> bool:
        """Whether the classes have an order, which is then that of ``classes``."""
        return isinstance(self.classes, OrderedClasses)

    def unordered(self) -> "Rows":
        """The same rows with sorted classes, as scikit-learn expects of a classifier.

        Returns
        -------
        Rows
            A copy whose y holds positions in the sorted classes.
        """
        if not self.ordered:
            return self
        column = Column("category", self.y.astype(np.int32), self.classes).used()
        return self._replace(y=column.values.astype(np.float64), classes=column.labels)


class CensoredRows(Rows):
    """A training set whose y is known to hold a time and an event."""


def label_texts(labels: Sequence[Any]) -> list[str]:
    """Labels as distinct texts, but for equal numbers such as 1 and 1.0."""
    return [cells.as_text(each) if cells.is_number(each) else repr(each) for each in labels]


def read_rows(
    X: ArrayLike,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> Rows:
    """Views of a training set; X is copied only where it is neither float32 nor float64."""
    check_indexes(X, y=y, sample_weight=sample_weight, groups=groups)
    weights = None if sample_weight is None else read_numbers(sample_weight, "sample_weight")
    if isinstance(y, np.ndarray) and y.dtype.names:  # as scikit-survival holds a censored y
        fields = sorted((y[name] for name in y.dtype.names), key=lambda field: field.dtype == bool)
        times = read_numbers(np.column_stack(fields), "y")
        return CensoredRows(read_matrix(X), times, weights, groups=read_groups(groups))
    response, classes, integers = _labelled(read_values(y, "y"), "y")
    return Rows(read_matrix(X), response, weights, classes, read_groups(groups), integers)


def check_indexes(X: Any, **others: Any) -> None:
    """Warn if another pandas object has X's index in another order."""
    pandas = dependencies.get_pandas()
    if not pandas or not isinstance(X, pandas.DataFrame):
        return
    for name, values in others.items():
        if not isinstance(values, pandas.Series | pandas.DataFrame):
            continue
        ours, theirs = X.index, values.index
        if len(ours) == len(theirs) and not ours.equals(theirs) and theirs.isin(ours).all():
            warn(
                f"The index of {name} holds that of X in another order, but rows are paired by "
                f"position. To pair them by index, pass {name}.loc[X.index]. If their order is "
                f"right, pass {name}.to_numpy()."
            )


def read_groups(groups: ArrayLike | None) -> Floats | None:
    """One number for each row, the same within a group."""
    if groups is None:
        return None
    column = read_values(groups, "groups")
    if isinstance(column, Column) and column.kind == "number" and column.values.dtype.kind in "iu":
        # A float cannot tell large integers apart.
        return np.unique(column.values, return_inverse=True)[1].astype(np.float64)
    return _labelled(column, "groups")[0]


def read_response(y: ArrayLike, name: str = "y") -> tuple[Floats, Sequence[Any]]:
    """Numbers and no classes; or positions in the classes, which are sorted unless ordered."""
    return _labelled(read_values(y, name), name)[:2]


def _labelled(column: Column | Floats, name: str) -> tuple[Floats, Sequence[Any], bool]:
    if not isinstance(column, Column):
        return column, (), False
    column = column.exact()
    if not column.coded:
        return as_floats(column.values), (), column.values.dtype.kind in "iu"
    if (missing := column.values < 0).any():
        raise ValueError(f"{name} contains NaN (a missing value), first in row {missing.argmax()}.")
    if name == "y":
        column.refuse_words_among_numbers(name)
    column = column.used()
    classes = OrderedClasses(column.labels) if column.kind == "ordered" else column.labels
    return column.values.astype(np.float64), classes, False


def read_matrix(X: ArrayLike, name: str = "X") -> View:
    """A view of a two-dimensional array or of any frame that narwhals knows."""
    if type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "fiub":
        return as_floats(X)
    frame = read_frame(X, name)
    if frame.keys is None:
        return _dense(frame)
    if (block := frame.block()) is not None:
        return as_floats(block).T, frame.names
    columns = [_numbers(frame.column(j), frame.describe(j), name) for j in range(frame.shape[1])]
    return columns, frame.names


def read_numbers(values: ArrayLike, name: str) -> Floats:
    """A flat or two-dimensional array of floats."""
    column = read_values(values, name, flatten=False)
    return _numbers(column, name) if isinstance(column, Column) else column


def as_dense(view: View) -> Array:
    """One float64 array, for work that the core does not do."""
    return np.asarray(np.transpose(view[0]) if isinstance(view, tuple) else view, np.float64)


def as_floats(numbers: NDArray[Any]) -> Floats:
    """Numbers as the core reads them, which are copied only if they must be."""
    single = numbers.dtype.kind == "f" and numbers.itemsize <= 4
    floats: Floats = numbers.astype(np.float32 if single else np.float64, copy=False)
    return floats if floats.flags.aligned else floats.copy()


def read_values(values: Any, name: str, *, flatten: bool = True) -> Column | Floats:
    """A column, or the numbers of several."""
    if isinstance(values, Column):
        return values
    if type(values) is np.ndarray and values.ndim == 1:
        return read_column(values, name)
    frame = as_frame(values, name) if getattr(values, "ndim", 2) == 2 else None
    if frame is None:
        if isinstance(values, list | tuple) or not hasattr(values, "__len__"):
            values = as_array(values)
        shape = getattr(values, "shape", (0,))
        if len(shape) == 1:
            return read_column(values, name)
        if len(shape) != 2:
            raise ValueError(f"{name} needs one value for each row, but has the shape {shape}.")
        frame = Frame(as_array(values), None, name)
    return frame.column(0) if flatten and frame.shape[1] == 1 else _dense(frame)


def _dense(frame: Frame) -> Floats:
    if (block := frame.block()) is not None:
        return as_floats(block)
    columns = (frame.column(j) for j in range(frame.shape[1]))
    numbers = [_numbers(each, frame.describe(j), frame.name) for j, each in enumerate(columns)]
    return np.transpose(numbers).reshape(frame.shape)


def _numbers(column: Column, name: str, whole: str = "") -> Floats:
    """``whole`` names the table of which it is a column."""
    if column.kind == "number" or (whole == "y" and not column.coded):
        return as_floats(column.values)
    advice = "Convert it to numbers."
    if whole == "X":
        advice = (
            "Put suffice.Encoder() before this estimator in a pipeline, or drop the column. "
            "ReducedRegressor, ReducedClassifier and AutoReduction encode raw columns themselves."
        )
    if not column.coded:
        raise ValueError(f"{name} holds {column.kind}s. {advice}")
    other = np.array([not cells.is_number(label) for label in column.labels], bool)
    if not (other := other & (column.counts() > 0)).any():
        return column.spread([float(k) if cells.is_number(k) else np.nan for k in column.labels])
    # Among numbers that came as text, the cell at fault is one that spells none.
    words = np.isnan(_core.parse_numbers(cells.as_texts(column.labels))[0])
    row = column.first_row(other & words if (other & words).any() else other)
    cell = column.labels[column.values[row]]
    if isinstance(cell, str | bytes):
        raise ValueError(f"{name} holds text, such as {cell[:40]!r} in row {row}. {advice}")
    raise TypeError(f"{name} holds a {type(cell).__name__} in row {row}. {advice}")
