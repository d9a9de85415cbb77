"""Simulated regressions whose subspaces are known."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from suffice._data.inputs import Array
from suffice._runtime import params

__all__ = ["MODELS", "Dataset", "make_dataset"]


@dataclass(frozen=True)
class Dataset:
    """A sample with its true subspaces, each as orthonormal rows.

    Attributes
    ----------
    X : ndarray of shape (n_samples, n_features)
        The predictors.
    y : ndarray of shape (n_samples,)
        The response.
    basis : ndarray of shape (d, n_features)
        The central subspace: y is independent of x given these directions.
    mean_basis : ndarray of shape (d_mean, n_features)
        The central mean subspace: E(y | x) depends on x through these alone.
    """

    X: Array
    y: Array
    basis: Array
    mean_basis: Array


class _Model(NamedTuple):
    # The response from the columns (as rows), standard normal noise and a generator for any more.
    response: Callable[[Array, Array, np.random.Generator], Array]
    # The columns summed in each direction. The first `mean_dimension` span the mean subspace.
    directions: list[list[int]]
    mean_dimension: int


def _sign_log(x: Array, e: Array, rng: np.random.Generator) -> Array:
    y: Array = np.sign(2 * x[0] + e) * np.log(np.abs(2 * x[1] + 4 + rng.standard_normal(len(e))))
    return y


def _binomial(x: Array, _: Array, rng: np.random.Generator) -> Array:
    return np.asarray(rng.binomial(5, special.expit(x[0] + x[1] + x[2])), dtype=np.float64)


_TWO = [[0], [1]]
_MODELS = {
    "y0": _Model(lambda x, e, _: x[0] + e, [[0]], 1),
    "y1": _Model(lambda x, e, _: x[:5].sum(axis=0) + e, [[0, 1, 2, 3, 4]], 1),
    "y2": _Model(lambda x, e, _: x[0] * (x[0] + x[1]) + e, _TWO, 2),
    "y3": _Model(lambda x, e, _: x[0] + np.exp(x[1]) * e, _TWO, 1),
    "y4": _Model(_binomial, [[0, 1, 2]], 1),
    "squares": _Model(lambda x, e, _: x[0] ** 2 + x[1] ** 2 * e, _TWO, 1),
    "parabola": _Model(lambda x, e, _: x[0] ** 2 + e, [[0]], 1),
    "rational": _Model(lambda x, e, _: x[0] / (0.5 + (x[1] + 1.5) ** 2) + 0.5 * e, _TWO, 2),
    "product": _Model(lambda x, e, _: x[0] * (x[0] + x[1] + 1) + 0.5 * e, _TWO, 2),
    "curved_sine": _Model(
        lambda x, e, _: np.sin(0.75 * x[:4].sum(axis=0)) + 0.3 * e, [[0, 1, 2, 3]], 1
    ),
    "three_index": _Model(
        lambda x, e, _: x[0] + x[1] ** 2 + 2 * x[0] * np.sin(x[2]) + 0.5 * e, [[0], [1], [2]], 3
    ),
    "sign_log": _Model(_sign_log, _TWO, 2),
    "mean_and_spread": _Model(lambda x, e, _: 2 * x[0] + 2 * np.exp(x[1]) * e, _TWO, 1),
    "noise": _Model(lambda x, e, _: e, [], 0),
}


def _correlated(X: Array, _: np.random.Generator) -> Array:
    for j in range(1, X.shape[1]):
        X[:, j] = 0.5 * X[:, j - 1] + 0.75**0.5 * X[:, j]
    return X


def _mixed(X: Array, _: np.random.Generator) -> Array:
    last = X[:, -4:].T
    last[:] = (
        (X[:, 0] ** 2 + last[0]) / 2,
        abs(X[:, 1]) + last[1] / 2,
        X[:, 0] > last[2],
        last[3] > 0,
    )
    return X


# Each turns standard normal columns into others.
_PREDICTORS: dict[str, Callable[[Array, np.random.Generator], Array]] = {
    "normal": lambda X, _: X,
    "correlated": _correlated,
    "t": lambda X, rng: X / np.sqrt(rng.chisquare(5, (len(X), 1)) / 3),
    "skewed": lambda X, _: -special.log_ndtr(-X) - 1,
    "uniform": lambda X, _: 12**0.5 * (special.ndtr(X) - 0.5),
    "mixed": _mixed,
}

#: The names that `make_dataset` takes.
MODELS = tuple(_MODELS)


def make_dataset(
    model: str,
    n_samples: int = 500,
    n_features: int = 10,
    *,
    predictors: str = "normal",
    random_state: int | np.random.Generator | None = None,
) -> Dataset:
    """Draw a sample from a model in the literature.

    The errors e are standard normal, and by default so are the columns x1, x2, ...

    ===================  =========================================================  =  ======
    model                y                                                          d  mean d
    ===================  =========================================================  =  ======
    ``y0``               x1 + e                                                     1  1
    ``y1``               x1 + ... + x5 + e                                          1  1
    ``y2``               x1 (x1 + x2) + e                                           2  2
    ``y3``               x1 + exp(x2) e                                             2  1
    ``y4``               Binomial(5, logistic(x1 + x2 + x3))                        1  1
    ``squares``          x1^2 + x2^2 e                                              2  1
    ``parabola``         x1^2 + e                                                   1  1
    ``rational``         x1 / (0.5 + (x2 + 1.5)^2) + 0.5 e                          2  2
    ``product``          x1 (x1 + x2 + 1) + 0.5 e                                   2  2
    ``curved_sine``      sin(0.75 (x1 + x2 + x3 + x4)) + 0.3 e, after x3 becomes    1  1
                         x1^2 + x3 / 2 and x4 becomes abs(x2) + x4 / 2
    ``three_index``      x1 + x2^2 + 2 x1 sin(x3) + 0.5 e                           3  3
    ``sign_log``         sign(2 x1 + e1) log(abs(2 x2 + 4 + e2))                    2  2
    ``mean_and_spread``  2 x1 + 2 exp(x2) e                                         2  1
    ``noise``            e                                                          0  0
    ===================  =========================================================  =  ======

    ``y0`` to ``y4`` follow Yoo (2016), ``squares`` Zhu, Ohtaki & Li (2007), and ``parabola`` Bura.

    Parameters
    ----------
    model : str
        A name from the table.
    n_samples, n_features : int
        The numbers of rows and columns.
    predictors : str
        "normal"; "correlated", with correlation 0.5 between neighbours; multivariate "t" on 5
        degrees of freedom; "skewed", which is exponential; or "uniform". All these have mean 0 and
        variance 1. In "mixed" the last four columns are curved in x1, curved in x2, binary and
        related to x1, and binary.
    random_state : int, Generator or None
        Seeds the sample.

    Returns
    -------
    Dataset
        X, y and the true subspaces.

    Examples
    --------
    >>> from suffice.datasets import make_dataset
    >>> data = make_dataset("rational", 400, 10, random_state=0)
    >>> data.X.shape, data.basis.shape
    ((400, 10), (2, 10))
    """
    response, directions, mean_dimension = params.choice("model", model, _MODELS)
    least = 1 + max(map(max, directions), default=0)
    if predictors == "mixed":
        least = max(least, 2) + 4
    shape = params.count("n_samples", n_samples), params.count("n_features", n_features, least)
    rng = np.random.default_rng(random_state)
    X = params.choice("predictors", predictors, _PREDICTORS)(rng.standard_normal(shape), rng)
    if model == "curved_sine":
        X[:, 2] = X[:, 0] ** 2 + X[:, 2] / 2
        X[:, 3] = np.abs(X[:, 1]) + X[:, 3] / 2
    basis = np.zeros((len(directions), n_features))
    for row, columns in zip(basis, directions, strict=True):
        row[columns] = len(columns) ** -0.5
    y = response(X.T, rng.standard_normal(n_samples), rng)
    return Dataset(X, y, basis, basis[:mean_dimension].copy())
