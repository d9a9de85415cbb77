import suffice

#: Those that take sparse X and more columns than rows.
WIDE = [
    suffice.Krylov(),
    suffice.Krylov(seed="slices"),
    suffice.AlternatingInverseRegression(),
    suffice.SparseSIR(),
    suffice.SparseMAVE(),
]
#: Those that may select a redundant column in place of those it comes from.
SELECTING = [suffice.Sparse()]
ALL = [*WIDE, *SELECTING]
NUMERIC_ONLY = []
