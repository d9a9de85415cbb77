"""Any estimators side by side: their held-out losses, and the angles between their subspaces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg
from sklearn.utils import _safe_indexing

from suffice import _core
from suffice._data.inputs import Array, Rows, read_numbers, read_response
from suffice._runtime import params
from suffice._runtime.report import Report, Table
from suffice._runtime.result import Result
from suffice.auto._contest import Contest, Entry, Trial, dimension_parameter, ranked
from suffice.auto._sample import contest_rows, rows_at

TARGETS = {"central": "central", "mean": "mean"}


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Result):
    """Estimators in order of their loss on held-out rows.

    A loss is a share of the loss without X: 1 if the scores are of no use, and 0 if they give y.

    Attributes
    ----------
    names : list of str
    dimension : ndarray of int
        The number of scores that each was judged on, or 0 if it found no direction.
    loss : ndarray
    standard_error : ndarray
        Of the difference from the first loss. It allows for the choice of held-out rows, but not
        for that of training rows.
    angles : ndarray of shape (n_estimators, n_estimators)
        The largest angle, in radians, from the smaller of two subspaces to the other. It is found
        between the scores, so it does not depend on the units of X. ``AutoReduction`` takes them
        from the first fold's fits.
    losses : dict
        For "distribution" and "mean", where they apply: an array with a row for each estimator,
        and its loss at 0, 1, ... dimensions, or NaN where that was not tried.
    n_held_out : int
    """

    names: list[str]
    dimension: Any
    loss: Array
    standard_error: Array
    angles: Array
    losses: dict[str, Array]
    n_held_out: int

    @property
    def best(self) -> str:
        """The name of the estimator with the least loss."""
        return self.names[0]

    def _heading(self) -> list[str]:
        return [
            f"Loss in predicting the {next(iter(self.losses))} of y, on {self.n_held_out:,} "
            "held-out rows",
            "1 is no better than ignoring X. The error and the angle are relative to the first.",
        ]

    def _columns(self) -> dict[str, Any]:
        return {
            "estimator": self.names,
            "dimension": self.dimension,
            "loss": self.loss,
            "standard_error": self.standard_error,
            "degrees": np.degrees(self.angles[0]),
        }

    def _tables(self) -> list[Table]:
        def table(caption: str, header: Sequence[str], cells: Array, form: str) -> Table:
            shown = [["" if np.isnan(x) else format(x, form) for x in row] for row in cells]
            rows = [[name, *row] for name, row in zip(self.names, shown, strict=True)]
            return Table(caption, ["estimator", *header], rows)

        tables = list(super()._report().tables)
        for kind, losses in self.losses.items():
            header = [f"d = {d}" for d in range(1, losses.shape[1])]
            tables.append(table(f"Loss for the {kind}", header, losses[:, 1:], ".4f"))
        return [*tables, table("Angles in degrees", self.names, np.degrees(self.angles), ".1f")]

    def _report(self) -> Report:
        title, *lines = self._heading()
        return Report(title, lines, self._tables())


def compare(
    estimators: Sequence[Any] | Mapping[str, Any],
    X: Any,
    y: Any,
    sample_weight: ArrayLike | None = None,
    *,
    n_components: int | None = None,
    target: str = "central",
    max_components: int = 6,
    n_folds: int = 5,
    progress: bool = False,
    random_state: Any = 0,
) -> Comparison:
    """Rank estimators by how well their scores predict held-out rows.

    Each is refitted in every fold, so a fitted estimator serves only as a recipe and is not
    changed. Past 30,000 rows, a sample of that many is used.

    Parameters
    ----------
    estimators : list, or dict of names and estimators
        Any scikit-learn transformers that give at most 12 scores: this library's, PCA, PLS,
        pipelines. One whose ``n_components`` is "auto" or None gets the dimension past which its
        loss stops falling.
    X, y : array or frame
    sample_weight : array of shape (n_samples,), optional
        It weighs the losses, and the fits of the estimators that take weights.
    n_components : int, optional
        One dimension for all of them.
    target : {"central", "mean"}
        Whether the loss is for the whole conditional distribution of y, or for its mean.
    max_components : int
    n_folds : int
        Folds stop once 10,000 rows have been held out.
    progress : bool
    random_state : int, RandomState or None

    Examples
    --------
    >>> import suffice
    >>> from sklearn.decomposition import PCA
    >>> data = suffice.datasets.make_dataset("parabola", random_state=0)
    >>> result = suffice.compare([PCA(), suffice.SIR(), suffice.SAVE()], data.X, data.y)
    >>> result.best, result.dimension.tolist()
    ('SAVE', [1, 0, 0])
    """
    named = _named(estimators)
    target, seed = params.choice("target", target, TARGETS), params.seed(random_state)
    most = params.count("max_components", max_components)
    if n_components is not None:
        n_components = params.count("n_components", n_components)
    response, classes = read_response(y)
    weights = None if sample_weight is None else read_numbers(sample_weight, "sample_weight")
    # X is left to the estimators, which may take text or sparse columns.
    rows = Rows(np.broadcast_to(0.0, (np.shape(X)[0], 1)), response, weights, classes)
    _core.check_rows(rows)
    used = contest_rows(rows, target, seed)
    if len(used) < len(response):
        X, y, rows = _safe_indexing(X, used), _safe_indexing(y, used), rows_at(rows, used)
    folds, shown = params.count("n_folds", n_folds, 2), params.flag("progress", progress)
    contest = Contest(X, y, rows, target, folds, seed, shown)

    entries, blind = [], set()
    for name, estimator in named.items():
        parameter = dimension_parameter(estimator)
        if parameter and not n_components and estimator.get_params()[parameter] in ("auto", None):
            dimension, found = contest.search({name: estimator}, most)
            blind |= set() if dimension else {name}
        else:
            found = contest.run([Trial(name, estimator, n_components if parameter else None)])
        if not found:
            contest.fit(Trial(name, estimator, n_components if parameter else None))
            raise ValueError(f"{name} cannot be cross-validated: {contest.errors[name]}")
        entries += found
    entries = ranked(entries)
    scores = [contest.scores(contest.fit(entry.trial)) for entry in entries]
    return tabulate(contest, entries, scores, blind)


def tabulate(
    contest: Contest, entries: Sequence[Entry], scores: Sequence[Array], blind: set[str]
) -> Comparison:
    """The comparison of these entries. Those named in ``blind`` found no direction."""
    names = [entry.trial.name for entry in entries]
    tried = [entry for entry in contest.entries if entry.trial.name in names]
    most = max(entry.dimension for entry in tried)
    losses = np.full((len(contest.kinds), len(names), most + 1), np.nan)
    losses[:, :, 0] = 1
    for entry in tried:
        losses[:, names.index(entry.trial.name), entry.dimension] = entry.means
    return Comparison(
        names,
        np.array([0 if entry.trial.name in blind else entry.dimension for entry in entries]),
        np.array([entry.means[0] for entry in entries]),
        np.array([contest.gap(entry, entries[0])[1] for entry in entries]),
        _angles(scores, contest.mass.shares),
        dict(zip(contest.kinds, losses, strict=True)),
        contest.n_held_out,
    )


def _angles(scores: Sequence[Array], shares: Array) -> Array:
    centred = [(each - shares @ each) * np.sqrt(shares)[:, None] for each in scores]
    scaled = [each / np.maximum(np.abs(each).max(axis=0), 1e-300) for each in centred]
    angles = np.zeros((len(scores), len(scores)))
    for i, j in combinations(range(len(scores)), 2):
        between = linalg.subspace_angles(scaled[i], scaled[j])
        angles[i, j] = angles[j, i] = between.max() if len(between) else np.pi / 2
    return angles


def _named(estimators: Sequence[Any] | Mapping[str, Any]) -> dict[str, Any]:
    if hasattr(estimators, "fit") or not len(estimators):
        raise ValueError(f"estimators must be a list or a dict of them, but is {estimators!r}.")
    if isinstance(estimators, Mapping):
        named = {str(name): each for name, each in estimators.items()}
    else:
        names = [type(each).__name__ for each in estimators]
        named = {
            f"{name} {names[:k].count(name) + 1}" if names.count(name) > 1 else name: each
            for k, (name, each) in enumerate(zip(names, estimators, strict=True))
        }
    for name, each in named.items():
        if not all(hasattr(each, method) for method in ("fit", "transform", "get_params")):
            raise TypeError(f"{name} is not a scikit-learn transformer, so it gives no scores.")
    return named
