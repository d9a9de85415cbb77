"""An envelope's coefficients with their uncertainty."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from suffice._data.inputs import Array
from suffice._runtime.result import Result


@dataclass(frozen=True, repr=False, eq=False)
class Coefficients(Result):
    """What an envelope's ``intervals`` and ``bootstrap`` return.

    Attributes
    ----------
    estimate, standard_error, lower, upper : ndarray
        Each of the shape of ``coef_``.
    level : float
        The confidence of the intervals.
    method : str
        How they were found.
    features, responses : list of str
        The names of the columns of X and of y.
    resamples : ndarray of shape (n_resamples, ...), or None
        The bootstrap's coefficients.
    """

    estimate: Array
    standard_error: Array
    lower: Array
    upper: Array
    level: float
    method: str
    features: Sequence[str]
    responses: Sequence[str]
    resamples: Array | None = None

    def _columns(self) -> Mapping[str, Any]:
        names = {"feature": list(self.features) * len(self.responses)}
        if len(self.responses) > 1:
            names = {"response": [y for y in self.responses for _ in self.features], **names}
        numbers = ("estimate", "standard_error", "lower", "upper")
        return names | {name: np.ravel(getattr(self, name)) for name in numbers}

    def _heading(self) -> list[str]:
        return [f"Coefficients with {100 * self.level:g}% intervals", f"Method: {self.method}"]
