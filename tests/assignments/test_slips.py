"""Slips in instances that are typed by hand."""

import random
import re

import pytest
from in_process import call
from support import EXAMPLES, FACTS02, KB, MASYU02, ROOT, SOLUTION02

import puzzlelab as lab
from puzzlecore.asp import slips, sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import AnswerIsNo, PuzzleError
from puzzlecore.masyu import drawings, segments
from puzzlecore.text import lines
from puzzlelab.kinds.hourmaze.formats import catalogue as maze_formats
from puzzlelab.kinds.masyu.formats import catalogue as masyu_formats

RULES = sources.read(str(KB))
DRAWING = sources.read(str(ROOT / "masyu/drawmasyu.lp"))
MAZE = "columns(6). rows(4). clue(1,1,1). clue(2,4,5). wall_right(1,3). wall_below(2,2).\n"


def decode_notes(*given):
    return slips.notes(segments.Knowledge(given).program, given, segments.EXPECTED)


def display_notes(*given):
    notes = []
    try:
        drawings.draw(given, notes.append)
    except AnswerIsNo:
        notes.append("no solution")
    return notes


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
def test_the_scripts_note_a_slip(slip, words):
    instance = Source("i.lp", FACTS02 + slip)
    for notes in (
        decode_notes(RULES, instance),
        decode_notes(instance, RULES),
        display_notes(RULES, instance, DRAWING),
    ):
        assert notes[0].startswith("i.lp:4:1: ") and words in notes[0]


def test_facts_in_a_part_that_is_never_grounded_are_noted():
    typed = FACTS02 + "#program more.\nblack(3)."
    words = ":5:1: black/1 stands under #program more, which is never grounded"
    assert decode_notes(RULES, Source("i.lp", typed)) == [f"i.lp{words}"]
    assert lab.parse(typed).notes == (f"<text>{words}",)


def test_the_lab_notes_a_constant_for_a_fact():
    assert "board_rows is a constant here" in lab.parse(FACTS02 + "#const board_rows=7.").notes[0]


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


def test_a_slip_among_the_rules_of_one_file():
    [note] = decode_notes(Source("all.lp", f"{FACTS02}blak(3). author(me).\n{RULES.text}"))
    assert note.startswith("all.lp:4:1: no rule reads blak/1")


@pytest.mark.parametrize(
    ("rules", "facts"),
    [
        (":- banned(P), seg(P,_).", "banned(99)."),
        ("#show title/1.", "title(x)."),
        ("", "title(x). #show title/1."),
        ("", "w(10). white(P) :- w(P)."),
        ("", "-seg(0,6). -seg(0,1) :- #false."),
        ("colour(black;white). blacks(3).", ""),
        ("count(0). count(X+1) :- count(X), X < n.", "board_rows(6)."),
    ],
)
def test_own_predicates_raise_no_alarm(rules, facts):
    assert decode_notes(Source("i", FACTS02 + facts), Source("kb", RULES.text + rules)) == []


def test_a_clean_instance_needs_no_syntax_tree(monkeypatch):
    monkeypatch.delattr(slips, "survey")
    instance = Source("i", FACTS02 + "board_rows(6).")
    assert decode_notes(RULES, instance) == display_notes(RULES, instance, DRAWING) == []
    maze = ROOT / "hourmaze.lp", EXAMPLES / "inst.lp", EXAMPLES / "drawing/drawmaze.lp"
    assert display_notes(*(sources.read(str(path)) for path in maze)) == []
    assert lab.parse(FACTS02).clues and lab.parse(MAZE).clues


@pytest.mark.parametrize(
    "slip", ["#const n=6. white(l0).", "#const n=six.", "#const n=6. board_rows(x)."]
)
def test_an_error_names_the_file_that_holds_it(slip):
    rules = Source("kb", "% #const n=6.\nwhite(P) :- w(P).\n" + RULES.text)
    with pytest.raises(PuzzleError, match=r"^i\.lp:1:"):
        segments.Knowledge([rules, Source("i.lp", slip)])


def test_display_tells_of_a_second_answer_set_but_gives_up_a_hard_search():
    dot = "#program display. &display{ circle, x=1, y=1, r=1 }."
    assert "more than one answer set" in display_notes(Source("d", "{a}." + dot))[0]
    assert display_notes(Source("d", "{a}. :~ a. [1]" + dot)) == []
    pigeons = "{a}. 1 { in(P,1..19) } :- a, P = 1..20. :- in(P,H), in(Q,H), P < Q."
    assert display_notes(Source("d", pigeons + ":- not a, in(_,_)." + dot)) == []


def test_the_lab_refuses_or_notes():
    with pytest.raises(PuzzleError, match="disjunction"):
        lab.parse("#const n=6. black(0;12), white(10;13).")
    with pytest.raises(PuzzleError, match="-white/1 is no fact"):
        lab.parse(FACTS02 + "-white(3).")
    text = lines.split(MAZE + "hour(3,3,7).", "i.lp")
    maze_formats.read_facts(text)
    assert text.notes == ["passed over hour/3, which is the output and no clue"]


def facts_in(text):
    """What a person reads: each name with each group of arguments, outside comments."""
    code = re.sub("%.*", "", text)
    found = set()
    for name, pool in re.findall(r"([\w-]+) *\(([^()]*)\)", code):
        for group in pool.split(";"):
            found.add((name, tuple(group.replace(" ", "").split(","))))
    return found


@pytest.mark.parametrize(
    ("clean", "read"), [(FACTS02, masyu_formats.read_facts), (MAZE, maze_formats.read_facts)]
)
def test_one_changed_character_is_refused_or_noted_or_meant(clean, read):
    chance = random.Random(20)
    for _ in range(250):
        at = chance.randrange(len(clean))
        typed = chance.choice(["", *"abelOX_0127,;.:()% "])
        changed = clean[:at] + typed + clean[at + chance.randrange(2) :]
        text = lines.split(changed, "i.lp")
        try:
            puzzle = read(text)
        except PuzzleError as error:
            assert str(error).startswith("i.lp"), changed
            continue
        if not text.notes:
            assert facts_in(puzzle.facts()) == facts_in(changed), changed
        elif clean == FACTS02:
            assert decode_notes(RULES, Source("i.lp", changed)), changed
