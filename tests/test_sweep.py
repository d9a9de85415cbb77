"""The speed sweep leaves no public estimator or function out."""

import inspect
import re

import suffice
from sweep_cases import CASES

# The first only names converters, and the others cannot be fitted.
UNTIMED = {"register_onnx_converters", "StoredReduction", "StoredEncoding", "BaseReduction"}


def test_every_public_call_has_a_case():
    timed = {word for case in CASES for word in re.findall(r"\w+", case.name)}
    calls = {
        name
        for name in suffice.__all__
        if inspect.isfunction(each := getattr(suffice, name))
        or any(hasattr(each, method) for method in ("fit", "transform", "from_estimator"))
    }
    assert calls - timed == UNTIMED
