"""Least angle regression and the lasso path."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array, read_matrix, read_numbers
from suffice._data.views import shape_of
from suffice._runtime import params
from suffice._runtime.result import Result


@dataclass(frozen=True, repr=False, eq=False)
class LarsPath(Result):
    """The knots of a path, between which the coefficients are linear in alpha.

    Attributes
    ----------
    alphas : ndarray of shape (n_knots,)
        The penalty at each knot, falling.
    coefficients : ndarray of shape (n_features, n_knots)
        The coefficients at each knot.
    active : list of int
        The columns in the model at the last knot, in order of entry.
    """

    alphas: Array
    coefficients: Array
    active: list[int]

    def _heading(self) -> list[str]:
        return ["Least angle regression path"]

    def _columns(self) -> dict[str, Any]:
        return {
            "knot": np.arange(len(self.alphas)),
            "alpha": self.alphas,
            "nonzero": np.count_nonzero(self.coefficients, axis=0),
            "l1_norm": np.abs(self.coefficients).sum(axis=0),
        }


def lars_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    method: str = "lasso",
    weights: ArrayLike | None = None,
    alpha_min: float = 0.0,
    max_steps: int | None = None,
) -> LarsPath:
    """The whole path of the lasso, or of least angle regression.

    At each alpha the lasso minimises ``|y - X b|^2 / (2 n) + alpha * sum(weights * |b|)``. There is
    no intercept, so centre X and y first. With more columns than rows no p x p matrix is formed.

    Parameters
    ----------
    X : array or frame of shape (n_samples, n_features)
        The predictors.
    y : array of shape (n_samples,)
        The response.
    method : {"lasso", "lar"}
        With "lar", a column that has entered never leaves.
    weights : array of shape (n_features,), optional
        The adaptive lasso's penalty on each column: positive, or infinite to leave it out.
    alpha_min : float
        Where the path ends.
    max_steps : int, optional
        End it sooner, after this many knots beyond the first.

    Returns
    -------
    LarsPath
        The knots.

    References
    ----------
    Efron, Hastie, Johnstone & Tibshirani (2004). Least angle regression. Ann. Statist. 32.

    Examples
    --------
    >>> from suffice import lars_path
    >>> lars_path([[1, 0], [0, 1]], [4, 1]).coefficients
    array([[0., 3., 4.],
           [0., 0., 1.]])
    """
    x = read_matrix(X)
    alphas, entered, values, active = _core.lars_path(
        x,
        read_numbers(y, "y"),
        None if weights is None else read_numbers(weights, "weights"),
        params.choice("method", method, {"lasso": True, "lar": False}),
        float(alpha_min),
        2**62 if max_steps is None else params.count("max_steps", max_steps, 0),
    )
    coefficients = np.zeros((shape_of(x)[1], len(alphas)))
    coefficients[entered] = values.T
    return LarsPath(alphas, coefficients, active)
