"""Reduction by a small network, for many directions, many columns and any y."""

from suffice.network.reduction import NetworkReduction

__all__ = ["NetworkReduction"]
