"""The Python expressions in a formula's terms."""

import ast
import re
from collections.abc import Collection, Mapping

import numpy as np

_TOKEN = re.compile(
    r"`([^`]*)`|\bQ\(['\"](.*?)['\"]\)|'[^']*'|\"[^\"]*\"|(?<![\w.])([^\W\d][\w.]*)(\(|=(?!=))?"
)
#: What a formula may call, beside formulaic's own functions.
FUNCTIONS = {name: getattr(np, name) for name in ("sqrt", "log1p", "abs", "sin", "cos", "tanh")}

_TRANSFORMS = "C I center scale standardize poly bs cr cs cc log log2 log10 exp exp2"
_CONTRASTS = "Treatment Poly Sum Helmert Diff"
_MEMBERS = {
    "contr": "treatment SAS sum helmert diff poly",
    "np": " ".join(
        ["pi e inf where clip round", *(k for k, v in vars(np).items() if type(v) is np.ufunc)]
    ),
    "": "dt year quarter month day dayofyear dayofweek day_of_year day_of_week weekday "
    "hour minute days total_seconds "
    "abs astype between clip fillna isin isna notna round",
}
_SYNTAX = (
    *(ast.Expression, ast.Constant, ast.Name, ast.Load, ast.Call, ast.keyword, ast.List, ast.Tuple),
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.operator, ast.unaryop, ast.cmpop, ast.Attribute),
)


def aliased(expression: str, aliases: Mapping[str, str]) -> tuple[str, list[str]]:
    """The expression with each column under its alias, and the columns that it names."""
    named = []

    def replace(match: re.Match[str]) -> str:
        quoted, dotted = match[1] or match[2], match[3]
        # The longest run of dotted parts that is a column: Sepal.Length, or day in day.dt.year.
        parts = [quoted] if quoted else dotted.split(".") if dotted else []
        for count in range(len(parts) - bool(match[4]), 0, -1):
            if (name := ".".join(parts[:count])) in aliases:
                named.append(name)
                return ".".join([aliases[name], *parts[count:]]) + (match[4] or "")
        return match[0]

    return _TOKEN.sub(replace, expression), named


def compares(code: str) -> bool:
    """Whether it would turn a missing value into False by a comparison, without testing for one."""
    return bool(re.search(r"[<>]|[=!]=|\.(isin|between)\(", code)) and not re.search(
        r"\b(fillna|isna|isnull|notna|notnull|isnan|isfinite|nan_to_num)\(", code
    )


def is_known(code: str, shadowed: Collection[str] = ()) -> bool:
    """Whether it calls only the documented functions, which do nothing but compute."""
    functions = {*FUNCTIONS, *_TRANSFORMS.split(), *_CONTRASTS.split()}.difference(shadowed)
    try:
        nodes = list(ast.walk(ast.parse(code.strip(), mode="eval")))
    except SyntaxError:
        return False
    for node in nodes:
        if not isinstance(node, _SYNTAX):
            return False
        if isinstance(node, ast.Call) and not isinstance(node.func, ast.Attribute):
            if getattr(node.func, "id", None) not in functions:
                return False
        elif isinstance(node, ast.Attribute):
            owner = getattr(node.value, "id", "")
            if node.attr not in _MEMBERS.get(owner, _MEMBERS[""]).split():
                return False
    return True


def require_known(code: Mapping[str, str]) -> None:
    """Raise unless all of these expressions, by the terms' names, are known."""
    for term, each in code.items():
        if not is_known(each):
            raise ValueError(
                f"The term {term} came from a model file, and is code that a file may not run. If "
                "you trust it, write the formula out in a new Formula."
            )
