from collections.abc import Callable
from enum import Enum
from typing import Any

from suffice._core import Reduction, Target
from suffice._core.prediction import TrainingRegion
from suffice._core.validation import Units
from suffice._data.inputs import Array, Floats, Rows
from suffice._data.sparse import SparseColumns, WideRows
from suffice._runtime.progress import Progress
from suffice.inverse._base import Slices

class KrylovSeed(Enum):
    covariance = 0
    slices = 1
    ranks = 2

class Penalty(Enum):
    lasso = 0
    adaptive_lasso = 1
    scad = 2
    dantzig = 3

class Screening(Enum):
    sis = 0
    sirs = 1
    distance_correlation = 2

class KrylovOptions:
    def __init__(
        self, n_components: int, n_steps: int, max_steps: int, scale: bool, cv: int | list[Any], /
    ) -> None: ...

class KrylovFit(Reduction):
    n_steps: int
    losses: Array
    x_shares: Array
    y_shares: Array
    importance: Array
    coefficients: Array
    intercepts: Array
    def take_region(self) -> TrainingRegion: ...

class SparseOptions:
    def __init__(
        self,
        n_components: int,
        penalty: Penalty,
        alpha: float,
        forced: list[int],
        level: float,
        max_features: int,
        dantzig: Callable[[Array, Array, Array, float], tuple[Array, Array]],
        /,
    ) -> None: ...

class SparseFit(Reduction):
    selected: list[int]
    alpha: float
    path: tuple[Array, Array, list[int], int, Array]

class Screened:
    scores: Array
    size: float

def fit_krylov(
    rows: WideRows, options: KrylovOptions, seed: KrylovSeed, slicing: Slices, /
) -> KrylovFit: ...
def fit_alternating_inverse_regression(
    rows: WideRows, options: KrylovOptions, n_knots: int, max_iter: int, tol: float, /
) -> KrylovFit: ...
def fit_sparse_sir(rows: WideRows, options: SparseOptions, slicing: Slices, /) -> SparseFit: ...
def fit_sparse_mave(
    rows: WideRows, options: SparseOptions, target: Target, seed: int, /
) -> SparseFit: ...
def fit_sparse(
    refit: Callable[[list[int], Array, int], Any],
    rows: Rows,
    options: SparseOptions,
    seed: int,
    /,
) -> SparseFit: ...
def selection_frequencies(
    select: Callable[[Array], list[int] | None],
    units: Units,
    cols: int,
    count: int,
    fraction: float,
    seed: int,
    progress: Progress,
    /,
) -> Array: ...
def screen(rows: WideRows, method: Screening, /) -> Screened: ...
def reduction_onto(
    rows: WideRows, directions: Floats, eigenvalues: Floats, dimension: int, /
) -> Reduction: ...
def transform_sparse(x: SparseColumns, mean: Array, components: Array, /) -> Array: ...
