"""The kernel's trailing eigenvalues when the trailing scores are shuffled (Cook & Yin 2001)."""

import numpy as np

from suffice import _core
from suffice._data.inputs import Array
from suffice.context.study import Study


def permuted_tails(study: Study, hypotheses: int, count: int, seed: int) -> tuple[Array, Array]:
    """The sum and the largest of the strengths after the k-th, by k and resample."""
    if study.is_plain_moment_fit:
        with study.monitor("permutations") as monitor:
            return study.analysis.permute(hypotheses, count, seed, monitor)

    # Shrinkage depends on X's own axes, so X itself is rebuilt: the part that the first k scores
    # predict stays, and the rest is shuffled.
    analysis, options = study.analysis, study.options
    whole = study.mass.are_counts
    listed = np.repeat(
        np.arange(len(study.weights)), study.weights.astype(int) if whole else study.weights > 0
    )
    rows = study.rows._replace(
        y=study.rows.y[listed], weights=None if whole else study.weights[listed]
    )
    x, root = study.centred[listed], np.sqrt(study.unit_shares[listed])[:, None]
    scores = np.linalg.qr(root * (x @ (analysis.whitener @ analysis.axes(hypotheses).T)))[0]
    loadings = scores.T @ (root * x)
    sums, largest = np.empty((2, hypotheses, count))

    def task(index: int, bits: int) -> None:
        k, draw = divmod(index, count)
        kept = scores[:, :k] / root @ loadings[:k]
        shuffled = kept + np.random.default_rng(bits).permutation(x - kept)
        tail = _core.Analysis(options, rows._replace(x=shuffled)).strengths[k:]
        sums[k, draw], largest[k, draw] = tail.sum(), tail.max(initial=0)

    study.resample("permutations", hypotheses * count, seed, task)
    return sums, largest
