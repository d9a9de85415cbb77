"""The loadings of each direction, with their intervals."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._data.frames import default_names
from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.context import Context
from suffice.context.foreign import Foreign, directions_of
from suffice.context.models import parts_of
from suffice.context.splitting import before_selection
from suffice.inference import Inference
from suffice.inference.intervals import infer_loadings
from suffice.plots import _canvas, _data
from suffice.plots._canvas import MAIN, MUTED
from suffice.plots._points import some_rows
from suffice.reduction import BaseReduction

_USUAL_PANELS, _MOST_PANELS = 4, 8
_RESAMPLES = 200
_MOST_INFERRED = 500  # loadings, unless intervals are asked for


class LoadingsDisplay:
    """A panel of loadings for each direction. One whose interval holds 0 is grey.

    With intervals, the basis is that of `infer`: each direction has loading 1 on its pivot, drawn
    as a square, and 0 on the other pivots.

    Parameters
    ----------
    loadings : array of shape (d, n_features)
        The directions, as rows.
    lower, upper : array of shape (d, n_features), optional
        The ends of the intervals.
    feature_names : list of str, optional
        The names of the columns.
    pivots : list of int, optional
        The column on which each direction's loading is fixed.
    value_name : str
        The label of the axis that shows the values.

    Attributes
    ----------
    ax_ : matplotlib Axes
        The first panel.
    axes_ : ndarray of Axes
        A panel for each direction drawn.
    figure_ : matplotlib Figure
        The figure that holds it.
    features_ : list of int
        The columns drawn, from the top.

    Examples
    --------
    >>> import matplotlib.pyplot as plt, suffice
    >>> data = suffice.datasets.make_dataset("y1", random_state=0)
    >>> display = suffice.LoadingsDisplay.from_estimator(suffice.SIR(1), data.X, data.y)
    >>> (display.lower[0] > 0).tolist()[:5]
    [True, True, True, True, True]
    >>> plt.close(display.figure_)
    """

    def __init__(
        self,
        loadings: ArrayLike,
        *,
        lower: ArrayLike | None = None,
        upper: ArrayLike | None = None,
        feature_names: Sequence[str] | None = None,
        pivots: Sequence[int] = (),
        value_name: str = "Loading",
    ) -> None:
        self.loadings = np.atleast_2d(np.asarray(loadings, dtype=np.float64))
        self.lower, self.upper = (
            None if each is None else np.reshape(each, self.loadings.shape)
            for each in (lower, upper)
        )
        usual = default_names(self.loadings.shape[1])
        self.feature_names = usual if feature_names is None else list(feature_names)
        self.pivots, self.value_name = pivots, value_name

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        intervals: bool | str = "auto",
        level: float = 0.95,
        pivots: Sequence[int | str] | None = None,
        standardize: bool = True,
        max_rows: int = 50_000,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        random_state: RandomState = 0,
        components: int | Sequence[int] | None = None,
        max_features: int = 25,
        curve: bool | str = "auto",
        ax: Any = None,
    ) -> "LoadingsDisplay":
        """Draw the loadings of a model that holds a reduction.

        Parameters
        ----------
        estimator : estimator
            Anything with ``components_``, PLS, or a pipeline, formula or predictor that holds one.
            An unfitted one is cloned and fitted.
        X : array or frame of shape (n_samples, n_features), optional
            The rows of the fit, which intervals need.
        y : array of shape (n_samples,), optional
            The response. A formula needs none.
        intervals : bool or "auto"
            "auto" draws them if X and y are given for an estimator of this library that found a
            direction, with fewer columns than rows and at most 500 loadings.
        level : float
            The confidence of the intervals.
        pivots : list of positions or names, optional
            The column on which each direction's loading is fixed, as in `infer`.
        standardize : bool
            Show the loadings for standardised columns, which can be compared. For an estimator of
            another library this needs X.
        max_rows : int
            From more rows than this, standard errors are those of a random sample, scaled down.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.
        random_state : int, RandomState or None
            Seeds the random draws.
        components : int or list of int, optional
            The positions of the directions to draw, from 0. By default the first four.
        max_features : int
            The most columns to draw. Those with the largest loadings are kept.
        curve : bool or "auto"
            Draw all the loadings as one line, as suits a spectrum. "auto" does so if the columns
            are many, and are either named by numbers in order or much like their neighbours.
        ax : matplotlib Axes or array of Axes, optional
            An axes for each panel, or one subplot to divide. By default a new figure is made.

        Returns
        -------
        LoadingsDisplay
            The display, already drawn.
        """
        automatic = isinstance(intervals, str) and intervals == "auto"
        wanted = automatic or params.flag("intervals", intervals)
        view = {"components": components, "max_features": max_features, "curve": curve, "ax": ax}
        parts, context, scale = parts_of(estimator, X, y, sample_weight, groups), None, None
        basis = np.asarray(directions_of(parts.reduction), dtype=np.float64)
        if X is not None:
            context = Context.of(parts, X, y, sample_weight, groups, random_state, needs_y=False)
        names = context.names if context else parts.names(basis.shape[1])
        if curve == "auto" and context and len(names) > max_features and _is_spectrum(context):
            view["curve"] = True
        if params.flag("standardize", standardize):
            if isinstance(parts.reduction, BaseReduction):
                scale = parts.reduction.scale_
            elif context:
                scale = _data.scales(context)
        if context and context.has_y and wanted and (not automatic or _inferable(context)):
            if (whole := before_selection(context)) is not context:
                context, basis, scale = (
                    whole,
                    whole.basis,
                    None if scale is None else whole.fit.scale,
                )
            ci = _infer(context, pivots, params.count("max_rows", max_rows, 100), level)
            # A pivot's loading of 1 would turn round a direction that loads negatively on it.
            sign = np.sign(basis[0, ci.pivots[0]]) if len(basis) == 1 else 1
            return cls.from_inference(replace(ci, estimate=sign * ci.estimate), scale=scale, **view)
        if wanted and not automatic:
            raise ValueError("Intervals need X and y.")
        if scale is None:
            return cls(basis, feature_names=names).plot(**view)
        basis = basis * scale
        basis /= np.maximum(np.linalg.norm(basis, axis=1, keepdims=True), 1e-300)
        return cls(basis, feature_names=names, value_name="Standardised loading").plot(**view)

    @classmethod
    def from_inference(
        cls, inference: Inference, *, scale: ArrayLike | None = None, **view: Any
    ) -> "LoadingsDisplay":
        """Draw intervals that you already have.

        Parameters
        ----------
        inference : Inference
            What `infer` returned.
        scale : array of shape (n_features,), optional
            The standard deviations of the columns, to show standardised loadings.
        **view : dict
            Arguments of `plot`.

        Returns
        -------
        LoadingsDisplay
            The display, already drawn.
        """
        factors: Any = 1.0
        if scale is not None:
            factors = np.asarray(scale) / np.asarray(scale)[inference.pivots, None]
        kind = "Loading" if scale is None else "Standardised loading"
        return cls(
            inference.estimate * factors,
            lower=inference.lower * factors,
            upper=inference.upper * factors,
            feature_names=inference.feature_names,
            pivots=inference.pivots,
            value_name=f"{kind}, {100 * inference.level:g}% interval",
        ).plot(**view)

    def plot(
        self,
        ax: Any = None,
        *,
        components: int | Sequence[int] | None = None,
        max_features: int = 25,
        curve: bool | str = "auto",
    ) -> "LoadingsDisplay":
        """Draw a panel for each direction.

        Parameters
        ----------
        ax : matplotlib Axes or array of Axes, optional
            An axes for each panel, or one subplot to divide. By default a new figure is made.
        components : int or list of int, optional
            The positions of the directions to draw, from 0. By default the first four.
        max_features : int
            The most columns to draw. Those with the largest loadings are kept.
        curve : bool or "auto"
            Draw all the loadings as one line, as suits a spectrum. "auto" does so if the columns
            are many and are named by numbers in order, such as wavelengths.

        Returns
        -------
        self
            This display.
        """
        d, p = self.loadings.shape
        chosen = _data.read_components(components, d, _USUAL_PANELS, _MOST_PANELS)
        most = params.count("max_features", max_features)
        if curve == "auto":
            curve = p > most and _wavelengths(self.feature_names) is not None
        if params.flag("curve", curve):
            return self._curves(ax, chosen)
        shown = _data.strongest(self.loadings[chosen], most)
        names = _canvas.labels([self.feature_names[j] for j in shown])
        size = 1.2 + 0.075 * max(map(len, names)) + 3.3 * len(chosen), 1.5 + 0.24 * len(shown)
        self.axes_ = _canvas.panels(ax, (1, len(chosen)), size)[0]
        self.ax_, self.figure_, self.features_ = self.axes_[0], self.axes_[0].figure, shown
        for panel, k in zip(self.axes_, chosen, strict=True):
            self._panel(panel, k)
            _canvas.as_rows(panel, names if panel is self.ax_ else [""] * len(names))
        hidden = [f"{len(chosen)} of {d} directions"] * (len(chosen) < d)
        hidden += [f"the largest {len(shown)} of {p:,} columns"] * (len(shown) < p)
        if hidden:
            self.axes_[-1].annotate(
                "; ".join(hidden),
                (1, 1),
                (0, 22),
                "axes fraction",
                "offset points",
                ha="right",
                **_canvas.SMALL_PRINT,
            )
        return self

    def _curves(self, ax: Any, chosen: list[int]) -> "LoadingsDisplay":
        # Names such as "nm900" or "900 nm" place the columns too.
        places = _wavelengths([re.sub(r"^\D+|\D+$", "", str(name)) for name in self.feature_names])
        self.axes_ = _canvas.panels(ax, (len(chosen), 1), (7.5, 1.2 + 2 * len(chosen)))[:, 0]
        self.ax_, self.figure_ = self.axes_[0], self.axes_[0].figure
        self.features_ = list(range(len(self.feature_names)))
        across = self.features_ if places is None else places
        for panel, k in zip(self.axes_, chosen, strict=True):
            panel.axhline(0, color="0.3", linewidth=0.8)
            if self.lower is not None and self.upper is not None:
                panel.fill_between(across, self.lower[k], self.upper[k], color=MAIN, alpha=0.2)
            panel.plot(across, self.loadings[k], color=MAIN)
            panel.set_title(f"Direction {k + 1}", loc="left")
            _canvas.name_axes(panel, y=self.value_name.split(",")[0])
        _canvas.name_axes(self.axes_[-1], "Column")
        return self

    def _panel(self, ax: Any, k: int) -> None:
        values, places = self.loadings[k, self.features_], np.arange(len(self.features_))
        pivot = np.isin(self.features_, self.pivots)
        if self.lower is None or self.upper is None:
            colours = np.where(values == 0, MUTED, MAIN)
            ax.hlines(places, 0, values, colors=colours, linewidth=1)
        else:
            lower, upper = self.lower[k, self.features_], self.upper[k, self.features_]
            colours = np.where((lower > 0) | (upper < 0), MAIN, MUTED)
            ax.hlines(places, lower, upper, colors=colours, linewidth=2)
        ax.scatter(values[~pivot], places[~pivot], 24, list(colours[~pivot]), zorder=3)
        ax.scatter(values[pivot], places[pivot], 30, "white", marker="s", edgecolor="0.2", zorder=3)
        title = f"Direction {k + 1}"
        if len(self.pivots) > 1:  # the basis is not the fit's own
            title = "Pivot: " + _canvas.labels([self.feature_names[j] for j in self.pivots], 24)[k]
        ax.set_title(title, loc="left", **_canvas.PLAIN)
        ax.set_xlabel(self.value_name.replace(", ", ",\n"), **_canvas.PLAIN)


def _wavelengths(names: Sequence[str]) -> Array | None:
    """The names as numbers, if they are numbers in order but not just positions."""
    try:
        values = np.array(names, dtype=np.float64)
    except ValueError:
        return None
    steps = np.diff(values)
    return values if values[0] != 0 and (np.all(steps > 0) or np.all(steps < 0)) else None


def _is_spectrum(context: Context) -> bool:
    x = context.take(some_rows(len(context.weights), 200))
    z = Weighted(np.ones(len(x))).standardised(x)
    return bool(np.median(np.mean(z[:, 1:] * z[:, :-1], axis=0)) > 0.95)


def _inferable(context: Context) -> bool:
    offers, (d, p), n = context.offers, context.basis.shape, len(context.weights)
    refused = offers.resampling_fault and offers.resampling_fault(n, p)
    own = not isinstance(context.method, Foreign)
    return own and context.dimension > 0 and d * p <= _MOST_INFERRED and p < n and not refused


def _infer(context: Context, pivots: Any, max_rows: int, level: float) -> Inference:
    pivots = None if pivots is None else params.columns("pivots", pivots, context.names)
    # Groups would be split by a sample of rows, which hides how they depend on one another.
    few = context if context.is_grouped else context.sample(max_rows)
    if few is not context:
        few.fit = few.estimate = few.refit(len(context.basis), start=context.basis)
    ci = infer_loadings(few, pivots, params.probability("level", level), None, _RESAMPLES)
    if few is context or ci.method in ("score", "split"):  # whose estimate is not the fit's
        return ci
    estimate = np.asarray(np.linalg.solve(context.basis[:, ci.pivots], context.basis), np.float64)
    return replace(ci, estimate=estimate, covariance=ci.covariance * few.size / context.size)
