"""A search's result in plain words. They are written from its numbers, and are never stored."""

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime.report import Table
from suffice.auto.comparison import Comparison

_SHOWN_BEYOND = 2  # dimensions past the chosen one


def describe_choice(comparison: Comparison, dimension: int, dropped: list[str]) -> list[str]:
    """The winner, the runner-up, and the methods that dropped out."""
    kind, names, loss = next(iter(comparison.losses)), comparison.names, comparison.loss
    if dimension == 0:
        return [
            f"Dimension 0: no method predicts the {kind} of y on held-out rows clearly better than "
            f"ignoring X. The first direction is that of {names[0]}, and may be noise."
        ]
    lines = [
        f"Chosen: {names[0]}, with {_directions(dimension)}. In predicting the {kind} of y on "
        f"{comparison.n_held_out:,} held-out rows, its loss is {_share(loss[0])} of that without X."
    ]
    if loss[0] >= 1:
        lines.append("That is no gain, but a test on all rows finds that y depends on X.")
    if len(names) > 1:
        clear = loss[1] - loss[0] > 2 * comparison.standard_error[1]
        lines.append(
            f"Second: {names[1]}, at {_share(loss[1])}, which is "
            f"{'clearly worse' if clear else 'too close to tell apart'}. The two subspaces are "
            f"{np.degrees(comparison.angles[0, 1]):.0f} degrees apart."
        )
    if dropped:
        lines.append(f"Dropped early, as clearly worse or unable to fit: {', '.join(dropped)}.")
    return lines


def describe_sufficiency(loss: float, full_loss: float) -> list[str]:
    """How the scores compare with a network on all of X."""
    if np.isnan(full_loss):
        return []
    if loss <= full_loss or _share(loss) == _share(full_loss):
        verdict = "so the scores lose nothing"
    elif full_loss < 1:
        verdict = f"so the scores miss {_share((loss - full_loss) / (1 - full_loss))} of its gain"
    else:
        verdict = "which is no better than ignoring X"
    return [f"A network on all of X has the loss {_share(full_loss)}, {verdict}."]


def losses_by_dimension(comparison: Comparison) -> dict[str, Array]:
    """For each kind of loss, the least at 0, 1, ... directions; NaN where none was tried."""
    return {kind: np.fmin.reduce(each, axis=0) for kind, each in comparison.losses.items()}


def gains_table(comparison: Comparison, dimension: int) -> Table:
    """What each further direction takes off the best method's loss."""
    curves = losses_by_dimension(comparison)
    header = [text for kind in curves for text in (f"loss for the {kind}", "gain")]
    rows = []
    for d in range(min(dimension + _SHOWN_BEYOND + 1, len(next(iter(curves.values()))))):
        cells = [f"{d} (chosen)" if d == dimension else str(d)]
        for curve in curves.values():
            gain = curve[d - 1] - curve[d] if d else np.nan
            cells += ["" if np.isnan(value) else _share(value) for value in (curve[d], gain)]
        rows.append(cells)
    return Table(
        "What each direction gains, as a share of the loss without X", ["dimension", *header], rows
    )


def _share(value: float) -> str:
    return f"{value:.1%}" if abs(value) >= 0.01 else f"{100 * value:.2g}%"


def _directions(count: int) -> str:
    return f"{count} direction{'s' * (count > 1)}"
