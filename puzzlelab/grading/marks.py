"""marks.csv: a row for each submission."""

import csv
import io
import re
import textwrap
from collections.abc import Mapping, Sequence

from puzzlelab.grading import file_names, likeness
from puzzlelab.grading.grade import Grade, Mark

_LONGEST_NAME = 60
_LONGEST_NOTE = 400
_YES_OR_NO = {True: "yes", False: "no", None: ""}
_FORMULA_SIGNS = ("=", "+", "-", "@")


def page_names(submissions: Sequence[str]) -> list[str]:
    """Name each submission's page, so that every file system takes and tells apart the names."""
    pages = []
    taken = set()
    for number, submission in enumerate(submissions, start=1):
        name = re.sub(r"[^\w,.() -]", "_", submission).strip(". ")[:_LONGEST_NAME] or "submission"
        name = file_names.for_windows(name.rstrip(". "))
        if name.lower() in taken:
            name += f"-{number}"
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        pages.append(f"{name}.html")
    return pages


def table(marks: Mapping[str, Mark], rules: Sequence[int], puzzles: Sequence[str]) -> bytes:
    """Write the table. `marks` are by the names of their pages; `puzzles` are the teacher's."""
    heading = ["submission", "verdict", "file"]
    heading += [f"rule {rule}" for rule in rules]
    heading += ["solved", *puzzles]
    heading += ["README.txt", "ASP in own files", "similar to", "id", "feedback", "notes"]
    rows = [heading]
    for page, mark in marks.items():
        grade = mark.grade
        others = {one.submission: one.fingerprint for one in marks.values() if one is not mark}
        row = [mark.submission, grade.verdict, grade.file]
        row += [grade.rules.get(rule, "") for rule in rules]
        row += [str(grade.solved), *_seconds(grade, puzzles)]
        row += [_YES_OR_NO[mark.has_readme], _YES_OR_NO[mark.asp_stands_alone]]
        row += ["; ".join(likeness.alike(mark.fingerprint, others)), mark.number, page]
        row.append(_notes(grade))
        rows.append(row)
    stream = io.StringIO()
    writer = csv.writer(stream)
    for row in rows:
        writer.writerow([_as_text(cell) for cell in row])
    return stream.getvalue().encode("utf-8-sig", "replace")  # the mark tells Excel that it is UTF-8


def _seconds(grade: Grade, puzzles: Sequence[str]) -> list[str]:
    solved = {run.name: run.seconds for run in grade.own_runs if run.seconds is not None}
    return [f"{solved[name]:.3f}" if name in solved else "" for name in puzzles]


def _notes(grade: Grade) -> str:
    notes = [fault.reason for fault in grade.faults]
    if grade.reason:
        notes.append(grade.reason)
    notes += grade.notes
    return " | ".join(textwrap.shorten(note, _LONGEST_NOTE, placeholder=" ...") for note in notes)


def _as_text(cell: str) -> str:
    """Keep a cell from being run as a formula by a spreadsheet."""
    plain = "".join(char if char.isprintable() else " " for char in cell)
    return f"'{plain}" if plain.lstrip().startswith(_FORMULA_SIGNS) else plain
