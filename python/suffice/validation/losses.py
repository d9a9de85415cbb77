"""How well a few scores predict held-out rows, by the squared error in functions of y."""

from typing import NamedTuple

import numpy as np

from suffice import _core
from suffice._data.inputs import Array, Rows
from suffice._data.weighted import Weighted
from suffice.validation.folds import Fold

_TUNING_ROWS = 2000


class Responses(NamedTuple):
    """What is to be predicted: centred columns, and the name of each loss with its columns.

    Each loss is proper, and is 1 for the prediction that ignores X.
    """

    values: Array
    losses: dict[str, slice]


def responses_of(rows: Rows, target: str) -> Responses:
    """The first loss is the target's. That of the mean follows, as it sees weak trends sooner."""
    labelled = bool(rows.classes)
    names = ["distribution"] if labelled or target == "central" else []
    parts = {
        name: _core.loss_responses(rows.y, rows.weights, labelled, name == "distribution")
        for name in (names if labelled else [*names, "mean"])
    }
    ends = np.cumsum([part.shape[1] for part in parts.values()]).tolist()
    columns = dict(zip(parts, map(slice, [0, *ends], ends), strict=False))
    return Responses(np.hstack(list(parts.values())), columns)


def held_out_losses(scores: Array, responses: Responses, fold: Fold, seed: int) -> Array:
    """The losses of the fold's test rows, with axes for the learner, the kind of loss and the row.

    ``scores`` has all rows. The learners are the local linear smoother; its mean with a narrow one,
    which follows a link into sparse tails; and a quadratic, which needs far fewer rows to show a
    weak direction. With no scores, all predict the mean of the training rows.
    """
    known, weights, d = responses.values[fold.train], fold.train_weights, scores.shape[1]
    predictions = [weights @ known / weights.sum()] * 3
    if d:
        both = Weighted(np.r_[weights, fold.test_weights])
        fitted, held = np.split(
            both.standardised(scores[np.r_[fold.train, fold.test]]), [len(known)]
        )

        def smoothed(bandwidth: float) -> Array:
            rows = Rows(fitted, known, weights)
            return _core.fit_surface(rows, bandwidth, seed, _TUNING_ROWS).predict(held)

        tuned = smoothed(0.0)
        narrow = smoothed(0.5 * len(known) ** (-1 / (d + 4))) if d <= 2 else tuned
        quadratic = _quadratic(fitted, known, weights, held).clip(known.min(0), known.max(0))
        predictions = [tuned, (tuned + narrow) / 2, quadratic]
    squares = [(responses.values[fold.test] - predicted) ** 2 for predicted in predictions]
    return np.array([[each[:, k].sum(1) for k in responses.losses.values()] for each in squares])


def _quadratic(scores: Array, known: Array, weights: Array, new_scores: Array) -> Array:
    linear = np.c_[np.ones(len(scores) + len(new_scores)), np.r_[scores, new_scores]]
    first, second = np.triu_indices(linear.shape[1])
    terms, new_terms = np.split(linear[:, first] * linear[:, second], [len(scores)])
    weighted = terms.T * weights
    coefficients = np.linalg.lstsq(weighted @ terms, weighted @ known, rcond=1e-12)[0]
    return np.asarray(new_terms @ coefficients)
