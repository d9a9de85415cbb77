"""Loadings with their covariance: what `infer` returns, and what a summary shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from suffice._data.inputs import Array
from suffice._runtime.report import Report, Table
from suffice._runtime.result import Result
from suffice.chi_square import hotelling_sf, wald

_ANGLE_DRAWS = 4000


@dataclass(frozen=True, repr=False, eq=False)
class WaldTest(Result):
    """A test of linear constraints on the loadings.

    Attributes
    ----------
    statistic : float
        Wald's.
    df : int
        The number of independent constraints.
    p_value : float
        Small if the constraints do not hold.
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
        Of ``estimate.ravel()`` or, after a split, of ``estimate[:, selected].ravel()``.
    pivots : list of int
        Direction j has loading 1 on column ``pivots[j]``, and 0 on the other pivots.
    level : float
        The coverage of each interval.
    method : {"formula", "score", "bootstrap", "split"}
        The route that was taken.
    feature_names : list of str
        The names of the columns.
    df : float, or ndarray of shape (d, n_features)
        The degrees of freedom of each standard error, for Student's t. They are few for a loading
        that rests on few rows or groups.
    selected : list of int or None
        After a split, the columns that one half of the rows selected. The others have the estimate
        0, and NaN for their errors and intervals.
    """

    estimate: Array
    covariance: Array
    pivots: list[int]
    level: float
    method: str
    feature_names: list[str]
    df: Array | float = np.inf
    selected: list[int] | None = None

    @property
    def _covered(self) -> list[int]:
        """The columns that ``covariance`` covers."""
        return list(range(self.estimate.shape[1])) if self.selected is None else self.selected

    @property
    def std_error(self) -> Array:
        errors = np.full(self.estimate.shape, np.nan)
        errors[:, self._covered] = np.sqrt(self.covariance.diagonal().clip(0)).reshape(
            len(errors), -1
        )
        return errors

    @property
    def lower(self) -> Array:
        return self.estimate - self._margin()

    @property
    def upper(self) -> Array:
        return self.estimate + self._margin()

    @property
    def p_value(self) -> Array:
        errors = np.where(self.std_error > 0, self.std_error, np.nan)
        return np.asarray(2 * special.stdtr(self.df, -np.abs(self.estimate) / errors))

    @cached_property
    def angle_bound(self) -> float:
        """A bound, with confidence ``level``, on the largest angle to the true subspace.

        It is in radians, and in X's units, as ``subspace_distance(..., metric="angle")`` is.
        """
        estimate, scale = self.estimate[:, self._covered], self.std_error[:, self._covered].ravel()
        safe = np.where(scale > 0, scale, 1)
        values, vectors = np.linalg.eigh(self.covariance / np.outer(safe, safe))
        normal = np.random.default_rng(0).standard_normal((_ANGLE_DRAWS, len(values)))
        errors = normal @ (vectors * np.sqrt(values.clip(0)) @ vectors.T) * scale
        basis, triangle = np.linalg.qr(estimate.T)
        tilts = np.linalg.inv(triangle.T) @ errors.reshape(-1, *estimate.shape)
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
            What the sums are under the hypothesis.

        Returns
        -------
        WaldTest
            Of all the constraints together.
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
        known = np.isfinite(self.std_error.ravel())
        if rows[:, ~known].any():
            raise ValueError(
                "The contrasts involve columns that were not selected. coordinate_test takes any."
            )
        covariance = rows[:, known] @ self.covariance @ rows[:, known].T
        errors = np.sqrt(covariance.diagonal().clip(0))
        if not errors.all():
            raise ValueError(
                f"Contrast {np.argmin(errors)} has nothing to test: it involves only pivots and "
                "redundant columns, whose loadings are fixed."
            )
        statistic, df = wald(gaps / errors, covariance / np.outer(errors, errors))
        freedom = np.broadcast_to(self.df, self.estimate.shape).ravel()[rows.any(axis=0)].min()
        return WaldTest(statistic, df, hotelling_sf(statistic, df, freedom))

    def summary(self) -> Report:
        """A regression table for each direction.

        Returns
        -------
        Report
            To print or display.
        """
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
        strength = strength[self._covered]
        shown = np.take(self._covered, np.sort(np.argsort(-strength)[:most_rows]))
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
        return np.asarray(special.stdtrit(self.df, (1 + self.level) / 2) * self.std_error)

    def _heading(self) -> list[str]:
        return [
            f"Loadings with {100 * self.level:g}% intervals ({self.method})",
            "Pivots: " + ", ".join(self.feature_names[j] for j in self.pivots),
            f"Angle to the true subspace: at most {np.degrees(self.angle_bound):.3g} degrees",
        ]

    def _columns(self) -> dict[str, Any]:
        d, columns = len(self.estimate), self._covered
        values = ("estimate", "std_error", "lower", "upper", "p_value")
        return {
            "feature": [self.feature_names[j] for j in columns] * d,
            "direction": np.repeat(np.arange(1, d + 1), len(columns)),
            **{name: getattr(self, name)[:, columns].ravel() for name in values},
        }
