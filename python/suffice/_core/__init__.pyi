from collections.abc import Callable, Sequence
from enum import Enum
from os import PathLike
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from suffice._core.auto import *  # noqa: F403
from suffice._core.diagnostics import *  # noqa: F403
from suffice._core.envelopes import *  # noqa: F403
from suffice._core.semiparametric import *  # noqa: F403
from suffice._core.wide import *  # noqa: F403
from suffice._inputs import Floats, Rows, View

_Array: TypeAlias = NDArray[np.float64]

__version__: str
AUTOMATIC: int

class InsufficientDataError(ValueError): ...

def instruction_set() -> str: ...

class Reduction:
    mean: _Array
    scale: _Array
    components: _Array
    reconstruction: _Array
    eigenvalues: _Array
    dimension: int
    rank: int
    converged: bool
    iterations: int

def transform(x: View, mean: _Array, components: _Array) -> _Array: ...

class Distance(Enum):
    frobenius = 0
    spectral = 1
    trace = 2
    vector = 3
    angle = 4

def principal_angles(a: View, b: View) -> _Array: ...
def subspace_distance(a: View, b: View, distance: Distance) -> float: ...

_Progress: TypeAlias = Callable[[int, int], None] | None

class Target(Enum):
    mean = 0
    central = 1
    variance = 2
    moments = 3

class TargetOptions:
    def __init__(self, target: Target, n_moments: int, /) -> None: ...

class ForwardOptions:
    def __init__(
        self,
        n_components: int,
        max_components: int,
        bandwidth: float,
        max_iterations: int,
        tolerance: float,
        seed: int,
        /,
    ) -> None: ...

class ForwardFit:
    reduction: Reduction
    bandwidth: _Array
    losses: _Array
    average_derivative: _Array

def fit_mave(
    rows: Rows,
    options: ForwardOptions,
    start: View | None,
    progress: _Progress,
    target: TargetOptions,
    /,
) -> ForwardFit: ...
def fit_dmave(
    rows: Rows, options: ForwardOptions, start: View | None, progress: _Progress, /
) -> ForwardFit: ...
def fit_sliced_regression(
    rows: Rows, options: ForwardOptions, start: View | None, progress: _Progress, n_slices: int, /
) -> ForwardFit: ...
def fit_opg(
    rows: Rows,
    options: ForwardOptions,
    start: View | None,
    progress: _Progress,
    target: TargetOptions,
    refined: bool,
    /,
) -> ForwardFit: ...
def fit_average_derivative(
    rows: Rows, options: ForwardOptions, start: View | None, progress: _Progress, /
) -> ForwardFit: ...
def fit_structure_adaptive(
    rows: Rows, options: ForwardOptions, start: View | None, progress: _Progress, /
) -> ForwardFit: ...
def fit_semiparametric_least_squares(
    rows: Rows, options: ForwardOptions, start: View | None, progress: _Progress, /
) -> ForwardFit: ...
def fit_kullback_leibler(
    rows: Rows,
    options: ForwardOptions,
    start: View | None,
    progress: _Progress,
    sequential: bool,
    /,
) -> ForwardFit: ...
def fit_kernel_discriminant(
    rows: Rows, options: ForwardOptions, start: View | None, progress: _Progress, /
) -> ForwardFit: ...
def fit_opg_from_gradients(
    x: View, gradients: View, weights: View | None, n_components: int, /
) -> ForwardFit: ...

class BlockMethod(Enum):
    mave = 0
    dmave = 1
    sliced_regression = 2

def step_on_block(
    sample: Rows,
    block: Rows,
    directions: View,
    method: BlockMethod,
    n_slices: int,
    bandwidth: Sequence[float],
    /,
) -> tuple[_Array, _Array, float]: ...
def reduction_along(sample: Rows, directions: View, /) -> Reduction: ...

class Surface:
    lower: _Array
    upper: _Array
    def predict(self, scores: View, /) -> _Array: ...

class Regression:
    mean: Surface
    def predict_interval(self, scores: View, level: float, /) -> tuple[_Array, _Array]: ...

class SmootherOptions:
    constant: bool
    def __init__(self, bandwidth: float, constant: bool, seed: int, /) -> None: ...

class Smoothed:
    values: _Array
    leave_one_out: _Array
    gradients: _Array
    bandwidth: _Array
    surface: Surface

def smooth(rows: Rows, options: SmootherOptions, /) -> Smoothed: ...
def fit_classification(rows: Rows, options: SmootherOptions, /) -> Surface: ...
def fit_regression(
    rows: Rows,
    refit: Callable[[list[int]], _Array | None] | None,
    folds: int,
    options: SmootherOptions,
    progress: _Progress,
    /,
) -> Regression: ...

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

_Monitor: TypeAlias = Callable[[int, int], None] | None

class TailEvidence:
    statistic: _Array
    tested: _Array
    freedom: _Array
    axes: _Array

class Analysis:
    size: float
    rank: int
    shrinkage: float
    most_directions: int
    kernel: Kernel
    alpha: float
    second_order: bool
    tests_means: bool
    n_slices: int
    contrasts: int
    slice_of: NDArray[np.int32]
    mean: _Array
    whitener: _Array
    eigenvalues: _Array
    strengths: _Array
    def __init__(self, options: MomentOptions, rows: Rows) -> None: ...
    def covariances(self) -> _Array: ...
    def blocks(self) -> list[_Array]: ...
    def axes(self, count: int) -> _Array: ...
    def features(self) -> _Array: ...
    def tail_tests(self, count: int) -> TailEvidence: ...
    def tail_null(self, tests: TailEvidence) -> tuple[_Array, _Array]: ...
    def reweighted(self, weights: _Array, count: int) -> _Array: ...
    def permute(
        self, hypotheses: int, count: int, seed: int, monitor: _Monitor
    ) -> tuple[_Array, _Array]: ...
    def bootstrap(self, directions: int, count: int, seed: int, monitor: _Monitor) -> _Array: ...

def null_moments(
    scores: _Array, weights: View | None, first: _Array, second: _Array
) -> tuple[float, float]: ...
def resample(
    count: int, seed: int, task: Callable[[int, int], None], monitor: _Monitor
) -> None: ...
def bootstrap(
    weights: _Array, count: int, seed: int, task: Callable[[int, _Array], None], monitor: _Monitor
) -> None: ...
def nested_agreement(
    resampled: _Array, reference: _Array, metric: _Array
) -> tuple[_Array, _Array]: ...
def lars_path(
    x: View, y: View, penalties: View | None, lasso: bool, alpha_min: float, max_steps: int
) -> tuple[_Array, list[int], _Array, list[int]]: ...

class MomentResult(Reduction):
    slice_edges: _Array
    slice_sizes: _Array
    shrinkage: float
    unbalanced: bool
    alpha: float
    likelihood: tuple[float, float, float, float]
    inverse_model: tuple[_Array, _Array, _Array, _Array]

class MomentStream:
    rows: float
    options: MomentOptions
    def __init__(self, options: MomentOptions) -> None: ...
    def added(self, options: MomentOptions, rows: Rows) -> MomentStream: ...
    def merged(self, options: MomentOptions, other: MomentStream) -> MomentStream: ...
    def result(self) -> MomentResult: ...

def likelihoods(options: MomentOptions, rows: Rows, count: int) -> list[tuple[float, float]]: ...
def inverse_predictor(parts: list[_Array], mean: _Array) -> LinearPredictor: ...
def fit_moments(options: MomentOptions, rows: Rows) -> tuple[MomentStream, MomentResult]: ...

class StreamState: ...

class ResponseKind(Enum):
    projective = 0
    pooled = 1
    random_splits = 2
    kmeans = 3
    hypercube = 4
    censored = 5
    partial = 6

class ResponseOptions:
    def __init__(
        self, kind: ResponseKind, method: MomentOptions, n_projections: int, seed: int
    ) -> None: ...

class ResponseStream:
    rows: float
    options: ResponseOptions
    def __init__(self, options: ResponseOptions) -> None: ...
    def added(
        self, options: ResponseOptions, rows: Rows, levels: View | None, names: list[str]
    ) -> ResponseStream: ...
    def merged(self, options: ResponseOptions, other: ResponseStream) -> ResponseStream: ...
    def result(self) -> Reduction: ...

def stream_state(stream: MomentStream | ResponseStream) -> StreamState: ...
@overload
def restore_stream(options: MomentOptions, state: StreamState | None) -> MomentStream: ...
@overload
def restore_stream(options: ResponseOptions, state: StreamState | None) -> ResponseStream: ...
def check_rows(rows: Rows) -> None: ...
def slice_edges(options: MomentOptions, y: _Array, weights: _Array) -> _Array: ...

class Link(Enum):
    identity = 0
    logistic = 1
    exponential = 2
    mixture = 3

class LinearPredictor:
    link: Link
    def __init__(
        self, link: Link, centre: _Array, coefficients: _Array, intercepts: _Array
    ) -> None: ...

def predict_linear(predictor: LinearPredictor, x: View) -> _Array: ...

class Model:
    n_features: int
    linear: LinearPredictor | None
    reduction: Reduction
    feature_names: list[str]
    regression: Regression | None
    probabilities: Surface | None
    classes: list[bool | int | float | str]
    stream: StreamState | None
    python: str
    def set_reduction(self, *fields: Any) -> None: ...

def save(model: Model, path: str | PathLike[str]) -> None: ...
def load(path: str | PathLike[str]) -> Model: ...

class Scorer:
    model: Model
    n_features: int
    n_components: int
    n_outputs: int
    def __init__(self, model: Model) -> None: ...
    def transform(self, x: View, out: Floats | None) -> Floats: ...
    def predict(self, x: View, out: Floats | None, flat: bool) -> Floats: ...
    def predict_interval(self, x: View, level: float, flat: bool) -> tuple[Floats, Floats]: ...

_Slices: TypeAlias = tuple[int, SlicingRule, list[float]]

class TestedReduction(Reduction):
    tests: _Array

class VectorStrategy(Enum):
    projective = 0
    pooled = 1
    random_splits = 2
    nearest_neighbour = 3
    most_predictable = 4

def iht_tests(rows: Rows, options: MomentOptions, count: int) -> _Array: ...
def fit_ire(rows: Rows, d: int, slices: _Slices, n_tests: int) -> TestedReduction: ...
def ire_coordinate_test(
    rows: Rows, d: int, slices: _Slices, kept: list[int]
) -> tuple[float, float, float]: ...
def fit_quadratic_phd(rows: Rows, d: int) -> Reduction: ...
def fit_cluster_ols(
    rows: Rows, d: int, clusters: int, seed: int, n_tests: int
) -> TestedReduction: ...
def fit_contours(
    rows: Rows, d: int, general: bool, share: float, tube_rows: int, seed: int
) -> Reduction: ...
def fit_fourier(
    rows: Rows, d: int, mean_only: bool, s: float, t: float, group_rows: int, seed: int
) -> Reduction: ...
def fit_directional_pairs(rows: Rows, d: int, slices: _Slices) -> Reduction: ...
def distance_correlation(x: View, y: View, seed: int) -> float: ...
def fit_vector(
    rows: Rows, method: MomentOptions, strategy: VectorStrategy, projections: int, seed: int
) -> tuple[Reduction, _Array]: ...
def cells(rows: Rows, method: MomentOptions, kind: str, seed: int) -> tuple[_Array, int]: ...
def fit_partial(
    rows: Rows, method: MomentOptions, groups: View, n_tests: int
) -> TestedReduction: ...
def partial_rows(
    rows: Rows, method: MomentOptions, groups: View
) -> tuple[_Array, tuple[_Array, int]]: ...
def fit_solution_space(
    rows: Rows, kernel: Kernel, d: int, slices: _Slices, degree: int, seed: int, n_tests: int
) -> TestedReduction: ...
def contour_projected_rows(rows: Rows) -> _Array: ...
def fit_contour_projection(rows: Rows, method: MomentOptions) -> Reduction: ...
def fit_box_cox(x: View, sample_weight: View | None) -> tuple[_Array, _Array, bool, int]: ...
def box_cox(x: View, powers: _Array, centres: _Array, inverse: bool) -> _Array: ...
def cook_nachtsheim_weights(x: View, spread: float, draws: int, seed: int) -> _Array: ...
