"""Minimum average variance estimation and its relatives."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _core
from suffice._data.inputs import Rows
from suffice._runtime import params
from suffice.forward._base import Method, mean_or_central, target_options
from suffice.forward._blocks import BlockRefinedReduction
from suffice.reduction.offers import Offers, Sandwich
from suffice.reduction.value import Reduction
from suffice.validation import CV


def _sandwich(rows: Rows, fit: Reduction) -> Sandwich:
    loadings = _core.mave_loadings(rows, fit.components, fit.details["bandwidth_"].tolist())
    return Sandwich(loadings.pivots, loadings.estimate, loadings.covariance)


class MAVE(BlockRefinedReduction):
    """Minimum average variance estimation: the index on which a local linear fit of y is best.

    It finds every direction of the central mean subspace, with no condition on the distribution of
    X, in time linear in the number of rows. y is numeric, and may have several columns.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    target : {"mean", "variance", "moments", "central"}
        What the directions must retain of y given x: its mean, its variance, its first
        ``n_moments`` moments, or its whole distribution, as :class:`DMAVE` does.
    n_moments : int
        From 1 to 8, for ``target="moments"``.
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
    Xia, Tong, Li & Zhu (2002), An adaptive estimation of dimension reduction space, JRSS B 64.

    Examples
    --------
    >>> from suffice import MAVE, datasets, subspace_distance
    >>> data = datasets.make_dataset("rational", 2000, random_state=0)
    >>> model = MAVE().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (2, True)
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        target: str = "mean",
        n_moments: int = 2,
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
        self.target = target
        self.n_moments = n_moments

    def _method(self) -> Method:
        return _core.fit_mave, (target_options(self.target, self.n_moments),)

    def offers(self) -> Offers:
        covariance = _sandwich if self.target == "mean" and self.shrinkage is None else None
        return super().offers().but(target=mean_or_central(self.target), covariance=covariance)

    def _block_method(self) -> tuple[_core.BlockMethod, int] | None:
        methods = {"mean": _core.BlockMethod.mave, "central": _core.BlockMethod.dmave}
        return (methods[self.target], _core.AUTOMATIC) if self.target in methods else None


class DMAVE(BlockRefinedReduction):
    """MAVE of the conditional density of y, for the central subspace.

    It finds directions that act on the spread or shape of y as well as on its mean, and is
    unchanged by increasing transforms of y. y may be labels, or have several numeric columns.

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
    Xia (2007), A constructive approach to the estimation of dimension reduction directions, Annals
    of Statistics 35.

    Examples
    --------
    >>> from suffice import DMAVE, datasets, subspace_distance
    >>> data = datasets.make_dataset("mean_and_spread", 2000, random_state=0)
    >>> model = DMAVE().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (2, True)
    """

    def _method(self) -> Method:
        return _core.fit_dmave, ()

    def _block_method(self) -> tuple[_core.BlockMethod, int] | None:
        return _core.BlockMethod.dmave, _core.AUTOMATIC


class SlicedRegression(BlockRefinedReduction):
    """MAVE of the indicators of slices of y, for the central subspace.

    y may be labels, or have several numeric columns.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    n_slices : int or "auto"
        From 2 to 1,000. Only a few smooth combinations of the slices are fitted, so thin ones do no
        harm: "auto" takes one for every 6 rows, from 12 to 128. With 10 or more, a model
        of the location and scale of y's ranks sharpens the estimate, as in :class:`DMAVE`.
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
    Wang & Xia (2008), Sliced regression for dimension reduction, JASA 103.

    Examples
    --------
    >>> from suffice import SlicedRegression, datasets, subspace_distance
    >>> data = datasets.make_dataset("sign_log", 2000, random_state=0)
    >>> model = SlicedRegression().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (2, True)
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        n_slices: int | str = "auto",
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
        self.n_slices = n_slices

    def offers(self) -> Offers:
        return super().offers().but(with_slices=lambda h: clone(self).set_params(n_slices=h))

    def _method(self) -> Method:
        return _core.fit_sliced_regression, (params.count("n_slices", self.n_slices, 2, auto=True),)

    def _block_method(self) -> tuple[_core.BlockMethod, int] | None:
        return _core.BlockMethod.sliced_regression, self._method()[1][0]
