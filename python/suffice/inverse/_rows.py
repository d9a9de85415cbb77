"""The bases of the estimators that need the rows, and not only their moments."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice._runtime import params
from suffice.inverse._base import MomentReduction, Slices, offering_slices, read_slicing
from suffice.inverse.sliced import SIR
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers


class RowReduction(BaseReduction):
    """A reduction that one call to the core fits."""

    def offers(self) -> Offers:
        return Offers(chooses_dimension=True)


class SlicedRowReduction(RowReduction):
    """One that slices y."""

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
    ) -> None:
        self.n_components = n_components
        self.n_slices = n_slices
        self.slicing = slicing

    def offers(self) -> Offers:
        return offering_slices(self, super().offers())

    def _slicing(self) -> Slices:
        return read_slicing(self.n_slices, self.slicing)


class Wrapper(BaseReduction):
    """Applies another estimator in some way. An ``n_components`` of "auto" defers to its."""

    def __init__(self, estimator: Any = None, *, n_components: int | str = "auto") -> None:
        self.estimator = estimator
        self.n_components = n_components

    def offers(self) -> Offers:
        inner = self.estimator.offers() if isinstance(self.estimator, BaseReduction) else Offers()
        sliced = SIR().offers() if self.estimator is None else inner
        resliced = sliced.with_slices
        return Offers(
            chooses_dimension=True,
            target=inner.target,
            takes=inner.takes,
            with_slices=resliced and (lambda h: clone(self).set_params(estimator=resliced(h))),
        )

    def _dimension(self) -> int | None:
        given: int | None = self._inner(BaseReduction)._dimension()
        return given

    def _inner(self, kinds: Any = MomentReduction) -> Any:
        """A new copy of the estimator, with the dimension that applies."""
        if self.estimator is not None and not isinstance(self.estimator, kinds):
            raise TypeError(
                f"{type(self).__name__} needs a slicing method such as suffice.SIR() as its "
                f"estimator, but has {self.estimator!r}."
            )
        inner = SIR() if self.estimator is None else clone(self.estimator)
        if params.count("n_components", self.n_components, auto=True) > 0:
            inner.n_components = self.n_components
        return inner

    def _describe(self) -> list[str]:
        return [f"Method: {self._inner(BaseReduction)!r}", *super()._describe()]
