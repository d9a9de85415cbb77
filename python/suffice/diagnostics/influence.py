"""How far each row moves the subspace.

A first-order formula gives every row's effect in one pass. It understates the largest, so those
rows are then left out in turn and the estimator is refitted.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.views import row_blocks
from suffice._data.weighted import sample_rows
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.report import Report, Table
from suffice._runtime.result import Result
from suffice._runtime.threads import one_thread
from suffice.context import Context
from suffice.context.refits import sines
from suffice.context.series import (
    Series,
    along_slopes,
    few_directions,
    response_features,
    row_pulls,
    tilt_inverse,
)
from suffice.inference.influence import has_formula, row_tilts

# Among more rows, a typical one moves an iterative fit by less than its tolerance.
_MOST_CALIBRATED = 5000
_PILOT_ROWS, _WAVES = 20_000, 14
_SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False)
class Influence(Result):
    """The effect on the subspace of leaving out each row. ``to_frame`` gives every row.

    Attributes
    ----------
    angle : ndarray of shape (n_samples,)
        In radians, between the scores with and without the row. Its sine is the root mean square
        of the sines of the principal angles, so its cosine is the trace correlation. It is a right
        angle if the other rows determine no fit.
    refitted : ndarray of bool, of shape (n_samples,)
        Whether the angle is from a refit, and not from an approximation.
    labels : ndarray of shape (n_samples,)
        The row labels of a pandas frame, or else the positions.
    """

    angle: Array
    refitted: NDArray[np.bool_]
    labels: NDArray[Any]

    @property
    def influence(self) -> Array:
        """(n - 1)(1 - r), for the trace correlation r."""
        return np.asarray((len(self.angle) - 1) * 2 * np.sin(self.angle / 2) ** 2)

    @property
    def std_error(self) -> float:
        """The jackknife's standard error of the angle, with the largest 5% pulled in."""
        moving = self.angle[self.angle > 1e-9]
        return (
            float(np.linalg.norm(moving.clip(max=np.quantile(moving, 0.95)))) if len(moving) else 0
        )

    @property
    def influential(self) -> NDArray[np.intp]:
        """The positions of the rows that move it by more than ``std_error``, the worst first."""
        rows = np.flatnonzero(self.angle > max(self.std_error, 1e-9))
        return rows[np.argsort(-self.angle[rows], kind="stable")]

    def _heading(self) -> list[str]:
        rows, error = self.influential, np.degrees(self.std_error)
        verdict = [f"No row moves the subspace by its standard error, {error:.3g} degrees."]
        if len(rows):
            verdict = [
                f"{len(rows):,} row(s) move it by over its standard error, {error:.3g} degrees.",
                "Check them. If they are right, transform X, or use ContourProjection.",
            ]
        return [f"Influence of each of {len(self.angle):,} rows on the subspace", *verdict]

    def _columns(self) -> dict[str, Any]:
        return {
            "row": self.labels,
            "degrees": np.degrees(self.angle),
            "influence": self.influence,
            "refitted": self.refitted,
        }

    def _report(self) -> Report:
        columns, (title, *lines) = self._columns(), self._heading()
        rows = [[each[i] for each in columns.values()] for i in _largest(self.angle, _SHOWN)]
        return Report(title, lines, [Table("The most influential", list(columns), rows)])


def influential_cases(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    n_refits: int | str = "auto",
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = 0,
) -> Influence:
    """Measure how far the subspace moves when each row is left out.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        It is not changed. The dimension, and the edges of any slices, stay as they
        are with all rows.
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,), optional
        The response. A formula needs none.
    n_refits : int or "auto"
        How many of the most influential rows get an exact refit. "auto" takes all of up to 500
        rows, and else 10. An iterative method gets 10 past 30 columns, and 3 past 100,000 rows.
    sample_weight : array of shape (n_samples,), optional
        A row leaves with its whole weight.
    groups : array of shape (n_samples,), optional
        Labels of rows that are not independent. When a row leaves, the rest of its group stays.
    random_state : int or generator
        Seeds an estimator that has no seed.

    Returns
    -------
    Influence
        How far each row moves the subspace.

    References
    ----------
    Prendergast (2005), Influence functions for sliced inverse regression, Scandinavian Journal of
    Statistics 32.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 1000, random_state=0)
    >>> data.X[7, 0] = 20
    >>> suffice.influential_cases(suffice.SIR(1), data.X, data.y).influential.tolist()
    [7]
    """
    wanted = params.count("n_refits", n_refits, 0, auto=True)
    context = Context.of(estimator, X, y, sample_weight, groups, random_state)
    if wanted == _core.AUTOMATIC:
        wanted = _usual_refits(context)
    with one_thread("blas"):
        return _measure(context, wanted)


def _measure(context: Context, wanted: int) -> Influence:
    basis, n = context.estimate.components, len(context.weights)
    angle, refitted = np.zeros(n), np.zeros(n, dtype=bool)
    if len(basis) >= context.rank:  # the subspace is the whole space
        return Influence(angle, refitted, context.row_labels)
    rows = np.arange(n)
    if wanted < n:
        exact = has_formula(context)
        tilt, leverage = (
            _by_formula(context, len(basis)) if exact else _by_regression(context, basis)
        )
        angle = np.arctan(tilt * context.shares / np.sqrt(len(basis)))
        if wanted and not exact and (context.is_moment_fit or n <= _MOST_CALIBRATED):
            # The method is noisier than that regression, by a factor that typical rows show.
            typical = np.argsort(angle)[(n * np.linspace(0.55, 0.95, 8)).astype(int)]
            angle *= _by_refits(context, basis, typical).sum() / (angle[typical].sum() or 1)
        # A row far enough out shrinks its own tilt, by taking over the covariance of X.
        farthest = _largest(leverage, wanted // 3)
        rest = _largest(angle, wanted)
        rows = np.append(farthest, rest[~np.isin(rest, farthest)])[:wanted]
    rows = rows[context.weights[rows] > 0]
    angle[rows], refitted[rows] = _by_refits(context, basis, rows), True
    return Influence(angle, refitted, context.row_labels)


def _usual_refits(context: Context) -> int:
    n = len(context.weights)
    if context.is_moment_fit:
        return n if n <= 500 else 10
    return n if n <= 500 and len(context.names) <= 30 else 10 if n <= 100_000 else 3


def _largest(values: Array, count: int) -> NDArray[np.intp]:
    rows = np.argpartition(-values, min(count, len(values) - 1))[:count]
    return rows[np.argsort(-values[rows], kind="stable")]


def _leverage(context: Context, z: Array) -> Array:
    return np.asarray(context.shares * (1 + np.einsum("ij,ij->i", z, z)))


def _by_formula(context: Context, d: int) -> tuple[Array, Array]:
    """The length of each row's influence function, and its leverage."""
    basis, z, tilts = row_tilts(context, d)
    n, width, leverage = len(z), d * (len(basis) - d), _leverage(context, z)
    # The constant is the mean over all rows or, leaving out any wild ones, over a spread of them.
    step = max(n // _PILOT_ROWS, 1)
    weights = context.weights[::step] * (step == 1 or leverage[::step] < 100 * leverage.mean())
    total = np.zeros(width)
    for block in row_blocks(len(weights), width):
        total += weights[block] @ tilts(slice(block.start * step, block.stop * step, step))
    constant = total / (weights.sum() or 1)
    lengths = [np.linalg.norm(tilts(rows) - constant, axis=1) for rows in row_blocks(n, width)]
    return np.concatenate(lengths) / np.maximum(1 - leverage, 0.05), leverage


def _by_regression(context: Context, basis: Array) -> tuple[Array, Array]:
    """The same for the least squares fit of y, or of its features, on curves in these scores."""
    few_directions(basis)
    x, rows, scale = context.centred, context.rows, context.estimate.scale
    if len(context.names) > len(x) / 2:
        x, scale = x @ basis.T, np.ones(len(basis))  # too wide: go by the scores alone
        basis = np.eye(len(basis))
    central = context.offers.target == "central"
    features = response_features(rows, rows.y.astype(np.float64), context.mass, central=central)
    index, mass = sample_rows(rows, _PILOT_ROWS, context.seed)
    x = x / np.where(scale > 0, scale, 1)
    z = x @ context.mass.whitener(x)
    frame = np.linalg.qr(context.mass.moments(z, x @ (basis * scale).T), mode="complete")[0]
    u, v = np.hsplit(z @ frame, [len(basis)])
    if v.shape[1] == 0:
        v = np.ones((len(u), 1))
    series = Series(u[index], mass, _WAVES)
    fits = series.smoothed(features[index])
    slopes = series.gradients(u[index], fits)
    inverse, lengths = tilt_inverse(slopes, v[index], mass), np.empty(len(u))
    for block in row_blocks(len(u), len(inverse) + len(fits)):
        e = features[block] - series.terms(u[block]) @ fits
        tilts = row_pulls(along_slopes(e, series.gradients(u[block], fits)), v[block]) @ inverse
        lengths[block] = np.linalg.norm(tilts, axis=1)
    leverage = _leverage(context, z)
    return lengths / np.maximum(1 - leverage, 0.05), leverage


def _by_refits(context: Context, basis: Array, rows: NDArray[np.intp]) -> Array:
    d = len(basis)

    def fit(context: Context, weights: Array) -> Array:
        if context.is_moment_fit:
            return context.analysis.reweighted(weights, d)
        with suppress(ValueError):
            return context.refit(d, weights, basis).components
        return np.full(basis.shape, np.nan)

    reference = basis
    if not context.is_moment_fit:
        # A row that leaves would move every edge, which outweighs its own effect. An iterative fit
        # also moves a little from its start even with every row.
        fixed, fix = context, context.offers.with_fixed_slices
        if fix and context.rows.y.ndim == 1 and not context.rows.classes:
            fixed = context.replacing(fix(context.rows, context.estimate))
        if np.isfinite(again := fit(fixed, context.weights)).all():
            context, reference = fixed, again
    bases = np.empty((len(rows), *basis.shape))
    for place, row in enumerate(rows):
        weights = context.weights.copy()
        weights[row] = 0
        bases[place] = fit(context, weights)
    squares = np.mean(sines(context, reference, bases) ** 2, axis=1)
    return np.asarray(np.arcsin(np.sqrt(np.nan_to_num(squares, nan=1))))
