"""The bases of the estimators that need the rows, and not only their moments."""

from copy import copy
from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import clone

from suffice import _params
from suffice._base import BaseReduction
from suffice._report import Report
from suffice.inverse._base import MomentReduction, Slices, read_slicing
from suffice.inverse.sliced import SIR


class RowReduction(BaseReduction):
    """A reduction that one call to the core fits."""

    def _dimension(self) -> int:
        return _params.count("n_components", self.n_components, auto=True)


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

    def _slicing(self) -> Slices:
        return read_slicing(self.n_slices, self.slicing)


class Wrapper(BaseReduction):
    """Applies another estimator in some way. An ``n_components`` of "auto" defers to its."""

    def __init__(self, estimator: Any = None, *, n_components: int | str = "auto") -> None:
        self.estimator = estimator
        self.n_components = n_components

    def summary(self) -> Report:
        """The dimension, the leading eigenvalues and the loadings, for printing or display."""
        resolved = copy(self)
        resolved.n_components = self._inner(BaseReduction).n_components
        return BaseReduction.summary(resolved)

    def _inner(self, kinds: Any = MomentReduction) -> Any:
        """A new copy of the estimator, with the dimension that applies."""
        if self.estimator is not None and not isinstance(self.estimator, kinds):
            raise TypeError(
                f"{type(self).__name__} needs a slicing method such as suffice.SIR() as its "
                f"estimator, but has {self.estimator!r}."
            )
        inner = SIR() if self.estimator is None else clone(self.estimator)
        if _params.count("n_components", self.n_components, auto=True) > 0:
            inner.n_components = self.n_components
        return inner

    def _describe(self) -> list[str]:
        return [f"Method: {self._inner(BaseReduction)!r}", *super()._describe()]
