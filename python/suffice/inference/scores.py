"""A moment method's test that y depends on X through some columns alone.

The scores v are the residuals of the tested columns on the kept ones. The statistic measures the
moments of v that the method looks at, and is referred to the same law as the default test of
dimension.
"""

import numpy as np

from suffice import _core
from suffice._inputs import Array
from suffice._study import Study
from suffice.chi_square import matched_chi2_sf


def score_test(study: Study, kept: list[int], d: int | None) -> tuple[float, int, float]:
    """The statistic, the number of constraints and the p-value. Only first moments take a d."""
    analysis, shares, n = study.analysis, study.shares, study.size
    inside, outside = _split(study.metric[kept])
    r = outside.shape[1]
    if r == 0:  # the kept columns determine the others
        return 0.0, 0, 1.0
    u, v = (study.centred @ (analysis.whitener @ axes) for axes in (inside, outside))
    features, contrasts = study.features, analysis.contrasts

    def moments(values: Array, scores: Array) -> Array:
        return (values.T * shares) @ scores

    def residuals(values: Array) -> Array:
        return values - shares @ values - u @ moments(values, u).T

    first = second = features[:, :0]
    if not analysis.second_order and d is not None:
        on_kept = moments(features, u)
        left, within, _ = np.linalg.svd(on_kept)
        overall = np.linalg.svd(np.hstack([on_kept, moments(features, v)]), compute_uv=False)
        statistic = n * (np.sum(overall[:d] ** 2) - np.sum(within[:d] ** 2))
        first, df = residuals(features @ left[:, :d]), r * d
    elif not analysis.second_order:
        statistic = n * np.sum(moments(features, v) ** 2)
        first, df = residuals(features), r * contrasts
    elif analysis.n_slices:
        statistic = n / 2 * sum(np.sum((outside.T @ b @ outside) ** 2) for b in analysis.blocks())
        df = contrasts * r * (r + 1) // 2
        second = features
        if analysis.tests_means:
            first, df = residuals(features), df + r * contrasts
            statistic += n * np.sum(moments(features, v) ** 2)
    else:  # the Hessian's rows for v: an interaction with a kept column shows only off the diagonal
        y = study.rows.y.astype(np.float64).reshape(-1, 1)
        second = residuals(y) if analysis.kernel == _core.Kernel.phd_residual else y - shares @ y
        second = second / np.sqrt(shares @ second**2).clip(1e-150)
        first, df = residuals(second * u), r * (r + 1) // 2 + r * u.shape[1]
        statistic = n * (np.sum(moments(first, v) ** 2) + np.sum(moments(second * v, v) ** 2) / 2)
    mean, variance = _core.null_moments(v, study.rows.weights, first, second)
    # v is orthogonal to the kept columns, which takes that many degrees of freedom from the rows.
    spare = max(1 - u.shape[1] / n, 0.05) if first.size else 1
    p_value = matched_chi2_sf(statistic * spare, mean, variance)[0]
    return float(statistic), df, float(p_value)


def _split(columns: Array) -> tuple[Array, Array]:
    """Orthonormal bases for the span of these rows, and for its complement."""
    sizes = np.linalg.norm(columns, axis=1)
    axes, values, _ = np.linalg.svd((columns[sizes > 0] / sizes[sizes > 0, None]).T)
    rank = int(np.sum(values > 1e-11))
    return axes[:, :rank], axes[:, rank:]
