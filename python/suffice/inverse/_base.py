"""The base of the estimators that are fitted from mergeable moments."""

from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _core, _params
from suffice._blocks import Blocks
from suffice._inputs import Rows
from suffice._warnings import warn
from suffice.inverse._distributed import gather, gather_sliced
from suffice.inverse._streaming import StreamingReduction

Slices: TypeAlias = tuple[int, _core.SlicingRule, list[float]]


class MomentReduction(StreamingReduction):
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
        stream, result = _core.fit_moments(self._options(), rows)
        self._keep(stream)
        self._store_moments(result)

    def _fit_blocks(self, blocks: Blocks) -> None:
        self._keep(self._gather(blocks))
        self._store_moments(self._stream.result())

    def _gather(self, blocks: Blocks) -> _core.MomentStream:
        return gather(blocks, self._options())

    def _empty_stream(self) -> _core.MomentStream:
        return _core.MomentStream(self._options())

    def _keep(self, stream: _core.MomentStream) -> None:
        super()._keep(stream)
        self.n_samples_seen_ = int(stream.rows)

    def _store_moments(self, result: _core.MomentResult) -> None:
        self.shrinkage_ = result.shrinkage
        self._store(result)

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
            warn(
                "Later batches have crowded into a range of y that earlier ones made a single "
                f"slice, which now holds {share:.0%} of "
                "the weight. Shuffle the batches, or give the edges as slicing=[...]."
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
