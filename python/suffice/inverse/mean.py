"""The moment estimators of the central mean subspace."""

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._runtime import params
from suffice.inverse._base import MomentReduction
from suffice.reduction.offers import Offers


class OLS(MomentReduction):
    """Ordinary least squares as a reduction: the one direction of the linear fit.

    Under the linearity condition it lies in the central mean subspace, whatever the link. The first
    eigenvalue is R squared. y must be numeric.

    Parameters
    ----------
    n_components : int or "auto"
        1, or "auto", which finds 0 if y has no linear trend.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Li & Duan (1989), Regression analysis under link violation, Annals of Statistics 17.

    Examples
    --------
    >>> from suffice import OLS, datasets
    >>> data = datasets.make_dataset("y0", 2000, random_state=0)
    >>> round(float(OLS().fit(data.X, data.y).components_[0, 0]), 1)
    1.0
    """

    _KERNEL = "ols"

    def __init__(self, n_components: int | str = "auto", *, shrinkage: float | str = 0.0) -> None:
        self.n_components = n_components
        self.shrinkage = shrinkage

    def offers(self) -> Offers:
        return super().offers().but(target="mean", most_components=1)


class PHD(MomentReduction):
    """Principal Hessian directions: those in which the mean of y is curved.

    The kernel is the mean of ``y z z'`` for standardised y and whitened X, and its eigenvalues keep
    their signs. It needs a numeric y and the linearity and constant variance conditions, and is
    blind to linear trends.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    residuals : bool
        Use the least squares residuals of standardised y, which is less noisy when there is also
        a linear trend. ``partial_fit`` must then keep all third moments, ``n_features**3`` numbers.
        A large ``fit`` does not, so if batches follow it, its rows keep their first residuals.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Li (1992), On principal Hessian directions for data visualization and dimension reduction,
    JASA 87.

    Examples
    --------
    >>> from suffice import PHD, datasets
    >>> data = datasets.make_dataset("product", 5000, random_state=0)
    >>> PHD(residuals=True).fit(data.X, data.y).dimension_
    2
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        residuals: bool = False,
        shrinkage: float | str = 0.0,
    ) -> None:
        self.n_components = n_components
        self.residuals = residuals
        self.shrinkage = shrinkage

    def offers(self) -> Offers:
        return super().offers().but(target="mean")

    def _kernel(self) -> str:
        residuals = params.flag("residuals", self.residuals)
        return "phd_residual" if residuals else "phd"


class IHT(MomentReduction):
    """Iterative Hessian transformation: the least squares slope b, then Hb, H(Hb), and so on.

    H is the matrix of :class:`PHD`. The directions lie in the central mean subspace under the
    linearity condition alone, but all come from b: without a linear trend there are none. H is
    scaled down to norm 1 if it is larger.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    residuals : bool
        Use the least squares residuals of standardised y, which is less noisy when there is also
        a linear trend. ``partial_fit`` must then keep all third moments, ``n_features**3`` numbers.
        A large ``fit`` does not, so if batches follow it, its rows keep their first residuals.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Cook & Li (2002), Dimension reduction for conditional mean in regression, Annals of
    Statistics 30.

    Examples
    --------
    >>> from suffice import IHT, datasets
    >>> data = datasets.make_dataset("product", 5000, random_state=0)
    >>> IHT().fit(data.X, data.y).dimension_
    2
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        residuals: bool = False,
        shrinkage: float | str = 0.0,
    ) -> None:
        self.n_components = n_components
        self.residuals = residuals
        self.shrinkage = shrinkage

    def _kernel(self) -> str:
        residuals = params.flag("residuals", self.residuals)
        return "iht_residual" if residuals else "iht"

    def offers(self) -> Offers:
        tests = self._dimension_tests if self.shrinkage == 0 else None
        return super().offers().but(target="mean", classical=False, dimension_tests=tests)

    def _dimension_tests(self, rows: Rows, count: int) -> Array:
        return _core.iht_tests(rows, self._options(1), count)
