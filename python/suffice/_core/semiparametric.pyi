from collections.abc import Sequence
from enum import Enum
from typing import Any

from suffice._core import ForwardFit, ForwardOptions
from suffice._data.inputs import Array, Rows, View
from suffice._runtime.progress import Progress

class Equation(Enum):
    sir = ...
    save = ...
    dr = ...
    phd = ...

class Centring(Enum):
    both = ...
    g = ...
    a = ...

class WorkingModel(Enum):
    auto = ...
    homoscedastic = ...
    heteroscedastic = ...

class RootStatus(Enum):
    solved = ...
    not_converged = ...
    singular = ...
    wrong_root = ...

class Loadings:
    pivots: list[int]
    estimate: Array
    covariance: Array

class SemiparametricFit:
    forward: ForwardFit
    loadings: Loadings
    root: RootStatus
    starts: int

def fit_semiparametric(
    rows: Rows,
    options: ForwardOptions,
    start: View | None,
    progress: Progress,
    pivots: Sequence[int],
    n_starts: int,
    parts: tuple[Any, ...],
    /,
) -> SemiparametricFit: ...
def semiparametric_likelihood(
    rows: Rows,
    directions: View,
    options: ForwardOptions,
    pivots: Sequence[int],
    n_starts: int,
    parts: tuple[Any, ...],
    /,
) -> Array: ...

fit_efficient_score = fit_semiparametric
efficient_score_likelihood = semiparametric_likelihood

def mave_loadings(rows: Rows, components: View, bandwidth: Sequence[float], /) -> Loadings: ...
