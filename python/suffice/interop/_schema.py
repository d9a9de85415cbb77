"""What a model file may hold: the library's own classes, each with its declared attributes."""

from typing import Any

import suffice
from suffice._data.estimator import Estimator
from suffice.auto import Comparison
from suffice.formula.design import Design

#: The dataclasses that may be the value of an attribute.
RECORDS: dict[str, Any] = {kind.__name__: kind for kind in (Comparison, Design)}
#: Any estimator may have these, but needs none.
COLUMNS = ("n_features_in_", "feature_names_in_", "class_codes_")


def estimator_classes() -> dict[str, Any]:
    """The public estimators, by name."""
    public = {name: getattr(suffice, name) for name in suffice.__all__}
    return {
        name: kind
        for name, kind in public.items()
        if isinstance(kind, type) and issubclass(kind, Estimator) and name != "BaseReduction"
    }


def declared(kind: type) -> list[str]:
    """The fitted attributes that a class and its bases declare."""
    names = (name for base in reversed(kind.__mro__) for name in vars(base).get("_saved", ()))
    return list(dict.fromkeys(names))
