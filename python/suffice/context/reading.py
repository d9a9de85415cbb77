"""Reading the rows on which a model is examined."""

from copy import copy
from typing import Any

import narwhals as nw
import numpy as np

from suffice import _core
from suffice._data.inputs import Rows
from suffice._data.sparse import SparseColumns
from suffice.reduction import BaseReduction


def read_rows(
    method: BaseReduction, X: Any, y: Any, sample_weight: Any, groups: Any, checks: bool
) -> Rows:
    """The checked rows, read as the method's own ``fit`` reads them."""
    if y is None:
        y = np.zeros(X.shape[0] if hasattr(X, "shape") else len(X))
    rows = copy(method)._read(X, y, sample_weight, groups, reset=not checks)
    if method.offers().within_levels and rows.groups is not None:
        rows = rows._replace(y=np.c_[rows.y, rows.groups], groups=None)
    x = rows.x
    if isinstance(x, SparseColumns):  # a row's sum is finite if all its values are
        x = np.asarray(x.to_scipy().tocsr().sum(axis=1)).reshape(-1, 1)
    _core.check_rows(rows._replace(x=x))
    _core.require_finite(x, "X")
    _core.require_finite(rows.y, "y")
    return rows


def has_events(y: Any) -> bool:
    """Whether y has the form of a time and an event."""
    return bool(y.ndim == 2 and y.shape[1] == 2 and np.isin(y[:, 1], (0, 1)).all())


def name_of(y: Any) -> str:
    """That of a series or of a frame's columns, or else "y"."""
    column = nw.from_native(y, pass_through=True, allow_series=True)
    if isinstance(column, nw.DataFrame):
        return " + ".join(map(str, column.columns))
    return str(column.name) if isinstance(column, nw.Series) and column.name else "y"
