"""A regression analysis: which combination of ten measurements predicts the course of diabetes?

Usage: python examples/diabetes.py [picture.png]

The data is from Efron, Hastie, Johnstone and Tibshirani (2004), as bundled with scikit-learn.
"""

import sys

import matplotlib.pyplot as plt
from sklearn.datasets import load_diabetes
from sklearn.model_selection import train_test_split

import suffice

frame = load_diabetes(as_frame=True, scaled=False).frame
formula = "target ~ age + C(sex) + log(bmi) + bp + s2 + s3 + s5 + s6"

# The method and the dimension, with the evidence for them.
fit = suffice.Formula(formula, suffice.AutoReduction()).fit(frame)
print(fit.summary(), end="\n\n")

# Does the score leave anything out, and does the fit hang on a few patients?
print(suffice.sufficiency_test(fit, frame), end="\n\n")
print(suffice.influential_cases(fit, frame), end="\n\n")

# Each term's effect on the score, relative to that of log(bmi).
print(suffice.infer(fit, frame, pivots=["log(bmi)"]), end="\n\n")

known, new = train_test_split(frame, test_size=100, random_state=0)
model = suffice.Formula(formula, suffice.ReducedRegressor(fit.best_estimator_)).fit(known)
lower, upper = model.predict_interval(new, level=0.9)
covered = new["target"].between(lower, upper).sum()
print(f"90% intervals cover {covered} of 100 new patients")

figure, axes = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
suffice.SummaryDisplay.from_estimator(fit, frame, ax=axes[0])
suffice.LoadingsDisplay.from_estimator(fit, frame, ax=axes[1])
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "diabetes.png", dpi=150)
