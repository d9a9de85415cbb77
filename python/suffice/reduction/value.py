"""The value in which every method ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from suffice import _core
from suffice._data.inputs import Array, Rows, View, read_numbers
from suffice._data.sparse import SparseColumns, for_core

#: The fields that a fitted estimator has as attributes, each with a trailing underscore.
FIELDS = (
    "mean",
    "scale",
    "components",
    "score_scale",
    "reconstruction",
    "eigenvalues",
    "dimension",
    "rank",
)


@dataclass(frozen=True, eq=False)
class Reduction:
    """A fitted reduction: directions, with what it takes to score rows on them.

    :meth:`along` computes all the fields from some rows and their directions.

    Parameters
    ----------
    mean, scale : ndarray of shape (n_features,)
        The weighted means and standard deviations of the columns.
    components : ndarray of shape (n_components, n_features)
        The directions, as unit rows in X's units. There is at least one.
    score_scale : ndarray of shape (n_components,)
        The standard deviations of ``(X - mean) @ components.T``, by which scores are divided.
    reconstruction : ndarray of shape (n_components, n_features)
        ``mean + scores @ reconstruction`` is the best linear prediction of X.
    eigenvalues : ndarray of shape (n_features,)
        The strength of each direction, by falling magnitude.
    dimension : int
        The number of directions that were asked for or found, which may be 0.
    rank : int
        Of the covariance of X.
    details : dict
        Further results. Each becomes the fitted attribute of its name, which ends in an
        underscore, as ``"n_iter_"`` does.
    notes : list of Warning
        What ``fit`` warns of. Refits in folds and resamples do not.
    """

    mean: Array
    scale: Array
    components: Array
    score_scale: Array
    reconstruction: Array
    eigenvalues: Array
    dimension: int
    rank: int
    details: Mapping[str, Any] = field(default_factory=dict)
    notes: Sequence[Warning] = ()

    @classmethod
    def along(
        cls,
        rows: Rows,
        directions: ArrayLike,
        *,
        eigenvalues: ArrayLike = (),
        dimension: int | None = None,
        **details: Any,
    ) -> "Reduction":
        """The reduction of some rows onto given directions.

        Parameters
        ----------
        rows : Rows
            The training rows.
        directions : array of shape (n_components, n_features), or (n_features,) for one
            In X's units, of any length and sign, with the most important first.
        eigenvalues : array, optional
            Their strengths. Zeros make up the number of columns.
        dimension : int, optional
            By default, the number of directions.
        **details
            Further results, by the names of their attributes.

        Returns
        -------
        Reduction
            With the means, scales and signs worked out.
        """
        basis = np.atleast_2d(read_numbers(directions, "directions"))
        strengths = read_numbers(eigenvalues, "eigenvalues").ravel()
        count = len(basis) if dimension is None else dimension
        fit = _core.reduction_onto(for_core(rows, censored=False), basis, strengths, count)
        return reduction_of(fit, **details)

    @property
    def converged(self) -> bool:
        """Whether the method's iteration ended by itself. True for a method in closed form."""
        return bool(self.details.get("converged_", True))

    @property
    def iterations(self) -> int:
        """The steps that it took, or 0."""
        return int(self.details.get("n_iter_", 0))

    def scores(self, x: View | SparseColumns) -> Array:
        """The scores ``(x - mean) @ components.T / score_scale``.

        Parameters
        ----------
        x : object
            Predictors in the form of ``rows.x``.

        Returns
        -------
        ndarray of shape (n_samples, n_components)
            The scores.
        """
        return project(self.mean, self.components / self.score_scale[:, None], x)

    def adding(self, *notes: Warning, **details: Any) -> "Reduction":
        """A copy with more notes and details.

        Parameters
        ----------
        *notes : Warning
            Warnings for ``fit`` to give.
        **details : dict
            Further results, by the names of their attributes.

        Returns
        -------
        Reduction
            The copy.
        """
        return replace(self, details={**self.details, **details}, notes=(*self.notes, *notes))


def project(mean: Array, directions: Array, x: View | SparseColumns) -> Array:
    """``(x - mean) @ directions.T``, with the bits that a Scorer gives."""
    if isinstance(x, SparseColumns):
        return _core.transform_sparse(x, mean, directions)
    return _core.transform(x, mean, directions)


def reduction_of(result: _core.Reduction, **details: Any) -> Reduction:
    """A result of the core."""
    return Reduction(*[getattr(result, name) for name in FIELDS], details=details)  # type: ignore[misc]


def iterated(
    result: _core.Reduction,
    method: Any,
    advice: str = "The data may not determine so many directions.",
    **details: Any,
) -> Reduction:
    """The same for an iterative method, with a note if its iteration was cut short."""
    fit = reduction_of(result, converged_=result.converged, n_iter_=result.iterations, **details)
    if fit.converged:
        return fit
    note = f"{type(method).__name__} had not converged after {fit.iterations} iterations. {advice}"
    return fit.adding(ConvergenceWarning(note))
