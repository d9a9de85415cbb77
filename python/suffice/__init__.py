"""Sufficient dimension reduction: the few combinations of X that carry all it says about y."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from suffice._core import __version__ as __version__
from suffice._core import instruction_set as instruction_set

if sys.platform == "darwin":
    # Wheels each carry an OpenMP runtime, and LLVM's aborts on finding another, such as PyTorch's.
    # scikit-learn sets the same variable.
    os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "True")

if TYPE_CHECKING:
    from suffice import datasets as datasets
    from suffice._public import *  # noqa: F403
    from suffice.scorer import Scorer as Scorer


# Names load on first use, so that code which only scores rows never imports scikit-learn.
def __getattr__(name: str) -> Any:
    if name == "datasets":
        return import_module("suffice.datasets")
    if name == "Scorer":
        return import_module("suffice.scorer").Scorer
    if name == "__all__" or not name.startswith("_"):
        public = import_module("suffice._public")
        names = sorted(each for each in vars(public) if not each.startswith("_"))
        if name == "__all__":
            return globals().setdefault(name, names)
        if name in names:
            return globals().setdefault(name, getattr(public, name))
    raise AttributeError(f"module 'suffice' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__", "datasets", "instruction_set"]
