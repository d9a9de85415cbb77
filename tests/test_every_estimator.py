"""What holds for every public reduction, whatever y it needs."""

import inspect
import pickle
from dataclasses import replace

import numpy as np
import pytest
import sklearn
from scipy.signal import lfilter
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from estimators import REDUCTIONS, linear_sample, response_for
from suffice.interop._schema import COLUMNS, declared

pytestmark = pytest.mark.filterwarnings(
    "ignore::suffice.NoDirectionWarning",
    "ignore::suffice.SeparationWarning",
    "ignore::sklearn.exceptions.ConvergenceWarning",
)
each_reduction = pytest.mark.parametrize("kind", REDUCTIONS, ids=lambda kind: kind.__name__)
X, y = linear_sample()


def test_every_fit_takes_groups():
    unsupervised = suffice.BoxCox, suffice.StoredEncoding
    for name in suffice.__all__:
        kind = getattr(suffice, name)
        if isinstance(kind, type) and issubclass(kind, BaseEstimator) and kind not in unsupervised:
            assert "groups" in inspect.signature(kind.fit).parameters, name


@each_reduction
def test_reduce_is_pure_and_gives_the_fit(kind):
    method = kind(n_components=1)
    response, before = response_for(method, y).astype(float), pickle.dumps(method)
    value = method.reduce(suffice.Rows(X, response), 1)
    assert pickle.dumps(method) == before
    fit = method.fit(X, response)
    np.testing.assert_array_equal(value.scores(X), fit.transform(X))
    np.testing.assert_allclose(value.scores(X).std(), 1)
    # A search makes its winner's attributes from the value alone.
    assert fit.as_reduction().details.keys() - {"classes_"} == value.details.keys()


@each_reduction
def test_the_schema_declares_every_fitted_attribute(kind, tmp_path):
    fit = kind(n_components=1)
    fit.fit(X, response_for(fit, y))
    fitted = {name for name in vars(fit) if name.endswith("_")} - set(COLUMNS)
    assert fitted - {"_region_"} == set(declared(kind))  # which has a section of its own
    suffice.save(fit, tmp_path / "model.json")
    for loaded in (suffice.load(tmp_path / "model.json"), suffice.Scorer(tmp_path / "model.json")):
        np.testing.assert_array_equal(loaded.transform(X), fit.transform(X))


@each_reduction
def test_groups_are_routed_and_checked(kind):
    method, groups = kind(n_components=1), np.arange(300) % 3
    response = response_for(method, y)
    with pytest.raises(ValueError, match="groups"):
        method.fit(X, response, groups=groups[1:])
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(StandardScaler(), method.set_fit_request(groups=True))
        with pytest.raises(ValueError, match="groups"):
            pipeline.fit(X, response, groups=groups[1:])


def replicates(rng):
    source = np.repeat(np.arange(60), 3)
    values = rng.normal(size=(60, 5))[source] + 0.03 * rng.normal(size=(180, 5))
    return values, rng.normal(size=60)[source], source


def series(rng):
    values = lfilter([1], [1, -0.9], rng.normal(size=(400, 6)), axis=0)
    return values[:, :5], values[:, 5], np.arange(400) // 40


@each_reduction
@pytest.mark.parametrize("draw", [replicates, series])
def test_dependent_rows_get_a_warning_that_names_groups(kind, draw):
    values, response, groups = draw(np.random.default_rng(0))
    response = response_for(kind(), response)
    with pytest.warns(suffice.DependentRowsWarning, match="groups"):
        kind().fit(values, response)
    if kind is not suffice.Partial:  # whose groups are the levels of a predictor
        kind().fit(values, response, groups=groups)


def test_a_reduction_along_given_directions():
    rng = np.random.default_rng(0)
    values, weights = rng.normal(size=(200, 4)) * [1, 10, 1e-3, 1], rng.uniform(size=200)
    values[:, 3] = values[:, 0] - values[:, 1]
    directions = np.array([[-2.0, -1, 0, 0], [0, 0, 5, 0]])
    fit = suffice.Reduction.along(suffice.Rows(values, y[:200], weights), directions, note_=1)
    np.testing.assert_allclose(fit.components, [[0.8**0.5, 0.2**0.5, 0, 0], [0, 0, 1, 0]])
    assert (fit.dimension, fit.rank, fit.details) == (2, 3, {"note_": 1})
    scores, root = fit.scores(values), np.sqrt(weights)[:, None]
    np.testing.assert_allclose(np.average(scores**2, axis=0, weights=weights), 1)
    slopes = np.linalg.lstsq(scores * root, (values - fit.mean) * root, rcond=None)[0]
    np.testing.assert_allclose(fit.reconstruction, slopes, atol=1e-10)
    np.testing.assert_allclose(
        replace(fit, score_scale=fit.score_scale / 2).scores(values), 2 * scores
    )


@pytest.mark.parametrize(
    ("directions", "text"),
    [([1, 0], "row of 5 numbers"), ([0] * 5, "no column that varies"), ([np.nan] * 5, "NaN")],
)
def test_bad_directions_are_named(directions, text):
    with pytest.raises(ValueError, match=text):
        suffice.Reduction.along(suffice.Rows(X, y), directions)
