"""Envelopes of the predictors, in linear, logistic, Poisson and Cox regression."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.metrics import d2_tweedie_score
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from suffice import _core
from suffice._data.inputs import Array, Rows, read_numbers, read_rows
from suffice._runtime import params
from suffice.envelopes._base import BaseEnvelope
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction
from suffice.validation import CV

_SEPARATED = (
    "X separates the outcomes, so the likelihood has no finite maximum. A weak normal prior holds "
    "the coefficients, whose size the data does not bound."
)


class SeparationWarning(UserWarning):
    """The likelihood has no finite maximum, so a weak prior holds the coefficients."""


class _OfPredictors(BaseEnvelope, BaseReduction):
    """An envelope in X's space is a reduction like any other, and a regression as well.

    Attributes
    ----------
    eigenvalues_ : ndarray of shape (n_features,)
        The variances of X along the envelope's directions, and then those of the rest of X.
    """

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return self._solve(rows, n_components)

    def offers(self) -> Offers:
        return Offers(target="mean", sufficient=False, chooses_dimension=True, randomised=True)

    def _fit(self, rows: Rows) -> None:
        self._store(self.reduce(rows, self._dimension()))


class PredictorEnvelope(RegressorMixin, _OfPredictors):  # type: ignore[misc]
    """Linear regression on the part of X that matters: the likelihood's counterpart of PLS.

    The envelope is the smallest subspace of X that holds the coefficients and is uncorrelated with
    the rest. It gains most when the predictors are collinear and y depends on their large principal
    components. y may have one column or several.

    As for every reduction, ``transform`` gives the scores.

    Parameters
    ----------
    n_components : int or "auto"
        The envelope's dimension. 0 gives coefficients of 0, and the full one least squares.
    criterion : {"auto", "bic", "aic", "lrt", "cv"}
        How the dimension is chosen: by BIC, AIC, likelihood ratio tests against the ordinary fit,
        or cross-validation. "auto" is BIC with a guard: each dimension must also gain more than
        the best of the remaining directions would by chance.
    max_components : int or "auto"
        The largest dimension that it may choose.
    level : float
        The level of the likelihood ratio tests.
    cv : int, scikit-learn splitter or list of (train, test) rows
        The folds of that criterion. A number of folds keeps groups and copies together.
    scale : bool
        Standardise the enveloped columns. An envelope depends on their units, so use this unless
        they share one. Results are in the data's units either way.
    random_state : int, NumPy generator or None
        For the folds. Nothing else is random.

    References
    ----------
    Cook, Helland & Su (2013), Envelopes and partial least squares regression, Journal of the Royal
    Statistical Society B 75.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import PredictorEnvelope
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 1)) + rng.normal(0, 0.1, (200, 4))
    >>> y = X.sum(axis=1) + rng.normal(size=200)
    >>> PredictorEnvelope().fit(X, y).coef_.round(1)
    array([1., 1., 1., 1.])
    """

    _MODEL = _core.EnvelopeModel.predictor

    def offers(self) -> Offers:
        return super().offers().but(multi_output=True)

    def predict(self, X: ArrayLike) -> Array:
        """The fitted mean of y.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_targets)
            The predictions.
        """
        return self._predict(X)


class _Generalised(_OfPredictors):
    """What the logistic, Poisson and Cox envelopes share.

    Attributes
    ----------
    separated_ : bool
        Whether the ordinary fit has no finite maximum. Every fit and likelihood then includes a
        normal prior, with standard deviation 2.5, on the slopes of the whitened columns.
    """

    _saved: ClassVar[tuple[str, ...]] = ("separated_",)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        fit = super().reduce(rows, n_components)
        note = SeparationWarning(f"{type(self).__name__}: {_SEPARATED}")
        return fit.adding(note) if fit.details["separated_"] else fit

    def _details(self, fit: _core.EnvelopeFit, rows: Rows) -> dict[str, Any]:
        return super()._details(fit, rows) | {"separated_": fit.separated}

    def _is_flat(self, rows: Rows) -> bool:
        return True

    def _remarks(self) -> list[str]:
        return [_SEPARATED] if self.separated_ else []


def _counted(rows: Rows) -> Any:
    """An index of the rows of positive weight."""
    return slice(None) if rows.weights is None else rows.weights.ravel() > 0


class LogisticEnvelope(ClassifierMixin, _Generalised):  # type: ignore[misc]
    """Logistic regression of two classes on an envelope of X.

    ``coef_`` and ``intercept_`` have the shapes of scikit-learn's ``LogisticRegression``.

    Parameters
    ----------
    n_components : int or "auto"
        The envelope's dimension. 0 gives coefficients of 0, and the full one the ordinary fit.
    criterion : {"auto", "bic", "aic", "lrt", "cv"}
        How the dimension is chosen: by BIC, AIC, likelihood ratio tests against the ordinary fit,
        or cross-validation. "auto" is BIC with a guard: each dimension must also gain more than
        the best of the remaining directions would by chance.
    max_components : int or "auto"
        The largest dimension that it may choose.
    level : float
        The level of the likelihood ratio tests.
    cv : int, scikit-learn splitter or list of (train, test) rows
        The folds of that criterion. A number of folds keeps groups and copies together.
    scale : bool
        Standardise the enveloped columns. An envelope depends on their units, so use this unless
        they share one. Results are in the data's units either way.
    random_state : int, NumPy generator or None
        For the folds. Nothing else is random.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        The two labels.

    References
    ----------
    Cook & Zhang (2015), Foundations for envelope models and methods, Journal of the American
    Statistical Association 110.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import LogisticEnvelope
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(500, 1)) + rng.normal(0, 0.1, (500, 4))
    >>> y = np.where(X.mean(axis=1) > rng.logistic(size=500), "yes", "no")
    >>> LogisticEnvelope().fit(X, y).predict([[2, 2, 2, 2]]).tolist()
    ['yes']
    """

    _saved = ("classes_",)
    _MODEL = _core.EnvelopeModel.logistic
    _LINK = _core.Link.logistic

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likelier class.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples,)
            One of ``classes_`` for each row.
        """
        likelier = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likelier])

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each of ``classes_``.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples, 2)
            Each row sums to 1.
        """
        return self._evaluate(X)

    def decision_function(self, X: ArrayLike) -> Array:
        """The log odds of the second class.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples,)
            Positive where the second class is likelier.
        """
        return self._evaluate(X, _core.Link.identity)[:, 0]

    def _with_response(self, rows: Rows, y: Any) -> Rows:
        labels, counted, rows = column_or_1d(y, warn=True), _counted(rows), rows.unordered()
        self.classes_ = labels[counted][np.unique(rows.y[counted], return_index=True)[1]]
        return rows

    def _is_flat(self, rows: Rows) -> bool:
        return False

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        model.classes = [np.asarray(label).item() for label in self.classes_]

    def _coded(self, rows: Rows) -> Rows:
        rows = rows.unordered()
        distinct = np.unique(rows.y[_counted(rows)])
        if len(distinct) > 2:
            if not rows.classes:
                check_classification_targets(rows.y)
            raise ValueError(
                f"Only binary classification is supported, but y has {len(distinct)} classes."
            )
        return rows._replace(y=(rows.y == distinct[-1]).astype(np.float64), classes=())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class PoissonEnvelope(RegressorMixin, _Generalised):  # type: ignore[misc]
    """Poisson regression, with the log link, on an envelope of X.

    Parameters
    ----------
    n_components : int or "auto"
        The envelope's dimension. 0 gives coefficients of 0, and the full one the ordinary fit.
    criterion : {"auto", "bic", "aic", "lrt", "cv"}
        How the dimension is chosen: by BIC, AIC, likelihood ratio tests against the ordinary fit,
        or cross-validation. "auto" is BIC with a guard: each dimension must also gain more than
        the best of the remaining directions would by chance.
    max_components : int or "auto"
        The largest dimension that it may choose.
    level : float
        The level of the likelihood ratio tests.
    cv : int, scikit-learn splitter or list of (train, test) rows
        The folds of that criterion. A number of folds keeps groups and copies together.
    scale : bool
        Standardise the enveloped columns. An envelope depends on their units, so use this unless
        they share one. Results are in the data's units either way.
    random_state : int, NumPy generator or None
        For the folds. Nothing else is random.

    References
    ----------
    Cook & Zhang (2015), Foundations for envelope models and methods, Journal of the American
    Statistical Association 110.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import PoissonEnvelope
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(500, 1)) + rng.normal(0, 0.1, (500, 4))
    >>> PoissonEnvelope().fit(X, rng.poisson(np.exp(0.2 * X.sum(axis=1)))).coef_.round(1)
    array([0.2, 0.2, 0.2, 0.2])
    """

    _MODEL = _core.EnvelopeModel.poisson
    _LINK = _core.Link.exponential

    def predict(self, X: ArrayLike) -> Array:
        """The expected count.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples,)
            One for each row.
        """
        return self._predict(X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the deviance that is explained, as for ``PoissonRegressor``.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,)
            The observed counts.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.

        Returns
        -------
        float
            1 at best, and 0 for a constant prediction.
        """
        return float(d2_tweedie_score(y, self.predict(X), sample_weight=sample_weight, power=1))

    def _with_response(self, rows: Rows, y: Any) -> Rows:
        if not isinstance(rows.y, tuple) and rows.y.ndim == 1:
            column_or_1d(y, warn=True)
        return rows

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = True
        return tags


class CoxEnvelope(_Generalised):
    """Cox's proportional hazards regression on an envelope of X.

    y has two columns: the observed time, and 1 for an event or 0 if it was censored. A structured
    array of a boolean and a time, as scikit-survival uses, serves too.

    Parameters
    ----------
    n_components : int or "auto"
        The envelope's dimension. 0 gives coefficients of 0, and the full one the ordinary fit.
    ties : {"efron", "breslow"}
        The approximation for tied event times.
    criterion : {"auto", "bic", "aic", "lrt", "cv"}
        How the dimension is chosen: by BIC, AIC, likelihood ratio tests against the ordinary fit,
        or cross-validation. "auto" is BIC with a guard: each dimension must also gain more than
        the best of the remaining directions would by chance.
    max_components : int or "auto"
        The largest dimension that it may choose.
    level : float
        The level of the likelihood ratio tests.
    cv : int, scikit-learn splitter or list of (train, test) rows
        The folds of that criterion. A number of folds keeps groups and copies together.
    scale : bool
        Standardise the enveloped columns. An envelope depends on their units, so use this unless
        they share one. Results are in the data's units either way.
    random_state : int, NumPy generator or None
        For the folds. Nothing else is random.

    Attributes
    ----------
    event_times_, cumulative_hazard_ : ndarray
        The distinct event times, and Breslow's cumulative hazard at them for the mean of X.

    References
    ----------
    Cook & Zhang (2015), Foundations for envelope models and methods, Journal of the American
    Statistical Association 110.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import CoxEnvelope
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(1000, 1)) + rng.normal(0, 0.1, (1000, 4))
    >>> life, end = rng.exponential(np.exp(-0.2 * X.sum(axis=1))), rng.exponential(2, 1000)
    >>> CoxEnvelope().fit(X, np.c_[np.minimum(life, end), life <= end]).coef_.round(1)
    array([0.2, 0.2, 0.2, 0.2])
    """

    _saved = ("event_times_", "cumulative_hazard_")
    _MODEL = _core.EnvelopeModel.cox

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        ties: str = "efron",
        criterion: str = "auto",
        max_components: int | str = "auto",
        level: float = 0.01,
        cv: CV = 5,
        scale: bool = False,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            n_components,
            criterion=criterion,
            max_components=max_components,
            level=level,
            cv=cv,
            scale=scale,
            random_state=random_state,
        )
        self.ties = ties

    def predict(self, X: ArrayLike) -> Array:
        """The risk: the log hazard relative to the mean of X. Higher means an earlier event.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples,)
            One for each row.
        """
        return self._predict(X)

    def predict_survival(self, X: ArrayLike, times: ArrayLike) -> Array:
        """The probability that each row has no event by each time.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        times : array of shape (n_times,)
            The times.

        Returns
        -------
        ndarray of shape (n_samples, n_times)
            The survival curves.
        """
        risks, at = self.predict(X), read_numbers(np.atleast_1d(times), "times").ravel()
        if np.isnan(at).any():
            raise ValueError("times contains NaN.")
        hazard = np.r_[0, self.cumulative_hazard_][np.searchsorted(self.event_times_, at, "right")]
        with np.errstate(divide="ignore", over="ignore"):
            return np.asarray(np.exp(-np.exp(risks[:, None] + np.log(hazard))))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Harrell's concordance of the risks with the order of the events.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples, 2)
            The observed time, and 1 for an event or 0 if it was censored.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.

        Returns
        -------
        float
            0.5 for a risk that says nothing, and 1 at best.
        """
        return _core.concordance(read_rows(self.predict(X)[:, None], y, sample_weight))

    def offers(self) -> Offers:
        return super().offers().but(target="central", censored=True)

    def _options(self, rows: Rows, n_components: int | None) -> _core.EnvelopeOptions:
        options = super()._options(rows, n_components)
        options.ties = params.choice("ties", self.ties, _core.Ties.__members__)
        return options

    def _details(self, fit: _core.EnvelopeFit, rows: Rows) -> dict[str, Any]:
        baseline = {"event_times_": fit.event_times, "cumulative_hazard_": fit.cumulative_hazard}
        return super()._details(fit, rows) | baseline
