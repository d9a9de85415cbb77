"""Remedies for predictors that break the linearity condition, or have heavy tails."""

from typing import Any

from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array, Rows, read_matrix
from suffice._runtime import params
from suffice.inverse._rows import SlicedRowReduction, Wrapper
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, iterated

_KERNELS = {
    "sir": "sir",
    "kernel": "smoothed_sir",
    "polynomial": "parametric",
    "save": "save",
}


class CentralSolutionSpace(SlicedRowReduction):
    """Inverse regression without the linearity condition.

    The mean of X given the scores is fitted by a polynomial, and the directions are those for which
    the residuals have no mean given y. The search starts from the classical method, whose
    eigenvalues are reported, and weighs each function of y by its precision given the scores.

    Parameters
    ----------
    n_components : int or "auto"
        "auto" is the least dimension whose residuals pass a test, and at most 4 and the classical
        estimate.
    kind : "sir", "kernel", "polynomial" or "save"
        The classical method: :class:`SIR`, :class:`KernelInverseRegression`,
        :class:`ParametricInverseRegression` or :class:`SAVE`. The first three are blind to
        symmetric links, and "save" still needs the constant variance condition.
    degree : int from 1 to 6
        Of the polynomial. Terms above degree 2 are in scores drawn in towards the origin, so that
        outlying rows do not decide it. 1 gives SIR.
    n_slices : int or "auto"
        The number of slices of y. "auto" is as in the classical method.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.
    random_state : int, RandomState or None
        Above 4,000 rows, seeds those on which the starts are compared.

    Attributes
    ----------
    converged_ : bool
        Whether the iteration ended by itself.
    n_iter_ : int
        The steps that it took.

    References
    ----------
    Li & Dong (2009), Dimension reduction for nonelliptically distributed predictors, Annals of
    Statistics 37. Dong & Li (2010), Dimension reduction for non-elliptically distributed
    predictors: second-order methods, Biometrika 97.

    Examples
    --------
    >>> from suffice import CentralSolutionSpace, datasets
    >>> data = datasets.make_dataset("curved_sine", 2000, random_state=0)
    >>> CentralSolutionSpace(1).fit(data.X, data.y).components_.shape
    (1, 10)
    """

    _saved = ("converged_", "n_iter_")

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        kind: str = "sir",
        degree: int = 4,
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        random_state: Any = 0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing)
        self.kind = kind
        self.degree = degree
        self.random_state = random_state

    def _solve(self, rows: Rows, d: int, n_tests: int) -> _core.TestedReduction:
        kernel, degree = (
            params.choice("kind", self.kind, _KERNELS),
            params.count("degree", self.degree),
        )
        seed = params.seed(self.random_state)
        return _core.fit_solution_space(rows, kernel, d, self._slicing(), degree, seed, n_tests)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return iterated(self._solve(rows, params.or_automatic(n_components), 0), self)

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(
                randomised=True,
                dimension_tests=lambda rows, count: self._solve(rows, 1, count).tests,
            )
        )


class ContourProjection(Wrapper):
    """A moment method for elliptical X with heavy tails, even Cauchy's.

    X is standardised by the spatial median and Tyler's scatter, and each row is projected on the
    unit sphere. There is no such scatter if too many rows lie in a plane, as with a rare dummy. The
    estimator is then fitted to the rows as they are.

    Parameters
    ----------
    estimator : estimator, optional
        The moment method to apply. The default is ``SIR()``.
    n_components : int or "auto"
        The number of directions. "auto" takes the estimator's.

    Attributes
    ----------
    converged_ : bool
        Whether the estimator's own iteration, if it has one, ended by itself.
    n_iter_ : int
        The steps of the search for Tyler's scatter.

    References
    ----------
    Luo, Wang & Tsai (2009), Contour projected dimension reduction, Annals of Statistics 37.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SIR, ContourProjection
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(1000, 5)) / np.abs(rng.normal(size=(1000, 1)))
    >>> fit = ContourProjection(SIR(1)).fit(X, X[:, 0] + rng.normal(size=1000))
    >>> round(float(fit.components_[0, 0]), 1)
    1.0
    """

    _saved = ("converged_", "n_iter_")

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        options = self._inner()._options(n_components)
        return iterated(_core.fit_contour_projection(rows, options), self)

    def offers(self) -> Offers:
        return super().offers().but(proxy=self._proxy)

    def _proxy(self, rows: Rows) -> tuple[Any, Rows]:
        return self._inner(), rows._replace(x=_core.contour_projected_rows(rows))


def cook_nachtsheim_weights(
    X: ArrayLike, *, spread: float = 1.0, draws_per_row: int = 10, random_state: Any = 0
) -> Array:
    """Weights of mean 1 under which X is closer to normal, for any estimator's ``sample_weight``.

    X is whitened robustly, normal points are drawn, and each row's weight is its share of the
    points that are nearest to it. From 4,096 rows on, rows compete within random groups.

    Parameters
    ----------
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    spread : float
        The standard deviation of the points. Less than 1 keeps more to the centre of X.
    draws_per_row : int
        The number of points, for each row.
    random_state : int, RandomState or None
        Seeds the random draws.

    Returns
    -------
    ndarray of shape (n_samples,)
        The weights.

    References
    ----------
    Cook & Nachtsheim (1994), Reweighting to achieve elliptically contoured covariates in
    regression, JASA 89.

    Examples
    --------
    >>> from suffice import SIR, cook_nachtsheim_weights, datasets
    >>> data = datasets.make_dataset("curved_sine", 1000, 4, random_state=0)
    >>> SIR(1).fit(data.X, data.y, cook_nachtsheim_weights(data.X)).components_.shape
    (1, 4)
    """
    return _core.cook_nachtsheim_weights(
        read_matrix(X),
        params.number("spread", spread),
        params.count("draws_per_row", draws_per_row),
        params.seed(random_state),
    )
