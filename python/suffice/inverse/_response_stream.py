"""Batches and Dask blocks for the wrappers of other responses."""

from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.metaestimators import available_if

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.estimator import unchanged_on_error
from suffice._data.inputs import Floats, Rows, label_texts, read_response
from suffice._data.lazy import is_lazy
from suffice.inverse._base import MomentReduction
from suffice.inverse._distributed import merge_streams
from suffice.inverse._rows import Wrapper
from suffice.inverse._streaming import StreamingReduction
from suffice.inverse.sliced import SIR
from suffice.reduction.value import Reduction, reduction_of

Self = TypeVar("Self", bound="ResponseWrapper")

_MANY_VALUES = 2**24  # of X. Fewer are always fitted from their rows, which is exact.
_FEW_RESPONSES = 3  # whose cells lose next to nothing


def takes_batches(wrapper: "ResponseWrapper") -> bool:
    """Whether moments suffice for the estimator and the strategy."""
    inner = wrapper.estimator
    moments = isinstance(inner, MomentReduction) and inner._fits_cells()
    return (inner is None or moments) and wrapper._kind() in _core.ResponseKind.__members__


class ResponseWrapper(Wrapper, StreamingReduction):
    """A wrapper that keeps the moments of X in small cells of y, where those suffice."""

    def fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Estimate the directions.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,) or (n_samples, n_responses)
            The response, in the form that the class describes.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        return self._fit_any(X, y, sample_weight, groups=groups)

    @available_if(takes_batches)  # type: ignore[untyped-decorator]
    def partial_fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Add a batch to the rows seen so far, by ``fit`` or ``partial_fit``, and estimate again.

        Memory does not grow with the rows, and batches may have any size and order. Rows count as
        the mean y of their cell, so the result is that of one fit if y has few values, and is close
        to it otherwise.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,) or (n_samples, n_responses)
            The response, in the form that the class describes.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        return self._add(X, y, sample_weight, groups=groups)

    @available_if(takes_batches)  # type: ignore[untyped-decorator]
    def merge(self: Self, other: Self) -> Self:
        """Add the rows that ``other``, which does not change, has seen, and estimate again.

        Parameters
        ----------
        other : estimator
            A fit of the same class to other rows.

        Returns
        -------
        self
            The fitted estimator.
        """
        return super().merge(other)

    def _kind(self) -> str:
        raise NotImplementedError

    def _projections(self) -> tuple[int, int]:
        """Their number and their seed."""
        return 1, 0

    def _reduce_within(self, rows: Rows, levels: Any) -> Reduction:
        """The fit given the levels of a categorical predictor, which only `Partial` has."""
        return self.reduce(rows, self._dimension())

    def _fit_any(
        self: Self, X: Any, y: Any, sample_weight: Any, groups: Any = None, levels: Any = None
    ) -> Self:
        with unchanged_on_error(self):
            self._stream = None
            if is_lazy(X) and groups is None:
                blocks = self._read_blocks(X, y, sample_weight)
                many = sum(blocks.lengths()) * blocks.n_features > _MANY_VALUES
                if many and takes_batches(self):
                    self._gather(blocks.beside(levels, "groups"))
                    return self
                rows, levels = blocks.collect_with(levels, "groups")
            else:
                rows = self._read(X, y, sample_weight, groups)
            self._fit_rows(rows, levels)
            self._check_independence(rows)
        return self

    def _fit_rows(self, rows: Rows, levels: Any) -> None:
        if self._cells_suffice(rows):
            self._keep(_added(self._kind(), self._empty_stream(), None, rows, levels))
            with suppress(_core.InsufficientDataError):  # the rows may still serve
                return self._store(self._reduction_of(self._stream.result()))
        self._store(self._reduce_within(rows, levels))
        if takes_batches(self) and self._stream is None:
            with suppress(MemoryError):  # without room for the cells, only further batches are lost
                self._keep(_added(self._kind(), self._empty_stream(), None, rows, levels))

    def _cells_suffice(self, rows: Rows) -> bool:
        """Whether the rows are so many that more passes than one are not worth their gain."""
        many = len(rows.y) * self.n_features_in_ > _MANY_VALUES
        sir = self.estimator is None or type(self.estimator) is SIR
        return many and sir and takes_batches(self) and rows.y[0].size <= _FEW_RESPONSES

    def _add(
        self: Self, X: Any, y: Any, sample_weight: Any, groups: Any = None, levels: Any = None
    ) -> Self:
        with unchanged_on_error(self):
            rows = self._read(X, y, sample_weight, groups, reset=not self._has_stream())
            options = self._stream_options()
            self._update(_added(self._kind(), self._stream_so_far(), options, rows, levels))
        return self

    def _gather(self, blocks: Blocks) -> None:
        on_block = partial(_added, self._kind(), self._empty_stream(), None)
        stream = blocks.reduce(on_block, merge_streams)
        if stream is None:
            raise ValueError("X has no rows of positive weight.")
        self._keep(stream)
        self._store(self._reduction_of(stream.result()))

    def _stream_options(self) -> _core.ResponseOptions:
        kind = _core.ResponseKind.__members__[self._kind()]
        return _core.ResponseOptions(kind, self._inner()._stream_options(), *self._projections())

    def _empty_stream(self) -> _core.ResponseStream:
        return _core.ResponseStream(self._stream_options())

    def _reduction_of(self, result: _core.Reduction) -> Reduction:
        return reduction_of(result)


def split_levels(rows: Rows, groups: Any = None) -> tuple[Rows, Floats, list[str]]:
    """The rows, their levels, and the levels' names if they are labels.

    Without ``groups`` the levels are a second column of y, or else all the same.
    """
    if groups is not None:
        levels, classes = read_response(groups, "groups")
        return rows, levels, label_texts(classes)
    if rows.y.ndim == 2 and rows.y.shape[1] == 2:
        return rows._replace(y=rows.y[:, 0]), rows.y[:, 1], []
    return rows, np.zeros(len(rows.y)), []


def _added(
    kind: str,
    stream: _core.ResponseStream,
    options: _core.ResponseOptions | None,
    rows: Rows,
    levels: Any,
) -> _core.ResponseStream:
    batch = split_levels(rows, levels) if kind == "partial" else (rows, None, [])
    return stream.added(options or stream.options, *batch)
