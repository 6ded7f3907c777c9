"""The bounds on tight sets of hours, and what `count` and `why` make of them."""

from random import Random
from unittest.mock import patch

import brute_force
import pytest
from bench import race, shapes
from hypothesis import assume, given, settings
from random_files import maze_with
from strategies import small_mazes

import hourmaze
import puzzlelab as lab
from puzzlecore.hourmaze import solving, tight_sets
from puzzlecore.hourmaze.encoding import SatOptions, encode
from puzzlelab.kinds.hourmaze.generator import conflicts
from puzzlelab.oracle import conflicting_clues


def corridors(*rows):
    """Make a maze with a wall below each row. A row is written as in "2x4"."""
    columns = len(rows[0])
    clues = {cell: int(mark, 16) for cell, mark in enumerate("".join(rows)) if mark != "x"}
    walls = {(cell, cell + columns) for cell in range(columns * (len(rows) - 1))}
    return lab.parse(maze_with(columns, len(rows), clues, walls))


def blamed_clues(maze, explanation):
    cells = [(place.row - 1) * maze.columns + place.column - 1 for place in explanation.places]
    return [(cell, maze.clues[cell]) for cell in cells]


def test_the_slack_of_a_set():
    maze = corridors("4xx", "xxx", "xxx", "xxx").maze
    measured = {one.hours: one for one in tight_sets.measure(hourmaze.narrow(maze))}
    beside_the_4 = measured[frozenset({3, 5})]
    assert (beside_the_4.places, beside_the_4.confined, beside_the_4.open) == (2, 1, 9)
    assert beside_the_4.slack == 1


def test_without_clues_no_set_is_tight():
    assert tight_sets.tightest(hourmaze.narrow(corridors(*["x" * 24] * 24).maze)) == []


@settings(max_examples=15)
@given(small_mazes())
def test_bounds_on_every_set_change_no_solution(puzzle):
    expected = sorted(brute_force.fillings(puzzle, limit=100))
    assume(len(expected) < 100)
    with patch.object(tight_sets, "tightest", tight_sets.measure):
        for encoding in ("totalizer", "native"):
            assert sorted(solving.solve(puzzle.maze, 0, SatOptions(encoding))) == expected


@pytest.fixture(scope="module")
def tight():
    return shapes.tight_maze(18, 0.4, 2, Random(1))


def test_a_tight_maze_has_bounds_in_plain_cnf_too(tight):
    encoded = encode(tight.maze, SatOptions(plain=True))
    assert any(remark.startswith("Implied bound") for remark in encoded.remarks)
    assert encoded.formula.format == "cnf"


@pytest.mark.parametrize("has_clasp", [True, False])
def test_counting_with_clasp(has_clasp, monkeypatch):
    if not has_clasp:
        monkeypatch.setenv("PATH", "")
    maze = corridors("x" * 12).maze  # any first hour, and then either way round the clock
    assert solving.count(maze, 0) == 24
    if has_clasp:
        assert solving.count(maze, 5) == 5
        assert solving.count(corridors("1xxxxx5xxxxx").maze, 0) == 0


def test_why_names_the_hours_of_a_small_maze():
    # The 4s are as many as rule 1 allows, and five cells beside them are 3s or 5s.
    maze = corridors("x4x", "x4x", "x2x", *["xxx"] * 5)
    maze = maze.with_clues({**maze.clues, 8: 3})
    assert conflicts.overfilled_hours(maze.maze) == (
        "Rule 1 cannot be kept: it gives the hours 3 and 5 together exactly 4 cells, "
        "but with these clues rule 2 needs at least 5."
    )


@settings(max_examples=40)
@given(small_mazes())
def test_no_set_is_overfilled_in_a_maze_with_a_solution(puzzle):
    assume(brute_force.fillings(puzzle, limit=1))
    assert conflicts.overfilled_hours(puzzle.maze) is None


def test_why_keeps_only_the_clues_that_overfill_the_set(monkeypatch):
    monkeypatch.setattr(conflicts, "_MEDIUM_MAZE", 0)
    # 120 cells give the 3s and 5s 20 places. Ten 4s fill those, and the 5 is one too many.
    maze = corridors(*["x4x"] * 10, "5xx", "x9x", *["xxx"] * 28)
    explanation = lab.why(maze)
    assert len(explanation.places) == 11
    assert "The 11 marked clues cannot all hold" in str(explanation)
    assert "the hours 3 and 5 together exactly 20 cells" in str(explanation)
    assert "needs at least 21." in str(explanation)
    assert not explanation.is_minimal


def test_why_names_the_hours_and_a_minimal_conflict_in_a_medium_maze():
    maze = shapes.tight_maze(12, 0.26, -1, Random(1))
    explanation = lab.why(maze)
    assert explanation.is_minimal and "though any fewer can" in str(explanation)
    assert "the hour 7 exactly 12 cells, but with all the maze's clues" in str(explanation)
    blamed = blamed_clues(maze, explanation)
    assert not maze.with_clues(blamed).answers(1)
    for dropped in blamed:
        assert maze.with_clues([clue for clue in blamed if clue != dropped]).answers(1)


def test_why_keeps_what_the_short_searches_dropped_before_they_gave_up():
    maze = shapes.tight_maze(12, 0.5, -1, Random(0))
    conflict = conflicting_clues(maze, patience=20)
    assert not conflict.is_minimal and len(conflict.clues) < len(maze.clues)
    assert not maze.with_clues(conflict.clues).answers(1)


def test_why_drops_clues_although_the_count_needs_the_cycles(monkeypatch):
    monkeypatch.setattr(conflicts, "_MEDIUM_MAZE", 0)
    _shape, maze = race.make_maze(211)  # a hall with 24 clues
    blamed = blamed_clues(maze, lab.why(maze))
    assert len(blamed) == 7
    assert not maze.with_clues(blamed).answers(1)


def test_why_marks_all_clues_if_only_a_long_search_rules_out_a_solution(monkeypatch):
    monkeypatch.setattr(conflicts, "_SHORT_SEARCH", 1)
    _shape, maze = race.make_maze(680)
    words = str(lab.why(maze))
    assert "The 32 marked clues cannot all hold, and fewer may conflict too:" in words
    assert words.endswith("The solver found that no filling keeps both rules.\n")
    tightest = tight_sets.tightest(hourmaze.narrow(maze.maze))[0]
    assert f"{tightest.confined} cells can hold no other hour" in words


@pytest.mark.parametrize(
    ("largest", "claim"), [(120, "though any fewer can"), (119, "and fewer may conflict too")]
)
def test_why_calls_a_clash_minimal_only_if_the_solver_showed_it(largest, claim, monkeypatch):
    monkeypatch.setattr(conflicts, "_LARGEST_GROUNDED", largest)
    maze = corridors("1x1", "4x9", "x7x", *["xxx"] * 37)
    explanation = lab.why(maze)
    assert f"These 2 clues cannot all hold, {claim}:" in str(explanation)
    assert "the 9 at row 2, column 3" in str(explanation)


@pytest.mark.parametrize("largest", [0, 100])
@settings(max_examples=15)
@given(small_mazes())
def test_what_a_quick_conflict_claims_is_true(largest, puzzle):
    assume(not brute_force.fillings(puzzle, limit=1))
    with patch.multiple(conflicts, _SMALL_MAZE=0, _LARGEST_GROUNDED=largest):
        conflict = conflicts.quick_conflict(puzzle)
    assert conflict.clues.items() <= puzzle.clues.items()
    assert not brute_force.fillings(puzzle.with_clues(conflict.clues), limit=1)
    if conflict.is_minimal:
        for cell in conflict.clues:
            others = {other: hour for other, hour in conflict.clues.items() if other != cell}
            assert brute_force.fillings(puzzle.with_clues(others), limit=1)


@pytest.mark.parametrize(("side", "hours"), [(24, "1, 3 and 11"), (36, "4, 6 and 8")])
def test_the_tight_mazes_of_the_corpus(corpus, side, hours):
    maze = lab.load(corpus / "hourmaze" / "cliffs" / f"unsolvable-many-clues-{side}x{side}.txt")
    assert f"the hours {hours} together" in str(lab.why(maze))
