"""What holds for every envelope: hard inputs, scikit-learn's checks, files and uncertainty."""

import pickle
import time
from xml.etree import ElementTree

import dask.array as da
import numpy as np
import onnx
import onnxruntime
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.stats import iqr
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks
from threadpoolctl import threadpool_limits

import suffice
from envelope_problems import predictor_problem, response_problem
from test_hard_inputs import BAD_FITS

KINDS = {
    "response": suffice.ResponseEnvelope,
    "partial": suffice.PartialEnvelope,
    "predictor": suffice.PredictorEnvelope,
    "logistic": suffice.LogisticEnvelope,
    "poisson": suffice.PoissonEnvelope,
    "cox": suffice.CoxEnvelope,
}
models = pytest.mark.parametrize("model", KINDS)
NAMES = ["<script>alert(1)</script>", "$x_1$", "c", "d", "e"]


def sample(model, n=300, size=5, seed=1):
    """Rows with a clear envelope of one dimension, and the true coefficients."""
    if model in ("response", "partial"):
        X, Y, _, coef = response_problem(seed, n, size, 5, 1, "small material")
        return X, Y, coef
    X, y, _, coef = predictor_problem(seed, model, n, size, 1, "large material", strength=1)
    return X, y, coef


def assert_same(a, b, tolerance=1e-8):
    assert a.dimension_ == b.dimension_
    for name in ("coef_", "components_", "standard_errors_"):
        assert_allclose(getattr(a, name), getattr(b, name), atol=tolerance, rtol=0)


def expected_failures(estimator):
    reason = "It has no more rows than X and y have columns, which would fit noise exactly."
    return {
        f"check_{name}": reason
        for name in ("sample_weight_equivalence_on_dense_data", "regressor_multioutput")
    }


def with_events(y):
    times = np.asarray(y)
    return np.c_[times, np.ones(len(times))]


class TimesAsEvents(suffice.CoxEnvelope):
    """The checks give one column as y, which this takes as times without censoring."""

    def _training_rows(self, X, y, *more, **options):
        return super()._training_rows(X, y if y is None else with_events(y), *more, **options)

    def score(self, X, y, sample_weight=None):
        return super().score(X, with_events(y), sample_weight)


@parametrize_with_checks(
    [kind() for kind in (KINDS | {"cox": TimesAsEvents}).values()],
    expected_failed_checks=expected_failures,
)
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
@pytest.mark.filterwarnings("ignore::suffice.SeparationWarning")
def test_estimator_checks(estimator, check):
    check(estimator)


@models
@pytest.mark.parametrize("case", BAD_FITS)
def test_bad_input_is_named_and_changes_nothing(model, case):
    (X, y, *weights), text = BAD_FITS[case]
    if case != "constant y" and "y contains" not in text:
        y = sample(model)[1][: len(y)]
    elif model == "cox":
        y = pd.DataFrame({"time": y, "event": 1})
        text = "column 'time' holds text" if case == "missing label" else text
    fitted = KINDS[model]().fit(*sample(model)[:2])
    before = pickle.dumps(fitted)
    with pytest.raises(ValueError, match=text):
        fitted.fit(X, y, *weights)
    assert pickle.dumps(fitted) == before


@models
def test_sparse_input_and_impossible_sizes_are_refused(model):
    X, y, _ = sample(model)
    with pytest.raises(TypeError, match="Sparse"):
        KINDS[model]().fit(sparse.csr_array(X), y)
    start = time.perf_counter()
    with pytest.raises(MemoryError, match=r"needs about [\d.]+ GB"):
        KINDS[model]().fit(np.broadcast_to(0.0, (300_000, 200_000)), y.repeat(1000, axis=0))
    assert time.perf_counter() - start < 5
    for value in (-1, 1.5, True, "many", None, 6):
        with pytest.raises(ValueError, match="n_components"):
            KINDS[model](value).fit(X, y)


@models
def test_weights_and_row_order(model):
    X, y, _ = sample(model)
    make, rng = KINDS[model], np.random.default_rng(0)
    counts, order = rng.integers(0, 4, 300), rng.permutation(300)
    weighted, repeated = (
        make().fit(X, y, counts),
        make().fit(X.repeat(counts, 0), y.repeat(counts, 0)),
    )
    assert_same(weighted, repeated)
    assert weighted.log_likelihood_ == pytest.approx(repeated.log_likelihood_)
    assert_same(weighted, make().fit(X[order] + 1000, y[order], counts[order]))
    kept = counts > 0
    wild = np.where(kept[:, None], X, 1e30)
    assert_same(make().fit(wild, y, kept / 7), make().fit(X[kept], y[kept]))


@models
def test_any_layout_and_type(model):
    X, y, _ = sample(model)
    X = np.round(20 * X)
    expected = KINDS[model]().fit(X, y)
    frames = [pd.DataFrame(X).convert_dtypes(), pl.DataFrame(X)]
    arrays = [np.asfortranarray(X, "f4"), X[::-1].copy()[::-1], X.astype(">i4"), X.tolist()]
    for form in (*frames, *arrays, X + 1e9, (X + 1e4).astype("f4")):
        fit = KINDS[model]().fit(form, y)
        assert_same(fit, expected)
        assert_allclose(fit.predict(form), expected.predict(X), atol=1e-6)
    for form in (y.tolist(), y.astype(object), pl.DataFrame(y) if y.ndim > 1 else pl.Series(y)):
        if not (model == "logistic" and getattr(form, "dtype", None) == np.dtype(object)):
            assert_same(KINDS[model]().fit(X, form), expected)
    assert_same(KINDS[model]().fit(da.from_array(X, 100), y), expected)


@models
def test_constant_and_duplicated_columns_change_nothing(model):
    X, y, _ = sample(model)
    wide = np.c_[X, np.full(300, 0.1), X[:, 1] - X[:, 2]]
    fit, lean = KINDS[model]().fit(wide, y), KINDS[model]().fit(X, y)
    assert_array_equal(fit.coef_[..., 5:], 0)
    assert_allclose(fit.coef_[..., :5], lean.coef_, atol=1e-8)
    assert_allclose(fit.criterion_values_, lean.criterion_values_)


@models
def test_units_of_x(model):
    X, y, _ = sample(model)
    units = np.logspace(-9, 9, 5)
    fits = [KINDS[model](2, scale=True).fit(each, y) for each in (X * units, X)]
    assert_allclose(fits[0].coef_ * units, fits[1].coef_, atol=1e-7)
    unscaled = KINDS[model]().fit(X * units, y)
    assert unscaled.converged_
    assert unscaled.score(X * units, y) > unscaled.__class__(5).fit(X, y).score(X, y) - 0.05


@models
def test_prediction_checks_its_columns_and_ignores_the_batch(model):
    X, y, _ = sample(model)
    frame = pd.DataFrame(X, columns=list("abcde"))
    fit = KINDS[model]().fit(frame, y)
    assert_array_equal(fit.predict(frame[7:8]), fit.predict(frame)[7:8])
    with pytest.raises(ValueError, match="e is where d was"):
        fit.predict(frame[list("abced")])
    with pytest.raises(ValueError, match=r"NaN.*column 'c'"):
        fit.predict(frame.assign(c=np.nan))


@models
def test_bits_do_not_depend_on_threads(model):
    X, y, _ = sample(model, n=3000, size=12)
    results = []
    for threads in (1, 3):
        with threadpool_limits(threads, "openmp"):
            fit = KINDS[model](3).fit(X, y)
            results.append(
                (fit.coef_, fit.bootstrap(X, y, n_resamples=4, random_state=0).resamples)
            )
    np.testing.assert_equal(*results)


@models
def test_names_stay_text(model):
    X, y, _ = sample(model)
    fit = KINDS[model]().fit(pd.DataFrame(X, columns=NAMES), y)
    for report in (fit.summary(), fit.intervals()):
        page = ElementTree.fromstring(report._repr_html_().replace("<br>", "<br/>"))
        assert page.find(".//script") is None
        assert set(NAMES) <= {"".join(cell.itertext()) for cell in page.iter("td")}
    assert "Dimension: 1 of 5 (by guarded BIC)" in str(fit.summary())


@models
def test_save_load_and_scorer(model, tmp_path):
    X, y, _ = sample(model)
    frame = pd.DataFrame(X, columns=NAMES)
    fit = KINDS[model]().fit(frame, np.where(y, "yes", "no") if model == "logistic" else y)
    suffice.save(fit, path := tmp_path / "model.json")
    loaded, scorer = suffice.load(path), suffice.Scorer(path)
    np.testing.assert_equal(vars(loaded), vars(fit))
    assert str(loaded.summary()) == str(fit.summary())
    for method in {"predict", "predict_proba", "transform"} & set(dir(fit)):
        assert_array_equal(getattr(scorer, method)(frame), getattr(fit, method)(frame))


def run_onnx(model, X):
    exported = suffice.to_onnx(model, X.dtype)
    onnx.checker.check_model(exported, full_check=True)
    return onnxruntime.InferenceSession(exported.SerializeToString()).run(None, {"X": X})


@models
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_onnx(model, dtype):
    X, y, _ = sample(model)
    X, make = (X + 100).astype(dtype), KINDS[model]
    for fit in (make().fit(X, y), make_pipeline(StandardScaler(), make()).fit(X, y)):
        first, *more = run_onnx(fit, X)
        assert_allclose(first.squeeze(), fit.predict(X), atol=1e-3, rtol=1e-4)
        if model == "logistic":
            assert_allclose(more[0], fit.predict_proba(X), atol=1e-4)
    if hasattr(make, "transform"):
        fit = make_pipeline(make(2), LinearRegression()).fit(X, y)
        assert_allclose(run_onnx(fit, X)[0].squeeze(), fit.predict(X), atol=1e-4)
    if model == "logistic":
        fit = make().fit(X, np.where(y, "yes", "no"))
        assert_array_equal(run_onnx(fit, X)[0], fit.predict(X))


@models
def test_intervals_cover(model):
    covered = []
    for seed in range(400):
        X, y, coef = sample(model, n=500, seed=seed)
        found = KINDS[model](1).fit(X, y).intervals()
        covered.append(np.mean((found.lower <= coef) & (coef <= found.upper)))
    assert 0.93 <= np.mean(covered) <= 0.97


@pytest.mark.parametrize(
    ("model", "resample"),
    [*((model, "rows") for model in KINDS), ("response", "auto"), ("predictor", "residuals")],
)
def test_the_bootstrap_agrees_with_the_formula(model, resample):
    X, y, _ = sample(model, n=600)
    weights = np.arange(600) % 3
    fit = KINDS[model](1).fit(X, y, weights)
    before = pickle.dumps(fit)
    found = fit.bootstrap(X, y, weights, n_resamples=1500, resample=resample, random_state=0)
    assert pickle.dumps(fit) == before
    assert found.resamples.shape == (1500, *fit.coef_.shape)
    # By quartiles, since a few resamples may prefer another local maximum, which no formula sees.
    spread = iqr(found.resamples, axis=0, scale="normal")
    assert np.median(spread / fit.standard_errors_) == pytest.approx(1, abs=0.15)
    assert_allclose(found.standard_error, found.resamples.std(axis=0, ddof=1))
    assert ((found.lower < fit.coef_) & (fit.coef_ < found.upper)).all()
    assert len(found.to_frame()) == fit.coef_.size


def test_the_bootstrap_refuses_what_it_cannot_do():
    X, Y, _ = sample("response")
    fit = suffice.ResponseEnvelope().fit(X, Y)
    with pytest.raises(ValueError, match="columns that it had"):
        fit.bootstrap(X, Y[:, :3], n_resamples=2)
    with pytest.raises(ValueError, match="too few distinct rows"):
        clone(fit).set_params(n_components=1).fit(X[:11], Y[:11]).bootstrap(
            X[:11], Y[:11], resample="rows"
        )
    X, y, _ = sample("poisson")
    with pytest.raises(ValueError, match="no residuals"):
        suffice.PoissonEnvelope().fit(X, y).bootstrap(X, y, resample="residuals")


def test_intervals_span_a_rival_maximum():
    """Two responses with equal claims to be the material one."""
    rng = np.random.default_rng(0)
    x, *noise = np.sqrt(500) * np.linalg.qr(np.c_[np.ones(500), rng.normal(size=(500, 3))])[0].T[1:]
    Y = (0.2 * x[:, None] + np.transpose(noise)) * [1, 10]
    fit = suffice.ResponseEnvelope(1).fit(x[:, None], Y)
    found, ordinary = fit.intervals(), np.array([[0.2], [2]])
    assert (np.abs(fit.coef_ - ordinary) > 5 * fit.standard_errors_).any()
    assert ((found.lower < ordinary) & (ordinary < found.upper)).all()


@pytest.mark.parametrize("model", ["predictor", "logistic", "poisson", "cox"])
def test_an_envelope_of_x_is_studied_like_any_reduction(model):
    X, y, coef = sample(model)
    fit = KINDS[model]().fit(X, y)
    selection = suffice.select_dimension(fit, X, y)
    assert selection.dimension == KINDS[model](criterion="cv").fit(X, y).dimension_
    found = suffice.infer(fit, X, y, pivots=[1], n_resamples=50, random_state=0)
    assert_allclose(found.estimate[0], coef / coef[1], atol=0.2)
