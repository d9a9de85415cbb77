"""The base of every estimator that ends in a reduction."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from suffice import _core
from suffice._blocks import Blocks, header, is_lazy, map_rows
from suffice._inputs import Array, Rows, View, as_dense, read_matrix, read_rows
from suffice._report import Report, Table
from suffice._views import fitted_names
from suffice._warnings import NoDirectionWarning, warn

Self = TypeVar("Self", bound="BaseReduction")

_SHOWN_DIRECTIONS = 6
_SHOWN_FEATURES = 25


@contextmanager
def unchanged_on_error(estimator: Any) -> Iterator[None]:
    """Restore the estimator's attributes if the block raises, Ctrl-C included."""
    before = estimator.__dict__.copy()
    try:
        yield
    except BaseException:
        estimator.__dict__ = before
        raise


def check_features(estimator: Any, X: ArrayLike, *, reset: bool, y: Any = "no_validation") -> None:
    """Record the number and names of X's columns, or check them against those recorded."""
    try:
        validate_data(estimator, X, y, reset=reset, skip_check_array=True)
    except ValueError as error:
        if "same order" not in str(error):
            raise
        view = read_matrix(X)
        pairs = zip(estimator.feature_names_in_, view[1], strict=False)
        moved = [f"- {given} is where {fitted} was" for fitted, given in pairs if fitted != given]
        raise ValueError(str(error) + "\n".join(moved[:10])) from None


def _scores(mean: Array, components: Array, X: ArrayLike) -> Array:
    return _core.transform(read_matrix(X), mean, components)


class BaseReduction(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """What every estimator shares. A subclass implements ``_fit`` and ends it with ``_store``.

    Attributes
    ----------
    components_ : ndarray of shape (n_components_, n_features)
        The directions, as unit rows in X's units. In each, the loading that is largest for
        standardised columns is positive.
    eigenvalues_ : ndarray of shape (n_features,)
        The spectrum of the method's kernel, by falling magnitude.
    mean_, scale_ : ndarray of shape (n_features,)
        The weighted means and standard deviations of the columns.
    dimension_ : int
        ``n_components``, or its estimate, which may be 0.
    n_components_ : int
        ``max(1, dimension_)``.
    rank_ : int
        The number of columns that are neither constant nor explained by earlier ones. The others
        have loading 0.
    """

    n_components: int | str

    def fit(self: Self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Estimate the directions.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            float32 and float64 values are read in place, in any layout. It may be a Dask array or
            frame.
        y : array of shape (n_samples,)
            Numbers or, where the method allows, labels.
        sample_weight : array of shape (n_samples,), optional
            Whole numbers count as repeated rows. Other weights are relative, and the sample size
            is then Kish's effective size.
        """
        with unchanged_on_error(self):
            if is_lazy(X):
                check_features(self, header(X), y=y, reset=True)
                self._fit_blocks(Blocks(X, y, sample_weight))
            else:
                self._fit(self._read(X, y, sample_weight, reset=True))
        return self

    def transform(self, X: ArrayLike) -> Any:
        """The scores ``(X - mean_) @ components_.T``, in float64. Lazy if X is."""
        if is_lazy(X):
            self._read_new(header(X))
            scores = partial(_scores, self.mean_, self.components_)
            return map_rows(scores, X, self.get_feature_names_out())
        return _core.transform(self._read_new(X), self.mean_, self.components_)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """The best linear prediction of the original columns from the scores ``X``."""
        self._require_fitted()
        scores = as_dense(read_matrix(X))
        if scores.shape[1] != self.n_components_:
            raise ValueError(
                f"X has {scores.shape[1]} columns, but {type(self).__name__} gives "
                f"{self.n_components_} scores."
            )
        rows = _core.transform(scores, np.zeros(self.n_components_), self._reconstruction.T)
        rows += self.mean_
        return rows

    def summary(self) -> Report:
        """The dimension, the leading eigenvalues and the loadings, for printing or display."""
        self._require_fitted()
        how = "estimated" if self.n_components == "auto" else "as given"
        lines = [*self._describe(), f"Dimension: {self.dimension_} ({how})"]
        if self.dimension_ == 0:
            lines.append("No direction stands out from noise; the leading one is shown.")
        return Report(type(self).__name__, lines, [self._spectrum_table(), *self._loading_tables()])

    def _fit(self, rows: Rows) -> None:
        raise NotImplementedError

    def _fit_blocks(self, blocks: Blocks) -> None:
        """Fit Dask data. A method that can work a block at a time overrides this."""
        self._fit(blocks.collect())

    def _require_bootstrap(self, n_rows: int, n_columns: int) -> None:
        """Raise if refits to bootstrap samples of this shape would misstate the error."""

    def _describe(self) -> list[str]:
        """Lines about the fit for the summary."""
        return [f"Columns: {self.n_features_in_} (rank {self.rank_})"]

    def _read(self, X: ArrayLike, y: Any, sample_weight: ArrayLike | None, *, reset: bool) -> Rows:
        if y is None:
            check_features(self, X, y=y, reset=reset)  # raises in scikit-learn's own words
        rows = read_rows(X, y, sample_weight)
        check_features(self, X, reset=reset)
        return rows

    def _read_new(self, X: ArrayLike) -> View:
        self._require_fitted()
        view = read_matrix(X)
        check_features(self, X, reset=False)
        return view

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)

    def _store(self, reduction: _core.Reduction) -> None:
        self.components_ = reduction.components
        self.eigenvalues_ = reduction.eigenvalues
        self.mean_ = reduction.mean
        self.scale_ = reduction.scale
        self.dimension_ = reduction.dimension
        self.n_components_ = self._n_features_out = len(self.components_)
        self.rank_ = reduction.rank
        self._reconstruction = reduction.reconstruction
        if self.dimension_ == 0:
            warn(
                f"{type(self).__name__} found no direction of X that says anything about y, so "
                "dimension_ is 0. transform gives the leading direction, which is probably noise.",
                NoDirectionWarning,
            )

    def _spectrum_table(self) -> Table:
        sizes = np.abs(self.eigenvalues_)
        shares = np.cumsum(sizes) / (sizes.sum() or 1.0)
        shown = min(len(sizes), self.n_components_ + 3, _SHOWN_FEATURES)
        rows = [(k + 1, self.eigenvalues_[k], f"{shares[k]:.1%}") for k in range(shown)]
        return Table("Spectrum", ["direction", "eigenvalue", "cumulative"], rows)

    def _listed_columns(self) -> NDArray[np.intp]:
        """The columns whose loadings the summary may show."""
        return np.arange(self.components_.shape[1])

    def _loading_tables(self) -> list[Table]:
        loadings = self.components_[:_SHOWN_DIRECTIONS]
        standardised = loadings * self.scale_
        standardised /= np.linalg.norm(standardised, axis=1, keepdims=True)
        names = fitted_names(self)
        listed = self._listed_columns()
        sizes = np.abs(standardised[:, listed]).max(axis=0)
        shown = listed[np.sort(np.argsort(-sizes)[:_SHOWN_FEATURES])]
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
        return hasattr(self, "components_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
