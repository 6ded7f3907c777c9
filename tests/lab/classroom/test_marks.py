"""What `grade -o` writes: marks.csv, the pages and feedback.zip, and what a second run keeps."""

import csv
import io
import os
import random
import re
import shutil
import signal
import sys
import zipfile

import pytest
from classes import FOREIGN, GRID, MAZES, PLAIN, WRONG_GRID, grade, put, rows, table, zipped
from support import assert_fails, posix_only, start, wait_until
from without_workers import lab

HEADINGS = (
    "submission,verdict,file,rule 1,rule 2,solved,README.txt,ASP in own files,similar to,id,"
    "feedback,notes,SAT,ASP,6x4,6x6,8x6,author named"
)
BEFORE = {"essay.pdf": "%PDF"}  # its verdict is 'error'
AFTER = {"a.lp": FOREIGN}  # and this one's 'unchecked'
# The separator, the encoding and the decimal mark with which a spreadsheet saves.
EXCELS = {
    "English": (",", "cp1252", "."),
    "English UTF-8": (",", "utf-8-sig", "."),
    "Spanish": (";", "cp1252", ","),
    "Spanish UTF-8": (";", "utf-8-sig", ","),
    "Unicode text": ("\t", "utf-16", "."),
}


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file"


def hand_in(folder, students, files):
    shutil.rmtree(folder, ignore_errors=True)
    put(folder, {f"{one}/{name}": text for one in students for name, text in files.items()})


def mark(folder, students, files, *flags):
    hand_in(folder / "class", students, files)
    return grade(folder, "--class", "class", "-o", "out", *flags)


def save(folder, cells, separator=",", encoding="utf-8-sig"):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(cells)
    (folder / "marks.csv").write_bytes(stream.getvalue().encode(encoding, "replace"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def verdicts(folder, separator=","):
    return {name: row["verdict"] for name, row in rows(folder / "out", separator).items()}


def as_moodle_reads(path):
    """The pages that Moodle takes from the zip file, by participant."""
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            parts = name.split("/")
            _, number, *plugin, file = parts[0].split("_", 4)
            assert plugin == ["assignsubmission", "file"] and number not in pages
            assert "".join([file, *parts[1:]]) == "feedback.html"
            assert not parts[-1].startswith((".", "~"))
            pages[number] = archive.read(name)
    return pages


def assert_zip_is_in_step(out, separator=","):
    numbered = [row for row in rows(out, separator).values() if row["id"]]
    pages = {row["id"]: (out / row["feedback"]).read_bytes() for row in numbered}
    assert as_moodle_reads(out / "feedback.zip") == pages


# One run.


@pytest.mark.parametrize(("separator", "point"), [(",", "."), (";", ",")])
def test_a_row(separator, point, tmp_path):
    on = ["rule-1-decides.txt", "larger.txt"]
    right = MAZES[on[0]].format_answer(MAZES[on[0]].answers(1)[0])
    program = f"import sys\nprint({GRID!r} if 'p.txt' in sys.argv[1] else {right!r})"
    put(tmp_path, {"class/Ruiz; A, 1.5/v1.2.py": program, "class/Ruiz; A, 1.5/README.txt": ""})
    put(tmp_path, {"exam/p.txt": str(PLAIN), "exam/q.txt": str(MAZES["one-row.txt"])})
    flags = ["--semicolons"] if separator == ";" else []
    grade(tmp_path, "--class=class", "--puzzles=exam", "-o", "out", *flags, on=on)
    headings, row = table(tmp_path / "out", separator)
    assert ",".join(headings) == HEADINGS.replace("solved", "solved,p.txt,q.txt")
    times = [row.pop(-4), row.pop(6)]
    assert all(re.fullmatch(rf"\d+[{point}]\d{{3}}", time) for time in times)
    assert row.pop(12).startswith("SAT: larger.txt: the output has no 6 lines of 6 hours | v1.2.py")
    assert row == [
        *("Ruiz; A, 1.5", "unreadable", "v1.2.py", "ok", "ok", "1", "unreadable"),
        *("yes", "no", "", ""),
        *("Ruiz_ A, 1.5.html", "unreadable", "missing", "unreadable", "", ""),
    ]


def test_semicolons_need_a_table(tmp_path):
    assert_fails(grade(tmp_path, "a.lp", "--semicolons"), 2, "-o DIR")


@pytest.mark.parametrize("flags", [[], ["--semicolons"]])
def test_text_stays_text_under_either_separator(flags, tmp_path):
    dice = random.Random(0)
    names = {"kb;=1+1;", "kb,=1+1,", "=1", 'a;"+1', "a; @b", "\t-1"}
    names |= {"".join(dice.choices('-=+@ ,;"a\t', k=4)) + "z" for _ in range(20)}
    download = {f"{moodle(name, n)}/{name}.lp": FOREIGN for n, name in enumerate(sorted(names))}
    put(tmp_path, {"c.zip": zipped(download)})
    grade(tmp_path, "--class=c.zip", "-o", "out", *flags)
    for separator in ",;":
        cells = [cell for row in table(tmp_path / "out", separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]
    own = ";" if flags else ","
    assert {"kb;'=1+1;", "'=1", "' -1"} < set(rows(tmp_path / "out", own))
    assert len(rows(tmp_path / "out", own)) == len(names)
    assert_zip_is_in_step(tmp_path / "out", own)


def test_each_page_has_a_name_of_its_own_that_any_system_takes(tmp_path):
    pages = {"A": "A", "a": "a~2", "b?c": "b_c", "...": "submission", "x" * 99: "x" * 60}
    pages |= {"Con": "_Con", "nul.zip": "_nul.zip", "-d": "_-d", ".e": "e", "~f_g": "_f_g"}
    download = {moodle(name, number) + "/": "" for number, name in enumerate(pages)}
    put(tmp_path, {"c.zip": zipped(download)})
    grade(tmp_path, "--class=c.zip", "-o", "out")
    named = {name.lstrip("'"): row["feedback"] for name, row in rows(tmp_path / "out").items()}
    assert named == {name: f"{page}.html" for name, page in pages.items()}
    assert_zip_is_in_step(tmp_path / "out")


def test_who_has_no_number_is_not_in_the_zip(tmp_path):
    result = mark(tmp_path, ["by mail"], BEFORE)
    assert "feedback.zip is not written" in result.stderr
    students = [moodle("Peña, Á", 4), "Default group_assignsubmission_file", "by mail"]
    result = mark(tmp_path, students, BEFORE)
    assert "send their pages yourself: Default group; by mail\n" in result.stderr
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert archive.namelist() == ["Peña, Á_4_assignsubmission_file_feedback.html"]


# Marking again.


@pytest.mark.parametrize("excel", EXCELS)
def test_marking_again_keeps_what_the_teacher_saved(excel, tmp_path):
    separator, encoding, point = EXCELS[excel]
    students = [moodle("Łucja", 1), moodle("Peña", 2), moodle("李", 3), "007", "Żak"]
    mark(tmp_path, students, BEFORE)
    headings, *others = table(tmp_path / "out")
    edited = [["Práctica 1"], ["nota", *headings, "", "nota"]]
    for n, row in enumerate(reversed(others)):
        row[0] = row[0].removeprefix("00")
        row[9] = row[9] and f"{row[9]}{point}00"
        edited.append([f"{n}{point}5", *row, "=A1*2", 'sí; "bien",\nmás'])
    edited.append(["media", "=AVERAGE(A3:A7)"])
    save(tmp_path / "out", edited, separator, encoding)
    pages = contents(tmp_path / "out")

    mark(tmp_path, [students[0], "007", "Żak"], AFTER)
    found = table(tmp_path / "out", separator)
    assert found[:2] == [["Práctica 1", *[""] * 20], edited[1]] and found[-1][:2] == edited[-1]
    regraded = []
    for old, new in zip(edited[2:-1], found[2:-1], strict=True):
        assert (new[0], new[-2:]) == (old[0], old[-2:])
        if new[2] == "unchecked":
            regraded.append((new[1], new[11]))
        else:
            assert new == [cell.encode(encoding, "replace").decode(encoding) for cell in old]
    assert regraded == [(name, f"{name}.html") for name in ("Żak", "Łucja", "007")]
    now = contents(tmp_path / "out")
    assert now.keys() == pages.keys() and now["Łucja.html"] != pages["Łucja.html"]
    assert as_moodle_reads(tmp_path / "out/feedback.zip") == {
        "1": now["Łucja.html"],
        "2": pages["Peña.html"],
        "3": pages["李.html"],
    }


def test_any_order_of_runs_leaves_each_students_last_mark(tmp_path):
    dice = random.Random(1)
    students = [moodle(name, n) for n, name in enumerate(["Ana", "Ana", "ana", "Bea", "Ana"])]
    last = {}
    for _ in range(12):
        chosen = dice.sample(range(len(students)), dice.randint(1, 3))
        files, verdict = dice.choice([(BEFORE, "error"), (AFTER, "unchecked")])
        mark(tmp_path, [students[n] for n in chosen], files)
        last |= dict.fromkeys(map(str, chosen), verdict)
        found = rows(tmp_path / "out").values()
        assert sorted((row["id"], row["verdict"]) for row in found) == sorted(last.items())
        for row in found:
            page = (tmp_path / "out" / row["feedback"]).read_text("utf-8")
            assert f"<h1>{row['submission']}</h1>" in page and f">{row['verdict']}<" in page
        assert len({row["feedback"].lower() for row in found}) == len(last)
        assert_zip_is_in_step(tmp_path / "out")


def test_a_path_into_the_class_leads_to_its_students_row(tmp_path):
    mark(tmp_path, [moodle("Ana", 1), moodle("Ana", 2), "bea", "carl"], BEFORE)
    paths = [f"class/{moodle('Ana', 2)}", "class/bea", "elsewhere/carl"]
    put(tmp_path, {f"{path}/a.lp": FOREIGN for path in paths})
    result = grade(tmp_path, *paths, "-o", "out")
    assert verdicts(tmp_path) == {
        "Ana (1)": "error",
        "Ana (2)": "unchecked",
        "bea": "unchecked",
        "carl": "error",
        "elsewhere/carl": "unchecked",
    }
    assert "had no row yet: elsewhere/carl\n" in result.stderr
    assert_zip_is_in_step(tmp_path / "out")
    before = contents(tmp_path / "out")
    assert grade(tmp_path, "class/carl/mistyped.lp", "-o", "out").returncode == 2
    assert contents(tmp_path / "out") == before


def test_what_a_run_did_not_look_at_stays(tmp_path):
    program = {"main.py": f"if 1 + 2 * 3 > 4 - 5 or [6, 7, 8]:\n    print({WRONG_GRID!r})"}
    put(tmp_path, {"exam/p.txt": str(PLAIN)})
    mark(tmp_path, ["a", "b"], program, "--puzzles=exam")
    before = table(tmp_path / "out")
    assert [row["similar to"] for row in rows(tmp_path / "out").values()] == ["b", "a"]
    assert "without --puzzles" in mark(tmp_path, ["a"], program).stderr
    assert table(tmp_path / "out") == before
    mark(tmp_path, ["a", "b"], BEFORE)
    assert [row["similar to"] for row in rows(tmp_path / "out").values()] == ["", ""]


def test_semicolons_reach_the_earlier_rows(tmp_path):
    mark(tmp_path, ["1.5", "b"], BEFORE)
    cells = table(tmp_path / "out")
    cells[1][cells[0].index("8x6")] = "0.250"
    save(tmp_path / "out", cells)
    mark(tmp_path, ["b"], AFTER, "--semicolons")
    assert rows(tmp_path / "out", ";")["1.5"]["8x6"] == "0,250"


def test_of_a_row_that_was_copied_the_first_is_replaced(tmp_path):
    mark(tmp_path, ["a", "b"], BEFORE)
    cells = table(tmp_path / "out")
    save(tmp_path / "out", [*cells, cells[1]])
    mark(tmp_path, ["a", "b"], AFTER)
    found = [row[:2] for row in table(tmp_path / "out")[1:]]
    assert found == [["a", "unchecked"], ["b", "unchecked"], ["a", "error"]]


def test_a_deleted_zip_comes_back_whole(tmp_path):
    students = [moodle("a", 1), moodle("b", 2)]
    mark(tmp_path, students, BEFORE)
    (tmp_path / "out/feedback.zip").unlink()
    mark(tmp_path, students[:1], AFTER)
    assert_zip_is_in_step(tmp_path / "out")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("marks.csv", "name,grade\nAna,7\n", "no table of marks"),
        ("marks.csv", b"PK\3\4\x81\0\1", "CSV UTF-8"),
        ("marks.csv", "submission,verdict,id,feedback,6x6,25x25\n", "another assignment's"),
        ("marks.csv", f"{HEADINGS};nota\na,error{',' * 15};7\n", "each row in one cell"),
        ("marks.csv", f'{HEADINGS}\n"a,error,""x, y""{"," * 14}"\n', "each row in one cell"),
        ("a.html", "<!DOCTYPE html>\n<h1>My notes</h1>", "not a feedback page"),
        ("feedback.zip", zipped({"notes.txt": ""}), "not a zip file of feedback"),
    ],
    ids=range(7),
)
def test_a_file_that_is_not_ours_stays(name, content, cause, tmp_path):
    put(tmp_path / "out", {name: content})
    before = contents(tmp_path / "out")
    assert_fails(mark(tmp_path, [moodle("a", 1)], BEFORE), 2, name, cause)
    assert contents(tmp_path / "out") == before


def test_a_cell_cannot_lead_a_page_out_of_the_folder(tmp_path):
    mark(tmp_path, ["a"], BEFORE)
    headings, row = table(tmp_path / "out")
    save(tmp_path / "out", [headings, [cell.replace("a.html", "../a.html") for cell in row]])
    mark(tmp_path, ["a"], AFTER)
    assert rows(tmp_path / "out")["a"]["feedback"] == "a.html"
    assert not (tmp_path / "a.html").exists()


@pytest.mark.parametrize("out", ["class", "class/", "class/marks", "class/a", "class/../class/x/y"])
def test_the_marks_stay_out_of_the_class(out, tmp_path):
    hand_in(tmp_path / "class", ["a"], BEFORE)
    assert_fails(grade(tmp_path, "--class=class", "-o", out), 2, "outside class")
    assert [path.name for path in (tmp_path / "class").rglob("*")] == ["a", "essay.pdf"]


def test_nothing_is_lost_while_another_program_holds_the_files(tmp_path, monkeypatch):
    students = [moodle(name, n) for n, name in enumerate("abc")]
    mark(tmp_path, students, BEFORE)
    out = tmp_path / "out"
    before = contents(out)
    held = ["marks.csv", "feedback.zip", "c.html"]
    replace = os.replace

    def as_on_windows(draft, target):
        if os.path.basename(target) in held:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    if sys.platform != "win32":
        monkeypatch.setattr(os, "replace", as_on_windows)
    with open(out / held[0]), open(out / held[1]), open(out / held[2]):  # as Excel does
        result = mark(tmp_path, students[1:], AFTER)
    now = contents(out)
    assert now.keys() - before.keys() == {"marks~new.csv", "feedback~new.zip", "c~new.html"}
    assert all(now[name] == before[name] for name in held) and result.stderr.count("~new") == 3
    pages = [row[10] for row in table(out, name="marks~new.csv")[1:]]
    assert pages == ["a.html", "b.html", "c~new.html"]
    assert list(as_moodle_reads(out / "feedback~new.zip").values()) == [now[one] for one in pages]


@posix_only
def test_ctrl_c_keeps_the_earlier_rows_and_the_finished_ones(tmp_path):
    """The class is so large that its first mark still waits to be saved."""
    students = [moodle(f"s{n:02}", n) for n in range(30)]
    mark(tmp_path, students[:2], BEFORE)
    hand_in(tmp_path / "class", students, BEFORE)
    put(tmp_path / "class" / students[0], AFTER)
    waiting = f"touch '{tmp_path}/begun'; sleep 60"
    put(tmp_path, {f"class/{students[1]}/main.sh": waiting, "tmp/": ""})
    flags = ["--class=class", "-o", "out", "--jobs=1", "--time-limit=200", "--no-sandbox"]
    env = {"TMPDIR": tmp_path / "tmp"}
    process = start("lab", "grade", "hourmaze", *flags, cwd=tmp_path, env=env)
    wait_until((tmp_path / "begun").exists)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("interrupted\n", 130)
    assert verdicts(tmp_path) == {"s00": "unchecked", "s01": "error"}
    assert b">unchecked<" in (tmp_path / "out/s00.html").read_bytes()
    assert_zip_is_in_step(tmp_path / "out")
    assert not list((tmp_path / "tmp").iterdir())


def test_a_large_class_of_copies(tmp_path):
    unsafe = "".join(f"seg(P,Q) :- p(P,{n}).\n" for n in range(9))
    hand_in(tmp_path / "class", [moodle(f"s{n:02}", n) for n in range(23)], {"a.lp": unsafe})
    flags = ["--class", tmp_path / "class", "-o", tmp_path / "out", "--jobs=1", "--no-sandbox"]
    result = lab("grade", "masyu", *flags)
    found = rows(tmp_path / "out")
    assert len(found) == 23 and found["s00"]["similar to"].endswith("; s20; and others")
    assert_zip_is_in_step(tmp_path / "out")
    assert "4.1.0 to 4.1.4 or 4.2.0 to 4.2.1" in result.stderr.splitlines()[-1]


def test_what_the_teacher_saves_during_a_run_stays(tmp_path):
    mark(tmp_path, ["a", "b"], BEFORE)
    save(tmp_path, [[*row, "mine"] for row in table(tmp_path / "out")])
    saving = (
        f"import shutil; shutil.copy({str(tmp_path / 'marks.csv')!r}, {str(tmp_path / 'out')!r})"
    )
    put(tmp_path, {"class/a/a.lp": FOREIGN, "class/b/main.py": saving})
    grade(tmp_path, "--class=class", "-o", "out")
    assert verdicts(tmp_path) == {"a": "unchecked", "b": "unreadable"}
    assert [row["mine"] for row in rows(tmp_path / "out").values()] == ["mine", "mine"]
