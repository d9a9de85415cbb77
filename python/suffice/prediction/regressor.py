"""Regression on the scores of any reduction."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from suffice import _core
from suffice._data.estimator import unchanged_on_error
from suffice._data.inputs import Array, CensoredRows, Floats, Rows, read_numbers
from suffice._data.lazy import is_lazy
from suffice._runtime import params
from suffice.forward import OPG
from suffice.inverse import Censored
from suffice.prediction._base import ReducedModel
from suffice.prediction._blocks import fit_blocks, lazily, lazy_interval
from suffice.prediction._transformer import TrainingSet
from suffice.reduction.base import BaseReduction
from suffice.validation.folds import CV

_LOST_GRADIENT = 1e-8  # the share of its square that the default reduction may leave out
_MOST_GRADIENT_DIRECTIONS = 32


class ReducedRegressor(RegressorMixin, ReducedModel):  # type: ignore[misc]
    """Predicts y from the scores of a reduction, with prediction intervals.

    With no arguments it chooses the method, the dimension and the link by held-out loss. y may have
    several columns.

    Parameters
    ----------
    reduction : transformer, optional
        Anything with ``fit(X, y)`` and ``transform``: an estimator of this library, PLS, PCA or a
        pipeline. By default :class:`AutoReduction` searches for one. With any of this
        library's, X may be a raw frame with text and missing values.
        If ``dimension_`` is 0, the prediction is the mean of y. X may be
        SciPy sparse if the reduction takes that.
    link : {"auto", "linear", "surface", "network", "kernel"}
        The function of the scores. "auto" tries those that suit the numbers of rows and scores, and
        takes the best or an average.
    bandwidth : float or "auto"
        Of a surface, in standard deviations of each score. A number turns ``link="auto"`` into
        "surface".
    n_folds : int, "auto" or None
        Links are compared, and intervals calibrated, on rows held out from both the reduction and
        the link. "auto" takes 5 to 20 folds, more when rows are scarce; they stop once they have
        held out 2,000 rows. None skips the reduction's refits, and with them ``predict_interval``.
    cv : int, splitter or list of splits, optional
        The folds, in place of ``n_folds``. A splitter is given ``groups``.
    max_time : float, optional
        The seconds that the default search may take.
    progress : bool
        Show progress bars.
    random_state : int, RandomState or None
        Seeds the folds, the subsamples and the network.

    Attributes
    ----------
    link_losses_ : dict
        The held-out loss of each link that was tried, of a constant, and of the average. It is the
        squared error over the variance of y or, with offsets, the Poisson deviance.
    output_shape_ : tuple
        The shape of one row of y.

    Examples
    --------
    >>> from suffice import MAVE, ReducedRegressor, datasets
    >>> train = datasets.make_dataset("rational", 2000, random_state=0)
    >>> test = datasets.make_dataset("rational", 2000, random_state=1)
    >>> model = ReducedRegressor(MAVE(n_components=2)).fit(train.X, train.y)
    >>> lower, upper = model.predict_interval(test.X, level=0.9)
    >>> round(float(((lower < test.y) & (test.y < upper)).mean()), 1)
    0.9
    """

    _saved = ("output_shape_",)
    _LOSS = "loss"

    def __init__(
        self,
        reduction: Any = None,
        *,
        link: str = "auto",
        bandwidth: float | str = "auto",
        n_folds: int | str | None = "auto",
        cv: CV | None = None,
        max_time: float | None = None,
        progress: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.reduction = reduction
        self.link = link
        self.bandwidth = bandwidth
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
        *,
        offset: ArrayLike | None = None,
        gradients: ArrayLike | None = None,
    ) -> "ReducedRegressor":
        """Fit the reduction, and then the link on its scores.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            The predictors. They may be a raw table, with text, dates and missing values.
        y : array of shape (n_samples,) or (n_samples, n_targets)
            The response.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share one, such as the scans of a sample, are held out together.
        offset : array of shape (n_samples,), optional
            The log of each row's exposure. y is then a count with the mean
            ``exp(offset + link(scores))``, and the link is fitted by Poisson's likelihood.
        gradients : array of shape (n_samples, n_features) or (n_samples, n_targets, n_features)
            Optional: the known derivatives of y, in X's units. The default reduction is then
            :class:`OPG` on them. For one target, in up to 1,000 rows, the kernel fits them too.

        Returns
        -------
        self
            The fitted estimator.
        """
        if is_lazy(X):
            more = {"groups": groups, "offset": offset, "gradients": gradients}
            return fit_blocks(self, "numbers", X, y, sample_weight, **more)
        with unchanged_on_error(self):
            X, rows = self._read_training(X, y, sample_weight, groups)
            self._require_numbers(rows)
            count = (
                None
                if self.n_folds is None
                else params.count("n_folds", self.n_folds, 2, auto=True)
            )
            settings = self._settings(rows, None if count == _core.AUTOMATIC else count)
            training, template = self._training_set(X, rows.y, rows), self.reduction
            if offset is not None:
                settings = settings._replace(offset=_read_offset(offset, len(rows.y)))
                training = replace(training, y=_rates(rows.y, settings.offset))
            if gradients is not None:
                training = replace(training, gradients=self._read_gradients(gradients, rows))
                template = _spanning(training) if template is None else template
            scored, settings = self._reduce(template, training, rows, settings)
            if training.gradients is not None and training.gradients.ndim == 2:
                slopes = training.gradients @ self.reduction_.reconstruction_.T
                settings = settings._replace(gradients=slopes)
            intervals = count is not None or self.cv is not None
            if not intervals and not settings.folds:
                settings = settings._replace(refit=None)
            self._regression = self._fit_link(scored, settings).regression(
                scored, settings, intervals
            )
            self.output_shape_ = np.asarray(y).shape[1:]
        return self

    def predict(self, X: ArrayLike, offset: ArrayLike | None = None) -> Any:
        """The estimated mean of y.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.
        offset : array of shape (n_samples,), optional
            For a model that was fitted with offsets. Without them, the result is the rate.

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_targets)
            The predictions.
        """
        if is_lazy(X):
            return lazily(self, "predict", X, offset=offset)
        scores = self._new_scores(X)
        logs, means = self._new_offset(offset, len(scores)), self._link.predict(scores)
        return self._shaped(means if logs is None else means * np.exp(logs)[:, None])

    def predict_interval(
        self, X: ArrayLike, level: float = 0.9, offset: ArrayLike | None = None
    ) -> tuple[Any, Any]:
        """Bounds that hold a new y with probability about ``level``.

        They allow for the estimated directions, widen where the errors do, and follow their skew.
        If no y in training was negative, no bound is.

        Parameters
        ----------
        X : array or frame of shape (n_samples, n_features)
            New rows, with the columns that ``fit`` saw.
        level : float
            The probability, at most 0.999.
        offset : array of shape (n_samples,), optional
            For a model that was fitted with offsets. Without them, the result is the rate.

        Returns
        -------
        lower, upper : ndarray of shape (n_samples,) or (n_samples, n_targets)
            The bounds.
        """
        if is_lazy(X):
            return lazy_interval(self, X, level, offset)
        scores = self._new_scores(X)
        lower, upper = self._regression.predict_interval(
            scores, params.fraction("level", level), self._new_offset(offset, len(scores))
        )
        return self._shaped(lower), self._shaped(upper)

    @property
    def _link(self) -> _core.FittedLink:
        return self._regression.mean

    def _describe(self) -> list[str]:
        losses, lines = self.link_losses_, []
        if losses.get("constant", 0) > 0:
            share = (
                1
                - losses.get("average", losses.get(self.link_, losses["constant"]))
                / losses["constant"]
            )
            explained = "the Poisson deviance" if self._link.exponential else "the variance of y"
            lines.append(f"On held-out rows it explains {share:.1%} of {explained}.")
        if self._regression.n_errors:
            lines.append("Prediction intervals are calibrated on those rows' errors.")
        return lines

    def _predict_scores(self, scores: Array) -> Array:
        return self._shaped(self._link.predict(scores))

    def _shaped(self, values: Array) -> Array:
        return values.reshape(len(values), *self.output_shape_)

    def _require_numbers(self, rows: Rows) -> None:
        if rows.classes:
            raise ValueError(
                "ReducedRegressor needs a numeric y. For labels use ReducedClassifier."
            )
        if isinstance(rows, CensoredRows) or _looks_censored(rows.y, self.reduction):
            raise ValueError(
                "y holds times and events, and the mean of a censored time understates the "
                "lifetime. Use ReducedSurvival. If these are two ordinary responses, fit a "
                "ReducedRegressor to each."
            )

    def _read_gradients(self, gradients: ArrayLike, rows: Rows) -> Array:
        if not isinstance(self.reduction, BaseReduction | None):
            raise ValueError(
                f"gradients need a reduction of this library, not {type(self.reduction).__name__}."
            )
        values = np.asarray(gradients, dtype=np.float64)
        shape = (len(rows.y), int(np.prod(rows.y.shape[1:])), self.n_features_in_)
        if values.shape != shape and (shape[1] > 1 or values.shape != shape[::2]):
            raise ValueError(
                "gradients needs a derivative for each row, target and column of numbers in X: the "
                f"shape {shape if shape[1] > 1 else shape[::2]}. But it has {values.shape}."
            )
        _core.require_finite(values.reshape(len(values), -1), "gradients")
        return values.reshape(shape if shape[1] > 1 else shape[::2])

    def _new_offset(self, offset: ArrayLike | None, n_rows: int) -> Array | None:
        if offset is not None and not self._link.exponential:
            raise ValueError("This model was fitted without an offset, so it takes none.")
        return None if offset is None else _read_offset(offset, n_rows)

    def _write_sections(self, model: _core.Model) -> None:
        super()._write_sections(model)
        model.regression = self._regression

    def _read_sections(self, model: _core.Model) -> None:
        if model.regression is None:
            raise ValueError("it lacks the regression")
        super()._read_sections(model)
        self._regression = model.regression

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


def _looks_censored(y: Floats, reduction: Any) -> bool:
    """Whether y is a time and an event: by its values, or since the reduction takes it so."""
    if y.shape[1:] != (2,):
        return False
    binary = np.isin(y, (0, 1)).all(axis=0)
    return isinstance(reduction, Censored) or bool(binary.sum() == 1 and (y >= 0).all())


def _read_offset(offset: ArrayLike, n_rows: int) -> Array:
    values = read_numbers(offset, "offset")
    if values.shape not in ((n_rows,), (n_rows, 1)):
        raise ValueError(
            f"offset needs one value for each of {n_rows} rows, but has the shape {values.shape}."
        )
    _core.require_finite(values, "offset")
    if (np.abs(values) > 200).any():
        raise ValueError("offset is the log of an exposure, but exceeds 200. Pass log(exposure).")
    return values.ravel().astype(np.float64)


def _rates(counts: Floats, offset: Any) -> Array:
    if counts.size != len(offset) or (counts < 0).any():
        raise ValueError("With an offset, y must be one column of counts, none of them negative.")
    return np.asarray(counts.ravel() / np.exp(offset))


def _spanning(training: TrainingSet) -> OPG:
    """With exact gradients there is no noise to hide a direction, so even faint ones are kept."""
    values = np.maximum(training.fit(OPG(1)).eigenvalues_, 0)
    lost = np.cumsum(values[::-1])[::-1] > _LOST_GRADIENT * values.sum()
    return OPG(int(np.clip(lost.sum(), 1, _MOST_GRADIENT_DIRECTIONS)))
