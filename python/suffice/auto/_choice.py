"""What a search is asked, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from suffice import _core
from suffice._data.inputs import Array
from suffice.auto.comparison import Comparison
from suffice.reduction import BaseReduction, Reduction
from suffice.validation import CV, Fold

NETWORK = "NetworkReduction"
#: A local smoother, which judges the other methods and is the link of several, fades beyond this.
MOST_LOCAL = 4


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The checked parameters of a search. ``offset`` goes to the network.

    If it ``predicts``, a network that wins brings its link along, and so is judged with that.
    Otherwise only its directions count.
    """

    target: str
    most: int
    given: bool  # whether the most directions are the number asked for
    cv: CV | None
    max_time: float
    seed: int
    offset: Array | None = None
    predicts: bool = False


class Choice(NamedTuple):
    """The winner, its fit, and the evidence.

    ``directions`` has the winner's in each of ``folds``, fitted without the held-out rows. There
    are none if it was validated on a sample. ``network`` is the core's fit, if the network won.
    ``full_losses`` has each kind of loss that a network on all of X was fitted for.
    """

    method: BaseReduction
    fit: Reduction
    comparison: Comparison
    full_losses: dict[str, float]
    dropped: list[str]
    folds: list[Fold]
    directions: list[Array]
    network: _core.NetworkReductionFit | None
