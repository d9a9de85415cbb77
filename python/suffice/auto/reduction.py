"""The estimator that picks a method and a dimension."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from suffice._data.blocks import Blocks
from suffice._data.estimator import check_features, copy_features, unchanged_on_error
from suffice._data.inputs import Array, Rows, read_matrix
from suffice._data.lazy import header, is_lazy, map_rows
from suffice._data.views import fitted_names
from suffice._data.weighted import rows_at
from suffice._runtime import params
from suffice._runtime.progress import showing_fit
from suffice._runtime.report import Report
from suffice._runtime.warnings import silenced
from suffice.auto._blocks import on_all_blocks
from suffice.auto._choice import Choice, Settings
from suffice.auto._explanation import (
    describe_choice,
    describe_sufficiency,
    gains_table,
    losses_by_dimension,
)
from suffice.auto._padding import padded
from suffice.auto._sample import compared_rows
from suffice.auto._search import choose
from suffice.auto.comparison import TARGETS, Comparison
from suffice.encoding import Encoder, encoded, fit_encoding
from suffice.network.reduction import MOST_COMPONENTS
from suffice.reduction import BaseReduction, Offers, Reduction
from suffice.validation import CV


class AutoReduction(BaseReduction):
    """Picks the method and the dimension whose scores best predict held-out rows.

    It fits a :class:`NetworkReduction`. If that finds at most four directions, methods that are
    more precise with few directions race it on the same folds, and clear losers drop out early.
    The winner is fitted to all rows, and ``summary()`` says what was chosen and why.

    y may be labels, numbers in one or more columns, or a censored time as a structured array. X
    may be wide or SciPy sparse, or a raw table with text and missing values.

    Parameters
    ----------
    n_components : int or "auto"
        If it is more than y turns out to need, principal components of the rest of X make up the
        number.
    target : {"central", "mean"}
        Whether the scores must carry the whole conditional distribution of y, or only its mean.
    max_components : int, optional
        The largest dimension that "auto" may choose. The most is 64.
    n_folds : int, optional
        By default a small table has five folds, and a large one as few as two.
    cv : splitter or list of splits, optional
        Your own folds, such as ``TimeSeriesSplit()``, in place of ``n_folds``.
    max_time : float, optional
        About how many seconds the search may take. The network then trains for fewer steps, and
        fewer methods race it, so the result depends on the machine's speed.
    progress : bool
        Show a progress bar.
    random_state : int, RandomState or None
        Seeds the folds and the methods.

    Attributes
    ----------
    encoder_ : Encoder or None
        What turns a raw X into numbers, whose columns are then those of ``components_``. It is None
        if X was clean numbers.
    best_estimator_ : estimator
        The winner, fitted to all rows. The attributes that all estimators share are its own.
    comparison_ : Comparison
        The losses of the methods that finished the race.
    dropped_ : list of str
        The methods that did not.
    cv_losses_ : ndarray
        The least held-out loss at 0, 1, ... directions, as a share of the loss without X.
    full_loss_ : float
        The same for a network on all of X, with no reduction.

    Examples
    --------
    >>> import suffice
    >>> data = suffice.datasets.make_dataset("y3", 1000, random_state=0)
    >>> auto = suffice.AutoReduction().fit(data.X, data.y)
    >>> auto.dimension_, suffice.subspace_distance(auto, data.basis) < 0.2
    (2, True)
    >>> suffice.AutoReduction(target="mean").fit(data.X, data.y).dimension_
    1
    """

    _saved = ("encoder_", "best_estimator_", "comparison_", "dropped_", "full_loss_")

    encoder_: Encoder | None
    best_estimator_: BaseReduction
    comparison_: Comparison
    dropped_: list[str]
    full_loss_: float

    def __init__(
        self,
        n_components: int | str = "auto",
        *,
        target: str = "central",
        max_components: int | None = None,
        n_folds: int | None = None,
        cv: CV | None = None,
        max_time: float | None = None,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.target = target
        self.max_components = max_components
        self.n_folds = n_folds
        self.cv = cv
        self.max_time = max_time
        self.progress = progress
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> "AutoReduction":
        """Encode X if it needs that, choose a method and a dimension, and fit them.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors. They may be a raw table, with text, dates and missing values.
        y : array of shape (n_samples,) or (n_samples, n_targets)
            Numbers, labels, or a censored time as a structured array.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share a label, such as a patient's, are not taken to be independent.

        Returns
        -------
        self
            The fitted estimator.
        """
        if is_lazy(X) and y is not None:
            blocks = Blocks(X, y, sample_weight, groups=groups)
            if blocks.sample_size(cv=self.cv) is None:
                return self.fit(**blocks.draw().columns)
        with unchanged_on_error(self):
            encoder, table = fit_encoding(X, y, sample_weight, groups, self.random_state)
            super().fit(table, y, sample_weight, groups)
            if encoder is not None:
                self.encoder_ = encoder
                check_features(self, header(X) if is_lazy(X) else X, reset=True)
        return self

    def transform(self, X: ArrayLike) -> Any:
        """The scores of X's rows, which are encoded as those in ``fit`` were. Lazy if X is.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.

        Returns
        -------
        ndarray of shape (n_samples, n_components_)
            The scores.
        """
        self._require_fitted()
        if self.encoder_ is None:
            return super().transform(X)
        if is_lazy(X):
            return map_rows(self._raw_scores, X, self.get_feature_names_out())
        return self._raw_scores(X)

    def reduce(self, rows: Rows, n_components: int | None, start: Array | None = None) -> Reduction:
        return self._reduction_of(choose(rows, self._settings(n_components)), rows, n_components)

    def offers(self) -> Offers:
        return Offers(
            target="mean" if self.target == "mean" else "central",
            takes="labels",
            chooses_dimension=True,
            sparse=True,
            censored=True,
            multi_output=True,
            cross_validates=True,
            randomised=True,
            winner=lambda fit: fit.details["best_estimator_"],
        )

    @property
    def cv_losses_(self) -> Array:
        return next(iter(losses_by_dimension(self.comparison_).values()))

    def summary(self) -> Report:
        """What was chosen and why, what each direction gains, the losses and the loadings.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        self._require_fitted()
        comparison, found = self.comparison_, self.best_estimator_.n_components_
        dimension = min(self.dimension_, found)
        lines = [*self._about_y(), *describe_choice(comparison, dimension, self.dropped_)]
        if dimension > 0:
            lines += describe_sufficiency(comparison.loss[0], self.full_loss_)
        if self.dimension_ > found:
            lines.append(
                f"Of the {self.dimension_} directions asked for, those after the first {found} are "
                "principal components of the rest of X, since more for y would fit noise."
            )
        elif self.n_components == "auto" and dimension == self.max_components:
            lines.append(f"max_components={dimension} ended the search, so there may be more.")
        methods = comparison._tables()[:1] if len(comparison.names) > 1 else []
        tables = [gains_table(comparison, dimension), *methods, *self._loading_tables()]
        return Report(type(self).__name__, lines, tables)

    def _raw_scores(self, X: ArrayLike) -> Array:
        return self.as_reduction().scores(read_matrix(encoded(self, X)))

    def _column_names(self) -> list[str]:
        return fitted_names(self.best_estimator_)

    def _listed_columns(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.components_.any(axis=0))

    def _settings(self, n_components: int | None) -> Settings:
        most = MOST_COMPONENTS if self.max_components is None else self.max_components
        most = params.count("max_components", most)
        folds = None if self.n_folds is None else params.count("n_folds", self.n_folds, 2)
        seconds = np.inf if self.max_time is None else params.number("max_time", self.max_time)
        if not seconds > 0:
            raise ValueError(f"max_time must be a positive number of seconds, but is {seconds}.")
        return Settings(
            target=params.choice("target", self.target, TARGETS),
            most=min(n_components or most, MOST_COMPONENTS),
            given=n_components is not None,
            cv=folds if self.cv is None else self.cv,
            max_time=seconds,
            seed=params.seed(self.random_state),
        )

    def _fit(self, rows: Rows) -> None:
        self._choose(rows, predicts=False)

    def _choose(self, rows: Rows, offset: Array | None = None, *, predicts: bool = True) -> Choice:
        """Fit, and return the evidence, from which a predictor goes on to choose its link."""
        given = self._dimension()
        settings = replace(self._settings(given), offset=offset, predicts=predicts)
        shown = params.flag("progress", self.progress)
        with showing_fit(type(self).__name__) if shown else nullcontext():
            choice = choose(rows, settings)
        self._store(self._reduction_of(choice, rows, given))
        copy_features(self, self.best_estimator_)
        suits = self.n_components_ == len(choice.fit.components)  # the network's link, if it won
        return choice if suits else choice._replace(network=None)

    def _fit_blocks(self, blocks: Blocks) -> None:
        if (size := blocks.sample_size(cv=self.cv)) is None:
            return super()._fit_blocks(blocks)
        given = self._dimension()
        settings = self._settings(given)
        sample = blocks.sample(size, settings.seed)
        choice = self._choose(sample, predicts=False)
        fit = on_all_blocks(blocks, sample, choice, settings)
        with silenced(Warning):
            return self._store(self._reduction_of(choice._replace(fit=fit), sample, given))

    def _works_on_blocks(self, sample: Rows) -> bool:
        return True

    def _reduction_of(self, choice: Choice, rows: Rows, given: int | None) -> Reduction:
        best, fit = choice.method, choice.fit
        best.n_features_in_ = len(fit.mean)
        with silenced(Warning):  # the held-out rows have judged it, converged or not
            best._store(replace(fit, dimension=len(fit.components)))
        if given is not None and given > len(fit.components):
            used = compared_rows(rows, "mean", 0)
            directions = padded(fit, rows if used is None else rows_at(rows, used), given)
            whole = Reduction.along(rows, directions, eigenvalues=fit.eigenvalues)
            whole.components[: len(fit.components)] = fit.components  # to the bit
            fit = whole
        details = {
            "encoder_": None,
            "best_estimator_": best,
            "comparison_": choice.comparison,
            "dropped_": choice.dropped,
            "full_loss_": choice.full_losses.get(next(iter(choice.comparison.losses)), np.nan),
        }
        return replace(fit, dimension=given or fit.dimension, details=details, notes=())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags
