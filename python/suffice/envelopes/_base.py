"""What every envelope shares: fitting, prediction, standard errors and the summary."""

from typing import Any, ClassVar, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.estimator import Estimator, check_features, unchanged_on_error
from suffice._data.frames import as_frame
from suffice._data.inputs import Array, Floats, Rows, read_matrix
from suffice._data.lazy import is_lazy
from suffice._data.views import (
    fitted_names,
)
from suffice._runtime import params
from suffice._runtime.progress import progress_bar
from suffice._runtime.report import Report, Table
from suffice.envelopes.coefficients import Coefficients
from suffice.reduction.value import Reduction, iterated
from suffice.validation import CV, read_cv, warn_of_dependent_rows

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


class BaseEnvelope(Estimator):
    """A subclass names its model and link, and says in ``_fit`` what it keeps.

    Attributes
    ----------
    coef_ : ndarray of shape (n_targets, n_features), or (n_features,) for a flat y
        The regression's coefficients.
    intercept_ : ndarray of shape (n_targets,), or float
        Its intercept.
    standard_errors_ : ndarray
        Asymptotic, given the dimension, and of the shape of ``coef_``.
    ordinary_coef_, ordinary_standard_errors_ : ndarray
        Those of the fit without an envelope.
    standard_error_ratios_ : ndarray
        The ordinary standard errors over the envelope's: above 1 is a gain.
    log_likelihood_, ordinary_log_likelihood_ : float
        The maxima with and without the envelope.
    log_likelihoods_, criterion_values_ : ndarray
        For each dimension from 0 until no larger one could be chosen. Empty for a given dimension.
    n_parameters_ : ndarray
        The number of free parameters at each of those dimensions.
    criterion_ : str
        The ``criterion`` that the fit was made with.
    centre_, at_centre_ : ndarray
        The mean of X, and the linear predictor there.
    interval_errors_ : ndarray
        The standard errors that ``intervals`` uses, corrected for the size of the sample.
    degrees_of_freedom_ : float
        Those of Student's t in ``intervals``.
    local_maxima_ : list of tuple
        For each other maximum of the likelihood: its coefficients, their errors, and how far its
        log-likelihood falls short.
    response_names_ : list of str
        The names of y's columns.
    sample_size_ : float
        The number of independent observations that the rows amount to.
    converged_ : bool
        Whether the iteration ended by itself.
    n_iter_ : int
        The steps that it took.
    """

    _MODEL: _core.EnvelopeModel
    _LINK = _core.Link.identity
    _RESAMPLED = "rows"
    #: An envelope of X gains by leaving out directions in which a slope is hard to measure.
    _HIDES_WEAK_SIGNALS = True
    _saved: ClassVar[tuple[str, ...]] = (
        *("coef_", "intercept_", "centre_", "at_centre_", "response_names_", "sample_size_"),
        *("standard_errors_", "interval_errors_", "degrees_of_freedom_", "local_maxima_"),
        *("ordinary_coef_", "ordinary_standard_errors_", "standard_error_ratios_"),
        *("log_likelihood_", "ordinary_log_likelihood_", "converged_", "n_iter_"),
        *("criterion_", "criterion_values_", "log_likelihoods_", "n_parameters_"),
    )
    components_: Array
    dimension_: int

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        criterion: str = "auto",
        max_components: int | str = "auto",
        level: float = 0.01,
        cv: CV = 5,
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

    def fit(
        self: Self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Estimate the envelope and the coefficients.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            A Dask array or frame is brought into memory.
        y : array or frame of shape (n_samples,) or (n_samples, n_targets)
            The response, in the form that the class describes.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Labels or numbers. Rows that share one are not independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        with unchanged_on_error(self):
            rows = self._training_rows(X, y, sample_weight, groups, reset=True)
            self._fit(self._with_response(rows, y))
            if self._dimension() is None:
                warn_of_dependent_rows(rows)
        return self

    def intervals(self, level: float = 0.95) -> Coefficients:
        """Confidence intervals for ``coef_`` under the model.

        Their standard errors allow for the degrees of freedom that the fit took and, in a linear
        model, for noise whose variance changes with X. Where the
        likelihood has another local maximum that is nearly as high, they span its values too, as
        intervals from the profile likelihood would.

        A chosen dimension may leave out a weak direction. So, unless ``n_components`` is given, the
        intervals of an envelope of X also span those of the ordinary fit, and those of an envelope
        of y do so where the ordinary fit rejects the estimate.

        Parameters
        ----------
        level : float
            The confidence of the intervals.

        Returns
        -------
        Coefficients
            The estimates, their standard errors and the intervals.
        """
        check_is_fitted(self)
        quantile, errors = (
            stdtrit(self.degrees_of_freedom_, _upper_share(level)),
            self.interval_errors_,
        )
        lower, upper = self.coef_ - quantile * errors, self.coef_ + quantile * errors
        for coef, rival_errors, deficit in self.local_maxima_:
            if (room := quantile**2 - 2 * deficit) > 0:
                lower = np.minimum(lower, coef - np.sqrt(room) * rival_errors)
                upper = np.maximum(upper, coef + np.sqrt(room) * rival_errors)
        lower, upper = self._allowing_for_choice(lower, upper, quantile)
        return Coefficients(self.coef_, errors, lower, upper, level, "asymptotic", *self._names())

    def bootstrap(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        groups: ArrayLike | None = None,
        n_resamples: int = 999,
        resample: str = "auto",
        level: float = 0.95,
        random_state: Any = None,
        progress: bool = False,
    ) -> Coefficients:
        """Standard errors and percentile intervals from refits at the fitted dimension.

        If that dimension was chosen, the intervals allow for it as those of `intervals` do.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The training rows, which the estimator does not keep.
        y : array or frame of shape (n_samples,) or (n_samples, n_targets)
            Their response.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.
        n_resamples : int
            The number of refits.
        resample : {"auto", "rows", "residuals"}
            "auto" takes the residuals of a response or partial envelope, which suits small
            samples, and otherwise whole rows, which allows errors of unequal variance.
        level : float
            The confidence of the intervals.
        random_state : int, NumPy generator or None
            Seeds the random draws.
        progress : bool
            Show a progress bar.

        Returns
        -------
        Coefficients
            The estimates, their standard errors, the intervals and the refits' coefficients.
        """
        check_is_fitted(self)
        upper = _upper_share(level)
        kinds = {"auto": self._RESAMPLED, "rows": "rows", "residuals": "residuals"}
        kind = params.choice("resample", resample, kinds)
        rows = self._coded(self._training_rows(X, y, sample_weight, groups, reset=False))
        options = self._options(rows, self.dimension_)
        count, seed = params.count("n_resamples", n_resamples, 2), params.seed(random_state)
        with progress_bar("Bootstrap", progress) as report:
            draws = _core.bootstrap_envelope(
                rows, options, count, kind == "residuals", seed, report
            )
        if draws.shape[1] != self.coef_.size:
            raise ValueError("y does not have the columns that it had in fit.")
        draws = draws.reshape(count, *self.coef_.shape)
        low, high = np.quantile(draws, [1 - upper, upper], axis=0, method="weibull")
        low, high = self._allowing_for_choice(low, high, stdtrit(self.degrees_of_freedom_, upper))
        errors, method = draws.std(axis=0, ddof=1), f"{count} resamples of the {kind}"
        return Coefficients(self.coef_, errors, low, high, level, method, *self._names(), draws)

    def summary(self) -> Report:
        """The dimension, and the coefficients beside the ordinary fit's, to print or display.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        check_is_fitted(self)
        searched = len(self.criterion_values_) > 0
        how = f"by {_SHOWN_CRITERIA[self.criterion_][0]}" if searched else "as given"
        lines = [
            f"Rows: {self.sample_size_:,.0f}",
            f"Dimension: {self.dimension_} of {self.rank_} ({how})",
            f"Log likelihood: {self.log_likelihood_:.3f} "
            f"(ordinary fit: {self.ordinary_log_likelihood_:.3f})",
            *self._remarks(),
        ]
        tables = [self._dimension_table()] if searched else []
        return Report(type(self).__name__, lines, [*tables, self._coefficient_table()])

    def _allowing_for_choice(
        self, lower: Array, upper: Array, quantile: Any
    ) -> tuple[Array, Array]:
        """The limits, widened for a weak direction that a chosen dimension may have left out."""
        if len(self.criterion_values_) == 0 or self.dimension_ == self.rank_:
            return lower, upper
        # The ordinary fit's errors need the same allowance for few rows and uneven noise.
        plain = self.standard_errors_
        allowance = np.divide(self.interval_errors_, plain, np.ones_like(plain), where=plain > 0)
        reach = quantile * allowance * self.ordinary_standard_errors_
        spans = (np.abs(self.coef_ - self.ordinary_coef_) > reach) | self._HIDES_WEAK_SIGNALS
        return (
            np.where(spans, np.minimum(lower, self.ordinary_coef_ - reach), lower),
            np.where(spans, np.maximum(upper, self.ordinary_coef_ + reach), upper),
        )

    def _fit(self, rows: Rows) -> None:
        raise NotImplementedError

    def _dimension(self) -> int | None:
        count = params.count("n_components", self.n_components, 0, auto=True)
        return None if count == _core.AUTOMATIC else count

    def _solve(self, rows: Rows, n_components: int | None) -> Reduction:
        """The envelope, with the regression as its details."""
        fit = _core.fit_envelope(self._coded(rows), self._options(rows, n_components))
        return iterated(fit.reduction, self, **self._details(fit, rows))

    def _remarks(self) -> list[str]:
        return []

    def _options(self, rows: Rows, n_components: int | None) -> _core.EnvelopeOptions:
        # Splits are for the rows of fit, so a refit at a given dimension must not read them.
        used = n_components is None or isinstance(self.cv, int)
        options = _core.EnvelopeOptions(
            self._MODEL,
            params.or_automatic(n_components),
            params.choice("criterion", self.criterion, _CRITERIA),
            params.count("max_components", self.max_components, auto=True),
            params.fraction("level", self.level),
            read_cv(self.cv, rows) if used else 2,
            params.flag("scale", self.scale),
        )
        options.seed = params.seed(self.random_state)
        return options

    def _training_rows(
        self, X: Any, y: Any, sample_weight: Any, groups: Any, *, reset: bool
    ) -> Rows:
        frame = None if is_lazy(X) else as_frame(y, "y")
        if frame is not None and frame.shape[1] > 1:
            # The core reads a frame of responses as it does X, and can then name its columns.
            rows = self._read(X, np.empty(0), sample_weight, groups, reset=reset)
            rows = rows._replace(y=cast(Floats, read_matrix(y, "y")))
        else:
            rows = self._read(X, y, sample_weight, groups, reset=reset)
        _core.check_rows(rows)
        return rows

    def _with_response(self, rows: Rows, y: Any) -> Rows:
        """Record what the estimator keeps of the y that was given. A column of y stays one."""
        shape = y.shape if is_lazy(y) else np.asarray(y).shape
        flat = isinstance(rows.y, tuple) or rows.y.ndim > 1 or len(shape) == 1
        return rows if flat else rows._replace(y=rows.y[:, None])

    def _is_flat(self, rows: Rows) -> bool:
        """Whether ``coef_`` has no axis for the responses."""
        return not isinstance(rows.y, tuple) and rows.y.ndim == 1

    def _coded(self, rows: Rows) -> Rows:
        """The rows with y as the core needs it."""
        return rows

    def _details(self, fit: _core.EnvelopeFit, rows: Rows) -> dict[str, Any]:
        flat = self._is_flat(rows)

        def shaped(values: Array) -> Any:
            return values[0] if flat else values

        coefficients, errors = fit.coefficients, fit.standard_errors
        ordinary = fit.ordinary_standard_errors
        intercepts = fit.intercepts - coefficients @ fit.centre
        ratios = np.divide(ordinary, errors, np.where(ordinary > 0, np.inf, 1.0), where=errors > 0)
        view: Any = rows.y
        named = isinstance(view, tuple) and len(view[1]) == len(coefficients)
        return {
            "coef_": shaped(coefficients),
            "intercept_": float(intercepts[0]) if flat else intercepts,
            "centre_": fit.centre,
            "at_centre_": fit.intercepts,
            "response_names_": view[1] if named else [f"y{j}" for j in range(len(coefficients))],
            "sample_size_": fit.sample_size,
            "standard_errors_": shaped(errors),
            "interval_errors_": shaped(fit.interval_errors),
            "degrees_of_freedom_": fit.freedom,
            "local_maxima_": [(shaped(coef), shaped(se), gap) for coef, se, gap in fit.rivals],
            "ordinary_coef_": shaped(fit.ordinary_coefficients),
            "ordinary_standard_errors_": shaped(ordinary),
            "standard_error_ratios_": shaped(ratios),
            "log_likelihood_": fit.log_likelihood,
            "ordinary_log_likelihood_": fit.ordinary_log_likelihood,
            "criterion_": self.criterion,
            "criterion_values_": fit.criterion_values,
            "log_likelihoods_": fit.log_likelihoods,
            "n_parameters_": fit.parameters,
        }

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        model.linear = self._linear_predictor()

    def _linear_predictor(self, link: _core.Link | None = None) -> _core.LinearPredictor:
        coefficients = np.atleast_2d(self.coef_)
        chosen = self._LINK if link is None else link
        return _core.LinearPredictor(chosen, self.centre_, coefficients, self.at_centre_)

    def _evaluate(self, X: ArrayLike, link: _core.Link | None = None) -> Array:
        """One row of outputs for each row of X."""
        check_is_fitted(self)
        view = read_matrix(X)
        check_features(self, X, reset=False)
        return _core.predict_linear(self._linear_predictor(link), view)

    def _predict(self, X: ArrayLike) -> Array:
        outputs = self._evaluate(X)
        return outputs[:, 0] if self.coef_.ndim == 1 else outputs

    def _names(self) -> tuple[list[str], list[str]]:
        return fitted_names(self), self.response_names_

    def _dimension_table(self) -> Table:
        _, heading, form = _SHOWN_CRITERIA[self.criterion_]
        first = max(0, self.dimension_ - _SHOWN_NEIGHBOURS)
        last = min(self.dimension_ + _SHOWN_NEIGHBOURS + 1, len(self.criterion_values_))
        rows = [
            [
                f"{k}{' (chosen)' if k == self.dimension_ else ''}",
                f"{self.log_likelihoods_[k]:.3f}" if k < len(self.log_likelihoods_) else "",
                f"{self.n_parameters_[k]:.0f}" if k < len(self.n_parameters_) else "",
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
        return "coef_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _upper_share(level: float) -> float:
    return (1 + params.probability("level", level)) / 2
