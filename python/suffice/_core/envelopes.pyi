from collections.abc import Callable
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from suffice._core import Reduction
from suffice._inputs import Rows

class EnvelopeModel(Enum):
    response = 0
    predictor = 1
    logistic = 2
    poisson = 3
    cox = 4

class EnvelopeCriterion(Enum):
    guarded_bic = 0
    bic = 1
    aic = 2
    likelihood_ratio = 3
    cross_validation = 4

class Ties(Enum):
    efron = 0
    breslow = 1

class EnvelopeOptions:
    n_components: int
    features: list[int]
    ties: Ties
    seed: int
    def __init__(
        self,
        model: EnvelopeModel,
        n_components: int,
        criterion: EnvelopeCriterion,
        max_components: int,
        level: float,
        folds: int,
        scale: bool,
    ) -> None: ...

class EnvelopeFit:
    reduction: Reduction
    freedom: float
    rivals: list[tuple[NDArray[np.float64], NDArray[np.float64], float]]
    log_likelihood: float
    ordinary_log_likelihood: float
    sample_size: float
    separated: bool
    centre: NDArray[np.float64]
    coefficients: NDArray[np.float64]
    intercepts: NDArray[np.float64]
    standard_errors: NDArray[np.float64]
    interval_errors: NDArray[np.float64]
    ordinary_coefficients: NDArray[np.float64]
    ordinary_standard_errors: NDArray[np.float64]
    log_likelihoods: NDArray[np.float64]
    parameters: NDArray[np.float64]
    criterion_values: NDArray[np.float64]
    event_times: NDArray[np.float64]
    cumulative_hazard: NDArray[np.float64]

def fit_envelope(rows: Rows, options: EnvelopeOptions) -> EnvelopeFit: ...
def bootstrap_envelope(
    rows: Rows,
    options: EnvelopeOptions,
    resamples: int,
    residuals: bool,
    seed: int,
    progress: Callable[[int, int], None] | None,
) -> NDArray[np.float64]: ...
def concordance(rows: Rows) -> float: ...
