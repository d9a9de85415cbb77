"""The test that y depends on X only through the scores."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.weighted import rows_at
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.result import Result
from suffice._runtime.threads import one_thread
from suffice.context import Context
from suffice.context.levels import without_levels
from suffice.context.residuals import Residuals
from suffice.context.series import MOST_TILTS, few_directions, rows_needed
from suffice.validation import warn_of_dependent_rows

_REFITS, _REFIT_ROWS = 30, 2000
_ADVICE = {
    "trend": "y still has a trend in other directions. Raise n_components, or see AutoReduction.",
    "curvature": "y is curved in other directions. Try SAVE, DirectionalRegression or DMAVE.",
    "spread": "The spread of y changes in other directions. Raise n_components, or try DMAVE.",
    "bias": "Nearby directions fit y better. See check_conditions, or try DMAVE or MAVE.",
}


@dataclass(frozen=True, repr=False, eq=False)
class SufficiencyTest(Result):
    """The test that X says nothing about y beyond what the scores do.

    Attributes
    ----------
    p_value : float
        The least of ``p_values``, times their number.
    p_values : dict of str to float
        Against each kind of dependence: "trend", "curvature", "spread" and "bias".
    sufficient : bool
        Whether ``p_value`` exceeds ``level``.
    dimension : int
        The number of scores.
    target : {"central", "mean"}
        What they were to carry: the whole distribution of y, or its mean.
    level : float
        The level of the test.
    n_rows : int
        The rows that were read.
    """

    p_values: dict[str, float]
    dimension: int
    target: str
    level: float
    n_rows: int

    @property
    def p_value(self) -> float:
        return min([1.0, *(len(self.p_values) * each for each in self.p_values.values())])

    @property
    def sufficient(self) -> bool:
        return self.p_value > self.level

    def _heading(self) -> list[str]:
        subject = "y" if self.target == "central" else "the mean of y"
        verdict = "No sign that the scores miss anything."
        if not self.sufficient:
            verdict = _ADVICE[min(self.p_values, key=self.p_values.__getitem__)]
        return [
            f"Test that {subject} depends on X only through {self.dimension} score(s)",
            f"p-value: {self.p_value:.3g}, from {self.n_rows:,} rows",
            verdict,
        ]

    def _columns(self) -> dict[str, Any]:
        return {"against": list(self.p_values), "p_value": list(self.p_values.values())}


def sufficiency_test(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    target: str = "central",
    level: float = 0.05,
    max_rows: int = 20_000,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = 0,
) -> SufficiencyTest:
    """Test whether y still depends on X, given the scores. It makes no assumption about X.

    The test allows for directions that were estimated from y, on these rows or on others. It takes
    an array of directions, or an unsupervised fit such as PCA, as exact.

    Parameters
    ----------
    estimator : a model that holds a reduction, or directions of shape (d, n_features)
        An unfitted model is cloned and fitted to X and y. If its ``dimension_`` is 0, the test is
        one of independence.
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,), optional
        The response. A formula needs none.
    target : {"central", "mean"}
        Whether the scores should carry the whole distribution of y, or only its mean.
    level : float
        The level of the test.
    max_rows : int
        From more rows than this, a random sample is tested.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.
    groups : array of shape (n_samples,), optional
        Rows that share a label, such as a patient's, are not taken to be independent.
    random_state : int or generator
        Seeds that sample, and the refits that measure the spread of the directions.

    Returns
    -------
    SufficiencyTest
        The p-value, and the evidence for each kind of dependence.

    References
    ----------
    Ma & Zhu (2012), A semiparametric approach to dimension reduction, JASA 107. Shah & Peters
    (2020), The hardness of conditional independence testing and the generalised covariance
    measure, Annals of Statistics 48.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 1000, random_state=0)
    >>> [suffice.sufficiency_test(suffice.SIR(d), data.X, data.y).sufficient for d in (1, 2)]
    [False, True]
    """
    central = params.choice("target", target, {"central": True, "mean": False})
    level, max_rows = params.probability("level", level), params.count("max_rows", max_rows, 100)
    context = Context.of(
        estimator, X, y, sample_weight, groups, random_state, takes_directions=True
    )
    warn_of_dependent_rows(context.rows)
    offers = context.offers
    basis = few_directions(context.basis[: context.dimension])
    few = context.sample(max_rows)
    index, mass = few.distinct
    _require_rows(len(index) if few.is_grouped else mass.size, *basis.shape)
    rows = few.rows._replace(x=few.take(index), y=few.rows.y[index])
    with one_thread("blas"):
        residuals = Residuals(
            *without_levels(rows, offers), basis, mass, central=central, estimated=offers.supervised
        )
        p_values = residuals.tests()
        # A forward method already ends where no nearby directions fit y better.
        if p_values and residuals.tilt.size and offers.assumes_linearity:
            share = min(0.5, max(_REFIT_ROWS, 20 * basis.shape[1]) / len(index))
            bases = _refits(few, len(residuals.tilt), share)
            if len(bases) >= _REFITS / 2:
                p_values["bias"] = residuals.bias(np.array(bases), (share / (1 - share)) ** 0.5)
    return SufficiencyTest(p_values, len(basis), target, level, int(np.count_nonzero(few.weights)))


def _require_rows(n: float, d: int, p: int) -> None:
    if np.isinf(needed := rows_needed(d, p)):
        raise ValueError(
            f"{d} direction(s) among {p:,} columns have {max(d, 1) * (p - d):,} free loadings; the "
            f"test takes at most {MOST_TILTS:,}. Select columns first."
        )
    if n < needed:
        raise _core.InsufficientDataError(
            f"Testing {d} direction(s) among {p:,} columns needs {needed:,} rows, but there are "
            f"{n:,.0f}. Select columns first, or test fewer directions."
        )


def _refits(context: Context, d: int, share: float) -> list[Array]:
    """The directions from random shares of the units, where those determine d of them."""
    bases = []
    for seed in np.random.default_rng(context.seed).integers(2**62, size=_REFITS).tolist():
        weights = context.mass.units.subsample(share, seed)
        part = context.replacing(
            rows=rows_at(context.rows._replace(weights=weights), np.flatnonzero(weights))
        )
        with suppress(ValueError):
            bases.append(part.refit(d).components)
    return [basis for basis in bases if len(basis) == d]
