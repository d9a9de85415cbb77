"""The estimators that replace one set of slices by overlapping windows of y."""

from typing import Any

from numpy.typing import ArrayLike

from suffice._runtime import params
from suffice.inverse._variant import VariantReduction
from suffice.reduction import Offers


class KernelInverseRegression(VariantReduction):
    """Kernel inverse regression, kernel SAVE and kernel directional regression.

    The moments of X given y come from a kernel smoother on the ranks of y, not from slices. The
    rows are binned first, so the cost is linear in their number. It needs a numeric y.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    kind : "sir", "save" or "dr"
        The kernel, with the conditions and blind spots of that method.
    bandwidth : float from 0 to 1, or "auto"
        The half-width of the Epanechnikov window, as a share of the rows. "auto" is ``n**(-1/3)``
        for "sir" and ``n**(-1/4)`` for the others.
    n_slices : int or "auto"
        The number of bins of y. "auto" is 100 for "sir" and 40 for the others.
    slicing : "balanced", "dr" or array of edges
        Where the bins' edges lie, as in :class:`SIR`.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Zhu & Fang (1996), Asymptotics for kernel estimate of sliced inverse regression, Annals of
    Statistics 24. Zhu & Zhu (2007), On kernel method for sliced average variance estimation,
    Journal of Multivariate Analysis 98.

    Examples
    --------
    >>> from suffice import KernelInverseRegression, datasets
    >>> data = datasets.make_dataset("squares", 2000, random_state=0)
    >>> KernelInverseRegression(kind="save").fit(data.X, data.y).dimension_
    2
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        kind: str = "sir",
        bandwidth: float | str = "auto",
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing, shrinkage=shrinkage)
        self.kind = kind
        self.bandwidth = bandwidth

    def offers(self) -> Offers:
        return super().offers().but(takes="order")

    def _kernel(self) -> str:
        return params.choice("kind", self.kind, _SMOOTHED)

    def _settings(self) -> dict[str, Any]:
        return {"bandwidth": params.fraction("bandwidth", self.bandwidth, auto=True)}

    def _classical_form(self) -> str:
        return self.kind


class DiscretizationExpectation(VariantReduction):
    """Discretization-expectation: the two-slice kernel of ``y <= t``, averaged over t.

    Unlike :class:`CumulativeSlicing` it gives splits in the tails of y their full weight. It needs
    a numeric y.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    kind : "sir", "save" or "dr"
        The kernel of each split, with the conditions and blind spots of that method. "save" and
        "dr" skip splits that leave one side no more rows than X has columns.
    n_slices : int or "auto"
        The edges of this many slices are the values of t. "auto" is 100 for "sir" and 40 for the
        others.
    slicing : "balanced", "dr" or array of edges
        Where the edges lie, as in :class:`SIR`.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Zhu, Wang, Zhu & Ferre (2010), Sufficient dimension reduction through
    discretization-expectation estimation, Biometrika 97.

    Examples
    --------
    >>> from suffice import DiscretizationExpectation, datasets
    >>> data = datasets.make_dataset("rational", 2000, random_state=0)
    >>> DiscretizationExpectation().fit(data.X, data.y).dimension_
    2
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        kind: str = "sir",
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing, shrinkage=shrinkage)
        self.kind = kind

    def offers(self) -> Offers:
        return super().offers().but(takes="order")

    def _kernel(self) -> str:
        return params.choice("kind", self.kind, _EXPECTED)

    def _classical_form(self) -> str:
        return self.kind


_SMOOTHED = {"sir": "smoothed_sir", "save": "smoothed_save", "dr": "smoothed_dr"}
_EXPECTED = {"sir": "expected_sir", "save": "expected_save", "dr": "expected_dr"}
