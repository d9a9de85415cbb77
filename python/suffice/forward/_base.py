"""What the forward estimators share."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from suffice import _core, _params
from suffice._base import BaseReduction
from suffice._inputs import Array, Rows, View, read_matrix
from suffice._progress import progress_bar
from suffice._report import Report, Table
from suffice._warnings import warn

Method: TypeAlias = tuple[Callable[..., _core.ForwardFit], tuple[Any, ...]]


class Sandwich(NamedTuple):
    """The basis whose pivot columns form the identity, and the covariance of its entries."""

    pivots: list[int]
    estimate: Array
    covariance: Array


def target_options(target: Any, n_moments: Any) -> _core.TargetOptions:
    """The checked ``target`` and ``n_moments`` of an estimator."""
    return _core.TargetOptions(
        _params.choice("target", target, _core.Target.__members__),
        _params.count("n_moments", n_moments),
    )


class ForwardReduction(BaseReduction):
    """A subclass names its function in the core, and any further arguments, in ``_method``."""

    _MULTI_OUTPUT = True

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        max_components: int = 6,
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
        self.bandwidth = bandwidth
        self.init = init
        self.warm_start = warm_start
        self.max_iter = max_iter
        self.tol = tol
        self.progress = progress
        self.random_state = random_state

    def summary(self) -> Report:
        """The dimension and its evidence, the eigenvalues and the loadings."""
        report = super().summary()
        if len(self.cv_losses_) == 0:
            return report
        losses = Table("Cross-validation", ["dimension", "loss"], list(enumerate(self.cv_losses_)))
        return Report(report.title, report.lines, [losses, *report.tables])

    def _method(self) -> Method:
        raise NotImplementedError

    def _sandwich(self) -> Callable[[Rows], Sandwich] | None:
        """If there is a sandwich: what computes it from the rows that were fitted."""
        return None

    def _forward_options(self) -> _core.ForwardOptions:
        return _core.ForwardOptions(
            _params.count("n_components", self.n_components, auto=True),
            _params.count("max_components", self.max_components),
            _params.bandwidth(self.bandwidth),
            _params.count("max_iter", self.max_iter),
            _params.fraction("tol", self.tol),
            _params.seed(self.random_state),
        )

    def _fit(self, rows: Rows) -> None:
        options = self._forward_options()
        method, more = self._method()
        with progress_bar(type(self).__name__, _params.flag("progress", self.progress)) as report:
            fit = method(rows, options, self._start(), report, *more)
        self._store_fit(fit)

    def _start(self) -> View | None:
        if _params.flag("warm_start", self.warm_start) and self.__sklearn_is_fitted__():
            wanted = self.dimension_ if self.n_components == "auto" else self.n_components
            if self.components_.shape == (wanted, self.n_features_in_):
                return self.components_
        return None if self.init is None else read_matrix(self.init, "init")

    def _store_fit(self, fit: _core.ForwardFit) -> None:
        self.bandwidth_ = fit.bandwidth
        self.cv_losses_ = fit.losses
        self.converged_ = fit.reduction.converged
        self.n_iter_ = fit.reduction.iterations
        self._store(fit.reduction)
        self._warn_unless_converged()

    def _warn_unless_converged(self) -> None:
        if not self.converged_:
            warn(
                f"{type(self).__name__} had not converged after {self.n_iter_} iterations. The "
                "data may not determine so many directions: lower n_components or raise max_iter.",
                ConvergenceWarning,
            )

    def _describe(self) -> list[str]:
        if self.n_iter_ == 0:
            return super()._describe()
        return [
            *super()._describe(),
            f"Iterations: {self.n_iter_} ({'converged' if self.converged_ else 'not converged'})",
            f"Bandwidth: {', '.join(f'{width:.3g}' for width in self.bandwidth_)}",
        ]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = self._MULTI_OUTPUT
        return tags
