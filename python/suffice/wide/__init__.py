"""More columns than rows: Krylov estimators, sparse estimators and screening."""

from suffice.wide.frequencies import SelectionFrequencies, selection_frequencies
from suffice.wide.krylov import AlternatingInverseRegression, Krylov
from suffice.wide.screening import DCSIS, SIRS, SIS
from suffice.wide.sparse import Sparse, SparseMAVE, SparseSIR

__all__ = [
    "DCSIS",
    "SIRS",
    "SIS",
    "AlternatingInverseRegression",
    "Krylov",
    "SelectionFrequencies",
    "Sparse",
    "SparseMAVE",
    "SparseSIR",
    "selection_frequencies",
]
