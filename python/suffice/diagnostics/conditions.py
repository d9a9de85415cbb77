"""Whether X meets the conditions that inverse methods rest on."""

from typing import Any

from numpy.typing import ArrayLike

from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.threads import one_thread
from suffice.context import Context
from suffice.context.series import few_directions
from suffice.inverse.conditions import ConditionCheck, conditions_of

_MOST_ROWS, _LEAST_ROWS, _MOST_CELLS = 20_000, 2_000, 10_000_000


def check_conditions(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    level: float = 0.01,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = 0,
) -> ConditionCheck:
    """Check the linearity and constant variance conditions along a fit's directions.

    SIR and the other first-moment methods need the rest of X to have a mean that is linear in the
    scores. SAVE, pHd and directional regression also need its covariance to be constant. If such
    a method chose its dimension, linearity is also checked along its first 1, 2, ... directions.

    Parameters
    ----------
    estimator : a model that holds a reduction, or directions of shape (d, n_features)
        An unfitted model is cloned and fitted to X and y.
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,), optional
        The response. Only a model that is not yet fitted needs it.
    level : float
        A condition fails if its p-value is at most this, and its departure exceeds 0.1 for
        linearity or 0.2 for constant variance.
    sample_weight : array of shape (n_samples,), optional
        A whole number is the same as that many copies of the row.
    groups : array of shape (n_samples,), optional
        Rows that share a label, such as a patient's, are not taken to be independent.
    random_state : int or generator
        Seeds the choice of 20,000 rows from more, which is enough to see such departures.

    Returns
    -------
    ConditionCheck
        Whether each condition holds, and what to do if not.

    References
    ----------
    Li (1991), Sliced inverse regression for dimension reduction, JASA 86. Cook & Weisberg (1991),
    its discussion.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("curved_sine", 1000, random_state=0)
    >>> check = suffice.check_conditions(suffice.SIR(1), data.X, data.y)
    >>> check.linearity.holds
    False
    """
    level = params.probability("level", level)
    context = Context.of(
        estimator, X, y, sample_weight, groups, random_state, needs_y=False, takes_directions=True
    )
    most = min(_MOST_ROWS, max(_LEAST_ROWS, _MOST_CELLS // len(context.names)))
    few = context.sample(most)
    index, mass = few.distinct
    basis = few_directions(context.basis)
    with one_thread("blas"):
        # A curve in X gives an inverse method a false direction, which then hides that curve.
        chosen = (
            context.offers.assumes_linearity
            and context.offers.sufficient
            and context.method._dimension() is None
        )
        counts = range(len(basis), 0, -1) if chosen else [len(basis)]
        x = few.take(index)
        checks = [
            conditions_of(x, basis[:k], mass, context.names, level / len(counts)) for k in counts
        ]
    return next((check for check in checks if not check.linearity.holds), checks[0])
