"""Warnings that a refit can silence on its own thread.

``warnings.catch_warnings`` changes the filters of the whole process, and refits run side by side.
"""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_SILENCED: ContextVar[tuple[type[Warning], ...]] = ContextVar("silenced", default=())


class NoDirectionWarning(UserWarning):
    """The estimated dimension is 0: the method found nothing in X about y."""


class DependentRowsWarning(UserWarning):
    """The rows look like near replicates or a time series, and no ``groups`` say so."""


@contextmanager
def silenced(*categories: type[Warning]) -> Iterator[None]:
    """Within it, `warn` gives none of these. Each thread must enter it for itself."""
    token = _SILENCED.set((*_SILENCED.get(), *categories))
    try:
        yield
    finally:
        _SILENCED.reset(token)


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the line that called into the library."""
    if issubclass(category, _SILENCED.get()):
        return
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("suffice."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
