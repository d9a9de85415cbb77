"""The joint Box-Cox transformation."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.estimator import Estimator, check_features, unchanged_on_error
from suffice._data.inputs import Array, read_matrix, read_numbers
from suffice._runtime.warnings import warn


class BoxCox(OneToOneFeatureMixin, TransformerMixin, Estimator):  # type: ignore[misc]
    """Powers of positive columns that make them as nearly *jointly* normal as they can be.

    Column j becomes ``((x / centres_[j]) ** powers_[j] - 1) / powers_[j]``, or the logarithm of
    the ratio at power 0. Unlike a transformation of each column alone, this also straightens the
    relations among the columns, which is what the linearity condition asks for.

    Attributes
    ----------
    powers_ : ndarray of shape (n_features,)
        The maximum likelihood estimates, from -5 to 5. A column of one or two values keeps 1.
    centres_ : ndarray of shape (n_features,)
        The geometric means.
    converged_ : bool
        Whether the iteration ended by itself.
    n_iter_ : int
        The steps that it took.

    References
    ----------
    Andrews, Gnanadesikan & Warner (1971), Transformations of multivariate data, Biometrics 27.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import BoxCox
    >>> X = np.random.default_rng(0).lognormal(size=(5000, 3))
    >>> bool(np.abs(BoxCox().fit(X).powers_).max() < 0.05)
    True
    """

    _saved = ("powers_", "centres_", "converged_", "n_iter_")

    def fit(self, X: ArrayLike, y: Any = None, sample_weight: ArrayLike | None = None) -> "BoxCox":
        """Estimate the powers.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            Positive numbers.
        y : None
            Not used. Pipelines pass it.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.

        Returns
        -------
        self
            The fitted estimator.
        """
        with unchanged_on_error(self):
            values = read_matrix(X)
            check_features(self, X, reset=True)
            weights = (
                None if sample_weight is None else read_numbers(sample_weight, "sample_weight")
            )
            self.powers_, self.centres_, self.converged_, self.n_iter_ = _core.fit_box_cox(
                values, weights
            )
            if not self.converged_:
                warn("BoxCox had not converged.", ConvergenceWarning)
        return self

    def transform(self, X: ArrayLike) -> Array:
        """Raise the columns to their powers.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            Positive numbers.

        Returns
        -------
        ndarray of shape (n_samples, n_features)
            The transformed columns, in float64.
        """
        check_is_fitted(self)
        values = read_matrix(X)
        check_features(self, X, reset=False)
        return _core.box_cox(values, self.powers_, self.centres_, False)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """Undo ``transform``.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            Transformed columns.

        Returns
        -------
        ndarray of shape (n_samples, n_features)
            The original columns.
        """
        check_is_fitted(self)
        return _core.box_cox(read_matrix(X), self.powers_, self.centres_, True)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags
