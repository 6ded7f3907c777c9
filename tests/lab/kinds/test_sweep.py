"""Counting Masyu loops by the sweep: against the solver, and against published numbers."""

from random import Random

import pytest
from hypothesis import given, settings
from strategies import any_boards, small_boards
from support import run

import puzzlelab as lab
from masyu.board import BLACK, WHITE
from puzzlelab.kind import kind_of
from puzzlelab.kinds.masyu import counting, sweep
from puzzlelab.kinds.masyu.puzzle import Masyu

ROOM = 100_000  # frontiers
# OEIS A140517: the loops on a square of 1, 2, 3, ... points a side, without the empty one.
LOOPS = [0, 1, 13, 213, 9349, 1222363, 487150371, 603841648931, 2318527339461265]
LOOPS_OF_SIDE_10 = 27359264067916806101


def with_circles_of_a_loop(columns, rows, share, random):
    blank = Masyu(columns, rows)
    inventing = kind_of(blank).inventing
    _, loop = inventing.invent(blank, random)
    circles = sorted(inventing.possible_clues(blank, loop).items())
    return blank.with_clues(random.sample(circles, round(share * len(circles))))


def assert_agrees_with_solver(puzzle):
    limit = 5000
    expected = puzzle.count(limit)
    assert sweep.count_loops(puzzle.board, ROOM, limit) == expected, str(puzzle)
    assert counting.by_sweep(puzzle, limit, ROOM) == expected, str(puzzle)


def test_empty_squares_have_the_published_numbers_and_the_empty_loop():
    found = [sweep.count_loops(Masyu(side, side).board, ROOM) for side in range(1, 10)]
    assert found == [loops + 1 for loops in LOOPS]
    assert run("lab", "count", "10x10:zzzv").stdout == f"{LOOPS_OF_SIDE_10 + 1}\n"


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (7, 1), (1, 7), (2, 9), (9, 2), (6, 3)])
def test_thin_boards(size):
    blank = Masyu(*size)
    assert_agrees_with_solver(blank)
    if blank.size:
        assert_agrees_with_solver(blank.with_clues({0: BLACK}))
        assert_agrees_with_solver(blank.with_clues({blank.size // 2: WHITE}))


@settings(max_examples=60)
@given(small_boards() | any_boards(most=5))
def test_any_circles_agree_with_the_solver(puzzle):
    assert_agrees_with_solver(puzzle)


@pytest.mark.parametrize("seed", range(20))
def test_the_circles_of_a_loop_agree_with_the_solver(seed):
    random = Random(seed)
    columns, rows = random.randint(5, 7), random.randint(5, 7)
    assert_agrees_with_solver(with_circles_of_a_loop(columns, rows, 0.35, random))


def test_a_long_board_is_swept_along_its_length():
    # On two rows, a loop is a choice of two columns.
    assert counting.by_sweep(Masyu(300, 2), 0, most_frontiers=10) == 300 * 299 // 2 + 1


@pytest.mark.parametrize(
    "limit", [1, counting.FEW_LOOPS + 1, 2**31, LOOPS[7], LOOPS[7] + 1, 10**30]
)
def test_a_limit_of_any_size_holds(limit):
    assert lab.count(Masyu(8, 8), limit) == min(limit, LOOPS[7] + 1)


def test_a_large_limit_holds_in_a_worker():
    result = run("lab", "count", "8x8:zzl", f"--limit={2**32}", "--time-limit=60")
    assert result.stdout == f"at least {2**32}\n"


def test_the_solver_takes_over_when_the_frontiers_are_too_many(monkeypatch):
    assert counting.by_sweep(Masyu(5, 5), 0, most_frontiers=10) is None
    monkeypatch.setattr(counting, "MOST_CHARACTERS", 60)
    monkeypatch.setattr(counting, "NARROW", 4)
    monkeypatch.setattr(counting, "FEW_FRONTIERS", 10)
    monkeypatch.setattr(counting, "MANY_LOOPS", 200)
    assert lab.count(Masyu(5, 5)) == lab.count(Masyu(5, 5), 2**40) == LOOPS[4] + 1


def test_a_narrow_board_is_never_left_to_the_solver(monkeypatch):
    monkeypatch.setattr(counting, "MOST_CHARACTERS", 0)
    monkeypatch.delattr(counting, "by_solver")
    monkeypatch.setattr(Masyu, "count", None)
    puzzle = with_circles_of_a_loop(30, 10, 0.3, Random(1))
    assert lab.count(puzzle) == lab.count(counting.transposed(puzzle)) > counting.MANY_LOOPS


@pytest.mark.parametrize("seed", range(6))
def test_a_count_too_large_for_the_solver_is_the_same_from_every_side(seed):
    puzzle = with_circles_of_a_loop(8, 9, 0.2, Random(seed))
    upside_down = Masyu(8, 9).with_clues(
        {puzzle.size - 1 - point: colour for point, colour in puzzle.clues.items()}
    )
    expected = lab.count(puzzle)
    for turned in (puzzle, upside_down, counting.transposed(puzzle)):
        assert sweep.count_loops(turned.board) == expected


def test_a_count_of_hundreds_of_digits_is_printed_in_full():
    expected = lab.count(Masyu(300, 5))
    assert expected > 10**200
    assert run("lab", "count", "https://puzz.link/p?masyu/300/5/").stdout == f"{expected}\n"


def test_forgetting_changes_no_count():
    # Room for the frontiers of one point, but not for the successors of a whole row.
    assert sweep.count_loops(Masyu(6, 6).board, most_frontiers=130) == LOOPS[5] + 1


def test_a_wide_board_is_swept_where_its_circles_settle_most_of_it():
    puzzle = with_circles_of_a_loop(15, 15, 0.5, Random(1))
    expected = puzzle.count(0)
    assert expected > counting.FEW_LOOPS
    assert lab.count(puzzle) == counting.by_sweep(puzzle, 0, ROOM) == expected
