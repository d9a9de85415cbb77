"""Where principal component regression loses the signal.

Usage: python examples/pcr.py [picture.png]

In these simulated spectra, four broad drifts make up nearly all the variance, and y depends on the
height of one narrow peak.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA

import suffice

rng = np.random.default_rng(0)
wavelength = np.linspace(0, 1, 30)
drifts = rng.normal(0, 5, (1000, 4)) @ np.cos(np.pi * np.outer(range(4), wavelength))
height = rng.normal(size=1000)
peak = np.exp(-(((wavelength - 0.6) / 0.05) ** 2))
X = drifts + np.outer(height, peak) + rng.normal(0, 0.1, drifts.shape)
y = np.tanh(height) + rng.normal(0, 0.1, 1000)

reductions = {"PCA(3)": PCA(3), "PLS(1)": PLSRegression(1), "SIR(1)": suffice.SIR(1)}
result = suffice.compare(reductions, X, y, target="mean")
print(result, f"Best: {result.best}", sep="\n\n")

figure, axes = plt.subplots(1, 3, figsize=(11, 3.5), layout="constrained", sharey=True)
for ax, (name, reduction) in zip(axes, reductions.items(), strict=True):
    suffice.SummaryDisplay.from_estimator(reduction, X, y, components=0, ax=ax)
    ax.set_title(name)
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "pcr.png", dpi=150)
