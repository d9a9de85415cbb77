"""The scorer against NumPy, scikit-learn and onnxruntime: python bench/scoring.py"""

import importlib.util
import tempfile
import timeit
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingRegressor

import suffice
from suffice.datasets import make_dataset
from timing import best_time, milliseconds, print_header, print_machine, print_row


def scorer_of(model):
    with tempfile.TemporaryDirectory() as folder:
        suffice.save(model, Path(folder) / "model.json")
        return suffice.Scorer(Path(folder) / "model.json")


def transforms():
    data = make_dataset("rational", 1_000_000, 50, random_state=0)
    X, sir = data.X, suffice.SIR(3).fit(data.X, data.y)
    scorer, pca = scorer_of(sir), PCA(3).fit(X[:10_000])
    single, columns, out = X.astype(np.float32), np.asfortranarray(X), np.empty((len(X), 3))
    calls = {
        "Scorer.transform": lambda: scorer.transform(X),
        "with out=": lambda: scorer.transform(X, out),
        "of float32": lambda: scorer.transform(single),
        "of Fortran order": lambda: scorer.transform(columns),
        "SIR.transform": lambda: sir.transform(X),
        "X @ v, one vector": lambda: X @ sir.components_[0],
        "PCA.transform": lambda: pca.transform(X),
    }
    times = {name: best_time(call)[0] for name, call in calls.items()}
    print_header("1,000,000 x 50, d = 3", "ms", "/ Scorer")
    for name, seconds in times.items():
        print_row(name, milliseconds(seconds), f"{seconds / times['Scorer.transform']:.2f}")

    row = X[:1]
    calls = {
        "Scorer.transform": lambda: scorer.transform(row),
        "PCA.transform": lambda: pca.transform(row),
    }
    if importlib.util.find_spec("onnxruntime") and importlib.util.find_spec("skl2onnx"):
        import onnxruntime

        session = onnxruntime.InferenceSession(suffice.to_onnx(sir, row.dtype).SerializeToString())
        calls["onnxruntime"] = lambda: session.run(None, {"X": row})
    else:
        print("onnxruntime or skl2onnx is not installed, so it is skipped.")
    times = {
        name: min(timeit.repeat(call, number=2000, repeat=9)) / 2000 for name, call in calls.items()
    }
    print_header("One row, p = 50, d = 3", "microseconds", "/ Scorer")
    for name, seconds in times.items():
        print_row(name, f"{1e6 * seconds:.2f}", f"{seconds / times['Scorer.transform']:.1f}")


def predictions():
    test = make_dataset("rational", 500_000, 10, random_state=1)
    print_header("Training rows", "Scorer, ms", "RMSE", "boosting, ms", "its RMSE", "speed-up")
    for n in (1000, 30_000, 1_000_000):
        data = make_dataset("rational", n, 10, random_state=0)
        ours = suffice.ReducedRegressor(suffice.MAVE(2), n_folds=None).fit(data.X, data.y)
        models = scorer_of(ours), HistGradientBoostingRegressor(random_state=0).fit(data.X, data.y)
        results = [best_time(lambda model=model: model.predict(test.X)) for model in models]
        cells = [
            (milliseconds(t), f"{np.sqrt(np.mean((y - test.y) ** 2)):.3f}") for t, y in results
        ]
        print_row(f"{n:,}", *cells[0], *cells[1], f"{results[1][0] / results[0][0]:.1f}")


if __name__ == "__main__":
    print_machine()
    transforms()
    predictions()
