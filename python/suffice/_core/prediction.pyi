from enum import Enum

from suffice._data.inputs import Array, Floats, Rows, View
from suffice._data.sparse import SparseColumns
from suffice._runtime.progress import Progress
from suffice.prediction._link import LinkSettings

class LinkKind(Enum):
    linear = 0
    surface = 1
    network = 2
    kernel = 3
    auto = 4

class FittedLink:
    seen_lower: Array
    seen_upper: Array
    exponential: bool
    members: list[tuple[LinkKind, float]]
    def predict(self, scores: View, /) -> Array: ...

class Regression:
    mean: FittedLink
    n_errors: int
    def predict_interval(
        self, scores: View, level: float, offset: Floats | None, /
    ) -> tuple[Array, Array]: ...

class Survival:
    risk: FittedLink
    def curves(self, scores: View, times: Floats, /) -> Array: ...

class TrainingRegion:
    def __init__(self, x: View | SparseColumns, weights: Floats | None, /) -> None: ...
    def distances(self, x: View, /) -> Array: ...

class LinkFit:
    link: FittedLink
    loss: float
    constant_loss: float
    rows: list[int]
    weights: Array
    predictions: Array
    candidates: list[tuple[LinkKind, float]]
    def __init__(self, rows: Rows, settings: LinkSettings, progress: Progress, /) -> None: ...
    def regression(self, rows: Rows, settings: LinkSettings, intervals: bool, /) -> Regression: ...
    def survival(self, rows: Rows, /) -> Survival: ...

class Smoothed:
    values: Array
    leave_one_out: Array
    gradients: Array
    bandwidth: Array
    surface: FittedLink

def martingale_residuals(y: Floats, weights: Floats | None, count: int, /) -> Array: ...
def smooth(rows: Rows, bandwidth: float, seed: int, /) -> Smoothed: ...
def fit_surface(rows: Rows, bandwidth: float, seed: int, tuning_rows: int, /) -> FittedLink: ...
