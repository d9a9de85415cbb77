"""The reduction whose link is a network."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.inputs import Array, CensoredRows, Rows, as_dense, read_matrix
from suffice._data.sparse import for_core
from suffice._runtime import params
from suffice._runtime.progress import fit_progress
from suffice._runtime.report import Report, Table
from suffice.network._blocks import improved_by_network
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, reduction_of
from suffice.validation import read_cv

MOST_COMPONENTS = 64
_LOSSES = {
    "mean": _core.NetworkLoss.mean,
    "central": _core.NetworkLoss.distribution,
    "counts": _core.NetworkLoss.poisson,
}


class NetworkReduction(BaseReduction):
    """Fits y ~ g(Bx) with a small network for g, and keeps the directions that held-out rows need.

    The link is global, so it does not fade with many directions as a local smoother does. Several
    designs race by held-out loss: with more or less weight decay, with a lasso on the columns,
    with a piecewise-linear curve for each column, or with X shrunk to its leading principal
    scores. The outer product of the winner's gradients orders the directions. With few rows or
    no noise an exact kernel machine runs too, and is kept if it does better.

    X may be SciPy sparse, and may have more columns than rows. y may be numbers, several columns,
    labels, or a structured array of a time and a boolean, which gets Cox's partial likelihood.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions, at most 64. "auto" takes the fewest whose held-out loss is not
        significantly above the least, and may find 0.
    target : {"mean", "central", "counts"}
        What the scores must retain of a numeric y: its mean, its whole distribution, or its mean
        under Poisson's loss. Labels always get their probabilities.
    max_components : int
        The most directions that "auto" may keep.
    init : array of shape (k, n_features), optional
        Directions to start from, in X's units, in place of those of the moments.
    cv : int, splitter or list of splits, optional
        Each fold trains one network. By default a small table has five, and a large one as few as
        two, which hold out a few thousand rows.
    effort : float
        Multiplies the number of training steps.
    progress : bool
        Show a progress bar.
    random_state : int, RandomState or None
        For the folds, the first weights and the order of the rows.

    Attributes
    ----------
    cv_losses_ : ndarray
        The held-out loss at 0, 1, ... directions, as a share of the first: the squared error, the
        Brier score or the deviance. A dimension that the search stepped over repeats the loss
        before it.
    n_principal_ : int
        The number of principal scores to which X was shrunk, or 0 if its own columns did better.
    n_iter_ : int
        The steps that the winning design took to reach its least held-out loss; 0 for the kernel
        machine.

    References
    ----------
    Kapla, Fertl & Bura (2022), Fusing sufficient dimension reduction with neural networks,
    Computational Statistics & Data Analysis 168.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import NetworkReduction
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(2000, 10))
    >>> y = np.sin(X[:, 0] + X[:, 1]) + (X[:, 2] - X[:, 3]) * X[:, 4] + 0.2 * rng.normal(size=2000)
    >>> NetworkReduction().fit(X, y).dimension_
    3
    """

    _saved = ("cv_losses_", "n_principal_", "n_iter_")

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        target: str = "mean",
        max_components: int = MOST_COMPONENTS,
        init: ArrayLike | None = None,
        cv: Any = None,
        effort: float = 1.0,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.target = target
        self.max_components = max_components
        self.init = init
        self.cv = cv
        self.effort = effort
        self.progress = progress
        self.random_state = random_state

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return self._search(rows, n_components, start)[0]

    def offers(self) -> Offers:
        return Offers(
            target="central" if self.target == "central" else "mean",
            takes="numbers" if self.target == "counts" else "labels",
            assumes_linearity=False,
            chooses_dimension=True,
            cross_validates=True,
            most_components=MOST_COMPONENTS,
            takes_start=True,
            randomised=True,
            sparse=True,
            censored=True,
            multi_output=True,
            resampling="perturbation",
            for_refits=self._quicker,
        )

    def _quicker(self) -> "NetworkReduction":
        """With half of the steps and fewer folds, which is enough once the dimension is known."""
        quicker: NetworkReduction = clone(self)
        quicker.set_params(effort=self.effort / 2, cv=3 if self.cv is None else self.cv)
        return quicker

    def summary(self) -> Report:
        """The dimension and its evidence, the eigenvalues and the loadings.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        report = super().summary()
        shown = list(enumerate(self.cv_losses_[: self.n_components_ + 4]))
        losses = Table("Cross-validation", ["dimension", "loss"], shown)
        return Report(report.title, report.lines, [losses, *report.tables])

    def _search(
        self,
        rows: Rows,
        n_components: int | None,
        start: Array | None = None,
        offset: Array | None = None,
        *,
        predicts: bool = False,
    ) -> tuple[Reduction, _core.NetworkReductionFit]:
        """`reduce`, with the core's result, which also has the link and its held-out outputs."""
        fit = _core.fit_network_reduction(
            for_core(rows, censored=isinstance(rows, CensoredRows)),
            params.or_automatic(n_components),
            params.count("max_components", self.max_components),
            start,
            params.choice("target", self.target, _LOSSES),
            offset,
            predicts,
            None if self.cv is None else read_cv(self.cv, rows),
            params.number("effort", self.effort),
            params.seed(self.random_state),
            fit_progress(),
        )
        details = {"cv_losses_": fit.losses, "n_principal_": fit.principal_scores}
        return reduction_of(fit, **details, n_iter_=fit.iterations), fit

    def _fit_blocks(self, blocks: Blocks) -> None:
        if (size := blocks.sample_size(cv=self.cv)) is None:
            return super()._fit_blocks(blocks)
        sample = blocks.sample(size, params.seed(self.random_state))
        fit, result = self._search(sample, self._dimension(), self._start())
        return self._store(improved_by_network(blocks, sample, fit, result.link, self.target))

    def _works_on_blocks(self, sample: Rows) -> bool:
        return True

    def _start(self) -> Array | None:
        return None if self.init is None else as_dense(read_matrix(self.init, "init"))

    def _describe(self) -> list[str]:
        shrunk = f", shrunk to {self.n_principal_} principal scores" if self.n_principal_ else ""
        return [f"Columns: {self.n_features_in_:,}{shrunk}"]
