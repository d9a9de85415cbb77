"""The semiparametric versions of the classical methods, and equations of the caller's own."""

from typing import Any

from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Rows
from suffice._runtime import params
from suffice.reduction.offers import Offers
from suffice.semiparametric._base import (
    EquationReduction,
    IndexFunction,
    Pivots,
    RowFunction,
    index_function,
    row_values,
)
from suffice.validation import CV


class Semiparametric(EquationReduction):
    """SIR, SAVE, directional regression or pHd without their conditions on X.

    It solves ``E[(g - E(g | u)) (a - E(a | u))'] = 0`` for the index u, by two-step GMM, in time
    linear in the number of rows. Columns may be binary, or curved functions of others. y may be
    labels, except for "phd", or have several numeric columns.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    equation : {"dr", "sir", "save", "phd"}
        The method whose moments give g and a. "phd" estimates the central mean subspace, and the
        others the central subspace. "sir" is blind to symmetric links, as SIR is.
    g : callable, optional
        ``g(y, u)`` returns one or more columns, and replaces the equation's own. u is
        ``X @ loadings.T``, of shape (n, d). Both hold the rows of positive weight.
    a : callable, optional
        ``a(X)`` returns columns to use in place of X's, from a float64 array.
    centring : {"both", "g", "a"}
        Which factors lose their conditional mean. One is enough for consistency, but the sandwich
        needs both.
    pivots : list of positions or names, optional
        The columns whose ``loadings_`` form the identity, one for each direction. By default, those
        that carry the directions most strongly.
    init : array of shape (d, n_features), optional
        The first start, in X's units. Its root is checked against the usual search.
    n_starts : int
        The most starts to solve from, if a root fails its checks.
    max_components : int
        The largest dimension that "auto" tries.
    cv : int, splitter or list of (train, test) pairs
        What "auto" holds out. The directions are found anew without those rows. A number of folds
        keeps copies and groups whole, and folds are taken until they hold 1,600 units.
    bandwidth : float or "auto"
        The kernel's width in standard deviations of the scores. "auto" chooses one for each
        direction by leave-one-out error.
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
    Ma & Zhu (2012), A semiparametric approach to dimension reduction, JASA 107.

    Examples
    --------
    >>> from suffice import Semiparametric, datasets, subspace_distance
    >>> data = datasets.make_dataset("curved_sine", 1000, random_state=0)
    >>> model = Semiparametric().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.15
    (1, True)
    """

    _solver = staticmethod(_core.fit_semiparametric)
    _likelihood = staticmethod(_core.semiparametric_likelihood)

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        equation: str = "dr",
        g: IndexFunction | None = None,
        a: RowFunction | None = None,
        centring: str = "both",
        pivots: Pivots = None,
        init: ArrayLike | None = None,
        n_starts: int = 4,
        max_components: int = 6,
        cv: CV = 5,
        bandwidth: float | str = "auto",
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
            bandwidth=bandwidth,
            init=init,
            warm_start=warm_start,
            max_iter=max_iter,
            tol=tol,
            progress=progress,
            random_state=random_state,
        )
        self.equation = equation
        self.g = g
        self.a = a
        self.centring = centring
        self.pivots = pivots
        self.n_starts = n_starts

    def _parts(self, rows: Rows) -> tuple[Any, ...]:
        return (
            params.choice("equation", self.equation, _core.Equation.__members__),
            index_function("g", self.g, rows),
            row_values("a", self.a, rows),
            params.choice("centring", self.centring, _core.Centring.__members__),
        )

    def offers(self) -> Offers:
        offers = super().offers().but(target="mean" if self.equation == "phd" else "central")
        return (
            offers
            if self.centring == "both"
            else offers.but(covariance=None, likelihood_ratio=None)
        )
