"""The speed of the forward methods: python bench/forward_speed.py [section ...]

Times are the best of repeated calls to fit. The error is the Frobenius distance to the true
subspace. R is timed once, by its own clock.
"""

import signal
import subprocess
import sys
import threading
import time

import numpy as np

import r_mave
import suffice
from suffice.datasets import make_dataset
from timing import best_time, milliseconds, print_header, print_machine, print_row, run_sections


def timed(estimator, data, budget=0.2):
    seconds, fit = best_time(lambda: estimator.fit(data.X, data.y), budget)
    return seconds, f"{suffice.subspace_distance(fit.components_, data.basis):.2g}"


def against_r(sizes=(500, 2000, 5000)):
    if not r_mave.installed():
        return
    print_header("n", "method", "ms", "error", "R", "R, ms", "R's error", "speed-up")
    pairs = {"MEANMAVE": [suffice.MAVE], "CSMAVE": [suffice.DMAVE, suffice.SlicedRegression]}
    for n in sizes:
        data = make_dataset("rational", n, 10, random_state=0)
        for peer, methods in pairs.items():
            theirs, bases = r_mave.run(data.X, data.y, peer, 2)
            their_error = f"{suffice.subspace_distance(bases[1], data.basis):.2g}"
            for method in methods:
                seconds, error = timed(method(2), data)
                ours = method.__name__, milliseconds(seconds), error
                print_row(
                    n, *ours, peer, milliseconds(theirs), their_error, round(theirs / seconds)
                )


def growth():
    samples = [make_dataset("rational", 10**k, 20, random_state=0) for k in (3, 4, 5, 6)]
    floor = best_time(lambda: samples[-1].X.T @ samples[-1].X)[0]
    print(f"\nms (error) at p = 20, d = 2. X.T @ X takes {milliseconds(floor)} ms at n = 1e6.")
    print_header("method", "1e3", "1e4", "1e5", "1e6", "over X.T @ X", "largest growth")
    for estimator in (
        suffice.MAVE(2),
        suffice.DMAVE(2),
        suffice.SlicedRegression(2),
        suffice.OPG(2),
        suffice.OPG(2, target="central"),
        suffice.OPG(2, refined=False),
        suffice.StructureAdaptive(2),
        suffice.SemiparametricLeastSquares(2),
        suffice.KullbackLeibler(2),
    ):
        results = [timed(estimator, data, 0.1) for data in samples]
        times = np.array([seconds for seconds, _ in results])
        cells = [f"{milliseconds(seconds)} ({error})" for seconds, error in results]
        print_row(estimator, *cells, round(times[-1] / floor), f"{max(times[1:] / times[:-1]):.1f}")


def automatic():
    print('\n"auto" over a fit at the dimension that it chose, p = 10.')
    sizes = 500, 2000, 5000, 50_000, 1_000_000
    print_header("method", "model", *sizes)
    for method in (suffice.MAVE, suffice.DMAVE):
        for model in ("y0", "rational", "three_index"):
            cells = []
            for n in sizes:
                data, auto = make_dataset(model, n, random_state=0), method()
                ratio = timed(auto, data, 0.05)[0] / timed(method(auto.dimension_), data, 0.05)[0]
                cells.append(f"{ratio:.1f} (d = {auto.dimension_})")
            print_row(method.__name__, model, *cells)


def limits():
    seconds, error = timed(
        suffice.MAVE(3), make_dataset("three_index", 10_000, 200, random_state=0)
    )
    print(f"\nMAVE, 1e4 x 200, d = 3: {milliseconds(seconds)} ms, error {error}")
    code = """
import resource, suffice
data, model = suffice.datasets.make_dataset("rational", 1_000_000, 20), suffice.MAVE(2)
before = int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
model.fit(data.X, data.y)
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(f"MAVE, 1e6 x 20: {(1024 * int(peak.split()[1]) - before) / data.X.nbytes:.2f} X of memory")
"""
    if sys.platform == "linux":
        subprocess.run([sys.executable, "-c", code], check=True)
    data, delays = make_dataset("rational", 1_000_000, 20, random_state=0), []
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for wait in np.linspace(0.02, 0.6, 8):
        start = time.perf_counter()
        threading.Timer(wait, signal.raise_signal, [signal.SIGINT]).start()
        try:
            while True:
                suffice.DMAVE(2).fit(data.X, data.y)
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - start - wait)
    print(f"DMAVE, 1e6 x 20: Ctrl-C answered within {milliseconds(max(delays))} ms")


if __name__ == "__main__":
    print_machine()
    run_sections(against_r, growth, automatic, limits)
