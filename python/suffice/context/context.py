"""A method, its fit, and the rows on which they are examined."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice import _core
from suffice._data.estimator import check_features, is_fitted
from suffice._data.frames import as_frame, default_names
from suffice._data.inputs import Array, Floats, Rows, as_dense, read_numbers
from suffice._data.views import names_of, take_columns
from suffice._data.weighted import rows_at, sample_rows
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.progress import Progress, progress_bar
from suffice._runtime.warnings import warn
from suffice.context.foreign import Foreign, Given, directions_of
from suffice.context.models import Parts, is_estimator, parts_of
from suffice.context.moments import AnalysedSample
from suffice.context.reading import has_events, name_of, read_rows
from suffice.reduction import BaseReduction, Reduction
from suffice.reduction.base import checksum
from suffice.reduction.offers import Sandwich


class Context(AnalysedSample):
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
    is_chosen : bool
        Whether the method won a search. ``offers`` then has the target of that search.
    parts : Parts or None
        Those of the fitted model, if there is one.
    X
        The rows as the user gave them.
    """

    parts: Parts | None = None
    X: Any = None
    response = "y"
    has_y = True
    is_chosen = False

    def __init__(
        self, method: BaseReduction, rows: Rows, names: list[str], seed: int, progress: bool = False
    ) -> None:
        # None, or a generator, would make every refit differ.
        if method.offers().randomised and not isinstance(method.random_state, Integral):
            method = copy(method).set_params(random_state=seed)
        self.method, self.offers, self.rows, self.names = method, method.offers(), rows, names
        self.given = rows
        self._sandwiches: dict[int, Sandwich] = {}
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
        rows = read_rows(method, columns, y, sample_weight, groups, checks)
        names = (
            default_names(rows.x.shape[1]) if not isinstance(rows.x, tuple) else names_of(rows.x)
        )
        if parts and not isinstance(rows.x, tuple):
            names = parts.names(len(names))
        context = cls(method, parts.as_fitted(rows) if parts else rows, names, seed, progress)
        context.given = rows
        if (
            parts
            and isinstance(search := parts.reduction, BaseReduction)
            and search.offers().winner
        ):
            context.is_chosen = True
            context.offers = context.offers.but(target=search.offers().target)
        context.parts, context.X, context.has_y = parts, X, y is not None
        context.response = response or name_of(y)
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
        rows = self.rows if rows is None else rows
        other = Context(method or self.method, rows, names or self.names, self.seed, self.progress)
        if method is None:
            other.offers, other.is_chosen = self.offers, self.is_chosen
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
        return self.replacing(rows=rows_at(self.rows, sample_rows(self.rows, most, self.seed)[0]))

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

    def sandwich(self, n_components: int) -> Sandwich:
        """The method's own covariance of the loadings of `at`, if it offers one."""
        assert self.offers.covariance is not None
        if n_components not in self._sandwiches:
            self._sandwiches[n_components] = self.offers.covariance(
                self.rows, self.at(n_components)
            )
        return self._sandwiches[n_components]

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

    @property
    def rank(self) -> int:
        """The number of columns that are neither constant nor explained by others."""
        if self.is_moment_fit:
            return self.analysis.rank
        return self.whitener.shape[1] if len(self.names) < len(self.weights) else self.fit.rank

    # The rows as they were given

    @property
    def row_labels(self) -> NDArray[Any]:
        """The index of a pandas frame, or else the rows' positions."""
        index = None if (frame := as_frame(self.X)) is None else frame.index
        return np.arange(len(self.weights)) if index is None else np.asarray(index)

    @property
    def is_censored(self) -> bool:
        """Whether the given y is a time and an event, and the model takes it so."""
        recoded = self.given.y.ndim > self.rows.y.ndim
        return (self.offers.censored or recoded) and has_events(self.given.y)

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
