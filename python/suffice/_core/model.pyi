from enum import Enum
from os import PathLike
from typing import Any, TypeAlias

from suffice._core import (
    Encoder,
    FittedLink,
    Reduction,
    Regression,
    StreamState,
    Survival,
    TrainingRegion,
)
from suffice._data.inputs import Array, Floats, View

class Link(Enum):
    identity = 0
    logistic = 1
    exponential = 2
    mixture = 3

class LinearPredictor:
    link: Link
    def __init__(
        self, link: Link, centre: Array, coefficients: Array, intercepts: Array
    ) -> None: ...

def predict_linear(predictor: LinearPredictor, x: View) -> Array: ...

class Model:
    n_features: int
    linear: LinearPredictor | None
    reduction: Reduction
    feature_names: list[str]
    regression: Regression | None
    probabilities: FittedLink | None
    survival: Survival | None
    region: TrainingRegion | None
    classes: list[bool | int | float | str]
    stream: StreamState | None
    python: str
    encoding: Encoder | None
    def to_json(self) -> str: ...
    def set_reduction(self, reduction: Any) -> None: ...

def save(model: Model, path: str | PathLike[str]) -> None: ...
def load(path: str | PathLike[str]) -> Model: ...

_Rows: TypeAlias = View | dict[str, Any] | list[Any]

class Scorer:
    model: Model
    encoder: Encoder
    n_features: int
    n_components: int
    n_outputs: int
    def __init__(self, model: Model) -> None: ...
    def transform(self, x: _Rows, out: Floats | None) -> Floats: ...
    def predict(self, x: _Rows, out: Floats | None, flat: bool) -> Floats: ...
    def predict_survival(self, x: Any, times: Floats, /) -> Floats: ...
    def distance(self, x: Any, /) -> Floats: ...
    def predict_interval(self, x: _Rows, level: float, flat: bool) -> tuple[Floats, Floats]: ...
