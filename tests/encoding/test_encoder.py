"""The encoder: what it does to each kind of column, and what it may learn from y."""

import pickle
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold
from sklearn.utils.estimator_checks import parametrize_with_checks

from raw_tables import new_rows, raw_table
from suffice import Encoder
from suffice.encoding import fit_encoding

FRAME, Y = raw_table()


def named(encoder, frame):
    return pd.DataFrame(encoder.transform(frame), columns=encoder.get_feature_names_out())


@parametrize_with_checks([Encoder()])
def test_scikit_learn(estimator, check):
    check(estimator)


def test_each_kind_of_column():
    encoder = Encoder().fit(FRAME, Y)
    got, names = named(encoder, FRAME), encoder.get_feature_names_out()
    assert_array_equal(got["age"], FRAME.age)
    assert_array_equal(got["member"], FRAME.member)
    assert_allclose(got["debt"], FRAME.debt.fillna(FRAME.debt.mean()))
    assert_array_equal(got["debt is missing"], FRAME.debt.isna())
    assert_allclose(got["log(income)"], np.log(FRAME.income))
    assert_array_equal(got["grade"], FRAME.grade.cat.codes)
    assert_array_equal(got["city=Rome"], FRAME.city == "Rome")
    assert_array_equal(got["wait"], FRAME.wait.dt.total_seconds())
    assert_allclose(got["day"], (FRAME.day - pd.Timestamp(0)) / pd.Timedelta(days=1))
    assert_array_equal(got["day: Sunday"], FRAME.day.dt.day_name() == "Sunday")
    season = np.sin(2 * np.pi * FRAME.day.dt.day_of_year / 365)
    assert_allclose(got["day: sin of year"], season, atol=0.04)
    sources = FRAME.columns[encoder.variables_]
    assert all(source in name for source, name in zip(sources, names, strict=True))
    assert set(FRAME) - set(sources) == {"customer_id", "token"}
    summary = repr(encoder.summary())
    assert all(text in summary for text in [*FRAME, "identifier", "straightened", "effect on y"])


@pytest.mark.parametrize(
    "convert",
    [
        lambda f: pl.from_pandas(f).cast({"grade": pl.Enum(f.grade.cat.categories.tolist())}),
        pa.Table.from_pandas,
        pa.RecordBatch.from_pandas,
        lambda f: pa.concat_tables(
            map(pa.Table.from_pandas, (f[:700], f[700:].reset_index(drop=True)))
        ),
        lambda f: f.convert_dtypes(),
        lambda f: f.convert_dtypes(dtype_backend="pyarrow"),
        lambda f: f.astype({"city": "category", "shop": "category"}),
        lambda f: f.assign(day=f.day.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")),
        lambda f: f.astype(dict.fromkeys(f.columns.drop("grade"), object)),
        lambda f: f.astype(dict.fromkeys(["age", "debt", "member", "day", "income"], str)),
    ],
)
def test_any_frame_gives_the_same_numbers(convert):
    expected = Encoder().fit(FRAME, Y)
    encoder = Encoder().fit(convert(FRAME), Y)
    assert_array_equal(encoder.get_feature_names_out(), expected.get_feature_names_out())
    assert_array_equal(encoder.transform(FRAME), expected.transform(FRAME))
    assert_array_equal(expected.transform(convert(FRAME)), expected.transform(FRAME))


def test_new_rows():
    encoder, rows = Encoder().fit(FRAME, Y), new_rows()
    encoded = encoder.transform(rows)
    assert np.isfinite(encoded).all()
    shuffled = rows.drop(columns="token").assign(more=1).iloc[:, ::-1]
    assert_array_equal(pickle.loads(pickle.dumps(encoder)).transform(shuffled), encoded)
    assert_array_equal(encoder.transform(rows[7:8]), encoded[7:8])
    assert encoder.transform(rows[:0]).shape == (0, encoded.shape[1])
    assert named(encoder, rows.assign(age=1e9)).age.max() < 2 * FRAME.age.max()
    for change, text in [
        (rows.drop(columns="age"), r"\['age'\]"),
        (rows.assign(age=["41"] * 5 + ["old"] * (len(rows) - 5)), "'age' holds 'old' in row 5"),
        (rows.assign(day="01/02/2024"), "'day' holds '01/02/2024' in row 0"),
        (rows.assign(age=rows.day), "'age' holds times"),
    ]:
        with pytest.raises(ValueError, match=text):
            encoder.transform(change)


def test_rare_and_new_levels_are_pooled():
    frame = pd.DataFrame({"k": ["a"] * 200 + ["b"] * 100 + list("cdefghijklmn")})
    encoder = Encoder().fit(frame)
    new = pd.DataFrame({"k": ["a", "b", "c", "z", None, ""]})
    assert encoder.get_feature_names_out().tolist() == ["k=b", "k is rare"]
    assert encoder.transform(new).tolist() == [[0, 0], [1, 0], *[[0, 1]] * 4]
    # With no pool to learn from, a new level is the average row.
    assert_allclose(Encoder().fit(frame[:300]).transform(new[3:]), 1 / 3)


def test_a_level_is_the_same_in_any_type():
    encoder = Encoder().fit(pd.DataFrame({"k": pd.Categorical([0, 1, 2**60, 2**60 + 1] * 20)}))
    for column in ([1], [1.0], ["1"], ["1.0"], [True], pd.Categorical([1.0])):
        assert encoder.transform(pd.DataFrame({"k": column})).tolist() == [[1, 0, 0]]
    large = pl.DataFrame({"k": [2**60 + 1, 2**60, None]})
    assert encoder.transform(large)[:2].tolist() == [[0, 0, 1], [0, 1, 0]]


def many_levels(effect, n=6000):
    rng = np.random.default_rng(0)
    level = rng.integers(1500, size=n)
    frame = pd.DataFrame({"k": np.char.add("k", level.astype(str)), "x": rng.normal(size=n)})
    return frame, effect * rng.normal(size=1500)[level] + rng.normal(size=n), level


def test_thousands_of_levels_give_few_columns_that_hold_up_on_new_rows():
    frame, y, _ = many_levels(1, 12_000)
    encoder = Encoder()
    train, test = encoder.fit_transform(frame[:6000], y[:6000]), encoder.transform(frame[6000:])
    assert train.shape[1] == 2
    line = LinearRegression().fit(train, y[:6000])
    # With four rows a level and half the variance, the best R2 is about 0.38.
    assert 0.28 < line.score(train, y[:6000]) < line.score(test, y[6000:]) > 0.35


def test_no_row_sees_its_own_y():
    frame, y, _ = many_levels(1)
    encode = Encoder(cv=KFold(5)).fit_transform
    moved = y.copy()
    moved[:100] += 3
    assert_allclose(encode(frame, y)[:1200], encode(frame, moved)[:1200], atol=1e-9)


def test_a_levels_effect_is_net_of_the_other_variables():
    frame, y, level = many_levels(1)
    effects = pd.Series(y).groupby(level).transform("mean")
    encoder = Encoder().fit(frame, y + 10 * frame.x)  # a level's mean of that is mostly noise
    assert np.corrcoef(named(encoder, frame)["k: effect on y"], effects)[0, 1] > 0.95


@pytest.mark.parametrize("case", ["noise", "groups", "copies"])
def test_levels_that_say_nothing_of_new_rows_are_left_out(case):
    frame, y, level = many_levels(case == "groups")
    if case == "copies":
        frame, y = pd.concat([frame[:2000]] * 3), np.tile(y[:2000], 3)
    encoder = Encoder().fit(frame, y, groups=level if case == "groups" else None)
    assert not any(name.startswith("k:") for name in encoder.get_feature_names_out())


@pytest.mark.parametrize("classes", [2, 5, 300])
def test_means_of_classes(classes):
    frame, _, level = many_levels(0)
    encoded = Encoder().fit_transform(frame, np.char.add("c", (level % classes).astype(str)))
    assert encoded.shape[1] == 1 + min(classes - 1, 12)


@pytest.mark.parametrize(("curve", "name"), [(np.log, "log(x)"), (np.positive, "x")])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_skewed_column_is_straightened_only_if_that_helps(curve, name, sign):
    rng = np.random.default_rng(0)
    x = rng.lognormal(size=1000)
    encoder = Encoder().fit(pd.DataFrame({"x": sign * x}), curve(x) + 0.3 * rng.normal(size=1000))
    assert encoder.get_feature_names_out().tolist() == [name]
    assert (np.diff(encoder.transform(pd.DataFrame({"x": [-1e9, sign, 1e9]}))[:, 0]) > 0).all()


def test_a_few_missing_values_are_flagged_only_if_that_says_something():
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(2000, 2)), rng.normal(size=2000)
    X[:40, 0] = X[40:80, 1] = np.nan
    encoder = Encoder().fit(X, 2 * np.isnan(X[:, 0]) + noise)
    assert encoder.get_feature_names_out().tolist() == ["x0", "x0 is missing", "x1"]
    X[:, 1] = 2 * X[:, 0]
    assert Encoder().fit_transform(X).shape[1] == 3  # missing together, with one flag


@pytest.mark.parametrize("word", ["?", "n/a", " ", "unknown", -999, "-999"])
def test_words_and_codes_among_numbers_are_missing(word):
    clean = FRAME[["age", "income"]].assign(age=FRAME.age.mask(FRAME.index % 40 == 0))
    dirty = clean.astype({"age": object}).fillna({"age": word})
    dirty = dirty.astype({"age": str}) if isinstance(word, str) else dirty
    encoder = Encoder().fit(dirty, Y)
    assert_array_equal(encoder.transform(dirty), Encoder().fit_transform(clean, Y))


@pytest.mark.parametrize(
    "wild", [[9999], [-1e300], [np.inf], [500, 7000, -800], [25], [*range(15, 95)]]
)
def test_wild_cells_are_bounded(wild):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 3))
    y, spoiled = X[:, 0] + rng.normal(size=1000), X.copy()
    spoiled[: len(wild), 0] = wild
    encoder, encoded = fit_encoding(spoiled, y)
    rest = X[len(wild) :]
    assert_array_equal(encoded[len(wild) :], rest)
    assert_array_equal(encoded[: len(wild), 0], np.clip(wild, rest[:, 0].min(), rest[:, 0].max()))
    assert "wild" in encoder.notes_[0]


def test_clean_numbers_are_left_alone():
    rng = np.random.default_rng(0)
    sparse = rng.lognormal(size=1000) * (rng.random(1000) < 0.01)
    X = np.c_[
        rng.normal(size=1000), rng.exponential(size=1000), sparse, sparse > 0, np.arange(1000)
    ]
    X = np.c_[X, np.repeat([0, 1, 2, 3], [3, 950, 45, 2])]
    X[0, 0] = 9999  # not wild, since y follows it
    for given in (X, X.astype("f4"), pd.DataFrame(X), pl.DataFrame(X), X.tolist()):
        encoder, same = fit_encoding(given, X[:, 0] + rng.normal(size=1000))
        assert encoder is None
        assert same is given


def test_heavy_tails_are_seldom_taken_for_wild_cells():
    rng = np.random.default_rng(0)
    tables = (rng.lognormal(size=(200, 50)) for _ in range(100))
    assert sum(fit_encoding(X, rng.normal(size=200))[0] is not None for X in tables) <= 5
    X = rng.lognormal(size=(1000, 5))
    X[5, 0] = 9999
    assert fit_encoding(X, X[:, 1])[1].max() < 100


def test_a_count_of_periods_is_not_an_identifier():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"t": np.arange(500), "x": rng.normal(size=500)})
    assert Encoder().fit_transform(frame, frame.x + rng.normal(size=500)).shape[1] == 1
    assert Encoder().fit_transform(frame, np.cos(frame.t / 80) + frame.x).shape[1] == 2


def test_rows_of_weight_zero_teach_nothing():
    kept = np.arange(len(Y)) < 1000
    frame = FRAME[["age", "debt", "city", "grade"]]
    spoiled = frame.assign(age=frame.age.where(kept, 10**6), city=frame.city.where(kept, "Bern"))
    weighted, plain = Encoder().fit(spoiled, sample_weight=kept), Encoder().fit(frame[kept])
    assert_allclose(weighted.transform(frame), plain.transform(frame))


def test_dates_in_any_form():
    days = pd.Series(pd.date_range("1968-02-27", periods=900, freq="3D"))
    expected = Encoder().fit_transform(days.to_frame("d"))
    forms = [days.dt.date, days.astype(str), days.astype("M8[s]"), days.dt.to_period("D")]
    forms.append((days + pd.Timedelta("90min")).dt.strftime("%Y-%m-%dT%H:%M:%S.000+01:30"))
    for form in forms:
        assert_array_equal(Encoder().fit_transform(form.to_frame("d")), expected)
    assert_array_equal(
        Encoder().fit_transform(pl.DataFrame({"d": days.dt.date.tolist()})), expected
    )
    assert Encoder().fit_transform([[date(2020, 1, 1)], [None], [date(2020, 1, 3)]])[1, 0] == 18263


@pytest.mark.parametrize(
    ("column", "text"),
    [
        (FRAME.day.dt.strftime("%d/%m/%Y"), "'k' holds dates as text, such as"),
        (FRAME.income.map("{:,.0f}".format), "'k' holds numbers as text, such as"),
        (FRAME.age.map(lambda age: [age]), "'k' holds several values"),
        (FRAME.token, "No column of X is of use"),
    ],
)
def test_what_cannot_be_read_is_named_and_changes_nothing(column, text):
    encoder = Encoder().fit(FRAME[["age"]])
    before = pickle.dumps(encoder)
    with pytest.raises(ValueError, match=text):
        encoder.fit(column.to_frame("k"), Y)
    assert pickle.dumps(encoder) == before
