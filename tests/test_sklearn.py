"""The estimators as scikit-learn citizens."""

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import suffice
from estimators import ALL, WIDE, assert_same_fit, linear_sample, over
from suffice.datasets import make_dataset


def expected_failures(estimator):
    if isinstance(estimator, suffice.SparseSIR | suffice.SparseMAVE | suffice.AutoReduction):
        reason = "Its repeats of 9 rows can be fitted exactly in many ways, which all tie."
        if isinstance(estimator, suffice.AutoReduction):
            reason = "It draws folds, which differ between repeated and weighted rows."
        return {
            f"check_sample_weight_equivalence_on_{kind}_data": reason
            for kind in ("dense", "sparse")
        }
    if isinstance(estimator, suffice.NetworkReduction):
        reason = "It shuffles the weighted rows, and the network's batches follow their order."
        kinds = ("dense", "sparse")
        return {f"check_sample_weight_equivalence_on_{kind}_data": reason for kind in kinds}
    if isinstance(estimator, tuple(map(type, WIDE))):
        return {}
    if isinstance(estimator, suffice.QuadraticPHD):
        checks = [
            "sample_weight_equivalence_on_dense_data",
            "estimators_dtypes",
            "dtype_object",
            "estimators_nan_inf",
            "n_features_in_after_fitting",
        ]
        reason = "It has no more rows than a quadratic has terms, which would fit noise exactly."
        return {f"check_{name}": reason for name in checks}
    reason = (
        "It has 15 rows and 30 columns; with n <= p, inverting the covariance fits noise exactly."
    )
    failures = {"check_sample_weight_equivalence_on_dense_data": reason}
    if isinstance(estimator, suffice.LAD | suffice.CORE) and sklearn.__version__ == "1.6.0":
        failures["check_n_features_in_after_fitting"] = (
            "One of its classes has no more rows than X has columns: the likelihood is unbounded."
        )
    return {} if getattr(estimator, "shrinkage", 0) else failures


@parametrize_with_checks(
    [*map(clone, ALL), suffice.SIR(1, shrinkage=0.1), suffice.PHD(1, shrinkage=0.1)],
    expected_failed_checks=expected_failures,
)
@pytest.mark.filterwarnings("ignore::suffice.NoDirectionWarning")
def test_estimator_checks(estimator, check):
    check(estimator)


def test_grid_search_in_two_processes():
    data = make_dataset("rational", 1000, random_state=0)
    pipeline = make_pipeline(suffice.SIR(), KNeighborsRegressor(15))
    search = GridSearchCV(
        pipeline, {"sir__n_components": [1, 2, 6]}, n_jobs=2, cv=3, error_score="raise"
    )
    assert search.fit(data.X, data.y).best_params_ == {"sir__n_components": 2}


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_named_output(library):
    X, y = linear_sample()
    frame = pd.DataFrame(X, columns=list("abcde"))
    sir = suffice.SIR(2).set_output(transform=library)
    scores = sir.fit_transform(frame, y)
    assert (type(scores).__module__.split(".")[0], list(scores.columns)) == (
        library,
        ["sir0", "sir1"],
    )
    assert sir.feature_names_in_.tolist() == list("abcde")
    assert sir.inverse_transform(scores).shape == X.shape


def test_weights_are_routed():
    X, y = linear_sample()
    weights = np.arange(300) % 3
    with sklearn.config_context(enable_metadata_routing=True):
        steps = [
            step.set_fit_request(sample_weight=True)
            for step in (suffice.SIR(1), LinearRegression())
        ]
        pipeline = make_pipeline(*steps).fit(X, y, sample_weight=weights)
    assert_same_fit(pipeline[0], suffice.SIR(1).fit(X, y, weights), 0)


@over(ALL)
def test_reconstruction_is_the_regression_of_x_on_the_scores(make):
    X, y = linear_sample()
    X = np.c_[X @ np.triu(np.ones((5, 5))) + 4, X[:, 0], np.ones(300)]
    fit = make().fit(X, y)
    scores = fit.transform(X)
    restored = fit.inverse_transform(scores)
    np.testing.assert_allclose(
        restored, LinearRegression().fit(scores, X).predict(scores), atol=1e-9
    )
    np.testing.assert_allclose(fit.transform(restored), scores, atol=1e-9)
    np.testing.assert_allclose(fit.scale_, X.std(axis=0), atol=1e-9)


def test_all_directions_reconstruct_x_exactly():
    X, y = linear_sample()
    fit = suffice.SAVE(5, shrinkage=0.5).fit(X, y)
    np.testing.assert_allclose(fit.inverse_transform(fit.transform(X)), X, atol=1e-10)
    with pytest.raises(ValueError, match="2 columns, but SAVE gives 5"):
        fit.inverse_transform(X[:, :2])
