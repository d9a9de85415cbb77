"""Prediction from a few scores."""

from suffice.prediction.reduced import ReducedClassifier, ReducedRegressor
from suffice.prediction.smoother import Smoothed, smooth

__all__ = ["ReducedClassifier", "ReducedRegressor", "Smoothed", "smooth"]
