"""The estimators of the central mean subspace that fit the rows by least squares."""

from typing import Any

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._runtime import params
from suffice.inverse._rows import RowReduction
from suffice.inverse.mean import PHD
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, iterated, reduction_of


class QuadraticPHD(RowReduction):
    """Principal Hessian directions from the least squares quadratic of y on X.

    The eigenvalues are those of its Hessian, for standardised y and whitened X. It is exact for a
    quadratic mean whatever the law of X, and otherwise has the conditions and blind spots of
    :class:`PHD`, which also supplies ``n_components="auto"``. It needs a numeric y, and more rows
    than the ``(p + 1) * (p + 2) / 2`` terms.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.

    Attributes
    ----------
    converged_ : bool
        Whether the least squares iteration ended by itself.
    n_iter_ : int
        The steps that it took.

    References
    ----------
    Li (1992), On principal Hessian directions for data visualization and dimension reduction,
    JASA 87.

    Examples
    --------
    >>> from suffice import QuadraticPHD, datasets
    >>> data = datasets.make_dataset("y2", 2000, random_state=0)
    >>> QuadraticPHD().fit(data.X, data.y).dimension_
    2
    """

    _saved = ("converged_", "n_iter_")

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return iterated(_core.fit_quadratic_phd(rows, params.or_automatic(n_components)), self)

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(target="mean", nested=True, proxy=lambda rows: (PHD(residuals=True), rows))
        )


class ClusterOLS(RowReduction):
    """Cluster-based OLS: the span of the least squares slopes within k-means clusters of X.

    Within a cluster X is closer to meeting the linearity condition, and a symmetric link has a
    slope. The slopes keep some bias, so "auto" checks a count of two or more by :class:`MAVE`.
    y must be numeric.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    n_clusters : int or "auto"
        "auto" is ``n // (20 * n_features)`` for one direction, and ``n // (6 * n_features)`` for
        more or to count them, but at most 20 and ``2 * n_features``. A cluster of no more than
        ``2 * n_features + 2`` rows is left out.
    random_state : int, RandomState or None
        Seeds the k-means start.

    References
    ----------
    Li, Cook & Nachtsheim (2004), Cluster-based estimation for sufficient dimension reduction,
    Computational Statistics & Data Analysis 47.

    Examples
    --------
    >>> from suffice import ClusterOLS, datasets
    >>> data = datasets.make_dataset("parabola", 2000, 5, random_state=0)
    >>> round(float(ClusterOLS(1).fit(data.X, data.y).components_[0, 0]), 1)
    1.0
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        n_clusters: int | str = "auto",
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.n_clusters = n_clusters
        self.random_state = random_state

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return reduction_of(self._solve(rows, params.or_automatic(n_components), 0))

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(
                target="mean",
                nested=True,
                randomised=True,
                dimension_tests=lambda rows, count: self._solve(rows, 1, count).tests,
            )
        )

    def _solve(self, rows: Rows, d: int, n_tests: int) -> _core.TestedReduction:
        clusters = params.count("n_clusters", self.n_clusters, auto=True)
        return _core.fit_cluster_ols(rows, d, clusters, params.seed(self.random_state), n_tests)
