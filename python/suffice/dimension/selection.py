"""Choosing the dimension by one criterion, or by all that apply."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.context.resampling import bootstrap
from suffice.context.study import Study
from suffice.dimension import spectral
from suffice.dimension.cross_validation import can_cross_validate, cross_validate
from suffice.dimension.likelihood import has_likelihood, likelihoods
from suffice.dimension.permutation import permuted_tails
from suffice.dimension.results import DimensionComparison, DimensionSelection
from suffice.dimension.sequential import has_test, run_tests
from suffice.formula import Formula
from suffice.forward import AverageDerivative
from suffice.reduction.base import BaseReduction

Choice = tuple[int, Array]

_NOISE_PERMUTATIONS = 16
_MOST_INDEX = 12  # that the smoother takes
_MOST_SMOOTHED = 5  # dimensions to try by default when each needs a smoother
_NOISE_COSINE = 0.7  # about the cosine between a direction of noise and its resampled self


def select_dimension(
    estimator: BaseReduction | Formula,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    criterion: str | Sequence[str] = "all",
    max_dimension: int | None = None,
    n_resamples: int = 200,
    sample_weight: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> DimensionSelection | DimensionComparison:
    """Choose the dimension by a criterion, or compare several.

    Parameters
    ----------
    estimator : a reduction, fitted or not
        It is refitted to X and y, whatever its ``n_components``, and is not changed.
    X, y, sample_weight
        As for ``fit``.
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
    random_state : int or generator, optional
        Seeds the resamples and folds; the result is the same on any number of threads.
    progress : bool
        Show progress bars.

    Returns
    -------
    DimensionSelection for one criterion; DimensionComparison for "all" or a list.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("squares", 1000, random_state=0)
    >>> suffice.select_dimension(suffice.SAVE(), data.X, data.y, criterion="bic").dimension
    2
    """
    study = Study(estimator, X, y, sample_weight, random_state, progress)
    selector = _Selector(
        study,
        None if max_dimension is None else params.count("max_dimension", max_dimension),
        params.count("n_resamples", n_resamples, 2),
    )
    criteria = selector.criteria()
    applies = {name: does for name, (does, _) in criteria.items()}

    def select(name: str) -> DimensionSelection:
        return DimensionSelection(name, *criteria[name][1]())

    if isinstance(criterion, str) and criterion == "all":
        criterion = [name for name in applies if applies[name]]
    if isinstance(criterion, str) or not np.iterable(criterion) or not len(criterion):
        return select(study.require("criterion", criterion, applies))
    names = [study.require("criterion", name, applies) for name in criterion]
    return DimensionComparison({name: select(name) for name in names})


def _lowest(scores: Array) -> Choice:
    return int(np.nanargmin(scores)), scores


class _Selector:
    """The criteria, with the work that they share."""

    def __init__(self, study: Study, max_dimension: int | None, n_resamples: int) -> None:
        self.study, self.max_dimension, self.n_resamples = study, max_dimension, n_resamples
        rank = study.rank
        most = study.analysis.most_directions if study.is_moment_fit else rank
        usual = rank if rank <= 10 else max(9, int(rank / np.log(rank)))
        if not study.is_moment_fit:
            most = min(most, 1 if isinstance(study.estimator, AverageDerivative) else _MOST_INDEX)
        self.limit = min(most, max_dimension or usual)
        # The whole space has no spread, and no eigenvalue after it.
        self.proper_limit = max(min(self.limit, rank - 1), 1)

    def criteria(self) -> dict[str, tuple[bool, Callable[[], Choice]]]:
        """Whether each applies, and how to compute it."""
        kernel, likelihood = self.study.is_moment_fit, has_likelihood(self.study)
        spread = self.study.rank > 1
        return {
            "test": (has_test(self.study), self.test),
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
            "cv": (can_cross_validate(self.study), lambda: self.cross_validation),
            "aic": (likelihood, partial(self.information, 2)),
            "likelihood_bic": (likelihood, partial(self.information, np.log(self.study.size))),
        }

    @cached_property
    def spectrum(self) -> tuple[Array, float]:
        """The strengths, and the largest that noise would give, both in the units of SIR.

        The published penalties suit SIR. Another kernel is rescaled so that its noise, measured by
        permuting y, is the same.
        """
        analysis = self.study.analysis
        strengths = np.append(analysis.strengths, np.zeros(analysis.rank))[: analysis.rank]
        if analysis.kernel == _core.Kernel.sir and self.study.is_plain_moment_fit:
            return strengths, spectral.sir_noise(analysis.rank, analysis.size, analysis.n_slices)
        largest = permuted_tails(self.study, 1, _NOISE_PERMUTATIONS, 0)[1]
        noise = spectral.sir_noise(analysis.rank, analysis.size, 10)
        return strengths * noise / max(largest.mean() + largest.std(), 1e-300), noise

    @cached_property
    def agreement(self) -> tuple[Array, Array]:
        """Vector and squared trace correlations with the estimate, by resample and k = 1, 2, ..."""
        study, limit = self.study, self.proper_limit

        def compare(estimate: Array) -> tuple[Array, Array]:
            resampled = bootstrap(study, estimate, self.n_resamples)
            return _core.nested_agreement(np.concatenate(resampled), estimate, study.metric)

        if study.is_moment_fit:
            return compare(study.analysis.axes(limit) @ study.analysis.whitener.T)
        if self.max_dimension is None:  # fits of noise are slow, so one of them must do
            found = (
                self.cross_validation[0]
                if can_cross_validate(study)
                else study.fit("auto").dimension_
            )
            limit = min(limit, found + 1)
        each = [compare(study.fit(1).components_)]
        with suppress(_core.InsufficientDataError):  # the method finds no more directions
            each.extend(compare(study.fit(k).components_) for k in range(2, limit + 1))
        q, r2 = (np.column_stack([pair[i][:, -1] for pair in each]) for i in range(2))
        return q, r2

    def test(self) -> Choice:
        last = None if self.max_dimension is None else self.max_dimension - 1
        result = run_tests(self.study, None, 0.05, last, self.n_resamples)
        return result.dimension, result.p_value

    def from_spectrum(
        self, criterion: Callable[[Array, float, int, float], Array], limit: int
    ) -> Choice:
        strengths, noise = self.spectrum
        return _lowest(criterion(strengths, self.study.size, limit, noise))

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
        return cross_validate(
            self.study, min(self.limit, self.max_dimension or _MOST_SMOOTHED, _MOST_INDEX)
        )

    def information(self, penalty: float) -> Choice:
        log_likelihood, parameters = likelihoods(self.study, self.limit + 1)
        return _lowest((penalty * parameters - 2 * log_likelihood)[: self.limit + 1])
