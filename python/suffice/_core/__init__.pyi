# The other files here each declare the binding file of their name.
# ruff: noqa: F403

from enum import Enum

from suffice._core.encoding import *
from suffice._core.envelopes import *
from suffice._core.forward import *
from suffice._core.inference import *
from suffice._core.model import *
from suffice._core.moment_methods import *
from suffice._core.network import *
from suffice._core.prediction import *
from suffice._core.row_methods import *
from suffice._core.semiparametric import *
from suffice._core.streams import *
from suffice._core.validation import *
from suffice._core.wide import *
from suffice._data.inputs import Array, Rows, View

__version__: str
AUTOMATIC: int

class InsufficientDataError(ValueError): ...

def instruction_set() -> str: ...

class Reduction:
    mean: Array
    scale: Array
    components: Array
    score_scale: Array
    reconstruction: Array
    eigenvalues: Array
    dimension: int
    rank: int
    converged: bool
    iterations: int

class Distance(Enum):
    frobenius = 0
    spectral = 1
    trace = 2
    vector = 3
    angle = 4

def principal_angles(a: View, b: View) -> Array: ...
def subspace_distance(a: View, b: View, distance: Distance) -> float: ...
def check_rows(rows: Rows) -> None: ...
def require_finite(x: View, name: str, /) -> None: ...
def require_memory(doubles: float, job: str, /) -> None: ...
def transform(x: View, mean: Array, components: Array) -> Array: ...
