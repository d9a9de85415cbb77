"""Pressing Ctrl-C during a call."""

import signal
import threading
import time
from contextlib import contextmanager

import pytest


@contextmanager
def stopped_by_ctrl_c(after, within):
    """That the block ends in KeyboardInterrupt. Both times are seconds from its start."""
    threading.Timer(after, signal.raise_signal, [signal.SIGINT]).start()
    start = time.perf_counter()
    with pytest.raises(KeyboardInterrupt):
        yield
    assert time.perf_counter() - start < within
