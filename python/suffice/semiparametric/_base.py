"""What the estimators that solve an estimating equation share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from suffice import _core
from suffice._data.inputs import Array, Floats, Rows, as_dense, read_numbers
from suffice._data.views import fitted_names, names_of
from suffice._runtime import params
from suffice._runtime.progress import fit_progress
from suffice._runtime.report import Report
from suffice.forward._base import ForwardReduction
from suffice.reduction.base import SHOWN_DIRECTIONS, SHOWN_FEATURES
from suffice.reduction.loadings import Inference
from suffice.reduction.offers import Offers, Sandwich
from suffice.reduction.value import Reduction

IndexFunction: TypeAlias = Callable[[Any, Array], ArrayLike]
RowFunction: TypeAlias = Callable[[Array], ArrayLike]
Pivots: TypeAlias = Sequence[int | str] | None

_FAILURES = {
    "not_converged": "did not converge. Raise max_iter, or lower n_components",
    "singular": (
        "has a singular Jacobian: its equation does not determine every direction from these rows. "
        "Lower n_components, or use another equation"
    ),
    "wrong_root": (
        "found only roots that fit y far worse than another subspace does. Check n_components and "
        "init, or use another equation"
    ),
}


def index_function(name: str, function: Any, rows: Rows) -> Callable[[Array, Array], Floats] | None:
    """A caller's function of y and the index, as the core calls it."""
    if function is None:
        return None
    if not callable(function):
        raise ValueError(f"{name} must be a function of (y, u) or None, but is {function!r}.")
    labels = np.array(rows.classes, dtype=object)

    def call(y: Array, u: Array) -> Floats:
        response: Any = y[:, 0] if y.shape[1] == 1 else y
        if len(labels):
            response = labels[response.astype(np.intp)]
        return read_numbers(function(response, u), f"What {name} returns")

    return call


def row_values(name: str, function: Any, rows: Rows) -> Floats | None:
    """The values of a caller's function of X, which gets a copy."""
    if function is None:
        return None
    if not callable(function):
        raise ValueError(f"{name} must be a function of X or None, but is {function!r}.")
    return read_numbers(function(as_dense(rows.x).copy()), f"What {name} returns")


def _sandwich(rows: Rows, fit: Reduction) -> Sandwich:
    found = fit.details
    return Sandwich(found["pivots_"].tolist(), found["loadings_"], found["covariance_"])


class EquationReduction(ForwardReduction):
    """A subclass names its functions in the core, and reads their options in ``_parts``.

    Attributes
    ----------
    pivots_ : ndarray of shape (n_components_,)
        The columns on which ``loadings_`` is the identity.
    loadings_, std_errors_ : ndarray of shape (n_components_, n_features)
        The basis whose pivot columns form the identity, and its standard errors.
    covariance_ : ndarray of shape (loadings_.size, loadings_.size)
        The sandwich covariance of ``loadings_.ravel()``.
    status_ : {"solved", "not_converged", "singular", "wrong_root"}
        Unless "solved", a ``ConvergenceWarning`` was given, ``converged_`` is False, and
        ``components_`` holds the start that fits y best.
    n_starts_ : int
        How many starts were tried.
    """

    _saved = ("pivots_", "loadings_", "covariance_", "std_errors_", "status_", "n_starts_")
    n_starts: int
    pivots: Pivots
    _solver: Callable[..., _core.SemiparametricFit]
    _likelihood: Callable[..., Array]

    def summary(self, level: float = 0.95) -> Report:
        """The dimension, and the loadings with standard errors and intervals at that level.

        Parameters
        ----------
        level : float
            The confidence of the intervals.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        report = super().summary()
        if self.dimension_ == 0 or self.offers().covariance is None:
            return report
        inference = Inference(
            self.loadings_,
            self.covariance_,
            self.pivots_.tolist(),
            params.probability("level", level),
            "formula",
            fitted_names(self),
        )
        evidence = [table for table in report.tables if not table.caption.startswith("Loadings")]
        tables = inference._tables(SHOWN_DIRECTIONS, SHOWN_FEATURES)
        return Report(report.title, report.lines, [*evidence, *tables])

    def _parts(self, rows: Rows) -> tuple[Any, ...]:
        raise NotImplementedError

    def _arguments(self, rows: Rows) -> tuple[list[int], int, tuple[Any, ...]]:
        pivots = []
        if self.pivots is not None:
            pivots = params.columns("pivots", self.pivots, names_of(rows.x))
        return pivots, params.count("n_starts", self.n_starts), self._parts(rows)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        options, arguments = self._forward_options(rows, n_components), self._arguments(rows)
        fit = self._solver(rows, options, start, fit_progress(), *arguments)
        loadings, covariance = fit.loadings.estimate + 0.0, fit.loadings.covariance
        result = self._reduction_of(fit.forward).adding(
            pivots_=np.array(fit.loadings.pivots),
            loadings_=loadings,
            covariance_=covariance,
            std_errors_=np.sqrt(covariance.diagonal().clip(0)).reshape(loadings.shape),
            status_=fit.root.name,
            n_starts_=fit.starts,
        )
        if result.converged:
            return result
        note = ConvergenceWarning(
            f"{type(self).__name__} {_FAILURES[fit.root.name]}. components_ holds the start that "
            "fits y best, and the standard errors are not to be trusted."
        )
        return replace(result, notes=[note])

    def offers(self) -> Offers:
        return super().offers().but(covariance=_sandwich, likelihood_ratio=self._ratios)

    def _ratios(self, rows: Rows, directions: Array) -> Array:
        options = self._forward_options(rows, 1)
        return self._likelihood(rows, directions, options, *self._arguments(rows))

    def _describe(self) -> list[str]:
        if self.converged_:
            return super()._describe()
        return [*super()._describe(), f"No root ({self.status_}): the best start is shown."]
