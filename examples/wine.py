"""How many combinations of 13 chemical measurements tell three wine cultivars apart?

Usage: python examples/wine.py [picture.png]

The data is Forina's wine data from the UCI repository, as bundled with scikit-learn.
"""

import sys

from matplotlib.figure import Figure
from sklearn.datasets import load_wine

import suffice

wine = load_wine(as_frame=True)
cultivar = wine.target.map({0: "cultivar 1", 1: "cultivar 2", 2: "cultivar 3"})

sir = suffice.SIR().fit(wine.data, cultivar)
print(sir.summary())

scores = sir.transform(wine.data)
figure = Figure(figsize=(6, 4.5), layout="constrained")
axes = figure.subplots()
for name, marker in zip(cultivar.unique(), "os^", strict=True):
    axes.scatter(*scores[cultivar == name].T, label=name, marker=marker, s=22)
axes.set(
    xlabel="SIR direction 1", ylabel="SIR direction 2", title="178 wines: 13 columns reduced to 2"
)
axes.legend()
path = sys.argv[1] if len(sys.argv) > 1 else "wine.png"
figure.savefig(path, dpi=150)
print(f"\nSaved {path}")
