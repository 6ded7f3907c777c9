"""Filling in Moodle's offline grading worksheet from marks.csv.

Moodle's import (mod/assign/feedback/offline) finds the columns by their headings, stores a word in
the Grade column as 0, and replaces each comment that differs. So only numbers are written there,
and every other cell goes back as it came.
"""

import re
import unicodedata
from dataclasses import replace
from html import escape
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.classroom import downloads
from puzzlelab.classroom.marks import points, spreadsheet
from puzzlelab.classroom.marks.marks_csv import MarkSheet
from puzzlelab.classroom.marks.spreadsheet import Spreadsheet


class Wording(NamedTuple):
    """Moodle's words in one language, and those of our comment."""

    identifier: str
    grade: str
    modified: str
    maximum: tuple[str, ...]  # its spelling varies with Moodle's version
    scale: str
    full_name: str
    group: str
    comments: str
    box: str  # in the form for uploading
    tests: str  # begins our comment
    by_teacher: str


_WORDINGS = (
    Wording(
        identifier="Identifier",
        grade="Grade",
        modified="Last modified (grade)",
        maximum=("Maximum grade", "Maximum Grade"),
        scale="Scale",
        full_name="Full name",
        group="Group",
        comments="Feedback comments",
        box="Allow updating records that have been modified more recently in Moodle",
        tests="Automatic tests",
        by_teacher="The grade was set by the teacher.",
    ),
    Wording(
        identifier="Identificador",
        grade="Calificación",
        modified="Última modificación (calificación)",
        maximum=("Calificación máxima",),
        scale="Escala",
        full_name="Nombre completo",
        group="Grupo",
        comments="Comentarios de retroalimentación",
        box="Permitir la actualización de los registros que se han modificado recientemente",
        tests="Pruebas automáticas",
        by_teacher="La calificación la ha puesto el docente.",
    ),
)
# What Moodle drops from a name in its download. It may have made &amp; of & before.
_UNFIT = re.compile(r"""amp;|[&<>"`|':\\/]""")
_NUMERAL = re.compile(r"[0-9][0-9.,]*")


class _Marked(NamedTuple):
    """A row of marks.csv."""

    line: int  # as a spreadsheet program numbers it
    name: str
    number: str
    cells: dict[str, str]

    def __str__(self) -> str:
        return downloads.with_number(self.name, self.number)


class _Participant(NamedTuple):
    """A row of the worksheet."""

    row: list[str]
    identifier: str  # such as 'Participant 12'
    name: str  # '' under blind marking
    group: str | None  # None if the work was not handed in by groups

    @property
    def number(self) -> str:
        digits = re.search(r"[0-9]+$", self.identifier)
        return digits[0] if digits else ""

    def __str__(self) -> str:
        return f"{self.name} ({self.identifier})" if self.name else self.identifier


class Worksheet:
    """The worksheet as Moodle gave it, until `fill` is called."""

    def __init__(self, path: str) -> None:
        """Read the file, or raise PuzzleError."""
        keys = {(one.identifier, one.grade, one.modified): one for one in _WORDINGS}
        sheet = spreadsheet.read(path, keys)
        if sheet is None:
            expected = " or ".join(", ".join(headings) for headings in keys)
            raise PuzzleError(
                f"{path}: this is no grading worksheet of Moodle; expected the columns {expected}"
            )
        self._sheet: Spreadsheet = sheet
        self.wording = next(keys[one] for one in keys if set(one) <= set(sheet.headings))
        self.has_groups = self.wording.group in sheet.headings
        self.graded = 0
        self.to_check: dict[str, list[str]] = {}  # names, by what is the matter with them

    def has_grades(self) -> bool:
        """Tell whether any Grade cell is filled in."""
        return any(self._sheet.cells(row)[self.wording.grade] for row in self._sheet.rows)

    def as_bytes(self) -> bytes:
        """Return the file as Moodle's form expects it: UTF-8, with commas, the headings first."""
        return replace(self._sheet, separator=",", above=[]).as_bytes()

    def fill(self, marks: MarkSheet) -> None:
        """Write each participant's points, or raise PuzzleError if any of them is in doubt."""
        if self.wording.scale in self._sheet.headings:
            raise PuzzleError(
                f"{self._sheet.path}: the assignment is graded on a scale; expected points, "
                "so change its type of grade in Moodle, and download the worksheet again"
            )
        if not self._sheet.headings[-1] and any(row[-1] for row in self._sheet.rows):
            raise PuzzleError(
                f"{self._sheet.path}: a row has more cells than there are headings; "
                "expected the worksheet as Moodle gave it"
            )
        if points.POINTS not in marks.headings:
            raise PuzzleError(f"{marks.path}: it has no column points; grade with --points N")
        rows = _rows_of(marks)
        partners: dict[int, _Participant] = {}  # by the line in marks.csv
        for participant in self._participants():
            marked = _row_for(participant, rows, marks.path)
            if marked is None:
                self._list(f"no row in {marks.path}, so left as they were", participant)
                continue
            other = partners.setdefault(marked.line, participant)
            if other.group != participant.group:
                raise PuzzleError(
                    f"{marks.path}:{marked.line}: {marked} may be the group {other.group} or "
                    f"{participant.group}; rename one of them in both files"
                )
            self._enter(participant, marked, marks.path)
        if not partners:
            key = self.wording.group if self.has_groups else "participant number"
            raise PuzzleError(
                f"{self._sheet.path}: no row has its {key} in {marks.path}; "
                "expected the worksheet of the assignment that was graded"
            )
        for marked in rows:
            if marked.line not in partners:
                self._list(f"no row in {self._sheet.path}, so their points reach nobody", marked)

    def _participants(self) -> list[_Participant]:
        found = []
        for row in self._sheet.rows:
            cells = {heading: cell.strip() for heading, cell in self._sheet.cells(row).items()}
            identifier = cells[self.wording.identifier]
            name = cells.get(self.wording.full_name, "")
            if identifier or name:
                found.append(_Participant(row, identifier, name, cells.get(self.wording.group)))
        return found

    def _enter(self, participant: _Participant, marked: _Marked, path: str) -> None:
        """Write the grade and the comment into a participant's row."""
        cell = marked.cells[points.POINTS].strip()
        if not cell:
            self._list(f"no points in {path}, so left as they were", participant)
            return
        old = self._sheet.cells(participant.row)
        maximum = self._maximum(old)
        grade = points.number_in(cell)
        if grade is None or grade > maximum:
            raise PuzzleError(
                f"{path}:{marked.line}: {marked} has the points {cell}; expected an empty cell, or "
                f"a number from 0 to Moodle's maximum of {points.as_cell(maximum)}"
            )
        out_of = points.number_in(marked.cells.get(points.OUT_OF, ""))
        if out_of not in (None, maximum):
            raise PuzzleError(
                f"{path}:{marked.line}: {marked} has points out of {out_of:g}, but Moodle's "
                f"maximum is {maximum:g}; mark again with --points {maximum:g}, or change Moodle's"
            )
        if points.number_in(old[self.wording.grade]) not in (None, grade):
            self._list("another grade is in Moodle, and will be replaced", participant)

        self.graded += 1
        column = self._sheet.headings.index
        participant.row[column(self.wording.grade)] = points.as_cell(grade)
        if self.wording.comments in old and self._is_ours(old[self.wording.comments]):
            participant.row[column(self.wording.comments)] = self._comment(marked)

    def _maximum(self, cells: dict[str, str]) -> float:
        for heading in self.wording.maximum:
            maximum = points.number_in(cells.get(heading, ""))
            if maximum is not None:
                return maximum
        raise PuzzleError(
            f"{self._sheet.path}: expected a number under {self.wording.maximum[0]} "
            f"for {cells[self.wording.identifier]}"
        )

    def _comment(self, marked: _Marked) -> str:
        """Write as in 'Automatic tests: faulty (7.5/10).' Moodle shows it as HTML."""
        words = f"{self.wording.tests}: {marked.cells.get('verdict', '').strip() or '-'}"
        proposed = points.number_in(marked.cells.get(points.PROPOSED, ""))
        out_of = points.number_in(marked.cells.get(points.OUT_OF, ""))
        if points.is_changed(marked.cells):
            return escape(f"{words}. {self.wording.by_teacher}")
        share = f" ({points.as_cell(proposed)}/{points.as_cell(out_of)})" if out_of else ""
        return escape(f"{words}{share}.")

    def _is_ours(self, comment: str) -> bool:
        """Tell whether a comment is empty, or all from an earlier upload and perhaps outdated."""
        ours = rf"{self.wording.tests}: [\w-]+( \([0-9./]+\))?\.( {self.wording.by_teacher})?"
        return not comment.strip() or bool(re.fullmatch(ours, comment))

    def _list(self, matter: str, who: _Participant | _Marked) -> None:
        self.to_check.setdefault(matter, []).append(str(who))


def _rows_of(marks: MarkSheet) -> list[_Marked]:
    found = []
    line = len(marks.above) + 1
    for row, (name, number, page) in zip(marks.rows, marks.students(), strict=True):
        line += 1
        original = page.removesuffix(".html")
        if _NUMERAL.fullmatch(name) and _NUMERAL.fullmatch(original):
            name = original  # Excel turns the group 1.10 into 1.1
        if name or number:
            name = _as_downloaded(downloads.without_number(name, number))
            found.append(_Marked(line, name, number, marks.cells(row)))
    return found


def _row_for(participant: _Participant, rows: list[_Marked], path: str) -> _Marked | None:
    """Find a participant's row in marks.csv. Raise PuzzleError if that is doubtful."""
    if participant.group is None:
        found = [row for row in rows if row.number and row.number == participant.number]
    else:
        # A row's number may be the group's own, which is some other participant's too.
        # Before Moodle 4.1, each member has a row named 'Group-Name'.
        names = {participant.group, f"{participant.group}-{participant.name}"}
        names = set(map(_as_downloaded, names))
        names |= set(map(spreadsheet.as_excel_saves, names))
        found = [row for row in rows if row.name and row.name in names]
    if len(found) > 1:
        raise PuzzleError(
            f"{path}:{found[1].line}: both this row and row {found[0].line} may be that of "
            f"{participant}; delete or correct one of them"
        )
    if found and participant.group is None and not _may_be_named(participant, found[0].name):
        raise PuzzleError(
            f"{path}:{found[0].line}: {found[0]} has the number of {participant}, but not the "
            "name; check that both files are of one assignment, or correct this row"
        )
    return found[0] if found else None


def _as_downloaded(name: str) -> str:
    """Return a name as it stands in Moodle's download."""
    kept = _UNFIT.sub("", unicodedata.normalize("NFC", name))
    return " ".join(kept.replace("_", " ").split())


def _may_be_named(participant: _Participant, name: str) -> bool:
    """Tell whether one name is all or part of the other. A blind download has 'Participant'."""
    full_name = _as_downloaded(participant.name)
    if "?" in name:
        full_name = spreadsheet.as_excel_saves(full_name)
    ours, theirs = downloads.words_of(name), downloads.words_of(full_name)
    return ours <= theirs or theirs <= ours or ours <= downloads.words_of(participant.identifier)
