"""The speed of the wide-data methods beside their peers, with the error of each.

python bench/wide_speed.py [sparse] [memory] [screening] [krylov] [others]
"""

import resource
import sys
from importlib.util import find_spec

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.cross_decomposition import PLSRegression

import r_lassosir
import suffice
from timing import best_time, milliseconds, print_header, print_machine, print_row
from wide_accuracy import SIR_MODELS, draw


def normal_sample(n, p):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, p))
    return X, np.exp(X[:, :: p // 5].sum(axis=1) / 3) + 0.2 * rng.standard_normal(n)


def memory():
    """First, since the peak is that of the whole process. In Linux's units."""
    X, y = normal_sample(500, 100_000)
    estimator = suffice.SparseSIR()
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    seconds, fit = best_time(lambda: estimator.fit(X, y))
    added = 1024 * (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / X.nbytes
    print(
        f"\nSparseSIR at 500 x 100,000: {milliseconds(seconds)} ms, {added:.2f} times X in further "
        f"memory, columns {fit.get_support(indices=True)}"
    )


def sparse_sir():
    print_header("Model", "SparseSIR (ms)", "Error", "LassoSIR (ms)", "Error", "Ratio")
    for model in [SIR_MODELS[k] for k in (0, 4, 8, 11)]:
        X, y, basis = draw(model, 1000)
        ours, fit = best_time(lambda X=X, y=y: suffice.SparseSIR().fit(X, y))
        cells = [f"{model[0]}, {model[1].__name__}, {model[2]} x {model[3]}", milliseconds(ours)]
        cells.append(f"{suffice.subspace_distance(fit, basis):.3f}")
        if r_lassosir.installed():
            theirs, found = r_lassosir.run(X, y, len(basis), repeats=3)
            error = suffice.subspace_distance(found, basis)
            cells += [milliseconds(theirs), f"{error:.3f}", f"{theirs / ours:.1f}"]
        print_row(*cells)


def screening():
    X, y = normal_sample(500, 100_000)
    print_header("500 x 100,000", "X.T @ y (ms)", "SIS", "SIRS", "DCSIS")
    for name, form in (("C order", X), ("Fortran", X.copy("F")), ("float32", X.astype("f4"))):
        vector = y.astype(form.dtype)
        jobs = [lambda form=form, vector=vector: form.T @ vector]
        jobs += [
            lambda form=form, kind=kind: kind().fit(form, y)
            for kind in (suffice.SIS, suffice.SIRS, suffice.DCSIS)
        ]
        print_row(name, *(milliseconds(best_time(job, 0.3)[0]) for job in jobs))
    if not find_spec("dcor"):
        return print("dcor is not installed, so it is skipped.")
    import dcor

    columns = np.ascontiguousarray(X[:, :2000].T)
    ours = suffice.DCSIS().fit(columns.T, y).scores_
    repeated = np.tile(y, (len(columns), 1))
    print_header("dcor, from 2,000 columns", "For 100,000 (ms)", "Largest difference")
    jobs = {
        method: lambda method=method: [
            dcor.distance_correlation(x, y, method=method) for x in columns
        ]
        for method in ("avl", "mergesort")
    }
    jobs["rowwise, parallel"] = lambda: dcor.rowwise(
        dcor.distance_correlation, columns, repeated, compile_mode=dcor.CompileMode.COMPILE_PARALLEL
    )
    for name, job in jobs.items():
        job()  # compiles
        seconds, theirs = best_time(job)
        print_row(name, milliseconds(50 * seconds), f"{np.abs(ours - theirs).max():.0e}")


def krylov():
    X, y = normal_sample(500, 50_000)
    X[:, 1::2] += np.outer(y - y.mean(), np.linspace(-0.1, 0.1, 25_000))
    print_header("500 x 50,000", "Krylov (ms)", "PLSRegression (ms)", "Ratio", "Distance")
    for steps in (2, 10, "auto"):
        estimator = suffice.Krylov() if steps == "auto" else suffice.Krylov(1, n_steps=steps)
        ours, fit = best_time(lambda estimator=estimator: estimator.fit(X, y))
        theirs, pls = best_time(lambda fit=fit: PLSRegression(fit.n_steps_).fit(X, y))
        distance = suffice.subspace_distance(fit, pls.coef_)
        name = f"{fit.n_steps_} steps" + (", cross-validated" if steps == "auto" else "")
        times = milliseconds(ours), milliseconds(theirs)
        print_row(name, *times, f"{theirs / ours:.1f}", f"{distance:.0e}")


def others():
    X, y, _ = draw(SIR_MODELS[0], 1000)
    tall, counts = normal_sample(100_000, 50), sparse.random(5000, 100_000, 0.002, "csr", rng=0)
    words = counts, counts @ np.random.default_rng(0).standard_normal(100_000)
    wide, response = normal_sample(500, 100_000)
    jobs = {
        **{
            f"SparseSIR, {penalty}, 200 x 5,000": (suffice.SparseSIR(penalty=penalty), X, y)
            for penalty in ("lasso", "scad", "dantzig")
        },
        "SparseSIR, 100,000 x 50": (suffice.SparseSIR(), *tall),
        "SparseSIR, pandas, 500 x 100,000": (suffice.SparseSIR(), pd.DataFrame(wide), response),
        "SparseMAVE, 200 x 5,000": (suffice.SparseMAVE(), X, y),
        "SparseMAVE, 100,000 x 50": (suffice.SparseMAVE(), *tall),
        "Sparse(SIR), 100,000 x 50": (suffice.Sparse(), *tall),
        "Krylov, 10 steps, sparse, 10^6 values": (suffice.Krylov(1, n_steps=10), *words),
        "DCSIS, sparse, 10^6 values": (suffice.DCSIS(), *words),
    }
    print_header("Job", "ms")
    for name, (estimator, *data) in jobs.items():
        print_row(name, milliseconds(best_time(lambda e=estimator, d=data: e.fit(*d))[0]))


if __name__ == "__main__":
    print_machine()
    parts = {"memory": memory, "sparse": sparse_sir, "screening": screening, "krylov": krylov}
    for name, part in {**parts, "others": others}.items():
        if name in sys.argv[1:] or len(sys.argv) == 1:
            part()
