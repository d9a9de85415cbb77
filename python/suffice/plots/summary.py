"""The sufficient summary plot: y against the scores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice._runtime import params
from suffice._runtime.report import shorten
from suffice.context import Context
from suffice.plots import _canvas, _data, _points
from suffice.plots._points import MOST_POINTS, Groups, Limits

_CELLS, _COARSE_CELLS = 180, 40
_MOST_STRIPS, _MOST_ELLIPSES, _MOST_KEYED, _MOST_COLOURED = 25, 6, 8, 100
_ELLIPSE_RADIUS = (-2 * np.log(0.2)) ** 0.5  # holds 80% of a normal class


class SummaryDisplay:
    """y against one or two scores, with a smooth. If they suffice, it shows the whole regression.

    ======  ===================================  ======================================
    Scores  Numeric y                            Classes
    ======  ===================================  ======================================
    1       Points and a smooth, with its band   A strip and a density for each class
    2       Points coloured by y, with contours  Points, and 80% ellipses if few
    ======  ===================================  ======================================

    Past 5,000 rows, a numeric y is drawn as an image of all rows, and classes from a sample.

    Parameters
    ----------
    scores : array of shape (n_samples, 1 or 2)
        The scores of the rows.
    y : array of shape (n_samples,)
        Numbers, or positions in ``classes``.
    classes : list, optional
        The names of the classes, if y holds positions in them.
    score_names : list of str, optional
        The labels of the scores' axes.
    response_name : str
        The name of y.
    sample_weight : array of shape (n_samples,), optional
        For the smooth.
    event : array of bool, of shape (n_samples,), optional
        For a y of times: false where it is censored. Those rows are hollow, and there is no smooth.
    levels : array of shape (n_samples,), optional
        Those of a categorical predictor. With one score, each has its own colour and smooth.

    Attributes
    ----------
    ax_ : matplotlib Axes
        The plot.
    figure_ : matplotlib Figure
        The figure that holds it.
    points_ : matplotlib Artist
        The scatter, or the image.
    smooth_ : matplotlib Artist, list of them, or None
        The line, the contours, or an artist for each class or level.
    band_ : matplotlib Artist or None
        The line's pointwise 95% band, which takes the scores as known.

    References
    ----------
    Cook (1998), Regression Graphics, Wiley.

    Examples
    --------
    >>> import matplotlib.pyplot as plt, suffice
    >>> data = suffice.datasets.make_dataset("rational", random_state=0)
    >>> display = suffice.SummaryDisplay.from_estimator(suffice.SIR(2), data.X, data.y)
    >>> display.ax_.get_ylabel()
    'Direction 2'
    >>> plt.close(display.figure_)
    """

    def __init__(
        self,
        scores: ArrayLike,
        y: ArrayLike,
        *,
        classes: Sequence[Any] = (),
        score_names: Sequence[str] = ("Direction 1", "Direction 2"),
        response_name: str = "y",
        sample_weight: ArrayLike | None = None,
        event: ArrayLike | None = None,
        levels: ArrayLike | None = None,
    ) -> None:
        self.y = np.asarray(y, dtype=np.float64)
        self.scores = np.asarray(scores, dtype=np.float64).reshape(len(self.y), -1)
        self.classes, self.score_names, self.response_name = classes, score_names, response_name
        self.sample_weight = None if sample_weight is None else np.asarray(sample_weight, float)
        self.event = None if event is None else np.asarray(event, bool)
        self.levels = None if levels is None else np.asarray(levels)
        weights = np.ones(len(self.y)) if self.sample_weight is None else self.sample_weight
        self._mass, self._note = Weighted(weights), ""

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        components: int | Sequence[int] | None = None,
        classes: bool | str = "auto",
        response: int = 0,
        cross_fit: bool | str = "auto",
        smooth: bool = True,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        ax: Any = None,
        **style: Any,
    ) -> "SummaryDisplay":
        """Draw the plot for a model that holds a reduction.

        Parameters
        ----------
        estimator : estimator
            Anything with ``components_``, PLS, or a pipeline, formula or predictor that holds one.
            An unfitted one is cloned and fitted.
        X : array or frame of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,), optional
            The response. A formula needs none.
        components : int or two ints, optional
            The positions of the scores, from 0. By default the first two, or the only one.
        classes : bool or "auto"
            Whether y holds classes. "auto" says so of labels, and of up to 10 whole numbers.
        response : int
            Which column of y, if it has several.
        cross_fit : bool or "auto"
            Score each row by directions fitted without it, in five folds, since a fit looks better
            than it is on its own rows. "auto" does so for the training rows, if there are under 50
            of them for each loading.
        smooth : bool
            Whether to draw the smooth.
        sample_weight : array of shape (n_samples,), optional
            Rows of weight 0 are left out.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.
        **style : dict
            Options for ``Axes.scatter``.

        Returns
        -------
        SummaryDisplay
            The display, already drawn.
        """
        context = Context.of(estimator, X, y, sample_weight, groups)
        chosen = _data.read_components(components, len(context.basis), 2, 2)
        scores, names, note = _data.shown_scores(context, chosen, cross_fit)
        values, levels, name = _data.response_of(context, classes, response)
        display = cls(
            scores,
            values,
            classes=levels,
            score_names=names,
            response_name=name,
            sample_weight=_data.weights_of(context),
        )
        rows, shown, display._note = context.given, _data.shown_rows(context), note
        display._mass = context.mass.take(np.flatnonzero(context.weights))
        if context.offers.within_levels and rows.y.ndim == 2:
            numbers = np.char.mod("%g", rows.y[:, 1]) if groups is None else groups
            display.response_name = name.removesuffix("[0]")
            display.levels = np.asarray(numbers)[shown]
        elif context.is_censored and response == 0:
            display.event = rows.y[shown, 1] == 1
            display.response_name = _data.time_name(context)
        return display.plot(ax, smooth=smooth, **style)

    def plot(self, ax: Any = None, *, smooth: bool = True, **style: Any) -> "SummaryDisplay":
        """Draw the points and the smooth.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.
        smooth : bool
            Whether to draw the smooth.
        **style : dict
            Options for ``Axes.scatter``.

        Returns
        -------
        self
            This display.
        """
        smooth, d = params.flag("smooth", smooth), self.scores.shape[1]
        if d not in (1, 2):
            raise ValueError(f"A summary plot shows 1 or 2 scores, but there are {d}.")
        height = 4.8
        if d == 1 and len(self.classes):
            height = np.clip(1.6 + 0.5 * len(self.classes), 3, 7.5)
        self.ax_ = ax = _canvas.panels(ax, (1, 1), (7 if d == 2 else 6.4, height))[0, 0]
        self.figure_, self._notes = ax.figure, [self._note] * bool(self._note)
        self.smooth_: Any = None
        self.band_: Any = None
        of_class = self.y.astype(np.intp) if len(self.classes) else None
        smooth = smooth and self.event is None  # censored times would bias it
        across = self.scores[:, 0]
        ax.set_xlim(span := _points.limits(across, of_class))
        outside = (across < span[0]) | (across > span[1])
        if d == 1 and len(self.classes):
            self._strips(span, smooth, style)
        else:
            up = self.y if d == 1 else self.scores[:, 1]
            ax.set_ylim(rise := _points.limits(up, of_class))
            outside |= (up < rise[0]) | (up > rise[1])
            draw = self._curve if d == 1 else self._clouds if len(self.classes) else self._surface
            draw(span, rise, smooth, style)
        _canvas.name_axes(
            ax, self.score_names[0], self.response_name if d == 1 else self.score_names[1]
        )
        if outside.any():
            self._notes.append(f"{outside.sum():,} beyond the axes")
        _canvas.note(ax, "; ".join(self._notes))
        return self

    def _curve(self, span: Limits, rise: Limits, smooth: bool, style: dict[str, Any]) -> None:
        u = self.scores[:, 0]
        if self.levels is not None:
            return self._curves_by_level(smooth, style)
        if self.event is not None:
            self._with_censoring(u, self.y, style)
        elif len(u) <= MOST_POINTS:
            self.points_ = _points.points(self.ax_, u, self.y, **style)
        else:
            count = self._cells_across()
            cells = _points.cells_of(u, span, count), _points.cells_of(self.y, rise, count)
            self.points_ = _points.density(self.ax_, _points.totals(*cells, count), span, rise)
            self._notes.append(f"density of {len(u):,} rows")
        if smooth:
            self.smooth_, self.band_ = _points.curve(self.ax_, u, self.y, self._mass, band=True)
        return None

    def _curves_by_level(self, smooth: bool, style: dict[str, Any]) -> None:
        names, codes = np.unique(np.asarray(self.levels), return_inverse=True)
        u, groups = self.scores[:, 0], Groups(codes, list(names))
        rows = self._sample(groups)
        options = {"c": groups.colours_of(rows), **style}
        self.points_ = _points.points(self.ax_, u[rows], self.y[rows], **options)
        groups.legend(self.ax_, "Level")
        if smooth:
            members = (np.flatnonzero(groups.of_row == k) for k in range(groups.n_named))
            self.smooth_ = [
                _points.curve(
                    self.ax_, u[own], self.y[own], self._mass.take(own), band=True, color=colour
                )[0]
                for own, colour in zip(members, groups.colours, strict=False)
            ]

    def _with_censoring(self, across: Array, up: Array, style: dict[str, Any]) -> None:
        """Events as points, and censored rows as rings."""
        groups = Groups(np.asarray(self.event), ["censored", "event"])
        rows = self._sample(groups)
        events, censored = (rows[np.asarray(self.event)[rows] == kind] for kind in (True, False))
        ring: dict[str, Any] = {"color": "none", "edgecolor": "0.45", "linewidth": 0.7}
        rings = _points.points(self.ax_, across[censored], up[censored], **ring)
        shades = {"c": self.y[events]} if up is not self.y else {}
        self.points_ = _points.points(self.ax_, across[events], up[events], **{**shades, **style})
        _canvas.legend(self.ax_, [self.points_, rings], ["event", "censored"], "", loc="best")

    def _cells_across(self) -> int:
        return int(min(len(self.y) ** 0.5, _CELLS))

    def _cells(self, span: Limits, rise: Limits, count: int) -> tuple[Any, Any]:
        across, up = self.scores.T
        return _points.cells_of(across, span, count), _points.cells_of(up, rise, count)

    def _surface(self, span: Limits, rise: Limits, smooth: bool, style: dict[str, Any]) -> None:
        ax, y = self.ax_, self.y
        low, high = np.quantile(y[_points.some_rows(len(y), 20_000)], [0.02, 0.98])
        shades = {"cmap": style.get("cmap", "viridis")}
        if low < high:
            shades |= {"vmin": low, "vmax": high} if "norm" not in style else {}
        if self.event is not None:
            self._with_censoring(self.scores[:, 0], self.scores[:, 1], {**shades, **style})
        elif len(y) <= MOST_POINTS:
            rows = _points.some_rows(len(y), len(y))  # no value of y is always on top
            options = {"c": y[rows], "alpha": 0.9, **shades, **style}
            self.points_ = _points.points(
                ax, self.scores[rows, 0], self.scores[rows, 1], 1.3, **options
            )
        else:
            count = self._cells_across()
            cells = self._cells(span, rise, count)
            sizes = _points.totals(*cells, count)
            means = _points.totals(*cells, count, y) / np.where(sizes > 0, sizes, np.nan)
            self.points_ = _points.image(ax, means, span, rise, **shades)
            self._notes.append(f"cell means of {len(y):,} rows")
        bar = ax.figure.colorbar(self.points_, ax=ax, extend="both" if low < high else "neither")
        bar.set_label(shorten(self.response_name, 48), **_canvas.PLAIN)
        if smooth and (fit := _points.smoothed(self.scores, y, self.sample_weight)):
            self._contours(fit, span, rise, bar)

    def _contours(self, fit: Any, span: Limits, rise: Limits, bar: Any) -> None:
        from matplotlib import ticker

        counts = _points.totals(*self._cells(span, rise, _COARSE_CELLS), _COARSE_CELLS)
        nearby = ndimage.gaussian_filter(
            counts, np.clip(12 / len(self.y) ** 0.25, 0.7, 3), mode="constant"
        )
        held = ndimage.zoom(nearby, 3, order=1) > max(
            0.08 * nearby.max() * (300 / len(self.y)) ** 0.5, 0.02
        )
        grid = np.meshgrid(*(np.linspace(*each, len(held)) for each in (span, rise)))
        heights = fit.predict(np.column_stack([each.ravel() for each in grid])).reshape(held.shape)
        low, high = np.quantile(fit.values, [0.02, 0.98])
        levels = np.asarray(ticker.MaxNLocator(7).tick_values(low, high))
        levels = levels[(levels > low) & (levels < high)]
        if len(levels) and held.any():
            self.smooth_ = self.ax_.contour(
                *grid,
                np.ma.array(heights, mask=~held),
                levels,
                colors="0.15",
                linewidths=0.9,
                linestyles="solid",
            )
            bar.set_ticks(levels)
            bar.add_lines(self.smooth_)

    def _sample(self, groups: Groups) -> Any:
        rows = groups.sample()
        if len(rows) < len(self.y):
            self._notes.append(f"{len(rows):,} of {len(self.y):,} rows drawn")
        return rows

    def _clouds(self, span: Limits, rise: Limits, smooth: bool, style: dict[str, Any]) -> None:
        groups = Groups(self.y, self.classes, _MOST_COLOURED)
        rows = self._sample(groups)
        options = {"c": groups.colours_of(rows), **style}
        self.points_ = _points.points(self.ax_, *self.scores[rows].T, **options)
        if len(groups.names) > _MOST_KEYED:
            present = len(np.unique(self.y))
            if (named := groups.label(self.ax_, self.scores)) < present:
                self._notes.append(f"{named} of {present:,} classes named")
        else:
            groups.legend(self.ax_, self.response_name)
        if not smooth or len(groups.names) > _MOST_ELLIPSES:
            return
        turn = np.linspace(0, 2 * np.pi, 100)
        circle, self.smooth_ = _ELLIPSE_RADIUS * np.array([np.cos(turn), np.sin(turn)]), []
        for k, colour in enumerate(groups.colours):
            scores, weights = self.scores[groups.of_row == k], self._weights(groups.of_row == k)
            if len(scores) >= 5:
                values, vectors = np.linalg.eigh(np.cov(scores.T, aweights=weights, bias=True))
                outline = (vectors * np.sqrt(values.clip(0)) @ circle).T + np.average(
                    scores, 0, weights
                )
                self.smooth_ += self.ax_.plot(*outline.T, color=colour, linewidth=1.5)

    def _strips(self, span: Limits, smooth: bool, style: dict[str, Any]) -> None:
        ax, u, groups = self.ax_, self.scores[:, 0], Groups(self.y, self.classes, _MOST_STRIPS)
        rows, count = self._sample(groups), len(groups.names)
        low, high = (0.08, 0.32) if smooth else (-0.25, 0.25)
        places = groups.of_row[rows] + np.random.default_rng(0).uniform(low, high, len(rows))
        options = {"c": groups.colours_of(rows), **style}
        self.points_ = _points.points(ax, u[rows], places, scale=0.7, **options)
        ax.set_yticks(range(count), _canvas.labels(groups.names), **_canvas.PLAIN)
        ax.set_ylim(count - 0.5, -0.7)
        if not smooth:
            return
        grid, self.smooth_ = np.linspace(*span, 512), []
        for k, colour in enumerate(groups.colours):
            own = u[groups.of_row == k]
            if (
                len(own) >= 5
                and (shape := _density(own, self._weights(groups.of_row == k), span)).any()
            ):
                tops = k - 0.55 * shape / shape.max()
                shown = shape > 0.002 * shape.max()
                self.smooth_.append(ax.fill_between(grid, k, tops, shown, color=colour, alpha=0.45))

    def _weights(self, members: Any) -> Array | None:
        return None if self.sample_weight is None else self.sample_weight[members]


def _density(values: Array, weights: Array | None, span: Limits) -> Array:
    """A kernel estimate on 512 cells, with Silverman's bandwidth."""
    counts = np.bincount(_points.cells_of(values, span, 512), weights, 514)[1:-1].astype(np.float64)
    spread = np.ptp(np.quantile(values[_points.some_rows(len(values), 5000)], [0.25, 0.75])) / 1.34
    width = 0.9 * spread * len(values) ** -0.2 * 512 / (span[1] - span[0])
    return np.asarray(ndimage.gaussian_filter1d(counts, max(width, 1.5), mode="constant"))
