"""marks.csv: a row for each submission."""

import csv
import io
import re
import statistics
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlelab.classroom import file_names, likeness
from puzzlelab.classroom.grade import Grade, Mark

_LONGEST_NAME = 60
_LONGEST_NOTE = 400
_YES_OR_NO = {True: "yes", False: "no", None: ""}
_FORMULA_SIGNS = ("=", "+", "-", "@")


class Layout(NamedTuple):
    """The columns that depend on the assignment or on the teacher, and the form of the file."""

    rules: Sequence[int] = ()
    puzzles: Sequence[str] = ()  # the teacher's
    columns: Sequence[str] = ()  # the grader's own
    sizes: Sequence[str] = ()  # such as '25x25'
    has_semicolons: bool = False  # and decimal commas


def page_names(submissions: Sequence[str]) -> list[str]:
    """Name each submission's page, so that every file system takes and tells apart the names."""
    pages = []
    taken = set()
    for number, submission in enumerate(submissions, start=1):
        name = re.sub(r"[^\w,.() -]", "_", submission).strip(". ")[:_LONGEST_NAME] or "submission"
        name = file_names.for_windows(name.rstrip(". "))
        if name.startswith(_FORMULA_SIGNS):  # or the table could not give the name as it is
            name = f"_{name}"
        if name.lower() in taken:
            name += f"-{number}"
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        pages.append(f"{name}.html")
    return pages


def table(marks: Mapping[str, Mark], layout: Layout) -> bytes:
    """Write the table. `marks` are by the names of their pages."""
    heading = ["submission", "verdict", "file"]
    heading += [f"rule {rule}" for rule in layout.rules]
    heading += ["solved", *layout.puzzles]
    heading += ["README.txt", "ASP in own files", "similar to", "id", "feedback", "notes"]
    heading += [*layout.columns, *layout.sizes]
    rows = [heading]
    for page, mark in marks.items():
        grade = mark.grade
        others = {
            one.submission: one.fingerprint for one in marks.values() if _are_apart(one, mark)
        }
        row = [mark.submission, grade.verdict, grade.file]
        row += [grade.rules.get(rule, "") for rule in layout.rules]
        row += [str(grade.solved) if layout.puzzles else "", *_seconds(grade, layout)]
        row += [mark.other_readme or _YES_OR_NO[mark.has_readme], _YES_OR_NO[mark.asp_stands_alone]]
        row += ["; ".join(likeness.alike(mark.fingerprint, others)), mark.number, page]
        row.append(_notes(grade))
        row += [grade.columns.get(column, "") for column in layout.columns]
        row += [_time_cell(time_at(grade, size), layout) for size in layout.sizes]
        rows.append(row)
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=";" if layout.has_semicolons else ",")
    for row in rows:
        writer.writerow([_as_text(cell) for cell in row])
    return stream.getvalue().encode("utf-8-sig", "replace")  # the mark tells Excel that it is UTF-8


def time_at(grade: Grade, size: str) -> float | str | None:
    """Return the mean CPU seconds on the built-in puzzles of one size.

    If one of them failed, return its verdict instead. If none was run, return None.
    """
    seconds = []
    for run in grade.runs:
        if f"{run.puzzle.columns}x{run.puzzle.rows}" != size:
            continue
        if run.seconds is None:
            return run.verdict
        seconds.append(run.seconds)
    return round(statistics.fmean(seconds), 3) if seconds else None


def _are_apart(one: Mark, other: Mark) -> bool:
    """Tell whether two marks are for different work. A group's members hand in the same."""
    if one.group and one.group == other.group:
        return False
    return one is not other


def _seconds(grade: Grade, layout: Layout) -> list[str]:
    seconds = {run.name: run.seconds for run in grade.own_runs}
    return [_time_cell(seconds.get(name), layout) for name in layout.puzzles]


def _time_cell(time: float | str | None, layout: Layout) -> str:
    if time is None:
        return ""
    if isinstance(time, str):
        return time
    number = f"{time:.3f}"
    return number.replace(".", ",") if layout.has_semicolons else number


def _notes(grade: Grade) -> str:
    notes = [fault.reason for fault in grade.faults]
    if grade.reason:
        notes.append(grade.reason)
    for note in grade.notes:
        heading, _, _details = note.partition("\n")  # such as a table, which the page shows
        notes.append(heading.removesuffix(":"))
    return " | ".join(textwrap.shorten(note, _LONGEST_NOTE, placeholder=" ...") for note in notes)


def _as_text(cell: str) -> str:
    """Keep a cell from being run as a formula by a spreadsheet."""
    plain = "".join(char if char.isprintable() else " " for char in cell)
    return f"'{plain}" if plain.lstrip().startswith(_FORMULA_SIGNS) else plain
