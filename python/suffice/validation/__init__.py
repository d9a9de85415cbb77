"""Independent units, folds, held-out losses, and the rule from losses to a dimension.

The core does the work; ``suffice/validation.hpp`` documents ``Units`` and ``DimensionRule``.
"""

from suffice._core import DimensionRule, MeanEstimate, Units
from suffice._core import units as units_of
from suffice.validation.dependence import (
    dependence_p_value,
    dependent_rows_warning,
    warn_of_dependent_rows,
)
from suffice.validation.folds import CV, Fold, folds_of, holdout_of, pool, read_cv
from suffice.validation.losses import Responses, held_out_losses, responses_of

__all__ = [
    "CV",
    "DimensionRule",
    "Fold",
    "MeanEstimate",
    "Responses",
    "Units",
    "dependence_p_value",
    "dependent_rows_warning",
    "folds_of",
    "held_out_losses",
    "holdout_of",
    "pool",
    "read_cv",
    "responses_of",
    "units_of",
    "warn_of_dependent_rows",
]
