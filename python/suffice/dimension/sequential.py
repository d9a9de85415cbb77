"""Sequential tests of the dimension."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.chi_square import chi2_sf, matched_chi2_sf
from suffice.context.study import Study
from suffice.dimension.bura_yang import judge_remainders, kernel_remainders
from suffice.dimension.likelihood import has_likelihood, likelihoods
from suffice.dimension.mean_rank import mean_rank_tests, targets_mean
from suffice.dimension.permutation import permuted_tails
from suffice.dimension.results import DimensionTest
from suffice.dimension.spectral import tail_sums
from suffice.formula import Formula
from suffice.inverse import CumulativeSlicing
from suffice.reduction.base import BaseReduction


def dimension_test(
    estimator: BaseReduction | Formula,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    method: str | None = None,
    level: float = 0.05,
    max_dimension: int | None = None,
    n_resamples: int = 999,
    sample_weight: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> DimensionTest:
    """Test d = k against d > k for k = 0, 1, ..., where d is the dimension the method can see.

    Parameters
    ----------
    estimator : a reduction, fitted or not
        It is refitted to X and y, whatever its ``n_components``, and is not changed.
    X, y, sample_weight
        As for ``fit``.
    method : str, optional
        - "weighted_chi2", the default: valid for non-normal X and heteroscedastic y.
        - "chi2": the classical test, for normal X.
        - "bura_yang_weighted", "bura_yang_wald": with the plug-in covariance of the kernel.
        - "permutation": assumes that the trailing scores are independent of the leading ones. It
          is the default, and the only test, with shrinkage.
        - "likelihood_ratio": where the estimator has a likelihood.
        - "corrected_chi2": the default where the estimator has a chi-square test of its own, as
          `IRE` has. Its p-value allows for a small sample, and that of "chi2" does not.

        A variant of a classical method has that method's asymptotic tests.
    level : float
        The level at which ``dimension`` is read off.
    max_dimension : int, optional
        The last k to test. By default it is 9, or 3 where each test is costly, and more while all
        are rejected; but never past what the method can find.
    n_resamples : int
        The permutations for each k. The smallest p-value is ``1 / (n_resamples + 1)``.
    random_state : int or generator, optional
        Seeds the permutations; the result is the same on any number of threads.
    progress : bool
        Show a progress bar for the permutations.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 1000, random_state=0)
    >>> suffice.dimension_test(suffice.SIR(), data.X, data.y).dimension
    2
    """
    study = Study(estimator, X, y, sample_weight, random_state, progress)
    return run_tests(
        study,
        method,
        params.probability("level", level),
        None if max_dimension is None else params.count("max_dimension", max_dimension, 0),
        params.count("n_resamples", n_resamples),
    )


def has_test(study: Study) -> bool:
    """Whether any test applies."""
    own = study.estimator.offers().dimension_tests is not None
    return own or study.classical.is_moment_fit or targets_mean(study)


def run_tests(
    study: Study, method: str | None, level: float, max_dimension: int | None, n_resamples: int
) -> DimensionTest:
    """`dimension_test` for checked arguments."""
    classical, own = study.classical, study.estimator.offers().dimension_tests is not None
    plain, cumulative = classical.has_theory, isinstance(classical.estimator, CumulativeSlicing)
    permuted = study if study.is_moment_fit else classical
    # Whether each test applies, how many k it takes at first, and the test of the first `count`.
    tests: dict[str, tuple[bool, int, Callable[[int], tuple[Array, ...]]]] = {
        "weighted_chi2": (True, 4, partial(mean_rank_tests, study))
        if targets_mean(study)
        else (
            plain,
            10 if len(study.rows.y) <= 10_000 else 4,
            partial(_weighted_chi2, classical),
        ),
        "corrected_chi2": (own, 4, partial(_own_chi2, study, corrected=True)),
        "chi2": (True, 4, partial(_own_chi2, study, corrected=False))
        if own
        else (plain and not cumulative, 10, partial(_chi2, classical)),
        "bura_yang_weighted": (plain, 4, partial(_bura_yang, classical, weighted=True)),
        "bura_yang_wald": (plain, 4, partial(_bura_yang, classical, weighted=False)),
        "permutation": (
            permuted.is_moment_fit,
            4,
            partial(_permutation, permuted, n_resamples=n_resamples),
        ),
        "likelihood_ratio": (
            has_likelihood(study),
            10 if study.is_moment_fit else 4,
            partial(_likelihood_ratio, study),
        ),
    }
    if method is None:
        usual = "permutation" if permuted.is_moment_fit and not plain else "weighted_chi2"
        method = "corrected_chi2" if own else usual
    if not has_test(study):
        raise ValueError(
            f"A sequential test of dimension does not apply to {study.name}. Use select_dimension "
            "instead, or sufficiency_test to see whether its scores miss anything."
        )
    study.require("method", method, {name: test[0] for name, test in tests.items()})
    _, count, test = tests[method]
    if max_dimension is not None:
        count = max_dimension + 1
    while True:
        statistic, df, p_value = test(count)
        result = DimensionTest(statistic, df, p_value, method, level)
        if max_dimension is not None or result.dimension < count:
            return result
        count *= 2


def _weighted_chi2(study: Study, count: int) -> tuple[Array, ...]:
    tests = study.analysis.tail_tests(count)
    mean, variance = study.analysis.tail_null(tests)
    return tests.statistic, tests.freedom, matched_chi2_sf(tests.tested, mean, variance)


def _chi2(study: Study, count: int) -> tuple[Array, ...]:
    tests = study.analysis.tail_tests(count)
    return tests.statistic, tests.freedom, chi2_sf(tests.statistic, tests.freedom)


def _own_chi2(study: Study, count: int, *, corrected: bool) -> tuple[Array, ...]:
    statistic, df, for_small_samples = study.estimator.offers().dimension_tests(study.rows, count)
    return statistic, df, chi2_sf(for_small_samples if corrected else statistic, df)


def _bura_yang(study: Study, count: int, *, weighted: bool) -> tuple[Array, ...]:
    remainders = kernel_remainders(study, study.analysis.tail_tests(count))
    return judge_remainders(remainders, weighted=weighted)


def _permutation(study: Study, count: int, *, n_resamples: int) -> tuple[Array, ...]:
    analysis = study.analysis
    count = min(count, analysis.most_directions, int(analysis.size) - 1)
    observed = tail_sums(analysis.strengths)[:count]
    permuted = permuted_tails(study, count, n_resamples, study.seed)[0]
    # A permutation that changes nothing gives the same value up to rounding, and must count.
    reached = np.sum(permuted >= observed[:, None] * (1 - 1e-9) - 1e-14, axis=1)
    return analysis.size * observed, np.full(count, np.nan), (1 + reached) / (1 + n_resamples)


def _likelihood_ratio(study: Study, count: int) -> tuple[Array, ...]:
    log_likelihood, parameters = likelihoods(study, count)
    statistic = 2 * (log_likelihood[-1] - log_likelihood[:-1])[:count]
    df = (parameters[-1] - parameters[:-1])[:count]
    return statistic, df, chi2_sf(statistic, df)
