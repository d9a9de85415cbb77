"""A formula's columns: learnt by formulaic, then built by the core wherever its steps suffice."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from suffice import _core
from suffice._data.frames import Frame, as_frame
from suffice._data.tables import TableReader
from suffice.formula._expressions import require_known
from suffice.formula._side import Side, as_series
from suffice.formula._translation import translated


class StoredText(str):
    """A formula from a model file. It may use only the terms that a model file can hold."""


@dataclass
class Design:
    """The levels, centres and knots that a formula has learnt from its first frame."""

    #: The right side as steps of the core. It is None only if some term cannot be written so.
    encoding: _core.Encoder | None
    response_name: str | None = None
    #: A left side that is one column, and whether that holds classes; or else its steps.
    response_column: str | None = None
    response_classes: bool = False
    response_encoding: _core.Encoder | None = None
    # The sides as Python code, which a model file never holds.
    _left = None  # type: Side | None
    _right = None  # type: Side | None
    #: The term that leaves ``encoding`` None.
    code_term = ""

    @classmethod
    def learnt(cls, formula: str, context: Mapping[str, Any] | None, data: Any) -> "Design":
        """From its first frame."""
        frame = _as_frame(data)
        left, right = _parsed(formula, frame.names)
        if left is not None:  # "." stands for the columns that the left side does not use
            taken = Side(left, frame.names, context).columns
            right = _parsed(formula, [name for name in frame.names if name not in taken])[1]
        design = cls(None, None if left is None else " + ".join(map(str, left)))
        design._right = Side(right, frame.names, context)
        design._left = None if left is None else Side(left, frame.names, context)
        if isinstance(formula, StoredText):
            for side in filter(None, (design._left, design._right)):
                require_known(side.code)
        matrix = design._right.build(frame)
        if matrix.shape[1] == 0:
            raise ValueError("The formula has no predictors on its right side.")
        design.encoding, design.code_term = translated(design._right, frame, matrix)
        if design._left is not None:
            design.response_column, design.response_classes = design._left.single_column()
        return design

    def transform(self, data: Any) -> Any:
        """The right side as a pandas frame of floats, with no intercept."""
        frame = _as_frame(data)
        if self.encoding is None:
            assert self._right is not None
            return self._right.build(frame)
        return _replayed(self.encoding, frame)

    def read_response(self, data: Any, given: Any) -> Any:
        """The left side, or ``given`` if there is none. If there are both, they must agree."""
        if self.response_name is None:
            return given
        frame, name = _as_frame(data), self.response_name
        if given is not None and name.isidentifier() and name not in frame.names:
            return given  # a plain response that has been split off the frame
        response = self._response(frame)
        if given is not None and not _agree(response, given):
            raise ValueError(
                f"y differs from the formula's left side, {name}. Leave y out, or pass those very "
                "values."
            )
        return response

    def _response(self, frame: Frame) -> Any:
        if self.response_column is not None:
            column = frame.column(frame.find([self.response_column])[0])
            column = column.as_labels() if self.response_classes else column
            return as_series(column, frame, self.response_name)
        if self._left is not None:
            first = self._left.spec is None
            matrix = self._left.build(frame)
            if (labels := self._left.classes(matrix)) is not None:
                return labels.rename(self.response_name)
            if first:
                self.response_encoding = translated(self._left, frame, matrix)[0]
        elif self.response_encoding is not None:
            matrix = _replayed(self.response_encoding, frame)
        else:
            raise ValueError(
                f"A model file does not hold the left side {self.response_name}. Compute it, and "
                "pass it with design(frame) to this Formula's estimator_."
            )
        return matrix.iloc[:, 0] if matrix.shape[1] == 1 else matrix


def _parsed(formula: str, available: list[str]) -> tuple[Any, Any]:
    """The terms of the left side, or None, and of the right."""
    try:
        import formulaic  # type: ignore[import-untyped]
    except ImportError as error:
        raise ImportError("Formulas need formulaic: pip install 'suffice[formula]'") from error
    if not isinstance(formula, str):
        raise TypeError(f"formula must be text such as 'y ~ a + log(b)', but is {formula!r}.")
    if "1" in available and re.search(r"(?<![\w.])\.(?![\w.])", formula):
        raise ValueError("A column named 1 would be taken for the intercept. Rename it.")
    try:
        parsed: Any = formulaic.Formula(
            str(formula), _context={"__formulaic_variables_available__": available}
        )
    except (formulaic.errors.FormulaicError, SyntaxError) as error:
        reason = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        raise ValueError(f"The formula {formula!r} cannot be read. {reason}") from error
    left, right = getattr(parsed, "lhs", None), getattr(parsed, "rhs", parsed)
    if isinstance(left, tuple) or isinstance(right, tuple):
        raise ValueError(f"The formula {formula!r} has several parts. Remove its '|'.")
    return (left if left is not None and len(left) else None), right


def _replayed(encoding: _core.Encoder, frame: Frame) -> Any:
    import pandas as pd

    reader = TableReader(encoding)
    values = encoding.transform(reader.read(frame, by_name=True))
    return pd.DataFrame(values, frame.index, encoding.names, copy=False)


def _agree(response: Any, given: Any) -> bool:
    ours, theirs = (np.asarray(each).squeeze() for each in (response, given))
    if ours.shape == theirs.shape and ours.dtype.kind == "f" and theirs.dtype.kind in "fiub":
        return np.allclose(ours, theirs, rtol=1e-6, atol=0, equal_nan=True)
    return np.array_equal(ours, theirs)


def _as_frame(data: Any) -> Frame:
    frame = as_frame(data, "The data")
    if frame is None:
        raise TypeError(
            f"A formula needs a frame with named columns, but was given a {type(data).__name__}."
        )
    return frame
