"""suffice.Scorer."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest

import suffice
from estimators import linear_sample

X, y = linear_sample(40_000, 11)
NAMES = list("abcdefghijk")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("scorer") / "model.json"
    model = suffice.ReducedRegressor(suffice.SIR(2)).fit(
        pd.DataFrame(X[:2000], columns=NAMES), y[:2000]
    )
    suffice.save(model, path)
    return model, path


@pytest.fixture
def scorer(saved):
    return suffice.Scorer(saved[1])


def test_equals_the_estimator(saved, scorer):
    model, frame = saved[0], pd.DataFrame(X, columns=NAMES)
    np.testing.assert_array_equal(scorer.transform(X), model.reduction_.transform(frame))
    np.testing.assert_array_equal(scorer.predict(X), model.predict(frame), strict=True)
    np.testing.assert_array_equal(
        scorer.predict_interval(X, 0.8), model.predict_interval(frame, 0.8)
    )
    assert (scorer.n_features, scorer.n_components, scorer.feature_names) == (11, 2, tuple(NAMES))


@pytest.mark.parametrize("method", ["transform", "predict"])
@pytest.mark.parametrize("dtype", ["f8", "f4"])
def test_results_do_not_depend_on_the_batch_or_the_layout(scorer, method, dtype):
    score, values = getattr(scorer, method), X.astype(dtype)
    expected = score(values.astype("f8"))
    columns, frame = np.asfortranarray(values), pd.DataFrame(values, columns=NAMES)
    for form in (values, columns, frame, pl.from_pandas(frame), values.astype(">" + dtype)):
        np.testing.assert_array_equal(score(form), expected)
    for rows in (7, slice(0), slice(5, 6), slice(3, 700), slice(None, None, -3)):
        np.testing.assert_array_equal(score(values[rows]), expected[rows], strict=True)
        np.testing.assert_array_equal(score(columns[rows]), expected[rows])
    for row in (values[7].tolist(), tuple(values[7]), frame.iloc[7]):
        np.testing.assert_array_equal(score(row), expected[7])
    for out in (np.empty_like(expected), np.empty_like(expected, "f4")):
        assert score(values, out=out) is out
        np.testing.assert_array_equal(out, expected.astype(out.dtype))


def test_bad_calls(scorer, tmp_path):
    spoiled = X.copy()
    spoiled[[30_000, 39_000], 4] = np.nan
    frozen = np.broadcast_to(0.0, (3, 2))
    for call, text in [
        (lambda: scorer.transform(X[:, :5]), "5 columns, but the model needs 11"),
        (lambda: scorer.transform(X[None]), "2D array"),
        (lambda: scorer.predict(spoiled), "column 4, first in row 30000"),
        (lambda: scorer.transform(spoiled[30_000]), "NaN"),
        (lambda: scorer.transform(pd.DataFrame(X[:, 1:], columns=NAMES[1:])), r"\['a'\]"),
        (lambda: scorer.transform(X[:3], out=np.empty((4, 2))), r"shape \(3, 2\)"),
        (lambda: scorer.transform(X[:3], out=np.empty((3, 2), int)), "float32 or float64"),
        (lambda: scorer.transform(X[:3], out=frozen), "writable"),
        (lambda: scorer.transform(spoiled[:3], out=spoiled[0, :6].reshape(3, 2)), "share memory"),
        (lambda: scorer.predict_proba(X), "ReducedClassifier"),
        (lambda: scorer.predict_interval(X, 1.5), "level"),
    ]:
        with pytest.raises(ValueError, match=text):
            call()
    suffice.save(suffice.SIR(1).fit(X, y), tmp_path / "sir.json")
    with pytest.raises(ValueError, match="only transforms"):
        suffice.Scorer(tmp_path / "sir.json").predict(X)
    with pytest.raises(AttributeError):
        scorer.n_features = 3


def test_threads_share_it_and_it_pickles(scorer):
    expected = pickle.loads(pickle.dumps(scorer)).predict(X)
    with ThreadPoolExecutor(6) as pool:
        parts = list(pool.map(scorer.predict, np.array_split(X, 37)))
    np.testing.assert_array_equal(np.concatenate(parts), expected)


def test_it_does_not_import_scikit_learn(saved):
    code = (
        "import sys, suffice; suffice.Scorer(sys.argv[1]).predict([[0] * 11]); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code, saved[1]], text=True).split()
    assert "suffice.scorer" in modules
    assert "sklearn" not in modules


@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
@pytest.mark.parametrize("response", [y + X[:, 2] ** 3, np.sin(np.arange(len(y)))])
def test_pfc_predicts_to_the_bit(tmp_path, response):
    pfc = suffice.PFC().fit(pd.DataFrame(X, columns=NAMES), response)
    suffice.save(pfc, tmp_path / "pfc.json")
    scorer = pickle.loads(pickle.dumps(suffice.Scorer(tmp_path / "pfc.json")))
    expected = pfc.predict(pd.DataFrame(X, columns=NAMES))
    np.testing.assert_array_equal(scorer.predict(np.asfortranarray(X)), expected)
    assert scorer.predict(X[7]) == expected[7]
    assert response.min() <= scorer.predict(1e200 * X[7]) <= response.max()


def test_pfc_of_labels_only_transforms(tmp_path):
    suffice.save(suffice.PFC(1).fit(X, np.where(y > 0, "up", "down")), tmp_path / "pfc.json")
    with pytest.raises(ValueError, match="only transforms"):
        suffice.Scorer(tmp_path / "pfc.json").predict(X)


@pytest.mark.parametrize("n_columns", [5, 8, 13, 32, 33, 70, 150, 300])
@pytest.mark.parametrize("dtype", ["f8", "f4"])
def test_contiguous_columns_give_the_bits_of_rows_at_any_width(n_columns, dtype):
    values = np.random.default_rng(0).normal(3, size=(2203, n_columns)).astype(dtype)
    columns = np.asfortranarray(values)
    for count in (1, 3, 5):
        fit = suffice.SAVE(count).fit(values, values[:, 0])
        np.testing.assert_array_equal(fit.transform(columns), fit.transform(values))
    columns[1000, -2] = np.inf
    with pytest.raises(ValueError, match="row 1000"):
        fit.transform(columns)
