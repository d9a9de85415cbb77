"""MAVE and its relatives on Dask collections."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from suffice import _core, _params
from suffice._blocks import Blocks
from suffice._inputs import Array, Rows
from suffice.forward._base import ForwardReduction
from suffice.subspace import subspace_distance

_SAMPLE_ROWS = 100_000
_MOST_PASSES = 8


class _Step(NamedTuple):
    directions: Array
    mean: Array
    weight: float


def _on_block(sample: Rows, directions: Array, options: tuple[Any, ...], block: Rows) -> _Step:
    return _Step(*_core.step_on_block(sample, block, directions, *options))


def _merged(steps: list[_Step]) -> _Step:
    directions, means, weights = zip(*steps, strict=True)
    return _Step(np.average(directions, 0, weights), np.average(means, 0, weights), sum(weights))


class BlockRefinedReduction(ForwardReduction):
    """Fits a sample of a Dask collection in memory, then takes steps on all its blocks."""

    def _block_method(self) -> tuple[_core.BlockMethod, int] | None:
        """The method and its number of slices, or None if its steps cannot be taken on blocks."""
        raise NotImplementedError

    def _fit_blocks(self, blocks: Blocks) -> None:
        size, total = max(_SAMPLE_ROWS, 100 * blocks.n_features), sum(blocks.lengths())
        method = self._block_method()
        if method is None or total <= 2 * size:
            return super()._fit_blocks(blocks)
        sample = blocks.sample(size, _params.seed(self.random_state))
        if sample.classes or (sample.y.ndim > 1 and method[0] != _core.BlockMethod.mave):
            return super()._fit_blocks(blocks)
        self._fit(sample)
        # The first step measures the sample's error, and so the smaller one of the whole.
        moves: list[float] = []
        for _ in range(min(self.max_iter, _MOST_PASSES)):
            options = *method, self.bandwidth_.tolist()
            step = blocks.reduce(partial(_on_block, sample, self.components_, options), _merged)
            assert step is not None  # the sample has rows of positive weight
            reduction = _core.reduction_along(sample, step.directions)
            before, after = self.components_ * self.scale_, reduction.components * self.scale_
            moves.append(subspace_distance(before, after))
            self.components_, self._reconstruction = reduction.components, reduction.reconstruction
            self.mean_ = step.mean
            self.converged_ = moves[-1] <= 0.5 * moves[0] * (size / total) ** 0.5 + 1e-7
            if self.converged_ or self.dimension_ == 0:
                break
        self.n_iter_ = len(moves)
        self.converged_ = bool(self.converged_ or self.dimension_ == 0)
        return self._warn_unless_converged()
