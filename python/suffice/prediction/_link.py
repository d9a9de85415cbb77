"""What the core needs to fit a link, besides the scores and y."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from suffice import _core
from suffice._data.inputs import Array
from suffice.validation.folds import Indices

#: Of a fold's number and training weights: the scores of all rows on directions that were fitted
#: with those, or None if they are too few.
Refit = Callable[[int, Array], Array | None]


class LinkSettings(NamedTuple):
    """The core's ``LinkOptions``, whose header explains them."""

    kind: _core.LinkKind
    bandwidth: float
    seed: int
    cv: int | list[tuple[Indices, Indices]]
    chosen_cv: bool  # whether the user asked for those folds, so that a search must use them too
    folds: Sequence[tuple[Array, Array]] = ()
    constant: bool = False
    refit: Refit | None = None
    given: _core.FittedLink | None = None
    given_held_out: Sequence[Array] = ()
    offset: Array | None = None
    gradients: Array | None = None
    censored: bool = False
