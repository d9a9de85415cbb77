"""Prediction from the scores of a reduction."""

from suffice.prediction.classifier import ReducedClassifier
from suffice.prediction.regressor import ReducedRegressor
from suffice.prediction.smoother import Smoothed, smooth
from suffice.prediction.survival import ReducedSurvival

__all__ = ["ReducedClassifier", "ReducedRegressor", "ReducedSurvival", "Smoothed", "smooth"]
