"""A moment method's test that y depends on X through some columns alone.

The scores v are the residuals of the tested columns on the kept ones. The statistic measures the
moments of v that the method looks at, and is referred to the same law as the default test of
dimension.
"""

from functools import cached_property
from typing import Any

import numpy as np

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.weighted import inverse_root
from suffice.chi_square import chi2_sf, matched_chi2_sf
from suffice.context import Context

_ROUGH_ROWS = 10_000


class ScoreTests:
    """The tests of one fit. Their statistics come from moments, and their null laws from rows.

    The moments of some columns are a part of those of all, so dropping columns needs no refit.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._analysis = context, context.analysis
        self._features = context.features - context.shares @ context.features
        self._moments = context.mass.moments(self._features, context.centred) @ context.whitener
        sliced = self._analysis.second_order and self._analysis.n_slices
        self._blocks = np.array(self._analysis.blocks() if sliced else [])
        from_moments = sliced or not self._analysis.second_order
        many = np.count_nonzero(context.weights) > 2 * _ROUGH_ROWS
        #: Whether ``test`` saves time by reading fewer rows.
        self.has_rough_form = bool(from_moments and many and not context.mass.units.clustered)

    @cached_property
    def _few_rows(self) -> tuple[Array, Array, _core.Units]:
        context, used = self._context, np.flatnonzero(self._context.weights)
        rows = np.random.default_rng(0).choice(used, _ROUGH_ROWS, replace=False)
        return context.centred[rows], self._features[rows], context.mass.units.take(rows)

    def test(
        self, others: list[int], kept: list[int], d: int | None, reading: str = "all"
    ) -> tuple[float, int, float]:
        """That only ``others`` matter among ``kept``. Only first moments take a d.

        For the null law it reads "all" the rows, a "few", or "none" by taking X to be normal.
        """
        context, analysis, n = self._context, self._analysis, self._context.size
        inside, outside, _ = split_columns(context.metric, others, kept)
        if (r := outside.shape[1]) == 0:  # the other columns determine the tested ones
            return 0.0, 0, 1.0
        on_others, on_tested = self._moments @ inside, self._moments @ outside
        statistic: Any
        axes = np.eye(len(on_others))[
            :, : None if analysis.tests_means or not analysis.second_order else 0
        ]
        statistic, df = (
            n * np.sum((axes.T @ on_tested) ** 2),
            r * analysis.contrasts * (axes.size > 0),
        )
        if d is not None:
            left, within, _ = np.linalg.svd(on_others)
            overall = np.linalg.svd(np.c_[on_others, on_tested], compute_uv=False)
            statistic, df, axes = (
                n * (np.sum(overall[:d] ** 2) - np.sum(within[:d] ** 2)),
                r * d,
                left[:, :d],
            )
        if self._blocks.size:
            statistic += n / 2 * np.sum((outside.T @ self._blocks @ outside) ** 2)
            df += analysis.contrasts * r * (r + 1) // 2
        if reading == "none":
            return float(statistic), df, float(chi2_sf(statistic, df)[0])
        whole = context.centred, self._features, context.mass.units
        x, features, units = self._few_rows if reading == "few" else whole
        v = x @ (context.whitener @ outside)
        if analysis.second_order and not self._blocks.size:
            statistic, first, second = _hessian_rows(context, x @ (context.whitener @ inside), v)
            df = r * (r + 1) // 2 + r * inside.shape[1]
        else:
            first = (features - x @ (context.whitener @ inside @ on_others.T)) @ axes
            second = features if self._blocks.size else features[:, :0]
        mean, variance = _core.null_moments(v, units, first, second)
        # v is orthogonal to the other columns, which takes that many degrees of freedom.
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


def split_columns(metric: Array, others: list[int], kept: list[int]) -> tuple[Array, Array, Array]:
    """Orthonormal whitened scores that span ``others``, the rest of ``kept``, and the rest of X."""
    inside, gone = split_span(metric[kept])
    own, tested = split_span(metric[others] @ inside)
    return inside @ own, inside @ tested, gone


def split_span(columns: Array) -> tuple[Array, Array]:
    """Orthonormal bases for the span of these rows, and for its complement."""
    sizes = np.linalg.norm(columns, axis=1)
    unit = columns[sizes > 0] / sizes[sizes > 0, None]
    if 0 < len(unit) <= unit.shape[1] and inverse_root(unit @ unit.T) is not None:
        axes, rank = np.linalg.qr(unit.T, mode="complete")[0], len(unit)
    else:
        axes, values, _ = np.linalg.svd(unit.T)
        rank = int(np.sum(values > 1e-11))
    return axes[:, :rank], axes[:, rank:]
