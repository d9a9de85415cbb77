"""Every public estimator and function, small and large, ranked by its distance from a floor.

python bench/sweep.py [--match REGEX] [--top N] [--seed S] [--cpu] [--build FOLDER | --no-cpp]
                      [--record FILE]
"""

import argparse
import json
import re
import subprocess
import sys
import time
import warnings
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

import suffice
from sweep_cases import CASES, Inputs, render
from timing import best_time, milliseconds, print_header, print_machine, print_row

ROOT = Path(__file__).resolve().parents[1]
SHAPES = {
    "tall": [(700, 7), (200_000, 30)],
    "pairs": [(700, 7), (3000, 30)],
    "wide": [(120, 900), (400, 30_000)],
    "columns": [(12_000, 1000)],
    "classes": [(20_000, 48)],
    "raw": [(600, 12), (60_000, 24)],
}
FOR_CPP = "X", "y", "labels", "vector", "survival", "binary", "counts", "scores", "positive"


def floors(data, small, kinds, clock):
    """Seconds for the least work of each kind. A small fit is mostly overhead, as PCA's is."""
    X, row, direction = data.X, data.X[0], data.basis[0]
    text, other = json.dumps(data.X.ravel()[:4000].tolist()), X if len(X) > len(row) else data.y
    calls = {
        "fit": lambda: PCA(2, random_state=0).fit(X) if small else X.T @ other,
        "scores": lambda: (X - 3) @ direction if small else X @ direction,
        "raw": lambda: [pd.factorize(column) for _, column in data.raw.items()],
        "row": lambda: (row - 3) @ direction,
        "file": lambda: json.dumps(json.loads(text)),
        "plot": lambda: render(plt.figure().subplots().scatter(*data.scores[:5000].T).figure),
    }
    return {
        kind: best_time(call, 0.1, clock=clock)[0] for kind, call in calls.items() if kind in kinds
    }


def measure(case, data, clock):
    """The seconds, and the distance from the true subspace if the result estimates it."""
    seconds, result = best_time(case.prepare(data), 0.1, pause=0.02, clock=clock)
    print(f"{case.name}, {data.X.shape}: {milliseconds(seconds)} ms", file=sys.stderr)
    components = getattr(result, "components_", np.empty((0, 0)))
    if components.shape != data.basis.shape:
        return seconds, ""
    scale = data.X.std(axis=0)
    return seconds, f"{suffice.subspace_distance(components * scale, data.basis * scale):.2g}"


def cpp_times(build, cases, data):
    for name in FOR_CPP:
        np.ascontiguousarray(getattr(data, name), np.float64).tofile(data.folder / name)
    command = [build / "suffice_sweep", data.folder, str(len(data.y)), *(c.name for c in cases)]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return {name: float(seconds) for name, seconds in (x.split("\t") for x in lines.splitlines())}


def measured(args):
    """The seconds, their ratio to the floor, the error and C++'s seconds, by size and by call."""
    clock = time.process_time if args.cpu else time.perf_counter
    record = json.loads(args.record.read_text()) if args.record and args.record.exists() else {}
    for shape, sizes in SHAPES.items():
        chosen = [c for c in CASES if c.shape == shape and re.search(args.match, c.name)]
        for n, p in sizes:
            small = (n, p) != sizes[-1]
            rows = record.setdefault("small" if small else "large", {})
            if not (cases := [case for case in chosen if case.name not in rows]):
                continue
            data = Inputs(n, p, args.seed)
            floor = floors(data, small, {case.floor for case in cases}, clock)
            cpp = cpp_times(args.build, cases, data) if args.cpp else {}
            for case in cases:
                seconds, error = measure(case, data, clock)
                ratio = seconds / floor[case.floor] / case.repeats
                rows[case.name] = seconds, ratio, error, cpp.get(case.name)
                if args.record:
                    args.record.write_text(json.dumps(record))
    return record


def main(args):
    if args.cpp:
        for step in (
            ["-S", ROOT, "-B", args.build, "-DSUFFICE_BENCH=ON"],
            ["--build", args.build, "--target", "suffice_sweep"],
        ):
            subprocess.run(["cmake", *step], check=True, stdout=subprocess.DEVNULL)
    print_machine()
    record, ratios, cells = measured(args), defaultdict(list), defaultdict(lambda: [""] * 8)
    for first, size in ((0, "small"), (4, "large")):
        for name, (seconds, ratio, error, cpp) in record[size].items():
            ratios[name].append(ratio)
            native = milliseconds(cpp) if cpp else ""
            cells[name][first : first + 4] = milliseconds(seconds), native, f"{ratio:.3g}", error
    columns = "ms", "C++ ms", "over floor", "error"
    print_header("call", *(f"{size}: {name}" for size in ("small", "large") for name in columns))
    for name in sorted(ratios, key=lambda name: -max(ratios[name]))[: args.top]:
        print_row(f"`{name}`", *cells[name])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", default="")
    parser.add_argument("--top", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--record", type=Path, help="keeps the times, so that a run can resume")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "bench")
    parser.add_argument("--cpp", action=argparse.BooleanOptionalAction, default=True)
    warnings.simplefilter("ignore")
    plt.switch_backend("agg")
    main(parser.parse_args())
