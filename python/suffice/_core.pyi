from collections.abc import Sequence
from enum import Enum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from suffice._inputs import Rows, View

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
        alpha: float,
    ) -> None: ...

class MomentResult(Reduction):
    slice_edges: _Array
    slice_sizes: _Array
    shrinkage: float
    unbalanced: bool

class MomentStream:
    rows: float
    def __init__(self, options: MomentOptions) -> None: ...
    def added(self, options: MomentOptions, rows: Rows) -> MomentStream: ...
    def merged(self, options: MomentOptions, other: MomentStream) -> MomentStream: ...
    def result(self) -> MomentResult: ...

def fit_moments(options: MomentOptions, rows: Rows) -> tuple[MomentStream, MomentResult]: ...
