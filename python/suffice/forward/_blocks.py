"""MAVE and its relatives on Dask collections."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.inputs import Array, Rows
from suffice._runtime import params
from suffice.forward._base import ForwardReduction
from suffice.reduction.value import Reduction

_SAMPLE_ROWS = 100_000
_MOST_PASSES = 8


class _Step(NamedTuple):
    directions: Array
    mean: Array
    weight: float


def _on_block(sample: Rows, directions: Array, options: tuple[Any, ...], block: Rows) -> _Step:
    if sample.classes:
        # Any function of the class is a valid response, so one that the sample lacks joins another.
        known = {label: k for k, label in enumerate(sample.labels)}
        codes = np.array([known.get(label, 0) for label in block.labels], dtype=float)
        block = block._replace(y=codes[block.y.astype(np.intp)], classes=sample.classes)
    return _Step(*_core.step_on_block(sample, block, directions, *options))


def _merged(steps: list[_Step]) -> _Step:
    directions, means, weights = zip(*steps, strict=True)
    return _Step(np.average(directions, 0, weights), np.average(means, 0, weights), sum(weights))


class BlockRefinedReduction(ForwardReduction):
    """Fits a sample of a Dask collection in memory, then takes steps on all its blocks."""

    def _block_method(self) -> tuple[_core.BlockMethod, int] | None:
        """The method and its number of slices, or None if its steps cannot be taken on blocks."""
        raise NotImplementedError

    def _works_on_blocks(self, sample: Rows) -> bool:
        method = self._block_method()
        if method is None or self.shrinkage is not None:
            return False
        return sample.y.ndim == 1 or method[0] == _core.BlockMethod.mave

    def _fit_blocks(self, blocks: Blocks) -> None:
        size = blocks.sample_size(max(_SAMPLE_ROWS, 100 * blocks.n_features), self.cv)
        sample = blocks.sample(size, params.seed(self.random_state))
        if size is None or not self._works_on_blocks(sample):
            return self._fit(sample if size is None else blocks.sample())
        fit = self.reduce(sample, self._dimension(), self._start())
        return self._store(self._refined(blocks, sample, fit))

    def _refined(self, blocks: Blocks, sample: Rows, fit: Reduction) -> Reduction:
        """A fit to the sample, after steps on all the blocks."""
        size, total = len(sample.y), sum(blocks.lengths())
        options = *(self._block_method() or ()), fit.details["bandwidth_"].tolist()
        # The first step measures the sample's error, and so the smaller one of the whole.
        moves: list[float] = []
        converged = False
        while not converged and len(moves) < min(self.max_iter, _MOST_PASSES):
            step = blocks.reduce(partial(_on_block, sample, fit.components, options), _merged)
            assert step is not None  # the sample has rows of positive weight
            moved = _core.reduction_along(sample, step.directions)
            before, after = fit.components * fit.scale, moved.components * fit.scale
            moves.append(_core.subspace_distance(before, after, _core.Distance.frobenius))
            fit = replace(
                fit,
                mean=step.mean,
                components=moved.components,
                score_scale=moved.score_scale,
                reconstruction=moved.reconstruction,
                notes=(),
            )
            enough = 0.5 * moves[0] * (size / total) ** 0.5 + 1e-7
            converged = moves[-1] <= enough or fit.dimension == 0
        note = ConvergenceWarning(
            f"{type(self).__name__} had not converged after {len(moves)} passes over the blocks. "
            "The data may not determine so many directions: lower n_components."
        )
        notes = [] if converged else [note]
        return fit.adding(*notes, converged_=converged, n_iter_=len(moves))
