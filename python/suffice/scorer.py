"""Scoring new rows from a model file, without scikit-learn."""

from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice import _core
from suffice._data.inputs import Floats, View, read_matrix, read_numbers


class Scorer:
    """A saved model, ready to score rows at high throughput.

    It never changes, so threads may share it, and it releases the GIL on batches. A row's results
    have the same bits alone and in any batch.

    In every method, X is an array or frame of rows, or a flat array that is one row; the result
    then has one dimension fewer. float32 and float64 are read in place. ``out`` is a C-ordered
    float32 or float64 array of the result's shape, to fill instead of a new float64 one.

    Parameters
    ----------
    path : str or path
        A file written by :func:`suffice.save`, or by ``suffice::save`` in C++.
    """

    __slots__ = ("_classes", "_core", "_names")

    def __init__(self, path: str | PathLike[str]) -> None:
        self.__setstate__(_core.load(path))

    @property
    def n_features(self) -> int:
        """The number of columns in X."""
        return self._core.n_features

    @property
    def n_components(self) -> int:
        """The number of scores."""
        return self._core.n_components

    @property
    def feature_names(self) -> tuple[str, ...]:
        """The columns that a frame must have, in order; empty if the model knows no names."""
        return self._names

    @property
    def classes(self) -> NDArray[Any]:
        """The labels of a classifier, in the order of ``predict_proba``; else empty."""
        return self._classes.copy()

    def transform(self, X: ArrayLike, out: Floats | None = None) -> Floats:
        """The scores on the reduction's directions."""
        return self._core.transform(self._read(X, out), out)

    def predict(self, X: ArrayLike, out: NDArray[Any] | None = None) -> Any:
        """A regressor's mean of y, or a classifier's most probable label."""
        if not len(self._classes):
            return self._core.predict(self._read(X, out), out, True)
        return self._classes.take(self.predict_proba(X).argmax(axis=-1), out=out)

    def predict_proba(self, X: ArrayLike, out: Floats | None = None) -> Floats:
        """A classifier's probability of each of ``classes``."""
        if not len(self._classes):
            raise ValueError("Only a classifier, such as ReducedClassifier, has probabilities.")
        return self._core.predict(self._read(X, out), out, False)

    def predict_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Floats, Floats]:
        """A regressor's bounds that hold a new y with probability about ``level``."""
        return self._core.predict_interval(self._read(X, None), level, True)

    def _read(self, X: Any, out: Any) -> View:
        if type(X) is np.ndarray:
            if out is not None and np.may_share_memory(X, out):
                raise ValueError("out must not share memory with X.")
            if X.dtype in _NATIVE and 0 < X.ndim < 3 and X.flags.aligned:
                return X
        if isinstance(X, list | tuple) or getattr(X, "ndim", 2) == 1:
            if hasattr(X, "iloc"):  # one row of a pandas frame
                self._check_names(list(X.index))
            return read_numbers(X, "X")
        view = read_matrix(X)
        if isinstance(view, tuple):
            self._check_names(view[1])
        return view

    def _check_names(self, names: list[str]) -> None:
        if self._names and tuple(names) != self._names:
            pairs = zip(self._names, names, strict=False)
            wrong = [
                f"{given!r} is where {known!r} was" for known, given in pairs if known != given
            ]
            found = "; ".join(wrong[:10]) or f"there are {len(names)}, not {len(self._names)}"
            raise ValueError(f"X's columns are not those that the model was fitted on: {found}.")

    def __getstate__(self) -> _core.Model:
        return self._core.model

    def __setstate__(self, model: _core.Model) -> None:
        self._core = _core.Scorer(model)
        self._names = tuple(model.feature_names)
        labels = model.classes
        self._classes = np.array(labels, dtype=object if len(set(map(type, labels))) > 1 else None)

    def __repr__(self) -> str:
        return f"<Scorer of {self.n_features} columns to {self.n_components} scores>"


_NATIVE = (np.dtype(np.float64), np.dtype(np.float32))
