"""The losses of a link that was fitted to a sample, for rows of any block.

Each is the deviance of an exponential family, so its gradient in the family's linear predictor is
y less its mean.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from suffice import _core
from suffice._data.inputs import Array, CensoredRows, Floats, Rows

_REFERENCE_ROWS = 4096
_TINY = 1e-30  # below which a network's float32 probabilities round to 0


class Targets(NamedTuple):
    """What a loss needs of some rows."""

    values: Any
    weights: Array
    exposures: Array

    def take(self, part: Any) -> "Targets":
        """Some of the rows."""
        return Targets(*(each[part] for each in self))


class Loss:
    """The squared error in y, with each column in its standard deviations."""

    def __init__(self, sample: Rows) -> None:
        y = sample.y.reshape(len(sample.y), -1).astype(np.float64)
        spread = np.sqrt(np.average((y - np.average(y, 0, sample.weights)) ** 2, 0, sample.weights))
        self._spread, self.outputs = np.where(spread > 0, spread, np.inf), y.shape[1]

    def targets(self, rows: Rows, offset: Floats | None = None) -> Targets:
        """Of these rows. ``offset`` is the log of their exposures."""
        ones = np.ones(len(rows.y))
        weights = ones if rows.weights is None else rows.weights.astype(np.float64)
        return self._completed(
            Targets(rows.y, weights, ones if offset is None else np.exp(offset.ravel())), rows
        )

    def predictors(self, outputs: Array) -> Array:
        """The linear predictors, from what the link gives."""
        return outputs / self._spread

    def evaluate(self, predictors: Array, targets: Targets) -> tuple[Array, Array]:
        """Each row's loss, and its errors."""
        errors = targets.values - predictors
        return np.einsum("ij,ij->i", errors, errors), errors

    def simulated_errors(self, predictors: Array, targets: Targets, rng: Any) -> Array:
        """Random errors whose covariance is the Hessian of half the loss."""
        return np.asarray(rng.choice([-1.0, 1.0], predictors.shape))

    def _completed(self, targets: Targets, rows: Rows) -> Targets:
        return targets._replace(values=rows.y.reshape(len(rows.y), -1) / self._spread)


class DistributionLoss(Loss):
    """The squared error in functions of y. A row takes those of the nearest y in the sample."""

    def __init__(self, sample: Rows) -> None:
        values = _core.loss_responses(sample.y, sample.weights, False, True)
        y = sample.y.reshape(len(values), -1)
        known = np.unique(y, axis=0, return_index=True)[1]
        known = known[:: 1 + len(known) // _REFERENCE_ROWS]
        self._values, self._sorted = values[known], np.sort(y[known], axis=0)
        self._tree = KDTree(self._ranks(y[known]))
        self._spread, self.outputs = np.ones(1), values.shape[1]

    def _ranks(self, y: Floats) -> Any:
        pairs = zip(self._sorted.T, y.reshape(len(y), -1).T, strict=True)
        return np.column_stack([np.searchsorted(known, column) for known, column in pairs])

    def _completed(self, targets: Targets, rows: Rows) -> Targets:
        ranks = self._ranks(rows.y)
        if ranks.shape[1] == 1:  # the reference rows are in order
            return targets._replace(values=self._values.take(ranks[:, 0], axis=0, mode="clip"))
        return targets._replace(values=self._values[self._tree.query(ranks, eps=1)[1]])


class LabelLoss(Loss):
    """Minus twice the log of the class's probability. A class that the link lacks is left out."""

    def __init__(self, classes: Sequence[Any]) -> None:
        self._positions, self.outputs = {label: k for k, label in enumerate(classes)}, len(classes)

    def predictors(self, outputs: Array) -> Array:
        return np.log(np.maximum(outputs, _TINY))

    def evaluate(self, predictors: Array, targets: Targets) -> tuple[Array, Array]:
        own, errors = (np.arange(len(predictors)), targets.values), -np.exp(predictors)
        errors[own] += 1
        return -2 * predictors[own], errors

    def simulated_errors(self, predictors: Array, targets: Targets, rng: Any) -> Array:
        roots = np.exp(predictors / 2) * super().simulated_errors(predictors, targets, rng)
        return np.asarray(roots - np.exp(predictors) * roots.sum(axis=1, keepdims=True))

    def _completed(self, targets: Targets, rows: Rows) -> Targets:
        known = np.array([self._positions.get(label, -1) for label in rows.classes])
        positions = known[rows.y.astype(np.intp)]
        return targets._replace(values=positions, weights=targets.weights * (positions >= 0))


class PoissonLoss(Loss):
    """The deviance of a count, but for a constant."""

    def __init__(self) -> None:
        self.outputs = 1

    def predictors(self, outputs: Array) -> Array:
        return np.log(np.maximum(outputs, _TINY))

    def evaluate(self, predictors: Array, targets: Targets) -> tuple[Array, Array]:
        means = np.exp(predictors[:, 0]) * targets.exposures
        return 2 * (means - targets.values * predictors[:, 0]), (targets.values - means)[:, None]

    def simulated_errors(self, predictors: Array, targets: Targets, rng: Any) -> Array:
        return np.sqrt(np.exp(predictors) * targets.exposures[:, None])

    def _completed(self, targets: Targets, rows: Rows) -> Targets:
        if (rows.y < 0).any():
            raise ValueError(f"y must be counts, but is negative in row {np.argmax(rows.y < 0)}.")
        return targets._replace(values=rows.y.ravel())


class HazardLoss(PoissonLoss):
    """Given the baseline hazard, Cox's model is Poisson's for the event, with that as exposure.

    The baseline is Breslow's, from the sample and its log relative hazards ``risks``.
    """

    def __init__(self, sample: Rows, risks: Array) -> None:
        super().__init__()
        weights = np.ones(len(risks)) if sample.weights is None else sample.weights
        times, at = np.unique(sample.y[:, 0], return_inverse=True)
        at_risk = np.bincount(at, weights * np.exp(risks.ravel()))[::-1].cumsum()[::-1]
        hazards = np.cumsum(np.bincount(at, weights * sample.y[:, 1]) / np.maximum(at_risk, _TINY))
        kept = np.s_[:: 1 + len(times) // _REFERENCE_ROWS]
        self._times, self._hazards = (
            np.r_[times[kept], times[-1]],
            np.r_[hazards[kept], hazards[-1]],
        )

    def predictors(self, outputs: Array) -> Array:
        return outputs

    def _completed(self, targets: Targets, rows: Rows) -> Targets:
        times, events = rows.y.T
        if len(odd := np.flatnonzero((events != 0) & (events != 1))):
            raise ValueError(f"An event must be 0 or 1, but is {events[odd[0]]} in row {odd[0]}.")
        return Targets(events, targets.weights, np.interp(times, self._times, self._hazards))


def loss_for(sample: Rows, target: str, outputs: Array) -> Loss:
    """That of a link with this ``target``, which gives these outputs for the sample."""
    if isinstance(sample, CensoredRows):
        return HazardLoss(sample, outputs)
    if sample.classes:
        return LabelLoss(sample.classes)
    if target == "counts":
        return PoissonLoss()
    return DistributionLoss(sample) if target == "central" else Loss(sample)
