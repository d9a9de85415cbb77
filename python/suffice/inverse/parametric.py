"""The estimators that regress X on functions of y."""

from typing import Any

from numpy.typing import ArrayLike

from suffice import _core
from suffice._runtime import params
from suffice.inverse._base import MomentReduction, SlicedReduction
from suffice.reduction.offers import Offers


def basis_settings(basis: Any, degree: Any, n_knots: Any) -> dict[str, Any]:
    """The core's options for a basis of functions of y."""
    return {
        "basis": params.choice("basis", basis, _core.Basis.__members__),
        "degree": params.count("degree", degree),
        "n_knots": params.count("n_knots", n_knots),
    }


class ParametricInverseRegression(SlicedReduction):
    """Parametric, or polynomial, inverse regression: X is regressed on a basis of functions of y.

    The eigenvalues are the squared canonical correlations of X with the basis. It has the
    conditions and blind spots of :class:`SIR`, and finds at most one direction for each function.
    Labels get their indicators, which gives SIR.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    basis : "polynomial", "spline" or "slices"
        The powers of y, B-splines with knots at its quantiles, or slice indicators. Powers suit a
        y with light tails.
    degree : int from 1 to 10
        Of the polynomial or spline.
    n_knots : int from 1 to 100
        The interior knots of the spline.
    n_slices : int or "auto"
        The number of slices, for ``basis="slices"``. A spline's knots are chosen among their edges,
        and "auto" then makes eight slices for each piece.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Bura & Cook (2001), Estimating the structural dimension of regressions via parametric inverse
    regression, JRSS B 63.

    Examples
    --------
    >>> from suffice import ParametricInverseRegression, datasets
    >>> data = datasets.make_dataset("rational", 2000, random_state=0)
    >>> ParametricInverseRegression().fit(data.X, data.y).dimension_
    2
    """

    _KERNEL = "parametric"

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        basis: str = "polynomial",
        degree: int = 3,
        n_knots: int = 4,
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing, shrinkage=shrinkage)
        self.basis = basis
        self.degree = degree
        self.n_knots = n_knots

    def _settings(self) -> dict[str, Any]:
        return basis_settings(self.basis, self.degree, self.n_knots)


class CANCOR(SlicedReduction):
    """Canonical correlation of X with B-splines in y.

    This is :class:`ParametricInverseRegression` with ``basis="spline"``, quadratic by default.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    degree : int from 1 to 10
        Of the spline.
    n_knots : int from 1 to 100
        The interior knots of the spline.
    n_slices : int or "auto"
        The knots are chosen among the edges of this many slices. "auto" makes eight for each piece.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Fung, He, Liu & Shi (2002), Dimension reduction based on canonical correlation, Statistica
    Sinica 12.

    Examples
    --------
    >>> from suffice import CANCOR, datasets
    >>> data = datasets.make_dataset("mean_and_spread", 2000, random_state=0)
    >>> CANCOR().fit(data.X, data.y).dimension_
    2
    """

    _KERNEL = "parametric"

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        degree: int = 2,
        n_knots: int = 4,
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing, shrinkage=shrinkage)
        self.degree = degree
        self.n_knots = n_knots

    def _settings(self) -> dict[str, Any]:
        return basis_settings("spline", self.degree, self.n_knots)


class CovK(MomentReduction):
    """cov_k: the covariances of X with the powers of standardised y, up to the k-th.

    Under the linearity condition they lie in the subspace on which the first k moments of y depend.
    y is numeric, and may have several columns, in which case every monomial is used.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    degree : int from 1 to 10
        The highest power, k.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Yin & Cook (2002), Dimension reduction for the conditional kth moment in regression, JRSS B 64.
    Yin & Bura (2006), Moment-based dimension reduction for multivariate response regression,
    Journal of Statistical Planning and Inference 136.

    Examples
    --------
    >>> from suffice import CovK, datasets
    >>> data = datasets.make_dataset("y3", 5000, random_state=0)
    >>> CovK().fit(data.X, data.y).dimension_
    2
    """

    _KERNEL = "cov_k"

    def __init__(
        self, n_components: int | str = "auto", *, degree: int = 2, shrinkage: float | str = 0.0
    ) -> None:
        self.n_components = n_components
        self.degree = degree
        self.shrinkage = shrinkage

    def offers(self) -> Offers:
        return super().offers().but(takes="numbers", multi_output=True)

    def _settings(self) -> dict[str, Any]:
        return {"degree": params.count("degree", self.degree)}


class MultivariateOLS(CovK):
    """The span of the least squares slopes of several responses: :class:`CovK` with k = 1.

    `dimension_test` gives the test of the rank of the coefficient matrix.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Cook & Setodji (2003), A model-free test for reduced rank in multivariate regression, JASA 98.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import MultivariateOLS
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(500, 6))
    >>> Y = X[:, :2] @ rng.normal(size=(2, 4)) + rng.normal(size=(500, 4))
    >>> MultivariateOLS().fit(X, Y).dimension_
    2
    """

    def __init__(self, n_components: int | str = "auto", *, shrinkage: float | str = 0.0) -> None:
        self.n_components = n_components
        self.shrinkage = shrinkage

    def offers(self) -> Offers:
        return super().offers().but(target="mean")

    def _settings(self) -> dict[str, Any]:
        return {"degree": 1}
