"""R's orthoDr package, run as a black box."""

import tempfile
from pathlib import Path

import numpy as np

import r_peer

SCRIPT = """
options(rgl.useNULL = TRUE); suppressWarnings(suppressMessages(library(orthoDr)))
a <- commandArgs(TRUE); p <- as.integer(a[1]); d <- as.integer(a[3])
for (path in a[-(1:4)]) {
  rows <- read_rows(path, p + 1)
  time <- system.time(fit <- orthoDr_reg(rows[, 1:p], rows[, p + 1], method = a[2], ndr = d,
                                         maxitr = as.integer(a[4])))
  writeBin(c(time[["elapsed"]], fit$B), path)
}
"""


def installed():
    return r_peer.installed("orthoDr")


def run(samples, method, d, max_iterations=500):
    """For each (X, y), its own time in seconds and its directions as rows."""
    p = samples[0][0].shape[1]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(k)) for k in range(len(samples))]
        for path, (X, y) in zip(paths, samples, strict=True):
            np.c_[X, y].tofile(path)
        r_peer.run(SCRIPT, p, method, d, max_iterations, *paths, timeout=1800 * len(samples))
        return [(values[0], values[1:].reshape(d, p)) for values in map(np.fromfile, paths)]


def directions(samples, method, d, folder):
    """Its directions for each (X, y). Results are kept in the folder and reused."""
    paths = [r_peer.cache_path(folder, X, y, f"orthodr-{method}", d) for X, y in samples]
    missing = [k for k, path in enumerate(paths) if not path.exists()]
    if missing:
        Path(folder).mkdir(parents=True, exist_ok=True)
        found = run([samples[k] for k in missing], method, d)
        for k, (_, basis) in zip(missing, found, strict=True):
            np.save(paths[k], basis)
    return [np.load(path) for path in paths]
