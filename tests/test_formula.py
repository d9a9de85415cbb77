"""Formulas, and everything that takes a formula's fit."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import suffice
from estimators import ALL, assert_same_fit
from suffice import SIR, Formula, ReducedClassifier, ReducedRegressor

TEXT = "y ~ log(a) + center(`b b`) + g + C(k)"
TERMS = ["log(a)", "center(`b b`)", "g[T.v]", "g[T.w]", "C(k)[T.1]"]


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    a, b, g = rng.lognormal(size=400), rng.normal(3, 1, 400), rng.choice(list("uvw"), 400)
    y = np.log(a) + b + (g == "v") + 0.3 * rng.standard_normal(400)
    columns = {"a": a, "b b": b, "g": g, "k": rng.integers(2, size=400), "y": y}
    return pd.DataFrame(columns, index=np.arange(400) // 2)


def by_hand(frame):
    b = frame["b b"]
    return np.c_[np.log(frame.a), b - b.mean(), frame.g == "v", frame.g == "w", frame.k]


def test_equals_the_columns_built_by_hand(frame):
    fit, plain = Formula(TEXT, SIR(1)).fit(frame), SIR(1).fit(by_hand(frame), frame.y)
    assert_same_fit(fit, plain)
    assert fit.term_names_.tolist() == TERMS
    assert all(text in repr(fit.summary()) for text in [TEXT, *TERMS])
    assert suffice.subspace_distance(fit, plain) < 1e-9
    weights = np.arange(400) % 3
    assert_same_fit(
        clone(fit).fit(frame, None, weights), plain.fit(by_hand(frame), frame.y, weights)
    )


@pytest.mark.parametrize("estimator", {type(e): e for e in ALL}.values(), ids=repr)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_every_estimator(estimator, frame):
    estimator = clone(estimator).set_params(n_components=1)
    fit = Formula("y ~ log(a) + `b b`", estimator).fit(frame)
    assert_same_fit(fit, estimator.fit(np.c_[np.log(frame.a), frame["b b"]], frame.y), 1e-6)


@pytest.mark.parametrize("term", ["center(`b b`)", "scale(a)", "poly(a, 2)", "bs(a, df=4)", "a:g"])
def test_new_rows_use_the_state_of_the_fit(term, frame):
    fit = Formula(f"y ~ {term} + k + g", SIR(1)).fit(frame)
    copy = pickle.loads(pickle.dumps(fit))
    alone = copy.transform(frame.drop(columns="y").iloc[[7], ::-1])
    np.testing.assert_allclose(alone, fit.transform(frame)[[7]], atol=1e-12)


@pytest.mark.parametrize(
    "convert",
    [
        pl.from_pandas,
        lambda f: pl.from_pandas(f).cast({"g": pl.Enum(list("uvw")), "k": pl.UInt8}),
        lambda f: pl.from_pandas(f).cast({"g": pl.Categorical}),
        lambda f: pl.from_pandas(f).to_arrow(),
        lambda f: f.convert_dtypes(),
        lambda f: f.convert_dtypes(dtype_backend="pyarrow"),
        lambda f: f.astype({"g": "category", "k": "category"}),
        lambda f: f.astype(object),
    ],
)
def test_any_frame(convert, frame):
    ours, theirs = (Formula(TEXT, SIR(1)).fit(data) for data in (frame, convert(frame)))
    assert_same_fit(ours, theirs)
    np.testing.assert_allclose(ours.transform(convert(frame)), theirs.transform(frame))


def test_kinds_of_response(frame):
    frame["class"], frame["event"] = np.where(frame.y > 3, "high", "low"), frame.k
    assert Formula("C(k) ~ a + y", ReducedClassifier(SIR(1))).fit(frame).classes_.tolist() == [0, 1]
    labels = Formula("`class` ~ log(a) + `b b`", ReducedClassifier(SIR(1))).fit(frame)
    assert is_classifier(labels)
    assert np.mean(labels.predict(frame) == frame["class"]) == labels.score(frame) > 0.8
    censored = Formula("exp(y) + event ~ log(a) + `b b`", suffice.Censored(SIR(1))).fit(frame)
    assert list(censored.response(frame)) == ["exp(y)", "event"]
    assert_same_fit(Formula("a + k", SIR(1)).fit(frame, frame.y), Formula("y ~ a + k").fit(frame))
    grouped = Formula("y ~ a + k", suffice.Partial(SIR(1))).fit(frame, groups=frame.g)
    assert_same_fit(grouped, suffice.Partial(SIR(1)).fit(frame[["a", "k"]], frame.y, None, frame.g))


def test_dot_and_context(frame):
    frame["id"] = np.nan
    assert Formula("y ~ . - id - g").fit(frame).term_names_.tolist() == ["a", "b b", "k"]
    with pytest.raises(ValueError, match="intercept"):
        Formula("y ~ .").fit(frame.rename(columns={"k": 1}))
    fit = Formula("y ~ root(a) + sqrt(a * c)", SIR(1), context={"root": np.cbrt, "c": 2}).fit(frame)
    np.testing.assert_allclose(fit.design(frame), np.c_[np.cbrt(frame.a), np.sqrt(2 * frame.a)])


def test_integers_do_not_overflow_and_dates_have_parts(frame):
    frame = frame.assign(n=np.arange(400, dtype=np.int16), day=pd.date_range("2020", periods=400))
    fit = Formula("y ~ I(n**2) + {day.dt.month} + `b b`").fit(frame)
    assert fit.design(pl.from_pandas(frame)).iloc[-1].tolist()[:2] == [399**2, 2]


def test_prediction_and_model_selection(frame):
    model = Formula(TEXT, ReducedRegressor(SIR(1), n_folds=2))
    assert not hasattr(model, "transform")
    assert cross_val_score(model, frame).min() > 0.9
    assert cross_val_score(model, frame.drop(columns="y"), frame.y, scoring="r2").min() > 0.9
    search = GridSearchCV(model, {"formula": ["y ~ k + a", TEXT]}, cv=2).fit(frame)
    assert search.best_params_ == {"formula": TEXT}
    lower, upper = search.best_estimator_.predict_interval(frame, level=0.8)
    assert np.mean((lower < frame.y) & (frame.y < upper)) == pytest.approx(0.8, abs=0.07)
    assert "log(a)" in repr(search.best_estimator_.summary())
    pipeline = make_pipeline(Formula(TEXT), LinearRegression()).set_output(transform="pandas")
    assert pipeline.fit(frame, frame.y).score(frame, frame.y) > 0.9
    assert pipeline[0].transform(frame).index.equals(frame.index)


def test_batches(frame):
    fit = Formula("y ~ log(a) + g", SIR(1, slicing=[2, 3, 4]))
    assert_same_fit(clone(fit).partial_fit(frame[:300]).partial_fit(frame[300:]), fit.fit(frame))


@pytest.mark.parametrize("fitted", [False, True])
def test_inference_shows_the_terms(fitted, frame):
    model = Formula(TEXT, ReducedRegressor(SIR(1), n_folds=None))
    model = model.fit(frame) if fitted else model
    plain = SIR(1), by_hand(frame), frame.y
    ci = suffice.infer(model, frame, pivots=["log(a)"])
    assert ci.feature_names == TERMS
    np.testing.assert_allclose(ci.lower, suffice.infer(*plain, pivots=[0]).lower)
    np.testing.assert_allclose(
        suffice.dimension_test(model, frame).p_value, suffice.dimension_test(*plain).p_value
    )
    assert suffice.select_dimension(model, frame, criterion="bic").dimension == 1
    assert suffice.coordinate_test(model, frame, features="g[T.v]").p_value == pytest.approx(
        suffice.coordinate_test(*plain, features=2).p_value
    )
    assert "log(a)" in suffice.backward_elimination(model, frame).kept_names
    assert suffice.structure_test(Formula(TEXT, suffice.PFC(1)), frame).p_value < 1e-6


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("g", "z", "'g' has the level 'z' in row 5"),
        ("k", 2, "'k' has the level 2 in row 5"),
        ("g", None, "'g' contains NaN .* row 5"),
        ("b b", np.nan, "'b b' contains NaN .* row 5"),
        ("a", -1, r"log\(a\) is NaN, first in row 5"),
        ("a", 0, r"log\(a\).* row 5"),
    ],
)
def test_bad_values_in_new_rows(column, value, message, frame):
    fit = Formula(TEXT).fit(frame)
    frame.iloc[5, frame.columns.get_loc(column)] = value
    with pytest.raises(ValueError, match=message):
        fit.transform(frame)


def test_bad_input_leaves_the_fit(frame):
    fit = Formula(TEXT)
    with pytest.raises(NotFittedError):
        fit.transform(frame)
    before = fit.fit(frame).transform(frame)
    for data, y, message in [
        (frame.assign(**{"b b": frame["b b"].shift()}), None, "'b b' contains NaN .* row 0"),
        (frame.assign(y=frame.y.shift()), None, "y contains NaN"),
        (frame.drop(columns="a"), None, "'a'|`a`"),
        (frame, 2 * frame.y, "differs from the formula's left side"),
        (frame.to_numpy(), None, "needs a frame"),
        (pl.from_pandas(frame).lazy(), None, "Collect"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            fit.fit(data, y)
    np.testing.assert_array_equal(fit.transform(frame), before)
    with pytest.raises(ValueError, match=r"columns \['g'\]"):
        fit.transform(frame.drop(columns="g"))
    with pytest.raises(ValueError, match="b b"):
        fit.transform(frame.assign(**{"b b": "many"}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y ~ a +", "cannot be read"),
        ("y ~ 1", "no predictors"),
        ("y ~ a + Intercept", "Rename"),
        ("y ~ a | k", "several parts"),
        ("y ~ C(g, levels=['u', 'v'])", "unknown levels: {'w'}"),
        ("y ~ a + day", "'day' holds times"),
    ],
)
def test_bad_formulas(text, message, frame):
    with pytest.raises(ValueError, match=message):
        Formula(text).fit(frame.assign(day=pd.Timestamp(0)))


def test_an_identifier_is_not_turned_into_dummies():
    frame = pd.DataFrame({"y": np.arange(50_000.0), "id": np.arange(50_000).astype(str)})
    with pytest.raises(ValueError, match="'id' has 50,000 levels"):
        Formula("y ~ .").fit(frame)


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("y", "scale(log(y))"),
        ("Q", "log(Q)"),
        ("lag", "center(lag)"),
        ("Sepal.Length", "Sepal.Length"),
        ("Sepal.Length", "log(Sepal.Length)"),
        ("b-1", "standardize(`b-1`)"),
    ],
)
def test_the_dot_leaves_out_the_response(name, left, frame):
    data = frame[["a", "k"]].assign(**{name: np.exp(frame.y)})
    assert Formula(f"{left} ~ .", SIR(1)).fit(data).term_names_.tolist() == ["a", "k"]


# A function of the caller's keeps a formula out of the core, so both ways of building it are tried.
BOTH_WAYS = pytest.mark.parametrize("a", ["a", "same(a)"])


def fitted(text, data):
    return Formula(text, SIR(1), context={"same": lambda x: x}).fit(data)


@BOTH_WAYS
def test_a_term_keeps_its_meaning_in_another_type(a, frame):
    frame = frame.assign(k=pd.Categorical(np.arange(400) % 3 + 1), f=frame["b b"] > 3, n=frame.k)
    fit = fitted(f"y ~ {a} + k + C(f) + n", frame)
    for types in ({"k": int, "f": int}, {"k": float, "f": object, "n": "category"}, str):
        pd.testing.assert_frame_equal(
            fit.design(frame.astype({"k": object}).astype(types)), fit.design(frame)
        )


@BOTH_WAYS
def test_a_comparison_does_not_hide_a_missing_value(a, frame):
    spoiled = frame.assign(a=frame.a.mask(np.arange(400) == 5))
    with pytest.raises(ValueError, match=r"'a' contains NaN .* row 5"):
        fitted(f"y ~ k + I({a} > 1)", frame).transform(spoiled)
    for text in (f"y ~ k + I({a} > 1)", f"I({a} > 1) ~ y + k"):
        with pytest.raises(ValueError, match=r"'a' contains NaN .* row 5"):
            fitted(text, spoiled)
    assert fitted(f"y ~ k + I({a}.fillna(2) > 1)", spoiled).design(spoiled).iloc[5, 1] == 1


@BOTH_WAYS
def test_columns_with_like_names_keep_their_own_state(a, frame):
    frame = frame.assign(**{"b-1": frame.y, "b+1": frame.y**2, "b_1": frame.k})
    fit = fitted(f"y ~ {a} + center(`b-1`) + center(`b+1`) + b_1", frame)
    np.testing.assert_allclose(fit.design(frame).mean()[1:3], 0, atol=1e-12)
    pd.testing.assert_frame_equal(fit.design(frame[:1]), fit.design(frame)[:1])


@BOTH_WAYS
@pytest.mark.filterwarnings("ignore")
def test_new_levels_are_refused_on_any_thread(a, frame):
    fit = fitted(f"y ~ {a} + g + C(k + 1)", frame)

    def accepted(data):
        try:
            return len(fit.transform(data)) > 0
        except ValueError:
            return False

    with ThreadPoolExecutor(3) as pool:
        results = pool.map(accepted, [frame, frame.assign(g="new"), frame.assign(k=5)] * 10)
    assert list(results) == [True, False, False] * 10
