"""Inverse regression and the other methods that need only moments."""

from suffice.inverse.box_cox import BoxCox
from suffice.inverse.hybrid import Hybrid, SIRAlpha
from suffice.inverse.ire import IRE
from suffice.inverse.least_squares import ClusterOLS, QuadraticPHD
from suffice.inverse.likelihood import CORE, LAD, PFC
from suffice.inverse.mean import IHT, OLS, PHD
from suffice.inverse.nonelliptical import (
    CentralSolutionSpace,
    ContourProjection,
    cook_nachtsheim_weights,
)
from suffice.inverse.pairwise import (
    ContourRegression,
    Fourier,
    PairwiseDirectionalRegression,
    distance_correlation,
)
from suffice.inverse.parametric import CANCOR, CovK, MultivariateOLS, ParametricInverseRegression
from suffice.inverse.responses import Censored, Partial, VectorResponse
from suffice.inverse.sliced import (
    SAVE,
    SIR,
    SIRII,
    CumulativeSlicing,
    DirectionalRegression,
)
from suffice.inverse.smoothed import DiscretizationExpectation, KernelInverseRegression

__all__ = [
    "CANCOR",
    "CORE",
    "IHT",
    "IRE",
    "LAD",
    "OLS",
    "PFC",
    "PHD",
    "SAVE",
    "SIR",
    "SIRII",
    "BoxCox",
    "Censored",
    "CentralSolutionSpace",
    "ClusterOLS",
    "ContourProjection",
    "ContourRegression",
    "CovK",
    "CumulativeSlicing",
    "DirectionalRegression",
    "DiscretizationExpectation",
    "Fourier",
    "Hybrid",
    "KernelInverseRegression",
    "MultivariateOLS",
    "PairwiseDirectionalRegression",
    "ParametricInverseRegression",
    "Partial",
    "QuadraticPHD",
    "SIRAlpha",
    "VectorResponse",
    "cook_nachtsheim_weights",
    "distance_correlation",
]
