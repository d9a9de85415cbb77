"""The path of a sparse fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice._data.frames import default_names
from suffice._runtime import params
from suffice.context.models import parts_of
from suffice.plots import _canvas
from suffice.plots._canvas import MUTED, N_COLOURS


class PathDisplay:
    """The loadings of a sparse fit as its penalty falls. The columns that it kept are coloured.

    Parameters
    ----------
    alphas : array of shape (n_alphas,)
        The penalty at each knot.
    coefficients : array of shape (n_alphas, n_columns)
        The loadings at each knot.
    feature_names : list of str, optional
        The names of the columns.
    alpha : float, optional
        The chosen penalty, drawn as a dashed line.
    selected : array of bool, of shape (n_columns,), optional
        Which columns the fit kept. By default all.
    value_name : str
        The label of the axis that shows the values.

    Attributes
    ----------
    ax_ : matplotlib Axes
        The plot.
    figure_ : matplotlib Figure
        The figure that holds it.
    lines_ : list of Line2D
        The coloured lines.

    Examples
    --------
    >>> import matplotlib.pyplot as plt, suffice
    >>> data = suffice.datasets.make_dataset("y1", 300, 1000, random_state=0)
    >>> display = suffice.PathDisplay.from_estimator(suffice.SparseSIR(), data.X, data.y)
    >>> len(display.lines_)
    5
    >>> plt.close(display.figure_)
    """

    def __init__(
        self,
        alphas: ArrayLike,
        coefficients: ArrayLike,
        *,
        feature_names: Sequence[str] | None = None,
        alpha: float | None = None,
        selected: ArrayLike | None = None,
        value_name: str = "Standardised loading",
    ) -> None:
        self.alphas = np.asarray(alphas, dtype=np.float64)
        self.coefficients = np.asarray(coefficients, dtype=np.float64)
        count = self.coefficients.shape[1]
        self.feature_names = default_names(count) if feature_names is None else feature_names
        self.selected = np.ones(count, bool) if selected is None else np.asarray(selected, bool)
        self.alpha, self.value_name = alpha, value_name

    @classmethod
    def from_estimator(
        cls,
        estimator: Any,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        max_features: int = 12,
        ax: Any = None,
    ) -> "PathDisplay":
        """Draw the path of ``SparseSIR``, ``SparseMAVE`` or ``Sparse``, or of a model with one.

        With several directions, a line is the length of a column's loadings.

        Parameters
        ----------
        estimator : estimator
            The sparse estimator, or a pipeline, formula or predictor that holds one.
        X : array or frame of shape (n_samples, n_features), optional
            Needed only to fit a model that is not yet fitted.
        y : array of shape (n_samples,), optional
            The response. A formula needs none.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.
        max_features : int
            The most lines to colour and name, up to 18.
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.

        Returns
        -------
        PathDisplay
            The display, already drawn.
        """
        parts = parts_of(estimator, X, y, sample_weight, groups)
        fit: Any = parts.method
        if not fit.offers().selects_columns:
            raise TypeError(
                f"{type(parts.reduction).__name__} has no sparse path. SparseSIR, SparseMAVE and "
                "Sparse do."
            )
        names = parts.names(len(fit.support_))
        path, single = fit.path_coefs_, fit.path_coefs_.shape[1] == 1
        display = cls(
            fit.alphas_,
            path[:, 0] if single else np.linalg.norm(path, axis=1),
            feature_names=[names[j] for j in fit.path_features_],
            alpha=fit.alpha_,
            selected=fit.support_[fit.path_features_],
            value_name="Standardised loading" if single else "Length of the standardised loadings",
        )
        return display.plot(ax, max_features=max_features)

    def plot(self, ax: Any = None, *, max_features: int = 12) -> "PathDisplay":
        """Draw the path.

        Parameters
        ----------
        ax : matplotlib Axes, optional
            Where to draw. By default a new figure is made.
        max_features : int
            The most lines to colour and name, up to 18.

        Returns
        -------
        self
            This display.
        """
        most = min(params.count("max_features", max_features), N_COLOURS)
        self.ax_ = ax = _canvas.panels(ax, (1, 1), (7.5, 4.6))[0, 0]
        self.figure_ = ax.figure
        from matplotlib.collections import LineCollection

        drawn = (self.alphas > 0) & np.isfinite(self.alphas)
        alphas, paths = self.alphas[drawn], self.coefficients[drawn].T
        named: Any = []
        if len(alphas):
            at = np.argmin(np.abs(alphas - (self.alpha or 0)))
            order = np.argsort(-np.abs(paths[:, at]), kind="stable")
            named = order[self.selected[order]][:most]
            others = np.delete(np.arange(len(paths)), named)
            lines = np.stack(np.broadcast_arrays(alphas, paths[others]), axis=-1)
            shades = np.where(self.selected[others], "0.3", MUTED).tolist()
            ax.add_collection(LineCollection(list(lines), colors=shades, linewidths=0.6, alpha=0.6))
            ax.set_xscale("log")
        self.lines_ = [
            ax.plot(alphas, paths[j], color=_canvas.colour(k))[0] for k, j in enumerate(named)
        ]
        if self.alpha and np.isfinite(self.alpha):
            ax.axvline(self.alpha, color="0.2", linestyle="--", linewidth=1)
        ax.autoscale_view()
        ax.xaxis.set_inverted(True)
        _canvas.plain_log_ticks(ax.xaxis)
        _canvas.name_axes(ax, "Penalty (alpha)", self.value_name)
        _canvas.note(ax, f"{self.selected.sum():,} kept of {len(paths):,} on the path")
        if self.lines_:
            title = "Kept" if len(named) == self.selected.sum() else f"Largest {len(named)}"
            _canvas.legend(ax, self.lines_, [self.feature_names[j] for j in named], title)
        return self
