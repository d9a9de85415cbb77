"""A progress bar that the core can drive."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from tqdm.auto import tqdm

Progress: TypeAlias = Callable[[int, int], None] | None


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
