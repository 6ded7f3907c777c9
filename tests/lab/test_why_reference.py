"""why --reference, and the constraints nearest to a rule that a lax program lets through."""

import re

import pytest
from support import EXAMPLES, assert_fails, run

from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source
from puzzlelab.debugging import comments
from puzzlelab.limits import Limits
from puzzlelab.reference import comparison, examining
from puzzlelab.reference import diagnosis as by_reference
from puzzlelab.reference.expected import BadReference, Reference, expect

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
    wells = EXAMPLES / "assignments" / "wells"
    start = ["why", write("i.lp", INSTANCE.text), "--reference", write("ref.lp", REFERENCE)]
    result = run("lab", *start, "--program", write("kb.lp", RIGHT), "--show", "pick/1")
    assert result.stdout.startswith("No fault shows on this instance")
    result = run("lab", *start, "--program", write("lax.lp", also_accepting(1, 2)))
    assert result.returncode == 0
    assert result.stdout.startswith("It accepts a wrong answer:\n  pick(1) pick(2)\nThis rule")
    assert_fails(run("lab", *start), 2, "--reference needs --program")
    assert_fails(run("lab", "why", wells / "reference.lp", "--show", "a/1"), 2, "--reference")
