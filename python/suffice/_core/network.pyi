from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice._core import FittedLink, Reduction

class NetworkLoss(Enum):
    mean = 0
    distribution = 1
    poisson = 2
    cox = 3

class HeldOutFit:
    train: NDArray[np.float64]
    test: NDArray[np.float64]
    outputs: NDArray[np.float64]
    directions: NDArray[np.float64]

class NetworkReductionFit(Reduction):
    losses: NDArray[np.float64]
    link: FittedLink
    full_loss: float
    held_out: list[HeldOutFit]
    principal_scores: int
    def predict(self, scores: ArrayLike) -> NDArray[np.float64]: ...

def fit_network_reduction(
    rows: Any,
    n_components: int,
    max_components: int,
    start: Any,
    loss: NetworkLoss,
    offset: Any,
    predicts: bool,
    cv: Any,
    effort: float,
    seed: int,
    progress: Callable[[int, int], None] | None,
) -> NetworkReductionFit: ...
