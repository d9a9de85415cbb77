"""Every public estimator and function, small and large, ranked by its distance from a floor.

python bench/sweep.py [--match REGEX] [--top N] [--seed S]
"""

import argparse
import json
import re
import warnings

import numpy as np
from sklearn.decomposition import PCA

import suffice
from sweep_cases import CASES, Inputs
from timing import best_time, milliseconds, print_header, print_machine, print_row

SHAPES = {
    "tall": [(700, 7), (300_000, 30)],
    "pairs": [(700, 7), (3000, 30)],
    "wide": [(120, 900), (400, 30_000)],
}


def floors(data, small):
    """Seconds for the least work of each kind. A small fit is mostly overhead, as PCA's is."""
    X, row, text = data.X, data.X[0], json.dumps(data.y[:5000].tolist())
    direction = data.basis[0]
    wide = X.shape[1] > len(X)
    calls = {
        "fit": lambda: PCA(2, random_state=0).fit(X) if small else X.T @ (data.y if wide else X),
        "scores": lambda: (X - 3) @ direction if small else X @ direction,
        "row": lambda: (row - 3) @ direction,
        "file": lambda: json.dumps(json.loads(text)),
    }
    return {kind: best_time(call, 0.1)[0] for kind, call in calls.items()}


def measure(case, data):
    seconds, result = best_time(case.prepare(data), 0.05, pause=0.02)
    components = getattr(result, "components_", np.empty((0, 0)))
    comparable = components.shape == data.basis.shape
    scale = data.X.std(axis=0) if comparable else 1
    error = comparable and suffice.subspace_distance(components * scale, data.basis * scale)
    return seconds, f"{error:.2g}" if comparable else ""


def main(args):
    print_machine()
    cases = [case for case in CASES if re.search(args.match, case.name)]
    results = {case.name: [] for case in cases}
    for shape, sizes in SHAPES.items():
        for small, (n, p) in zip((True, False), sizes, strict=True):
            data = Inputs(n, p, args.seed)
            floor = floors(data, small)
            for case in (case for case in cases if case.shape == shape):
                seconds, error = measure(case, data)
                results[case.name].append(
                    (seconds / floor[case.floor] / case.repeats, seconds, error)
                )
    columns = "ms", "over floor", "error"
    print_header("call", *(f"{size}: {name}" for size in ("small", "large") for name in columns))
    for name in sorted(results, key=lambda name: -max(results[name])[0])[: args.top]:
        cells = [(milliseconds(t), f"{ratio:.3g}", error) for ratio, t, error in results[name]]
        print_row(f"`{name}`", *cells[0], *cells[1])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", default="")
    parser.add_argument("--top", type=int)
    parser.add_argument("--seed", type=int, default=0)
    warnings.simplefilter("ignore")
    main(parser.parse_args())
