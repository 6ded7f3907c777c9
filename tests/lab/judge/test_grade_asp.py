"""`grade asp` and the library's `grade_asp`, on a small assignment: pick one allowed item."""

import csv
import html
import json
import pickle
import zipfile

import pytest
from in_process import call
from support import assert_fails
from without_workers import no_workers

import puzzlelab as lab
from puzzlelab.judge import limits

CHOICE = "{ pick(X) : item(X) } = 1.\n"
BANNED = ":- pick(X), banned(X).\n"
REFERENCE = (
    f"{CHOICE}% Nothing banned is picked.\n:- pick(Secret), banned(Secret).\n#show pick/1.\n"
)
RELIES_ON_BANS = f"{CHOICE}:- pick(1).\n:- pick(2).\n"
ENDLESS = f"{CHOICE}n(0). n(N+1) :- n(N).\n"
DRAWING = "#program display.\n&display{ circle, x=20*X, y=20, r=7, color=red } :- pick(X).\n"


@pytest.fixture
def course(tmp_path):
    (tmp_path / "instances").mkdir()
    (tmp_path / "instances/one.lp").write_text("item(1..4). banned(1;2).\n")
    (tmp_path / "instances/one.txt").write_text("1 2\n")
    (tmp_path / "ref.lp").write_text(REFERENCE)
    return tmp_path


def grade(course, *words):
    flags = ["--reference", course / "ref.lp", "--instances", course / "instances"]
    return call("lab", "grade", "asp", *flags, *words)


def assess(course, program, **options):
    (course / "kb.lp").write_text(program)
    return lab.grade_asp(course / "kb.lp", course / "ref.lp", course / "instances", **options)


def test_a_class_gets_verdicts_pages_and_a_zip(course):
    programs = {
        "right": (CHOICE + BANNED, "correct", []),
        "lax": (CHOICE, "faulty", ["extra"]),
        "strict": (f"{CHOICE}{BANNED}:- pick(4).\n", "faulty", ["missing"]),
        "twice": (f"{CHOICE}{BANNED}{{ spare }}.\n", "faulty", ["duplicates"]),
        "broken": (f"{CHOICE}:- pick(", "error", []),
        "includes": (f'#include "{(course / "ref.lp").as_posix()}".\n', "error", []),
    }
    (course / "class").mkdir()
    for number, (name, (program, _, _)) in enumerate(programs.items(), start=1):
        (course / f"class/{name}_{number}_assignsubmission_file_kb.lp").write_text(program)
    (course / "draw.lp").write_text(DRAWING)
    marks = course / "marks"
    flags = ["--class", course / "class", "--drawing", course / "draw.lp", "-o", marks, "--json"]
    result = grade(course, *flags)
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 1
    assert {one["file"]: (one["verdict"], one["faults"]) for one in records} == {
        name: (verdict, faults) for name, (_, verdict, faults) in programs.items()
    }
    pages = {name: html.unescape((marks / f"{name}.html").read_text("utf-8")) for name in programs}
    assert not any("Secret" in page for page in pages.values())
    for words in ("Nothing banned is picked", "<svg", "banned(1;2)", "clingo 0 kb.lp one.lp"):
        assert words in pages["lax"]
    assert "kb.lp:3" in pages["strict"]
    rows = csv.DictReader((marks / "marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["submission"]: row["faults"] for row in rows}["lax"] == "extra"
    with zipfile.ZipFile(marks / "feedback.zip") as feedback:
        assert len(feedback.namelist()) == len(programs)


def test_the_students_worker_is_never_sent_the_reference(course, monkeypatch):
    sent = {}

    def call_and_keep(worker, _limits, function, *arguments):
        sent[worker] = sent.get(worker, b"") + pickle.dumps((function, arguments))
        return function(*arguments)

    monkeypatch.chdir(course)  # reading the program changes the folder
    monkeypatch.setattr(limits, "call", call_and_keep)
    result = assess(course, f"{CHOICE}:- pick(4).\n{{ spare }}.\n")
    assert result.faults == ("missing", "extra", "duplicates")
    (to_student,) = [data for data in sent.values() if b"kb.lp" in data]
    assert b"Secret" not in to_student and any(b"Secret" in data for data in sent.values())


@no_workers()
def test_looser_instances_are_tried_only_with_drop(course):
    unasked = assess(course, RELIES_ON_BANS)
    assert (unasked.verdict, unasked.faults, unasked.notes) == ("correct", (), ())
    counted = assess(course, RELIES_ON_BANS, drop=["banned/1"])
    assert (counted.verdict, counted.faults) == ("faulty", ("missing",))
    assert "one-missing.lp:\n  " in str(counted)


def test_an_unfinished_run_is_not_correct(course):
    assert assess(course, ENDLESS, time_limit=0.5).verdict == "timeout"


@no_workers()
def test_a_lone_file_cannot_include_the_reference_beside_it(course):
    result = assess(course, '#include "ref.lp".\n')
    assert result.verdict == "error" and "names the reference" in str(result)


@pytest.mark.parametrize(
    ("encoder", "verdict"),
    [
        ("out.write_text(''.join(f'no({n}).' for n in text.split()))", "correct"),
        ("out.write_text('no(1).')", "faulty"),
        ("pass", "error"),
        ("out.symlink_to(REF)", "error"),
    ],
)
@no_workers()
def test_a_submission_encodes_its_own_instance(course, encoder, verdict):
    start = f"import sys, pathlib\nREF = {str(course / 'ref.lp')!r}\n"
    start += "text = open(sys.argv[1]).read()\nout = pathlib.Path(sys.argv[2])\n"
    with zipfile.ZipFile(course / "mine.zip", "w") as archive:
        archive.writestr("work/kb.lp", "{ pick(1..4) } = 1.\n:- pick(X), no(X).\n")
        archive.writestr("work/encode.py", start + encoder)
    result = lab.grade_asp(
        course / "mine.zip", course / "ref.lp", course / "instances", encode=True, no_sandbox=True
    )
    assert result.verdict == verdict


def test_the_sandbox_hides_the_reference_from_encode_py(course):
    copy = f"shutil.copyfile({str(course / 'ref.lp')!r}, sys.argv[2])"
    (course / "encode.py").write_text(f"import shutil, sys\n{copy}\n")
    try:
        result = assess(course, CHOICE, encode=True)
    except lab.PuzzleError as refusal:
        assert "no_sandbox=True" in str(refusal)
        pytest.skip("there is no sandbox here")
    assert result.verdict == "error" and "FileNotFoundError" in str(result)


@pytest.mark.parametrize(
    ("reference", "flags", "cause"),
    [
        (f"{REFERENCE}:- pick(_).", [], "no answer set on one.lp"),
        (f"{REFERENCE}:- not typo.", [], "nothing derives typo"),
        (REFERENCE, ["-c", "n"], "-c n: expected NAME=VALUE"),
        (REFERENCE, ["-c", "n=1. a"], "expected NAME=VALUE"),
        (REFERENCE, ["-c", "n=é"], "expected NAME=VALUE"),
        (REFERENCE, ["-c", "n=1", "-c", "n=2"], "n has a value already"),
        (f"{REFERENCE}:- pick(", [], "ref.lp:5"),
        (ENDLESS, ["--time-limit", "0.5"], "time limit"),
        (REFERENCE, ["--drop", "baned/1"], "no instance has a fact of baned/1"),
        (REFERENCE, ["--show", "pik/1"], "pik/1"),
    ],
)
def test_a_mistake_of_the_teachers_stops_the_run(course, reference, flags, cause):
    (course / "ref.lp").write_text(reference)
    (course / "kb.lp").write_text(CHOICE)
    assert_fails(grade(course, course / "kb.lp", *flags), 2, cause)
