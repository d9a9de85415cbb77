"""The estimators that attain the semiparametric efficiency bound."""

from typing import Any

from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Rows
from suffice._runtime import params
from suffice.forward._base import mean_or_central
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

_TARGETS = {name: _core.Target.__members__[name] for name in ("central", "mean", "variance")}


class EfficientScore(EquationReduction):
    """The root of the efficient score: the least variance that no model of the link allows.

    It needs no condition on X, and takes time linear in the number of rows. For the central
    subspace y may be labels.

    Parameters
    ----------
    n_components : int or "auto"
        At most 12. "auto" adds directions, from 0, while the cross-validated loss falls.
    target : {"central", "mean", "variance"}
        What the directions must retain of y given x. For "variance" the mean is fitted first, at a
        dimension of its own, and the equation is that of the squared residuals.
    working_model : {"auto", "homoscedastic", "heteroscedastic"} or callable
        "auto" estimates what the efficient score needs: the density of y given the index for the
        central subspace, and the variance of y given x for the mean. The others are locally
        efficient: efficient if they are right, and consistent if not. They take the noise to be
        normal, with a variance that is constant or a function of the index. A callable is
        ``score(y, u)``, the derivative of the log density in u, for the central subspace, and
        ``variance(X)`` for the mean.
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
    Ma & Zhu (2013), Efficient estimation in sufficient dimension reduction, Annals of Statistics
    41.

    Ma & Zhu (2014), On estimation efficiency of the central mean subspace, JRSS B 76.

    Examples
    --------
    >>> from suffice import EfficientScore, datasets, subspace_distance
    >>> data = datasets.make_dataset("mean_and_spread", 2000, random_state=0)
    >>> model = EfficientScore().fit(data.X, data.y)
    >>> model.dimension_, subspace_distance(model.components_, data.basis) < 0.2
    (2, True)
    """

    _solver = staticmethod(_core.fit_efficient_score)
    _likelihood = staticmethod(_core.efficient_score_likelihood)

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        target: str = "central",
        working_model: str | IndexFunction | RowFunction = "auto",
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
        self.target = target
        self.working_model = working_model
        self.pivots = pivots
        self.n_starts = n_starts

    def offers(self) -> Offers:
        return super().offers().but(target=mean_or_central(self.target))

    def _parts(self, rows: Rows) -> tuple[Any, ...]:
        target, model = params.choice("target", self.target, _TARGETS), self.working_model
        if self.target == "variance" and model != "auto":
            raise ValueError(f'target="variance" takes no working_model, but it is {model!r}.')
        if not callable(model):
            named = params.choice("working_model", model, _core.WorkingModel.__members__)
            return target, named, None, None
        if self.target == "mean":
            return target, _core.WorkingModel.auto, None, row_values("working_model", model, rows)
        return target, _core.WorkingModel.auto, index_function("working_model", model, rows), None
