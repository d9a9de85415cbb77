"""Envelopes: speed and likelihood beside R's Renvlp, coverage, and the choice of dimension.

python bench/envelopes.py speed|likelihood|scaling|coverage|bootstrap|dimension [--cache FOLDER]
"""

import argparse
import warnings

import numpy as np

import r_envelopes as peer
import suffice
from envelope_problems import SPECTRA, enveloped, predictor_problem, response_problem
from timing import best_time, milliseconds, print_header, print_machine, print_row

KINDS = {
    "predictor": suffice.PredictorEnvelope,
    "logistic": suffice.LogisticEnvelope,
    "poisson": suffice.PoissonEnvelope,
    "cox": suffice.CoxEnvelope,
}


def speed(options):
    """The search for a dimension, by plain BIC on both sides; ours includes the standard errors."""
    print_machine()
    if not peer.installed():
        return
    print_header(
        "Responses", "Variances", "Renvlp, ms", "BIC, ms", "Ratio", "Default, ms", "Ratio",
        "Gain in log likelihood",
    )  # fmt: skip
    k = options.dimension
    for r in options.responses:
        for spectrum in options.spectra:
            X, Y, _, _ = response_problem(options.seed, 500, r, k, k, spectrum)
            runs = [peer.run([("env", X, Y, -1)], options.cache)[0] for _ in range(1 + (r < 50))]
            theirs, likelihoods = min(runs, key=lambda run: run[0])
            cells = []
            for criterion in ("bic", "auto"):
                model = suffice.ResponseEnvelope(criterion=criterion)
                ours, fit = best_time(lambda: model.fit(X, Y), 0.2)  # noqa: B023
                cells += [milliseconds(ours), f"{theirs / ours:.0f}"]
            gain = fit.log_likelihood_ - likelihoods[fit.dimension_]
            print_row(r, spectrum, milliseconds(theirs), *cells, f"{gain:.3f}")


def profile_gap(model, fit, X, y, basis):
    """Our log likelihood less that of the best fit on the peer's basis."""
    G, S = basis.reshape(fit.dimension_, -1).T, np.cov(X.T, bias=True)
    inner = KINDS[model](fit.dimension_).fit(X @ G, y).log_likelihood_
    logs = [np.linalg.slogdet(m)[1] for m in (G.T @ np.linalg.solve(S, G), S, G.T @ G)]
    return fit.log_likelihood_ - inner + len(X) / 2 * (logs[0] + logs[1] - 2 * logs[2])


def likelihood(options):
    if not peer.installed():
        return
    print_header(
        "Model", "Problems that R solved", "Fits", "Least gain", "Gains above 0.001", "Largest gain"
    )

    def report(name, runs, gaps):
        gaps = np.array([gap for gap in gaps if np.isfinite(gap)])
        shown = f"{gaps.min():.1e}", f"{np.mean(gaps > 1e-3):.0%}", f"{gaps.max():.1f}"
        print_row(name, sum(len(found) > 0 for _, found in runs), len(gaps), *shown)

    responses = [response_problem(seed) for seed in range(101)]
    larger = [response_problem(seed, 200, 25) for seed in range(100, 110)]
    predictors = [predictor_problem(seed, "predictor") for seed in range(60)]
    for name, function, kind, problems in (
        ("Response, 3 to 15 columns", "env", suffice.ResponseEnvelope, responses),
        ("Response, 25 columns", "env", suffice.ResponseEnvelope, larger),
        ("Predictor", "xenv", suffice.PredictorEnvelope, predictors),
    ):
        runs = peer.run([(function, X, y, -1) for X, y, _, _ in problems], options.cache)
        gaps = [
            kind(k).fit(X, y).log_likelihood_ - theirs
            for (X, y, _, _), (_, likelihoods) in zip(problems, runs, strict=True)
            for k, theirs in enumerate(likelihoods)
        ]
        report(name, runs, gaps)
    for model, function in (("logistic", "logit.env"), ("poisson", "pois.env")):
        problems = [predictor_problem(seed, model, 100, 4) for seed in range(15)]
        runs = peer.run([(function, X, y, k) for X, y, k, _ in problems], options.cache)
        gaps = [
            profile_gap(model, KINDS[model](k).fit(X, y), X, y, basis)
            for (X, y, k, _), (_, basis) in zip(problems, runs, strict=True)
            if len(basis)
        ]
        report(model.capitalize(), runs, gaps)


def clear_problem(model, seed, n, size, k, spectrum):
    """The estimator and a problem in which every material direction has a clear signal."""
    if model in KINDS:
        return KINDS[model], *predictor_problem(seed, model, n, size, k, spectrum, strength=1)
    rng = np.random.default_rng(seed)
    noise, basis, variances = enveloped(rng, n, size, k, spectrum)
    X = rng.normal(size=(n, 3))
    slopes = rng.choice([-1, 1], (3, k)) * rng.uniform(0.3, 1.5, (3, k)) * np.sqrt(variances)
    coef = (slopes @ basis).T
    if model == "partial":
        coef[:, 1:] = rng.normal(size=(size, 2))
    kind = suffice.PartialEnvelope if model == "partial" else suffice.ResponseEnvelope
    return kind, X, X @ coef.T + noise, k, coef


def scaling(options):
    print_machine()
    print_header("Model", "Rows", "Columns", "Options", "ms", "Dimension (true: 3)")
    sizes = [(500, 20, {}), (100_000, 20, {}), (2000, 100, {})]
    cases = [(model, *size) for model in ("response", *KINDS) for size in sizes]
    cases += [("response", 2000, 400, {}), ("response", 2000, 100, {"n_components": 50})]
    cases += [("response", 2000, 100, {"criterion": name}) for name in ("aic", "cv")]
    for model, n, size, given in cases:
        kind, X, y, _, _ = clear_problem(model, options.seed, n, size, 3, "mixed")
        seconds, fit = best_time(lambda: kind(**given).fit(X, y), 0.1)  # noqa: B023
        shown = ", ".join(f"{name}={value!r}" for name, value in given.items())
        print_row(model, f"{n:,}", size, shown, milliseconds(seconds), fit.dimension_)


def coverage(options):
    """Of 95% intervals at n = 500, over every coefficient: at the true dimension / by default."""
    print_header("Model", "Columns", *options.spectra)
    designs = [("response", 10, 2, 300), ("response", 50, 2, 40), ("partial", 10, 1, 300)]
    for model, size, k, runs in [*designs, *((model, 8, 2, 300) for model in KINDS)]:
        cells = []
        for spectrum in options.spectra:
            covered = []
            for seed in range(options.seed, options.seed + runs):
                kind, X, y, _, coef = clear_problem(model, seed, 500, size, k, spectrum)
                found = [kind(given).fit(X, y).intervals() for given in (k, "auto")]
                covered.append([np.mean((f.lower <= coef) & (coef <= f.upper)) for f in found])
            cells.append(" / ".join(f"{share:.1%}" for share in np.mean(covered, axis=0)))
        print_row(model, size, *cells)


def bootstrap(options):
    """The coverage of 95% percentile intervals from 199 resamples, at n = 500."""
    print_header("Model", "Coverage")
    for model in ("response", "partial", *KINDS):
        covered = []
        for seed in range(options.seed, options.seed + 100):
            spectrum = options.spectra[seed % len(options.spectra)]
            kind, X, y, k, coef = clear_problem(model, seed, 500, 6, 1, spectrum)
            found = kind(k).fit(X, y).bootstrap(X, y, n_resamples=199, random_state=seed)
            covered.append(np.mean((found.lower <= coef) & (coef <= found.upper)))
        print_row(model, f"{np.mean(covered):.1%}")


def dimension(options):
    """How often each criterion finds the true dimension at n = 500, over all the spectra.

    Random slopes can leave the last direction almost no signal. So the last column is the root mean
    square error of the default's coefficients, over that of a fit at the true dimension.
    """
    criteria = ["auto", "bic", "aic", "lrt"]
    print_header("Responses", "True dimension", "Runs", *criteria, "Error")
    for size, k, runs in ((6, 0, 200), (6, 2, 200), (20, 0, 100), (20, 2, 100), (100, 3, 40)):
        right, errors = [], []
        for seed in range(options.seed, options.seed + runs):
            spectrum = options.spectra[seed % len(options.spectra)]
            kind, X, y, _, coef = clear_problem("response", seed, 500, size, k, spectrum)
            models = [kind(criterion=name, max_components=k + 3) for name in criteria]
            right.append([model.fit(X, y).dimension_ == k for model in models])
            if k:
                fits = models[0], kind(k).fit(X, y)
                errors.append([np.sum((f.coef_ - coef) ** 2) / np.sum(coef**2) for f in fits])
        ratio = f"{np.sqrt(np.divide(*np.sum(errors, axis=0))):.2f}" if k else ""
        print_row(size, k, runs, *(f"{share:.0%}" for share in np.mean(right, axis=0)), ratio)


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (speed, likelihood, scaling, coverage, bootstrap, dimension)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--cache", help="a folder in which to keep R's results")
    parser.add_argument("--responses", type=int, nargs="+", default=[20, 100])
    parser.add_argument("--dimension", type=int, default=3, help="also the number of predictors")
    parser.add_argument("--spectra", nargs="+", choices=SPECTRA, default=list(SPECTRA))
    parser.add_argument("--seed", type=int, default=1)
    warnings.simplefilter("ignore", suffice.NoDirectionWarning)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
