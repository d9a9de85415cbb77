"""Speed of the inverse-regression family, beside its peers and NumPy's X.T @ X.

python bench/family.py [peers] [moments] [smoothing] [responses] [pairs]
"""

from functools import partial
from importlib.util import find_spec

import numpy as np
from sklearn.base import clone

import r_peer
import suffice
from suffice.datasets import make_dataset
from timing import best_time, milliseconds, print_header, print_machine, print_row, run_sections

# Prints the least time of a few calls, then the basis. ldr writes to R's base environment, which is
# locked from R 4.1 on.
R_PROGRAM = """
suppressMessages(library({package}))
table <- read_rows(commandArgs(TRUE), {columns})
x <- table[, -ncol(table)]; y <- table[, ncol(table)]
if ("{package}" == "ldr") environment(lad) <- environment(core) <-
  list2env(list(.BaseNamespaceEnv = globalenv()), parent = asNamespace("ldr"))
times <- c()
while (length(times) < 3 && sum(times) < 2) {{
  start <- Sys.time(); basis <- {call}
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}}
cat(min(times), basis)
"""
PFC_CALL = 'with(pfc(x, y, bf(y, "poly", degree = 3), 2, "{}"), solve(Deltahat, Gammahat))'
R_PEERS = [
    (
        suffice.IRE(2, n_slices=10),
        "dr",
        'dr.basis(dr(y ~ x, method = "ire", nslices = 10, numdir = 2), 2)',
    ),
    (suffice.PFC(2), "ldr", PFC_CALL.format("unstr")),
    (suffice.PFC(2, errors="diagonal"), "ldr", PFC_CALL.format("aniso")),
    (suffice.LAD(2), "ldr", "lad(x, y, numdir = 2, nslices = 5)$Gammahat"),
]


def error(fit, data):
    return f"{suffice.subspace_distance(fit, data.basis):.3f}"


def run_r(package, call, data):
    """The time and the basis."""
    program = R_PROGRAM.format(package=package, columns=data.X.shape[1] + 1, call=call)
    with r_peer.rows_file(data.X, data.y) as path:
        seconds, basis = r_peer.timed(program, path)
    return seconds, basis.reshape(2, -1)


def compare(name, shape, ours, theirs, data):
    print_row(
        name,
        shape,
        milliseconds(ours[0]),
        milliseconds(theirs[0]),
        f"{theirs[0] / ours[0]:.0f}",
        error(ours[1], data),
        error(theirs[1], data),
    )


def peers():
    print_header("Method", "n x p", "ms", "peer ms", "ratio", "error", "peer error")
    for n, p in ((500, 10), (2000, 10)):
        data = make_dataset("rational", n, p, random_state=0)
        for estimator, package, call in R_PEERS:
            if not r_peer.installed(package):
                continue
            theirs = run_r(package, call, data)
            ours = best_time(partial(estimator.fit, data.X, data.y), 0.1)
            compare(f"{estimator} against {package}", f"{n} x {p}", ours, theirs, data)
        if not find_spec("statsmodels"):
            print("Skipped CORE: statsmodels is not installed.")
            continue
        from statsmodels.regression.dimred import CORE

        data = make_dataset("squares", n, p, random_state=0)
        groups = np.argsort(np.argsort(data.y)) * 5 // n
        theirs = best_time(lambda x=data.X, g=groups: CORE(g, x, 2).fit().params.T, 0.3)
        ours = best_time(partial(suffice.CORE(2).fit, data.X, groups), 0.1)
        compare("CORE against statsmodels", f"{n} x {p}", ours, theirs, data)


def against_gram(estimators, data):
    gram = best_time(lambda: data.X.T @ data.X, 0.2)[0]
    print_header(
        f"Method, {len(data.X)} x {data.X.shape[1]}",
        "ms",
        f"over X.T @ X ({milliseconds(gram)} ms)",
        "error",
    )
    for estimator in estimators:
        seconds, fit = best_time(partial(estimator.fit, data.X, data.y), 0.1)
        print_row(
            " ".join(repr(estimator).split()),
            milliseconds(seconds),
            f"{seconds / gram:.1f}",
            error(fit, data),
        )


def moments():
    kinds = (
        suffice.KernelInverseRegression,
        suffice.DiscretizationExpectation,
        suffice.CumulativeSlicing,
    )
    estimators = [
        *(make(kind=kind) for make in kinds for kind in ("sir", "save", "dr")),
        suffice.Hybrid(alpha=0.5),
        suffice.Hybrid(kind="phd", alpha=0.5),
        suffice.Hybrid(),
        suffice.ParametricInverseRegression(),
        suffice.CANCOR(),
        suffice.CovK(),
        suffice.IHT(),
        suffice.IHT(residuals=True),
        suffice.PFC(),
        suffice.PFC(errors="diagonal"),
        suffice.LAD(),
        suffice.CORE(),
    ]
    against_gram(estimators, make_dataset("product", 1_000_000, 50, random_state=0))


def smoothing():
    """That kernel inverse regression is linear in n."""
    estimators = [suffice.KernelInverseRegression(2, kind=kind) for kind in ("sir", "save", "dr")]
    print_header("n, with p = 20", *(f'kind="{each.kind}", ms' for each in estimators))
    for n in (10**4, 10**5, 10**6, 4 * 10**6):
        data = make_dataset("product", n, 20, random_state=0)
        times = (best_time(partial(each.fit, data.X, data.y), 0.1)[0] for each in estimators)
        print_row(n, *map(milliseconds, times))


def responses():
    data = make_dataset("product", 1_000_000, 50, random_state=0)
    rng, gram = np.random.default_rng(0), best_time(lambda: data.X.T @ data.X, 0.2)[0]
    second = {"numbers": rng.normal(size=len(data.y)), "flags": rng.integers(0, 2, len(data.y))}
    print_header(
        f"Method, 1000000 x 50; X.T @ X takes {milliseconds(gram)} ms",
        "fit, ms",
        "partial_fit, ms",
        "error",
        "partial_fit error",
    )
    for estimator, column in [
        (suffice.VectorResponse(), "numbers"),
        (suffice.VectorResponse(strategy="kmeans"), "numbers"),
        (suffice.Censored(), "flags"),
        (suffice.Partial(), "flags"),
    ]:
        y = np.c_[data.y, second[column]]
        whole, batch = (
            best_time(lambda e=estimator, y=y, how=how: getattr(clone(e), how)(data.X, y), 0.1)
            for how in ("fit", "partial_fit")
        )
        times = milliseconds(whole[0]), milliseconds(batch[0])
        print_row(estimator, *times, error(whole[1], data), error(batch[1], data))


def whitened(X):
    root = np.linalg.inv(np.linalg.cholesky(np.cov(X.T, bias=True))).T
    return (X - X.mean(axis=0)) @ root, root


def numpy_fourier(X, y, s=0.1):
    z, root = whitened(X)
    u, norms = (y - y.mean()) / y.std(), np.sum(z * z, axis=1)
    W = np.exp(s * (z @ z.T) - s / 2 * (norms[:, None] + norms) - (u[:, None] - u) ** 2 / 2)
    cross, own = z.T @ W @ z, (z.T * W.sum(axis=1)) @ z
    return (root @ np.linalg.eigh(cross - 2 * s * (1 + s) * (own - cross))[1][:, -2:]).T


def numpy_contours(X, y):
    z, root = whitened(X)
    gaps = np.abs(y[:, None] - y)
    W = (gaps <= np.quantile(gaps, 0.05)).astype(float)
    return (root @ np.linalg.eigh((z.T * W.sum(axis=1)) @ z - z.T @ W @ z)[1][:, :2]).T


def pairs():
    estimators = [
        suffice.ContourRegression(2),
        suffice.Fourier(2),
        suffice.Fourier(2, target="mean"),
        suffice.ContourRegression(2, kind="general"),
    ]
    print_header("Method", "n x p", "ms", "NumPy ms", "ratio", "error", "NumPy error")
    for p in (10, 20):
        data = make_dataset("product", 2000, p, random_state=0)
        for estimator, plain in zip(estimators, (numpy_contours, numpy_fourier), strict=False):
            ours, theirs = (
                best_time(partial(fit, data.X, data.y), 0.2) for fit in (estimator.fit, plain)
            )
            compare(estimator, f"2000 x {p}", ours, theirs, data)
    others = [
        suffice.IRE(2),
        suffice.QuadraticPHD(2),
        suffice.ClusterOLS(2),
        suffice.CentralSolutionSpace(2),
    ]
    for n in (10_000, 100_000):
        against_gram(estimators + others, make_dataset("product", n, 20, random_state=0))


if __name__ == "__main__":
    print_machine()
    run_sections(peers, moments, smoothing, responses, pairs)
