"""Formulas in the style of R."""

from suffice.formula.estimator import Formula

__all__ = ["Formula"]
