"""Fitting in batches, for any estimator that keeps one of the core's streams."""

from typing import Any, TypeVar

from numpy.typing import ArrayLike
from sklearn.exceptions import NotFittedError

from suffice import _core
from suffice._data.estimator import copy_features, unchanged_on_error
from suffice._runtime.warnings import warn
from suffice.reduction.base import BaseReduction
from suffice.reduction.value import Reduction

Self = TypeVar("Self", bound="StreamingReduction")


class StreamingReduction(BaseReduction):
    """A reduction from moments, which can also be gathered in batches and merged."""

    _stream: Any = None

    def partial_fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Add a batch to the rows seen so far, by ``fit`` or ``partial_fit``, and estimate again.

        Memory does not grow with the rows. Batches may have any size and order, and may bring new
        classes. Until the rows determine an estimate they are only recorded, and ``transform``
        says what is lacking. The rows of one of the ``groups`` must come in the same batch.
        With ``n_components="auto"``, a sample of about 1,024 rows is kept, on which the dimension
        is checked after each batch. If X is far from normal that takes some tens of milliseconds,
        so prefer large batches, or give the dimension.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,)
            The response.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        with unchanged_on_error(self):
            options = self._stream_options()
            rows = self._read(X, y, sample_weight, groups, reset=not self._has_stream())
            self._update(self._stream_so_far().added(options, rows))
        return self

    def merge(self: Self, other: Self) -> Self:
        """Add the rows that ``other`` has seen, and estimate again. ``other`` does not change.

        Both must be the same method with the same slicing and shrinkage. The result is that of one
        fit if y is discrete or ``slicing`` gives the edges. Otherwise each side has cut y in its
        own places, and rows near an edge may count towards the neighbouring slice.

        Parameters
        ----------
        other : estimator
            A fit of the same class to other rows.

        Returns
        -------
        self
            The fitted estimator.
        """
        if type(other) is not type(self):
            raise TypeError(f"{type(self).__name__} cannot merge a {type(other).__name__}.")
        if not other._has_stream():
            raise NotFittedError("The estimator to merge has seen no rows.")
        with unchanged_on_error(self):
            options = self._stream_options()
            if not self._has_stream():
                self._stream = self._empty_stream()
                copy_features(other, self)
            ours, theirs = (list(getattr(side, "feature_names_in_", [])) for side in (self, other))
            if ours != theirs:
                raise ValueError(f"The fits have different columns: {ours} and {theirs}.")
            self._update(self._stream.merged(options, other._stream))
        return self

    def _stream_options(self) -> Any:
        raise NotImplementedError

    def _empty_stream(self) -> Any:
        raise NotImplementedError

    def _reduction_of(self, result: Any) -> Reduction:
        raise NotImplementedError

    def _keep(self, stream: Any) -> None:
        self._stream = stream

    def _stream_so_far(self) -> Any:
        return self._stream if self._has_stream() else self._empty_stream()

    def _has_stream(self) -> bool:
        if self.__sklearn_is_fitted__() and self._stream is None:
            raise ValueError(
                f"This {type(self).__name__} was saved without its moments, so rows cannot be "
                "added. Save it with streaming_state=True, or fit it afresh."
            )
        return self._stream is not None

    def _update(self, stream: Any) -> None:
        self._keep(stream)
        try:
            result = stream.result()
        except _core.InsufficientDataError as lack:
            if self.__sklearn_is_fitted__():
                warn(f"The rows were recorded, but the estimate is not renewed. {lack}")
        else:
            self._store(self._reduction_of(result))

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__() and self._stream is not None:
            try:
                self._stream.result()
            except _core.InsufficientDataError as lack:
                raise NotFittedError(
                    f"The rows so far do not determine an estimate. {lack}"
                ) from None
        super()._require_fitted()
