"""What every estimator of the library shares: reading its data, and its part of a model file."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from suffice import _core
from suffice._data import names
from suffice._data.blocks import Blocks
from suffice._data.codes import Takes, are_class_codes, as_taken
from suffice._data.frames import as_frame
from suffice._data.inputs import Rows, check_indexes, read_matrix, read_rows
from suffice._data.lazy import header, is_lazy
from suffice._data.sparse import read_sparse
from suffice._runtime.docstrings import inherit_attributes
from suffice._runtime.threads import lock_of


@contextmanager
def unchanged_on_error(estimator: Any) -> Iterator[None]:
    """Restore the estimator's attributes if the block raises, Ctrl-C included.

    Threads take turns in it, so batches that arrive at once are all kept.
    """
    with lock_of(estimator):
        before = estimator.__dict__.copy()
        try:
            yield
        except BaseException:
            estimator.__dict__ = before
            raise


def check_features(estimator: Any, X: Any, *, reset: bool, y: Any = "no_validation") -> None:
    """Record the number and names of X's columns, or check them against those recorded.

    It follows scikit-learn, but names that are numbers, such as wavelengths, count too.
    """
    if type(X) is np.ndarray and X.ndim == 2 and y is not None:
        # With no names on either side, scikit-learn's check costs more than a small fit.
        known = vars(estimator)
        if "feature_names_in_" not in known and (
            reset or known.get("n_features_in_") == X.shape[1]
        ):
            estimator.n_features_in_ = X.shape[1]
            return
    frame = as_frame(X)
    if y is None:  # raises in scikit-learn's own words if the estimator needs y
        validate_data(estimator, np.empty((0, 0)), y, skip_check_array=True, reset=reset)
    if frame is None:
        if reset or not names.are_numbers(getattr(estimator, "feature_names_in_", "-")):
            validate_data(estimator, X, reset=reset, skip_check_array=True)
        else:
            names.check_count(estimator, np.shape(X)[-1])
    elif reset:
        estimator.n_features_in_ = frame.shape[1]
        vars(estimator).pop("feature_names_in_", None)
        if frame.named:
            estimator.feature_names_in_ = np.array(frame.names, object)
    else:
        names.check_names(estimator, frame)
        names.check_count(estimator, frame.shape[1])


def is_fitted(estimator: Any) -> bool:
    """Whether it has been fitted."""
    try:
        check_is_fitted(estimator)
    except NotFittedError:
        return False
    return True


def copy_features(source: Any, target: Any) -> None:
    """Give ``target`` the number and names of the columns that ``source`` was fitted to."""
    for name in {"n_features_in_", "feature_names_in_"} & vars(source).keys():
        setattr(target, name, getattr(source, name))


class Estimator(BaseEstimator):  # type: ignore[misc]
    """The base of all the library's estimators.

    Attributes
    ----------
    n_features_in_ : int
        The number of columns that ``fit`` saw.
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Their names. Only if X was a frame with named columns.
    """

    #: The fitted attributes that this class adds to those of its bases. A model file holds these
    #: and no others, so a change to them needs an entry in ``interop/migrations.py``.
    _saved: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        inherit_attributes(cls)

    def _served(self) -> Any:
        """The reduction whose scores a Scorer gives for this estimator, if there is one."""
        return None

    def _write_sections(self, model: _core.Model) -> None:
        """Put what the core predicts with in the sections of the model file."""

    def _read_sections(self, model: _core.Model) -> None:
        """Take back from those sections what ``_saved`` does not list."""

    def _read_x(self, X: ArrayLike) -> Any:
        """A view of X, or its sparse columns if the estimator takes those."""
        if type(X) is not np.ndarray and sparse.issparse(X) and get_tags(self).input_tags.sparse:
            return read_sparse(X)
        return read_matrix(X)

    def _read(
        self, X: Any, y: Any, sample_weight: Any, groups: Any = None, *, reset: bool = True
    ) -> Rows:
        """A training set in memory. X's columns are recorded or, without ``reset``, checked."""
        if y is None:
            check_features(self, header(X) if is_lazy(X) else X, y=y, reset=reset)  # it raises
        if is_lazy(X):
            check_features(self, header(X), reset=reset)
            rows = Blocks(X, y, sample_weight, groups=groups).sample()
            return self._as_taken(rows, reset=reset)
        x = self._read_x(X)
        check_indexes(X, y=y, sample_weight=sample_weight, groups=groups)
        rows = read_rows(np.empty((0, 1)), y, sample_weight, groups)._replace(x=x)
        check_features(self, X, reset=reset)
        return self._as_taken(rows, reset=reset)

    def _read_blocks(self, X: Any, y: Any, sample_weight: Any, groups: Any = None) -> Blocks:
        """A training set that stays in Dask. X's columns are recorded."""
        check_features(self, header(X), y=y, reset=True)
        blocks = Blocks(X, y, sample_weight, groups=groups)
        self._record_codes(blocks.holds_class_codes())
        blocks.as_taken = partial(as_taken, self._takes(), "class_codes_" in vars(self))
        return blocks

    def _takes(self) -> Takes:
        """The least that the estimator needs y to be."""
        return "numbers"

    def _as_taken(self, rows: Rows, *, reset: bool = False) -> Rows:
        """The rows with y as the estimator takes it. ``reset`` decides what integers are."""
        if reset:
            self._record_codes(are_class_codes(rows))
        codes = "class_codes_" in vars(self)
        return as_taken(self._takes(), codes, rows) if codes or rows.ordered else rows

    def _record_codes(self, found: bool) -> None:
        self.__dict__.pop("class_codes_", None)
        if found:
            self.class_codes_ = True

    def _about_y(self) -> list[str]:
        """A line for the summary, if y's integers were found to be class codes."""
        if "class_codes_" not in vars(self):
            return []
        found = "y: integers in no order that X follows"
        if self._takes() == "labels":
            return [f"{found}, so taken as classes. Pass floats if they are amounts."]
        return [f"{found}, but taken as amounts. For classes, use a method such as SIR or DMAVE."]
