"""hourmaze.lp under plain clingo. Its last part changes no answer, and spares the search."""

import re
from collections import Counter
from itertools import combinations, product
from random import Random

import brute_force
import clingo as clingo_package
import pytest
from bench import shapes
from hypothesis import assume, given, settings
from strategies import any_mazes, small_mazes
from support import CLINGOS, EXAMPLES, ROOT, SOL1, answer_sets, needs, plain_clingo, shown_by_clingo

import hourmaze

WHOLE = (ROOT / "hourmaze.lp").read_text()
RULES_ONLY = WHOLE.partition("% -----")[0]


def parsed(puzzle):
    return hourmaze.parse([line.rstrip() for line in str(puzzle).splitlines()])


def facts(puzzle):
    return hourmaze.facts(parsed(puzzle))


def grounded(program, *options):
    control = clingo_package.Control(options, logger=lambda _code, message: pytest.fail(message))
    control.add("base", [], program)
    control.ground([("base", [])])
    return control


@settings(max_examples=25)
@given(small_mazes())
def test_the_answer_sets_are_the_solutions_with_and_without_the_last_part(puzzle):
    expected = []
    for hours in brute_force.fillings(puzzle, limit=100):
        places = [divmod(cell, puzzle.columns) for cell in range(len(hours))]
        atoms = [f"hour({r + 1},{c + 1},{h})" for (r, c), h in zip(places, hours, strict=True)]
        expected.append(sorted(atoms))
    assume(len(expected) < 100)
    for rules in (WHOLE, RULES_ONLY):
        assert sorted(map(sorted, shown_by_clingo(rules + facts(puzzle)))) == sorted(expected)


def test_there_is_one_choice_rule_and_it_stands_above_the_last_part():
    [choice] = re.findall(r"(?m)^\d* ?\{.*", WHOLE)
    assert choice in RULES_ONLY
    instance = (EXAMPLES / "inst.lp").read_text()
    without = grounded(WHOLE.replace(choice, "#defined at/2.") + instance)
    assert not list(without.symbolic_atoms.by_signature("at", 2))


def test_a_letter_for_an_hour_is_reported_once():
    messages = []
    control = clingo_package.Control(logger=lambda _code, message: messages.append(message))
    control.add("base", [], WHOLE + "columns(12). rows(1). clue(1,1,a).")
    control.ground([("base", [])])
    assert len(messages) == 1 and control.solve().unsatisfiable


def test_a_program_may_choose_the_clues():
    instance = "columns(12). rows(1). { clue(1,1,2;1,3,4;1,4,4) }. #show clue/3."
    expected = sorted(map(sorted, shown_by_clingo(RULES_ONLY + instance)))
    assert len(expected) > 24
    assert sorted(map(sorted, shown_by_clingo(WHOLE + instance))) == expected


@settings(max_examples=25)
@given(small_mazes() | any_mazes())
def test_both_routes_narrow_alike(puzzle):
    expected = hourmaze.narrow(parsed(puzzle))
    assume(all(expected))
    hours = [set() for _ in expected]
    control = grounded(WHOLE + facts(puzzle))
    for atom in control.symbolic_atoms.by_signature("at", 2):
        cell, hour = atom.symbol.arguments
        row, column = cell.arguments
        hours[(row.number - 1) * puzzle.columns + column.number - 1].add(hour.number)
    assert hours == expected


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_maze_with_few_clues_needs_little_search(seed):
    puzzle = shapes.random_maze(36, 36, 0.03, Random(seed))
    assert grounded(WHOLE + facts(puzzle), "--solve-limit=100").solve().satisfiable


def is_overfilled(maze):
    """Whether more cells are confined to some odd hours, or some even ones, than rule 1 allows."""
    cells = Counter(hourmaze.narrow(maze))
    for parity, size in product((range(1, 13, 2), range(2, 13, 2)), range(1, 7)):
        for hours in combinations(parity, size):
            confined = sum(count for own, count in cells.items() if own.issubset(hours))
            if confined > size * maze.size // 12:
                return True
    return False


def test_an_overfilled_maze_needs_little_search():
    puzzle = shapes.tight_maze(24, 0.5, -1, Random(1))
    assert is_overfilled(parsed(puzzle))
    assert grounded(WHOLE + facts(puzzle), "--solve-limit=100").solve().unsatisfiable


@needs("clingo")
def test_the_clingo_executable_needs_little_search_too(write):
    instance = write("i.lp", facts(shapes.random_maze(48, 48, 0.03, Random(1))))
    found = plain_clingo(["clingo"], "-q", "--solve-limit=100", ROOT / "hourmaze.lp", instance)
    assert "SATISFIABLE" in found.stdout.split()


@pytest.mark.parametrize("clingo", CLINGOS)
def test_plain_clingo(clingo, write):
    rows = SOL1.split()
    expected = {f"hour({r + 1},{c + 1},{int(rows[r][c], 16)})" for r in range(4) for c in range(6)}
    assert answer_sets(clingo, ROOT / "hourmaze.lp", EXAMPLES / "inst.lp") == [expected]
    assert (
        len(answer_sets(clingo, ROOT / "hourmaze.lp", write("i.lp", "columns(12). rows(1)."))) == 24
    )


@pytest.mark.parametrize(
    "instance",
    [
        "",
        "columns(5). rows(5).",
        "columns(12).",
        "columns(0). rows(0).",
        "columns(12). rows(1;2).",
        "columns(12). rows(1). clue(2,1,1).",
        "columns(12). rows(12). clue(13,1,1).",
        "columns(12). rows(1). clue(1,1,13).",
        "columns(12). rows(1). clue(1,1,-1).",
        "columns(12). rows(1). wall_right(3,1).",
        "columns(12). rows(1). clue(1,11).",
        "columns(12). rows(1). wall_right(13).",
        "columns(12). rows(1). wall_below(1,1,2).",
        "columns(12). rows(1). clue(1,1,1). hour(1,1,2).",
    ],
)
def test_nonsense_has_no_answer_set(instance):
    assert shown_by_clingo(WHOLE + instance) == []
