"""Cross-validation of estimators and dimensions, all on the same folds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import has_fit_parameter

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.weighted import Weighted
from suffice._runtime.progress import progress_bar
from suffice._runtime.threads import one_thread
from suffice._runtime.warnings import NoDirectionWarning, silenced
from suffice.auto._losses import held_out_losses, responses_of
from suffice.reduction.base import BaseReduction

_ENOUGH_HELD_OUT = 10_000
# The standard errors by which the first direction, and each later one, must lower a loss. They are
# few, since a needless direction raises the loss on average.
_HURDLES = {"distribution": (1.0, 0.5), "mean": (1.8, 1.2)}
# The share of a loss that the smoother may gain by luck. A gain that is not clearly larger counts
# only if the method's own rule finds the direction too.
_LUCK = 0.025
# The least gains that count: shares of the loss without X, and of the loss before.
_LEAST_GAIN = 0.001, 0.003


class Trial(NamedTuple):
    """An estimator at a dimension. ``start`` names the fits that it continues from."""

    name: str
    estimator: Any
    dimension: int | None
    start: "Entry | None" = None


@dataclass(frozen=True)
class Entry:
    """A trial's result: each kind of loss at each held-out row, and each fold's directions.

    ``scores`` are those of the first fold that could be fitted, at every row.
    """

    trial: Trial
    losses: Array
    means: Array
    directions: list[Array | None]
    converged: bool
    scores: Array

    @property
    def dimension(self) -> int:
        return int(self.scores.shape[1])


class _Fold(NamedTuple):
    losses: Array
    directions: Array | None = None
    converged: bool = False
    scores: Array = np.empty((0, 0))


def dimension_parameter(estimator: Any) -> str | None:
    """The name of the estimator's ``n_components``, or that of its last part that has one."""
    names = [name for name in estimator.get_params() if name.split("__")[-1] == "n_components"]
    return min(reversed(names), key=lambda name: name.count("__"), default=None)


def configured(trial: Trial, init: Array | None = None) -> Any:
    """A fresh estimator for the trial."""
    estimator = clone(trial.estimator)
    if trial.dimension is not None:
        estimator.set_params(**{str(dimension_parameter(estimator)): trial.dimension})
    return estimator if init is None else estimator.set_params(init=init)


class Contest:
    """X and y are as the estimators take them, and ``rows`` holds y and the weights as numbers."""

    def __init__(
        self, X: Any, y: Any, rows: Rows, target: str, n_folds: int, seed: int, progress: bool
    ) -> None:
        n = len(rows.y)
        if n < 2 or (rows.y == rows.y[0]).all():
            problem = "X has one row (1 sample)" if n < 2 else "y is constant (1 class or value)"
            raise _core.InsufficientDataError(f"{problem}, so no direction explains y.")
        self._x, self._y, self._seed, self._progress = X, y, seed, progress
        self.mass = Weighted.of(rows)
        self._weights = None if rows.weights is None else self.mass.weights
        self._responses = responses_of(rows, self.mass, target)
        self.kinds = list(self._responses.losses)
        self._fold_of = _folds(rows.y, min(n_folds, n), seed)
        self.n_folds = min(n_folds, n, -(-_ENOUGH_HELD_OUT * n_folds // n))
        self.n_held_out = int(np.count_nonzero(self._fold_of < self.n_folds))
        self._held_shares = Weighted(self.mass.weights[self._fold_of < self.n_folds]).shares
        #: Every entry so far, and the first error of each estimator that could not be fitted.
        self.entries: list[Entry] = []
        self.errors: dict[str, ValueError] = {}
        #: The estimators whose own rule for the dimension is not to be asked.
        self.biased: set[str] = set()
        self._own_dimensions: dict[str, int] = {}
        self._blind = [_Fold(self._losses(np.empty((n, 0)), fold)) for fold in range(self.n_folds)]
        self._scale = np.maximum(self._joined(self._blind)[0] @ self._held_shares, 1e-300)
        self.null = self._entry(Trial("", None, 0), self._blind)

    def search(
        self, estimators: Mapping[str, Any], most: int, *, lenient: bool = False
    ) -> tuple[int, list[Entry]]:
        """The dimension past which the best loss stops falling, and the entries at it, or at 1.

        A fall must stand out from noise, unless the search is ``lenient``.
        """
        dimension, best = 0, [self.null]
        for d in range(1, most + 1):
            entries = self.run([Trial(name, each, d) for name, each in estimators.items()])
            if entries and self.improves(entries, best, lenient=lenient):
                dimension, best = d, entries
            elif d > 1 or not entries:  # two directions may show what neither does alone
                break
        wanted = max(dimension, 1)
        return dimension, [
            entry
            for entry in self.entries
            if entry.trial.name in estimators and entry.dimension == wanted
        ]

    def run(self, trials: Sequence[Trial]) -> list[Entry]:
        """The entries of the trials that can be fitted in most folds."""
        results: dict[int, _Fold | ValueError] = {}

        def task(job: int, _: int = 0) -> None:
            try:
                results[job] = self._fold(trials[job // self.n_folds], job % self.n_folds)
            except ValueError as error:
                results[job] = error

        count = len(trials) * self.n_folds
        with progress_bar("cross-validation", self._progress) as monitor:
            if self._side_by_side(trials):
                with one_thread("blas"):
                    _core.resample(count, 0, task, monitor)
            else:
                for job in range(count):
                    task(job)
                    if monitor:
                        monitor(job + 1, count)
        first = len(self.entries)
        for k, trial in enumerate(trials):
            folds = [results[k * self.n_folds + fold] for fold in range(self.n_folds)]
            errors = [each for each in folds if isinstance(each, ValueError)]
            if 2 * len(errors) >= len(folds):
                self.errors.setdefault(trial.name, errors[0])
                continue
            # A fold that cannot be fitted earns no credit.
            parts = [
                blind if isinstance(each, ValueError) else each
                for each, blind in zip(folds, self._blind, strict=True)
            ]
            self.entries.append(self._entry(trial, parts))
        return self.entries[first:]

    def gap(self, worse: Entry, better: Entry, kind: int = 0) -> tuple[float, float]:
        """The difference of two losses, and its standard error."""
        gaps = worse.losses[kind] - better.losses[kind]
        mean = float(gaps @ self._held_shares)
        return mean, float(np.linalg.norm((gaps - mean) * self._held_shares))

    def improves(
        self, larger: Sequence[Entry], smaller: Sequence[Entry], *, lenient: bool = False
    ) -> str | None:
        """The first kind of loss, if any, in which one of ``larger`` clearly beats the rest."""
        for kind, name in enumerate(self.kinds):
            old = ranked(smaller, kind)[0]
            for new in ranked(larger, kind):
                if self.gap(old, new, kind)[0] > 0 if lenient else self._beats(new, old, kind):
                    return name
        return None

    def _beats(self, new: Entry, old: Entry, kind: int) -> bool:
        """Whether the gain stands out from noise, and from the smoother's luck."""
        gain, error = self.gap(old, new, kind)
        least = max(_LEAST_GAIN[0], _LEAST_GAIN[1] * old.means[kind])
        hurdle = _HURDLES[self.kinds[kind]][old is not self.null]
        if not gain > least + hurdle * error:
            return False
        beyond_luck = gain > least + _LUCK * old.means[kind] + max(hurdle, 1.5) * error
        return beyond_luck or self._confirms(new, gain > least + 2 * error)

    def fit(self, trial: Trial, rows: NDArray[np.intp] | None = None, fold: int = 0) -> Any:
        """The trial's fit to these rows, or to all. It starts where that fold's fit did."""
        estimator = configured(trial, trial.start.directions[fold] if trial.start else None)
        X, y, weights = (
            each if each is None or rows is None else _safe_indexing(each, rows)
            for each in (self._x, self._y, self._weights)
        )
        with silenced(ConvergenceWarning):
            return fit_weighted(estimator, X, y, weights)

    def scores(self, fitted: Any) -> Array:
        """The fit's scores at every row."""
        return np.asarray(fitted.transform(self._x), np.float64).reshape(len(self._fold_of), -1)

    def _confirms(self, entry: Entry, default: bool) -> bool:
        """Whether the method's own rule finds so many directions, if it has one."""
        trial = entry.trial
        if not isinstance(trial.estimator, BaseReduction):
            return default
        if trial.name in self.biased:
            return False
        if trial.name not in self._own_dimensions:
            with silenced(NoDirectionWarning):
                fitted = self.fit(Trial(trial.name, trial.estimator, None))
            self._own_dimensions[trial.name] = fitted.dimension_
        return self._own_dimensions[trial.name] >= entry.dimension

    def _fold(self, trial: Trial, fold: int) -> _Fold:
        fitted = self.fit(trial, np.flatnonzero(self._fold_of != fold), fold)
        scores = self.scores(fitted)
        return _Fold(
            self._losses(scores, fold),
            getattr(fitted, "components_", None),
            getattr(fitted, "converged_", True),
            scores,
        )

    def _losses(self, scores: Array, fold: int) -> Array:
        held = self._fold_of == fold
        return held_out_losses(scores, self._responses, self.mass, held, self._seed)

    def _joined(self, folds: Sequence[_Fold]) -> Array:
        fold_of = self._fold_of[self._fold_of < self.n_folds]
        losses = np.empty((*folds[0].losses.shape[:2], len(fold_of)))
        for fold, part in enumerate(folds):
            losses[:, :, fold_of == fold] = part.losses
        return losses

    def _entry(self, trial: Trial, folds: Sequence[_Fold]) -> Entry:
        losses = self._joined(folds) / self._scale[:, None]
        learners = (losses @ self._held_shares).argmin(axis=0)
        losses = losses[learners, np.arange(len(learners))]
        _, directions, converged, scores = zip(*folds, strict=True)
        means = losses @ self._held_shares
        widest = max(scores, key=np.size)
        return Entry(trial, losses, means, list(directions), all(converged), widest)

    def _side_by_side(self, trials: Sequence[Trial]) -> bool:
        # Other libraries keep settings for each thread, and wide folds each take a copy of X.
        ours = all(isinstance(trial.estimator, BaseReduction) for trial in trials)
        return ours and bool(np.prod(np.shape(self._x)) < 2**23)


def ranked(entries: Sequence[Entry], kind: int = 0) -> list[Entry]:
    """The entries by rising loss. Those that tie to rounding keep their order."""
    return sorted(entries, key=lambda entry: round(float(entry.means[kind]), 7))


def fit_weighted(estimator: Any, X: Any, y: Any, weights: Any) -> Any:
    """Fit with the weights, if the estimator takes any."""
    if weights is not None and has_fit_parameter(estimator, "sample_weight"):
        return estimator.fit(X, y, sample_weight=weights)
    return estimator.fit(X, y)


def _folds(y: NDArray[Any], count: int, seed: int) -> NDArray[np.intp]:
    """Each run of ``count`` rows in the order of y is dealt among the folds at random."""
    rng, n = np.random.default_rng(seed), len(y)
    order = np.lexsort((rng.random(n), y.reshape(n, -1)[:, 0]))
    fold_of = np.empty(n, np.intp)
    fold_of[order] = np.argsort(rng.random((-(-n // count), count))).ravel()[:n]
    return fold_of
