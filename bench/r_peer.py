"""Running R's packages as black boxes."""

import hashlib
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

# Every script may read a file of `rows_file`, given its number of columns.
_PRELUDE = """
read_rows <- function(path, columns)
  matrix(readBin(path, "double", file.size(path) / 8), ncol = columns, byrow = TRUE)
"""


@cache
def installed(package):
    """Whether R has the package. If not, it says so, once."""
    command = ["Rscript", "-e", f"stopifnot(nzchar(system.file(package = '{package}')))"]
    if shutil.which("Rscript") and subprocess.run(command, capture_output=True).returncode == 0:
        return True
    print(f"R's {package} is not installed, so it is skipped.")
    return False


def run(script, *arguments, timeout=900):
    """What the script prints."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "run.R")).write_text(_PRELUDE + script)
        command = ["Rscript", path, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=timeout)
    return done.stdout


def timed(script, *arguments):
    """The first number on the script's last line, which is its time in seconds, and the others."""
    seconds, *values = map(float, run(script, *arguments).splitlines()[-1].split())
    return seconds, np.array(values)


@contextmanager
def rows_file(X, y):
    """The path of a temporary file that holds X and then y, row by row."""
    with tempfile.TemporaryDirectory() as folder:
        _table(X, y).tofile(path := Path(folder, "rows"))
        yield path


def digest(X, y):
    """A name under which to keep the results for a sample."""
    return hashlib.sha256(_table(X, y).tobytes()).hexdigest()[:20]


def cache_path(folder, X, y, method, d):
    """Where to keep a method's directions for a sample."""
    return Path(folder, f"{digest(X, y)}-{method}-{d}.npy")


def _table(X, y):
    return np.c_[X, y].astype(float)
