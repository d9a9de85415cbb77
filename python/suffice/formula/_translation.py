"""A fitted side of a formula as the core's steps: its code is run once more, on symbols."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import product
from operator import mul
from typing import Any

import numpy as np

from suffice import _core
from suffice._data.frames import Frame
from suffice._data.tables import Input, TableReader, category_input
from suffice.encoding.labels import Labels
from suffice.encoding.values import Value, as_value, compiled, where
from suffice.formula._calendar import Calendar
from suffice.formula._expressions import is_known
from suffice.formula._side import Side


def translated(side: Side, frame: Frame, matrix: Any) -> tuple[_core.Encoder | None, str]:
    """An encoding that gives this matrix for this frame; or None, and the term at fault."""
    symbols = {name: _symbol(side, name) for name in side.columns}
    names = {side.aliases[name]: symbol for name, symbol in symbols.items()} | _transforms()
    own = [name for name, value in side.context.items() if callable(value)]
    factors = {}
    for text, code in side.code.items():
        try:
            if not is_known(code, own):
                return None, text
            value = side.evaluate(code, names | side.context)
            factors[code] = _columns(side, code, value)
        except (TypeError, AttributeError, ValueError, KeyError):  # it does more than compute
            return None, text
    outputs, terms = [], []
    for term, parts, _ in side.spec.structure:
        for part in (part for part in parts if part.factors):
            coded = [factors[each.factor.expr](each.reduced) for each in part.factors]
            # The first factor's columns vary fastest.
            products = [reduce(mul, each[::-1]) for each in product(*coded[::-1])]
            outputs += [each if part.scale == 1 else part.scale * each for each in products]
            terms += [side.named(str(term))] * len(products)
    if len(outputs) != matrix.shape[1] or not symbols:
        return None, " + ".join(side.code)
    inputs = [symbol.raw for symbol in symbols.values()]
    encoding = compiled(inputs, outputs, list(matrix.columns))
    ours, theirs = (
        encoding.transform(TableReader(encoding).read(frame, by_name=True)),
        matrix.values,
    )
    wrong = np.abs(ours - theirs).max(axis=0, initial=0) > 1e-8 * np.abs(theirs).max(
        axis=0, initial=0
    )
    return (None, terms[wrong.argmax()]) if wrong.any() else (encoding, "")


class _Numbers(Value):
    """A column of numbers."""

    @property
    def raw(self) -> Value:
        return self


class _Times:
    """A column of times, of which only the calendar's parts are numbers."""

    def __init__(self, name: str) -> None:
        self.raw = Value(Input(name, "time"))
        self.dt = Calendar(self.raw)


def _symbol(side: Side, name: str) -> Any:
    first = side.types[name]
    if first.coded:
        return Labels(category_input(name, first.labels, closed=any(side.as_levels(name))))
    if first.kind == "duration":
        return _Durations(name)
    return _Times(name) if first.kind == "time" else _Numbers(Input(name))


class _Durations:
    """A column of durations, with what pandas' ``dt`` gives of them."""

    def __init__(self, name: str) -> None:
        self.raw, self.dt = Value(Input(name)), self
        self.days = self.raw // 86400

    def total_seconds(self) -> Value:
        return self.raw


def _columns(side: Side, code: str, value: Any) -> Callable[[bool], list[Value]]:
    """A factor's columns, with or without the one that an intercept would make redundant."""
    levels = side.levels(code)
    if levels is None:
        columns = [as_value(each) for each in (value if isinstance(value, list) else [value])]
        return lambda reduced: columns[reduced:]
    if isinstance(value, Labels):
        position = value.position_in(levels)
    else:
        order = np.argsort(np.array(levels, np.float64))
        place = value.position_in(np.array(levels, np.float64)[order])
        position = place.lookup(order)[0]
    contrasts = side.spec.encoder_state[code][1]["contrasts"].contrasts

    def coded(reduced: bool) -> list[Value]:
        import pandas as pd

        dummies = pd.DataFrame(np.eye(len(levels)), columns=levels)
        matrix = np.array(contrasts.apply(dummies, levels, reduced).__wrapped__, np.float64)
        if not (np.isin(matrix, (0, 1)).all() and (matrix.sum(axis=0) == 1).all()):
            return position.lookup(matrix)
        flags = where(position < len(levels), position, np.nan).indicators(len(levels))
        return [flags[k] for k in matrix.argmax(axis=0)]

    return coded


def _transforms() -> dict[str, Any]:
    """formulaic's functions, for symbols. Each is handed the state that it learnt."""
    from formulaic.transforms import TRANSFORMS, stateful_transform  # type: ignore[import-untyped]

    def scaled(x: Any, *given: Any, _state: Any, **options: Any) -> Any:
        x = x if _state["center"] is None else x - float(_state["center"])
        return x if _state["scale"] is None else x / float(_state["scale"])

    def poly(x: Any, degree: int = 1, raw: bool = False, *, _state: Any) -> list[Any]:
        if raw:
            return [x**k for k in range(1, degree + 1)]
        # P[k + 1] = (x - alpha[k]) P[k] - |P[k]|^2 / |P[k - 1]|^2 P[k - 1]
        alpha, squares, powers = _state["alpha"], _state["norms2"], [1, x - _state["alpha"][0]]
        for k in range(1, degree):
            powers.append((x - alpha[k]) * powers[k] - squares[k] / squares[k - 1] * powers[k - 1])
        return [powers[k] / np.sqrt(squares[k]) for k in range(1, degree + 1)]

    def spline(name: str) -> Any:
        def on_symbol(x: Any, *given: Any, _state: Any, **options: Any) -> list[Value]:
            knots = np.unique(_state["knots"])
            degree = _state["knots"].count(knots[0]) - 1 if name == "bs" else 3
            if name == "cc":
                x = (x - knots[0]) % np.ptp(knots) + knots[0]
            basis = partial(_basis, TRANSFORMS[name], given, options | {"_state": _state})
            return _piecewise(basis, knots, degree, x)

        return on_symbol

    stateful = {"poly": poly, **dict.fromkeys(["center", "scale", "standardize"], scaled)}
    stateful |= {name: spline(name) for name in ("bs", "cr", "cs", "cc")}
    functions = {name: stateful_transform(each) for name, each in stateful.items()}
    return functions | {"C": lambda values, *given, **options: values}


def _basis(function: Any, given: Any, options: Any, x: Any) -> Any:
    return np.column_stack(list(function(x, *given, **options).values()))


def _piecewise(basis: Callable[[Any], Any], knots: Any, degree: int, x: Any) -> list[Value]:
    """Functions that are polynomials between the knots, and beyond them if they are defined."""
    width = np.ptp(knots)
    edges = np.r_[knots[0] - width, knots, knots[-1] + width]
    nodes = (1 + np.cos(np.pi * (np.arange(degree + 1) + 0.5) / (degree + 1))) / 2  # Chebyshev's
    powers, pieces = np.vander(nodes), {}
    for k, (start, size) in enumerate(zip(edges, np.diff(edges), strict=False)):
        try:
            values = basis(start + size * nodes)
        except ValueError:
            continue
        if np.isfinite(values).all():
            pieces[k] = np.linalg.solve(powers, values)
    breaks = np.r_[knots[:-1], np.nextafter(knots[-1], np.inf)]
    if 0 not in pieces:  # an end of the range is still inside once rounded to float32
        breaks[[0, -1]] += np.abs(knots[[0, -1]]) * [-(2.0**-23), 2.0**-23]
    kept = list(pieces)
    piece = x.rank(breaks) - kept[0]
    start, size = piece.lookup(np.c_[edges[:-1], np.diff(edges)][kept])
    t, coefficients = (x - start) / size, np.array(list(pieces.values()))
    sums = piece.lookup(coefficients[:, 0])
    for power in range(1, degree + 1):
        terms = zip(sums, piece.lookup(coefficients[:, power]), strict=True)
        sums = [total * t + term for total, term in terms]
    return list(sums)
