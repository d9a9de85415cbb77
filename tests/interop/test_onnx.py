"""ONNX export, checked in onnxruntime."""

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest
import skl2onnx
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from estimators import ALL, linear_sample, over

X, y = linear_sample()


def run(model, **inputs):
    onnx.checker.check_model(model, full_check=True)
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, inputs)[0]


@over(ALL)
@pytest.mark.parametrize(("dtype", "tolerance"), [("f4", 1e-6), ("f8", 1e-10)])
def test_alone_even_far_from_the_origin(make, dtype, tolerance):
    far = (X + 1e4).astype(dtype)
    fit = make().fit(far, y)
    scores = run(suffice.to_onnx(fit, dtype), X=far)
    assert scores.dtype == dtype
    np.testing.assert_allclose(scores, fit.transform(far), atol=tolerance)


@over(ALL)
def test_in_a_pipeline(make):
    pipeline = make_pipeline(StandardScaler(), make(), LinearRegression()).fit(X, y)
    predicted = run(suffice.to_onnx(pipeline), X=X.astype("f4"))
    np.testing.assert_allclose(predicted.ravel(), pipeline.predict(X), atol=1e-5)


def test_skl2onnx_itself_with_one_input_for_each_column():
    frame = pd.DataFrame(X, columns=list("abcde"), dtype="f4")
    fit = suffice.SAVE(2).fit(frame, y)
    suffice.register_onnx_converters()
    scores = run(skl2onnx.to_onnx(fit, frame[:1]), **{c: frame[[c]].to_numpy() for c in frame})
    np.testing.assert_allclose(scores, fit.transform(frame), atol=1e-6)
