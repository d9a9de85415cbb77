"""The held-out loss that each variable saves, given the others.

Each fold refits the directions and a link m. A variable is left out by averaging m over what the
other variables do not predict of it, which gives m0 with no refit. The loss saved is the mean of
(y - m0)^2 - (y - m)^2.

For an idle variable that mean is negative, so a test on it would have little power. The p-value is
that of the mean of (y - m0)(m - m0), which estimates the same loss and is 0 for an idle variable.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.result import Result
from suffice.context import Context
from suffice.context.levels import Levels, members, without_levels
from suffice.context.routes import conditions_in_doubt, forward
from suffice.context.series import rows_needed
from suffice.context.variables import unmixed, variables_of
from suffice.network import NetworkReduction
from suffice.reduction.cross_validation import MOST_SCORES
from suffice.subspace import before_step
from suffice.validation import CV, Fold, folds_of, pool, responses_of, warn_of_dependent_rows

_MOST_CELLS, _MOST_COLUMNS, _TUNING_ROWS = 50_000_000, 5000, 2000
_DRAWS = 4
# A local smoother fades beyond so many scores. A network then takes over, if it has the rows.
_MOST_SMOOTHED, _LEAST_FOR_NETWORK = 4, 200
_SMALL_MOVE = 0.1  # of the scores, in standard deviations: over so little, the link is linear


@dataclass(frozen=True, repr=False, eq=False)
class Importance(Result):
    """The held-out loss that each variable saves, as a share of the loss without X.

    Attributes
    ----------
    names : list of str
        The variables, as they were before any encoding.
    estimate, lower, upper : ndarray of shape (n_variables,)
        Each interval holds alone. A variable that only adds noise has a negative estimate.
    p_value : ndarray of shape (n_variables,)
        Of the test that the variable is idle, given the others.
    loss : float
        The held-out loss with every variable. For the mean of y, it is 1 - R^2.
    level : float
        The coverage of each interval.
    """

    names: list[str]
    estimate: Array
    lower: Array
    upper: Array
    p_value: Array
    loss: float
    level: float

    def _heading(self) -> list[str]:
        return [
            f"Held-out loss that each variable saves, with {100 * self.level:g}% intervals",
            f"Loss with all of them: {self.loss:.3g} of that with none",
        ]

    def _columns(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in ("estimate", "lower", "upper", "p_value")}
        return {"variable": self.names, **values}


def importance(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    level: float = 0.95,
    cv: CV = 3,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    random_state: RandomState = 0,
    progress: bool = False,
) -> Importance:
    """For each variable, the held-out loss that it saves given all the others.

    A factor counts as one variable. Two variables that say the same both save little, so this
    measures what would be lost by dropping one, not how strongly it goes with y.

    Parameters
    ----------
    estimator : a reduction, or a model that holds one
        Its reduction is refitted in each fold, at its dimension. It is not changed. The loss is the
        squared error of y or, if the method's target is the whole distribution, of functions of y.
    X, y : array or frame
        As for ``fit``. A formula needs no y.
    level : float
        The coverage of each interval.
    cv : int, splitter or list of splits
        A number of folds keeps groups and copies whole.
    sample_weight, groups : array of shape (n_samples,), optional
        As for ``fit``.
    random_state : int or generator
        Seeds the folds.
    progress : bool
        Show a progress bar.

    Returns
    -------
    Importance
        An estimate, an interval and a p-value for each variable.

    References
    ----------
    Lei, G'Sell, Rinaldo, Tibshirani & Wasserman (2018), Distribution-free predictive inference for
    regression, JASA 113.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("rational", 1000, 5, random_state=0)
    >>> (suffice.importance(suffice.MAVE(2), data.X, data.y).p_value < 0.01).tolist()
    [True, True, False, False, False]
    """
    level = params.probability("level", level)
    context = Context.of(estimator, X, y, sample_weight, groups, random_state, progress)
    warn_of_dependent_rows(context.rows)
    plain, mixing = unmixed(context)
    n, p = len(plain.weights), len(plain.names)
    if p > _MOST_COLUMNS or n * p > 20 * _MOST_CELLS:
        raise ValueError(
            f"importance regresses each column on the others, and takes at most {_MOST_COLUMNS:,} "
            f"columns and a billion cells, but X is {n:,} x {p:,}. Pass fewer columns or rows."
        )
    variables, units = variables_of(plain), context.mass.units
    folds = folds_of(context.rows, cv, context.seed, units)
    work = _Folds(context, _Leftovers(plain, list(variables.values())), mixing)
    results: dict[int, Array] = {}
    refusals: dict[int, ValueError] = {}

    def task(place: int, seed: int) -> None:
        try:
            results[place] = work.losses(folds[place], seed)
        except ValueError as error:  # a method may refuse a part of rows that it takes whole
            refusals[place] = error

    context.run("folds", len(folds), task)
    if not (used := sorted(results)):
        raise refusals[0]
    loss, *by_variable = pool([folds[k] for k in used], [results[k] for k in used], n)
    saved, tested = (
        np.array(
            [(m.mean, m.standard_error, m.freedom) for m in map(units.mean, by_variable[k::2])]
        ).T
        for k in range(2)
    )
    margin = special.stdtrit(saved[2], (1 + level) / 2) * saved[1]
    # Each row also counts through the fits of the other folds, which doubles the variance.
    t = np.divide(
        tested[0], 2**0.5 * tested[1], out=np.full(len(margin), -np.inf), where=tested[1] > 0
    )
    p_value = special.stdtr(tested[2], -t)
    bounds = saved[0], saved[0] - margin, saved[0] + margin
    return Importance(list(variables), *bounds, p_value, units.mean(loss).mean, level)


class _Leftovers:
    """What a linear regression on the other columns leaves of each variable's."""

    def __init__(self, context: Context, variables: list[list[int]]) -> None:
        mass, self.variables = context.mass, variables
        spread = np.sqrt(mass.shares @ context.centred**2)
        self.spread = np.where(spread > 0, spread, 1)
        z = context.centred / self.spread
        n, p = len(context.distinct[0]), z.shape[1]
        # With too few rows, least squares would leave nothing of any column.
        ridge = p / n if 2 * p > n else 1e-10
        self.precision = np.linalg.inv(mass.moments(z, z) + ridge * np.eye(p))
        self.dual = self.precision @ z.T

    def scores(self, columns: list[int], directions: Array, dual: Array) -> Array:
        """Their part in the scores of the rows whose part of ``dual`` is given."""
        loadings = (directions[:, columns] * self.spread[columns]).T
        mapped = np.linalg.solve(self.precision[columns][:, columns], loadings)
        return np.asarray(np.dot(dual[columns].T, mapped))


def _fit_link(
    scores: Array, y: Array, weights: Array, groups: Any, seed: int
) -> Callable[[Array], Array]:
    """The mean of y as a function of the scores."""
    if scores.shape[1] <= _MOST_SMOOTHED or len(y) < _LEAST_FOR_NETWORK:
        few = Rows(scores[:, :MOST_SCORES], y, weights)
        surface = _core.fit_surface(few, 0.0, seed, _TUNING_ROWS)
        return lambda u: surface.predict(u[:, :MOST_SCORES])
    d, network = scores.shape[1], NetworkReduction(random_state=seed % 2**32)._quicker()
    reduction, fit = network._search(Rows(scores, y, weights, groups=groups), d, np.eye(d))
    return lambda u: fit.link.predict(reduction.scores(u))


class _Folds:
    def __init__(self, context: Context, leftovers: _Leftovers, mixing: list[Any]) -> None:
        self.d, self.leftovers, self.mixing = len(context.basis), leftovers, mixing
        # A biased fit loads on idle variables, which can then seem to save loss.
        self.context = forward(context) if conditions_in_doubt(context, self.d) else context
        # A fit that runs until it solves its equations forgets its start, which only saves time.
        solves = self.context is context and context.offers.converges
        self.start = context.basis if solves else None
        offers = self.context.offers
        if offers.for_refits and not (offers.converges or offers.shrinks):  # it trains from scratch
            self.context = self.context.replacing(offers.for_refits())
        rows, self.levels = without_levels(context.rows, context.offers)
        if context.is_censored:
            self.responses = _core.martingale_residuals(context.given.y, context.rows.weights, 3)
        else:
            responses = responses_of(rows, context.offers.target)
            self.responses = responses.values[:, next(iter(responses.losses.values()))]

    def losses(self, fold: Fold, seed: int) -> Array:
        """At each held-out row: the loss, and then both estimates for each variable."""
        rows, rng = fold.training(self.context.rows), np.random.default_rng(seed)
        fit = self.context.refit(self.d, rows.weights, self.start)
        scores = fit.scores(rows.x)
        directions: Any = fit.components / fit.score_scale[:, None]
        for step in reversed(self.mixing):
            directions = before_step(step, directions)
        link = self._link(scores, fold, seed)
        u, y = scores[fold.test], self.responses[fold.test]
        fitted, n = link(u), len(u)
        errors = y - fitted
        table = [np.sum(errors**2, axis=1)]
        donors = rng.choice(n, (_DRAWS, n), p=fold.test_weights / fold.test_weights.sum())
        steps = _SMALL_MOVE * np.eye(u.shape[1])
        slopes = np.array([link(u + step) - link(u - step) for step in steps]) / (2 * _SMALL_MOVE)
        dual = self.leftovers.dual.take(fold.test, axis=1)
        for columns in self.leftovers.variables:
            own = self.leftovers.scores(columns, directions, dual)
            move = np.sqrt(np.vdot(own, own) / n)
            if not move > 1e-6:  # the others determine it, or it is unused
                table += [np.zeros(n)] * 2
                continue
            if move < _SMALL_MOVE:
                first = second = np.einsum("dik,id->ik", slopes, own)
            else:
                drawn = link((u - own + own[donors]).reshape(-1, u.shape[1]))
                first, second = fitted - drawn.reshape(2, _DRAWS // 2, *y.shape).mean(axis=1)
            # These are two independent estimates of m - m0, so their product has no bias from
            # the noise of the draws.
            gain = np.einsum("ik,ik->i", errors, first + second)
            square = np.einsum("ik,ik->i", first, second)
            table += [gain + square, gain / 2 + square]
        return np.array(table)

    def _link(self, scores: Array, fold: Fold, seed: int) -> Callable[[Array], Array]:
        """For scores of the held-out rows, repeated any number of times. Each level has its own."""
        groups, y = self.context.rows.groups, self.responses

        def fitted(places: Levels) -> Callable[[Array], Array]:
            own, weights = fold.train[places], fold.train_weights[places]
            return _fit_link(
                scores[own], y[own], weights, groups if groups is None else groups[own], seed
            )

        known, held = self.levels[fold.train], self.levels[fold.test]
        common = fitted(np.arange(len(known)))
        if not np.ptp(self.levels):
            return common
        enough = rows_needed(self.d, self.d)
        links = {known[each[0]]: fitted(each) for each in members(known) if len(each) >= enough}

        def link(u: Array) -> Array:
            levels, values = np.tile(held, len(u) // len(held)), np.empty((len(u), y.shape[1]))
            for each in members(levels):
                values[each] = links.get(levels[each[0]], common)(u[each])
            return values

        return link
