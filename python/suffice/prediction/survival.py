"""Risks and survival curves from the scores of a reduction."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.estimator import unchanged_on_error
from suffice._data.inputs import Array, CensoredRows, Rows, read_numbers, read_rows
from suffice._data.lazy import is_lazy
from suffice.prediction._base import ReducedModel
from suffice.prediction._blocks import fit_blocks, lazily
from suffice.reduction.base import BaseReduction
from suffice.validation.folds import CV


class ReducedSurvival(ReducedModel):
    """Predicts risks and survival curves for a right-censored time, from a reduction's scores.

    With no arguments it chooses the method, the dimension and the link by held-out loss. The link
    is the log relative hazard, fitted by Cox's partial likelihood, so ``link="linear"`` is Cox's
    model on the scores. Censoring must be independent of the lifetime given X.

    Parameters
    ----------
    reduction : transformer, optional
        A method that takes a censored y, such as :class:`Censored`, is given the times and events.
        Any other is given their martingale residuals. By default :class:`AutoReduction` searches.
    link : {"auto", "linear", "surface", "network", "kernel"}
        The function of the scores. "auto" tries those that suit the numbers of rows and scores, and
        takes the best or an average.
    bandwidth : float or "auto"
        Of a surface, in standard deviations of each score. A number turns ``link="auto"`` into
        "surface".
    cv : int, splitter or list of splits, optional
        Links are compared, and curves calibrated, on rows held out from both the reduction and the
        link. By default there are 5 to 20 folds, more when rows are scarce.
    max_time : float, optional
        The seconds that the default search may take.
    progress : bool
        Show progress bars.
    random_state : int, RandomState or None
        Seeds the folds, the subsamples and the network.

    Attributes
    ----------
    link_losses_ : dict
        For each link that was tried and for the average: minus twice the held-out log partial
        likelihood for each row, less that of a constant.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import ReducedSurvival
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(600, 5))
    >>> life, end = rng.exponential(np.exp(-X[:, 0])), rng.exponential(2, 600)
    >>> y = np.c_[np.minimum(life, end), life <= end]
    >>> model = ReducedSurvival().fit(X, y)
    >>> model.score(X, y) > 0.7, model.predict_survival_function(X, [0.5, 1, 2]).shape
    (True, (600, 3))
    """

    _LOSS = "Cox deviance"

    def __init__(
        self,
        reduction: Any = None,
        *,
        link: str = "auto",
        bandwidth: float | str = "auto",
        cv: CV | None = None,
        max_time: float | None = None,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.reduction = reduction
        self.link = link
        self.bandwidth = bandwidth
        self.cv = cv
        self.max_time = max_time
        self.progress = progress
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> "ReducedSurvival":
        """Fit the reduction, the link on its scores, and the baseline hazard.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors. They may be a raw table, with text, dates and missing values.
        y : array or frame of shape (n_samples, 2)
            The observed time, and 1 for an event or 0 if it was censored. A structured array of a
            boolean and a time, as scikit-survival uses, serves too.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share one, such as a hospital's patients, are held out together.

        Returns
        -------
        self
            The fitted estimator.
        """
        if is_lazy(X):
            return fit_blocks(self, "times", X, y, sample_weight, groups=groups)
        with unchanged_on_error(self):
            X, rows = self._read_training(X, y, sample_weight, groups)
            rows = _censored(rows)
            residuals = _core.martingale_residuals(rows.y, rows.weights, 1)[:, 0]
            understood = self.reduction is None or (
                isinstance(self.reduction, BaseReduction) and self.reduction.offers().censored
            )
            training = self._training_set(X, rows.y if understood else residuals, rows)
            settings = self._settings(rows)._replace(censored=True)
            scored, settings = self._reduce(self.reduction, training, rows, settings)
            self._survival = self._fit_link(scored, settings).survival(scored)
        return self

    def predict(self, X: ArrayLike) -> Any:
        """The risk, which is the log relative hazard. A row with a higher one fails sooner.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.

        Returns
        -------
        ndarray of shape (n_samples,)
            The risks.
        """
        if is_lazy(X):
            return lazily(self, "predict", X)
        scores = self._new_scores(X)
        return self._predict_scores(scores)

    def predict_survival_function(self, X: ArrayLike, times: ArrayLike) -> Any:
        """The probability that each row has no event up to and including each time.

        After the last event seen in training, a curve stays level.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.
        times : array of shape (n_times,)
            The times, in the units of y.

        Returns
        -------
        ndarray of shape (n_samples, n_times)
            The survival curves.
        """
        if is_lazy(X):
            return lazily(self, "predict_survival_function", X, times=times)
        scores = self._new_scores(X)
        return self._survival.curves(scores, read_numbers(np.ravel(times), "times"))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Harrell's concordance: how often the row that fails first has the higher risk.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.
        y : array or frame of shape (n_samples, 2)
            The observed time, and 1 for an event or 0 if it was censored. A structured array of a
            boolean and a time, as scikit-survival uses, serves too.
        sample_weight : array of shape (n_samples,), optional
            As for :meth:`ReducedRegressor.fit`.

        Returns
        -------
        float
            0.5 for a risk that says nothing, and 1 at best.
        """
        risks = np.asarray(self.predict(X))[:, None]
        given: Any = (np.asarray(each) if is_lazy(each) else each for each in (y, sample_weight))
        return _core.concordance(_censored(read_rows(risks, *given)))

    @property
    def _link(self) -> _core.FittedLink:
        return self._survival.risk

    def _predict_scores(self, scores: Array) -> Array:
        return self._link.predict(scores)[:, 0]

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        model.survival = self._survival

    def _read_sections(self, model: _core.Model) -> None:
        if model.survival is None:
            raise ValueError("it lacks the survival model")
        super()._read_sections(model)
        self._survival = model.survival


def _censored(rows: Rows) -> CensoredRows:
    if rows.classes or rows.y.shape[1:] != (2,):
        raise ValueError(
            "ReducedSurvival needs a y of two numeric columns: the observed time, and 1 for an "
            "event or 0 if it was censored. If none is censored, give every row a 1."
        )
    return CensoredRows(*rows)
