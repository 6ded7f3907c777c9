"""`grade` and `why` come to the same verdict, on every kind of assignment."""

import csv

import pytest
from random_files import maze_with
from support import EXAMPLES, ROOT, changed_maze_rules
from without_workers import graded, lab, why

from puzzlelab.kinds.hourmaze.assignment import mazes

ENCODING = (ROOT / "hourmaze.lp").read_text()
MAZES = mazes.built_in(0)
WORDS = {
    "missing": "rejects a right solution",
    "extra": "accepts a wrong answer",
    "duplicates": "has several answer sets",
}


def faults_in(output):
    found = [kind for kind, words in WORDS.items() if words in output]
    assert bool(found) != ("No fault" in output)
    return found


@pytest.fixture
def three_mazes(monkeypatch):
    names = ("plain.txt", "no-walls-no-clues.txt", "no-solution.txt")
    monkeypatch.setattr(mazes, "built_in", lambda _seed: {name: MAZES[name] for name in names})


@pytest.mark.usefixtures("three_mazes")
@pytest.mark.parametrize(
    ("program", "faults", "rules"),
    [
        (ENCODING, [[], [], []], ["ok", "ok"]),
        (ENCODING + ":- hour(1,1,H), H > 1, not clue(_,_,_).", [[], ["missing"], []], ["", ""]),
        (ENCODING + "{ junk }.", [["duplicates"], ["duplicates"], []], ["ok", "ok"]),
        (changed_maze_rules(":- copies(K), H", "% ")[0], [["extra"]] * 3, ["too lax", "ok"]),
    ],
    ids=["right", "loses solutions", "repeats them", "lacks rule 1"],
)
def test_a_maze_encoding(program, faults, rules, write, tmp_path):
    path = write("kb.lp", program)
    rows = graded("hourmaze", path, "-o", tmp_path / "marks")
    assert [row["verdict"] for row in rows] == ["wrong" if one else "correct" for one in faults]
    for row, expected in zip(rows, faults, strict=True):
        assert faults_in(why(write("maze.txt", row["puzzle"]), "--program", path)) == expected
    (mark,) = csv.DictReader((tmp_path / "marks/marks.csv").read_text("utf-8-sig").splitlines())
    assert mark["verdict"] == ("wrong" if any(faults) else "correct")
    assert [mark["rule 1"], mark["rule 2"]] == rules


@pytest.mark.usefixtures("three_mazes")
def test_a_fault_on_the_teachers_maze_counts_and_names_its_line(write, tmp_path):
    program = write("kb.lp", f":- columns(24).\n{ENCODING}")
    own = write("row.txt", maze_with(24, 1))
    rows = graded("hourmaze", program, "--puzzles", own, "-o", tmp_path / "marks")
    assert [row["verdict"] for row in rows] == ["correct"] * 3 + ["wrong"]
    (page,) = (tmp_path / "marks").glob("*.html")
    assert "kb.lp:1  :- columns(24)." in page.read_text("utf-8")


@pytest.mark.parametrize("program", ["hour(", "at(1,1,1)."])
def test_a_maze_encoding_that_cannot_be_run(program, write):
    assert {row["verdict"] for row in graded("hourmaze", write("kb.lp", program))} == {"error"}


EXAMS = EXAMPLES / "assignments/exams"


@pytest.mark.parametrize(
    ("name", "term", "faults"),
    [
        ("right_by_maximize", 2, []),
        ("too_lax", 2, ["extra"]),
        ("too_strict", 1, ["missing"]),
        ("duplicates", 2, ["duplicates"]),
    ],
)
def test_a_program_against_a_reference(name, term, faults):
    program, instance = EXAMS / f"submissions/{name}.lp", EXAMS / f"instances/term{term}.lp"
    reference = ["--reference", EXAMS / "reference.lp"]
    told = lab("grade", "asp", *reference, "--instances", instance, "--no-sandbox", program).stdout
    assert [kind for kind in WORDS if kind in told.splitlines()[1].split()] == faults
    assert [told.count(WORDS[kind]) for kind in faults] == [1] * len(faults)
    assert faults_in(why(instance, *reference, "--program", program)) == faults
