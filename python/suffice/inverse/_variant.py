"""The base of the slicing estimators that share their subspace with a classical one."""

from suffice import _params
from suffice._inputs import Rows
from suffice.inverse._base import SlicedReduction
from suffice.inverse.sliced import SAVE, SIR, SIRII, DirectionalRegression

_CLASSICAL = {"sir": SIR, "save": SAVE, "dr": DirectionalRegression, "sir_ii": SIRII}


class VariantReduction(SlicedReduction):
    """``n_components="auto"`` and the asymptotic tests are those of the classical method."""

    _has_theory = False

    def _classical_form(self) -> str:
        return "dr"

    def _stand_in(self, rows: Rows) -> tuple[SlicedReduction, Rows] | None:
        classical = _params.choice("kind", self._classical_form(), _CLASSICAL)
        return classical(self.n_components, shrinkage=self.shrinkage), rows
