"""A progress bar that the core can drive."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from tqdm.auto import tqdm

Progress: TypeAlias = Callable[[int, int], None] | None

_OF_FIT: ContextVar[Progress] = ContextVar("progress of a fit", default=None)


@contextmanager
def progress_bar(title: str, shown: bool) -> Iterator[Progress]:
    """Yield the core's ``progress(done, total)`` callback, or None if no bar is wanted."""
    if not shown:
        yield None
        return
    with tqdm(desc=title, total=1) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total or bar.total
            bar.n = done
            bar.refresh()

        yield report
        bar.n = bar.total or 1


@contextmanager
def reporting(report: Progress) -> Iterator[None]:
    """Within it, and on this thread, `fit_progress` gives this callback."""
    token = _OF_FIT.set(report)
    try:
        yield
    finally:
        _OF_FIT.reset(token)


@contextmanager
def showing_fit(title: str) -> Iterator[None]:
    """The same, with a callback that drives a bar."""
    with progress_bar(title, True) as report, reporting(report):
        yield


def fit_progress() -> Progress:
    """The callback for a method to hand to the core. It is None in folds and resamples."""
    return _OF_FIT.get()
