"""Tests, resampling and LARS against their peers: python bench/inference.py [section ...]

Times are the best of repeated calls, on the model "rational".
"""

import importlib.util
import subprocess
import sys
import time
from functools import partial
from itertools import product

import numpy as np
from sklearn import linear_model

import r_peer
import suffice
from suffice.datasets import make_dataset
from timing import best_time, milliseconds, print_header, print_machine, print_row, run_sections

TESTED = [
    suffice.SIR(2),
    suffice.OLS(1),
    suffice.SAVE(2),
    suffice.DirectionalRegression(2),
    suffice.CumulativeSlicing(2),
    suffice.PHD(2),
    suffice.PHD(2, residuals=True),
]
DR_PERMUTATIONS = """
suppressMessages(library(dr))
table <- read_rows(commandArgs(TRUE), 11)
fit <- dr(table[, 11] ~ table[, 1:10], method = "sir", nslices = 10)
time <- system.time(test <- dr.permutation.test(fit, npermute = 1000, numdir = 4))
cat(time[["elapsed"]], test$summary[, 2])
"""


def permutations():
    data = make_dataset("rational", 500, 10, random_state=0)
    options = {"method": "permutation", "n_resamples": 1000, "max_dimension": 3, "random_state": 0}
    seconds, test = best_time(
        lambda: suffice.dimension_test(suffice.SIR(), data.X, data.y, **options)
    )
    print_header("1,000 permutations of SIR, 500 x 10", "ms", "p-values, k = 0 to 3", "speed-up")
    print_row("suffice", milliseconds(seconds), test.p_value.round(3), "")
    if r_peer.installed("dr"):
        with r_peer.rows_file(data.X, data.y) as path:
            peer, p_values = r_peer.timed(DR_PERMUTATIONS, path)
        print_row("dr", milliseconds(peer), p_values.round(3), f"{peer / seconds:.0f}")


def statsmodels_bootstrap(name, data):
    """The standard errors of the free loadings, from a loop of fits."""
    from statsmodels.regression import dimred

    rng, loadings = np.random.default_rng(0), []
    for rows in rng.integers(500, size=(200, 500)):
        basis = getattr(dimred, name)(data.y[rows], data.X[rows]).fit(slice_n=50).params[:, 0].real
        loadings.append(basis[1:] / basis[0])
    return np.std(loadings, axis=0, ddof=1)


def bootstrap():
    if not importlib.util.find_spec("statsmodels"):
        print("statsmodels is not installed, so the bootstrap is skipped.")
        return
    print_header(
        "200 bootstrap fits, 500 x 10",
        "infer, ms",
        "mean standard error",
        "ladle, ms",
        "statsmodels, ms",
        "its mean standard error",
        "speed-up of infer",
        "of the ladle",
    )
    for name, model in (("SIR", "y0"), ("SAVE", "parabola")):
        data = make_dataset(model, 500, 10, random_state=0)
        problem = getattr(suffice, name)(1, n_slices=10), data.X, data.y
        seconds, ci = best_time(
            partial(suffice.infer, *problem, method="bootstrap", random_state=0)
        )
        ladle = best_time(partial(suffice.select_dimension, *problem, criterion="ladle"))[0]
        peer, errors = best_time(partial(statsmodels_bootstrap, name, data))
        print_row(
            name,
            milliseconds(seconds),
            f"{ci.std_error[0, 1:].mean():.4f}",
            milliseconds(ladle),
            milliseconds(peer),
            f"{errors.mean():.4f}",
            f"{peer / seconds:.0f}",
            f"{peer / ladle:.0f}",
        )


def default_test():
    data = make_dataset("rational", 100_000, 20, random_state=0)
    print_header("100,000 x 20", "fit, ms", "default test, ms", "ratio", "dimension")
    for estimator in TESTED:
        fit = best_time(partial(estimator.fit, data.X, data.y))[0]
        seconds, test = best_time(partial(suffice.dimension_test, estimator, data.X, data.y))
        times = milliseconds(fit), milliseconds(seconds), f"{seconds / fit:.1f}"
        print_row(estimator, *times, test.dimension)


def skewed_sample(n, p, d):
    rng = np.random.default_rng(0)
    X = rng.exponential(size=(n, p)) - 1
    u, second = (X[:, 0] + X[:, 1]) / 1.4, 2 * (d > 1) * np.tanh(X[:, 2]) ** 2
    return X, u + np.tanh(2 * u) + second + rng.normal(size=n) / 2


def cpu_time(function, *arguments, runs=2):
    times = []
    for _ in range(runs):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def defaults():
    """The default tests and intervals where X is not normal, which is their slow case."""
    calls = suffice.infer, partial(suffice.coordinate_test, features=[8, 9]), suffice.dimension_test
    names = ["infer", "coordinate_test", "dimension_test"]
    print_header("Exponential X, CPU ms", "d", "MAVE(d)", "MAVE()", "Model", *names)
    for n, d in product((1000, 20_000), (1, 2)):
        X, y = skewed_sample(n, 10, d)
        fits = [cpu_time(each.fit, X, y) for each in (suffice.MAVE(d), suffice.MAVE())]
        for kind in (suffice.SIR, suffice.MAVE):
            times = [cpu_time(call, kind(d).fit(X, y), X, y) for call in calls]
            cells = *map(milliseconds, fits), kind.__name__, *map(milliseconds, times)
            print_row(f"{n:,} x 10", d, *cells)


def variables():
    print_header("Call", "CPU ms")
    X, y = skewed_sample(5000, 50, 2)
    print_row("MAVE(2), 5,000 x 50", milliseconds(cpu_time(suffice.MAVE(2).fit, X, y)))
    seconds = cpu_time(suffice.importance, suffice.MAVE(2).fit(X, y), X, y)
    print_row("importance of that fit", milliseconds(seconds))
    normal = make_dataset("y1", 200_000, 30, random_state=0)
    for name, rows in {
        "normal": (normal.X, normal.y),
        "exponential": skewed_sample(200_000, 30, 1),
    }.items():
        seconds = cpu_time(suffice.backward_elimination, suffice.SIR(), *rows)
        print_row(f"backward_elimination(SIR()), 200,000 x 30, {name} X", milliseconds(seconds))


def memory():
    if sys.platform != "linux":
        print("The peak memory is read in Linux's units, so it is skipped.")
        return
    print_header("Default test, 100,000 x 200", "s", "peak of the process, MB (X is 160)")
    for estimator in TESTED:
        code = f"""
import resource, time, suffice
data, estimator = suffice.datasets.make_dataset("rational", 100_000, 200), suffice.{estimator!r}
start = time.perf_counter()
suffice.dimension_test(estimator, data.X, data.y)
print(f"{{time.perf_counter() - start:.2f}}", resource.getrusage(0).ru_maxrss // 1000)
"""
        print_row(
            estimator, *subprocess.check_output([sys.executable, "-c", code], text=True).split()
        )


def lars():
    print_header("Lasso path", "knots", "ms", "scikit-learn, ms", "largest difference", "speed-up")
    for n, p in ((500, 200), (200, 5000)):
        data = make_dataset("y1", n, p, random_state=0)
        seconds, path = best_time(partial(suffice.lars_path, data.X, data.y))
        peer, (_, _, coefficients) = min(
            (
                best_time(
                    partial(
                        linear_model.lars_path,
                        data.X,
                        data.y,
                        method="lasso",
                        Gram=gram,
                        max_iter=5000,
                    )
                )
                for gram in (None, "auto")
            ),
            key=lambda timed: timed[0],
        )
        knots = min(coefficients.shape[1], len(path.alphas)) - 1
        gap = np.abs(path.coefficients[:, :knots] - coefficients[:, :knots]).max()
        times = milliseconds(seconds), milliseconds(peer)
        print_row(f"{n} x {p:,}", len(path.alphas), *times, f"{gap:.0e}", f"{peer / seconds:.1f}")


if __name__ == "__main__":
    print_machine()
    run_sections(permutations, bootstrap, default_test, defaults, variables, memory, lars)
