"""Regression and classification on the scores of any reduction."""

import math
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import _safe_indexing, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, has_fit_parameter

from suffice import _core
from suffice._data.estimator import Estimator, check_features, unchanged_on_error
from suffice._data.inputs import Array, Rows, as_dense, read_matrix, read_rows
from suffice._runtime import params
from suffice._runtime.progress import progress_bar
from suffice._runtime.warnings import silenced
from suffice.forward import DMAVE, MAVE
from suffice.forward._base import ForwardReduction
from suffice.reduction.base import BaseReduction

Self = TypeVar("Self", bound="_ReducedModel")


def _fitted(reduction: Any, X: Any, y: Any, weights: Any) -> Any:
    if weights is None:
        return reduction.fit(X, y)
    if not has_fit_parameter(reduction, "sample_weight"):
        raise ValueError(f"sample_weight was given, but {type(reduction).__name__} takes none.")
    return reduction.fit(X, y, sample_weight=weights)


def _takes_sparse(reduction: Any) -> bool:
    return isinstance(reduction, BaseEstimator) and get_tags(reduction).input_tags.sparse


def _scores(reduction: Any, X: Any) -> Array:
    return as_dense(read_matrix(reduction.transform(X), "The scores"))


class _ReducedModel(Estimator):
    """A reduction followed by a local linear surface. A subclass implements ``_fit``."""

    _saved = ("reduction_",)
    _DEFAULT: type[BaseReduction]
    reduction: Any
    bandwidth: float | str
    random_state: Any

    def fit(self: Self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit a copy of the reduction, then the surface on its scores."""
        with unchanged_on_error(self):
            if y is None:
                check_features(self, X, y=y, reset=True)  # raises in scikit-learn's own words
            is_sparse = sparse.issparse(X) and _takes_sparse(self.reduction)
            rows = read_rows(np.empty((0, 1)) if is_sparse else X, y, sample_weight)
            check_features(self, X, reset=True)
            if is_sparse:  # by rows, for the folds
                self._fit(cast(Any, X).tocsr(), y, rows)
            else:
                self._fit(X if isinstance(rows.x, tuple) else rows.x, y, rows)
        return self

    def out_of_range(self, X: ArrayLike) -> NDArray[np.bool_]:
        """Whether a row has a score outside its range in training.

        Such a row gets the prediction of the nearest point within the range, and its interval
        carries no promise.
        """
        scores = self._new_scores(X)
        outside = (scores < self._surface.lower) | (scores > self._surface.upper)
        return np.asarray(outside.any(axis=1))

    @property
    def _surface(self) -> _core.Surface:
        raise NotImplementedError

    def _fit(self, X: Any, y: Any, rows: Rows) -> None:
        raise NotImplementedError

    def _served(self) -> Any:
        return vars(self).get("reduction_")

    def _new_reduction(self) -> Any:
        if self.reduction is None:
            return self._DEFAULT(random_state=self.random_state)
        if not (hasattr(self.reduction, "fit") and hasattr(self.reduction, "transform")):
            raise ValueError(f"reduction needs fit and transform, but is {self.reduction!r}.")
        return clone(self.reduction)

    def _reduce(self, X: Any, y: Any, rows: Rows) -> tuple[Array, _core.SmootherOptions]:
        """Fit ``reduction_``, and return its scores with the options for smoothing on them."""
        bandwidth, seed = params.bandwidth(self.bandwidth), params.seed(self.random_state)
        self.reduction_ = _fitted(self._new_reduction(), X, y, rows.weights)
        constant = getattr(self.reduction_, "dimension_", None) == 0
        return _scores(self.reduction_, X), _core.SmootherOptions(bandwidth, constant, seed)

    def _new_scores(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        view = X if sparse.issparse(X) and _takes_sparse(self.reduction_) else read_matrix(X)
        check_features(self, X, reset=False)
        if isinstance(view, tuple) or hasattr(self, "feature_names_in_"):
            return _scores(self.reduction_, X)
        return _scores(self.reduction_, view)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = _takes_sparse(self.reduction)
        return tags


class ReducedRegressor(RegressorMixin, _ReducedModel):  # type: ignore[misc]
    """Predicts y by a local linear fit on the scores of a reduction, with prediction intervals.

    The fitted surface holds no training rows, and a prediction costs the same whatever their
    number. y may have several columns.

    Parameters
    ----------
    reduction : transformer, optional
        Anything with ``fit(X, y)`` and ``transform`` that gives at most 12 scores: an estimator of
        this library, PLS, PCA or a pipeline. The default is ``MAVE()``. If its ``dimension_`` is 0,
        the prediction is the mean of y. X may be SciPy sparse if the reduction takes that.
    bandwidth : float or "auto"
        In standard deviations of each score. "auto" chooses by leave-one-out error.
    n_folds : int, "auto" or None
        Intervals come from the errors of rows held out from both the reduction and the surface, so
        each fold refits both. "auto" takes 5 to 20, more when rows are scarce; folds stop once they
        have given 10,000 errors. None skips them, and with them ``predict_interval``.
    progress : bool
        Show a progress bar for the folds.
    random_state : int, RandomState or None
        Seeds the folds and subsamples.

    Attributes
    ----------
    reduction_ : transformer
        The fitted copy of ``reduction``.

    Examples
    --------
    >>> from suffice import MAVE, ReducedRegressor, datasets
    >>> train = datasets.make_dataset("rational", 2000, random_state=0)
    >>> test = datasets.make_dataset("rational", 2000, random_state=1)
    >>> model = ReducedRegressor(MAVE(n_components=2)).fit(train.X, train.y)
    >>> lower, upper = model.predict_interval(test.X, level=0.9)
    >>> round(float(((lower < test.y) & (test.y < upper)).mean()), 1)
    0.9
    """

    _saved = ("output_shape_",)
    _DEFAULT = MAVE

    def __init__(
        self,
        reduction: Any = None,
        *,
        bandwidth: float | str = "auto",
        n_folds: int | str | None = "auto",
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.reduction = reduction
        self.bandwidth = bandwidth
        self.n_folds = n_folds
        self.progress = progress
        self.random_state = random_state

    def predict(self, X: ArrayLike) -> Array:
        """The estimated mean of y."""
        scores = self._new_scores(X)
        return self._shaped(self._surface.predict(scores))

    def predict_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Array, Array]:
        """Lower and upper bounds that hold a new y with probability about ``level``.

        They allow for the estimated basis, widen where the errors do, and follow their skew.
        """
        scores = self._new_scores(X)
        lower, upper = self._regression.predict_interval(scores, params.fraction("level", level))
        return self._shaped(lower), self._shaped(upper)

    @property
    def _surface(self) -> _core.Surface:
        return self._regression.mean

    def _write_sections(self, model: _core.Model) -> None:
        model.regression = self._regression

    def _read_sections(self, model: _core.Model) -> None:
        if model.regression is None:
            raise ValueError("it lacks the regression")
        self._regression = model.regression

    def _shaped(self, values: Array) -> Array:
        return values.reshape(len(values), *self.output_shape_)

    def _fit(self, X: Any, y: Any, rows: Rows) -> None:
        if rows.classes:
            raise ValueError(
                "ReducedRegressor needs a numeric y. For labels use ReducedClassifier."
            )
        folds = 0 if self.n_folds is None else params.count("n_folds", self.n_folds, 2, auto=True)
        shown = params.flag("progress", self.progress)
        scores, options = self._reduce(X, rows.y, rows)
        if folds == _core.AUTOMATIC:
            # A fold's model has fewer rows than the final one, which matters when they are scarce.
            folds = min(max(math.ceil(40 * self.n_features_in_ / len(scores)), 5), 20)

        def refit(held_out: list[int]) -> Array | None:
            return scores if options.constant else self._scores_without(held_out, X, rows)

        with progress_bar("Cross-fitting", shown) as report:
            self._regression = _core.fit_regression(
                rows._replace(x=scores), refit if folds else None, folds, options, report
            )
        self.output_shape_ = np.asarray(y).shape[1:]

    def _scores_without(self, held_out: list[int], X: Any, rows: Rows) -> Array | None:
        reduction = self._new_reduction()
        if isinstance(reduction, BaseReduction) and reduction.n_components == "auto":
            reduction.n_components = self.reduction_.n_components_
        if isinstance(reduction, ForwardReduction):
            reduction.progress = False
        kept = np.delete(np.arange(len(rows.y)), held_out)
        weights = None if rows.weights is None else rows.weights[kept]
        try:
            with silenced(ConvergenceWarning):  # the fit on all rows has spoken
                fitted = _fitted(reduction, _safe_indexing(X, kept), rows.y[kept], weights)
        except _core.InsufficientDataError:
            return None
        return _scores(fitted, X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


class ReducedClassifier(ClassifierMixin, _ReducedModel):  # type: ignore[misc]
    """Predicts class probabilities by local linear fits on the scores of a reduction.

    The default reduction is ``DMAVE()``. Parameters are as in :class:`ReducedRegressor`.

    Attributes
    ----------
    reduction_ : transformer
        The fitted copy of ``reduction``.
    classes_ : ndarray of shape (n_classes,)

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> from suffice import SIR, ReducedClassifier
    >>> X, y = load_wine(return_X_y=True)
    >>> model = ReducedClassifier(SIR(n_components=2)).fit(X[::2], y[::2])
    >>> model.score(X[1::2], y[1::2]) > 0.9
    True
    """

    _saved = ("classes_",)
    _DEFAULT = DMAVE

    def __init__(
        self, reduction: Any = None, *, bandwidth: float | str = "auto", random_state: Any = 0
    ) -> None:
        self.reduction = reduction
        self.bandwidth = bandwidth
        self.random_state = random_state

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each of ``classes_``. None is exactly 0."""
        scores = self._new_scores(X)
        return self._surface.predict(scores)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The most probable class."""
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    @property
    def _surface(self) -> _core.Surface:
        return self._probabilities

    def _write_sections(self, model: _core.Model) -> None:
        model.probabilities = self._probabilities
        model.classes = [np.asarray(label).item() for label in self.classes_]

    def _read_sections(self, model: _core.Model) -> None:
        if model.probabilities is None:
            raise ValueError("it lacks the probabilities")
        self._probabilities = model.probabilities

    def _fit(self, X: Any, y: Any, rows: Rows) -> None:
        labels = column_or_1d(y, warn=True)
        if rows.classes:
            _, first, codes = np.unique(rows.y, return_index=True, return_inverse=True)
            self.classes_ = labels[first]
        else:
            if len(missing := np.flatnonzero(~np.isfinite(rows.y))) > 0:
                raise ValueError(f"y contains NaN or infinity, first in row {missing[0]}.")
            check_classification_targets(labels)
            self.classes_, codes = np.unique(labels, return_inverse=True)
        weighted = rows.weights is not None and rows.weights.shape == codes.shape
        if len(np.unique(codes[rows.weights != 0] if weighted else codes)) == 1:
            raise ValueError(
                "y has 1 class among the rows of positive weight, but needs at least 2."
            )
        # Two classes may as well be numbers, which every reduction takes. More have no order.
        named = len(self.classes_) > 2 and isinstance(self._new_reduction(), BaseReduction)
        response = self.classes_.astype(str)[codes] if named else codes
        scores, options = self._reduce(X, response, rows)
        labelled = Rows(scores, codes.astype(np.float64), rows.weights, self.classes_.tolist())
        self._probabilities = _core.fit_classification(labelled, options)
