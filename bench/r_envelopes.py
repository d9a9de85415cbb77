"""R's Renvlp package, run as a black box."""

import json
import tempfile
from pathlib import Path

import numpy as np

import r_peer

# For each line of the list: the seconds taken, then the log likelihood at every dimension searched
# or, at a given dimension, the fit's basis.
SCRIPT = """
suppressMessages(library(Renvlp))
for (line in readLines(commandArgs(TRUE))) {
  a <- strsplit(line, "\\t")[[1]]; p <- as.integer(a[3])
  r <- as.integer(a[4]); k <- as.integer(a[5])
  rows <- read_rows(a[1], p + r)
  X <- rows[, 1:p, drop = FALSE]; Y <- rows[, p + 1:r, drop = FALSE]
  run <- function() if (k < 0) get(paste0("u.", a[2]))(X, Y)$loglik.seq
                    else get(a[2])(X, Y, k, asy = FALSE)$Gamma
  setTimeLimit(cpu = if (k < 0) Inf else 5)  # its generalised fits can run for minutes
  time <- system.time(found <- tryCatch(suppressWarnings(run()), error = function(e) NULL), FALSE)
  setTimeLimit()
  cat(format(c(time[["elapsed"]], found), digits = 17), "\\n"); flush(stdout())
}
"""


def installed():
    return r_peer.installed("Renvlp")


def run(jobs, folder=None, timeout=1800):
    """For each (function, X, Y, k), its seconds and its result; k = -1 searches every dimension.

    With a folder, results are kept there and reused.
    """
    with tempfile.TemporaryDirectory() as scratch:
        kept, lines, paths = Path(folder or scratch), {}, []
        kept.mkdir(parents=True, exist_ok=True)
        for function, X, Y, k in jobs:
            rows = np.c_[X, Y].astype(float)
            name = f"{r_peer.digest(X, Y)}-{function}{k}"
            paths.append(path := kept / f"{name}.json")
            if not path.exists():
                rows.tofile(data := Path(scratch, name))
                p = X.shape[1]
                lines[path] = f"{data}\t{function}\t{p}\t{rows.shape[1] - p}\t{k}\n"
        if lines:
            (listing := Path(scratch, "list")).write_text("".join(lines.values()))
            printed = r_peer.run(SCRIPT, listing, timeout=timeout)
            for path, line in zip(lines, printed.splitlines(), strict=True):
                path.write_text(json.dumps([float(v.replace("NA", "nan")) for v in line.split()]))
        results = [json.loads(path.read_text()) for path in paths]
    return [(values[0], np.array(values[1:])) for values in results]
