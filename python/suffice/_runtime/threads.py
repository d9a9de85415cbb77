"""Holding thread pools to one thread, where the work around them is already parallel."""

from functools import cache
from typing import Any, Literal

from threadpoolctl import ThreadpoolController


@cache
def _pools(kind: str) -> Any:
    return ThreadpoolController().select(user_api=kind)


def one_thread(kind: Literal["blas", "openmp"]) -> Any:
    """A context. Between thin products, BLAS's threads would spin against the core's."""
    return _pools(kind).limit(limits=1)
