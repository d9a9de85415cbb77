"""How sure the directions are: intervals for loadings, and tests of predictors."""

from suffice.inference.coordinates import (
    CoordinateTest,
    Elimination,
    backward_elimination,
    coordinate_test,
)
from suffice.inference.intervals import Inference, infer

__all__ = [
    "CoordinateTest",
    "Elimination",
    "Inference",
    "backward_elimination",
    "coordinate_test",
    "infer",
]
