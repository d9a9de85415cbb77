"""The names that ``suffice`` exports. Importing them imports scikit-learn."""

from suffice._base import NoDirectionWarning
from suffice._core import InsufficientDataError
from suffice.chi_square import weighted_chi2_sf
from suffice.dimension import (
    DimensionComparison,
    DimensionSelection,
    DimensionTest,
    dimension_test,
    rank_test,
    select_dimension,
)
from suffice.forward import (
    DMAVE,
    MAVE,
    OPG,
    AverageDerivative,
    KernelDiscriminant,
    KullbackLeibler,
    SemiparametricLeastSquares,
    SlicedRegression,
    StructureAdaptive,
)
from suffice.inference import (
    CoordinateTest,
    Elimination,
    Inference,
    backward_elimination,
    coordinate_test,
    infer,
)
from suffice.interop import StoredReduction, load, register_onnx_converters, save, to_onnx
from suffice.inverse import (
    OLS,
    PHD,
    SAVE,
    SIR,
    SIRII,
    CumulativeSlicing,
    DirectionalRegression,
    SIRAlpha,
)
from suffice.lars import LarsPath, lars_path
from suffice.prediction import ReducedClassifier, ReducedRegressor, Smoothed, smooth
from suffice.scorer import Scorer
from suffice.subspace import principal_angles, subspace_distance

__all__ = [
    "DMAVE",
    "MAVE",
    "OLS",
    "OPG",
    "PHD",
    "SAVE",
    "SIR",
    "SIRII",
    "AverageDerivative",
    "CoordinateTest",
    "CumulativeSlicing",
    "DimensionComparison",
    "DimensionSelection",
    "DimensionTest",
    "DirectionalRegression",
    "Elimination",
    "Inference",
    "InsufficientDataError",
    "KernelDiscriminant",
    "KullbackLeibler",
    "LarsPath",
    "NoDirectionWarning",
    "ReducedClassifier",
    "ReducedRegressor",
    "SIRAlpha",
    "Scorer",
    "SemiparametricLeastSquares",
    "SlicedRegression",
    "Smoothed",
    "StoredReduction",
    "StructureAdaptive",
    "backward_elimination",
    "coordinate_test",
    "dimension_test",
    "infer",
    "lars_path",
    "load",
    "principal_angles",
    "rank_test",
    "register_onnx_converters",
    "save",
    "select_dimension",
    "smooth",
    "subspace_distance",
    "to_onnx",
    "weighted_chi2_sf",
]
