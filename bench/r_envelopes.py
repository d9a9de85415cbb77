"""R's Renvlp package, run as a black box, and the random problems on which it is compared."""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

# For each line of the list: the seconds taken, then the log likelihood at every dimension searched
# or, at a given dimension, the fit's basis.
SCRIPT = """
suppressMessages(library(Renvlp))
for (line in readLines(commandArgs(TRUE))) {
  a <- strsplit(line, "\\t")[[1]]; p <- as.integer(a[3])
  r <- as.integer(a[4]); k <- as.integer(a[5])
  rows <- matrix(readBin(a[1], "double", file.size(a[1]) / 8), ncol = p + r, byrow = TRUE)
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
    try:
        subprocess.run(["Rscript", "-e", "library(Renvlp)"], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        print("R's Renvlp is not installed, so it is skipped.")
        return False
    return True


def run(jobs, folder=None, timeout=1800):
    """For each (function, X, Y, k), its seconds and its result; k = -1 searches every dimension.

    With a folder, results are kept there and reused.
    """
    with tempfile.TemporaryDirectory() as scratch:
        kept, lines, paths = Path(folder or scratch), {}, []
        kept.mkdir(parents=True, exist_ok=True)
        for function, X, Y, k in jobs:
            rows = np.c_[X, Y].astype(float)
            name = f"{hashlib.sha256(rows.tobytes()).hexdigest()[:20]}-{function}{k}"
            paths.append(path := kept / f"{name}.json")
            if not path.exists():
                rows.tofile(data := Path(scratch, name))
                p = X.shape[1]
                lines[path] = f"{data}\t{function}\t{p}\t{rows.shape[1] - p}\t{k}\n"
        if lines:
            (listing := Path(scratch, "list")).write_text("".join(lines.values()))
            (script := Path(scratch, "run.R")).write_text(SCRIPT)
            command = ["Rscript", script, listing]
            done = subprocess.run(
                command, capture_output=True, text=True, check=True, timeout=timeout
            )
            for path, line in zip(lines, done.stdout.splitlines(), strict=True):
                path.write_text(json.dumps([float(v.replace("NA", "nan")) for v in line.split()]))
        results = [json.loads(path.read_text()) for path in paths]
    return [(values[0], np.array(values[1:])) for values in results]


SPECTRA = {
    "small material": lambda rng, k, rest: (rng.uniform(0.5, 2, k), rng.uniform(10, 50, rest)),
    "large material": lambda rng, k, rest: (rng.uniform(10, 50, k), rng.uniform(0.5, 2, rest)),
    "mixed": lambda rng, k, rest: np.split(np.exp(rng.normal(0, 1.5, k + rest)), [k]),
    "flat": lambda rng, k, rest: (np.ones(k), np.ones(rest)),
    "ill-conditioned": lambda rng, k, rest: np.split(10 ** rng.uniform(-4, 4, k + rest), [k]),
}


def enveloped(rng, n, size, k, spectrum):
    """Normal rows whose covariance k directions reduce, those directions, and their variances."""
    axes = np.linalg.qr(rng.normal(size=(size, size)))[0]
    variances = np.concatenate(SPECTRA[spectrum](rng, k, size - k))
    return rng.normal(size=(n, size)) * np.sqrt(variances) @ axes, axes[:k], variances[:k]


def response_problem(seed, n=None, r=None, p=None, k=None, spectrum=None):
    """X, Y, the true dimension and the true coefficients. What is not given is drawn."""
    rng = np.random.default_rng(seed)
    r, p = r or rng.integers(3, 16), p or rng.integers(1, 6)
    n, k = n or rng.choice([40, 100, 500]), k or rng.integers(1, r)
    noise, basis, _ = enveloped(rng, n, r, k, spectrum or list(SPECTRA)[seed % len(SPECTRA)])
    X = rng.normal(size=(n, p))
    slopes = rng.normal(0, rng.choice([0.3, 1, 3]), (p, k))
    return X, X @ slopes @ basis + noise, int(k), (slopes @ basis).T


def predictor_problem(seed, model, n=None, p=None, k=None, spectrum=None, strength=None):
    """X, y, the true dimension and the true coefficients, for an envelope of the predictors."""
    rng = np.random.default_rng(seed)
    p, n = p or rng.integers(3, 11), n or rng.choice([100, 500])
    k = k or rng.integers(1, p)
    X, basis, variances = enveloped(rng, n, p, k, spectrum or list(SPECTRA)[seed % len(SPECTRA)])
    eta = rng.choice([-1, 1], k) * rng.uniform(0.5, 1.5, k) / np.sqrt(k * variances)
    beta = (strength or rng.choice([0.5, 1])) * eta @ basis
    index = X @ beta
    if model == "cox":
        life, end = rng.exponential(np.exp(-index)), rng.exponential(3, n)
        return X, np.c_[np.minimum(life, end), life <= end], int(k), beta
    draw = {
        "predictor": lambda: index + rng.normal(size=n),
        "logistic": lambda: index > rng.logistic(size=n),
        "poisson": lambda: rng.poisson(np.exp(index)),
    }
    return X, draw[model]().astype(float), int(k), beta
