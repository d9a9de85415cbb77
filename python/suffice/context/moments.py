"""What the core's analysis of a moment method adds to a sample."""

from functools import cached_property

from suffice import _core
from suffice._data.inputs import Array
from suffice.context.sample import Sample
from suffice.reduction import Offers


class AnalysedSample(Sample):
    """A sample whose mean and whitening are those of the method's kernel, if it has one."""

    offers: Offers

    @cached_property
    def options(self) -> _core.MomentOptions:
        """Those of the kernel."""
        raise NotImplementedError

    @property
    def is_moment_fit(self) -> bool:
        """Whether `analysis` exists."""
        return self.offers.moments is not None

    @property
    def is_plain_moment_fit(self) -> bool:
        """Whether it is one without shrinkage."""
        return self.is_moment_fit and self.analysis.shrinkage == 0

    @property
    def has_theory(self) -> bool:
        """Whether it is one for which the classical asymptotic theory holds."""
        return self.is_plain_moment_fit and self.offers.classical

    @cached_property
    def analysis(self) -> _core.Analysis:
        """The moments, the kernel and its whole eigenbasis."""
        return _core.Analysis(self.options, self.rows)

    @cached_property
    def features(self) -> Array:
        """At each row, the functions of y whose moments with X are the method's evidence."""
        table = self.analysis.features()
        by_row = len(table) == len(self.weights) > self.analysis.n_slices
        return table if by_row else table[self.analysis.slice_of]

    @cached_property
    def mean(self) -> Array:
        return self.analysis.mean if self.is_moment_fit else super().mean

    @cached_property
    def centred(self) -> Array:
        return self.take(slice(None)) - self.mean if self.is_moment_fit else super().centred

    @cached_property
    def whitener(self) -> Array:
        return self.analysis.whitener if self.is_plain_moment_fit else super().whitener

    @cached_property
    def metric(self) -> Array:
        return self.analysis.covariances() if self.is_plain_moment_fit else super().metric
