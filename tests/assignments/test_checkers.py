"""The checkers name each broken rule at its place, and nothing else."""

from itertools import pairwise
from types import SimpleNamespace

import brute_force
import pytest
from random_files import board_with, seeded

import hourmaze
import puzzlelab as lab

WHITE, BLACK = 0, 1
CLOCK = list(range(1, 13))


def rules_and_cells(violations):
    return [(violation.rule, violation.cells) for violation in violations]


def checked(puzzle, solution):
    """Each broken rule with its cells, numbered from 0."""
    return [
        (broken.rule, tuple((at.row - 1) * puzzle.columns + at.column - 1 for at in broken.places))
        for broken in lab.check(puzzle, solution)
    ]


def row_of_closed_cells(size):
    return hourmaze.Maze(size, 1, {}, set(pairwise(range(size))))


@pytest.mark.parametrize(
    ("hours", "broken"),
    [({}, []), ({3: 5}, []), ({3: 4}, [(0, (3,))]), ({3: 6}, [(0, (3,))])],
)
def test_a_clue_stays(hours, broken):
    assert (
        rules_and_cells(hourmaze.violations(hourmaze.Maze(12, 1, {3: 5}, set()), hours)) == broken
    )


@pytest.mark.parametrize("copies", [1, 2, 13])
def test_rule_1_counts_each_hour(copies):
    maze = row_of_closed_cells(12 * copies)
    hours = dict(enumerate(CLOCK * copies))
    assert hourmaze.violations(maze, hours) == []

    hours[0] = 2
    too_many = (1, (0, *range(1, maze.size, 12)))
    assert rules_and_cells(hourmaze.violations(maze, hours)) == [(1, ()), too_many]

    del hours[11]  # while a cell is empty, no hour is too rare
    assert rules_and_cells(hourmaze.violations(maze, hours)) == [too_many]


def test_rule_1_says_where_the_hours_are():
    hours = dict(enumerate([2, *CLOCK[1:]]))
    assert [str(broken) for broken in hourmaze.violations(row_of_closed_cells(12), hours)] == [
        "rule 1: hour 1 is used 0 times, not 1",
        "rule 1: hour 2 is used 2 times, not 1: row 1, column 1; row 1, column 2",
    ]


@pytest.mark.parametrize("neighbour", [1, 12])
def test_rule_2_holds_unless_a_wall_is_between(neighbour):
    connected = hourmaze.Maze(12, 2, {}, set())
    parted = hourmaze.Maze(12, 2, {}, {(0, neighbour)})
    for one in CLOCK:
        for other in CLOCK:
            hours = {0: one, neighbour: other}
            is_consecutive = other == one % 12 + 1 or one == other % 12 + 1
            broken = [] if is_consecutive else [(2, (0, neighbour))]
            assert rules_and_cells(hourmaze.violations(connected, hours)) == broken
            assert hourmaze.violations(parted, hours) == []


def test_check_refuses_an_answer_with_its_first_fault():
    maze = hourmaze.Maze(12, 1, {0: 1}, set())
    hourmaze.check(maze, tuple(CLOCK))
    with pytest.raises(hourmaze.SolverFailed, match="changes the clue 1"):
        hourmaze.check(maze, (2, *CLOCK[1:]))


def hour_facts(hours):
    return " ".join(f"hour(1,{cell + 1},{hour})." for cell, hour in sorted(hours))


def test_each_cell_holds_one_hour():
    maze = lab.parse("12\n1\nx x x x x x x x x x x x\n")
    right = frozenset(enumerate(CLOCK))
    assert checked(maze, hour_facts(right)) == []
    assert checked(maze, hour_facts(right - {(4, 5)})) == [(0, (4,))]
    for cell, hour in right:
        for second in set(CLOCK) - {hour}:
            assert checked(maze, hour_facts(right | {(cell, second)}))[0] == (0, (cell,))


def test_the_lab_passes_on_what_the_maze_checker_finds():
    maze = lab.parse("12\n1\n2 x x x x x x x x x x x\n")
    assert checked(maze, "123456789ABC\n") == [(0, (0,))]


# The points of the board below:   0  1  2  3  4
#                                  5  6  7  8  9
#                                 10 11 12 13 14, and so on to 24.
RING = [0, 1, 2, 3, 4, 9, 14, 13, 12, 11, 10, 5, 0]
FLAT_RING = [0, 1, 2, 7, 6, 5, 0]
FAR_SQUARE = [18, 19, 24, 23, 18]


def drawn(puzzle, loop):
    """Draw these segments on the puzzle, as the course's solutions do."""
    lines = []
    for row, marks in enumerate(str(puzzle).replace(" ", "").split()):
        points = list(enumerate(marks, row * puzzle.columns))
        lines.append("".join(mark + ("-" if (p, p + 1) in loop else " ") for p, mark in points))
        lines.append("".join("| " if (p, p + puzzle.columns) in loop else "  " for p, _ in points))
    return "\n".join(lines)


def segments(*paths):
    return {(min(step), max(step)) for path in paths for step in pairwise(path)}


def board_and_drawing(circles, *paths):
    puzzle = lab.parse(board_with(5, 5, circles))
    return puzzle, drawn(puzzle, segments(*paths))


def faults(circles, *paths):
    return checked(*board_and_drawing(circles, *paths))


def messages(*paths):
    return [f"rule {one.rule}: {one.message}" for one in lab.check(*board_and_drawing({}, *paths))]


@pytest.mark.parametrize(
    ("path", "point", "colour", "rules"),
    [
        (RING, 1, WHITE, []),
        (RING, 5, WHITE, []),
        (RING, 0, BLACK, []),
        (RING, 14, BLACK, []),
        (RING, 7, WHITE, [2]),
        (RING, 7, BLACK, [2]),
        (RING, 0, WHITE, [3]),
        (RING, 2, WHITE, [3]),
        (RING, 2, BLACK, [4]),
        (FLAT_RING, 0, BLACK, [4]),
    ],
)
def test_the_rules_of_the_circles(path, point, colour, rules):
    assert faults({point: colour}, path) == [(rule, (point,)) for rule in rules]


@pytest.mark.parametrize("colour", [WHITE, BLACK])
def test_a_loose_end_or_a_branch_is_neither_straight_nor_a_turn(colour):
    assert faults({0: colour}, [0, 1, 2]) == [(1, (0,)), (1, (2,))]
    assert faults({2: colour}, RING, [2, 7, 12]) == [(1, (2,)), (1, (12,))]


def test_a_crossing():
    (message,) = messages([6, 1, 0, 5, 6, 7, 12, 11, 6])
    assert message == "rule 1: the loop crosses itself at row 2, column 2"


@pytest.mark.parametrize(
    ("paths", "second"),
    [
        ([RING, FAR_SQUARE], "loop, of 4 points, begins at row 4, column 4"),
        ([RING, [20, 21]], "line, of 2 points, begins at row 5, column 1"),
        ([[0, 1], FAR_SQUARE], "line, of 2 points, begins at row 1, column 1"),
        ([RING, [15, 16, 17, 22, 21, 20, 15], [16, 21]], "line, of 6 points, begins at row 4"),
    ],
)
def test_the_shorter_of_two_pieces_is_the_fault(paths, second):
    assert messages(*paths)[-1].startswith(f"rule 1: a second {second}")


BORDER = segments([0, 1, 2, 5, 8, 7, 6, 3, 0])  # of a board of side 3


@pytest.mark.parametrize(
    ("text", "loop", "rules"),
    [
        ("10.\n...\n...", BORDER, []),
        ("...\n...\n...", BORDER - {(0, 1)}, [1, 1]),
        ("...\n...\n...", BORDER | {(1, 4), (4, 7)}, [1, 1]),
        ("...\n.0.\n...", BORDER, [2]),
        ("0..\n...\n...", BORDER, [3]),
        (".1.\n...\n...", BORDER, [4]),
        ("1.\n..", {(0, 1), (0, 2), (1, 3), (2, 3)}, [4]),
        ("....\n....", {(0, 1), (0, 4), (1, 5), (4, 5), (2, 3), (2, 6), (3, 7), (6, 7)}, [1]),
        ("..0..\n.....", {(p, p + 1) for p in (0, 1, 2, 3, 5, 6, 7, 8)} | {(0, 5), (4, 9)}, [3]),
    ],
)
def test_checker_names_the_rule(text, loop, rules):
    puzzle = lab.parse(text)
    assert [broken.rule for broken in lab.check(puzzle, drawn(puzzle, loop))] == rules


SMALL_SIZES = ((5, 4), (4, 5), (4, 4), (3, 5), (3, 3), (2, 5), (4, 2), (1, 4), (4, 1))


def small_board(random):
    """Circles from a real loop, and perhaps one at random."""
    columns, rows = random.choice(SMALL_SIZES)
    path = random.choice(list(brute_force.all_loops(columns, rows).values()))
    circles = brute_force.circles_on(path)
    clues = {point: colour for point, colour in circles.items() if random.random() < 0.5}
    if random.random() < 0.5:
        clues[random.randrange(columns * rows)] = random.randint(0, 1)
    return SimpleNamespace(columns=columns, rows=rows, clues=clues)


def test_the_checker_agrees_with_brute_force():
    for random in seeded(300):
        board = small_board(random)
        puzzle = lab.parse(board_with(board.columns, board.rows, board.clues))
        every = list(brute_force.all_loops(board.columns, board.rows))
        mixed = random.choice(every) ^ random.choice([frozenset(), random.choice(every)])
        right = brute_force.loops(board)
        for loop in {mixed, *list(right)[:3]}:
            assert (not lab.check(puzzle, drawn(puzzle, loop))) == (loop in right), str(puzzle)
