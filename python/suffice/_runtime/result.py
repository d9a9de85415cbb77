"""The base of the results of tests, selections and intervals."""

from collections.abc import Mapping
from typing import Any, Literal

import narwhals as nw

from suffice._runtime.report import Report, Table


class Result:
    """Prints as a table, in a terminal and in a notebook, and converts to a frame."""

    def to_frame(self, backend: Literal["pandas", "polars", "pyarrow"] = "pandas") -> Any:
        """The table as a frame.

        Parameters
        ----------
        backend : {"pandas", "polars", "pyarrow"}
            The library whose frame to make.

        Returns
        -------
        frame
            The rows and columns that are printed.
        """
        return nw.from_dict(self._columns(), backend=backend).to_native()

    def _columns(self) -> Mapping[str, Any]:
        raise NotImplementedError

    def _heading(self) -> list[str]:
        """The title, and any lines that go below it."""
        raise NotImplementedError

    def _report(self) -> Report:
        columns, (title, *lines) = self._columns(), self._heading()
        rows = list(zip(*columns.values(), strict=True))
        return Report(title, lines, [Table("", list(columns), rows)])

    def __repr__(self) -> str:
        return repr(self._report())

    def _repr_html_(self) -> str:
        return self._report()._repr_html_()
