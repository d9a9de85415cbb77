"""Files that released versions wrote must open, whole, for ever.

After adding an estimator or raising the format version, add the missing files with
``python -m interop.test_released_files`` in tests/. Never rewrite those of a released version.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

import suffice
from estimators import ALL, MOMENT, linear_sample
from suffice.reduction.base import BaseReduction

FOLDER = Path(__file__).parent / "files"
EXPECTED = {
    name: results
    for path in sorted(FOLDER.glob("expected_*.json"))
    for name, results in json.loads(path.read_text()).items()
}
ROWS = np.sin(np.arange(24.0)).reshape(4, 6)
X, noise = linear_sample(400, 6)
y = X[:, 0] + X[:, 1] ** 2 + 0.2 * (noise - X[:, 0] - X[:, 1])


def response_for(model):
    two = np.c_[y, X[:, 2] + 0.1 * noise]
    special = {
        "ResponseEnvelope": two,
        "PartialEnvelope": two,
        "PoissonEnvelope": np.round(np.abs(y)),
        "ReducedSurvival": np.c_[np.exp(y), X[:, 5] < 1],
        "CoxEnvelope": np.c_[np.exp(y), X[:, 5] < 1],
    }
    return special.get(type(model).__name__, y > 1 if hasattr(model, "predict_proba") else y)


def results_of(model):
    methods = [
        name
        for name in ("transform", "predict", "predict_proba", "predict_interval")
        if hasattr(model, name)
    ]
    results = {name: np.array(getattr(model, name)(ROWS)).tolist() for name in methods}
    if getattr(model, "_stream", None):
        batch = np.cos(np.arange(300.0) ** 2).reshape(50, 6)
        scores = model.partial_fit(batch, batch[:, 0]).transform(ROWS)
        results["resumed"] = (scores * model.score_scale_).tolist()
    return results


def assert_released(results, name, method):
    expected = np.array(EXPECTED[name][method])
    if expected.dtype.kind == "U":
        return np.testing.assert_array_equal(results, expected)
    # A network computes in single precision, whose rounding depends on the processor.
    rounding = 1e-5 if '{"network":' in (FOLDER / name).read_text("utf-8") else 1e-12
    return np.testing.assert_allclose(
        results, expected, atol=1e-6 if method == "resumed" else rounding
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_file_gives_its_results(name):
    model = suffice.load(FOLDER / name)
    fresh = clone(model).fit(X, response_for(model))
    assert {name for name in vars(fresh) if name.endswith("_")} <= vars(model).keys()
    if hasattr(model, "summary"):
        assert type(model).__name__ in str(model.summary())
    reduction = getattr(model, "reduction_", model)
    if isinstance(reduction, BaseReduction):
        scores = suffice.Scorer(FOLDER / name).transform(ROWS)
        np.testing.assert_array_equal(scores, reduction.transform(ROWS))
    results = results_of(model)
    for method in EXPECTED[name]:
        if method == "predict":
            assert_released(suffice.Scorer(FOLDER / name).predict(ROWS), name, method)
        assert_released(results[method], name, method)


def test_the_current_version_has_files(tmp_path):
    suffice.save(suffice.PFC(1).fit(X, y), tmp_path / "model.json")
    version = json.loads((tmp_path / "model.json").read_text())["version"]
    assert f"version_{version}_pfc.json" in EXPECTED


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_file_keeps_its_results_when_saved_again(name, tmp_path):
    suffice.save(suffice.load(FOLDER / name), tmp_path / "model.json")
    for method, results in results_of(suffice.load(tmp_path / "model.json")).items():
        if method in EXPECTED[name]:
            assert_released(results, name, method)


def test_saving_an_old_file_again_lets_a_scorer_predict(tmp_path):
    pfc = suffice.load(FOLDER / "version_1_pfc.json")
    suffice.save(pfc, tmp_path / "model.json")
    scorer = suffice.Scorer(tmp_path / "model.json")
    np.testing.assert_array_equal(scorer.predict(ROWS), pfc.predict(ROWS))


def write_files():
    others = [
        suffice.SIS(2),
        suffice.SIRS(2),
        suffice.DCSIS(2),
        suffice.PartialEnvelope(1, features=[0]),
    ]
    for kind in "Response", "Predictor", "Logistic", "Poisson", "Cox":
        others.append(getattr(suffice, f"{kind}Envelope")(1))
    prototypes = [*(clone(each).set_params(n_components=1) for each in ALL), *others]
    models = {type(each).__name__: each.fit(X, response_for(each)) for each in prototypes}
    models["regressor"] = suffice.ReducedRegressor(suffice.MAVE(2), bandwidth=0.4).fit(X, y)
    models["classifier"] = suffice.ReducedClassifier(suffice.SIR(1)).fit(
        X, np.where(y > 1, "high", "low")
    )
    for link in "linear", "network", "kernel":
        models[f"{link}_link"] = suffice.ReducedRegressor(suffice.SAVE(2), link=link).fit(X, y)
    survival = suffice.ReducedSurvival(suffice.Censored(suffice.SIR(1)), link="linear")
    models["survival"] = survival.fit(X, response_for(survival))
    models["encoded"] = suffice.ReducedRegressor(suffice.SIR(1), link="linear").fit(
        np.where(X > 2.5, np.nan, X), y
    )
    streams = {"SIR", "SAVE", "PHD", "PFC"} & {type(each).__name__ for each in MOMENT}
    record, scratch = FOLDER / f"expected_{suffice.__version__}.json", FOLDER / "new.json"
    expected = json.loads(record.read_text()) if record.exists() else {}
    for name, model in models.items():
        suffice.save(model, scratch, streaming_state=name in streams)
        version = json.loads(scratch.read_text())["version"]
        if not (path := FOLDER / f"version_{version}_{name.lower()}.json").exists():
            expected[path.name] = results_of(suffice.load(scratch.rename(path)))
    scratch.unlink(missing_ok=True)
    record.write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    write_files()
