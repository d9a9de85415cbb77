"""Sequential tests of the dimension."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.chi_square import chi2_sf, matched_chi2_sf
from suffice.context import Context
from suffice.context.routes import can_smooth, conditions_in_doubt
from suffice.context.splitting import before_selection, needs_split, split
from suffice.dimension.bura_yang import judge_remainders, kernel_remainders
from suffice.dimension.likelihood import has_likelihood, likelihoods
from suffice.dimension.mean_rank import mean_rank_tests, targets_mean
from suffice.dimension.permutation import permuted_tails
from suffice.dimension.residuals import residual_tests
from suffice.dimension.results import DimensionTest
from suffice.dimension.spectral import tail_sums
from suffice.validation import warn_of_dependent_rows


def dimension_test(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    method: str | None = None,
    level: float = 0.05,
    max_dimension: int | None = None,
    n_resamples: int = 999,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> DimensionTest:
    """Test d = k against d > k for k = 0, 1, ..., where d is the dimension the method can see.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        It is refitted to X and y, whatever its ``n_components``, and is not changed.
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,), optional
        The response. A formula needs none.
    method : str, optional
        By default, the method's own test if its conditions on X hold, and otherwise "residuals".

        - "residuals": whether k directions of a forward fit leave anything of y to explain. It
          assumes nothing of X, and applies to any method.
        - "weighted_chi2": the own test of a moment method, which allows for heteroscedastic y.
        - "chi2": the classical test, for normal X.
        - "bura_yang_weighted", "bura_yang_wald": with the plug-in covariance of the kernel.
        - "permutation": assumes that the trailing scores are independent of the leading ones. It
          is the own test of a method with shrinkage.
        - "likelihood_ratio": where the estimator has a likelihood.
        - "corrected_chi2": where the estimator has a chi-square test of its own, as
          `IRE` has. Its p-value allows for a small sample, and that of "chi2" does not.

        A variant of a classical method has that method's asymptotic tests.
    level : float
        The level at which ``dimension`` is read off.
    max_dimension : int, optional
        The last k to test. By default it is 9, or 2 or 3 where tests are costly, and more while
        all are rejected; but never past what the method can find. "residuals" stops at the first
        k that is not rejected, and at the latest at 4 or at a forward fit's own dimension. A later
        k, up to 2, is then given the p-value 1.
    n_resamples : int
        The permutations for each k. The smallest p-value is ``1 / (n_resamples + 1)``.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.
    groups : array of shape (n_samples,), optional
        Rows that share a label, such as a patient's, are not taken to be independent.
    random_state : int or generator, optional
        Seeds the permutations; the result is the same on any number of threads.
    progress : bool
        Show a progress bar for the permutations.

    Returns
    -------
    DimensionTest
        A p-value for each k, and the first k that is not rejected.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 1000, random_state=0)
    >>> suffice.dimension_test(suffice.SIR(), data.X, data.y).dimension
    2
    """
    context = Context.of(estimator, X, y, sample_weight, groups, random_state, progress)
    warn_of_dependent_rows(context.rows)
    context = before_selection(context)
    if method in (None, "residuals") and needs_split(context):
        context, method = split(context)[0], "residuals"
    return run_tests(
        context,
        method,
        params.probability("level", level),
        None if max_dimension is None else params.count("max_dimension", max_dimension, 0),
        params.count("n_resamples", n_resamples),
    )


Test = Callable[[int], tuple[Array, ...]]


def available_tests(
    context: Context, n_resamples: int, last: int | None = None, level: float = 1
) -> dict[str, tuple[int, Test] | None]:
    """Each test that applies, the method's own first: how many k it takes at first, and itself."""
    classical, own = context.classical, context.offers.dimension_tests is not None
    plain, permuted = classical.has_theory, context if context.is_moment_fit else classical
    # A sum over thresholds has no chi-square limit.
    chi2 = plain and not classical.analysis.kernel.startswith("cumulative")

    def where(applies: bool, count: int, test: Any, *given: Any, **named: Any) -> Any:
        return (count, partial(test, *given, **named)) if applies else None

    by_mean = not (own or permuted.is_moment_fit) and targets_mean(context)
    return {
        "corrected_chi2": where(own, 4, _own_chi2, context, corrected=True),
        "weighted_chi2": where(by_mean, 4, mean_rank_tests, context)
        or where(plain, 10 if len(context.rows.y) <= 10_000 else 4, _weighted_chi2, classical),
        "permutation": where(permuted.is_moment_fit, 4, _permutation, permuted, n_resamples),
        "residuals": where(can_smooth(context, 1), 3, _residuals, context, last, level),
        "chi2": where(own, 4, _own_chi2, context, corrected=False)
        or where(chi2, 10, _chi2, classical),
        "bura_yang_weighted": where(plain, 4, _bura_yang, classical, weighted=True),
        "bura_yang_wald": where(plain, 4, _bura_yang, classical, weighted=False),
        "likelihood_ratio": where(
            has_likelihood(context), 10 if context.is_moment_fit else 4, _likelihood_ratio, context
        ),
    }


def run_tests(
    context: Context, method: str | None, level: float, max_dimension: int | None, n_resamples: int
) -> DimensionTest:
    """`dimension_test` for checked arguments."""
    tests = available_tests(context, n_resamples, max_dimension, level)
    usable = {name: test for name, test in tests.items() if test}
    if not usable:
        raise ValueError(
            f"A sequential test of dimension does not apply to {context.name} on "
            f"{context.size:,.0f} rows of {len(context.names):,} columns. Use select_dimension "
            "instead, or sufficiency_test to see whether its scores miss anything."
        )
    if method is None:
        method = "residuals" if conditions_in_doubt(context) else next(iter(usable))
    count, test = usable[context.require("method", method, {k: k in usable for k in tests})]
    if max_dimension is not None:
        count = max_dimension + 1
    while True:
        statistic, df, p_value = test(count)
        result = DimensionTest(statistic, df, p_value, method, level)
        if max_dimension is not None or result.dimension < count or method == "residuals":
            return result
        count *= 2


def _residuals(context: Context, last: int | None, level: float, count: int) -> tuple[Array, ...]:
    done: list[float] = []
    for _, p_value in residual_tests(context, last):
        done.append(p_value)
        # If k directions suffice then so do more, and those would be the slowest to fit.
        if last is None and p_value > level:
            done += [1.0] * (min(count, context.rank) - len(done))
            break
    p_values = np.array(done)
    return -2 * np.log(p_values.clip(1e-300)) + 0.0, np.full(len(done), np.nan), p_values


def _weighted_chi2(context: Context, count: int) -> tuple[Array, ...]:
    tests = context.analysis.tail_tests(count)
    mean, variance = context.analysis.tail_null(tests)
    return tests.statistic, tests.freedom, matched_chi2_sf(tests.tested, mean, variance)


def _chi2(context: Context, count: int) -> tuple[Array, ...]:
    tests = context.analysis.tail_tests(count)
    return tests.statistic, tests.freedom, chi2_sf(tests.statistic, tests.freedom)


def _own_chi2(context: Context, count: int, *, corrected: bool) -> tuple[Array, ...]:
    assert context.offers.dimension_tests is not None
    statistic, df, for_small_samples = context.offers.dimension_tests(context.rows, count)
    return statistic, df, chi2_sf(for_small_samples if corrected else statistic, df)


def _bura_yang(context: Context, count: int, *, weighted: bool) -> tuple[Array, ...]:
    remainders = kernel_remainders(context, context.analysis.tail_tests(count))
    return judge_remainders(remainders, weighted=weighted)


def _permutation(context: Context, n_resamples: int, count: int) -> tuple[Array, ...]:
    analysis = context.analysis
    count = min(count, analysis.most_directions, int(analysis.size) - 1)
    observed = tail_sums(analysis.strengths)[:count]
    permuted = permuted_tails(context, count, n_resamples, context.seed)[0]
    # A permutation that changes nothing gives the same value up to rounding, and must count.
    reached = np.sum(permuted >= observed[:, None] * (1 - 1e-9) - 1e-14, axis=1)
    return analysis.size * observed, np.full(count, np.nan), (1 + reached) / (1 + n_resamples)


def _likelihood_ratio(context: Context, count: int) -> tuple[Array, ...]:
    log_likelihood, parameters = likelihoods(context, count)
    statistic = 2 * (log_likelihood[-1] - log_likelihood[:-1])[:count]
    df = (parameters[-1] - parameters[:-1])[:count]
    return statistic, df, chi2_sf(statistic, df)
