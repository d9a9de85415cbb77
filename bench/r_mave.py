"""R's MAVE package, run as a black box."""

import hashlib
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

SCRIPT = """
suppressMessages(library(MAVE)); a <- commandArgs(TRUE); p <- as.integer(a[2])
rows <- matrix(readBin(a[1], "double", file.size(a[1]) / 8), ncol = p + 1, byrow = TRUE)
d <- as.integer(a[4])
time <- system.time(fit <- mave.compute(rows[, 1:p], rows[, p + 1], method = a[3], max.dim = d))
cat(format(c(time[["elapsed"]], unlist(lapply(1:d, function(k) coef(fit, k)))), digits = 17))
"""


@cache
def installed():
    command = ["Rscript", "-e", "library(MAVE)"]
    found = shutil.which("Rscript") and not subprocess.run(command, capture_output=True).returncode
    if not found:
        print("R's MAVE is not installed, so it is skipped.")
    return found


def run(X, y, method, max_dim):
    """Its own time in seconds, and its directions (as rows) for each dimension from 1."""
    p = X.shape[1]
    with tempfile.TemporaryDirectory() as folder:
        np.c_[X, y].tofile(path := Path(folder, "rows"))
        command = ["Rscript", "-e", SCRIPT, path, str(p), method, str(max_dim)]
        output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=900)
    seconds, *values = map(float, output.stdout.split())
    return seconds, np.split(np.reshape(values, (-1, p)), np.cumsum(range(1, max_dim)))


def cache_path(folder, X, y, method, d):
    return Path(
        folder, f"{hashlib.sha256(np.c_[X, y].tobytes()).hexdigest()[:20]}-{method}-{d}.npy"
    )


def directions(X, y, method, d, max_dim=None, folder=None):
    """Its d directions. With a folder, results are kept there and reused."""
    if folder and cache_path(folder, X, y, method, d).exists():
        return np.load(cache_path(folder, X, y, method, d))
    found = run(X, y, method, max_dim or d)[1]
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for basis in found:
            np.save(cache_path(folder, X, y, method, len(basis)), basis)
    return found[d - 1]
