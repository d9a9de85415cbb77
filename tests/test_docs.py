"""The code in the docstrings, the manual and the examples runs."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import suffice

ROOT = Path(__file__).parents[1]
MODULES = [module.name for module in pkgutil.walk_packages(suffice.__path__, "suffice.")]
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```python" in page.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples(name):
    assert doctest.testmod(importlib.import_module(name)).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    exec(compile("\n".join(blocks), page.name, "exec"), {})


def test_first_example(tmp_path):
    command = [
        sys.executable,
        "-W",
        "error",
        str(ROOT / "examples/wine.py"),
        str(tmp_path / "wine.png"),
    ]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"DISPLAY": ""})
    assert "Dimension: 2 (estimated)" in done.stdout, done.stderr
    assert (tmp_path / "wine.png").read_bytes().startswith(b"\x89PNG")
