"""The stubs of ``suffice._core`` describe the compiled module. Needs the extra ``lint``."""

import ast
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest
from mypy import stubtest

from suffice import _core

ROOT = Path(__file__).parents[1]
STUBS = sorted(ROOT.glob("python/suffice/_core/*.pyi"))
# What pybind11 does to every class and enumeration, and a stub need not repeat.
PYBIND11 = re.compile(
    r"metaclass differs"
    r"|__init__ is inconsistent, stub does not have \*+(kw)?args"
    r"|\.__pybind11_native_enum__ is not present in stub"
    r"|is read-only at runtime"
)


def test_stubtest(monkeypatch, capsys, tmp_path):
    # The stubs are a file for each binding file, but the compiled module is one.
    for stub in STUBS:
        part = ModuleType(f"suffice._core.{stub.stem}")
        part.__getattr__ = lambda name: getattr(_core, name)
        monkeypatch.setitem(sys.modules, part.__name__, part)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MYPYPATH", str(ROOT / "python"))
    options = ["suffice._core", "--concise", "--mypy-config-file", str(ROOT / "pyproject.toml")]
    stubtest.test_stubs(stubtest.parse_options(options))
    faults = [line for line in capsys.readouterr().out.splitlines() if not PYBIND11.search(line)]
    assert not faults, "\n".join(faults)


def functions(node, owner):
    """Each function and method that a stub declares, with its compiled counterpart."""
    for child in node.body:
        if isinstance(child, ast.ClassDef):
            yield from functions(child, getattr(owner, child.name))
        elif isinstance(child, ast.FunctionDef) and not child.decorator_list:
            yield child, getattr(owner, child.name)


def compiled_signatures(function):
    """The names of each overload's parameters, which pybind11 gives only in the docstring."""
    for text in re.findall(r"^(?:\d+\. )?\w+\((.*)\) -> ", function.__doc__, re.M):
        text = re.sub(r"<[^>]*>", "", text)  # an enumeration's default value
        yield re.findall(r"(?:^|, )(\w+): ", text)


def agree(declared, compiled):
    """pybind11 numbers the parameters of a function that is called only by position."""
    return declared in (None, compiled) or re.fullmatch(r"arg\d+", compiled)


@pytest.mark.parametrize("stub", STUBS, ids=lambda stub: stub.stem)
def test_parameters(stub):
    """stubtest cannot read the signature of a compiled function."""
    faults = []
    for declared, function in functions(ast.parse(stub.read_text("utf-8")), _core):
        arguments = declared.args
        names = [None] * len(arguments.posonlyargs)
        names += [each.arg for each in arguments.args + arguments.kwonlyargs]
        if not any(
            len(found) == len(names) and all(map(agree, names, found))
            for found in compiled_signatures(function)
        ):
            faults.append(f"{declared.name}: {names} is not {list(compiled_signatures(function))}")
    assert not faults, "\n".join(faults)
