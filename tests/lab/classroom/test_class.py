"""grade --class: downloads as Moodle makes them, and submissions as students do."""

import csv
import io
import re
import signal
import sys
import tarfile
import zipfile

import pytest
from support import (
    BRIEF_LIMIT,
    EXAMPLES,
    FACTS02,
    KB,
    LESSON,
    ROOT,
    assert_fails,
    changed,
    needs,
    posix_only,
    run,
    start,
    wait_until,
)

from puzzlelab.classroom import submissions, survey
from puzzlelab.kinds.known import KINDS

RIGHT = LESSON.read_text()
LAX = changed(":- black(P), straight(P).", "")[0]


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def marks(folder):
    assert (folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with open(folder / "marks.csv", encoding="utf-8-sig", newline="") as table:
        return {row["submission"]: row for row in csv.DictReader(table)}


@pytest.mark.parametrize("wrapper", ["", "download/"])
def test_every_moodle_naming(wrapper, write):
    names = [
        "Peña, Á_11_assignsubmission_file_kb.lp",
        "Peña, Á_11_assignsubmission_file_README.txt",
        "B_x_12_assignsubmission_file_/src/kb.lp",
        "C_13_assignsubmission_file/kb.lp",
        "C_14_assignsubmission_file/kb.lp",
        "Default group_assignsubmission_file/kb.lp",
        "__MACOSX/._x",
    ]
    download = write("c.zip", zipped({wrapper + name: "" for name in names}))
    found = submissions.of_class(str(download), usual_files="kb.lp")
    assert {s.name: sorted("/".join(path) for _, path in s.files) for s in found} == {
        "Peña, Á": ["README.txt", "kb.lp"],
        "B_x": ["src/kb.lp"],
        "C (13)": ["kb.lp"],
        "C (14)": ["kb.lp"],
        "Default group": ["kb.lp"],
    }


def test_a_masyu_class(write, tmp_path):
    renamed = re.sub(r"(?m)%.*", "", RIGHT).replace("link", "arista").replace("Q", "Otro")
    untidy = {
        "p/__MACOSX/._a.lp": b"\0\5",
        "p/práctica/regras.LP": LAX,
        "p/drawmasyu.lp": KB.with_name("drawmasyu.lp").read_text(),
        "p/masyu02.lp": FACTS02,
        "p/decode.py": "import clingo",
        "p/README.txt": "A",
    }
    students = {
        "A": {"entrega.zip": zipped({"inner.zip": zipped(untidy)})},
        "=1+1 <b>": {"masyuKB.lp": KB.read_text(), "old.lp": LAX},
        "Copy": {"kb.lp": renamed.replace(":- black(P), straight(P).", "")},
        "Escapes": {"a.zip": zipped({"../../x.lp": RIGHT})},
        "Bomb": {"a.zip": zipped({"x.lp": bytes(201 * 2**20)})},
        "Hangs": {"kb.lp": "{seg(0,1)}. p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."},
        "Empty": {"essay.pdf": "%PDF"},
    }
    download = {
        f"{name}_{n}_assignsubmission_file/{path}": content
        for n, (name, files) in enumerate(students.items())
        for path, content in files.items()
    }
    out, exam = tmp_path / "out", tmp_path / "exam"
    exam.mkdir()
    write("exam/masyu04.txt", (EXAMPLES / "masyu04.txt").read_text())
    flags = [
        "--class",
        write("c.zip", zipped(download)),
        "--puzzles",
        exam,
        "-o",
        out,
        BRIEF_LIMIT,
    ]
    assert run("lab", "grade", "masyu", *flags).returncode == 1
    rows = marks(out)
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "A": "faulty",
        "'=1+1 <b>": "correct",
        "Copy": "faulty",
        "Escapes": "error",
        "Bomb": "error",
        "Hangs": "timeout",
        "Empty": "error",
    }
    a, best = rows["A"], rows["'=1+1 <b>"]
    assert a["file"] == "entrega.zip/inner.zip/p/práctica/regras.LP"
    assert [a[f"rule {n}"] for n in "1234"] == ["ok", "ok", "ok", "too lax"]
    assert (a["README.txt"], a["similar to"], best["README.txt"], best["similar to"]) == (
        "yes",
        "Copy",
        "no",
        "",
    )
    assert (best["solved"], best["file"], "not old.lp" in best["notes"]) == (
        "1",
        "masyuKB.lp",
        True,
    )
    assert float(best["masyu04.txt"]) >= 0 and rows["Hangs"]["masyu04.txt"] == ""
    assert "outside" in rows["Escapes"]["notes"] and "size limit" in rows["Bomb"]["notes"]
    page = (out / a["feedback"]).read_text("utf-8")
    assert "rule 4" in page and "<svg" in page and "Copy" not in page
    assert "<b>" not in (out / best["feedback"]).read_text("utf-8")


def surveyed(kind, files, write, monkeypatch):
    archive = write("a.zip", zipped(files))
    monkeypatch.chdir(ROOT)  # so that the survey's change of folder is undone
    grader = KINDS[kind].grader()
    find_programs = grader.programs.find if grader.programs else None
    submission = submissions.single(str(archive))
    return survey.survey(submission, f"{archive}.files", grader.encoding, find_programs, [])


@pytest.mark.parametrize(
    ("name", "mode"), [("a.tar", "w"), ("a.tgz", "w:gz"), ("a.tar.xz", "w:xz")]
)
def test_a_tar_file_is_unpacked(name, mode, tmp_path):
    with tarfile.open(tmp_path / name, mode) as archive:
        archive.add(LESSON, "src/kb.lp")
    notes = submissions.unpack(submissions.single(str(tmp_path / name)), str(tmp_path / "out"))
    assert notes == []
    assert (tmp_path / "out" / name / "src/kb.lp").read_text() == RIGHT


def test_backups_examples_and_quotations_are_not_the_delivery(write, monkeypatch):
    files = {
        "old/masyuKB.lp": RIGHT + "% and longer",
        "masyuKB.lp": RIGHT,
        "masyu-examples.zip": zipped({"README.txt": "The course's."}),
        "decode.py": '"""As in :- white(P), not on(P)."""',
    }
    found = surveyed("masyu", files, write, monkeypatch)
    assert found.encodings == ["a.zip/masyuKB.lp", "a.zip/old/masyuKB.lp"]
    assert (found.has_readme, found.asp_stands_alone) == (False, True)


@needs("make")
@needs("cc")
def test_a_maze_class(write, tmp_path):
    solve = (
        f'"{sys.executable}", "python", "{ROOT / "hourmaze.py"}", "--first", argv[1], (char *) 0'
    )
    solve = solve.replace('"python"', f'"{sys.executable}"')
    for name in ("class/c/src", "class/asp", "class/embedded"):
        (tmp_path / name).mkdir(parents=True)
    write(
        "class/c/src/s.c",
        f"#include <unistd.h>\nint main(int n, char **argv) {{ execl({solve}); }}",
    )
    write("class/c/Makefile", "solver: src/s.c\n\tcc -o solver src/s.c\n")
    write("class/asp/mine.lp", (ROOT / "hourmaze.lp").read_text())
    write(
        "class/embedded/p1.py", "import sys\nrules = ':- cell(X), not ok(X).'\nprint(sys.argv[1])"
    )
    run("lab", "pack", "hourmaze", "--authors", "A", "-o", tmp_path / "class/packed.zip")
    run("lab", "grade", "hourmaze", "--class", tmp_path / "class", "-o", tmp_path / "out")
    found = {
        n: (r["verdict"], r["file"], r["ASP in own files"])
        for n, r in marks(tmp_path / "out").items()
    }
    assert found == {
        "asp": ("correct", "mine.lp", "yes"),
        "c": ("correct", "Makefile", "no"),
        "embedded": ("unreadable", "p1.py", "no"),
        "packed.zip": ("correct", "packed.zip/hourmaze.py", "yes"),
    }
    assert not (tmp_path / "class/c/solver").exists()


def test_a_student_checks_their_own_zip(tmp_path):
    run("lab", "pack", "masyu", "--authors", "A", "-o", tmp_path / "mine.zip")
    result = run("lab", "grade", "masyu", "mine.zip", "-o", "out", cwd=tmp_path)
    row = marks(tmp_path / "out")["mine.zip"]
    assert (result.returncode, row["README.txt"], row["ASP in own files"]) == (0, "yes", "yes")


@posix_only
def test_ctrl_c_keeps_the_finished_rows(write, tmp_path):
    for name in ("class", "tmp"):
        (tmp_path / name).mkdir()
    write("class/a.lp", "{seg(0,1)}. p(1..3000). :- p(A), p(B), p(C), A+B+C < 0.")
    write("class/b.lp", "seg(0,1) :- ")
    flags = ["--class", "class", "-o", "out", "--jobs=2", "--time-limit=200"]
    process = start("lab", "grade", "masyu", *flags, cwd=tmp_path, env={"TMPDIR": tmp_path / "tmp"})
    wait_until((tmp_path / "out/marks.csv").exists)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("interrupted\n", 130)
    assert list(marks(tmp_path / "out")) == ["b.lp"] and not list((tmp_path / "tmp").iterdir())


def test_a_download_that_points_outside_is_refused(write, tmp_path):
    download = write("c.zip", zipped({"../a.lp": RIGHT}))
    assert_fails(
        run("lab", "grade", "masyu", "--class", download, "-o", tmp_path / "out"), 2, "outside"
    )


@needs("javac")
def test_java_in_a_package_and_several_files(write, tmp_path):
    (tmp_path / "class/j/p").mkdir(parents=True)
    main = "public static void main(String[] a) { System.out.print(Rows.ALL); }"
    write("class/j/p/Solver.java", f"package p; public class Solver {{ {main} }}")
    write(
        "class/j/p/Rows.java",
        'package p; class Rows { static String ALL = "123456\\n".repeat(4); }',
    )
    run("lab", "grade", "hourmaze", "--class", tmp_path / "class", "-o", tmp_path / "out")
    assert marks(tmp_path / "out")["j"]["verdict"] == "wrong"  # so it ran, and printed its hours
