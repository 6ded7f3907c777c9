"""marks.csv: a row for each submission."""

import csv
import io
import re
import textwrap
from collections.abc import Sequence

from puzzlelab.grading import likeness
from puzzlelab.grading.marking import Mark


def page_names(submissions: Sequence[str]) -> list[str]:
    """File names that every system takes, and tells apart."""
    names: list[str] = []
    for submission in submissions:
        name = stem = re.sub(r"[^\w,.() -]", "_", submission).strip(". ")[:60] or "submission"
        while f"{name}.html".lower() in map(str.lower, names):
            name = f"{stem}-{len(names) + 1}" if name == stem else f"{name}_"
        names.append(f"{name}.html")
    return names


def table(kind: str, marks: Sequence[tuple[Mark, str]], puzzles: Sequence[str]) -> bytes:
    """Each mark comes with the name of its feedback page."""
    rules = range(1, 5 if kind == "masyu" else 3)
    heading = ["submission", "verdict", "file", *(f"rule {n}" for n in rules), "solved", *puzzles]
    rows = [[*heading, "README.txt", "ASP in own files", "similar to", "id", "feedback", "notes"]]
    for mark, page in marks:
        grade, others = mark.grade, {m.submission: m.fingerprint for m, _ in marks if m is not mark}
        seconds = {r.name: f"{r.seconds:.3f}" for r in grade.own_runs if r.seconds is not None}
        demands = mark.has_readme, mark.asp_stands_alone
        notes = [*(fault.reason for fault in grade.faults), grade.reason or "", *grade.notes]
        rows.append(
            [
                mark.submission,
                grade.verdict,
                grade.file,
                *(grade.rules.get(rule, "") for rule in rules),
                str(grade.solved),
                *(seconds.get(name, "") for name in puzzles),
                *({True: "yes", False: "no", None: ""}[met] for met in demands),
                "; ".join(likeness.alike(mark.fingerprint, others)),
                mark.number,
                page,
                " | ".join(
                    textwrap.shorten(note, 400, placeholder=" ...") for note in notes if note
                ),
            ]
        )
    stream = io.StringIO()
    csv.writer(stream).writerows([map(_as_text, row) for row in rows])
    return stream.getvalue().encode("utf-8-sig", "replace")  # the mark tells Excel that it is UTF-8


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    plain = "".join(char if char.isprintable() else " " for char in cell)
    return f"'{plain}" if plain.lstrip().startswith(("=", "+", "-", "@")) else plain
