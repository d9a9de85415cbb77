from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from suffice._core import MomentOptions, Units
from suffice._data.inputs import Array, Rows, View
from suffice._runtime.progress import Progress

class TailEvidence:
    statistic: Array
    tested: Array
    freedom: Array
    axes: Array

class Analysis:
    size: float
    rank: int
    shrinkage: float
    most_directions: int
    kernel: str
    alpha: float
    second_order: bool
    tests_means: bool
    n_slices: int
    contrasts: int
    slice_of: NDArray[np.int32]
    mean: Array
    whitener: Array
    eigenvalues: Array
    strengths: Array
    def __init__(self, options: MomentOptions, rows: Rows) -> None: ...
    def covariances(self) -> Array: ...
    def blocks(self) -> list[Array]: ...
    def axes(self, count: int) -> Array: ...
    def features(self) -> Array: ...
    def tail_tests(self, count: int) -> TailEvidence: ...
    def tail_null(self, tests: TailEvidence) -> tuple[Array, Array]: ...
    def reweighted(self, weights: Array, count: int) -> Array: ...
    def permute(
        self, hypotheses: int, count: int, seed: int, monitor: Progress
    ) -> tuple[Array, Array]: ...
    def bootstrap(self, directions: int, count: int, seed: int, monitor: Progress) -> Array: ...

def null_moments(
    scores: Array, units: Units, first: Array, second: Array
) -> tuple[float, float]: ...
def resample(
    count: int, seed: int, task: Callable[[int, int], None], monitor: Progress
) -> None: ...
def nested_agreement(resampled: Array, reference: Array, metric: Array) -> tuple[Array, Array]: ...
def lars_path(
    x: View, y: View, penalties: View | None, lasso: bool, alpha_min: float, max_steps: int
) -> tuple[Array, list[int], Array, list[int]]: ...
