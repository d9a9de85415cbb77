"""What every envelope shares: fitting, prediction, standard errors and the summary."""

from typing import Any, TypeVar, cast

import narwhals as nw
import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from suffice import _core, _params
from suffice._base import check_features, unchanged_on_error
from suffice._blocks import Blocks, header, is_lazy
from suffice._inputs import Array, Floats, Rows, read_matrix, read_rows
from suffice._progress import progress_bar
from suffice._report import Report, Table
from suffice._views import (
    fitted_names,
)
from suffice.envelopes.coefficients import Coefficients
from suffice.inverse._status import store_status

Self = TypeVar("Self", bound="BaseEnvelope")

_CRITERIA = {
    "auto": _core.EnvelopeCriterion.guarded_bic,
    "bic": _core.EnvelopeCriterion.bic,
    "aic": _core.EnvelopeCriterion.aic,
    "lrt": _core.EnvelopeCriterion.likelihood_ratio,
    "cv": _core.EnvelopeCriterion.cross_validation,
}
# For the summary: each criterion's name, and the heading and format of its values.
_SHOWN_CRITERIA = {
    "auto": ("guarded BIC", "BIC", ".2f"),
    "bic": ("BIC", "BIC", ".2f"),
    "aic": ("AIC", "AIC", ".2f"),
    "lrt": ("likelihood ratio tests", "p-value", ".4g"),
    "cv": ("cross-validation", "held-out loss", ".6g"),
}
_SHOWN_COEFFICIENTS = 30
_SHOWN_NEIGHBOURS = 4


class BaseEnvelope(BaseEstimator):  # type: ignore[misc]
    """A subclass names its model and link, and keeps the envelope itself in ``_keep``."""

    _MODEL: _core.EnvelopeModel
    _LINK = _core.Link.identity
    _RESAMPLED = "rows"
    _flat = False  # whether coef_ has no axis for the responses
    components_: Array
    dimension_: int

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        criterion: str = "auto",
        max_components: int | str = "auto",
        level: float = 0.01,
        cv: int = 5,
        scale: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.criterion = criterion
        self.max_components = max_components
        self.level = level
        self.cv = cv
        self.scale = scale
        self.random_state = random_state

    def fit(self: Self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Estimate the envelope and the coefficients.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            A Dask array or frame is brought into memory.
        y : array or frame of shape (n_samples,) or (n_samples, n_targets)
        sample_weight : array of shape (n_samples,), optional
            Whole numbers count as repeated rows. Other weights are relative, and the sample size
            is then Kish's effective size.
        """
        with unchanged_on_error(self):
            rows = self._training_rows(X, y, sample_weight, reset=True)
            self._note_response(rows, y)
            self._fit(rows)
        return self

    def intervals(self, level: float = 0.95) -> Coefficients:
        """Confidence intervals for ``coef_`` under the model, given the dimension.

        Their standard errors allow for the degrees of freedom that the fit took. Where the
        likelihood has another local maximum that is nearly as high, they span its values too, as
        intervals from the profile likelihood would.
        """
        check_is_fitted(self)
        quantile, errors = stdtrit(self._freedom, _upper_share(level)), self._interval_errors
        lower, upper = self.coef_ - quantile * errors, self.coef_ + quantile * errors
        for coef, rival_errors, deficit in self._rivals:
            if (room := quantile**2 - 2 * deficit) > 0:
                lower = np.minimum(lower, coef - np.sqrt(room) * rival_errors)
                upper = np.maximum(upper, coef + np.sqrt(room) * rival_errors)
        return Coefficients(self.coef_, errors, lower, upper, level, "asymptotic", *self._names())

    def bootstrap(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        n_resamples: int = 999,
        resample: str = "auto",
        level: float = 0.95,
        random_state: Any = None,
        progress: bool = False,
    ) -> Coefficients:
        """Standard errors and percentile intervals from refits at the fitted dimension.

        Parameters
        ----------
        X, y, sample_weight
            The training data, which the estimator does not keep.
        n_resamples : int
        resample : {"auto", "rows", "residuals"}
            "auto" takes the residuals of a response or partial envelope, which suits small
            samples, and otherwise whole rows, which allows errors of unequal variance.
        level : float
        random_state : int, NumPy generator or None
        progress : bool
            Show a progress bar.
        """
        check_is_fitted(self)
        upper = _upper_share(level)
        kinds = {"auto": self._RESAMPLED, "rows": "rows", "residuals": "residuals"}
        kind = _params.choice("resample", resample, kinds)
        rows = self._coded(self._training_rows(X, y, sample_weight, reset=False))
        options = self._options()
        options.n_components = self.dimension_
        count, seed = _params.count("n_resamples", n_resamples, 2), _params.seed(random_state)
        with progress_bar("Bootstrap", progress) as report:
            draws = _core.bootstrap_envelope(
                rows, options, count, kind == "residuals", seed, report
            )
        if draws.shape[1] != self.coef_.size:
            raise ValueError("y does not have the columns that it had in fit.")
        draws = draws.reshape(count, *self.coef_.shape)
        low, high = np.quantile(draws, [1 - upper, upper], axis=0, method="weibull")
        errors, method = draws.std(axis=0, ddof=1), f"{count} resamples of the {kind}"
        return Coefficients(self.coef_, errors, low, high, level, method, *self._names(), draws)

    def summary(self) -> Report:
        """The dimension, and the coefficients beside the ordinary fit's, to print or display."""
        check_is_fitted(self)
        searched = len(self.criterion_values_) > 0
        how = f"by {_SHOWN_CRITERIA[self._criterion][0]}" if searched else "as given"
        lines = [
            f"Rows: {self.sample_size_:,.0f}",
            f"Dimension: {self.dimension_} of {self.rank_} ({how})",
            f"Log likelihood: {self.log_likelihood_:.3f} "
            f"(ordinary fit: {self.ordinary_log_likelihood_:.3f})",
            *self._remarks(),
        ]
        tables = [self._dimension_table()] if searched else []
        return Report(type(self).__name__, lines, [*tables, self._coefficient_table()])

    def _fit(self, rows: Rows) -> None:
        fit = _core.fit_envelope(self._coded(rows), self._options())
        self._keep_coefficients(fit, rows)
        self._keep(fit)
        store_status(self, fit.reduction)

    def _keep(self, fit: _core.EnvelopeFit) -> None:
        raise NotImplementedError

    def _remarks(self) -> list[str]:
        return []

    def _options(self) -> _core.EnvelopeOptions:
        options = _core.EnvelopeOptions(
            self._MODEL,
            _params.count("n_components", self.n_components, 0, auto=True),
            _params.choice("criterion", self.criterion, _CRITERIA),
            _params.count("max_components", self.max_components, auto=True),
            _params.fraction("level", self.level),
            _params.count("cv", self.cv, 2),
            _params.flag("scale", self.scale),
        )
        options.seed = _params.seed(self.random_state)
        return options

    def _training_rows(
        self, X: ArrayLike, y: Any, sample_weight: ArrayLike | None, *, reset: bool
    ) -> Rows:
        if y is None:
            check_features(self, X, y=y, reset=reset)  # raises in scikit-learn's own words
        if is_lazy(X):
            check_features(self, header(X), reset=reset)
            rows = Blocks(X, y, sample_weight).collect()
        else:
            rows = self._read_arrays(X, y, sample_weight)
            check_features(self, X, reset=reset)
        _core.check_rows(rows)
        return rows

    def _read_arrays(self, X: ArrayLike, y: Any, sample_weight: ArrayLike | None) -> Rows:
        frame: Any = y if type(y) is np.ndarray else nw.from_native(y, pass_through=True)
        if not isinstance(frame, nw.DataFrame) or frame.shape[1] < 2:
            return read_rows(X, y, sample_weight)
        # The core reads a frame of responses as it does X, and can then name its columns.
        return read_rows(X, np.empty(0), sample_weight)._replace(
            y=cast(Floats, read_matrix(y, "y"))
        )

    def _note_response(self, rows: Rows, y: Any) -> None:
        """Record what the estimator keeps of y's form."""
        self._flat = len(y.shape if hasattr(y, "shape") else np.asarray(y).shape) == 1

    def _coded(self, rows: Rows) -> Rows:
        """The rows with y as the core needs it."""
        return rows

    def _keep_coefficients(self, fit: _core.EnvelopeFit, rows: Rows) -> None:
        def shaped(values: Array) -> Any:
            return values[0] if self._flat else values

        coefficients, errors = fit.coefficients, fit.standard_errors
        ordinary = fit.ordinary_standard_errors
        self._centre, self._at_centre = fit.centre, fit.intercepts
        self.coef_ = shaped(coefficients)
        intercepts = self._at_centre - coefficients @ self._centre
        self.intercept_ = float(intercepts[0]) if self._flat else intercepts
        self.standard_errors_ = shaped(errors)
        self.ordinary_coef_ = shaped(fit.ordinary_coefficients)
        self.ordinary_standard_errors_ = shaped(ordinary)
        ratios = np.where(ordinary > 0, np.inf, 1.0)
        self.standard_error_ratios_ = shaped(np.divide(ordinary, errors, ratios, where=errors > 0))
        self._interval_errors, self._freedom = shaped(fit.interval_errors), fit.freedom
        self._rivals = [(shaped(coef), shaped(se), deficit) for coef, se, deficit in fit.rivals]
        self.log_likelihood_ = fit.log_likelihood
        self.ordinary_log_likelihood_ = fit.ordinary_log_likelihood
        self.log_likelihoods_ = fit.log_likelihoods
        self.criterion_values_ = fit.criterion_values
        self._parameters, self._criterion = fit.parameters, self.criterion
        self.sample_size_ = fit.sample_size
        view: Any = rows.y
        named = isinstance(view, tuple) and len(view[1]) == len(coefficients)
        self._responses = view[1] if named else [f"y{j}" for j in range(len(coefficients))]

    def _linear_predictor(self, link: _core.Link | None = None) -> _core.LinearPredictor:
        coefficients = np.atleast_2d(self.coef_)
        chosen = self._LINK if link is None else link
        return _core.LinearPredictor(chosen, self._centre, coefficients, self._at_centre)

    def _evaluate(self, X: ArrayLike, link: _core.Link | None = None) -> Array:
        """One row of outputs for each row of X."""
        check_is_fitted(self)
        view = read_matrix(X)
        check_features(self, X, reset=False)
        return _core.predict_linear(self._linear_predictor(link), view)

    def _predict(self, X: ArrayLike) -> Array:
        outputs = self._evaluate(X)
        return outputs[:, 0] if self._flat else outputs

    def _names(self) -> tuple[list[str], list[str]]:
        return fitted_names(self), self._responses

    def _dimension_table(self) -> Table:
        _, heading, form = _SHOWN_CRITERIA[self._criterion]
        first = max(0, self.dimension_ - _SHOWN_NEIGHBOURS)
        last = min(self.dimension_ + _SHOWN_NEIGHBOURS + 1, len(self.criterion_values_))
        rows = [
            [
                f"{k}{' (chosen)' if k == self.dimension_ else ''}",
                f"{self.log_likelihoods_[k]:.3f}" if k < len(self.log_likelihoods_) else "",
                f"{self._parameters[k]:.0f}" if k < len(self._parameters) else "",
                format(self.criterion_values_[k], form),
            ]
            for k in range(first, last)
        ]
        return Table(
            "Choice of dimension", ["dimension", "log likelihood", "parameters", heading], rows
        )

    def _coefficient_table(self) -> Table:
        features, responses = self._names()
        columns = {
            "estimate": self.coef_,
            "std. error": self.standard_errors_,
            "ordinary": self.ordinary_coef_,
            "its std. error": self.ordinary_standard_errors_,
            "ratio": self.standard_error_ratios_,
        }
        values = np.column_stack([column.ravel() for column in columns.values()])
        clarity = np.abs(values[:, 0]) / np.where(values[:, 1] > 0, values[:, 1], np.inf)
        shown = np.sort(np.argsort(-clarity, kind="stable")[:_SHOWN_COEFFICIENTS])
        several, p = len(responses) > 1, len(features)
        rows = [[features[i % p], *[responses[i // p]] * several, *values[i]] for i in shown]
        part = f" (the {len(shown)} clearest of {len(values)})" if len(shown) < len(values) else ""
        return Table(f"Coefficients{part}", ["column", *["response"] * several, *columns], rows)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _upper_share(level: float) -> float:
    return (1 + _params.probability("level", level)) / 2
