"""The spectrum, beside a criterion for the dimension."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.context import Context
from suffice.context.foreign import spectrum_of
from suffice.context.models import parts_of
from suffice.dimension import DimensionSelection
from suffice.dimension.selection import select
from suffice.plots import _canvas
from suffice.plots._canvas import ACCENT, MAIN, MUTED
from suffice.reduction import BaseReduction

_LEAST_SHOWN, _MOST_SHOWN = 12, 40
_TITLES = {"ladle": "Ladle", "cv": "Held-out loss", "test": "p-value", "bic": "BIC", "aic": "AIC"}


class SpectrumDisplay:
    """The leading eigenvalues and, beside them, the ladle or another criterion for the dimension.

    Parameters
    ----------
    eigenvalues : array
        The spectrum, by falling magnitude.
    dimension : int
        How many of them the fit keeps.
    selection : DimensionSelection, optional
        From `select_dimension`.
    value_name : str
        The label of the axis that shows the values.

    Attributes
    ----------
    ax_ : matplotlib Axes
        The panel of the eigenvalues.
    axes_ : ndarray of Axes
        That panel and, if there is one, the criterion's.
    figure_ : matplotlib Figure
        The figure that holds it.

    References
    ----------
    Luo & Li (2016), Combining eigenvalues and variation of eigenvectors for order determination,
    Biometrika 103.

    Examples
    --------
    >>> import matplotlib.pyplot as plt, suffice
    >>> data = suffice.datasets.make_dataset("squares", 1000, random_state=0)
    >>> display = suffice.SpectrumDisplay.from_estimator(suffice.SAVE(), data.X, data.y)
    >>> display.selection.dimension
    2
    >>> plt.close(display.figure_)
    """

    def __init__(
        self,
        eigenvalues: ArrayLike,
        dimension: int,
        *,
        selection: DimensionSelection | None = None,
        value_name: str = "Eigenvalue",
    ) -> None:
        self.eigenvalues = np.asarray(eigenvalues, dtype=np.float64)
        self.dimension, self.selection, self.value_name = dimension, selection, value_name
        self._note = ""

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        criterion: str | None = "auto",
        n_resamples: int = 200,
        max_rows: int = 50_000,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        random_state: RandomState = 0,
        ax: Any = None,
    ) -> "SpectrumDisplay":
        """Draw the spectrum of a model that holds a reduction.

        For PCA, factor analysis, ICA and PLS it is the variance of X that each component explains.

        Parameters
        ----------
        estimator : estimator
            Anything with ``components_``, PLS, or a pipeline, formula or predictor that holds one.
            An unfitted one is cloned and fitted.
        X : array or frame of shape (n_samples, n_features), optional
            The rows of the fit, which a criterion needs.
        y : array of shape (n_samples,), optional
            The response. A formula needs none.
        criterion : str or None
            One of `select_dimension`'s. "auto" is the ladle for a moment method with X, and the
            held-out losses of a forward method that chose its own dimension.
        n_resamples : int
            The number of bootstrap samples, for a criterion that draws them.
        max_rows : int
            From more rows than this, the criterion is that of a random sample.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.
        random_state : int, RandomState or None
            Seeds the random draws.
        ax : matplotlib Axes or array of Axes, optional
            An axes for each panel, or one subplot to divide. By default a new figure is made.

        Returns
        -------
        SpectrumDisplay
            The display, already drawn.
        """
        parts = parts_of(estimator, X, y, sample_weight, groups)
        values, name = spectrum_of(parts.reduction)
        offers, selection, note = parts.method.offers(), None, ""
        dimension = vars(parts.reduction).get("dimension_", len(values))
        context = None
        if X is not None:
            context = Context.of(parts, X, y, sample_weight, groups, random_state, needs_y=False)
        if criterion == "auto":
            has_ladle = context and context.has_y and offers.moments and len(values) > 1
            criterion = "ladle" if has_ladle else None
            losses = getattr(parts.reduction, "cv_losses_", ())
            if len(losses) and _cross_validates(parts.reduction):
                selection = DimensionSelection("cv", dimension, np.asarray(losses))
        if criterion is not None:
            if not (context and context.has_y and isinstance(criterion, str)) or criterion == "all":
                raise ValueError(
                    f"criterion={criterion!r} must name one criterion, and needs X and y."
                )
            few = context.sample(params.count("max_rows", max_rows, 100))
            chosen = select(few, criterion, None, n_resamples, 5)
            assert isinstance(chosen, DimensionSelection)
            selection, note = chosen, "" if few is context else f"from {max_rows:,} rows"
        display = cls(values, dimension, selection=selection, value_name=name)
        display._note = note
        return display.plot(ax)

    def plot(self, ax: Any = None) -> "SpectrumDisplay":
        """Draw the eigenvalues and the criterion.

        Parameters
        ----------
        ax : matplotlib Axes or array of Axes, optional
            An axes for each panel, or one subplot to divide. By default a new figure is made.

        Returns
        -------
        self
            This display.
        """
        count = 1 + (self.selection is not None)
        self.axes_ = _canvas.panels(ax, (1, count), (1 + 4.2 * count, 3.8))[0]
        self.ax_, self.figure_ = self.axes_[0], self.axes_[0].figure
        values = self.eigenvalues[: np.clip(self.dimension + 5, _LEAST_SHOWN, _MOST_SHOWN)]
        places = np.arange(1, len(values) + 1)
        self.ax_.bar(
            places, values, 0.7, color=[MAIN if k <= self.dimension else MUTED for k in places]
        )
        self.ax_.axhline(0, color="black", linewidth=0.8)
        self.ax_.set_xlim(0.3, len(values) + 0.7)
        self.ax_.set_title(f"{self.dimension} kept", loc="left")
        _canvas.name_axes(self.ax_, "Direction", self.value_name)
        if len(values) < len(self.eigenvalues):
            _canvas.note(self.ax_, f"the first {len(values)} of {len(self.eigenvalues):,}")
        if self.selection is not None:
            self._criterion(self.axes_[1], self.selection)
        for each in self.axes_:
            each.locator_params(axis="x", integer=True, nbins=13, min_n_ticks=1)
        return self

    def _criterion(self, ax: Any, selection: DimensionSelection) -> None:
        scores, k = selection.scores, selection.dimension
        ax.plot(scores, color=MAIN, marker="o", markersize=4)
        ax.plot(
            [k][: len(scores[k:])],
            scores[k : k + 1],
            "o",
            color=ACCENT,
            markersize=11,
            fillstyle="none",
            markeredgewidth=2,
        )
        ax.set_title(f"Chooses {k}", loc="left")
        _canvas.name_axes(ax, "Dimension", _TITLES.get(selection.criterion, selection.criterion))
        _canvas.note(ax, self._note)


def _cross_validates(reduction: Any) -> bool:
    """Whether its ``cv_losses_`` are by dimension."""
    offers = reduction.offers() if isinstance(reduction, BaseReduction) else None
    return offers is not None and (offers.cross_validates or not offers.chooses_dimension)
