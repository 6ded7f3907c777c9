"""A program that accepts a wrong answer is told its own line, and on what evidence."""

import re
from itertools import islice

import clingo
import pytest
from bench import mutants
from support import LESSON, MASYU02, changed
from without_workers import graded, why

from puzzlelab.diagnosis import too_lax

NUMBERS = "number(1..4)."
REFERENCE = """{ pick(X) } :- number(X).
% Neighbours are not both picked.
:- pick(X), pick(X+1).
#show pick/1.
"""


@pytest.fixture
def against(write):
    def against(text, reference=REFERENCE):
        files = ["--reference", write("ref.lp", reference), "--program", write("kb.lp", text)]
        return why(write("instance.lp", NUMBERS), *files)

    return against


def named(words):
    return [int(line) for line in re.findall(r"kb\.lp:(\d+)", words)]


def test_the_line_that_a_small_change_mends(small_changes, against):
    words = against("{ pick(X) } :- number(X).\n:- pick(X), pick(X+1), X > 1.\n")
    assert "Neighbours are not both picked" in words and named(words) == [2]
    assert "such as:  :- pick(X), pick((X+1))." in words


def test_a_change_that_would_ground_for_ever_is_given_up(small_changes, against):
    text = "n(1).\nn(X+1) :- n(X), X < 4.\n{ pick(X) } :- n(X).\n:- pick(X), pick(X+1), X != 2.\n"
    assert named(against(text)) == [4]


def test_a_rule_that_was_left_out_blames_no_line(small_changes, against, monkeypatch):
    words = against("{ pick(X) } :- number(X).\n")
    assert "a constraint is probably missing" in words
    assert not named(words) and "limit" not in words
    monkeypatch.setattr(too_lax, "_WORK", 1)
    assert "stopped at its limit" in against("{ pick(X) } :- number(X).\n")


def test_an_answer_that_is_only_not_optimal_is_not_put_down_to_a_constraint(against):
    words = against(REFERENCE, REFERENCE + "#maximize{ X : pick(X) }.")
    assert "lacks a #minimize" in words and "constraint" not in words


def test_a_broken_rule_is_not_put_down_to_the_costs(small_changes, against):
    costs = "#maximize{ 1,X : pick(X), X < 3 }.\n"
    words = against(
        "{ pick(X) } :- number(X).\n:- pick(3;4).\n" + costs, REFERENCE + ":- pick(3;4).\n" + costs
    )
    assert 3 not in named(words.partition("accepts a wrong")[2])


def test_a_constraint_that_never_applies(write):
    text, line = changed(":- white(P), not on(P).", ":- white(P), black(P), not on(P).")
    text = text.replace(":- white(P), not straight(P).", "")
    words = why(MASYU02, "--program", write("kb.lp", text))
    assert set(named(words)) == {line} and "white(P) and black(P) never hold together" in words


def test_it_is_named_even_where_another_fault_rejects_the_solution(write):
    text, line = changed(":- white(P), not on(P).", ":- white(P), black(P), not on(P).")
    text = text.replace(":- white(P), not straight(P).", ":- seg(4,5).")
    words = why(MASYU02, "--program", write("kb.lp", text))
    assert "rejects a right" in words and line in named(words.partition("accepts a wrong")[2])


def test_a_constraint_that_waits_for_a_circle(write):
    text, line = changed(":- on(Q), not reached(Q).", ":- white(_), on(Q), not reached(Q).")
    text = text.replace("anchor(P), not past(P)", "white(P), not past(P)")
    words = why(write("board.txt", ". . . .\n" * 4), "--program", write("kb.lp", text))
    assert line in named(words) and "white(_) never holds" in words


def test_a_definition_that_disarms_a_constraint(write):
    text, line = changed("anchor(P), not past(P)", "on(P)")
    words = why(write("board.txt", ". . . .\n" * 4), "--program", write("kb.lp", text))
    assert "not reached(Q)" in words and line in named(words) and "derive too much" in words
    assert "black(P)" not in words  # these are idle too, but only for want of circles


def test_the_rules_that_derive_a_stray(write):
    text, line = changed("Column = 0..n-2", "Column = 0..n-1")
    words = why(write("board.txt", ". . .\n" * 3), "--program", write("kb.lp", text))
    stray = next(part for part in words.split("\n\n") if "no solution:" in part)
    assert re.search(r"joins the end of row \d to the start of row \d", stray)
    assert line in named(stray) and len(named(stray)) <= 3


@pytest.mark.parametrize(
    "answers", ["UNSATISFIABLE", "Answer: 1\npick(2)\nSATISFIABLE\nModels : 1"]
)
def test_an_atom_that_is_only_not_listed_blames_no_line(write, answers):
    files = ["--program", write("kb.lp", "{ pick(X) } = 1 :- X = 1.\n#show pick/1.")]
    words = why(write("i.lp", NUMBERS), *files, "--expected", write("answers.txt", answers))
    assert "a constraint is probably missing" in words and "takes part" not in words


def test_a_constraint_that_is_idle_only_on_this_board_is_not_blamed(write):
    text = "{ seg(P,P+1) } :- P = 0..n*n-1, P\\n < n-1.\n{ seg(P,P+n) } :- P = 0..n*n-n-1.\n"
    text += "axis(P,(1;n)) :- black(P).\n:- axis(P,D), seg(P-D,P), seg(P,P+D).\n"
    text += ":- black(0), not seg(0,1).\n"
    words = why(write("b.lp", "#const n=4. black(0;15)."), "--program", write("kb.lp", text))
    assert "a constraint is probably missing" in words and "never applies" not in words


@pytest.mark.parametrize("right, wrong", [("max", "min"), ("min", "max")])
def test_the_wrong_direction_is_the_one_cause_and_is_told_once(against, right, wrong):
    text = "1 { pick(X) : number(X) }.\n:- #sum{ X : pick(X) } > 6.\n#show pick/1.\n"
    costs = "imize{ X : pick(X) }."
    words = against(f"{text}#{wrong}{costs}", f"{text}#{right}{costs}")
    assert "rejects a right" in words and "accepts a wrong" in words
    assert set(named(words)) == {4} and words.count("wrong direction") == 1
    assert f"[{'-X' if right == 'max' else 'X'}@0]" in words


def test_a_counterexample_without_a_solution_borrows_those_of_other_boards(small_changes, write):
    text, line = changed(":- black(P), not on(P).", ":- black(P), not on(P), P > 0.", LESSON)
    [record] = graded("masyu", write("kb.lp", text))
    assert re.search(rf"is here:\\n  \S*kb\.lp:{line} ", str(record))


@pytest.mark.parametrize(
    "statement",
    [
        ":- 2 { pick(X); other(X) }.",
        ":- number(Y), pick(X) : number(X), X < 2; Y < 2.",
        ":- #sum{ X,a : pick(X); 1,X : other(X) } > 3.",
    ],
)
def test_a_broken_instance_is_valid_and_ground(statement, against):
    words = against(f"{REFERENCE}other(1).\n{statement}\n")
    [instance] = re.findall(r"(?m)^    (?:as|with [^:]*):  (.*)", words)
    assert not re.search(r"\b[A-Z]", instance)
    clingo.Control().add("base", [], instance)


def test_a_sample_of_the_benchmark(small_changes, tmp_path):
    results = list(islice(mutants.outcomes(mutants.DEVELOPMENT["wells"], 1, tmp_path), 8))
    spoiled = [result for result in results if "deleted" not in result.group]
    assert {result.group for result in spoiled} == {"lax", "strict"}
    assert sum(not result.is_found for result in spoiled) <= 1
