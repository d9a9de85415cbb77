"""Classification on the scores of any reduction."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d, has_fit_parameter

from suffice import _core
from suffice._data.estimator import unchanged_on_error
from suffice._data.inputs import Array, Rows
from suffice._data.lazy import is_lazy
from suffice.prediction._base import ReducedModel
from suffice.prediction._blocks import fit_blocks, lazily
from suffice.reduction.base import BaseReduction
from suffice.validation.folds import CV


class ReducedClassifier(ClassifierMixin, ReducedModel):  # type: ignore[misc]
    """Predicts calibrated class probabilities from the scores of a reduction.

    With no arguments it chooses the method, the dimension and the link by held-out loss.

    Parameters
    ----------
    reduction : transformer, optional
        Anything with ``fit(X, y)`` and ``transform``: an estimator of this library, PLS, PCA or a
        pipeline. By default :class:`AutoReduction` searches for one. With any of this library's, X
        may be a raw table with text and missing values.
    link : {"auto", "linear", "surface", "network", "kernel"}
        The function of the scores. "auto" tries those that suit the numbers of rows and scores, and
        takes the best or an average. "linear" is multinomial logistic regression.
    bandwidth : float or "auto"
        Of a surface, in standard deviations of each score. A number turns ``link="auto"`` into
        "surface".
    cv : int, splitter or list of splits, optional
        Links are compared, and probabilities calibrated, on rows held out from both the reduction
        and the link. By default there are 5 to 20 folds, more when rows are scarce.
    class_weight : dict or "balanced", optional
        Multiplies the weights of each class's rows. "balanced" gives all classes the same total.
        Probabilities are then those of a population with the weighted shares.
    max_time : float, optional
        The seconds that the default search may take.
    progress : bool
        Show progress bars.
    random_state : int, RandomState or None
        Seeds the folds, the subsamples and the network.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, in the order of the columns of ``predict_proba``.
    link_losses_ : dict
        The held-out Brier score of each link that was tried, of a constant, and of the average.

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
    _LOSS = "Brier score"

    def __init__(
        self,
        reduction: Any = None,
        *,
        link: str = "auto",
        bandwidth: float | str = "auto",
        cv: CV | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        max_time: float | None = None,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.reduction = reduction
        self.link = link
        self.bandwidth = bandwidth
        self.cv = cv
        self.class_weight = class_weight
        self.max_time = max_time
        self.progress = progress
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> "ReducedClassifier":
        """Fit the reduction, and then the link on its scores.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors. They may be a raw table, with text, dates and missing values.
        y : array of shape (n_samples,)
            Labels of any type.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share one, such as the scans of a sample, are held out together.

        Returns
        -------
        self
            The fitted estimator.
        """
        if is_lazy(X):
            return fit_blocks(self, "labels", X, y, sample_weight, groups=groups)
        with unchanged_on_error(self):
            X, rows = self._read_training(X, y, sample_weight, groups)
            rows = self._labelled(y, rows)
            codes = rows.y.astype(np.intp)
            # Two classes may as well be numbers, which every reduction takes. More have no order.
            named = len(self.classes_) > 2 and isinstance(self.reduction, BaseReduction | None)
            training = self._training_set(X, codes.astype(str) if named else codes, rows)
            unweighted = self.reduction is not None and sample_weight is None
            if unweighted and not has_fit_parameter(self.reduction, "sample_weight"):
                training = replace(training, weights=None)  # the classes' then weigh only the link
            scored, settings = self._reduce(self.reduction, training, rows, self._settings(rows))
            self._probabilities = self._fit_link(scored, settings).link
        return self

    def predict_proba(self, X: ArrayLike) -> Any:
        """The probability of each of ``classes_``.

        None is exactly 0, and none exceeds (m + 1) / (m + 2) for a class seen in m rows.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            Each row sums to 1.
        """
        if is_lazy(X):
            return lazily(self, "predict_proba", X)
        scores = self._new_scores(X)
        return self._link.predict(scores)

    def predict(self, X: ArrayLike) -> Any:
        """The most probable class.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.

        Returns
        -------
        ndarray of shape (n_samples,)
            One of ``classes_`` for each row.
        """
        if is_lazy(X):
            return lazily(self, "predict", X)
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    @property
    def _link(self) -> _core.FittedLink:
        return self._probabilities

    def _describe(self) -> list[str]:
        return [f"Classes: {len(self.classes_)}"]

    def _labelled(self, y: Any, rows: Rows) -> Rows:
        """Set ``classes_``. Returns the rows with positions in it for y, and weights by class."""
        labels, rows = column_or_1d(y, warn=True), rows.unordered()
        if rows.classes:
            _, first, codes = np.unique(rows.y.ravel(), return_index=True, return_inverse=True)
            self.classes_ = labels[first]
        else:
            if len(missing := np.flatnonzero(~np.isfinite(rows.y))) > 0:
                raise ValueError(f"y contains NaN or infinity, first in row {missing[0]}.")
            check_classification_targets(labels)
            self.classes_, codes = np.unique(labels, return_inverse=True)
        weights = rows.weights
        if weights is None or weights.shape == codes.shape:  # else the core says what is wrong
            if self.class_weight is not None:
                factors = self._class_factors(np.bincount(codes, weights))[codes]
                weights = factors if weights is None else factors * weights
            if len(np.unique(codes if weights is None else codes[weights != 0])) == 1:
                raise ValueError(
                    "y has 1 class among the rows of positive weight, but needs at least 2."
                )
        return Rows(rows.x, codes.astype(np.float64), weights, self.classes_.tolist(), rows.groups)

    def _class_factors(self, totals: Any) -> Array:
        given, classes = self.class_weight, self.classes_.tolist()
        if isinstance(given, str) and given == "balanced":
            return np.asarray(totals[totals > 0].mean() / np.where(totals > 0, totals, 1))
        if not isinstance(given, Mapping):
            raise ValueError(f'class_weight must be a dict, "balanced" or None, but is {given!r}.')
        # A fold may lack a class, but a class with no weight beside an unknown one is a slip.
        unknown = [label for label in given if label not in classes]
        if unknown and any(label not in given for label in classes):
            raise ValueError(f"class_weight names {unknown}, which are not among {classes[:20]}.")
        factors = np.array([given.get(label, 1.0) for label in classes], dtype=np.float64)
        if not (np.isfinite(factors) & (factors >= 0)).all():
            raise ValueError(f"class_weight must be finite and not negative, but is {given!r}.")
        return factors

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        model.probabilities = self._probabilities
        model.classes = [np.asarray(label).item() for label in self.classes_]

    def _read_sections(self, model: _core.Model) -> None:
        if model.probabilities is None:
            raise ValueError("it lacks the probabilities")
        super()._read_sections(model)
        self._probabilities = model.probabilities
