"""The base of every estimator that ends in a reduction."""

from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.blocks import Blocks
from suffice._data.codes import Takes
from suffice._data.estimator import Estimator, check_features, unchanged_on_error
from suffice._data.inputs import Array, Rows, as_dense, read_matrix
from suffice._data.lazy import header, is_lazy, map_rows
from suffice._data.views import fitted_names, shape_of
from suffice._runtime import params
from suffice._runtime.progress import showing_fit
from suffice._runtime.report import Report, Table
from suffice._runtime.warnings import NoDirectionWarning, warn
from suffice.reduction.cross_validation import cross_validate
from suffice.reduction.offers import Offers
from suffice.reduction.value import FIELDS, Reduction, project
from suffice.validation import warn_of_dependent_rows

Self = TypeVar("Self", bound="BaseReduction")

SHOWN_DIRECTIONS = 6
SHOWN_FEATURES = 25


def _block_scores(mean: Array, directions: Array, X: ArrayLike) -> Array:
    return project(mean, directions, read_matrix(X))


def checksum(rows: Rows) -> tuple[float, bool]:
    """What tells the rows of a fit from the same X with another y, or with groups."""
    return float(rows.y[:1000].sum(dtype=np.float64)), rows.groups is None


class BaseReduction(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Estimator):  # type: ignore[misc]
    """The base of every reduction. A method implements :meth:`reduce`, and may override
    :meth:`offers`. It then works with the tests, intervals, plots, ``save`` and ``Scorer``.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, n_features)
        The directions, as unit rows in X's units. In each, the loading that is largest for
        standardised columns is positive.
    score_scale_ : ndarray of shape (n_components_,)
        What ``transform`` divides by, so that each score has unit variance on the training rows.
    eigenvalues_ : ndarray of shape (n_features,)
        The spectrum of the method's kernel, by falling magnitude.
    mean_, scale_ : ndarray of shape (n_features,)
        The weighted means and standard deviations of the columns.
    reconstruction_ : ndarray of shape (n_components_, n_features)
        The slopes of the columns on the scores, which ``inverse_transform`` uses.
    dimension_ : int
        ``n_components``, or its estimate, which may be 0.
    n_components_ : int
        ``max(1, dimension_)``.
    rank_ : int
        The number of columns that are neither constant nor explained by earlier ones. The others
        have loading 0.
    """

    _saved = tuple(f"{name}_" for name in FIELDS)

    mean_: Array
    scale_: Array
    components_: Array
    score_scale_: Array
    reconstruction_: Array
    eigenvalues_: Array
    dimension_: int
    rank_: int
    #: Whether ``fit`` shows a bar. A method that reports its steps makes this a parameter.
    progress: bool = False
    _checksum: tuple[float, bool] | None = None

    def __init__(self, n_components: int | str = "auto") -> None:
        self.n_components = n_components

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        """The method itself: a pure function, which may be called from several threads at once.

        It reads the estimator's other parameters, changes nothing and gives no warnings.

        Parameters
        ----------
        rows : Rows
            The training rows.
        n_components : int or None
            None asks for an estimate, and is passed only if :meth:`offers` declares
            ``chooses_dimension``.
        start : ndarray of shape (n_components, n_features), optional
            Directions near the solution, in X's units. A method may ignore them.

        Returns
        -------
        Reduction
            The directions, with what it takes to score rows on them.
        """
        raise NotImplementedError(f"{type(self).__name__} must implement reduce.")

    def offers(self) -> Offers:
        """What the method offers beyond its directions, with its present parameters.

        Returns
        -------
        Offers
            The declaration that tests, plots and searches read.
        """
        return Offers()

    def fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Estimate the directions.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            float32 and float64 values are read in place, in any layout. It may be a Dask array or
            frame.
        y : array of shape (n_samples,)
            Numbers or, where the method allows, labels.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Labels or numbers. Rows that share one, such as a patient's, are not independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        with unchanged_on_error(self):
            if is_lazy(X):
                self._fit_blocks(self._read_blocks(X, y, sample_weight, groups))
                self._checksum = None
            else:
                rows = self._read(X, y, sample_weight, groups)
                self._fit(rows)
                self._check_independence(rows)
                self._checksum = checksum(rows)
        return self

    def transform(self, X: ArrayLike) -> Any:
        """The scores ``(X - mean_) @ components_.T / score_scale_``, in float64. Lazy if X is.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.

        Returns
        -------
        ndarray of shape (n_samples, n_components_)
            The scores, which have unit variance on the training rows.
        """
        self._require_fitted()
        directions = self.components_ / self.score_scale_[:, None]
        if is_lazy(X):
            self._read_new(header(X))
            scores = partial(_block_scores, self.mean_, directions)
            return map_rows(scores, X, self.get_feature_names_out())
        return project(self.mean_, directions, self._read_new(X))

    def as_reduction(self) -> Reduction:
        """The fit as a value, with its other fitted attributes as the ``details``.

        Returns
        -------
        Reduction
            It shares the estimator's arrays.
        """
        self._require_fitted()
        details = {
            name: value
            for name, value in vars(self).items()
            if name.endswith("_") and not name.endswith("_in_")
        }
        return Reduction(**{name: details.pop(f"{name}_") for name in FIELDS}, details=details)

    @property
    def n_components_(self) -> int:
        return len(self.components_)

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """The best linear prediction of the original columns from the scores ``X``.

        Parameters
        ----------
        X : array of shape (n_samples, n_components_)
            Scores.

        Returns
        -------
        ndarray of shape (n_samples, n_features)
            The approximate rows.
        """
        self._require_fitted()
        scores = as_dense(read_matrix(X))
        if scores.shape[1] != self.n_components_:
            raise ValueError(
                f"X has {scores.shape[1]} columns, but {type(self).__name__} gives "
                f"{self.n_components_} scores."
            )
        rows = _core.transform(scores, np.zeros(self.n_components_), self.reconstruction_.T)
        rows += self.mean_
        return rows

    def summary(self) -> Report:
        """The dimension, the leading eigenvalues and the loadings, for printing or display.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        self._require_fitted()
        lines = [*self._describe(), *self._about_y(), self._about_dimension()]
        if self.dimension_ == 0:
            lines.append("No direction stands out from noise; the leading one is shown.")
        return Report(type(self).__name__, lines, [self._spectrum_table(), *self._loading_tables()])

    def _dimension(self) -> int | None:
        """The checked ``n_components``, or None for "auto"."""
        count = params.count("n_components", self.n_components, auto=True)
        return None if count == _core.AUTOMATIC else count

    def _takes(self) -> Takes:
        offers = self.offers()
        return offers.takes or ("labels" if offers.target == "central" else "numbers")

    def _start(self) -> Array | None:
        """The start that the parameters give."""
        return None

    def _reduce(
        self, rows: Rows, n_components: int | None, start: Array | None = None
    ) -> Reduction:
        """`reduce`, for callers that do not know whether the method chooses its dimension."""
        if n_components is not None or (offers := self.offers()).chooses_dimension:
            return self.reduce(rows, n_components, start)
        found, losses = cross_validate(self.reduce, offers, rows, shape_of(rows.x)[1])
        return replace(self.reduce(rows, max(found, 1)), dimension=found).adding(cv_losses_=losses)

    def _fit(self, rows: Rows) -> None:
        solve = partial(self._reduce, rows, self._dimension(), self._start())
        if not params.flag("progress", self.progress):
            return self._store(solve())
        with showing_fit(type(self).__name__):
            fit = solve()
        return self._store(fit)

    def _check_independence(self, rows: Rows) -> None:
        if self._dimension() is None:
            warn_of_dependent_rows(rows)

    def _fit_blocks(self, blocks: Blocks) -> None:
        """Fit Dask data. A method that can work a block at a time overrides this."""
        self._fit(blocks.sample())

    def _works_on_blocks(self, sample: Rows) -> bool:
        """Whether `_fit_blocks` takes any number of rows such as these."""
        return False

    def _store(self, fit: Reduction) -> None:
        self.__dict__.update({f"{name}_": getattr(fit, name) for name in FIELDS}, **fit.details)
        if fit.dimension == 0 and self.n_components != 0:
            warn(
                f"{type(self).__name__} found no direction of X that says anything about y, so "
                "dimension_ is 0. transform gives the leading direction, which is probably noise.",
                NoDirectionWarning,
            )
        for note in fit.notes:
            warn(str(note), type(note))

    def _served(self) -> Any:
        return self

    def _read_new(self, X: ArrayLike) -> Any:
        self._require_fitted()
        x = self._read_x(X)
        check_features(self, X, reset=False)
        return x

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)

    def _describe(self) -> list[str]:
        """Lines about the fit for the summary."""
        return [f"Columns: {self.n_features_in_} (rank {self.rank_})"]

    def _about_dimension(self) -> str:
        how = "estimated" if self._dimension() is None else "as given"
        return f"Dimension: {self.dimension_} ({how})"

    def _spectrum_table(self) -> Table:
        sizes = np.abs(self.eigenvalues_)
        shares = np.cumsum(sizes) / (sizes.sum() or 1.0)
        shown = min(len(sizes), self.n_components_ + 3, SHOWN_FEATURES)
        rows = [(k + 1, self.eigenvalues_[k], f"{shares[k]:.1%}") for k in range(shown)]
        return Table("Spectrum", ["direction", "eigenvalue", "cumulative"], rows)

    def _column_names(self) -> list[str]:
        """Those of the columns of ``components_``."""
        return fitted_names(self)

    def _listed_columns(self) -> NDArray[np.intp]:
        """The columns whose loadings the summary may show."""
        return np.arange(self.components_.shape[1])

    def _loading_tables(self) -> list[Table]:
        loadings = self.components_[:SHOWN_DIRECTIONS]
        standardised = loadings * self.scale_
        standardised /= np.linalg.norm(standardised, axis=1, keepdims=True)
        names = self._column_names()
        listed = self._listed_columns()
        sizes = np.abs(standardised[:, listed]).max(axis=0)
        shown = listed[np.sort(np.argsort(-sizes)[:SHOWN_FEATURES])]
        part = f" (the {len(shown)} largest of {len(listed)})" if len(shown) < len(listed) else ""
        header = ["column", *(f"direction {k + 1}" for k in range(len(loadings)))]
        comparable = [[names[j], *(f"{v:.3f}" for v in standardised[:, j])] for j in shown]
        return [
            Table(
                f"Loadings in X's units{part}", header, [[names[j], *loadings[:, j]] for j in shown]
            ),
            Table(f"Loadings for standardised columns{part}", header, comparable),
        ]

    def __sklearn_is_fitted__(self) -> bool:
        return "components_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags, offers = super().__sklearn_tags__(), self.offers()
        tags.input_tags.sparse, tags.target_tags.multi_output = offers.sparse, offers.multi_output
        tags.target_tags.required = True
        return tags
