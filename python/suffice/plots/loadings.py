"""The loadings of each direction, with their intervals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice._data.views import (
    default_names,
)
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.context.examined import Examined
from suffice.context.unwrap import split, winner_of
from suffice.inference import Inference, infer
from suffice.plots import _canvas, _data
from suffice.plots._canvas import MAIN, MUTED
from suffice.reduction.base import BaseReduction
from suffice.subspace import read_basis

_USUAL_PANELS, _MOST_PANELS = 4, 8
_MOST_INFERRED = 500  # loadings, unless intervals are asked for


class LoadingsDisplay:
    """A panel of loadings for each direction. One whose interval holds 0 is grey.

    With intervals, the basis is that of `infer`: each direction has loading 1 on its pivot, drawn
    as a square, and 0 on the other pivots.

    Parameters
    ----------
    loadings : array of shape (d, n_features)
    lower, upper : arrays of that shape, optional
    feature_names : list of str, optional
    pivots : list of int, optional
    value_name : str

    Attributes
    ----------
    ax_ : the first panel
    axes_ : array with a panel for each direction drawn
    figure_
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
        random_state: RandomState = 0,
        components: int | Sequence[int] | None = None,
        max_features: int = 25,
        ax: Any = None,
    ) -> "LoadingsDisplay":
        """Draw the loadings of a model that holds a reduction.

        Parameters
        ----------
        estimator
            As in `SummaryDisplay.from_estimator`.
        X, y, sample_weight
            The rows of the fit, which intervals need.
        intervals : bool or "auto"
            "auto" draws them if X and y are given for an estimator of this library that found a
            direction, with fewer columns than rows and at most 500 loadings.
        level, pivots, random_state
            As in `infer`.
        standardize : bool
            Show the loadings for standardised columns, which can be compared. For an estimator of
            another library this needs X.
        max_rows : int
            From more rows than this, standard errors are those of a random sample, scaled down.
        components, max_features, ax
            As in `plot`.
        """
        automatic = isinstance(intervals, str) and intervals == "auto"
        wanted = automatic or params.flag("intervals", intervals)
        view = {"components": components, "max_features": max_features, "ax": ax}
        case = (
            None if X is None else Examined.of_model(estimator, X, y, sample_weight, needs_y=None)
        )
        fit = split(estimator)[1] if case is None else case.reduction
        basis = np.asarray(read_basis(fit), dtype=np.float64)
        names = _data.feature_names(estimator, basis.shape[1]) if case is None else case.names
        scale = None
        if params.flag("standardize", standardize):
            scale = (
                _data.scales(case)
                if case
                else fit.scale_
                if isinstance(fit, BaseReduction)
                else None
            )
        if case and case.has_y and wanted and (not automatic or _inferable(case)):
            options = {"level": level, "random_state": random_state}
            ci = _infer(case, pivots, params.count("max_rows", max_rows, 100), options)
            return cls.from_inference(ci, scale=scale, **view)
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
        """Draw a result of `infer`, for columns divided by ``scale``. ``view`` goes to `plot`."""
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
    ) -> "LoadingsDisplay":
        """Draw in a new figure, on an axes for each direction, or within one subplot.

        ``components`` holds the positions of the directions, by default the first four. Of more
        than ``max_features`` columns, those with the largest loadings are drawn.
        """
        d, p = self.loadings.shape
        chosen = _data.read_components(components, d, _USUAL_PANELS, _MOST_PANELS)
        shown = _data.strongest(self.loadings[chosen], params.count("max_features", max_features))
        names = _canvas.labels([self.feature_names[j] for j in shown])
        size = 1.2 + 0.075 * max(map(len, names)) + 3.3 * len(chosen), 1.5 + 0.24 * len(shown)
        self.axes_ = _canvas.panels(ax, (1, len(chosen)), size)[0]
        self.ax_, self.figure_, self.features_ = self.axes_[0], self.axes_[0].figure, shown
        for panel, k in zip(self.axes_, chosen, strict=True):
            self._panel(panel, k)
            panel.set_yticks(
                range(len(shown)),
                names if panel is self.ax_ else [""] * len(names),
                **_canvas.PLAIN,
            )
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

    def _panel(self, ax: Any, k: int) -> None:
        values, places = self.loadings[k, self.features_], np.arange(len(self.features_))
        pivot = np.isin(self.features_, self.pivots)
        ax.axvline(0, color="0.3", linewidth=0.8)
        if self.lower is None or self.upper is None:
            colours = np.where(values == 0, MUTED, MAIN)
            ax.hlines(places, 0, values, colors=colours, linewidth=1)
        else:
            lower, upper = self.lower[k, self.features_], self.upper[k, self.features_]
            colours = np.where((lower > 0) | (upper < 0), MAIN, MUTED)
            ax.hlines(places, lower, upper, colors=colours, linewidth=2)
        ax.scatter(values[~pivot], places[~pivot], 24, list(colours[~pivot]), zorder=3)
        ax.scatter(values[pivot], places[pivot], 30, "white", marker="s", edgecolor="0.2", zorder=3)
        ax.set_ylim(len(places) - 0.4, -0.6)
        ax.grid(axis="y", color="0.93")
        ax.set_axisbelow(True)
        ax.tick_params(axis="y", length=0)
        ax.locator_params(axis="x", nbins=5)
        title = f"Direction {k + 1}"
        if len(self.pivots) > 1:  # the basis is not the fit's own
            title = "Pivot: " + _canvas.labels([self.feature_names[j] for j in self.pivots], 24)[k]
        ax.set_title(title, loc="left", **_canvas.PLAIN)
        _canvas.name_axes(ax, self.value_name)


def _inferable(case: Examined) -> bool:
    fit, (d, p) = case.reduction, case.basis.shape
    few = d * p <= _MOST_INFERRED and p < len(case.rows.y)
    return (
        isinstance(fit, BaseReduction)
        and fit.dimension_ > 0
        and few
        and not hasattr(winner_of(fit), "support_")
    )


def _infer(case: Examined, pivots: Any, max_rows: int, options: dict[str, Any]) -> Inference:
    x, y, weights, share = case.sample(max_rows)
    fit = winner_of(case.reduction)
    recipe = clone(fit).set_params(n_components=len(case.basis))
    pivots = None if pivots is None else params.columns("pivots", pivots, case.names)
    ci = infer(recipe, x, y, pivots=pivots, sample_weight=weights, **options)
    if share == 1:
        return replace(ci, feature_names=case.names)
    estimate = np.asarray(np.linalg.solve(case.basis[:, ci.pivots], case.basis), np.float64)
    return replace(
        ci, estimate=estimate, covariance=ci.covariance * share, feature_names=case.names
    )
