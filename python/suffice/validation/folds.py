"""Folds that keep independent units whole, or that the user gives."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.model_selection import check_cv

from suffice import _core
from suffice._data.inputs import Array, Rows, as_dense
from suffice._runtime import params

Indices: TypeAlias = NDArray[np.intp]


class Splitter(Protocol):
    """One of scikit-learn's cross-validators."""

    def split(self, X: Any, y: Any, groups: Any) -> Iterable[tuple[ArrayLike, ArrayLike]]: ...


#: A number of folds, a splitter, or pairs of training and held-out rows.
CV: TypeAlias = int | Splitter | Iterable[tuple[ArrayLike, ArrayLike]]


class Fold(NamedTuple):
    """The rows to fit and to hold out, with their weights.

    A row is in both only if it stands for many independent observations, which are divided.
    """

    train: Indices
    test: Indices
    train_weights: Array
    test_weights: Array

    @classmethod
    def of(cls, train_weights: Array, test_weights: Array) -> "Fold":
        """From two weights for every row."""
        train, test = np.flatnonzero(train_weights), np.flatnonzero(test_weights)
        return cls(train, test, train_weights[train], test_weights[test])

    def weights(self, n_rows: int) -> tuple[Array, Array]:
        """The two weights of every row, as `of` takes them."""
        train, test = np.zeros(n_rows), np.zeros(n_rows)
        train[self.train], test[self.test] = self.train_weights, self.test_weights
        return train, test

    def training(self, rows: Rows) -> Rows:
        """All the rows, with weight 0 for those not to be fitted. X is not copied."""
        return rows._replace(weights=self.weights(len(rows.y))[0])


def read_cv(cv: CV, rows: Rows, name: str = "cv") -> int | list[tuple[Indices, Indices]]:
    """A number of folds, or the positions of each split's rows: what the core takes."""
    if isinstance(cv, Integral | str) or not (np.iterable(cv) or hasattr(cv, "split")):
        return params.count(name, cv, 2)
    y: Any = rows.y
    y = as_dense(y) if isinstance(y, tuple) else y  # an envelope's frame of responses
    n = len(y)
    X = rows.x if isinstance(rows.x, np.ndarray) else np.empty((n, 0))
    splits = [
        (_positions(train, n, name), _positions(test, n, name))
        for train, test in check_cv(cv).split(X, y, rows.groups)
    ]
    if not splits:
        raise ValueError(f"{name} gave no splits. A generator serves only once, so pass a list.")
    return splits


def folds_of(rows: Rows, cv: CV = 5, seed: int = 0, units: _core.Units | None = None) -> list[Fold]:
    """Folds with equal shares of each class or range of y, unless ``cv`` gives its own."""
    folds = _core.folds(units or _core.units(rows), rows.y, read_cv(cv, rows), seed)
    return [Fold.of(*weights) for weights in folds]


def holdout_of(
    rows: Rows, fraction: float, seed: int = 0, units: _core.Units | None = None
) -> list[Fold]:
    """One fold, which holds out about that share of the units."""
    return [Fold.of(*_core.holdout(units or _core.units(rows), rows.y, fraction, seed)[0])]


def pool(folds: Sequence[Fold], losses: Iterable[Array], n_rows: int) -> Array:
    """Each row's mean held-out loss, or NaN. The last axis of a fold's losses has its test rows."""
    sums, held = np.zeros(n_rows), np.zeros(n_rows)
    for fold, of_fold in zip(folds, losses, strict=False):
        spread = np.zeros((*of_fold.shape[:-1], n_rows))
        spread[..., fold.test] = of_fold * fold.test_weights
        sums = sums + spread
        held[fold.test] += fold.test_weights
    return np.asarray(sums / np.where(held > 0, held, np.nan))


def _positions(given: ArrayLike, n_rows: int, name: str) -> Indices:
    rows = np.asarray(given)
    if rows.dtype == bool and rows.shape == (n_rows,):
        return np.flatnonzero(rows)
    if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
        raise ValueError(
            f"Each split in {name} must be two lists of row numbers, to fit and to hold out, but "
            f"one holds {rows.dtype} values of the shape {rows.shape}."
        )
    return rows.astype(np.intp)
