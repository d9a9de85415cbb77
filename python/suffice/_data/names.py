"""Checks of new columns against those to which an estimator was fitted."""

from typing import Any

from suffice._data.frames import Frame
from suffice._runtime.warnings import warn

_LISTED = 10


def are_numbers(names: Any) -> bool:
    """Whether all these names are numbers, such as wavelengths."""
    return all(name.lstrip("-").replace(".", "", 1).isdigit() for name in names)


def check_count(estimator: Any, count: int) -> None:
    """Raise unless it was fitted to this many columns."""
    if count != (fitted := getattr(estimator, "n_features_in_", count)):
        raise ValueError(
            f"X has {count} features, but {type(estimator).__name__} is expecting {fitted} "
            "features as input."
        )


def check_names(estimator: Any, frame: Frame) -> None:
    """Raise if the names differ, and warn if only one side has any, in scikit-learn's words."""
    given, kind = frame.names, type(estimator).__name__
    if hasattr(estimator, "feature_names_in_"):
        fitted = estimator.feature_names_in_.tolist()
        if not frame.named and set(fitted) != set(given):
            if not are_numbers(fitted):
                warn(
                    f"X does not have valid feature names, but {kind} was fitted with feature names"
                )
            return
    else:
        fitted = [str(j) for j in range(len(given))]
        if set(fitted) != set(given):
            if not are_numbers(given):
                warn(f"X has feature names, but {kind} was fitted without feature names")
            return
    if fitted == given:
        return
    pairs = zip(fitted, given, strict=False)
    faults = {
        "Feature names unseen at fit time:": sorted(set(given) - set(fitted)),
        "Feature names seen at fit time, yet now missing:": sorted(set(fitted) - set(given)),
    }
    if not any(faults.values()):
        moved = [f"{now} is where {then} was" for then, now in pairs if then != now]
        faults = {"Feature names must be in the same order as they were in fit.": moved}
    lines = ["The feature names should match those that were passed during fit."]
    for heading, names in faults.items():
        listed = names if len(names) <= _LISTED else [*names[:_LISTED], "..."]
        lines += [heading, *(f"- {name}" for name in listed)] if names else []
    raise ValueError("\n".join(lines) + "\n")
