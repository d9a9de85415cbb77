"""The shape, names and parts of a view, whether it is an array or the columns of a frame."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suffice._data.frames import default_names as default_names
from suffice._data.inputs import Floats, View


def shape_of(view: View) -> tuple[int, ...]:
    """The numbers of rows and columns."""
    return (len(view[0][0]), len(view[0])) if isinstance(view, tuple) else view.shape


def names_of(view: View) -> list[str]:
    """A frame's own names, or the default ones."""
    return view[1] if isinstance(view, tuple) else default_names(view.shape[1])


def fitted_names(estimator: Any) -> list[str]:
    """The names of the columns to which an estimator was fitted."""
    names = getattr(estimator, "feature_names_in_", None)
    return default_names(estimator.n_features_in_) if names is None else list(names)


def column_of(view: View, j: int) -> Floats:
    """One column, which is not copied."""
    return view[0][j] if isinstance(view, tuple) else view[:, j]


def take_columns(view: View, columns: Sequence[int]) -> View:
    """Some columns, which keep their names and are not copied."""
    names = names_of(view)
    return [column_of(view, j) for j in columns], [names[j] for j in columns]


def take_rows(view: View, index: NDArray[np.intp] | slice) -> Floats:
    """Some rows, as one array."""
    if not isinstance(view, tuple):
        return view[index]
    if isinstance(view[0], np.ndarray):
        return view[0].T[index]
    return np.array([column[index] for column in view[0]]).T


def row_blocks(n_rows: int, width: int) -> Iterator[slice]:
    """Consecutive rows, few enough at a time that ``width`` numbers for each take a few MB."""
    height = max(256, 2**19 // max(width, 1))
    return (slice(start, start + height) for start in range(0, n_rows, height))
