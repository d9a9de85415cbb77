"""Survival curves for the rows with low, middling and high scores."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice._runtime import params
from suffice.context import Context
from suffice.context.reading import has_events
from suffice.plots import _canvas, _data

_MOST_CURVES = 10


class SurvivalDisplay:
    """A Kaplan-Meier curve for each range of one score. The ranges hold equal numbers of rows.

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
        self._note = ""

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        component: int = 0,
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
        component : int
            The position of the score, from 0.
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
        chosen = _data.read_components(component, len(context.basis), 1, 1)
        scores, names, note = _data.scores_of(context, chosen, cross_fit)
        time, event = context.given.y[_data.shown_rows(context)].T
        weights = _data.weights_of(context)
        display = cls(scores[:, 0], time, event, score_name=names[0], sample_weight=weights)
        display._note = note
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
        weights = np.ones(len(self.time)) if self.sample_weight is None else self.sample_weight
        range_of = (Weighted(weights).ranks(self.score) * count).astype(int)
        self.ax_ = ax = _canvas.panels(ax, (1, 1), (7, 4.4))[0, 0]
        from matplotlib import colormaps

        self.figure_, self.lines_, names = ax.figure, [], []
        for k in np.unique(range_of):
            rows, shade = range_of == k, colormaps["viridis"](0.9 * k / max(count - 1, 1))
            curve = _kaplan_meier(self.time[rows], self.event[rows], weights[rows])
            self.lines_ += ax.step(*curve, where="post", color=shade)
            names.append(f"{self.score[rows].min():.2f} to {self.score[rows].max():.2f}")
        ax.set(xlim=(min(self.time.min(), 0), None), ylim=(0, 1.02))
        _canvas.legend(ax, self.lines_, names, self.score_name)
        _canvas.name_axes(ax, "Time", "Share surviving")
        _canvas.note(ax, self._note)
        return self


def _kaplan_meier(time: Array, event: Any, weights: Array) -> tuple[Array, Array]:
    """S(t) = the product over times up to t of 1 - events / at risk."""
    times, place = np.unique(time, return_inverse=True)
    at_risk = np.cumsum(np.bincount(place, weights)[::-1])[::-1]
    shares = np.cumprod(1 - np.bincount(place, weights * event) / at_risk)
    return np.r_[min(times[0], 0), times], np.r_[1, shares]
