from collections.abc import Sequence
from enum import Enum

from suffice._core import LinearPredictor, MomentStream, Reduction
from suffice._data.inputs import Array, Rows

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
        kernel: str,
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
