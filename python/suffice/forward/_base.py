"""What the forward estimators share."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _core
from suffice._data.inputs import Array, Rows, as_dense, read_matrix
from suffice._runtime import params
from suffice._runtime.progress import fit_progress
from suffice._runtime.report import Report, Table
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, iterated
from suffice.validation import CV, read_cv

_MOST_COMPONENTS = 12
# A refit starts within noise of its solution. One that has not settled by then only wanders.
_REFIT_ITERATIONS = 20

Method: TypeAlias = tuple[Callable[..., _core.ForwardFit], tuple[Any, ...]]


def mean_or_central(target: Any) -> str:
    """The subspace whose loss judges a fit for this ``target``."""
    return "mean" if target == "mean" else "central"


def target_options(target: Any, n_moments: Any) -> _core.TargetOptions:
    """The checked ``target`` and ``n_moments`` of an estimator."""
    return _core.TargetOptions(
        params.choice("target", target, _core.Target.__members__),
        params.count("n_moments", n_moments),
    )


class ForwardReduction(BaseReduction):
    """A subclass names its function in the core, and any further arguments, in ``_method``.

    Attributes
    ----------
    cv_losses_ : ndarray
        The held-out loss at d = 0, 1, ..., as a share of the first; empty unless "auto" chose.
    n_principal_ : int or None
        With ``shrinkage``, the number of principal components.
    bandwidth_ : ndarray of shape (n_components_,)
        In standard deviations of each score.
    converged_ : bool
        If False, a ``ConvergenceWarning`` was given.
    n_iter_ : int
        The steps that it took.
    eigenvalues_ : ndarray of shape (n_features,)
        The mean squared gradient along each direction, for whitened X and standardised y, then 0s.

    """

    _saved: ClassVar[tuple[str, ...]] = (
        "bandwidth_",
        "cv_losses_",
        "converged_",
        "n_iter_",
        "n_principal_",
    )

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        max_components: int = 6,
        cv: CV = 5,
        shrinkage: int | str | None = None,
        bandwidth: float | str = "auto",
        init: ArrayLike | None = None,
        warm_start: bool = False,
        max_iter: int = 100,
        tol: float = 0.05,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.max_components = max_components
        self.cv = cv
        self.shrinkage = shrinkage
        self.bandwidth = bandwidth
        self.init = init
        self.warm_start = warm_start
        self.max_iter = max_iter
        self.tol = tol
        self.progress = progress
        self.random_state = random_state

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        method, more = self._method()
        options = self._forward_options(rows, n_components)
        return self._reduction_of(method(rows, options, start, fit_progress(), *more))

    def offers(self) -> Offers:
        return Offers(
            assumes_linearity=False,
            shrinks=self.shrinkage is not None,
            chooses_dimension=True,
            cross_validates=True,
            most_components=_MOST_COMPONENTS,
            takes_start=True,
            converges=self.shrinkage is None,
            randomised=True,
            multi_output=True,
            resampling="perturbation",
            for_refits=lambda: clone(self).set_params(max_iter=_REFIT_ITERATIONS),
        )

    def summary(self) -> Report:
        """The dimension and its evidence, the eigenvalues and the loadings.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        report = super().summary()
        if len(self.cv_losses_) == 0:
            return report
        losses = Table("Cross-validation", ["dimension", "loss"], list(enumerate(self.cv_losses_)))
        return Report(report.title, report.lines, [losses, *report.tables])

    def _method(self) -> Method:
        raise NotImplementedError

    def _forward_options(self, rows: Rows, n_components: int | None) -> _core.ForwardOptions:
        return _core.ForwardOptions(
            params.or_automatic(n_components),
            params.count("max_components", self.max_components),
            params.bandwidth(self.bandwidth),
            params.count("max_iter", self.max_iter),
            params.fraction("tol", self.tol),
            params.seed(self.random_state),
            read_cv(self.cv, rows),
            0 if self.shrinkage is None else params.count("shrinkage", self.shrinkage, auto=True),
        )

    def _start(self) -> Array | None:
        if params.flag("warm_start", self.warm_start) and self.__sklearn_is_fitted__():
            wanted = self.dimension_ if self.n_components == "auto" else self.n_components
            if self.components_.shape == (wanted, self.n_features_in_):
                return self.components_
        return None if self.init is None else as_dense(read_matrix(self.init, "init"))

    def _reduction_of(self, fit: _core.ForwardFit) -> Reduction:
        advice = (
            "The data may not determine so many directions: lower n_components or raise max_iter."
        )
        return iterated(
            fit.reduction,
            self,
            advice,
            bandwidth_=fit.bandwidth,
            cv_losses_=fit.losses,
            n_principal_=fit.n_principal or None,
        )

    def _describe(self) -> list[str]:
        if self.n_iter_ == 0:
            return super()._describe()
        shrunk = f"Shrinkage: to the first {self.n_principal_} principal components"
        return [
            *super()._describe(),
            *([shrunk] if self.n_principal_ else []),
            f"Iterations: {self.n_iter_} ({'converged' if self.converged_ else 'not converged'})",
            f"Bandwidth: {', '.join(f'{width:.3g}' for width in self.bandwidth_)}",
        ]
