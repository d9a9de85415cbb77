"""Cross-validation of several methods on the same folds, in which clear losers drop out early."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from time import monotonic
from typing import NamedTuple

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._runtime.progress import fit_progress
from suffice._runtime.threads import one_thread
from suffice.validation import (
    DimensionRule,
    Fold,
    MeanEstimate,
    Units,
    dependence_p_value,
    held_out_losses,
    pool,
    responses_of,
)

# Of the one-sided test that drops a method. It is made after each of about five folds, so the best
# method is dropped in at most 5% of races.
_DROP_LEVEL = 0.01


class FoldFit(NamedTuple):
    """A fit to a fold's training rows: its scores at every row, and its directions if linear."""

    scores: Array
    directions: Array | None = None


class Candidate(NamedTuple):
    """A method at a dimension. ``fit`` takes the number of a fold, and may raise ValueError."""

    name: str
    fit: Callable[[int], FoldFit]


@dataclass(frozen=True)
class Entry:
    """A candidate's result on the first folds, or on all.

    ``losses`` has a row for each kind of loss, with NaN for the rows not yet held out.
    """

    name: str
    losses: Array
    means: Array
    fits: list[FoldFit | None]

    @property
    def scores(self) -> Array:
        """Those of the first fold that could be fitted."""
        return next((fit.scores for fit in self.fits if fit), np.empty((0, 0)))

    @property
    def dimension(self) -> int:
        return int(self.scores.shape[1])


class Race:
    """The folds and the losses, and every entry that has run all the folds.

    ``rows`` needs its X only for `rules`. With ``parallel``, candidates run side by side.
    """

    def __init__(
        self,
        rows: Rows,
        units: Units,
        folds: Sequence[Fold],
        target: str,
        seed: int,
        *,
        parallel: bool,
        deadline: float = np.inf,
    ) -> None:
        self.units, self.folds, self.responses = units, folds, responses_of(rows, target)
        self.kinds = list(self.responses.losses)
        self.entries: list[Entry] = []
        #: The first error of each candidate that could not be fitted.
        self.errors: dict[str, ValueError] = {}
        self._seed, self._parallel, self._deadline = seed, parallel, deadline
        self._p_value = cache(partial(dependence_p_value, rows, target, seed, units))
        no_scores = np.empty((len(rows.y), 0))
        self._blind = [held_out_losses(no_scores, self.responses, fold, seed) for fold in folds]
        blind = pool(folds, [each[0] for each in self._blind], len(rows.y))
        self.n_held_out = int(np.count_nonzero(~np.isnan(blind[0])))
        self._scale = np.maximum([units.mean(each).mean for each in blind], 1e-300)
        self.null = self.entry("", self._blind, [])

    @property
    def out_of_time(self) -> bool:
        return monotonic() > self._deadline

    def run(self, candidates: Sequence[Candidate], leader: Entry | None = None) -> list[Entry]:
        """The entries of the candidates that finish, by rising loss.

        After each fold, one drops out if ``leader`` or another is clearly better in every loss.
        """
        results: dict[str, list[tuple[Array, FoldFit | None]]] = {c.name: [] for c in candidates}
        alive, entries = list(candidates), []
        for number in range(len(self.folds)):
            for candidate, result in zip(alive, self._fit_all(alive, number), strict=True):
                results[candidate.name].append(result)
            # One that fails in half of the folds has not been validated.
            entries = [
                self.entry(each.name, *zip(*results[each.name], strict=True))
                for each in alive
                if 2 * sum(fit is None for _, fit in results[each.name]) < len(self.folds)
            ]
            field = [*entries, *([leader] if leader else [])]
            entries = [each for each in entries if not self._is_beaten(each, field)]
            if self.out_of_time:  # the best so far finishes, if there is no other to return
                entries = ranked(entries)[: not self.entries]
            alive = [each for each in alive if each.name in {entry.name for entry in entries}]
        self.entries += entries
        return ranked(entries)

    def entry(self, name: str, losses: Sequence[Array], fits: Sequence[FoldFit | None]) -> Entry:
        """From the first folds' `held_out_losses`. Each kind of loss takes its best learner."""
        pooled = pool(self.folds, losses, len(self.units.weights)) / self._scale[:, None]
        means = np.array([[self.units.mean(each).mean for each in kinds] for kinds in pooled])
        best = means.argmin(axis=0), np.arange(len(self.kinds))
        return Entry(name, pooled[best], means[best], list(fits))

    def truncated(self, entry: Entry, d: int) -> Entry:
        """The entry of its first d scores alone."""
        fits = [fit and FoldFit(fit.scores[:, :d]) for fit in entry.fits]
        losses = [
            self.losses(fit.scores, k) if fit else self._blind[k] for k, fit in enumerate(fits)
        ]
        return self.entry(entry.name, losses, fits)

    def losses(self, scores: Array, number: int) -> Array:
        """How well the scores predict the held-out rows of a fold."""
        return held_out_losses(scores, self.responses, self.folds[number], self._seed)

    def gap(self, worse: Entry, better: Entry, kind: int = 0) -> MeanEstimate:
        """The difference of two losses on the rows that both have held out."""
        return self.units.mean(worse.losses[kind] - better.losses[kind])

    def rules(self, entries: Sequence[Entry], *, test: bool = True) -> list[DimensionRule]:
        """For each kind of loss, the rule on the best of these entries at each dimension."""
        rules = [DimensionRule(self.units, self._p_value if test else None) for _ in self.kinds]
        for d in range(1 + max((entry.dimension for entry in entries), default=0)):
            at = [entry for entry in entries if entry.dimension == d] or [self.null]
            for kind, rule in enumerate(rules):
                rule.add(ranked(at, kind)[0].losses[kind])
        return rules

    def _is_beaten(self, entry: Entry, field: Sequence[Entry]) -> bool:
        return all(
            any(self.gap(entry, other, kind).positive(_DROP_LEVEL) for other in field)
            for kind in range(len(self.kinds))
        )

    def _fit_all(
        self, candidates: Sequence[Candidate], number: int
    ) -> list[tuple[Array, FoldFit | None]]:
        # A fold that cannot be fitted earns no credit.
        results: list[tuple[Array, FoldFit | None]] = [(self._blind[number], None)] * len(
            candidates
        )

        def task(k: int, _: int = 0) -> None:
            try:
                fit = candidates[k].fit(number)
                results[k] = self.losses(fit.scores, number), fit
            except ValueError as error:
                self.errors.setdefault(candidates[k].name, error)

        if self._parallel and len(candidates) > 1:
            with one_thread("blas"):
                _core.resample(len(candidates), 0, task, None)
        else:
            for k in range(len(candidates)):
                task(k)
        if report := fit_progress():
            report(number + 1, len(self.folds))
        return results


def is_settled(rules: Sequence[DimensionRule]) -> bool:
    """Whether no loss gained from the last direction. Two may show what neither does alone."""
    return len(rules[0].losses) > 2 and all(rule.settled() for rule in rules)


def ranked(entries: Sequence[Entry], kind: int = 0) -> list[Entry]:
    """The entries by rising loss. Those that tie to rounding keep their order."""
    return sorted(entries, key=lambda entry: round(float(entry.means[kind]), 12))
