"""The names that ``suffice`` exports: each family's ``__all__``. They import scikit-learn."""

# ruff: noqa: F403
from suffice._core import InsufficientDataError as InsufficientDataError
from suffice._runtime.warnings import DependentRowsWarning as DependentRowsWarning
from suffice._runtime.warnings import NoDirectionWarning as NoDirectionWarning
from suffice.auto import *
from suffice.chi_square import weighted_chi2_sf as weighted_chi2_sf
from suffice.diagnostics import *
from suffice.dimension import *
from suffice.encoding import *
from suffice.envelopes import *
from suffice.formula import *
from suffice.forward import *
from suffice.inference import *
from suffice.interop import *
from suffice.inverse import *
from suffice.lars import LarsPath as LarsPath
from suffice.lars import lars_path as lars_path
from suffice.network import *
from suffice.plots import *
from suffice.prediction import *
from suffice.reduction import *
from suffice.scorer import Scorer as Scorer
from suffice.semiparametric import *
from suffice.subspace import principal_angles as principal_angles
from suffice.subspace import subspace_distance as subspace_distance
from suffice.wide import *
