"""Selectors that keep the columns on which y depends most, each column taken by itself."""

from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.codes import Takes
from suffice._data.estimator import Estimator, unchanged_on_error
from suffice._data.inputs import Rows, read_matrix
from suffice._data.sparse import for_core
from suffice._data.views import fitted_names
from suffice._runtime import params
from suffice._runtime.report import Report, Table
from suffice.wide._base import forced_columns

Self = TypeVar("Self", bound="Screener")

_SHOWN_FEATURES = 25


class Screener(SelectorMixin, Estimator):  # type: ignore[misc]
    """What the screening selectors share.

    Parameters
    ----------
    n_features_to_select : int or "auto"
        How many columns to keep. Forced columns count towards a given number. "auto" keeps n /
        log(n) besides them.
    force : column names, positions or a mask, optional
        Columns that are always kept.

    Attributes
    ----------
    scores_ : ndarray of shape (n_features,)
        How strongly y depends on each column; 0 for a constant one.
    ranking_ : ndarray of shape (n_features,)
        The rank of each column's score, from 1 for the largest.
    support_ : ndarray of shape (n_features,)
        Whether each column is kept.
    """

    _saved = ("scores_", "support_")
    _METHOD: ClassVar[_core.Screening]

    def __init__(self, n_features_to_select: int | str = "auto", *, force: Any = None) -> None:
        self.n_features_to_select = n_features_to_select
        self.force = force

    def fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Score the columns of X.

        Parameters
        ----------
        X : array, frame or sparse matrix of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,)
            Numbers or labels; or a censored time, as :class:`SparseSIR` takes it.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        with unchanged_on_error(self):
            self._fit(self._read(X, y, sample_weight, groups))
        return self

    def summary(self) -> Report:
        """The leading columns and their scores, for printing or display.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        check_is_fitted(self)
        names = fitted_names(self)
        rows = [
            (names[j], self.scores_[j], bool(self.support_[j]))
            for j in np.argsort(self.ranking_)[:_SHOWN_FEATURES]
        ]
        lines = [f"Selected: {self.support_.sum():,} of {self.n_features_in_:,} columns"]
        table = Table("Leading columns", ["column", "score", "selected"], rows)
        return Report(type(self).__name__, [*lines, *self._about_y()], [table])

    def transform(self, X: Any) -> Any:
        """The selected columns. A masked value is refused, as a missing one is.

        Parameters
        ----------
        X : array, frame or sparse matrix of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        array, frame or sparse matrix of shape (n_samples, n_selected)
            Those columns of X.
        """
        return super().transform(read_matrix(X) if np.ma.is_masked(X) else X)

    def _takes(self) -> Takes:
        return "labels"

    @property
    def ranking_(self) -> NDArray[np.intp]:
        """The rank of each column's score, from 1 for the largest. Ties go to earlier columns."""
        ranks = np.empty(len(self.scores_), dtype=np.intp)
        ranks[np.argsort(-self.scores_, kind="stable")] = np.arange(1, len(ranks) + 1)
        return ranks

    def _fit(self, rows: Rows) -> None:
        count = params.count("n_features_to_select", self.n_features_to_select, auto=True)
        forced = forced_columns(self.force, rows)
        if 0 < count < len(forced):
            raise ValueError(f"n_features_to_select is {count}, but {len(forced)} are forced.")
        result = _core.screen(for_core(rows), self._METHOD)
        self.scores_, keys = result.scores, result.scores
        if count == _core.AUTOMATIC:
            count = len(forced) + int(result.size / np.log(max(result.size, 2)))
        count = min(count, len(keys))
        keys[forced] = np.inf
        least = np.partition(keys, -count)[-count]
        self.support_ = keys > least
        self.support_[np.flatnonzero(keys == least)[: count - self.support_.sum()]] = True

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return np.asarray(self.support_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class SIS(Screener):
    """Sure independence screening: keeps the columns of largest absolute correlation with y.

    For labels the score is the correlation ratio, which ranks columns as the F statistic does. A
    censored time is replaced by its expected rank. In a ``Pipeline``, screening is repeated inside
    each fold, as an honest error estimate needs.

    Parameters
    ----------
    n_features_to_select : int or "auto"
        Forced columns count towards a given number. "auto" keeps n / log(n) besides them.
    force : column names, positions or a mask, optional
        Columns that are always kept.

    References
    ----------
    Fan & Lv (2008), Sure independence screening for ultrahigh dimensional feature space, JRSS B 70.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SIS
    >>> X = np.random.default_rng(0).normal(size=(200, 5000))
    >>> SIS(2).fit(X, X[:, 3] - X[:, 70]).get_support(indices=True)
    array([ 3, 70])
    """

    _METHOD = _core.Screening.sis


class SIRS(Screener):
    """Sure independent ranking and screening, which uses only the order of y.

    The score of a standardised column x is the mean over the rows j of ``mean(x * (y <= y[j])) **
    2``; for labels, of ``mean(x * (y == y[j])) ** 2``.

    Parameters
    ----------
    n_features_to_select : int or "auto"
        How many columns to keep. Forced columns count towards a given number. "auto" keeps n /
        log(n) besides them.
    force : column names, positions or a mask, optional
        Columns that are always kept.

    References
    ----------
    Zhu, Li, Li & Zhu (2011), Model-free feature screening for ultrahigh-dimensional data, JASA 106.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SIRS
    >>> X = np.random.default_rng(0).normal(size=(200, 5000))
    >>> SIRS(2).fit(X, np.exp(5 * (X[:, 3] - X[:, 70]))).get_support(indices=True)
    array([ 3, 70])
    """

    _METHOD = _core.Screening.sirs


class DCSIS(Screener):
    """Screening by distance correlation, which sees any kind of dependence.

    It takes O(n log n) time for each column. The distance between labels is 1 if they differ.

    Parameters
    ----------
    n_features_to_select : int or "auto"
        How many columns to keep. Forced columns count towards a given number. "auto" keeps n /
        log(n) besides them.
    force : column names, positions or a mask, optional
        Columns that are always kept.

    References
    ----------
    Li, Zhong & Zhu (2012), Feature screening via distance correlation learning, JASA 107.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import DCSIS
    >>> X = np.random.default_rng(0).normal(size=(200, 5000))
    >>> DCSIS(1).fit(X, X[:, 3] ** 2).get_support(indices=True)
    array([3])
    """

    _METHOD = _core.Screening.distance_correlation
