"""The loss that each variable saves, with its interval."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._runtime import params
from suffice.inference import Importance, importance
from suffice.plots import _canvas
from suffice.plots._canvas import MAIN, MUTED


class ImportanceDisplay:
    """A result of `importance`, with the largest first. A variable that may be idle is grey.

    Parameters
    ----------
    result : Importance
        What `importance` returned.

    Attributes
    ----------
    ax_ : matplotlib Axes
        The plot.
    figure_ : matplotlib Figure
        The figure that holds it.
    variables_ : list of int
        The positions of the variables drawn, from the top.

    Examples
    --------
    >>> import matplotlib.pyplot as plt, suffice
    >>> data = suffice.datasets.make_dataset("rational", 1000, random_state=0)
    >>> display = suffice.ImportanceDisplay.from_estimator(suffice.MAVE(2), data.X, data.y)
    >>> sorted(display.variables_[:2])
    [0, 1]
    >>> plt.close(display.figure_)
    """

    def __init__(self, result: Importance) -> None:
        self.result = result

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        max_features: int = 25,
        ax: Any = None,
        **options: Any,
    ) -> "ImportanceDisplay":
        """Measure the importance of a model's variables, and draw it.

        Parameters
        ----------
        estimator : estimator
            Anything with ``components_``, PLS, or a pipeline, formula or predictor that holds one.
            An unfitted one is cloned and fitted.
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,), optional
            The response. A formula needs none.
        max_features : int
            The most variables to draw. Those that save the most are kept.
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.
        **options : dict
            Further arguments of `importance`.

        Returns
        -------
        ImportanceDisplay
            The display, already drawn.
        """
        return cls(importance(estimator, X, y, **options)).plot(ax, max_features=max_features)

    def plot(self, ax: Any = None, *, max_features: int = 25) -> "ImportanceDisplay":
        """Draw the estimates and their intervals.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.
        max_features : int
            The most variables to draw. Those that save the most are kept.

        Returns
        -------
        self
            This display.
        """
        result, most = self.result, params.count("max_features", max_features)
        self.variables_ = shown = np.argsort(-result.estimate, kind="stable")[:most].tolist()
        names = _canvas.labels([result.names[j] for j in shown])
        size = 4.8 + 0.075 * max(map(len, names)), 1.5 + 0.24 * len(shown)
        self.ax_ = ax = _canvas.panels(ax, (1, 1), size)[0, 0]
        self.figure_, places = ax.figure, np.arange(len(shown))
        colours = np.where(result.p_value[shown] <= 1 - result.level, MAIN, MUTED)
        ax.hlines(places, result.lower[shown], result.upper[shown], colors=colours, linewidth=2)
        ax.scatter(result.estimate[shown], places, 24, list(colours), zorder=3)
        _canvas.as_rows(ax, names)
        _canvas.name_axes(ax, f"Share of held-out loss saved, {100 * result.level:g}% interval")
        if len(shown) < len(result.names):
            _canvas.note(ax, f"the largest {len(shown)} of {len(result.names):,} variables")
        return self
