"""Scoring new rows from a model file, without scikit-learn."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np
from narwhals import dependencies
from numpy.typing import NDArray

from suffice import _core
from suffice._data.columns import as_array
from suffice._data.frames import default_names, read_frame
from suffice._data.inputs import Floats, read_matrix, read_numbers
from suffice._data.tables import TableReader, input_names


class Scorer:
    """A saved model, ready to score rows at high throughput.

    It never changes, so threads may share it, and it releases the GIL on batches. A row's results
    have the same bits alone and in any batch.

    A frame or dict is matched by name, in any order and among any other columns. If the model has
    an encoding, its cells are raw. float32 and float64 are read in place.

    Parameters
    ----------
    path : str or path
        A file written by :func:`suffice.save`, or by ``suffice::save`` in C++.
    """

    __slots__ = ("_classes", "_core", "_encodes", "_names", "_reader")
    _reader: TableReader | None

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
        """The columns of X, in the order of an array's; empty if the model knows no names."""
        return self._names

    @property
    def classes(self) -> NDArray[Any]:
        """The labels of a classifier, in the order of ``predict_proba``; else empty."""
        return self._classes.copy()

    def transform(self, X: Any, out: Floats | None = None) -> Floats:
        """The scores on the reduction's directions.

        Parameters
        ----------
        X : array, frame or dict
            Rows; or one row as a dict or a flat array, and the result then has one dimension fewer.
        out : ndarray, optional
            A C-ordered float32 or float64 array of the result's shape, to fill in place of a new
            one.

        Returns
        -------
        ndarray of shape (n_samples, n_components)
            The scores.
        """
        return self._core.transform(self._read(X, out), out)

    def predict(self, X: Any, out: NDArray[Any] | None = None) -> Any:
        """A regressor's mean of y, a classifier's most probable label, or a survival risk.

        Parameters
        ----------
        X : array, frame or dict
            Rows; or one row as a dict or a flat array, and the result then has one dimension fewer.
        out : ndarray, optional
            A C-ordered float32 or float64 array of the result's shape, to fill in place of a new
            one.

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_targets)
            The predictions.
        """
        if not len(self._classes):
            return self._core.predict(self._read(X, out), out, True)
        return self._classes.take(self.predict_proba(X).argmax(axis=-1), out=out)

    def predict_proba(self, X: Any, out: Floats | None = None) -> Floats:
        """A classifier's probability of each of ``classes``.

        Parameters
        ----------
        X : array, frame or dict
            Rows; or one row as a dict or a flat array, and the result then has one dimension fewer.
        out : ndarray, optional
            A C-ordered float32 or float64 array of the result's shape, to fill in place of a new
            one.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            Each row sums to 1.
        """
        if not len(self._classes):
            raise ValueError("Only a classifier, such as ReducedClassifier, has probabilities.")
        return self._core.predict(self._read(X, out), out, False)

    def predict_interval(self, X: Any, level: float = 0.9) -> tuple[Floats, Floats]:
        """A regressor's bounds that hold a new y with probability about ``level``.

        Parameters
        ----------
        X : array, frame or dict
            Rows; or one row as a dict or a flat array, and the result then has one dimension fewer.
        level : float
            The probability.

        Returns
        -------
        lower, upper : ndarray of shape (n_samples,) or (n_samples, n_targets)
            The bounds.
        """
        return self._core.predict_interval(self._read(X, None), level, True)

    def predict_survival_function(self, X: Any, times: Any) -> Floats:
        """A survival model's probability of no event up to and including each of ``times``.

        Parameters
        ----------
        X : array, frame or dict
            Rows; or one row as a dict or a flat array, and the result then has one dimension fewer.
        times : array of shape (n_times,)
            The times.

        Returns
        -------
        ndarray of shape (n_samples, n_times)
            The survival curves.
        """
        return self._core.predict_survival(
            self._read(X, None), read_numbers(np.ravel(times), "times")
        )

    def distance(self, X: Any) -> Floats:
        """How far a row lies from the training X. One like the training rows has about 1.

        Parameters
        ----------
        X : array, frame or dict
            Rows; or one row as a dict or a flat array, and the result then has one dimension fewer.

        Returns
        -------
        ndarray of shape (n_samples,)
            The distances.
        """
        return self._core.distance(self._read(X, None))

    def _read(self, X: Any, out: Any) -> Any:
        if type(X) is np.ndarray:
            if out is not None and np.may_share_memory(X, out):
                raise ValueError("out must not share memory with X.")
            if X.dtype in _NATIVE and 0 < X.ndim < 3 and X.flags.aligned:
                return X
        if isinstance(X, Mapping):
            return X if type(X) is dict else dict(X)
        if dependencies.is_pandas_like_series(X) and self._is_named(X.index.tolist()):
            return {str(name): value for name, value in X.items()}  # one row of a frame
        if isinstance(X, list | tuple):
            X = as_array(X)
        if getattr(X, "ndim", 2) == 1:
            return self._flat_row(X) if self._encodes else read_numbers(X, "X")
        frame = read_frame(X)
        if not self._encodes and (
            not self._is_named(frame.keys) or tuple(frame.names) == self._names
        ):
            return read_matrix(frame.native)
        if self._reader is None:
            self._reader = TableReader(self._core.encoder)
        return self._reader.read(frame)

    def _is_named(self, keys: list[Any] | None) -> bool:
        """Whether both the model and these columns have names, by which to match them."""
        return bool(self._names) and keys is not None and keys != list(range(len(keys)))

    def _flat_row(self, values: Any) -> dict[str, Any]:
        if len(values) != self.n_features:
            raise ValueError(f"X has {len(values)} columns, but the model takes {self.n_features}.")
        return dict(zip(self._names or default_names(len(values)), values, strict=True))

    def __getstate__(self) -> _core.Model:
        return self._core.model

    def __setstate__(self, model: _core.Model) -> None:
        self._core = _core.Scorer(model)
        self._encodes = (encoding := model.encoding) is not None
        self._names = tuple(input_names(encoding) if encoding else model.feature_names)
        self._reader = None
        labels = model.classes
        self._classes = np.array(labels, dtype=object if len(set(map(type, labels))) > 1 else None)

    def __repr__(self) -> str:
        return f"<Scorer of {self.n_features} columns to {self.n_components} scores>"


_NATIVE = (np.dtype(np.float64), np.dtype(np.float32))
