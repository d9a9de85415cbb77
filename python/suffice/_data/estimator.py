"""What every estimator of the library shares: reading its data, and its part of a model file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from suffice import _core
from suffice._data.blocks import Blocks, header, is_lazy
from suffice._data.inputs import Rows, read_groups, read_matrix, read_rows
from suffice._data.sparse import read_sparse


@contextmanager
def unchanged_on_error(estimator: Any) -> Iterator[None]:
    """Restore the estimator's attributes if the block raises, Ctrl-C included."""
    before = estimator.__dict__.copy()
    try:
        yield
    except BaseException:
        estimator.__dict__ = before
        raise


def check_features(estimator: Any, X: ArrayLike, *, reset: bool, y: Any = "no_validation") -> None:
    """Record the number and names of X's columns, or check them against those recorded."""
    try:
        validate_data(estimator, X, y, reset=reset, skip_check_array=True)
    except ValueError as error:
        if "same order" not in str(error):
            raise
        view = read_matrix(X)
        pairs = zip(estimator.feature_names_in_, view[1], strict=False)
        moved = [f"- {given} is where {fitted} was" for fitted, given in pairs if fitted != given]
        raise ValueError(str(error) + "\n".join(moved[:10])) from None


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
    """The base of all the library's estimators."""

    #: The fitted attributes that this class adds to those of its bases. A model file holds these
    #: and no others, so a change to them needs an entry in ``interop/migrations.py``.
    _saved: ClassVar[tuple[str, ...]] = ()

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
            groups = read_groups(groups.compute() if is_lazy(groups) else groups)
            return Blocks(X, y, sample_weight).collect()._replace(groups=groups)
        x = self._read_x(X)
        rows = read_rows(np.empty((0, 1)), y, sample_weight, groups)._replace(x=x)
        check_features(self, X, reset=reset)
        return rows
