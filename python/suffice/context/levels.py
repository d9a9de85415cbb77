"""Fits and regressions within the levels of a factor, which is left out of the reduction.

The levels share their directions, and each has a link of its own. They travel as y's last column.
"""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Array, Rows, as_dense
from suffice._data.weighted import Weighted, rows_at
from suffice.context.series import Series, rows_needed
from suffice.inverse._response_stream import split_levels
from suffice.reduction import BaseReduction, Offers, Reduction
from suffice.reduction.value import project

Levels = NDArray[np.intp]


def without_levels(rows: Rows, offers: Offers) -> tuple[Rows, Levels]:
    """The rows with y alone, and each one's level from 0. Most methods have just one level."""
    if not offers.within_levels:
        return rows, np.zeros(len(rows.y), np.intp)
    rows, codes, _ = split_levels(rows)
    return rows, np.unique(codes, return_inverse=True)[1]


def members(levels: Levels) -> list[Levels]:
    """The positions of the rows of each level that has any."""
    order = np.argsort(levels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(levels[order])) + 1)


class WithinLevels(BaseReduction):
    """The leading principal directions of the gradients that a forward method finds in each level.

    The method must have its seed. A level with too few rows for a fit of its own takes no part.
    """

    def __init__(self, method: BaseReduction) -> None:
        self.method, self.n_components = method, method.n_components

    def offers(self) -> Offers:
        return self.method.offers().but(
            within_levels=True, randomised=False, covariance=None, for_refits=None
        )

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        rows, levels = without_levels(rows, self.offers())
        mass, d, gradients = Weighted.of(rows), n_components or 1, []
        parts = [each[mass.weights[each] > 0] for each in members(levels)]
        largest, *rest = sorted(parts, key=len, reverse=True)

        def add(index: Levels) -> None:
            fit = self.method._reduce(rows_at(rows._replace(derived=True), index), d, start)
            sizes = np.sqrt(mass.shares[index].sum() * np.abs(fit.eigenvalues[:d]) + 1e-12)
            gradients.append(fit.components * (sizes / fit.score_scale)[:, None])

        add(largest)
        for index in rest:
            if len(index) >= rows_needed(d, gradients[0].shape[1]):
                with suppress(ValueError):  # y, or too many columns, may be constant in it
                    add(index)
        stacked = np.vstack(gradients)
        scores = as_dense(project(np.zeros(stacked.shape[1]), stacked, rows.x))
        scores -= mass.shares @ scores
        axes = np.linalg.eigh(mass.moments(scores, scores))[1][:, ::-1]
        return Reduction.along(rows, axes[:, :d].T @ stacked)


class LevelSeries:
    """A `Series` in each level."""

    def __init__(self, u: Array, mass: Weighted, levels: Levels, *, unbounded: bool) -> None:
        self._parts = [
            (each, Series(u[each], mass.take(each), unbounded=unbounded))
            for each in members(levels)
        ]
        self._shares = [float(mass.shares[each].sum()) for each, _ in self._parts]
        self._places = np.argsort(np.concatenate([each for each, _ in self._parts]))
        self.leverage = self._joined([series.leverage for _, series in self._parts])

    def residuals(self, values: Array, *, in_place: bool = False) -> Array:
        return self._joined([series.residuals(values[each]) for each, series in self._parts])

    def slopes(self, u: Array, values: Array, n_tilts: float = 0) -> Array:
        parts = zip(self._parts, self._shares, strict=True)
        return self._joined(
            [
                series.slopes(u[each], values[each], n_tilts * share)
                for (each, series), share in parts
            ]
        )

    def _joined(self, parts: list[Array]) -> Array:
        return np.concatenate(parts)[self._places]


def series_within(
    u: Array, mass: Weighted, levels: Levels, *, unbounded: bool = False
) -> Series | LevelSeries:
    """The regression on the scores, apart in each level."""
    if np.ptp(levels):
        return LevelSeries(u, mass, levels, unbounded=unbounded)
    return Series(u, mass, unbounded=unbounded)
