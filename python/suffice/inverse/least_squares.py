"""The estimators of the central mean subspace that fit the rows by least squares."""

from typing import Any

from suffice import _core, _params
from suffice._inputs import Array, Rows
from suffice.inverse._rows import RowReduction
from suffice.inverse._status import store_status
from suffice.inverse.mean import PHD


class QuadraticPHD(RowReduction):
    """Principal Hessian directions from the least squares quadratic of y on X.

    The eigenvalues are those of its Hessian, for standardised y and whitened X. It is exact for a
    quadratic mean whatever the law of X, and otherwise has the conditions and blind spots of
    :class:`PHD`, which also supplies ``n_components="auto"``. It needs a numeric y, and more rows
    than the ``(p + 1) * (p + 2) / 2`` terms.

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

    def __init__(self, n_components: int | str = "auto") -> None:
        self.n_components = n_components

    def _fit(self, rows: Rows) -> None:
        result = _core.fit_quadratic_phd(rows, self._dimension())
        self._store(result)
        store_status(self, result)

    def _stand_in(self, rows: Rows) -> tuple[PHD, Rows]:
        return PHD(residuals=True), rows


class ClusterOLS(RowReduction):
    """Cluster-based OLS: the span of the least squares slopes within k-means clusters of X.

    Within a cluster X is closer to meeting the linearity condition, and a symmetric link has a
    slope. The slopes keep some bias, so "auto" ignores a direction with under 3% of the evidence.
    y must be numeric.

    Parameters
    ----------
    n_components : int or "auto"
    n_clusters : int or "auto"
        "auto" is ``n // (20 * n_features)``, but at most 20 and ``2 * n_features``. A cluster of no
        more than ``2 * n_features + 2`` rows is left out.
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

    def _solve(self, rows: Rows, d: int, n_tests: int) -> _core.TestedReduction:
        clusters = _params.count("n_clusters", self.n_clusters, auto=True)
        return _core.fit_cluster_ols(rows, d, clusters, _params.seed(self.random_state), n_tests)

    def _fit(self, rows: Rows) -> None:
        self._store(self._solve(rows, self._dimension(), 0))

    def _chi2_tests(self, rows: Rows, count: int) -> Array:
        return self._solve(rows, 1, count).tests
