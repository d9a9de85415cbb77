"""How much a fit depends on the number of slices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.result import Result
from suffice.context import Context
from suffice.context.refits import sines

_COUNTS = (4, 6, 10, 15, 20)
_LEAST_SLICE = 10  # rows, by default
_STABLE = np.radians(15)


@dataclass(frozen=True, repr=False, eq=False)
class SliceSensitivity(Result):
    """The fits with several numbers of slices, beside the estimator's own.

    Attributes
    ----------
    n_slices : ndarray of int
        The numbers of slices that were tried.
    angle : ndarray
        The largest principal angle between each fit's scores and the estimator's own, in radians.
        It is NaN where so few slices cannot give ``n_components`` directions.
    dimension : ndarray of int
        What ``n_components="auto"`` finds with each.
    n_components : int
        The dimension at which the subspaces are compared.
    """

    n_slices: NDArray[np.int64]
    angle: Array
    dimension: NDArray[np.int64]
    n_components: int

    @property
    def stable(self) -> bool:
        """Whether every angle is under 15 degrees."""
        return not np.any(self.angle >= _STABLE)

    def _heading(self) -> list[str]:
        lines = [f"Sensitivity of {self.n_components} direction(s) to the number of slices"]
        if self.stable:
            lines.append("The subspace stays within 15 degrees.")
        else:
            lines.append(
                f"The subspace moves by up to {np.degrees(np.nanmax(self.angle)):.0f} degrees."
            )
            lines.append(
                "The last direction may be noise. CumulativeSlicing and DMAVE need no slices."
            )
        if np.ptp(self.dimension) > 0:
            lines.append(
                "The estimated dimension varies; select_dimension compares other criteria."
            )
        return lines

    def _columns(self) -> dict[str, Any]:
        degrees = np.degrees(self.angle).round(9)
        return {"n_slices": self.n_slices, "degrees": degrees, "dimension": self.dimension}


def slice_sensitivity(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    n_slices: Sequence[int] | None = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = 0,
) -> SliceSensitivity:
    """Refit with other numbers of slices, and compare the subspaces and dimensions.

    Parameters
    ----------
    estimator : a reduction with ``n_slices``, or a model that holds one
        It is not changed.
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,), optional
        The response. A formula needs none.
    n_slices : list of int, optional
        By default those of 4, 6, 10, 15 and 20 that leave 10 rows in a slice.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.
    groups : array of shape (n_samples,), optional
        Rows that share a label, such as a patient's, are not taken to be independent.
    random_state : int or generator
        Seeds an estimator that has no seed.

    Returns
    -------
    SliceSensitivity
        The angle and the dimension for each number of slices.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 1000, random_state=0)
    >>> suffice.slice_sensitivity(suffice.SIR(1), data.X, data.y).stable
    True
    """
    context = Context.of(estimator, X, y, sample_weight, groups, random_state)
    if (with_slices := context.offers.with_slices) is None:
        raise TypeError(f"{context.name} has no n_slices, so the slices cannot matter to it.")
    if context.rows.classes:
        raise ValueError("y holds labels, and each class is a slice whatever n_slices is.")
    basis = context.estimate.components
    if n_slices is None:
        n_slices = [h for h in _COUNTS if h * _LEAST_SLICE <= context.size] or [2, 3]
    if not np.iterable(n_slices) or len(n_slices) == 0:
        raise ValueError(f"n_slices must be a list of integers, but is {n_slices!r}.")
    counts = [params.count("n_slices", h, 2) for h in n_slices]
    others = (context.replacing(with_slices(h)) for h in counts)
    dimensions, bases = zip(*(_fit(other, basis) for other in others), strict=True)
    angle = np.arcsin(sines(context, basis, np.array(bases))[:, 0])
    return SliceSensitivity(np.array(counts), angle, np.array(dimensions), len(basis))


def _fit(context: Context, basis: Array) -> tuple[int, Array]:
    """The estimated dimension, and as many directions as ``basis`` has."""
    fit = context.refit(None)
    try:
        same = fit if len(fit.components) == len(basis) else context.refit(len(basis))
    except ValueError:  # too few slices for so many directions
        return fit.dimension, np.full(basis.shape, np.nan)
    return fit.dimension, same.components
