"""Rows of results, printed as they come: aligned text, or one JSON object a line."""

import json
from collections.abc import Iterable, Mapping

from puzzlecore.cli.output import emit, printable


class Table:
    def __init__(self, names: Iterable[str], columns: Mapping[str, int], as_json: bool) -> None:
        """`columns` are the headings after the first, with their widths."""
        self._widths = [min(60, max(4, *map(len, names))), *columns.values()]
        self._as_json = as_json
        self._headings: list[str] | None = ["name", *columns]

    def add(self, record: Mapping[str, object], cells: Iterable[object]) -> None:
        if self._as_json:
            emit(json.dumps(record) + "\n")
            return
        for row in filter(None, [self._headings, [str(record["file"]), *map(str, cells)]]):
            padded = (printable(cell).ljust(w) for cell, w in zip(row, self._widths, strict=True))
            emit("  ".join(padded).rstrip() + "\n")
        self._headings = None
