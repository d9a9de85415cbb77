"""Standard errors and intervals for the loadings."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from suffice import _core
from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.threads import one_thread
from suffice.context import Context
from suffice.context.refits import resampled, sines
from suffice.context.routes import can_smooth, conditions_in_doubt, forward
from suffice.context.splitting import before_selection, can_split, needs_split, split
from suffice.inference.errors import Errors, with_leverage
from suffice.inference.influence import formula_errors, has_formula
from suffice.inference.one_step import one_step
from suffice.reduction.loadings import Inference
from suffice.validation import warn_of_dependent_rows

_MOST_LOADINGS = 10_000
_SMALL_ANGLE = 0.2  # radians


def infer(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pivots: Sequence[int | str] | None = None,
    level: float = 0.95,
    method: str | None = None,
    n_resamples: int = 200,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> Inference:
    """Standard errors and intervals for the loadings, given the dimension.

    A subspace has many bases, so the loadings are those of the one whose pivot columns form the
    identity: each is relative to its direction's pivot.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        A fitted one keeps its dimension, and is refitted only if X and y are not its own rows.
        It is not changed.
    X, y : array or frame
        As for ``fit``. A formula needs no y.
    pivots : list of positions or names, optional
        One column for each direction. By default, those that carry the directions most strongly.
    level : float
        The coverage of each interval.
    method : {"formula", "score", "bootstrap", "split"}, optional
        - "formula": a sandwich of influence functions. The classical moment methods, ``MAVE``,
          ``Semiparametric`` and ``EfficientScore`` have one.
        - "score": a forward fit, corrected by the semiparametric score, with that score's sandwich.
          It assumes nothing of X. The estimate is the corrected one, not the fit's own.
        - "bootstrap": refits of the method to resampled rows.
        - "split": half of the rows select columns, and the other half give "score" for those.

        The default is "split" after columns were selected from many. It is "score" after a search,
        for a method that shrinks, for an inverse method whose X is not normal, and for a forward
        fit whose directions are uncertain by more than 0.2 radians. Otherwise it is the formula
        if there is one, "score" for a forward method, and else the bootstrap.
    n_resamples : int
        The number of bootstrap samples.
    sample_weight, groups : array of shape (n_samples,), optional
        As for ``fit``.
    random_state : int or generator, optional
        Seeds the bootstrap or the split. The result is the same on any number of threads.
    progress : bool
        Show a progress bar.

    Returns
    -------
    Inference
        The loadings with their errors and intervals, and the name of the route that gave them.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 500, 6, random_state=0)
    >>> ci = suffice.infer(suffice.SIR(n_components=1), data.X, data.y, pivots=[0])
    >>> bool(ci.lower[0, 1] < 1 < ci.upper[0, 1])
    True
    """
    context = Context.of(estimator, X, y, sample_weight, groups, random_state, progress)
    warn_of_dependent_rows(context.rows)
    context = before_selection(context)
    level = params.probability("level", level)
    n_resamples = params.count("n_resamples", n_resamples, 10)
    given = None if pivots is None else params.columns("pivots", pivots, context.names)
    if context.dimension == 0:
        raise ValueError(
            f"{context.name} finds no direction of X that says anything about y, so there are no "
            "loadings to infer. Set n_components to go on regardless."
        )
    return infer_loadings(context, given, level, method, n_resamples)


def infer_loadings(
    context: Context, pivots: list[int] | None, level: float, method: str | None, n_resamples: int
) -> Inference:
    """`infer` for checked arguments."""
    d = len(context.basis)
    method = choose_method(context, d, method)
    if method == "split":
        return _after_split(context, pivots, level)
    if pivots is not None and len(pivots) != d:
        raise ValueError(
            f"pivots needs one column for each of {d} directions, but has {len(pivots)}."
        )
    if pivots is not None and method != "score":
        _require_pivots(context, context.estimate.components, pivots)
    errors, usual = errors_of(context, d, method, n_resamples, pivots)
    pivots = usual if pivots is None else pivots
    _require_pivots(context, errors.directions, pivots)
    estimate = _identity_block(errors.directions, pivots)
    moves = errors.others - errors.others[:, pivots] @ estimate
    moves[:, pivots] = 0
    jacobian = np.kron(np.linalg.inv(errors.directions[:, pivots]), moves.T)
    covariance = jacobian @ errors.covariance @ jacobian.T
    df = errors.freedom(jacobian[:, None]).reshape(estimate.shape)
    return Inference(estimate, covariance, pivots, level, method, context.names, df)


def _after_split(context: Context, pivots: list[int] | None, level: float) -> Inference:
    part, columns = split(context, pivots or ())
    found = infer_loadings(part, pivots and [columns.index(j) for j in pivots], level, "score", 0)
    estimate = np.zeros((len(found.estimate), len(context.names)))
    df = np.full(estimate.shape, np.inf)
    estimate[:, columns], df[:, columns] = found.estimate, found.df
    pivots = [columns[j] for j in found.pivots]
    return Inference(estimate, found.covariance, pivots, level, "split", context.names, df, columns)


def choose_method(context: Context, d: int, method: str | None) -> str:
    """The checked ``method`` of `infer`, or its default."""
    formula = context.offers.covariance is not None or has_formula(context)
    smooths, splits = can_smooth(context, d), can_split(context)
    applies = {"formula": formula, "score": smooths, "bootstrap": True, "split": splits}
    if method is not None:
        return context.require("method", method, applies)
    if needs_split(context):
        return "split"
    if conditions_in_doubt(context, d):
        return "score"
    if smooths and (_left_its_kernel(context, d) or _is_faint(context, d)):
        return "score"
    own_score = applies["score"] and not context.offers.assumes_linearity
    return "formula" if formula else "score" if own_score else "bootstrap"


def _left_its_kernel(context: Context, d: int) -> bool:
    """Whether a moment method's "auto" has put another direction in place of a noisy one."""
    if not (context.is_moment_fit and context.method._dimension() is None):
        return False
    axes = context.analysis.axes(d) @ context.analysis.whitener.T
    return bool(sines(context, context.at(d).components, axes[None]).max() > 0.1)


def _is_faint(context: Context, d: int) -> bool:
    """Whether a forward fit is too uncertain for its own sandwich, which is of the first order.

    On a faint signal the fit turns to where noise looks like a curve, and takes that for
    information. The score allows for it, so a false alarm costs only time.
    """
    if context.offers.covariance is None or context.offers.assumes_linearity:
        return False
    own, scatter = context.sandwich(d), context.metric @ context.metric.T
    to_unit = np.linalg.pinv(own.estimate @ scatter @ own.estimate.T)
    across = scatter - scatter @ own.estimate.T @ to_unit @ own.estimate @ scatter
    blocks = own.covariance.reshape(*own.estimate.shape * 2)
    return bool(np.sum(np.einsum("aibj,ij->ab", blocks, across) * to_unit) > d * _SMALL_ANGLE**2)


def errors_of(
    context: Context, d: int, method: str, n_resamples: int, pivots: list[int] | None = None
) -> tuple[Errors, list[int]]:
    """The errors of d directions, and the pivots that suit them."""
    p = len(context.names)
    if d * p > _MOST_LOADINGS:
        raise ValueError(f"The covariance of {d * p:,} loadings is too large: the most is 10,000.")
    if method == "score":
        start = forward(context).at(d)
        with one_thread("blas"):
            errors = one_step(context, start.components)
        # The pivots are the columns whose loadings are furthest from 0, in standard errors.
        q = len(errors.others)
        spread = np.einsum("aiaj->ij", errors.covariance.reshape(d, q, d, q)) @ errors.others
        variances = np.einsum("ij,ij->j", spread, errors.others) * start.scale**2
        sizes = np.sqrt(variances + 1e-12 * variances.max() + 1e-300)
        return errors, _best_pivots(errors.directions * start.scale / sizes)
    if method == "formula" and context.offers.covariance:
        own = context.sandwich(d)
        errors = Errors(own.estimate, np.eye(p), own.covariance)
        # It allows for the leverage of rows itself, but not for there being few groups.
        grouped = context.is_grouped
        return with_leverage(context, errors, hidden=False) if grouped else errors, own.pivots
    fit = context.at(d)
    pivots = pivots or _best_pivots(fit.components * fit.scale)
    if method == "formula":
        return with_leverage(context, formula_errors(context, d)), pivots
    bases, spread = resampled(context, fit.components, n_resamples, warm=True)
    estimate = _identity_block(fit.components, pivots)
    covariance = _bootstrap_covariance(bases, estimate, pivots) / spread**2
    errors = Errors(
        estimate, np.eye(p), covariance, lambda each: np.full(len(each), n_resamples - 1)
    )
    return with_leverage(context, errors), pivots


def _best_pivots(standardised: Array) -> list[int]:
    """The best conditioned block of the loadings for standardised columns, by pivoted QR."""
    order = linalg.qr(np.linalg.qr(standardised.T)[0].T, mode="r", pivoting=True)[1]
    return sorted(order[: len(standardised)].tolist())


def _require_pivots(context: Context, directions: Array, pivots: list[int]) -> None:
    standardised = np.linalg.qr((directions * context.fit.scale).T)[0]
    if np.linalg.svd(standardised[pivots], compute_uv=False)[-1] < 1e-10:
        raise ValueError(
            f"The columns {[context.names[j] for j in pivots]} cannot be pivots: some direction "
            "has no loading on them."
        )


def _identity_block(bases: Array, pivots: list[int]) -> Array:
    loadings = np.linalg.solve(bases[..., pivots], bases)
    loadings[..., pivots] = np.eye(len(pivots))
    return np.asarray(loadings + 0.0)


def _bootstrap_covariance(bases: Array, estimate: Array, pivots: list[int]) -> Array:
    """Loadings are ratios, whose variance a few wild resamples would swamp; those are pulled in."""
    usable = bases[np.isfinite(bases).all(axis=(1, 2))]
    usable = usable[np.linalg.slogdet(usable[..., pivots])[0] != 0]
    if len(usable) < 0.9 * len(bases):
        raise _core.InsufficientDataError(
            f"Only {len(usable)} of {len(bases)} bootstrap samples determine the loadings. There "
            "are too few rows, or a pivot or y varies in too few of them."
        )
    draws = _identity_block(usable, pivots).reshape(len(usable), estimate.size)
    ordered = np.sort(draws, axis=0)
    low, high = ordered[len(draws) // 10], ordered[-1 - len(draws) // 10]
    draws = draws.clip(2 * low - high, 2 * high - low)  # 3.8 standard deviations, if normal
    draws -= draws.mean(axis=0)
    return np.asarray(draws.T @ draws / (len(draws) - 1))
