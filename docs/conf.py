"""Build the manual with ``sphinx-build -W docs build/manual``, once suffice is installed."""

import re

import suffice

project = "suffice"
release = suffice.__version__
html_theme = "furo"
html_title = f"suffice {release}"
html_show_copyright = False

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 3
napoleon_google_docstring = False
napoleon_use_ivar = True
strip_signature_backslash = True  # which keeps the underscore of a fitted attribute
add_module_names = False
toc_object_entries_show_parents = "hide"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "imported-members": True}
suppress_warnings = ["ref.ref"]  # docstrings inherited from scikit-learn refer to its own manual


def _skip(app, what, name, member, skip, options):
    """Leave scikit-learn's generated methods to its own manual."""
    return skip or (name.startswith("set_") and name.endswith("_request"))


def _escape(app, what, name, member, options, lines):
    """A fitted attribute in a shape, as in (n_components_,), would be read as a link."""
    for k, line in enumerate(lines):
        if line.startswith((":vartype", ":type", ":rtype")):
            lines[k] = re.sub(r"(?<=\w)_\b(?!:)", r"\\_", line)


def setup(app):
    app.connect("autodoc-process-docstring", _escape, priority=600)
    app.connect("autodoc-skip-member", _skip)
