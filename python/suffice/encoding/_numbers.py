"""The encoding of numbers, durations and times."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from suffice._data.inputs import Array, Floats
from suffice._data.tables import Input
from suffice.encoding._training import Plan, Training
from suffice.encoding._wild import suspects, usual_range
from suffice.encoding.values import Value, where

_SKEWED = 2.0  # the skewness of an exponential distribution
_OFTEN_MISSING = 0.05
_IDENTIFIER = re.compile(
    r"(^|[\W_])(?i:id|index|key|row|rownames|unnamed: \d+)[\W_]*$|^(?i:id)[\W_]|[a-z](Id|ID)$"
)
_DAY = 86400.0
_YEAR = 365.2425 * _DAY
_WEEKDAYS = ["Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday"]


def is_identifier(name: str, x: Floats, training: Training) -> bool:
    """Whether its values are distinct whole numbers that only name or count the rows."""
    head = x[:1000]
    if len(x) < 20 or (head != np.floor(head)).any() or len(np.unique(head)) < len(head):
        return False
    if len(np.unique(x)) < len(x) or not np.isfinite(x).all():
        return False
    if _IDENTIFIER.search(name):
        return True
    # Row numbers leave few gaps, even after a split. A count of periods is told apart by y.
    if np.ptp(x) > 2 * len(x):
        return False
    if not training.supervised:
        return True
    judged = (x[training.judged] - x.min()) / np.ptp(x)
    hats = np.maximum(0, 1 - np.abs(8 * judged[:, None] - np.arange(1, 9)))
    baseline = training.losses(0 * judged)
    return not any(training.gains(baseline, training.losses(form)) for form in (judged, hats))


def plan_clean(names: Sequence[str], block: Floats) -> dict[int, Plan]:
    """At once, what `plan_numbers` gives the columns that are surely neither missing nor wild."""
    clean = np.setdiff1d(np.arange(len(names)), suspects(block))
    low, high = block.min(axis=0)[clean].astype(float), block.max(axis=0)[clean].astype(float)
    with np.errstate(all="ignore"):
        means = block.mean(axis=0, dtype=float)[clean]
    plans = {}
    for j, lower, upper, mean in zip(
        clean.tolist(), 2 * low - high, 2 * high - low, means, strict=True
    ):
        raw = Value(Input(names[j]))
        plans[j] = Plan(raw, "number", {names[j]: raw.clip(lower, upper).fillna(mean)}, [], {})
    return plans


def plan_numbers(
    source: Input, kind: str, x: Floats, training: Training, least: float, straighten: bool
) -> Plan:
    """One column in the variable's own units, unless it is straightened; and perhaps others."""
    name, raw, notes = source.name, Value(source), []
    y = training.amounts
    low, high, codes = usual_range(
        x[training.kept], None if y is None else y[training.kept], training.n_columns
    )
    value = raw
    for code in codes:
        value, x = where(value == code, np.nan, value), np.where(x == code, np.nan, x)
        notes.append(f"{code:g} taken as missing")
    # New values may go as far again beyond the range, except on a side that had wild ones.
    wild = [training.count(x < low), training.count(x > high)]
    room = min(high - low, 1e300)
    bounds = low - room * (not wild[0]), high + room * (not wild[1])
    if sum(wild):
        notes.append(f"{sum(wild):,.0f} wild bounded to [{low:g}, {high:g}]")
    value, x = value.clip(*bounds), x.astype(np.float64).clip(low, high)
    missing = np.isnan(x)
    if kind == "time":
        columns = _time_columns(name, value, x, training)
        notes.append(", ".join(["days since 1970", *_cycles_in(columns, name)]))
    elif straighten and (curve := _straightening(x, low, high, training)):
        sign, origin, nearest = curve
        edges = [origin + sign * nearest / 2, bounds[sign > 0]]
        distance = (value.clip(min(edges), max(edges)) - origin) * sign
        columns = {f"log({name})": (np.log(distance) * sign, np.log((x - origin) * sign) * sign)}
        shifted = f"x {'-+'[origin < 0]} {abs(origin):g}" if origin else "x"
        notes.append(
            f"straightened as log({shifted})"
            if sign > 0
            else f"straightened as -log({origin:g} - x)"
        )
    else:
        columns = {name: (value, x)}
    known = ~missing if training.weights is None else ~missing * training.weights
    means = {key: np.nan_to_num(each) @ known / known.sum() for key, (_, each) in columns.items()}
    filled = {key: each.fillna(means[key]) for key, (each, _) in columns.items()}
    if count := training.count(missing):
        notes.append(f"{count:,.0f} missing filled with the mean")
        first = next(iter(columns))
        if count >= least and _says_something(
            missing, np.where(missing, means[first], columns[first][1]), training
        ):
            filled[f"{name} is missing"] = value.isna()
            notes[-1] += " and flagged"
    return Plan(raw, kind, filled, notes, {})


def _says_something(missing: Any, filled: Array, training: Training) -> bool:
    # Where many are missing, a link can use the flag even if y's mean does not move with it.
    if not training.supervised or training.count(missing) >= _OFTEN_MISSING * training.size:
        return True
    x, flag = filled[training.judged], missing[training.judged]
    return training.gains(training.losses(x), training.losses(x, flag))


def _straightening(
    x: Floats, low: float, high: float, training: Training
) -> tuple[int, float, float] | None:
    """For sign * log(sign * (x - origin)): the sign, the origin, and the least distance from it."""
    judged = x[training.judged]
    known = judged[~np.isnan(judged)]
    if len(known) < 20 or low == high:
        return None
    centred = (known - known.mean()) / (high - low)
    squares = centred * centred
    third, second = squares @ centred / len(known), squares.mean()
    if abs(third) <= _SKEWED * second**1.5 or len(np.unique(known)) <= 10:
        return None
    if not training.supervised:
        return None
    sign, end = (1, low) if third > 0 else (-1, high)
    distances = sign * (known - end)
    typical = float(np.median(distances[distances > 0]))
    offsets = [typical, low] if sign > 0 and low > 0 else [typical]

    def losses(values: Floats) -> Array:
        return training.losses(np.where(np.isnan(values), np.nanmean(values), values))

    tried = [losses(np.log(sign * (judged - end) + offset)) for offset in offsets]
    best = int(np.argmin(np.nanmean(tried, axis=1)))
    gains = training.gains(losses(judged), tried[best])
    return (sign, end - sign * offsets[best], offsets[best]) if gains else None


def _time_columns(name: str, value: Any, x: Floats, training: Training) -> dict[str, Any]:
    """The trend, and each cycle that the times cover and do not always meet at one point."""
    known = x[training.judged][~np.isnan(x[training.judged])]
    span = np.ptp(known) if len(known) else 0.0
    columns: dict[str, Any] = {name: (value / _DAY, x / _DAY)}
    # A change of the clocks makes two times of day of one.
    cycles = {"year": (_YEAR, known // _DAY % 365.2425 // 28), "day": (_DAY, known % _DAY)}
    for cycle, (period, phases) in cycles.items():
        if span >= 0.9 * period and len(np.unique(phases)) > 2:
            angles = [2 * np.pi * (each / period % 1) for each in (value, x)]
            for wave in (np.sin, np.cos):
                columns[f"{name}: {wave.__name__} of {cycle}"] = tuple(map(wave, angles))
    days = np.unique(known // _DAY % 7).astype(int)
    if span >= 14 * _DAY and np.median(np.diff(np.unique(known // _DAY))) < 28:
        flags, weekday = (value // _DAY % 7).indicators(7), np.floor(x / _DAY) % 7
        columns |= {f"{name}: {_WEEKDAYS[k]}": (flags[k], 1.0 * (weekday == k)) for k in days[1:]}
    return columns


def _cycles_in(columns: dict[str, Any], name: str) -> list[str]:
    cycles = {"of year": "time of year", "of day": "time of day", "day": "weekday"}
    found = (next(k for k in cycles if key.endswith(k)) for key in columns if key != name)
    return [cycles[k] for k in dict.fromkeys(found)]
