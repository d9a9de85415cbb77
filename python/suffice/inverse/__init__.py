"""Inverse regression and the other methods that need only moments."""

from suffice.inverse.mean import OLS, PHD
from suffice.inverse.sliced import (
    SAVE,
    SIR,
    SIRII,
    CumulativeSlicing,
    DirectionalRegression,
    SIRAlpha,
)

__all__ = [
    "OLS",
    "PHD",
    "SAVE",
    "SIR",
    "SIRII",
    "CumulativeSlicing",
    "DirectionalRegression",
    "SIRAlpha",
]
