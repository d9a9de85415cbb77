"""The methods that may beat the network when y depends on few directions."""

from typing import Any

from suffice._data.inputs import CensoredRows, Rows
from suffice._data.sparse import SparseColumns
from suffice._data.views import shape_of
from suffice.forward import DMAVE, MAVE
from suffice.inverse import (
    OLS,
    PHD,
    SIR,
    DirectionalRegression,
    MultivariateOLS,
    QuadraticPHD,
    VectorResponse,
)
from suffice.reduction import BaseReduction
from suffice.wide import Krylov, SparseMAVE, SparseSIR

# Rows for each column: up to the first, only the wide-data methods apply; below the second, both.
_WIDE, _CROWDED = 2, 20
# The cost of a forward or a second-moment method grows with the square of the columns, and the
# network's only in proportion. From 200 columns it is as accurate as MAVE (bench/network.py).
_MANY_COLUMNS = 100
# Their scores are judged by smoothing every output, which past this many outweighs the network.
_MOST_OUTPUTS = 30


def shortlist(rows: Rows, target: str, seed: int) -> dict[str, BaseReduction]:
    """Methods whose blind spots differ, by name. Where losses tie, an earlier one is preferred."""
    if isinstance(rows, CensoredRows) or max(len(rows.classes), rows.y[:1].size) > _MOST_OUTPUTS:
        return {}
    central = target == "central" or bool(rows.classes)
    n, p = shape_of(rows.x)
    methods: list[BaseReduction] = []
    if n > _WIDE * p and not isinstance(rows.x, SparseColumns):
        if p <= _MANY_COLUMNS:
            methods += [] if rows.classes else [MAVE(random_state=seed)]
            methods += [DMAVE(random_state=seed)] if central else []
        methods += _inverse_methods(rows, central, seed)
    if n < _CROWDED * p or not methods:
        methods += _wide_methods(rows, "central" if central else "mean", seed)
    return {_name(method): method for method in methods}


def _inverse_methods(rows: Rows, central: bool, seed: int) -> list[Any]:
    """One for trends, one for symmetric links, and one for a quadratic mean."""
    n, p = shape_of(rows.x)
    pair = [SIR(), DirectionalRegression()] if central else [OLS(), PHD(residuals=True)]
    if p > _MANY_COLUMNS:
        pair.pop()
    if rows.y.ndim > 1:
        return (
            [VectorResponse(m, random_state=seed) for m in pair] if central else [MultivariateOLS()]
        )
    quadratic = not rows.classes and p <= 30 and n >= 2 * p * (p + 3)
    return [*pair, QuadraticPHD()] if quadratic else pair


def _wide_methods(rows: Rows, target: str, seed: int) -> list[Any]:
    """For a signal in few columns, and for one that is spread over many."""
    if rows.y.ndim > 1:
        return [Krylov()]
    methods: list[Any] = (
        [SparseSIR(), Krylov(seed="slices")] if target == "central" else [SparseSIR()]
    )
    n, p = shape_of(rows.x)
    if not rows.classes:
        methods += [Krylov()]
        # It is slow on many rows, with which the network finds the same columns.
        methods += [SparseMAVE(target=target, random_state=seed)] if n <= _WIDE * p else []
    return methods


def _name(method: BaseReduction) -> str:
    if isinstance(method, VectorResponse):
        return f"VectorResponse({_name(method.estimator)})"
    return f"Krylov({method.seed})" if isinstance(method, Krylov) else type(method).__name__
