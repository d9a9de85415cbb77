"""The kernel's trailing eigenvalues when the trailing scores are shuffled (Cook & Yin 2001)."""

import numpy as np

from suffice import _core
from suffice._data.inputs import Array
from suffice.context import Context


def permuted_tails(context: Context, hypotheses: int, count: int, seed: int) -> tuple[Array, Array]:
    """The sum and the largest of the strengths after the k-th, by k and resample."""
    if context.is_plain_moment_fit:
        with context.monitor("permutations") as monitor:
            return context.analysis.permute(hypotheses, count, seed, monitor)

    # Shrinkage depends on X's own axes, so X itself is rebuilt: the part that the first k scores
    # predict stays, and the rest is shuffled.
    analysis, options = context.analysis, context.options
    units = context.mass.units
    listed = units.observations()
    weights = None if units.frequencies else context.weights[listed]
    rows = context.rows._replace(y=context.rows.y[listed], weights=weights, groups=None)
    x, root = (
        context.centred[listed],
        np.sqrt(np.ones(len(listed)) if weights is None else weights)[:, None],
    )
    scores = np.linalg.qr(root * (x @ (analysis.whitener @ analysis.axes(hypotheses).T)))[0]
    loadings = scores.T @ (root * x)
    sums, largest = np.empty((2, hypotheses, count))

    def task(index: int, bits: int) -> None:
        k, draw = divmod(index, count)
        kept = scores[:, :k] / root @ loadings[:k]
        shuffled = kept + (x - kept)[np.searchsorted(listed, units.permutation(bits))]
        tail = _core.Analysis(options, rows._replace(x=shuffled)).strengths[k:]
        sums[k, draw], largest[k, draw] = tail.sum(), tail.max(initial=0)

    context.run("permutations", hypotheses * count, task, seed)
    return sums, largest
