"""Forward methods, which regress y on an index of X and assume nothing about X's distribution."""

from suffice.forward.criteria import KernelDiscriminant, KullbackLeibler, SemiparametricLeastSquares
from suffice.forward.gradients import OPG, AverageDerivative, StructureAdaptive
from suffice.forward.mave import DMAVE, MAVE, SlicedRegression

__all__ = [
    "DMAVE",
    "MAVE",
    "OPG",
    "AverageDerivative",
    "KernelDiscriminant",
    "KullbackLeibler",
    "SemiparametricLeastSquares",
    "SlicedRegression",
    "StructureAdaptive",
]
