"""The one reader of a table: a frame of any library, or a two-dimensional array."""

from collections.abc import Sequence
from typing import Any

import narwhals as nw
import numpy as np
from narwhals import dependencies
from numpy.typing import NDArray
from scipy import sparse

from suffice._data import cells
from suffice._data.columns import Column, as_array, read_column

# Taking a column from pandas costs as much as copying this many numbers.
_CELLS_PER_COLUMN = 4000
_MANY_COLUMNS = 1000


class Frame:
    """Columns by position, read only when asked for.

    Attributes
    ----------
    native : the caller's frame, or an array.
    keys : the columns' own names, of any type; None for an array.
    shape : the numbers of rows and columns.
    """

    def __init__(self, native: Any, keys: list[Any] | None, name: str) -> None:
        self.native, self.keys, self.name = native, keys, name
        self.shape: tuple[int, int] = native.shape

    @property
    def named(self) -> bool:
        """Whether the columns have names, beyond the 0, 1, 2... that pandas gives by default."""
        return self.keys is not None and self.keys != list(range(self.shape[1]))

    @property
    def names(self) -> list[str]:
        """The names as text; x0, x1... for an array."""
        if self.keys is None:
            return default_names(self.shape[1])
        return [key if type(key) is str and key.isascii() else _text(key) for key in self.keys]

    @property
    def index(self) -> Any:
        """That of a pandas frame; else None."""
        return self.native.index if dependencies.is_pandas_dataframe(self.native) else None

    def describe(self, j: int) -> str:
        """A column, for messages."""
        which = j if self.keys is None else f"'{_text(self.keys[j])}'"
        return f"{self.name}'s column {which}"

    def column(self, j: int) -> Column:
        """The column at this position."""
        values = self.native[:, j] if self.keys is None else self.native[self.keys[j]]
        return read_column(values, self.describe(j))

    def find(self, names: Sequence[str]) -> list[int]:
        """The positions of the columns with these names."""
        position = {name: j for j, name in enumerate(self.names)}
        if absent := [name for name in names if name not in position]:
            more = f" and {len(absent) - 10} more" if len(absent) > 10 else ""
            raise ValueError(
                f"The model needs the columns {absent[:10]}{more}, which the frame lacks."
            )
        return [position[name] for name in names]

    def block(self) -> NDArray[Any] | None:
        """All the cells as one array, if they are plain numbers and that is the cheaper way."""
        if self.keys is None:
            return self.native if self.native.dtype.kind in "fiub" else None
        if dependencies.is_polars_dataframe(self.native) and self.shape[0] <= _CELLS_PER_COLUMN:
            polars = dependencies.get_polars()
            plain = {type(each) for each in self.native.dtypes} <= {polars.Float64, polars.Int64}
            return self.native.to_numpy() if plain else None
        if not dependencies.is_pandas_dataframe(self.native):
            return None
        dtypes = set(self.native.dtypes.tolist())
        if not all(isinstance(each, np.dtype) and each.kind in "fiub" for each in dtypes):
            return None
        # Mixed with others, float32 would lose its own rounding, and booleans become objects.
        if len(dtypes) != 1 and any(each.char in "ef?" for each in dtypes):
            return None
        rows, columns = self.shape
        if rows > _CELLS_PER_COLUMN and columns <= _MANY_COLUMNS:
            first = self.native.iloc[:1].to_numpy()
            if not np.may_share_memory(first, self.native.iloc[:1].to_numpy()):
                return None  # pandas holds them apart, and would copy them
        block: NDArray[Any] = self.native.to_numpy()
        return block

    def like(self, values: NDArray[Any], names: Sequence[str]) -> Any:
        """These columns in the same kind of container, with the same index."""
        if self.keys is None:
            return values
        if dependencies.is_pandas_dataframe(self.native):
            return dependencies.get_pandas().DataFrame(values, self.native.index, names, copy=False)
        library = nw.get_native_namespace(self.native)
        return nw.from_numpy(values, list(names), backend=library).to_native()


def default_names(count: int) -> list[str]:
    """x0, x1, ..., as scikit-learn calls columns that have no names."""
    return [f"x{j}" for j in range(count)]


def as_frame(X: Any, name: str = "X") -> Frame | None:
    """X, if it is a frame that narwhals knows or an Arrow record batch."""
    if isinstance(X, np.ndarray | list | tuple):
        return None
    if dependencies.is_pandas_dataframe(X):
        keys = X.columns.tolist()
    elif dependencies.is_polars_dataframe(X):  # quicker than by narwhals
        keys = X.columns
    else:
        if (arrow := dependencies.get_pyarrow()) and isinstance(X, arrow.RecordBatch):
            X = arrow.Table.from_batches([X])
        frame: Any = nw.from_native(X, pass_through=True)
        if isinstance(frame, nw.LazyFrame):
            raise TypeError(f"{name} is a lazy frame. Collect it first.")
        if not isinstance(frame, nw.DataFrame):
            return None
        X, keys = frame.to_native(), frame.columns
    if len(set(keys)) < len(keys):
        twice = next(key for key in keys if keys.count(key) > 1)
        raise ValueError(f"{name} has two columns named {twice!r}. Rename one.")
    return Frame(X, keys, name)


def read_frame(X: Any, name: str = "X") -> Frame:
    """A frame or a two-dimensional array."""
    frame = as_frame(X, name)
    if frame is None:
        if sparse.issparse(X):
            raise TypeError(
                f"Sparse input is not supported: this method centres {name}, which makes it dense. "
                f"Pass {name}.toarray() if that fits in memory. Krylov, "
                "AlternatingInverseRegression, SparseSIR, SparseMAVE and the selectors SIS, SIRS "
                "and DCSIS take sparse input."
            )
        values = as_array(X)
        if values.ndim > 2:
            raise ValueError(
                f"{name} must be a 2D array with one row for each observation, but has the shape "
                f"{values.shape}."
            )
        if values.ndim < 2:
            raise ValueError(
                f"{name} must be a 2D array, but has the shape {values.shape}. Reshape your data "
                f"with {name}.reshape(1, -1) if it is one row, or {name}.reshape(-1, 1) if it is "
                "one column."
            )
        frame = Frame(values, None, name)
    if frame.shape[1] == 0:
        raise ValueError(
            f"{name} has 0 feature(s) (shape={frame.shape}) while a minimum of 1 is required."
        )
    return frame


def _text(key: Any) -> str:
    return cells.as_text(str(key))
