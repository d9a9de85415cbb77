"""From a raw table to numbers."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from suffice import _core
from suffice._data.blocks import Blocks, Sample
from suffice._data.columns import Column
from suffice._data.estimator import Estimator, check_features, unchanged_on_error
from suffice._data.frames import default_names, read_frame
from suffice._data.inputs import Array, Rows, as_floats, check_indexes, read_rows
from suffice._data.lazy import is_lazy, map_rows
from suffice._data.tables import Input, TableReader
from suffice._data.views import fitted_names
from suffice._runtime import params
from suffice._runtime.report import Report, Table
from suffice.encoding import _categories, _numbers
from suffice.encoding._blocks import cross_fitted, encode_block
from suffice.encoding._means import add_means
from suffice.encoding._training import Plan, Training, check_lengths
from suffice.encoding.values import Value, compiled
from suffice.validation import CV

_SHOWN_VARIABLES = 200


class Encoder(TransformerMixin, Estimator):  # type: ignore[misc]
    """Turns a raw table into finite numbers, by steps that a model file holds and C++ replays.

    Numbers keep their units, with wild values bounded and missing ones filled. A category gives
    indicators of its common levels, and the means of y for the rest. A date gives its trend and
    cycles. Identifiers are left out. :meth:`summary` says what was done to each variable.

    The columns learnt from y are cross-fitted, so ``fit_transform(X, y)`` is not
    ``fit(X, y).transform(X)``: train on the first, in which no row has seen its own y.

    Parameters
    ----------
    min_count : int or "auto"
        A level with fewer rows is pooled with other rare levels and with new ones, and fewer
        missing values get no indicator. "auto" is 10, or a twentieth of the rows if that is less.
    max_levels : int
        The most indicators for one variable.
    straighten : bool
        Take the log of a very skewed column, if that predicts held-out rows better.
    leave_out : bool
        Leave out constant columns and identifiers. Text that says nothing is always left out.
    cv : int, splitter or list of splits
        The folds for whatever is learnt from y.
    random_state : int, generator or None
        Deals the folds.

    Attributes
    ----------
    variables_ : ndarray of int, one for each encoded column
        The position in X of the variable that the column came from.
    kinds_, notes_ : list of str, one for each variable
        What it was taken for, and what was done to it.
    encoding_ : object
        The steps, as the core holds them.

    Examples
    --------
    >>> import pandas as pd
    >>> frame = pd.DataFrame({"age": [30, None, 50, 40] * 10, "city": ["Oslo", "Rome"] * 20})
    >>> encoder = Encoder().fit(frame)
    >>> encoder.get_feature_names_out().tolist()
    ['age', 'age is missing', 'city=Rome']
    >>> encoder.transform(pd.DataFrame({"city": ["Rome", "Lima"], "age": [None, 35]})).tolist()
    [[40.0, 1.0, 1.0], [35.0, 0.0, 0.5]]
    """

    _saved = ("variables_", "kinds_", "notes_", "encoding_")

    def __init__(
        self,
        *,
        min_count: int | str = "auto",
        max_levels: int = 32,
        straighten: bool = True,
        leave_out: bool = True,
        cv: CV = 5,
        random_state: Any = 0,
    ) -> None:
        self.min_count = min_count
        self.max_levels = max_levels
        self.straighten = straighten
        self.leave_out = leave_out
        self.cv = cv
        self.random_state = random_state

    def fit(
        self,
        X: Any,
        y: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> "Encoder":
        """Learn how to encode each column.

        Parameters
        ----------
        X : frame or array of shape (n_samples, n_features)
            From pandas, polars or Arrow, with numbers, booleans, text, categories, dates and
            durations. None, NaN and "" are missing.
        y : array of shape (n_samples,) or (n_samples, n_targets), optional
            Numbers or labels. Without it, nothing is straightened and no means of y are added.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share one stay in one fold.

        Returns
        -------
        self
            The fitted estimator.
        """
        with unchanged_on_error(self):
            if is_lazy(X):
                self.fit_transform(X, y, sample_weight, groups)
            else:
                self._learn(X, y, sample_weight, groups)
        return self

    def fit_transform(
        self,
        X: Any,
        y: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Any:
        """Fit, and encode X with each row's means of y taken from the other folds.

        Parameters
        ----------
        X : frame or array of shape (n_samples, n_features)
            From pandas, polars or Arrow, with numbers, booleans, text, categories, dates and
            durations. None, NaN and "" are missing.
        y : array of shape (n_samples,) or (n_samples, n_targets), optional
            Numbers or labels. Without it, nothing is straightened and no means of y are added.
        sample_weight : array of shape (n_samples,), optional
            A whole number is the same as that many copies of the row.
        groups : array of shape (n_samples,), optional
            Rows that share one stay in one fold.

        Returns
        -------
        ndarray of shape (n_samples, n_columns)
            The encoded columns.
        """
        with unchanged_on_error(self):
            if not is_lazy(X):
                return self._encoded(*self._learn(X, y, sample_weight, groups))
            blocks = Blocks(X, y, sample_weight, groups=groups)
            size, seed = blocks.sample_size(cv=self.cv), params.seed(self.random_state)
            return self._learn_blocks(blocks, blocks.draw(size, seed, raw=True))

    def transform(self, X: Any) -> Any:
        """Encode new rows.

        Parameters
        ----------
        X : frame or array
            A frame's columns are found by name, in any order and among any others.

        Returns
        -------
        ndarray of shape (n_samples, n_columns)
            The encoded columns.
        """
        check_is_fitted(self)
        if is_lazy(X):
            return map_rows(partial(encode_block, self.encoding_), X, self.encoding_.names)
        frame = read_frame(X)
        if not frame.named or not hasattr(self, "feature_names_in_"):
            check_features(self, X, reset=False)
        return self.encoding_.transform(self._reader().read(frame))

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """The names of the encoded columns.

        Parameters
        ----------
        input_features : array of str, optional
            X's names. They must be those of the fit, if that had any.

        Returns
        -------
        ndarray of str
            One for each.
        """
        check_is_fitted(self)
        own, names = fitted_names(self), self.encoding_.names
        given = own if input_features is None else np.asarray(input_features, object).tolist()
        if hasattr(self, "feature_names_in_") and given != own:
            raise ValueError("input_features is not equal to feature_names_in_.")
        if len(given) != len(own):
            raise ValueError(f"input_features should have length equal to {len(own)}.")
        pairs = zip(names, self.variables_, strict=True)
        return np.array([name.replace(own[j], given[j], 1) for name, j in pairs], object)

    def summary(self) -> Report:
        """What each variable was taken for, and what was done to it.

        Returns
        -------
        Report
            It prints as text, and shows as tables in a notebook.
        """
        check_is_fitted(self)
        count = self.n_features_in_
        widths, names = np.bincount(self.variables_, minlength=count), fitted_names(self)
        # Of many variables, those to which nothing was done are the first to go unlisted.
        shown = sorted(sorted(range(count), key=lambda j: not self.notes_[j])[:_SHOWN_VARIABLES])
        rows = [(names[j], self.kinds_[j], widths[j], self.notes_[j] or "as given") for j in shown]
        part = f" ({len(shown)} of {count:,})" if len(shown) < count else ""
        header = ["variable", "kind", "columns", "encoding"]
        lines = [f"Variables: {count:,}, encoded as {len(self.variables_):,} columns"]
        return Report("Encoder", lines, [Table(f"Variables{part}", header, rows, prose=True)])

    def _learn(
        self, X: Any, y: Any, sample_weight: Any, groups: Any
    ) -> tuple[Training, dict[int, Array]]:
        """The rows, and the cross-fitted values of some encoded columns."""
        frame = read_frame(X)
        check_features(self, X, reset=True)
        check_indexes(X, y=y, sample_weight=sample_weight, groups=groups)
        rows = training_rows(frame.shape[0], y, sample_weight, groups)
        columns = [frame.column(j) for j in range(frame.shape[1])]
        training = Training(columns, rows, self.cv, params.seed(self.random_state))
        least: float = params.count("min_count", self.min_count, auto=True)
        if least == _core.AUTOMATIC:
            least = np.clip(training.size // 20, 1, 10)
        names = frame.names if frame.named else default_names(len(columns))
        only_fills = not (self.straighten or self.leave_out) and rows.weights is None
        block = frame.block() if only_fills else None
        clean = {} if block is None or block.dtype == bool else _numbers.plan_clean(names, block)
        plans = [
            clean.get(j) or self._plan(name, column, training, least)
            for j, (name, column) in enumerate(zip(names, columns, strict=True))
        ]
        _drop_repeated_flags(plans, columns)
        add_means(plans, columns, training)
        for j, plan in enumerate(plans):
            if not plan.columns and not plan.notes[0].startswith("left out"):
                plans[j] = Plan.left_out(
                    plan.name, plan.kind, "its levels are rare and say nothing"
                )
        parts = [(j, *item) for j, plan in enumerate(plans) for item in plan.columns.items()]
        if not parts:
            first = f"{names[0]!r} was {plans[0].notes[-1]}"
            raise ValueError(
                f"No column of X is of use, among {frame.shape[0]} sample(s): {first}."
            )
        variables, titles, values = zip(*parts, strict=True)
        self.encoding_ = compiled([plan.input for plan in plans], values, _distinct(titles))
        self.variables_ = np.array(variables)
        self.kinds_ = [plan.kind for plan in plans]
        self.notes_ = ["; ".join(plan.notes) for plan in plans]
        found = (plans[j].held_out.get(title) for j, title, _ in parts)
        return training, {k: values for k, values in enumerate(found) if values is not None}

    def _encoded(self, training: Training, held_out: dict[int, Array]) -> Array:
        table = self._reader().table(training.n_rows, dict(enumerate(training.columns)))
        encoded = self.encoding_.transform(table)
        for k, values in held_out.items():
            encoded[:, k] = values
        return encoded

    def _learn_blocks(self, blocks: Blocks, sample: Sample) -> Any:
        """Fit to a sample and then to all blocks. Returns their cross-fitted X, which is lazy."""
        given = map(sample.columns.get, ("X", "y", "sample_weight", "groups"))
        training, held_out = self._learn(*given)
        table, seed = self._encoded(training, held_out), params.seed(self.random_state)
        learnt = {k: int(self.variables_[k]) for k in held_out}
        fit = cross_fitted(blocks, self.encoding_, training, table, learnt, seed)
        if training.n_rows < sum(blocks.lengths()):
            self.encoding_ = fit.encoding
        return fit.table

    def _plan(self, name: str, column: Column, training: Training, least: float) -> Plan:
        column = column.exact()
        kind, stray = str(column.kind), None
        for spelled_kind in ("number", "time") if kind == "text" else ():
            if spelled := column.spelled(spelled_kind):
                kind, stray = spelled_kind, spelled.stray
                column = Column(spelled_kind, column.spread(spelled.values))
                break
        if column.coded:
            return self._plan_labels(name, column, training, least)
        x = as_floats(column.values)
        leave_out = params.flag("leave_out", self.leave_out)
        kept = x[training.kept]
        finite = kept if np.isfinite(kept).all() else kept[np.isfinite(kept)]
        if not len(finite) and not leave_out:
            raw = Value(Input(name))
            return Plan(raw, kind, {name: raw.clip(0.0, 0.0).fillna(0)}, ["empty"], {})
        if not len(finite) or (leave_out and len(finite) == len(kept) and np.ptp(finite) == 0):
            return Plan.left_out(name, kind, "constant" if len(finite) else "empty")
        if leave_out and kind == "number" and _numbers.is_identifier(name, x, training):
            return Plan.left_out(name, kind, "an identifier")
        source = Input(name, "time" if kind == "time" else "number", missing=stray or ())
        straighten = params.flag("straighten", self.straighten)
        plan = _numbers.plan_numbers(source, kind, x, training, least, straighten)
        if kind == "duration":
            plan.notes.insert(0, "in seconds")
        if stray is not None:
            plan.notes.insert(0, "read from text" + "".join(f", {k!r} as missing" for k in stray))
        return plan._replace(kind="boolean") if column.values.dtype == bool else plan

    def _plan_labels(self, name: str, column: Column, training: Training, least: float) -> Plan:
        most = params.count("max_levels", self.max_levels)
        if column.kind == "text":
            _categories.refuse_ambiguous_text(name, column)
        column = _categories.merged_levels(column)
        sizes = column.counts(training.evidence)
        if np.count_nonzero(sizes) + (training.count(column.values < 0) > 0) < 2:
            return Plan.left_out(name, "category", "constant" if sizes.any() else "empty")
        if column.kind == "ordered":
            return _categories.plan_ordered(name, column, training, least)
        if _categories.is_identifier(column, training, least):
            return Plan.left_out(name, "category", "an identifier")
        return _categories.plan_category(name, column.used(), training, least, most)

    def _reader(self) -> TableReader:
        return TableReader(self.encoding_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = True
        return tags


def training_rows(n_rows: int, y: Any, sample_weight: Any, groups: Any) -> Rows:
    """y, the weights and the groups, checked. Without y, the rows' y has no columns."""
    nothing = np.empty((n_rows, 0))
    rows = read_rows(np.empty((0, 1)), np.zeros(0) if y is None else y, sample_weight, groups)
    rows = rows._replace(x=nothing, y=nothing if y is None else rows.y)
    check_lengths(rows, n_rows)
    return rows


def _drop_repeated_flags(plans: list[Plan], columns: list[Column]) -> None:
    """Variables that are missing together share the first one's indicator."""
    first: dict[bytes, str] = {}
    for plan, column in zip(plans, columns, strict=True):
        name = plan.name
        if f"{name} is missing" not in plan.columns or len(plan.columns) == 1:
            continue
        missing = column.values < 0 if column.coded else np.isnan(column.values)
        if missing.any() and first.setdefault(key := np.packbits(missing).tobytes(), name) != name:
            del plan.columns[f"{name} is missing"]
            plan.notes.append(f"shares the flag of {first[key]}")


def _distinct(names: Any) -> list[str]:
    seen: Counter[str] = Counter()
    return [
        f"{name} ({seen[name]})" if seen.update([name]) or seen[name] > 1 else name
        for name in names
    ]
