"""Inference after columns have been selected by y, from rows that took no part in the selection.

One half of the independent units selects the columns again, and the other half is examined as if
those were all there are (Wasserman & Roeder 2009). A column that was left out could bias those
that it goes with, so their closest neighbours come too (Belloni, Chernozhukov & Hansen 2014).
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_selection import SelectorMixin, VarianceThreshold

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.sparse import SparseColumns
from suffice._data.views import row_blocks, shape_of, take_columns
from suffice._data.weighted import rows_at
from suffice.context.context import Context
from suffice.context.models import Parts, fitted_copy
from suffice.context.reading import read_rows
from suffice.context.routes import can_smooth, forward_method
from suffice.context.series import rows_needed
from suffice.reduction import BaseReduction, Offers, Reduction
from suffice.validation import holdout_of

# With this many rows for each loading, a plain fit to all the columns is the better route.
_AMPLE = 10


class Selected(BaseReduction):
    """A selector and the reduction that follows it in a pipeline, as one method."""

    def __init__(self, selector: Any, method: BaseReduction) -> None:
        self.selector, self.method = selector, method

    def offers(self) -> Offers:
        inner = self.method.offers()
        return Offers(
            target=inner.target,
            takes=inner.takes,
            sufficient=inner.sufficient,
            shrinks=True,
            selects_columns=True,
            sparse=True,
            censored=inner.censored,
            multi_output=inner.multi_output,
        )

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        if rows.weights is not None:  # a selector need not take weights
            rows = rows_at(rows, np.flatnonzero(rows.weights))
        x = rows.x.to_scipy() if isinstance(rows.x, SparseColumns) else rows.matrix
        y = np.array(rows.classes)[rows.y.astype(np.intp)] if rows.classes else rows.y
        columns = fitted_copy(self.selector, x, y, rows.weights, rows.groups).get_support(True)
        fit = self.method.reduce(rows._replace(x=_dense(rows, columns)), n_components)
        return _widened(fit, rows, columns)


def before_selection(context: Context) -> Context:
    """If a step of the model selects columns by y, the context of the columns that it is given."""
    steps = context.parts.before if context.parts else []
    cut = max((k for k, step in enumerate(steps) if _selects_by_y(step)), default=None)
    if cut is None:
        return context
    step = steps[cut]
    columns, earlier = step.get_support(indices=True), Parts(steps[:cut], step, [])
    method = Selected(step, context.method)
    x = read_rows(method, earlier.columns(context.X), None, None, None, checks=False).x
    rows = context.rows._replace(x=x)
    other = context.replacing(method, rows, earlier.names(step.n_features_in_))
    other.parts, other.X, other.is_own_data = earlier, context.X, context.is_own_data
    # Later steps may have rescaled or mixed the columns, so the directions come from the scores.
    kept = _dense(rows, columns)
    basis = np.linalg.lstsq(kept - kept.mean(axis=0), context.scores())[0].T
    fit = _widened(Reduction.along(rows._replace(x=kept), basis), rows, columns)
    other.fit = other.estimate = replace(fit, dimension=context.dimension)
    other.basis = fit.components
    return other


def _selects_by_y(step: Any) -> bool:
    return isinstance(step, SelectorMixin) and not isinstance(step, VarianceThreshold)


def can_split(context: Context) -> bool:
    """Whether the method, or the search that it won, can be asked to select columns."""
    offers = context.offers
    return offers.sufficient and (offers.selects_columns or context.is_chosen)


def needs_split(context: Context) -> bool:
    """Whether it can, and the columns are too many for a plain fit to them all."""
    if not can_split(context):
        return False
    d = len(context.basis)
    crowded = context.size < _AMPLE * d * len(context.names)
    few = context.size < 2 * rows_needed(d, d + 1)  # for half of them to be examined
    return not few and (not can_smooth(context, d) or (crowded and context.offers.selects_columns))


def split(context: Context, wanted: Sequence[int] = ()) -> tuple[Context, list[int]]:
    """A plain method on the selected and ``wanted`` columns of the other rows, and those columns.

    A model that was fitted to other rows has made its selection there, so all of these are used.
    """
    d, rows, fit = len(context.basis), context.rows, context.fit
    if context.is_own_data:
        half = holdout_of(rows, 0.5, context.seed, context.mass.units)[0]
        first, second = half.weights(len(rows.y))
        fit = context.replacing(rows=rows_at(rows._replace(weights=first), half.train)).refit(d)
        rows = rows_at(rows._replace(weights=second), half.test)
    rest = context.replacing(rows=rows)
    room = max(int(rest.size / (_AMPLE * d)), d + 1)
    strength = np.linalg.norm(fit.components * fit.scale, axis=0)
    strongest = np.argsort(-strength, kind="stable")[: min(np.count_nonzero(strength), room)]
    columns = sorted({*strongest.tolist(), *wanted})
    columns = sorted(
        [*columns, *_neighbours(rest, columns)[: max(room - len(columns), len(wanted))]]
    )
    names = [context.names[j] for j in columns]
    part = context.replacing(
        forward_method(context, d), rows._replace(x=_dense(rows, columns)), names
    )
    if len(columns) < d or not can_smooth(part, d):
        raise _core.InsufficientDataError(
            f"{context.name} selects columns, so tests and intervals use half of the rows. "
            f"{part.size:,.0f} rows and {len(columns):,} columns do not determine {d} "
            "direction(s). Lower n_components, or name fewer columns."
        )
    return part, columns


def _neighbours(context: Context, columns: list[int]) -> list[int]:
    """The other columns that go with one of these more than any would by chance, closest first."""
    (n, p), shares = (len(context.weights), len(context.names)), context.shares
    ours = context.mass.standardised(_dense(context.rows, columns)) * shares[:, None]
    products, squares = np.zeros((len(columns), p)), np.zeros(p)
    for rows in row_blocks(n, p):
        block = context.take(rows) - context.mean
        products += ours[rows].T @ block
        squares += shares[rows] @ block**2
    closeness = np.max(products**2, axis=0) / np.where(squares > 0, squares, np.inf)
    closeness[columns] = 0
    chance = 2 * np.log(p * len(columns)) / context.size  # the largest of so many chi-squares
    order = np.argsort(-closeness, kind="stable")
    return [int(j) for j in order[closeness[order] > chance]]


def _dense(rows: Rows, columns: Any) -> Array:
    if isinstance(rows.x, SparseColumns):
        return np.asarray(sparse.csc_array(rows.x.to_scipy())[:, columns].toarray(), np.float64)
    return np.array(take_columns(rows.x, columns)[0], np.float64).T


def _widened(fit: Reduction, rows: Rows, columns: Any) -> Reduction:
    """A fit to some columns, with loadings of 0 on the rest."""
    directions = np.zeros((len(fit.components), shape_of(rows.x)[1]))
    directions[:, columns] = fit.components
    return Reduction.along(rows, directions)
