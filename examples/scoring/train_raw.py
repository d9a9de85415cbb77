"""Train on a raw frame in Python, for score_raw.cpp to score raw rows in C++.

Usage: python examples/scoring/train_raw.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import suffice

rng = np.random.default_rng(0)
homes = pd.DataFrame(
    {
        "area": rng.lognormal(4.5, 0.4, 1000),
        "town": rng.choice(["Oslo", "Bergen", "Tromsø"], 1000),
        "garden": rng.random(1000) < 0.4,
        "sold": pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(1000, size=1000), "D"),
    }
)
price = np.log(homes.area) + 0.4 * (homes.town == "Oslo") + 0.1 * homes.garden
price += 0.05 * (homes.sold.dt.year - 2021) + 0.1 * rng.normal(size=1000)
homes.loc[::20, "area"] = np.nan

model = suffice.ReducedRegressor().fit(homes, price)

folder = Path(sys.argv[1])
suffice.save(model, folder / "homes.json")
# New rows, one with a new town and one with no area, each followed by Python's prediction for it.
new = homes[1:5].assign(town=["Oslo", "Bodø", "Bergen", "Tromsø"], area=[80, 120, np.nan, 55.5])
new.assign(price=model.predict(new)).to_csv(folder / "homes.csv", index=False, header=False)
