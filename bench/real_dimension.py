"""How often the inverse methods' n_components="auto" is right when X comes from real tables.

    python bench/real_dimension.py TABLE.csv ... [--only SIR SAVE] [--links tanh two] [--batches 4]

The samples are those of bench/real_calibration.py. A cell holds the percentage with the true d and,
in brackets, the mean percentage of the true indices' variance that the scores miss.
"""

import argparse
import warnings

import numpy as np
from sklearn.base import clone

import automatic_dimension
import suffice
from real_calibration import LINKS, read_table, sample
from timing import print_header, print_row

ESTIMATORS = automatic_dimension.ESTIMATORS | {
    "ContourProjection": suffice.ContourProjection(),
    "Krylov": suffice.Krylov(seed="slices"),
    "Alternating": suffice.AlternatingInverseRegression(),
    "SparseSIR": suffice.SparseSIR(),
    "Sparse": suffice.Sparse(),
}


def outcome(estimator, X, y, groups, basis, batches):
    if batches:
        for rows in np.array_split(np.arange(len(y)), batches):
            estimator.partial_fit(X[rows], y[rows])
    else:
        estimator.fit(X, y, groups=groups)
    found, true = (np.linalg.qr(each)[0] for each in (estimator.transform(X), X @ basis.T))
    return estimator.dimension_ == len(basis), 1 - np.sum((found.T @ true) ** 2) / len(basis)


def cell(estimator, tables, link, runs, batches):
    rng, results = np.random.default_rng(0), []
    for k in range(runs):
        try:
            results.append(
                outcome(clone(estimator), *sample(tables[k % len(tables)], link, rng), batches)
            )
        except ValueError:  # a wild cell
            continue
    return "{:.0f} ({:.0f})".format(*100 * np.mean(results, axis=0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+")
    parser.add_argument("--only", nargs="+", choices=ESTIMATORS, default=["SIR", "DR", "PHD"])
    parser.add_argument("--links", nargs="+", choices=LINKS, default=list(LINKS))
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--batches", type=int, default=0)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    tables = [read_table(path) for path in args.tables]
    print_header("Estimator", *args.links)
    for name in args.only:
        estimator = ESTIMATORS[name]
        print_row(name, *(cell(estimator, tables, k, args.runs, args.batches) for k in args.links))


if __name__ == "__main__":
    main()
