"""Semiparametric and efficient estimators."""

from suffice.semiparametric.efficient import EfficientScore
from suffice.semiparametric.equations import Semiparametric
from suffice.semiparametric.region import LikelihoodRegion, empirical_likelihood

__all__ = ["EfficientScore", "LikelihoodRegion", "Semiparametric", "empirical_likelihood"]
