"""Files that released versions wrote must open, whole, for ever.

After raising the format version, add its files with ``python -m interop.test_released_files`` in
tests/. Never rewrite those of a released version.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

import suffice
from estimators import ALL, MOMENT, linear_sample

FOLDER = Path(__file__).parent / "files"
EXPECTED = {
    name: results
    for path in sorted(FOLDER.glob("expected_*.json"))
    for name, results in json.loads(path.read_text()).items()
}
ROWS = np.sin(np.arange(24.0)).reshape(4, 6)
X, noise = linear_sample(400, 6)
y = X[:, 0] + X[:, 1] ** 2 + 0.2 * (noise - X[:, 0] - X[:, 1])


def results_of(model):
    methods = [
        name
        for name in ("transform", "predict", "predict_proba", "predict_interval")
        if hasattr(model, name)
    ]
    results = {name: np.array(getattr(model, name)(ROWS)).tolist() for name in methods}
    if hasattr(model, "_stream"):
        batch = np.cos(np.arange(300.0) ** 2).reshape(50, 6)
        results["resumed"] = model.partial_fit(batch, batch[:, 0]).transform(ROWS).tolist()
    return results


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_file_gives_its_results(name):
    model = suffice.load(FOLDER / name)
    fresh = clone(model).fit(X, y > 1 if hasattr(model, "predict_proba") else y)
    assert vars(fresh).keys() - {"_stream"} <= vars(model).keys()
    reduction = getattr(model, "reduction_", model)
    np.testing.assert_array_equal(
        suffice.Scorer(FOLDER / name).transform(ROWS), reduction.transform(ROWS)
    )
    results = results_of(model)
    for method, expected in EXPECTED[name].items():
        if method == "predict":
            np.testing.assert_allclose(suffice.Scorer(FOLDER / name).predict(ROWS), expected)
        np.testing.assert_allclose(
            results[method], expected, atol=1e-6 if method == "resumed" else 1e-12
        )


def test_the_current_version_has_files(tmp_path):
    suffice.save(suffice.PFC(1).fit(X, y), tmp_path / "model.json")
    version = json.loads((tmp_path / "model.json").read_text())["version"]
    assert f"version_{version}_pfc.json" in EXPECTED


def test_a_file_has_the_oldest_version_that_holds_it(tmp_path):
    suffice.save(suffice.SIR(1).fit(X, y), tmp_path / "model.json")
    files = (tmp_path / "model.json", FOLDER / "version_1_sir.json")
    new, old = (json.loads(path.read_text()) for path in files)
    assert (new["version"], new["model"].keys()) == (1, old["model"].keys())


def test_saving_an_old_file_again_lets_a_scorer_predict(tmp_path):
    pfc = suffice.load(FOLDER / "version_1_pfc.json")
    suffice.save(pfc, tmp_path / "model.json")
    scorer = suffice.Scorer(tmp_path / "model.json")
    np.testing.assert_array_equal(scorer.predict(ROWS), pfc.predict(ROWS))


def write_files():
    models = {type(each).__name__: clone(each).set_params(n_components=1).fit(X, y) for each in ALL}
    models["regressor"] = suffice.ReducedRegressor(suffice.MAVE(2), bandwidth=0.4).fit(X, y)
    models["classifier"] = suffice.ReducedClassifier(suffice.SIR(1)).fit(
        X, np.where(y > 1, "high", "low")
    )
    streams = {"SIR", "SAVE", "PHD", "PFC"} & {type(each).__name__ for each in MOMENT}
    expected, scratch = {}, FOLDER / "new.json"
    for name, model in models.items():
        suffice.save(model, scratch, streaming_state=name in streams)
        version = json.loads(scratch.read_text())["version"]
        if not (FOLDER / f"expected_{version}.json").exists():
            path = scratch.rename(FOLDER / f"version_{version}_{name.lower()}.json")
            expected.setdefault(version, {})[path.name] = results_of(suffice.load(path))
    scratch.unlink(missing_ok=True)
    for version, results in expected.items():
        (FOLDER / f"expected_{version}.json").write_text(json.dumps(results) + "\n")


if __name__ == "__main__":
    write_files()
