"""Each row's prediction, split among the variables.

The prediction is f(u) for scores u = B (x - x0). With g the average gradient of f on the line from
0 to u, f(u) - f(0) = g'B (x - x0), which is a sum over the columns: their integrated gradients.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import is_classifier, is_regressor

from suffice._data.estimator import Estimator
from suffice._data.frames import as_frame
from suffice._data.inputs import Array
from suffice.context import Context
from suffice.context.foreign import centre_of, slopes_of
from suffice.context.models import Parts, parts_of, transformed
from suffice.context.variables import unmixed, variables_of
from suffice.subspace import before_step

_NODES = 8
_STEP = 0.05  # of a score's standard deviation, wide enough to see a link that has steps


def contributions(estimator: Any, X: ArrayLike) -> Any:
    """Split each row's prediction among the variables.

    A row's contributions sum to its prediction less a baseline, which is the prediction for the
    mean training row. A factor counts as one variable, and an interaction is shared equally.

    Parameters
    ----------
    estimator : a fitted model that holds a reduction
        What is split is the result of ``predict`` or, for a classifier, the probabilities. For a
        model that only reduces, it is the scores.
    X : array or frame of shape (n_samples, n_features)
        Any rows, as the model takes them.

    Returns
    -------
    array or frame of shape (n_samples, n_variables)
        For a frame, one of the same library with the same row labels. With two classes it is for
        the second. With more outputs it is an array of shape (n_samples, n_variables, n_outputs).

    References
    ----------
    Sundararajan, Taly & Yan (2017), Axiomatic attribution for deep networks, ICML 34.

    Examples
    --------
    >>> import numpy as np, suffice
    >>> data = suffice.datasets.make_dataset("rational", 500, 5, random_state=0)
    >>> model = suffice.ReducedRegressor(suffice.MAVE(2)).fit(data.X, data.y)
    >>> parts = suffice.contributions(model, data.X)
    >>> bool(np.ptp(model.predict(data.X) - parts.sum(axis=1)) < 1e-9)
    True
    """
    parts = parts_of(estimator)
    context = Context.of(parts, X, None, None, None, needs_y=False)
    plain, mixing = unmixed(context)
    slopes: Any = slopes_of(parts.reduction)
    for step in reversed(mixing):
        slopes = before_step(step, slopes)
    x = plain.take(slice(None)) - centre_of([*mixing, parts.reduction][0])
    scores, moves = context.scores(), x @ slopes.T
    origin = (scores - moves)[0]
    if not np.allclose(scores, origin + moves, atol=1e-4 * np.abs(scores).max()):
        raise TypeError(
            f"The scores of {type(parts.reduction).__name__} are not its components_ times X, so "
            "they cannot be split among the columns."
        )
    gradients = _mean_gradients(_link(parts), origin, scores - origin)
    variables = variables_of(plain)
    members = np.zeros((x.shape[1], len(variables)))
    for place, columns in enumerate(variables.values()):
        members[columns, place] = 1
    if np.any(lost := ~members.any(axis=1) & (x * np.abs(slopes).max(axis=0)).any(axis=0)):
        raise ValueError(
            f"These rows do not show which variable the column {plain.names[np.argmax(lost)]!r} "
            "comes from. Pass them together with rows in which it differs."
        )
    members /= np.maximum(members.sum(axis=1, keepdims=True), 1)
    split = np.stack([(each @ slopes * x) @ members for each in gradients], axis=-1)
    if len(gradients) > 1:
        return split
    frame = as_frame(X)
    return split[..., 0] if frame is None else frame.like(split[..., 0], list(variables))


def _link(parts: Parts) -> Callable[[Array], Array]:
    """The rest of the model, as a function of the scores with a column for each output."""
    *between, last = parts.after or [parts.reduction]

    def outputs(scores: Array) -> Any:
        if isinstance(last, Estimator) and parts.after:
            return last._predict_scores(transformed(between, scores))
        if not (is_regressor(last) or is_classifier(last)):
            return transformed(parts.after, scores)
        given = transformed(between, scores) if parts.after else last.inverse_transform(scores)
        if is_regressor(last):
            return last.predict(given)
        return (getattr(last, "predict_proba", None) or last.decision_function)(given)

    def link(scores: Array) -> Array:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X does not have valid feature names")
            values = np.asarray(outputs(scores), np.float64).reshape(len(scores), -1)
        return values[:, 1:] if is_classifier(last) and values.shape[1] == 2 else values

    return link


def _mean_gradients(link: Callable[[Array], Array], origin: Array, moves: Array) -> Array:
    """With the shape (outputs, rows, scores). Each, times its move, is exactly the link's rise."""
    rise = (link(origin + moves) - link(origin[None])).T
    gradients = np.zeros((*rise.shape, len(origin)))
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    # The differences go forwards and backwards by turns, so that their errors cancel.
    signs = (-1.0) ** np.arange(_NODES)
    for node, weight, sign in zip(nodes, weights, signs, strict=True) if len(origin) > 1 else ():
        points = origin + (1 + node) / 2 * moves
        values = link(points)
        for k, step in enumerate(sign * _STEP * np.eye(len(origin))):
            gradients[..., k] += sign * weight * (link(points + step) - values).T / (2 * _STEP)
    # What the quadrature misses is put along the move itself.
    missed = rise - np.sum(gradients * moves, axis=2)
    lengths = np.sum(moves**2, axis=1)
    return np.asarray(gradients + (missed / np.where(lengths > 0, lengths, 1))[..., None] * moves)
