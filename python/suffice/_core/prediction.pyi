from collections.abc import Callable

from suffice._data.inputs import Array, Rows, View
from suffice._runtime.progress import Progress

class Surface:
    lower: Array
    upper: Array
    def predict(self, scores: View, /) -> Array: ...

class Regression:
    mean: Surface
    def predict_interval(self, scores: View, level: float, /) -> tuple[Array, Array]: ...

class SmootherOptions:
    constant: bool
    def __init__(self, bandwidth: float, constant: bool, seed: int, /) -> None: ...

class Smoothed:
    values: Array
    leave_one_out: Array
    gradients: Array
    bandwidth: Array
    surface: Surface

def smooth(rows: Rows, options: SmootherOptions, /) -> Smoothed: ...
def fit_classification(rows: Rows, options: SmootherOptions, /) -> Surface: ...
def fit_regression(
    rows: Rows,
    refit: Callable[[list[int]], Array | None] | None,
    folds: int,
    options: SmootherOptions,
    progress: Progress,
    /,
) -> Regression: ...
def fit_surface(rows: Rows, bandwidth: float, seed: int, tuning_rows: int, /) -> Surface: ...
