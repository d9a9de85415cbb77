"""A table with every kind of column that people have."""

import numpy as np
import pandas as pd


def raw_table(n=1500, seed=0):
    """The frame, and a y that depends on most of it."""
    rng = np.random.default_rng(seed)
    shop, grade = rng.integers(200, size=n), rng.integers(3, size=n)
    frame = pd.DataFrame(
        {
            "customer_id": rng.permutation(n) + 1000,
            "token": [f"t{k:x}" for k in rng.integers(2**60, size=n)],
            "age": rng.integers(18, 80, n),
            "income": rng.lognormal(10, 1, n),
            "debt": np.where(rng.random(n) < 0.1, np.nan, rng.normal(size=n)),
            "member": rng.random(n) < 0.3,
            "city": rng.choice(["Oslo", "Rome", "Köln", None], n, p=[0.5, 0.25, 0.2, 0.05]),
            "shop": [f"shop {k}" for k in shop],
            "grade": pd.Categorical.from_codes(grade, ["low", "mid", "high"], ordered=True),
            "day": pd.Timestamp("2021") + pd.to_timedelta(rng.integers(1000, size=n), "D"),
            "wait": pd.to_timedelta(rng.integers(3600, size=n), "s"),
        }
    )
    frame["city"] = frame.city.fillna(np.nan)
    y = frame.age / 20 + np.log(frame.income) + frame.debt.fillna(2) + (frame.city == "Rome")
    y += grade + np.random.default_rng(0).normal(size=200)[shop] + 0.3 * rng.normal(size=n)
    return frame, y.to_numpy()


def new_rows(n=200):
    """Other rows, among which are new levels and missing values in every column."""
    frame = raw_table(n, seed=1)[0].astype({"age": float, "member": object})
    frame.loc[::7, ["city", "shop"]] = "unseen"
    return frame.mask(np.random.default_rng(2).random(frame.shape) < 0.1)
