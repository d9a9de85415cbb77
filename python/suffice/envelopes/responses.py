"""Envelopes of the responses in a multivariate linear regression."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import MultiOutputMixin, RegressorMixin

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.views import (
    fitted_names,
)
from suffice._runtime import params
from suffice._runtime.warnings import NoDirectionWarning, warn
from suffice.envelopes._base import BaseEnvelope
from suffice.validation import CV


class ResponseEnvelope(MultiOutputMixin, RegressorMixin, BaseEnvelope):  # type: ignore[misc]
    """Linear regression of several responses, of which only some combinations depend on X.

    The envelope is the smallest subspace of y that holds the coefficients and is uncorrelated with
    the rest, given X. Setting the rest aside can shrink the standard errors many times over.

    Parameters
    ----------
    n_components : int or "auto"
        The envelope's dimension. 0 gives coefficients of 0, and the full one least squares.
    criterion : {"auto", "bic", "aic", "lrt", "cv"}
        How the dimension is chosen: by BIC, AIC, likelihood ratio tests against the ordinary fit,
        or cross-validation. "auto" is BIC with a guard: each dimension must also gain more than
        the best of the remaining directions would by chance.
    max_components : int or "auto"
        The largest dimension that it may choose.
    level : float
        The level of the likelihood ratio tests.
    cv : int, scikit-learn splitter or list of (train, test) rows
        The folds of that criterion. A number of folds keeps groups and copies together.
    scale : bool
        Standardise the enveloped columns. An envelope depends on their units, so use this unless
        they share one. Results are in the data's units either way.
    random_state : int, NumPy generator or None
        For the folds. Nothing else is random.

    Attributes
    ----------
    dimension_ : int
        ``n_components``, or its estimate, which may be 0.
    n_components_ : int
        ``max(1, dimension_)``.
    components_ : ndarray of shape (n_components_, n_targets)
        The combinations of y that X affects, as unit rows; orthogonal unless ``scale`` is set.
    rank_ : int
        The number of responses that are neither constant nor explained by earlier ones. The others
        have loading 0, and are predicted from those.

    References
    ----------
    Cook, Li & Chiaromonte (2010), Envelope models for parsimonious and efficient multivariate
    linear regression, Statistica Sinica 20.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import ResponseEnvelope
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 1))
    >>> Y = X * [1, -1] + rng.normal(size=(200, 2)) + rng.normal(0, 10, (200, 1))
    >>> fit = ResponseEnvelope().fit(X, Y)
    >>> fit.dimension_, bool(fit.standard_error_ratios_.min() > 10)
    (1, True)
    """

    _saved = ("components_", "dimension_", "rank_")
    _MODEL = _core.EnvelopeModel.response
    _RESAMPLED = "residuals"
    _HIDES_WEAK_SIGNALS = False

    def predict(self, X: ArrayLike) -> Array:
        """The fitted mean of y.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples, n_targets)
            The predictions. They are flat if y was.
        """
        return self._predict(X)

    @property
    def n_components_(self) -> int:
        return len(self.components_)

    def _fit(self, rows: Rows) -> None:
        fit = self._solve(rows, self._dimension())
        self.components_, self.dimension_, self.rank_ = fit.components, fit.dimension, fit.rank
        self.__dict__.update(fit.details)
        for note in fit.notes:
            warn(str(note), type(note))
        if self.dimension_ == 0 and self.n_components != 0:
            warn(
                f"{type(self).__name__} found no combination of y that the predictors affect, so "
                "dimension_ is 0 and so are their coefficients.",
                NoDirectionWarning,
            )


class PartialEnvelope(ResponseEnvelope):
    """A response envelope for some predictors only, with the others as covariates.

    It can be much smaller than the envelope for all the predictors, and so gain more. ``coef_``
    covers every column of X.

    Parameters
    ----------
    n_components : int or "auto"
        The envelope's dimension. 0 gives coefficients of 0, and the full one least squares.
    features : int, str, or a list or mask of them
        The columns of interest, by position or name.
    criterion : {"auto", "bic", "aic", "lrt", "cv"}
        How the dimension is chosen: by BIC, AIC, likelihood ratio tests against the ordinary fit,
        or cross-validation. "auto" is BIC with a guard: each dimension must also gain more than
        the best of the remaining directions would by chance.
    max_components : int or "auto"
        The largest dimension that it may choose.
    level : float
        The level of the likelihood ratio tests.
    cv : int, scikit-learn splitter or list of (train, test) rows
        The folds of that criterion. A number of folds keeps groups and copies together.
    scale : bool
        Standardise the enveloped columns. An envelope depends on their units, so use this unless
        they share one. Results are in the data's units either way.
    random_state : int, NumPy generator or None
        For the folds. Nothing else is random.

    References
    ----------
    Su & Cook (2011), Partial envelopes for efficient estimation in multivariate linear regression,
    Biometrika 98.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import PartialEnvelope
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 2))
    >>> Y = X @ [[1, -1], [2, 3]] + rng.normal(size=(200, 2)) + rng.normal(0, 10, (200, 1))
    >>> PartialEnvelope(features=[0]).fit(X, Y).dimension_
    1
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        features: Any = 0,
        criterion: str = "auto",
        max_components: int | str = "auto",
        level: float = 0.01,
        cv: CV = 5,
        scale: bool = False,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            n_components,
            criterion=criterion,
            max_components=max_components,
            level=level,
            cv=cv,
            scale=scale,
            random_state=random_state,
        )
        self.features = features

    def _options(self, rows: Rows, n_components: int | None) -> _core.EnvelopeOptions:
        options = super()._options(rows, n_components)
        options.features = params.columns("features", self.features, fitted_names(self))
        if not options.features:
            raise ValueError("features must hold at least one column of X.")
        return options
