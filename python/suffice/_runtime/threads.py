"""Holding thread pools to one thread where work is already parallel, and taking turns."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from threading import Lock, RLock
from typing import Any, Literal
from weakref import WeakKeyDictionary

from threadpoolctl import ThreadpoolController


@cache
def _pools(kind: str) -> Any:
    return ThreadpoolController().select(user_api=kind)


class _SharedLimit:
    """BLAS has one setting for the whole process, so the last of overlapping calls restores it."""

    def __init__(self) -> None:
        self._lock, self._holders = Lock(), 0
        self._limit: Any = None

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if not self._holders:
                self._limit = _pools("blas").limit(limits=1)
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limit.restore_original_limits()


_BLAS = _SharedLimit()
_LOCKS: WeakKeyDictionary[Any, RLock] = WeakKeyDictionary()


def lock_of(owner: Any) -> RLock:
    """The lock that lets one thread at a time change an object, which stays free to pickle."""
    return _LOCKS.setdefault(owner, RLock())


def one_thread(kind: Literal["blas", "openmp"]) -> AbstractContextManager[Any]:
    """A context. Between thin products, BLAS's threads would spin against the core's."""
    return _BLAS.held() if kind == "blas" else _pools(kind).limit(limits=1)
