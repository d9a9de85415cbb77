"""The spectrum, beside a criterion for the dimension."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice.context.examined import Examined
from suffice.context.unwrap import split, winner_of
from suffice.dimension import DimensionSelection, select_dimension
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
    dimension : int
        How many of them the fit keeps.
    selection : DimensionSelection, optional
        From `select_dimension`.
    value_name : str

    Attributes
    ----------
    ax_ : the spectrum's axes
    axes_ : array of one or two axes
    figure_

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
        random_state: RandomState = 0,
        ax: Any = None,
    ) -> "SpectrumDisplay":
        """Draw the spectrum of a model that holds a reduction.

        For PCA, factor analysis, ICA and PLS it is the variance of X that each component explains.

        Parameters
        ----------
        estimator
            As in `SummaryDisplay.from_estimator`.
        X, y, sample_weight
            Needed for the criterion.
        criterion : str or None
            One of `select_dimension`'s. "auto" is the ladle for a moment method with X, and the
            held-out losses of a forward method that chose its own dimension.
        n_resamples, random_state
            As in `select_dimension`.
        max_rows : int
            From more rows than this, the criterion is that of a random sample.
        ax
            As in `plot`.
        """
        case, selection, note = None, None, ""
        if X is None:
            fit = split(estimator)[1]
        else:
            case = Examined.of_model(estimator, X, y, sample_weight, needs_y=None)
            fit = case.reduction
        values, name = _spectrum(fit)
        dimension = getattr(fit, "dimension_", len(values))
        fit = winner_of(fit)
        if criterion == "auto":
            criterion = (
                "ladle"
                if case
                and case.has_y
                and isinstance(fit, BaseReduction)
                and fit.offers().moments
                and len(values) > 1
                else None
            )
            if len(losses := getattr(fit, "cv_losses_", ())) and not hasattr(fit, "n_steps_"):
                selection = DimensionSelection("cv", dimension, np.asarray(losses))
        if criterion is not None:
            if case is None or not isinstance(criterion, str) or criterion == "all":
                raise ValueError(
                    f"criterion={criterion!r} must name one criterion, and needs X and y."
                )
            x, response, weights, share = case.sample(params.count("max_rows", max_rows, 100))
            chosen = select_dimension(
                clone(fit),
                x,
                response,
                criterion=criterion,
                n_resamples=n_resamples,
                sample_weight=weights,
                random_state=random_state,
            )
            assert isinstance(chosen, DimensionSelection)
            selection, note = chosen, f"from {max_rows:,} rows" if share < 1 else ""
        display = cls(values, dimension, selection=selection, value_name=name)
        display._note = note
        return display.plot(ax)

    def plot(self, ax: Any = None) -> "SpectrumDisplay":
        """Draw in a new figure, on an axes for each panel, or within one subplot."""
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


def _spectrum(fit: Any) -> tuple[Array, str]:
    if hasattr(fit, "eigenvalues_"):
        return fit.eigenvalues_, "Eigenvalue"
    if hasattr(fit, "explained_variance_"):
        values = fit.explained_variance_
    elif hasattr(fit, "x_loadings_"):
        values = np.sum(fit.x_loadings_**2, axis=0) * np.var(fit._x_scores, axis=0, ddof=1)
    else:  # sources and factors have variance 1
        values = np.sum(getattr(fit, "mixing_", fit.components_.T) ** 2, axis=0)
    return values, "Variance of X explained"
