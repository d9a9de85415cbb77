"""The rows from which an encoder learns, and what it asks of y, always on held-out rows."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suffice import _core
from suffice._data.columns import Column
from suffice._data.inputs import Array, Floats, Rows, as_floats
from suffice._data.tables import Input
from suffice.encoding.values import Value
from suffice.validation import CV, Fold, Units, folds_of, pool, units_of

_MOST_TARGETS = 12
_MOST_JUDGED = 20_000  # rows on which two forms of a column are compared
# A form that adds a column must gain at this level: a table offers many chances to gain by luck.
_LEVEL = 0.05
_ROUNDING = 1e-10  # of losses, which are shares of y's variance


class Plan(NamedTuple):
    """How one variable is encoded, and that in words."""

    input: Value
    kind: str
    columns: dict[str, Value]
    notes: list[str]
    #: For a column learnt from y, its values for the training rows, each without that row's fold.
    held_out: dict[str, Array]
    #: If y may say more of its levels: their code, that of each training row, and their number.
    levels: tuple[Value, NDArray[Any], int] | None = None

    @property
    def name(self) -> str:
        """The variable's."""
        return str(self.input.source[0])

    @classmethod
    def left_out(cls, name: str, kind: str, why: str) -> "Plan":
        """A variable that gives no columns."""
        source = Input(
            name,
            {"category": "category", "ordered": "category", "time": "time"}.get(kind, "number"),
        )
        return cls(Value(source), kind, {}, [f"left out: {why}"], {})


class Training:
    """The weights, groups and y of some columns. ``rows.y`` has no columns if y is not known."""

    def __init__(self, columns: Sequence[Column], rows: Rows, cv: CV, seed: int) -> None:
        self.columns, self._rows, self._cv, self._seed = columns, rows, cv, seed
        self.n_rows, self.n_columns = len(rows.y), len(columns)
        self.weights = rows.weights
        #: The rows that count, as an index.
        self.kept: Any = slice(None) if rows.weights is None else rows.weights > 0

    @property
    def amounts(self) -> Floats | None:
        """y, if it holds numbers."""
        return None if self._rows.classes or not self._rows.y.size else self._rows.y

    @cached_property
    def supervised(self) -> bool:
        """Whether there is a y, with rows to hold out."""
        return self._rows.y.size > 0 and self.units.size >= 10 and self.targets.shape[1] > 0

    @cached_property
    def evidence(self) -> NDArray[Any] | None:
        """How many observations each row stands for; None if all stand for one."""
        if self.weights is None:
            return None
        return self.weights if self.units.frequencies else 1.0 * self.kept

    def count(self, mask: NDArray[np.bool_]) -> float:
        """How many observations these rows stand for."""
        return float(np.count_nonzero(mask) if self.evidence is None else self.evidence @ mask)

    @cached_property
    def size(self) -> float:
        """How many all the rows stand for."""
        return self.count(np.ones(self.n_rows, bool))

    @cached_property
    def judged(self) -> NDArray[np.intp]:
        """The rows that `losses` takes."""
        if self.n_rows <= _MOST_JUDGED:
            return np.arange(self.n_rows)
        return np.sort(np.random.default_rng(self._seed).choice(self.n_rows, _MOST_JUDGED, False))

    def losses(self, *columns: NDArray[Any]) -> Array:
        """Each judged row's held-out squared error in least squares on these columns of theirs."""
        x = np.column_stack(columns).astype(np.float64)
        x -= x.mean(axis=0)
        x = np.c_[np.ones(len(x)), x / np.maximum(np.abs(x).max(axis=0), 1e-300)]
        y, losses = self.targets[self.judged], []
        for fold in self._judged_folds:
            weighted = (x[fold.train] * fold.train_weights[:, None]).T
            slopes = np.linalg.lstsq(weighted @ x[fold.train], weighted @ y[fold.train], 1e-12)[0]
            losses.append(np.square(y[fold.test] - x[fold.test] @ slopes).sum(axis=1))
        return pool(self._judged_folds, losses, len(x))

    def gains(self, before: Array, after: Array) -> bool:
        """Whether the second losses are lower, by a paired test."""
        gain = self._judged_units.mean(before - after)
        return gain.mean > _ROUNDING and gain.positive(_LEVEL)

    @cached_property
    def units(self) -> Units:
        """Which rows are independent."""
        numbers = [as_floats(each.values) for each in self.columns]
        finite = [
            x if np.isfinite(x.sum()) else np.nan_to_num(x, True, -1e30, 0, 0) for x in numbers
        ]
        y = self._rows.y if self._rows.y.size else np.zeros(self.n_rows)
        return units_of(self._rows._replace(x=(finite, [""] * len(finite)), y=y))

    @cached_property
    def folds(self) -> list[Fold]:
        """They keep those units whole."""
        return folds_of(self._rows, self._cv, self._seed, self.units)

    @cached_property
    def _judged_units(self) -> Units:
        return self.units.take(self.judged)

    @cached_property
    def _judged_folds(self) -> list[Fold]:
        weights = (fold.weights(self.n_rows) for fold in self.folds)
        return [Fold.of(train[self.judged], test[self.judged]) for train, test in weights]

    @cached_property
    def targets(self) -> Array:
        """y standardised, or indicators of its classes; if those are many, random mixtures."""
        y, count = self._rows.y, len(self._rows.classes)
        if count:
            return self._mixtures(count - 1, count).take(y.astype(np.intp), axis=0)
        y = y.reshape(self.n_rows, -1).astype(np.float64)
        y /= np.maximum(np.abs(y).max(axis=0), 1e-300)
        spread = y[self.kept].std(axis=0)
        y = (y - y[self.kept].mean(axis=0))[:, spread > 0] / spread[spread > 0]
        targets: Array = y @ self._mixtures(y.shape[1], y.shape[1])
        return targets

    @cached_property
    def target_units(self) -> Array:
        """What takes each target back to the units of a single numeric y."""
        if (y := self.amounts) is None or y.ndim > 1:
            return np.ones(self.targets.shape[1])
        return np.array([np.ptp(y) / np.ptp(self.targets)])

    def targets_for_new_rows(self) -> Callable[[Rows], Array]:
        """Gives other rows their `targets` times `target_units`, but for a constant."""
        rows, targets = self._rows, self.targets * self.target_units
        if rows.classes:
            codes, first = np.unique(rows.y.astype(np.intp), return_index=True)
            known = {rows.classes[k]: row for k, row in zip(codes, targets[first], strict=True)}
            return partial(_class_targets, known, targets.mean(axis=0))
        y = rows.y.reshape(self.n_rows, -1)
        centre, spread = y.mean(axis=0, dtype=np.float64), np.maximum(np.ptp(y, axis=0), 1e-300)
        slopes = np.linalg.lstsq((y - centre) / spread, targets, rcond=None)[0] / spread[:, None]
        return partial(_amount_targets, centre, slopes)

    def _mixtures(self, free: int, count: int) -> Array:
        if free <= _MOST_TARGETS:
            return np.eye(count)[:, count - free :]
        return np.random.default_rng(self._seed).standard_normal((count, _MOST_TARGETS))


def _class_targets(known: dict[Any, Array], usual: Array, rows: Rows) -> Array:
    return np.array([known.get(label, usual) for label in rows.classes])[rows.y.astype(np.intp)]


def _amount_targets(centre: Array, slopes: Array, rows: Rows) -> Array:
    return (rows.y.reshape(len(rows.y), -1) - centre) @ slopes


def check_lengths(rows: Rows, n_rows: int) -> None:
    """Raise unless y, the weights and the groups suit this many rows."""
    if n_rows == 0:
        raise ValueError("X has no rows.")
    for name, values in {"y": rows.y, "sample_weight": rows.weights, "groups": rows.groups}.items():
        if values is None:
            continue
        if len(values) != n_rows:
            raise ValueError(f"X has {n_rows} rows but {name} has {len(values)}.")
        if values.size:
            _core.require_finite(values, name)
    if rows.weights is None:
        return
    if rows.weights.ndim > 1:
        raise ValueError("sample_weight needs one number for each row.")
    if rows.weights.min() < 0:
        raise ValueError(f"sample_weight is negative in row {np.argmax(rows.weights < 0)}.")
    if not rows.weights.any():
        raise ValueError("sample_weight is zero in every row.")
