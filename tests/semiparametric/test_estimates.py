"""What the estimators find, and how well."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

import semiparametric_study as study
import suffice
from estimators import linear_sample, over
from oracles import estimating_equations as oracle
from semiparametric_models import sample
from suffice import EfficientScore, Semiparametric, subspace_distance
from suffice.datasets import make_dataset

EVERY = list(study.OURS.values())
CENTRAL = [study.OURS[name] for name in ("sir", "save", "dr", "central")]


@pytest.mark.parametrize("name", ["linear", "index"])
def test_the_root_and_the_sandwich_are_the_textbook_ones(name):
    X, y, basis = sample("quadratic", "linear", 600, 6, 1)
    X = X[:, ::-1]
    g = {"linear": lambda y, u: y, "index": lambda y, u: np.tanh(y - u[:, 0] * basis[0, 0])}[name]
    fit = Semiparametric(g=g, pivots=[0]).fit(X, y)
    root, covariance = oracle.solve(X, lambda u, _: g(y, u[:, None]), np.ones(5))
    assert np.all(np.abs(fit.loadings_[0, 1:] - root) < 0.5 * fit.std_errors_[0, 1:])
    np.testing.assert_allclose(fit.std_errors_[0, 1:], np.sqrt(covariance.diagonal()), rtol=0.2)


@pytest.mark.parametrize("name", study.ESTIMATORS)
@pytest.mark.parametrize(("link", "p"), [("sine", 12), ("rational", 6)])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_curved_predictors_bias_the_parent_only(name, link, p):
    ours, parent, _ = study.ESTIMATORS[name]
    few = study.curved(link, 500, p, 8)
    assert study.error(ours, few) < 0.5 * study.error(parent, few)
    some, many = (study.curved(link, n, p, 6) for n in (2000, 32000))
    assert study.error(ours, many) < 0.4 * study.error(ours, some)


@pytest.mark.parametrize("centring", ["g", "a"])
def test_one_centring_is_enough(centring):
    samples = study.curved("sine", 16000, 6, 3)
    estimator = Semiparametric(equation="sir", centring=centring)
    assert study.error(estimator, samples) < 0.2 * study.error(suffice.SIR(), samples)
    one, both = (study.fitted(e, *samples[0]) for e in (estimator, Semiparametric(equation="sir")))
    assert subspace_distance(one, both) > 1e-4


@pytest.mark.parametrize("law", ["u^2 + 0.5 e", "u + exp(u / 2) e", "u + t3", "logistic(2u)"])
def test_the_efficient_score_attains_the_bound(law):
    bound = study.information(study.LAWS[law])
    assert 0.8 < study.bound_ratio(EfficientScore(1), study.LAWS[law], bound, 100) < 1.15


def test_weighting_beats_mave_under_heteroscedasticity():
    drawn = [study.spread_sample("normal", lambda u, v: np.exp(v), 1000, seed) for seed in range(8)]
    samples = [each[:3] for each in drawn]
    plain = study.error(suffice.MAVE(), samples)
    true = EfficientScore(target="mean", working_model=lambda X: np.exp(X @ drawn[0][3][0]))
    assert study.error(EfficientScore(target="mean"), samples) < 0.5 * plain
    assert study.error(true, samples) < 0.6 * plain


@pytest.mark.parametrize(
    "estimator",
    [
        EfficientScore(working_model="homoscedastic"),
        EfficientScore(working_model="heteroscedastic"),
        EfficientScore(working_model=lambda y, u: np.tanh(y[:, None] - u)),
        EfficientScore(target="mean", working_model="heteroscedastic"),
        EfficientScore(target="mean", working_model=lambda X: 1 + X[:, 0] ** 2),
        Semiparametric(g=lambda y, u: np.c_[np.ones(len(y)), u, y, y * np.tanh(u[:, 0])]),
        Semiparametric(g=lambda y, u: np.c_[y, 2 * y], a=lambda X: np.c_[X, X, X**2]),
        Semiparametric(equation="sir", a=np.tanh),
    ],
)
def test_wrong_working_models_and_any_functions_are_consistent(estimator):
    X, y, basis = sample("quadratic", "fanning", 20000, 6, 0)
    fit = study.fitted(estimator, X, y, basis)
    assert subspace_distance(fit, basis) < 0.12
    assert np.all(np.abs(fit.loadings_ - 1) <= 4 * fit.std_errors_)


@pytest.mark.parametrize(
    ("target", "axes"), [("central", [0, 1]), ("mean", [0]), ("variance", [1])]
)
def test_each_target_and_its_dimension(target, axes):
    data = make_dataset("y3", 3000, 6, random_state=0)
    fit = EfficientScore(target=target).fit(data.X, 1e4 + 1e-3 * data.y)
    assert fit.dimension_ == len(axes)
    assert subspace_distance(fit, np.eye(6)[axes]) < 0.15


@over([*EVERY, EfficientScore(target="variance")], n_components="auto")
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_noise_has_dimension_zero(make):
    rng = np.random.default_rng(0)
    found = [make().fit(rng.normal(size=(300, 5)), rng.normal(size=300)) for _ in range(100)]
    assert np.mean([fit.dimension_ == 0 for fit in found]) >= 0.9


@over(CENTRAL)
def test_labels_and_ties(make):
    X, y = linear_sample(1500)
    codes = np.digitize(y, [-1, 0.5])
    for response in (np.array(["a", "b", "c"])[codes], y > 0.7, np.maximum(y, 1), np.round(2 * y)):
        assert subspace_distance(make().fit(X, response), [[1, 1, 0, 0, 0]]) < 0.25


@over(EVERY)
def test_several_responses(make):
    X, y = linear_sample(1000)
    fit = make(n_components=2).fit(X, np.c_[y, np.exp(X[:, 2]) + 0.3 * X[::-1, 0]])
    assert subspace_distance(fit, [[1, 1, 0, 0, 0], [0, 0, 1, 0, 0]]) < 0.2


@over(EVERY)
def test_no_noise_gives_the_direction_exactly(make):
    X, _ = linear_sample()
    assert subspace_distance(make().fit(X, X[:, 0] - X[:, 1]), [[1, -1, 0, 0, 0]]) < 0.03


@over(EVERY)
def test_an_affine_map_of_x_moves_the_estimate_with_it(make):
    X, y = linear_sample(1000)
    change = np.random.default_rng(0).normal(size=(5, 5))
    moved = make().fit(X @ change + 7, y).components_ @ change.T
    assert subspace_distance(make().fit(X, y), moved) < 0.015


@over([*EVERY, suffice.MAVE()], n_components=2)
def test_a_rare_category_gets_no_wild_loading(make):
    X, y, basis = sample("curved", "product", 100_000, 10, 0)
    X[:, 9] = np.arange(len(X)) % 3333 == 7
    assert subspace_distance(make().fit(X, y), basis) < 0.5


@over(EVERY)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_bad_starts_are_retried_or_reported(make):
    solved = retries = 0
    for seed, (X, y, basis) in enumerate(study.curved("rational", 500, 6, 10)):
        init = study.bad_start(np.random.default_rng(seed), X, basis)
        retried, alone = (study.fitted(make(), X, y, basis, init=init, n_starts=k) for k in (4, 1))
        # A fit that fails holds the search's directions, so every one is near the truth.
        for fit in (retried, alone):
            assert study.whitened_distance(X, fit.components_, basis) < 0.7
        assert alone.converged_ or retried.n_starts_ > 1
        solved, retries = solved + retried.converged_, retries + (retried.n_starts_ > 1)
    assert solved >= (8 if make().get_params().get("equation") == "sir" else 10)
    assert retries > 0


def test_a_root_in_the_wrong_basin_is_reported():
    X, y = linear_sample(2000)
    y = X[:, 0] ** 2 + np.cos(2 * X[:, 1]) + 0.3 * X[::-1, 2]
    estimator = EfficientScore(target="mean", working_model="homoscedastic", init=[[0, 1, 0, 0, 0]])
    with pytest.warns(ConvergenceWarning, match="fit y far worse"):
        alone = clone(estimator).set_params(n_starts=1).fit(X, y)
    assert (alone.status_, alone.converged_) == ("wrong_root", False)
    assert "No root (wrong_root)" in str(alone.summary())
    assert (estimator.fit(X, y).status_, estimator.n_starts_) == ("solved", 2)
    for fit in (alone, estimator):
        assert abs(fit.components_[0, 0]) > 0.95


def test_a_singular_jacobian_is_reported():
    X, y = linear_sample(1000)
    with pytest.warns(ConvergenceWarning, match="singular Jacobian"):
        fit = Semiparametric(2, g=lambda y, u: y).fit(X, X[:, 2] * y)
    assert fit.status_ == "singular"
    assert subspace_distance(fit, [[1, 1, 0, 0, 0], [0, 0, 1, 0, 0]]) < 0.2


def test_the_limit_on_iterations_is_reported():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        fit = Semiparametric(1, max_iter=2, tol=0).fit(*linear_sample())
    assert (fit.status_, fit.n_iter_) == ("not_converged", 2)


def test_g_sees_labels_and_the_index_of_the_loadings():
    (X, y), seen = linear_sample(), []
    words = np.where(y > 0, "high", "low")

    def g(labels, u):
        seen.append(u)
        return (labels == "high") / (1 + 0.01 * u[:, 0] ** 2)

    fit = Semiparametric(g=g, pivots=["x1"]).fit(X + 3, words)
    np.testing.assert_allclose(seen[-1], (X + 3) @ fit.loadings_.T, atol=0.15)


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (Semiparametric(equation="lda"), "equation must be one of"),
        (Semiparametric(centring=None), "centring must be one of"),
        (Semiparametric(n_starts=0), "n_starts"),
        (Semiparametric(1, pivots=[0, 1]), "one column for each of 1"),
        (Semiparametric(pivots=["age"]), "not the name or position"),
        (Semiparametric(pivots=[5]), "cannot be pivots"),
        (Semiparametric(g=3), "g must be a function"),
        (Semiparametric(g=lambda y, u: y[1:]), "g must return a row for each"),
        (Semiparametric(g=lambda y, u: np.where(y > 0, y, np.nan)), "g contains NaN"),
        (Semiparametric(g=lambda y, u: 0 * y), "g is constant"),
        (Semiparametric(g=lambda y, u: u), "g does not depend on y"),
        (Semiparametric(g=lambda y, u: None), "What g returns"),
        (Semiparametric(a=lambda X: X[1:]), "a has 299 rows"),
        (Semiparametric(a=np.ones_like), "a is constant"),
        (EfficientScore(target="moments"), "target must be one of"),
        (EfficientScore(working_model="gamma"), "working_model must be one of"),
        (EfficientScore(target="variance", working_model="homoscedastic"), "no working_model"),
        (EfficientScore(target="mean", working_model=lambda X: X[:, 0]), "one positive number"),
    ],
)
def test_bad_options(estimator, message):
    X, y = linear_sample()
    with pytest.raises(ValueError, match=message):
        estimator.fit(np.c_[X, np.ones(300)], y)
    assert not hasattr(estimator, "loadings_")


def test_an_error_in_g_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Semiparametric(g=lambda y, u: 1 // 0).fit(*linear_sample())


@over(EVERY)
@pytest.mark.parametrize("value", [1, -999])
def test_an_idle_column_with_a_few_odd_values_changes_no_direction(make, value):
    for seed in range(5):
        X, y = linear_sample(seed=seed)
        X[:, 4] = 0 if value == 1 else X[:, 4]
        X[: 1 + seed % 3, 4] = value
        scores, without = make().fit_transform(X, y), make().fit_transform(X[:, :4], y)
        assert abs(np.corrcoef(scores.T, without.T)[0, 1]) > 0.99
