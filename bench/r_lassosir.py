"""R's LassoSIR package, run as a black box."""

import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

SCRIPT = """
suppressMessages(library(LassoSIR)); a <- commandArgs(TRUE); k <- as.integer(a[-1]); set.seed(1)
rows <- matrix(readBin(a[1], "double", file.size(a[1]) / 8), ncol = k[1] + 1, byrow = TRUE)
x <- rows[, 1:k[1]]; y <- rows[, k[1] + 1]; times <- c()
for (i in 1:k[4]) times[i] <- system.time(
  fit <- LassoSIR(x, y, H = 10, no.dim = k[2], categorical = k[3] == 1))[["elapsed"]]
cat(format(c(min(times), fit$beta), digits = 17))
"""


@cache
def installed():
    command = ["Rscript", "-e", "library(LassoSIR)"]
    if shutil.which("Rscript") and subprocess.run(command, capture_output=True).returncode == 0:
        return True
    print("R's LassoSIR is not installed, so it is skipped.")
    return False


def run(X, y, d, repeats=1):
    """Its own least time in seconds, and those of its d directions that are not 0, as rows."""
    labels = y.dtype.kind != "f"
    codes = np.unique(y, return_inverse=True)[1] + 1 if labels else y
    with tempfile.TemporaryDirectory() as folder:
        np.c_[X, codes].tofile(path := Path(folder, "rows"))
        numbers = map(str, [X.shape[1], d, int(labels), repeats])
        text = subprocess.check_output(["Rscript", "-e", SCRIPT, path, *numbers], timeout=900)
    seconds, *values = map(float, text.split())
    directions = np.nan_to_num(np.reshape(values, (d, -1)))
    return seconds, directions[directions.any(axis=1)]
