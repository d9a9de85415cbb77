"""Checks of the two conditions on X that inverse methods rest on.

With whitened scores u and the rest of X in v, linearity says that E(v | u) = 0, and constant
variance that cov(v | u) = I. Each is tested against smooth functions of u, in all of v at once and
in each column of X. Neither test assumes that X is normal, or that the other condition holds.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from scipy import special

from suffice import _core
from suffice._data.inputs import Array
from suffice._data.weighted import Weighted
from suffice._runtime.result import Result
from suffice.chi_square import matched_chi2_sf

_MOST_JOINT_COLUMNS = 100
_HARMLESS_BEND, _HARMLESS_SPREAD = 0.1, 0.2
_NAMED = 3


@dataclass(frozen=True)
class Condition:
    """The evidence against one condition.

    Attributes
    ----------
    holds : bool
        False if the departure is both significant and large enough to matter.
    p_value : float
        Of the test that the condition holds exactly.
    departure : float
        The root mean square change with the scores, less its noise: in the mean of the rest of X,
        in standard deviations, or in its covariance, relative to the average covariance.
    features : list of str
        The columns that break the condition on their own, the worst first.
    """

    holds: bool
    p_value: float
    departure: float
    features: list[str]


@dataclass(frozen=True, repr=False, eq=False)
class ConditionCheck(Result):
    """Whether X meets the linearity and constant variance conditions along some directions.

    Attributes
    ----------
    linearity, constant_variance : Condition
        The evidence against each.
    remedies : list of str
        What to do, in sentences; empty if both hold.
    n_rows : int
        The rows that were read.
    """

    linearity: Condition
    constant_variance: Condition
    remedies: list[str]
    n_rows: int

    def _heading(self) -> list[str]:
        verdict = self.remedies or ["No sign that either fails by enough to matter."]
        return [f"Conditions on X, from {self.n_rows:,} rows", *verdict]

    def _columns(self) -> dict[str, Any]:
        both = self.linearity, self.constant_variance
        return {
            "condition": ["linearity", "constant variance"],
            "holds": [each.holds for each in both],
            "p_value": [each.p_value for each in both],
            "departure": [each.departure for each in both],
            "worst_feature": [each.features[0] if each.features else "" for each in both],
        }


def conditions_of(
    x: Array, basis: Array, mass: Weighted, names: list[str], level: float = 0.01
) -> ConditionCheck:
    """`check_conditions` for the rows to read."""
    u = mass.whitened(mass.standardised((x - x[0]) @ basis.T))
    if u.shape[1] == 0:
        raise ValueError("The scores are constant, so there is nothing to check.")
    bends, slopes = _bends(u, mass)
    shapes = np.hstack([u, bends])
    if mass.size < 3 * (shapes.shape[1] + 1):
        raise _core.InsufficientDataError(
            f"Checking the conditions along {len(basis)} direction(s) needs "
            f"{3 * (shapes.shape[1] + 1)} rows, but there are {mass.size:.0f}."
        )
    z = mass.standardised(x)
    rest = mass.residuals(z, u)
    linearity = _judge(_Evidence(rest, bends, slopes, mass), names, level, _HARMLESS_BEND)
    slopes = np.vstack([np.eye(u.shape[1]), slopes])
    evidence = _Evidence(mass.residuals(rest, bends), shapes, slopes, mass, spread=True)
    variance = _judge(evidence, names, level, _HARMLESS_SPREAD)
    remedies = []
    if not linearity.holds:
        remedies = _for_linearity(linearity)
    elif not variance.holds:
        remedies = _for_variance(variance, evidence.grows_outwards(u))
    if remedies:
        culprits = {*linearity.features, *variance.features}
        remedies += _for_columns(x, mass.shares @ (z * z * z), names, culprits)
    return ConditionCheck(linearity, variance, remedies, len(x))


def curves(u: Array, degrees: range) -> Array:
    """Monomials in whitened scores, drawn in so that no far row decides a fit.

    Their span does not depend on the rotation of the scores.
    """
    drawn = u / np.sqrt(1 + np.sum(u * u, axis=1, keepdims=True) / (8 + u.shape[1]))
    terms = (c for k in degrees for c in combinations_with_replacement(range(u.shape[1]), k))
    return np.column_stack([u[:, :0], *(drawn[:, term].prod(axis=1) for term in terms)])


def _bends(u: Array, mass: Weighted) -> tuple[Array, Array]:
    """Whitened functions of u with no linear part, and the average of their gradients."""
    d, step = u.shape[1], 1e-5
    degrees = range(2, {1: 5, 2: 4}.get(d, 3))
    raw = curves(u, degrees)
    curved = mass.residuals(raw, u)
    whitener = mass.whitener(curved)
    moved = np.column_stack(
        [mass.shares @ (curves(u + e, degrees) - raw) for e in step * np.eye(d)]
    )
    return curved @ whitener, whitener.T @ (moved / step - mass.moments(raw, u))


class _Evidence:
    """How the means, or else the spreads, of residual columns go with whitened features.

    The directions are estimates. Tilting them moves these moments along the features' average
    gradients, which vanish for normal scores, and moves the spreads only of skewed columns. The
    tests allow for a tilt of 1 / sqrt(n) towards each column, as in a fit that explains half of y.
    """

    def __init__(
        self, rest: Array, features: Array, slopes: Array, mass: Weighted, *, spread: bool = False
    ) -> None:
        self.features, self.mass, self.spread = features, mass, spread
        left = mass.shares @ rest**2
        self.columns = np.flatnonzero(left > 1e-16)
        self.left = left[self.columns]
        self.rest = mass.standardised(rest[:, self.columns])
        # What fitting the columns has left of the degrees of freedom.
        self.spare = 1 - (1 + slopes.shape[1 - spread]) / mass.size
        tilt = 1.0
        if spread and len(self.columns):
            squares = self.rest**2
            tilt = float(np.mean((mass.shares @ (self.rest * mass.standardised(squares))) ** 2))
        values, vectors = np.linalg.eigh(np.eye(len(slopes)) + tilt * slopes @ slopes.T)
        self.tilt_noise = float(np.sum(values - 1)) / mass.size  # in one column's squared moments
        self.damping = vectors / np.sqrt(values) @ vectors.T

    def by_column(self) -> tuple[Array, Array]:
        """The p-value and the squared departure of each column."""
        return self._score_tests(self.rest**2 - 1 if self.spread else self.rest)

    def jointly(self) -> tuple[float, float] | None:
        """The same for all combinations of the columns, if there are rows enough."""
        mass, g = self.mass, self.features
        if len(self.columns) > min(_MOST_JOINT_COLUMNS, mass.size / 4):
            return None
        v, none = mass.whitened(self.rest), g[:, :0]
        if self.spread:
            moments = mass.second_moments(g, v)
            mean, variance = _core.null_moments(v, mass.units, none, g)
        else:
            moments = mass.moments(g, v)
            mean, variance = _core.null_moments(v, mass.units, g, none)
        twice = 1 + self.spread
        statistic = mass.size * self.spare * np.sum((self.damping @ moments) ** 2) / twice
        p_value = float(matched_chi2_sf(statistic, mean, variance)[0])
        if self.spread:  # heavy tails blunt a test of squares, but not one of their logarithm
            radius = np.log(np.mean(v * v, axis=1, keepdims=True) + 0.1)
            p_value = 2 * min(p_value, self._score_tests(mass.standardised(radius))[0][0])
        noise = twice * mean / mass.size + v.shape[1] * self.tilt_noise
        return p_value, float(np.sum(moments**2) - noise)

    def _score_tests(self, values: Array) -> tuple[Array, Array]:
        """A statistic takes its covariance from the rows' own products, unless the one for
        independent columns is larger: a few rows may then have cancelled by chance.
        """
        mass, g, k = self.mass, self.features, self.features.shape[1]
        moments, squares = mass.moments(values, g), values**2
        masses, damped = mass.shares * mass.unit_shares, moments @ self.damping
        covariances = np.stack([squares.T @ (g * (masses * each)[:, None]) for each in g.T], axis=1)
        solved = np.linalg.solve(covariances + 1e-12 / mass.size * np.eye(k), damped[..., None])
        statistic = np.minimum(
            np.sum(damped * solved[..., 0], axis=1),
            mass.size * np.sum(damped**2, axis=1) / np.maximum(mass.shares @ squares, 1e-12),
        )
        noise = np.trace(covariances, axis1=1, axis2=2) + self.tilt_noise
        return special.chdtrc(k, self.spare * statistic), np.sum(moments**2, axis=1) - noise

    def grows_outwards(self, u: Array) -> bool:
        """Whether nearly all columns spread more far from the centre, as under heavy tails."""
        radius = np.log1p(np.sum(u * u, axis=1, keepdims=True))
        slopes = self.mass.moments(self.mass.standardised(radius), np.abs(self.rest))
        return bool(np.mean(slopes > 0) >= 0.9 and np.median(slopes) > slopes.max() / 4)


def _judge(evidence: _Evidence, names: list[str], level: float, harmless: float) -> Condition:
    if evidence.features.shape[1] == 0 or len(evidence.columns) == 0:
        return Condition(True, 1.0, 0.0, [])
    p_values, squares = evidence.by_column()
    p_values = p_values * len(p_values)
    p_value, square = p_values.min(), squares[p_values.argmin()]
    if joint := evidence.jointly():
        p_value, square = 2 * min(p_value, joint[0]), max(square, joint[1])
    broken = np.flatnonzero((p_values <= level) & (squares > harmless**2))
    square = squares[broken].max(initial=max(square, 0))
    holds = bool(p_value > level or square <= harmless**2)
    # What is left of a column that is nearly a score only mirrors the other columns.
    own = broken[evidence.left[broken] > 0.01]
    broken = own if len(own) else broken
    worst = evidence.columns[broken[np.argsort(-squares[broken])]][: 0 if holds else None]
    return Condition(holds, float(min(p_value, 1)), float(square**0.5), [names[j] for j in worst])


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more


def _for_linearity(linearity: Condition) -> list[str]:
    where = f" in {_listed(linearity.features)}" if linearity.features else ""
    return [
        f"Linearity fails{where}: SIR, SAVE and the other inverse methods may be biased.",
        "DMAVE, MAVE and Semiparametric need neither condition; CentralSolutionSpace corrects SIR.",
    ]


def _for_variance(variance: Condition, heavy_tails: bool) -> list[str]:
    where = f" in {_listed(variance.features)}" if variance.features else ""
    lines = [
        f"Constant variance fails{where}: SAVE, PHD and DirectionalRegression may be biased.",
        "SIR and IHT do not need it, and nor do DMAVE, MAVE and Semiparametric.",
    ]
    if heavy_tails:
        lines.append("Every column spreads more in the tails, which ContourProjection corrects.")
    return lines


def _for_columns(x: Array, skewness: Array, names: list[str], culprits: set[str]) -> list[str]:
    low, high = x.min(axis=0), x.max(axis=0)
    two_valued = np.all((x == low) | (x == high), axis=0)
    order = np.argsort(-skewness)
    lines = []
    if skewed := [names[j] for j in order if skewness[j] > 1 and low[j] > 0 and not two_valued[j]]:
        lines.append(f"Positive and skewed: {_listed(skewed)}. Try logs, or BoxCox before the fit.")
    if pairs := [names[j] for j in np.flatnonzero(two_valued) if names[j] in culprits]:
        lines.append(f"Two-valued: {_listed(pairs)}. Partial can take such a column as its groups.")
    return lines
