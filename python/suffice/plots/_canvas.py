"""Axes, colours, and labels that show users' text as it is."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from suffice._runtime.report import shorten

#: The options under which matplotlib typesets nothing.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
SMALL_PRINT: dict[str, Any] = {"fontsize": "small", "color": "0.4", **PLAIN}
MAIN, ACCENT, MUTED = "C0", "C3", "0.65"
N_COLOURS = 18


def panels(ax: Any, shape: tuple[int, int], size: tuple[float, float], **options: Any) -> Any:
    """A grid of axes: a new figure's, those given, or the parts of the one given."""
    try:
        import matplotlib.pyplot as plt
        from matplotlib.axes import Axes
    except ImportError as error:
        raise ImportError("Plots need matplotlib: pip install 'suffice[plot]'") from error
    if ax is None:
        axes = plt.subplots(*shape, figsize=size, layout="constrained", squeeze=False, **options)[1]
    elif np.size(ax) == shape[0] * shape[1]:
        axes = np.array(ax, dtype=object).reshape(shape)
    elif isinstance(ax, Axes) and (place := ax.get_subplotspec()) is not None:
        ax.set_axis_off()
        axes = place.subgridspec(*shape).subplots(squeeze=False, **options)
    else:
        raise ValueError(f"ax must be one subplot or {shape[0] * shape[1]} axes, but is {ax!r}.")
    for each in axes.flat:
        each.spines[["top", "right"]].set_visible(False)
    return axes


def colour(k: int) -> Any:
    """The k-th of N_COLOURS: the strong ones first, and no grey."""
    from matplotlib import colormaps

    order = [place for first in (0, 1) for place in range(first, 20, 2) if place // 2 != 7]
    return colormaps["tab20"](order[k])


def labels(names: Sequence[Any], longest: int = 30) -> list[str]:
    """Short names. Any that shortening would confuse keep the part in which they differ."""
    full = [str(name) for name in names]
    short = [shorten(name, longest) for name in full]
    for text in [text for text, count in Counter(short).items() if count > 1]:
        same = [k for k, each in enumerate(short) if each == text]
        letters = zip(*(full[k] for k in same), strict=False)
        start = next((place for place, c in enumerate(letters) if len(set(c)) > 1), 0)
        for k in same if start > 6 else ():
            short[k] = shorten(".." + full[k][start - 6 :], longest)
    return short


def name_axes(ax: Any, x: str | None = None, y: str | None = None) -> None:
    """Label the axes that are named."""
    if x is not None:
        ax.set_xlabel(shorten(x, 56), **PLAIN)
    if y is not None:
        ax.set_ylabel(shorten(y, 48), **PLAIN)


def as_rows(ax: Any, names: Sequence[str]) -> None:
    """Lay out an axes with a named row at 0, 1, ... from the top, and a line at the value 0."""
    ax.axvline(0, color="0.3", linewidth=0.8)
    ax.set_yticks(range(len(names)), names, **PLAIN)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.grid(axis="y", color="0.93")
    ax.set_axisbelow(True)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=5)


def note(ax: Any, text: str) -> None:
    """Small print above the right corner."""
    ax.set_title(text, loc="right", **SMALL_PRINT)


def legend(
    owner: Any, handles: Sequence[Any], names: Sequence[Any], title: str, **place: Any
) -> Any:
    """A legend, by default to the right of the axes."""
    place = place or {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}
    # matplotlib drops a label with a leading underscore, so the text is set afterwards.
    box = owner.legend(handles, ["-"] * len(handles), frameon=False, fontsize="small", **place)
    for text, name in zip(box.get_texts(), labels(names, 26), strict=True):
        text.set(text=name, **PLAIN)
    box.set_title(shorten(title, 26))
    box.get_title().set(**PLAIN)
    return box


def plain_log_ticks(axis: Any) -> None:
    """Mark a log axis with a few plain numbers, even if it spans less than a power of ten."""
    from matplotlib import ticker

    if axis.get_scale() == "log":
        decades = np.ptp(np.log10(axis.get_view_interval()))
        steps = (1,) if decades > 3 else (1, 2, 5) if decades > 0.8 else (1, 1.5, 2, 3, 4, 5, 7)
        axis.set_major_locator(ticker.LogLocator(subs=steps))
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter(ticker.NullFormatter())


def short_number(value: float, place: int) -> str:
    """A tick's label that needs no offset beside the axis."""
    text = (
        f"{value:.7g}"
        if abs(value) < 1e5
        else np.format_float_scientific(value, 6, trim="-", exp_digits=1)
    )
    return text.replace("e+", "e").replace("-", "\N{MINUS SIGN}")
