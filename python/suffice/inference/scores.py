"""A moment method's test that y depends on X through some columns alone.

The scores v are the residuals of the tested columns on the kept ones. The statistic measures the
moments of v that the method looks at, and is referred to the same law as the default test of
dimension.
"""

from functools import cached_property

import numpy as np

from suffice import _core
from suffice._data.inputs import Array
from suffice.chi_square import matched_chi2_sf
from suffice.context import Context

_ROUGH_ROWS = 4000


class ScoreTests:
    """The tests of one fit. Their statistics come from moments, and their null laws from rows."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @cached_property
    def _moments(self) -> Array:
        """Of the features with the whitened columns."""
        context = self._context
        return np.asarray(
            (context.features.T * context.shares) @ context.centred @ context.analysis.whitener
        )

    @cached_property
    def _all_rows(self) -> tuple[Array, Array, _core.Units]:
        context = self._context
        return (
            context.centred,
            context.features - context.shares @ context.features,
            context.mass.units,
        )

    @cached_property
    def _few_rows(self) -> tuple[Array, Array, _core.Units]:
        (x, features, units), used = self._all_rows, np.flatnonzero(self._context.weights)
        rows = np.random.default_rng(0).choice(used, _ROUGH_ROWS, replace=False)
        return x[rows], features[rows], units.take(rows)

    @cached_property
    def has_rough_form(self) -> bool:
        """Whether a test from a sample of the rows would save time."""
        analysis = self._context.analysis
        from_moments = bool(analysis.n_slices) or not analysis.second_order
        many = int(np.count_nonzero(self._context.weights)) > 5 * _ROUGH_ROWS
        return from_moments and many and not self._context.mass.units.clustered

    def test(
        self, kept: list[int], d: int | None, *, rough: bool = False
    ) -> tuple[float, int, float]:
        """The statistic, the number of constraints and the p-value. Only first moments take a d."""
        context, analysis, n = self._context, self._context.analysis, self._context.size
        inside, outside = split_space(context.metric[kept])
        r = outside.shape[1]
        if r == 0:  # the kept columns determine the others
            return 0.0, 0, 1.0
        x, features, units = self._few_rows if rough else self._all_rows
        v, first, second = x @ (analysis.whitener @ outside), features[:, :0], features[:, :0]
        on_kept, on_rest = self._moments @ inside, self._moments @ outside

        def residuals() -> Array:
            return features - x @ (analysis.whitener @ inside @ on_kept.T)

        if not analysis.second_order and d is not None:
            left, within, _ = np.linalg.svd(on_kept)
            overall = np.linalg.svd(self._moments, compute_uv=False)
            statistic = n * (np.sum(overall[:d] ** 2) - np.sum(within[:d] ** 2))
            first, df = residuals() @ left[:, :d], r * d
        elif not analysis.second_order:
            statistic, first, df = n * np.sum(on_rest**2), residuals(), r * analysis.contrasts
        elif analysis.n_slices:
            blocks = outside.T @ np.array(analysis.blocks()) @ outside
            statistic, df = n / 2 * np.sum(blocks**2), analysis.contrasts * r * (r + 1) // 2
            second = features
            if analysis.tests_means:
                first, df = residuals(), df + r * analysis.contrasts
                statistic += n * np.sum(on_rest**2)
        else:
            statistic, first, second = _hessian_rows(context, x @ (analysis.whitener @ inside), v)
            df = r * (r + 1) // 2 + r * inside.shape[1]
        mean, variance = _core.null_moments(v, units, first, second)
        # v is orthogonal to the kept columns, which takes that many degrees of freedom.
        spare = max(1 - inside.shape[1] / n, 0.05) if first.size else 1
        return float(statistic), df, float(matched_chi2_sf(statistic * spare, mean, variance)[0])


def _hessian_rows(context: Context, u: Array, v: Array) -> tuple[float, Array, Array]:
    """pHd's statistic and features: an interaction with a kept column lies off the diagonal."""
    mass, y = context.mass, context.rows.y.astype(np.float64).reshape(-1, 1)
    of_residuals = context.analysis.kernel == "phd_residual"
    second = mass.residuals(y, u) if of_residuals else y - mass.shares @ y
    second = second / np.sqrt(mass.shares @ second**2).clip(1e-150)
    first = mass.residuals(second * u, u)
    squares = np.sum(mass.moments(first, v) ** 2) + np.sum(mass.moments(second * v, v) ** 2) / 2
    return context.size * float(squares), first, second


def split_space(columns: Array) -> tuple[Array, Array]:
    """Orthonormal bases for the span of these rows, and for its complement."""
    sizes = np.linalg.norm(columns, axis=1)
    axes, values, _ = np.linalg.svd((columns[sizes > 0] / sizes[sizes > 0, None]).T)
    rank = int(np.sum(values > 1e-11))
    return axes[:, :rank], axes[:, rank:]
