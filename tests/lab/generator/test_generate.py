import json
import re
from random import Random

import pytest
from in_process import call
from random_files import board_with, maze_with
from strategies import side_by_side
from support import DOM1, EXAMPLES, assert_fails, run

import puzzlelab as lab
from puzzlelab.generator import choosing_clues
from puzzlelab.kind import kind_of, start_position

LEVELS = ["easy", "medium", "hard"]
HEART = EXAMPLES / "sketches/heart.sketch"


def assert_good(puzzle, level):
    rating = lab.rate(puzzle)
    assert (lab.count(puzzle, 2), rating.level, rating.searches) == (1, level, 0)


def is_connected(maze):
    passages = [
        set(pair) for pair in side_by_side(maze.columns, maze.rows) if pair not in maze.walls
    ]
    reached = {0}
    while onward := [pair for pair in passages if len(pair & reached) == 1]:
        reached.update(*onward)
    return len(reached) == maze.columns * maze.rows


def completed(kind, sketch, level):
    return call("lab", "generate", kind, "--from=-", "--level", level, "--seed=1", stdin=sketch)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("request_", "seed"),
    [(("hourmaze", 6, 4), 2), (("hourmaze", 12, 8), 2), (("masyu", 9, 7), 1), (("masyu", 9, 7), 2)],
)
def test_generated_puzzles(request_, level, seed):
    puzzle = lab.generate(*request_, level=level, seed=seed)
    assert_good(puzzle, level)
    assert len(puzzle.clues) < puzzle.size / 3
    if puzzle.kind == "masyu":
        assert {"0", "1"} <= set(str(puzzle))
        assert len(lab.solve(puzzle).segments) > 0.7 * puzzle.size
    else:
        assert is_connected(puzzle)
        if level == "easy":
            assert lab.hint(puzzle).sentence.endswith("(rule 2).")


@pytest.mark.parametrize("size", [(12, 1), (1, 12), (2, 6), (3, 4), (4, 3), (9, 4), (3, 20)])
def test_invented_mazes_keep_the_rules(size):
    blank = lab.parse(maze_with(*size))
    for seed in range(10):
        maze, answer = kind_of(blank).inventing.invent(blank, Random(seed))
        assert not maze.violations(answer)
        assert is_connected(maze)


@pytest.mark.parametrize(("size", "level"), [((9, 9), "easy"), ((8, 7), "hard"), ((7, 8), "easy")])
@pytest.mark.parametrize("symmetry", ["rotate", "mirror", "both"])
def test_symmetry(symmetry, size, level):
    puzzle = lab.generate("masyu", *size, level=level, seed=1, symmetry=symmetry)
    assert_good(puzzle, level)
    rows = [row.replace("1", "0") for row in str(puzzle).splitlines()]
    if symmetry in ("mirror", "both"):
        assert rows == [row[::-1] for row in rows]
    if symmetry in ("rotate", "both"):
        assert rows == [row[::-1] for row in rows[::-1]]


def test_thinned_clues_lead_as_far_as_all_of_them():
    empty = lab.parse(board_with(14, 14))
    for seed in range(4):
        blank, answer = kind_of(empty).inventing.invent(empty, Random(seed))
        every = [(clue,) for clue in kind_of(blank).inventing.possible_clues(blank, answer).items()]
        few = choosing_clues.thin(start_position(blank), every, 14)
        ends = [
            choosing_clues.solved_with(start_position(blank), groups).states
            for groups in (every, few)
        ]
        assert ends[0] == ends[1] and len(few) < 0.75 * len(every)


@pytest.mark.parametrize("kind", ["masyu", "hourmaze"])
def test_a_seed_gives_one_puzzle(kind):
    in_another_process = run("lab", "generate", kind, "6x6", "--seed=1", env={"PYTHONHASHSEED": 1})
    one, other = (str(lab.generate(kind, 6, 6, seed=seed)) for seed in (1, 2))
    assert in_another_process.stdout == one != other


def test_a_graded_set_has_different_answers(tmp_path):
    request = "masyu 6x6 7x7 --level=easy,medium,hard --seed=1"
    call("lab", "generate", *request.split(), "-o", tmp_path)
    records = map(json.loads, call("lab", "rate", tmp_path, "--json").stdout.splitlines())
    assert [record["level"] for record in records] == LEVELS * 2
    assert len({lab.solve(lab.load(path)).segments for path in tmp_path.glob("masyu*")}) == 6


@pytest.mark.parametrize(
    ("sketch", "level"),
    [
        ("% A corner.\n1 . . . x\n. . ? . x\n. . . . .\n. . . 0 .\n. . . . .\n", "easy"),
        ("? . . . .\n. . ? . .\n. . x . .\n. . . . .\n. . . . .\n", "medium"),
    ],
)
def test_a_sketch_is_completed(sketch, level):
    result = completed("masyu", sketch, level)
    puzzle = lab.parse(result.stdout)
    assert_good(puzzle, level)
    allowed = {"?": "01", "x": ".", ".": ".01", "0": "0", "1": "1"}
    rows = [row for row in sketch.splitlines() if not row.startswith("%")]
    marks = " ".join(rows).split()
    assert all(made in allowed[mark] for mark, made in zip(marks, str(puzzle).split(), strict=True))
    asked_for = sum(mark in "01?" for mark in marks)
    added = len(puzzle.clues) - asked_for
    assert re.search(f"added {added} circles? to its {asked_for}\n", result.stderr)


def test_added_circles_are_traded_for_fewer():
    sketch = ". . . . . . .\n" * 2 + ". . ? x ? . .\n" + ". . . . . . .\n" * 3
    puzzle = lab.generate("masyu", sketch=sketch, level="easy", seed=1)
    assert_good(puzzle, "easy")
    assert len(puzzle.clues) <= 6  # the leanest completion has 7 before trading


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_maze_is_completed(level):
    bare = lab.load(EXAMPLES / "dom3.txt")
    bare = bare.with_clues(list(bare.clues.items())[:1])
    maze = lab.parse(completed("hourmaze", str(bare), level).stdout)
    assert_good(maze, level)
    assert maze.walls == bare.walls and bare.clues.items() < maze.clues.items()


@pytest.mark.parametrize(
    ("request_", "sketch", "words"),
    [
        ("masyu 3x3 --level hard", "", "too small"),
        ("masyu 8x8 --level hard --max-suppositions 0", "", "at least 1 supposition"),
        ("masyu 2x9", "", "3 columns and 3 rows"),
        ("hourmaze 5x5", "", "multiple of 12"),
        ("masyu 200x200", "", "size limit"),
        ("masyu 6by6", "", "12x8"),
        ("masyu 6x6 --count 2", "", "-o DIR"),
        ("hourmaze 6x4 --symmetry both", "", "for the circles of a Masyu"),
        ("hourmaze --from=-", "1 . .\n. . .\n. . .\n", "this is a Masyu; expected an Hour Maze"),
        ("masyu --from=-", "0 . .\n. . .\n. . .\n", "no loop keeps the circle at row 1, column 1"),
        ("masyu --from=-", "x x x x\n" * 4, "several solutions, and no point is left open"),
        ("masyu --from=- --symmetry mirror", "1 . x\n. . .\n. . .\n", "column 3 must stay plain"),
        ("masyu --from=-", "1 . .\n. 2 .\n. . .\n", "2:3: 2 is no mark"),
        ("hourmaze --from=- --level hard", DOM1.read_text(), "make it easy"),
        ("hourmaze --from=-", DOM1.read_text().replace("1 x", "1 5"), "break rule 2"),
    ],
)
def test_requests_that_cannot_be_met(request_, sketch, words):
    assert_fails(call("lab", "generate", *request_.split(), stdin=sketch), 2, words)


@pytest.mark.parametrize(
    ("request_", "level", "cap"), [(("hourmaze", 8, 6), "hard", 1), (("masyu", 7, 7), "medium", 1)]
)
def test_suppositions_are_capped(request_, level, cap):
    assert lab.rate(lab.generate(*request_, level=level, seed=1)).suppositions > cap
    puzzle = lab.generate(*request_, level=level, seed=1, max_suppositions=cap)
    assert_good(puzzle, level)
    assert lab.rate(puzzle).suppositions <= cap


@pytest.mark.parametrize("cap", [-1, 1.5, "2"])
def test_a_cap_is_a_count(cap):
    with pytest.raises(lab.PuzzleError, match="max_suppositions"):
        lab.generate("masyu", 6, 6, max_suppositions=cap)


def test_a_sketch_is_no_puzzle():
    assert_fails(call("lab", "solve", HEART), 2, "? is no mark")


def test_generate_overwrites_nothing(write, tmp_path):
    mine = write("dom1.txt", "mine"), write("sol2.txt", "mine")
    assert call("lab", "generate", "hourmaze", "6x4", "--count=2", "-o", tmp_path).returncode == 0
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert call("lab", "check", tmp_path / "dom4.txt", tmp_path / "sol4.txt").returncode == 0
