"""Choosing a method and a dimension by held-out loss.

The network goes first, since it suits any shape and any number of directions. If it finds few, the
methods of the short list race it on its own folds.
"""

from dataclasses import replace
from time import monotonic

from suffice import _core
from suffice._data.inputs import Rows
from suffice._data.sparse import SparseColumns
from suffice._data.weighted import rows_at
from suffice.auto._choice import MOST_LOCAL, Choice, Settings
from suffice.auto._networks import fit_network, leading_network
from suffice.auto._rivals import Rivals
from suffice.auto._sample import compared_rows
from suffice.auto._shortlist import shortlist


def choose(rows: Rows, settings: Settings) -> Choice:
    """The best method at the least dimension that loses nothing, fitted to all rows."""
    deadline = monotonic() + settings.max_time
    contested = settings.offset is None and shortlist(rows, settings.target, settings.seed)
    # The caller's own splits name rows of the whole.
    sampled = contested and (settings.cv is None or isinstance(settings.cv, int))
    used = compared_rows(rows, settings.target, settings.seed) if sampled else None
    if used is None:
        return _choose_on(rows, settings, deadline)
    if not isinstance(rows.x, SparseColumns):
        _core.require_finite(rows.x, "X")
    choice = _choose_on(rows_at(rows, used), settings, deadline - settings.max_time / 2)
    of_sample = choice._replace(folds=[], directions=[], network=None)
    if choice.fit.dimension == 0:  # a signal too faint for the sample may show in all rows
        whole = leading_network(rows, settings, deadline)[0]
        return whole or of_sample
    if choice.network is not None:  # more rows may show more directions
        whole = fit_network(rows, replace(settings, target=choice.method.offers().target), deadline)
        return whole or of_sample
    fit = choice.method.reduce(rows, len(choice.fit.components), choice.fit.components)
    return of_sample._replace(fit=replace(fit, dimension=choice.fit.dimension))


def _choose_on(rows: Rows, settings: Settings, deadline: float) -> Choice:
    network, target = leading_network(rows, settings, deadline)
    rivals = shortlist(rows, target, settings.seed) if settings.offset is None else {}
    if network and (not rivals or network.fit.dimension > MOST_LOCAL or monotonic() > deadline):
        return network
    if not rivals:
        raise ValueError(
            f"max_time={settings.max_time:g} is too short to fit a network, the only method for "
            "these data. Raise it, or fit a sample of the rows."
        )
    return Rivals(rows, rivals, network, replace(settings, target=target), deadline).choice()
