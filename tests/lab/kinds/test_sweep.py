"""Counting Masyu loops: against the solver, and against published numbers.

Without a limit a narrow board is swept, and with a low limit the solver counts it.
"""

import pytest
from in_process import call
from random_files import board_text, seeded
from support import run

import puzzlelab as lab
from puzzlelab.kind import kind_of
from puzzlelab.kinds.masyu import counting

# OEIS A140517: the loops on a square of 1, 2, 3, ... points a side, without the empty one.
LOOPS = [0, 1, 13, 213, 9349, 1222363, 487150371, 603841648931, 2318527339461265]
LOOPS_OF_SIDE_10 = 27359264067916806101


def blank(columns, rows):
    return lab.load(f"https://puzz.link/p?masyu/{columns}/{rows}")


def with_circles_of_a_loop(columns, rows, share, random):
    board = blank(columns, rows)
    inventing = kind_of(board).inventing
    _, loop = inventing.invent(board, random)
    circles = sorted(inventing.possible_clues(board, loop).items())
    return board.with_clues(random.sample(circles, round(share * len(circles))))


def assert_agrees_with_solver(puzzle):
    limit = 2000
    assert min(lab.count(puzzle), limit) == puzzle.program().count(limit), str(puzzle)


def test_empty_squares_have_the_published_numbers_and_the_empty_loop():
    found = [lab.count(blank(side, side)) for side in range(1, 10)]
    assert found == [loops + 1 for loops in LOOPS]
    assert call("lab", "count", "10x10:zzzv").stdout == f"{LOOPS_OF_SIDE_10 + 1}\n"


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (7, 1), (1, 7), (2, 9), (9, 2), (6, 3)])
def test_thin_boards(size):
    board = blank(*size)
    assert_agrees_with_solver(board)
    if board.size:
        assert_agrees_with_solver(board.with_clues({0: 1}))
        assert_agrees_with_solver(board.with_clues({board.size // 2: 0}))


def test_any_circles_agree_with_the_solver():
    for random in seeded(30):
        assert_agrees_with_solver(lab.parse(board_text(random, most=5)))


def test_the_circles_of_a_loop_agree_with_the_solver():
    for random in seeded(20):
        columns, rows = random.randint(4, 7), random.randint(4, 7)
        assert_agrees_with_solver(with_circles_of_a_loop(columns, rows, 0.35, random))


def test_a_long_board_is_swept_along_its_length():
    # On two rows, a loop is a choice of two columns.
    assert lab.count(blank(300, 2)) == 300 * 299 // 2 + 1


@pytest.mark.parametrize("limit", [1, 101, 2**31, LOOPS[7], LOOPS[7] + 1, 10**30])
def test_a_limit_of_any_size_holds(limit):
    assert lab.count(blank(8, 8), limit) == min(limit, LOOPS[7] + 1)


def test_a_large_limit_holds_in_a_worker():
    result = run("lab", "count", "8x8:zzl", f"--limit={2**32}", "--time-limit=60")
    assert result.stdout == f"at least {2**32}\n"


def test_a_count_too_large_for_the_solver_is_the_same_from_every_side():
    for random in seeded(4):
        text = str(with_circles_of_a_loop(8, 8, 0.2, random))
        rows = [line.split() for line in text.splitlines()]
        transposed = "\n".join(" ".join(column) for column in zip(*rows, strict=True))
        assert len({lab.count(lab.parse(turned)) for turned in (text, text[::-1], transposed)}) == 1


def test_a_count_of_hundreds_of_digits_is_printed_in_full():
    printed = call("lab", "count", "https://puzz.link/p?masyu/300/5/").stdout
    assert int(printed) == lab.count(blank(5, 300)) > 10**200


def test_a_wide_board_is_swept_where_its_circles_settle_most_of_it():
    [random] = seeded(1)
    puzzle = with_circles_of_a_loop(15, 15, 0.5, random)
    assert lab.count(puzzle) == puzzle.program().count(0) > counting.FEW_LOOPS


# A board that runs out of room would take minutes, so these tests take the room away instead.


def test_the_solver_takes_over_when_the_frontiers_are_too_many(monkeypatch):
    assert counting.by_sweep(blank(5, 5), 0, most_frontiers=10) is None
    monkeypatch.setattr(counting, "MOST_CHARACTERS", 60)
    monkeypatch.setattr(counting, "NARROW", 4)
    monkeypatch.setattr(counting, "FEW_FRONTIERS", 10)
    monkeypatch.setattr(counting, "MANY_LOOPS", 200)
    assert lab.count(blank(5, 5)) == lab.count(blank(5, 5), 2**40) == LOOPS[4] + 1


def test_a_narrow_board_is_never_left_to_the_solver(monkeypatch):
    [random] = seeded(1)
    puzzle = with_circles_of_a_loop(14, 10, 0.3, random)
    monkeypatch.setattr(counting, "MOST_CHARACTERS", 0)
    monkeypatch.setattr(type(puzzle), "count", None)
    assert lab.count(puzzle) > counting.MANY_LOOPS


def test_forgetting_changes_no_count():
    # Room for the frontiers of one point, but not for the successors of a whole row.
    assert counting.by_sweep(blank(6, 6), 0, most_frontiers=130) == LOOPS[5] + 1
