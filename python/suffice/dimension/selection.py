"""Choosing the dimension by one criterion, or by all that apply."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.context import Context
from suffice.context.refits import resampled
from suffice.dimension import spectral
from suffice.dimension.likelihood import has_likelihood, likelihoods
from suffice.dimension.permutation import permuted_tails
from suffice.dimension.results import DimensionComparison, DimensionSelection
from suffice.dimension.sequential import available_tests, run_tests
from suffice.reduction.cross_validation import MOST_SCORES, cross_validate
from suffice.validation import CV, warn_of_dependent_rows

Choice = tuple[int, Array]

_NOISE_PERMUTATIONS = 16
_LEAST_ROWS = 20  # for cross-validation
_MOST_SMOOTHED = 5  # dimensions to try by default when each needs a smoother
_NOISE_COSINE = 0.7  # about the cosine between a direction of noise and its resampled self


def select_dimension(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    criterion: str | Sequence[str] = "all",
    max_dimension: int | None = None,
    n_resamples: int = 200,
    cv: CV = 5,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> DimensionSelection | DimensionComparison:
    """Choose the dimension by a criterion, or compare several.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        It is refitted to X and y, whatever its ``n_components``, and is not changed.
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,), optional
        The response. A formula needs none.
    criterion : str or list of str
        - "test": the default `dimension_test`, at level 0.05.
        - "bic", "scale_free_bic", "ratio", "sparse_eigen": from the eigenvalues.
        - "bootstrap" (Ye & Weiss), "bootstrap_trace" (Zhu & Zeng), "bootstrap_r2" (Ma & Zhu): from
          the spread of resampled subspaces.
        - "ladle": from both.
        - "cv": by the loss of a smoother on held-out rows.
        - "aic", "likelihood_bic": where the estimator has a likelihood.
        - "all": every one that applies.

        "scale_free_bic", "ratio" and the bootstrap distances cannot choose 0.
    max_dimension : int, optional
        The largest dimension to consider.
    n_resamples : int
        The number of bootstrap samples, which all criteria share.
    cv : int, splitter or list of splits
        The folds of "cv". A number of folds keeps groups and copies whole.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.
    groups : array of shape (n_samples,), optional
        Rows that share a label, such as a patient's, are not taken to be independent.
    random_state : int or generator, optional
        Seeds the resamples and folds; the result is the same on any number of threads.
    progress : bool
        Show progress bars.

    Returns
    -------
    DimensionSelection or DimensionComparison
        The first for one criterion, and the second for "all" or a list.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("squares", 1000, random_state=0)
    >>> suffice.select_dimension(suffice.SAVE(), data.X, data.y, criterion="bic").dimension
    2
    """
    context = Context.of(estimator, X, y, sample_weight, groups, random_state, progress)
    warn_of_dependent_rows(context.rows)
    return select(context, criterion, max_dimension, n_resamples, cv)


def select(
    context: Context, criterion: Any, max_dimension: int | None, n_resamples: int, cv: CV
) -> DimensionSelection | DimensionComparison:
    """`select_dimension` in a context."""
    selector = _Selector(
        context,
        None if max_dimension is None else params.count("max_dimension", max_dimension),
        params.count("n_resamples", n_resamples, 2),
        cv,
    )
    criteria = selector.criteria()
    applies = {name: does for name, (does, _) in criteria.items()}

    def by(name: str) -> DimensionSelection:
        return DimensionSelection(name, *criteria[name][1]())

    if isinstance(criterion, str) and criterion == "all":
        criterion = [name for name in applies if applies[name]]
    if isinstance(criterion, str) or not np.iterable(criterion) or not list(criterion):
        return by(context.require("criterion", criterion, applies))
    names = [context.require("criterion", name, applies) for name in criterion]
    return DimensionComparison({name: by(name) for name in names})


def _lowest(scores: Array) -> Choice:
    return int(np.nanargmin(scores)), scores


class _Selector:
    """The criteria, with the work that they share."""

    def __init__(
        self, context: Context, max_dimension: int | None, n_resamples: int, cv: CV
    ) -> None:
        self.context, self.max_dimension, self.n_resamples = context, max_dimension, n_resamples
        self.cv, rank = cv, context.rank
        most = context.analysis.most_directions if context.is_moment_fit else rank
        usual = rank if rank <= 10 else max(9, int(rank / np.log(rank)))
        if not context.is_moment_fit:
            most = min(most, context.offers.most_components or most, MOST_SCORES)
        self.limit = min(most, max_dimension or usual)
        # The whole space has no spread, and no eigenvalue after it.
        self.proper_limit = max(min(self.limit, rank - 1), 1)

        self.can_cross_validate = int(np.count_nonzero(context.weights)) >= _LEAST_ROWS

    def criteria(self) -> dict[str, tuple[bool, Callable[[], Choice]]]:
        """Whether each applies, and how to compute it."""
        kernel, likelihood = self.context.is_moment_fit, has_likelihood(self.context)
        spread = self.context.rank > 1
        return {
            "test": (any(available_tests(self.context, 1).values()), self.test),
            "bic": (kernel, partial(self.from_spectrum, spectral.bic, self.limit)),
            "scale_free_bic": (
                kernel,
                partial(self.from_spectrum, spectral.scale_free_bic, self.limit),
            ),
            "ratio": (kernel, partial(self.from_spectrum, spectral.ratio, self.proper_limit)),
            "sparse_eigen": (
                kernel,
                partial(self.from_spectrum, spectral.sparse_eigen, self.limit),
            ),
            "ladle": (kernel and spread, self.ladle),
            "bootstrap": (spread, partial(self.bootstrap, lambda q, r2: 1 - q)),
            "bootstrap_trace": (spread, partial(self.bootstrap, lambda q, r2: 1 - np.sqrt(r2))),
            "bootstrap_r2": (spread, partial(self.bootstrap, lambda q, r2: 1 - r2)),
            "cv": (self.can_cross_validate, lambda: self.cross_validation),
            "aic": (likelihood, partial(self.information, 2)),
            "likelihood_bic": (likelihood, partial(self.information, np.log(self.context.size))),
        }

    @cached_property
    def spectrum(self) -> tuple[Array, float]:
        """The strengths, and the largest that noise would give, both in the units of SIR.

        The published penalties suit SIR. Another kernel is rescaled so that its noise, measured by
        permuting y, is the same.
        """
        analysis = self.context.analysis
        strengths = np.append(analysis.strengths, np.zeros(analysis.rank))[: analysis.rank]
        if analysis.kernel == "sir" and self.context.is_plain_moment_fit:
            return strengths, spectral.sir_noise(analysis.rank, analysis.size, analysis.n_slices)
        largest = permuted_tails(self.context, 1, _NOISE_PERMUTATIONS, 0)[1]
        noise = spectral.sir_noise(analysis.rank, analysis.size, 10)
        return strengths * noise / max(largest.mean() + largest.std(), 1e-300), noise

    @cached_property
    def agreement(self) -> tuple[Array, Array]:
        """Vector and squared trace correlations with the estimate, by resample and k = 1, 2, ..."""
        context, limit = self.context, self.proper_limit

        def compare(estimate: Array) -> tuple[Array, Array]:
            bases = resampled(context, estimate, self.n_resamples, warm=False)[0]
            return _core.nested_agreement(np.concatenate(bases), estimate, context.metric)

        if context.is_moment_fit:
            return compare(context.analysis.axes(limit) @ context.analysis.whitener.T)
        if self.max_dimension is None:  # fits of noise are slow, so one of them must do
            found = self.cross_validation[0] if self.can_cross_validate else context.dimension
            limit = min(limit, found + 1)
        each = [compare(context.refit(1).components)]
        with suppress(_core.InsufficientDataError):  # the method finds no more directions
            each.extend(compare(context.refit(k).components) for k in range(2, limit + 1))
        q, r2 = (np.column_stack([pair[i][:, -1] for pair in each]) for i in range(2))
        return q, r2

    def test(self) -> Choice:
        last = None if self.max_dimension is None else self.max_dimension - 1
        result = run_tests(self.context, None, 0.05, last, self.n_resamples)
        return result.dimension, result.p_value

    def from_spectrum(
        self, criterion: Callable[[Array, float, int, float], Array], limit: int
    ) -> Choice:
        strengths, noise = self.spectrum
        return _lowest(criterion(strengths, self.context.size, limit, noise))

    def ladle(self) -> Choice:
        """Luo & Li (2016): eigenvalues are large below d, and eigenvectors vary above it."""
        spread = np.append(0.0, 1 - self.agreement[0].mean(axis=0))
        values = self.spectrum[0][: len(spread)]
        return _lowest(spread / (1 + spread.sum()) + values / (1 + values.sum()))

    def bootstrap(self, distance: Callable[[Array, Array], Array]) -> Choice:
        """The k before the mean distance rises most.

        Its minimum would be at 1 whenever the first direction is the strongest. The last k is
        compared with the same subspace plus a direction of noise.
        """
        q, r2 = self.agreement
        k = q.shape[1]
        q = np.column_stack([q, q[:, -1] * _NOISE_COSINE])
        r2 = np.column_stack([r2, (k * r2[:, -1] + _NOISE_COSINE**2) / (k + 1)])
        distances = distance(q, r2).mean(axis=0)
        return 1 + int(np.argmax(np.diff(distances))), np.append(np.nan, distances[:-1])

    @cached_property
    def cross_validation(self) -> Choice:
        context, limit = self.context, min(self.limit, self.max_dimension or _MOST_SMOOTHED)
        with context.monitor("folds") as monitor:
            reduce, rows = context.method.reduce, context.rows
            return cross_validate(
                reduce, context.offers, rows, limit, self.cv, context.seed, monitor
            )

    def information(self, penalty: float) -> Choice:
        log_likelihood, parameters = likelihoods(self.context, self.limit + 1)
        return _lowest((penalty * parameters - 2 * log_likelihood)[: self.limit + 1])
