"""Tests that some predictors do not matter (Cook 2004), and backward elimination."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.result import Result
from suffice._runtime.threads import one_thread
from suffice.chi_square import chi2_sf, wald
from suffice.context.study import Study
from suffice.formula import Formula
from suffice.inference.intervals import choose_pivots, infer_loadings
from suffice.inference.scores import ScoreTests
from suffice.reduction.base import BaseReduction


@dataclass(frozen=True, repr=False, eq=False)
class CoordinateTest(Result):
    """The test that some columns say nothing about y beyond what the others do.

    Attributes
    ----------
    features : list of int
    feature_names : list of str
        The positions and names of the columns tested.
    statistic : float
    df : int
        The number of constraints tested. Only the Wald test refers to a chi-square with that many
        degrees of freedom.
    p_value : float
    dimension : int or None
        The dimension that was taken as given; None for the marginal test.
    method : {"weighted_chi2", "wald"}
    """

    features: list[int]
    feature_names: list[str]
    statistic: float
    df: int
    p_value: float
    dimension: int | None
    method: str

    def _heading(self) -> list[str]:
        given = "marginal" if self.dimension is None else f"given d = {self.dimension}"
        return [f"Test that columns do not matter ({given}, {self.method})"]

    def _columns(self) -> dict[str, Any]:
        return _table([self])


@dataclass(frozen=True, repr=False, eq=False)
class Elimination(Result):
    """The columns that backward elimination keeps.

    Attributes
    ----------
    kept : list of int
    kept_names : list of str
    dropped : list of CoordinateTest
        In order, the test by which each other column left.
    remaining : list of CoordinateTest
        The last test of each kept column that could be tested. The search makes these p-values
        too small to quote.
    """

    kept: list[int]
    kept_names: list[str]
    dropped: list[CoordinateTest]
    remaining: list[CoordinateTest]

    def _heading(self) -> list[str]:
        return ["Backward elimination", "Kept: " + (", ".join(self.kept_names) or "none")]

    def _columns(self) -> dict[str, Any]:
        outcomes = ["dropped"] * len(self.dropped) + ["kept"] * len(self.remaining)
        return {**_table(self.dropped + self.remaining), "outcome": outcomes}


def _table(tests: list[CoordinateTest]) -> dict[str, Any]:
    values = {name: [getattr(t, name) for t in tests] for name in ("statistic", "df", "p_value")}
    return {"features": [", ".join(test.feature_names) for test in tests], **values}


def coordinate_test(
    estimator: BaseReduction | Formula,
    X: ArrayLike,
    y: ArrayLike | None = None,
    features: Sequence[int | str] | int | str = (),
    *,
    dimension: int | None = None,
    n_resamples: int = 200,
    sample_weight: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> CoordinateTest:
    """Test that ``features`` say nothing about y, as the method sees it, given the other columns.

    Parameters
    ----------
    estimator : a reduction, fitted or not
        It is refitted to X and y, and is not changed.
    X, y, sample_weight
        As for ``fit``.
    features : positions, names or a boolean mask
        The columns to test together.
    dimension : int, optional
        Take the dimension as given, which gains power if it is right. By default a moment method
        makes the marginal test, which assumes none; any other estimator, and one with shrinkage,
        takes its own ``n_components`` as given.
    n_resamples, random_state, progress
        As for `infer`, where the test needs the bootstrap.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 500, random_state=0)
    >>> suffice.coordinate_test(suffice.SIR(), data.X, data.y, features=[1]).p_value < 0.001
    True
    """
    study = Study(estimator, X, y, sample_weight, random_state, progress)
    columns = study.columns("features", features)
    if not columns:
        raise ValueError("features is empty. Give at least one column to test.")
    return _Tester(study, dimension, n_resamples).test(columns)


def backward_elimination(
    estimator: BaseReduction | Formula,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    level: float = 0.05,
    keep: Sequence[int | str] = (),
    dimension: int | None = None,
    n_resamples: int = 200,
    sample_weight: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> Elimination:
    """Drop the column with the largest p-value and refit, until all are at most ``level``.

    Columns in ``keep`` are never dropped. The other parameters are those of `coordinate_test`.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 500, 5, random_state=0)
    >>> suffice.backward_elimination(suffice.SIR(), data.X, data.y, level=0.001).kept
    [0, 1]
    """
    study = Study(estimator, X, y, sample_weight, random_state, progress)
    level, forced = params.probability("level", level), study.columns("keep", keep)
    dimension = _Tester(study, dimension, n_resamples).dimension
    kept = list(range(len(study.names)))
    dropped: list[CoordinateTest] = []
    tests: list[CoordinateTest] = []
    left = study
    while len(kept) > (dimension or 0):
        tester = _Tester(left, dimension, n_resamples)
        places = [place for place, column in enumerate(kept) if column not in forced]
        for tried in [*tester.likely_weakest(places), places]:
            tests = [replace(tester.test([place]), features=[kept[place]]) for place in tried]
            weakest = max(reversed(tests), key=lambda test: test.p_value, default=None)
            if weakest is not None and weakest.p_value > level:
                break
        if weakest is None or weakest.p_value <= level:
            break
        dropped.append(weakest)
        left = left.of_columns([k for k, j in enumerate(kept) if j != weakest.features[0]])
        kept.remove(weakest.features[0])
        tests = []
    return Elimination(kept, [study.names[j] for j in kept], dropped, tests)


class _Tester:
    """The tests of one fit, which share its bootstrap."""

    def __init__(self, study: Study, dimension: int | None, n_resamples: int) -> None:
        self.study, self.n_resamples = study, params.count("n_resamples", n_resamples, 10)
        self._own = study.estimator.offers().coordinate_test
        if dimension is None and not (study.classical.has_theory or self._own):
            dimension = study.fitted.n_components_
        self.dimension = None if dimension is None else params.count("dimension", dimension)
        if self.dimension is not None:
            self.fitted = study.fit(self.dimension)
        scored = study.classical if dimension is None else study
        applies = scored.has_theory and (dimension is None or not study.analysis.second_order)
        self._scores = ScoreTests(scored) if applies and not self._own else None

    def likely_weakest(self, columns: list[int]) -> list[list[int]]:
        """The column with the largest p-value by a sample of the rows, if that saves time."""
        scores, every = self._scores, range(len(self.study.names))
        if scores is None or not scores.has_rough_form or not columns:
            return []

        def p_value(column: int) -> float:
            return scores.test([j for j in every if j != column], self.dimension, rough=True)[2]

        with one_thread("blas"):
            return [[max(reversed(columns), key=p_value)]]

    def test(self, columns: list[int]) -> CoordinateTest:
        study, d = self.study, self.dimension
        others = [j for j in range(len(study.names)) if j not in columns]
        if d is not None and len(others) < d:
            raise ValueError(
                f"{d} directions cannot lie in the {len(others)} columns that features leaves."
            )
        if self._own:
            statistic, freedom, corrected = self._own(study.rows, others, d)
            df = int(freedom)
            method, p_value = "wald", float(chi2_sf(corrected, df)[0]) if df else 1.0
        elif self._scores:
            method, (statistic, df, p_value) = "weighted_chi2", self._scores.test(others, d)
        elif study.rank < len(study.names) and min(columns) < max(others):
            # A redundant column gets loading 0 if it comes later, and the tested ones must yield.
            moved = _Tester(study.of_columns(others + columns), d, self.n_resamples)
            return replace(moved.test(list(range(len(others), len(study.names)))), features=columns)
        else:
            method, (statistic, df, p_value) = "wald", self._wald(columns, others)
        names = [study.names[j] for j in columns]
        return CoordinateTest(columns, names, statistic, df, p_value, d, method)

    def _wald(self, columns: list[int], others: list[int]) -> tuple[float, int, float]:
        """That the loadings on ``columns`` are 0, with pivots among the others."""
        pivots = choose_pivots(self.fitted, others)
        inference = infer_loadings(self.study, self.fitted, pivots, 0.95, None, self.n_resamples)
        tested = np.arange(inference.estimate.size).reshape(inference.estimate.shape)[:, columns]
        entries = tested.ravel()
        errors = inference.std_error.ravel()[entries]
        errors[errors == 0] = 1
        statistic, df = wald(
            inference.estimate.ravel()[entries] / errors,
            inference.covariance[np.ix_(entries, entries)] / np.outer(errors, errors),
        )
        if inference.method == "formula" or df == 0:
            return statistic, df, float(chi2_sf(statistic, df)[0])
        # The covariance comes from a few resamples, so the statistic is Hotelling's.
        if 2 * len(entries) > self.n_resamples:
            raise ValueError(
                f"A test of {len(entries)} loadings needs n_resamples >= {2 * len(entries)}."
            )
        left = self.n_resamples - df
        f = statistic * left / (df * (self.n_resamples - 1))
        return statistic, df, float(special.fdtrc(df, left, f))
