"""Tests that the subspace lies within the span of some columns, from its estimate and errors."""

from contextlib import suppress

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime.threads import one_thread
from suffice.chi_square import hotelling_sf, wald
from suffice.context import Context
from suffice.context.residuals import Residuals
from suffice.context.routes import forward
from suffice.inference.errors import Errors
from suffice.inference.one_step import one_step
from suffice.inference.scores import split_columns

#: A statistic, the number of constraints, and a p-value.
Outcome = tuple[float, int, float]

# The part of the level that is spent on directions which the other columns do not share.
_NEW_DIRECTIONS = 0.2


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
        fitter = forward(context)
        if near is None and fitter.parts and len(fitter.basis) == d:
            near = fitter.basis
        fitter, fit = fitter.of_columns(others), None
        with suppress(ValueError):  # a direction may vanish with the tested columns
            fit = None if near is None else fitter.refit(len(basis), start=near[:, others])
        basis[:, others] = (fit or fitter.refit(len(basis))).components
    index, mass = context.distinct
    with one_thread("blas"):
        x = context.centred[index] @ np.c_[basis.T, context.whitener @ outside]
        rows, central = (
            context.rows._replace(x=x, y=context.rows.y[index]),
            context.offers.target == "central",
        )
        new = Residuals(
            rows, np.eye(len(basis), x.shape[1]), mass, central=central, estimated=False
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

    def _constraints(self, outside: Array) -> tuple[Array, Array]:
        """The loadings on these scores, and their derivative in the tilt."""
        return (self.axes.T @ outside).ravel(), np.kron(self.mixing, (self.others @ outside).T)

    def test(self, others: list[int], kept: list[int]) -> Outcome:
        """That only ``others`` matter, given that only ``kept`` do."""
        _, tested, gone = split_columns(self.metric, others, kept)
        if tested.shape[1] == 0:  # the other columns determine these
            return 0.0, 0, 1.0
        (values, contrasts), covariance = self._constraints(tested), self.errors.covariance
        if self.n_resamples and 2 * len(values) > self.n_resamples:
            raise ValueError(
                f"A test of {len(values)} loadings needs n_resamples >= {2 * len(values)}."
            )
        if gone.size:  # to first order, a refit without the dropped columns is this regression
            known, given = self._constraints(gone)
            slopes = contrasts @ covariance @ given.T @ np.linalg.pinv(given @ covariance @ given.T)
            values, contrasts = values - slopes @ known, contrasts - slopes @ given
        statistic, df = wald(values, contrasts @ covariance @ contrasts.T)
        return statistic, df, hotelling_sf(statistic, df, self.errors.freedom(contrasts[None])[0])
