"""Whether a fit can be trusted."""

from suffice.diagnostics.conditions import check_conditions
from suffice.diagnostics.influence import Influence, influential_cases
from suffice.diagnostics.slices import SliceSensitivity, slice_sensitivity
from suffice.diagnostics.sufficiency import SufficiencyTest, sufficiency_test
from suffice.inverse.conditions import Condition, ConditionCheck

__all__ = [
    "Condition",
    "ConditionCheck",
    "Influence",
    "SliceSensitivity",
    "SufficiencyTest",
    "check_conditions",
    "influential_cases",
    "slice_sensitivity",
    "sufficiency_test",
]
