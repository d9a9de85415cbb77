"""Threads, processes, interruption, instruction sets and memory."""

import multiprocessing
import os
import pickle
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import suffice
from estimators import ALL, CLASSICAL, assert_same_fit, linear_sample, over
from interrupts import stopped_by_ctrl_c
from suffice._runtime.threads import one_thread


def run_python(code, **environment):
    command = [sys.executable, "-W", "error", "-c", code]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=200
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_the_same_bits_on_any_number_of_threads(make, n, p):
    X, y = linear_sample(n, p)
    y, weights = y + X[:, 0] ** 2, np.random.default_rng(0).uniform(size=n)
    results = []
    for threads in (1, 2, 7):
        with threadpool_limits(threads, user_api="openmp"):
            fit = make().fit(X, y, sample_weight=weights)
            results.append((pickle.dumps(fit), fit.transform(X).tobytes()))
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol(protocol):
    X, y = linear_sample()
    model = suffice.ReducedRegressor(suffice.SAVE(1)).fit(X, y)
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(model, protocol)).predict(X), model.predict(X)
    )


@over(CLASSICAL, n_components="auto")
@pytest.mark.parametrize(("n", "p"), [(90_000, 7), (6000, 140)])
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_the_classical_methods_keep_their_bits(make, n, p):
    assert_the_same_bits_on_any_number_of_threads(make, n, p)


@over([*ALL[len(CLASSICAL) :], suffice.Hybrid(n_resamples=10)], n_components="auto")
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_the_other_methods_keep_their_bits(make):
    assert_the_same_bits_on_any_number_of_threads(make, 9000, 7)


def parallel_fit():
    with threadpool_limits(2, user_api="openmp"):
        return suffice.SAVE(2).fit(*linear_sample(50_000, 20))


@pytest.mark.skipif(sys.platform != "linux", reason="forking is safe on Linux only")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_fits_after_its_parent_did():
    expected = parallel_fit()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_same_fit(pool.apply_async(parallel_fit).get(timeout=60), expected, 0)
    assert_same_fit(parallel_fit(), expected, 0)


def test_many_python_threads_at_once():
    X, y = linear_sample(50_000, 20)
    with ThreadPoolExecutor(8) as pool:
        fits = list(pool.map(lambda _: suffice.SAVE(2).fit(X, y), range(24)))
    for fit in fits:
        assert_same_fit(fit, fits[0], 0)


def test_refits_on_other_threads_silence_no_warning_of_the_caller():
    X, y = linear_sample()
    noise, filters = np.random.default_rng(1).standard_normal(len(y)), list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        fits = [pool.submit(suffice.Sparse().fit, X, y) for _ in range(24)]
        while not fits[-1].done():
            with pytest.raises(suffice.NoDirectionWarning):  # these tests make warnings errors
                suffice.SIR().fit(X, noise)
    assert all(fit.result().support_[:2].all() for fit in fits)
    assert warnings.filters == filters


def test_a_warning_names_the_line_of_the_caller():
    X, _ = linear_sample()
    with pytest.warns(suffice.NoDirectionWarning) as caught:
        suffice.SIR().fit(X, np.random.default_rng(1).standard_normal(len(X)))
    assert [each.filename for each in caught] == [__file__]


def test_ctrl_c_stops_a_long_fit_and_changes_nothing():
    fit = suffice.SIR(1).fit(*linear_sample())
    before = pickle.dumps(fit)
    values = np.random.default_rng(0).standard_normal(3_001_500)
    X = np.lib.stride_tricks.sliding_window_view(values, 1500)  # a minute of work, in 24 MB
    with stopped_by_ctrl_c(after=0.5, within=2):
        fit.fit(X, values[: len(X)])
    assert pickle.dumps(fit) == before


@pytest.mark.parametrize("cap", ["baseline", "avx2"])
def test_every_instruction_set_gives_the_same_answer(cap, tmp_path):
    X, y = linear_sample(3000, 37)
    np.savez(tmp_path / "data.npz", X=X, y=y)
    code = f"""
import numpy as np, suffice
with np.load({str(tmp_path / "data.npz")!r}) as data:
    print(suffice.instruction_set(), *suffice.SAVE(1).fit(data["X"], data["y"]).eigenvalues_)
"""
    level, *values = run_python(code, SUFFICE_SIMD=cap).split()
    assert level in {"baseline", cap}
    np.testing.assert_allclose(
        np.array(values, float), suffice.SAVE(1).fit(X, y).eigenvalues_, rtol=1e-10
    )


def test_fits_without_optional_packages():
    code = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "polars", "pyarrow", "dask", "onnx"]))
import suffice
assert "sklearn" not in sys.modules
data = suffice.datasets.make_dataset("y0", random_state=0)
print(suffice.SIR().fit(data.X, data.y).dimension_)
"""
    assert run_python(code, DISPLAY="").strip() == "1"


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in Linux's units")
def test_x_is_not_copied():
    code = """
import resource, numpy as np, pandas as pd, polars as pl, suffice
values = np.random.default_rng(0).standard_normal((50, 400_000))
y, columns = values[0] ** 2, {str(j): column for j, column in enumerate(values)}
forms = [values.T, values.reshape(-1, 50), pd.DataFrame(columns, copy=False), pl.DataFrame(columns)]
for X in forms:
    suffice.SAVE(1).fit(X[:999], y[:999])
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
for X in forms:
    for method in (suffice.SIR, suffice.SAVE, suffice.PHD):
        method(1).fit(X, y)
print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * 1024 / values.nbytes)
"""
    assert float(run_python(code, OMP_NUM_THREADS="2")) < 0.1


def test_batches_from_several_threads_are_all_kept():
    X, y = linear_sample(80_000, 10)
    model = suffice.SIR(1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda i: model.partial_fit(X[i::40], y[i::40]), range(40)))
    assert model.n_samples_seen_ == len(y)


def test_overlapping_limits_on_blas_are_undone():
    def counts():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before, first, second = counts(), one_thread("blas"), one_thread("blas")
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert counts() == {1}
        second.__exit__(None, None, None)
        assert counts() == before


@pytest.mark.parametrize("method", ["SIR", "MAVE"])
def test_python_exits_cleanly_during_a_fit_on_a_daemon_thread(method):
    run_python(f"""
import threading, time, numpy as np, suffice
X = np.random.default_rng(0).normal(size=(100_000, 20))
model, started = suffice.{method}(2), threading.Event()
def work():
    while True:
        model.fit(X, X[:, 0] + X[:, 1] ** 2)
        started.set()
threading.Thread(target=work, daemon=True).start()
started.wait()
time.sleep(0.02)
""")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_failed_allocation_states_the_need():
    """Under `ulimit -v`: a step that is planned is refused first, and any other names its size."""
    script = """
import resource, numpy as np, suffice
from suffice import _core
x = np.random.default_rng(0).normal(size=(2_000_000, 10))
suffice.SIR(1).fit(x[:100], x[:100, 0])
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 50_000_000, resource.RLIM_INFINITY))
for call in (
    lambda: _core.require_memory(used / 4, "The job"),
    lambda: _core.lars_path(x, x[:, 0], None, True, 0.0, 5),  # copies x, by malloc
    lambda: _core.Model().set_reduction(type("Huge", (), {"mean": x})),  # and by operator new
):
    try:
        call()
    except MemoryError as error:
        print(error)
print(suffice.SIR(1).fit(x[:100], x[:100, 0]).n_components_)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    planned, *failed, afterwards = output.splitlines()
    assert planned.startswith("The job needs about")
    assert "this process may use" in planned
    assert ["needs 160.0 MB more memory" in line for line in failed] == [True, True]
    assert afterwards == "1"
