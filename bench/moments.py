"""The moment methods against NumPy's floor and statsmodels: python bench/moments.py [section ...]

The floor is X.T @ X. Times are the best of repeated calls to fit, validation
included. The error is the Frobenius distance to the true subspace of the model "rational".
"""

import importlib.util
import subprocess
import sys
import warnings
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
from threadpoolctl import threadpool_limits

import suffice
from suffice.datasets import make_dataset
from timing import best_time, milliseconds, print_header, print_machine, print_row, run_sections

SHAPES = [(500, 10), (100_000, 20), (1_000_000, 50), (100_000, 200), (20_000, 1000)]
METHODS = {
    "SIR": partial(suffice.SIR, n_slices=10),
    "SAVE": partial(suffice.SAVE, n_slices=10),
    "DR": partial(suffice.DirectionalRegression, n_slices=10),
    "pHd": suffice.PHD,
    "pHd, residuals": partial(suffice.PHD, residuals=True),
}


def fit_time(estimator, X, y):
    return best_time(lambda: estimator.fit(X, y))[0]


def statsmodels_peer(name, data):
    """Its time and error, or None if it is missing or would take minutes."""
    n, p = data.X.shape
    if not importlib.util.find_spec("statsmodels") or (name.startswith("pHd") and p > 500):
        return None
    from statsmodels.regression import dimred

    fit = {
        "SIR": lambda: dimred.SIR(data.y, data.X).fit(slice_n=n // 10),
        "SAVE": lambda: dimred.SAVE(data.y, data.X).fit(slice_n=n // 10),
        "pHd": lambda: dimred.PHD(data.y, data.X).fit(),
        "pHd, residuals": lambda: dimred.PHD(data.y, data.X).fit(resid=True),
    }[name]
    seconds, result = best_time(fit, budget=0.3)
    return seconds, suffice.subspace_distance(result.params[:, :2].real.T, data.basis)


def peers():
    if not importlib.util.find_spec("statsmodels"):
        print("statsmodels is not installed, so it is skipped.")
    print_header(
        "n x p",
        "floor, ms",
        "method",
        "ms",
        "error",
        "x floor",
        '"auto" / fixed',
        "statsmodels, ms",
        "its error",
        "speed-up",
    )
    for n, p in SHAPES:
        data = make_dataset("rational", n, p, random_state=0)
        floor = best_time(partial(np.matmul, data.X.T, data.X))[0]
        peer = None
        for name, method in METHODS.items():
            estimator = method(2)
            fixed, auto = (fit_time(each, data.X, data.y) for each in (estimator, method()))
            peer = peer if name == "DR" else statsmodels_peer(name, data)
            against = (
                (milliseconds(peer[0]), f"{peer[1]:.3f}", f"{peer[0] / fixed:.1f}")
                if peer
                else ("not run", "", "")
            )
            error = suffice.subspace_distance(estimator, data.basis)
            ratios = f"{fixed / floor:.2f}", f"{auto / fixed:.2f}"
            print_row(
                f"{n:,} x {p}",
                milliseconds(floor),
                name,
                milliseconds(fixed),
                f"{error:.3f}",
                *ratios,
                *against,
            )


def layouts():
    forms = {
        "float32": lambda X: X.astype(np.float32),
        "Fortran": np.asfortranarray,
        "pandas": lambda X: pd.DataFrame(X).add_prefix("x"),
        "polars": pl.DataFrame,
    }
    print_header("n x p", "method", "float64 in C order, ms", *(f"{name} / that" for name in forms))
    for n, p in SHAPES:
        data = make_dataset("rational", n, p, random_state=0)
        inputs = [data.X, *(form(data.X) for form in forms.values())]
        for name in ("SIR", "SAVE"):
            plain, *others = (fit_time(METHODS[name](2), X, data.y) for X in inputs)
            print_row(
                f"{n:,} x {p}", name, milliseconds(plain), *(f"{t / plain:.2f}" for t in others)
            )


MEMORY_PROBE = """
import resource, numpy as np, suffice
X = np.random.default_rng(0).standard_normal((1_000_000, 50))
y, estimator = X[:, 0] ** 2, suffice.{estimator!r}
estimator.fit(X[:999], y[:999])
peaks = [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]
for step in [estimator.fit] + [estimator.partial_fit] * 10:
    step(X, y)
    peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print(*("%.1f%%" % (102_400 * (peaks[k] - peaks[0]) / X.nbytes) for k in (1, 3, 11)))
"""


def resources():
    """Threads and peak memory at 1,000,000 x 50. The memory figures need Linux."""
    print_header("method", "1 thread / 2", "memory above X: fit", "2 more batches", "10 more")
    probes = {}
    for name in ("SIR", "SAVE", "pHd"):  # first, as a child starts from its parent's peak
        command = [
            sys.executable,
            "-Wignore",
            "-c",
            MEMORY_PROBE.format(estimator=METHODS[name](2)),
        ]
        probes[name] = subprocess.check_output(command, text=True).split()
    data = make_dataset("rational", 1_000_000, 50, random_state=0)
    for name, memory in probes.items():
        times = []
        for threads in (1, 2):
            with threadpool_limits(threads):
                times.append(fit_time(METHODS[name](2), data.X, data.y))
        print_row(name, f"{times[0] / times[1]:.2f}", *memory)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_machine()
    run_sections(resources, peers, layouts)
