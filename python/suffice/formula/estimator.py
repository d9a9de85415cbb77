"""Any estimator, with its X and y given by a formula."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import MetaEstimatorMixin, clone
from sklearn.utils import get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from suffice._data.estimator import Estimator, unchanged_on_error
from suffice._runtime.report import Report
from suffice.formula.design import Design
from suffice.inverse import SIR


def _has(method: str) -> Callable[["Formula"], bool]:
    return lambda self: hasattr(getattr(self, "estimator_", self._inner()), method)


class Formula(MetaEstimatorMixin, Estimator):  # type: ignore[misc]
    """Fits an estimator to the terms of a formula, and applies them again to new frames.

    It has the estimator's own methods, which here take a pandas, polars or Arrow frame, and its
    fitted attributes, whose columns are ``term_names_``. Tests, intervals, diagnostics and plots
    take a ``Formula`` and a frame, with no y.

    A formula is Python code: use only one that you trust. :func:`save` keeps its terms as data, and
    refuses only a term that the core cannot compute, such as one that calls your own function.

    Parameters
    ----------
    formula : str
        In formulaic's grammar, such as ``"y ~ log(a) + C(b) + a:c"`` or ``"y ~ . - id"``. The
        intercept gives no column. Without a left side, ``fit`` takes y.
    estimator : estimator, optional
        The default is ``SIR()``.
    context : dict, optional
        Functions and constants that the formula names. The caller's variables are not visible.

    Attributes
    ----------
    estimator_ : estimator
        The fitted copy of ``estimator``.
    term_names_ : ndarray of str
        The columns that it was given.
    design_ : object
        The levels, centres and knots that were learnt.
    n_features_in_ : int
        Only on ``estimator_``, where it counts the terms.
    feature_names_in_ : ndarray of str
        Only on ``estimator_``, where it names the terms.

    References
    ----------
    Wilkinson & Rogers (1973), Symbolic description of factorial models for analysis of variance,
    Applied Statistics 22.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> from suffice import SIR, Formula
    >>> wine = load_wine(as_frame=True).frame
    >>> fit = Formula("C(target) ~ log(proline) + flavanoids + hue", SIR(2)).fit(wine)
    >>> fit.term_names_.tolist(), fit.transform(wine[:5]).shape
    (['log(proline)', 'flavanoids', 'hue'], (5, 2))
    """

    _saved = ("design_", "estimator_", "term_names_")

    def __init__(
        self, formula: str, estimator: Any = None, *, context: Mapping[str, Any] | None = None
    ) -> None:
        self.formula = formula
        self.estimator = estimator
        self.context = context

    def fit(
        self,
        X: Any,
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        **params: Any,
    ) -> "Formula":
        """Learn the terms from the frame X, and fit a copy of the estimator to them.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.
        y : array of shape (n_samples,), optional
            If the formula has a left side, it must be None or equal to that.
        sample_weight, groups : array of shape (n_samples,), optional
            They go to the estimator.
        **params : dict
            Further arguments for the estimator.

        Returns
        -------
        self
            This display.
        """
        design = Design.learnt(self.formula, self.context, X)
        return self._learn(
            design, clone(self._inner()), "fit", X, y, _given(sample_weight, groups) | params
        )

    @available_if(_has("partial_fit"))  # type: ignore[untyped-decorator]
    def partial_fit(
        self,
        X: Any,
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        **params: Any,
    ) -> "Formula":
        """Add a batch. The first one fixes the levels, centres and knots.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.
        y : array of shape (n_samples,), optional
            If the formula has a left side, y must be None or equal to that.
        sample_weight, groups : array of shape (n_samples,), optional
            They go to the estimator.
        **params : dict
            Further arguments for the estimator.

        Returns
        -------
        self
            This display.
        """
        if self.__sklearn_is_fitted__():
            design, estimator = self.design_, self.estimator_
        else:
            design, estimator = Design.learnt(self.formula, self.context, X), clone(self._inner())
        return self._learn(
            design, estimator, "partial_fit", X, y, _given(sample_weight, groups) | params
        )

    def design(self, X: Any) -> Any:
        """The terms of the right side, as the estimator gets them.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.

        Returns
        -------
        pandas.DataFrame
            A column for each of ``term_names_``.
        """
        check_is_fitted(self)
        return self.design_.transform(X)

    def response(self, X: Any) -> Any:
        """The left side, as the estimator gets it.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.

        Returns
        -------
        pandas.Series or pandas.DataFrame
            A frame if the left side has several terms.
        """
        check_is_fitted(self)
        return self.design_.read_response(X, None)

    @available_if(_has("transform"))  # type: ignore[untyped-decorator]
    def transform(self, X: Any) -> Any:
        """The scores of a frame's rows. It need not hold the response.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.

        Returns
        -------
        array or frame of shape (n_samples, n_components)
            The scores.
        """
        return self._apply("transform", X)

    @available_if(_has("transform"))  # type: ignore[untyped-decorator]
    def fit_transform(
        self,
        X: Any,
        y: Any = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        **params: Any,
    ) -> Any:
        """``fit``, then ``transform``.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.
        y : array of shape (n_samples,), optional
            If the formula has a left side, y must be None or equal to that.
        sample_weight, groups : array of shape (n_samples,), optional
            They go to the estimator.
        **params : dict
            Further arguments for the estimator.

        Returns
        -------
        array or frame of shape (n_samples, n_components)
            The scores.
        """
        return self.fit(X, y, sample_weight, groups, **params).transform(X)

    @available_if(_has("predict"))  # type: ignore[untyped-decorator]
    def predict(self, X: Any) -> Any:
        """The prediction of the left side as written: for ``log(y) ~ ...``, of log(y).

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.

        Returns
        -------
        ndarray
            The estimator's prediction for each row.
        """
        return self._apply("predict", X)

    @available_if(_has("predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Any:
        """The probability of each of ``classes_``.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            Each row sums to 1.
        """
        return self._apply("predict_proba", X)

    @available_if(_has("decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, X: Any) -> Any:
        """The estimator's decision function.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.

        Returns
        -------
        ndarray
            Its value for each row.
        """
        return self._apply("decision_function", X)

    @available_if(_has("predict_interval"))  # type: ignore[untyped-decorator]
    def predict_interval(self, X: Any, level: float = 0.9) -> Any:
        """Lower and upper bounds for a new value of the left side.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.
        level : float
            The probability with which the bounds should hold it.

        Returns
        -------
        lower, upper : ndarray
            The bounds for each row.
        """
        return self._apply("predict_interval", X, level=level)

    @available_if(_has("out_of_range"))  # type: ignore[untyped-decorator]
    def out_of_range(self, X: Any) -> Any:
        """Whether a row has a score outside its range in training.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.

        Returns
        -------
        ndarray of bool, of shape (n_samples,)
            True for such a row.
        """
        return self._apply("out_of_range", X)

    @available_if(_has("score"))  # type: ignore[untyped-decorator]
    def score(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> Any:
        """The estimator's score against the frame's left side.

        Parameters
        ----------
        X : frame
            A pandas, polars or Arrow frame with the columns that the formula names.
        y : array of shape (n_samples,), optional
            If the formula has a left side, y must be None or equal to that.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.

        Returns
        -------
        float
            Such as R-squared or the accuracy. Higher is better.
        """
        check_is_fitted(self)
        return self._apply("score", X, self.design_.read_response(X, y), **_given(sample_weight))

    def summary(self) -> Report:
        """The summary of the estimator, or else of its reduction, under the formula.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        check_is_fitted(self)
        inner = self.estimator_
        holder = inner if hasattr(inner, "summary") else getattr(inner, "reduction_", inner)
        report: Report = holder.summary()
        return replace(report, lines=[f"Formula: {self.formula}", *report.lines])

    @available_if(_has("get_feature_names_out"))  # type: ignore[untyped-decorator]
    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """The names of the scores.

        Parameters
        ----------
        input_features : list of str, optional
            Not used. scikit-learn's pipelines pass it.

        Returns
        -------
        ndarray of str
            One for each score.
        """
        check_is_fitted(self)
        return self.estimator_.get_feature_names_out()

    @available_if(_has("set_output"))  # type: ignore[untyped-decorator]
    def set_output(self, *, transform: str | None = None) -> "Formula":
        """Choose the container that ``transform`` returns, as in scikit-learn.

        Parameters
        ----------
        transform : {"default", "pandas", "polars"}, optional
            The container. None leaves it as it is.

        Returns
        -------
        self
            This estimator.
        """
        self.estimator = clone(self._inner()).set_output(transform=transform)
        if self.__sklearn_is_fitted__():
            self.estimator_.set_output(transform=transform)
        return self

    def _inner(self) -> Any:
        return SIR() if self.estimator is None else self.estimator

    def _learn(
        self,
        design: Design,
        estimator: Any,
        method: str,
        X: Any,
        y: Any,
        params: dict[str, Any],
    ) -> "Formula":
        columns, response = design.transform(X), design.read_response(X, y)
        getattr(estimator, method)(columns, response, **params)
        with unchanged_on_error(self):
            self.design_, self.estimator_ = design, estimator
            self.term_names_ = np.array(columns.columns, dtype=object)
        return self

    def _apply(self, method: str, X: Any, *args: Any, **options: Any) -> Any:
        columns = self.design(X)
        return getattr(self.estimator_, method)(columns, *args, **options)

    def __getattr__(self, name: str) -> Any:
        # The estimator's inputs are the terms, not the columns of the frames that this takes.
        shared = name.endswith("_") and not (name.startswith("_") or name.endswith("_in_"))
        if shared and "estimator_" in vars(self):
            return getattr(self.estimator_, name)
        raise AttributeError(f"This Formula has no attribute {name!r}.")

    def __sklearn_is_fitted__(self) -> bool:
        return "estimator_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags, inner = super().__sklearn_tags__(), get_tags(self._inner())
        for name in ("estimator_type", "classifier_tags", "regressor_tags", "transformer_tags"):
            setattr(tags, name, getattr(inner, name))
        tags.input_tags.string = tags.input_tags.categorical = True
        return tags


def _given(sample_weight: ArrayLike | None, groups: ArrayLike | None = None) -> dict[str, Any]:
    named = {"sample_weight": sample_weight, "groups": groups}
    return {name: values for name, values in named.items() if values is not None}
