"""Which attributes of a fitted estimator make up the core's Reduction."""

from typing import Any

#: Each with its name there, in the order of the fields.
REDUCTION_FIELDS = {
    "mean_": "mean",
    "components_": "components",
    "_reconstruction": "reconstruction",
    "scale_": "scale",
    "eigenvalues_": "eigenvalues",
    "dimension_": "dimension",
    "rank_": "rank",
}


def copy_reduction(source: Any, target: Any) -> None:
    """Give ``target`` the attributes that every fitted reduction has."""
    for name in (*REDUCTION_FIELDS, "n_components_", "_n_features_out"):
        setattr(target, name, getattr(source, name))
