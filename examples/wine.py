"""How many combinations of 13 chemical measurements tell three wine cultivars apart?

Usage: python examples/wine.py [picture.png]

The data is Forina's wine data from the UCI repository, as bundled with scikit-learn.
"""

import sys

from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice

wine = load_wine(as_frame=True)
X, cultivar = wine.data, wine.target.map({0: "cultivar 1", 1: "cultivar 2", 2: "cultivar 3"})

sir = suffice.SIR().fit(X, cultivar)
print(sir.summary(), end="\n\n")

# In a pipeline, each fold finds its own directions.
for reduction in (suffice.SIR(), PCA(2)):
    pipeline = make_pipeline(StandardScaler(), reduction, StandardScaler(), KNeighborsClassifier())
    print(f"Accuracy after {reduction}: {cross_val_score(pipeline, X, cultivar).mean():.1%}")

path = sys.argv[1] if len(sys.argv) > 1 else "wine.png"
suffice.SummaryDisplay.from_estimator(sir, X, cultivar).figure_.savefig(path, dpi=150)
print(f"Saved {path}")
