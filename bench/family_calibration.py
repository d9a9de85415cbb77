"""The calibration study of calibration.py, for the rest of the inverse-regression family.

python bench/family_calibration.py size|coverage|auto [--runs 200] [--only IRE LAD]
"""

import argparse
import warnings

import numpy as np
from sklearn.base import clone

import suffice
from calibration import PREDICTORS, own_test, row, samples
from timing import print_header

FIRST = (("noise", 0), ("linear, fanning", 1), ("rational", 2))
SECOND = (("noise", 0), ("bowl, fanning", 1), ("saddle", 2))
BOTH = (("noise", 0), ("linear, fanning", 1), ("saddle", 2))


def alone(X, y, rng):
    return y


def with_noise(X, y, rng):
    """Two responses, of which the second is the first, blurred."""
    return np.c_[y, np.tanh(y) + rng.standard_normal(len(y))]


def censored(X, y, rng):
    end = y.std() * (1 + rng.standard_normal(len(y))) + y.mean()
    return np.c_[np.minimum(y, end), y <= end]


def in_levels(X, y, rng):
    level = rng.integers(0, 2, len(y))
    return np.c_[np.where(level, y, 1 - y), level]


# Each with the links that it can see, and how it takes y.
METHODS = {
    "KernelInverseRegression": (suffice.KernelInverseRegression(), FIRST, alone),
    "DiscretizationExpectation": (suffice.DiscretizationExpectation(kind="dr"), BOTH, alone),
    "ParametricInverseRegression": (suffice.ParametricInverseRegression(), FIRST, alone),
    "CANCOR": (suffice.CANCOR(), FIRST, alone),
    "CovK": (suffice.CovK(), FIRST[:2], alone),
    "PFC": (suffice.PFC(), FIRST, alone),
    "IRE": (suffice.IRE(), FIRST, alone),
    "IHT": (suffice.IHT(), FIRST, alone),
    "IHT-residuals": (suffice.IHT(residuals=True), FIRST, alone),
    "ClusterOLS": (suffice.ClusterOLS(), FIRST, alone),
    "QuadraticPHD": (suffice.QuadraticPHD(), SECOND, alone),
    "Hybrid": (suffice.Hybrid(alpha=0.5), BOTH, alone),
    "LAD": (suffice.LAD(), BOTH, alone),
    "CORE": (suffice.CORE(), SECOND, alone),
    "ContourRegression": (suffice.ContourRegression(), BOTH, alone),
    "Fourier": (suffice.Fourier(), BOTH, alone),
    "Fourier-mean": (suffice.Fourier(target="mean"), BOTH, alone),
    "CentralSolutionSpace": (suffice.CentralSolutionSpace(), FIRST, alone),
    "CentralSolutionSpace-save": (suffice.CentralSolutionSpace(kind="save"), SECOND, alone),
    "ContourProjection": (suffice.ContourProjection(), FIRST, alone),
    "ContourProjection-DR": (
        suffice.ContourProjection(suffice.DirectionalRegression()),
        BOTH,
        alone,
    ),
    "VectorResponse": (suffice.VectorResponse(n_projections=10), FIRST, with_noise),
    "Censored": (suffice.Censored(), FIRST, censored),
    "Partial": (suffice.Partial(), FIRST, in_levels),
    "Partial-SAVE": (suffice.Partial(suffice.SAVE()), SECOND, in_levels),
    "Partial-OLS": (suffice.Partial(suffice.OLS()), FIRST[:2], in_levels),
}


def rejects(estimator, X, y, d, seed):
    """Whether the method's own test rejects the true d at 5%."""
    test = suffice.dimension_test(
        estimator,
        X,
        y,
        method=own_test(estimator, X, y),
        max_dimension=d,
        n_resamples=39,
        random_state=seed,
    )
    return len(test.p_value) > d and test.p_value[d] <= 0.05


def covers(estimator, X, y, d, seed):
    """The share of the 95% intervals that hold their loading."""
    estimator = clone(estimator).set_params(n_components=d)
    ci = suffice.infer(estimator, X, y, pivots=range(d), n_resamples=100, random_state=seed)
    return np.mean(((ci.lower <= 0) & (ci.upper >= 0))[:, d:])


def finds(estimator, X, y, d, seed):
    """Whether "auto" gives the true d."""
    return estimator.fit(X, y).dimension_ == d


STUDIES = {"size": (rejects, 400), "coverage": (covers, 500), "auto": (finds, 1000)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument(
        "--predictors", nargs="+", choices=PREDICTORS, default=["normal", "elliptical t5", "skewed"]
    )
    args = parser.parse_args()
    measure, n = STUDIES[args.study]
    warnings.simplefilter("ignore")
    print_header("Estimator", *args.predictors)
    for name in args.only:
        estimator, links, response = METHODS[name]

        def rate(predictors, link, d, estimator=estimator, response=response):
            rng, drawn = np.random.default_rng(0), samples(predictors, link, n, args.runs, 6)
            return np.mean(
                [measure(estimator, X, response(X, y, rng), d, k) for k, (X, y) in enumerate(drawn)]
            )

        links = links[1:2] if measure is covers else links
        row(name, *(tuple(rate(law, *link) for link in links) for law in args.predictors))


if __name__ == "__main__":
    main()
