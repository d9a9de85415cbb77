"""The base of the slicing estimators that share their subspace with a classical one."""

from suffice._data.inputs import Rows
from suffice._runtime import params
from suffice.inverse._base import SlicedReduction
from suffice.inverse.sliced import SAVE, SIR, SIRII, DirectionalRegression
from suffice.reduction.offers import Offers

_CLASSICAL = {"sir": SIR, "save": SAVE, "dr": DirectionalRegression, "sir_ii": SIRII}


class VariantReduction(SlicedReduction):
    """``n_components="auto"`` and the asymptotic tests are those of the classical method."""

    def offers(self) -> Offers:
        return super().offers().but(classical=False, proxy=self._proxy)

    def _classical_form(self) -> str:
        return "dr"

    def _proxy(self, rows: Rows) -> tuple[SlicedReduction, Rows]:
        classical = params.choice("kind", self._classical_form(), _CLASSICAL)
        return classical(self.n_components, shrinkage=self.shrinkage), rows
