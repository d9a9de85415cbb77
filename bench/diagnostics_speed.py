"""Times of the diagnostics, plots and formulas: python bench/diagnostics_speed.py [rows]."""

import io
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import suffice
from timing import best_time, milliseconds, print_header, print_machine, print_row


def drawn(kind, *data, **options):
    figure = kind.from_estimator(*data, **options).figure_
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


def jobs(n, p):
    data = suffice.datasets.make_dataset("rational", n, p, random_state=0)
    X, y = data.X, data.y
    sir, save, mave = (kind(2).fit(X, y) for kind in (suffice.SIR, suffice.SAVE, suffice.MAVE))
    frame = pd.DataFrame(X).add_prefix("x").assign(y=y, g=np.arange(n) % 5)
    formula = suffice.Formula("y ~ . - g - x0 + exp(x0) + C(g)", suffice.SIR(2))
    return {
        "NumPy's `X.T @ X`": lambda: X.T @ X,
        "`check_conditions`": lambda: suffice.check_conditions(sir, X),
        "`sufficiency_test`": lambda: suffice.sufficiency_test(sir, X, y),
        "`influential_cases`, SIR": lambda: suffice.influential_cases(sir, X, y),
        "`influential_cases`, SAVE": lambda: suffice.influential_cases(save, X, y),
        "`influential_cases`, MAVE": lambda: suffice.influential_cases(mave, X, y),
        "`slice_sensitivity`": lambda: suffice.slice_sensitivity(sir, X, y),
        "`Formula.fit`": lambda: formula.fit(frame),
        "Summary, 1 score": lambda: drawn(suffice.SummaryDisplay, sir, X, y, components=0),
        "Summary, 2 scores": lambda: drawn(suffice.SummaryDisplay, sir, X, y),
        "Summary, classes": lambda: drawn(suffice.SummaryDisplay, sir, X, y > 0),
        "Spectrum and ladle": lambda: drawn(suffice.SpectrumDisplay, sir, X, y),
        "Loadings with intervals": lambda: drawn(suffice.LoadingsDisplay, sir, X, y),
        "Scatterplot matrix": lambda: drawn(suffice.ScatterMatrixDisplay, sir, X, y),
    }


if __name__ == "__main__":
    plt.switch_backend("Agg")
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    print_machine()
    print_header("Milliseconds, d = 2", "1,000 x 10", f"{rows:,} x 20")
    few, many = jobs(1000, 10), jobs(rows, 20)
    for name in few:
        print_row(name, *(milliseconds(best_time(each[name], 0.3)[0]) for each in (few, many)))
