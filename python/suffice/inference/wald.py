"""Tests that the subspace lies within the span of some columns, from its estimate and errors."""

from contextlib import suppress

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime.threads import one_thread
from suffice.chi_square import hotelling_sf, wald
from suffice.context import Context
from suffice.context.levels import without_levels
from suffice.context.residuals import Residuals
from suffice.context.routes import forward
from suffice.inference.errors import Errors
from suffice.inference.one_step import one_step
from suffice.inference.scores import split_columns, split_span

#: A statistic, the number of constraints, and a p-value.
Outcome = tuple[float, int, float]

# The part of the level that is spent on directions which the other columns do not share.
_NEW_DIRECTIONS = 0.1


def score_test(context: Context, others: list[int], d: int, near: Array | None) -> Outcome:
    """That only the columns ``others`` matter, from a forward fit to those alone.

    That fit never sees the tested columns, so it cannot chase their noise, as one to all columns
    does. Its score shows a loading on its own directions; its residuals show any new direction.
    """
    every = list(range(len(context.names)))
    inside, outside, _ = split_columns(context.metric, others, every)
    if outside.shape[1] == 0:  # the other columns determine the rest
        return 0.0, 0, 1.0
    basis = np.zeros((min(d, inside.shape[1]), len(context.names)))
    if len(basis):
        fitter, fit = forward(context).of_columns(others), None
        with suppress(ValueError):  # a direction may vanish with the tested columns
            fit = None if near is None else fitter.refit(len(basis), start=near[:, others])
        basis[:, others] = (fit or fitter.refit(len(basis))).components
    index, mass = context.distinct
    with one_thread("blas"):
        x = context.centred[index] @ np.c_[basis.T, context.whitener @ outside]
        rows = context.rows._replace(x=x, y=context.rows.y[index])
        new = Residuals(
            *without_levels(rows, context.offers),
            np.eye(len(basis), x.shape[1]),
            mass,
            central=context.offers.target == "central",
            estimated=False,
        ).p_value()
        if not len(basis):
            return float(-2 * np.log(max(new, 1e-300))), outside.shape[1], new
        tests = WaldTests(context, one_step(context, basis, jackknife=False))
        statistic, df, p_value = tests.test(others, every)
    return statistic, df, min(p_value / (1 - _NEW_DIRECTIONS), new / _NEW_DIRECTIONS, 1)


class WaldTests:
    """Any number of them, from one fit.

    They work on whitened scores, so they need no pivots, and redundant columns count for nothing.
    """

    def __init__(self, context: Context, errors: Errors, n_resamples: int | None = None) -> None:
        self.errors, self.metric, self.n_resamples = errors, context.metric, n_resamples
        self.axes, triangle = np.linalg.qr((self.errors.directions @ self.metric).T)
        self.mixing = np.linalg.inv(triangle.T)
        others = self.errors.others @ self.metric
        self.others = others - others @ self.axes @ self.axes.T
        self._kept: list[int] = []

    def _constraints(self, outside: Array) -> tuple[Array, Array]:
        """The loadings on these scores, and their derivative in the tilt."""
        moves = np.einsum("ab,qk->akbq", self.mixing, self.others @ outside)
        values = (self.axes.T @ outside).ravel()
        return values, moves.reshape(len(values), len(self.errors.covariance))

    def _keep(self, kept: list[int]) -> None:
        """To first order, a refit without the other columns is a regression on their loadings."""
        self._kept, (self._inside, gone) = kept, split_span(self.metric[kept])
        self._known, self._given = self._constraints(gone)
        covariances = self.errors.covariance @ self._given.T
        self._slopes = covariances @ np.linalg.pinv(self._given @ covariances, hermitian=True)

    def test(self, others: list[int], kept: list[int]) -> Outcome:
        """That only ``others`` matter, given that only ``kept`` do."""
        if kept != self._kept:
            self._keep(kept)
        tested = self._inside @ split_span(self.metric[others] @ self._inside)[1]
        if tested.shape[1] == 0:  # the other columns determine these
            return 0.0, 0, 1.0
        values, contrasts = self._constraints(tested)
        if self.n_resamples and 2 * len(values) > self.n_resamples:
            raise ValueError(
                f"A test of {len(values)} loadings needs n_resamples >= {2 * len(values)}."
            )
        slopes = contrasts @ self._slopes
        values, contrasts = values - slopes @ self._known, contrasts - slopes @ self._given
        statistic, df = wald(values, contrasts @ self.errors.covariance @ contrasts.T)
        return statistic, df, hotelling_sf(statistic, df, self.errors.freedom(contrasts[None])[0])
