"""Raw tables: the encoder beside scikit-learn, and the default models beside LightGBM.

    python bench/encoder.py batch|row|frame
    python bench/encoder.py accuracy TABLE.csv:RESPONSE ...

Times are the CPU time of one thread, so set OMP_NUM_THREADS=1.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import suffice


def mixed_table(n, p):
    """Half numbers, of which some are skewed or missing; half text of 2 to 12 levels."""
    rng, columns, y = np.random.default_rng(0), {}, np.zeros(n)
    for j in range(p // 2):
        x = rng.normal(size=n)
        y += x / (1 + j)
        x = np.exp(x) if j % 5 == 0 else x
        columns[f"number {j}"] = np.where(rng.random(n) < 0.05, np.nan, x) if j % 3 == 0 else x
    for j in range(p - p // 2):
        levels = pd.array([f"level {k}" for k in range(2 + j % 11)], "str")
        codes = rng.integers(len(levels), size=n)
        y += (codes == 0) / (1 + j)
        columns[f"text {j}"] = levels.take(codes)
    return pd.DataFrame(columns), y + rng.normal(size=n)


def peer(frame):
    numbers = [name for name in frame if frame[name].dtype.kind == "f"]
    return make_column_transformer(
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )


def seconds(call, repeats=1, rounds=1):
    """The least time of a call over some rounds."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        for _ in range(repeats):
            call()
        times.append((time.process_time() - start) / repeats)
    return min(times)


def batch(rows=1_000_000):
    frame, y = mixed_table(int(rows), 50)
    for encoder in (suffice.Encoder(), peer(frame)):
        fit = seconds(lambda encoder=encoder: encoder.fit_transform(frame, y), rounds=2)
        again = seconds(lambda encoder=encoder: encoder.transform(frame))
        width = len(encoder.get_feature_names_out())
        print(type(encoder).__name__, f"({width} columns)", end=": ")
        print(f"fit_transform {fit:.2f} s, transform {again:.2f} s")


def row():
    frame, y = mixed_table(3000, 70)
    record = frame[:1].to_dict("records")[0]
    with tempfile.TemporaryDirectory() as folder:
        suffice.save(suffice.ReducedRegressor().fit(frame, y), Path(folder, "model.json"))
        scorer = suffice.Scorer(Path(folder, "model.json"))
    pipeline, one = make_pipeline(peer(frame), Ridge()).fit(frame, y), frame[:1]
    for name, call, repeats in [
        ("Scorer, from a dict", lambda: scorer.predict(record), 5000),
        ("Scorer, from a frame", lambda: scorer.predict(one), 20),
        ("Pipeline, from a frame", lambda: pipeline.predict(one), 10),
    ]:
        print(f"{name}: {1e6 * seconds(call, repeats, 5):.1f} microseconds")


def frame():
    import polars as pl

    X = np.random.default_rng(0).normal(size=(200, 10))
    y, names = X[:, 0] + X[:, 1], list("abcdefghij")
    forms = {
        "array": (X, y),
        "pandas": (pd.DataFrame(X, columns=names), pd.Series(y)),
        "pandas, by column": (
            pd.concat([pd.Series(x) for x in X.T], axis=1, keys=names),
            pd.Series(y),
        ),
        "polars": (pl.DataFrame(X, names), pl.Series(y)),
    }
    for name, given in forms.items():
        taken = seconds(lambda given=given: suffice.SIR(1).fit(*given), 300, 5)
        print(f"SIR(1) on {name}: {1e3 * taken:.3f} ms")


def accuracy(*tables, splits=3):
    """The RMSE, or the root of the Brier score, on a quarter of the rows, over LightGBM's."""
    import lightgbm

    for table in tables:
        path, response = table.rsplit(":", 1)
        X = pd.read_csv(path, keep_default_na=False, na_values=["", "NA"])
        y = X.pop(response).to_numpy()
        text = {name: "category" for name in X if X[name].dtype.kind not in "fiub"}
        numeric, ratios = y.dtype.kind == "f", []
        truth = y if numeric else pd.get_dummies(y).to_numpy(float)
        for seed in range(splits):
            order = np.random.default_rng(seed).permutation(len(y))
            train, test = np.split(order, [3 * len(y) // 4])
            ours = suffice.ReducedRegressor() if numeric else suffice.ReducedClassifier()
            theirs = lightgbm.LGBMRegressor if numeric else lightgbm.LGBMClassifier
            losses = []
            for model, data in ((ours, X), (theirs(verbose=-1, n_jobs=1), X.astype(text))):
                model.fit(data.iloc[train], y[train])
                predicted = (model.predict if numeric else model.predict_proba)(data.iloc[test])
                losses.append(np.sqrt(np.square(predicted - truth[test]).sum() / len(test)))
            ratios.append(losses[0] / losses[1])
        print(Path(path).name, np.round(ratios, 3), flush=True)


if __name__ == "__main__":
    {each.__name__: each for each in (batch, row, frame, accuracy)}[sys.argv[1]](*sys.argv[2:])
