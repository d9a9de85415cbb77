"""The library's own estimator classes: the only ones that a model file can name."""

from typing import Any

from sklearn.base import BaseEstimator

import suffice


def estimator_classes() -> dict[str, Any]:
    """The public estimators, by name, but for those whose parameters are code."""
    public = {name: getattr(suffice, name) for name in suffice.__all__}
    return {
        name: kind
        for name, kind in public.items()
        if isinstance(kind, type)
        and issubclass(kind, BaseEstimator)
        and not hasattr(kind, "_unsaved")
    }
