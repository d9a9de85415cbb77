"""How sure the directions are: intervals for loadings, and tests of predictors."""

from suffice.inference.coordinates import (
    CoordinateTest,
    Elimination,
    backward_elimination,
    coordinate_test,
)
from suffice.inference.intervals import Inference, WaldTest, infer
from suffice.inference.structure import StructureTest, structure_test

__all__ = [
    "CoordinateTest",
    "Elimination",
    "Inference",
    "StructureTest",
    "WaldTest",
    "backward_elimination",
    "coordinate_test",
    "infer",
    "structure_test",
]
