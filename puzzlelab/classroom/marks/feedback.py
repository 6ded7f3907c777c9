"""What a grade has to tell its author: as text, as a page, and in a zip file for Moodle."""

import io
import os
import re
import shlex
import textwrap
import zipfile
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from html import escape
from urllib.parse import quote

from puzzlecore.picture import svg
from puzzlelab.classroom import archives
from puzzlelab.classroom.grade import Grade, Mark, Rerun, Section, TextFile
from puzzlelab.classroom.marks.points import Proposal
from puzzlelab.drawing import pictures, text
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import Paragraph
from puzzlelab.puzzle import Puzzle

COUNTEREXAMPLE = "counterexample"  # the stem of the files that a page gives
START_OF_PAGE = r"(?s)<!DOCTYPE html>.*</h1>\n<table><tr><td>Verdict</td>"
# Those versions take a group's number in a file's name for a participant's (MDL-77591).
RISK_FOR_GROUPS = (
    "for work handed in by groups, do not upload feedback.zip to Moodle 4.1.0 to 4.1.4 or "
    "4.2.0 to 4.2.1: there a page can reach another student"
)

_EARNED = {True: "earned", False: "not earned", None: "open"}
_NAME_IN_ZIP = re.compile(r"[^_]*_(?P<number>[0-9]+)_assignsubmission_[a-z]+_/?feedback\.html")
_STYLE = """
body { font: 16px/1.45 Arial, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.1em; margin-top: 1.8em }
pre { background: #f4f5f7; padding: 0.7em; white-space: pre-wrap; overflow-wrap: anywhere }
pre.file { white-space: pre; overflow-x: auto; margin-top: -0.6em }
h3 { font-size: 1em }
svg { max-width: 100%; height: auto }
td, th { padding: 0.15em 1.2em 0.15em 0; text-align: left; vertical-align: top }
"""


def section_of(words: str) -> Section:
    """Make a section whose heading is the first line of some words."""
    heading, _, rest = words.partition("\n")
    if rest:
        return Section(heading, paragraphs=(Paragraph(rest),))
    return Section(heading)


def clingo_command(program: Sequence[AspFile], instance: str, answer_sets: int) -> str:
    """Return the command that runs a program in its own folder. 0 asks for every answer set."""
    names = [as_argument(os.path.basename(file.name)) for file in program]
    return shlex.join(["clingo", str(answer_sets), *names, instance])


def as_argument(path: str) -> str:
    """Keep a file's name from being read as an option."""
    return f"./{path}" if path.startswith("-") else path


def _sections(grade: Grade) -> list[Section]:
    sections = list(grade.sections)
    if grade.reason and not sections:
        sections.append(section_of(grade.reason))
    headings = {section.heading for section in sections}
    return sections + [section_of(note) for note in grade.notes if note not in headings]


def paragraph_as_text(paragraph: Paragraph, puzzle: Puzzle | None) -> str:
    """Return the paragraph's words, and below them its board if it has one."""
    if paragraph.overlay and puzzle and puzzle.size:
        return f"{paragraph.words}\n\n{text.board(puzzle, paragraph.overlay)}"
    return f"{paragraph.words}\n"


def as_text(grade: Grade, prefix: str) -> str:
    """Return the feedback for a terminal, with `prefix` before each heading."""
    parts = []
    for section in _sections(grade):
        parts.append(f"\n{prefix}{section.heading}\n")
        for paragraph in section.paragraphs:
            parts.append(paragraph_as_text(paragraph, section.puzzle))
        if section.has_new_files:
            for file in section.files:
                parts.append(f"{file.name}:\n{textwrap.indent(file.text, '  ')}")
    return "".join(parts)


def page(mark: Mark, proposal: Proposal | None) -> str:
    """Return the student's page, in HTML. It says nothing of other submissions."""
    title = escape(mark.submission)
    body = [f"<h1>{title}</h1>", _summary(mark)]
    if proposal:
        shares = _table([share.name, _EARNED[share.is_earned]] for share in proposal.shares)
        body += ["<h2>Points</h2>", f"<p>{escape(proposal.explanation)}</p>", shares]
    for section in _sections(mark.grade):
        body += _section_as_html(section)
    if mark.grade.runs or mark.grade.own_runs:
        body += ["<h2>Times</h2>", _times(mark.grade)]
    head = f'<head><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style></head>'
    lines = ["<!DOCTYPE html>", f'<html lang="en">{head}<body>', *body, "</body></html>"]
    return "\n".join(lines) + "\n"


def _summary(mark: Mark) -> str:
    rows = [("Verdict", mark.grade.verdict), ("File graded", mark.grade.file or "none")]
    rows += mark.grade.columns.items()
    rows += [(f"Rule {rule}", state) for rule, state in sorted(mark.grade.rules.items())]
    rows += mark.demands.items()
    return _table((heading, cell) for heading, cell in rows if cell)


def _section_as_html(section: Section) -> list[str]:
    elements = [f"<h2>{escape(section.heading)}</h2>"]
    for words, overlay, picture in section.paragraphs:
        has_layout = "\n" in words or words.startswith(" ")
        tag = "pre" if has_layout else "p"
        elements.append(f"<{tag}>{escape(words)}</{tag}>")
        if overlay and section.puzzle and section.puzzle.size:
            elements.append(pictures.svg(section.puzzle, overlay))
        if picture:
            elements.append(svg.document(picture))
    if section.files or section.rerun:
        elements.append("<h3>To see it yourself</h3>")
    for file in section.files:
        elements += _file_as_html(file)
    if section.rerun:
        elements += _rerun_as_html(section.rerun)
    return elements


def _file_as_html(file: TextFile) -> list[str]:
    """Show a file's text, with a link that saves it."""
    name = escape(file.name)
    address = f"data:text/plain;charset=utf-8,{quote(file.text, errors='replace')}"
    return [
        f'<p>Save this as <a download="{name}" href="{address}">{name}</a>:</p>',
        f'<pre class="file">\n{escape(file.text)}</pre>',  # a browser drops the first line break
    ]


def _rerun_as_html(rerun: Rerun) -> list[str]:
    place = f"your folder {rerun.folder}" if rerun.folder else "your program's folder"
    commands = "\n".join(rerun.commands)
    return [
        f"<p>Put what you saved in {escape(place)}, and run there:</p>",
        f'<pre class="command">{escape(commands)}</pre>',
        f"<p>{escape(rerun.expected)}</p>",
    ]


def _times(grade: Grade) -> str:
    rows = [["Puzzle", "Size", "Verdict", "CPU seconds"]]
    for run in (*grade.runs, *grade.own_runs):
        is_unnamed = run in grade.runs and run.name.isdecimal()  # such a name only repeats the size
        name = "built in" if is_unnamed else run.name
        seconds = "" if run.seconds is None else f"{run.seconds:.2f}"
        rows.append([name, run.size.replace("x", "×"), run.verdict, seconds])
    if not any(run.size for run in (*grade.runs, *grade.own_runs)):
        rows[0][:2] = "Instance", ""
    return _table(rows)


def _table(rows: Iterable[Sequence[str]]) -> str:
    html = "<table>"
    for row in rows:
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in row)
        html += f"<tr>{cells}</tr>"
    return html + "</table>"


def name_in_zip(student: str, number: str) -> str:
    """Name a student's page for Moodle's "Upload multiple feedback files in a zip".

    Moodle (mod/assign/feedback/file/importziplib.php) splits a name at its first four underscores,
    and goes by the number alone. It passes over a file whose name begins with a dot or a tilde.
    """
    plain = "".join(char if char.isprintable() and char not in "_/\\" else " " for char in student)
    start = f"{plain}_{number}_assignsubmission_file_"
    if start.startswith((".", "~")):
        start += "/"  # a folder may have such a name
    return f"{start}feedback.html"


def zipped(pages: Iterable[tuple[str, bytes]]) -> bytes:
    """Return the zip file that holds these pages, each given after its name."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in pages:
            archive.writestr(name, content)
    return stream.getvalue()


def unzipped(path: str, numbers: Container[str]) -> dict[str, bytes]:
    """Return the pages of these students' numbers in such a zip file; none if it is unreadable."""
    with suppress(*archives.ERRORS), zipfile.ZipFile(path) as archive:
        names = filter(None, map(_NAME_IN_ZIP.fullmatch, archive.namelist()))
        wanted = [name for name in names if name["number"] in numbers]
        return {name["number"]: archive.read(name.string) for name in wanted}
    return {}


def is_zip_of_pages(path: str) -> bool:
    """Tell whether a file is such a zip file, and holds nothing else."""
    with suppress(*archives.ERRORS), zipfile.ZipFile(path) as archive:
        return all(map(_NAME_IN_ZIP.fullmatch, archive.namelist()))
    return False
