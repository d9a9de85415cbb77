"""The estimators that maximise a normal likelihood of X given y."""

from typing import Any, ClassVar

from numpy.typing import ArrayLike

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.views import (
    shape_of,
)
from suffice._runtime import params
from suffice.inverse._base import SlicedReduction
from suffice.inverse._variant import VariantReduction
from suffice.inverse.parametric import ParametricInverseRegression, basis_settings
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, iterated


class LikelihoodReduction(VariantReduction):
    """A reduction that is a parameter of a model.

    Attributes
    ----------
    log_likelihood_ : float
        The maximum at ``dimension_``, with covariances divided by n.
    n_parameters_ : int
        The number of free parameters at ``dimension_``.
    aic_, bic_ : float
        Akaike's and Schwarz's criteria there. Lower is better.
    converged_ : bool
        Whether the iteration ended by itself.
    n_iter_ : int
        The steps that it took.
    """

    _saved: ClassVar[tuple[str, ...]] = (
        "log_likelihood_",
        "n_parameters_",
        "aic_",
        "bic_",
        "converged_",
        "n_iter_",
    )

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        criterion: str = "moments",
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
        shrinkage: float | str = 0.0,
    ) -> None:
        super().__init__(n_components, n_slices=n_slices, slicing=slicing, shrinkage=shrinkage)
        self.criterion = criterion

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(
                nested=False,
                moments=None,
                likelihoods=lambda rows, count: _core.likelihoods(self._options(None), rows, count),
            )
        )

    def _settings(self) -> dict[str, Any]:
        criteria = _core.Criterion.__members__
        return {"criterion": params.choice("criterion", self.criterion, criteria)}

    def _reduction_of(self, result: _core.MomentResult) -> Reduction:
        value, parameters, aic, bic = result.likelihood
        fit = super()._reduction_of(result)
        return iterated(result, self, **fit.details).adding(
            *fit.notes, log_likelihood_=value, n_parameters_=int(parameters), aic_=aic, bic_=bic
        )

    def _describe(self) -> list[str]:
        return [
            *super()._describe(),
            f"Log-likelihood: {self.log_likelihood_:.2f}, with {self.n_parameters_} parameters "
            f"(AIC {self.aic_:.2f}, BIC {self.bic_:.2f})",
        ]


class PFC(LikelihoodReduction):
    """Principal fitted components: X given y is normal, with a mean that is linear in a basis of y.

    With unstructured errors the directions are those of :class:`ParametricInverseRegression`. It is
    blind to symmetric links. `structure_test` compares the error structures.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    errors : "unstructured", "diagonal" or "isotropic"
        The covariance of X given y. The last two allow more columns than rows, and "isotropic"
        needs columns in the same units.
    basis : "polynomial", "spline" or "slices"
        The powers of y, B-splines with knots at its quantiles, or slice indicators. Powers suit a
        y with light tails.
    degree : int from 1 to 10
        Of the polynomial or spline.
    n_knots : int from 1 to 100
        The interior knots of the spline.
    criterion : "moments", "bic", "aic" or "likelihood_ratio"
        How ``n_components="auto"`` chooses. "moments" is the rule of the moment methods, which
        does not need normal X. "bic" and "aic" stop at their first minimum, and the tests are at
        level 0.05.
    n_slices : int or "auto"
        The number of slices, for ``basis="slices"``. A spline's knots are chosen among their edges.
    slicing : "balanced", "dr" or array of edges
        As in :class:`SIR`, for ``basis="slices"``. A spline's knots are chosen among the edges of
        these slices, of which "auto" makes eight to a piece.

    Attributes
    ----------
    inverse_model_ : list of ndarray
        What ``predict`` uses: the directions in which X given y has unit covariance, their mean in
        each slice, and each slice's share of the weight and mean y.

    References
    ----------
    Cook & Forzani (2008), Principal fitted components for dimension reduction in regression,
    Statistical Science 23. Adragni & Cook (2009), Sufficient dimension reduction and prediction in
    regression, Philosophical Transactions of the Royal Society A 367.

    Examples
    --------
    >>> from suffice import PFC, datasets
    >>> data = datasets.make_dataset("y1", 500, random_state=0)
    >>> pfc = PFC(criterion="bic").fit(data.X, data.y)
    >>> pfc.dimension_, pfc.predict(data.X).shape
    (1, (500,))
    """

    _KERNEL = "pfc"
    _saved: ClassVar[tuple[str, ...]] = ("inverse_model_",)
    shrinkage = 0.0

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        errors: str = "unstructured",
        basis: str = "polynomial",
        degree: int = 3,
        n_knots: int = 4,
        criterion: str = "moments",
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
    ) -> None:
        self.n_components = n_components
        self.errors = errors
        self.basis = basis
        self.degree = degree
        self.n_knots = n_knots
        self.criterion = criterion
        self.n_slices = n_slices
        self.slicing = slicing

    def predict(self, X: ArrayLike) -> Array:
        """The mean of y given X under the model, by inverse regression. y must have been numeric.

        It averages the mean y of each slice, with weights from the fitted density of the scores.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples,)
            The predictions.
        """
        rows = self._read_new(X)
        predictor = _core.inverse_predictor(self.inverse_model_, self.mean_)
        return _core.predict_linear(predictor, rows)[:, 0]

    def offers(self) -> Offers:
        offers = super().offers()
        if self.errors != "unstructured":
            return offers
        return SlicedReduction.offers(self).but(likelihoods=offers.likelihoods)

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        if len(self.inverse_model_[-1]):  # or else y held labels
            model.linear = _core.inverse_predictor(self.inverse_model_, self.mean_)

    def _settings(self) -> dict[str, Any]:
        return {
            **super()._settings(),
            **basis_settings(self.basis, self.degree, self.n_knots),
            "errors": params.choice("errors", self.errors, _core.ErrorStructure.__members__),
        }

    def _reduction_of(self, result: _core.MomentResult) -> Reduction:
        model = list(result.inverse_model)
        return super()._reduction_of(result).adding(inverse_model_=model, shrinkage_=0.0)

    def _proxy(self, rows: Rows) -> tuple[SlicedReduction, Rows]:
        shared = {k: v for k, v in self.get_params().items() if k not in ("errors", "criterion")}
        wide = len(rows.y) <= 2 * shape_of(rows.x)[1]
        return ParametricInverseRegression(**shared, shrinkage=float(wide)), rows


class LAD(LikelihoodReduction):
    """Likelihood acquired directions: X is normal in each slice, with any mean and covariance.

    It sees what :class:`DirectionalRegression` sees, and is efficient under its model. Each slice
    needs more rows than X has columns, unless there is shrinkage. It reports the eigenvalues of
    :class:`SAVE`.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    criterion : "moments", "bic", "aic" or "likelihood_ratio"
        How ``n_components="auto"`` chooses. "moments" is the rule of the moment methods, which does
        not need normal X. "bic" and "aic" stop at their first minimum, and the tests are at level
        0.05.
    n_slices : int or "auto"
        The number of slices of y. "auto" is 5. Labels, and a y with few values, get one slice for
        each.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Cook & Forzani (2009), Likelihood-based sufficient dimension reduction, JASA 104.

    Examples
    --------
    >>> from suffice import LAD, datasets
    >>> data = datasets.make_dataset("squares", 1000, random_state=0)
    >>> LAD(criterion="bic").fit(data.X, data.y).dimension_
    2
    """

    _KERNEL = "lad"


class CORE(LikelihoodReduction):
    """Covariance reduction: the directions that hold all differences among group covariances.

    It is :class:`LAD` with the group means left free.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" estimates it, and may find 0.
    criterion : "moments", "bic", "aic" or "likelihood_ratio"
        How ``n_components="auto"`` chooses. "moments" is the rule of the moment methods, which does
        not need normal X. "bic" and "aic" stop at their first minimum, and the tests are at level
        0.05.
    n_slices : int or "auto"
        The number of slices of y. "auto" is 5. Labels, and a y with few values, get one slice for
        each.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.
    shrinkage : float from 0 to 1, or "auto"
        Moves the correlation matrix of X towards the identity, which also allows more columns than
        rows. "auto" takes the OAS estimate.

    References
    ----------
    Cook & Forzani (2008), Covariance reducing models: an alternative to spectral modelling of
    covariance matrices, Biometrika 95.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import CORE
    >>> X, groups = np.random.default_rng(0).normal(size=(900, 4)), np.arange(900) % 3
    >>> X[:, 0] *= 1 + groups
    >>> CORE().fit(X, groups).dimension_
    1
    """

    _KERNEL = "core"

    def _classical_form(self) -> str:
        return "sir_ii"
