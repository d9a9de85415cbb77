from collections.abc import Sequence
from enum import Enum

from suffice._core import LinearPredictor, MomentStream, Reduction
from suffice._data.inputs import Array, Rows

class Kernel(Enum):
    sir = 0
    save = 1
    sir_ii = 2
    sir_alpha = 3
    directional_regression = 4
    phd = 5
    phd_residual = 6
    ols = 7
    cumulative_sir = 8
    cumulative_save = 9
    cumulative_dr = 10
    smoothed_sir = 11
    smoothed_save = 12
    smoothed_dr = 13
    expected_sir = 14
    expected_save = 15
    expected_dr = 16
    hybrid_save = 17
    hybrid_phd = 18
    parametric = 19
    cov_k = 20
    iht = 21
    iht_residual = 22
    pfc = 23
    lad = 24
    core = 25

class Basis(Enum):
    polynomial = 0
    spline = 1
    slices = 2

class ErrorStructure(Enum):
    isotropic = 0
    diagonal = 1
    unstructured = 2

class Criterion(Enum):
    moments = 0
    bic = 1
    aic = 2
    likelihood_ratio = 3

class SlicingRule(Enum):
    balanced = 0
    dr = 1

class MomentOptions:
    def __init__(
        self,
        kernel: Kernel,
        n_components: int,
        n_slices: int,
        rule: SlicingRule,
        edges: Sequence[float],
        shrinkage: float,
        alpha: float = ...,
        n_resamples: int = ...,
        seed: int = ...,
        bandwidth: float = ...,
        basis: Basis = ...,
        degree: int = ...,
        n_knots: int = ...,
        errors: ErrorStructure = ...,
        criterion: Criterion = ...,
    ) -> None: ...

class MomentResult(Reduction):
    slice_edges: Array
    slice_sizes: Array
    shrinkage: float
    unbalanced: bool
    alpha: float
    likelihood: tuple[float, float, float, float]
    inverse_model: tuple[Array, Array, Array, Array]

def likelihoods(options: MomentOptions, rows: Rows, count: int) -> list[tuple[float, float]]: ...
def inverse_predictor(parts: list[Array], mean: Array) -> LinearPredictor: ...
def fit_moments(options: MomentOptions, rows: Rows) -> tuple[MomentStream, MomentResult]: ...
