"""Survival curves for the rows with low, middling and high risks or scores."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice._runtime import params
from suffice.context import Context
from suffice.context.reading import has_events
from suffice.plots import _canvas, _data
from suffice.prediction import ReducedSurvival

_MOST_CURVES, _MOST_TICKS, _BAND_STEPS = 10, 200, 500


class SurvivalDisplay:
    """A Kaplan-Meier curve for each range of a risk or a score, with its pointwise 95% band.

    The ranges hold equal numbers of rows. Ticks mark the censored times, if they are few.

    Parameters
    ----------
    score : array of shape (n_samples,)
        The score that divides the rows.
    time : array of shape (n_samples,)
        The observed times.
    event : array of bool, of shape (n_samples,)
        False where the time is censored.
    score_name : str
        The title of the legend.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.

    Attributes
    ----------
    ax_ : matplotlib Axes
        The plot.
    figure_ : matplotlib Figure
        The figure that holds it.
    lines_ : list of Line2D
        A curve for each range, from the lowest.

    Examples
    --------
    >>> import matplotlib.pyplot as plt, numpy as np, suffice
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(600, 4))
    >>> life, end = rng.exponential(np.exp(X[:, 0])), rng.exponential(2, 600)
    >>> y = np.c_[np.minimum(life, end), life <= end]
    >>> display = suffice.SurvivalDisplay.from_estimator(suffice.Censored(), X, y)
    >>> len(display.lines_)
    4
    >>> plt.close(display.figure_)
    """

    def __init__(
        self,
        score: ArrayLike,
        time: ArrayLike,
        event: ArrayLike,
        *,
        score_name: str = "Direction 1",
        sample_weight: ArrayLike | None = None,
    ) -> None:
        self.score, self.time = np.asarray(score, np.float64), np.asarray(time, np.float64)
        self.event, self.score_name = np.asarray(event, bool), score_name
        self.sample_weight = None if sample_weight is None else np.asarray(sample_weight, float)
        weights = np.ones(len(self.time)) if self.sample_weight is None else self.sample_weight
        self._mass, self._note, self._time_name = Weighted(weights), "", "Time"

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        component: int | None = None,
        n_curves: int = 4,
        cross_fit: bool | str = "auto",
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        ax: Any = None,
    ) -> "SurvivalDisplay":
        """Draw the curves for a model that holds a reduction.

        Parameters
        ----------
        estimator : estimator
            Anything with ``components_``, PLS, or a pipeline, formula or predictor that holds one.
            An unfitted one is cloned and fitted.
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples, 2)
            A time and an event, as `Censored` takes them.
        component : int, optional
            The position of the score that divides the rows, from 0. By default they are divided by
            the risk that a ``ReducedSurvival`` predicts, or by any other model's first score.
        n_curves : int
            The number of ranges of the score, up to 10.
        cross_fit : bool or "auto"
            Score each row by directions fitted without it, in five folds, since a fit looks better
            than it is on its own rows. "auto" does so for the training rows, if there are under 50
            of them for each loading.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.

        Returns
        -------
        SurvivalDisplay
            The display, already drawn.
        """
        context = Context.of(estimator, X, y, sample_weight, groups)
        if not has_events(context.given.y):
            raise ValueError(
                "y needs two columns: a time, and 1 for an event or 0 if it is censored."
            )
        predictor = context.parts.after[-1] if context.parts and context.parts.after else None
        if component is None and isinstance(predictor, ReducedSurvival):
            scores, _, note = _data.shown_scores(context, range(len(context.basis)), cross_fit)
            score, name = predictor._predict_scores(scores), "Predicted risk"
        else:
            chosen = _data.read_components(component, len(context.basis), 1, 1)
            scores, (name,), note = _data.shown_scores(context, chosen, cross_fit)
            score = scores[:, 0]
        time, event = context.given.y[_data.shown_rows(context)].T
        weights = _data.weights_of(context)
        display = cls(score, time, event, score_name=name, sample_weight=weights)
        display._note, display._time_name = note, _data.time_name(context)
        display._mass = context.mass.take(np.flatnonzero(context.weights))
        return display.plot(ax, n_curves=n_curves)

    def plot(self, ax: Any = None, *, n_curves: int = 4) -> "SurvivalDisplay":
        """Draw the curves.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.
        n_curves : int
            The number of ranges of the score, up to 10.

        Returns
        -------
        self
            This display.
        """
        if (count := params.count("n_curves", n_curves)) > _MOST_CURVES:
            raise ValueError(f"n_curves must be at most {_MOST_CURVES}, but is {count}.")
        range_of = (self._mass.ranks(self.score) * count).astype(int)
        self.ax_ = ax = _canvas.panels(ax, (1, 1), (7, 4.4))[0, 0]
        from matplotlib import colormaps

        self.lines_: list[Any] = []
        self.figure_, names = ax.figure, []
        for k in np.unique(range_of):
            rows = np.flatnonzero(range_of == k)
            self._curve(rows, colormaps["viridis"](0.85 * k / max(count - 1, 1)))
            names.append(f"{self.score[rows].min():.2f} to {self.score[rows].max():.2f}")
        ax.set(xlim=(min(self.time.min(), 0), None), ylim=(0, 1.02))
        _canvas.legend(ax, self.lines_, names, self.score_name)
        _canvas.name_axes(ax, self._time_name, "Share surviving")
        _canvas.note(ax, self._note)
        return self

    def _curve(self, rows: NDArray[np.intp], colour: Any) -> None:
        time, event = self.time[rows], self.event[rows]
        mass = self._mass.take(rows)
        times, shares, errors = _kaplan_meier(time, event, mass.shares * mass.size)
        self.lines_ += self.ax_.step(times, shares, where="post", color=colour)
        # The band is symmetric in log(-log S), so it stays between 0 and 1.
        logs = -np.log(shares.clip(1e-12, 1 - 1e-12))
        power = np.exp((1.96 * errors / logs).clip(max=30))
        some = slice(None, None, 1 + len(times) // _BAND_STEPS)
        bounds = (shares**power)[some], (shares ** (1 / power))[some]
        self.ax_.fill_between(times[some], *bounds, step="post", color=colour, alpha=0.12, lw=0)
        if len(censored := time[~event]) <= _MOST_TICKS:
            heights = shares[np.searchsorted(times, censored, "right") - 1]
            self.ax_.scatter(censored, heights, 22, color=colour, marker="|", linewidth=0.7)


def _kaplan_meier(time: Array, event: Any, weights: Array) -> tuple[Array, Array, Array]:
    """The times, S(t), and Greenwood's standard error of log S(t). Weights count as rows."""
    times, place = np.unique(time, return_inverse=True)
    at_risk = np.cumsum(np.bincount(place, weights)[::-1])[::-1]
    events = np.bincount(place, weights * event)
    # S(t) is the product up to t of 1 - d / n, and var log S(t) the sum of d / (n (n - d)).
    shares = np.cumprod(1 - events / at_risk).clip(0)
    variances = np.cumsum(events / (at_risk * np.maximum(at_risk - events, 1e-12)))
    return np.r_[min(times[0], 0), times], np.r_[1, shares], np.r_[0, np.sqrt(variances)]
