"""marks.csv: finding each student's row in it, and merging new rows into it.

The file is the teacher's as much as ours. A merge changes only the cells that it is given; all
other rows, columns and cells stay as they are, and where they are.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.classroom import archives
from puzzlelab.classroom.marks import spreadsheet
from puzzlelab.classroom.marks.spreadsheet import Spreadsheet

_KEYS = ("submission", "id", "feedback")  # the headings of a Student's cells
_LONGEST_PAGE_NAME = 60
# A spreadsheet of another country splits at the other separator, even within quotes.
_BEFORE_FORMULA = re.compile(r'(^|[,;])(?=[\s"]*[=+\-@])')


class Student(NamedTuple):
    """The cells that tell one row from the others."""

    name: str
    number: str = ""  # Moodle's
    page: str = ""


_Key = Callable[[Student], str]  # '' matches nothing


def as_text(cell: str) -> str:
    """Put ' wherever a spreadsheet could find the start of a formula."""
    plain = "".join(char if char.isprintable() else " " for char in cell)
    return _BEFORE_FORMULA.sub(r"\1'", plain)


def page_name(submission: str) -> str:
    """Name a submission's page, so that every file system takes it and `as_text` leaves it."""
    name = re.sub(r"[^\w,.() -]", "_", submission).strip(". ")[:_LONGEST_PAGE_NAME]
    name = archives.name_for_windows(name.rstrip(". ") or "submission")
    return _BEFORE_FORMULA.sub(r"\1_", name) + ".html"


class MarkSheet(Spreadsheet):
    """A row for each submission. Any rows above the headings are the teacher's."""

    @staticmethod
    def read(path: str) -> "MarkSheet":
        """Read the file in any encoding and with any separator, or raise PuzzleError."""
        table = spreadsheet.read(path, [_KEYS])
        if table:
            return MarkSheet(**vars(table))
        if os.path.isfile(path) and os.path.getsize(path) == 0:
            return MarkSheet(path)
        raise PuzzleError(
            f"{path}: this is no table of marks; expected the columns {', '.join(_KEYS)}"
        )

    def students(self) -> list[Student]:
        """List who has a row."""
        return [self._student(row) for row in self.rows]

    def find(self, students: Sequence[Student]) -> dict[Student, dict[str, str]]:
        """Return the cells, by their headings, of those students who have a row."""
        return {student: self.cells(row) for student, row in self._match(students).items()}

    def merge(self, results: Mapping[Student, Mapping[str, str | float]]) -> None:
        """Put these cells into the students' rows, adding rows and columns as needed.

        A student without cells is left alone. New rows keep the order in which they are given.
        """
        found = self._match(list(results))
        following = None
        for student, cells in reversed(list(results.items())):
            row = found.get(student)
            if cells and row is None:
                row = [""] * len(self.headings)
                place = self.rows.index(following) if following else len(self.rows)
                self.rows.insert(place, row)
            if row is not None:
                following = row
                for heading, cell in cells.items():
                    self._put(row, as_text(heading), cell)

    def use_semicolons(self) -> None:
        """Change to semicolons, and to the decimal commas that go with them."""
        if self.separator == ";":
            return
        self.separator = ";"
        for row in self.rows:
            for column, heading in enumerate(self.headings):
                if heading not in _KEYS and re.fullmatch(r"-?\d+\.\d+", row[column]):
                    row[column] = row[column].replace(".", ",")

    def _put(self, row: list[str], heading: str, cell: str | float) -> None:
        if heading not in self.headings:
            self.headings.append(heading)
            for other in [*self.above, *self.rows]:
                other.append("")
        if isinstance(cell, str):
            text = as_text(cell)
        else:
            text = f"{cell:.3f}".replace(".", "," if self.separator == ";" else ".")
        row[self.headings.index(heading)] = text

    def _student(self, row: list[str]) -> Student:
        name, number, page = (row[self.headings.index(key)].strip() for key in _KEYS)
        return Student(name, re.sub(r"[.,]0+$", "", number), page)  # as 11,00 in a formatted cell

    def _match(self, students: Sequence[Student]) -> dict[Student, list[str]]:
        """Give each student at most one row: by name and number, by number, or by the page."""
        found: dict[Student, list[str]] = {}
        free = dict(enumerate(self.students()))

        def match_by(of_row: _Key, of_student: _Key, must_be_alone: bool) -> None:
            places = defaultdict(list)
            for place, owner in free.items():
                places[of_row(owner)].append(place)
            for student in students:
                key = of_student(student)
                candidates = places[key] if key and student not in found else []
                if len(candidates) == 1 or (candidates and not must_be_alone):
                    place = candidates.pop(0)
                    found[student] = self.rows[place]
                    del free[place]

        match_by(_name_and_number, _name_and_number, must_be_alone=False)  # a row may be copied
        match_by(lambda owner: owner.number, lambda student: student.number, must_be_alone=True)
        match_by(_page_if_name_is_changed, _page_as_excel_saves_it, must_be_alone=True)
        return found


def _name_and_number(student: Student) -> str:
    return f"{as_text(student.name).strip()}/{student.number}"


def _page_if_name_is_changed(owner: Student) -> str:
    """Excel turns the name 007 into 7, and Łucja into ?ucja. The page's name still tells whose."""
    return "" if page_name(owner.name) == owner.page else _page_as_excel_saves_it(owner)


def _page_as_excel_saves_it(student: Student) -> str:
    return "" if student.number else spreadsheet.as_excel_saves(student.page)
