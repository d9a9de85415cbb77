"""Choosing among methods by their loss on held-out rows."""

from suffice.auto.comparison import Comparison, compare
from suffice.auto.reduction import AutoReduction

__all__ = ["AutoReduction", "Comparison", "compare"]
