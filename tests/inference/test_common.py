"""What the tests, criteria and intervals share: inputs, threads, interruption and display."""

import pickle
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import suffice
from estimators import ASYMPTOTIC, CLASSICAL, NESTED, linear_sample, over
from interrupts import stopped_by_ctrl_c
from suffice.context import Context
from suffice.inference.influence import has_formula


def curved_sample(n=300):
    X, y = linear_sample(n)
    return X, (y + 1) ** 2


def by_formula(estimator, X, y, **options):
    """The numbers that involve no resampling."""
    test = suffice.dimension_test(estimator, X, y, max_dimension=2, **options)
    columns = suffice.coordinate_test(estimator, X, y, [2, 3], **options)
    numbers = [*test.statistic, *test.df, *test.p_value, columns.statistic, columns.p_value]
    if not has_formula(Context.of(estimator, X, y, None, None)):
        return numbers
    return [*numbers, suffice.infer(estimator, X, y, pivots=[0], **options).p_value[0, 2]]


def assert_same(a, b, tolerance=1e-7):
    np.testing.assert_allclose(a, b, rtol=tolerance, atol=1e-9)


@over(ASYMPTOTIC)
def test_the_form_of_the_data_changes_nothing(make):
    X, y = curved_sample()
    expected, order = by_formula(make(), X, y), np.random.default_rng(0).permutation(300)
    for form in (
        X * [1e-9, 1e9, 1, 1e5, 1e-3],
        np.asfortranarray(X).astype(">f8"),
        pl.DataFrame(X),
        np.column_stack([X, np.full(300, 0.1), X[:, 0] - X[:, 4]]),
    ):
        assert_same(by_formula(make(), form, y[:, None]), expected)
    assert_same(by_formula(make(), X[order], y[order]), expected)
    assert_same(by_formula(make(), X + 1e9, y), expected, 1e-3)
    assert_same(by_formula(make(), X.astype(np.float32), y), expected, 1e-3)


@over(ASYMPTOTIC)
def test_nearly_collinear_columns_are_resolved(make):
    X, y = curved_sample()
    close = X.copy()
    close[:, 1] = X[:, 4] + 1e-7 * X[:, 1]
    assert_same(by_formula(make(), close, y), by_formula(make(), X, y), 1e-3)


@over(ASYMPTOTIC)
def test_whole_weights_are_repeated_rows(make):
    X, y = curved_sample(200)
    counts = np.random.default_rng(0).integers(4, size=200)
    repeated = make(), X.repeat(counts, axis=0), y.repeat(counts)
    assert_same(by_formula(make(), X, y, sample_weight=counts), by_formula(*repeated))
    for call in (
        lambda *args, **kw: suffice.dimension_test(*args, method="permutation", **kw).p_value,
        lambda *args, **kw: suffice.infer(*args, method="bootstrap", **kw).std_error,
    ):
        seeded = partial(call, n_resamples=20, random_state=0)
        assert_same(seeded(make(), X, y, sample_weight=counts), seeded(*repeated))


@over(ASYMPTOTIC)
def test_other_weights_are_relative(make):
    X, y = curved_sample()
    assert_same(
        by_formula(make(), X, y, sample_weight=np.repeat([0.37, 0], [250, 50])),
        by_formula(make(), X[:250], y[:250]),
    )


@over(NESTED)
def test_a_resample_is_the_fit_with_those_weights(make):
    X, y = curved_sample()
    y, counts = np.digitize(y, [0.5, 2, 5]), np.random.default_rng(0).poisson(size=300)
    direction = Context.of(make(), X, y, None, None).analysis.reweighted(counts.astype(float), 1)
    assert suffice.subspace_distance(direction, make().fit(X, y, sample_weight=counts)) < 1e-8


def test_labels_are_slices():
    X, y = curved_sample()
    codes = np.digitize(y, [0.5, 2, 5])
    expected = by_formula(suffice.SAVE(1), X, codes)
    assert_same(by_formula(suffice.SAVE(1), X, np.array(list("dcba"))[codes]), expected)


def test_rare_classes_and_columns_survive_resampling():
    X, y = linear_sample()
    labels = np.where(np.arange(300) < 2, "rare", np.where(y > 0, "high", "low"))
    X[:, 4] = np.arange(300) == 7
    for estimator in (suffice.SIR(1), suffice.DirectionalRegression(1)):
        criteria = suffice.select_dimension(estimator, X, labels, random_state=0).selections
        assert all(np.isfinite(each.scores[1:]).all() for each in criteria.values())
    bootstrap = partial(
        suffice.infer, suffice.SIR(1), X, labels, method="bootstrap", random_state=0
    )
    assert np.isfinite(bootstrap(pivots=[0]).std_error).all()
    with pytest.raises(suffice.InsufficientDataError, match="a pivot or y varies in too few"):
        bootstrap(pivots=[4])


CALLS = {
    "dimension_test": suffice.dimension_test,
    "select_dimension": partial(suffice.select_dimension, n_resamples=10),
    "infer": suffice.infer,
    "coordinate_test": partial(suffice.coordinate_test, features=[1]),
    "backward_elimination": suffice.backward_elimination,
}
EVERY_CALL = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@EVERY_CALL
@pytest.mark.parametrize("estimator", [suffice.SIR(1), suffice.MAVE(1)], ids=repr)
def test_bad_data_is_named(call, estimator):
    if call is suffice.dimension_test and isinstance(estimator, suffice.MAVE):
        estimator = suffice.SAVE(1)
    X, y = linear_sample()
    holed = X.copy()
    holed[7, 2] = np.nan
    for arguments, options, message in [
        ((holed, y), {}, "NaN"),
        ((X, y[1:]), {}, "299"),
        ((X, 0 * y), {}, "constant"),
        ((X, None), {}, "y is required"),
        ((X[:4], y[:4]), {}, "n_samples=4"),
        ((X, y), {"sample_weight": -np.ones(300)}, "negative"),
        ((X, y), {"random_state": "seed"}, "random_state"),
    ]:
        with pytest.raises(ValueError, match=message):
            call(estimator, *arguments, **options)
    with pytest.raises(TypeError, match="holds no reduction"):
        call(make_pipeline(StandardScaler()), X, y)


@EVERY_CALL
def test_results_print_convert_and_pickle_and_the_estimator_is_untouched(call):
    X, y = linear_sample()
    frame = pd.DataFrame(X, columns=["<script>", "$x_1$", "c", "d", "e"])
    fit = suffice.SIR(1).fit(frame, y)
    before = pickle.dumps(fit)
    result = call(fit, frame, y)
    assert pickle.dumps(fit) == before
    table = result.to_frame()
    assert result.to_frame("polars").columns == list(table.columns)
    assert all(name in repr(result) for name in table.columns)
    assert "<script>" not in result._repr_html_()
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    with pytest.raises(ValueError, match="same order"):
        call(fit, frame.iloc[:, ::-1], y)


RESAMPLERS = {
    "permutation": lambda *a, **k: suffice.dimension_test(*a, method="permutation", **k).p_value,
    "bootstrap": lambda *a, **k: suffice.infer(*a, method="bootstrap", **k).covariance,
}
RESAMPLED = pytest.mark.parametrize(
    ("estimator", "kind"),
    [
        (suffice.SAVE(1), "permutation"),
        (suffice.SAVE(1, shrinkage=0.1), "permutation"),
        (suffice.PHD(1), "bootstrap"),
        (suffice.MAVE(1, random_state=None), "bootstrap"),
    ],
    ids=repr,
)


@RESAMPLED
def test_resamples_are_seeded_and_the_same_on_any_number_of_threads(estimator, kind):
    run = partial(RESAMPLERS[kind], estimator, *curved_sample(), n_resamples=60)
    results = set()
    for threads in (1, 2, 7):
        with threadpool_limits(threads, user_api="openmp"):
            results.add(run(random_state=5).tobytes())
    assert len(results) == 1
    assert run(random_state=6).tobytes() not in results


@over(CLASSICAL)
def test_the_default_test_has_the_same_bits_on_any_number_of_threads(make):
    X, y = curved_sample(30_000)
    results = set()
    for threads in (1, 2, 7):
        with threadpool_limits(threads, user_api="openmp"):
            results.add(suffice.dimension_test(make(), X, y).p_value.tobytes())
    assert len(results) == 1


@RESAMPLED
def test_ctrl_c_stops_resampling(estimator, kind):
    sample = curved_sample(5000)
    with stopped_by_ctrl_c(after=0.3, within=2):
        RESAMPLERS[kind](estimator, *sample, n_resamples=1_000_000)


@RESAMPLED
def test_progress_is_shown_on_request(estimator, kind, capsys):
    RESAMPLERS[kind](estimator, *curved_sample(), n_resamples=20)
    assert not capsys.readouterr().err
    RESAMPLERS[kind](estimator, *curved_sample(), n_resamples=20, progress=True)
    assert "100%" in capsys.readouterr().err
