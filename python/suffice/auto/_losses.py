"""How well a few scores predict held-out rows.

The loss is the squared error in predicting functions of y. Cosines of y's rank make it a proper
scoring rule for the whole conditional distribution, which no outlier can rule. They are weighted by
1 / k, between the ranked probability score (1 / k^2), which hardly sees a change of spread, and the
quadratic score (1), which is noisy.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.weighted import Weighted, rank_cosines

_FEW_VALUES = 12
_COSINES = 6
_COMBINATIONS = 8
_TUNING_ROWS = 2000


class Responses(NamedTuple):
    """What is to be predicted: standardised columns, and the name of each loss with its columns."""

    values: Array
    losses: dict[str, slice]


def class_codes(rows: Rows) -> NDArray[np.intp] | None:
    """The class of each row, if y holds labels or few numbers."""
    if rows.classes:
        return rows.y.astype(np.intp)
    if rows.y.ndim > 1 or len(np.unique(rows.y[:1000])) > _FEW_VALUES:
        return None
    values = np.unique(rows.y)
    return np.searchsorted(values, rows.y) if len(values) <= _FEW_VALUES else None


def responses_of(rows: Rows, mass: Weighted, target: str) -> Responses:
    """The first loss is the target's. That of the mean follows, as it sees weak trends sooner."""
    codes, y = class_codes(rows), rows.y.astype(np.float64).reshape(len(rows.y), -1)
    if codes is not None and (target == "central" or rows.classes):
        parts = {"distribution": np.asarray(codes[:, None] == np.unique(codes), np.float64)}
    else:
        parts = {"mean": mass.standardised(y)}
        if target == "central":
            parts = {"distribution": _cosines(y, mass), **parts}
    ends = np.cumsum([part.shape[1] for part in parts.values()]).tolist()
    return Responses(
        np.hstack([mass.standardised(part, jointly=True) for part in parts.values()]),
        dict(zip(parts, map(slice, [0, *ends], ends), strict=False)),
    )


def held_out_losses(
    scores: Array, responses: Responses, mass: Weighted, held: NDArray[np.bool_], seed: int
) -> Array:
    """The held-out rows' losses, with axes for the learner, the kind of loss and the row.

    The learners are the local linear smoother; its mean with a narrow one, which follows a link
    into sparse tails; and a quadratic, which needs far fewer rows to show a weak direction. With no
    scores, all predict the mean of the other rows.
    """
    known, weights, d = responses.values[~held], mass.shares[~held], scores.shape[1]
    predictions = [weights @ known / weights.sum()] * 3
    if d:
        scores = mass.standardised(scores)
        rows = Rows(scores[~held], known, weights)

        def smoothed(bandwidth: float) -> Array:
            return _core.fit_surface(rows, bandwidth, seed, _TUNING_ROWS).predict(scores[held])

        tuned = smoothed(0.0)
        narrow = smoothed(0.5 * len(known) ** (-1 / (d + 4))) if d <= 2 else tuned
        quadratic = _quadratic(scores, known, weights, held).clip(known.min(0), known.max(0))
        predictions = [tuned, (tuned + narrow) / 2, quadratic]
    squares = [(responses.values[held] - predicted) ** 2 for predicted in predictions]
    return np.array([[each[:, k].sum(1) for k in responses.losses.values()] for each in squares])


def _quadratic(scores: Array, known: Array, weights: Array, held: NDArray[np.bool_]) -> Array:
    linear = np.c_[np.ones(len(scores)), scores]
    first, second = np.triu_indices(linear.shape[1])
    terms = linear[:, first] * linear[:, second]
    weighted = terms[~held].T * weights
    coefficients = np.linalg.lstsq(weighted @ terms[~held], weighted @ known, rcond=1e-12)[0]
    return np.asarray(terms[held] @ coefficients)


def _cosines(y: Array, mass: Weighted) -> Array:
    ranks, count = np.column_stack([mass.ranks(column) for column in y.T]), _COSINES
    if y.shape[1] > 1:
        # The distributions of combinations of the columns determine their dependence.
        mixing = np.random.default_rng(0).standard_normal((y.shape[1], _COMBINATIONS))
        ranks = np.column_stack([ranks, *map(mass.ranks, (ranks @ mixing).T)])
        count //= 2
    return rank_cosines(ranks, count).reshape(len(y), -1)
