"""The predictors. The headers in ``cpp/include/suffice`` give their formulas."""

from typing import Any

import numpy as np

from suffice._data.inputs import Array
from suffice.interop._onnx.graph import Tensor

Section = dict[str, Any]


def matrix(array: Section) -> Array:
    """A matrix of the model file."""
    return np.array(array["values"], float).reshape(array["rows"], array["cols"])


def outputs(model: Section) -> int:
    """The number of responses or classes."""
    if linear := model["linear"]:
        return {"logistic": 2, "mixture": 1}.get(linear["link"], len(linear["intercepts"]))
    return len(_link_of(model)["least"])


def _link_of(model: Section) -> Any:
    return model["probabilities"] or model["regression"]["mean"]


def predicted(model: Section, x: Tensor) -> Tensor:
    """The means or the probabilities, from the encoded columns."""
    if model["linear"]:
        return _linear_predictor(model["linear"], x)
    scores = reduced(model["reduction"], x)
    # A link may clamp NaN to a number.
    return _surface(_link_of(model), scores) + 0 * scores.columns([0])


def reduced(reduction: Section, x: Tensor) -> Tensor:
    """The scores."""
    directions = matrix(reduction["components"]).T / (reduction["score_scale"] or 1)
    return (x - reduction["mean"]) @ directions


def _linear_predictor(predictor: Section, x: Tensor) -> Tensor:
    eta = (x - predictor["centre"]) @ matrix(predictor["coefficients"]).T
    if predictor["loadings"]["rows"]:
        eta = eta @ matrix(predictor["loadings"]).T
    eta = eta + predictor["intercepts"]
    if predictor["link"] == "logistic":
        return (eta * [0, 1]).apply("Softmax", axis=1)
    if predictor["link"] == "mixture":
        return eta.apply("Softmax", axis=1) @ np.c_[predictor["values"]].astype(float)
    return eta.apply("Exp") if predictor["link"] == "exponential" else eta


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
