"""The encoding of categories."""

import re

import numpy as np

from suffice._data import cells
from suffice._data.columns import Column
from suffice._data.tables import category_input
from suffice.encoding._training import Plan, Training
from suffice.encoding.values import Value

# Text whose value depends on the country: 1,234 and 01/02/2024. Or a number with a unit.
_AMBIGUOUS = {
    "numbers": re.compile(r"\s*[-+(]?[$€£¥]?\s?-?\d{1,3}([.,' ]?\d{2,3})*([.,]\d+)?\s?[%$€)]?\s*"),
    "dates": re.compile(r"\s*\d{1,2}([-/.])(\d{1,2}|[A-Za-z]{3})\1(\d{2}|\d{4})([ T].*)?"),
}
_CONVERSIONS = {
    "numbers": "Remove any unit, and read it with pandas.read_csv's thousands= and decimal=",
    "dates": "Convert it with pandas.to_datetime and a format=",
}
_MOST_AMBIGUOUS = 50  # fewer distinct values than this serve well enough as levels


def merged_levels(column: Column) -> Column:
    """With empty text as missing, and one level for labels that read alike."""
    texts = cells.as_texts(column.labels)
    distinct = dict(zip(texts, column.labels, strict=True))
    distinct.pop("", None)
    if len(distinct) == len(texts):
        return column
    position = {text: k for k, text in enumerate(distinct)}
    codes = column.spread([position.get(text, -1) for text in texts], -1).astype(np.int32)
    return Column(column.kind, codes, list(distinct.values()))


def refuse_ambiguous_text(name: str, column: Column) -> None:
    """Raise if many distinct labels are numbers or dates that cannot be read without guessing."""
    if len(column.labels) < _MOST_AMBIGUOUS:
        return
    texts = [cells.as_text(label) for label in column.labels[:: 1 + len(column.labels) // 200]]
    for what, pattern in _AMBIGUOUS.items():
        found = [text for text in texts if pattern.fullmatch(text)]
        marked = [text for text in found if what == "dates" or re.search("[,%$€£¥]", text)]
        if marked and len(found) >= 0.9 * len(texts):
            row = column.first_row([cells.as_text(each) == marked[0] for each in column.labels])
            raise ValueError(
                f"X's column {name!r} holds {what} as text, such as {marked[0]!r} in row {row}, "
                f"which cannot be read without guessing. {_CONVERSIONS[what]}; or give it a "
                "categorical type if its values are labels."
            )


def is_identifier(column: Column, training: Training, least: float) -> bool:
    """Whether nearly every row has a label of its own, and no label is common."""
    sizes = column.counts(training.evidence)
    return bool(20 <= np.sum(sizes == 1) >= 0.9 * sizes.sum() and sizes.max() < least)


def plan_ordered(name: str, column: Column, training: Training, least: float) -> Plan:
    """Its position in the order."""
    raw, count = Value(category_input(name, column.labels)), len(column.labels)
    weights = column.counts(training.weights)
    mean = weights @ np.arange(count) / weights.sum()
    positions = np.r_[np.arange(count), mean, mean]  # then a new level, and a missing one
    code, codes = raw.fillna(count + 1), np.where(column.values < 0, count + 1, column.values)
    plan = Plan(raw, "ordered", {name: code.lookup(positions)[0]}, [f"{count} levels in order"], {})
    if (missing := training.count(column.values < 0)) >= least:
        plan.columns[f"{name} is missing"] = raw.isna()
        plan.notes.append(f"{missing:,.0f} missing flagged")
    return plan._replace(levels=(code, codes, count + 2)) if count > 2 else plan


def plan_category(name: str, column: Column, training: Training, least: float, most: int) -> Plan:
    """Indicators of its common levels, and of the others together."""
    count, sizes = len(column.labels), column.counts(training.evidence)
    # Two more codes follow the levels': a new level, and a missing one.
    codes = np.where(column.values < 0, count + 1, column.values)
    sizes = np.r_[sizes, 0, training.count(column.values < 0)]
    common = np.argsort(-sizes, kind="stable")[: min(most, int(np.sum(sizes >= least)))]
    if count > most and 2 * sizes[common].sum() < sizes.sum():  # only those that stand out
        common = common[sizes[common] >= sizes.sum() / most]
    # The commonest group is the baseline, and the last one pools the rest.
    group = np.full(count + 2, len(common))
    group[np.r_[common[:1], np.sort(common[1:])]] = np.arange(len(common))
    shares = np.bincount(group[codes], training.weights, len(common) + 1)
    rows = np.eye(len(common) + 1)[:, 1:]
    pooled = sizes[group == len(common)]
    if pooled.sum() < least:  # too few to learn from, so they get the average row
        rows = rows[:, :-1]
        rows[-1] = shares[1:-1] / max(shares[:-1].sum(), 1e-300)

    source = category_input(name, column.labels)
    raw, levels = Value(source), source.levels
    code = raw.fillna(count + 1)
    titles = [*(f"{name}={level}" for level in levels), "", f"{name} is missing"]
    names = [*(titles[k] for k in np.sort(common[1:])), f"{name} is rare"]
    indicators = dict(zip(names, code.lookup(group)[0].lookup(rows), strict=False))
    plan = Plan(raw, "category", indicators, [f"{count:,} levels"], {})
    if len(common) and indicators:
        plan.notes.append(f"indicators against {[*levels, '', 'missing'][common[0]]}")
    if rare := np.count_nonzero(pooled):
        plan.notes.append(f"{rare:,} rare pooled")
    if rare > 1 and pooled.sum() >= least:
        plan = plan._replace(levels=(code, codes, count + 2))
        if not training.supervised and count > most:
            plan.columns[f"{name}: log count"] = code.lookup(np.log(np.maximum(sizes, 1)))[0]
            plan.notes.append("log count")
    return plan
