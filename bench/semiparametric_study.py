"""The simulation study of Semiparametric and EfficientScore. Each table is one argument."""

import argparse
import warnings

import numpy as np
from scipy.special import expit
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

import r_orthodr
import suffice
from semiparametric_models import sample
from suffice import EfficientScore, Semiparametric, subspace_distance
from timing import print_header, print_row

#: Each estimator, with its classical parent and its method in orthoDr.
ESTIMATORS = {
    "sir": (Semiparametric(equation="sir"), suffice.SIR(), "sir"),
    "save": (Semiparametric(equation="save"), suffice.SAVE(), "save"),
    "dr": (Semiparametric(equation="dr"), suffice.DirectionalRegression(), None),
    "phd": (Semiparametric(equation="phd"), suffice.PHD(), "phd"),
    "central": (EfficientScore(), suffice.DirectionalRegression(), "seff"),
    "mean": (EfficientScore(target="mean"), suffice.PHD(), "local"),
}
OURS = {name: entry[0] for name, entry in ESTIMATORS.items()}
CASES = [("sine", 6), ("bowl", 12), ("rational", 6), ("product", 12)]


def fitted(estimator, X, y, basis, **options):
    return clone(estimator).set_params(n_components=len(basis), **options).fit(X, y)


def error(estimator, samples):
    return np.mean([subspace_distance(fitted(estimator, *each), each[2]) for each in samples])


def curved(link, n, p, runs):
    return [sample("curved", link, n, p, seed) for seed in range(runs)]


def percent(hits):
    return f"{100 * np.mean(hits):.1f}"


def accuracy(runs):
    """Error at n = 500 / the parent's, starred if 70% of that is left at n = 8,000."""
    print_header("y", "p", *ESTIMATORS)
    for link, p in [(link, p) for link, _ in CASES for p in (6, 12)]:
        few, many = curved(link, 500, p, runs), curved(link, 8000, p, runs // 2)
        cells = []
        for ours, parent, _ in ESTIMATORS.values():
            classical = error(parent, few)
            left = error(parent, many) / classical
            cells.append(f"{error(ours, few):.3f} / {classical:.2f}{'*' if left > 0.7 else ''}")
        print_row(link, p, *cells)


def rate(runs):
    """The slope of log error in log n, from n = 500 to 8,000."""
    print_header("y", "p", *OURS)
    for link, p in CASES:
        sizes = [curved(link, n, p, runs) for n in (500, 8000)]
        errors = [[error(ours, samples) for samples in sizes] for ours in OURS.values()]
        print_row(link, p, *(f"{np.log(b / a) / np.log(16):.2f}" for a, b in errors))


def robustness(runs):
    """Error with one centring left out; SIR has neither."""
    sizes = (500, 2000, 8000, 32000)
    print_header("Centred", *(f"n = {n:,}" for n in sizes))
    estimators = {c: Semiparametric(equation="sir", centring=c) for c in ("both", "g", "a")}
    for name, estimator in {**estimators, "neither (SIR)": suffice.SIR()}.items():
        cells = []
        for n in sizes:
            samples = curved("sine", n, 6, runs)
            fits = [fitted(estimator, *each) for each in samples]
            errors = [subspace_distance(fit, samples[0][2]) for fit in fits]
            failed = sum(not getattr(fit, "converged_", True) for fit in fits)
            cells.append(f"{np.mean(errors):.3f}" + (f" ({failed} unsolved)" if failed else ""))
        print_row(name, *cells)


def normal_law(mean, spread):
    def log_density(y, u):
        return -0.5 * ((y - mean(u)) / spread(u)) ** 2 - np.log(spread(u))

    return lambda rng, u: mean(u) + spread(u) * rng.standard_normal(len(u)), log_density


#: A draw of y given the index u, and its log density up to a constant.
LAWS = {
    "u + e": normal_law(lambda u: u, np.ones_like),
    "sin(2u) + 0.3 e": normal_law(lambda u: np.sin(2 * u), lambda u: 0.3),
    "u^2 + 0.5 e": normal_law(np.square, lambda u: 0.5),
    "exp(u) + 0.5 e": normal_law(np.exp, lambda u: 0.5),
    "u + exp(u / 2) e": normal_law(lambda u: u, lambda u: np.exp(u / 2)),
    "2u + sqrt(0.1 + u^2) e": normal_law(lambda u: 2 * u, lambda u: np.sqrt(0.1 + u**2)),
    "u + t3": (
        lambda rng, u: u + rng.standard_t(3, len(u)),
        lambda y, u: -2 * np.log(3 + (y - u) ** 2),
    ),
    "logistic(2u)": (
        lambda rng, u: 1.0 * (rng.random(len(u)) < expit(2 * u)),
        lambda y, u: 2 * u * y - np.logaddexp(0, 2 * u),
    ),
}


def information(law):
    """For normal X each free loading has the bound 1 / (n times this)."""
    (draw, log_density), rng = law, np.random.default_rng(0)
    y = draw(rng, u := rng.standard_normal(2_000_000))
    return np.mean(((log_density(y, u + 1e-5) - log_density(y, u - 1e-5)) / 2e-5) ** 2)


def bound_ratio(estimator, law, bound, runs, n=2000, p=10):
    squares = []
    for seed in range(runs):
        rng = np.random.default_rng([seed, 7])
        X = rng.standard_normal((n, p))
        loadings = clone(estimator).fit(X, law[0](rng, X[:, 0])).components_[0]
        squares.append((loadings[1:] / loadings[0]) ** 2)
    return n * bound * np.mean(squares)


def bound(runs):
    """Mean squared error of the loadings over the information bound."""
    print_header("y", "EfficientScore", "MAVE")
    for name, law in LAWS.items():
        known = information(law)
        ratios = [bound_ratio(e, law, known, runs) for e in (EfficientScore(1), suffice.MAVE(1))]
        print_row(name, *(f"{ratio:.2f}" for ratio in ratios))


def spread_sample(predictors, spread, n, seed):
    """y = 2 sin(u / 2) + u + spread(u, v) e, with both indices."""
    X, _, (u, v) = sample(predictors, "product", n, 6, seed)
    noise = np.random.default_rng(seed).standard_normal(n)
    return X, 2 * np.sin(X @ u / 2) + X @ u + spread(X @ u, X @ v) * noise, u[None], v[None]


def covers(estimator, X, y, basis):
    ci = suffice.infer(clone(estimator).set_params(n_components=len(basis)), X, y)
    truth = np.linalg.lstsq(basis[:, ci.pivots], basis)[0]
    return ((ci.lower <= truth) & (truth <= ci.upper))[ci.std_error > 0]


def spread(runs):
    """Error (and coverage) under strong heteroscedasticity, for the mean and for the variance."""
    spreads = {"exp(u / 2)": lambda u, v: np.exp(u / 2), "exp(v)": lambda u, v: np.exp(v)}
    print_header("X", "Spread", "mean", "MAVE", "variance", "MAVE's variance")
    for predictors in ("normal", "curved"):
        for name, function in spreads.items():
            drawn = [spread_sample(predictors, function, 500, seed) for seed in range(runs)]
            of_mean = [(X, y, u) for X, y, u, _ in drawn]
            of_spread = [(X, y, v if "v" in name else u) for X, y, u, v in drawn]
            cells = []
            for target, samples in [("mean", of_mean), ("variance", of_spread)]:
                ours, mave = EfficientScore(target=target), suffice.MAVE(target=target)
                hits = percent([covers(ours, *each) for each in samples])
                cells += [f"{error(ours, samples):.3f} ({hits})", f"{error(mave, samples):.3f}"]
            print_row(predictors, name, *cells)


def coverage(runs):
    """How often 95% intervals hold the loadings, with the default pivots."""
    estimators = {**OURS, "MAVE": suffice.MAVE()}
    print_header("y", "p", *estimators)
    for link, p in CASES:
        samples = curved(link, 500, p, runs)
        hits = [[covers(e, *each) for each in samples] for e in estimators.values()]
        print_row(link, p, *map(percent, hits))


def region(runs):
    """How often the 95% empirical-likelihood region holds the true direction."""
    names = ["dr", "central", "mean"]
    print_header("X", "y", "p", *names)
    for predictors, link, p in [("curved", "sine", 6), ("quadratic", "fanning", 6)]:
        samples = [sample(predictors, link, 500, p, seed) for seed in range(runs)]
        estimators = [clone(OURS[name]).set_params(n_components=1) for name in names]
        hits = [
            [suffice.empirical_likelihood(e, X, y).contains(basis[0]) for X, y, basis in samples]
            for e in estimators
        ]
        print_row(predictors, link, p, *map(percent, hits))


def whitened_distance(X, a, b):
    root = np.linalg.cholesky(np.cov(X.T))
    return subspace_distance(a @ root, b @ root)


def bad_start(rng, X, basis):
    """Directions whose scores are uncorrelated with the true ones."""
    start, metric = rng.standard_normal(basis.shape), np.cov(X.T)
    return start - start @ metric @ basis.T @ np.linalg.solve(basis @ metric @ basis.T, basis)


def starts(runs):
    """From a bad start: the share that ends right or is reported, with retries / without."""
    print_header("y", "p", *OURS)
    for link, p in CASES:
        cells = []
        for estimator in OURS.values():
            handled = []
            for seed, (X, y, basis) in enumerate(curved(link, 500, p, runs)):
                init = bad_start(np.random.default_rng(seed), X, basis)
                fits = [fitted(estimator, X, y, basis, init=init, n_starts=k) for k in (4, 1)]
                off = [whitened_distance(X, fit.components_, basis) > 0.7 for fit in fits]
                handled.append([not (o and f.converged_) for o, f in zip(off, fits, strict=True)])
            cells.append(" / ".join(map(percent, np.transpose(handled))))
        print_row(link, p, *cells)


def dimension(runs):
    """Right dimensions, by cross-validation and, on a tenth of the runs, by the bootstrap."""
    print_header("y", "p", "dr", "central", "dr, bootstrap")
    for link, p in [("noise", 6), *CASES]:
        samples = curved("sine" if link == "noise" else link, 500, p, runs)
        if link == "noise":
            samples = [(X, np.roll(y, 1), []) for X, y, _ in samples]
        hits = [
            [clone(OURS[name]).fit(X, y).dimension_ == len(basis) for X, y, basis in samples]
            for name in ("dr", "central")
        ]
        options = {"criterion": "bootstrap", "n_resamples": 20, "max_dimension": 3}
        resampled = [
            suffice.select_dimension(OURS["dr"], X, y, random_state=0, **options).dimension
            == len(basis)
            for X, y, basis in samples[: runs // 10]
        ]
        print_row(link, p, *map(percent, [*hits, resampled]))


def orthodr(runs, folder):
    """Error beside orthoDr's on the same samples."""
    if not r_orthodr.installed():
        return
    compared = {name: entry for name, entry in ESTIMATORS.items() if entry[2]}
    print_header("X", "y", "n", *compared)
    for predictors, link, n in [("curved", "sine", 200), ("normal", "product", 200)]:
        samples, cells = [sample(predictors, link, n, 6, seed) for seed in range(runs)], []
        basis = samples[0][2]
        for ours, _, method in compared.values():
            found = r_orthodr.directions([s[:2] for s in samples], method, len(basis), folder)
            theirs = np.mean([subspace_distance(each, basis) for each in found])
            cells.append(f"{error(ours, samples):.2f} / {theirs:.2f}")
        print_row(predictors, link, n, *cells)


if __name__ == "__main__":
    tables = [accuracy, rate, robustness, bound, spread, coverage, region, starts, dimension]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=[table.__name__ for table in [*tables, orthodr]])
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--cache", default="build/orthodr", help="where orthoDr's results are kept")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    warnings.simplefilter("ignore", suffice.NoDirectionWarning)
    print(globals()[arguments.table].__doc__)
    if arguments.table == "orthodr":
        orthodr(arguments.runs, arguments.cache)
    else:
        globals()[arguments.table](arguments.runs)
