"""Displays in scikit-learn's style. They import matplotlib only when they draw."""

from suffice.plots.importance import ImportanceDisplay
from suffice.plots.loadings import LoadingsDisplay
from suffice.plots.matrix import ScatterMatrixDisplay
from suffice.plots.path import PathDisplay
from suffice.plots.spectrum import SpectrumDisplay
from suffice.plots.summary import SummaryDisplay
from suffice.plots.survival import SurvivalDisplay

__all__ = [
    "ImportanceDisplay",
    "LoadingsDisplay",
    "PathDisplay",
    "ScatterMatrixDisplay",
    "SpectrumDisplay",
    "SummaryDisplay",
    "SurvivalDisplay",
]
