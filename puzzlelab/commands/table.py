"""Rows of results, printed as they come: aligned text, or one JSON object a line."""

import json
from collections.abc import Iterable, Mapping

from puzzlecore.command.output import emit, printable

_MAX_NAME_WIDTH = 60  # a longer name pushes its own row to the right


class Table:
    """A table whose first column is the name of a file."""

    def __init__(self, names: Iterable[str], columns: Mapping[str, int], as_json: bool) -> None:
        """`columns` are the headings after the first, with their widths."""
        name_width = max(len(name) for name in ["name", *names])
        self._widths = [min(name_width, _MAX_NAME_WIDTH), *columns.values()]
        self._headings = ["name", *columns]
        self._as_json = as_json
        self._has_begun = False

    def add(self, record: Mapping[str, object], cells: Iterable[object]) -> None:
        """Print the record as JSON, or else its "file" and the cells as a row."""
        if self._as_json:
            emit(json.dumps(record) + "\n")
            return
        if not self._has_begun:
            self._has_begun = True
            self._print_row(self._headings)
        self._print_row([record["file"], *cells])

    def _print_row(self, cells: Iterable[object]) -> None:
        padded = []
        for cell, width in zip(cells, self._widths, strict=True):
            padded.append(printable(str(cell)).ljust(width))
        emit("  ".join(padded).rstrip() + "\n")
