"""Drawing any number of rows: as points if they are few, and else as an image of their cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice.plots._canvas import ACCENT, MAIN, MUTED, N_COLOURS, PLAIN, colour, labels, legend
from suffice.prediction import Smoothed, smooth

Limits = tuple[float, float]

MOST_POINTS = 5_000
_MOST_SMOOTHED, _BAND_DRAWS = 50_000, 64


def some_rows(n: int, most: int) -> NDArray[np.intp]:
    """Up to ``most`` of n rows, in an order that is random but always the same."""
    return np.random.default_rng(0).choice(n, min(n, most), replace=False)


def limits(values: Array, classes: Any = None) -> Limits:
    """The range, less any wild values that would leave the rest in a few pixels.

    The middle of each class, given as positions, stays in view however rare it is.
    """
    low, high, n = float(values.min()), float(values.max()), len(values)
    share = 0.002 if n > MOST_POINTS else min(max(0.01, 2 / n), 0.1)
    first, last = np.quantile(values[some_rows(n, 20_000)], [share, 1 - share])
    if (reach := 0.75 * (last - first)) > 0 and (low < first - reach or high > last + reach):
        near = values[(values >= first - reach) & (values <= last + reach)]
        if classes is not None:
            near = np.r_[near, ndimage.median(values, classes + 1, np.unique(classes) + 1)]
        low, high = float(near.min()), float(near.max())
    margin = 0.04 * (high - low) or 0.05 * abs(low) or 0.5
    return low - margin, high + margin


def cells_of(values: Array, span: Limits, count: int) -> NDArray[np.intp]:
    """Each value's cell from 1 to ``count``, or 0 or ``count + 1`` outside the span."""
    places = (values - span[0]) * (count / (span[1] - span[0])) + 1
    return places.clip(0, count + 1, out=places).astype(np.intp)


def totals(across: NDArray[np.intp], up: NDArray[np.intp], count: int, values: Any = None) -> Array:
    """The number of rows, or the sum of their values, in each cell of a square grid."""
    side = count + 2
    sums = np.bincount(up * side + across, values, side * side).reshape(side, side)
    return sums[1:-1, 1:-1].astype(np.float64)


def image(ax: Any, values: Array, x: Limits, y: Limits, **style: Any) -> Any:
    """A grid's values, with nothing where they are NaN."""
    return ax.imshow(
        values, extent=(*x, *y), origin="lower", aspect="auto", interpolation="nearest", **style
    )


def density(ax: Any, counts: Array, x: Limits, y: Limits) -> Any:
    """Counts on a log scale, on which a single row still shows."""
    shades = np.log(np.where(counts > 0, counts, np.nan))
    top = max(float(np.log(max(counts.max(), 1))), 1)
    return image(ax, shades, x, y, cmap="Blues", vmin=-0.45 * top, vmax=top)


def points(ax: Any, x: Array, y: Array, scale: float = 1, **style: Any) -> Any:
    """A scatter whose points shrink and fade as they grow in number."""
    from matplotlib.cbook import normalize_kwargs
    from matplotlib.collections import PathCollection

    n = max(len(x), 1)
    usual = {
        "s": scale * np.clip(350 / n**0.5, 5, 28),
        "alpha": float(np.clip(16 / n**0.45, 0.45, 0.85)),
        "linewidth": 0,
        "rasterized": n > 1000,
    }
    style = normalize_kwargs(style, PathCollection)
    if "color" in style:
        style.pop("c", None)
    elif "c" not in style:
        usual["color"] = MAIN
    return ax.scatter(x, y, **{**usual, **style})


def smoothed(
    scores: Array, y: Array, weights: Array | None, most: int = _MOST_SMOOTHED
) -> Smoothed | None:
    """The local linear fit to a sample of the rows, if they determine one."""
    rows = some_rows(len(y), most)
    if len(rows) < 10 or np.ptp(y[rows]) == 0 or np.ptp(scores[rows], axis=0).min() == 0:
        return None
    try:
        return smooth(scores[rows], y[rows], None if weights is None else weights[rows])
    except _core.InsufficientDataError:
        return None


def curve(
    ax: Any,
    x: Array,
    y: Array,
    mass: Weighted,
    most: int = _MOST_SMOOTHED,
    *,
    band: bool = False,
    **style: Any,
) -> tuple[Any, Any]:
    """The smooth of y on x, where there are rows enough to hold it, and its 95% band."""
    rows = some_rows(len(x), most)
    fit, ordered = smoothed(x[:, None], y, mass.weights, most), np.sort(x[rows])
    if fit is None:
        return None, None
    spare = min(max(len(ordered) // 500, 2), len(ordered) // 20)
    first, last = np.clip([ordered[spare], ordered[-1 - spare]], *limits(x))
    grid = np.linspace(first, last, 200)
    if len(levels := np.unique(ordered)) <= 12:  # nothing is known between a few values
        grid = levels
    heights, style = fit.predict(grid[:, None]), {"color": ACCENT, "linewidth": 2, **style}
    line = ax.plot(grid, heights, **style)[0]
    if not band:
        return line, None
    margin = 1.96 * _errors(fit, x[rows], y[rows], mass.take(rows), grid)
    shade = {"color": style["color"], "alpha": 0.2, "linewidth": 0}
    return line, ax.fill_between(grid, heights - margin, heights + margin, **shade)


def _errors(fit: Smoothed, x: Array, y: Array, mass: Weighted, grid: Array) -> Array:
    """The smooth's standard errors: its spread when each unit's residuals take a random sign."""
    steps = [mass.units.perturbation(1, seed) / mass.weights - 1 for seed in range(_BAND_DRAWS)]
    noise = (y - fit.leave_one_out)[:, None] * np.transpose(steps)
    width = float(fit.bandwidth[0] / np.sqrt(mass.shares @ (x - mass.shares @ x) ** 2))
    draws = smooth(x[:, None], noise, mass.weights, bandwidth=width).predict(grid[:, None])
    return np.asarray(np.sqrt(np.mean(draws**2, axis=1)))


class Groups:
    """The largest classes, in their own order, and one group for all the others."""

    def __init__(self, y: NDArray[Any], classes: Sequence[Any], most: int = N_COLOURS) -> None:
        codes = y.astype(np.intp)
        sizes = np.bincount(codes, minlength=len(classes))
        present = np.count_nonzero(sizes)
        shown = np.sort(
            np.argsort(-sizes, kind="stable")[: present if present <= most else most - 1]
        )
        group = np.full(len(classes), len(shown))
        group[shown] = np.arange(len(shown))
        self.of_row = group[codes]
        self.names = [str(classes[k]) for k in shown]
        self.colours = [colour(k % N_COLOURS) for k in range(len(shown))]
        self.n_named = len(shown)
        if present > most:
            self.names.append(f"{present - len(shown):,} others")
            self.colours.append(MUTED)

    def sample(self, most: int = MOST_POINTS) -> NDArray[np.intp]:
        """Shuffled rows, with a few of even the rarest group. The unnamed come first."""
        sizes = np.bincount(self.of_row)
        chances = np.maximum(most / len(self.of_row), most / 100 / sizes)[self.of_row]
        rng = np.random.default_rng(0)
        rows = rng.permutation(np.flatnonzero(rng.random(len(chances)) < chances))
        return rows[np.argsort(self.of_row[rows] < self.n_named, kind="stable")]

    def colours_of(self, rows: NDArray[np.intp]) -> Any:
        """One for each of these rows."""
        from matplotlib.colors import to_rgba_array

        return to_rgba_array(self.colours)[self.of_row[rows]]

    def label(self, ax: Any, scores: Array) -> int:
        """Each group's name at its middle, where a key would have too many colours to match.

        Larger groups go first, and a name that would cover another is left out. Returns how many
        were written.
        """
        from matplotlib.patheffects import withStroke

        named = np.arange(self.n_named)
        middles = np.transpose([ndimage.median(u, self.of_row + 1, named + 1) for u in scores.T])
        names = labels(self.names[: self.n_named], 26)
        size, weight = (11, "bold") if len(names) <= 20 else (7, "normal")
        style = {"ha": "center", "va": "center", "fontsize": size, "clip_on": True, **PLAIN}
        style |= {"weight": weight, "path_effects": [withStroke(linewidth=2.5, foreground="white")]}
        # Places and sizes in points. A letter is about 0.7 as wide as the font is high.
        places = ax.transData.transform(middles) * 72 / ax.figure.dpi
        halves = size * np.array([[0.35 * len(name), 0.6] for name in names])
        written: list[int] = []
        for k in np.argsort(-np.bincount(self.of_row)[named], kind="stable"):
            overlaps = np.abs(places[written] - places[k]) < halves[written] + halves[k]
            if not overlaps.all(axis=1).any():
                ax.text(*middles[k], names[k], **style)
                written.append(k)
        return len(written)

    def legend(self, owner: Any, title: str, **place: Any) -> Any:
        """A key to the colours."""
        from matplotlib.lines import Line2D

        dots = [Line2D([], [], color=each, marker="o", linestyle="") for each in self.colours]
        return legend(owner, dots, self.names, title, **place)
