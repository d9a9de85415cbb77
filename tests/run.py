"""Builds and runs the C++ tests, then two C++ applications and the Python tests.

The applications are built against the installed C++ library, and the Python tests run against the
installed package.

Arguments go to CMake, as in ``python tests/run.py -DSUFFICE_WERROR=ON``.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build" / "tests"
INSTALLED = ROOT / "build" / "installed"
CONSUMER = ROOT / "build" / "consumer"
EXAMPLE = ROOT / "build" / "example"
JOBS = str(os.cpu_count())
# The tests run side by side, so an idle thread must sleep and not spin.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

for command in (
    ["cmake", "-S", ROOT, "-B", BUILD, "-DSUFFICE_TESTS=ON", *sys.argv[1:]],
    ["cmake", "--build", BUILD, "--config", "Release", "--parallel", JOBS],
    ["ctest", "--test-dir", BUILD, "-C", "Release", "--output-on-failure", "--parallel", JOBS],
    ["cmake", "--install", BUILD, "--config", "Release", "--prefix", INSTALLED],
    ["cmake", "-S", ROOT / "tests/consumer", "-B", CONSUMER, f"-DCMAKE_PREFIX_PATH={INSTALLED}"],
    ["cmake", "--build", CONSUMER, "--config", "Release", "--parallel", JOBS],
    ["ctest", "--test-dir", CONSUMER, "-C", "Release", "--output-on-failure"],
    ["cmake", "-S", ROOT / "examples/scoring", "-B", EXAMPLE, f"-DCMAKE_PREFIX_PATH={INSTALLED}"],
    ["cmake", "--build", EXAMPLE, "--config", "Release"],
    [sys.executable, ROOT / "examples/scoring/train.py", EXAMPLE],
    [sys.executable, ROOT / "examples/scoring/train_raw.py", EXAMPLE],
    ["ctest", "--test-dir", EXAMPLE, "-C", "Release", "--output-on-failure"],
    [sys.executable, "-m", "pytest", "-q", "--numprocesses", str(min(os.cpu_count(), 4))],
):
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)
