"""The kinds of maze on which tests/bench/race.py found the search slow."""

from random import Random

import pytest
from hypothesis import given, settings
from strategies import small_mazes

from hourmaze import Maze
from puzzlecore.mazes import searching, solving, symmetry
from puzzlecore.mazes.encoding import SatOptions, encode
from puzzlecore.sat.clasp import Clasp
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


def test_a_corridor_without_clues_has_24_solutions_and_one_when_pinned():
    corridor = Maze(12, 1, {}, set())
    assert len(solving.solve(corridor, 0)) == 24
    assert len(solving.solve(symmetry.pinned(corridor), 0)) == 1


def test_a_hall_without_clues_is_refuted_in_few_conflicts(monkeypatch):
    def briefly(*_):
        return searching.Search([["--sat-prepro=no", "--solve-limit=50"]])

    monkeypatch.setattr(searching, "plan", briefly)
    assert solving.solve(Maze(8, 6, {}, set())) == []


def test_a_maze_that_stalls_the_default_signs_is_solved_in_few_conflicts():
    random = Random(17)
    empty = HourMaze(24, 18)
    blank, answer = kind_of(empty).inventing.invent(empty, random)
    maze = blank.with_clues(random.sample(sorted(answer), 86)).maze
    encoded = encode(maze)
    *brief, _full = searching.plan(maze, encoded, SatOptions()).attempts
    assert brief
    assert len(Clasp().models(encoded.formula.dimacs(), 2, *brief)) == 2
