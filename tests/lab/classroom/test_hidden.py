"""`grade asp --hidden`: instances that count, and of which a student learns only the outcome."""

import json
import zipfile

import pytest
from classes import HAS_SANDBOX, put, rows
from support import assert_fails
from without_workers import lab, no_workers

import puzzlelab

CHOICE = "{ pick(X) : item(X) } = 1.\n"
RIGHT = f"{CHOICE}:- pick(X), banned(X).\n"
REFERENCE = f"{CHOICE}% Nothing banned is picked.\n:- pick(X), banned(X).\n#show pick/1.\n"
# Every word that only a hidden instance has holds these letters.
PLANTED = "zqx"
FILES = {
    "ref.lp": REFERENCE,
    "instances/open.lp": "item(1..2).\n",
    "instances/open.txt": "item(1..2).\n",
    "exam/zqxone.lp": "% zqxcomment\nitem(zqxa;zqxb;zqxc). banned(zqxa). zqxflag.\n",
    "exam/zqxone.txt": "item(zqxa;zqxb;zqxc). banned(zqxa). zqxflag.\n",
    "exam/zqxtwo.lp": "item(3).\n",
    "exam/zqxtwo.txt": "item(3).\n",
}
FLAGS = ["--instances=instances", "--hidden=exam", "--jobs=1", "--no-sandbox"]


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    put(tmp_path, FILES)
    monkeypatch.chdir(tmp_path)


def mark(tmp_path, files, *flags):
    """Mark a class, and return its rows and all that its students can get."""
    put(tmp_path / "class", files)
    result = lab("grade", "asp", *FLAGS, "--class=class", "--points=3", "-o", "out", *flags)
    found = rows(tmp_path / "out")
    with zipfile.ZipFile("out/feedback.zip") as pages:
        told = [pages.read(name).decode() for name in pages.namelist()]
    assert len(told) == len(found)
    told += [row["notes"] for row in found.values()]
    return found, "\n".join([*told, result.stdout]).lower()


def delivered(programs):
    numbered = enumerate(programs.items(), start=1)
    return {f"{name}_{n}_assignsubmission_file_/kb.lp": text for n, (name, text) in numbered}


def test_each_way_to_fail_is_told_and_nothing_more(tmp_path):
    too_heavy = "#minimize{ 2000000000,X : pick(X), banned(_) }.\n"
    ways = {
        "right": (RIGHT, "correct", "3", ""),
        "lax": (CHOICE, "faulty", "2", "on 1 it accepts a wrong answer"),
        "strict": (f"{RIGHT}:- banned(_).", "faulty", "2", "on 1 it rejects a right solution"),
        "twice": (f"{RIGHT}{{ spare }} :- banned(_).", "faulty", "2", "several answer sets"),
        "undefined": ("{ pick(X+0) : item(X) } = 1.", "faulty", "2", "fails 1 of 2 hidden"),
        "renamed": (RIGHT.replace("pick", "take"), "faulty", "0", "fails 2 of 2 hidden"),
        "heavy": (RIGHT + too_heavy, "crash", "2", "on 1 it crashes"),
        "broken": ("pick(", "error", "0", "on 2 it ends with an error"),
        "telingo": (f"#program dynamic. {RIGHT}", "unchecked", "", "on 2 it cannot be run"),
    }
    programs = delivered({name: way[0] for name, way in ways.items()})
    found, told = mark(tmp_path, programs, "--reference=ref.lp")
    assert PLANTED not in told
    for name, (_, verdict, points, words) in ways.items():
        row = found[name]
        assert (row["verdict"], row["points"]) == (verdict, points), name
        assert words in row["notes"] and words in (tmp_path / "out" / row["feedback"]).read_text()
    lax = found["lax"]
    assert (lax["zqxone.lp"], lax["faults"], lax["instances passed"]) == (
        "wrong",
        "extra",
        "2 of 3",
    )
    assert float(lax["zqxtwo.lp"]) >= 0


def test_what_encode_py_prints_stays_hidden_and_costs_one_instance(tmp_path):
    script = "import sys\ntext = open(sys.argv[1]).read()\nassert {} not in text, text\n"
    script += "open(sys.argv[2], 'w').write(text)\n"
    files = delivered({"exam": RIGHT, "open": RIGHT})
    files["exam_1_assignsubmission_file_/encode.py"] = script.format("'banned'")
    files["open_2_assignsubmission_file_/encode.py"] = script.format("'1..2'")
    found, told = mark(tmp_path, files, "--reference=ref.lp", "--encode")
    assert PLANTED not in told and "assertionerror: item(1..2)" in told
    assert [(row["verdict"], row["points"]) for row in found.values()] == [("error", "2")] * 2


def test_expected_answers_name_no_predicate_of_a_hidden_instance(tmp_path):
    def listing(*answers):
        call = {"Witnesses": [{"Value": answer.split()} for answer in answers]}
        models = {"Number": len(answers), "More": "no"}
        return json.dumps({"Call": [call], "Result": "SATISFIABLE", "Models": models})

    answers = {
        "open.json": listing("pick(1)", "pick(2)"),
        "zqxone.json": listing("pick(zqxb) zqxflag", "pick(zqxc) zqxflag"),
        "zqxtwo.json": listing("pick(3)"),
    }
    put(tmp_path / "answers", answers)
    programs = delivered({"right": RIGHT, "lax": "{ pick(X) : item(X) }."})
    including = f'{RIGHT}#include "{(tmp_path / "answers/zqxtwo.json").as_posix()}".'
    programs["including_3_assignsubmission_file_kb.lp"] = including
    found, told = mark(tmp_path, programs, "--expected=answers")
    assert PLANTED not in told and "a hidden instance or" in found["including"]["notes"]
    assert (found["right"]["points"], found["lax"]["points"]) == ("3", "0")


@no_workers()
def test_no_looser_instance_comes_from_a_hidden_one(tmp_path):
    put(tmp_path, {"instances/open.lp": "item(1..2). banned(1)."})
    put(tmp_path, {"kb.lp": f"{RIGHT}:- not banned(_), #count{{ X : item(X) }} = 3."})
    result = puzzlelab.grade_asp("kb.lp", "ref.lp", "instances", hidden="exam", drop=["banned/1"])
    assert result.verdict == "correct"


@pytest.mark.parametrize("name", ["zqxtwo.lp", "zqxtwo.txt"])
def test_a_hidden_instance_cannot_be_included(name, tmp_path):
    put(tmp_path, {"kb.lp": f'{RIGHT}#include "exam/{name}".'})
    result = lab("grade", "asp", "--reference=ref.lp", *FLAGS, "kb.lp")
    assert "names the reference, a hidden instance" in result.stdout and "item" not in result.stdout


@pytest.mark.skipif(not HAS_SANDBOX, reason="there is no sandbox here")
def test_the_sandbox_hides_the_folder_even_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "exam"), prepend=":")
    script = f"print(open({str(tmp_path / 'exam/zqxone.txt')!r}).read())\nraise SystemExit(1)"
    put(tmp_path, {"kb.lp": RIGHT, "encode.py": script, "instances/open.txt": "x"})
    (tmp_path / "exam/zqxtwo.lp").unlink()
    with no_workers():
        result = puzzlelab.grade_asp("kb.lp", "ref.lp", "instances", hidden="exam", encode=True)
    assert "FileNotFoundError" in str(result) and "zqxa" not in str(result)


def test_a_name_in_both_folders_is_refused(tmp_path):
    put(tmp_path, {"exam/Open.lp": "item(4).", "kb.lp": RIGHT})
    assert_fails(lab("grade", "asp", "--reference=ref.lp", *FLAGS, "kb.lp"), 2, "this name too")
