"""Every public docstring lists its parameters, attributes and returns, and nothing else.

It needs the extra ``lint``. Run it with pytest, or as ``python tests/check_docstrings.py [FOLDER
...]``, which prints the faults file by file.
"""

import ast
import dataclasses
import inspect
import re
import sys
import warnings
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpydoc.docscrape import NumpyDocString
from numpydoc.validate import validate
from sklearn.base import BaseEstimator

import suffice
from estimators import linear_sample, response_for

# numpydoc's checks of content. Those of layout and punctuation are left out.
CHECKS = {"GL06", "GL07", "GL08", "PR01", "PR02", "PR03", "PR04", "PR07", "PR10"}
CHECKS |= {"RT01", "RT03", "YD01"}
PACKAGE = Path(suffice.__file__).parent


def is_ours(thing):
    module = getattr(thing, "__module__", None) or ""
    return module.startswith("suffice.") and module != "suffice._core"


def public_objects():
    """The public classes and functions, and the classes' methods and properties, each once."""
    found = {}
    for module in suffice, suffice.datasets:
        for name in module.__all__:
            thing = getattr(module, name)
            if not (is_ours(thing) and callable(thing)):
                continue
            found[f"{module.__name__}.{name}"] = thing
            for base in filter(is_ours, thing.__mro__ if inspect.isclass(thing) else []):
                for member in vars(base):
                    # scikit-learn generates set_fit_request and its like.
                    if not re.fullmatch(r"_.*|set_\w+_request", member) and is_member(base, member):
                        path = f"{base.__module__}.{base.__qualname__}.{member}"
                        found[path] = base
    return found


def is_member(cls, name):
    """Whether it is a method or a property that has a docstring of its own to check."""
    member = vars(cls)[name]
    if isinstance(member, property | cached_property):
        return not (name.endswith("_") or name in listed_attributes(cls))
    method = getattr(cls, name)
    if not inspect.isroutine(method) or inspect.isdatadescriptor(member):
        return False
    # An override with the same parameters inherits the docstring.
    inherited = (getattr(base, name, None) for base in cls.__mro__[1:])
    return method.__doc__ or not any(
        other and other.__doc__ and parameters_of(other) == parameters_of(method)
        for other in inherited
    )


def parameters_of(function):
    return list(inspect.signature(function).parameters)


def listed_attributes(cls):
    entries = NumpyDocString(inspect.getdoc(cls) or "")["Attributes"]
    return {name: entry for entry in entries for name in entry.name.split(", ")}


def fitted(kind):
    """An estimator of this class, fitted to a small sample that suits it."""
    X, y = linear_sample(120, 4)
    if kind is suffice.Formula:
        return kind("y ~ a + b", suffice.SIR(1)).fit(
            pd.DataFrame(X[:, :2], columns=["a", "b"]).assign(y=y)
        )
    estimator = kind()
    if kind is suffice.ReducedClassifier:
        y = y > 0
    elif kind is suffice.ReducedSurvival:
        y = response_for(suffice.Censored(), y)
    elif kind in (suffice.ResponseEnvelope, suffice.PartialEnvelope):
        y = np.c_[y, linear_sample(120, 2, seed=1)[0]]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return estimator.fit(np.exp(X) if kind is suffice.BoxCox else X, response_for(estimator, y))


def is_assigned_on_self(node):
    return isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"


def attributes_of(cls):
    """The names that the Attributes section must list, or None if no instance can be made."""
    if dataclasses.is_dataclass(cls):
        return {field.name for field in dataclasses.fields(cls)}
    if issubclass(cls, tuple):
        return set(cls._fields)
    if not issubclass(cls, BaseEstimator):
        source = "".join(map(inspect.getsource, filter(is_ours, cls.__mro__)))
        assigned = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Attribute))
        return {node.attr for node in assigned if is_assigned_on_self(node)}
    if cls in (suffice.BaseReduction, suffice.StoredReduction, suffice.StoredEncoding):
        return None
    fit = fitted(cls)
    names = [name for name in dir(fit) if name.endswith("_") and not name.startswith("_")]
    return {name for name in names if hasattr(fit, name)}


def attribute_faults(cls, parameters):
    present = attributes_of(cls)
    if present is None:
        return
    listed = listed_attributes(cls)
    if missing := sorted(n for n in present - {*listed, *parameters} if not n.startswith("_")):
        yield f"Attributes {missing} not documented"
    for name, entry in listed.items():
        text = " ".join(entry.desc)
        if not (entry.type and text):
            yield f'Attribute "{name}" needs a type and a description'
        # An attribute that the default fit lacks says when it exists: "Only if ...".
        if name not in present and not hasattr(cls, name):
            if not re.search(r"\bonly\b", text, re.I):
                yield f'Attribute "{name}" does not exist, or must say "Only if ..."'
            elif not any(name.rstrip("_") in text for text in SOURCES):
                yield f'Attribute "{name}" is set nowhere'


SOURCES = [re.sub(r'(?s)""".*?"""', "", path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")]


def faults(path, thing):
    """What is wrong with one docstring."""
    owner, _, name = path.rpartition(".")
    is_class = owner in ("suffice", "suffice.datasets") and inspect.isclass(thing)
    checks = set(CHECKS)
    if is_class and (dataclasses.is_dataclass(thing) or issubclass(thing, tuple | Exception)):
        checks.remove("PR01")  # a result's fields may stand under Attributes instead
    elif isinstance(vars(thing).get(name), property | cached_property):
        checks = {"GL08"}
    found = [text for code, text in validate(path)["errors"] if code in checks]
    if is_class:
        entries = NumpyDocString(inspect.getdoc(thing) or "")["Parameters"]
        found += attribute_faults(thing, [n for each in entries for n in each.name.split(", ")])
    return found


OBJECTS = public_objects()


@pytest.mark.parametrize("path", OBJECTS)
def test_docstring(path):
    assert not faults(path, OBJECTS[path])


if __name__ == "__main__":
    files = {
        path: Path(inspect.getfile(thing)).relative_to(PACKAGE) for path, thing in OBJECTS.items()
    }
    for path in sorted(files, key=files.get):
        if any(part in str(files[path]) for part in sys.argv[1:] or [""]):
            for fault in faults(path, OBJECTS[path]):
                print(f"{files[path]}: {path.removeprefix(OBJECTS[path].__module__)}: {fault}")
