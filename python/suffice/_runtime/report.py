"""Reports that print as text in a terminal and as HTML in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

_LONGEST_CELL = 40


@dataclass(frozen=True)
class Table:
    """A caption, a header and rows. The first column holds names."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    #: Whether the last column holds sentences, which are neither cut nor aligned.
    prose: bool = False

    def _cells(self) -> list[list[str]]:
        return [[_format(cell) for cell in row] for row in (self.header, *self.rows)]

    def text(self) -> str:
        """The table in aligned columns."""
        whole, aligned = self._cells(), len(self.header) - self.prose
        cells = [[shorten(cell) for cell in row[:aligned]] for row in whole]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [
            "  ".join(
                [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:]), *full[aligned:]]
            )
            for row, full in zip(cells, whole, strict=True)
        ]
        return "\n".join([self.caption, *lines]).lstrip("\n")

    def html(self) -> str:
        """The table as an HTML element."""
        header, *rows = self._cells()
        lines = ["".join(f"<th>{_escape(cell)}</th>" for cell in header)]
        lines += ["".join(f"<td>{_escape(cell)}</td>" for cell in row) for row in rows]
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        return f"<table><caption>{_escape(self.caption)}</caption>{body}</table>"


@dataclass(frozen=True, repr=False)
class Report:
    """A title, lines of text and tables."""

    title: str
    lines: Sequence[str]
    tables: Sequence[Table]

    def __repr__(self) -> str:
        head = "\n".join([self.title, *map(_printable, self.lines)])
        return "\n\n".join([head, *(table.text() for table in self.tables)])

    def _repr_html_(self) -> str:
        head = "<br>".join([f"<strong>{_escape(self.title)}</strong>", *map(_escape, self.lines)])
        tables = "".join(table.html() for table in self.tables)
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{head}</p>{tables}</div>'


def _format(cell: Any) -> str:
    return (
        f"{cell:#.4g}".rstrip(".")
        if isinstance(cell, float | np.floating)
        else _printable(str(cell))
    )


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shorten(text: str, longest: int = _LONGEST_CELL) -> str:
    """Printable text, with its middle cut out if it is too long."""
    text, half = _printable(text), longest // 2
    return text if len(text) <= longest else f"{text[: half - 1]}..{text[1 - half :]}"


def _escape(text: str) -> str:
    # Notebooks typeset what lies between two dollar signs, unless an element separates them.
    return escape(text).replace("$", "<span>$</span>")
