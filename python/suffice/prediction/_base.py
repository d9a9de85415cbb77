"""What the predictors share: a reduction, and then a link on its scores."""

import math
from collections import Counter
from typing import Any, ClassVar, cast

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.estimator import Estimator, check_features
from suffice._data.inputs import Array, Rows
from suffice._data.lazy import is_lazy
from suffice._runtime import params
from suffice._runtime.progress import progress_bar
from suffice._runtime.report import Report, Table
from suffice._runtime.warnings import DependentRowsWarning, silenced
from suffice.auto import AutoReduction
from suffice.encoding import Encoder, encoded, fit_encoding
from suffice.prediction._blocks import lazily
from suffice.prediction._link import LinkSettings
from suffice.prediction._search import searched
from suffice.prediction._transformer import TrainingSet, scores_of, takes_sparse
from suffice.reduction.base import BaseReduction
from suffice.reduction.region import distances, fit_region
from suffice.validation import warn_of_dependent_rows
from suffice.validation.folds import CV, read_cv


class ReducedModel(Estimator):
    """A reduction followed by a link. A subclass reads y, and keeps what it needs of the fit.

    Attributes
    ----------
    encoder_ : Encoder or None
        What turned a raw table into numbers, if X needed that.
    reduction_ : transformer
        The fitted copy of ``reduction``, or the search. It takes the encoded columns.
    link_ : str
        Such as "kernel", or "network + linear" for an average.
    link_weights_ : dict
        The weight of each link in it.
    """

    _saved: ClassVar[tuple[str, ...]] = ("encoder_", "reduction_", "link_losses_")
    #: The name of the held-out loss, for the summary.
    _LOSS: ClassVar[str]

    reduction: Any
    link: str
    bandwidth: float | str
    cv: CV | None
    max_time: float | None
    progress: bool
    random_state: Any

    encoder_: Encoder | None
    reduction_: Any
    link_losses_: dict[str, float]
    _region: _core.TrainingRegion | None

    @property
    def link_weights_(self) -> dict[str, float]:
        weights: Counter[str] = Counter()
        for kind, weight in self._link.members:
            weights[kind.name] += weight  # type: ignore[assignment]
        return {name: round(weight, 12) for name, weight in weights.most_common()}

    @property
    def link_(self) -> str:
        return " + ".join(self.link_weights_)

    def out_of_range(self, X: ArrayLike) -> Any:
        """Whether a row has a score outside its range in training.

        A link extrapolates only a little beyond that range, and intervals there carry no promise.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.

        Returns
        -------
        ndarray of shape (n_samples,)
            True for such a row.
        """
        if is_lazy(X):
            return lazily(self, "out_of_range", X)
        scores = self._new_scores(X)
        outside = (scores < self._link.seen_lower) | (scores > self._link.seen_upper)
        return np.asarray(outside.any(axis=1))

    def distance(self, X: ArrayLike) -> Any:
        """How far each row lies from the training X, also in directions that the scores ignore.

        It is the root of the greater of Hotelling's T-squared and the Q residual, each over its
        usual value, from up to 20 principal components of the standardised columns. A row like the
        training rows has about 1. Take a limit from the distances of rows known to be sound.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.

        Returns
        -------
        ndarray of shape (n_samples,)
            The distances.
        """
        if is_lazy(X):
            return lazily(self, "distance", X)
        check_is_fitted(self)
        return distances(self._region, self._read_x(self._checked(X)))

    def summary(self) -> Report:
        """The reduction, the links that were tried with their held-out losses, and the loadings.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        check_is_fitted(self)
        weights, count = self.link_weights_, len(self._link.seen_lower)
        link = " + ".join(f"{weight:g} {name}" for name, weight in weights.items())
        lines = [
            f"Reduction: {type(self.reduction_).__name__}, from {self.n_features_in_} "
            f"column{'s' * (self.n_features_in_ != 1)} to {count} score{'s' * (count != 1)}",
            f"Link: {link if len(weights) > 1 else self.link_}",
            *self._describe(),
        ]
        if _is_constant(self.reduction_):
            lines[1] = "No direction stands out from noise, so the prediction is constant."
        rows = [(name, loss, weights.get(name, "")) for name, loss in self.link_losses_.items()]
        tables = [Table(f"Held-out {self._LOSS}", ["link", "loss", "weight"], rows)] * bool(rows)
        if isinstance(self.reduction_, BaseReduction):
            inner = self.reduction_.summary()
            lines, tables = [*lines, *inner.lines], [*tables, *inner.tables]
        return Report(type(self).__name__, lines, tables)

    @property
    def _link(self) -> _core.FittedLink:
        raise NotImplementedError

    def _describe(self) -> list[str]:
        """Further lines for the summary."""
        return []

    def _predict_scores(self, scores: Array) -> Array:
        """The link's outputs: means, probabilities or risks."""
        return self._link.predict(scores)

    def _encodes(self) -> bool:
        """Whether X may be a raw table. A transformer from elsewhere gets X as it was given."""
        return isinstance(self.reduction, BaseReduction | None)

    def _read_training(self, X: Any, y: Any, sample_weight: Any, groups: Any) -> tuple[Any, Rows]:
        """Fit ``encoder_``. Returns X as numbers, and the rows."""
        self.encoder_, table = None, X
        if self._encodes():
            self.encoder_, table = fit_encoding(X, y, sample_weight, groups, self.random_state)
        rows = self._read(table, y, sample_weight, groups)
        if self.encoder_ is not None:
            check_features(self, X, reset=True)
        return table, rows

    def _training_set(self, X: Any, y: Any, rows: Rows) -> TrainingSet:
        """For the reduction, which gets a frame as it was given, and a sparse X by rows."""
        own = (
            cast(Any, X).tocsr()
            if sparse.issparse(X)
            else X
            if isinstance(rows.x, tuple)
            else rows.x
        )
        return TrainingSet(own, y, rows.weights, rows.groups)

    def _settings(self, rows: Rows, folds: int | None = None) -> LinkSettings:
        """The checked parameters."""
        kind = params.choice("link", self.link, _core.LinkKind.__members__)
        bandwidth = params.bandwidth(self.bandwidth)
        if bandwidth and kind == _core.LinkKind.auto:
            kind = _core.LinkKind.surface
        # A fold's model has fewer rows than the final one, which matters when they are scarce.
        enough = min(max(math.ceil(40 * self.n_features_in_ / max(len(rows.y), 1)), 5), 20)
        cv = (folds or enough) if self.cv is None else read_cv(self.cv, rows)
        chosen = bool(folds) or self.cv is not None
        return LinkSettings(kind, bandwidth, params.seed(self.random_state), cv, chosen)

    def _reduce(
        self, template: Any, training: TrainingSet, rows: Rows, settings: LinkSettings
    ) -> tuple[Rows, LinkSettings]:
        """Fit ``reduction_``. Returns the rows with their scores for X, and how to refit it."""
        if template is None:
            template = AutoReduction(target="mean", random_state=self.random_state)
            template.set_params(max_time=self.max_time, progress=self.progress)
        if not (hasattr(template, "fit") and hasattr(template, "transform")):
            raise ValueError(f"reduction needs fit and transform, but is {template!r}.")
        warn_of_dependent_rows(rows)
        with silenced(DependentRowsWarning):
            fitted, settings = searched(template, training, rows, settings) or (
                training.fit(template),
                settings,
            )
        self.reduction_, self._region = fitted, fit_region(rows.x, rows.weights)
        scores = scores_of(fitted, training.X)
        method = fitted.best_estimator_ if isinstance(fitted, AutoReduction) else fitted
        # Principal components that make up a search's number owe nothing to y, and need no refit.
        padding = scores[:, :0] if method is fitted else scores[:, method.n_components_ :]

        def refit(number: int, weights: Array) -> Array | None:
            known = settings.refit
            own = known(number, weights) if known else training.scores_without(method, weights)
            return None if own is None else np.hstack([own, padding])

        return rows._replace(x=scores), settings._replace(
            refit=refit, constant=_is_constant(fitted)
        )

    def _fit_link(self, scored: Rows, settings: LinkSettings) -> _core.LinkFit:
        with progress_bar("Cross-fitting", params.flag("progress", self.progress)) as report:
            fit = _core.LinkFit(scored, settings, report)
        losses = {"constant": fit.constant_loss}
        for kind, loss in () if settings.constant else fit.candidates:
            losses[kind.name] = min(loss, losses.get(kind.name, math.inf))
        if len(fit.link.members) > 1:
            losses["average"] = fit.loss
        self.link_losses_ = {name: loss for name, loss in losses.items() if math.isfinite(loss)}
        return fit

    def _checked(self, X: ArrayLike) -> Any:
        """New rows, with the columns of the fit."""
        check_is_fitted(self)
        if self.encoder_ is not None:
            return encoded(self, X)
        view = self._read_x(X)
        check_features(self, X, reset=False)
        keep = sparse.issparse(X) or isinstance(view, tuple) or hasattr(self, "feature_names_in_")
        return X if keep else view

    def _new_scores(self, X: ArrayLike) -> Array:
        rows = self._checked(X)
        return scores_of(self.reduction_, rows)

    def _served(self) -> Any:
        return vars(self).get("reduction_")

    def _write_sections(self, model: _core.Model) -> None:
        model.region = self._region

    def _read_sections(self, model: _core.Model) -> None:
        self._region = model.region

    def __sklearn_is_fitted__(self) -> bool:
        return "reduction_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self.reduction is None or takes_sparse(self.reduction)
        tags.input_tags.allow_nan = tags.input_tags.string = self._encodes()
        tags.input_tags.categorical = self._encodes()
        tags.target_tags.required = True
        return tags


def _is_constant(reduction: Any) -> bool:
    return isinstance(reduction, BaseReduction) and reduction.dimension_ == 0
