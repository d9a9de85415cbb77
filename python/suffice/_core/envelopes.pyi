from enum import Enum
from typing import Any

from suffice._core import Reduction
from suffice._data.inputs import Array, Rows
from suffice._runtime.progress import Progress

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
        cv: int | list[Any],
        scale: bool,
    ) -> None: ...

class EnvelopeFit:
    reduction: Reduction
    freedom: float
    rivals: list[tuple[Array, Array, float]]
    log_likelihood: float
    ordinary_log_likelihood: float
    sample_size: float
    separated: bool
    centre: Array
    coefficients: Array
    intercepts: Array
    standard_errors: Array
    interval_errors: Array
    ordinary_coefficients: Array
    ordinary_standard_errors: Array
    log_likelihoods: Array
    parameters: Array
    criterion_values: Array
    event_times: Array
    cumulative_hazard: Array

def fit_envelope(rows: Rows, options: EnvelopeOptions) -> EnvelopeFit: ...
def bootstrap_envelope(
    rows: Rows,
    options: EnvelopeOptions,
    resamples: int,
    residuals: bool,
    seed: int,
    progress: Progress,
) -> Array: ...
def concordance(rows: Rows) -> float: ...
