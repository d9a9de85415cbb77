"""Semiparametric and efficient estimators."""

from suffice.semiparametric.efficient import EfficientScore
from suffice.semiparametric.equations import Semiparametric

__all__ = ["EfficientScore", "Semiparametric"]
