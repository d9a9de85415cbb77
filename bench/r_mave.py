"""R's MAVE package, run as a black box."""

from pathlib import Path

import numpy as np

import r_peer

SCRIPT = """
suppressMessages(library(MAVE)); a <- commandArgs(TRUE); p <- as.integer(a[2])
rows <- read_rows(a[1], p + 1)
d <- as.integer(a[4])
time <- system.time(fit <- mave.compute(rows[, 1:p], rows[, p + 1], method = a[3], max.dim = d))
cat(format(c(time[["elapsed"]], unlist(lapply(1:d, function(k) coef(fit, k)))), digits = 17))
"""


def installed():
    return r_peer.installed("MAVE")


def run(X, y, method, max_dim):
    """Its own time in seconds, and its directions (as rows) for each dimension from 1."""
    p = X.shape[1]
    with r_peer.rows_file(X, y) as path:
        seconds, values = r_peer.timed(SCRIPT, path, p, method, max_dim)
    return seconds, np.split(np.reshape(values, (-1, p)), np.cumsum(range(1, max_dim)))


def directions(X, y, method, d, max_dim=None, folder=None):
    """Its d directions. With a folder, results are kept there and reused."""
    if folder and r_peer.cache_path(folder, X, y, method, d).exists():
        return np.load(r_peer.cache_path(folder, X, y, method, d))
    found = run(X, y, method, max_dim or d)[1]
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for basis in found:
            np.save(r_peer.cache_path(folder, X, y, method, len(basis)), basis)
    return found[d - 1]
