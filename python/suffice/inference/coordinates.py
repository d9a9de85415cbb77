"""Tests that some predictors do not matter (Cook 2004), and backward elimination."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.result import Result
from suffice._runtime.threads import one_thread
from suffice.chi_square import chi2_sf
from suffice.context import Context
from suffice.context.routes import can_smooth, conditions_in_doubt, forward, is_normal
from suffice.context.splitting import before_selection, can_split, needs_split, split
from suffice.context.variables import blocks_of, read_features
from suffice.dimension.residuals import residual_tests
from suffice.inference.influence import has_formula
from suffice.inference.intervals import choose_method, errors_of
from suffice.inference.one_step import one_step
from suffice.inference.scores import ScoreTests
from suffice.inference.wald import WaldTests, score_test
from suffice.validation import warn_of_dependent_rows

_DIMENSION_LEVEL = 0.05
# A fit to all columns chases idle ones, which makes their Wald tests reject too often. So a search
# confirms a variable by the score test, unless it is this clear or has so many rows a loading.
_BEYOND_DOUBT, _MANY_ROWS = 1e-5, 2000


@dataclass(frozen=True, repr=False, eq=False)
class CoordinateTest(Result):
    """The test that some columns say nothing about y beyond what the others do.

    Attributes
    ----------
    features : list of int
        The positions of the columns tested.
    feature_names : list of str
        Their names.
    statistic : float
        Of the test.
    df : int
        The number of constraints tested. All but "weighted_chi2" refer to a chi-square with that
        many degrees of freedom, or to its form for small samples.
    p_value : float
        Small if the columns matter.
    dimension : int or None
        The dimension that was taken as given; None for the marginal test.
    method : {"weighted_chi2", "wald", "score", "split"}
        The test that was made.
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
        The positions of the columns.
    kept_names : list of str
        Their names. A factor is named once.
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
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    features: Sequence[int | str] | int | str = (),
    *,
    dimension: int | None = None,
    method: str | None = None,
    n_resamples: int = 200,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> CoordinateTest:
    """Test that ``features`` say nothing about y, as the method sees it, given the other columns.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        As in `infer`.
    X, y : array or frame
        As for ``fit``. A formula needs no y.
    features : positions, names or a boolean mask
        The columns to test together. A variable's name stands for all the columns made from it,
        such as a factor's dummies.
    dimension : int, optional
        Take the dimension as given, which gains power if it is right. By default a moment method
        makes the marginal test, which assumes none; any other estimator, and one with shrinkage,
        takes its own dimension as given.
    method : {"weighted_chi2", "wald", "score", "split"}, optional
        The classical test of a moment method; the Wald test of the method's own loadings; the
        semiparametric score test, which assumes nothing of X; or that test on the half of the rows
        that did not select the columns. The last two are the default where `infer` takes those
        routes, and "score" is for any X that is not normal. For an inverse method it finds the
        dimension itself.
    n_resamples : int
        The number of bootstrap samples, where the test needs them.
    sample_weight, groups : array of shape (n_samples,), optional
        As for ``fit``.
    random_state : int or generator, optional
        Seeds the bootstrap or the split.
    progress : bool
        Show a progress bar.

    Returns
    -------
    CoordinateTest
        The p-value, and the name of the test that gave it.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 500, random_state=0)
    >>> suffice.coordinate_test(suffice.SIR(), data.X, data.y, features=[1]).p_value < 0.001
    True
    """
    context = Context.of(estimator, X, y, sample_weight, groups, random_state, progress)
    warn_of_dependent_rows(context.rows)
    context = before_selection(context)
    columns = read_features(context, "features", features)
    if not columns:
        raise ValueError("features is empty. Give at least one column to test.")
    tester = _Tester(context, dimension, method, n_resamples, columns)
    return tester.test(columns, tester.columns)


def backward_elimination(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    level: float = 0.05,
    keep: Sequence[int | str] = (),
    dimension: int | None = None,
    method: str | None = None,
    n_resamples: int = 200,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> Elimination:
    """Drop the variable with the largest p-value given the rest, until all are at most ``level``.

    The columns made from one variable, such as a factor's dummies, stay or go together.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        As in `infer`.
    X, y : array or frame
        As for ``fit``. A formula needs no y.
    level : float
        A variable whose p-value is above this is dropped.
    keep : positions, names or a boolean mask
        Columns or variables that are never dropped.
    dimension : int, optional
        As in `coordinate_test`.
    method : {"weighted_chi2", "wald", "score", "split"}, optional
        As in `coordinate_test`. A split searches only among the columns that it selects.
    n_resamples : int
        The number of bootstrap samples, where the test needs them.
    sample_weight, groups : array of shape (n_samples,), optional
        As for ``fit``.
    random_state : int or generator, optional
        Seeds the bootstrap or the split.
    progress : bool
        Show a progress bar.

    Returns
    -------
    Elimination
        The columns that are kept, and the test by which each other one left.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 500, 5, random_state=0)
    >>> suffice.backward_elimination(suffice.SIR(), data.X, data.y, level=0.001).kept
    [0, 1]
    """
    context = Context.of(estimator, X, y, sample_weight, groups, random_state, progress)
    warn_of_dependent_rows(context.rows)
    context = before_selection(context)
    level, forced = params.probability("level", level), set(read_features(context, "keep", keep))
    tester = _Tester(context, dimension, method, n_resamples, sorted(forced))
    among = set(tester.columns)
    blocks = {name: [j for j in each if j in among] for name, each in blocks_of(context).items()}
    blocks = {name: each for name, each in blocks.items() if each}
    dropped: list[CoordinateTest] = []
    while True:
        kept = sorted(j for block in blocks.values() for j in block)
        most = len(kept) - (tester.dimension or 0)  # columns that can leave
        free = {k: each for k, each in blocks.items() if len(each) <= most and not forced & {*each}}
        weakest, tests = tester.weakest(free, kept, level)
        if weakest is None:
            return Elimination(kept, list(blocks), dropped, list(tests.values()))
        dropped.append(tests[weakest])
        del blocks[weakest]


class _Tester:
    """Chooses the test, and makes it for columns among those that are kept.

    ``columns`` are those that it can test: all of them, or after a split the selected and wanted.
    """

    def __init__(
        self,
        context: Context,
        dimension: int | None,
        method: str | None,
        n_resamples: int,
        wanted: list[int],
    ) -> None:
        self.columns = list(range(len(context.names)))
        self.is_split = needs_split(context) if method is None else method == "split"
        if self.is_split:
            context.require("method", "split", {"split": can_split(context)})
            (context, self.columns), method = split(context, wanted), "score"
        self.context, self.n_resamples = context, params.count("n_resamples", n_resamples, 10)
        d = None if dimension is None else params.count("dimension", dimension)
        own, theory = context.offers.coordinate_test, context.classical.has_theory
        if d is not None:
            theory = context.has_theory and not context.analysis.second_order
        applies = {
            "weighted_chi2": theory and not own,
            "wald": True,
            "score": can_smooth(context, d or 1),
            "split": can_split(context),
        }
        if method is not None:
            context.require("method", method, applies)
        elif conditions_in_doubt(context, d or 1):
            method = "score"
        elif own or theory:
            method = "wald" if own else "weighted_chi2"
        else:
            d = d or len(context.basis)
            # A fit to all columns chases idle ones, by more than its sandwich shows if X is uneven.
            uneven = can_smooth(context, d) and not is_normal(context)
            method = "score" if uneven or choose_method(context, d, None) == "score" else "wald"
        self.method, self.is_classical = (
            method,
            method == "weighted_chi2" or bool(method == "wald" and own),
        )
        self._start: Array | None = None
        if self.is_classical:
            if d is not None:
                context.refit(d)  # raises if the method cannot find so many
        elif d is None and method == "score" and context.offers.assumes_linearity:
            for self._start, p_value in residual_tests(context):
                d = len(self._start)
                if p_value > _DIMENSION_LEVEL:
                    break
        else:
            d = d or len(context.basis)
        self.dimension = d

    def weakest(
        self, blocks: dict[str, list[int]], kept: list[int], level: float
    ) -> tuple[str | None, dict[str, CoordinateTest]]:
        """The block that goes next, if any, with the tests that were made."""
        name, tests = self._plainly_idle(blocks, kept, level)
        if name is not None:
            return name, tests
        with one_thread("blas") if self.method == "score" else nullcontext():
            tests = {
                name: self.test(block, kept, name, quick=True) for name, block in blocks.items()
            }
        few = self.context.size < _MANY_ROWS * (self.dimension or 0) * len(self.columns)
        for name in sorted(tests, key=lambda name: tests[name].p_value)[::-1]:
            if self.method == "score" and few and _BEYOND_DOUBT < tests[name].p_value <= level:
                tests[name] = self.test(blocks[name], kept, name)
            if tests[name].p_value > level:
                return name, tests
        return None, tests

    def _plainly_idle(
        self, blocks: dict[str, list[int]], kept: list[int], level: float
    ) -> tuple[str | None, dict[str, CoordinateTest]]:
        """The weakest block with its test, if a part of many rows leaves no doubt that it goes."""
        if self.method != "weighted_chi2" or not blocks or not self._scores.has_rough_form:
            return None, {}

        def rough(name: str, reading: str) -> tuple[float, int, float]:
            others = [j for j in kept if j not in blocks[name]]
            return self._scores.test(others, kept, self.dimension, reading)

        with one_thread("blas"):
            name = max(reversed(blocks), key=lambda name: rough(name, "none")[2])
            test = CoordinateTest(
                blocks[name], [name], *rough(name, "few"), self.dimension, self.method
            )
        return (name, {name: test}) if test.p_value > 2 * level else (None, {})

    def test(
        self, columns: list[int], kept: list[int], name: str | None = None, *, quick: bool = False
    ) -> CoordinateTest:
        """That ``columns`` are idle, given that all but ``kept`` are.

        A ``quick`` test makes no new fit, and reads all of many rows only if it is in doubt.
        """
        d, position = self.dimension, {j: k for k, j in enumerate(self.columns)}
        tested, kept = [position[j] for j in columns], [position[j] for j in kept]
        others = [j for j in kept if j not in tested]
        places = [k for k, j in enumerate(kept) if j not in tested]
        if d is not None and len(others) < d and self._start is None and not self.is_split:
            raise ValueError(
                f"{d} directions cannot lie in the {len(others)} columns that features leaves."
            )
        if self.method == "score" and not (quick and d):
            near = self._near(d or 0)
            outcome = score_test(
                self._among(kept), places, d or 0, None if near is None else near[:, kept]
            )
        elif not self.is_classical:
            outcome = self._wald.test(others, kept)
        elif own := self.context.offers.coordinate_test:
            statistic, df, corrected = own(self._among(kept).rows, places, d)
            outcome = statistic, int(df), float(chi2_sf(corrected, df)[0])
        else:
            rough = quick and self._scores.has_rough_form
            outcome = self._scores.test(others, kept, d, "few" if rough else "all")
            if rough and outcome[2] > _BEYOND_DOUBT:
                outcome = self._scores.test(others, kept, d)
        names = [name] if name else [self.context.names[j] for j in tested]
        return CoordinateTest(
            columns, names, *outcome, d, "split" if self.is_split else self.method
        )

    def _near(self, d: int) -> Array | None:
        """The d directions of a forward fit, if there is one already."""
        context = self.context
        if self._start is None and context.parts and forward(context) is context:
            return context.basis if len(context.basis) == d else None
        return self._start

    @cached_property
    def _wald(self) -> WaldTests:
        context, d = self.context, self.dimension or 1
        if self._start is not None:
            start = forward(context).refit(d, start=self._start).components
            return WaldTests(context, one_step(context, start))
        formula = context.offers.covariance is not None or has_formula(context)
        route = "score" if self.method == "score" else "formula" if formula else "bootstrap"
        errors = errors_of(context, d, route, self.n_resamples)[0]
        return WaldTests(context, errors, self.n_resamples if route == "bootstrap" else None)

    @cached_property
    def _scores(self) -> ScoreTests:
        return ScoreTests(self.context if self.dimension else self.context.classical)

    def _among(self, kept: list[int]) -> Context:
        whole = len(kept) == len(self.context.names)
        return self.context if whole else self.context.of_columns(kept)
