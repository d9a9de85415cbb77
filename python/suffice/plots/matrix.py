"""The scatterplot matrix."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._data.frames import default_names
from suffice._data.weighted import Weighted
from suffice._runtime import params
from suffice.context import Context
from suffice.plots import _canvas, _data, _points
from suffice.plots._points import MOST_POINTS, Groups

_USUAL, _MOST = 5, 12  # variables
_CELLS, _BINS = 60, 30
_MOST_SMOOTHED = 5000


class ScatterMatrixDisplay:
    """Every pair of a few variables, each with a smooth, and their histograms on the diagonal.

    Among columns of X, a curve warns that the linearity condition may fail, and a fan that the
    variance is not constant. Past 5,000 rows, a panel is an image of all rows, or a sample if
    there are classes.

    Parameters
    ----------
    values : array of shape (n_samples, n_variables)
        A column for each variable.
    names : list of str, optional
        The names of the variables.
    y : array of shape (n_samples,), optional
        Positions in ``classes``, by which the points are coloured.
    classes : list, optional
        The names of the classes.
    response_name : str
        The name of y.
    sample_weight : array of shape (n_samples,), optional
        For the smooths and histograms.

    Attributes
    ----------
    axes_ : array of shape (n_variables, n_variables)
        Those above the diagonal are hidden.
    ax_ : matplotlib Axes
        The bottom left panel.
    figure_ : matplotlib Figure
        The figure that holds it.

    Examples
    --------
    >>> import matplotlib.pyplot as plt, suffice
    >>> data = suffice.datasets.make_dataset("curved_sine", random_state=0)
    >>> display = suffice.ScatterMatrixDisplay.from_estimator(
    ...     suffice.SIR(1), data.X, data.y, features=[0, 2]
    ... )
    >>> display.names
    ['x0', 'x2', 'y']
    >>> plt.close(display.figure_)
    """

    def __init__(
        self,
        values: ArrayLike,
        *,
        names: Sequence[str] | None = None,
        y: ArrayLike | None = None,
        classes: Sequence[Any] = (),
        response_name: str = "y",
        sample_weight: ArrayLike | None = None,
    ) -> None:
        self.values = np.asfortranarray(values, dtype=np.float64)
        self.names = default_names(self.values.shape[1]) if names is None else list(names)
        self.y, self.classes, self.response_name = y, classes, response_name
        self.sample_weight = None if sample_weight is None else np.asarray(sample_weight, float)

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        features: Sequence[int | str] | None = None,
        components: int | Sequence[int] | None = None,
        classes: bool | str = "auto",
        response: int = 0,
        smooth: bool = True,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        ax: Any = None,
        **style: Any,
    ) -> "ScatterMatrixDisplay":
        """Draw columns of X, scores or both, with a numeric y in the last row.

        Parameters
        ----------
        estimator : estimator
            Anything with ``components_``, PLS, or a pipeline, formula or predictor that holds one.
            An unfitted one is cloned and fitted.
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,), optional
            The response. A formula needs none.
        features : list of positions or names, optional
            By default the five with the largest standardised loadings, or none if ``components``
            is given.
        components : list of int, optional
            The positions of scores to draw, from 0.
        classes : bool or "auto"
            Whether y holds classes. "auto" says so of labels, and of up to 10 whole numbers.
        response : int
            Which column of y, if it has several.
        smooth : bool
            Whether to draw the smooth.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.
        ax : matplotlib Axes or array of Axes, optional
            An axes for each panel, or one subplot to divide. By default a new figure is made.
        **style : dict
            Options for ``Axes.scatter``.

        Returns
        -------
        ScatterMatrixDisplay
            The display, already drawn.
        """
        context = Context.of(estimator, X, y, sample_weight, groups, needs_y=False)
        if features is not None:
            shown = params.columns("features", features, context.names)
        elif components is None:
            shown = _data.strongest(context.basis * _data.scales(context), _USUAL)
        else:
            shown = []
        _require_few(len(shown))
        columns, names = (
            [context.column(j)[_data.shown_rows(context)] for j in shown],
            [context.names[j] for j in shown],
        )
        if components is not None:
            chosen = _data.read_components(components, len(context.basis), _MOST, _MOST)
            scores, score_names, _ = _data.shown_scores(context, chosen)
            columns, names = [*columns, *scores.T], names + score_names
        values, levels, name = _data.response_of(context, classes, response)
        if context.has_y and not levels:
            columns, names = [*columns, values], [*names, name]
        display = cls(
            np.array(columns).reshape(len(columns), len(values)).T,
            names=names,
            y=values if context.has_y and levels else None,
            classes=levels,
            response_name=name,
            sample_weight=_data.weights_of(context),
        )
        return display.plot(ax, smooth=smooth, **style)

    def plot(self, ax: Any = None, *, smooth: bool = True, **style: Any) -> "ScatterMatrixDisplay":
        """Draw the panels.

        Parameters
        ----------
        ax : matplotlib Axes or array of Axes, optional
            An axes for each panel, or one subplot to divide. By default a new figure is made.
        smooth : bool
            Whether to draw the smooth.
        **style : dict
            Options for ``Axes.scatter``.

        Returns
        -------
        self
            This display.
        """
        smooth, (n, k) = params.flag("smooth", smooth), self.values.shape
        _require_few(k, 1)
        side = float(np.clip(1.5 * k + 0.8, 5, 13))
        groups = None if self.y is None else Groups(np.asarray(self.y), self.classes)
        # A short key fits above the diagonal.
        beside = ax is None and groups is not None and (k < 4 or len(groups.names) > 2 * k)
        self.axes_ = axes = _canvas.panels(ax, (k, k), (side + 1.8 * beside, side))
        self.ax_, self.figure_ = axes[-1, 0], axes[0, 0].figure
        columns, weights = self.values.T, self.sample_weight
        mass = Weighted(np.ones(n) if weights is None else weights)
        spans = [_points.limits(each) for each in columns]
        cells = [_points.cells_of(*each, _CELLS) for each in zip(columns, spans, strict=True)]
        rows = np.arange(n) if groups is None else groups.sample(MOST_POINTS // 2)
        if groups is not None:
            style = {"c": groups.colours_of(rows), **style}
        for (i, j), panel in np.ndenumerate(axes):
            if j > i:
                panel.set_visible(False)
                continue
            if i == j:
                self._histogram(panel, cells[j], spans[j])
            elif len(rows) <= MOST_POINTS:
                _points.points(panel, columns[j, rows], columns[i, rows], scale=0.4, **style)
            else:
                _points.density(
                    panel, _points.totals(cells[j], cells[i], _CELLS), spans[j], spans[i]
                )
            if i != j and smooth and groups is None:
                _points.curve(panel, columns[j], columns[i], mass, _MOST_SMOOTHED, linewidth=1.3)
            panel.set(xlim=spans[j], ylim=spans[i] if i != j else None)
            panel.locator_params(nbins=3)
            panel.tick_params(labelsize="small", labelbottom=i == k - 1, labelleft=j == 0 < i)
            for axis, shown in ((panel.xaxis, i == k - 1), (panel.yaxis, j == 0 < i)):
                axis.set_major_formatter(_canvas.short_number if shown else "")
        for place, name in enumerate(_canvas.labels(self.names, 32)):
            text = {"fontsize": "small", **_canvas.PLAIN}
            axes[-1, place].set_xlabel(textwrap.fill(name, 17), **text)
            axes[place, 0].set_ylabel(textwrap.fill(name, 17), **text)
        self.figure_.align_labels([*axes[-1], *axes[:, 0]])
        if groups is not None:
            corner = {"bbox_to_anchor": (1, 1), "bbox_transform": axes[0, -1].transAxes}
            where = {"loc": "outside right upper"} if beside else {"loc": "upper right", **corner}
            groups.legend(self.figure_, self.response_name, **where)
        return self

    def _histogram(self, ax: Any, cells: Any, span: _points.Limits) -> None:
        counts = np.bincount(cells, self.sample_weight, _CELLS + 2)[1:-1]
        bins = _BINS if len(cells) > 1000 else _BINS // 2
        heights = counts.reshape(bins, -1).sum(axis=1)
        ax.stairs(heights, np.linspace(*span, bins + 1), fill=True, color=_canvas.MUTED)
        ax.spines["left"].set_visible(False)
        ax.tick_params(left=False)


def _require_few(count: int, least: int = 0) -> None:
    if not least <= count <= _MOST:
        raise ValueError(f"A scatterplot matrix shows 1 to {_MOST} variables, but has {count:,}.")
