"""The calibration study: the size of tests, the coverage of intervals, the choice of dimension.

    python bench/calibration.py size [--runs 2000] [--only SIR SAVE]

Each study prints a Markdown table, a row at a time. See --help for the others.
"""

import argparse
import warnings
import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from sklearn.base import clone

import suffice
from suffice.context import Context
from suffice.datasets import make_dataset
from suffice.dimension.sequential import available_tests
from suffice.inference.influence import has_formula
from timing import print_header, print_row

PREDICTORS = {
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "t5": lambda rng, shape: rng.standard_t(5, shape) * np.sqrt(3 / 5),
    "elliptical t5": lambda rng, shape: (
        rng.standard_normal(shape) / np.sqrt(rng.chisquare(5, (shape[0], 1)) / 3)
    ),
    "skewed": lambda rng, shape: rng.exponential(size=shape) - 1,
}


class Link(NamedTuple):
    """y from the first d columns and standard normal noise."""

    d: int
    response: Callable


LINKS = {
    "noise": Link(0, lambda x, e: e),
    "linear": Link(1, lambda x, e: x[0] + 0.5 * e),
    "linear, fanning": Link(1, lambda x, e: x[0] + 0.5 * np.exp(x[0] / 2) * e),
    "rational": Link(2, lambda x, e: x[0] / (0.5 + (x[1] + 1.5) ** 2) + 0.2 * e),
    "bowl": Link(1, lambda x, e: x[0] ** 2 + 0.5 * e),
    "bowl, fanning": Link(1, lambda x, e: x[0] ** 2 + (0.3 + 0.5 * np.abs(x[0])) * e),
    "saddle": Link(2, lambda x, e: x[0] ** 2 - x[1] ** 2 + 0.5 * e),
}
MONOTONE = ("linear", "linear, fanning", "rational")
SYMMETRIC = ("bowl", "bowl, fanning", "saddle")


class Method(NamedTuple):
    """An estimator, the links it is studied on, and the dimension it can see in each of MODELS."""

    estimator: object
    links: tuple
    sees: tuple


MODELS = ("noise", "y0", "y1", "y2", "y3", "y4", "squares", "parabola")
FIRST, WHOLE = (0, 1, 1, 0, 2, 1, 0, 0), (0, 1, 1, 2, 2, 1, 2, 1)
CURVED, MEAN = (0, 0, 0, 2, 0, 0, 1, 1), (0, 1, 1, 2, 1, 1, 1, 1)
METHODS = {
    "SIR": Method(suffice.SIR(), MONOTONE, FIRST),
    "OLS": Method(suffice.OLS(), MONOTONE[:2], (0, 1, 1, 0, 1, 1, 0, 0)),
    "Cumulative SIR": Method(suffice.CumulativeSlicing(), MONOTONE, FIRST),
    "SAVE": Method(suffice.SAVE(), SYMMETRIC, WHOLE),
    # SIR-II leaves out the slice means, so little or nothing remains of a monotone link.
    "SIRII": Method(suffice.SIRII(), SYMMETRIC, (0, None, None, 2, None, None, 2, 1)),
    "SIRAlpha": Method(suffice.SIRAlpha(), SYMMETRIC, WHOLE),
    "DR": Method(suffice.DirectionalRegression(), SYMMETRIC, WHOLE),
    "Cumulative SAVE": Method(suffice.CumulativeSlicing(kind="save"), SYMMETRIC, WHOLE),
    "Cumulative DR": Method(suffice.CumulativeSlicing(kind="dr"), SYMMETRIC, WHOLE),
    "PHD": Method(suffice.PHD(), SYMMETRIC, CURVED),
    "PHD residuals": Method(suffice.PHD(residuals=True), SYMMETRIC, CURVED),
}
# They choose their own dimension by cross-validation.
FORWARD = {
    name: Method(getattr(suffice, name)(), ("linear, fanning", "rational"), sees)
    for name, sees in {
        "MAVE": MEAN,
        "OPG": MEAN,
        "StructureAdaptive": MEAN,
        "SemiparametricLeastSquares": MEAN,
        "DMAVE": WHOLE,
        "SlicedRegression": WHOLE,
        "KullbackLeibler": WHOLE,
    }.items()
}


def samples(predictors, link, n, runs, p=10):
    """Seeded samples, the same for every estimator."""
    rng = np.random.default_rng(zlib.crc32(f"{predictors} {link}".encode()))
    for _ in range(runs):
        X = PREDICTORS[predictors](rng, (n, p))
        yield X, LINKS[link].response(X.T, rng.standard_normal(n))


def own_test(estimator, X, y):
    """The name of the test that is the default for normal X."""
    tests = available_tests(Context.of(estimator, X, y, None, None), 1)
    return next(name for name, test in tests.items() if test)


def size(estimator, predictors, link, runs, method=None):
    """How often the test of the true d rejects at 5%, with 400 rows."""
    d, rejected = LINKS[link].d, []
    for seed, (X, y) in enumerate(samples(predictors, link, 400, runs)):
        method = method or own_test(estimator, X, y)
        test = suffice.dimension_test(
            estimator, X, y, method=method, max_dimension=d, n_resamples=39, random_state=seed
        )
        if len(test.p_value) <= d:
            return np.nan  # the method cannot see more than d
        rejected.append(test.p_value[d] <= 0.05)
    return np.mean(rejected)


def coordinate_size(estimator, predictors, link, runs, given=False):
    """How often the test of two idle columns rejects at 5%, with 400 rows."""
    d = LINKS[link].d
    estimator = clone(estimator).set_params(n_components=d)
    classical = not given or type(estimator) in (suffice.SIR, suffice.OLS)
    options = {
        "dimension": d if given else None,
        "method": "weighted_chi2" if classical else "wald",
    }
    tests = (
        suffice.coordinate_test(estimator, X, y, [3, 4], random_state=seed, **options)
        for seed, (X, y) in enumerate(samples(predictors, link, 400, runs))
    )
    return np.mean([test.p_value <= 0.05 for test in tests])


def coverage(estimator, predictors, link, runs, **options):
    """How often 95% intervals hold the loadings, and the bound the angle, with 500 rows."""
    d, covered = LINKS[link].d, []
    estimator, truth = clone(estimator).set_params(n_components=d), np.eye(d, 10)
    for seed, (X, y) in enumerate(samples(predictors, link, 500, runs)):
        formula = estimator.offers().covariance or has_formula(
            Context.of(estimator, X, y, None, None)
        )
        options["method"] = options.get("method") or ("formula" if formula else "bootstrap")
        ci = suffice.infer(estimator, X, y, pivots=range(d), random_state=seed, **options)
        angle = suffice.subspace_distance(ci.estimate, truth, "angle")
        inside = (ci.lower <= truth) & (truth <= ci.upper)
        covered.append((inside[:, d:].mean(), angle <= ci.angle_bound))
    return tuple(np.mean(covered, axis=0))


def dimensions(choose, model, runs, n=1000):
    """What choose(X, y, seed) gives on samples of a model; y2 gets 5 times the rows."""
    data = (
        make_dataset(model, n * (5 if model == "y2" else 1), random_state=s) for s in range(runs)
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", suffice.NoDirectionWarning)
        return [choose(sample.X, sample.y, seed) for seed, sample in enumerate(data)]


def share_equal(found, d):
    return np.nan if d is None else np.mean(np.equal(found, d))


def auto_rate(method, model, runs, n=1000):
    """How often n_components="auto" finds the dimension that the method can see."""
    found = dimensions(lambda X, y, _: method.estimator.fit(X, y).dimension_, model, runs, n)
    return share_equal(found, method.sees[MODELS.index(model)])


def percent(value):
    if isinstance(value, tuple):
        return " / ".join(map(percent, value))
    return value if isinstance(value, str) else "" if np.isnan(value) else f"{100 * value:.1f}"


def row(*cells):
    print_row(*map(percent, cells))


def by_design(measure, methods, args, links=lambda method: method.links, **options):
    print_header("Estimator", "y", *args.predictors)
    for name, method in methods.items():
        for link in links(method):
            cells = [
                measure(method.estimator, predictors, link, args.runs, **options)
                for predictors in args.predictors
            ]
            if not np.isnan(cells).all():
                row(name, link, *cells)


def study_size(methods, args):
    by_design(size, methods, args, lambda method: ("noise", *method.links), method=args.method)


def study_coordinates(methods, args):
    by_design(coordinate_size, methods, args, given=args.method == "given")


def study_coverage(methods, args):
    by_design(coverage, methods, args, method=args.method, n_resamples=args.resamples)


def study_auto(methods, args):
    print_header("Estimator", *MODELS)
    for name, method in methods.items():
        row(name, *(auto_rate(method, model, args.runs, args.rows) for model in MODELS))


def study_drift(methods, args):
    """How many fits to a million rows choose too many, or too few, directions."""
    print_header("Model", "fits", "too many", "too few")
    for model in ("noise", "y1", "y3", "parabola"):
        place = MODELS.index(model)
        seeing = [method for method in methods.values() if method.sees[place] is not None]

        def excess(X, y, _, seeing=seeing, place=place):
            return [m.estimator.fit(X, y).dimension_ - m.sees[place] for m in seeing]

        found = np.array(dimensions(excess, model, args.runs, 1_000_000))
        print_row(model, found.size, np.sum(found > 0), np.sum(found < 0))


def study_criteria(methods, args):
    print_header("Estimator", "Criterion", *MODELS)
    for name, method in methods.items():

        def choose(X, y, seed, estimator=method.estimator):
            criteria = args.method.split(",") if args.method else "all"
            result = suffice.select_dimension(
                estimator, X, y, criterion=criteria, n_resamples=args.resamples, random_state=seed
            )
            return result.dimensions

        found = [dimensions(choose, model, args.runs, args.rows) for model in MODELS]
        for criterion in found[0][0]:
            pairs = zip(found, method.sees, strict=True)
            row(name, criterion, *(share_equal([r[criterion] for r in rs], d) for rs, d in pairs))


def main():
    studies = {
        "size": study_size,
        "coordinates": study_coordinates,
        "coverage": study_coverage,
        "auto": study_auto,
        "drift": study_drift,
        "criteria": study_criteria,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--rows", type=int, default=1000, help="for auto and criteria")
    parser.add_argument("--resamples", type=int, default=200, help="for coverage and criteria")
    parser.add_argument("--only", nargs="+", choices=METHODS | FORWARD, default=list(METHODS))
    parser.add_argument("--predictors", nargs="+", choices=PREDICTORS, default=list(PREDICTORS))
    parser.add_argument(
        "--method", help='of the test or interval; "given" for coordinates; criteria with commas'
    )
    args = parser.parse_args()
    studies[args.study]({name: (METHODS | FORWARD)[name] for name in args.only}, args)


if __name__ == "__main__":
    main()
