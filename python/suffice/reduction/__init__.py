"""The value in which every method ends, and the base of the estimators."""

from suffice._data.inputs import Rows
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction

__all__ = ["BaseReduction", "Offers", "Reduction", "Rows"]
