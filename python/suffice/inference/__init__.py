"""How sure the directions are: intervals for loadings, and tests of predictors."""

from suffice.inference.contributions import contributions
from suffice.inference.coordinates import (
    CoordinateTest,
    Elimination,
    backward_elimination,
    coordinate_test,
)
from suffice.inference.importance import Importance, importance
from suffice.inference.intervals import infer
from suffice.inference.region import LikelihoodRegion, empirical_likelihood
from suffice.inference.structure import StructureTest, structure_test
from suffice.reduction.loadings import Inference, WaldTest

__all__ = [
    "CoordinateTest",
    "Elimination",
    "Importance",
    "Inference",
    "LikelihoodRegion",
    "StructureTest",
    "WaldTest",
    "backward_elimination",
    "contributions",
    "coordinate_test",
    "empirical_likelihood",
    "importance",
    "infer",
    "structure_test",
]
