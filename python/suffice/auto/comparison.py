"""Any estimators side by side: their held-out losses, and the angles between their subspaces."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, sparse
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from suffice import _core
from suffice._data.blocks import rows_from
from suffice._data.frames import as_frame
from suffice._data.inputs import Array, read_rows
from suffice._data.sparse import read_sparse
from suffice._data.weighted import rows_at
from suffice._runtime import params
from suffice._runtime.progress import showing_fit
from suffice._runtime.report import Report, Table
from suffice._runtime.result import Result
from suffice._runtime.warnings import silenced
from suffice.auto._race import Candidate, Entry, FoldFit, Race, is_settled, ranked
from suffice.auto._sample import compared_rows
from suffice.validation import CV, Fold, folds_of, units_of

_ENOUGH_HELD_OUT = 10_000
TARGETS = {"central": "central", "mean": "mean"}


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Result):
    """Estimators in order of their loss on held-out rows.

    A loss is a share of the loss without X: 1 if the scores are of no use, and 0 if they give y.

    Attributes
    ----------
    names : list of str
        The estimators, from the least loss.
    dimension : ndarray of int
        The number of scores that each was judged on, or 0 if it found no direction.
    loss : ndarray
        The held-out loss of each.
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
        The number of rows that were held out.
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
    groups: ArrayLike | None = None,
    n_components: int | None = None,
    target: str = "central",
    max_components: int = 6,
    n_folds: int = 5,
    cv: CV | None = None,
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
    X : array or frame of shape (n_samples, n_features)
        The predictors, in any form that the estimators take.
    y : array of shape (n_samples,)
        The response.
    sample_weight : array of shape (n_samples,), optional
        It weighs the losses, and the fits of the estimators that take weights.
    groups : array of shape (n_samples,), optional
        Rows that share one stay together in the folds.
    n_components : int, optional
        One dimension for all of them.
    target : {"central", "mean"}
        Whether the loss is for the whole conditional distribution of y, or for its mean.
    max_components : int
        The most directions to try for an estimator that has no dimension.
    n_folds : int
        Folds stop once 10,000 rows have been held out.
    cv : splitter or list of splits, optional
        Your own folds, in place of ``n_folds``. All the rows are then used.
    progress : bool
        Show a progress bar.
    random_state : int, RandomState or None
        Seeds the folds, and the sample of a large table.

    Returns
    -------
    Comparison
        The losses, dimensions and angles, from the best estimator.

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
    # X is left to the estimators, which may take text or sparse columns. The validation layer
    # needs it only to find copies of a row.
    rows = read_rows(np.empty((0, 1)), y, sample_weight, groups)._replace(x=_row_keys(X))
    _core.check_rows(rows._replace(x=np.broadcast_to(0.0, (np.shape(X)[0], 1))))
    if cv is None and (used := compared_rows(rows, target, seed)) is not None:
        X, y, rows = rows_from(X, used), rows_from(y, used), rows_at(rows, used)
    units = units_of(rows)
    folds = folds_of(rows, params.count("n_folds", n_folds, 2) if cv is None else cv, seed, units)
    if cv is None:
        folds = folds[: -(-_ENOUGH_HELD_OUT * len(folds) // len(rows.y))]
    # Other libraries keep settings for each thread, so the estimators take turns.
    race = Race(rows, units, folds, target, seed, parallel=False)

    def scores_of(estimator: Any, fold: Fold | None = None) -> Array:
        part = (X, y) if fold is None else [rows_from(each, fold.train) for each in (X, y)]
        weights = rows.weights if fold is None else fold.train_weights
        weighted = weights is not None and (weights != 1).any()
        given = {"sample_weight": weights} if weighted else {}
        if rows.groups is not None:
            given["groups"] = rows.groups if fold is None else rows.groups[fold.train]
        taken = {name: each for name, each in given.items() if has_fit_parameter(estimator, name)}
        with silenced(Warning):
            scores = clone(estimator).fit(*part, **taken).transform(X)
        return np.asarray(scores, np.float64).reshape(len(rows.y), -1)

    def run(name: str, estimator: Any) -> list[Entry]:
        return race.run([Candidate(name, lambda k: FoldFit(scores_of(estimator, folds[k])))])

    results = []
    blind: set[str] = set()
    with showing_fit("compare") if params.flag("progress", progress) else nullcontext():
        for name, estimator in named.items():
            parameter = _dimension_parameter(estimator)

            def at(d: int | None, estimator: Any = estimator, key: str | None = parameter) -> Any:
                return clone(estimator).set_params(**{key: d}) if key and d else estimator

            chosen = n_components
            path: list[Entry] = []
            if parameter and not chosen and estimator.get_params()[parameter] in ("auto", None):
                while len(path) < most and (found := run(name, at(len(path) + 1))):
                    path += found
                    if is_settled(race.rules(path, test=False)):
                        break
                rules = race.rules(path, test=False)
                chosen = max(max(rule.dimension for rule in rules), 1)
                # A direction must clearly beat ignoring X, or it is taken for noise.
                level = 0.05 / len(rules)
                if path and not any(rule.gain(0, chosen).positive(level) for rule in rules):
                    blind, chosen = blind | {name}, 1
                path = path[chosen - 1 : chosen]
            else:
                path = run(name, at(chosen))
            scores = scores_of(at(chosen))  # an error on all rows names them as the caller does
            if not path:
                raise ValueError(f"{name} cannot be cross-validated: {race.errors[name]}")
            results.append((path[0], scores))
    entries = ranked([entry for entry, _ in results])
    by_name = {entry.name: scores for entry, scores in results}
    return tabulate(race, entries, [by_name[entry.name] for entry in entries], blind)


def tabulate(
    race: Race, entries: Sequence[Entry], scores: Sequence[Array], blind: set[str]
) -> Comparison:
    """The comparison of these entries. Those named in ``blind`` found no direction."""
    names = [entry.name for entry in entries]
    tried = [entry for entry in race.entries if entry.name in names]
    most = max(entry.dimension for entry in tried)
    losses = np.full((len(race.kinds), len(names), most + 1), np.nan)
    losses[:, :, 0] = 1
    for entry in tried:
        losses[:, names.index(entry.name), entry.dimension] = entry.means
    return Comparison(
        names,
        np.array([0 if entry.name in blind else entry.dimension for entry in entries]),
        np.array([entry.means[0] for entry in entries]),
        np.array([race.gap(entry, entries[0]).standard_error for entry in entries]),
        _angles(scores, race.units.weights / race.units.weights.sum()),
        dict(zip(race.kinds, losses, strict=True)),
        race.n_held_out,
    )


def _dimension_parameter(estimator: Any) -> str | None:
    """The name of the estimator's ``n_components``, or that of its last part that has one."""
    names = [name for name in estimator.get_params() if name.split("__")[-1] == "n_components"]
    return min(reversed(names), key=lambda name: name.count("__"), default=None)


def _row_keys(X: Any) -> Any:
    """Numeric columns in which two rows agree just if they do in X."""
    if sparse.issparse(X):
        return read_sparse(X)
    if (frame := as_frame(X)) is None:
        values = np.asarray(X)
        if values.dtype.kind in "fiub":
            return np.nan_to_num(values.reshape(len(values), -1).astype(np.float64, copy=False))
        columns = list(values.reshape(len(values), -1).T)
    else:
        columns = [np.asarray(frame.native[key]) for key in frame.keys or ()]
    codes = [
        np.unique(c if c.dtype.kind in "fiub" else c.astype(str), return_inverse=True)[1]
        for c in columns
    ]
    return np.column_stack(codes).astype(np.float64)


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
