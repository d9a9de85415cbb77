"""What a method declares about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from suffice import _core
from suffice._data.codes import Takes
from suffice._data.inputs import Array, Rows
from suffice.reduction.value import Reduction


class Sandwich(NamedTuple):
    """The basis whose pivot columns form the identity, and the covariance of its entries."""

    pivots: list[int]
    estimate: Array
    covariance: Array


@dataclass(frozen=True, kw_only=True)
class Offers:
    """What a method offers beyond its directions. The defaults are safe for any method.

    Tests, intervals, plots and searches read this, and guess nothing from a method's class.

    Parameters
    ----------
    target : {"central", "mean"}
        Whether the directions carry the whole distribution of y given X, or only its mean.
    takes : {"labels", "order", "numbers"}, optional
        The least that y must be. The default is "labels" for the central target and "numbers" for
        the mean. Integer class codes reach the first as classes, and an ordered categorical
        reaches the second as ranks.
    sufficient : bool
        The directions estimate the target's subspace. An envelope only contains it.
    supervised : bool
        They depend on y.
    assumes_linearity : bool
        They may be biased unless X is close to normal, as those of inverse methods are. Tests and
        intervals then check X, and if need be take a route that assumes nothing of it.
    shrinks : bool
        They are biased on purpose, by a penalty or by stopping early. Tests and intervals then
        come from a plain fit, if there are enough rows for one.
    chooses_dimension : bool
        ``reduce`` takes ``n_components=None``. If not, "auto" chooses by cross-validation.
    cross_validates : bool
        It then puts the held-out losses at 0, 1, ... directions in ``details["cv_losses_"]``.
    most_components : int, optional
        The most directions that it can give, if that is fewer than X's columns.
    nested : bool
        The first d directions of a fit are the fit at d, so one fit serves every dimension.
    takes_start : bool
        ``reduce`` makes use of its ``start``.
    converges : bool
        It iterates until it has solved its equations, so the result keeps no trace of the start.
    randomised : bool
        It draws random numbers, seeded by its parameter ``random_state``. If that is not an
        integer, tests and intervals set one, so that their refits agree.
    selects_columns : bool
        It leaves columns out, and ``support_`` says which it keeps.
    sparse, censored, multi_output : bool
        It takes a SciPy sparse X; a time and an event as y; several columns of y.
    within_levels : bool
        It reduces X given a categorical predictor, which is what ``groups`` then holds.
    winner : callable, optional
        For a search among methods. Of its Reduction: the fitted method that won.
    resampling : {"bootstrap", "perturbation"}
        How refits measure its error. A method that minimises a smoother's loss chases the repeated
        rows of a bootstrap sample, and needs its weights perturbed instead.
    resampling_fault : callable, optional
        Of the numbers of rows and columns: why refits would misstate the error, or None.
    for_refits : callable, optional
        Gives a quicker copy of the method, for refits at a known dimension. If the method
        converges or shrinks, they start near their solution.
    with_slices : callable, optional
        For a method that slices y. Of a count: a copy that takes so many slices.
    with_fixed_slices : callable, optional
        Of the rows and their Reduction: a copy whose slices keep these edges, whatever the weights.
    dimension_tests : callable, optional
        Of the rows and a count: the chi-square tests of d = 0, 1, ... below the count, as three
        rows. They hold the statistics, their degrees of freedom, and the statistics corrected for
        small samples.
    coordinate_test : callable, optional
        Of the rows, the columns kept, and the dimension or None: the same three numbers for the
        test that the other columns are idle.
    covariance : callable, optional
        Of the rows and their Reduction: the pivot columns, the basis in which those form the
        identity, and the covariance of its entries.
    likelihood_ratio : callable, optional
        Of the rows and some single indices: -2 log of the empirical likelihood ratio of each.
    likelihoods : callable, optional
        Of the rows and a count: for d = 0, 1, ..., the log-likelihood, the number of parameters
        and the sample size.
    proxy : callable, optional
        Of the rows: a method with the same subspace whose tests serve for this one, and the rows
        to give it.
    moments : callable, optional
        For the library's moment methods, whose directions are the eigenvectors of one kernel. Of
        the rows and their Reduction, if there is one yet: the core's options for that kernel.
    classical : bool
        The asymptotic theory of the classical kernels covers that kernel.
    """

    target: Literal["central", "mean"] = "central"
    takes: Takes | None = None
    sufficient: bool = True
    supervised: bool = True
    assumes_linearity: bool = True
    shrinks: bool = False
    chooses_dimension: bool = False
    cross_validates: bool = False
    most_components: int | None = None
    nested: bool = False
    takes_start: bool = False
    converges: bool = False
    randomised: bool = False
    selects_columns: bool = False
    sparse: bool = False
    censored: bool = False
    multi_output: bool = False
    within_levels: bool = False
    winner: Callable[[Reduction], Any] | None = None
    resampling: Literal["bootstrap", "perturbation"] = "bootstrap"
    resampling_fault: Callable[[int, int], str | None] | None = None
    for_refits: Callable[[], Any] | None = None
    with_slices: Callable[[int], Any] | None = None
    with_fixed_slices: Callable[[Rows, Reduction], Any] | None = None
    dimension_tests: Callable[[Rows, int], Array] | None = None
    coordinate_test: Callable[[Rows, list[int], int | None], tuple[float, ...]] | None = None
    covariance: Callable[[Rows, Reduction], Sandwich] | None = None
    likelihood_ratio: Callable[[Rows, Array], Array] | None = None
    likelihoods: Callable[[Rows, int], Any] | None = None
    proxy: Callable[[Rows], tuple[Any, Rows]] | None = None
    moments: Callable[[Rows, Reduction | None], _core.MomentOptions] | None = None
    classical: bool = False

    def but(self, **changes: Any) -> "Offers":
        """A copy with some fields changed.

        Parameters
        ----------
        **changes : dict
            The new values, by the names of their fields.

        Returns
        -------
        Offers
            The copy.
        """
        return Offers(**{**vars(self), **changes})
