"""why --reference, and the constraints nearest to a rule that a lax program lets through."""

import re

import pytest
from support import DOM1, KB, LESSON, MASYU02, assert_fails, changed, changed_maze_rules, run

import puzzlelab as lab
from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source
from puzzlelab.diagnosis import comments, diagnosis, nearest
from puzzlelab.diagnosis.board_trial import BoardTrial
from puzzlelab.diagnosis.protocol import Subject
from puzzlelab.judge import comparison, examining
from puzzlelab.judge import diagnosis as by_reference
from puzzlelab.judge.expected import BadReference, Reference, expect
from puzzlelab.judge.limits import Limits
from puzzlelab.kinds.masyu.assignment import faults, judge
from puzzlelab.kinds.masyu.puzzle import Masyu

INSTANCE = Source("instance.lp", "item(1..4).")
REFERENCE = """% Pick some items.

% One or two items are picked, and never the fourth.
1 { pick(I) : item(I), I < 4 } 2.

% Neighbours clash,
% :- secret(I), pick(I),
%    pick(I+1).
% and so do the ends.
:- pick(1), pick(2).
:- pick(1), pick(3).

:- pick(2), pick(3).
#show pick/1.
"""
RIGHT = "{ pick(1..3) } = 1.\n"
ENDLESS = "p(0). p(X+1) :- p(X), X >= 0. { pick(1) }. #show pick/1."


def causes(program, reference=REFERENCE):
    """The words on each fault of a program."""
    files = [Source("kb.lp", program)]
    teacher = [Source("private/ref.lp", reference)]
    expected = expect(Reference(teacher), INSTANCE)
    case = (INSTANCE, expected.predicates)
    found = {}
    for fault, witness in comparison.compare(files, expected).witnesses.items():
        if fault == "extra":
            found[fault] = by_reference.of_reference(teacher, *case, witness)
        else:
            found[fault] = by_reference.of_program(files, *case, fault, witness)
    return found


def also_accepting(*items):
    picked = " ".join(f"pick({item}) :- odd." for item in items)
    return f"{{ odd }}. {{ pick(1..3) }} = 1 :- not odd. {picked}"


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ((1, 2), "forbids it:\n  ref.lp:10  Neighbours clash, and so do the ends.\n"),
        ((1, 3), "forbids it:\n  ref.lp:11  Neighbours clash, and so do the ends.\n"),
        ((2, 3), "ref.lp:13  (it has no comment)\nThis much of the answer breaks it: pick(2), pi"),
        ((), "too few of what this rule of the reference chooses:\n  ref.lp:4  One or two"),
        ((4,), "cannot derive pick(4). Its answers come from:\n  ref.lp:4  One or two"),
    ],
)
def test_a_wrong_answer_gets_the_references_comment_and_never_its_code(items, words):
    found = causes(also_accepting(*items))
    assert list(found) == ["extra"]
    assert words in found["extra"]
    assert not re.search(r":-|secret|item\(|private", found["extra"])


def test_a_rejected_solution_gets_the_students_line():
    assert "kb.lp:2  :- pick(2)." in causes(RIGHT + ":- pick(2).")["missing"]


def test_a_repeated_solution_gets_the_free_choice():
    assert "kb.lp:2  { spare }." in causes(RIGHT + "{ spare }.")["duplicates"]


def test_costs_are_named_on_both_sides():
    reference = REFERENCE + "% Low items are cheap.\n#minimize{ I : pick(I) }."
    found = causes(RIGHT + "#maximize{ I : pick(I) }.", reference)
    assert "it costs 3, and the best answer 1.\n  ref.lp:16  Low items are cheap." in found["extra"]
    assert "it costs -1, and the best answer -3" in found["missing"]
    assert "kb.lp:2" in found["missing"]


def test_shown_terms_are_explained_like_atoms():
    reference = REFERENCE.replace("#show pick/1.", "#show.\n% The picks.\n#show got(I) : pick(I).")
    found = causes("1 { p(1..2) }.\n:- p(1), not p(2).\n#show got(I) : p(I).", reference)
    assert "ref.lp:10  Neighbours clash" in found["extra"]
    assert "kb.lp:2" in found["missing"]
    underived = causes("{ p(1..2) } = 1.\n#show got(I) : p(I).", reference)["missing"]
    assert "nothing can derive got(3).\nThe rules for got/1 are:\n  kb.lp:2" in underived


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("% A header.\n\n:- a.", ""),
        ("b.\n%* Two\n   lines. *%\n:- a.", "Two lines."),
        ("b.\n% A heading.\n\n%%% Próximo. %%%\n:- a.", "Próximo."),
        ("b. % About b.\n:- a.", ""),
        ('% Both.\nb.\n:- a("%"). % Its own.', "Its own."),
        ("% Both.\nb :-\n  c. :- a.", "Both."),
        ("b.\n% :- old, a.\n:- a.", ""),
    ],
)
def test_the_comment_of_a_statement(text, comment):
    statements = [each for each in syntax.statements([Source("ref.lp", text)]) if each.source]
    assert comments.about(statements[-1], statements) == comment


def test_an_unfinished_search_is_no_all_clear():
    brief = Limits(seconds=0.5, megabytes=2048)
    right, endless = [Source("ref.lp", REFERENCE)], [Source("kb.lp", ENDLESS)]
    [words] = examining.examine(endless, Reference(right), INSTANCE, brief)
    assert "did not finish" in words
    with pytest.raises(BadReference, match="needs more than"):
        list(examining.examine(right, Reference(endless), INSTANCE, brief))


def test_the_command(write):
    start = ["why", write("i.lp", INSTANCE.text), "--reference", write("ref.lp", REFERENCE)]
    result = run("lab", *start, "--program", write("kb.lp", RIGHT), "--show", "pick/1")
    assert result.stdout.startswith("No fault shows on this instance")
    result = run("lab", *start, "--program", write("lax.lp", also_accepting(1, 2)))
    assert result.returncode == 0
    assert result.stdout.startswith("It accepts a wrong answer:\n  pick(1) pick(2)\nThis rule")
    result = run("lab", *start, "--program", write("part.lp", f"#program rules. {RIGHT}"))
    assert result.stdout.startswith("The part rules is never grounded")
    assert_fails(run("lab", *start), 2, "--reference needs --program")
    assert_fails(run("lab", "why", MASYU02, "--show", "a/1"), 2, "--reference")


# Lax programs for the two puzzles


def on_laxness(text, path):
    puzzle = lab.load(path)
    if path == MASYU02:  # with all its circles, most slips do not show
        puzzle = puzzle.with_clues(list(puzzle.clues.items())[:5])
    board = BoardTrial(Subject([Source("kb.lp", text)]), puzzle)
    [found] = diagnosis.of_answers(board, puzzle.answers(diagnosis.MOST_SOLUTIONS))
    return found.words.partition("If that is as")[0]


@pytest.mark.parametrize(
    ("program", "old", "new", "puzzle", "innocent"),
    [
        (LESSON, "!= 2", "> 2", MASYU02, "not on(P)"),
        (LESSON, "Q < R, straight(Q)", "Q+2 = R, straight(Q)", MASYU02, "black(P)"),
        (KB, "(P,D), seg(P-2*D,P-D),", "(P,D), P < 20, seg(P-2*D,P-D),", MASYU02, "black"),
    ],
)
def test_a_weakened_constraint_is_among_the_nearest(program, old, new, puzzle, innocent):
    text, line = changed(old, new, program)
    words = on_laxness(text, puzzle)
    assert re.search(rf"kb.lp:{line}\b", words)
    assert innocent not in words


def test_a_weakened_count_is_among_the_nearest():
    text, line = changed_maze_rules("at(P,H) } != K", "at(P,H) } > K+1")
    words = on_laxness(text, DOM1)
    assert re.search(rf"kb.lp:{line}\b", words)
    assert "clock" not in words


def test_a_constraint_that_a_definition_has_disarmed_is_named():
    text, _line = changed("anchor(P), not past(P)", "on(P)")
    assert re.search(r"reject nothing.*\n.*not reached\(Q\)", on_laxness(text, MASYU02))


def test_a_rule_that_was_left_out_has_no_constraint(monkeypatch):
    text, _line = changed_maze_rules(":- copies(K), H", "% ")
    assert "No constraint speaks of rule 1" in on_laxness(text, DOM1)
    monkeypatch.setattr(nearest, "_SECONDS", -1)
    assert "did not finish" in on_laxness(text, DOM1)


def test_grade_finds_the_constraint_though_its_board_is_tiny(monkeypatch):
    text, line = changed("!= 2", "> 2")
    monkeypatch.setattr(judge, "source", lambda file: file)
    loose_end = faults.wrong(Masyu(2, 2), frozenset({(0, 1)}))
    [paragraph] = judge.diagnose(Source("kb.lp", text), loose_end)
    assert f"kb.lp:{line} " in paragraph.words.partition("If that is as")[0]
