"""Times of Semiparametric and EfficientScore at p = 10, d = 2. Each table is one argument."""

import argparse
from functools import partial

from sklearn.base import clone

import r_orthodr
import suffice
from semiparametric_models import sample
from semiparametric_study import ESTIMATORS, OURS, fitted
from suffice import subspace_distance
from timing import best_time, milliseconds, print_header, print_machine, print_row


def orthodr(arguments):
    if not r_orthodr.installed():
        return
    print_header("Estimator", "n", "ms", "error", "orthoDr", "ms", "error", "ratio")
    X, y, basis = sample("curved", "product", arguments.rows, 10, 0)
    for name, (ours, _, method) in ESTIMATORS.items():
        if method and name in arguments.only:
            seconds, fit = best_time(partial(fitted, ours, X, y, basis))
            ((slow, found),) = r_orthodr.run([(X, y)], method, 2, arguments.iterations)
            cells = [
                (milliseconds(t), f"{subspace_distance(b, basis):.2f}")
                for t, b in [(seconds, fit), (slow, found)]
            ]
            print_row(name, len(y), *cells[0], method, *cells[1], f"{slow / seconds:.0f}")


def scaling(arguments):
    print_header("n", *(f"{name}: ms (error)" for name in arguments.only))
    for n in (1000, 10_000, 100_000, 1_000_000):
        X, y, basis = sample("curved", "product", n, 10, 0)
        timed = [
            best_time(partial(fitted, OURS[name], X, y, basis), 0.3) for name in arguments.only
        ]
        cells = [f"{milliseconds(t)} ({subspace_distance(fit, basis):.3f})" for t, fit in timed]
        print_row(f"{n:,}", *cells)


def errors(arguments):
    """The time of infer, which refits, over that of fit."""
    estimators = {"dr": OURS["dr"], "central": OURS["central"], "MAVE": suffice.MAVE()}
    print_header("n", *estimators)
    for n in (500, 10_000, 30_000, 1_000_000):
        X, y, _ = sample("curved", "product", n, 10, 0)
        ratios = []
        for estimator in estimators.values():
            model = clone(estimator).set_params(n_components=2)
            with_errors = best_time(partial(suffice.infer, model, X, y))[0]
            ratios.append(f"{with_errors / best_time(partial(model.fit, X, y))[0]:.2f}")
        print_row(f"{n:,}", *ratios)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["orthodr", "scaling", "errors"])
    parser.add_argument("--only", nargs="+", default=list(OURS), choices=list(OURS))
    parser.add_argument("--rows", type=int, default=500, help="for orthodr")
    parser.add_argument(
        "--iterations", type=int, default=500, help="the most that orthoDr may take"
    )
    given = parser.parse_args()
    print_machine()
    globals()[given.table](given)
