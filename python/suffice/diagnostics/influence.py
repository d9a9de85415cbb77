"""How far each row moves the subspace.

A first-order formula gives every row's effect in one pass. It understates the largest, so those
rows are then left out in turn and the estimator is refitted.
"""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.views import row_blocks
from suffice._data.weighted import sample_rows
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.report import Report, Table
from suffice._runtime.result import Result
from suffice._runtime.threads import one_thread
from suffice.context.study import Study
from suffice.diagnostics._refits import sines, study_of
from suffice.diagnostics._regression import Series, response_features, row_pulls, tilt_inverse
from suffice.diagnostics._scores import few_directions
from suffice.inference.influence import has_formula, row_tilts
from suffice.inverse import SIR

# Among more rows, a typical one moves an iterative fit by less than its tolerance.
_MOST_CALIBRATED = 5000
_PILOT_ROWS, _WAVES = 20_000, (0, 5, 14)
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
    """

    angle: Array
    refitted: NDArray[np.bool_]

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
            "row": np.arange(len(self.angle)),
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
    random_state: RandomState = 0,
) -> Influence:
    """Measure how far the subspace moves when each row is left out.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        It is refitted to X and y, and is not changed. The dimension, and the edges of any slices,
        stay as they are with all rows.
    X, y, sample_weight
        As for ``fit``. A row leaves with its whole weight. A formula needs no y.
    n_refits : int or "auto"
        How many of the most influential rows get an exact refit. "auto" takes all of up to 500
        rows, and else 10. An iterative method gets 10 past 30 columns, and 3 past 100,000 rows.
    random_state : int or generator
        Seeds an estimator that has no seed.

    References
    ----------
    Prendergast (2005), Influence functions for sliced inverse regression, Scandinavian Journal of
    Statistics 32.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 1000, random_state=0)
    >>> data.X[7, 0] = 40
    >>> suffice.influential_cases(suffice.SIR(1), data.X, data.y).influential.tolist()
    [7]
    """
    wanted = params.count("n_refits", n_refits, 0, auto=True)
    study = study_of(estimator, X, y, sample_weight, random_state)
    if wanted == _core.AUTOMATIC:
        wanted = _usual_refits(study)
    with one_thread("blas"):
        return _measure(study, wanted)


def _measure(study: Study, wanted: int) -> Influence:
    basis, n = study.fitted.components_, len(study.weights)
    angle, refitted = np.zeros(n), np.zeros(n, dtype=bool)
    if len(basis) >= study.rank:  # the subspace is the whole space
        return Influence(angle, refitted)
    rows = np.arange(n)
    if wanted < n:
        exact = has_formula(study)
        tilt, leverage = _by_formula(study, len(basis)) if exact else _by_regression(study, basis)
        angle = np.arctan(tilt * study.shares / np.sqrt(len(basis)))
        if wanted and not exact and (study.is_moment_fit or n <= _MOST_CALIBRATED):
            # The method is noisier than that regression, by a factor that typical rows show.
            typical = np.argsort(angle)[(n * np.linspace(0.55, 0.95, 8)).astype(int)]
            angle *= _by_refits(study, basis, typical).sum() / (angle[typical].sum() or 1)
        # A row far enough out shrinks its own tilt, by taking over the covariance of X.
        farthest = _largest(leverage, wanted // 3)
        rest = _largest(angle, wanted)
        rows = np.append(farthest, rest[~np.isin(rest, farthest)])[:wanted]
    rows = rows[study.weights[rows] > 0]
    angle[rows], refitted[rows] = _by_refits(study, basis, rows), True
    return Influence(angle, refitted)


def _usual_refits(study: Study) -> int:
    n = len(study.weights)
    if study.is_moment_fit:
        return n if n <= 500 else 10
    return n if n <= 500 and len(study.names) <= 30 else 10 if n <= 100_000 else 3


def _largest(values: Array, count: int) -> NDArray[np.intp]:
    rows = np.argpartition(-values, min(count, len(values) - 1))[:count]
    return rows[np.argsort(-values[rows], kind="stable")]


def _leverage(study: Study, z: Array) -> Array:
    return np.asarray(study.shares * (1 + np.einsum("ij,ij->i", z, z)))


def _by_formula(study: Study, d: int) -> tuple[Array, Array]:
    """The length of each row's influence function, and its leverage."""
    basis, z, tilts = row_tilts(study, d)
    n, width, leverage = len(z), d * (len(basis) - d), _leverage(study, z)
    # The constant is the mean over all rows or, leaving out any wild ones, over a spread of them.
    step = max(n // _PILOT_ROWS, 1)
    weights = study.weights[::step] * (step == 1 or leverage[::step] < 100 * leverage.mean())
    total = np.zeros(width)
    for block in row_blocks(len(weights), width):
        total += weights[block] @ tilts(slice(block.start * step, block.stop * step, step))
    constant = total / (weights.sum() or 1)
    lengths = [np.linalg.norm(tilts(rows) - constant, axis=1) for rows in row_blocks(n, width)]
    return np.concatenate(lengths) / np.maximum(1 - leverage, 0.05), leverage


def _by_regression(study: Study, basis: Array) -> tuple[Array, Array]:
    """The same for the least squares fit of y, or of its features, on curves in these scores."""
    few_directions(basis)
    x, rows, scale = study.centred, study.rows, study.fitted.scale_
    if study.fitted.n_features_in_ > len(x) / 2:
        x, scale = x @ basis.T, np.ones(len(basis))  # too wide: go by the scores alone
        basis = np.eye(len(basis))
    central = getattr(study.estimator, "target", "central") != "mean"
    features = response_features(rows, rows.y.astype(np.float64), study.mass, central=central)
    index, mass = sample_rows(rows, _PILOT_ROWS, study.seed)
    x = x / np.where(scale > 0, scale, 1)
    z = x @ study.mass.whitener(x)
    frame = np.linalg.qr(study.mass.moments(z, x @ (basis * scale).T), mode="complete")[0]
    u, v = np.hsplit(z @ frame, [len(basis)])
    if v.shape[1] == 0:
        v = np.ones((len(u), 1))
    candidates = (Series(u[index], mass, count) for count in _WAVES)
    series = min(candidates, key=lambda each: each.loss(features[index]))
    fits = series.coefficients(features[index])
    slopes = series.gradients(u[index], fits)
    inverse, lengths = tilt_inverse(slopes, v[index], mass), np.empty(len(u))
    for block in row_blocks(len(u), len(inverse) + len(fits)):
        e = features[block] - series.terms(u[block]) @ fits
        tilts = row_pulls(e, series.gradients(u[block], fits), v[block]) @ inverse
        lengths[block] = np.linalg.norm(tilts, axis=1)
    leverage = _leverage(study, z)
    return lengths / np.maximum(1 - leverage, 0.05), leverage


def _with_fixed_slices(study: Study) -> Study:
    """Otherwise a row that leaves moves every edge, and that outweighs its own effect."""
    settings, rows = study.estimator.get_params(deep=False), study.rows
    if rows.classes or rows.y.ndim > 1 or not isinstance(settings.get("slicing"), str):
        return study
    edges = getattr(study.fitted, "slice_edges_", None)
    if edges is None:
        count = 5 if settings["n_slices"] == "auto" else settings["n_slices"]
        slicer = SIR(1, n_slices=count, slicing=settings["slicing"])
        edges = _core.slice_edges(
            slicer._stream_options(), rows.y.astype(np.float64), study.weights
        )
    fixed = copy(study)
    fixed.estimator = clone(study.estimator).set_params(slicing=edges)
    return fixed


def _by_refits(study: Study, basis: Array, rows: NDArray[np.intp]) -> Array:
    d = len(basis)

    def fit(study: Study, weights: Array) -> Array:
        if study.is_moment_fit:
            return study.analysis.reweighted(weights, d)
        with suppress(_core.InsufficientDataError):
            return study.fit(d, weights, init=basis).components_
        return np.full(basis.shape, np.nan)

    reference = basis
    if not study.is_moment_fit:
        # An iterative fit moves a little from its start even with every row.
        fixed = _with_fixed_slices(study)
        if np.isfinite(again := fit(fixed, study.weights)).all():
            study, reference = fixed, again
    bases = np.empty((len(rows), *basis.shape))
    for place, row in enumerate(rows):
        weights = study.weights.copy()
        weights[row] = 0
        bases[place] = fit(study, weights)
    squares = np.mean(sines(study, reference, bases) ** 2, axis=1)
    return np.asarray(np.arcsin(np.sqrt(np.nan_to_num(squares, nan=1))))
