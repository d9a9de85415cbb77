"""The test that y depends on X only through the scores."""

import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.utils import get_tags

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.weighted import sample_rows
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.result import Result
from suffice._runtime.threads import one_thread
from suffice.context.examined import Examined
from suffice.context.unwrap import winner_of
from suffice.diagnostics._regression import response_features
from suffice.diagnostics._residuals import Residuals
from suffice.diagnostics._scores import few_directions
from suffice.forward._base import ForwardReduction
from suffice.inverse import Partial
from suffice.subspace import read_basis

_MOST_TILTS = 2000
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
    target : {"central", "mean"}
    level : float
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
    X, y, sample_weight
        As for ``fit``. A formula needs no y.
    target : {"central", "mean"}
        Whether the scores should carry the whole distribution of y, or only its mean.
    level : float
    max_rows : int
        From more rows than this, a random sample is tested.
    random_state : int or generator
        Seeds that sample, and the refits that measure the spread of the directions.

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
    level, seed = params.probability("level", level), params.seed(random_state)
    max_rows = params.count("max_rows", max_rows, 100)
    case = Examined(estimator, X, y, sample_weight)
    fit = winner_of(case.reduction)
    if isinstance(fit, Partial):
        raise TypeError("Partial's scores suffice only within a group. Test each group's rows.")
    basis = (
        case.basis[:0]
        if getattr(case.reduction, "dimension_", None) == 0
        else few_directions(case.basis)
    )
    index, mass = sample_rows(case.rows, max_rows, seed)
    _require_rows(mass.size, *basis.shape)
    x, response = case.take(index), case.rows.y[index].astype(np.float64)
    if np.all(response == response[0]):
        raise ValueError("y is constant, so there is nothing to test.")
    with one_thread("blas"):
        features = response_features(case.rows, response, mass, central=central)
        # PLS reads y, though its tags do not say so.
        estimated = fit is not None and (
            get_tags(fit).target_tags.required or hasattr(fit, "y_weights_")
        )
        residuals = Residuals(x, basis, features, mass, estimated=estimated)
        ordered = not case.rows.classes and len(np.unique(response)) > 2
        p_values = residuals.tests(spread=central and ordered)
        # A forward method already ends where no nearby directions fit y better.
        if p_values and residuals.tilt.size and not isinstance(fit, ForwardReduction):
            labels = response.astype(int).astype(str) if case.rows.classes else response
            weights = None if sample_weight is None else mass.weights
            size = min(len(x) // 2, max(_REFIT_ROWS, 20 * x.shape[1]))
            bases = _refits(fit, len(residuals.tilt), (x, labels, weights), size, seed)
            if len(bases) >= _REFITS / 2:
                p_values["bias"] = residuals.bias(np.array(bases), (size / (len(x) - size)) ** 0.5)
    return SufficiencyTest(p_values, len(basis), target, level, len(index))


def _require_rows(n: float, d: int, p: int) -> None:
    tilts = max(d, 1) * max(p - d, 0)
    needed = 2 * tilts + 15 * (d + 1)
    if tilts > _MOST_TILTS:
        raise ValueError(
            f"{d} direction(s) among {p:,} columns have {tilts:,} free loadings; the test takes "
            f"at most {_MOST_TILTS:,}. Select columns first."
        )
    if n < needed:
        raise _core.InsufficientDataError(
            f"Testing {d} direction(s) among {p:,} columns needs {needed:,} rows, but there are "
            f"{n:,.0f}. Select columns first, or test fewer directions."
        )


def _refits(fit: Any, d: int, data: tuple[Any, Any, Any], size: int, seed: int) -> list[Array]:
    """The directions from random sets of ``size`` rows, where those determine d of them."""
    (x, y, weights), rng, bases = data, np.random.default_rng(seed), []
    estimator = clone(fit)
    if getattr(estimator, "n_components", None) == "auto":
        estimator.set_params(n_components=d)
    for _ in range(_REFITS):
        rows = rng.choice(len(x), size, replace=False)
        weighted = {} if weights is None else {"sample_weight": weights[rows]}
        with warnings.catch_warnings(), suppress(TypeError, ValueError):
            warnings.simplefilter("ignore")  # the fit on all rows has spoken
            bases.append(
                np.asarray(read_basis(estimator.fit(x[rows], y[rows], **weighted)), np.float64)
            )
    return [basis for basis in bases if len(basis) == d]
