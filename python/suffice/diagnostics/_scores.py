"""Curves in a few scores, against which diagnostics test."""

from itertools import combinations_with_replacement

import numpy as np

from suffice._data.inputs import Array

_MOST_DIRECTIONS = 12


def few_directions(basis: Array) -> Array:
    """The basis, unless it has too many directions to fit curves along."""
    if len(basis) > _MOST_DIRECTIONS:
        raise ValueError(f"At most {_MOST_DIRECTIONS} directions can be checked, not {len(basis)}.")
    return basis


def curves(u: Array, degrees: range) -> Array:
    """Monomials in whitened scores, drawn in so that no far row decides a fit.

    Their span does not depend on the rotation of the scores.
    """
    drawn = u / np.sqrt(1 + np.sum(u * u, axis=1, keepdims=True) / (8 + u.shape[1]))
    terms = (c for k in degrees for c in combinations_with_replacement(range(u.shape[1]), k))
    return np.column_stack([u[:, :0], *(drawn[:, term].prod(axis=1) for term in terms)])
