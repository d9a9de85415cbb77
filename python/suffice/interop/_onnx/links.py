"""The predictors. The headers in ``cpp/include/suffice`` give their formulas."""

# Arithmetic with a value of the file, whose type is unknown, has an unknown type too.
# mypy: disable-error-code="no-any-return"

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg import block_diag

from suffice._data.inputs import Array
from suffice.interop._onnx.graph import Tensor

Section = dict[str, Any]

_CURVE_CHANNELS = 4


def matrix(array: Section) -> Array:
    """A matrix of the model file."""
    return np.array(array["values"], float).reshape(array["rows"], array["cols"])


def link_of(model: Section) -> Any:
    """The link that predicts from the scores, or None."""
    if model["regression"]:
        return model["regression"]["mean"]
    return model["survival"]["risk"] if model["survival"] else model["probabilities"]


def outputs(model: Section) -> int:
    """The number of responses or classes; 0 without a predictor."""
    if linear := model["linear"]:
        return {"logistic": 2, "mixture": 1}.get(linear["link"], len(linear["intercepts"]))
    return len(link["least"]) if (link := link_of(model)) else 0


def reduced(reduction: Section, x: Tensor) -> Tensor:
    """The scores."""
    directions = matrix(reduction["components"]).T / (reduction["score_scale"] or 1)
    return (x - reduction["mean"]) @ directions


def linear_prediction(predictor: Section, x: Tensor) -> Tensor:
    """A prediction in closed form, from the encoded columns."""
    eta = (x - predictor["centre"]) @ matrix(predictor["coefficients"]).T
    if predictor["loadings"]["rows"]:
        eta = eta @ matrix(predictor["loadings"]).T
    eta = eta + predictor["intercepts"]
    if predictor["link"] == "logistic":
        return (eta * [0, 1]).apply("Softmax", axis=1)
    if predictor["link"] == "mixture":
        return eta.apply("Softmax", axis=1) @ np.c_[predictor["values"]].astype(float)
    return eta.apply("Exp") if predictor["link"] == "exponential" else eta


def evaluated(link: Section, scores: Tensor) -> Tensor:
    """A link's means, probabilities or risk."""
    held = scores.clip(link["lower"], link["upper"])
    total = 0 * scores.columns([0])  # so that NaN stays, whatever a member makes of it
    for member in link["members"]:
        ((kind, function),) = member["function"].items()
        z = scores if kind == "network" else held
        if member["projection"]["rows"]:
            z = z @ matrix(member["projection"]).T
        f = _FUNCTIONS[kind](function, z)
        if member["transform"] == "shares":  # asinh(f / softness)
            size = (f / member["softness"]).apply("Abs")
            f = f.apply("Sign") * (size + (size * size + 1).apply("Sqrt")).apply("Log")
        if member["transform"] != "identity":
            f = (member["gain"] * f + member["biases"]).apply("Softmax", axis=1)
        total = total + member["weight"] * f
    total = total.apply("Exp") if link["exponential"] else total
    if link["doubt"]:
        doubt = np.array(link["doubt"], float)
        total = total * (1 - doubt) + total @ (doubt[:, None] / len(doubt))
    return total.clip(link["least"], link["greatest"])


def interval(regression: Section, scores: Tensor, means: Tensor, level: float) -> list[Tensor]:
    """The lower and upper bounds."""
    spread, quantiles = regression["log_spread"], matrix(regression["quantiles"])
    if len(spread["lower"]) > len(regression["mean"]["lower"]):
        scores = scores.graph.beside(scores, means)
    size, levels = evaluated(spread, scores).apply("Exp"), np.arange(1, len(quantiles) + 1)
    floor = np.full(quantiles.shape[1], -np.inf)
    floor[regression["nonnegative"]] = 0
    places = (np.array([1 - level, 1 + level]) / 2) * (len(quantiles) + 1)
    errors = np.array([np.interp(places, levels, column) for column in quantiles.T]).T
    return [(means + size * each).clip(floor, np.inf) for each in errors]


def survival_curves(survival: Section, risk: Tensor, times: Array) -> Tensor:
    """The probability of no event up to and including each time."""
    periods = survival["periods"]
    passed = (np.searchsorted(period["times"], times, "right") for period in periods)
    hazards = [np.r_[0.0, period["hazards"]][k] for period, k in zip(periods, passed, strict=True)]
    knots, below, above = (
        [period[name] for period in periods] for name in ("knot", "slope_below", "slope_above")
    )
    offsets = risk - knots
    effects = offsets.clip(-np.inf, 0) * below + offsets.clip(0, np.inf) * above
    relative = effects.clip(-np.inf, 700).apply("Exp")
    return (relative @ -np.array(hazards)).apply("Exp")


def _linear(link: Section, z: Tensor) -> Tensor:
    return z @ matrix(link["coefficients"]).T + link["intercepts"]


def _kernel(link: Section, z: Tensor) -> Tensor:
    # |z - c|^2 = |z|^2 - 2 z.c + |c|^2, which needs no tensor of rows x centres x inputs.
    centres = matrix(link["centres"])
    squares = (z * z).total(len(centres)) + z @ (-2 * centres) + np.square(centres).sum(axis=0)
    squares = squares.apply("Abs")
    r = squares if link["smoothness"] == "analytic" else squares.apply("Sqrt")
    values = (0 - r).apply("Exp")
    if link["smoothness"] == "smooth":
        values = values * (1 + r + squares / 3)
    return _linear(link, values)


def _network(network: Section, scores: Tensor) -> Tensor:
    affine, curved = matrix(network["map"]), network["curved"]
    knots, graph = [np.array(each, float) for each in network["knots"]], scores.graph
    inputs = scores @ affine[:, 1:].T + affine[:, 0]
    inputs = inputs.clip([each[0] for each in knots], [each[-1] for each in knots])
    # A piecewise-linear curve is its first value, plus each rise times the share of it passed.
    if curved:
        owners = np.repeat(np.arange(curved), [len(each) - 1 for each in knots[:curved]])
        starts = np.concatenate([each[:-1] for each in knots[:curved]])
        widths = np.concatenate([np.diff(each) for each in knots[:curved]])
        passed = ((inputs.columns(owners) - starts) / widths).clip(0, 1)
    plain = [inputs.columns(np.arange(curved, len(knots)))] if curved < len(knots) else []
    total: Any = 0
    for member in network["members"]:
        parts = plain
        if curved:
            ends = np.cumsum([len(each) for each in knots[:curved]])[:-1]
            curves = np.split(_single(member["curves"]).reshape(-1, _CURVE_CHANNELS), ends)
            rises = block_diag(*(np.diff(curve, axis=0) for curve in curves))
            parts = [passed @ rises + np.concatenate([curve[0] for curve in curves]), *plain]
        hidden = features = graph.beside(*parts)
        for layer in member["layers"][:-1]:
            sums = _layer(layer, hidden)
            hidden = sums / (1 + (0 - sums).apply("Exp"))
        total = total + _layer(member["layers"][-1], graph.beside(hidden, features))
    values: Tensor = (
        total * (np.array(network["scale"]) / len(network["members"])) + network["centre"]
    )
    if network["output"] == "softmax":
        return values.apply("Softmax", axis=1)
    return values.clip(-np.inf, 700).apply("Exp") if network["output"] == "exponential" else values


def _layer(layer: Section, x: Tensor) -> Tensor:
    weights = _single(layer["weights"]).reshape(layer["inputs"] + 1, -1)[:, : layer["outputs"]]
    return x @ weights[:-1] + weights[-1]


def _single(values: list[float]) -> Array:
    return np.array(values, np.float32).astype(np.float64)


def _surface(surface: Section, scores: Tensor) -> Tensor:
    """The weight of every node of the tree, a level at a time; then the leaves' weighted planes."""
    d, q, nodes = len(surface["lower"]), len(surface["least"]), surface["nodes"]
    at = scores.clip(surface["lower"], surface["upper"])
    axis, following, threshold, blend = (
        np.array([node[name] for node in nodes]) for name in ("axis", "next", "threshold", "blend")
    )
    planes = np.array(surface["planes"], float).reshape(-1, q * (d + 1))
    one = 0 * at.columns([0]) + 1
    level, weights, sums = np.zeros(1, int), one, []
    while True:
        leaf = axis[level] < 0
        if leaf.any():
            sums.append(weights.columns(np.flatnonzero(leaf)) @ planes[following[level[leaf]]])
        if leaf.all():
            break
        splits, weights = level[~leaf], weights.columns(np.flatnonzero(~leaf))
        gap = at.columns(axis[splits]) - threshold[splits].astype(float)
        ramp = (0.5 + gap * (0.5 / np.maximum(blend[splits], 1e-300))).clip(0, 1)
        above = weights * (gap.apply("Abs") < blend[splits].astype(float)).choose(
            ramp, (gap > 0).cast(float)
        )
        level = np.r_[following[splits], following[splits] + 1]
        weights = at.graph.beside(weights - above, above)
    offsets = at.graph.beside(one, at - surface["origin"]).reshape(0, d + 1, 1)
    values = (sum(sums[1:], sums[0]).reshape(0, q, d + 1) @ offsets).reshape(0, q)
    values = values.clip(surface["least"], surface["greatest"])
    return values / values.total(q) if surface["probabilities"] else values


_FUNCTIONS: dict[str, Callable[[Section, Tensor], Tensor]] = {
    "linear": _linear,
    "surface": _surface,
    "network": _network,
    "kernel": _kernel,
}
