"""Carrying a method's fit from a sample to all the blocks of a Dask collection."""

from dataclasses import replace

from suffice._data.blocks import Blocks
from suffice._data.inputs import Rows
from suffice._runtime.warnings import silenced
from suffice.auto._choice import Choice, Settings
from suffice.forward._blocks import BlockRefinedReduction
from suffice.network import NetworkReduction
from suffice.network._blocks import improved_by_network
from suffice.reduction import Reduction


def on_all_blocks(blocks: Blocks, sample: Rows, choice: Choice, settings: Settings) -> Reduction:
    """The winner's fit. One that cannot work on blocks is moved with a network as its link."""
    method, fit = choice.method, choice.fit
    if fit.dimension == 0:
        return fit
    if isinstance(method, BlockRefinedReduction) and method._works_on_blocks(sample):
        return method._refined(blocks, sample, fit)
    if not isinstance(method, NetworkReduction) and method._works_on_blocks(sample):
        with silenced(Warning):
            method._fit_blocks(blocks)
        return replace(method.as_reduction(), dimension=fit.dimension)
    if isinstance(method, NetworkReduction) and choice.network is not None:
        return improved_by_network(blocks, sample, fit, choice.network.link, method.target)
    network = NetworkReduction(target=settings.target, random_state=settings.seed)
    start, result = network._search(sample, len(fit.components), fit.components)
    moved = improved_by_network(blocks, sample, start, result.link, network.target)
    return replace(moved, dimension=fit.dimension, details=fit.details)
