"""SIS, SIRS and DCSIS."""

import numpy as np
import onnxruntime
import pandas as pd
import pytest
from scipy import sparse
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import suffice
from oracles import wide_methods as oracle
from suffice import DCSIS, SIRS, SIS

each_selector = pytest.mark.parametrize("kind", [SIS, SIRS, DCSIS])


def awkward_sample(n, seed=0):
    """Normal, heavy-tailed, tied and mostly zero columns, and one with a far outlier."""
    rng = np.random.default_rng(seed)
    X = np.c_[
        rng.normal(size=(n, 12)),
        rng.standard_cauchy((n, 9)),
        rng.integers(0, 3, (n, 9)),
        rng.normal(size=(n, 9)) * (rng.random((n, 9)) < 0.2),
    ]
    X[0, 5], X[1, 21:], X[2, 21:] = 1e6, 1, 0
    return X, X[:, 0] + X[:, 1] ** 2 + rng.normal(size=n)


@pytest.mark.parametrize("n", [7, 64, 65, 530])
@pytest.mark.parametrize("form", [np.array, np.asfortranarray, sparse.csr_array])
@pytest.mark.parametrize("tied", [False, True])
def test_scores_equal_their_definitions(n, form, tied):
    X, y = awkward_sample(n)
    y = np.round(y) if tied else y
    expected = {
        SIS: np.abs(np.corrcoef(X.T, y)[-1, :-1]),
        SIRS: oracle.sirs(X, y),
        DCSIS: oracle.distance_correlations(X, np.abs(y[:, None] - y)),
    }
    for kind, scores in expected.items():
        np.testing.assert_allclose(kind().fit(form(X), y).scores_, scores, rtol=1e-7, atol=1e-8)


@pytest.mark.parametrize("form", [np.array, sparse.csc_matrix])
def test_scores_of_labels(form):
    X, y = awkward_sample(150)
    y = np.array(["c", "a", "d", "b"])[np.digitize(y, [0, 1, 3])]
    squares = SIS().fit(form(X), y).scores_ ** 2
    np.testing.assert_allclose(squares / (1 - squares) * 146 / 3, f_classif(X, y)[0], rtol=1e-7)
    np.testing.assert_allclose(SIRS().fit(form(X), y).scores_, oracle.sirs(X, y, same=True))
    np.testing.assert_allclose(
        DCSIS().fit(form(X), y).scores_, oracle.distance_correlations(X, 1.0 * (y[:, None] != y))
    )


@each_selector
def test_a_censored_time_becomes_its_expected_rank(kind):
    X, y = awkward_sample(200)
    end = np.random.default_rng(1).normal(1, 1, 200)
    time, event = np.round(np.minimum(y, end), 1), y <= end
    expected = kind().fit(X, np.round(oracle.expected_ranks(time, event), 12)).scores_
    for form in (np.c_[time, event], np.rec.fromarrays([event, time])):
        np.testing.assert_allclose(kind().fit(X, form).scores_, expected, rtol=1e-7)


@each_selector
@pytest.mark.parametrize("form", [np.array, np.asfortranarray, sparse.csr_array])
def test_weights_repeat_rows(kind, form):
    X, y = awkward_sample(120)
    counts = np.random.default_rng(2).integers(0, 4, 120)
    wild = form(np.where(counts[:, None] > 0, X, 1e30))
    weighted = kind().fit(wild, y, counts)
    repeated = kind().fit(X.repeat(counts, axis=0), y.repeat(counts))
    np.testing.assert_allclose(weighted.scores_, repeated.scores_, rtol=1e-7)
    np.testing.assert_array_equal(weighted.support_, repeated.support_)


@each_selector
def test_layouts_units_and_constants_in_many_columns(kind):
    rng = np.random.default_rng(3)
    X = np.round(8 * rng.normal(size=(70, 9001)))
    X[:, 17], y = 3, X[:, 9000] + rng.normal(size=70)
    expected = kind().fit(X, y).scores_
    assert (expected[17], expected.argmax()) == (0, 9000)
    for form in (
        X * np.logspace(-9, 9, 9001),
        (X + 1e4).astype("f4"),
        np.asfortranarray(X + 1e9),
        X.repeat(2, 1)[:, ::2],
        sparse.coo_array(X.astype("i2")),
        sparse.csc_array(X + 1e7),
        pd.DataFrame(X),
        pd.DataFrame(X, copy=False),
    ):
        np.testing.assert_allclose(kind().fit(form, y).scores_, expected, atol=1e-7)


def test_only_distance_correlation_finds_a_square():
    X = np.random.default_rng(4).normal(size=(400, 3000))
    X[200:, 5] = -X[:200, 5]
    found = [kind().fit(X, X[:, 5] ** 2).support_[5] for kind in (SIS, SIRS, DCSIS)]
    assert found == [False, False, True]


@each_selector
def test_how_many_are_kept(kind):
    X = pd.DataFrame(np.random.default_rng(5).normal(size=(200, 300))).add_prefix("g")
    y = X.g7 + X.g8
    assert kind().fit(X, y).support_.sum() == int(200 / np.log(200))
    assert kind(1000).fit(X, y).support_.all()
    fit = kind(3, force="g100").set_output(transform="pandas").fit(X, y)
    assert list(fit.transform(X).columns) == ["g7", "g8", "g100"]
    assert sorted(fit.ranking_[[7, 8]]) == [1, 2]
    assert "g7" in str(fit.summary())
    with pytest.raises(ValueError, match="is 1, but 2 are forced"):
        kind(1, force=[0, 1]).fit(X, y)


def test_screening_inside_the_folds_is_honest():
    rng = np.random.default_rng(6)
    X, y = rng.normal(size=(100, 5000)), rng.normal(size=100)
    assert cross_val_score(LinearRegression(), SIS().fit_transform(X, y), y).mean() > 0.3
    assert cross_val_score(make_pipeline(SIS(), LinearRegression()), X, y).mean() < 0


@each_selector
def test_saving(kind, tmp_path):
    X, y = awkward_sample(50)
    frame = pd.DataFrame(X).add_prefix("g")
    fit = kind(4).fit(frame, y)
    suffice.save(fit, tmp_path / "model.json")
    loaded = suffice.load(tmp_path / "model.json")
    np.testing.assert_array_equal(loaded.transform(frame), fit.transform(frame))
    np.testing.assert_array_equal(loaded.scores_, fit.scores_)


@each_selector
def test_onnx(kind):
    X, y = awkward_sample(100)
    pipeline = make_pipeline(kind(4), suffice.SIR(1)).fit(X, y)
    for model in (pipeline[0], pipeline):
        session = onnxruntime.InferenceSession(suffice.to_onnx(model, "f8").SerializeToString())
        np.testing.assert_allclose(session.run(None, {"X": X})[0], model.transform(X), atol=1e-8)


@parametrize_with_checks([SIS(), SIRS(), DCSIS()])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("form", [np.array, np.asfortranarray, sparse.csc_array])
def test_scores_of_many_classes(form):
    X, _ = awkward_sample(1500)
    y = np.arange(1500).astype(str)[np.arange(1500) % 300]
    squares = SIS().fit(form(X), y).scores_ ** 2
    np.testing.assert_allclose(squares / (1 - squares) * 1200 / 299, f_classif(X, y)[0], rtol=1e-7)
    np.testing.assert_allclose(SIRS().fit(form(X), y).scores_, oracle.sirs(X, y, same=True))
