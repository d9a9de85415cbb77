"""Includes and imports point only downwards."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
CPP_LAYERS = ["suffice", "base", "simd", "linalg", "validation", "engines", "methods", "scoring"]
PYTHON_LAYERS = [
    "_core __version__",
    "_runtime",
    "_data chi_square datasets",
    "validation lars",
    "encoding scorer",
    "reduction",
    "inverse forward semiparametric wide envelopes network",
    "auto",
    "prediction",
    "formula",
    "context subspace",
    "dimension inference diagnostics",
    "plots",
    "interop",
    "_public __init__ __main__",
]


def test_cpp_includes():
    for path in (ROOT / "cpp").rglob("*.?pp"):
        layer = CPP_LAYERS.index(path.relative_to(ROOT).parts[2])
        for folder in re.findall(r'#include "(\w+)/', path.read_text()):
            assert CPP_LAYERS.index(folder) <= layer, f"{path} includes {folder}"
        assert "pybind11" not in path.read_text()


def test_bindings_include_only_public_headers():
    """So whatever Python can do with the core, a C++ caller can too."""
    folder = ROOT / "python/bindings"
    for path in folder.glob("*.?pp"):
        for header in re.findall(r'#include "([^"]+)"', path.read_text()):
            assert (ROOT / "cpp/include" / header).exists() or (folder / header).exists(), path
        assert "<Eigen/" not in path.read_text(), path


def test_one_header_includes_the_whole_interface():
    reached, folder = ["suffice.hpp"], ROOT / "cpp/include/suffice"
    for name in reached:
        included = re.findall(r'#include "suffice/(.+)"', (folder / name).read_text())
        reached += set(included) - set(reached)
    assert set(reached) == {path.name for path in folder.iterdir()}


def test_public_headers_and_kernels_are_free_of_eigen():
    for path in [*(ROOT / "cpp/include").rglob("*.hpp"), *(ROOT / "cpp/src/simd").iterdir()]:
        assert "<Eigen/" not in path.read_text(), path


def test_no_cpp_name_is_defined_twice():
    """The linker would silently give one class the other's destructor, or pick either function."""
    types, functions = defaultdict(list), defaultdict(list)
    for path in (ROOT / "cpp").rglob("*.?pp"):
        text = re.sub(r"namespace \{.*?\}  // namespace\n", "", path.read_text(), flags=re.S)
        space = "simd::" * ("namespace suffice::simd" in text)
        for name in re.findall(r"^(?:struct|class|enum class) (\w+)(?: [^;\n]*)? \{", text, re.M):
            types[space + name].append(path.name)
        for name, given in re.findall(r"^\w[^\n(=;]* (\w+)\(([^;{}]*)\) \{", text, re.M):
            functions[space + name, re.sub(r" \w+(?=,|$)|\s", "", given)].append(path.name)
    assert len(types) > 100 < len(functions)
    assert {name: paths for name, paths in (types | functions).items() if len(paths) > 1} == {}


def file_local_names(text):
    """The types, functions and constants that a C++ file declares in unnamed namespaces."""
    for block in re.findall(r"^namespace \{\n(.*?)^\}  // namespace$", text, re.M | re.S):
        block = re.sub(r"//.*", "", block)
        yield from re.findall(r"^(?:class|struct|enum class|using) (\w+)\b(?!:)", block, re.M)
        yield from re.findall(r"^(?!template|using)\w[^=(;{\n]*[ &*](\w+)\(", block, re.M)
        for constants in re.findall(r"^const(?:expr)? [^(;{]*=[^;{]*", block, re.M):
            yield from re.findall(r"(\w+)(?:\[\w*\])? =\s", constants)


def test_file_local_names_are_unique_in_a_unit():
    """A folder compiles as one unit, alone or with others, where names would clash or overload."""
    shared = re.findall(r"^cpp.*", (ROOT / "cpp/units.txt").read_text(), re.M)
    unit_of = {ROOT / folder: line for line in shared for folder in line.split()}
    assert all(folder.is_dir() for folder in unit_of)
    files = defaultdict(set)
    for tree in ("cpp/src", "python/bindings", "tests/cpp"):
        for path in (ROOT / tree).rglob("*.cpp"):
            if path.parent.name != "simd":
                for name in file_local_names(path.read_text()):
                    files[unit_of.get(path.parent, path.parent), name].add(path)
    assert len(files) > 500
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}


def test_python_imports():
    package = ROOT / "python/suffice"
    layer_of = {name: k for k, layer in enumerate(PYTHON_LAYERS) for name in layer.split()}
    beside = defaultdict(set)
    for path in package.rglob("*.py"):
        own = Path(path.relative_to(package).parts[0]).stem
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "suffice":
                for name in node.module.split(".")[1:2] or [each.name for each in node.names]:
                    assert layer_of[name] <= layer_of[own], f"{path} imports {name}"
                    beside[own] |= {name} - {own}
    TopologicalSorter(beside).prepare()  # no cycle within a layer
