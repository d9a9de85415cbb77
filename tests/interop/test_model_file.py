"""save and load."""

import json
import os
import struct
import subprocess
import sys
from dataclasses import is_dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError

import suffice
from estimators import ALL, MOMENT, assert_same_fit, linear_sample, over

X, y = linear_sample()
FRAME = pd.DataFrame(X, columns=["a", 'b"\n', "größe", "<d>", "\U0001f377"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "modèle.json"


def assert_identical(a, b):
    if isinstance(a, BaseEstimator):
        assert type(a) is type(b)
        assert vars(a).keys() - {"_stream", "_checksum"} <= vars(b).keys()
        for name, value in vars(b).items():
            assert_identical(vars(a)[name], value)
    elif is_dataclass(a):
        for name, value in vars(a).items():
            assert_identical(value, getattr(b, name))
    elif isinstance(a, suffice._core.TrainingRegion):
        assert a.__getstate__() == b.__getstate__()
    elif isinstance(a, np.ndarray):
        np.testing.assert_array_equal(a, b, strict=True)
    else:
        np.testing.assert_equal(a, b)


@over(ALL)
def test_every_reduction_comes_back_whole(make, path):
    fit = make().fit(FRAME, y).set_output(transform="pandas")
    suffice.save(fit, path)
    loaded = suffice.load(path)
    assert_identical(fit, loaded)
    assert str(loaded.summary()) == str(fit.summary())
    pd.testing.assert_frame_equal(loaded.transform(FRAME), fit.transform(FRAME), check_exact=True)
    np.testing.assert_array_equal(suffice.Scorer(path).transform(FRAME), fit.transform(FRAME))
    assert not any(repr(value) in path.read_text("utf-8") for value in X[:, 0].tolist())


@pytest.mark.parametrize(
    "response", [y, y[:, None], np.c_[y, X[:, 2] ** 2]], ids=["flat", "column", "two"]
)
def test_regressors(response, path):
    seed = np.random.RandomState(1)
    model = suffice.ReducedRegressor(suffice.MAVE(2), random_state=seed).fit(X, response)
    suffice.save(model, path)
    loaded = suffice.load(path)
    assert_identical(model.reduction_, loaded.reduction_)
    assert loaded.random_state.rand() == seed.rand()
    np.testing.assert_array_equal(loaded.predict(X), model.predict(X), strict=True)
    np.testing.assert_array_equal(loaded.predict_interval(X, 0.8), model.predict_interval(X, 0.8))


@pytest.mark.parametrize("labels", [["no", "sí"], [-3, 2**60], [False, True], [1.0, 2.0]], ids=str)
def test_classifiers_keep_the_type_of_their_labels(labels, path):
    model = suffice.ReducedClassifier(suffice.SIR(1)).fit(X, np.take(labels, y > 0))
    suffice.save(model, path)
    for loaded in (suffice.load(path), suffice.Scorer(path)):
        np.testing.assert_array_equal(loaded.predict(X), model.predict(X), strict=True)
        np.testing.assert_array_equal(loaded.predict_proba(X), model.predict_proba(X))


def test_estimators_with_more_than_a_reduction(path):
    positive, life = np.exp(X), np.c_[np.exp(y), X[:, 4] > -1]
    for fit, method in [
        (suffice.BoxCox().fit(positive), "transform"),
        (suffice.PFC(1).fit(positive, y), "predict"),
        (suffice.Censored(suffice.SAVE(1)).fit(positive, life), "transform"),
        (suffice.MultivariateOLS(1).fit(positive, life), "transform"),
    ]:
        suffice.save(fit, path)
        assert_identical(fit, loaded := suffice.load(path))
        np.testing.assert_array_equal(
            getattr(loaded, method)(positive), getattr(fit, method)(positive)
        )


def test_numbers_of_every_size_are_exact(path):
    fit = suffice.SIR(1).fit(X, y)
    bits = np.random.default_rng(0).integers(0, 2**64, 50_000, dtype=np.uint64).view(np.float64)
    fit.eigenvalues_ = np.r_[bits[np.isfinite(bits)], -0.0, 5e-324, 1e22]
    fit.slice_sizes_ = np.r_[fit.eigenvalues_, np.inf, -np.inf]
    suffice.save(fit, path)
    loaded = suffice.load(path)
    assert loaded.eigenvalues_.tobytes() == fit.eigenvalues_.tobytes()
    assert loaded.slice_sizes_.tobytes() == fit.slice_sizes_.tobytes()


@over(MOMENT)
@pytest.mark.parametrize("first", [2, 200])
def test_a_stream_resumes(make, first, path):
    stream = make().partial_fit(X[:first], y[:first])
    suffice.save(stream, path, streaming_state=True)
    resumed = suffice.load(path).partial_fit(X[first:], y[first:])
    assert_same_fit(resumed, stream.partial_fit(X[first:], y[first:]), 0)
    suffice.save(stream, path)
    with pytest.raises(ValueError, match="streaming_state=True"):
        suffice.load(path).partial_fit(X, y)


@over(ALL)
def test_a_file_holds_the_declared_attributes_and_no_others(make, path):
    fit = make().fit(X, y)
    fit.note_, fit._cache = "not part of the model", [1, 2]
    suffice.save(fit, path)
    stored = json.loads(path.read_text())["model"]["python"]["estimator"]["attributes"]
    assert not [name for name in stored if name.startswith("_") or name == "note_"]


def test_a_class_from_elsewhere_is_saved_as_its_directions(path):
    class Mine(suffice.SIR):
        pass

    for model in (Mine(1).fit(X, y), suffice.ReducedRegressor(Mine(1)).fit(X, y)):
        suffice.save(model, path)
        loaded = suffice.load(path)
        ours, theirs = (getattr(each, "reduction_", each) for each in (model, loaded))
        assert type(theirs) is suffice.StoredReduction
        assert "as given" not in str(theirs.summary())
        np.testing.assert_array_equal(theirs.transform(X), ours.transform(X))
        np.testing.assert_array_equal(suffice.Scorer(path).transform(X), ours.transform(X))


def as_doubles(node):
    """What a JSON library that has one type of number writes back."""
    if isinstance(node, dict):
        return {key: as_doubles(value) for key, value in node.items()}
    if isinstance(node, list):
        return list(map(as_doubles, node))
    if isinstance(node, int | float) and not isinstance(node, bool):
        return int(float(node)) if float(node).is_integer() and abs(node) < 1e21 else float(node)
    return node


@pytest.mark.parametrize("labels", [[1.0, 2.0], [-3, 2**60 + 1]], ids=str)
def test_a_file_survives_a_library_with_one_type_of_number(labels, path):
    reduction = suffice.Hybrid(1, alpha=1.0, random_state=2**60 + 1)
    model = suffice.ReducedClassifier(reduction).fit(X, np.take(labels, y > 0))
    suffice.save(model, path)
    path.write_text(json.dumps(as_doubles(json.loads(path.read_text()))))
    loaded = suffice.load(path)
    assert repr(loaded) == repr(model)
    assert_identical(model.reduction_, loaded.reduction_)
    for each in (loaded, suffice.Scorer(path)):
        np.testing.assert_array_equal(each.predict(X), model.predict(X), strict=True)


def test_a_refused_save_leaves_the_old_file(path):
    suffice.save(suffice.SIR(1).fit(X, y), path)
    before = path.read_bytes()
    broken = suffice.SIR(1).fit(X, y)
    broken.components_[0, 0] = np.nan
    for estimator, options, error, text in [
        (suffice.SIR(), {}, NotFittedError, "not fitted"),
        (broken, {}, ValueError, "NaN"),
        (suffice.ReducedRegressor(PCA(1)).fit(X, y), {}, TypeError, "cannot hold a PCA"),
        (suffice.MAVE(1).fit(X, y), {"streaming_state": True}, ValueError, "no streaming state"),
        (
            suffice.SIR(1).fit(X, y).set_params(n_slices=3),
            {"streaming_state": True},
            ValueError,
            "slicing",
        ),
    ]:
        with pytest.raises(error, match=text):
            suffice.save(estimator, path, **options)
    assert (path.read_bytes(), os.listdir(path.parent)) == (before, [path.name])


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX limits, modes and links")
def test_writes_are_atomic_and_keep_modes_and_links(path):
    import resource

    fit = suffice.SIR(1).fit(X, y)
    path.write_text("old")
    path.chmod(0o640)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # as if the disk filled up
    try:
        with pytest.raises(OSError, match="Cannot write"):
            suffice.save(fit, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_text(), os.listdir(path.parent)) == ("old", [path.name])
    link = path.with_name("link")
    link.symlink_to(path)
    suffice.save(fit, link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)
    assert_same_fit(suffice.load(path), fit, 0)


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(FileNotFoundError, match="nothing"):
        suffice.load(tmp_path / "nothing")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        suffice.save(suffice.SIR(1).fit(X, y), tmp_path / "nowhere" / "model.json")
    with pytest.raises(OSError, match="Cannot read"):
        suffice.Scorer(tmp_path)


@pytest.mark.parametrize("read", [suffice.load, suffice.Scorer])
def test_bad_files_are_named(read, path):
    suffice.save(suffice.SIR(1).fit(X, y), path)
    good = path.read_bytes()
    for content, text in [
        (good[:-40], "truncated"),
        (b"", "truncated"),
        (b"\x80\x04\xff" + good, "not a suffice model"),
        (b'{"format": "other"}', "not a suffice model"),
        (good.replace(b'"rank":5', b'"rank":4'), "altered"),
        (good.replace(b'"version":3', b'"version":99'), "version 99.*Upgrade"),
        (good.replace(b'"stream":null', b'"stream":' + b"[" * 10**6 + b"]" * 10**6), "nested"),
    ]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=text):
            read(path)
    os.truncate(path, 2**28 + 1)
    with pytest.raises(ValueError, match="limit of 256 MiB"):
        read(path)
    path.write_text(json.dumps(json.loads(good), indent=2), newline="\r\n")
    assert read(path).transform(X).shape == (300, 1)


def checksum(model):
    """As docs/model-file.md defines it."""

    def stream(value):
        if value is None or isinstance(value, bool):
            return {None: b"n", True: b"T", False: b"F"}[value]
        if isinstance(value, int | float):
            return b"f" + struct.pack("<d", value + 0.0)
        if isinstance(value, str):
            return b"s" + struct.pack("<Q", len(value.encode())) + value.encode()
        if isinstance(value, list):
            return b"a" + struct.pack("<Q", len(value)) + b"".join(map(stream, value))
        members = (stream(key) + stream(value[key]) for key in sorted(value))
        return b"o" + struct.pack("<Q", len(value)) + b"".join(members)

    state = 0xCBF29CE484222325
    for byte in stream(model):
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return f"{state:x}"


def places(node):
    for key in list(node if isinstance(node, dict) else range(min(len(node), 3))):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.filterwarnings("ignore")
def test_fuzzed_files_with_valid_checksums_load_or_are_refused(path):
    model = suffice.ReducedRegressor(suffice.SAVE(2, n_slices=2), n_folds=2).fit(
        np.c_[X, X[:, 0]][:40], y[:40]
    )
    suffice.save(model, path, streaming_state=True)
    good, rng, outcomes = path.read_text(), np.random.default_rng(0), set()
    odd = [
        None,
        True,
        -1,
        0,
        1,
        7,
        2**40,
        -(2**63),
        0.5,
        1e308,
        -1e308,
        "x",
        [],
        {},
        [[]],
        [0.0],
        {"a": 1},
    ]
    for _ in range(600):
        file = json.loads(good)
        choices = list(places(file["model"]))
        node, key = choices[rng.integers(len(choices))]
        node[key] = odd[rng.integers(len(odd))]
        if rng.random() < 0.1:
            del node[key]
        path.write_text(json.dumps(file | {"checksum": checksum(file["model"])}))
        try:
            suffice.Scorer(path).predict_interval(np.c_[X, y], 0.5)
            stream = getattr(getattr(suffice.load(path), "reduction_", None), "_stream", None)
            if isinstance(stream, suffice._core.MomentStream):
                stream.merged(stream.options, stream).result()
            outcomes.add("loaded")
        except ValueError as error:
            outcomes.add("altered" if "checksum" in str(error) else "refused")
    assert outcomes == {"loaded", "refused"}


def test_a_file_from_cpp_loads(path):
    model = suffice.ReducedRegressor(suffice.SIR(1)).fit(FRAME, y)
    suffice.save(model, path)
    file = json.loads(path.read_bytes())
    file["model"]["python"] = None
    path.write_text(json.dumps(file | {"checksum": checksum(file["model"])}))
    suffice.save(suffice.load(path), path)
    loaded = suffice.load(path)
    assert isinstance(loaded.reduction_, suffice.StoredReduction)
    np.testing.assert_array_equal(loaded.predict(FRAME), model.predict(FRAME))


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_junk_is_refused_in_memory_near_its_size(tmp_path):
    header = '{"format": "suffice-model", "version": 3, "checksum": "0", "model": '
    for k, item in enumerate(["{},", "[", '"",', "0,"]):
        (tmp_path / f"plain{k}").write_text("[" + item * (20_000_000 // len(item)))
        if item != "0,":  # a long list of numbers is what a real model holds
            (tmp_path / f"named{k}").write_text(header + "[" + item * (20_000_000 // len(item)))
    script = """
import pathlib, re, sys, pytest, suffice
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
readers, before = (suffice.Scorer, suffice.load), peak()
for path in pathlib.Path(sys.argv[1]).iterdir():
    for read in readers:
        with pytest.raises(ValueError, match="model file"):
            read(path)
print(peak() - before)
"""
    assert int(subprocess.check_output([sys.executable, "-c", script, tmp_path])) < 30_000_000
