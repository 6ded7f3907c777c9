"""why --reference, and the constraints nearest to a rule that a lax program lets through."""

import os
import re

import pytest
from in_process import call
from support import MASYU02, assert_fails
from without_workers import why

from puzzlelab.diagnosis import why_program
from puzzlelab.judge.limits import Limits

INSTANCE = "item(1..4)."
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


KINDS = {"It rejects": "missing", "It accepts": "extra", "It has several": "duplicates"}


@pytest.fixture
def arguments(write, tmp_path):
    def arguments(program, reference=REFERENCE):
        (tmp_path / "private").mkdir(exist_ok=True)
        files = write("i.lp", INSTANCE), write("private/ref.lp", reference), write("kb.lp", program)
        return files[0], "--reference", files[1], "--program", files[2]

    return arguments


@pytest.fixture
def causes(arguments, tmp_path):
    def causes(*texts):
        """The words on each fault of a program."""
        paragraphs = why(*arguments(*texts)).replace(f"{tmp_path}{os.sep}", "").split("\n\n")
        return {
            kind: words
            for words in paragraphs
            for start, kind in KINDS.items()
            if words.startswith(start)
        }

    return causes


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
def test_a_wrong_answer_gets_the_references_comment_and_never_its_code(items, words, causes):
    found = causes(also_accepting(*items))
    assert list(found) == ["extra"]
    assert words in found["extra"]
    assert not re.search(r"secret|private", found["extra"])
    without_own_lines = re.sub(r"(?m)^  \S*kb\.lp:.*", "", found["extra"])
    assert not re.search(r":-|item\(", without_own_lines)


def test_a_rejected_solution_gets_the_students_line(causes):
    assert "kb.lp:2  :- pick(2)." in causes(RIGHT + ":- pick(2).")["missing"]


def test_a_repeated_solution_gets_the_free_choice(causes):
    negation = causes(RIGHT + 'a :- not b.\nb :- not a.\nsaid("not so") :- a.')["duplicates"]
    assert re.findall(r"kb.lp:(\d)", negation) == ["2", "3"]
    assert "kb.lp:2  { spare }." in causes(RIGHT + "{ spare }.")["duplicates"]


def test_costs_are_named_on_both_sides(causes):
    reference = REFERENCE + "% Low items are cheap.\n#minimize{ I : pick(I) }."
    found = causes(RIGHT + "#maximize{ I : pick(I) }.", reference)
    assert "it costs 3, and the best answer 1.\n  ref.lp:16  Low items are cheap." in found["extra"]
    assert "it costs -1, and the best answer -3" in found["missing"]
    assert "kb.lp:2" in found["missing"]


def test_shown_terms_are_explained_like_atoms(causes):
    reference = REFERENCE.replace("#show pick/1.", "#show.\n% The picks.\n#show got(I) : pick(I).")
    found = causes("1 { p(1..2) }.\n:- p(1), not p(2).\n#show got(I) : p(I).", reference)
    assert "ref.lp:10  Neighbours clash" in found["extra"]
    assert "kb.lp:2" in found["missing"]
    underived = causes("{ p(1..2) } = 1.\n#show got(I) : p(I).", reference)["missing"]
    assert "Nothing can derive got(3).\nThe rules for got/1 are:\n  kb.lp:2" in underived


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
def test_the_comment_of_a_statement(text, comment, causes):
    reference = text.replace(':- a("%")', ':- a, "%" != ""') + "\n\n{ a }. #show a/0."
    place = re.search(r"ref.lp:\d+  (.*)", causes("{ a }.", reference)["extra"])
    assert place[1] == (comment or "(it has no comment)")


def test_an_input_that_the_instance_lacks_is_no_unknown_name(arguments):
    uses_bans = ":- pick(I), banned(I).\n"
    output = why(*arguments(RIGHT + uses_bans + ":- item(I), typo(I).", REFERENCE + uses_bans))
    assert re.findall(r"No rule derives (\S+),", output) == ["typo/1"]


def test_a_classically_negated_output(causes):
    found = causes("p(1) ; -p(1).\n:- -p(1).", "p(1) ; -p(1). #show -p/1.")
    assert "kb.lp:2  :- -p(1)." in found["missing"]


def test_an_unfinished_search_is_no_all_clear(arguments, monkeypatch):
    monkeypatch.setattr(why_program, "_ON_AN_INSTANCE", Limits(seconds=0.4, megabytes=2048))
    output = call("lab", "why", *arguments(ENDLESS)).stdout
    assert "did not finish" in output and "No fault" not in output
    assert_fails(call("lab", "why", *arguments(RIGHT, ENDLESS)), 2, "ref.lp", "time limit")


def test_the_command(arguments):
    assert why(*arguments(RIGHT), "--show", "pick/1").startswith("No fault shows on this instance")
    output = call("lab", "why", *arguments(also_accepting(1, 2))).stdout
    assert output.startswith("It accepts a wrong answer:\n  pick(1) pick(2)\nThis rule")
    assert why(*arguments(f"#program rules. {RIGHT}")).startswith(
        "The part rules is never grounded"
    )
    assert_fails(call("lab", "why", *arguments(RIGHT)[:3]), 2, "--reference needs --program")
    assert_fails(call("lab", "why", MASYU02, "--show", "a/1"), 2, "go with --program")
