"""Networks, searches, encoders and predictors on more rows than their sample."""

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import suffice

SAMPLE, ROWS, COLUMNS = 3200, 70_000, 12
RNG = np.random.default_rng(0)
X = RNG.normal(size=(ROWS, COLUMNS))
X[:, 3] += 0.7 * X[:, 0] ** 2  # so that E(x | scores) is not linear
BASIS = np.linalg.qr(RNG.normal(size=(COLUMNS, 2)))[0].T
U = X @ BASIS.T
SIGNAL = np.sin(U[:, 0]) + 0.5 * U[:, 0] * np.tanh(U[:, 1]) + 0.5 * U[:, 1]
NOISE = RNG.normal(size=ROWS)
LIFE, END = RNG.exponential(np.exp(-SIGNAL)), RNG.exponential(3, ROWS)
OUTCOMES = {
    "mean": SIGNAL + NOISE,
    "central": U[:, 0] + np.exp(0.5 * U[:, 1]) * NOISE,
    "counts": RNG.poisson(np.exp(np.tanh(SIGNAL))).astype(float),
    "labels": np.array(["a", "b", "c"])[
        np.argmax(np.c_[U, 0 * NOISE] + RNG.gumbel(size=(ROWS, 3)), 1)
    ],
    "columns": np.c_[np.sin(U[:, 0]) + NOISE, 100 * (U[:, 1] + NOISE[::-1])],
    "times": np.rec.fromarrays([LIFE <= END, np.minimum(LIFE, END)], names="event,time"),
}
EFFECTS = RNG.normal(size=2000)
CHUNKS = ((20_000, 0, 3, 25_000, 24_997), 5)


@pytest.fixture(autouse=True)
def small_samples():
    with dask.config.set({"suffice.sample_rows": SAMPLE, "scheduler": "synchronous"}):
        yield


def lazy(values):
    return da.from_array(values, chunks=CHUNKS, name=False)


def never_computed():
    return dask.config.set(scheduler=lambda *args, **kwargs: pytest.fail("computed"))


def raw_table(n, seed):
    """y and its mean. Most of the 2,000 shops have no more than one row in a sample."""
    rng = np.random.default_rng(seed)
    shop = (2000 * rng.random(n) ** 2).astype(int)
    frame = pd.DataFrame(rng.normal(size=(n, 3)), columns=list("abc"))
    frame["shop"], frame["size"] = [f"s{k}" for k in shop], rng.choice(["small", "large"], n)
    mean = np.sin(frame.a) + frame.b * (frame["size"] == "large") + EFFECTS[shop]
    frame.loc[shop == 3, "shop"] = None
    frame.loc[rng.random(n) < 0.05, "c"] = np.nan
    return frame, mean + 0.5 * rng.normal(size=n), mean


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_blocks_improve_the_network_on_its_sample(outcome):
    y = OUTCOMES[outcome]
    network = suffice.NetworkReduction(
        2, target=outcome if outcome in ("central", "counts") else "mean"
    )
    of_sample = suffice.subspace_distance(network.fit(X[:SAMPLE], y[:SAMPLE]), BASIS)
    order = np.argsort(y["time"] if outcome == "times" else y.reshape(ROWS, -1)[:, 0])
    scores = network.fit(lazy(X[order]), y[order]).transform(X)
    assert suffice.subspace_distance(network, BASIS) < of_sample / 2
    np.testing.assert_allclose(network.mean_, X.mean(axis=0), atol=1e-12)
    np.testing.assert_allclose(np.cov(scores.T), np.eye(2), atol=0.15)


def test_weights_and_groups_reach_the_blocks():
    y, weights = OUTCOMES["mean"].copy(), np.resize([0.0, 1.0, 2.5], ROWS)
    y[::3] = 5 * X[::3, 7]
    fit = suffice.NetworkReduction(2).fit(lazy(X), y, weights, np.arange(ROWS) // 2)
    assert suffice.subspace_distance(fit, BASIS) < 0.1


def test_a_sparse_fit_is_kept_where_the_blocks_would_add_only_noise():
    wide = np.random.default_rng(1).normal(size=(7000, 200))
    y = wide[:, 0] + wide[:, 0] * wide[:, 1] + 0.5 * NOISE[:7000]
    fit = suffice.NetworkReduction(2).fit(da.from_array(wide, (800, 200)), y)
    assert suffice.subspace_distance(fit, np.eye(2, 200)) < 0.1


@pytest.mark.parametrize("outcome", ["mean", "times"])
def test_the_search_improves_its_winner(outcome):
    auto = suffice.AutoReduction(2, target="mean").fit(lazy(X), OUTCOMES[outcome])
    assert suffice.subspace_distance(auto, BASIS) < 0.08
    np.testing.assert_array_equal(auto.components_, auto.best_estimator_.components_)


def test_the_encoder_learns_rare_levels_from_all_blocks_and_cross_fits_them():
    (frame, y, _), (new, _, mean) = raw_table(ROWS, 1), raw_table(5000, 2)
    table = dd.from_pandas(frame.assign(y=y), npartitions=5)
    encoder = suffice.Encoder()
    trained = encoder.fit_transform(table.drop(columns="y"), table.y).compute()

    def error(encoder, train, y):
        slopes = np.linalg.lstsq(np.c_[train, np.ones(len(y))], y)[0]
        return np.mean((encoder.transform(new) @ slopes[:-1] + slopes[-1] - mean) ** 2)

    few = suffice.Encoder()
    of_sample = error(few, few.fit_transform(frame[:SAMPLE], y[:SAMPLE]), y[:SAMPLE])
    assert error(encoder, trained, y) < 0.85 * of_sample
    seen = encoder.transform(table).compute()
    effect = "shop: effect on y"
    errors = [
        each[effect] - EFFECTS[frame.shop.fillna("s3").str[1:].astype(int)]
        for each in (trained, seen)
    ]
    assert errors[0].std() < 0.2
    leaks = [np.corrcoef(y - raw_table(ROWS, 1)[2], each)[0, 1] for each in errors]
    assert abs(leaks[0]) < 0.02 < 0.06 < leaks[1]


def test_a_regressor_on_a_raw_frame(tmp_path):
    (frame, y, _), (new, new_y, mean) = raw_table(ROWS, 1), raw_table(5000, 2)
    table = dd.from_pandas(frame.assign(y=y), npartitions=5)
    model = suffice.ReducedRegressor().fit(table.drop(columns="y"), table.y)
    of_sample = suffice.ReducedRegressor().fit(frame[:SAMPLE], y[:SAMPLE]).predict(new)
    expected = model.predict(new)
    assert np.mean((expected - mean) ** 2) < 0.8 * np.mean((of_sample - mean) ** 2)
    lower, upper = model.predict_interval(new)
    assert np.mean((lower < new_y) & (new_y < upper)) == pytest.approx(0.9, abs=0.03)

    blocks = dd.from_pandas(new, npartitions=3)
    with never_computed():
        results = [model.predict(blocks), *model.predict_interval(blocks), model.distance(blocks)]
        assigned = blocks.assign(prediction=results[0], far=model.out_of_range(blocks))
    for result, values in zip(results, [expected, lower, upper, model.distance(new)], strict=True):
        pd.testing.assert_series_equal(result.compute(), pd.Series(values), check_exact=True)
    np.testing.assert_array_equal(assigned.compute().far, model.out_of_range(new))
    suffice.save(model, tmp_path / "model")
    np.testing.assert_array_equal(suffice.Scorer(tmp_path / "model").predict(new), expected)


@pytest.mark.parametrize("reduction", [None, suffice.MAVE(2), suffice.OPG(2)], ids=repr)
def test_blocks_improve_a_regressor(reduction):
    y, model = OUTCOMES["mean"], suffice.ReducedRegressor(reduction)
    of_sample = np.mean((model.fit(X[:SAMPLE], y[:SAMPLE]).predict(X) - SIGNAL) ** 2)
    predictions = model.fit(lazy(X), y).predict(lazy(X))
    model.fit(X[:200], -y[:200])  # which must not reach the lazy result
    share = 0.9 if isinstance(reduction, suffice.OPG) else 0.4  # OPG improves only its link
    assert np.mean((predictions.compute() - SIGNAL) ** 2) < share * of_sample


def test_counts_with_offsets():
    logs, rate = np.random.default_rng(1).normal(size=ROWS), np.exp(np.tanh(SIGNAL))
    y, model = np.random.default_rng(2).poisson(rate * np.exp(logs)), suffice.ReducedRegressor()
    model.fit(X[:SAMPLE], y[:SAMPLE], offset=logs[:SAMPLE])
    of_sample = np.mean((model.predict(X) - rate) ** 2)
    model.fit(lazy(X), y, offset=da.from_array(logs, 7000))
    assert np.mean((model.predict(X) - rate) ** 2) < 0.5 * of_sample
    np.testing.assert_array_equal(model.predict(lazy(X), logs).compute(), model.predict(X, logs))


@pytest.mark.parametrize("reduction", [None, suffice.SIR(2)], ids=repr)
def test_a_classifier_knows_a_class_that_a_sample_would_miss(reduction):
    y = OUTCOMES["labels"].astype(object)
    y[[5, 40_000]] = "rare"
    model = suffice.ReducedClassifier(reduction).fit(lazy(X), y)
    assert model.classes_.tolist() == ["a", "b", "c", "rare"]
    truth = np.exp(np.c_[U, 0 * NOISE])
    probabilities = model.predict_proba(lazy(X)).compute()
    assert np.abs(probabilities[:, :3] - truth / truth.sum(axis=1)[:, None]).mean() < 0.02
    assert probabilities[:, 3].mean() < 1e-3
    np.testing.assert_array_equal(model.predict(lazy(X)).compute(), model.predict(X))


@pytest.mark.parametrize("reduction", [None, suffice.OLS()], ids=repr)
def test_class_weights_hold_on_blocks(reduction):
    y = U[:, 0] + np.random.default_rng(1).logistic(size=ROWS) > 3
    model = suffice.ReducedClassifier(reduction, class_weight="balanced").fit(lazy(X), y)
    shares = model.predict_proba(X)[:, 1]
    assert (shares[y].mean() + shares[~y].mean()) / 2 == pytest.approx(0.5, abs=0.03)


def test_survival():
    y, model = np.c_[np.minimum(LIFE, END), LIFE <= END], suffice.ReducedSurvival()
    of_sample = np.var(model.fit(X[:SAMPLE], y[:SAMPLE]).predict(X) - SIGNAL)
    assert np.var(model.fit(lazy(X), lazy(y)).predict(X) - SIGNAL) < 0.5 * of_sample
    curves = model.predict_survival_function(lazy(X), [0.5, 2])
    np.testing.assert_array_equal(curves.compute(), model.predict_survival_function(X, [0.5, 2]))
    assert model.score(lazy(X), lazy(y)) == model.score(X, y)


def test_a_missing_or_wild_value_that_a_sample_would_miss():
    spoiled = X.copy()
    spoiled[41_234, 2], spoiled[777, 5] = np.nan, 1e12
    model = suffice.ReducedRegressor().fit(lazy(spoiled), OUTCOMES["mean"])
    assert np.mean((model.predict(spoiled) - SIGNAL) ** 2) < 0.03
    network = suffice.NetworkReduction()
    with pytest.raises(ValueError, match=r"block 3: X contains NaN.*column 2"):
        network.fit(lazy(spoiled), OUTCOMES["mean"])
    assert not hasattr(network, "components_")


@pytest.mark.parametrize(
    "estimator", [suffice.ReducedRegressor(), suffice.AutoReduction(), suffice.Encoder()], ids=repr
)
def test_few_rows_give_the_fit_in_memory(estimator):
    frame, y, _ = raw_table(150, 1)
    method = "predict" if hasattr(estimator, "predict") else "transform"
    expected = getattr(estimator.fit(frame, y), method)(frame)
    blocks = dd.from_pandas(frame, npartitions=4)
    np.testing.assert_array_equal(getattr(estimator.fit(blocks, y), method)(blocks), expected)


@pytest.fixture
def table():
    """With an empty partition, and a category whose levels differ between partitions."""
    frame, y, _ = raw_table(9000, 1)
    frame = frame.assign(y=y, twice=2 * y + frame.a, pair=np.arange(9000) // 2, logs=frame.b / 4)
    blocks = dd.from_pandas(frame.assign(label=np.where(y > 0, "high", "low")), npartitions=6)
    blocks = blocks[(blocks.pair < 750) | (blocks.pair >= 1500)]
    return blocks.astype({"shop": "category", "label": "category"})


def test_frames_with_groups_categories_and_several_targets(table):
    X, quick = table[["a", "b", "c", "shop"]], {"link": "linear"}
    rows = X.compute()
    model = suffice.ReducedClassifier(suffice.SIR(1), **quick).fit(
        X, table.label, groups=table.pair
    )
    expected = pd.DataFrame(model.predict_proba(rows), rows.index, ["high", "low"])
    pd.testing.assert_frame_equal(model.predict_proba(X).compute(), expected)
    assert model.score(X, table.label) == model.score(rows, table.label.compute()) > 0.7

    model = suffice.ReducedRegressor(suffice.MAVE(2), **quick).fit(X, table[["y", "twice"]])
    results = model.predict(X), *model.predict_interval(X)
    for lazily, values in zip(
        results, (model.predict(rows), *model.predict_interval(rows)), strict=True
    ):
        pd.testing.assert_frame_equal(lazily.compute(), pd.DataFrame(values, rows.index))


def test_frames_with_offsets_and_a_foreign_reduction(table):
    X, counts = table[["a", "b"]], table.y.abs().round()
    model = suffice.ReducedRegressor(PCA(2), link="linear").fit(X, counts, offset=table.logs)
    logs = table.logs.compute().to_numpy()
    for offset in (table.logs, logs):
        np.testing.assert_allclose(
            model.predict(X, offset).compute(), model.predict(X.compute(), logs)
        )
    with pytest.raises(ValueError, match="7500 rows but offset has 7499"):
        model.predict(X, logs[1:])
