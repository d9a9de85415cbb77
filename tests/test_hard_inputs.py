"""Data as people really hold it gives the result of clean data, or a message naming the cause."""

import pickle
import time
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import suffice
from estimators import (
    ALL,
    CLASS_COVARIANCES,
    EXACT,
    LABELLED,
    MOMENT,
    NUMERIC_ONLY,
    SELECTING,
    WIDE,
    assert_same_fit,
    linear_sample,
    over,
)

X, y = linear_sample()
NAMES = list("abcde")
INVERTING = [each for each in ALL if each not in WIDE]


def assert_same_scores(a, b, tolerance=1e-7):
    """Equal up to each score's scale."""
    np.testing.assert_allclose(a / a.std(axis=0), b / b.std(axis=0), atol=tolerance, rtol=0)


def spoiled(values, place, value):
    values = values.copy()
    values[place] = value
    return values


@over(EXACT)
def test_row_order_with_tied_y(make):
    order = np.random.default_rng(1).permutation(300)
    tied = np.round(4 * y)
    assert_same_fit(make().fit(X, tied), make().fit(X[order], tied[order]))


CODES = np.digitize(y, [-1, 0.5])
WORDS = np.array(["low", "middle", "high"])[CODES]
LABELS = {
    "strings": WORDS,
    "bytes": WORDS.astype("S"),
    "list": WORDS.tolist(),
    "column": WORDS[:, None],
    "mixed objects": np.array([1, "two", 3.5], dtype=object)[CODES],
    "pandas strings": pd.Series(WORDS, dtype="string"),
    "pandas categorical": pd.Series(pd.Categorical(WORDS, ["unused", "middle", "low", "high"])),
    "bare categorical": pd.Categorical(CODES),
    "pandas frame": pd.DataFrame({"y": WORDS}, dtype="category"),
    "polars enum": pl.Series(WORDS, dtype=pl.Enum(["low", "middle", "high"])),
}


@over(LABELLED)
@pytest.mark.parametrize("form", LABELS)
def test_labels_equal_integer_codes(make, form):
    assert_same_fit(make().fit(X, LABELS[form]), make().fit(X, CODES))


@over(NUMERIC_ONLY)
def test_methods_that_need_numbers_say_so(make):
    with pytest.raises(ValueError, match="needs a numeric y"):
        make().fit(X, WORDS)


@over(ALL)
def test_numeric_y_in_any_form(make):
    whole = np.round(100 * y)
    expected = make().fit(X, whole)
    for form in (
        whole[:, None],
        whole.tolist(),
        whole.astype(">i2"),
        whole.astype(object),
        whole.astype("m8[s]"),
        whole.astype("m8[s]").astype(object),
        pd.Series(pd.to_datetime(whole, unit="s", utc=True)),
        whole.repeat(2)[::2],
        [Decimal(value) for value in whole],
        pd.Series(whole, dtype="Int64"),
        pl.DataFrame({"y": whole}),
    ):
        assert_same_fit(make().fit(X, form), expected)
    assert_same_fit(make().fit(X, y > 0), make().fit(X, (y > 0).astype(int)))


@over(CLASS_COVARIANCES)
def test_a_class_of_one_is_named(make):
    with pytest.raises(ValueError, match="class 'lone' has one member"):
        make().fit(X, spoiled(WORDS, 7, "lone"))


def test_too_many_directions():
    with pytest.raises(
        ValueError, match=r"at most 1 direction from 2 classes.*SAVE and Directional"
    ):
        suffice.SIR(n_components=2).fit(X, y > 0)
    with pytest.raises(ValueError, match="OLS finds at most 1 direction"):
        suffice.OLS(n_components=2).fit(X, y)
    with pytest.raises(ValueError, match=r"at most 5 directions.*rank 5"):
        suffice.SAVE(n_components=6).fit(np.c_[X, X], y)


def with_missing(dtype):
    frame = pd.DataFrame(np.round(X), columns=NAMES).astype({"c": dtype})
    frame.loc[[17, 40], "c"] = pd.NA
    return frame


BAD_FITS = {
    "constant y": ((X, np.full(300, 0.1)), "y is constant"),
    "constant X": ((np.full((300, 2), 0.1), y), "Every column of X is constant"),
    "one row": ((X[:1], y[:1]), "one row"),
    "no rows": ((X[:0], y[:0]), "no rows"),
    "no columns": ((pd.DataFrame(index=range(300)), y), "0 feature|no rows"),
    "flat X": ((y, y), "2D array"),
    "lengths": ((X, y[:-1]), "300 rows but y has 299"),
    "weight lengths": ((X, y, np.ones(7)), "sample_weight.*300 rows"),
    "NaN": ((spoiled(X, ([200, 17], [0, 2]), np.nan), y), "NaN.*column 2, first in row 17"),
    "infinity": (
        (spoiled(X, (0, 4), -np.inf).astype("f4"), y),
        "infinity in column 4, first in row 0",
    ),
    "NaN at weight 0": (
        (spoiled(X, (9, 1), np.nan), y, spoiled(np.ones(300), 9, 0)),
        "column 1.*row 9",
    ),
    "masked": ((np.ma.masked_equal(X, X[17, 2]), y), "NaN.*column 2, first in row 17"),
    "NA in an array": ((spoiled(X.astype(object), (17, 2), pd.NA), y), "column 2, first in row 17"),
    **{
        f"NA in {dtype}": ((with_missing(dtype), y), "NaN.*column 'c', first in row 17")
        for dtype in ("Float64", "Int32", "object", "double[pyarrow]")
    },
    "null": ((pl.from_pandas(with_missing("Int32")), y), "column 'c', first in row 17"),
    "NaN in y": ((X, spoiled(y, 5, np.nan)), "y contains NaN.*row 5"),
    "infinite y": ((X, spoiled(y, 5, np.inf)), "y contains infinity.*row 5"),
    "NA in y": ((X, spoiled(pd.Series(y > 0, dtype="boolean"), 5, pd.NA)), "y contains NaN.*row 5"),
    "missing label": ((X, spoiled(WORDS.tolist(), 5, np.nan)), "y contains NaN.*row 5"),
    "NaN weight": ((X, y, spoiled(np.ones(300), 8, np.nan)), "sample_weight contains NaN.*row 8"),
    "negative weight": ((X, y, spoiled(np.ones(300), 8, -1)), "negative in row 8"),
    "zero weights": ((X, y, np.zeros(300)), "zero in every row"),
    "text": ((pd.DataFrame(X, columns=NAMES).assign(town=WORDS), y), "column 'town' holds text"),
    "polars text": ((pl.DataFrame({"a": y, "town": WORDS}), y), "column 'town' holds text"),
    "dates": (
        (pd.DataFrame({"a": y, "day": pd.date_range("2020", periods=300)}), y),
        "column 'day'",
    ),
    "nested": ((pl.DataFrame({"a": y, "pair": X[:, :2]}), y), "column 'pair' holds several"),
    "complex": ((X + 1j, y), "Complex"),
    "overflow": ((X * [1, 1e200, 1, 1, 1], y), "overflows.*column 1"),
    "underflow": ((X * [1, 1e-120, 1, 1, 1], y), "column 1 varies by only"),
}


#: The cases that an estimator with an encoder takes.
RAW_TABLES = {
    "NaN",
    "infinity",
    "NaN at weight 0",
    "masked",
    "null",
    "text",
    "polars text",
    "dates",
}
RAW_TABLES |= {case for case in BAD_FITS if case.startswith("NA in") and case != "NA in y"}


def assert_refused(make, arguments, text):
    fitted = make().fit(pd.DataFrame(X[:, :3], columns=list("xyz")), y)
    before = pickle.dumps(fitted)
    with pytest.raises(ValueError, match=text):
        fitted.fit(*arguments)
    assert pickle.dumps(fitted) == before


@over(ALL)
@pytest.mark.parametrize("case", BAD_FITS)
def test_bad_input_is_named_and_changes_nothing(make, case):
    if case in RAW_TABLES and isinstance(make(), suffice.AutoReduction):
        table = BAD_FITS[case][0][0]
        assert np.isfinite(make().fit(*BAD_FITS[case][0]).transform(table)).all()
    else:
        assert_refused(make, *BAD_FITS[case])


@over(INVERTING)
@pytest.mark.parametrize("n", [4, 6])
def test_too_few_rows_point_to_the_wide_estimators(make, n):
    assert_refused(make, (X[:n], y[:n]), "wide data use SparseSIR.*Krylov")


@over(MOMENT)
def test_a_failed_partial_fit_changes_nothing(make):
    fresh, started = make(), make().partial_fit(X, y)
    for estimator in (fresh, started):
        before = pickle.dumps(estimator)
        with pytest.raises(ValueError, match="NaN"):
            estimator.partial_fit(spoiled(X, (299, 0), np.nan), y)
        assert pickle.dumps(estimator) == before


@over(ALL)
@pytest.mark.parametrize("value", [0, -1, 1.5, True, "many", None, 10**30])
def test_bad_n_components(make, value):
    with pytest.raises(ValueError, match="n_components"):
        make(n_components=value).fit(X, y)


@over(INVERTING)
def test_sparse_input_is_refused(make):
    with pytest.raises(TypeError, match="Sparse"):
        make().fit(sparse.csr_array(X), y)


@over(ALL)
@pytest.mark.parametrize("value", [0, 0.1, 1e9 / 3])
def test_a_constant_column_has_loading_zero(make, value):
    fit = make().fit(np.insert(X, 2, value, axis=1), y)
    assert (fit.components_[:, 2] == 0).all()
    np.testing.assert_allclose(
        np.delete(fit.components_, 2, 1), make().fit(X, y).components_, atol=1e-8
    )


@over([each for each in INVERTING if each not in SELECTING])
@pytest.mark.parametrize("dtype", ["f8", "f4"])
def test_redundant_columns_do_not_change_the_scores(make, dtype):
    dummies = np.eye(3)[np.arange(300) % 3]
    lean = np.c_[X + 10, dummies[:, :2]].astype(dtype)
    full = np.c_[lean, dummies[:, 2], lean[:, 0], lean[:, 1] / 3 - 7 * lean[:, 2]].astype(dtype)
    fit = make().fit(full, y)
    assert fit.rank_ == 7
    np.testing.assert_allclose(fit.transform(full), make().fit_transform(lean, y), atol=1e-7)


@over(EXACT)
def test_a_signal_in_a_tiny_difference_is_found(make):
    close = np.c_[X[:, 1:], X[:, 4] + 1e-7 * X[:, 0]]
    response = X[:, 0] + X[:, 0] ** 2 + 0.1 * y
    scores, expected = make().fit_transform(close, response), make().fit_transform(X, response)
    assert abs(np.corrcoef(scores.ravel(), X[:, 0])[0, 1]) > 0.9
    assert_same_scores(scores * np.sign(scores.T @ expected), expected, 1e-5)


def test_powers_of_one_column_keep_their_full_rank():
    t = np.random.default_rng(0).uniform(0, 1, 2000)
    powers, response = np.vander(t, 13, increasing=True)[:, 1:], np.sin(9 * t)
    stable = np.polynomial.legendre.legvander(2 * t - 1, 12)[:, 1:]
    fit = suffice.SIR(2).fit(powers, response)
    np.testing.assert_allclose(
        fit.eigenvalues_, suffice.SIR(2).fit(stable, response).eigenvalues_, atol=1e-6
    )


@over(ALL)
def test_units(make):
    units = np.logspace(-9, 9, 5)
    assert_same_scores(make().fit_transform(X * units, y * 1e-9), make().fit_transform(X, y))


@over(ALL)
@pytest.mark.parametrize(("dtype", "offset"), [("f4", 1e4), ("f8", 1e9)])
def test_large_offsets(make, dtype, offset):
    shifted = (X + offset).astype(dtype)
    assert suffice.subspace_distance(make().fit(shifted, y), make().fit(shifted - offset, y)) < 1e-6


@over(EXACT)
def test_far_rows_of_negligible_weight_cost_no_accuracy(make):
    weights = np.where(np.arange(300) % 75 == 0, 1e-60, 1.5)
    far = X + 1e9 * (weights < 1)[:, None]
    assert_same_fit(make().fit(far, y, weights), make().fit(X, y, weights))


@over(ALL)
@pytest.mark.parametrize("p", [3, 11])
def test_any_layout_and_type_of_x(make, p, tmp_path):
    values, response = linear_sample(p=p)
    values = np.round(20 * values)
    np.save(tmp_path / "x.npy", values)
    record = np.zeros(300, [("pad", "u1"), ("x", "f8", p)])
    record["x"] = values
    mixed = {f"x{j}": values[:, j].astype(["f4", "f8", "i2"][j % 3]) for j in range(p)}
    expected = make().fit(values, response)
    for form in (
        np.asfortranarray(values),
        np.asfortranarray(values, "f4"),
        values.repeat(2, 0).repeat(3, 1)[::2, ::3],
        values[::-1].copy()[::-1],
        values[::-1, ::-1].copy()[::-1, ::-1],
        np.load(tmp_path / "x.npy", mmap_mode="r"),
        record["x"],
        values.tolist(),
        *(values.astype(dtype) for dtype in ("f2", "f4", ">f4", ">f8", "i1", "i8", "g", object)),
        pd.DataFrame(values),
        pd.DataFrame(mixed).convert_dtypes(),
        pl.DataFrame(mixed),
        pa.table(mixed),
    ):
        before = np.array(form)
        fit = make().fit(form, response)
        assert_same_fit(fit, expected)
        np.testing.assert_allclose(
            np.asarray(fit.transform(form)), expected.transform(values), atol=1e-7
        )
        np.testing.assert_array_equal(np.array(form), before)


@over(ALL)
def test_transform_checks_its_columns_and_values(make):
    frame = pd.DataFrame(X, columns=NAMES)
    fit = make().fit(frame, y)
    with pytest.raises(ValueError, match="e is where d was"):
        fit.transform(frame[list("abced")])
    with pytest.raises(ValueError, match="missing:\n- e"):
        fit.transform(frame[list("abcd")])
    with pytest.raises(ValueError, match="column 'c', first in row 17"):
        fit.transform(with_missing("Float64"))
    assert fit.transform(frame[:0]).shape == (0, 1)


@over(EXACT)
def test_weights(make):
    counts = np.random.default_rng(2).integers(0, 4, 300)
    weighted = make().fit(X, y, sample_weight=counts)
    assert_same_fit(weighted, make().fit(X.repeat(counts, axis=0), y.repeat(counts)))
    assert_same_fit(weighted, make().fit(X + 1000, y, sample_weight=counts))
    # Relative weights give another sample size, from which some methods take their tuning.
    tuned = (
        suffice.KernelInverseRegression
        | suffice.DiscretizationExpectation
        | suffice.IRE
        | suffice.ContourRegression
    )
    relative = make().fit(X, y, sample_weight=counts / counts.sum())
    if isinstance(relative, tuned):
        assert suffice.subspace_distance(weighted, relative) < 0.1
    else:
        assert_same_fit(weighted, relative)
    np.testing.assert_allclose(weighted.mean_, np.average(X, axis=0, weights=counts))
    kept = counts > 0
    wild = np.where(kept[:, None], X, 1e30)
    assert_same_fit(make().fit(wild, y, sample_weight=kept), make().fit(X[kept], y[kept]))


@over(EXACT, n_components="auto")
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_noise_has_dimension_zero(make):
    rng = np.random.default_rng(3)
    found = [
        make().fit(rng.normal(size=(300, 5)), rng.normal(size=300)).dimension_ for _ in range(600)
    ]
    assert 0.93 <= np.mean(np.equal(found, 0)) < 0.995


def test_dimension_zero_warns_and_still_transforms():
    with pytest.warns(suffice.NoDirectionWarning):
        fit = suffice.SIR().fit(X[:, 2:], y)
    assert (fit.dimension_, fit.n_components_, fit.transform(X[:, 2:]).shape) == (0, 1, (300, 1))


@pytest.mark.parametrize(("p", "d"), [(3, 1), (50, 3), (300, 9)])
def test_a_row_scores_the_same_alone_and_in_any_batch(p, d):
    values, response = linear_sample(2000, p)
    fit = suffice.SAVE(d).fit(values, response)
    scores = fit.transform(values)
    raw = (values - fit.mean_) @ fit.components_.T
    np.testing.assert_allclose(scores, raw / fit.score_scale_, atol=1e-12)
    np.testing.assert_array_equal(fit.transform(np.asfortranarray(values)), scores)
    for rows in (slice(0, 1), slice(1999, None), slice(3, 140), slice(None, None, -7)):
        np.testing.assert_array_equal(fit.transform(values[rows]), scores[rows])


@over(EXACT)
def test_a_size_beyond_memory_is_refused_at_once(make):
    start = time.perf_counter()
    with pytest.raises(MemoryError, match=r"needs about [\d.]+ GB"):
        make().fit(np.broadcast_to(0.0, (300_000, 200_000)), np.arange(300_000))
    assert time.perf_counter() - start < 5


@over(ALL)
def test_scores_have_unit_variance_beside_a_dead_column(make):
    """In X's units nearly all of a direction's length lies on a column of tiny spread."""
    values = X * [1, 1, 1, 1, 1e-30]
    weights = np.random.default_rng(0).uniform(0.5, 2, len(X))
    fit = make().fit(values, y, weights)
    scores = fit.transform(values)
    np.testing.assert_allclose(np.linalg.norm(fit.components_, axis=1), 1)
    np.testing.assert_allclose(np.average(scores**2, axis=0, weights=weights), 1, rtol=1e-6)
