"""The folder of `grade -o`: a page for each submission, marks.csv and feedback.zip.

A run replaces the pages and rows of what it grades, and keeps all else that the folder holds.
"""

import os
import re
import textwrap
from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from puzzlecore.command import files, output
from puzzlecore.errors import OutputFailed, PuzzleError
from puzzlecore.processes import leftovers
from puzzlelab.classroom import downloads
from puzzlelab.classroom.grade import NAMES, OWN_FILES, README, Grade, Mark
from puzzlelab.classroom.grader import Grader
from puzzlelab.classroom.marking import Task
from puzzlelab.classroom.marks import feedback, marks_csv, points, similarity
from puzzlelab.classroom.marks.marks_csv import MarkSheet, Student
from puzzlelab.classroom.marks.points import Proposal

_SHEET = "marks.csv"
_ZIP = "feedback.zip"
_RESULT_TYPES = {
    ".csv": files.ResultType("a table of marks", lambda path: bool(MarkSheet.read(path))),
    ".zip": files.ResultType("a zip file of feedback", feedback.is_zip_of_pages),
    ".html": files.text_like("a feedback page", feedback.START_OF_PAGE),
}
_PAGE_NAME = re.compile(r"[\w,.() ~-]+\.html")  # any other cell might lead out of the folder
_LONGEST_NOTE = 400
_MOST_SAVES = 20  # in a run. Each rewrites the whole class, so one for each mark would be slow.
_MOST_SIMILAR = 20  # names in a cell
_AND_OTHERS = "and others"


class _Entered(NamedTuple):
    """The little that is kept of a mark once its page is made."""

    cells: dict[str, str | float | None]  # None leaves a cell as it is
    proposal: Proposal | None
    group: str
    fingerprint: Collection[int]
    alike: list[int]  # the numbers of other tasks


class MarkBook:
    """Takes marks as they are known, and saves their pages, marks.csv and the zip together."""

    def __init__(
        self,
        folder: str,
        grader: Grader,
        puzzles: Sequence[str],
        tasks: Sequence[Task],
        out_of: float | None,
        has_semicolons: bool,
    ) -> None:
        """Refuse at once a folder in which a file would be lost. `puzzles` are the teacher's."""
        self._folder = Path(folder)
        self._grader = grader
        self._puzzles = [*grader.instances, *puzzles]
        self._has_semicolons = has_semicolons
        self._finished: dict[int, _Entered] = {}  # by the number of the task, as are these:
        self._unsaved_pages: dict[int, bytes] = {}
        self._saved_as: dict[str, str] = {}  # for the files that another program holds open
        self._notes: list[str] = []

        files.make_folder(folder)
        sheet = self._read_sheet()
        _require_same_assignment(sheet, grader)
        self._students = self._identify(tasks, sheet)
        self._earlier = sheet.find(self._students)
        self._out_of = _maximum(sheet, out_of, self._earlier.values())
        self._had_rows = bool(sheet.students())
        self._pages = self._name_pages(sheet)
        for name in (_SHEET, _ZIP, *self._pages):
            self._target(name)

    @contextmanager
    def saving_at_end(self) -> Iterator[None]:
        """Save all that is entered in this block, even if an error or Ctrl-C ends it."""
        with leftovers.tracked(lambda: self, MarkBook._save_all):
            yield
            self._save_all()
        self._print_notes()

    def enter(self, number: int, mark: Mark) -> None:
        """Take the mark of the task with this number. Any thread may call this."""
        student = self._students[number]
        mark = replace(mark, submission=student.name)
        proposal = None
        if self._out_of:
            proposal = points.propose(mark.grade, self._grader.shares(mark.grade), self._out_of)
        told = mark if self._grader.has_demands else replace(mark, demands={})
        page = feedback.page(told, proposal).encode(errors="replace")
        hashes = array("I", mark.fingerprint)  # a set takes twenty times the memory
        with leftovers.uninterrupted():
            alike = [n for n, other in self._finished.items() if _are_alike(mark, other)]
            for other in alike:
                self._finished[other].alike.append(number)
            cells = self._cells(mark, student)
            self._finished[number] = _Entered(cells, proposal, mark.group, hashes, alike)
            self._unsaved_pages[number] = page
            if len(self._unsaved_pages) * _MOST_SAVES >= len(self._students):
                self._save_all()
        self._print_notes()

    def tell_what_to_check(self, is_class: bool) -> None:
        """Say which rows are new, whose points to look at, and what feedback.zip is good for."""
        done = [self._students[number] for number in sorted(self._finished)]
        new = [student.name for student in done if student not in self._earlier]
        if new and self._had_rows:
            output.note(f"{_SHEET}: these had no row yet: {'; '.join(new)}")
        was_timed = any(self._earlier.get(student, {}).get("solved") for student in done)
        if was_timed and not self._puzzles:
            output.note(f"{_SHEET}: without --puzzles, their columns stay as an earlier run wrote")
        if self._out_of:
            self._tell_of_points(done)
        left_out = [student.name for student in done if not student.number]
        if left_out and self._path(_ZIP).exists():
            cause = "these have no participant number from Moodle, so send their pages yourself"
            output.note(f"{self._path(_ZIP).name}: {cause}: {'; '.join(left_out)}")
        elif left_out and is_class:
            output.note(f"{_ZIP} is not written: no name has Moodle's participant number")
        if is_class and len(left_out) < len(done):  # a group's folder looks like a student's
            output.note(feedback.RISK_FOR_GROUPS)

    def _tell_of_points(self, done: Sequence[Student]) -> None:
        rows = self._read_sheet().find(done)
        changed = [student.name for student, row in rows.items() if points.is_changed(row)]
        if changed:
            output.note(f"{_SHEET}: the points that you changed are kept: {'; '.join(changed)}")
        undecided = [student.name for student, row in rows.items() if not row.get(points.POINTS)]
        if undecided:
            output.note(f"{_SHEET}: look at these, and enter their points: {'; '.join(undecided)}")

    def _print_notes(self) -> None:
        """Print outside the guard against Ctrl-C: a run that is interrupted lets nobody print."""
        with leftovers.uninterrupted():
            notes, self._notes = self._notes, []
        for note in notes:
            output.note(note)

    def _save_all(self) -> None:
        """Write the pages that wait, marks.csv and the zip. Ctrl-C leaves the three in step."""
        with leftovers.uninterrupted():
            pages, self._unsaved_pages = self._unsaved_pages, {}
            if not pages:
                return
            sheet = self._read_sheet()  # anew, as the teacher may have saved it meanwhile
            for number, page in pages.items():
                self._save(self._pages[number], page)
            self._merge_into(sheet)
            self._save(_SHEET, sheet.as_bytes())
            self._save_zip(sheet)

    def _identify(self, tasks: Sequence[Task], sheet: MarkSheet) -> list[Student]:
        """Return whose work each task is. Namesakes are told apart by their numbers."""
        known = sheet.students()
        owners = [_owner_of(task, known) for task in tasks]
        claims = Counter(owners)
        numbers: dict[str, set[str]] = {}  # of the rows, by their names
        for name, number, _ in known:
            numbers.setdefault(downloads.without_number(name, number), set()).add(number)
        students = []
        for task, owner in zip(tasks, owners, strict=True):
            name, number, _ = owner if claims[owner] == 1 else Student(task.name, task.number)
            if numbers.get(marks_csv.as_text(name), set()) - {number}:
                name = downloads.with_number(name, number)
            page = marks_csv.page_name(name)
            students.append(Student(name, number, page if self._path(page).exists() else ""))
        return students

    def _name_pages(self, sheet: MarkSheet) -> list[str]:
        """Keep each student's page, or else name one that no other row has, in any case."""
        taken = {student.page.lower() for student in sheet.students()}
        pages = []
        for student in self._students:
            page = self._earlier.get(student, {}).get("feedback", "")
            if not _PAGE_NAME.fullmatch(page):
                page = first = marks_csv.page_name(student.name)
                copies = 1
                while page.lower() in taken:
                    copies += 1
                    page = f"{first.removesuffix('.html')}~{copies}.html"
            taken.add(page.lower())
            pages.append(page)
        return pages

    def _merge_into(self, sheet: MarkSheet) -> None:
        earlier = sheet.find(self._students)
        done = [self._students[number] for number in self._finished]
        compared = {marks_csv.as_text(student.name) for student in done}
        compared |= {self._earlier[one]["submission"] for one in done if one in self._earlier}
        results: dict[Student, dict[str, str | float]] = {one: {} for one in self._students}
        for number, entered in self._finished.items():
            student = self._students[number]
            old = earlier.get(student, {})
            cells = results[student]
            for heading, cell in entered.cells.items():
                if cell is not None or heading not in old:
                    cells[heading] = "" if cell is None else cell
            # Of those who are not graded now, only the earlier run can tell.
            similar = old.get("similar to", "").removesuffix(_AND_OTHERS).split("; ")
            similar = [name for name in similar if name and name not in compared]
            similar += [self._students[other].name for other in sorted(entered.alike)]
            if len(similar) > _MOST_SIMILAR:
                similar[_MOST_SIMILAR:] = [_AND_OTHERS]
            cells["similar to"] = "; ".join(similar)
            cells["feedback"] = self._path(self._pages[number]).name
            if entered.proposal:
                cells |= points.cells(entered.proposal, old, sheet.separator)
        sheet.merge(results)

    def _cells(self, mark: Mark, student: Student) -> dict[str, str | float | None]:
        """Return a mark's row, in the order of the columns. `_merge_into` completes it."""
        grade = mark.grade
        cells: dict[str, str | float | None] = {"submission": student.name}
        cells["verdict"] = grade.verdict
        if self._out_of:
            cells |= dict.fromkeys([points.POINTS, points.PROPOSED, points.OUT_OF])
        cells["file"] = grade.file
        cells |= {f"rule {rule}": grade.rules.get(rule, "") for rule in self._grader.rules}
        cells["solved"] = str(grade.solved) if self._puzzles else None
        cells |= {name: grade.time_on(name) for name in self._puzzles}
        cells |= {one: mark.demands.get(one) for one in (README, OWN_FILES)}
        cells |= {"similar to": None, "id": student.number, "feedback": None}
        cells["notes"] = _notes(grade)
        cells |= {heading: grade.columns.get(heading, "") for heading in self._grader.columns}
        for size in self._grader.timed_sizes:
            time = grade.time_at(size)
            cells[size] = "" if time is None else time
        cells[NAMES] = mark.demands.get(NAMES)
        return cells

    def _save_zip(self, sheet: MarkSheet) -> None:
        """Pack the page of each row that has a number. One that is gone stays as it was packed."""
        rows = {}  # by their names in the zip
        for row in sheet.students():
            if row.number.isdecimal():
                student = downloads.without_number(row.name.removeprefix("'"), row.number)
                rows[feedback.name_in_zip(student, row.number)] = row
        gone = {row.number for row in rows.values() if not self._has_page(row)}
        packed = feedback.unzipped(str(self._path(_ZIP)), gone)

        def pages() -> Iterator[tuple[str, bytes]]:
            for name, row in sorted(rows.items()):
                if self._has_page(row):
                    yield name, (self._folder / row.page).read_bytes()
                elif row.number in packed:
                    yield name, packed[row.number]

        if rows or self._path(_ZIP).exists():
            self._save(_ZIP, feedback.zipped(pages()))

    def _has_page(self, row: Student) -> bool:
        return bool(_PAGE_NAME.fullmatch(row.page)) and (self._folder / row.page).is_file()

    def _read_sheet(self) -> MarkSheet:
        path = self._path(_SHEET)
        sheet = MarkSheet.read(str(path)) if path.is_file() else MarkSheet()
        if self._has_semicolons:
            sheet.use_semicolons()
        return sheet

    def _path(self, name: str) -> Path:
        return self._folder / self._saved_as.get(name, name)

    def _target(self, name: str) -> files.Target:
        path = self._path(name)
        return files.Target(str(path), _RESULT_TYPES[path.suffix])

    def _save(self, name: str, content: bytes) -> None:
        """Write a file, and from now on under a new name if the old one cannot be replaced."""
        try:
            self._target(name).write(content)
        except OutputFailed as error:
            if not self._path(name).is_file():
                raise
            stem, suffix = os.path.splitext(self._folder / name)
            path = files.write_new(f"{stem}~new", suffix, content)
            self._saved_as[name] = os.path.basename(path)
            self._notes.append(
                f"{error} (is it open in another program?); saving as {path} instead"
            )


def _owner_of(task: Task, known: Sequence[Student]) -> Student:
    """Return whose work a task is. A path within the class's folder leads to its student's row."""
    names = {student.name for student in known}
    if task.path and marks_csv.as_text(task.name) not in names:
        path = Path(os.path.abspath(task.path))
        for part in (path, *path.parents):
            name, number = downloads.author_of(part.name)
            if number:
                return Student(name, number)
            # Many hand in a kb.lp. A folder is the class's if another row's work lies there too.
            classmates = (part.parent / other for other in names - {name, ""})
            if marks_csv.as_text(name) in names and any(map(os.path.exists, classmates)):
                return Student(name)
    return Student(task.name, task.number)


def _require_same_assignment(sheet: MarkSheet, grader: Grader) -> None:
    """Refuse a table whose headings show another kind of assignment, or other instances."""
    own_headings = {*grader.columns, *grader.timed_sizes[-1:]}  # small sizes may be shared
    if sheet.headings and own_headings.isdisjoint(sheet.headings):
        raise PuzzleError(
            f"{sheet.path}: these are another assignment's marks; name another folder"
        )
    earlier = {heading for heading in sheet.headings if heading.lower().endswith(".lp")}
    present = set(map(marks_csv.as_text, grader.instances))
    if earlier and present and earlier != present:
        verb, names = (
            ("lacks", earlier - present) if earlier - present else ("adds", present - earlier)
        )
        raise PuzzleError(
            f"{sheet.path}: it was marked on other instances, and this run {verb} "
            f"{', '.join(sorted(names))}; give the same --instances and --hidden, or another folder"
        )


def _maximum(
    sheet: MarkSheet, wanted: float | None, regraded: Collection[dict[str, str]]
) -> float | None:
    """Return the N of --points, or else an earlier run's. Refuse to leave points out of another."""
    for row in map(sheet.cells, sheet.rows):
        earlier = points.number_in(row.get(points.OUT_OF, "")) if points.PROPOSED in row else None
        wanted = wanted or earlier
        if earlier and earlier != wanted and (row not in regraded or points.is_changed(row)):
            raise PuzzleError(
                f"{sheet.path}: {row['submission']} would keep points out of {earlier:g}; "
                f"give --points {earlier:g}, or convert them and the cell under '{points.OUT_OF}'"
            )
    return wanted


def _are_alike(one: Mark, other: _Entered) -> bool:
    """Tell whether two marks are for nearly the same work, and not for that of one group."""
    is_one_group = bool(one.group) and one.group == other.group
    return not is_one_group and similarity.are_alike(one.fingerprint, other.fingerprint)


def _notes(grade: Grade) -> str:
    notes = [fault.reason for fault in grade.faults]
    if grade.reason:
        notes.append(grade.reason)
    for note in grade.notes:
        heading, _, _details = note.partition("\n")  # such as a table, which the page shows
        notes.append(heading.removesuffix(":"))
    return " | ".join(textwrap.shorten(note, _LONGEST_NOTE, placeholder=" ...") for note in notes)
