"""How often each column is selected in subsamples of the rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone

from suffice import _core
from suffice._data.estimator import check_features
from suffice._data.inputs import Array
from suffice._data.views import names_of
from suffice._runtime import params
from suffice._runtime.progress import progress_bar
from suffice._runtime.report import Report, Table
from suffice._runtime.result import Result
from suffice._runtime.warnings import NoDirectionWarning, silenced
from suffice.wide.screening import Screener
from suffice.wide.sparse import _SparseReduction

_SHOWN_FEATURES = 25


@dataclass(frozen=True, repr=False, eq=False)
class SelectionFrequencies(Result):
    """The result of :func:`selection_frequencies`. Its table lists the columns ever selected.

    Attributes
    ----------
    frequencies : ndarray of shape (n_features,)
        The share of the subsamples in which each column was selected.
    features : list of str
        The names of the columns.
    """

    frequencies: Array
    features: list[str]

    def stable(self, threshold: float = 0.6) -> NDArray[np.intp]:
        """The columns that were selected often.

        Parameters
        ----------
        threshold : float
            The least frequency.

        Returns
        -------
        ndarray of int
            Their positions.
        """
        return np.flatnonzero(self.frequencies >= params.fraction("threshold", threshold))

    def _heading(self) -> list[str]:
        return [
            "Selection frequencies",
            f"Ever selected: {np.count_nonzero(self.frequencies):,} of {len(self.features):,}",
            f"Selected on average: {self.frequencies.sum():.3g}",
        ]

    def _columns(self) -> dict[str, Any]:
        order = np.argsort(-self.frequencies, kind="stable")[: np.count_nonzero(self.frequencies)]
        return {"feature": [self.features[j] for j in order], "frequency": self.frequencies[order]}

    def _report(self) -> Report:
        report = super()._report()
        tables = [Table("", each.header, each.rows[:_SHOWN_FEATURES]) for each in report.tables]
        return Report(report.title, report.lines, tables)


def selection_frequencies(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    *,
    groups: ArrayLike | None = None,
    n_resamples: int = 100,
    fraction: float = 0.5,
    random_state: Any = 0,
    progress: bool = False,
) -> SelectionFrequencies:
    """How often a sparse estimator or a screening selector keeps each column, over subsamples.

    Each subsample repeats the whole fit, with the choice of the penalty. X is never copied.

    Parameters
    ----------
    estimator : SparseSIR, SparseMAVE, Sparse, SIS, SIRS or DCSIS
        It is only a recipe, and is not changed.
    X : array, frame or sparse matrix of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,)
        Numbers or labels; or a censored time, as :class:`SparseSIR` takes it.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.
    groups : array of shape (n_samples,), optional
        Rows that share a label, such as a patient's, are not taken to be independent.
    n_resamples : int
        The number of subsamples.
    fraction : float
        The share of the rows in each subsample, drawn without replacement. Groups and copies are
        drawn whole.
    random_state : int, RandomState or None
        Seeds the random draws.
    progress : bool
        Show a progress bar.

    Returns
    -------
    SelectionFrequencies
        The share of the subsamples that selected each column.

    References
    ----------
    Meinshausen & Buehlmann (2010), Stability selection, JRSS B 72.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SparseSIR, selection_frequencies
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 500))
    >>> y = X[:, 7] - X[:, 40] + 0.5 * rng.normal(size=200)
    >>> selection_frequencies(SparseSIR(), X, y, n_resamples=20).stable()
    array([ 7, 40])
    """
    if not isinstance(estimator, _SparseReduction | Screener):
        raise TypeError(
            "estimator must select columns, as SparseSIR, SparseMAVE, Sparse, SIS, SIRS and DCSIS "
            f"do, but is {estimator!r}."
        )
    count = params.count("n_resamples", n_resamples)
    share, seed = params.fraction("fraction", fraction), params.seed(random_state)
    if hasattr(estimator, "n_features_in_"):
        check_features(estimator, X, reset=False)
    recipe = clone(estimator)
    if not isinstance(getattr(recipe, "random_state", 0), int):
        recipe.set_params(random_state=seed)
    rows = recipe._read(X, y, sample_weight, groups)

    def select(weights: Array) -> list[int] | None:
        fit = clone(recipe)
        fit.n_features_in_ = recipe.n_features_in_
        try:
            with silenced(NoDirectionWarning):
                fit._fit(rows._replace(weights=weights))
        except _core.InsufficientDataError:
            return None
        return [int(j) for j in np.flatnonzero(fit.support_)]

    bar = progress_bar("subsamples", params.flag("progress", progress))
    with silenced(NoDirectionWarning), bar as report:
        recipe._fit(rows)  # so that bad input is named, and not taken for an unlucky subsample
        frequencies = _core.selection_frequencies(
            select, _core.units(rows), recipe.n_features_in_, count, share, seed, report
        )
    return SelectionFrequencies(frequencies, names_of(rows.x))
