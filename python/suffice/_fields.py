"""Which attributes of a fitted estimator make up the core's Reduction."""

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
