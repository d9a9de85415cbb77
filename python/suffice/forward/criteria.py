"""Estimators that optimise a leave-one-out kernel criterion over subspaces.

Up to 1,000 rows they optimise it over all pairs of rows. With more, they solve its score equation
with the linear-time smoother.
"""

from typing import Any

from numpy.typing import ArrayLike

from suffice import _core
from suffice._runtime import params
from suffice.forward._base import ForwardReduction, Method
from suffice.reduction.offers import Offers
from suffice.validation import CV


class SemiparametricLeastSquares(ForwardReduction):
    """The index with the least leave-one-out error of a kernel regression of y.

    It estimates the central mean subspace.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    max_components : int
        The largest dimension that "auto" tries.
    cv : int, splitter or list of (train, test) pairs
        What "auto" holds out. The directions are found anew without those rows. A number of folds
        keeps copies and groups whole, and folds are taken until they hold 1,600 units.
    shrinkage : int, "auto" or None
        Keep the directions within this many leading principal components of the standardised
        columns. "auto" chooses the number by held-out loss. It helps when columns are many or
        strongly correlated, and allows more columns than rows.
    bandwidth : float or "auto"
        The kernel's width in standard deviations of the scores. "auto" chooses one for each
        direction by leave-one-out error.
    init : array of shape (d, n_features), optional
        Directions to start from, in X's units. They replace the search among starts, and d is then
        the dimension.
    warm_start : bool
        Start from the last fit's ``components_``, if their shape still applies.
    max_iter : int
        The most steps on the full data.
    tol : float
        Stop when a step is this fraction of the estimate's own standard error.
    progress : bool
        Show a progress bar.
    random_state : int, RandomState or None
        Seeds the folds, and the subsamples on which a fit to 2,000 rows or more starts.

    References
    ----------
    Ichimura (1993), Semiparametric least squares (SLS) and weighted SLS estimation of single-index
    models, Journal of Econometrics 58.

    Examples
    --------
    >>> from suffice import SemiparametricLeastSquares, datasets, subspace_distance
    >>> data = datasets.make_dataset("curved_sine", 500, random_state=0)
    >>> model = SemiparametricLeastSquares().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (1, True)
    """

    def offers(self) -> Offers:
        return super().offers().but(target="mean")

    def _method(self) -> Method:
        return _core.fit_semiparametric_least_squares, ()


class KullbackLeibler(ForwardReduction):
    """The index that has the most mutual information with y, for the central subspace.

    y is one column of numbers or labels.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    sequential : bool
        Find one direction at a time, each the most informative alone among those whose scores are
        uncorrelated with the earlier ones. This needs the linearity condition on X.
    max_components : int
        The largest dimension that "auto" tries.
    cv : int, splitter or list of (train, test) pairs
        What "auto" holds out. The directions are found anew without those rows. A number of folds
        keeps copies and groups whole, and folds are taken until they hold 1,600 units.
    shrinkage : int, "auto" or None
        Keep the directions within this many leading principal components of the standardised
        columns. "auto" chooses the number by held-out loss. It helps when columns are many or
        strongly correlated, and allows more columns than rows.
    bandwidth : float or "auto"
        The kernel's width in standard deviations of the scores. "auto" chooses one for each
        direction by leave-one-out error.
    init : array of shape (d, n_features), optional
        Directions to start from, in X's units. They replace the search among starts, and d is then
        the dimension.
    warm_start : bool
        Start from the last fit's ``components_``, if their shape still applies.
    max_iter : int
        The most steps on the full data.
    tol : float
        Stop when a step is this fraction of the estimate's own standard error.
    progress : bool
        Show a progress bar.
    random_state : int, RandomState or None
        Seeds the folds, and the subsamples on which a fit to 2,000 rows or more starts.

    References
    ----------
    Yin & Cook (2005), Direction estimation in single-index regressions, Biometrika 92.
    Yin, Li & Cook (2008), Successive direction extraction for estimating the central subspace in a
    multiple-index regression, Journal of Multivariate Analysis 99.

    Examples
    --------
    >>> from suffice import KullbackLeibler, datasets, subspace_distance
    >>> data = datasets.make_dataset("squares", 2000, random_state=0)
    >>> model = KullbackLeibler().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (2, True)
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        sequential: bool = False,
        max_components: int = 6,
        cv: CV = 5,
        shrinkage: int | str | None = None,
        bandwidth: float | str = "auto",
        init: ArrayLike | None = None,
        warm_start: bool = False,
        max_iter: int = 100,
        tol: float = 0.05,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            n_components,
            max_components=max_components,
            cv=cv,
            shrinkage=shrinkage,
            bandwidth=bandwidth,
            init=init,
            warm_start=warm_start,
            max_iter=max_iter,
            tol=tol,
            progress=progress,
            random_state=random_state,
        )
        self.sequential = sequential

    def offers(self) -> Offers:
        return super().offers().but(multi_output=False)

    def _method(self) -> Method:
        return _core.fit_kullback_leibler, (params.flag("sequential", self.sequential),)


class KernelDiscriminant(ForwardReduction):
    """The index on which kernel densities separate the classes best.

    Every distinct y is a class. Unlike linear discriminant analysis it can find more directions
    than there are classes.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    max_components : int
        The largest dimension that "auto" tries.
    cv : int, splitter or list of (train, test) pairs
        What "auto" holds out. The directions are found anew without those rows. A number of folds
        keeps copies and groups whole, and folds are taken until they hold 1,600 units.
    shrinkage : int, "auto" or None
        Keep the directions within this many leading principal components of the standardised
        columns. "auto" chooses the number by held-out loss. It helps when columns are many or
        strongly correlated, and allows more columns than rows.
    bandwidth : float or "auto"
        The kernel's width in standard deviations of the scores. "auto" chooses one for each
        direction by leave-one-out error.
    init : array of shape (d, n_features), optional
        Directions to start from, in X's units. They replace the search among starts, and d is then
        the dimension.
    warm_start : bool
        Start from the last fit's ``components_``, if their shape still applies.
    max_iter : int
        The most steps on the full data.
    tol : float
        Stop when a step is this fraction of the estimate's own standard error.
    progress : bool
        Show a progress bar.
    random_state : int, RandomState or None
        Seeds the folds, and the subsamples on which a fit to 2,000 rows or more starts.

    References
    ----------
    Hernandez & Velilla (2005), Dimension reduction in nonparametric kernel discriminant analysis,
    Journal of Computational and Graphical Statistics 14.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import KernelDiscriminant
    >>> X = np.random.default_rng(0).standard_normal((500, 6))
    >>> ring = np.where(np.hypot(X[:, 0], X[:, 1]) < 1.2, "inner", "outer")
    >>> KernelDiscriminant().fit(X, ring).dimension_
    2
    """

    def offers(self) -> Offers:
        return super().offers().but(multi_output=False)

    def _method(self) -> Method:
        return _core.fit_kernel_discriminant, ()
