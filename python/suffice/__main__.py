"""Where a C++ project finds the library that came with this package."""

import argparse
from pathlib import Path

from suffice import __version__, _core

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m suffice", description=__doc__)
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument("--cmake-dir", action="store_true", help="print the value for suffice_DIR")
    wanted.add_argument("--version", action="version", version=__version__)
    parser.parse_args()
    print(Path(_core.__file__).parent / "lib" / "cmake" / "suffice")
