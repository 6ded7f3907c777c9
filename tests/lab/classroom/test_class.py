"""A Masyu class from the download to its marks, with real workers and in the sandbox."""

import re
import zipfile

import pytest
from classes import put, rows, zipped
from support import BRIEF_LIMIT, EXAMPLES, FACTS02, KB, LESSON, changed, run
from without_workers import lab, on_two_masyu_boards

RIGHT = LESSON.read_text()
LAX = changed(":- black(P), straight(P).", "")[0]
NAME = "=1+1 <b>"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """The folder of one run, which all these tests read."""
    folder = tmp_path_factory.mktemp("masyu")
    untidy = {
        "/": "",
        "p/__MACOSX/._a.lp": b"\0\5",
        "p/práctica/regras.LP": LAX,
        "p/drawmasyu.lp": KB.with_name("drawmasyu.lp").read_text(),
        "p/masyu02.lp": FACTS02,
        "p/decode.py": "import clingo",
        "p/README.txt": "A",
    }
    with_backups = {
        "masyuKB.lp": KB.read_text(),
        "old.lp": LAX,
        "old/masyuKB.lp": KB.read_text() + "% and longer",
        "masyu-examples.zip": zipped({"README.txt": "The course's."}),
        "decode.py": '"""As in :- white(P), not on(P)."""',
    }
    # The same rules under other names, and one that ends the grading early.
    copy = re.sub(r"(?m)%.*", "", LAX).replace("link", "arista").replace("Q", "Otro") + "p(X)."
    students = {
        "A": {"entrega.zip": zipped({"inner.zip": zipped(untidy)})},
        NAME: with_backups,
        "G-Copy": {"kb.lp": copy, "README.md": ""},
        "G-Twin": {"kb.lp": copy, "README.md": ""},
        "Bomb": {"a.zip": zipped({"x.lp": bytes(201 * 2**20)}, zipfile.ZIP_DEFLATED)},
        "Hangs": {"kb.lp": "{seg(0,1)}. p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."},
    }
    download = {"/": "", "../stray.lp": RIGHT}
    for number, (name, files) in enumerate(students.items()):
        for path, content in files.items():
            download[f"{name}_{number}_assignsubmission_file/{path}"] = content
    put(folder, {"c.zip": zipped(download), "exam/p.txt": (EXAMPLES / "masyu04.txt").read_text()})
    flags = ["--class=c.zip", "--puzzles=exam", "--points=2", "-o", "out", BRIEF_LIMIT]
    assert run("lab", "grade", "masyu", *flags, cwd=folder).returncode == 1
    return folder / "out"


def test_the_verdicts(out):
    found = rows(out)
    assert {name: row["verdict"] for name, row in found.items()} == {
        "../stray.lp": "error",
        f"'{NAME}": "correct",
        "A": "faulty",
        "Bomb": "error",
        "G-Copy": "error",
        "G-Twin": "error",
        "Hangs": "timeout",
    }
    assert [found["A"][f"rule {n}"] for n in "1234"] == ["ok", "ok", "ok", "too lax"]
    assert "rule 4" in found["A"]["notes"] and "size limit" in found["Bomb"]["notes"]
    assert re.search("it holds no .* points outside", found["../stray.lp"]["notes"])


def test_backups_examples_and_quotations_are_not_the_delivery(out):
    untidy, best = rows(out)["A"], rows(out)[f"'{NAME}"]
    assert untidy["file"] == "entrega.zip/inner.zip/p/práctica/regras.LP"
    assert best["file"] == "masyuKB.lp" and "not old/masyuKB.lp, old.lp" in best["notes"]
    assert (best["README.txt"], best["ASP in own files"]) == ("no", "yes")
    assert (untidy["README.txt"], rows(out)["G-Copy"]["README.txt"]) == ("yes", "README.md")


def test_the_points(out):
    """What does not start earns nothing. What was not run, or not to the end, is left open."""
    points = {name: row["points"] for name, row in rows(out).items() if row["points"]}
    assert points == {f"'{NAME}": "2", "A": "1.5", "G-Copy": "0", "G-Twin": "0"}
    assert "<td>rule 4</td><td>not earned</td>" in (out / "A.html").read_text("utf-8")


def test_the_times(out):
    best, slow = rows(out)[f"'{NAME}"], rows(out)["Hangs"]
    assert best["solved"] == "1" and float(best["p.txt"]) >= 0 and float(best["25x25"]) >= 0
    assert (slow["p.txt"], slow["25x25"]) == ("timeout", "")


def test_a_copy_is_similar_but_not_within_its_group(out):
    similar = {name: row["similar to"] for name, row in rows(out).items() if row["similar to"]}
    assert similar == {"A": "G-Copy; G-Twin", "G-Copy": "A", "G-Twin": "A"}


def test_the_pages(out):
    page = (out / "A.html").read_text("utf-8")
    assert "rule 4" in page and "<svg" in page and "Copy" not in page
    assert "<b>" not in (out / rows(out)[f"'{NAME}"]["feedback"]).read_text("utf-8")


def test_a_student_checks_their_own_zip_whatever_its_name(tmp_path):
    lab("pack", "masyu", "--authors", "A", "-o", tmp_path / "mine.zip")
    work = (tmp_path / "mine.zip").rename(tmp_path / "work")
    with on_two_masyu_boards():
        result = lab("grade", "masyu", work, "-o", tmp_path / "out", "--no-sandbox")
    (row,) = rows(tmp_path / "out").values()
    assert (result.returncode, row["README.txt"], row["ASP in own files"]) == (0, "yes", "yes")
