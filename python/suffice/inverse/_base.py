"""The base of the estimators that are fitted from mergeable moments."""

import warnings
from typing import Any, ClassVar, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from suffice import _core, _params
from suffice._base import BaseReduction, unchanged_on_error
from suffice._blocks import Blocks
from suffice._inputs import Rows
from suffice.inverse._distributed import gather, gather_sliced

Self = TypeVar("Self", bound="MomentReduction")
Slices: TypeAlias = tuple[int, _core.SlicingRule, list[float]]


class MomentReduction(BaseReduction):
    """A reduction from moments, which can also be gathered in batches and merged.

    Attributes
    ----------
    n_samples_seen_ : int
        The rows of positive weight so far, each counted by its weight if all weights are whole.
    shrinkage_ : float
        The shrinkage that was applied.
    """

    _KERNEL: ClassVar[_core.Kernel]
    #: For tests and resampling: whether the directions are the eigenvectors of one kernel, and
    #: whether the asymptotic theory of the classical kernels covers it.
    _has_kernel = True
    _has_theory = True
    shrinkage: float | str

    def partial_fit(
        self: Self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Add a batch to the rows seen so far, by ``fit`` or ``partial_fit``, and estimate again.

        Memory does not grow with the rows. Batches may have any size and order, and may bring new
        classes. Until the rows determine an estimate they are only recorded, and ``transform``
        says what is lacking.
        """
        with unchanged_on_error(self):
            options = self._options()
            first = not self._has_stream()
            rows = self._read(X, y, sample_weight, reset=first)
            self._update(
                (_core.MomentStream(options) if first else self._stream).added(options, rows)
            )
        return self

    def merge(self: Self, other: Self) -> Self:
        """Add the rows that ``other`` has seen, and estimate again. ``other`` does not change.

        Both must be the same method with the same slicing and shrinkage. The result is that of one
        fit if y is discrete or ``slicing`` gives the edges. Otherwise each side has cut y in its
        own places, and rows near an edge may count towards the neighbouring slice.
        """
        if type(other) is not type(self):
            raise TypeError(f"{type(self).__name__} cannot merge a {type(other).__name__}.")
        if not other._has_stream():
            raise NotFittedError("The estimator to merge has seen no rows.")
        with unchanged_on_error(self):
            options = self._options()
            if not self._has_stream():
                self._stream = _core.MomentStream(options)
                for name in {"n_features_in_", "feature_names_in_"} & vars(other).keys():
                    setattr(self, name, getattr(other, name))
            ours, theirs = (list(getattr(side, "feature_names_in_", [])) for side in (self, other))
            if ours != theirs:
                raise ValueError(f"The fits have different columns: {ours} and {theirs}.")
            self._update(self._stream.merged(options, other._stream))
        return self

    def _kernel(self) -> _core.Kernel:
        return self._KERNEL

    def _slicing(self) -> Slices:
        return _core.AUTOMATIC, _core.SlicingRule.balanced, []

    def _settings(self) -> dict[str, Any]:
        """The options that only some methods have."""
        return {}

    def _options(self) -> _core.MomentOptions:
        return _core.MomentOptions(
            self._kernel(),
            _params.count("n_components", self.n_components, auto=True),
            *self._slicing(),
            _params.fraction("shrinkage", self.shrinkage, auto=True),
            **self._settings(),
        )

    def _fit(self, rows: Rows) -> None:
        self._stream, result = _core.fit_moments(self._options(), rows)
        self.n_samples_seen_ = int(self._stream.rows)
        self._store_moments(result)

    def _fit_blocks(self, blocks: Blocks) -> None:
        self._stream = self._gather(blocks)
        self.n_samples_seen_ = int(self._stream.rows)
        self._store_moments(self._stream.result())

    def _gather(self, blocks: Blocks) -> _core.MomentStream:
        return gather(blocks, self._options())

    def _has_stream(self) -> bool:
        if self.__sklearn_is_fitted__() and not hasattr(self, "_stream"):
            raise ValueError(
                f"This {type(self).__name__} was saved without its moments, so rows cannot be "
                "added. Save it with streaming_state=True, or fit it afresh."
            )
        return hasattr(self, "_stream")

    def _update(self, stream: _core.MomentStream) -> None:
        self._stream = stream
        self.n_samples_seen_ = int(stream.rows)
        try:
            result = stream.result()
        except _core.InsufficientDataError as lack:
            self._lack = str(lack)
            if self.__sklearn_is_fitted__():
                warnings.warn(
                    f"The rows were recorded, but the estimate is not renewed. {lack}", stacklevel=3
                )
        else:
            self._store_moments(result)

    def _store_moments(self, result: _core.MomentResult) -> None:
        self.shrinkage_ = result.shrinkage
        self._store(result)

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__() and hasattr(self, "_lack"):
            raise NotFittedError(f"The rows so far do not determine an estimate. {self._lack}")
        super()._require_fitted()

    def _describe(self) -> list[str]:
        shrinkage = [f"Shrinkage: {self.shrinkage_:.3g}"] if self.shrinkage_ else []
        return [f"Rows: {self.n_samples_seen_:,}", *super()._describe(), *shrinkage]


class SlicedReduction(MomentReduction):
    """A reduction from the moments of X within slices of y.

    Attributes
    ----------
    slice_edges_ : ndarray of shape (n_slices_ - 1,)
        The largest y in each slice but the last; empty if y holds labels. Passing them as
        ``slicing`` reproduces the slices.
    slice_sizes_ : ndarray of shape (n_slices_,)
        The total weight in each slice.
    n_slices_ : int
        The number of slices that were formed.
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.slicing = slicing
        self.shrinkage = shrinkage

    def _slicing(self) -> Slices:
        return read_slicing(self.n_slices, self.slicing)

    def _gather(self, blocks: Blocks) -> _core.MomentStream:
        if not isinstance(self.slicing, str):
            return super()._gather(blocks)
        return gather_sliced(
            blocks, self._options(), lambda edges: clone(self).set_params(slicing=edges)._options()
        )

    def _store_moments(self, result: _core.MomentResult) -> None:
        self.slice_edges_ = result.slice_edges
        self.slice_sizes_ = result.slice_sizes
        self.n_slices_ = len(self.slice_sizes_)
        if result.unbalanced:
            share = self.slice_sizes_.max() / self.slice_sizes_.sum()
            warnings.warn(
                "Later batches have crowded into a range of y that earlier ones made a single "
                f"slice, which now holds {share:.0%} of "
                "the weight. Shuffle the batches, or give the edges as slicing=[...].",
                stacklevel=4,
            )
        super()._store_moments(result)

    def _describe(self) -> list[str]:
        least, most = self.slice_sizes_.min(), self.slice_sizes_.max()
        return [
            *super()._describe(),
            f"Slices: {self.n_slices_}, of weight {least:,.6g} to {most:,.6g}",
        ]


_RULES = dict(_core.SlicingRule.__members__)


def read_slicing(n_slices: Any, slicing: Any) -> Slices:
    """The number of slices, the rule and the edges, for the core."""
    count = _params.count("n_slices", n_slices, 2, auto=True)
    if isinstance(slicing, str):
        return count, _params.choice("slicing", slicing, _RULES), []
    edges: Any = np.asarray(slicing)
    if edges.ndim != 1 or edges.size == 0 or edges.dtype.kind not in "fiu":
        raise ValueError(
            f"slicing must be 'balanced', 'dr' or a list of edges, but is {slicing!r}."
        )
    return count, _core.SlicingRule.balanced, edges.astype(float).tolist()
