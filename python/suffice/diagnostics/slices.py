"""How much a fit depends on the number of slices."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.result import Result
from suffice.context.study import Study
from suffice.diagnostics._refits import sines, study_of
from suffice.inverse import SIR

_COUNTS = (4, 6, 10, 15, 20)
_LEAST_SLICE = 10  # rows, by default
_STABLE = np.radians(15)


@dataclass(frozen=True, repr=False, eq=False)
class SliceSensitivity(Result):
    """The fits with several numbers of slices, beside the estimator's own.

    Attributes
    ----------
    n_slices : ndarray of int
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
    random_state: RandomState = 0,
) -> SliceSensitivity:
    """Refit with other numbers of slices, and compare the subspaces and dimensions.

    Parameters
    ----------
    estimator : a reduction with ``n_slices``, or a model that holds one
        It is refitted to X and y, and is not changed.
    X, y, sample_weight
        As for ``fit``. A formula needs no y.
    n_slices : list of int, optional
        By default those of 4, 6, 10, 15 and 20 that leave 10 rows in a slice.
    random_state : int or generator
        Seeds an estimator that has no seed.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 1000, random_state=0)
    >>> suffice.slice_sensitivity(suffice.SIR(1), data.X, data.y).stable
    True
    """
    study = study_of(estimator, X, y, sample_weight, random_state)
    recipe = clone(study.estimator)
    if getattr(recipe, "estimator", 0) is None:  # a wrapper's default
        recipe.set_params(estimator=SIR())
    keys = [key for key in recipe.get_params() if key.split("__")[-1] == "n_slices"]
    if not keys:
        raise TypeError(f"{study.name} has no n_slices, so the slices cannot matter to it.")
    if study.rows.classes:
        raise ValueError("y holds labels, and each class is a slice whatever n_slices is.")
    basis = study.fitted.components_
    if n_slices is None:
        n_slices = [h for h in _COUNTS if h * _LEAST_SLICE <= study.size] or [2, 3]
    if not np.iterable(n_slices) or len(n_slices) == 0:
        raise ValueError(f"n_slices must be a list of integers, but is {n_slices!r}.")
    counts = [params.count("n_slices", h, 2) for h in n_slices]
    rule = keys[0].removesuffix("n_slices") + "slicing"
    if not isinstance(
        recipe.get_params().get(rule, ""), str
    ):  # given edges would override n_slices
        recipe.set_params(**{rule: "balanced"})
    dimensions, bases = zip(
        *(_fit(study, clone(recipe).set_params(**{keys[0]: h}), basis) for h in counts), strict=True
    )
    angle = np.arcsin(sines(study, basis, np.array(bases))[:, 0])
    return SliceSensitivity(np.array(counts), angle, np.array(dimensions), len(basis))


def _fit(study: Study, recipe: Any, basis: Array) -> tuple[int, Array]:
    """The estimated dimension, and as many directions as ``basis`` has."""
    other = copy(study)
    other.estimator = recipe
    if hasattr(getattr(recipe, "estimator", None), "n_components"):
        recipe.estimator.n_components = "auto"
    fit = other.fit("auto")
    try:
        same = fit if fit.n_components_ == len(basis) else other.fit(len(basis))
    except ValueError:  # too few slices for so many directions
        return fit.dimension_, np.full(basis.shape, np.nan)
    return fit.dimension_, same.components_
