"""compare() ranks any transformers by their held-out loss."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA, FactorAnalysis, FastICA
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

import suffice
from suffice.datasets import make_dataset

DATA = make_dataset("product", 600, 6, random_state=0)


def columns(*positions):
    return FunctionTransformer(lambda X: X[:, positions])


def test_losses_and_angles_have_their_known_values():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4000, 3))
    X[:, 2] = (X[:, 0] + X[:, 2]) / 2**0.5
    named = {"noise": columns(1), "half": columns(2), "true": columns(0)}
    result = suffice.compare(named, X, X[:, 0] + rng.normal(size=4000), target="mean")
    assert result.names == ["true", "half", "noise"]
    np.testing.assert_allclose(result.loss, [0.5, 0.75, 1], atol=0.03)
    np.testing.assert_allclose(np.degrees(result.angles[0]), [0, 45, 90], atol=2)
    # The difference of squared errors, (x + e)^2 - e^2, has variance 6, and y has variance 2.
    assert result.standard_error[2] == pytest.approx(6**0.5 / 2 / 4000**0.5, rel=0.1)


def test_an_overfit_earns_nothing():
    rng = np.random.default_rng(0)
    result = suffice.compare([suffice.SIR(1)], rng.normal(size=(100, 60)), rng.normal(size=100))
    assert result.loss[0] > 0.97


def test_only_the_distribution_shows_a_change_of_spread():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 2))
    result = suffice.compare([columns(0)], X, (1 + 3 * (X[:, 0] > 0)) * rng.normal(size=1000))
    assert result.losses["distribution"][0, 1] < 0.95 < 0.99 < result.losses["mean"][0, 1]


def test_estimators_of_any_library_and_their_dimensions():
    fitted = suffice.MAVE().fit(DATA.X, DATA.y)
    before = pickle.dumps(fitted)
    others = [PCA(2), PLSRegression(1), FactorAnalysis(1), FastICA(2, tol=0.5, random_state=0)]
    result = suffice.compare([*others, suffice.SIR(1), suffice.SIR(3), fitted], DATA.X, DATA.y)
    assert pickle.dumps(fitted) == before
    dimensions = dict(zip(result.names, result.dimension, strict=True))
    assert (result.best, dimensions["MAVE"], dimensions["SIR 2"]) == ("MAVE", 2, 3)
    assert (np.diff(result.loss) >= 0).all()
    assert result.to_frame()["estimator"].tolist() == result.names
    fixed = suffice.compare([make_pipeline(PCA(5), suffice.SIR())], DATA.X, DATA.y, n_components=3)
    assert fixed.dimension.tolist() == [3]


@pytest.mark.parametrize("library", [pd, pl])
def test_frames_with_text_reach_a_pipeline(library):
    groups = np.array(["a", "b"])[np.arange(600) % 2]
    frame = library.DataFrame({"group": groups, "x": DATA.X[:, 3]})
    encoder = make_column_transformer(
        (OneHotEncoder(drop="first"), ["group"]), remainder="passthrough"
    )
    y = library.Series(np.where((groups == "a") + 0.2 * DATA.X[:, 5] > 0.5, "<b>", "no"))
    result = suffice.compare({"<i>": make_pipeline(encoder, suffice.SIR(1))}, frame, y)
    assert result.loss[0] < 0.1
    assert "<i>" not in result._repr_html_()


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="list or a dict"):
        suffice.compare(suffice.SIR(), DATA.X, DATA.y)
    with pytest.raises(TypeError, match="Ridge is not a scikit-learn transformer"):
        suffice.compare([Ridge()], DATA.X, DATA.y)
    with pytest.raises(ValueError, match="600 rows but y has 599"):
        suffice.compare([PCA()], DATA.X, DATA.y[1:])
    with pytest.raises(ValueError, match="OLS finds at most 1"):
        suffice.compare([suffice.OLS(2)], DATA.X, DATA.y)
    X = DATA.X.copy()
    X[500, 2] = np.nan
    with pytest.raises(ValueError, match="column 2, first in row 500"):
        suffice.compare([suffice.SIR()], X, DATA.y)
