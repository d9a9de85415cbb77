"""The estimators that mix a kernel of first moments with one of second moments."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _core
from suffice._data.inputs import Rows
from suffice._runtime import params
from suffice.inverse._variant import VariantReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction


class _Mixture(VariantReduction):
    _saved = ("alpha_",)
    alpha: float | str
    n_resamples: int
    random_state: Any

    def offers(self) -> Offers:
        return super().offers().but(randomised=True, moments=self._options_behind)

    def _settings(self) -> dict[str, Any]:
        return {
            "alpha": params.fraction("alpha", self.alpha, auto=True),
            "n_resamples": params.count("n_resamples", self.n_resamples),
            "seed": params.seed(self.random_state),
        }

    def _reduction_of(self, result: _core.MomentResult) -> Reduction:
        return super()._reduction_of(result).adding(alpha_=result.alpha)

    def _options_behind(self, rows: Rows, fit: Reduction | None) -> _core.MomentOptions:
        if self.alpha != "auto":
            return self._stream_options()
        alpha = (fit or self.reduce(rows, self._dimension())).details["alpha_"]
        fixed: _Mixture = clone(self).set_params(alpha=alpha)
        return fixed._stream_options()

    def _describe(self) -> list[str]:
        return [*super()._describe(), f"Weight of the second moments: {self.alpha_:.3g}"]


class Hybrid(_Mixture):
    """The kernel ``(1 - alpha) * SIR + alpha * SAVE``, or the same with the square of pHd's.

    It sees what either parent sees, and needs the linearity and constant variance conditions.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" is the estimate of :class:`DirectionalRegression`.
    kind : "save" or "phd"
        The second parent. "phd" needs a numeric y.
    alpha : float from 0 to 1, or "auto"
        "auto" takes, from 0, 0.1, ..., 1, the weight whose subspace varies least over bootstrap
        samples of at most ``max(5000, 100 * n_features)`` rows. ``partial_fit`` and ``merge``
        have no rows to resample, and then take 0.5.
    n_slices : int or "auto"
        The number of slices of y. "auto" is 5 with SAVE and 10 with pHd.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.
    n_resamples : int
        The number of bootstrap samples, which all weights share.
    random_state : int, RandomState or None
        Seeds the bootstrap.

    Attributes
    ----------
    alpha_ : float
        The weight that was applied.

    References
    ----------
    Ye & Weiss (2003), Using the bootstrap to select one of a new class of dimension reduction
    methods, JASA 98. Zhu, Ohtaki & Li (2007), On hybrid methods of inverse regression-based
    algorithms, Computational Statistics & Data Analysis 51.

    Examples
    --------
    >>> from suffice import Hybrid, datasets
    >>> data = datasets.make_dataset("squares", 1000, random_state=0)
    >>> Hybrid(2).fit(data.X, data.y).alpha_ > 0
    True
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        kind: str = "save",
        alpha: float | str = "auto",
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
        n_resamples: int = 200,
        random_state: Any = 0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing, shrinkage=shrinkage)
        self.kind = kind
        self.alpha = alpha
        self.n_resamples = n_resamples
        self.random_state = random_state

    def offers(self) -> Offers:
        return super().offers().but(takes="numbers" if self.kind == "phd" else "labels")

    def _fits_cells(self) -> bool:
        return self.kind != "phd"  # which needs third moments with y

    def _kernel(self) -> str:
        kernels = {"save": "hybrid_save", "phd": "hybrid_phd"}
        return params.choice("kind", self.kind, kernels)


class SIRAlpha(_Mixture):
    """SIR-alpha: the kernel ``(1 - alpha) * SIR**2 + alpha * SIRII``.

    It needs the linearity and constant variance conditions.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    alpha : float from 0 to 1, or "auto"
        0 gives the directions of :class:`SIR`, 0.5 of :class:`SAVE` and 1 of :class:`SIRII`.
        "auto" chooses by the bootstrap.
    n_slices : int or "auto"
        The number of slices of y. "auto" is 5.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.
    n_resamples : int
        The number of bootstrap samples, which all weights share.
    random_state : int, RandomState or None
        Seeds the bootstrap.

    Attributes
    ----------
    alpha_ : float
        The weight that was applied.

    References
    ----------
    Li (1991), Rejoinder to "Sliced inverse regression", JASA 86.

    Examples
    --------
    >>> from suffice import SIRAlpha, datasets
    >>> data = datasets.make_dataset("product", 2000, random_state=0)
    >>> SIRAlpha(2, alpha=0.2).fit(data.X, data.y).components_.shape
    (2, 10)
    """

    _KERNEL = "sir_alpha"

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        alpha: float | str = 0.5,
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
        n_resamples: int = 200,
        random_state: Any = 0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing, shrinkage=shrinkage)
        self.alpha = alpha
        self.n_resamples = n_resamples
        self.random_state = random_state

    def offers(self) -> Offers:
        return super().offers().but(classical=True, proxy=None)
