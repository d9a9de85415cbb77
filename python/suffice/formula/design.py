"""A formula's columns, built by formulaic and built again for new frames."""

import re
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import narwhals as nw
import numpy as np

_FUNCTIONS = {name: getattr(np, name) for name in ("sqrt", "log1p", "abs", "sin", "cos", "tanh")}
_MOST_CELLS = 2**30  # in the dummy columns of one term
_TOKEN = re.compile(r"`([^`]*)`|Q\(['\"](.*?)['\"]\)|'[^']*'|\"[^\"]*\"|(?<![\w.])(\w+)(?![\w(=])")


class Design:
    """The levels, centres and knots that a formula has learnt from its first frame."""

    def __init__(self, formula: str, context: Mapping[str, Any] | None, data: Any) -> None:
        try:
            import formulaic  # type: ignore[import-untyped]
        except ImportError as error:
            raise ImportError("Formulas need formulaic: pip install 'suffice[formula]'") from error
        if not isinstance(formula, str):
            raise TypeError(f"formula must be text such as 'y ~ a + log(b)', but is {formula!r}.")
        self._context = {**_FUNCTIONS, **(context or {})}
        names = list(map(str, _as_frame(data).columns))
        if "1" in names and re.search(r"(?<![\w.])\.(?![\w.])", formula):
            raise ValueError("A column named 1 would be taken for the intercept. Rename it.")
        try:
            parsed: Any = formulaic.Formula(
                formula, _context={"__formulaic_variables_available__": names}
            )
        except (formulaic.errors.FormulaicError, SyntaxError) as error:
            reason = re.sub(r"\x1b\[[\d;]*m", "", str(error))
            raise ValueError(f"The formula {formula!r} cannot be read. {reason}") from error
        left, right = getattr(parsed, "lhs", None), getattr(parsed, "rhs", parsed)
        if isinstance(left, tuple) or isinstance(right, tuple):
            raise ValueError(f"The formula {formula!r} has several parts. Remove its '|'.")
        if left is not None and len(left) == 0:
            left = None
        self._left = None if left is None else _Side(left, names)
        self._right = _Side(right, names)
        self.response_name = None if left is None else " + ".join(map(str, left))

    def transform(self, data: Any) -> Any:
        """The right side as a pandas frame of floats, with no intercept."""
        matrix = self._right.build(data, self._context)
        if matrix.shape[1] == 0:
            raise ValueError("The formula has no predictors on its right side.")
        return matrix

    def read_response(self, data: Any, given: Any) -> Any:
        """The left side, or ``given`` if there is none. If there are both, they must agree."""
        if self._left is None:
            return given
        (first, *others), names = self._left.expressions, _as_frame(data).columns
        if given is not None and not others and first.isidentifier() and first not in names:
            return given  # a plain response that has been split off the frame
        response = self._evaluate(self._left, data)
        if given is not None and not _agree(response, given):
            raise ValueError(
                f"y differs from the formula's left side, {self.response_name}. Leave y out, or "
                "pass those very values."
            )
        return response

    def _evaluate(self, left: "_Side", data: Any) -> Any:
        expression, *others = left.expressions
        if not others and expression in left.columns:
            return left.read(data, as_levels=True)[expression]
        matrix = left.build(data, self._context)
        levels = left.spec.encoder_state.get(expression, (None, {}))[1].get("categories")
        if levels is not None and not others:
            import pandas as pd

            labels = pd.Categorical.from_codes(matrix.to_numpy().argmax(axis=1), levels)
            return pd.Series(labels, matrix.index, name=self.response_name)
        return matrix.iloc[:, 0] if matrix.shape[1] == 1 else matrix


class _Side:
    """One side of a formula. Its first matrix fixes the state of its transforms."""

    def __init__(self, terms: Any, names: list[str]) -> None:
        self.terms = terms
        self.spec: Any = None
        self.expressions = list(dict.fromkeys(f.expr for term in terms for f in term.factors))
        if "Intercept" in self.expressions:
            raise ValueError("A formula keeps the name 'Intercept' for itself. Rename that column.")
        wanted = _names_in(self.expressions) | set(self.expressions)
        self.columns = [name for name in names if name in wanted]
        self._coded = _names_in([each for each in self.expressions if each.startswith("C(")])

    def read(self, data: Any, *, as_levels: bool = False) -> Any:
        """The columns that the terms name, as a pandas frame."""
        import pandas as pd

        frame = _as_frame(data)
        keys = {str(key): key for key in frame.columns}
        if absent := [name for name in self.columns if name not in keys]:
            raise ValueError(f"The formula needs the columns {absent}, which the frame lacks.")
        index = nw.maybe_get_index(frame)
        columns = {
            name: _plain(frame.get_column(keys[name]), as_levels or name in self._coded)
            for name in self.columns
        }
        return pd.DataFrame(
            columns, pd.RangeIndex(len(frame)) if index is None else index, copy=False
        )

    def build(self, data: Any, context: Mapping[str, Any]) -> Any:
        """The terms' columns."""
        import pandas as pd
        from formulaic import errors

        frame = self.read(data)
        index, frame = frame.index, frame.reset_index(drop=True)
        if self.spec is None:
            self._require_few_levels(frame)

        def matrix(na_action: str) -> Any:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                warnings.simplefilter("error", errors.DataMismatchWarning)
                source = self.terms if self.spec is None else self.spec
                return source.get_model_matrix(frame, context=context, na_action=na_action)

        try:
            built = matrix("raise")
        except errors.DataMismatchWarning as warning:
            raise ValueError(self._unseen(frame, warning)) from None
        except (errors.FormulaicError, TypeError, ValueError) as error:
            raise ValueError(self._explain(frame, matrix, error)) from error
        if self.spec is None:
            self.spec = built.model_spec
        floats = pd.DataFrame(built.__wrapped__).drop(columns="Intercept", errors="ignore")
        return floats.astype(np.float64).set_axis(index)

    def _require_few_levels(self, frame: Any) -> None:
        for name, column in frame.items():
            coded = column.dtype.kind == "O" and name in self.expressions
            if not (coded or f"C({name})" in self.expressions):
                continue
            if (levels := column.nunique()) * len(frame) > _MOST_CELLS:
                raise ValueError(
                    f"The column {name!r} has {levels:,} levels, whose dummy columns would take "
                    f"{8e-9 * levels * len(frame):,.0f} GB. Group its levels, or leave it out."
                )

    def _unseen(self, frame: Any, warning: Warning) -> str:
        advice = "List every level as C(column, levels=[...]), or use a categorical type."
        for expression, (_, state) in self.spec.encoder_state.items() if self.spec else ():
            for name in frame:
                plain = re.fullmatch(rf"(C\(`?)?{re.escape(name)}(?(1)`?[,)].*)", expression)
                if plain and "categories" in state:
                    for row in np.flatnonzero(~frame[name].isin(state["categories"]))[:1]:
                        return (
                            f"The column {name!r} has the level {frame[name][row:].tolist()[0]!r} "
                            f"in row {row}, which the fit did not see. {advice}"
                        )
        found = re.search(r"\{.*\}", str(warning))
        return f"A term has unknown levels: {found[0][:200] if found else warning}. {advice}"

    def _explain(self, frame: Any, matrix: Callable[[str], Any], error: Exception) -> str:
        for name, column in frame.items():
            if column.dtype.kind in "mM" and name in self.expressions:
                return f"The column {name!r} holds times. Use numbers, such as {{{name}.dt.year}}."
            if name in str(error):
                for row in np.flatnonzero(column.isna())[:1]:
                    return (
                        f"The column {name!r} contains NaN (a missing value), first in row {row}. "
                        "Drop or fill such rows first."
                    )
        if "null values after evaluation" in str(error):
            for name, column in matrix("ignore").items():
                for row in np.flatnonzero(column.isna())[:1]:
                    return f"The term {name} is NaN, first in row {row}: it has no value there."
        return f"The formula cannot be applied to this frame. {error}"


def _names_in(expressions: list[str]) -> set[str]:
    return {
        name for each in expressions for match in _TOKEN.findall(each) for name in match if name
    }


def _agree(response: Any, given: Any) -> bool:
    ours, theirs = (np.asarray(each).squeeze() for each in (response, given))
    if ours.shape == theirs.shape and ours.dtype.kind == "f" and theirs.dtype.kind in "fiub":
        return np.allclose(ours, theirs, rtol=1e-6, atol=0, equal_nan=True)
    return np.array_equal(ours, theirs)


def _as_frame(data: Any) -> nw.DataFrame[Any]:
    frame: Any = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        raise TypeError("The data is a lazy frame. Collect it first.")
    if not isinstance(frame, nw.DataFrame):
        raise TypeError(
            f"A formula needs a frame with named columns, but was given a {type(data).__name__}."
        )
    return frame


def _plain(column: nw.Series[Any], as_levels: bool) -> Any:
    """Values that formulaic reads in the same way, whatever library and type held them."""
    import pandas as pd

    native = column.to_native()
    if isinstance(getattr(native, "dtype", None), pd.CategoricalDtype):
        return native.array
    if isinstance(column.dtype, nw.Enum):
        return pd.Categorical(column.to_numpy(), column.dtype.categories)
    values = np.asarray(native)
    if values.dtype.kind in "fiu" and not as_levels:
        return values.astype(np.float64, copy=False)  # powers and products of integers overflow
    if values.dtype.kind not in "OU":
        return values
    kind = pd.api.types.infer_dtype(values)
    if kind == "integer" and not pd.isna(values).any() and as_levels:
        return values.astype(np.int64)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"):
        return np.where(pd.isna(values), np.nan, values).astype(np.float64)
    return values.astype("datetime64[D]" if kind == "date" else object)
