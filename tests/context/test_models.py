"""Every test, diagnostic and plot takes any model, and studies the fit that it is handed."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from estimators import linear_sample
from suffice import SIR
from suffice.context import Context

# Each call, and the numbers in its result.
CALLS = {
    "dimension_test": (suffice.dimension_test, lambda r: r.p_value),
    "select_dimension": (partial(suffice.select_dimension, criterion="cv"), lambda r: r.scores),
    "infer": (partial(suffice.infer, n_resamples=30), lambda r: r.upper),
    "coordinate_test": (
        partial(suffice.coordinate_test, features=[3], n_resamples=30),
        lambda r: r.p_value,
    ),
    "elimination": (partial(suffice.backward_elimination, n_resamples=30), lambda r: r.kept),
    "importance": (suffice.importance, lambda r: r.estimate),
    "sufficiency_test": (suffice.sufficiency_test, lambda r: r.p_value),
    "check_conditions": (suffice.check_conditions, lambda r: r.linearity.p_value),
    "influential_cases": (partial(suffice.influential_cases, n_refits=3), lambda r: r.angle),
    "loadings": (suffice.LoadingsDisplay.from_estimator, lambda r: r.upper),
    "spectrum": (suffice.SpectrumDisplay.from_estimator, lambda r: r.eigenvalues),
}
SEEDLESS = {
    "summary": (suffice.SummaryDisplay.from_estimator, lambda r: r.scores),
    "matrix": (suffice.ScatterMatrixDisplay.from_estimator, lambda r: r.values[:, -1]),
}
CALLS = {k: (partial(call, random_state=0), read) for k, (call, read) in CALLS.items()} | SEEDLESS
EVERY_CALL = pytest.mark.parametrize(("call", "read"), CALLS.values(), ids=CALLS)


class Slope(suffice.BaseReduction):
    """Least squares slopes of y and of its square, as a user might write them."""

    def reduce(self, rows, n_components, start=None):
        X = np.c_[np.ones(len(rows.y)), rows.matrix]
        roots = np.sqrt(np.ones(len(X)) if rows.weights is None else rows.weights)[:, None]
        powers = rows.y[:, None] ** np.arange(1, n_components + 1)
        slopes = np.linalg.lstsq(roots * X, roots * powers, rcond=None)[0][1:]
        return suffice.Reduction.along(rows, slopes.T)


def holders(reduction):
    return [
        make_pipeline(reduction, LinearRegression()),
        make_pipeline(make_pipeline("passthrough", reduction), LinearRegression()),
        suffice.Formula("a + b + c + d + e", reduction),
        GridSearchCV(
            make_pipeline(reduction, LinearRegression()),
            {"sir__shrinkage": [0.0]},
            cv=GroupKFold(2),
        ),
        suffice.ReducedRegressor(reduction),
    ]


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("model", holders(SIR(1)), ids=lambda model: type(model).__name__)
def test_weights_and_groups_reach_the_reduction(model, routing):
    X, y = linear_sample(400)
    X, weights, groups = (
        pd.DataFrame(X, columns=list("abcde")),
        np.arange(400) < 150,
        np.arange(400) // 2,
    )
    y = np.where(weights, y, X["e"])  # rows of weight 0 follow another column
    with sklearn.config_context(enable_metadata_routing=routing):
        context = Context.of(model, X, y, 1.0 * weights, groups)
    np.testing.assert_allclose(context.basis, SIR(1).fit(X[:150], y[:150]).components_)
    assert (context.size, context.names) == (75, list("abcde"))


@EVERY_CALL
def test_a_model_gives_what_its_reduction_gives(call, read):
    X, y = linear_sample(150)
    X, groups = pd.DataFrame(X, columns=list("abcde")), np.arange(150) // 2
    expected = read(call(SIR(1), X, y, groups=groups))
    for model in holders(SIR(1))[1:]:
        np.testing.assert_allclose(read(call(model, X, y, groups=groups)), expected, atol=1e-9)


@EVERY_CALL
def test_a_method_from_outside_needs_only_reduce(call, read):
    X, y = linear_sample()
    fitted = read(call(Slope().fit(X, y), X, y))
    assert np.isfinite(fitted).all()
    np.testing.assert_allclose(read(call(Slope(), X, y)), fitted)


def test_such_a_method_gets_a_dimension_intervals_and_a_file(tmp_path):
    X, y = linear_sample(500)
    fit = Slope().fit(X, y)
    assert (fit.dimension_, fit.cv_losses_[1] < 0.3) == (1, True)
    assert Slope().fit(X, X[:, 0] * np.exp(X[:, 1])).dimension_ == 2
    with pytest.warns(suffice.NoDirectionWarning):
        assert Slope().fit(X, linear_sample(500, seed=1)[1]).dimension_ == 0
    ours, theirs = (
        suffice.infer(each, X, y, pivots=[0], n_resamples=1000, random_state=0)
        for each in (fit, suffice.OLS(1))
    )
    np.testing.assert_allclose(ours.std_error, theirs.std_error, rtol=0.1)
    assert suffice.backward_elimination(fit, X, y, level=0.001, random_state=0).kept == [0, 1]
    tests = (suffice.dimension_test(fit, *linear_sample(seed=seed)) for seed in range(20))
    assert np.mean([test.dimension == 1 for test in tests]) >= 0.8
    suffice.save(fit, tmp_path / "slope.json")
    np.testing.assert_array_equal(
        suffice.Scorer(tmp_path / "slope.json").transform(X), fit.transform(X)
    )


@pytest.mark.parametrize(
    ("estimator", "method"), [(SIR(), None), (suffice.MAVE(), "formula"), (Slope(), None)], ids=repr
)
def test_the_fit_that_is_handed_over_is_the_one_studied(estimator, method):
    """The second direction is noise, so by default the score would correct MAVE's estimate."""
    X, y = linear_sample()
    fit = clone(estimator).set_params(n_components=2).fit(X, y).set_params(n_components="auto")
    result = suffice.infer(fit, X, y, method=method, n_resamples=20, random_state=0)
    assert suffice.subspace_distance(result.estimate, fit) < 1e-6


@pytest.mark.parametrize("estimator", [SIR(1), suffice.MAVE(1), PLSRegression(1)], ids=repr)
def test_other_rows_get_a_refit_at_the_same_dimension(estimator):
    X, y = linear_sample(500)
    fit = clone(estimator).fit(X, y)
    for rows in (X, linear_sample(500, seed=1)[0]):
        other = rows[:, 0] + 0.5 * rows[:, 1] + 0.1 * np.random.default_rng(2).normal(size=500)
        result = suffice.infer(fit, rows, other, pivots=[0], n_resamples=20, random_state=0)
        assert result.estimate[0, 1] == pytest.approx(0.5, abs=0.1)


def test_the_groups_of_partial_are_its_levels():
    X, y = linear_sample()
    level = np.arange(300) % 2
    by_name = suffice.dimension_test(suffice.Partial(), X, y, groups=np.array(["f", "m"])[level])
    in_y = suffice.dimension_test(suffice.Partial(), X, np.c_[y, level])
    np.testing.assert_allclose(by_name.p_value, in_y.p_value)


def test_folds_may_come_from_a_splitter():
    X, y = linear_sample()
    choose = partial(
        suffice.select_dimension,
        make_pipeline(StandardScaler(), SIR()),
        X,
        y,
        criterion="cv",
        random_state=0,
    )
    by_splitter, by_list = choose(cv=KFold(3)), choose(cv=list(KFold(3).split(X)))
    np.testing.assert_array_equal(by_splitter.scores, by_list.scores)
    assert by_splitter.dimension == 1
    assert not np.array_equal(by_splitter.scores, choose(cv=3).scores)


def test_weights_that_a_reduction_cannot_take_are_refused():
    with pytest.raises(ValueError, match="PLSRegression takes none"):
        suffice.sufficiency_test(PLSRegression(1), *linear_sample(), sample_weight=np.ones(300))


def test_every_method_declares_its_seed_and_its_slices():
    kinds = [getattr(suffice, name) for name in suffice.__all__]
    for kind in kinds:
        if not (isinstance(kind, type) and issubclass(kind, suffice.BaseReduction)):
            continue
        offers, parameters = kind().offers(), kind().get_params(deep=False)
        assert offers.randomised == ("random_state" in parameters), kind
        if "n_slices" in parameters:
            assert offers.with_slices(7).n_slices == 7, kind
        elif "estimator" in parameters:
            assert offers.with_slices(7).estimator.n_slices == 7, kind
        else:
            assert offers.with_slices is None, kind
