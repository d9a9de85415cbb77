"""Train in Python, for score.cpp to score in C++.

Usage: python examples/scoring/train.py FOLDER

The data is from Efron, Hastie, Johnstone and Tibshirani (2004), as bundled with scikit-learn.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.datasets import load_diabetes

import suffice

X, y = load_diabetes(return_X_y=True, scaled=False)
model = suffice.ReducedRegressor(suffice.MAVE()).fit(X[:-5], y[:-5])

folder = Path(sys.argv[1])
suffice.save(model, folder / "model.json")
# New rows, each followed by Python's prediction for it.
np.savetxt(folder / "rows.txt", np.c_[X[-5:], model.predict(X[-5:])])
