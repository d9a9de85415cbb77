"""The default call on spectra, genes and embeddings, beside each field's usual tool.

    python bench/fields.py spectra FILE:RESPONSE:ROWS_TO_FIT ...
    python bench/fields.py genes FILE:RESPONSE ...
    python bench/fields.py views FILE ...

A FILE for `views` is a CSV whose labels are the column y, or an NPZ of X, y, X_test and y_test.
"""

import sys
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import suffice
from timing import print_header, print_row


def read(path, response):
    frame = pd.read_csv(path)
    y = frame.pop(response).to_numpy()
    return Path(path).name.split(".")[0], frame.to_numpy(float), y


def spectra(specs):
    print_header("Data", "Our RMSE", "PLS, cross-validated", "Ridge")
    for path, response, count in (spec.split(":") for spec in specs):
        (name, X, y), n = read(path, response), int(count)
        pls = GridSearchCV(
            PLSRegression(), {"n_components": range(1, 21)}, scoring="neg_mean_squared_error"
        )
        models = suffice.ReducedRegressor(), pls, RidgeCV(np.logspace(-8, 4, 25))
        errors = [each.fit(X[:n], y[:n]).predict(X[n:]).ravel() - y[n:] for each in models]
        print_row(name, *(f"{np.sqrt(np.mean(each**2)):.3g}" for each in errors))


def genes(specs):
    print_header("Data", "Rows", "Our errors in five folds", "Logistic regression's")
    for spec in specs:
        name, X, y = read(*spec.split(":"))
        folds = StratifiedKFold(5, shuffle=True, random_state=0)
        models = suffice.ReducedClassifier(), make_pipeline(StandardScaler(), LogisticRegression())
        print_row(
            name, len(y), *((cross_val_predict(m, X, y, cv=folds) != y).sum() for m in models)
        )


def views(paths):
    print_header("Data", "Scores", "Accuracy of 15 neighbours", "CPU seconds")
    for path in map(Path, paths):
        if path.suffix == ".npz":
            X, y, new, truth = np.load(path).values()
        else:
            _, X, y = read(path, "y")
            train, test = np.split(np.random.default_rng(0).permutation(len(y)), [len(y) * 4 // 5])
            X, y, new, truth = X[train], y[train], X[test], y[test]
        for d in 2, 32:
            start = time.process_time()
            fit = suffice.AutoReduction(d).fit(X, y.astype(str))
            seconds = time.process_time() - start
            score = (
                KNeighborsClassifier(15).fit(fit.transform(X), y).score(fit.transform(new), truth)
            )
            print_row(path.name.split(".")[0], d, f"{score:.3f}", f"{seconds:.1f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    {"spectra": spectra, "genes": genes, "views": views}[sys.argv[1]](sys.argv[2:])
