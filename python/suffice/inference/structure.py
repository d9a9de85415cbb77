"""The likelihood ratio test between the error structures of principal fitted components."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice._runtime import params
from suffice._runtime.result import Result
from suffice.chi_square import chi2_sf
from suffice.context import Context
from suffice.inverse import PFC

_SIZES = {"isotropic": 0, "diagonal": 1, "unstructured": 2}


@dataclass(frozen=True, repr=False, eq=False)
class StructureTest(Result):
    """The test of one error structure against a larger one.

    Attributes
    ----------
    null, alternative : str
        The two structures.
    dimension : int
        The dimension of both models.
    statistic : float
        Twice the gain in log likelihood.
    df : int
        The number of further parameters in the alternative.
    p_value : float
        Small if the null's structure is too simple.
    """

    null: str
    alternative: str
    dimension: int
    statistic: float
    df: int
    p_value: float

    def _heading(self) -> list[str]:
        return [f"Test of {self.null} against {self.alternative} errors, at d = {self.dimension}"]

    def _columns(self) -> dict[str, Any]:
        return {name: [getattr(self, name)] for name in ("statistic", "df", "p_value")}


def structure_test(
    estimator: Any,
    X: ArrayLike,
    y: Any = None,
    *,
    null: str = "diagonal",
    alternative: str = "unstructured",
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> StructureTest:
    """Test whether a smaller error structure suffices for `PFC`. It assumes normal errors.

    Parameters
    ----------
    estimator : PFC, or a model that holds one
        It gives the basis and the dimension, and is not changed. If it is not fitted, "auto" is
        estimated under the alternative.
    X, y : array or frame
        As for ``fit``. A formula needs no y.
    null, alternative : {"isotropic", "diagonal", "unstructured"}
        The structures to compare, the smaller first.
    sample_weight, groups : array of shape (n_samples,), optional
        As for ``fit``. No two rows may share a group.

    Returns
    -------
    StructureTest
        The likelihood ratio and its p-value.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 500, random_state=0)
    >>> suffice.structure_test(suffice.PFC(1), data.X, data.y).p_value < 0.001
    True
    """
    context = Context.of(estimator, X, y, sample_weight, groups)
    if not isinstance(context.method, PFC):
        raise TypeError(f"estimator must be a PFC, but is {estimator!r}.")
    if params.choice("null", null, _SIZES) >= params.choice("alternative", alternative, _SIZES):
        raise ValueError(f"{null!r} errors are not a special case of {alternative!r} errors.")
    if context.is_grouped:
        raise ValueError(
            "A likelihood ratio needs independent rows, but these share groups. Test one row of "
            "each group, or the groups' means."
        )
    larger, smaller = (clone(context.method).set_params(errors=k) for k in (alternative, null))
    d = len(context.basis if context.parts else context.replacing(larger).basis)
    large, small = (each.reduce(context.rows, d) for each in (larger, smaller))
    if small.rank != large.rank:
        raise ValueError("Some columns of X are combinations of others. Drop them first.")
    gain = large.details["log_likelihood_"] - small.details["log_likelihood_"]
    statistic = max(2 * gain, 0.0)
    df = large.details["n_parameters_"] - small.details["n_parameters_"]
    p_value = float(np.ravel(chi2_sf(statistic, df))[0]) if df else 1.0
    return StructureTest(null, alternative, d, statistic, df, p_value)
