from collections.abc import Sequence
from enum import Enum
from typing import Any

from suffice._core import Reduction
from suffice._data.inputs import Array, Rows, View
from suffice._runtime.progress import Progress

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
        cv: Any,
        n_principal: int,
        /,
    ) -> None: ...

class ForwardFit:
    reduction: Reduction
    bandwidth: Array
    losses: Array
    average_derivative: Array
    n_principal: int

def fit_mave(
    rows: Rows,
    options: ForwardOptions,
    start: View | None,
    progress: Progress,
    target: TargetOptions,
    /,
) -> ForwardFit: ...
def fit_dmave(
    rows: Rows, options: ForwardOptions, start: View | None, progress: Progress, /
) -> ForwardFit: ...
def fit_sliced_regression(
    rows: Rows, options: ForwardOptions, start: View | None, progress: Progress, n_slices: int, /
) -> ForwardFit: ...
def fit_opg(
    rows: Rows,
    options: ForwardOptions,
    start: View | None,
    progress: Progress,
    target: TargetOptions,
    refined: bool,
    /,
) -> ForwardFit: ...
def fit_average_derivative(
    rows: Rows, options: ForwardOptions, start: View | None, progress: Progress, /
) -> ForwardFit: ...
def fit_structure_adaptive(
    rows: Rows, options: ForwardOptions, start: View | None, progress: Progress, /
) -> ForwardFit: ...
def fit_semiparametric_least_squares(
    rows: Rows, options: ForwardOptions, start: View | None, progress: Progress, /
) -> ForwardFit: ...
def fit_kullback_leibler(
    rows: Rows,
    options: ForwardOptions,
    start: View | None,
    progress: Progress,
    sequential: bool,
    /,
) -> ForwardFit: ...
def fit_kernel_discriminant(
    rows: Rows, options: ForwardOptions, start: View | None, progress: Progress, /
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
) -> tuple[Array, Array, float]: ...
def reduction_along(sample: Rows, directions: View, /) -> Reduction: ...
