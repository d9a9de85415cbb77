"""Whether y depends on X, and whether rows depend on one another."""

from suffice import _core
from suffice._data.inputs import Rows
from suffice._runtime.warnings import DependentRowsWarning, warn


def dependence_p_value(
    rows: Rows, target: str = "central", seed: int = 0, units: _core.Units | None = None
) -> float:
    """A permutation test that X says nothing of y's distribution or, by ``target``, its "mean"."""
    responses = _core.loss_responses(rows.y, rows.weights, bool(rows.classes), target == "central")
    return _core.dependence_p_value(rows, responses, units or _core.units(rows), seed)


def warn_of_dependent_rows(rows: Rows) -> None:
    """For a fit that chooses something from the rows, and so takes them to be independent."""
    if text := dependent_rows_warning(rows):
        warn(text, DependentRowsWarning)


def dependent_rows_warning(rows: Rows) -> str | None:
    """What to tell the user if rows without groups look like near replicates or a time series."""
    return _core.dependent_rows_warning(rows) or None
