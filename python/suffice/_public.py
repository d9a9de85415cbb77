"""Every name that ``suffice`` exports and that needs scikit-learn."""

from suffice._base import NoDirectionWarning
from suffice._core import InsufficientDataError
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
from suffice.subspace import principal_angles, subspace_distance

__all__ = [
    "OLS",
    "PHD",
    "SAVE",
    "SIR",
    "SIRII",
    "CumulativeSlicing",
    "DirectionalRegression",
    "InsufficientDataError",
    "NoDirectionWarning",
    "SIRAlpha",
    "principal_angles",
    "subspace_distance",
]
