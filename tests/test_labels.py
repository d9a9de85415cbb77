"""Labels in any type, and frames in any library, mean the same on every path."""

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import load_diabetes, load_digits, load_iris, load_wine
from sklearn.model_selection import cross_val_score

import suffice
from estimators import ALL, assert_same_fit, linear_sample, over

X, y = linear_sample(600)
FRAME = pd.DataFrame(X, columns=list("abcde"))
THIRDS = np.digitize(y, [-0.5, 0.5])
# Twelve classes, more than the default slices, around centres in no order.
CODES = np.arange(600) % 12
CLUSTERS = X + 1.5 * np.random.default_rng(1).normal(size=(12, 5))[CODES]
WORDS = np.array(list("abcdefghijkl"))[CODES]


def finds_codes(X, y):
    return "taken as classes" in repr(suffice.Krylov(1).fit(X, y).summary())


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@over([each for each in ALL if each._takes() == "labels"])
def test_integer_codes_give_what_text_gives(make):
    fit = make().fit(CLUSTERS[:240], CODES[:240])
    assert_same_fit(fit, make().fit(CLUSTERS[:240], WORDS[:240]))
    assert "taken as classes" in repr(fit.summary())


@over([each for each in ALL if each._takes() != "labels"])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_method_for_numbers_says_that_it_took_codes_as_amounts(make):
    with pytest.raises(ValueError, match="numeric y"):
        make().fit(CLUSTERS[:240], WORDS[:240])
    assert "taken as amounts" in repr(make().fit(CLUSTERS[:240], CODES[:240]).summary())


def test_codes_are_told_from_amounts():
    for load in (load_iris, load_wine, load_digits):
        assert finds_codes(*load(return_X_y=True))
    pixels, digits = load_digits(return_X_y=True)
    assert finds_codes(sparse.csr_array(pixels), digits)
    assert not finds_codes(pixels, digits.astype(float))
    rng, (patients, progress) = np.random.default_rng(0), load_diabetes(return_X_y=True)
    ratings = np.digitize(X[:, 0] + X[:, 1] ** 2, [-1, 0, 1, 2, 3])
    for amounts in (THIRDS, ratings, rng.poisson(np.exp(y)), rng.integers(7, size=600)):
        assert not finds_codes(X, amounts)
    assert not finds_codes(patients, (progress // 25).astype(int))


def test_codes_in_batches_from_dask_and_from_a_file(tmp_path):
    expected = suffice.PFC(2).fit(CLUSTERS, WORDS)
    batches = suffice.PFC(2).partial_fit(CLUSTERS[:400], CODES[:400])
    assert_same_fit(batches.partial_fit(CLUSTERS[400:], 1.0 * CODES[400:]), expected)
    lazy = da.from_array(CLUSTERS, chunks=(100, 5))
    assert_same_fit(suffice.PFC(2).fit(lazy, da.from_array(CODES, chunks=100)), expected)
    assert_same_fit(suffice.Krylov(2).fit(lazy, CODES), suffice.Krylov(2).fit(CLUSTERS, WORDS))
    suffice.save(batches, tmp_path / "model.json")
    assert "taken as classes" in repr(suffice.load(tmp_path / "model.json").summary())
    assert "classes." not in repr(batches.fit(X, y).summary())


def test_equal_labels_are_one_class_and_large_ones_stay_apart(tmp_path):
    batches = suffice.SIR(1).partial_fit(X[:300], pd.Categorical(THIRDS[:300]))
    assert batches.partial_fit(X[300:], pd.Categorical(1.0 * THIRDS[300:])).n_slices_ == 3
    large = np.array([2**60, 2**60 + 1, 5])[THIRDS]
    for form in (large, large.astype(object), pd.Series(large, dtype="Int64"), pa.array(large)):
        assert suffice.SIR(1).fit(X, form).n_slices_ == 3
    for labels in (np.array([1, 2**63 + 1, 2**63 + 3], "u8")[THIRDS], pd.cut(y, 3)):
        with pytest.raises(ValueError, match=r"astype\(str\)"):
            suffice.save(suffice.ReducedClassifier(suffice.SIR(1)).fit(X, labels), tmp_path / "m")


@pytest.mark.parametrize(
    "estimator",
    [
        suffice.CumulativeSlicing(1),
        suffice.KernelInverseRegression(1),
        suffice.DiscretizationExpectation(1),
    ],
    ids=repr,
)
def test_an_ordered_categorical_is_ranks(estimator):
    ordered = pd.Categorical.from_codes(THIRDS, ["none", "mild", "bad"], ordered=True)
    for form in (ordered, pa.array(ordered)):
        assert_same_fit(clone(estimator).fit(X, form), clone(estimator).fit(X, THIRDS))


def test_nulls_in_an_arrow_dictionary_are_missing():
    labels = pa.chunked_array([pa.array(["u", "v"] * 150), pa.array(["w", None] * 150)])
    with pytest.raises(ValueError, match=r"y contains NaN.*row 301"):
        suffice.SIR(1).fit(X, labels.dictionary_encode())
    table = pa.table({"y": y, "a": X[:, 0], "k": labels.dictionary_encode()})
    with pytest.raises(ValueError, match=r"'k' contains NaN.*row 301"):
        suffice.Formula("y ~ a + k").fit(table)
    numbers = pa.array([1.0, None, 0.0] * 200).dictionary_encode()
    with pytest.raises(ValueError, match=r"NaN.*'k', first in row 1"):
        suffice.SIR(1).fit(pa.table({"a": X[:, 0], "k": numbers}), y)


def test_a_word_among_numbers_is_pointed_at():
    text = FRAME.a.round(2).astype(str).mask(FRAME.index.isin([50, 99]), "?")
    for call in (
        lambda: suffice.SIR().fit(FRAME.assign(a=text), y),
        lambda: suffice.SIR().fit(FRAME, text),
        lambda: suffice.Formula("y ~ a + b").fit(FRAME.assign(a=text, y=y)),
    ):
        with pytest.raises(ValueError, match=r"'\?' in row 50"):
            call()


@pytest.mark.parametrize("spoiled", [FRAME.assign(e=WORDS), FRAME.mask(FRAME > 2.5)])
def test_the_advice_to_use_the_encoder_works(spoiled):
    from sklearn.pipeline import make_pipeline

    with pytest.raises(ValueError, match=r"suffice.Encoder\(\).*pipeline"):
        suffice.SIR(1).fit(spoiled, y)
    scores = make_pipeline(suffice.Encoder(), suffice.SIR(1)).fit_transform(spoiled, y)
    assert np.corrcoef(scores[:, 0], y)[0, 1] > 0.9


@pytest.mark.parametrize(
    ("model", "levels"),
    [
        (suffice.ReducedClassifier(suffice.SIR(1), link="linear"), ["low", "mid", "high"]),
        (suffice.ReducedClassifier(suffice.SIR(1), link="linear"), ["low", "high"]),
        (suffice.LogisticEnvelope(5), ["low", "high"]),
    ],
)
def test_a_classifier_sorts_ordered_classes_as_scikit_learns_scorers_expect(model, levels):
    ordered = pd.Series(pd.qcut(y + X[::-1, 4], len(levels), labels=levels))
    fit, plain = clone(model).fit(X, ordered), clone(model).fit(X, ordered.tolist())
    assert fit.classes_.tolist() == sorted(levels)
    assert_array_equal(fit.predict_proba(X), plain.predict_proba(X))
    assert cross_val_score(model, X, ordered, cv=2, scoring="roc_auc_ovr").min() > 0.75


def test_an_index_in_another_order_is_named():
    shuffled = pd.Series(y).sample(frac=1, random_state=0)
    with pytest.warns(UserWarning, match=r"index of y .* y.loc\[X.index\]"):
        suffice.SIR(1).fit(FRAME, shuffled)
    assert_same_fit(suffice.SIR(1).fit(FRAME, shuffled.loc[FRAME.index]), suffice.SIR(1).fit(X, y))


@pytest.mark.parametrize("names", [[1100, 1102, 1104.5, 1106, 1108], range(5)])
def test_names_that_are_numbers_are_checked(names):
    frame = pd.DataFrame(X, columns=names)
    fit = suffice.SIR(1).fit(frame, y)
    assert_array_equal(fit.transform(frame), fit.transform(X))
    with pytest.raises(ValueError, match="is where"):
        fit.transform(frame.iloc[:, ::-1])


def test_record_batches_have_names():
    batch = pa.RecordBatch.from_pandas(FRAME)
    with pytest.raises(ValueError, match="b is where a was"):
        suffice.SIR(1).fit(batch, y).transform(batch.select(list("bacde")))


def test_folds_take_an_arrow_table():
    table, model = pa.Table.from_pandas(FRAME), suffice.ReducedRegressor(suffice.SIR(1))
    assert_array_equal(clone(model).fit(table, y).predict(table), model.fit(X, y).predict(X))
    assert "SIR" in repr(suffice.compare([suffice.SIR(1)], table, y))


def test_a_selector_refuses_masked_values():
    with pytest.raises(ValueError, match="NaN"):
        suffice.SIS(2).fit(X, y).transform(np.ma.masked_greater(X, 2))


@pytest.mark.parametrize(
    "estimator", [suffice.Krylov(2), suffice.IRE(2), suffice.DMAVE(2)], ids=repr
)
def test_fetching_from_dask_keeps_categories_and_masks(estimator):
    frame = FRAME.assign(k=np.where(X[:, 1] > 0.6, 2, 1 + 2 * (X[:, 0] > 0)))
    frame = frame.sort_values("k", ignore_index=True)
    lazy, labels = dd.from_pandas(frame, npartitions=6), pd.Categorical(frame.pop("k"))
    expected = clone(estimator).fit(frame, labels).components_
    for form in (lazy.k.astype("category"), labels):
        fit = clone(estimator).fit(lazy[list(frame)], form)
        assert_allclose(fit.components_, expected, atol=1e-6)
    with pytest.raises(ValueError, match="NaN"):
        clone(estimator).set_params(n_components=1).fit(
            da.ma.masked_greater(da.from_array(X, chunks=(200, 5)), 2.5), y
        )


@pytest.mark.parametrize("estimator", [suffice.SIR(1), suffice.Krylov(1)], ids=repr)
def test_rows_that_dask_has_shuffled_are_paired_or_refused(estimator):
    frame = dd.from_pandas(FRAME.assign(y=y, g=CODES), npartitions=6).set_index("g")
    columns, expected = list(FRAME), clone(estimator).fit(X, y)
    assert_same_fit(clone(estimator).fit(frame[columns], frame.y), expected)
    for given in [(frame[columns], frame.y.compute()), (frame[columns].values, frame.y.values)]:
        with pytest.raises(ValueError, match=r"shuffled.*persist"):
            clone(estimator).fit(*given)
    kept = frame.persist()
    assert_same_fit(clone(estimator).fit(kept[columns], kept.y.compute()), expected)
