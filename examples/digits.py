"""Wide data: tell a handwritten 3 from an 8 by 2,144 pixels and products of pixels, from 357 rows.

Usage: python examples/digits.py [picture.png]

The data is Alpaydin and Kaynak's digits from the UCI repository, as bundled with scikit-learn.
"""

import sys

from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import suffice

digits = load_digits(as_frame=True)
rows = digits.target.isin([3, 8])
products = PolynomialFeatures(include_bias=False).set_output(transform="pandas")
X, y = products.fit_transform(digits.data[rows]), digits.target[rows]

sparse = suffice.SparseSIR().fit(X, y)
print(sparse.summary(), end="\n\n")

# Selection must happen inside the folds, or the accuracy is too high.
for steps in ([suffice.SparseSIR()], [suffice.Krylov()], [suffice.DCSIS(30), suffice.SIR()]):
    pipeline = make_pipeline(*steps, StandardScaler(), LogisticRegression())
    print(f"Accuracy after {steps}: {cross_val_score(pipeline, X, y).mean():.1%}")

path = sys.argv[1] if len(sys.argv) > 1 else "digits.png"
suffice.PathDisplay.from_estimator(sparse).figure_.savefig(path, dpi=150)
