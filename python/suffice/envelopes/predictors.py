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
    """An envelope in X's space is a reduction like any other, and a regression as well."""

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

    The parameters and attributes are those of :class:`ResponseEnvelope`, except that
    ``components_`` and ``rank_`` refer to X. As for every reduction, ``transform`` gives the
    scores. ``eigenvalues_`` holds their variances, and then those of the rest of X.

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
        """The fitted mean of y."""
        return self._predict(X)


class _Generalised(_OfPredictors):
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

    The parameters and attributes are those of :class:`PredictorEnvelope`, with the shapes of
    scikit-learn's ``LogisticRegression``, and two more.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
    separated_ : bool
        Whether the ordinary fit has no finite maximum. Every fit and likelihood then includes a
        normal prior, with standard deviation 2.5, on the slopes of the whitened columns.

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
        """The likelier class."""
        likelier = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likelier])

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each of ``classes_``."""
        return self._evaluate(X)

    def decision_function(self, X: ArrayLike) -> Array:
        """The log odds of the second class."""
        return self._evaluate(X, _core.Link.identity)[:, 0]

    def _with_response(self, rows: Rows, y: Any) -> Rows:
        labels, counted = column_or_1d(y, warn=True), _counted(rows)
        self.classes_ = labels[counted][np.unique(rows.y[counted], return_index=True)[1]]
        return rows

    def _is_flat(self, rows: Rows) -> bool:
        return False

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        model.classes = [np.asarray(label).item() for label in self.classes_]

    def _coded(self, rows: Rows) -> Rows:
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

    The parameters and attributes are those of :class:`LogisticEnvelope`, without ``classes_`` and
    with a flat ``coef_``.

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
        """The expected count."""
        return self._predict(X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the deviance that is explained, as for ``PoissonRegressor``."""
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
    array of a boolean and a time, as scikit-survival uses, serves too. The other parameters and
    attributes are those of :class:`PoissonEnvelope`.

    Parameters
    ----------
    ties : {"efron", "breslow"}
        The approximation for tied event times.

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
        """The risk: the log hazard relative to the mean of X. Higher means an earlier event."""
        return self._predict(X)

    def predict_survival(self, X: ArrayLike, times: ArrayLike) -> Array:
        """The probability of no event by each of ``times``, with one row for each row of X."""
        risks, at = self.predict(X), read_numbers(np.atleast_1d(times), "times").ravel()
        if np.isnan(at).any():
            raise ValueError("times contains NaN.")
        hazard = np.r_[0, self.cumulative_hazard_][np.searchsorted(self.event_times_, at, "right")]
        with np.errstate(divide="ignore", over="ignore"):
            return np.asarray(np.exp(-np.exp(risks[:, None] + np.log(hazard))))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Harrell's concordance of the risks with the order of the events."""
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
