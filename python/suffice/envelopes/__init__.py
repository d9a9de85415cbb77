"""Envelopes: regressions that gain efficiency by setting aside immaterial variation."""

from suffice.envelopes.coefficients import Coefficients
from suffice.envelopes.predictors import (
    CoxEnvelope,
    LogisticEnvelope,
    PoissonEnvelope,
    PredictorEnvelope,
    SeparationWarning,
)
from suffice.envelopes.responses import PartialEnvelope, ResponseEnvelope

__all__ = [
    "Coefficients",
    "CoxEnvelope",
    "LogisticEnvelope",
    "PartialEnvelope",
    "PoissonEnvelope",
    "PredictorEnvelope",
    "ResponseEnvelope",
    "SeparationWarning",
]
