"""A method, its fit, and the rows on which they are examined."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from typing import Any

import narwhals as nw
import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice import _core
from suffice._data.estimator import check_features, is_fitted
from suffice._data.frames import default_names
from suffice._data.inputs import Array, Floats, Rows, as_dense, read_numbers
from suffice._data.sparse import SparseColumns
from suffice._data.views import column_of, names_of, take_columns, take_rows
from suffice._data.weighted import Weighted, sample_rows
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.progress import Progress, progress_bar
from suffice._runtime.warnings import warn
from suffice.context.foreign import Foreign, Given, directions_of
from suffice.context.models import Parts, is_estimator, parts_of
from suffice.reduction import BaseReduction, Reduction
from suffice.reduction.base import checksum


class Context:
    """What tests, intervals, diagnostics and plots work on. `of` makes one from any model.

    Attributes
    ----------
    method : BaseReduction
        For a search, its winner. It is never changed.
    offers : Offers
    rows : Rows
        With the columns that reach the reduction. Its y is 0 unless ``has_y``.
    given : Rows
        The same before a predictor has recoded y for its reduction.
    names : list of str
        Of those columns.
    response : str
        The name of y.
    parts : Parts or None
        Those of the fitted model, if there is one.
    X
        The rows as the user gave them.
    """

    parts: Parts | None = None
    X: Any = None
    response = "y"
    has_y = True

    def __init__(
        self, method: BaseReduction, rows: Rows, names: list[str], seed: int, progress: bool = False
    ) -> None:
        # scikit-learn's convention: None, or a generator, would make every refit differ.
        if not isinstance(method.get_params(deep=False).get("random_state", 0), Integral):
            method = copy(method).set_params(random_state=seed)
        self.method, self.offers, self.rows, self.names = method, method.offers(), rows, names
        self.given = rows
        self.name, self.seed, self.progress = type(method).__name__, seed, progress

    @classmethod
    def of(
        cls,
        model: Any,
        X: Any,
        y: Any,
        sample_weight: ArrayLike | None,
        groups: ArrayLike | None,
        random_state: RandomState = 0,
        progress: bool = False,
        *,
        needs_y: bool = True,
        takes_directions: bool = False,
    ) -> "Context":
        """A fitted model is taken as it is. A copy of any other is fitted, once that is needed."""
        seed, progress = params.seed(random_state), params.flag("progress", progress)
        parts, columns, response = None, X, None
        if takes_directions and not is_estimator(model):
            method: BaseReduction = Given(np.atleast_2d(read_numbers(model, "A basis")))
        elif isinstance(model, BaseReduction) and not (is_fitted(model) or model.offers().winner):
            method, needs_y = model, True
        else:
            parts = (
                model if isinstance(model, Parts) else parts_of(model, X, y, sample_weight, groups)
            )
            method, columns = parts.method, parts.columns(X)
            with suppress(*(() if needs_y or y is not None else (ValueError,))):
                y, response = parts.response(X, y)  # a frame need not hold a formula's left side
            if not hasattr(parts.reduction, "transform"):
                name = type(parts.reduction).__name__
                raise TypeError(f"{name} has no scores: it does not reduce X.")
            if isinstance(method, Foreign):
                check_features(parts.reduction, columns, reset=False)
        if needs_y and y is None:
            raise ValueError("y is required, but is None.")
        # Earlier steps have checked X's columns, and need not name their own.
        checks = parts is not None and not (parts.before or isinstance(method, Foreign))
        rows = _read(method, columns, y, sample_weight, groups, checks)
        names = (
            default_names(rows.x.shape[1]) if not isinstance(rows.x, tuple) else names_of(rows.x)
        )
        if parts and not isinstance(rows.x, tuple):
            names = parts.names(len(names))
        context = cls(method, parts.as_fitted(rows) if parts else rows, names, seed, progress)
        context.given = rows
        context.parts, context.X, context.has_y = parts, X, y is not None
        context.response = response or _name_of(y)
        if isinstance(method, Given):
            context.basis = as_dense(method.directions)
            if context.basis.shape[1] != len(names) or not np.isfinite(context.basis).all():
                raise ValueError(
                    f"Each direction needs a finite number for each of X's {len(names)} columns."
                )
        return context

    def replacing(
        self,
        method: BaseReduction | None = None,
        rows: Rows | None = None,
        names: list[str] | None = None,
    ) -> "Context":
        """A context with the same settings, in which nothing has been fitted or computed yet."""
        method, rows = method or self.method, self.rows if rows is None else rows
        other = Context(method, rows, names or self.names, self.seed, self.progress)
        other.name = self.name
        return other

    def of_columns(self, columns: list[int]) -> "Context":
        """The same method with only these columns of X. The independent units stay as they are."""
        x = self.take(slice(None)) if self._sparse is not None else self.rows.x
        rows = self.rows._replace(x=take_columns(x, columns))
        part = self.replacing(rows=rows, names=[self.names[j] for j in columns])
        part.mass = self.mass
        if "centred" in vars(self):
            part.centred = self.centred.take(columns, axis=1)
        return part

    def sample(self, most: int) -> "Context":
        """The context of about ``most`` rows, if there are more."""
        if np.count_nonzero(self.weights) <= most:
            return self
        return self.of_rows(sample_rows(self.rows, most, self.seed)[0], self.weights)

    def of_rows(self, index: NDArray[np.intp], weights: Array) -> "Context":
        """The same method with only some rows, given weights for all."""
        rows, groups = self.rows, None if self.rows.groups is None else self.rows.groups[index]
        own = None if np.all(weights[index] == 1) else weights[index]
        rows = rows._replace(x=self.take(index), y=rows.y[index], weights=own, groups=groups)
        return self.replacing(rows=rows)

    # The fit

    @cached_property
    def fit(self) -> Reduction:
        """The fit that was handed over, or else that of the method with its own parameters."""
        if self.parts is None:
            fit = self.method._reduce(self.rows, self.method._dimension(), self.method._start())
            for note in fit.notes:
                warn(str(note), type(note))
            return fit
        if isinstance(self.method, Foreign):
            return Reduction.along(self.rows, self.basis)
        reduction: BaseReduction = self.parts.reduction
        fit = reduction.as_reduction()
        if reduction.offers().winner:
            return replace(fit, details=self.method.as_reduction().details)
        return fit

    @cached_property
    def basis(self) -> Array:
        """Its directions."""
        if self.parts is None:
            return self.fit.components
        return as_dense(directions_of(self.parts.reduction))

    @property
    def dimension(self) -> int:
        """Its dimension, which may be 0."""
        return len(self.basis) if isinstance(self.method, Foreign | Given) else self.fit.dimension

    @cached_property
    def estimate(self) -> Reduction:
        """`fit` if it was made from these rows. Otherwise a refit to them, at its dimension."""
        if self.is_own_data:
            return self.fit
        return replace(self.refit(len(self.basis), start=self.basis), dimension=self.dimension)

    @cached_property
    def is_own_data(self) -> bool:
        """Whether these are the rows of the fit, as far as its moments and checksum can tell."""
        if self.parts is None:
            return True
        if isinstance(self.method, Foreign):
            return False
        fit, mark = self.fit, self.parts.reduction._checksum
        # The rounding of a mean grows with its distance from 0.
        close = np.abs(self.mean - fit.mean) <= 1e-6 * fit.scale + 1e-12 * np.abs(fit.mean)
        return bool(close.all()) and mark in (None, checksum(self.rows))

    def at(self, n_components: int) -> Reduction:
        """`estimate` if there is one already with so many directions, and otherwise a refit."""
        known = self.parts is not None or bool({"fit", "estimate"} & vars(self).keys())
        if known and len(self.estimate.components) == n_components:
            return self.estimate
        return self.refit(n_components)

    def refit(
        self, n_components: int | None, weights: Floats | None = None, start: Array | None = None
    ) -> Reduction:
        """Another fit, which gives no warnings."""
        rows = self.rows if weights is None else self.rows._replace(weights=weights)
        return self.method._reduce(rows, n_components, start if self.offers.takes_start else None)

    def scores(self) -> Array:
        """Those of every row, as the model gives them."""
        if self.parts is None or not isinstance(self.method, Foreign):
            return self.fit.scores(self.rows.x)
        return as_dense(np.asarray(self.parts.reduction.transform(self.parts.columns(self.X))))

    # The rows

    @cached_property
    def mass(self) -> Weighted:
        """The weights of the rows, their independent units, and averages under them."""
        return Weighted.of(self.rows)

    @property
    def weights(self) -> Array:
        return self.mass.weights

    @property
    def shares(self) -> Array:
        return self.mass.shares

    @property
    def size(self) -> float:
        """The effective sample size."""
        return self.mass.size

    @property
    def row_labels(self) -> NDArray[Any]:
        """The index of a pandas frame, or else the rows' positions."""
        frame: Any = nw.from_native(self.X, pass_through=True)
        index = nw.maybe_get_index(frame) if isinstance(frame, nw.DataFrame) else None
        return np.arange(len(self.weights)) if index is None else np.asarray(index)

    @cached_property
    def distinct(self) -> tuple[NDArray[np.intp], Weighted]:
        """The positions of the rows that count, with their copies' weights added to theirs."""
        units = self.mass.units
        weights = units.merged_weights()
        index = np.flatnonzero(weights)
        if len(index) == len(weights):
            return index, self.mass
        return index, Weighted(weights[index], units.reweighted(weights).take(index))

    @property
    def is_censored(self) -> bool:
        """Whether the given y is a time and an event, and the model takes it so."""
        recoded = self.given.y.ndim > self.rows.y.ndim
        return (self.offers.censored or recoded) and has_events(self.given.y)

    @property
    def is_grouped(self) -> bool:
        """Whether some rows that are not copies depend on one another."""
        return self.rows.groups is not None and self.mass.units.clustered

    @cached_property
    def _sparse(self) -> Any:
        return self.rows.x.to_scipy().tocsr() if isinstance(self.rows.x, SparseColumns) else None

    def take(self, index: NDArray[np.intp] | slice) -> Array:
        """Some rows of X, as one float64 array."""
        if self._sparse is not None:
            return as_dense(self._sparse[index].toarray())
        return as_dense(take_rows(self.rows.x, index))

    def column(self, j: int) -> Array:
        """One column of X."""
        if self._sparse is not None:
            return as_dense(self._sparse[:, [j]].toarray())[:, 0]
        return as_dense(column_of(self.rows.x, j))

    @cached_property
    def mean(self) -> Array:
        """Of the columns."""
        if self.is_moment_fit:
            return self.analysis.mean
        x = self.rows.x if self._sparse is None else self._sparse
        if isinstance(x, tuple):
            return np.array([self.shares @ column for column in x[0]])
        return np.asarray(self.shares @ x)

    @cached_property
    def centred(self) -> Array:
        """X less its mean."""
        if self.is_moment_fit:
            return self.take(slice(None)) - self.mean
        # Measured from a row, a constant column becomes exactly 0.
        shifted = self.take(slice(None)) - self.take(np.argmax(self.weights, keepdims=True))
        shifted -= self.shares @ shifted
        return shifted

    @cached_property
    def whitener(self) -> Array:
        """The map from centred columns to uncorrelated scores of unit variance."""
        if self.is_plain_moment_fit:
            return self.analysis.whitener
        spreads = np.sqrt(self.shares @ self.centred**2)
        spreads[spreads == 0] = 1
        return self.mass.whitener(self.centred / spreads) / spreads[:, None]

    @cached_property
    def metric(self) -> Array:
        """The covariances of the columns with those scores, which whiten a direction."""
        if self.is_plain_moment_fit:
            return self.analysis.covariances()
        return self.mass.moments(self.centred, self.centred @ self.whitener)

    @property
    def rank(self) -> int:
        """The number of columns that are neither constant nor explained by others."""
        if self.is_moment_fit:
            return self.analysis.rank
        return self.whitener.shape[1] if len(self.names) < len(self.weights) else self.fit.rank

    # Moment methods

    @property
    def is_moment_fit(self) -> bool:
        """Whether `analysis` exists."""
        return self.offers.moments is not None

    @property
    def is_plain_moment_fit(self) -> bool:
        """Whether it is one without shrinkage."""
        return self.is_moment_fit and self.analysis.shrinkage == 0

    @property
    def has_theory(self) -> bool:
        """Whether it is one for which the classical asymptotic theory holds."""
        return self.is_plain_moment_fit and self.offers.classical

    @cached_property
    def classical(self) -> "Context":
        """The context of a classical method with the same subspace, if the method names one."""
        if self.offers.proxy is None:
            return self
        return self.replacing(*self.offers.proxy(self.rows)).classical

    @cached_property
    def options(self) -> _core.MomentOptions:
        """Those that gave the fit."""
        assert self.offers.moments is not None
        return self.offers.moments(self.rows, self.fit if self.parts else None)

    @cached_property
    def analysis(self) -> _core.Analysis:
        """The moments, the kernel and its whole eigenbasis."""
        return _core.Analysis(self.options, self.rows)

    @cached_property
    def features(self) -> Array:
        """At each row, the functions of y whose moments with X are the method's evidence."""
        table = self.analysis.features()
        by_row = len(table) == len(self.weights) > self.analysis.n_slices
        return table if by_row else table[self.analysis.slice_of]

    # Arguments and threads

    def run(
        self, job: str, count: int, task: Callable[[int, int], None], seed: int | None = None
    ) -> None:
        """Call ``task(i, seed)`` for each i below ``count``, on the core's threads."""
        with self.monitor(job) as monitor:
            _core.resample(count, self.seed if seed is None else seed, task, monitor)

    def monitor(self, job: str) -> AbstractContextManager[Progress]:
        """What the core calls to move the progress bar, if one was asked for."""
        return progress_bar(job, self.progress)

    def require(self, kind: str, value: Any, applies: Mapping[str, bool]) -> str:
        """Return ``value`` if it applies to the method; else raise, listing those that do."""
        if params.choice(kind, value, applies):
            return str(value)
        others = ", ".join(repr(name) for name, does in applies.items() if does) or "none"
        shrunk = " with shrinkage" if self.is_moment_fit and not self.is_plain_moment_fit else ""
        raise ValueError(
            f"{kind}={value!r} does not apply to {self.name}{shrunk}. Those that do: {others}."
        )


def _read(
    method: BaseReduction, X: Any, y: Any, sample_weight: Any, groups: Any, checks: bool
) -> Rows:
    """The checked rows, read as the method's own ``fit`` reads them."""
    if y is None:
        y = np.zeros(X.shape[0] if hasattr(X, "shape") else len(X))
    rows = copy(method)._read(X, y, sample_weight, groups, reset=not checks)
    if method.offers().within_levels and rows.groups is not None:
        rows = rows._replace(y=np.c_[rows.y, rows.groups], groups=None)
    x = rows.x
    if isinstance(x, SparseColumns):  # a row's sum is finite if all its values are
        x = np.asarray(x.to_scipy().tocsr().sum(axis=1)).reshape(-1, 1)
    _core.check_rows(rows._replace(x=x))
    _core.require_finite(x, "X")
    _core.require_finite(rows.y, "y")
    return rows


def has_events(y: Any) -> bool:
    """Whether y has the form of a time and an event."""
    return bool(y.ndim == 2 and y.shape[1] == 2 and np.isin(y[:, 1], (0, 1)).all())


def _name_of(y: Any) -> str:
    column = nw.from_native(y, pass_through=True, allow_series=True)
    if isinstance(column, nw.DataFrame):
        return " + ".join(map(str, column.columns))
    return str(column.name) if isinstance(column, nw.Series) and column.name else "y"
