"""A sequential test for any X and any method: do k fitted scores leave anything of y to explain?"""

from collections.abc import Iterator

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime.threads import one_thread
from suffice.context import Context
from suffice.context.residuals import Residuals
from suffice.context.routes import can_smooth, forward

_MOST_ROWS = 20_000
_USUAL_LAST = 4


def residual_tests(context: Context, last: int | None = None) -> Iterator[tuple[Array, float]]:
    """For k = 0, 1, ...: the k directions, and the p-value of the test that they suffice.

    By default the last k is 4, beyond which a smoother fades, or a forward fit's own dimension.
    """
    few = context.sample(_MOST_ROWS)
    fitter, (index, mass) = forward(few), few.distinct
    rows = few.rows._replace(x=few.take(index), y=few.rows.y[index])
    central = context.offers.target == "central"
    if last is None:
        handed = context.parts is not None and not context.offers.assumes_linearity
        last = max(_USUAL_LAST, len(context.basis) if handed else 0)
    for k in range(min(few.rank, last + 1, (fitter.offers.most_components or few.rank) + 1)):
        if not can_smooth(few, k):
            return
        basis = fitter.at(k).components if k else np.empty((0, len(context.names)))
        with one_thread("blas"):
            p_value = Residuals(rows, basis, mass, central=central, estimated=True).p_value()
        yield basis, p_value
