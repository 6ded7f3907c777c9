"""Slips in instances that are typed by hand."""

import random
import re

import pytest
from in_process import call
from support import FACTS02, KB, MASYU02, ROOT, SOLUTION02, assert_fails
from without_workers import no_workers

import hourmaze
import puzzlelab as lab

RULES = KB.read_text()
DRAWING = ROOT / "masyu/drawmasyu.lp"
MAZE = "columns(6). rows(4). clue(1,1,1). clue(2,4,5). wall_right(1,3). wall_below(2,2).\n"


@pytest.fixture
def file(write, tmp_path, monkeypatch):
    """Write a file into the current folder, so that messages call it by its bare name."""
    monkeypatch.chdir(tmp_path)
    return lambda name, text: write(name, text).name


def decode_notes(*files):
    return call("decode", *files).stderr.splitlines()


def display_notes(*files):
    return call("display", *files, "-o", "-").stderr.splitlines()


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("blak(3).", "blak/1; did you mean black/1?"),
        ("whyte(3).", "whyte/1; did you mean white/1?"),
        ("black(3,4).", "black/2; did you mean black/1? Write ; between points"),
        ("boardrows(7).", "boardrows/1; did you mean board_rows/1?"),
        ("-white(3).", "-white/1; did you mean white/1?"),
        ("negro(1..2).", "no rule reads negro/1"),
        ("black(3), white(4).", "disjunction"),
        ("#const board_rows=7.", "board_rows is a constant here; expected a fact"),
        ("#const white=3.", "white is a constant here; expected a fact"),
    ],
)
def test_the_scripts_note_a_slip(slip, words, file):
    instance = file("i.lp", FACTS02 + slip)
    for notes in (
        decode_notes(KB, instance),
        decode_notes(instance, KB),
        display_notes(KB, instance, DRAWING),
    ):
        assert notes[0].startswith("i.lp:4:1: ") and words in notes[0]


def test_facts_in_a_part_that_is_never_grounded_are_noted(file):
    typed = FACTS02 + "#program more.\nblack(3)."
    words = ":5:1: black/1 stands under #program more, which is never grounded"
    assert decode_notes(KB, file("i.lp", typed)) == [f"i.lp{words}"]
    assert lab.parse(typed).notes == (f"<text>{words}",)


def test_the_lab_notes_a_constant_for_a_fact():
    assert "board_rows is a constant here" in lab.parse(FACTS02 + "#const board_rows=7.").notes[0]


@no_workers()
def test_a_note_changes_neither_loop_nor_status(write):
    instance = write("i.lp", FACTS02 + "blak(3).")
    result = call("decode", KB, instance)
    assert (result.returncode, result.stdout) == (0, SOLUTION02)
    assert "i.lp:4:1: no rule reads blak/1" in result.stderr
    result = call("lab", "why", MASYU02, "--program", KB, "--instance", instance)
    assert "i.lp:4:1: no rule reads blak/1" in result.stdout


def test_why_names_a_point_that_is_none(write):
    instance = write("i.lp", FACTS02 + "white(l0).")
    result = call("lab", "why", MASYU02, "--program", KB, "--instance", instance)
    assert "i.lp:4:1: white(l0) is no point" in result.stderr


def test_a_slip_among_the_rules_of_one_file(file):
    [note] = decode_notes(file("all.lp", f"{FACTS02}blak(3). author(me).\n{RULES}"))
    assert note.startswith("all.lp:4:1: no rule reads blak/1")


@pytest.mark.parametrize(
    ("rules", "facts"),
    [
        (":- banned(P), seg(P,_).", "banned(99)."),
        ("#show title/1.", "title(x)."),
        ("", "title(x). #show title/1."),
        ("", "w(10). white(P) :- w(P)."),
        ("", "-seg(1,7). -seg(0,1) :- #false."),
        ("colour(black;white). blacks(3).", ""),
        ("count(0). count(X+1) :- count(X), X < n.", "board_rows(6)."),
    ],
)
def test_own_predicates_raise_no_alarm(rules, facts, file):
    assert decode_notes(file("i.lp", FACTS02 + facts), file("kb.lp", RULES + rules)) == []


@pytest.mark.parametrize(
    "slip", ["#const n=6. white(l0).", "#const n=six.", "#const n=6. board_rows(x)."]
)
def test_an_error_names_the_file_that_holds_it(slip, file):
    rules = file("kb.lp", "% #const n=6.\nwhite(P) :- w(P).\n" + RULES)
    result = call("decode", rules, file("i.lp", slip))
    assert_fails(result, 2)
    assert result.stderr.startswith("i.lp:1:")


def test_display_tells_of_a_second_answer_set_but_gives_up_a_hard_search(file):
    dot = "#program display. &display{ circle, x=1, y=1, r=1 }."
    assert "more than one answer set" in display_notes(file("d.lp", "{a}." + dot))[0]
    assert display_notes(file("d.lp", "{a}. :~ a. [1]" + dot)) == []
    pigeons = "{a}. 1 { in(P,1..19) } :- a, P = 1..20. :- in(P,H), in(Q,H), P < Q."
    assert display_notes(file("d.lp", pigeons + ":- not a, in(_,_)." + dot)) == []


def test_the_lab_refuses_or_notes():
    with pytest.raises(lab.PuzzleError, match="disjunction"):
        lab.parse("#const n=6. black(0;12), white(10;13).")
    with pytest.raises(lab.PuzzleError, match="-white/1 is no fact"):
        lab.parse(FACTS02 + "-white(3).")
    notes = lab.parse(MAZE + "hour(3,3,7).").notes
    assert notes == ("passed over hour/3, which is the output and no clue",)


def facts_in(text):
    """What a person reads: each name with each group of arguments, outside comments."""
    code = re.sub("%.*", "", text)
    found = set()
    for name, pool in re.findall(r"([\w-]+) *\(([^()]*)\)", code):
        for group in pool.split(";"):
            found.add((name, tuple(group.replace(" ", "").split(","))))
    return found


def facts_of(puzzle):
    """The facts that state the puzzle which was read."""
    if puzzle.kind == "hourmaze":
        return facts_in(hourmaze.facts(hourmaze.parse(str(puzzle).splitlines())))
    names = {"0": "white", "1": "black"}
    marks = enumerate("".join(str(puzzle).split()))
    circles = {(names[mark], (str(point),)) for point, mark in marks if mark in names}
    if puzzle.rows == puzzle.columns:
        return circles
    return circles | {("board_rows", (str(puzzle.rows),))}


@pytest.mark.parametrize("clean", [FACTS02, MAZE], ids=["masyu", "maze"])
def test_one_changed_character_is_refused_or_noted_or_meant(clean, file):
    chance = random.Random(20)
    variants = set()
    for _ in range(250):
        at = chance.randrange(len(clean))
        typed = chance.choice(["", *"abelOX_0127,;.:()% "])
        variants.add(clean[:at] + typed + clean[at + chance.randrange(2) :])
    for changed in sorted(variants):
        try:
            puzzle = lab.parse(changed)
        except lab.PuzzleError as error:
            assert str(error).startswith("<text>"), changed
            continue
        if not puzzle.notes:
            assert facts_of(puzzle) == facts_in(changed), changed
        elif clean == FACTS02:
            notes = decode_notes(KB, file("i.lp", changed), "--first")
            assert re.match(r"i\.lp:\d+:\d+: ", notes[0]), changed
