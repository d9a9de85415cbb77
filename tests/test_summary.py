"""summary() in a terminal and in a notebook."""

from xml.etree import ElementTree

import pandas as pd

import suffice
from estimators import ALL, linear_sample, over


@over(ALL)
def test_names_stay_text(make):
    X, y = linear_sample()
    names = ["<script>alert(1)</script>", "$x_1$", "a & b", "line\nbreak\x1b[31m", "größe"]
    report = make().fit(pd.DataFrame(X, columns=names), y).summary()
    page = ElementTree.fromstring(report._repr_html_().replace("<br>", "<br/>"))
    assert page.find(".//script") is None
    assert {*names[:3], names[4]} <= {"".join(cell.itertext()) for cell in page.iter("td")}
    assert all(text.count("$") < 2 for text in page.itertext())
    assert r"line\nbreak\x1b[31m" in str(report)


def test_wide_fits_show_their_largest_loadings():
    X, y = linear_sample(3000, 200)
    text = str(suffice.SIR(1).fit(X[:, ::-1], y).summary())
    assert len(text.splitlines()) < 75
    for part in ("Rows: 3,000", "Dimension: 1 (as given)", "25 largest of 200", "x198", "x199"):
        assert part in text
