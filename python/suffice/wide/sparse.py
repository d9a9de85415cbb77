"""Reductions that use few of X's columns."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.sparse import for_core
from suffice._data.views import shape_of, take_columns
from suffice._runtime import params
from suffice.inverse._base import offering_slices, read_slicing
from suffice.inverse._rows import Wrapper
from suffice.reduction.base import BaseReduction
from suffice.reduction.offers import Offers
from suffice.reduction.value import Reduction, reduction_of
from suffice.wide._base import WideReduction, forced_columns
from suffice.wide._dantzig import solve_dantzig

_TARGETS = {"mean": _core.Target.mean, "central": _core.Target.central}
_FEW_COLUMNS = 10  # up to which a summary shows the zeros too


def _sparse_reduction(fit: _core.SparseFit) -> Reduction:
    alphas, criteria, features, n_scores, coefficients = fit.path
    support = np.zeros(len(fit.mean), dtype=bool)
    support[fit.selected] = True
    return reduction_of(
        fit,
        support_=support,
        alpha_=fit.alpha,
        alphas_=alphas,
        path_criteria_=criteria,
        path_features_=np.array(features, dtype=np.int64),
        path_coefs_=coefficients.reshape(len(alphas), n_scores, len(features)),
    )


class _SparseReduction(BaseReduction):
    """What the estimators that select columns share.

    Attributes
    ----------
    support_ : ndarray of shape (n_features,)
        Whether each column is selected.
    alpha_ : float
        The knot at which they were.
    alphas_, path_criteria_ : ndarray of shape (n_alphas,)
        The penalties, falling, and the criterion at each. Lower is better; no columns score 0.
    path_features_ : ndarray of shape (n_entered,)
        The positions of the columns that are ever active, in order of entry.
    path_coefs_ : ndarray of shape (n_alphas, n_directions, n_entered)
        Their penalised coefficients, for standardised columns.
    """

    _saved = ("support_", "alpha_", "alphas_", "path_criteria_", "path_features_", "path_coefs_")
    penalty: str
    alpha: float | str
    force: Any
    level: float
    max_features: int | str

    def offers(self) -> Offers:
        return (
            super()
            .offers()
            .but(shrinks=True, selects_columns=True, resampling_fault=self._resampling_fault)
        )

    def get_support(self, indices: bool = False) -> NDArray[Any]:
        """The selected columns.

        Parameters
        ----------
        indices : bool
            Whether to return their positions, and not a mask.

        Returns
        -------
        ndarray
            The mask or the positions.
        """
        self._require_fitted()
        return np.flatnonzero(self.support_) if indices else self.support_

    def _sparse_options(self, rows: Rows, n_components: int | None) -> _core.SparseOptions:
        automatic = isinstance(self.alpha, str) and self.alpha == "auto"
        if not automatic and not params.number("alpha", self.alpha) >= 0:
            raise ValueError(f'alpha must be at least 0 or "auto", but is {self.alpha!r}.')
        return _core.SparseOptions(
            params.or_automatic(n_components),
            params.choice("penalty", self.penalty, _core.Penalty.__members__),
            _core.AUTOMATIC if automatic else float(self.alpha),
            forced_columns(self.force, rows),
            params.fraction("level", self.level),
            params.count("max_features", self.max_features, auto=True),
            solve_dantzig,
        )

    def _resampling_fault(self, n_rows: int, n_columns: int) -> str | None:
        return (
            f"{type(self).__name__} selects columns, after which a bootstrap gives no valid tests "
            "or intervals. Leave method unset to get them from rows that did not select."
        )

    def _describe(self) -> list[str]:
        how = "chosen" if self.alpha == "auto" else "as given"
        return [
            *super()._describe(),
            f"Selected: {self.support_.sum():,}",
            f"Penalty: {self.penalty}, alpha {self.alpha_:.3g} ({how})",
        ]

    def _listed_columns(self) -> NDArray[np.intp]:
        if self.n_features_in_ <= _FEW_COLUMNS:
            return super()._listed_columns()
        return np.flatnonzero(self.support_ | self.components_.any(axis=0))


class SparseSIR(_SparseReduction, WideReduction):
    """Sliced inverse regression on a few selected columns, among any number.

    Functions of y are regressed on the standardised columns along a penalised path, in which a
    column is in all directions or in none. At each knot, backward elimination by an information
    criterion drops the idle columns. The result is SIR on the best set. X may be SciPy sparse, and
    no p x p matrix is formed.

    y holds numbers or labels. A censored y has two columns, the observed time and 1 for an event or
    0 if it was censored, or is a structured array of a time and a boolean.

    Parameters
    ----------
    n_components : int or "auto"
        "auto" takes the criterion's choice, which may be 0; then nothing is selected. If it is
        given, at least that many columns are selected.
    penalty : {"adaptive_lasso", "lasso", "scad", "dantzig"}
        The penalty of the path. "dantzig" solves linear programmes, and is much the slowest.
    alpha : float or "auto"
        If given, the path ends there and every column then active is kept.
    force : column names, positions or a mask, optional
        Columns that are never penalised or dropped.
    level : float
        Roughly the share of the selected columns that are false. Raise it to select more.
    max_features : int or "auto"
        The most columns to select, forced ones included. "auto" is half the sample size.
    n_slices : int or "auto"
        The number of slices of y, as in :class:`SIR`. Below 40 rows, "auto" takes a slice for each
        4 rows.
    slicing : "balanced", "dr" or array of edges
        Where the slices' edges lie, as in :class:`SIR`.

    References
    ----------
    Lin, Zhao & Liu (2019), Sparse sliced inverse regression via lasso, JASA 114. Chen, Zou & Cook
    (2010), Coordinate-independent sparse sufficient dimension reduction and variable selection,
    Annals of Statistics 38.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SparseSIR
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 5000))
    >>> y = np.exp((X[:, 7] - X[:, 4000]) / 2) + 0.2 * rng.normal(size=200)
    >>> SparseSIR().fit(X, y).get_support(indices=True)
    array([   7, 4000])
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        penalty: str = "adaptive_lasso",
        alpha: float | str = "auto",
        force: Any = None,
        level: float = 0.05,
        max_features: int | str = "auto",
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
    ) -> None:
        self.n_components = n_components
        self.penalty = penalty
        self.alpha = alpha
        self.force = force
        self.level = level
        self.max_features = max_features
        self.n_slices = n_slices
        self.slicing = slicing

    def offers(self) -> Offers:
        return offering_slices(self, super().offers())

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        options = self._sparse_options(rows, n_components)
        slicing = read_slicing(self.n_slices, self.slicing)
        return _sparse_reduction(_core.fit_sparse_sir(for_core(rows), options, slicing))


class SparseMAVE(_SparseReduction, WideReduction):
    """MAVE on a few selected columns, among any number.

    Unlike :class:`SparseSIR` it sees symmetric links, and needs no condition on the distribution of
    X. It starts from the columns of largest distance correlation, and then takes penalised steps
    that can bring in any column. X may be SciPy sparse, and y labels or censored times.

    Parameters
    ----------
    n_components : int or "auto"
        "auto" takes the criterion's choice, which may be 0; then nothing is selected. If it is
        given, at least that many columns are selected.
    penalty : {"adaptive_lasso", "lasso", "scad", "dantzig"}
        The penalty of the path. "dantzig" solves linear programmes, and is much the slowest.
    alpha : float or "auto"
        If given, the path ends there and every column then active is kept.
    force : column names, positions or a mask, optional
        Columns that are never penalised or dropped.
    level : float
        Roughly the share of the selected columns that are false. Raise it to select more.
    max_features : int or "auto"
        The most columns to select, forced ones included. "auto" is half the sample size.
    target : {"mean", "central"}
        What the directions must retain of y: its mean, or its whole distribution. Labels and
        censored times always get "central".
    random_state : int, RandomState or None
        For MAVE's subsamples of a large problem.

    References
    ----------
    Wang & Yin (2008), A nonlinear multi-dimensional variable selection method for high dimensional
    data: sparse MAVE, Computational Statistics & Data Analysis 52.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import SparseMAVE
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 500))
    >>> y = (X[:, 3] + X[:, 8]) ** 2 + 0.5 * rng.normal(size=300)
    >>> SparseMAVE().fit(X, y).get_support(indices=True)
    array([3, 8])
    """

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        penalty: str = "adaptive_lasso",
        alpha: float | str = "auto",
        force: Any = None,
        level: float = 0.05,
        max_features: int | str = "auto",
        target: str = "mean",
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.penalty = penalty
        self.alpha = alpha
        self.force = force
        self.level = level
        self.max_features = max_features
        self.target = target
        self.random_state = random_state

    def offers(self) -> Offers:
        return super().offers().but(target=self.target, randomised=True)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        options = self._sparse_options(rows, n_components)
        target = params.choice("target", self.target, _TARGETS)
        seed = params.seed(self.random_state)
        return _sparse_reduction(_core.fit_sparse_mave(for_core(rows), options, target, seed))


class Sparse(_SparseReduction, Wrapper):
    """A sparse version of any reduction, for more rows than columns.

    The estimator's scores on all columns are regressed on X along a penalised path. The criterion
    weighs the loss of fit by the estimator's own sampling error, which refits with perturbed
    weights measure. The result is the estimator on the selected columns. For wide X, put a
    screening selector before it in a pipeline.

    Parameters
    ----------
    estimator : estimator, optional
        The reduction to make sparse. The default is ``SIR()``.
    n_components : int or "auto"
        "auto" takes the estimator's.
    penalty : {"adaptive_lasso", "lasso", "scad", "dantzig"}
        The penalty of the path. "dantzig" solves linear programmes, and is much the slowest.
    alpha : float or "auto"
        If given, the path ends there and every column then active is kept.
    force : column names, positions or a mask, optional
        Columns that are never penalised or dropped.
    level : float
        Roughly the share of the selected columns that are false. Raise it to select more.
    max_features : int or "auto"
        The most columns to select, forced ones included. "auto" is half the sample size.
    random_state : int, RandomState or None
        For the perturbations.

    References
    ----------
    Li (2007), Sparse sufficient dimension reduction, Biometrika 94. Bondell & Li (2009), Shrinkage
    inverse regression estimation for model-free variable selection, JRSS B 71.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import DirectionalRegression, Sparse
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(1000, 20))
    >>> y = X[:, 0] + X[:, 1] + X[:, 5] ** 2 + 0.3 * rng.normal(size=1000)
    >>> Sparse(DirectionalRegression(2)).fit(X, y).get_support(indices=True)
    array([0, 1, 5])
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_components: int | str = "auto",
        penalty: str = "adaptive_lasso",
        alpha: float | str = "auto",
        force: Any = None,
        level: float = 0.05,
        max_features: int | str = "auto",
        random_state: Any = 0,
    ) -> None:
        super().__init__(estimator, n_components=n_components)
        self.penalty = penalty
        self.alpha = alpha
        self.force = force
        self.level = level
        self.max_features = max_features
        self.random_state = random_state

    def offers(self) -> Offers:
        return super().offers().but(randomised=True)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        options, inner = self._sparse_options(rows, n_components), self._inner(BaseReduction)
        first: list[Array] = []

        def refit(columns: list[int], weights: Array, d: int) -> Reduction:
            part = rows._replace(weights=weights) if first else rows
            if len(columns) < shape_of(rows.x)[1]:
                part = part._replace(x=take_columns(rows.x, columns))
            begin = first[0][:, columns] if first else inner._start()
            fit: Reduction = inner._reduce(part, None if d == _core.AUTOMATIC else d, begin)
            first.append(fit.components)
            return fit

        seed = params.seed(self.random_state)
        return _sparse_reduction(_core.fit_sparse(refit, rows, options, seed))
