"""The base of the estimators that are fitted from mergeable moments."""

from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.inputs import Array, Rows
from suffice._data.weighted import Weighted
from suffice._runtime import params
from suffice.inverse._distributed import gather, gather_sliced
from suffice.inverse._streaming import StreamingReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, reduction_of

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

    _saved: ClassVar[tuple[str, ...]] = ("n_samples_seen_", "shrinkage_")
    _KERNEL: ClassVar[str]
    shrinkage: float | str

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        stream, result = _core.fit_moments(self._options(n_components), rows)
        return self._reduction_of(result).adding(n_samples_seen_=int(stream.rows))

    def offers(self) -> Offers:
        return Offers(
            chooses_dimension=True,
            nested=True,
            moments=lambda rows, fit: self._stream_options(),
            classical=True,
        )

    def _kernel(self) -> str:
        return self._KERNEL

    def _slicing(self) -> Slices:
        return _core.AUTOMATIC, _core.SlicingRule.balanced, []

    def _fits_cells(self) -> bool:
        """Whether the moments of X in cells of y, sliced later, determine the kernel."""
        return True

    def _settings(self) -> dict[str, Any]:
        """The options that only some methods have."""
        return {}

    def _options(self, n_components: int | None) -> _core.MomentOptions:
        return _core.MomentOptions(
            self._kernel(),
            params.or_automatic(n_components),
            *self._slicing(),
            params.fraction("shrinkage", self.shrinkage, auto=True),
            **self._settings(),
        )

    def _stream_options(self) -> _core.MomentOptions:
        return self._options(self._dimension())

    def _fit(self, rows: Rows) -> None:
        stream, result = _core.fit_moments(self._stream_options(), rows)
        self._keep(stream)
        self._store(self._reduction_of(result))

    def _fit_blocks(self, blocks: Blocks) -> None:
        if blocks.given("groups") is not None:  # a group's rows must be summed together
            return self._fit(blocks.sample())
        self._keep(self._gather(blocks))
        return self._store(self._reduction_of(self._stream.result()))

    def _works_on_blocks(self, sample: Rows) -> bool:
        return sample.groups is None

    def _gather(self, blocks: Blocks) -> _core.MomentStream:
        return gather(blocks, self._stream_options())

    def _empty_stream(self) -> _core.MomentStream:
        return _core.MomentStream(self._stream_options())

    def _keep(self, stream: _core.MomentStream) -> None:
        super()._keep(stream)
        self.n_samples_seen_ = int(stream.rows)

    def _reduction_of(self, result: _core.MomentResult) -> Reduction:
        return reduction_of(result, shrinkage_=result.shrinkage)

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

    _saved: ClassVar[tuple[str, ...]] = ("slice_edges_", "slice_sizes_", "n_slices_")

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

    def offers(self) -> Offers:
        return offering_slices(self, super().offers())

    def _slicing(self) -> Slices:
        return read_slicing(self.n_slices, self.slicing)

    def _gather(self, blocks: Blocks) -> _core.MomentStream:
        if not isinstance(self.slicing, str):
            return super()._gather(blocks)
        return gather_sliced(
            blocks,
            self._stream_options(),
            lambda edges: clone(self).set_params(slicing=edges)._stream_options(),
        )

    def _reduction_of(self, result: _core.MomentResult) -> Reduction:
        sizes, notes = result.slice_sizes, []
        if result.unbalanced:
            notes.append(
                UserWarning(
                    "Later batches have crowded into a range of y that earlier ones made a single "
                    f"slice, which now holds {sizes.max() / sizes.sum():.0%} of the weight. "
                    "Shuffle the batches, or give the edges as slicing=[...]."
                )
            )
        slices = {
            "slice_edges_": result.slice_edges,
            "slice_sizes_": sizes,
            "n_slices_": len(sizes),
        }
        return super()._reduction_of(result).adding(*notes, **slices)

    def _describe(self) -> list[str]:
        least, most = self.slice_sizes_.min(), self.slice_sizes_.max()
        return [
            *super()._describe(),
            f"Slices: {self.n_slices_}, of weight {least:,.6g} to {most:,.6g}",
        ]


_RULES = dict(_core.SlicingRule.__members__)


def offering_slices(method: Any, offers: Offers) -> Offers:
    """The offers of a method whose ``n_slices`` and ``slicing`` mean what SIR's do."""
    by_rule = isinstance(method.slicing, str)

    def with_slices(count: int) -> Any:
        rule = method.slicing if by_rule else "balanced"  # given edges would override the count
        return clone(method).set_params(n_slices=count, slicing=rule)

    def with_fixed_slices(rows: Rows, fit: Reduction) -> Any:
        edges = fit.details.get("slice_edges_")
        if edges is None:  # "auto" is then taken as 5, the fewest that it stands for
            slices = read_slicing(
                5 if method.n_slices == "auto" else method.n_slices, method.slicing
            )
            options = _core.MomentOptions("sir", 1, *slices, 0.0)
            edges = _core.slice_edges(options, rows.y.astype(np.float64), Weighted.of(rows).weights)
        return clone(method).set_params(slicing=edges)

    return offers.but(
        with_slices=with_slices, with_fixed_slices=with_fixed_slices if by_rule else None
    )


def read_slicing(n_slices: Any, slicing: Any) -> Slices:
    """The number of slices, the rule and the edges, for the core."""
    count = params.count("n_slices", n_slices, 2, auto=True)
    if isinstance(slicing, str):
        return count, params.choice("slicing", slicing, _RULES), []
    edges: Any = np.asarray(slicing)
    if edges.ndim != 1 or edges.size == 0 or edges.dtype.kind not in "fiu":
        raise ValueError(
            f"slicing must be 'balanced', 'dr' or a list of edges, but is {slicing!r}."
        )
    return count, _core.SlicingRule.balanced, edges.astype(float).tolist()
