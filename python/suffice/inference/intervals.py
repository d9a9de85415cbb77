"""Standard errors and intervals for the loadings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, special

from suffice import _core
from suffice._data.inputs import Array
from suffice._runtime import params
from suffice._runtime.params import RandomState
from suffice._runtime.report import Report, Table
from suffice._runtime.result import Result
from suffice.chi_square import chi2_sf, wald
from suffice.context.resampling import PERTURBATION, bootstrap, perturbed
from suffice.context.study import Study
from suffice.formula import Formula
from suffice.forward import OPG, AverageDerivative, StructureAdaptive
from suffice.forward._base import ForwardReduction
from suffice.inference.influence import has_formula, tilt_covariance
from suffice.reduction.base import BaseReduction

_ANGLE_DRAWS = 4000
_MOST_LOADINGS = 10_000
_FROM_GRADIENTS = (OPG, AverageDerivative, StructureAdaptive)  # these minimise no loss


@dataclass(frozen=True, repr=False, eq=False)
class WaldTest(Result):
    """A test of linear constraints on the loadings.

    Attributes
    ----------
    statistic : float
    df : int
        The number of independent constraints.
    p_value : float
    """

    statistic: float
    df: int
    p_value: float

    def _heading(self) -> list[str]:
        return ["Wald test of the loadings"]

    def _columns(self) -> dict[str, Any]:
        return {name: [getattr(self, name)] for name in ("statistic", "df", "p_value")}


@dataclass(frozen=True, repr=False, eq=False)
class Inference(Result):
    """The loadings of the basis whose pivot columns form the identity, with their uncertainty.

    Attributes
    ----------
    estimate, std_error, lower, upper, p_value : ndarray of shape (d, n_features)
        Intervals hold one at a time. ``p_value`` tests a loading of 0, and is NaN at the pivots.
    covariance : ndarray of shape (d * n_features, d * n_features)
        Of ``estimate.ravel()``.
    pivots : list of int
        Direction j has loading 1 on column ``pivots[j]``, and 0 on the other pivots.
    level : float
    method : {"formula", "bootstrap"}
    feature_names : list of str
    """

    estimate: Array
    covariance: Array
    pivots: list[int]
    level: float
    method: str
    feature_names: list[str]

    @property
    def std_error(self) -> Array:
        return np.asarray(np.sqrt(self.covariance.diagonal().clip(0))).reshape(self.estimate.shape)

    @property
    def lower(self) -> Array:
        return self.estimate - self._margin()

    @property
    def upper(self) -> Array:
        return self.estimate + self._margin()

    @property
    def p_value(self) -> Array:
        errors = np.where(self.std_error > 0, self.std_error, np.nan)
        return np.asarray(2 * special.ndtr(-np.abs(self.estimate) / errors))

    @cached_property
    def angle_bound(self) -> float:
        """A bound, with confidence ``level``, on the largest angle to the true subspace.

        It is in radians, and in X's units, as ``subspace_distance(..., metric="angle")`` is.
        """
        scale = self.std_error.ravel()
        safe = np.where(scale > 0, scale, 1)
        values, vectors = np.linalg.eigh(self.covariance / np.outer(safe, safe))
        normal = np.random.default_rng(0).standard_normal((_ANGLE_DRAWS, len(values)))
        errors = normal @ (vectors * np.sqrt(values.clip(0)) @ vectors.T) * scale
        basis, triangle = np.linalg.qr(self.estimate.T)
        tilts = np.linalg.inv(triangle.T) @ errors.reshape(-1, *self.estimate.shape)
        tilts -= tilts @ basis @ basis.T
        largest = np.linalg.eigvalsh(tilts @ tilts.transpose(0, 2, 1))[:, -1]
        return float(np.arcsin(np.sqrt(np.quantile(largest, self.level).clip(0, 1))))

    def wald_test(self, contrasts: ArrayLike, values: ArrayLike = 0.0) -> "WaldTest":
        """Test that linear combinations of the loadings all equal ``values``.

        Parameters
        ----------
        contrasts : array of shape (k, d, n_features), (d, n_features) or (k, d * n_features)
            Each one is multiplied with ``estimate``, entry by entry, and summed.
        values : number or array of shape (k,)
        """
        given = np.asarray(contrasts, dtype=np.float64)
        if given.size == 0 or (
            self.estimate.shape != given.shape[-2:] and given.shape[-1:] != (self.estimate.size,)
        ):
            raise ValueError(
                f"Each contrast needs the shape of the loadings, {self.estimate.shape}, or their "
                f"number, but contrasts has the shape {given.shape}."
            )
        rows, targets = given.reshape(-1, self.estimate.size), np.asarray(values, np.float64)
        if targets.shape not in ((), (len(rows),)):
            raise ValueError(f"values needs one number, or one for each of {len(rows)} contrasts.")
        gaps = rows @ self.estimate.ravel() - targets
        if not np.isfinite(gaps).all():
            raise ValueError("contrasts and values must be finite.")
        covariance = rows @ self.covariance @ rows.T
        errors = np.sqrt(covariance.diagonal().clip(0))
        if not errors.all():
            raise ValueError(
                f"Contrast {np.argmin(errors)} has nothing to test: it involves only pivots and "
                "redundant columns, whose loadings are fixed."
            )
        statistic, df = wald(gaps / errors, covariance / np.outer(errors, errors))
        return WaldTest(statistic, df, float(chi2_sf(statistic, df)[0]))

    def summary(self) -> Report:
        """A regression table for each direction."""
        title, *lines = self._heading()
        return Report(title, lines, self._tables())

    def _tables(
        self, most_directions: int | None = None, most_rows: int | None = None
    ) -> list[Table]:
        """With ``most_rows``, of the pivots and the columns that are furthest from 0."""
        tail = 50 * (1 - self.level)
        header = [
            "column",
            "estimate",
            "std. error",
            "z",
            "p-value",
            f"{tail:g}%",
            f"{100 - tail:g}%",
        ]
        z = self.estimate / np.where(self.std_error > 0, self.std_error, np.inf)
        values = np.stack([self.std_error, z, self.p_value, self.lower, self.upper], axis=-1)
        strength = np.abs(z).max(axis=0)
        strength[self.pivots] = np.inf
        shown = np.sort(np.argsort(-strength)[:most_rows])
        part = (
            f" (the {len(shown)} clearest of {len(strength)})" if len(shown) < len(strength) else ""
        )

        def row(k: int, j: int) -> list[Any]:
            fixed = ["(pivot)" if j in self.pivots else "(fixed)", "", "", "", ""]
            rest = values[k, j] if self.std_error[k, j] > 0 else fixed
            return [self.feature_names[j], self.estimate[k, j], *rest]

        return [
            Table(f"Direction {k + 1}{part}", header, [row(k, j) for j in shown])
            for k in range(len(self.pivots[:most_directions]))
        ]

    def _margin(self) -> Array:
        return np.asarray(special.ndtri((1 + self.level) / 2) * self.std_error)

    def _heading(self) -> list[str]:
        return [
            f"Loadings with {100 * self.level:g}% intervals ({self.method})",
            "Pivots: " + ", ".join(self.feature_names[j] for j in self.pivots),
            f"Angle to the true subspace: at most {np.degrees(self.angle_bound):.3g} degrees",
        ]

    def _columns(self) -> dict[str, Any]:
        d, p = self.estimate.shape
        values = ("estimate", "std_error", "lower", "upper", "p_value")
        return {
            "feature": self.feature_names * d,
            "direction": np.repeat(np.arange(1, d + 1), p),
            **{name: getattr(self, name).ravel() for name in values},
        }


def infer(
    estimator: BaseReduction | Formula,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    pivots: Sequence[int | str] | None = None,
    level: float = 0.95,
    method: str | None = None,
    n_resamples: int = 200,
    sample_weight: ArrayLike | None = None,
    random_state: RandomState = None,
    progress: bool = False,
) -> Inference:
    """Standard errors and intervals for the loadings, given the dimension.

    A subspace has many bases, so the loadings are those of the one whose pivot columns form the
    identity: each is relative to its direction's pivot.

    Parameters
    ----------
    estimator : a reduction, fitted or not
        It is refitted to X and y, and is not changed. Its ``n_components`` gives the dimension.
    X, y, sample_weight
        As for ``fit``.
    pivots : list of positions or names, optional
        One column for each direction. By default, those that carry the directions most strongly.
    level : float
        The coverage of each interval.
    method : {"formula", "bootstrap"}, optional
        By default the formula, a sandwich of influence functions, if the estimator has one. The
        classical moment methods, ``MAVE``, ``Semiparametric`` and ``EfficientScore`` do.
    n_resamples : int
        The number of bootstrap samples.
    random_state : int or generator, optional
        Seeds them; the result is the same on any number of threads.
    progress : bool
        Show a progress bar.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y1", 500, 6, random_state=0)
    >>> ci = suffice.infer(suffice.SIR(n_components=1), data.X, data.y, pivots=[0])
    >>> bool(ci.lower[0, 1] < 1 < ci.upper[0, 1])
    True
    """
    study = Study(estimator, X, y, sample_weight, random_state, progress)
    level = params.probability("level", level)
    n_resamples = params.count("n_resamples", n_resamples, 10)
    given = None if pivots is None else study.columns("pivots", pivots)
    fitted = study.fitted
    if fitted.dimension_ == 0:
        raise ValueError(
            f"{study.name} finds no direction of X that says anything about y, so there are no "
            "loadings to infer. Set n_components to go on regardless."
        )
    return infer_loadings(study, fitted, given, level, method, n_resamples)


def choose_pivots(fitted: BaseReduction, among: Sequence[int]) -> list[int]:
    """The best conditioned block of the loadings for standardised columns, by pivoted QR."""
    loadings = _standardised(fitted)[:, among]
    order = linalg.qr(loadings, mode="r", pivoting=True)[1]
    return sorted(among[j] for j in order[: len(loadings)])


def infer_loadings(
    study: Study,
    fitted: BaseReduction,
    pivots: list[int] | None,
    level: float,
    method: str | None,
    n_resamples: int,
) -> Inference:
    """`infer` for checked arguments."""
    d, p = fitted.components_.shape
    if d * p > _MOST_LOADINGS:
        raise ValueError(f"The covariance of {d * p:,} loadings is too large: the most is 10,000.")
    own = fitted.offers().covariance
    applies = {"formula": own is not None or has_formula(study), "bootstrap": True}
    if method is None:
        method = "formula" if applies["formula"] else "bootstrap"
    by_formula = study.require("method", method, applies) == "formula"
    sandwich = own(study.rows, fitted.as_reduction()) if own and by_formula else None
    if pivots is None:
        pivots = sandwich.pivots if sandwich else choose_pivots(fitted, range(p))
    if len(pivots) != d:
        raise ValueError(
            f"pivots needs one column for each of {d} directions, but has {len(pivots)}."
        )
    if np.linalg.svd(_standardised(fitted)[:, pivots], compute_uv=False)[-1] < 1e-10:
        raise ValueError(
            f"The columns {[study.names[j] for j in pivots]} cannot be pivots: some direction has "
            "no loading on them."
        )
    estimate = _identity_block(fitted.components_, pivots)
    if by_formula:
        if sandwich is None:
            directions, others, of_tilt = tilt_covariance(study, d)
        else:
            directions, others, of_tilt = sandwich.estimate, np.eye(p), sandwich.covariance
        moves = others - others[:, pivots] @ estimate
        moves[:, pivots] = 0
        jacobian = np.kron(np.linalg.inv(directions[:, pivots]), moves.T)
        covariance = jacobian @ of_tilt @ jacobian.T
    elif isinstance(fitted, ForwardReduction) and not isinstance(fitted, _FROM_GRADIENTS):
        bases = perturbed(study, fitted.components_, n_resamples)
        covariance = _bootstrap_covariance(bases, estimate, pivots) / PERTURBATION**2
    else:
        bases = bootstrap(study, fitted.components_, n_resamples, init=fitted.components_)
        covariance = _bootstrap_covariance(bases, estimate, pivots)
    return Inference(estimate, covariance, pivots, level, method, study.names)


def _standardised(fitted: BaseReduction) -> Array:
    return np.asarray(np.linalg.qr((fitted.components_ * fitted.scale_).T)[0].T)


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
