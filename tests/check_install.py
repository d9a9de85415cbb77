"""Checks an installed package from outside the checkout: python tests/check_install.py

It runs the README's example, builds the C++ consumer against the library in the package, and passes
a model from C++ to Python and back.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import suffice

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = Path(suffice.__file__).parent
assert PACKAGE != ROOT / "python" / "suffice", "this is the checkout, not an installed package"
assert (PACKAGE / "py.typed").exists()
assert (PACKAGE / "_core" / "__init__.pyi").exists()

with tempfile.TemporaryDirectory() as folder:

    def run(*command):
        return subprocess.check_output(command, cwd=folder, text=True).strip()

    assert "Dimension: 2" in run(sys.executable, ROOT / "examples" / "wine.py")
    assert Path(folder, "wine.png").exists()

    library = run(sys.executable, "-m", "suffice", "--cmake-dir")
    run("cmake", "-S", ROOT / "tests" / "consumer", "-B", ".", f"-Dsuffice_DIR={library}")
    run("cmake", "--build", ".", "--config", "Release", "--parallel", str(os.cpu_count()))
    run("ctest", "-C", "Release")

    path = Path(folder, "model.json")
    row = [0.5, -1, 0, 0, 0, 0]
    model = suffice.load(path)
    assert model.predict([row])[0] == suffice.Scorer(path).predict(row)
    assert model.reduction_.dimension_ == 2
    assert model.predict_interval([row], 0.9)[0] < 1.5 < model.predict_interval([row], 0.9)[1]
    assert "Link" in str(model.summary())
    X = suffice.datasets.make_dataset("noise", 3000, 6, random_state=0).X
    suffice.save(suffice.ReducedRegressor(suffice.MAVE(2)).fit(X, X[:, 0] + X[:, 1] ** 2), path)
    run("ctest", "-C", "Release", "-R", "score", "--fixture-exclude-setup", "model")

print(f"suffice {suffice.__version__} ({suffice.instruction_set()}) works from Python and C++.")
