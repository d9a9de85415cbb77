"""Empirical-likelihood confidence regions for a single index."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from suffice._data.inputs import Array, read_numbers
from suffice._runtime import params
from suffice._runtime.result import Result
from suffice.context import Context
from suffice.inference.intervals import infer_loadings
from suffice.reduction.loadings import Inference
from suffice.validation import warn_of_dependent_rows

# Where a loading's statistic is evaluated, in half-widths of its Wald interval.
_PATH = np.array([0.0, 0.5, 0.8, 1.0, 1.25, 1.6, 2.2, 4.0])


@dataclass(frozen=True, repr=False, eq=False)
class LikelihoodRegion(Result):
    """The directions that empirical likelihood does not reject.

    Each method takes one direction in X's units, at any scale, or an array with one in each row.
    A call refits the estimator, so many directions are quicker together. The region refers to the
    rows that it was made from, which must not be changed.

    Attributes
    ----------
    estimate, lower, upper : ndarray of shape (1, n_features)
        The loadings, with 1 at the pivot, and an interval for each alone. It need not be symmetric,
        and is infinite where it reaches beyond four times the Wald interval.
    df : int
        The number of free loadings.
    threshold : float
        The region is where ``statistic`` is at most this.
    level : float
        The coverage of the region, and of each interval.
    """

    df: int
    level: float
    _size: float
    _wald: Inference
    _ratio: Callable[[Array], Array]

    def statistic(self, direction: ArrayLike) -> Any:
        """-2 log of the empirical likelihood ratio; infinite far from the estimate.

        Parameters
        ----------
        direction : array of shape (n_features,) or (k, n_features)
            In X's units, at any scale.

        Returns
        -------
        float or ndarray of shape (k,)
            One for each direction.
        """
        given = read_numbers(direction, "direction").astype(np.float64)
        values = self._ratio(np.atleast_2d(given))
        return values if given.ndim == 2 else float(values[0])

    def p_value(self, direction: ArrayLike) -> Any:
        """The p-value of the test that this is the true direction.

        Parameters
        ----------
        direction : array of shape (n_features,) or (k, n_features)
            In X's units, at any scale.

        Returns
        -------
        float or ndarray of shape (k,)
            One for each direction.
        """
        return special.fdtrc(self.df, self._left, self.statistic(direction) / self._unit)

    def contains(self, direction: ArrayLike) -> Any:
        """Whether the direction lies in the region.

        Parameters
        ----------
        direction : array of shape (n_features,) or (k, n_features)
            In X's units, at any scale.

        Returns
        -------
        bool or ndarray of shape (k,)
            One for each direction.
        """
        return self.statistic(direction) <= self.threshold

    @property
    def threshold(self) -> float:
        return float(special.fdtri(self.df, self._left, self.level) * self._unit)

    @property
    def estimate(self) -> Array:
        return self._wald.estimate

    @property
    def lower(self) -> Array:
        return np.asarray(self._limits[0])

    @property
    def upper(self) -> Array:
        return np.asarray(self._limits[1])

    # Hotelling's distribution, which tends to the chi-square and covers better on few rows.
    @property
    def _left(self) -> float:
        return max(self._size - self.df, 1)

    @property
    def _unit(self) -> float:
        return self.df * (self._size - 1) / self._left

    @cached_property
    def _limits(self) -> Array:
        """Along each path the other loadings take their best values, to first order."""
        wald, reach = self._wald, special.ndtri((1 + self.level) / 2)
        errors = wald.std_error[0]
        free = np.flatnonzero(errors)
        moves = reach * wald.covariance[free] / errors[free, None]
        points = wald.estimate[0] + np.einsum("s,jp,t->sjtp", [-1, 1], moves, _PATH[1:])
        roots = np.sqrt(self._ratio(points.reshape(-1, len(errors)))).reshape(points.shape[:3])
        limits = np.array([wald.estimate, wald.estimate])
        for side, k in np.ndindex(roots.shape[:2]):
            rising = np.maximum.accumulate(np.r_[0, roots[side, k].clip(max=1e6)])
            widths = np.interp(reach, rising, _PATH, right=np.inf)
            limits[side, 0, free[k]] += (2 * side - 1) * widths * reach * errors[free[k]]
        return limits

    def _heading(self) -> list[str]:
        return [
            f"Loadings with {100 * self.level:g}% empirical-likelihood intervals",
            f"Pivot: {self._wald.feature_names[self._wald.pivots[0]]}",
            f"Joint region: statistic at most {self.threshold:.4g} ({self.df} free loadings)",
        ]

    def _columns(self) -> dict[str, Any]:
        values = {name: getattr(self, name)[0] for name in ("estimate", "lower", "upper")}
        return {"feature": self._wald.feature_names, **values}


def empirical_likelihood(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pivots: Sequence[int | str] | None = None,
    level: float = 0.95,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> LikelihoodRegion:
    """A confidence region for a single index, whose shape comes from the data.

    The equation is smoothed anew at each direction tested, and no covariance is estimated.

    Parameters
    ----------
    estimator : Semiparametric or EfficientScore, or a model that holds one
        As in `infer`. Its dimension must be 1.
    X, y : array or frame
        As for ``fit``. A formula needs no y.
    pivots : list of one position or name, optional
        The column whose loading is 1 in the intervals. The region does not depend on it.
    level : float
        The coverage of the region.
    sample_weight, groups : array of shape (n_samples,), optional
        As for ``fit``.

    Returns
    -------
    LikelihoodRegion
        It tests any direction, and has an interval for each loading.

    References
    ----------
    Zhu & Xue (2006), Empirical likelihood confidence regions in a partially linear single-index
    model, JRSS B 68.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 500, 6, random_state=0)
    >>> region = suffice.empirical_likelihood(suffice.EfficientScore(1), data.X, data.y)
    >>> region.contains(data.basis[0]), region.contains([1, 0, 0, 0, 0, 0])
    (True, False)
    """
    context = Context.of(estimator, X, y, sample_weight, groups)
    warn_of_dependent_rows(context.rows)
    level = params.probability("level", level)
    if context.offers.likelihood_ratio is None:
        raise ValueError(
            "Empirical likelihood needs Semiparametric or EfficientScore, with both factors "
            f"centred, but the estimator is {estimator!r}."
        )
    fit = context.estimate
    if fit.dimension != 1 or fit.rank < 2:
        raise ValueError(
            "Empirical likelihood is for a single index of several columns, but the dimension is "
            f"{fit.dimension} and X has rank {fit.rank}. Set n_components=1, or use infer."
        )
    chosen = None if pivots is None else params.columns("pivots", pivots, context.names)
    wald = infer_loadings(context, chosen, level, "formula", 0)
    ratio = partial(context.offers.likelihood_ratio, context.rows)
    return LikelihoodRegion(fit.rank - 1, level, context.size, wald, ratio)
