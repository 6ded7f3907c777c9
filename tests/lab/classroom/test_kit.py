"""`grade asp --expected` on clingo's own output, and the kit of `pack asp`."""

import json
import re
import shlex
import subprocess
import sys
import zipfile

import pytest
from classes import put
from support import assert_fails
from without_workers import graded, lab, no_workers

import puzzlelab

CHOICE = "{ pick(X) : item(X) } = k.\n"
BANNED = ":- pick(X), banned(X).\n"
CHEAPEST = "#minimize{ -X/2,X : pick(X) }.\n"
RIGHT = CHOICE + BANNED + CHEAPEST
REFERENCE = f"% zqx comment\n#const k = 2.\n{RIGHT.replace('X', 'Zqx')}#show pick/1.\n"
INSTANCES = {
    "one.lp": "item(1..4). banned(4).",
    "ties.lp": "item(1..5).",
    "none.lp": "item(1). banned(1).",
}
EXPECTED = ["--expected=solutions", "--instances=instances", "-c", "k=1"]
PACK = ["pack", "asp", "--reference=ref.lp", "--instances=instances", "-o", "kit.zip"]


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    put(tmp_path, {"ref.lp": REFERENCE, "solutions/": ""})
    put(tmp_path / "instances", INSTANCES)
    monkeypatch.chdir(tmp_path)


def clingo(*words):
    command = [sys.executable, "-m", "clingo", "--outf=2", *words]
    return subprocess.run(command, capture_output=True, text=True).stdout


def verdicts(tmp_path, programs, *flags):
    put(tmp_path, programs)
    return [(one["verdict"], one["faults"]) for one in graded("asp", *flags, *programs)]


def packed(*flags):
    result = lab(*PACK, *flags)
    assert result.returncode == 0, result.stderr
    with zipfile.ZipFile("kit.zip") as kit:
        return {name: kit.read(name).decode() for name in kit.namelist()}, result.stderr


def best(output):
    """What a course's own checker takes from clingo's JSON."""
    output = json.loads(output)
    witnesses = output["Call"][-1].get("Witnesses", [])[-output["Models"].get("Optimal", 0) :]
    answers = sorted((sorted(one["Value"]), one.get("Costs")) for one in witnesses)
    return output["Result"], output["Models"]["More"], answers


def test_clingos_output_stands_in_for_the_reference_and_the_kit_agrees(tmp_path):
    kit, _ = packed("-c", "k=1")
    for name in INSTANCES:
        output = clingo("0", "--opt-mode=optN", "-c", "k=1", "ref.lp", f"instances/{name}")
        path = f"solutions/{name.removesuffix('.lp')}.json"
        put(tmp_path, {path: output})
        assert best(kit[path]) == best(output)
    costs = [
        one["Costs"]
        for one in json.loads((tmp_path / "solutions/ties.json").read_text())["Call"][0][
            "Witnesses"
        ]
    ]
    assert costs[0] > costs[-1]

    programs = {
        "right.lp": RIGHT,
        "lax.lp": CHOICE + BANNED,
        "strict.lp": f"{RIGHT}:- pick(5).",
        "twice.lp": f"{RIGHT}{{ spare }}.",
    }
    assert verdicts(tmp_path, programs, *EXPECTED) == [
        ("correct", []),
        ("faulty", ["extra"]),
        ("faulty", ["missing"]),
        ("faulty", ["duplicates"]),
    ]
    drawing = "#program display.\n&display{ circle, x=20*X, y=20, r=7*k } :- pick(X).\n"
    put(tmp_path, {"draw.lp": drawing})
    graded("asp", *EXPECTED, "--drawing=draw.lp", "-o", "out", "lax.lp")
    assert "<circle" in (tmp_path / "out/lax.lp.html").read_text("utf-8")
    with no_workers():
        options = {"expected": "solutions", "constants": ["k=1"], "require": "any"}
        assert puzzlelab.grade_asp("strict.lp", instances="instances", **options).faults == ()


def test_a_list_that_was_cut_short_proves_no_answer_extra(tmp_path):
    put(tmp_path, {"all.lp": f"{CHOICE}#show pick/1.", "none.lp": "pick(0)."})
    put(tmp_path, {"solutions/ties.json": clingo("2", "-c", "k=1", "all.lp", "instances/ties.lp")})
    flags = [*EXPECTED, "--instances=instances/ties.lp"]
    right, wrong = graded("asp", *flags, "all.lp", "none.lp")
    assert (right["verdict"], wrong["faults"]) == ("correct", ["missing"])
    assert "on ties.lp, only some solutions are known" in right["notes"][0]
    assert "ties.json: no answer can count as wrong" in lab("grade", "asp", *flags, "all.lp").stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "none.json"),
        (["--drop=item/1"], "--drop does not go with --expected"),
        (["--reference=ref.lp"], "either --reference REF.lp or --expected DIR"),
        (["--expected=ref.lp"], "expected a folder"),
    ],
)
def test_what_expected_answers_cannot_do(flags, cause, tmp_path):
    put(tmp_path, {"instances/none.lp": "a."})
    assert_fails(lab("grade", "asp", *EXPECTED, *flags, "ref.lp"), 2, cause)


@pytest.mark.parametrize(
    ("addition", "flags", "right", "wrong"),
    [
        ("", ["--require=any"], f"{RIGHT}:- pick(5).", CHOICE + CHEAPEST),
        ("#show item/1. #show 1.", ["--show=pick/1"], RIGHT, f"{RIGHT}:- pick(5)."),
        ("#show never/0. never :- pick(0).", [], RIGHT, f"{RIGHT}never."),
        ("{ spare }.", [], f"{RIGHT}{{ other }}.", CHOICE),
    ],
)
def test_the_kits_command_tells_right_from_wrong(
    addition, flags, right, wrong, tmp_path, monkeypatch
):
    put(tmp_path, {"ref.lp": REFERENCE + addition})
    kit, _ = packed("-c", "k=1", *flags)
    put(tmp_path / "kit", kit)
    monkeypatch.chdir(tmp_path / "kit")
    [command] = re.findall(r"(?m)^ +puzzlelab (.*)", kit["README.txt"])
    for program, status in [(right, 0), (wrong, 1)]:
        put(tmp_path / "kit", {"program.lp": program})
        assert lab(*shlex.split(command)).returncode == status


def test_the_kit_holds_nothing_of_the_reference(tmp_path):
    files = {
        "ref.lp": '% zqx comment\n#include "part.lp".\nzqxfact.\n#show pick/1.',
        "part.lp": (CHOICE + BANNED).replace("X", "Zqx"),
        "copy.lp": REFERENCE.replace("#const", "%"),
        "including.lp": '#include "ref.lp". item(7).',
        "including_part.lp": '#include "part.lp". item(8).',
        "many.lp": "item(1..2001).",
    }
    put(tmp_path / "instances", files)
    (tmp_path / "ref.lp").unlink()
    kit, notes = packed("--reference=instances/ref.lp", "-c", "k=1")
    assert "zqx" not in str(kit).lower() and "item(7)." in kit["instances/including.lp"]
    assert {name for name in kit if name.startswith("instances/")} == {
        f"instances/{name}" for name in [*INSTANCES, "including.lp"]
    }
    assert "many.lp is left out, as it has too many answers" in notes
    assert "copy.lp is left out, as it holds a rule of the reference" in notes


def test_a_kit_replaces_only_a_kit(tmp_path):
    delivery = ["pack", "masyu", "--plain", "--authors=A", "-o", "kit.zip"]
    assert packed() == packed()
    assert_fails(lab(*delivery), 2, "not a delivery")
    (tmp_path / "kit.zip").unlink()
    lab(*delivery)
    assert_fails(lab(*PACK), 2, "not a kit")


def test_a_note_names_what_a_program_shows_and_no_expected_answer_has(tmp_path):
    kit, _ = packed("-c", "k=1")
    put(tmp_path, {**kit, "a.lp": f"{RIGHT}late(X) :- pick(X).\n#show pick/1.\n#show late/1."})
    (record,) = graded("asp", *EXPECTED, "a.lp")
    assert record["notes"] == ["it also shows late/1, on which answers are not compared"]
