"""Recording how an iterative fit ended."""

from typing import Any

from sklearn.exceptions import ConvergenceWarning

from suffice import _core
from suffice._warnings import warn


def store_status(estimator: Any, reduction: _core.Reduction) -> None:
    """Set ``converged_`` and ``n_iter_``, and warn if the iteration was cut short."""
    estimator.converged_, estimator.n_iter_ = reduction.converged, reduction.iterations
    if not reduction.converged:
        warn(
            f"{type(estimator).__name__} had not converged after {reduction.iterations} "
            "iterations. The data may not determine so many directions.",
            ConvergenceWarning,
        )
