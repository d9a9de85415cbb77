"""Completing the docstring of an estimator with the fitted attributes that its bases document."""

import inspect
import re

_SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
_AFTER_ATTRIBUTES = ("Raises", "Warns", "See Also", "Notes", "References", "Examples")


def inherit_attributes(cls: type) -> None:
    """Append the bases' entries to the Attributes section of ``cls``, whose own entries win."""
    if not cls.__doc__:
        return
    entries: dict[str, str] = {}
    for base in cls.__mro__:
        if base.__module__.startswith("suffice."):
            body = _sections(base.__doc__ or "")[1].get("Attributes", "")
            # An entry is "name : type" and the indented lines below it.
            for entry in re.split(r"\n(?=\S)", body) if body else []:
                entries.setdefault(entry.partition(" :")[0], entry)
    if not entries:
        return
    summary, sections = _sections(cls.__doc__)
    sections["Attributes"] = "\n".join(entries.values())
    titles = sorted(sections, key=lambda title: title in _AFTER_ATTRIBUTES)
    parts = [f"{title}\n{'-' * len(title)}\n{sections[title]}" for title in titles]
    cls.__doc__ = "\n\n".join([summary, *parts]) + "\n"


def _sections(docstring: str) -> tuple[str, dict[str, str]]:
    """The text before the first section, and the body of each section by its title."""
    summary, *rest = (part.strip() for part in _SECTION.split(inspect.cleandoc(docstring)))
    return summary, dict(zip(rest[::2], rest[1::2], strict=True))
