"""A contest's story in plain words."""

from collections.abc import Sequence

import numpy as np

from suffice._data.inputs import Rows
from suffice.auto._contest import Contest, Entry, ranked
from suffice.auto._losses import class_codes
from suffice.auto.comparison import Comparison


def describe_task(sample: Rows, n_rows: int, n_features: int) -> list[str]:
    """The shape of X and the type of y."""
    codes = class_codes(sample)
    if codes is not None:
        kind = f"takes {len(np.unique(codes))} values"
    else:
        kind = "is a number" if sample.y.ndim == 1 else f"has {sample.y.shape[1]} columns"
    used = f" The methods were compared on {len(sample.y):,} rows." * (len(sample.y) < n_rows)
    return [f"X has {n_rows:,} rows and {n_features:,} columns, and y {kind}.{used}"]


def describe_choice(
    contest: Contest, entries: Sequence[Entry], comparison: Comparison, dimension: int
) -> list[str]:
    """The winner, any refinement, and the runner-up."""
    lines = [f"{name} could not be fitted: {error}" for name, error in _failures(contest).items()]
    first = entries[0]
    if dimension == 0:
        return [
            *lines,
            f"Dimension 0: no method predicts the {contest.kinds[0]} of y on held-out rows clearly "
            f"better than ignoring X. The first direction is {first.trial.name}'s, and may be "
            "noise.",
        ]
    lines.append(
        f"Chosen: {first.trial.name}, with {_directions(dimension)}. In predicting the "
        f"{contest.kinds[0]} of y on held-out rows, its loss is {first.means[0]:.1%} of that "
        "without X."
    )
    if first.trial.start is not None:
        start = first.trial.start
        why = ", which it ties while assuming nothing of X" * bool(start.means[0] < first.means[0])
        lines.append(
            f"It refines the directions of {start.trial.name} ({start.means[0]:.1%}){why}."
        )
    rivals = [
        k
        for k, entry in enumerate(entries)
        if entry.trial.start is None
        and entry is not first.trial.start
        and entry.trial.estimator is not first.trial.estimator
    ]
    if rivals:
        second, angle = entries[rivals[0]], np.degrees(comparison.angles[0, rivals[0]])
        gap, error = contest.gap(second, first)
        verdict = "clearly worse" if gap > 2 * error else "too close to tell apart"
        lines.append(
            f"Second: {second.trial.name}, at {second.means[0]:.1%}, which is {verdict}. The two "
            f"subspaces are {angle:.0f} degrees apart."
        )
    return lines


def describe_dimension(contest: Contest, dimension: int, most: int | None) -> list[str]:
    """Why there are no fewer directions, and no more."""
    if dimension == 0:
        return []
    at = [[contest.null]] + [
        [entry for entry in contest.entries if entry.dimension == d]
        for d in range(1, dimension + 2)
    ]

    def move(d: int, kind: int) -> str:
        before, after = (ranked(at[k], kind)[0].means[kind] for k in (d - 1, d))
        return f"the loss for the {contest.kinds[kind]} from {before:.1%} to {after:.1%}"

    lines = []
    if dimension > 1:
        kind = contest.improves(at[dimension], at[dimension - 1]) or contest.kinds[0]
        lines.append(f"Direction {dimension} takes {move(dimension, contest.kinds.index(kind))}.")
    if at[dimension + 1]:
        lines.append(f"One more would take {move(dimension + 1, 0)}, which is no clear gain.")
    elif dimension == most:
        lines.append(f"max_components={most} ended the search, so there may be more directions.")
    return lines


def _failures(contest: Contest) -> dict[str, ValueError]:
    fitted = {entry.trial.name for entry in contest.entries}
    return {name: error for name, error in contest.errors.items() if name not in fitted}


def _directions(count: int) -> str:
    return f"{count} direction{'s' * (count > 1)}"
