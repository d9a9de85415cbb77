"""The estimators that slice y."""

from numpy.typing import ArrayLike

from suffice._runtime import params
from suffice.inverse._base import SlicedReduction
from suffice.reduction import Offers


class SIR(SlicedReduction):
    """Sliced inverse regression: the directions in which the mean of X moves with y.

    The kernel is the covariance of the slice means of whitened X. It needs the linearity condition
    (elliptical X suffices), finds at most one direction fewer than there are slices, and is blind
    to symmetric links such as ``y = x1**2``. For classes it spans the directions of linear
    discriminant analysis.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it by sequential tests, and may find 0. If they
        find several and the scores are not elliptical, :class:`DMAVE` is fitted too. Its directions
        are returned if fewer of them predict as well, or as many clearly better.
    n_slices : int or "auto"
        Labels, and a y with at most this many values, get one slice per value. "auto" is 10 slices,
        or one per value for up to 20 values that have five rows each on average.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow. "dr" reproduces those of R's dr.
        With edges, slice h holds ``edges[h - 1] < y <= edges[h]``. Ties are never split.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Li (1991), Sliced inverse regression for dimension reduction, JASA 86.

    Examples
    --------
    >>> from suffice import SIR, datasets
    >>> data = datasets.make_dataset("rational", 2000, random_state=0)
    >>> SIR().fit(data.X, data.y).transform(data.X).shape
    (2000, 2)
    """

    _KERNEL = "sir"


class SAVE(SlicedReduction):
    """Sliced average variance estimation: the directions in which the spread of X moves with y.

    The kernel is the weighted mean of ``(I - V)**2`` over the slice covariances V of whitened X. It
    sees symmetric links, but needs the constant variance condition as well as linearity (normal X
    suffices), and slices with many more rows than X has columns.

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
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Cook & Weisberg (1991), Discussion of "Sliced inverse regression", JASA 86.

    Examples
    --------
    >>> from suffice import SAVE, datasets
    >>> data = datasets.make_dataset("squares", 2000, random_state=0)
    >>> SAVE().fit(data.X, data.y).dimension_
    2
    """

    _KERNEL = "save"


class SIRII(SlicedReduction):
    """SIR-II: the directions in which the slice covariances of X differ from their average.

    This is the part of :class:`SAVE` that :class:`SIR` does not see. Its conditions are those of
    :class:`SAVE`.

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
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Li (1991), Rejoinder to "Sliced inverse regression", JASA 86.

    Examples
    --------
    >>> from suffice import SIRII, datasets
    >>> data = datasets.make_dataset("parabola", 2000, random_state=0)
    >>> SIRII().fit(data.X, data.y).dimension_
    1
    """

    _KERNEL = "sir_ii"


class DirectionalRegression(SlicedReduction):
    """Directional regression: how the differences between pairs of rows depend on their slices.

    It sees both what :class:`SIR` and what :class:`SAVE` see, and is often as accurate as the
    better of them. Its conditions are those of :class:`SAVE`.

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
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Li & Wang (2007), On directional regression for dimension reduction, JASA 102.

    Examples
    --------
    >>> from suffice import DirectionalRegression, datasets
    >>> data = datasets.make_dataset("three_index", 5000, random_state=0)
    >>> DirectionalRegression().fit(data.X, data.y).dimension_
    3
    """

    _KERNEL = "directional_regression"


class CumulativeSlicing(SlicedReduction):
    """Cumulative slicing: the kernel of the split ``y <= t``, averaged over every observed t.

    It has no number of slices to tune, and needs a numeric y.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    kind : "sir", "save" or "dr"
        The kernel of each split, with the conditions and blind spots of that method. Above
        100,000 rows (and 2,048 for each column), "save" and "dr" take 128 quantiles for t.
    n_slices : int or "auto"
        ``fit`` uses slices only to estimate the dimension. ``partial_fit`` and ``merge``, which
        cannot sort all the rows, take the slice edges as the values of t. "auto" is 20.
    slicing : "balanced", "dr" or array of edges
        As in :class:`SIR`. Given edges are the values of t in ``fit`` too.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Zhu, Zhu & Feng (2010), Dimension reduction in regressions through cumulative slicing
    estimation, JASA 105.

    Examples
    --------
    >>> from suffice import CumulativeSlicing, datasets
    >>> data = datasets.make_dataset("parabola", 2000, random_state=0)
    >>> CumulativeSlicing(kind="save").fit(data.X, data.y).dimension_
    1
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
        return params.choice("kind", self.kind, _CUMULATIVE_KERNELS)


_CUMULATIVE_KERNELS = {
    "sir": "cumulative_sir",
    "save": "cumulative_save",
    "dr": "cumulative_dr",
}
