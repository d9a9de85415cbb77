"""The methods that sum over pairs of rows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array, Rows, View, read_matrix, read_numbers
from suffice._runtime import params
from suffice.inverse._rows import RowReduction, SlicedRowReduction
from suffice.inverse.sliced import DirectionalRegression
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, reduction_of


def _directional_regression(rows: Rows) -> tuple[DirectionalRegression, Rows]:
    return DirectionalRegression(), rows


class ContourRegression(RowReduction):
    """Contour regression: the directions that pairs of rows with a similar y avoid.

    It sees symmetric links and changes of spread, and needs elliptical X. With K the mean of ``(z -
    z*)(z - z*)'`` over the kept pairs, the kernel is ``(2I - K)**2``; for "general", K's largest
    eigenvalue takes the place of 2.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" is the estimate of :class:`DirectionalRegression`.
    kind : "simple" or "general"
        "simple" keeps the pairs that are closest in y, or in the same class, and is exact in
        O(n log n). "general" keeps those with the least variance of y in a tube around their line,
        which tells a contour from a pair that straddles a bump. It needs a numeric y, and from 512
        rows on pairs them within random groups of about 256.
    share : float from 0 to 1
        The share of the pairs that is kept. Ties are kept together.
    tube_rows : int from 2 to 256
        The tubes' radius is such that they hold this many rows on average.
    random_state : int, RandomState or None
        Seeds the groups.

    References
    ----------
    Li, Zha & Chiaromonte (2005), Contour regression: a general approach to dimension reduction,
    Annals of Statistics 33.

    Examples
    --------
    >>> from suffice import ContourRegression, datasets
    >>> data = datasets.make_dataset("squares", 2000, random_state=0)
    >>> ContourRegression().fit(data.X, data.y).dimension_
    2
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        kind: str = "simple",
        share: float = 0.05,
        tube_rows: int = 10,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.kind = kind
        self.share = share
        self.tube_rows = tube_rows
        self.random_state = random_state

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        result = _core.fit_contours(
            rows,
            params.or_automatic(n_components),
            params.choice("kind", self.kind, {"simple": False, "general": True}),
            params.fraction("share", self.share),
            params.count("tube_rows", self.tube_rows, 2),
            params.seed(self.random_state),
        )
        return reduction_of(result)

    def offers(self) -> Offers:
        takes = "numbers" if self.kind == "general" else "labels"
        return (
            super()
            .offers()
            .but(takes=takes, nested=True, randomised=True, proxy=_directional_regression)
        )


class Fourier(RowReduction):
    """The Fourier method: the span of the Fourier transform of the regression's gradient.

    It has no blind spot, but takes X to be normal.

    Parameters
    ----------
    n_components : int or "auto"
        "auto" is the estimate of :class:`DirectionalRegression` or, for the mean, the number of
        directions that :class:`OLS` and :class:`PHD` find together.
    target : "central" or "mean"
        The central subspace, from the ranks or classes of y, or the central mean subspace.
    predictor_scale, response_scale : float
        The variances of the frequencies for whitened X, and for the standardised rank of y. Larger
        values see finer detail, with more noise.
    group_rows : int
        From twice this many rows on, they are paired within random groups of about this size, so
        the cost is linear in n.
    random_state : int, RandomState or None
        Seeds the groups.

    References
    ----------
    Zhu & Zeng (2006), Fourier methods for estimating the central subspace and the central mean
    subspace in regression, JASA 101.

    Examples
    --------
    >>> from suffice import Fourier, datasets
    >>> data = datasets.make_dataset("y3", 2000, random_state=0)
    >>> Fourier().fit(data.X, data.y).dimension_
    2
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        target: str = "central",
        predictor_scale: float = 0.1,
        response_scale: float = 1.0,
        group_rows: int = 4096,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.target = target
        self.predictor_scale = predictor_scale
        self.response_scale = response_scale
        self.group_rows = group_rows
        self.random_state = random_state

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        result = _core.fit_fourier(
            rows,
            params.or_automatic(n_components),
            params.choice("target", self.target, {"central": False, "mean": True}),
            params.number("predictor_scale", self.predictor_scale),
            params.number("response_scale", self.response_scale),
            params.count("group_rows", self.group_rows),
            params.seed(self.random_state),
        )
        return reduction_of(result)

    def offers(self) -> Offers:
        offers = super().offers().but(nested=True, randomised=True, target=self.target)
        return offers.but(proxy=_directional_regression) if self.target == "central" else offers


class PairwiseDirectionalRegression(SlicedRowReduction):
    """Directional regression as it is defined, from the differences of all pairs of rows.

    It takes O(n^2) time to give the result of :class:`DirectionalRegression`, and serves to check
    it. Above 10,000 rows or 50 slices it takes that method's closed
    form of the same sum.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    n_slices : int or "auto"
        The number of slices of y. "auto" is 5. Labels, and a y with few values, get one slice for
        each.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.

    Examples
    --------
    >>> from suffice import PairwiseDirectionalRegression, datasets
    >>> data = datasets.make_dataset("squares", 1000, random_state=0)
    >>> PairwiseDirectionalRegression().fit(data.X, data.y).dimension_
    2
    """

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return reduction_of(
            _core.fit_directional_pairs(rows, params.or_automatic(n_components), self._slicing())
        )

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(nested=True, proxy=lambda rows: (DirectionalRegression(**self.get_params()), rows))
        )


def distance_correlation(X: ArrayLike, y: ArrayLike, *, random_state: Any = 0) -> float:
    """The sample distance correlation, from 0 to 1. In the population, 0 means independence.

    Above 16,384 rows it is estimated from the pairs within random groups of about 4,096.

    Parameters
    ----------
    X, y : array of shape (n_samples,) or (n_samples, n_columns)
        Each has one or more numeric columns.
    random_state : int, RandomState or None
        Seeds the groups.

    Returns
    -------
    float
        The correlation.

    References
    ----------
    Szekely, Rizzo & Bakirov (2007), Measuring and testing dependence by correlation of distances,
    Annals of Statistics 35.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import distance_correlation
    >>> x = np.linspace(-1, 1, 1001)
    >>> round(distance_correlation(x, x**2), 2)
    0.49
    """
    return _core.distance_correlation(_columns(X, "X"), _columns(y, "y"), params.seed(random_state))


def _columns(values: ArrayLike, name: str) -> View:
    return read_numbers(values, name) if np.ndim(values) == 1 else read_matrix(values, name)
