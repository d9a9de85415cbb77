"""Every name that ``suffice`` exports and that needs scikit-learn."""

from suffice._base import NoDirectionWarning
from suffice._core import InsufficientDataError
from suffice.forward import (
    DMAVE,
    MAVE,
    OPG,
    AverageDerivative,
    KernelDiscriminant,
    KullbackLeibler,
    SemiparametricLeastSquares,
    SlicedRegression,
    StructureAdaptive,
)
from suffice.inverse import (
    OLS,
    PHD,
    SAVE,
    SIR,
    SIRII,
    CumulativeSlicing,
    DirectionalRegression,
    SIRAlpha,
)
from suffice.prediction import ReducedClassifier, ReducedRegressor, Smoothed, smooth
from suffice.subspace import principal_angles, subspace_distance

__all__ = [
    "DMAVE",
    "MAVE",
    "OLS",
    "OPG",
    "PHD",
    "SAVE",
    "SIR",
    "SIRII",
    "AverageDerivative",
    "CumulativeSlicing",
    "DirectionalRegression",
    "InsufficientDataError",
    "KernelDiscriminant",
    "KullbackLeibler",
    "NoDirectionWarning",
    "ReducedClassifier",
    "ReducedRegressor",
    "SIRAlpha",
    "SemiparametricLeastSquares",
    "SlicedRegression",
    "Smoothed",
    "StructureAdaptive",
    "principal_angles",
    "smooth",
    "subspace_distance",
]
