"""Grading where Windows differs. Most of these hold on every system, and so run on each."""

import csv
import io
import json
import os
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from support import run

from puzzlelab.classroom import archives, file_names, launching, marks, processes
from puzzlelab.classroom.grade import Grade, Mark
from puzzlelab.classroom.grader import Contents
from puzzlelab.commands.mark_book import MarkBook
from puzzlelab.judge.limits import Limits
from puzzlelab.kinds.known import KINDS

IS_WINDOWS = sys.platform == "win32"
windows_only = pytest.mark.skipif(not IS_WINDOWS, reason="tests a rule of Windows")
MAKE = os.path.join("my tools", "make.py")
# The program that it makes is a copy of one of the system's own, which ends well on any file.
BUILD_SCRIPT = """
import os, shutil
open("notes.txt", "w").close()
if os.name == "nt":
    shutil.copy(os.environ["COMSPEC"], "hourmaze.exe")
else:
    shutil.copy(shutil.which("echo"), "hourmaze")
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder with an accent and a blank. Its tmp/ takes the temporary files, and ends empty."""
    folder = tmp_path / "práctica 1"
    scratch = folder / "tmp"
    scratch.mkdir(parents=True)
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    yield folder
    assert list(scratch.iterdir()) == []


def first_record(folder, *words):
    result = run("lab", "grade", "hourmaze", "--json", *words, cwd=folder, env={"PYTHONUTF8": 0})
    assert result.stdout, result.stderr
    return json.loads(result.stdout.splitlines()[0])


def test_a_program_that_prints_an_arrow(folder, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (folder / "maze.py").write_text("print('→')", "utf-8")
    record = first_record(folder, "--", "python3", "maze.py")
    assert (record["verdict"], record["output"]) == ("unreadable", "  →")


@pytest.mark.parametrize(
    "graded", ["-- ./hourmaze", ".", pytest.param("-- hourmaze.exe", marks=windows_only)]
)
def test_a_build_by_python_makes_the_program(graded, folder):
    (folder / "my tools").mkdir()
    (folder / MAKE).write_text(BUILD_SCRIPT)
    (folder / "a.c").write_text("")
    record = first_record(folder, "--build", f'python "{MAKE}"', *graded.split())
    assert record["verdict"] == "unreadable", record  # so it ran, and ended well


def test_a_build_is_tried_at_the_top_of_a_delivery(folder):
    code = {"src/a.c": "", "tools/make.py": ""}
    contents = Contents(str(folder), texts=code, asp={}, code=code)
    found = KINDS["hourmaze"].grader().programs.find(contents, ["python", "tools/make.py"])
    assert [Path(launch.folder) for launch in found.launches] == [folder / "src", folder]


@windows_only
def test_a_backslash_is_part_of_a_path():
    words = launching.split(r"""python tools\make.py "a b\" 'c d' #1""")
    assert words == ["python", "tools\\make.py", "a b\\", "c d", "#1"]


@pytest.mark.parametrize(("then", "trouble"), [("", None), ("time.sleep(300)", "timeout")])
def test_no_process_keeps_a_temporary_folder(then, trouble, folder):
    # On Windows the folder cannot be removed while the grandchild has its output open there.
    script = (
        "import subprocess, sys, time; "
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'], stdout=1); "
    )
    limits = Limits(0.5 if trouble else 60, 500)
    ending = processes.run(["python", "-c", script + then], str(folder), limits, lambda: False)
    assert ending.trouble == trouble


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("why?.txt", "why_.txt"),
        ("C:a\r", "C_a_"),
        ("end.", "end_"),
        ("CON", "_CON"),
        ("aux.tar.gz", "_aux.tar.gz"),
        ("com1 .lp", "_com1 .lp"),
        ("console año.lp", "console año.lp"),
    ],
)
def test_names_that_windows_forbids(name, allowed):
    assert file_names.for_windows(name) == allowed


def test_a_page_is_not_named_as_a_device():
    assert marks.page_names(["Con", "nul.zip"]) == ["_Con.html", "_nul.zip.html"]


def test_no_name_in_a_zip_costs_a_file(folder):
    names = ["Icon\r", "aux.lp", "why?.txt", "12:30/a.lp", "old./b.lp", "kb.lp"]
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in names:
            archive.writestr(name, name)
    unpacker = archives.Unpacker(str(folder / "files"))
    unpacker.add(["a.zip"], io.BytesIO(stream.getvalue()))
    files = [path for path in (folder / "files").rglob("*") if path.is_file()]
    assert {path.read_text() for path in files} == set(names) - {"Icon\r"}
    assert len(unpacker.notes) == (2 if IS_WINDOWS else 0)


def test_a_file_that_replaces_another_is_noted(folder):
    unpacker = archives.Unpacker(str(folder))
    unpacker.add(["kb.lp"], io.BytesIO(b"a."))
    unpacker.add(["KB.lp" if IS_WINDOWS else "kb.lp"], io.BytesIO(b"b."))
    (note,) = unpacker.notes
    assert "replaced an earlier file" in note


@windows_only
@pytest.mark.parametrize("is_midway", [False, True])
def test_no_result_is_lost_while_the_marks_are_open(is_midway, folder, capsys):
    book = MarkBook(str(folder), marks.Layout(), ["a", "b", "c"])
    (folder / "marks.csv").write_text("old")
    (folder / "c.html").write_text("old")
    waiting = list(enumerate("abc"))
    if is_midway:
        number, name = waiting.pop(0)
        book.enter(number, Mark(name, Grade("kb.lp", "correct")))
    with open(folder / "marks.csv"), open(folder / "c.html"):  # as Excel, this forbids deleting
        for number, name in waiting:
            book.enter(number, Mark(name, Grade("kb.lp", "correct")))
    rows = csv.DictReader((folder / "marks~new.csv").read_text("utf-8-sig").splitlines())
    assert [row["feedback"] for row in rows] == ["a.html", "b.html", "c~new.html"]
    assert capsys.readouterr().err.count("marks~new.csv") == 1
    assert not list(folder.glob(".puzzle-*"))
