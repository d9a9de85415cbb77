"""Agreement with R's dr. reference/dr.R is the recipe."""

import json
from pathlib import Path

import numpy as np
import pytest

import suffice

FOLDER = Path(__file__).parents[1] / "reference"
CASES = json.loads((FOLDER / "dr.json").read_text())


@pytest.mark.parametrize(
    "case", CASES, ids=lambda c: f"{c['method']}-{c['response']}-{c['n_slices']}"
)
def test_matches_dr(case):
    table = np.loadtxt(FOLDER / "sample.csv", delimiter=",", skiprows=1)
    X, y = table[:, :6], table[:, 6 if case["response"] == "y" else 7]
    if case["method"].startswith("phd"):
        fit = suffice.PHD(3, residuals=case["method"] == "phdres").fit(X, y)
        eigenvalues = fit.eigenvalues_ * y.std()  # dr does not standardise y
    else:
        method = suffice.SIR if case["method"] == "sir" else suffice.SAVE
        fit = method(3, n_slices=case["n_slices"], slicing="dr").fit(X, y)
        eigenvalues = fit.eigenvalues_
        assert fit.slice_sizes_.tolist() == case["slice_sizes"]
    np.testing.assert_allclose(eigenvalues, case["eigenvalues"], atol=1e-10, rtol=0)
    for ours, theirs in zip(fit.components_, case["directions"], strict=True):
        np.testing.assert_allclose(ours * np.sign(ours @ theirs), theirs, atol=1e-10, rtol=0)
