"""The inverse regression estimator."""

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._runtime import params
from suffice.inverse._rows import SlicedRowReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, iterated


class IRE(SlicedRowReduction):
    """The inverse regression estimator: slice means, weighted by the inverse of their covariance.

    It has the conditions and blind spots of :class:`SIR`, whose eigenvalues it reports, and is the
    asymptotically best use of the slice means. Its tests, from `dimension_test` and
    `coordinate_test`, are chi-square for any X. It needs many more rows than ``n_features`` times
    the number of slices. With more classes than that allows, it gives them all one covariance,
    and then equals :class:`SIR`.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    n_slices : int or "auto"
        The number of slices of y. "auto" is ``1 + n // (10 * n_features)``, kept between 2 and 10.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.

    Attributes
    ----------
    converged_ : bool
        Whether the iteration ended by itself.
    n_iter_ : int
        The steps that it took.

    References
    ----------
    Cook & Ni (2005), Sufficient dimension reduction via inverse regression: a minimum discrepancy
    approach, JASA 100.

    Examples
    --------
    >>> from suffice import IRE, datasets
    >>> data = datasets.make_dataset("rational", 2000, random_state=0)
    >>> IRE().fit(data.X, data.y).dimension_
    2
    """

    _saved = ("converged_", "n_iter_")

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return iterated(
            _core.fit_ire(rows, params.or_automatic(n_components), self._slicing(), 0), self
        )

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(dimension_tests=self._dimension_tests, coordinate_test=self._coordinate_test)
        )

    def _dimension_tests(self, rows: Rows, count: int) -> Array:
        return _core.fit_ire(rows, 1, self._slicing(), count).tests

    def _coordinate_test(self, rows: Rows, kept: list[int], d: int | None) -> tuple[float, ...]:
        return _core.ire_coordinate_test(rows, d or _core.AUTOMATIC, self._slicing(), kept)
