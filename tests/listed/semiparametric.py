import suffice

NUMERIC_ONLY = [suffice.Semiparametric(equation="phd"), suffice.EfficientScore(target="mean")]
ALL = [suffice.Semiparametric(), suffice.EfficientScore(), *NUMERIC_ONLY]
