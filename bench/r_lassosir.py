"""R's LassoSIR package, run as a black box."""

import numpy as np

import r_peer

SCRIPT = """
suppressMessages(library(LassoSIR)); a <- commandArgs(TRUE); k <- as.integer(a[-1]); set.seed(1)
rows <- read_rows(a[1], k[1] + 1)
x <- rows[, 1:k[1]]; y <- rows[, k[1] + 1]; times <- c()
for (i in 1:k[4]) times[i] <- system.time(
  fit <- LassoSIR(x, y, H = 10, no.dim = k[2], categorical = k[3] == 1))[["elapsed"]]
cat(format(c(min(times), fit$beta), digits = 17))
"""


def installed():
    return r_peer.installed("LassoSIR")


def run(X, y, d, repeats=1):
    """Its own least time in seconds, and those of its d directions that are not 0, as rows."""
    labels = y.dtype.kind != "f"
    codes = np.unique(y, return_inverse=True)[1] + 1 if labels else y
    with r_peer.rows_file(X, codes) as path:
        seconds, values = r_peer.timed(SCRIPT, path, X.shape[1], d, int(labels), repeats)
    directions = np.nan_to_num(np.reshape(values, (d, -1)))
    return seconds, directions[directions.any(axis=1)]
