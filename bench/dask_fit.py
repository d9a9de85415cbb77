"""SIR on Dask against Dask's own X.T @ X: python bench/dask_fit.py [rows]

X has 50 columns and is generated in blocks of 200,000 rows, on two single-threaded workers. y is a
function of X, so it cannot be had without generating X. Peak memory needs Linux. A first table has
the CPU times of up to 10,000,000 rows in this process, with no cluster.
"""

import resource
import sys
import time

import dask
import dask.array as da
import numpy as np
from distributed import Client, LocalCluster

import suffice
from timing import print_header, print_machine, print_row


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


if __name__ == "__main__":
    n = int(float(sys.argv[1])) if len(sys.argv) > 1 else 10**8
    rng = da.random.default_rng(0)
    X = rng.standard_normal((n, 50), chunks=(200_000, 50))
    y = X[:, 0] / (0.5 + (X[:, 1] + 1.5) ** 2) + 0.5 * rng.standard_normal(n, chunks=200_000)
    print_machine()
    few, response = X[: 10**7], y[: 10**7]
    print_header(f"{len(few):,} x 50, one thread", "CPU seconds")
    with dask.config.set(scheduler="synchronous"):
        suffice.SIR(2).fit(X[:1000], y[:1000])
        for name, job in {
            "SIR": lambda: suffice.SIR(2).fit(few, response),
            "X.T @ X": (few.T @ few).compute,
        }.items():
            start = time.process_time()
            job()
            print_row(name, f"{time.process_time() - start:.1f}")
    print_header(f"{n:,} x 50", "seconds", "peak MB in a worker so far", "error")
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0", host="127.0.0.1"
    )
    with cluster, Client(cluster) as client:
        client.run(lambda: suffice.SIR.__name__)  # imports it on every worker
        for name, job in {
            "SIR": lambda: suffice.SIR(2).fit(X, y),
            "X.T @ X": (X.T @ X).compute,
        }.items():
            start = time.perf_counter()
            result = job()
            seconds = time.perf_counter() - start
            error = (
                f"{suffice.subspace_distance(result, np.eye(2, 50)):.4f}" if name == "SIR" else ""
            )
            print_row(name, f"{seconds:.1f}", max(client.run(peak_megabytes).values()), error)
