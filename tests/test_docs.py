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


EXAMPLES = {
    "wine": "Dimension: 2 (estimated)",
    "diabetes": "with 1 direction.",
    "digits": "Accuracy after [SparseSIR()]: 9",
    "pcr": "Best: SIR(1)",
}


@pytest.mark.parametrize("script", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_examples(script, tmp_path):
    command = [sys.executable, "-W", "error", str(script), str(tmp_path / "picture.png")]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"DISPLAY": ""})
    assert EXAMPLES[script.stem] in done.stdout, done.stderr
    assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")
