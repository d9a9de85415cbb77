"""The likelihood ratio test between the error structures of principal fitted components."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice._runtime import params
from suffice._runtime.result import Result
from suffice._runtime.warnings import NoDirectionWarning, silenced
from suffice.chi_square import chi2_sf
from suffice.context.unwrap import unwrap
from suffice.formula import Formula
from suffice.inverse import PFC

_SIZES = {"isotropic": 0, "diagonal": 1, "unstructured": 2}


@dataclass(frozen=True, repr=False, eq=False)
class StructureTest(Result):
    """The test of one error structure against a larger one.

    Attributes
    ----------
    null, alternative : str
    dimension : int
        The dimension of both models.
    statistic : float
    df : int
    p_value : float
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
    estimator: PFC | Formula,
    X: ArrayLike,
    y: Any = None,
    *,
    null: str = "diagonal",
    alternative: str = "unstructured",
    sample_weight: ArrayLike | None = None,
) -> StructureTest:
    """Test whether a smaller error structure suffices for `PFC`. It assumes normal errors.

    The estimator gives the basis and ``n_components``, which is estimated under the alternative if
    it is "auto". It is not changed.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 500, random_state=0)
    >>> suffice.structure_test(suffice.PFC(1), data.X, data.y).p_value < 0.001
    True
    """
    if isinstance(estimator, Formula):
        estimator, X, y, *_ = unwrap(estimator, X, y, sample_weight)
    if not isinstance(estimator, PFC):
        raise TypeError(f"estimator must be a PFC, but is {estimator!r}.")
    if params.choice("null", null, _SIZES) >= params.choice("alternative", alternative, _SIZES):
        raise ValueError(f"{null!r} errors are not a special case of {alternative!r} errors.")
    with silenced(NoDirectionWarning):
        large = clone(estimator).set_params(errors=alternative).fit(X, y, sample_weight)
        d = large.n_components_
        large.set_params(n_components=d).fit(X, y, sample_weight)
        small = clone(large).set_params(errors=null).fit(X, y, sample_weight)
    if small.rank_ != large.rank_:
        raise ValueError("Some columns of X are combinations of others. Drop them first.")
    statistic = max(2 * (large.log_likelihood_ - small.log_likelihood_), 0.0)
    df = large.n_parameters_ - small.n_parameters_
    p_value = float(np.ravel(chi2_sf(statistic, df))[0]) if df else 1.0
    return StructureTest(null, alternative, d, statistic, df, p_value)
