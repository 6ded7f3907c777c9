"""The search on hard kinds of maze. Its cost is counted in conflicts, which no command shows."""

from random import Random
from unittest.mock import patch

import brute_force
import pytest
from bench import race
from hypothesis import assume, given, settings
from strategies import small_mazes

import hourmaze
from hourmaze import Maze
from puzzlecore import grid
from puzzlecore.hourmaze import asp_route, encoding, first_guess, solving, tight_sets
from puzzlecore.hourmaze.encoding import SatOptions
from puzzlecore.hourmaze.solving import Stats
from puzzlelab.kind import kind_of
from puzzlelab.kinds.hourmaze.puzzle import HourMaze


@settings(max_examples=15)
@given(small_mazes())
def test_pinning_a_maze_without_clues_keeps_its_verdict(puzzle):
    maze = Maze(puzzle.columns, puzzle.rows, {}, puzzle.walls)
    unpinned = solving.solve(maze, 2, SatOptions(encoding="native"))
    assert len(solving.solve(maze, 2)) == len(unpinned)


@pytest.mark.parametrize("limit", [1, 2, 12, 13, 24])
def test_a_corridor_without_clues_gives_as_many_solutions_as_are_asked_for(limit):
    assert len(set(solving.solve(Maze(12, 1, {}, set()), limit))) == limit


def test_a_corridor_without_clues_has_24_solutions():
    corridor = Maze(12, 1, {}, set())
    assert len(solving.solve(corridor, 0)) == 24


def test_a_hall_without_clues_is_refuted_in_few_conflicts(monkeypatch):
    def briefly(*_):
        return solving.Round([solving.Attempt(["--sat-prepro=no"], conflicts=50)])

    monkeypatch.setattr(solving, "first_round", briefly)
    monkeypatch.setattr(solving, "second_round", briefly)
    assert solving.solve(Maze(8, 6, {}, set())) == []


def test_a_maze_that_stalls_the_default_signs_is_solved_in_few_conflicts(monkeypatch):
    random = Random(17)
    empty = HourMaze(24, 18)
    blank, answer = kind_of(empty).inventing.invent(empty, random)
    maze = blank.with_clues(random.sample(sorted(answer), 86)).maze
    monkeypatch.setattr(solving, "second_round", lambda *_: solving.Round([]))
    assert len(solving.solve(maze)) == 2


@pytest.fixture
def no_full_search(monkeypatch):
    """Leave the second round only its first two attempts."""
    second_round = solving.second_round

    def briefly(*arguments):
        short = [one for one in second_round(*arguments).attempts if one.conflicts]
        return solving.Round(short[:2])

    monkeypatch.setattr(solving, "second_round", briefly)


def test_a_hall_that_just_misses_rule_1_is_refuted_in_few_conflicts(no_full_search):
    _shape, puzzle = race.make_maze(1110970)
    notes = []
    assert solving.solve(puzzle.maze, stats=Stats(notes.append, figures=True)) == []
    assert any(note.startswith("first round time") for note in notes)


def test_a_maze_with_many_cycles_is_counted_in_few_conflicts(no_full_search):
    _shape, puzzle = race.make_maze(2088)
    assert puzzle.count(50) == 50


def test_the_arcs_of_the_clock():
    blank = hourmaze.narrow(Maze(12, 2, {}, set()))
    arcs = {hour_set.hours for hour_set in tight_sets.tightest_and_arcs(blank)}
    assert len(arcs) == 12 * 4  # from any hour on, two to five hours
    assert {11, 1, 3} in arcs
    assert {1, 5} not in arcs


@settings(max_examples=12)
@given(small_mazes())
def test_the_second_round_finds_and_counts_the_same_solutions(puzzle):
    expected = sorted(brute_force.fillings(puzzle, limit=100))
    assume(len(expected) < 100)
    with (
        patch.object(solving, "first_round", lambda *_: solving.Round([])),
        patch.object(encoding, "_has_few_combinations", lambda *_: False),
    ):
        assert sorted(solving.solve(puzzle.maze, 0)) == expected
        assert solving.count(puzzle.maze, 0) == len(expected)


@pytest.mark.parametrize(("limit", "expected"), [(1, 1), (25, 25), (48, 48), (49, 48), (0, 48)])
def test_counting_without_clues(limit, expected):
    # A corridor of six cells in each row: the first fixes which hours are left for the second.
    walls = {(cell, cell + 6) for cell in range(6)}
    assert solving.count(Maze(6, 2, {}, walls), limit) == expected


def test_a_maze_of_walls_only_gives_no_solution_twice():
    walls = set(grid.adjacent_pairs(4, 3))
    assert len(set(solving.solve(Maze(4, 3, {}, walls), 500))) == 500


@pytest.mark.parametrize("cell", [0, 77, 300, 411, 575])
def test_the_first_guess_solves_a_hall(cell):
    maze = hourmaze.Maze(24, 24, {cell: 5}, frozenset())
    guess = first_guess.guess_for(hourmaze.narrow(maze), maze)
    assert hourmaze.violations(maze, dict(enumerate(guess))) == []


def test_asp_starts_from_the_guess_and_survives_a_bad_one(monkeypatch):
    maze = hourmaze.parse(["12", "1", " ".join("x" * 12)])
    monkeypatch.setattr(first_guess, "is_mostly_halls", lambda _: True)
    for solution in asp_route.solve(maze, 0)[:3]:
        monkeypatch.setattr(first_guess, "guess_for", lambda *_, hours=solution: list(hours))
        assert asp_route.solve(maze, 1) == [solution]
    monkeypatch.setattr(first_guess, "guess_for", lambda *_: [1] * 12)
    monkeypatch.setattr(asp_route, "_SHORT_ATTEMPT", 0)
    assert len(asp_route.solve(maze, 2)) == 2
