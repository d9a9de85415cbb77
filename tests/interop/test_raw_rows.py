"""Encoders, formulas and pipelines give the same results from Python, a file, a Scorer and ONNX."""

import json
import pickle

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import skl2onnx
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import preprocessing as pre
from sklearn.base import clone, is_classifier
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import BaggingRegressor, VotingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union

import suffice
from raw_tables import new_rows, raw_table
from suffice import SIR, Encoder, Formula, ReducedClassifier, ReducedRegressor, _core

FRAME, Y = raw_table(600)
ROWS = new_rows(60)
CLEAN = FRAME.dropna().assign(y=Y[FRAME.notna().all(axis=1)])
NUMBERS = ["age", "income", "debt"]


def run(model, frame, dtype="f8", **options):
    """The outputs of the exported model, given the inputs that it declares."""
    exported = suffice.to_onnx(model, dtype, **options)
    onnx.checker.check_model(exported, full_check=True)
    session, feed = onnxruntime.InferenceSession(exported.SerializeToString()), {}
    for wanted in session.get_inputs():
        column = frame if wanted.name == "X" else frame[wanted.name]
        if wanted.type == "tensor(string)":
            column = column.astype(object).fillna("")
        elif wanted.name != "X" and column.dtype.kind in "mM":
            column = (
                column - pd.Timestamp(0) if column.dtype.kind == "M" else column
            ).dt.total_seconds()
        kind = {"string": object, "float": "f4", "double": "f8"}[wanted.type[7:-1]]
        feed[wanted.name] = np.asarray(column, kind).reshape(len(frame), -1)
    return session.run(None, feed)


def assert_served(model, rows, path, *, exact=True):
    method = (
        "predict_proba"
        if is_classifier(model)
        else "predict"
        if hasattr(model, "predict")
        else "transform"
    )
    expected = getattr(model, method)(rows)
    suffice.save(model, path)
    loaded, scorer = suffice.load(path), suffice.Scorer(path)
    served = getattr(scorer, method)(rows)
    assert_allclose(served, expected, rtol=0, atol=0 if exact else 1e-9)
    assert_allclose(getattr(loaded, method)(rows), served, rtol=0, atol=0 if exact else 1e-9)
    if isinstance(rows, pd.DataFrame):
        singles = [getattr(scorer, method)(row) for row in rows.iloc[:, ::-1].to_dict("records")]
        assert_array_equal(singles, served)
    # A network computes in float32.
    assert_allclose(run(model, rows)[-1].reshape(served.shape), served, rtol=2e-5, atol=2e-5)
    suffice.save(loaded, path)
    assert_array_equal(getattr(suffice.Scorer(path), method)(rows), served)
    return loaded, scorer


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.json"


@pytest.mark.parametrize(
    "last", [SIR(2), ReducedRegressor(SIR(2)), suffice.PredictorEnvelope(2)], ids=repr
)
def test_an_encoder(last, path):
    model = make_pipeline(Encoder(), last).fit(FRAME, Y)
    loaded, scorer = assert_served(model, ROWS, path)
    assert repr(loaded[0].summary()) == repr(model[0].summary())
    assert scorer.feature_names == tuple(FRAME)
    assert [each.name for each in suffice.to_onnx(model).graph.input] == list(FRAME)
    assert_allclose(run(model, ROWS, "f4", scores=True)[0], scorer.transform(ROWS), atol=1e-4)


CLASSES = np.array(["low", "middle", "high"])[np.digitize(Y, np.quantile(Y, [0.3, 0.7]))]
FAILURES = np.c_[np.exp(-Y / 2), np.arange(600) % 4 > 0]


@pytest.mark.parametrize("link", ["linear", "surface", "network", "kernel", "auto"])
@pytest.mark.parametrize(
    ("kind", "y"),
    [(ReducedRegressor, np.c_[Y, Y**2]), (ReducedClassifier, CLASSES)],
    ids=["means", "classes"],
)
def test_every_link(kind, y, link, path):
    model = make_pipeline(
        Encoder(),
        kind(
            suffice.VectorResponse(n_components=2) if kind is ReducedRegressor else SIR(2),
            link=link,
        ),
    ).fit(FRAME, y)
    _, scorer = assert_served(model, ROWS, path)
    if kind is ReducedClassifier:
        assert_array_equal(run(model, ROWS)[0], scorer.predict(ROWS))
    else:
        assert_allclose(run(model, ROWS, level=0.8)[1:], scorer.predict_interval(ROWS, 0.8), 1e-4)


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (suffice.AutoReduction(), Y),
        (ReducedRegressor(), Y),
        (ReducedClassifier(), np.median(Y) < Y),
        (suffice.ReducedSurvival(), FAILURES),
    ],
    ids=["search", "regressor", "classifier", "survival"],
)
def test_the_models_that_encode_for_themselves(model, y, path):
    model = clone(model).fit(FRAME, y)
    _, scorer = assert_served(model, ROWS, path)
    assert [each.name for each in suffice.to_onnx(model).graph.input] == list(FRAME)
    if y is FAILURES:
        times = [0, *np.quantile(y[:, 0], [0.1, 0.5, 0.9]), 1e9]
        curves = scorer.predict_survival_function(ROWS, times)
        assert_array_equal(curves, model.predict_survival_function(ROWS, times))
        assert_allclose(run(model, ROWS, times=times)[1], curves, atol=1e-4)
    else:
        with pytest.raises(ValueError, match="times is for"):
            suffice.to_onnx(model, times=[1])


def test_an_array_with_missing_and_wild_cells(path):
    X = FRAME[NUMBERS].assign(income=np.log(FRAME.income)).to_numpy()
    spoiled = X.copy()
    spoiled[5, 0] = 99999
    model = ReducedRegressor().fit(spoiled, Y)
    assert_served(model, X, path)
    assert model.score(X, Y) == pytest.approx(ReducedRegressor().fit(X, Y).score(X, Y), abs=0.02)


def test_a_scorer_takes_raw_rows_in_any_form(path):
    suffice.save(make_pipeline(Encoder(), ReducedRegressor(SIR(1))).fit(FRAME, Y), path)
    scorer = pickle.loads(pickle.dumps(suffice.Scorer(path)))
    rows = pd.concat([ROWS] * 40, ignore_index=True)
    expected = scorer.predict(rows)
    for form in (
        rows.iloc[:, ::-1].drop(columns="token").assign(more=1),
        pl.from_pandas(rows),
        pa.Table.from_pandas(rows),
        rows.to_numpy(),
        rows.to_numpy().tolist(),
    ):
        assert_array_equal(scorer.predict(form), expected)
    row = ROWS.dropna().iloc[0]
    as_text = {**{key: str(value) for key, value in row.items()}, "wait": row.wait.total_seconds()}
    for form in (row, row.tolist(), row.to_dict(), as_text, {**row, "age": np.int8(row.age)}):
        assert scorer.predict(form) == expected[row.name]
    assert_array_equal(
        scorer.predict_interval(row.to_dict()), np.array(scorer.predict_interval(rows))[:, row.name]
    )
    assert_array_equal(scorer.predict(rows, out=np.empty(len(rows), "f4")), expected.astype("f4"))
    assert scorer.predict(rows[:0]).shape == (0,)
    for given, text in [
        (row.drop("age").to_dict(), "no field named 'age'"),
        ({**row, "age": "old"}, "'age' holds 'old'"),
        ({**row, "age": [1, 2]}, "'age' holds"),
        (rows.assign(age=["1"] * 2000 + ["old"] * 400), "'old' in row 2000"),
        (row.tolist()[1:], "10 columns"),
    ]:
        with pytest.raises(ValueError, match=text):
            scorer.predict(given)


@pytest.mark.parametrize("names", [NUMBERS, [1100, 1102, 1104]])
def test_a_model_of_numbers_matches_them_by_name(names, path):
    frame = CLEAN[NUMBERS].set_axis(names, axis=1)
    fit = SIR(2).fit(frame, CLEAN.y)
    suffice.save(fit, path)
    scorer, expected = suffice.Scorer(path), fit.transform(frame)
    assert_array_equal(scorer.transform(frame.iloc[:, ::-1].assign(more="text")), expected)
    assert_array_equal(scorer.transform(frame.iloc[3, ::-1]), expected[3])
    assert_array_equal(scorer.transform(frame.iloc[3].rename(str).to_dict()), expected[3])


TERMS = [
    "log(income) + sqrt(age) + np.arctan(debt) + I(age / income) + np.cbrt(debt) + log10(income)",
    "C(age // 20) + C(member) + city + grade + C(grade, contr.poly):age",
    "age * debt + city:debt + city:member + 2:income",
    "center(age) + scale(log(income)) + standardize(debt):age + poly(debt, 3)",
    "bs(age, df=6) + bs(debt, degree=1, knots=[0], extrapolation='clip')",
    "cr(age, df=4) + cc(debt, df=3) + bs(log(income), df=4, extrapolation='extend')",
    "I(age > 40) + I((city == 'Oslo') & (debt < 0)) + np.where(member, age, 0) + np.round(debt, 1)",
    "C(city, Treatment('Rome'), levels=['Rome', 'Oslo', 'Köln', 'Bern']) + C(debt > 0, Sum)",
    "{day.dt.year} + C(day.dt.month) + {day.dt.day} + {wait.dt.total_seconds()}",
    "0 + city + np.tan(debt / 4) + np.sinh(debt) + np.arcsinh(debt) + I(age % 7) + cos(age)",
    ". - customer_id - token - shop - day - wait",
]


@pytest.mark.parametrize("terms", TERMS)
def test_a_formula(terms, path):
    import formulaic

    model = Formula(f"log(y) ~ {terms}", ReducedRegressor(SIR(1))).fit(CLEAN)
    plain = CLEAN.astype({"city": object, "age": float})
    theirs = formulaic.model_matrix(
        f"log(y) ~ {terms}", plain, context={"sqrt": np.sqrt, "cos": np.cos}
    ).rhs
    theirs = pd.DataFrame(theirs).drop(columns="Intercept", errors="ignore").astype(float)
    pd.testing.assert_frame_equal(model.design(CLEAN), theirs, rtol=1e-9, atol=1e-9)
    loaded, _ = assert_served(model, CLEAN.drop(columns="y"), path)
    assert clone(loaded).fit(CLEAN).score(CLEAN) == model.score(CLEAN)
    assert loaded.score(CLEAN) == pytest.approx(model.score(CLEAN), abs=1e-12)


def test_a_saved_formula_refuses_what_the_fit_refuses(path):
    model = Formula("C(member) ~ city + log(age) + y", ReducedClassifier(SIR(1))).fit(CLEAN)
    loaded, scorer = assert_served(model, CLEAN[:20], path)
    assert_array_equal(loaded.response(CLEAN), CLEAN.member)
    for change, text in [({"city": "Bern"}, "level 'Bern'"), ({"age": -1}, r"log\(age\) is NaN")]:
        with pytest.raises(ValueError, match=text):
            scorer.predict({**CLEAN.iloc[0], **change})
        assert np.isnan(run(model, CLEAN[:2].assign(**change))[1]).all()


@pytest.mark.parametrize("term", ["twice(age)", "log(twice(age))", "I(age - age.mean())"])
def test_a_term_that_is_code_is_refused_by_name(term, path):
    context = {"twice": lambda x: 2 * x, "c": 3}
    model = Formula(f"y ~ I(c * debt) + {term}", SIR(1), context=context).fit(CLEAN)
    for export in (lambda: suffice.save(model, path), lambda: suffice.to_onnx(model)):
        with pytest.raises(TypeError) as error:
            export()
        assert term in str(error.value)
    assert_served(model.set_params(formula="twice(y) ~ I(c * debt) + age").fit(CLEAN), CLEAN, path)


def test_a_formula_in_a_file_never_runs_as_code(path, tmp_path):
    suffice.save(Formula("y ~ age + debt", SIR(1)).fit(CLEAN), path)
    model, marker = _core.load(path), tmp_path / "ran"
    for term in (f"I(age.to_csv({str(marker)!r}))", f"np.save({str(marker)!r}, age)"):
        altered = json.loads(model.python)
        altered["estimator"]["parameters"]["formula"] = f"y ~ {term}"
        model.python = json.dumps(altered)
        _core.save(model, path)
        loaded = suffice.load(path)
        assert np.isfinite(loaded.transform(CLEAN)).all()
        with pytest.raises(ValueError, match="came from a model file"):
            clone(loaded).fit(CLEAN)
    assert list(tmp_path.iterdir()) == [path]


def columns(numbers, labels, **options):
    return make_column_transformer(
        (numbers, NUMBERS), (labels, ["city", "shop"]), sparse_threshold=0, **options
    )


def one_hot(**options):
    return pre.OneHotEncoder(**{"handle_unknown": "ignore", "sparse_output": False, **options})


FILLED = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), pre.RobustScaler())
POOLED = {"handle_unknown": "infrequent_if_exist", "max_categories": 4}
BY_COLUMN = [
    [columns(FILLED, one_hot(min_frequency=6))],
    [columns(FILLED, one_hot(**POOLED)), PCA(5, whiten=True)],
    [
        columns(
            SimpleImputer(),
            make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot(**POOLED)),
        )
    ],
    [
        ColumnTransformer(
            [
                (
                    "all",
                    make_pipeline(pre.MinMaxScaler(clip=True), SimpleImputer()),
                    make_column_selector("^in|^de"),
                ),
                ("age", one_hot(drop="first", **POOLED), [2]),
                (
                    "span",
                    make_pipeline(SimpleImputer(strategy="constant"), one_hot()),
                    slice("city", "city"),
                ),
            ],
            transformer_weights={"all": 2},
        ).set_output(transform="pandas")
    ],
    [Encoder(), pre.StandardScaler(), suffice.SIS(6), make_union(PCA(2), SIR(1))],
]


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize("steps", BY_COLUMN)
def test_a_pipeline_on_raw_columns(steps, path):
    model = clone(make_pipeline(*steps, ReducedClassifier(SIR(1)))).fit(FRAME, np.median(Y) < Y)
    loaded, _ = assert_served(model, ROWS, path, exact=False)
    assert_array_equal(run(model, ROWS)[0], model.predict(ROWS))
    with pytest.raises(ValueError, match="cannot be fitted"):
        loaded.fit(FRAME, Y)


@pytest.mark.parametrize(
    "step",
    [
        pre.StandardScaler(),
        pre.StandardScaler(with_mean=False),
        pre.MaxAbsScaler(),
        pre.FunctionTransformer(np.log1p),
        SimpleImputer(missing_values=20),
        PCA(2),
        suffice.BoxCox(),
        make_column_transformer((pre.StandardScaler(), [1]), remainder="passthrough"),
    ],
    ids=repr,
)
def test_a_pipeline_on_an_array(step, path):
    X = CLEAN[NUMBERS].abs().to_numpy()
    model = make_pipeline(step, "passthrough", ReducedRegressor(SIR(1))).fit(X, CLEAN.y)
    _, scorer = assert_served(model, X, path, exact=False)
    assert scorer.predict(X[5]) == scorer.predict(X)[5]


def test_an_unknown_level_stays_an_error(path):
    prepare = make_column_transformer(
        (one_hot(handle_unknown="error"), ["city"]), ("passthrough", ["age"])
    )
    _, scorer = assert_served(
        make_pipeline(prepare, SIR(1)).fit(FRAME, Y), FRAME[:99], path, exact=False
    )
    with pytest.raises(ValueError, match="level 'Bern'"):
        scorer.transform({"city": "Bern", "age": 30})


@pytest.mark.parametrize("first", [Encoder(), columns(FILLED, one_hot(**POOLED))])
def test_what_cannot_be_saved_names_a_way_that_works(first, path):
    labels = np.where(np.median(Y) < Y, "high", "low")
    model = make_pipeline(first, SIR(1), LogisticRegression()).fit(FRAME, labels)
    with pytest.raises(TypeError, match=r"LogisticRegression.*to_onnx"):
        suffice.save(model, path)
    assert_array_equal(run(model, ROWS, "f4")[0], model.predict(ROWS))
    with pytest.raises(TypeError, match="step QuantileTransformer"):
        suffice.save(
            make_pipeline(first, pre.QuantileTransformer(n_quantiles=9), SIR(1)).fit(FRAME, Y), path
        )
    assert not path.exists()


def test_any_name_is_kept_in_onnx():
    frame = FRAME[["age", "city", "debt"]].set_axis(["b b", "variable", "1/ü"], axis=1)
    model = make_pipeline(Encoder(), SIR(1)).fit(frame, Y)
    assert_allclose(run(model, frame)[0], model.transform(frame), atol=1e-10)


def test_an_envelope_that_feeds_another_step_gives_its_scores():
    X, y = CLEAN[["age", "debt"]].to_numpy("f4"), CLEAN.y
    inner = make_pipeline(suffice.PredictorEnvelope(1), LinearRegression())
    suffice.register_onnx_converters()
    for model in (
        inner,
        make_pipeline(make_union(make_pipeline(suffice.PredictorEnvelope(1))), LinearRegression()),
        GridSearchCV(inner, {"linearregression__fit_intercept": [True]}, cv=2),
        VotingRegressor([("a", inner), ("b", suffice.PredictorEnvelope(1))]),
        BaggingRegressor(inner, 2),
    ):
        expected = model.fit(X, y).predict(X)
        assert_allclose(run(model, X, "f4")[0].ravel(), expected, rtol=1e-5)
        session = onnxruntime.InferenceSession(skl2onnx.to_onnx(model, X[:1]).SerializeToString())
        assert_allclose(session.run(None, {"X": X})[0].ravel(), expected, rtol=1e-5)


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (lambda parts: parts[1][0][1].append(0), "inconsistent"),
        (lambda parts: parts[2].__setitem__(0, 10**6), "out of range"),
        (lambda parts: parts[1].append(("add", [0, 10**6], [], 1)), "inconsistent"),
        (lambda parts: parts[1].append(("lookup", [0], [1.0] * 3, 2)), "inconsistent"),
        (lambda parts: parts[1].append(("indicators", [0], [], 2**40)), "inconsistent"),
        (lambda parts: parts[1].append(("exec", [], [], 1)), "unknown operation"),
    ],
)
def test_an_inconsistent_encoding_is_refused(change, text):
    parts = Encoder().fit(FRAME[["age", "city"]]).encoding_.parts
    change(parts)
    with pytest.raises(ValueError, match=text):
        _core.Encoder(parts)
