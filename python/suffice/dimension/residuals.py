"""A sequential test for any X and any method: do k fitted scores leave anything of y to explain?"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime.threads import one_thread
from suffice.context import Context
from suffice.context.levels import without_levels
from suffice.context.residuals import Residuals
from suffice.context.routes import can_smooth, forward

_MOST_ROWS, _PILOT_ROWS = 20_000, 2000
_BEYOND_DOUBT = 1e-6
_USUAL_LAST = 4


def residual_tests(context: Context, last: int | None = None) -> Iterator[tuple[Array, float]]:
    """For k = 0, 1, ...: the k directions, and the p-value of the test that they suffice.

    By default the last k is 4, beyond which a smoother fades, or a forward fit's own dimension.
    """
    few = context.sample(_MOST_ROWS)
    expected = len(context.basis) if context.parts else context.method._dimension() or 1
    if last is None:
        handed = context.parts is not None and not context.offers.assumes_linearity
        last = max(_USUAL_LAST, expected if handed else 0)
    test = _Test(few)
    # Too few directions are usually plain to see, and then a small part of the rows is enough.
    pilot = _Test(few.sample(_PILOT_ROWS)) if len(few.distinct[0]) > 4 * _PILOT_ROWS else None
    for k in range(min(few.rank, last + 1, (test.fitter.offers.most_components or few.rank) + 1)):
        if not can_smooth(few, k):
            return
        found = None
        if pilot and k < expected and can_smooth(pilot.context, k):
            with suppress(ValueError):  # y may be constant in so few rows
                found = pilot(k)
        yield found if found and found[1] < _BEYOND_DOUBT else test(k)


class _Test:
    """The test on one set of rows."""

    def __init__(self, context: Context) -> None:
        self.context, self.fitter = context, forward(context)
        index, self.mass = context.distinct
        rows = context.rows._replace(x=context.take(index), y=context.rows.y[index])
        self.rows = without_levels(rows, context.offers)

    def __call__(self, k: int) -> tuple[Array, float]:
        basis = self.fitter.at(k).components if k else np.empty((0, len(self.context.names)))
        central = self.context.offers.target == "central"
        with one_thread("blas"):
            residuals = Residuals(*self.rows, basis, self.mass, central=central, estimated=True)
            return basis, residuals.p_value()
