"""What the benchmarks share: timing, printing Markdown tables, and choosing sections."""

import platform
import sys
import time

import numpy as np
from threadpoolctl import threadpool_info

import suffice


def best_time(function, budget=0.5, most=2000, pause=0.15, clock=time.perf_counter):
    """The least time of repeated calls, in seconds, and the last result.

    It starts after a pause, since the threads of a BLAS spin for a while after their last call.
    """
    time.sleep(pause)
    times = []
    while len(times) < most and (
        sum(times) < budget or (len(times) < 3 and sum(times) < 4 * budget)
    ):
        start = clock()
        result = function()
        times.append(clock() - start)
    return min(times), result


def milliseconds(seconds):
    return np.format_float_positional(1e3 * seconds, 3, fractional=False, trim="-")


def print_header(*names):
    print()
    print_row(*names)
    print("|" + "---|" * len(names))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_machine():
    pools = {
        f"{pool['internal_api']} {pool.get('architecture', '')} x{pool['num_threads']}"
        for pool in threadpool_info()
    }
    print(
        f"{platform.machine()}, {suffice.instruction_set()}; NumPy {np.__version__};",
        *sorted(pools),
    )


def run_sections(*sections):
    """Call the functions that the command line names, or all of them."""
    named = {section.__name__: section for section in sections}
    if unknown := [name for name in sys.argv[1:] if name not in named]:
        sys.exit(f"There is no section {unknown[0]!r}. Choose from: {', '.join(named)}.")
    for name in sys.argv[1:] or named:
        named[name]()
