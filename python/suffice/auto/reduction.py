"""The estimator that picks a method and a dimension."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.inputs import Array, Rows
from suffice._runtime import params
from suffice._runtime.report import Report
from suffice._runtime.warnings import silenced
from suffice.auto._contest import Contest, Entry, Trial, configured, ranked
from suffice.auto._explanation import describe_choice, describe_dimension, describe_task
from suffice.auto._padding import padded
from suffice.auto._sample import MOST_ROWS, contest_sample
from suffice.auto._shortlist import Shortlist, shortlist
from suffice.auto.comparison import TARGETS, tabulate
from suffice.forward._base import ForwardReduction
from suffice.reduction import Offers, Reduction
from suffice.reduction.base import BaseReduction
from suffice.wide._base import WideReduction

_MOST_SCORES = 12
_SLIGHT = 0.03  # a share of a loss


class AutoReduction(WideReduction):
    """Picks the method and the dimension whose scores best predict held-out rows.

    It makes a short list of complementary methods from the type of y, the shape of X and the
    conditions that X meets. It cross-validates them at 1, 2, ... directions until the best loss
    stops falling, refines the winner, and fits it to all rows. ``summary()`` tells the story.
    y may be labels, or numbers in one or more columns. X may be wide, or SciPy sparse.

    Parameters
    ----------
    n_components : int or "auto"
        If it is more than y turns out to need, principal components of the rest of X make up the
        number.
    target : {"central", "mean"}
        Whether the scores must carry the whole conditional distribution of y, or only its mean.
    max_components : int
        The largest dimension that "auto" tries.
    n_folds : int
        Folds stop once 10,000 rows have been held out. They share at most 30,000 rows.
    progress : bool
    random_state : int, RandomState or None
        Seeds the folds and the methods.

    Attributes
    ----------
    best_estimator_ : estimator
        The winner, fitted to all rows. The attributes that all estimators share are its own.
    comparison_ : Comparison
        The losses of every method and dimension that was tried.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y3", 1000, random_state=0)
    >>> auto = suffice.AutoReduction().fit(data.X, data.y)
    >>> auto.dimension_, suffice.subspace_distance(auto, data.basis) < 0.2
    (2, True)
    >>> suffice.AutoReduction(target="mean").fit(data.X, data.y).dimension_
    1
    """

    _saved = ("best_estimator_", "comparison_")
    _explanation: Any = ()

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        target: str = "central",
        max_components: int = 6,
        n_folds: int = 5,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.target = target
        self.max_components = max_components
        self.n_folds = n_folds
        self.progress = progress
        self.random_state = random_state

    def offers(self) -> Offers:
        return super().offers().but(target=self.target, censored=False, multi_output=True)

    def summary(self) -> Report:
        """What was chosen and why, what came second, the losses and the loadings."""
        self._require_fitted()
        tables = [*self.comparison_._tables()[:-1], *self._loading_tables()]
        return Report(type(self).__name__, self._explanation, tables)

    def _listed_columns(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.components_.any(axis=0))

    def _fit(self, rows: Rows) -> None:
        self._choose(rows, len(rows.y), lambda best: best._fit(rows))

    def _fit_blocks(self, blocks: Blocks) -> None:
        sample = blocks.sample(MOST_ROWS, params.seed(self.random_state))
        self._choose(sample, sum(blocks.lengths()), lambda best: best._fit_blocks(blocks))

    def _choose(self, rows: Rows, n_rows: int, fit_all: Callable[[BaseReduction], None]) -> None:
        given = params.count("n_components", self.n_components, auto=True)
        most = params.count("max_components", self.max_components)
        automatic = given == _core.AUTOMATIC
        target = params.choice("target", self.target, TARGETS)
        n_folds, seed = params.count("n_folds", self.n_folds, 2), params.seed(self.random_state)
        progress = params.flag("progress", self.progress)

        sample = contest_sample(rows, target, seed)
        y = np.array(sample.classes, object)[sample.y.astype(int)] if rows.classes else sample.y
        contest = Contest(sample.x, y, sample, target, n_folds, seed, progress)
        methods = shortlist(sample, rows.x[1] if isinstance(rows.x, tuple) else None, target, seed)
        contest.biased = methods.biased
        limit = min(most if automatic else given, _MOST_SCORES)
        found, entries = contest.search(methods.estimators, limit, lenient=not automatic)
        if not entries:
            # An error from all the rows names them as the caller knows them.
            fit_all(self._prepared(Trial("", next(iter(methods.estimators.values())), 1)))
            error = next(iter(contest.errors.values()))
            raise _core.InsufficientDataError(f"Too few rows to cross-validate. In a fold: {error}")
        entries = _refined(contest, methods, ranked(entries)) if found else ranked(entries)

        # A fold's solution is known to be a good one, which a fresh search might not find.
        trial, takes_start = entries[0].trial, "init" in entries[0].trial.estimator.get_params()
        start = (trial.start or entries[0]).directions[0] if takes_start else None
        best = self._prepared(trial, start)
        if takes_start:
            best.set_params(max_iter=type(best)().max_iter)
        with silenced(ConvergenceWarning):  # the held-out rows have judged it, converged or not
            fit_all(best)
        self.best_estimator_ = best.set_params(init=None) if takes_start else best

        comparison = tabulate(contest, entries, [entry.scores for entry in entries], set())
        self.comparison_ = comparison
        self._explanation = [
            *describe_task(sample, n_rows, self.n_features_in_),
            *methods.reasons,
            *describe_choice(contest, entries, comparison, found),
            *describe_dimension(contest, found, most if automatic else None),
        ]
        if found and not getattr(best, "converged_", True):
            self._explanation.append("Its iteration on all rows did not converge.")
        reduction = replace(best.as_reduction(), details={})
        if given > best.n_components_:
            reduction = Reduction.along(
                rows, padded(best, sample, given)[0], eigenvalues=best.eigenvalues_
            )
            self._explanation.append(
                f"Of the {given} directions asked for, those after the first {best.n_components_} "
                "are principal components of the rest of X, since more for y would fit noise."
            )
        self._store(replace(reduction, dimension=found if automatic else given))

    def _prepared(self, trial: Trial, start: Array | None = None) -> BaseReduction:
        estimator: BaseReduction = configured(trial, start)
        for name in ("n_features_in_", "feature_names_in_"):
            if hasattr(self, name):
                setattr(estimator, name, getattr(self, name))
        return estimator


def _refined(contest: Contest, methods: Shortlist, entries: list[Entry]) -> list[Entry]:
    """The entries, with the winner's best refinement: first, if it is to be used."""
    winner = entries[0]
    trials = [
        Trial(f"{name} from {winner.trial.name}", each, winner.dimension, winner)
        for name, each in methods.refiners.items()
        if name != winner.trial.name and (name != "EfficientScore" or winner.dimension <= 3)
    ]
    refinements = ranked([entry for entry in contest.run(trials) if entry.converged])
    if not refinements:
        return entries
    gap, error = contest.gap(refinements[0], winner)
    # A forward method has no bias from the distribution of X, so it gets the benefit of the doubt.
    doubt = min(error, _SLIGHT * winner.means[0])
    if gap < (0 if isinstance(winner.trial.estimator, ForwardReduction) else doubt):
        return [refinements[0], *entries]
    return ranked([*entries, refinements[0]])
