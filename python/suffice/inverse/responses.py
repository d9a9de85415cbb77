"""Any slicing method with a vector or censored response, or beside a categorical predictor."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.metaestimators import available_if

from suffice import _core
from suffice._data.inputs import Array, CensoredRows, Rows
from suffice._runtime import params
from suffice.inverse._base import SlicedReduction
from suffice.inverse._response_stream import ResponseWrapper, split_levels, takes_batches
from suffice.inverse._rows import SlicedRowReduction
from suffice.inverse.mean import OLS
from suffice.inverse.sliced import SIR
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, reduction_of

Self = TypeVar("Self", bound="Partial")

_SLICING = (SlicedReduction, SlicedRowReduction)


def _with_cells(inner: Any, rows: Rows, cells: tuple[Array, int]) -> tuple[Any, Rows]:
    codes, classes = cells
    inner.set_params(slicing="balanced", n_slices="auto")
    return inner, rows._replace(y=codes, classes=range(classes))


class _OnCells(ResponseWrapper):
    def _on_cells(self, rows: Rows, kind: str, seed: int = 0) -> tuple[Any, Rows]:
        """The estimator, and the rows with y replaced by its cell."""
        inner = self._inner(_SLICING)
        sliced = inner
        if isinstance(inner, SlicedRowReduction):
            n_slices = 5 if inner.n_slices == "auto" else inner.n_slices
            sliced = SIR(n_slices=n_slices, slicing=inner.slicing)
        return _with_cells(inner, rows, _core.cells(rows, sliced._stream_options(), kind, seed))

    def offers(self) -> Offers:
        return super().offers().but(multi_output=True, proxy=self._proxy)

    def _proxy(self, rows: Rows) -> tuple[Any, Rows]:
        raise NotImplementedError

    def _reduce_cells(self, rows: Rows, n_components: int | None) -> Reduction:
        inner, cells = self._proxy(rows)
        fit: Reduction = inner.reduce(cells, n_components)
        return replace(fit, details={})


class VectorResponse(_OnCells):
    """A slicing method for a y of several numeric columns.

    Parameters
    ----------
    estimator : estimator, optional
        The slicing method to apply. The default is ``SIR()``.
    n_components : int or "auto"
        "auto" takes the estimator's. If that is "auto" too, the dimension is estimated on the
        hypercubes if they are used, and otherwise on k-means clusters.
    strategy : str
        - "projective": the mean kernel of random projections of y.
        - "pooled": the mean kernel of y's columns. It misses what affects only their dependence.
        - "random_splits": the mean two-slice kernel of random half-spaces of y.
        - "kmeans": clusters of y are the slices.
        - "hypercube": the first column is sliced, then each slice by the second, and so on.
        - "nearest_neighbour": each row is paired with the nearest in y. For SIR only.
        - "most_predictable": alternately reduces X given y, and y given X.

        The first three need an estimator with a kernel, so not LAD, CORE or IRE. All but the last
        two have ``partial_fit``.
    n_projections : int
        The number of projections or half-spaces.
    random_state : int, RandomState or None
        Seeds the projections, the half-spaces and the clusters.

    Attributes
    ----------
    variates_ : ndarray of shape (n_variates, n_responses)
        For "most_predictable", the directions of y that X predicts. Otherwise empty.

    References
    ----------
    Li, Wen & Zhu (2008), JASA 103. Saracco (2005), Journal of Multivariate Analysis 96. Zhu, Zhu &
    Wen (2010), Statistica Sinica 20. Setodji & Cook (2004), Technometrics 46. Hsing (1999), Annals
    of Statistics 27. Li, Aragon, Shedden & Thomas-Agnan (2003), JASA 98.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import DirectionalRegression, VectorResponse
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(2000, 6))
    >>> Y = np.c_[X[:, 0], X[:, 1] ** 2] + 0.5 * rng.normal(size=(2000, 2))
    >>> VectorResponse(DirectionalRegression()).fit(X, Y).dimension_
    2
    """

    _saved = ("variates_",)

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_components: int | str = "auto",
        strategy: str = "projective",
        n_projections: int = 100,
        random_state: Any = 0,
    ) -> None:
        super().__init__(estimator, n_components=n_components)
        self.strategy = strategy
        self.n_projections = n_projections
        self.random_state = random_state

    def offers(self) -> Offers:
        takes = "labels" if self.strategy == "hypercube" else "numbers"
        return super().offers().but(takes=takes, randomised=True)

    def _kind(self) -> str:
        return str(self.strategy)

    def _projections(self) -> tuple[int, int]:
        return params.count("n_projections", self.n_projections), params.seed(self.random_state)

    def _reduction_of(self, result: _core.Reduction) -> Reduction:
        return reduction_of(result, variates_=np.empty((0, 0)))

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        strategies = {**_core.VectorStrategy.__members__, "kmeans": None, "hypercube": None}
        strategy = params.choice("strategy", self.strategy, strategies)
        if strategy is None:
            return self._reduce_cells(rows, n_components).adding(variates_=np.empty((0, 0)))
        if isinstance(self.estimator, SlicedRowReduction):
            raise ValueError(
                f'{type(self.estimator).__name__} takes the strategy "kmeans" or "hypercube".'
            )
        options = self._inner(_SLICING)._options(n_components)
        result, variates = _core.fit_vector(rows, options, strategy, *self._projections())
        return reduction_of(result, variates_=variates)

    def _proxy(self, rows: Rows) -> tuple[Any, Rows]:
        kind = "hypercube" if self.strategy == "hypercube" else "kmeans"
        return self._on_cells(rows, kind, params.seed(self.random_state))


class Censored(_OnCells):
    """A slicing method for a right-censored time, by slicing events and censored rows apart.

    y has two columns: the observed time, and 1 for an event or 0 if it was censored. A structured
    array of a boolean and a time, as scikit-survival uses, serves too. The directions are those of
    the lifetime if censoring is independent of X or depends on the same directions.

    Parameters
    ----------
    estimator : estimator, optional
        The slicing method to apply. The default is ``SIR()``.
    n_components : int or "auto"
        The number of directions. "auto" takes the estimator's.

    References
    ----------
    Li, Wang & Chen (1999), Dimension reduction for censored regression data, Annals of
    Statistics 27.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SIR, Censored
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(1000, 5))
    >>> life, end = rng.exponential(np.exp(X[:, 0])), rng.exponential(2, 1000)
    >>> Censored(SIR()).fit(X, np.c_[np.minimum(life, end), life <= end]).dimension_
    1
    """

    def _kind(self) -> str:
        return "censored"

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return self._reduce_cells(rows, n_components)

    def offers(self) -> Offers:
        return super().offers().but(censored=True)

    def _proxy(self, rows: Rows) -> tuple[Any, Rows]:
        if isinstance(self.estimator, BaseReduction) and self.estimator.offers().censored:
            return self._inner(object), CensoredRows(*rows)
        return self._on_cells(rows, "censored")


class Partial(ResponseWrapper):
    """Reduces X given a categorical predictor, which is itself left alone.

    With a slicing method, X is centred and y is sliced within each level; the covariance of X must
    be the same in all. With ``OLS()`` the directions span the levels' least squares slopes.

    Parameters
    ----------
    estimator : estimator, optional
        A slicing method, or ``OLS()``. The default is ``SIR()``.
    n_components : int or "auto"
        The number of directions. "auto" takes the estimator's.

    References
    ----------
    Chiaromonte, Cook & Li (2002), Sufficient dimension reduction in regressions with categorical
    predictors, Annals of Statistics 30. Li, Cook & Chiaromonte (2003), Dimension reduction for the
    conditional mean in regressions with categorical predictors, Annals of Statistics 31.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SIR, Partial
    >>> rng = np.random.default_rng(0)
    >>> X, sex = rng.normal(size=(1000, 5)), rng.choice(["f", "m"], 1000)
    >>> y = np.where(sex == "f", X[:, 0], -X[:, 0]) + 0.3 * rng.normal(size=1000)
    >>> Partial(SIR()).fit(X, y, groups=sex).dimension_
    1
    """

    def fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Estimate the directions.

        With no levels in ``groups`` or y, all rows have one level. `dimension_test` and `infer`
        take the levels as a second column of y.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,) or (n_samples, 2)
            The response. Without ``groups``, a second column holds the levels as numbers.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Each row's level of the categorical predictor, as labels or numbers.

        Returns
        -------
        self
            The fitted estimator.
        """
        return self._fit_any(X, y, sample_weight, levels=groups)

    @available_if(takes_batches)  # type: ignore[untyped-decorator]
    def partial_fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Add a batch, which may bring new levels, and estimate again.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,) or (n_samples, 2)
            The response. Without ``groups``, a second column holds the levels as numbers.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Each row's level of the categorical predictor, as labels or numbers.

        Returns
        -------
        self
            The fitted estimator.
        """
        return self._add(X, y, sample_weight, levels=groups)

    def _kind(self) -> str:
        return "partial"

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return reduction_of(self._solve(rows, None, n_components, 0))

    def offers(self) -> Offers:
        inner = SIR() if self.estimator is None else self.estimator
        tested = type(inner) in (SIR, OLS) and inner.shrinkage == 0
        return (
            super()
            .offers()
            .but(
                within_levels=True,
                target="mean" if isinstance(inner, OLS) else "central",
                dimension_tests=self._dimension_tests if tested else None,
                proxy=None if isinstance(inner, OLS) else self._proxy,
            )
        )

    def _reduce_within(self, rows: Rows, levels: Any) -> Reduction:
        return reduction_of(self._solve(rows, levels, self._dimension(), 0))

    def _solve(self, rows: Rows, levels: Any, d: int | None, n_tests: int) -> _core.TestedReduction:
        rows, codes, _ = split_levels(rows, levels)
        return _core.fit_partial(rows, self._inner()._options(d), codes, n_tests)

    def _dimension_tests(self, rows: Rows, count: int) -> Array:
        return self._solve(rows, None, 1, count).tests

    def _proxy(self, rows: Rows) -> tuple[Any, Rows]:
        inner, (rows, levels, _) = self._inner(), split_levels(rows)
        x, cells = _core.partial_rows(rows, inner._stream_options(), levels)
        return _with_cells(inner, rows._replace(x=x, derived=True), cells)
