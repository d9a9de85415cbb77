"""Reduction without inverting the covariance."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import r2_score
from sklearn.utils.metaestimators import available_if

from suffice import _core
from suffice._data.inputs import Array, CensoredRows, Rows
from suffice._data.sparse import for_core
from suffice._runtime import params
from suffice._runtime.report import Report, Table
from suffice.inverse._base import offering_slices, read_slicing
from suffice.reduction.offers import Offers
from suffice.reduction.region import distances
from suffice.reduction.value import Reduction, iterated, project, reduction_of
from suffice.validation import CV, read_cv
from suffice.wide._base import WideReduction


def _details(fit: _core.KrylovFit) -> dict[str, Any]:
    return {
        "n_steps_": fit.n_steps,
        "cv_losses_": fit.losses,
        "x_variance_ratio_": fit.x_shares,
        "y_variance_ratio_": fit.y_shares,
        "vip_": fit.importance,
        "_region_": fit.take_region(),
    }


def _predicts(estimator: "Krylov") -> bool:
    if estimator.seed != "covariance" or not np.size(vars(estimator).get("coef_", 1)):
        raise AttributeError(
            'Krylov predicts only a numeric y, with seed="covariance". For the rest, put it in '
            "ReducedRegressor or ReducedClassifier."
        )
    return True


class _KrylovReduction(WideReduction):
    _saved: ClassVar[tuple[str, ...]] = (
        "n_steps_",
        "cv_losses_",
        "x_variance_ratio_",
        "y_variance_ratio_",
        "vip_",
    )
    n_steps: int | str
    max_steps: int
    scale: bool
    n_folds: CV
    cv: CV | None
    _region_: _core.TrainingRegion | None

    def distance(self, X: ArrayLike) -> Array:
        """How far each row lies from the training X, also in directions that the scores ignore.

        It is the root of the greater of Hotelling's T-squared and the Q residual, each over its
        mean on the training rows, for the span of the first 20 weight vectors. A row like the
        training rows has about 1. Take a limit from the distances of rows known to be sound.

        Parameters
        ----------
        X : array, frame or sparse matrix of shape (n_samples, n_features)
            The rows to measure.

        Returns
        -------
        ndarray of shape (n_samples,)
            The distances.
        """
        x = self._read_new(X)
        return distances(self._region_, x)

    def summary(self) -> Report:
        """The dimension, what each step explains, and the loadings, for printing or display.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        report = super().summary()
        shares = np.cumsum([self.x_variance_ratio_, self.y_variance_ratio_], axis=1).T
        rows = [(k + 1, f"{of_x:.1%}", f"{of_y:.1%}") for k, (of_x, of_y) in enumerate(shares)]
        steps = [Table("Variance explained", ["steps", "of X", "of y"], rows)] if rows else []
        return Report(report.title, report.lines, [*steps, *report.tables])

    def _krylov_options(self, rows: Rows, n_components: int | None) -> _core.KrylovOptions:
        steps = params.count("n_steps", self.n_steps, auto=True)
        name, cv = ("n_folds", self.n_folds) if self.cv is None else ("cv", self.cv)
        used = n_components is None or steps == _core.AUTOMATIC or isinstance(cv, int)
        return _core.KrylovOptions(
            params.or_automatic(n_components),
            steps,
            params.count("max_steps", self.max_steps),
            params.flag("scale", self.scale),
            read_cv(cv, rows, name) if used else 2,
        )

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        model.region = self._region_

    def _read_sections(self, model: _core.Model) -> None:
        super()._read_sections(model)
        self._region_ = model.region

    def _describe(self) -> list[str]:
        steps = f"Steps: {self.n_steps_}"
        if len(self.cv_losses_):
            steps += f" (cross-validated; held-out R^2 {1 - self.cv_losses_[self.n_steps_]:.3f})"
        return [*super()._describe(), steps]


class Krylov(_KrylovReduction):
    """Seeded reduction: partial least squares, and its relatives for a nonlinear link.

    With S the covariance of X, the directions are inverse(S) N for a seed N, projected on the span
    of N, SN, SSN, ... It suits many correlated columns that each carry a little signal, as in
    spectra. X may be SciPy sparse, and no p x p matrix is formed.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions, which is the seed's number of columns. The number of PLS
        components is ``n_steps``. "auto" counts those that predict held-out rows better than
        chance.
    seed : {"covariance", "slices", "ranks"}
        - "covariance": cov(X, y), which gives PLS. y may have several columns.
        - "slices": the principal axes of the slice means, which gives partial inverse regression.
          It can find several directions.
        - "ranks": cov(X, rank of y), which gives distribution-weighted PLS. It resists outliers.

        Labels always get "slices". A censored y is a structured array of a time and a boolean; for
        the last two seeds it may also be two columns. It turns "covariance" into "ranks".
    n_steps : int or "auto"
        "auto" takes the least cross-validated error.
    max_steps : int
        The most that "auto" tries.
    scale : bool
        Give the columns unit variance first, as ``PLSRegression`` does.
    n_folds : int
        They are balanced on y, keep groups and copies together, and involve no randomness.
    cv : int, scikit-learn splitter or list of (train, test) rows, optional
        Folds to use in their place.
    n_slices : int or "auto"
        The number of slices of y, as in :class:`SIR`.
    slicing : "balanced", "dr" or array of edges
        "balanced" makes slices as equal in weight as ties allow, and "dr" reproduces those of R's
        dr. With edges, slice h holds ``edges[h - 1] < y <= edges[h]``.

    Attributes
    ----------
    n_steps_ : int
        The number of steps that were taken.
    cv_losses_ : ndarray
        The held-out error after 0, 1, ... steps, as a share of the first. Empty if ``n_steps`` is
        given.
    x_variance_ratio_, y_variance_ratio_ : ndarray of shape (n_steps_,)
        The share of the variance that each step explains on the training rows: of X, standardised
        if ``scale``; and of y or, for the other seeds, of the functions of y that are fitted.
    vip_ : ndarray of shape (n_features,)
        Variable importance in projection. Its mean square is 1, so a column above 1 matters more
        than most.
    coef_, intercept_ : ndarray of shapes (n_targets, n_features) and (n_targets,)
        For the covariance seed and a numeric y, ``X @ coef_.T + intercept_`` predicts y. Otherwise
        they are empty.

    References
    ----------
    Cook, Li & Chiaromonte (2007), Dimension reduction in regression without matrix inversion,
    Biometrika 94. Li, Cook & Tsai (2007), Partial inverse regression, Biometrika 94. Zhu & Zhu
    (2009), On distribution-weighted partial least squares with diverging number of highly
    correlated predictors, JRSS B 71.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import Krylov
    >>> rng = np.random.default_rng(0)
    >>> factors = rng.normal(size=(100, 3))
    >>> X = factors @ rng.normal(size=(3, 2000)) + rng.normal(size=(100, 2000))
    >>> fit = Krylov(seed="ranks").fit(X, np.exp(factors[:, 0]))
    >>> bool(abs(np.corrcoef(fit.transform(X)[:, 0], factors[:, 0])[0, 1]) > 0.95)
    True
    """

    _saved = ("coef_", "intercept_")

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        seed: str = "covariance",
        n_steps: int | str = "auto",
        max_steps: int = 50,
        scale: bool = True,
        n_folds: CV = 5,
        cv: CV | None = None,
        n_slices: int | str = "auto",
        slicing: str | ArrayLike = "balanced",
    ) -> None:
        self.n_components = n_components
        self.seed = seed
        self.n_steps = n_steps
        self.max_steps = max_steps
        self.scale = scale
        self.n_folds = n_folds
        self.cv = cv
        self.n_slices = n_slices
        self.slicing = slicing

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        seed = params.choice("seed", self.seed, _core.KrylovSeed.__members__)
        censored = isinstance(rows, CensoredRows) or seed != _core.KrylovSeed.covariance
        fit = _core.fit_krylov(
            for_core(rows, censored=censored),
            self._krylov_options(rows, n_components),
            seed,
            read_slicing(self.n_slices, self.slicing),
        )
        return reduction_of(fit, **_details(fit), coef_=fit.coefficients, intercept_=fit.intercepts)

    def offers(self) -> Offers:
        return offering_slices(self, super().offers()).but(multi_output=self.seed == "covariance")

    @available_if(_predicts)  # type: ignore[untyped-decorator]
    def predict(self, X: ArrayLike) -> Array:
        """The prediction of partial least squares, ``X @ coef_.T + intercept_``.

        Parameters
        ----------
        X : array, frame or sparse matrix of shape (n_samples, n_features)
            The predictors.

        Returns
        -------
        ndarray of shape (n_samples,) or, for several columns of y, (n_samples, n_targets)
            The predictions.
        """
        x = self._read_new(X)
        values = project(self.mean_, self.coef_, x) + self._prediction_at_mean()
        return np.asarray(values[:, 0] if len(self.coef_) == 1 else values)

    @available_if(_predicts)  # type: ignore[untyped-decorator]
    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of y's variance that :meth:`predict` explains.

        Parameters
        ----------
        X : array, frame or sparse matrix of shape (n_samples, n_features)
            The predictors.
        y : array of shape (n_samples,) or (n_samples, n_targets)
            The true values.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.

        Returns
        -------
        float
            R-squared.
        """
        return float(r2_score(y, self.predict(X), sample_weight=sample_weight))

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        if self.coef_.size:
            model.linear = _core.LinearPredictor(
                _core.Link.identity, self.mean_, self.coef_, self._prediction_at_mean()
            )

    def _prediction_at_mean(self) -> Array:
        return np.asarray(self.intercept_ + self.coef_ @ self.mean_)


class AlternatingInverseRegression(_KrylovReduction):
    """Alternates PLS of a transformation of y on X with a spline fit of the index on y.

    It learns the transformation that makes the link most nearly linear. X may be SciPy sparse, and
    no p x p matrix is formed. y may hold labels, or be censored as in :class:`SparseSIR`.

    Parameters
    ----------
    n_components : int or "auto"
        The number of directions. "auto" counts those that predict held-out rows better than chance.
    n_steps : int or "auto"
        The number of PLS steps. "auto" takes the least cross-validated error, and also ends the
        alternation as soon as that stops falling.
    max_steps : int
        The most that "auto" tries.
    scale : bool
        Give the columns unit variance first, as ``PLSRegression`` does.
    n_folds : int
        They are balanced on y, keep groups and copies together, and involve no randomness.
    cv : int, scikit-learn splitter or list of (train, test) rows, optional
        Folds to use in their place.
    n_knots : int
        The interior knots of the cubic spline, at quantiles of y.
    max_iter : int
        The most rounds of the alternation.
    tol : float
        On the change in the transformations, which have unit variance.

    Attributes
    ----------
    n_steps_ : int
        The number of PLS steps, for the last transformation.
    cv_losses_ : ndarray
        The held-out error after 0, 1, ... steps, as a share of the first. Empty if ``n_steps`` is
        given.
    x_variance_ratio_, y_variance_ratio_ : ndarray of shape (n_steps_,)
        The share of the variance of X, and of the transformed y, that each step explains.
    vip_ : ndarray of shape (n_features,)
        Variable importance in projection. A column above 1 matters more than most.
    n_iter_ : int
        The steps that it took.
    converged_ : bool
        Whether the iteration ended by itself.

    References
    ----------
    Zhu, Yin & Zhu (2010), Dimension reduction for correlated data: an alternating inverse
    regression, Journal of Computational and Graphical Statistics 19.

    Examples
    --------
    >>> import numpy as np
    >>> from suffice import AlternatingInverseRegression
    >>> rng = np.random.default_rng(0)
    >>> factors = rng.normal(size=(100, 3))
    >>> X = factors @ rng.normal(size=(3, 2000)) + rng.normal(size=(100, 2000))
    >>> AlternatingInverseRegression().fit(X, factors[:, 0] ** 3).dimension_
    1
    """

    _saved = ("converged_", "n_iter_")

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        n_steps: int | str = "auto",
        max_steps: int = 50,
        scale: bool = True,
        n_folds: CV = 5,
        cv: CV | None = None,
        n_knots: int = 3,
        max_iter: int = 100,
        tol: float = 1e-3,
    ) -> None:
        self.n_components = n_components
        self.n_steps = n_steps
        self.max_steps = max_steps
        self.scale = scale
        self.n_folds = n_folds
        self.cv = cv
        self.n_knots = n_knots
        self.max_iter = max_iter
        self.tol = tol

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        fit = _core.fit_alternating_inverse_regression(
            for_core(rows),
            self._krylov_options(rows, n_components),
            params.count("n_knots", self.n_knots, 0),
            params.count("max_iter", self.max_iter),
            params.fraction("tol", self.tol),
        )
        advice = 'Raise max_iter, or use n_steps="auto", which stops by held-out error.'
        return iterated(fit, self, advice, **_details(fit))
