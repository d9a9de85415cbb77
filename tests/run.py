"""Builds and runs the C++ tests, then runs the Python tests against the installed package.

Arguments go to CMake, as in ``python tests/run.py -DSUFFICE_SANITIZE=ON``.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build" / "tests"
JOBS = str(os.cpu_count())

for command in (
    ["cmake", "-S", ROOT, "-B", BUILD, "-DSUFFICE_TESTS=ON", *sys.argv[1:]],
    ["cmake", "--build", BUILD, "--config", "Release", "--parallel", JOBS],
    ["ctest", "--test-dir", BUILD, "-C", "Release", "--output-on-failure", "--parallel", JOBS],
    [sys.executable, "-m", "pytest", "-q"],
):
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)
