"""Estimators from the gradients of the regression."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.estimator import check_features, unchanged_on_error
from suffice._data.inputs import View, read_matrix, read_numbers
from suffice._runtime import params
from suffice.forward._base import ForwardReduction, Method, mean_or_central, target_options
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction
from suffice.validation import CV


def _side_by_side(gradients: Any, n_features: int) -> View:
    """A row of all the outputs' gradients for each row of X."""
    shape = np.shape(gradients)
    if len(shape) not in (2, 3) or shape[-1] != n_features:
        raise ValueError(
            "gradients must have the shape of X, or (n_samples, n_outputs, n_features), with "
            f"n_features={n_features}, but has the shape {shape}."
        )
    flat = (
        np.reshape(gradients, (shape[0], shape[1] * n_features)) if len(shape) == 3 else gradients
    )
    return read_matrix(flat, "gradients")


class OPG(ForwardReduction):
    """The outer product of gradients: their principal directions.

    With ``target="central"`` it is dOPG. ``eigenvalues_`` is the whole spectrum of the mean outer
    product.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    refined : bool
        Put the kernel on the estimated index and iterate. Plain OPG makes one pass with a kernel in
        all predictors, and is much less accurate.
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
    >>> from suffice import OPG, datasets, subspace_distance
    >>> data = datasets.make_dataset("product", 2000, random_state=0)
    >>> model = OPG().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (2, True)

    Known gradients, as from a simulator or a neural network, need no y:

    >>> import numpy as np
    >>> gradients = np.cos(data.X[:, [0]]) * np.eye(10)[0]
    >>> OPG().fit(data.X, gradients=gradients).dimension_
    1
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        refined: bool = True,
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
        self.refined = refined
        self.target = target
        self.n_moments = n_moments

    def fit(  # type: ignore[override]
        self,
        X: ArrayLike,
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        gradients: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> "OPG":
        """Estimate the directions from y or, if they are given, from ``gradients``.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,) or (n_samples, n_responses), optional
            The response. It is not needed if ``gradients`` is given.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        gradients : array of shape (n_samples, n_features) or (n_samples, n_outputs, n_features)
            Optional: the gradients of a function's outputs at each row of X, in X's units. y is
            then ignored, there may be fewer rows than columns, and "auto" keeps the fewest
            directions that hold 99% of the squared gradient.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        if gradients is None:
            return super().fit(X, y, sample_weight, groups)
        with unchanged_on_error(self):
            x = read_matrix(X)
            fit = _core.fit_opg_from_gradients(
                x,
                _side_by_side(gradients, np.shape(X)[1]),
                None if sample_weight is None else read_numbers(sample_weight, "sample_weight"),
                params.count("n_components", self.n_components, auto=True),
            )
            check_features(self, X, reset=True)
            self._store(self._reduction_of(fit))
        return self

    def offers(self) -> Offers:
        return super().offers().but(target=mean_or_central(self.target), resampling="bootstrap")

    def _method(self) -> Method:
        target = target_options(self.target, self.n_moments)
        return _core.fit_opg, (target, params.flag("refined", self.refined))


class AverageDerivative(ForwardReduction):
    """The mean gradient of the regression: one direction of the central mean subspace.

    It is blind to a symmetric link, whose gradients cancel.

    Parameters
    ----------
    n_components : int or "auto"
        1, or "auto", which may find 0.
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

    Attributes
    ----------
    average_derivative_ : ndarray of shape (n_features,)
        The mean change in y for a unit of each column.

    References
    ----------
    Haerdle & Stoker (1989), Investigating smooth multiple regression by the method of average
    derivatives, JASA 84.

    Examples
    --------
    >>> from suffice import AverageDerivative, datasets, subspace_distance
    >>> data = datasets.make_dataset("y1", 2000, random_state=0)
    >>> model = AverageDerivative().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (1, True)
    """

    _saved = ("average_derivative_",)

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(target="mean", most_components=1, multi_output=False, resampling="bootstrap")
        )

    def _method(self) -> Method:
        return _core.fit_average_derivative, ()

    def _reduction_of(self, fit: _core.ForwardFit) -> Reduction:
        return super()._reduction_of(fit).adding(average_derivative_=fit.average_derivative)


class StructureAdaptive(ForwardReduction):
    """OPG with a kernel that adapts its shape, for the central mean subspace.

    The kernel starts as a sphere, narrows along the directions in which gradients appear, and ends
    flat across all others.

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
    Hristache, Juditsky, Polzehl & Spokoiny (2001), Structure adaptive approach for dimension
    reduction, Annals of Statistics 29.

    Examples
    --------
    >>> from suffice import StructureAdaptive, datasets, subspace_distance
    >>> data = datasets.make_dataset("rational", 2000, random_state=0)
    >>> model = StructureAdaptive().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (2, True)
    """

    def offers(self) -> Offers:
        return super().offers().but(target="mean", resampling="bootstrap")

    def _method(self) -> Method:
        return _core.fit_structure_adaptive, ()
