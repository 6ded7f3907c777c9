"""why --program on the whole language: no false all-clear, and no invented fault."""

import os
import re
import tempfile
from collections import Counter
from pathlib import Path

import brute_force
import clingo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_files import board_with
from support import DOM1, LESSON, MASYU02, changed
from without_workers import graded, why

import puzzlelab as lab
from puzzlelab.kinds.masyu.assignment import cases

CHOICE = "{ seg(P,Q) } :- edge(P,Q)."
ON = "on(P)     :- link(P,_)."
DEGREE = ":- on(P), #count{ Q : link(P,Q) } != 2."
CONNECTED = ":- on(Q), not reached(Q)."
WHITE = ":- white(P), not straight(P)."
BLACK = ":- black(P), straight(P)."
ARMS = ":- black(P), link(P,Q), not straight(Q)."
SHOW = "#show seg/2."

# A statement of the lesson's program, and other ways to write it.
STYLES = {
    CHOICE: [
        "seg(P,Q) ; gap(P,Q) :- edge(P,Q).",
        "seg(P,Q) ; -seg(P,Q) :- edge(P,Q).",
        "seg(P,Q) ; not seg(P,Q) :- edge(P,Q).",
        "#count{ Q : seg(P,Q) : edge(P,Q) } <= 2 :- point(P).",
        "{ seg(P,(P+1;P+n)) } :- point(P). :- seg(P,Q), not edge(P,Q).",
        "#external seg(P,Q) : edge(P,Q). [free]",
    ],
    ON: ["on(P) :- seg(P,Q;R,P).", "on(P;Q) :- seg(P,Q).", "on(P) : link(P,_) :- link(P,_)."],
    DEGREE: [
        "2 { link(P,Q) : link(P,Q) } 2 :- on(P).",
        ":- on(P), { link(P,Q) } = (1;3..4).",
        "#program sizes. #const two = 2. #program base. :- on(P), not two { link(P,Q) } two.",
    ],
    CONNECTED: [
        "joined :- reached(Q) : on(Q). :- not joined.",
        "not on(Q) :- on(Q), not reached(Q).",
    ],
    WHITE: [
        "-straight(P) :- point(P), not straight(P). :- white(P), -straight(P).",
        "not not straight(P) :- white(P).",
    ],
    BLACK: ["-straight(P) :- black(P).", "#edge (P,P) : black(P), straight(P)."],
    SHOW: [
        ":~ on(P), not reached(P). [1@2,P]",
        "#minimize{ 1,P : white(P), on(P) }.",
        "#external debug. :- debug, on(P). :- never(P), on(P).",
        "#program drawing. dot(P) :- on(P).",
    ],
}
FAULTS = [
    "",
    ":- seg(0,1;1,0).",
    "-on(5).",
    "#minimize{ 1,P : on(P) }.",
    ":~ seg(0,1). [-1]",
    "{ spare }.",
    "#external spare. [free]",
    "on(0) ; on(3).",
    "#edge (P,Q) : link(P,Q), P < 2, Q < 2.",
]
BOARDS = [lab.parse(board_with(3, 3)), lab.parse(". . . .\n0 . . .\n. . . .\n. . . 1\n")]


def with_files(text, puzzle, command):
    """Save a program and a puzzle, and give their paths to a command."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kb.lp").write_text(text)
        Path(folder, "puzzle.txt").write_text(str(puzzle))
        return command(Path(folder, "kb.lp"), Path(folder, "puzzle.txt"))


def said(text, puzzle=None):
    def command(program, board):
        return why(board, "--program", program).replace(f"{program.parent}{os.sep}", "")

    return with_files(text, puzzle or lab.load(MASYU02), command).partition("The rules with the")[0]


def faults_of(text, puzzle):
    paragraphs = said(text, puzzle).split("\n\n")
    return [
        words
        for words in paragraphs
        if words.startswith(("It rejects", "It accepts", "It has several"))
    ]


def lines_cited(words):
    return [int(line) for line in re.findall(r"(?m)^  kb.lp:(\d+)", words)]


def blamed(words):
    return lines_cited(re.split("If that is as|The output follows", words)[0])


def grade_finds_a_fault(text, puzzle):
    """Grade on this board alone."""
    with pytest.MonkeyPatch.context() as patch:
        masyu = cases.MasyuAssignment
        patch.setattr(masyu, "quick_cases", lambda self: [self.case_of(puzzle)])
        patch.setattr(masyu, "cases", lambda _self, _results: iter(()))
        patch.setattr(masyu, "most_shrinking_tries", 0)
        (record,) = with_files(text, puzzle, lambda program, _board: graded("masyu", program))
    return record["verdict"] != "correct"


def clingo_finds_a_fault(text, puzzle):
    control = clingo.Control(["0", "--opt-mode=optN", "--warn=none"])
    control.add("base", [], text)
    control.add("base", [], puzzle.facts())
    control.ground([("base", [])])
    loops = Counter()
    with control.solve(yield_=True) as models:
        for model in models:
            if model.optimality_proven or not model.cost:
                segments = [atom for atom in model.symbols(atoms=True) if atom.match("seg", 2)]
                loops[
                    frozenset(tuple(end.number for end in one.arguments) for one in segments)
                ] += 1
    return loops != Counter(brute_force.loops(puzzle))


@st.composite
def restyled(draw):
    text = LESSON.read_text()
    for statement, others in STYLES.items():
        assert text.count(statement) == 1
        text = text.replace(statement, draw(st.sampled_from([statement, *others])))
    return text


@settings(max_examples=10)
@given(restyled(), st.sampled_from(BOARDS))
def test_another_style_is_no_fault(text, puzzle):
    assert "No fault" in said(text, puzzle)


@settings(max_examples=10)
@given(restyled(), st.sampled_from(FAULTS), st.sampled_from(["", ARMS]), st.sampled_from(BOARDS))
def test_why_and_grade_agree_with_plain_clingo(text, added, dropped, puzzle):
    text = f"{added}\n{text.replace(dropped, '')}"
    faults = faults_of(text, puzzle)
    assert bool(faults) == grade_finds_a_fault(text, puzzle) == clingo_finds_a_fault(text, puzzle)
    for words in faults:
        assert words.startswith("It accepts") or lines_cited(words)


MAZE_BY_DISJUNCTION = """
cell(R,C) :- rows(Rows), columns(Columns), R = 1..Rows, C = 1..Columns.
door(R,C,R,C+1) :- cell(R,C), cell(R,C+1), not wall_right(R,C).
door(R,C,R+1,C) :- cell(R,C), cell(R+1,C), not wall_below(R,C).
door(S,D,R,C) :- door(R,C,S,D).
hour(R,C,H) :- clue(R,C,H).
{ hour(R,C,H) : cell(R,C) } = 2 :- H = 1..12.
:- hour(R,C,H), hour(R,C,G), H < G.
hour(S,D,H\\12+1) ; hour(S,D,(H+10)\\12+1) :- door(R,C,S,D), hour(R,C,H).
"""


def test_a_disjunction_on_a_positive_cycle():
    maze = lab.load(DOM1)
    assert faults_of(MAZE_BY_DISJUNCTION, maze) == []
    [words] = faults_of(MAZE_BY_DISJUNCTION.replace("H+10", "H+9"), maze)
    assert blamed(words) == [9] and "with " in words


def test_a_faulty_definition_comes_before_facts_and_innocent_rules():
    text, line = changed(BLACK, "corner(P+1) :- black(P).")
    text += "kind(a). kind(b). kind(c). kind(d).\n{ turn(P) } :- point(P).\n"
    text += ":- kind(K), turn(P), straight(P).\n:- corner(P), not turn(P).\n"
    last = text.count("\n")
    words = said(text)
    assert line in lines_cited(words)[:3] and lines_cited(words)[0] == last


def test_a_pool_is_safe_and_can_be_blamed():
    assert faults_of(changed(ON, "on(P) :- seg(P,Q;R,P).")[0], lab.load(MASYU02)) == []
    text, line = changed(SHOW, ":- seg(P,Q;R,P), P = 35.")
    assert blamed(said(text)) == [line]


@pytest.mark.parametrize(
    "statement", ["#minimize{ 1,P,Q : seg(P,Q); 1,P : on(P) }.", ":~ seg(P,Q). [1,P,Q]"]
)
def test_an_optimisation_loses_loops(statement):
    text, line = changed(SHOW, statement)
    [words] = faults_of(text, lab.parse(board_with(3, 3)))
    assert f"kb.lp:{line}  {statement}" in words and lines_cited(words) == [line]
    assert "loses 13 loops" in words


def test_a_wrong_answer_that_is_not_optimal_is_no_fault():
    text, _line = changed(DEGREE, ":~ on(P), #count{ Q : link(P,Q) } != 2. [1,P]")
    assert faults_of(text, lab.parse(board_with(3, 3))) == []


def test_a_constant_holds_in_any_part_and_is_filled_in():
    text, line = changed(SHOW, ":- on(last).\n#program sizes.\n#const two = 2.\n#const last = 35.")
    words = said(text.replace("!= 2.", "!= two."))
    assert blamed(words) == [line] and ":- on(35)." in words and "never grounded" not in words


def test_a_classically_negated_head_is_blamed():
    text, line = changed(BLACK, "-straight(P) :- white(P).")
    assert blamed(said(text)) == [line]


def test_classical_negation_in_place_of_not():
    words = said(changed(WHITE, ":- white(P), -straight(P).")[0])
    assert "No rule derives -straight/1" in words and "accepts a wrong answer" in words


@pytest.mark.parametrize("part", ["test", "base(t)"])
def test_a_part_that_is_never_grounded(part):
    text, line = changed("% Test.", f"#program {part}.")
    words = said(text)
    assert f"The part {part} is never grounded" in words and lines_cited(words) == [line]
    assert "accepts a wrong answer" in words


def test_a_free_external_repeats_a_loop():
    text, line = changed(SHOW, "#external spare. [free]\nidle :- not spare.")
    assert lines_cited(said(text)) == [line]


def test_a_part_of_the_solutions_gives_no_all_clear():
    words = said(LESSON.read_text(), lab.parse(board_with(5, 5)))
    assert "Only the first 250 solutions were compared" in words and "No fault" not in words
