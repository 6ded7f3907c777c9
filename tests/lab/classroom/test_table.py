"""What `grade -o` writes: marks.csv, the pages, and feedback.zip."""

import csv
import html
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import LESSON, ROOT, assert_fails, changed, posix_only, run, start, wait_until

from masyu.board import BLACK
from puzzlecore.picture.shapes import Label, Picture, Window
from puzzlelab.classroom import feedback, marks, moodle, reruns
from puzzlelab.classroom.grade import Grade, Mark, Paragraph, Rerun, Run, Section, TextFile
from puzzlelab.commands.mark_book import MarkBook
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.assignment import boards, judge
from puzzlelab.kinds.masyu.assignment import reruns as masyu_reruns
from puzzlelab.kinds.masyu.puzzle import Masyu

LAX = changed(":- black(P), straight(P).", "")[0]
BROKEN = "seg(0,1) :- "


@pytest.fixture
def back_home(monkeypatch):
    monkeypatch.chdir(ROOT)  # so that the judge's change of folder is undone


def rows_of(data, delimiter=","):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def rerun_from(page, folder):
    """Do as the page's first counterexample says, and return the last command's output."""
    section = page.split("To see it yourself")[1]
    for name, text in re.findall(
        r'(?s)download="(.*?)".*?<pre class="file">\n(.*?)</pre>', section
    ):
        (folder / name).write_text(html.unescape(text))
    commands = html.unescape(re.search(r'(?s)<pre class="command">(.*?)</pre>', section)[1])
    starts = {"clingo": [sys.executable, "-m", "clingo"], "python3": [sys.executable]}
    for command in commands.splitlines():
        program, *arguments = shlex.split(command)
        words = [*starts[program], *arguments]
        output = subprocess.run(words, cwd=folder, capture_output=True, text=True).stdout
    return output


def imported_by_moodle(name):
    """The participant and the file's name that Moodle takes from a name in the zip, or None."""
    parts = name.split("/")
    fields = parts[0].split("_", 4)
    if parts[-1].startswith((".", "~")) or len(fields) < 5 or not fields[1].isdigit():
        return None
    assert fields[2:4] == ["assignsubmission", "file"]
    return int(fields[1]), "/".join([fields[4], *parts[1:]]).lstrip("/")


# marks.csv.


@pytest.mark.parametrize(("delimiter", "point"), [(",", "."), (";", ",")])
def test_new_columns_follow_the_notes(delimiter, point):
    runs = (
        Run("a", HourMaze(6, 4), "correct", 0.25),
        Run("b", HourMaze(6, 4), "correct", 0.75),
        Run("c", HourMaze(6, 6), "correct", 1.0),
        Run("d", HourMaze(6, 6), "timeout"),
    )
    own_runs = (Run("p.txt", HourMaze(6, 4), "correct", 2.5),)
    grade = Grade("v1.2.py", "timeout", runs=runs, own_runs=own_runs, columns={"SAT": "timeout"})
    layout = marks.Layout([], ["p.txt"], ["SAT", "ASP"], ["6x4", "6x6", "8x6"], delimiter == ";")
    (row,) = rows_of(marks.table({"a.html": Mark("Ruiz; A, 1.5", grade)}, layout), delimiter)
    assert list(row.items())[-6:] == [
        ("notes", ""),
        ("SAT", "timeout"),
        ("ASP", ""),
        ("6x4", f"0{point}500"),
        ("6x6", "timeout"),
        ("8x6", ""),
    ]
    assert (row["submission"], row["file"]) == ("Ruiz; A, 1.5", "v1.2.py")
    assert (row["solved"], row["p.txt"]) == ("1", f"2{point}500")


@pytest.mark.usefixtures("back_home")
def test_a_table_in_a_note_is_only_on_the_page():
    table = judge.largest_rules(AspFile.of(str(LESSON.with_name("all_pairs.lp"))))
    mark = Mark("a", Grade("kb.lp", "correct", notes=(f"large rules\n{table}",)))
    (row,) = rows_of(marks.table({"a.html": mark}, marks.Layout()))
    page = feedback.page(mark)
    assert row["notes"] == "large rules"
    assert "36,000" in page and "docs/" not in page


@given(st.lists(st.text("-=+@ .a\t", max_size=4), min_size=1, max_size=4))
def test_the_feedback_column_is_the_name_of_the_page(names):
    pages = marks.page_names(names)
    by_page = {page: Mark("a", Grade("f", "correct")) for page in pages}
    assert [row["feedback"] for row in rows_of(marks.table(by_page, marks.Layout()))] == pages


def test_semicolons_need_a_table():
    assert_fails(run("lab", "grade", "masyu", LESSON, "--semicolons"), 2, "-o DIR")


# The pages.


@pytest.mark.parametrize(
    ("program", "kind", "yours", "right"),
    [
        (LAX, "wrong", 1, 0),
        (LESSON.read_text() + ":- seg(0,1), size(N).", "missing", 0, 1),
        (LESSON.read_text() + "{ spare }.", "repeated", 2, 1),
    ],
    ids=["wrong", "missing", "repeated"],
)
@pytest.mark.usefixtures("back_home")
def test_plain_clingo_shows_each_kind_of_fault(program, kind, yours, right, write, tmp_path):
    file = AspFile.of(str(write("-my kb.lp", program)))
    board = Masyu(5, 5).with_clues({22: BLACK}) if kind == "wrong" else Masyu(3, 3)
    fault = next(f for f in judge.compare(file, boards.solved(board)).faults if f.kind == kind)
    section = masyu_reruns.section_of_fault(fault, "a.zip/src/-my kb.lp")
    page = feedback.page(Mark("a", Grade("f", "faulty", sections=(section,))))
    assert rerun_from(page, tmp_path).count("Answer:") == yours
    assert (tmp_path / "counterexample.txt").read_text() == str(board)
    write("-my kb.lp", LESSON.read_text())
    output = rerun_from(page, tmp_path)
    assert "SATISFIABLE" in output and output.count("Answer:") == right


def test_a_section_needs_no_puzzle_and_its_text_stays_text():
    picture = Picture(Window(), [Label("<i>tent", 5, 5)])
    section = Section(
        "extra",
        paragraphs=(Paragraph("Look:", picture=picture),),
        files=(TextFile('"><i>.lp', "a :- 1<2. % </pre><i>"),),
        rerun=Rerun(("clingo '<i>.lp'",), "<i>", "<i>"),
    )
    grade = Grade("f", "faulty", sections=(section,), columns={"SAT": "missing"})
    page = feedback.page(Mark("a", grade))
    assert "<svg" in page and "tent" in page and "a :- 1&lt;2." in page and "<i>" not in page
    assert "<td>SAT</td><td>missing</td>" in page


def test_a_command_has_none_of_our_paths(tmp_path):
    def told(*command):
        return reruns.of_command(
            [str(word) for word in command], str(tmp_path / "p"), str(tmp_path)
        )

    assert told(sys.executable, tmp_path / "p/src/my maze.py") == "python3 'src/my maze.py'"
    assert told(tmp_path / "p/solver", "m.txt") == "./solver m.txt"
    assert told("java", "-cp", ".", "p.Main") == "java -cp . p.Main"


def test_a_maze_page_reruns_the_students_own_program(write, tmp_path):
    (tmp_path / "class/a/part1").mkdir(parents=True)
    program = (
        "import sys\n"
        "columns, rows = map(int, open(sys.argv[1]).read().split()[:2])\n"
        "print(('1' * columns + '\\n') * rows)\n"
    )
    write("class/a/part1/hourmaze.py", program)
    flags = ["--class", "class", "-o", "out", "--json"]
    result = run("lab", "grade", "hourmaze", *flags, cwd=tmp_path)
    assert json.loads(result.stdout)["sizes"] == {"6x4": "wrong", "6x6": "wrong", "8x6": "wrong"}
    assert "feedback.zip is not written" in result.stderr
    page = (tmp_path / "out/a.html").read_text("utf-8")
    assert "your folder part1" in page
    assert page.count("To see it yourself") == len(re.findall(r"<h2>[^<]*\.txt is wrong", page)) > 1
    assert set(rerun_from(page, tmp_path / "class/a/part1")) == {"1", "\n"}


# feedback.zip.


@given(st.text(max_size=8) | st.text("._~/1", max_size=4), st.integers(1, 10**6))
def test_moodle_takes_every_students_name(student, number):
    name = moodle.name_in_zip(f"{student}_{number}_assignsubmission_file")
    with zipfile.ZipFile(io.BytesIO(moodle.zipped({name: b"page"}))) as archive:
        (stored,) = archive.namelist()
    assert imported_by_moodle(stored) == (number, "feedback.html")


def test_a_class_from_moodle_and_back(write, tmp_path):
    (tmp_path / "class").mkdir()
    write("class/-Peña, Á_4_assignsubmission_file_kb.lp", LESSON.read_text())
    write("class/B_5_assignsubmission_file_kb.lp", BROKEN)
    write("class/Default group_assignsubmission_file_kb.lp", BROKEN)
    write("class/by mail.lp", BROKEN)
    flags = ["--class", "class", "-o", "out", "--semicolons"]
    result = run("lab", "grade", "masyu", *flags, cwd=tmp_path)
    out = tmp_path / "out"
    rows = rows_of((out / "marks.csv").read_bytes(), ";")
    assert [row["solved"] for row in rows] == [""] * 4
    assert re.fullmatch(r"\d+,\d{3}", rows[0]["25x25"]) and rows[1]["25x25"] == ""
    pages = [(out / row["feedback"]).read_bytes() for row in rows]
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            "-Peña, Á_4_assignsubmission_file_feedback.html": pages[0],
            "B_5_assignsubmission_file_feedback.html": pages[1],
        }
    assert "send their pages yourself: Default group; by mail.lp\n" in result.stderr


def test_the_zip_goes_on_under_another_name_while_it_is_held(tmp_path, monkeypatch, capsys):
    replace = os.replace

    def as_on_windows(draft, target):
        if os.path.basename(target) == "feedback.zip" and os.path.exists(target):
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    book = MarkBook(str(tmp_path), marks.Layout(), list("abc"))
    for number, name in enumerate("abc"):
        prefix = f"{name}_{number}_assignsubmission_file"
        book.enter(number, Mark(name, Grade("kb.lp", "correct"), prefix=prefix))
    for name, count in {"feedback.zip": 1, "feedback~new.zip": 3}.items():
        with zipfile.ZipFile(tmp_path / name) as archive:
            assert len(archive.namelist()) == count
    assert capsys.readouterr().err.count("feedback~new.zip") == 1


@posix_only
def test_ctrl_c_leaves_a_whole_zip(write, tmp_path):
    (tmp_path / "class").mkdir()
    endless = "{seg(0,1)}. p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."
    write("class/A_1_assignsubmission_file_kb.lp", endless)
    write("class/B_2_assignsubmission_file_kb.lp", BROKEN)
    flags = ["--class", "class", "-o", "out", "--jobs=2", "--time-limit=200"]
    process = start("lab", "grade", "masyu", *flags, cwd=tmp_path)
    wait_until((tmp_path / "out/marks.csv").exists)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    assert process.returncode == 130
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert archive.namelist() == ["B_2_assignsubmission_file_feedback.html"]
        assert archive.testzip() is None
