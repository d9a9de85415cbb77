"""An estimator with the rows on which it is studied: what every test and resample starts from."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _core
from suffice._data.estimator import check_features
from suffice._data.inputs import Array, Rows, as_dense, read_rows
from suffice._data.views import (
    names_of,
    take_columns,
)
from suffice._data.weighted import Weighted
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.progress import Progress, progress_bar
from suffice._runtime.warnings import NoDirectionWarning, silenced
from suffice.context.unwrap import unwrap
from suffice.formula import Formula
from suffice.forward._base import ForwardReduction
from suffice.reduction.base import BaseReduction


class Study:
    """The estimator is only a recipe: it is fitted anew to these rows, and is never changed."""

    def __init__(
        self,
        estimator: BaseReduction | Formula,
        X: ArrayLike,
        y: ArrayLike | None,
        sample_weight: ArrayLike | None,
        random_state: RandomState = None,
        progress: bool = False,
    ) -> None:
        if Formula in (type(estimator), type(getattr(estimator, "best_estimator_", None))):
            estimator, X, y, *_ = unwrap(estimator, X, y, sample_weight)
        if hasattr(estimator, "best_estimator_"):  # a search stands for its winner
            estimator = estimator.best_estimator_
            if isinstance(estimator, ForwardReduction):  # which a fresh start might not find again
                estimator = copy(estimator).set_params(init=estimator.components_)
        if not isinstance(estimator, BaseReduction):
            raise TypeError(
                f"estimator must be a reduction such as suffice.SIR(), but is {estimator!r}. For a "
                "pipeline, pass its reduction with the columns that reach it."
            )
        if y is None:
            raise ValueError("y is required, but is None.")
        self.estimator, self.name = estimator, type(estimator).__name__
        self.rows = read_rows(X, y, sample_weight)
        if estimator.__sklearn_is_fitted__():
            check_features(estimator, X, reset=False)
        self.names = names_of(self.rows.x)
        self.seed = params.seed(random_state)
        self._progress = params.flag("progress", progress)
        #: Resampled directions, by their shape, for the functions of _resampling.
        self.resampled: dict[tuple[int, ...], Array] = {}

    def of_columns(self, columns: list[int]) -> "Study":
        """The same study with only these columns of X."""
        estimator = self.estimator
        if isinstance(estimator, ForwardReduction):
            estimator = clone(estimator).set_params(init=None)
        rows = self.rows._replace(x=take_columns(self.rows.x, columns))
        part = self._with(estimator, rows, [self.names[j] for j in columns])
        if "centred" in vars(self):
            part.centred = self.centred.take(columns, axis=1)
        return part

    def _with(self, estimator: BaseReduction, rows: Rows, names: list[str]) -> "Study":
        """A study with the same settings, in which nothing has been computed yet."""
        other = object.__new__(Study)
        other.estimator, other.rows, other.names = estimator, rows, names
        other.name, other.seed, other._progress = self.name, self.seed, self._progress
        other.resampled = {}
        return other

    @property
    def is_moment_fit(self) -> bool:
        """Whether ``analysis`` exists. Its directions for different d are nested."""
        return self.estimator.offers().moments is not None

    @property
    def is_plain_moment_fit(self) -> bool:
        """Whether it is one without shrinkage."""
        return self.is_moment_fit and self.analysis.shrinkage == 0

    @property
    def has_theory(self) -> bool:
        """Whether it is one for which the asymptotic theory holds."""
        return self.is_plain_moment_fit and self.estimator.offers().classical

    @cached_property
    def classical(self) -> "Study":
        """The study of a classical method with the same subspace, if the estimator names one."""
        if (proxy := self.estimator.offers().proxy) is None:
            return self
        estimator, rows = proxy(self.rows)
        return self._with(estimator, rows, self.names).classical

    @cached_property
    def features(self) -> Array:
        """At each row, the functions of y whose moments with X are a moment method's evidence."""
        table = self.analysis.features()
        return (
            table
            if len(table) == len(self.weights) > self.analysis.n_slices
            else table[self.analysis.slice_of]
        )

    @cached_property
    def analysis(self) -> _core.Analysis:
        """The moments, the kernel and its whole eigenbasis."""
        return _core.Analysis(self.options, self.rows)

    @cached_property
    def options(self) -> _core.MomentOptions:
        """Those of a moment method, with a bootstrap's choice of ``alpha`` held fixed."""
        estimator: Any = self.estimator
        if getattr(estimator, "alpha", None) == "auto":
            estimator = clone(estimator).set_params(alpha=self.fitted.alpha_)
        options: _core.MomentOptions = estimator._stream_options()
        return options

    @cached_property
    def fitted(self) -> BaseReduction:
        """The fit to all rows, at the estimator's own ``n_components``."""
        with silenced(NoDirectionWarning):
            # A moment fit reads nothing of an earlier one, so a copy will do, and is far quicker.
            return self._fit((copy if self.is_moment_fit else clone)(self.estimator), self.rows)

    def fit(
        self, n_components: int | str, weights: Array | None = None, **forward: Any
    ) -> BaseReduction:
        """Another fit, which gives no warnings. ``forward`` holds a forward method's parameters."""
        estimator = clone(self.estimator).set_params(n_components=n_components)
        if isinstance(estimator, ForwardReduction):
            estimator.set_params(**{"init": None, "progress": False, **forward})
        rows = self.rows if weights is None else self.rows._replace(weights=weights)
        with silenced(Warning):
            return self._fit(estimator, rows)

    def _fit(self, estimator: BaseReduction, rows: Rows) -> BaseReduction:
        if getattr(estimator, "random_state", 0) is None:
            estimator.set_params(random_state=self.seed)
        estimator.n_features_in_ = len(self.names)
        estimator._fit(rows)
        return estimator

    @property
    def rank(self) -> int:
        """The number of columns that are neither constant nor explained by others."""
        return self.analysis.rank if self.is_moment_fit else self.fitted.rank_

    @cached_property
    def mass(self) -> Weighted:
        """The weights of the rows, and averages under them."""
        return Weighted.of(self.rows)

    @property
    def weights(self) -> Array:
        return self.mass.weights

    @property
    def shares(self) -> Array:
        return self.mass.shares

    @property
    def unit_shares(self) -> Array:
        return self.mass.unit_shares

    @property
    def size(self) -> float:
        return self.analysis.size if self.is_moment_fit else self.mass.size

    @cached_property
    def centred(self) -> Array:
        """X less its mean."""
        mean = self.analysis.mean if self.is_moment_fit else self.fitted.mean_
        return as_dense(self.rows.x) - mean

    @cached_property
    def metric(self) -> Array:
        """A matrix with p rows, by which directions have the inner products of their scores."""
        if self.is_plain_moment_fit:
            return self.analysis.covariances()
        return np.asarray(np.linalg.qr(self.centred * np.sqrt(self.shares)[:, None], mode="r")).T

    def columns(self, name: str, given: Any) -> list[int]:
        """The positions of distinct columns, given as positions, names or a boolean mask."""
        return params.columns(name, given, self.names)

    def require(self, kind: str, value: Any, applies: Mapping[str, bool]) -> str:
        """Return ``value`` if it applies to the estimator; else raise, listing those that do."""
        if params.choice(kind, value, applies):
            return str(value)
        others = ", ".join(repr(name) for name, does in applies.items() if does) or "none"
        shrunk = " with shrinkage" if self.is_moment_fit and not self.is_plain_moment_fit else ""
        raise ValueError(
            f"{kind}={value!r} does not apply to {self.name}{shrunk}. Those that do: {others}."
        )

    def monitor(self, job: str) -> AbstractContextManager[Progress]:
        """What the core calls to move the progress bar, if one was asked for."""
        return progress_bar(job, self._progress)

    def resample(self, job: str, count: int, seed: int, task: Callable[[int, int], None]) -> None:
        """Call ``task(i, seed)`` for each i below ``count``, on the core's threads."""
        with self.monitor(job) as monitor:
            _core.resample(count, seed, task, monitor)
