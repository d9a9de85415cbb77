"""Whether a fit can be trusted."""

from suffice.diagnostics.conditions import Condition, ConditionCheck, check_conditions

__all__ = ["Condition", "ConditionCheck", "check_conditions"]
