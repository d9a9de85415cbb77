"""How many directions there are: sequential tests and selection criteria."""

from suffice.dimension.bura_yang import rank_test
from suffice.dimension.results import DimensionComparison, DimensionSelection, DimensionTest
from suffice.dimension.selection import select_dimension
from suffice.dimension.sequential import dimension_test

__all__ = [
    "DimensionComparison",
    "DimensionSelection",
    "DimensionTest",
    "dimension_test",
    "rank_test",
    "select_dimension",
]
