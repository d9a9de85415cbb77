"""A short check for an emulated system: python tests/check_platform.py [instruction set]

It scores every saved file of the tests, fits with each engine, and meets an error of each kind.
"""

import json
import platform
import sys
import tempfile
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import suffice

FILES = Path(__file__).parent / "interop" / "files"
ROWS = np.sin(np.arange(24.0)).reshape(4, 6)  # those of test_released_files.py


def raises(kind, function, *arguments):
    try:
        function(*arguments)
    except kind:
        return True
    return False


assert sys.argv[1:] in ([], [suffice.instruction_set()])

for record in FILES.glob("expected_*.json"):
    for name, results in json.loads(record.read_text()).items():
        model = suffice.load(FILES / name)
        for method in results.keys() - {"resumed"}:
            found, expected = np.array(getattr(model, method)(ROWS)), np.array(results[method])
            if expected.dtype.kind == "U":
                np.testing.assert_array_equal(found, expected, name)
            else:
                np.testing.assert_allclose(found, expected, atol=1e-5, err_msg=name)

X = np.random.default_rng(0).normal(size=(600, 5))
y = X[:, 0] + X[:, 1] ** 2 + 0.2 * X[::-1, 4]
for method in (suffice.DirectionalRegression(), suffice.MAVE(), suffice.Semiparametric(2)):
    assert suffice.subspace_distance(method.fit(X, y), np.eye(2, 5)) < 0.4, method
assert suffice.dimension_test(suffice.DirectionalRegression(2).fit(X, y), X, y).dimension == 2

tall = np.random.default_rng(1).normal(size=(60_000, 10))
fits = []
for threads in (1, 3):
    with threadpool_limits(threads, "openmp"):
        fits.append(suffice.SIR(1).fit(tall, tall[:, 0]).components_)
np.testing.assert_array_equal(*fits)

model = suffice.ReducedRegressor(suffice.NetworkReduction(effort=0.25, cv=2)).fit(X[:200], y[:200])
assert model.score(X[200:], y[200:]) > 0.9
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "modèle 模型.json")
    for _ in range(2):  # the second replaces the first
        suffice.save(model, path)
    np.testing.assert_array_equal(suffice.Scorer(path).predict(X), model.predict(X))
    assert raises(FileNotFoundError, suffice.load, Path(folder, "absent.json"))
assert raises(ValueError, suffice.SIR(1).fit, X * np.nan, y)

print(f"suffice works on {sys.platform}, {platform.machine()} ({suffice.instruction_set()}).")
