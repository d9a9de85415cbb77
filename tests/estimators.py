"""The estimators that the shared tests run over. A new one inherits them by joining a list."""

import numpy as np
import pytest
from sklearn.base import clone

import suffice

CLASS_COVARIANCES = [
    suffice.SAVE(),
    suffice.SIRII(),
    suffice.SIRAlpha(alpha=0.2),
    suffice.DirectionalRegression(),
]
TAKES_LABELS = [suffice.SIR(), *CLASS_COVARIANCES]
CUMULATIVE = [suffice.CumulativeSlicing(kind=kind) for kind in ("sir", "save", "dr")]
SLICED = [*TAKES_LABELS, *CUMULATIVE]
UNSLICED = [suffice.OLS(), suffice.PHD(), suffice.PHD(residuals=True)]
MOMENT = [*SLICED, *UNSLICED]

NUMERIC_ONLY = [*CUMULATIVE, *UNSLICED]
ALL = [*MOMENT]


def over(estimators, **params):
    """Parametrise a test by a factory ``make(**params)`` for each estimator."""

    def factory(prototype):
        return lambda **more: clone(prototype).set_params(**{"n_components": 1, **params, **more})

    return pytest.mark.parametrize(
        "make", list(map(factory, estimators)), ids=map(repr, estimators)
    )


def linear_sample(n=300, p=5, seed=0):
    """Standard normal X, and y = x1 + x2 + noise."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, p))
    return X, X[:, 0] + X[:, 1] + 0.3 * rng.standard_normal(n)


def assert_same_fit(a, b, tolerance=1e-9):
    np.testing.assert_allclose(a.components_, b.components_, atol=tolerance, rtol=0)
    np.testing.assert_allclose(a.eigenvalues_, b.eigenvalues_, atol=tolerance, rtol=0)
