"""The last part of hourmaze.lp: it changes no answer, and it spares clingo the search."""

from random import Random

import clingo
import pytest
from bench import shapes
from hypothesis import assume, given, settings
from strategies import any_mazes, small_mazes
from support import ROOT

import hourmaze
from puzzlecore.hourmaze import tight_sets

WHOLE = (ROOT / "hourmaze.lp").read_text()
RULES_ONLY = WHOLE.partition("% For speed only.")[0]


def grounded(program, *options):
    control = clingo.Control(options, logger=lambda _code, message: pytest.fail(message))
    control.add("base", [], program)
    control.ground([("base", [])])
    return control


def answers(program, limit):
    control = grounded(program, str(limit))
    with control.solve(yield_=True) as models:
        return sorted(sorted(model.symbols(shown=True)) for model in models)


@settings(max_examples=25)
@given(small_mazes())
def test_the_last_part_changes_no_answer(puzzle):
    expected = answers(RULES_ONLY + puzzle.facts(), 100)
    assume(len(expected) < 100)
    assert answers(WHOLE + puzzle.facts(), 100) == expected


def test_a_letter_for_an_hour_is_reported_once():
    messages = []
    control = clingo.Control(logger=lambda _code, message: messages.append(message))
    control.add("base", [], WHOLE + "columns(12). rows(1). clue(1,1,a).")
    control.ground([("base", [])])
    assert len(messages) == 1 and control.solve().unsatisfiable


def test_a_program_may_choose_the_clues():
    instance = "columns(12). rows(1). { clue(1,1,2;1,3,4;1,4,4) }. #show clue/3."
    expected = answers(RULES_ONLY + instance, 0)
    assert len(expected) > 24
    assert answers(WHOLE + instance, 0) == expected


@settings(max_examples=25)
@given(small_mazes() | any_mazes())
def test_both_routes_narrow_alike(puzzle):
    expected = hourmaze.narrow(puzzle.maze)
    assume(all(expected))
    hours = [set() for _ in expected]
    control = grounded(WHOLE + puzzle.facts())
    for atom in control.symbolic_atoms.by_signature("at", 2):
        cell, hour = atom.symbol.arguments
        row, column = cell.arguments
        hours[(row.number - 1) * puzzle.columns + column.number - 1].add(hour.number)
    assert hours == expected


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_maze_with_few_clues_needs_little_search(seed):
    puzzle = shapes.random_maze(36, 36, 0.03, Random(seed))
    assert grounded(WHOLE + puzzle.facts(), "--solve-limit=100").solve().satisfiable


def test_an_overfilled_maze_needs_little_search():
    puzzle = shapes.tight_maze(24, 0.5, -1, Random(1))
    assert any(one.slack < 0 for one in tight_sets.measure(hourmaze.narrow(puzzle.maze)))
    assert grounded(WHOLE + puzzle.facts(), "--solve-limit=100").solve().unsatisfiable
