"""Which methods are worth trying on a task."""

from typing import Any, NamedTuple, cast

from scipy import sparse

from suffice._data.inputs import Array, Rows, as_dense
from suffice.auto._losses import class_codes
from suffice.diagnostics import check_conditions
from suffice.forward import DMAVE, MAVE
from suffice.inverse import (
    IHT,
    OLS,
    PHD,
    SIR,
    ContourProjection,
    DirectionalRegression,
    MultivariateOLS,
    QuadraticPHD,
    VectorResponse,
)
from suffice.semiparametric import EfficientScore
from suffice.wide import Krylov, SparseMAVE, SparseSIR

# Rows for each column: up to the first, only the wide-data methods apply; below the second, both.
_WIDE, _CROWDED = 2, 20
# A direction that has not settled in a fold by then only wanders.
_MOST_ITERATIONS = 30


class Shortlist(NamedTuple):
    """The methods by name, those that can improve on a start, and the reasons in words.

    ``biased`` names those whose conditions X breaks, so that their own tests cannot be trusted.
    """

    estimators: dict[str, Any]
    refiners: dict[str, Any]
    reasons: list[str]
    biased: set[str]


def shortlist(rows: Rows, names: list[str] | None, target: str, seed: int) -> Shortlist:
    """Methods whose blind spots differ. Where losses tie, an earlier one is preferred."""
    central = target == "central" or bool(rows.classes)
    classes = central and class_codes(rows) is not None
    options: dict[str, Any] = {"random_state": seed, "max_iter": _MOST_ITERATIONS}
    forward: list[Any] = [] if classes else [MAVE(**options)]
    forward += [DMAVE(**options)] if central else []
    n, p = cast(Array, rows.x).shape
    methods, refiners = [], []
    biased: list[Any] = []
    reasons: list[str] = []
    if n > _WIDE * p and not sparse.issparse(rows.x):
        inverse, biased, reasons = _inverse_methods(rows, names, central, classes, seed)
        methods, refiners = [*forward, *inverse], forward
        if n >= _CROWDED * p and rows.y.ndim == 1:
            refiners = [
                *forward,
                EfficientScore(target="central" if central else "mean", **options),
            ]
    if n < _CROWDED * p or not methods:
        methods += _wide_methods(rows, central, classes)
        cause = "X is sparse" if sparse.issparse(rows.x) else "There are few rows for each column"
        reasons.append(f"{cause}, which calls for methods that select columns or shrink.")
    estimators = _by_name(methods)
    reasons.append(f"Tried: {', '.join(estimators)}.")
    return Shortlist(estimators, _by_name(refiners), reasons, set(_by_name(biased)))


def _wide_methods(rows: Rows, central: bool, classes: bool) -> list[Any]:
    """For a signal in few columns, and for one that is spread over many."""
    if rows.y.ndim > 1:
        return [Krylov()]
    forward = SparseMAVE(target="central" if central else "mean")
    if not central:
        return [forward, Krylov()]
    return [SparseSIR(), forward, Krylov(seed="slices"), *([] if classes else [Krylov()])]


def _inverse_methods(
    rows: Rows, names: list[str] | None, central: bool, classes: bool, seed: int
) -> tuple[list[Any], list[Any], list[str]]:
    """One for trends, one for symmetric links, and one for a quadratic mean; then the biased."""
    x = as_dense(rows.x)
    n, p = x.shape
    if rows.y.ndim > 1:
        sliced = [
            VectorResponse(each, random_state=seed) for each in (SIR(), DirectionalRegression())
        ]
        return (sliced if central else [MultivariateOLS()]), [], []
    trend, symmetric = (SIR(), DirectionalRegression()) if central else (OLS(), PHD(residuals=True))
    quadratic = [QuadraticPHD()] if not classes and p <= 30 and n >= 2 * p * (p + 3) else []
    methods: list[Any] = [trend, symmetric, *quadratic]
    biased = []
    try:
        pilot = DirectionalRegression(min(p, 2)).fit(x, rows.y, rows.weights)
        check = check_conditions(pilot, x, sample_weight=rows.weights, random_state=seed)
    except ValueError:
        reason = "The conditions on X could not be checked on these rows."
    else:
        if not check.linearity.holds:
            methods = biased = [trend, *quadratic]
            reason = (
                f"X breaks the linearity condition{_where(check.linearity.features, names)}, which "
                "biases inverse methods and those of second moments most."
            )
        elif not check.constant_variance.holds:
            methods[1] = ContourProjection(symmetric) if central else IHT()
            biased = methods[1:]
            reason = (
                "X breaks the constant variance condition"
                f"{_where(check.constant_variance.features, names)}, which biases methods of "
                "second moments."
            )
        else:
            reason = "X shows no sign of breaking the conditions of inverse methods."
    return methods, biased, [reason]


def _where(features: list[str], names: list[str] | None) -> str:
    if not features:
        return ""
    return f", most in {names[int(features[0][1:])] if names else features[0]}"


def _by_name(estimators: list[Any]) -> dict[str, Any]:
    def name(estimator: Any) -> str:
        inner = getattr(estimator, "estimator", None)
        detail = getattr(estimator, "seed", None) if inner is None else name(inner)
        return type(estimator).__name__ + (f"({detail})" if detail else "")

    return {name(each): each for each in estimators}
