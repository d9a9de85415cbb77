"""Some rows, with their weights and the moments of X."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Array, Rows, as_dense
from suffice._data.sparse import SparseColumns
from suffice._data.views import column_of, take_rows
from suffice._data.weighted import Weighted, inverse_root

_EXPLAINED = 1e-9  # the standard deviation that is left of such a column


class Sample:
    """The part of a `Context` that knows no method. Everything is computed when first needed."""

    rows: Rows

    @cached_property
    def mass(self) -> Weighted:
        """The weights of the rows, their independent units, and averages under them."""
        return Weighted.of(self.rows)

    @property
    def weights(self) -> Array:
        return self.mass.weights

    @property
    def shares(self) -> Array:
        return self.mass.shares

    @property
    def size(self) -> float:
        """The effective sample size."""
        return self.mass.size

    @cached_property
    def distinct(self) -> tuple[NDArray[np.intp], Weighted]:
        """The positions of the rows that count, with their copies' weights added to theirs."""
        units = self.mass.units
        weights = units.merged_weights()
        index = np.flatnonzero(weights)
        if len(index) == len(weights):
            return index, self.mass
        return index, Weighted(weights[index], units.reweighted(weights).take(index))

    @property
    def is_grouped(self) -> bool:
        """Whether some rows that are not copies depend on one another."""
        return self.rows.groups is not None and self.mass.units.clustered

    @cached_property
    def _sparse(self) -> Any:
        return self.rows.x.to_scipy().tocsr() if isinstance(self.rows.x, SparseColumns) else None

    def take(self, index: NDArray[np.intp] | slice) -> Array:
        """Some rows of X, as one float64 array."""
        if self._sparse is not None:
            return as_dense(self._sparse[index].toarray())
        return as_dense(take_rows(self.rows.x, index))

    def column(self, j: int) -> Array:
        """One column of X."""
        if self._sparse is not None:
            return as_dense(self._sparse[:, [j]].toarray())[:, 0]
        return as_dense(column_of(self.rows.x, j))

    @cached_property
    def mean(self) -> Array:
        """Of the columns."""
        x = self.rows.x if self._sparse is None else self._sparse
        if isinstance(x, tuple):
            return np.array([self.shares @ column for column in x[0]])
        return np.asarray(self.shares @ x)

    @cached_property
    def centred(self) -> Array:
        """X less its mean."""
        # Measured from a row, a constant column becomes exactly 0.
        shifted = self.take(slice(None)) - self.take(np.argmax(self.weights, keepdims=True))
        shifted -= self.shares @ shifted
        return shifted

    @cached_property
    def whitener(self) -> Array:
        """The map from centred columns to uncorrelated scores of unit variance."""
        (n, p), covariance = self.centred.shape, None
        if n > p:
            covariance = self.mass.moments(self.centred, self.centred)
        squares = self.shares @ self.centred**2 if covariance is None else covariance.diagonal()
        spreads = np.sqrt(np.where(squares > 0, squares, 1))
        if covariance is None:
            return self.mass.whitener(self.centred / spreads) / spreads[:, None]
        if (root := inverse_root(covariance / np.outer(spreads, spreads))) is not None:
            return root / spreads[:, None]
        # As in a fit, a column that earlier ones explain takes no part.
        scaled = self.centred / spreads
        triangle: Any = np.linalg.qr(scaled * np.sqrt(self.shares)[:, None], mode="r")
        kept = np.abs(triangle.diagonal()) > _EXPLAINED
        part = self.mass.whitener(scaled[:, kept])
        whitener = np.zeros((p, part.shape[1]))
        whitener[kept] = part
        return whitener / spreads[:, None]

    @cached_property
    def metric(self) -> Array:
        """The covariances of the columns with those scores, which whiten a direction."""
        return self.mass.moments(self.centred, self.centred @ self.whitener)
