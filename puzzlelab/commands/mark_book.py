"""The folder of `grade -o`: a page for each submission, marks.csv and feedback.zip.

A run replaces the pages and rows of what it grades, and keeps all else that the folder holds.
"""

import os
import re
import textwrap
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from puzzlecore.command import files, output
from puzzlecore.errors import OutputFailed, PuzzleError
from puzzlecore.processes import leftovers
from puzzlelab.classroom import downloads
from puzzlelab.classroom.grade import OWN_FILES, README, Grade, Mark
from puzzlelab.classroom.grader import Grader
from puzzlelab.classroom.marking import Task
from puzzlelab.classroom.marks import feedback, marks_csv, similarity
from puzzlelab.classroom.marks.marks_csv import MarkSheet, Student

_SHEET = "marks.csv"
_ZIP = "feedback.zip"
_RESULT_TYPES = {
    ".csv": files.ResultType("a table of marks", lambda path: bool(MarkSheet.read(path))),
    ".zip": files.ResultType("a zip file of feedback", feedback.is_zip_of_pages),
    ".html": files.text_like("a feedback page", feedback.START_OF_PAGE),
}
_PAGE_NAME = re.compile(r"[\w,.() ~-]+\.html")  # any other cell might lead out of the folder
_LONGEST_NOTE = 400


class MarkBook:
    """Writes each mark as soon as it is known, so that Ctrl-C keeps the finished ones."""

    def __init__(
        self,
        folder: str,
        grader: Grader,
        puzzles: Sequence[str],
        tasks: Sequence[Task],
        has_semicolons: bool,
    ) -> None:
        """Refuse at once a folder in which a file would be lost. `puzzles` are the teacher's."""
        self._folder = Path(folder)
        self._grader = grader
        self._puzzles = [*grader.instances, *puzzles]
        self._has_semicolons = has_semicolons
        self._finished: dict[int, Mark] = {}  # by the number of the task, as are these:
        self._alike: dict[int, list[int]] = {}
        self._saved_as: dict[str, str] = {}  # for the files that another program holds open
        self._notes: list[str] = []
        self._lock = threading.Lock()

        files.make_folder(folder)
        sheet = self._read_sheet()
        own_headings = {*grader.columns, *grader.timed_sizes[-1:]}  # small sizes may be shared
        if sheet.headings and own_headings.isdisjoint(sheet.headings):
            path = self._folder / _SHEET
            raise PuzzleError(f"{path}: these are another assignment's marks; name another folder")
        self._students = self._identify(tasks, sheet)
        self._earlier = sheet.find(self._students)
        self._had_rows = bool(sheet.students())
        self._pages = self._name_pages(sheet)
        for name in (_SHEET, _ZIP, *self._pages):
            self._target(name)
        self._packed = feedback.unzipped(str(self._path(_ZIP)))

    def enter(self, number: int, mark: Mark) -> None:
        """Write the mark of the task with this number."""
        mark = replace(mark, submission=self._students[number].name)
        with self._lock:
            self._alike[number] = [n for n, one in self._finished.items() if _are_alike(one, mark)]
            for other in self._alike[number]:
                self._alike[other].append(number)
            self._finished[number] = mark
            sheet = self._read_sheet()  # anew, as the teacher may have saved it meanwhile
            with leftovers.uninterrupted():  # Ctrl-C leaves the three files in step
                self._save(self._pages[number], feedback.page(mark).encode(errors="replace"))
                self._merge_into(sheet)
                self._save(_SHEET, sheet.as_bytes())
                self._save_zip(sheet)
            while self._notes:  # not before: a run that is interrupted lets nobody print
                output.note(self._notes.pop(0))

    def tell_what_to_check(self, is_class: bool) -> None:
        """Say who got a row beside the earlier ones, and whose page is in no zip file."""
        done = [self._students[number] for number in sorted(self._finished)]
        new = [student.name for student in done if student not in self._earlier]
        if new and self._had_rows:
            output.note(f"{_SHEET}: these had no row yet: {'; '.join(new)}")
        was_timed = any(self._earlier.get(student, {}).get("solved") for student in done)
        if was_timed and not self._puzzles:
            output.note(f"{_SHEET}: without --puzzles, their columns stay as an earlier run wrote")
        left_out = [student.name for student in done if not student.number]
        if left_out and self._path(_ZIP).exists():
            cause = "these have no participant number from Moodle, so send their pages yourself"
            output.note(f"{self._path(_ZIP).name}: {cause}: {'; '.join(left_out)}")
        elif left_out and is_class:
            output.note(f"{_ZIP} is not written: no name has Moodle's participant number")

    def _identify(self, tasks: Sequence[Task], sheet: MarkSheet) -> list[Student]:
        """Return whose work each task is. Namesakes are told apart by their numbers."""
        known = sheet.students()
        owners = [_owner_of(task, known) for task in tasks]
        claims = Counter(owners)
        students = []
        for task, owner in zip(tasks, owners, strict=True):
            name, number, _ = owner if claims[owner] == 1 else Student(task.name, task.number)
            if any(_is_namesake(one, name, number) for one in known):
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
        compared = {marks_csv.as_text(mark.submission) for mark in self._finished.values()}
        results: dict[Student, dict[str, str | float]] = {one: {} for one in self._students}
        for number, mark in self._finished.items():
            student = self._students[number]
            old = earlier.get(student, {})
            # Of those who are not graded now, only the earlier run can tell.
            similar = old.get("similar to", "").split("; ")
            similar = [name for name in similar if name and name not in compared]
            similar += [self._students[other].name for other in sorted(self._alike[number])]
            page = self._path(self._pages[number]).name
            results[student] = self._cells(mark, student._replace(page=page), similar, old)
        sheet.merge(results)

    def _cells(
        self, mark: Mark, student: Student, similar: list[str], old: dict[str, str]
    ) -> dict[str, str | float]:
        """Return a mark's row. What this run did not look at stays as in the `old` cells."""
        grade = mark.grade
        cells: dict[str, str | float] = {"submission": student.name, "verdict": grade.verdict}
        cells["file"] = grade.file
        cells |= {f"rule {rule}": grade.rules.get(rule, "") for rule in self._grader.rules}
        cells["solved"] = str(grade.solved) if self._puzzles else old.get("solved", "")
        cells |= {name: grade.time_on(name) for name in self._puzzles}
        cells |= {one: mark.demands.get(one, old.get(one, "")) for one in (README, OWN_FILES)}
        cells |= {"similar to": "; ".join(similar), "id": student.number, "feedback": student.page}
        cells["notes"] = _notes(grade)
        cells |= {heading: grade.columns.get(heading, "") for heading in self._grader.columns}
        for size in self._grader.timed_sizes:
            time = grade.time_at(size)
            cells[size] = "" if time is None else time
        return cells

    def _save_zip(self, sheet: MarkSheet) -> None:
        """Pack the page of each row that has a number. One that is gone stays as it was packed."""
        pages = {}
        for name, number, page in sheet.students():
            if _PAGE_NAME.fullmatch(page) and (self._folder / page).is_file():
                content = (self._folder / page).read_bytes() if number.isdecimal() else None
            else:
                content = self._packed.get(number)
            if content is not None:
                student = downloads.without_number(name.removeprefix("'"), number)
                pages[feedback.name_in_zip(student, number)] = content
        if pages or self._packed:
            self._save(_ZIP, feedback.zipped(pages))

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
            if number and any(student.number == number for student in known):
                return Student(name, number)
            # Many hand in a kb.lp. A folder is the class's if another row's work lies there too.
            classmates = (part.parent / other for other in names - {name, ""})
            if marks_csv.as_text(name) in names and any(map(os.path.exists, classmates)):
                return Student(name)
    return Student(task.name, task.number)


def _is_namesake(other: Student, name: str, number: str) -> bool:
    is_same_name = downloads.without_number(other.name, other.number) == marks_csv.as_text(name)
    return is_same_name and other.number != number


def _are_alike(one: Mark, other: Mark) -> bool:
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
