"""The files that `grade -o` writes: a page for each submission, marks.csv and feedback.zip."""

import os
import threading

from puzzlecore.command import files, output
from puzzlecore.errors import OutputFailed
from puzzlelab.classroom import feedback, marks, moodle
from puzzlelab.classroom.grade import Mark


class MarkBook:
    """Writes each mark as soon as it is known, so that Ctrl-C keeps the finished ones."""

    def __init__(self, folder: str | None, layout: marks.Layout, names: list[str]) -> None:
        self._folder = folder
        self._layout = layout
        self._pages = marks.page_names(names)
        self._table = "marks.csv"
        self._zip = "feedback.zip"
        self._finished: dict[int, Mark] = {}  # by the number of the job
        self._for_moodle: dict[str, bytes] = {}  # pages, by their names in the zip file
        self._left_out: list[str] = []  # submissions that Moodle could not match to a student
        self._lock = threading.Lock()
        if folder:
            files.make_folder(folder)

    def enter(self, number: int, mark: Mark) -> None:
        """Record the mark of the job with this number."""
        with self._lock:
            self._finished[number] = mark
            if self._folder:
                page = feedback.page(mark).encode(errors="replace")
                self._pages[number] = _save(self._folder, self._pages[number], page)
                self._add_to_zip(self._folder, mark, page)
                by_page = {self._pages[n]: self._finished[n] for n in sorted(self._finished)}
                self._table = _save(self._folder, self._table, marks.table(by_page, self._layout))
            output.progress(f"graded {len(self._finished)} of {len(self._pages)}")

    def _add_to_zip(self, folder: str, mark: Mark, page: bytes) -> None:
        name = moodle.name_in_zip(mark.prefix)
        if name is None:
            self._left_out.append(mark.submission)
            return
        self._for_moodle[name] = page
        self._zip = _save(folder, self._zip, moodle.zipped(self._for_moodle))

    def tell_who_is_left_out(self) -> None:
        """Name those whose pages the zip file lacks, if one was written."""
        if self._for_moodle and self._left_out:
            names = "; ".join(sorted(self._left_out))
            cause = "these have no participant number from Moodle, so send their pages yourself"
            output.note(f"{self._zip}: {cause}: {names}")

    def tell_if_there_is_no_zip(self) -> None:
        """Say why pages were written, but no zip file."""
        if self._left_out and not self._for_moodle:
            output.note(f"{self._zip} is not written: no name has Moodle's participant number")


def _save(folder: str, name: str, content: bytes) -> str:
    """Write a file, under a new name if the old one cannot be replaced. Return the name used."""
    path = os.path.join(folder, name)
    try:
        files.write_whole(path, content)
    except OutputFailed as error:
        if not os.path.isfile(path):
            raise
        stem, suffix = os.path.splitext(path)
        path = files.write_new(f"{stem}~new", suffix, content)  # no page's own name has a ~
        output.note(f"{error} (is it open in another program?); saving as {path} instead")
    return os.path.basename(path)
