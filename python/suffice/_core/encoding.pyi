from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suffice._data.inputs import Array

class Encoder:
    parts: tuple[list[Any], list[Any], list[int], list[str]]
    inputs: list[Any]
    names: list[str]
    def __init__(self, parts: tuple[Any, Any, Any, Any]) -> None: ...
    def uses(self, input: int, /) -> bool: ...
    def transform(self, table: list[Any], /) -> Array: ...

def parse_numbers(texts: Sequence[str], /) -> tuple[Array, NDArray[np.bool_]]: ...
def parse_times(texts: Sequence[str], /) -> tuple[Array, NDArray[np.bool_]]: ...
