"""One side of a formula, as formulaic evaluates it."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from suffice._data.columns import Column
from suffice._data.frames import Frame
from suffice._data.inputs import as_floats
from suffice._data.tables import Input, TableReader, category_input
from suffice.encoding.values import Value, compiled
from suffice.formula._expressions import FUNCTIONS, aliased, compares

_MOST_CELLS = 2**30  # in the dummy columns of one term
_AS_LEVELS = re.compile(r"C\((_\d+_)(\)|,.*)|(_\d+_)")


class Side:
    """Its first matrix fixes the state of its transforms, and the type of each column.

    formulaic sees each column under an alias, since it confuses names that are not Python's.
    """

    def __init__(self, terms: Any, names: list[str], context: Mapping[str, Any] | None) -> None:
        import formulaic  # type: ignore[import-untyped]
        from formulaic.parser.types import Factor, Term  # type: ignore[import-untyped]

        self.context = dict(context or {})
        self.aliases = {name: f"_{j}_" for j, name in enumerate(names)}
        #: By each factor's own text: its code, and the columns that it names.
        self.code: dict[str, str] = {}
        self.sources: dict[str, list[str]] = {}
        self.spec: Any = None
        #: Each column as it first came, without its rows.
        self.types: dict[str, Column] = {}

        def renamed(factor: Any) -> Any:
            text, method = factor.expr, factor.eval_method.value
            if text == "Intercept":
                raise ValueError(
                    "A formula keeps the name 'Intercept' for itself. Rename that column."
                )
            if method == "literal":
                return factor
            whole = method == "lookup" and text in self.aliases
            self.code[text], self.sources[text] = aliased(
                f"`{text}`" if whole else text, self.aliases
            )
            return Factor(self.code[text], eval_method=method)

        listed = [Term([renamed(factor) for factor in term.factors]) for term in terms]
        self.terms = formulaic.Formula(listed, _ordering="none")
        used = {name for each in self.sources.values() for name in each}
        self.columns = [name for name in names if name in used]

    def single_column(self) -> tuple[str | None, bool]:
        """The column, if the side is ``y`` or ``C(y)``; and whether it is the second."""
        if len(self.code) == len(self.columns) == 1:
            (code,), alias = self.code.values(), self.aliases[self.columns[0]]
            if code in (alias, f"C({alias})"):
                return self.columns[0], code != alias
        return None, False

    def levels(self, code: str) -> list[Any] | None:
        """Those of a factor that is categorical."""
        levels: list[Any] | None = self.spec.encoder_state.get(code, (0, {}))[1].get("categories")
        return levels

    def as_levels(self, name: str) -> list[bool]:
        """For each factor that names this column, whether the factor is just its levels."""
        codes = (self.code[text] for text, names in self.sources.items() if name in names)
        found = (_AS_LEVELS.fullmatch(code) for code in codes)
        coded = name in self.types and self.types[name].coded
        return [bool(match and (match[1] or coded)) for match in found]

    def classes(self, matrix: Any) -> Any:
        """The labels that a matrix of this side holds, if the side is one categorical factor."""
        import pandas as pd

        levels = self.levels(*self.code.values()) if len(self.code) == 1 else None
        if levels is None:
            return None
        labels = pd.Categorical.from_codes(matrix.to_numpy().argmax(axis=1), levels)
        return pd.Series(labels, matrix.index)

    def build(self, frame: Frame) -> Any:
        """The terms' columns, as a pandas frame."""
        import pandas as pd
        from formulaic import errors

        data = self._read(frame)
        source = self.terms if self.spec is None else self.spec
        try:
            with np.errstate(all="ignore"):
                self._check_values(data)
                built = source.get_model_matrix(data, context=self.functions(), na_action="ignore")
        except _Refused as refused:
            raise ValueError(str(refused)) from None
        except (errors.FormulaicError, TypeError, ValueError) as error:
            reason = self.named(str(error))
            raise ValueError(f"The formula cannot be applied to this frame. {reason}") from error
        floats = pd.DataFrame(built.__wrapped__).drop(columns="Intercept", errors="ignore")
        floats = floats.astype(np.float64).rename(columns=self.named)
        self.spec = built.model_spec if self.spec is None else self.spec
        return floats if frame.index is None else floats.set_axis(frame.index)

    def named(self, text: str) -> str:
        """Text from formulaic, with the formula's own words in place of the aliases."""
        words = {alias: name for name, alias in self.aliases.items() if name in self.columns}
        words |= {code: own for own, code in self.code.items()}
        pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        return re.sub(pattern, lambda match: words[match[0]], text) if words else text

    def functions(self) -> dict[str, Any]:
        """What the terms may name, beside the columns and formulaic's own functions."""
        return {**FUNCTIONS, **self.context}

    def evaluate(self, code: str, names: Mapping[str, Any]) -> Any:
        """A factor's code, under the state of the fit."""
        from formulaic.transforms import TRANSFORMS  # type: ignore[import-untyped]
        from formulaic.utils.stateful_transforms import stateful_eval  # type: ignore[import-untyped]

        state = {} if self.spec is None else deepcopy(self.spec.transform_state)
        return stateful_eval(code, {**TRANSFORMS, **self.functions(), **names}, None, state, None)

    def _read(self, frame: Frame) -> Any:
        import pandas as pd

        columns = {}
        for name, j in zip(self.columns, frame.find(self.columns), strict=True):
            column = frame.column(j)
            if self.spec is None:
                if column.kind == "category" and frame.index is None:  # their order is arbitrary
                    column = column.used()
                column = self._first(name, column)
                self.types[name] = column._replace(values=column.values[:0].copy())
            else:
                column = self._as_at_first(name, column)
            if column.kind in ("time", "duration") and frame.index is not None:
                native = frame.native.iloc[:, j].reset_index(drop=True)
                if native.dtype.kind in "mM":  # which keeps its zone
                    columns[self.aliases[name]] = native
                    continue
            columns[self.aliases[name]] = as_series(column)
        return pd.DataFrame(columns, pd.RangeIndex(frame.shape[0]), copy=False)

    def _first(self, name: str, column: Column) -> Column:
        if column.kind in ("time", "duration") and name in self.code:
            part = "year" if column.kind == "time" else "days"
            raise ValueError(
                f"The column {name!r} holds times. Use numbers, such as {{{name}.dt.{part}}}."
            )
        explicit = self.as_levels(name)
        if not any(explicit):
            column.refuse_words_among_numbers(f"The column {name!r}")
        if all(explicit) and column.kind == "number":
            column = column.as_labels()
        if column.kind == "text":
            column = column.used()
        elif column.kind == "number" and column.values.dtype != bool and not any(explicit):
            # Powers and products of integers overflow.
            column = column._replace(values=column.values.astype(np.float64, copy=False))
        count = len(column.labels)
        if (any(explicit) or name in self.code) and count * len(column.values) > _MOST_CELLS:
            raise ValueError(
                f"The column {name!r} has {count:,} levels, whose dummy columns would take "
                f"{8e-9 * count * len(column.values):,.0f} GB. Group its levels, leave it out, or "
                "use suffice.Encoder."
            )
        return column

    def _as_at_first(self, name: str, column: Column) -> Column:
        """A column that has come in another type, read as the core reads it."""
        first = self.types[name]
        if first.coded and not any(self.as_levels(name)) and column.coded:
            return column._replace(kind=first.kind)
        if first.coded:
            column = column.as_labels()
            known = Value(category_input(name, first.labels))
            found = _through_core(
                known, Column("text", np.arange(len(column.labels), dtype=np.int32), column.labels)
            )
            labels = [*first.labels]
            for k in np.flatnonzero(found == len(first.labels)):
                found[k] = len(labels)
                labels.append(column.labels[int(k)])
            codes = column.spread(np.nan_to_num(found, nan=-1), -1).astype(np.int32)
            return Column(first.kind, codes, labels)
        if column.coded:
            kind = "time" if first.kind == "time" else "number"
            column = Column(first.kind, _through_core(Value(Input(name, kind)), column))
        values = as_floats(column.values).astype(np.float64, copy=False)
        if first.values.dtype == bool and np.isin(values, (0, 1)).all():
            return Column(first.kind, values.astype(bool))
        return Column(first.kind, values)

    def _check_values(self, data: Any) -> None:
        """Refuse what formulaic would turn into zeros: missing values and unknown levels."""
        import pandas as pd
        from formulaic.transforms import C

        def listed(values: Any, *given: Any, levels: Any = None, **options: Any) -> Any:
            if levels is not None and (unknown := set(pd.Series(values).dropna()) - set(levels)):
                raise _Refused(
                    f"A term has unknown levels: {str(unknown)[:200]}. List every level."
                )
            return C(values, *given, levels=levels, **options)

        names = {**dict(data.items()), **({"C": listed} if self.spec is None else {})}
        for text, code in self.code.items():
            try:
                values = self.evaluate(code, names)
            except (NameError, SyntaxError, ArithmeticError, AttributeError, LookupError) as error:
                raise ValueError(f"The term {text} fails: {error}") from error
            values = getattr(values, "__wrapped__", values)
            values = np.column_stack([*values.values()]) if isinstance(values, dict) else values
            empty: Any = np.asarray(pd.isna(values))
            empty = empty.any(axis=1) if empty.ndim > 1 else empty
            for name in self.sources[text]:
                missing = data[self.aliases[name]].isna().to_numpy()
                if (refused := missing & (empty | compares(code))).any():
                    raise _Refused(
                        f"The column {name!r} contains NaN (a missing value), first in row "
                        f"{refused.argmax()}. Drop or fill such rows first."
                    )
            if empty.any():
                raise _Refused(
                    f"The term {text} is NaN, first in row {empty.argmax()}: it has no value there."
                )
            if self.spec is not None and (levels := self.levels(code)) is not None:
                labels = pd.Series(values).astype(object)
                for row in np.flatnonzero(~labels.isin(levels))[:1]:
                    plain = _AS_LEVELS.fullmatch(code)
                    what = f"column {self.sources[text][0]!r}" if plain else f"term {text}"
                    raise _Refused(
                        f"The {what} has the level {labels.tolist()[row]!r} in row {row}, which "
                        "the fit did not see. Refit with every level listed, as "
                        "C(column, levels=[...]) or in a categorical type."
                    )


class _Refused(ValueError):
    """An error that is already in the formula's own words."""


def as_series(column: Column, frame: Frame | None = None, name: str | None = None) -> Any:
    """A column as a pandas series, with the frame's index."""
    import pandas as pd

    values: Any = column.values
    if column.kind == "text":
        values = np.array([*column.labels, None], object)[values]
    elif column.coded:
        values = pd.Categorical.from_codes(
            values, pd.Index(column.labels), column.kind == "ordered"
        )
    elif column.kind != "number" and frame is None:
        values = (pd.to_datetime if column.kind == "time" else pd.to_timedelta)(values, unit="s")
    index = None if frame is None else frame.index
    return pd.Series(values, index, object if column.kind == "text" else None, name, copy=False)


def _through_core(value: Value, column: Column) -> Any:
    encoding = compiled([value], [value.fillna(0), value.isna()], ["", ""])
    table = TableReader(encoding).table(len(column.values), {0: column})
    filled, missing = encoding.transform(table).T
    return np.where(missing, np.nan, filled)
