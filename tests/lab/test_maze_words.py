"""A maze's hints name the real step, and what on the board it comes from."""

import puzzlelab as lab
from hourmaze import Maze
from puzzlelab.kinds.hourmaze import techniques, words
from puzzlelab.kinds.hourmaze.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.corridors import find_corridors
from puzzlelab.reasoning.scene import Scene


def row_maze(tmp_path, row) -> Maze:
    path = tmp_path / "row.txt"
    path.write_text(f"12\n1\n{row}\n")
    return lab.load(path).maze


def described(board, step):
    return words.describe(board, step, Scene(), board)


def test_a_way_that_would_pass_a_used_up_hour(tmp_path):
    board = Candidates(row_maze(tmp_path, "1 x x x|x x x x x x x|C"))
    board.apply([-holds(cell, 12) for cell in board.places(12)] + [-holds(2, 1)])
    description = described(board, techniques.only_hour(board, 2))
    assert "cannot be 11: the way from the 1 at Q would pass 12, which is used up" in (
        description.clause
    )
    assert description.premises == (holds(0, 1), holds(11, 12))


def test_a_way_that_would_pass_a_ruled_out_hour(tmp_path):
    board = Candidates(row_maze(tmp_path, "1 x x x|x x x x x x x x"))
    board.apply([-holds(1, 12), -holds(2, 1)])
    description = described(board, techniques.only_hour(board, 2))
    assert "would pass 12 at R, which is ruled out" in description.clause
    assert description.premises == (holds(0, 1), -holds(1, 12))


def test_a_corridor_that_claims_an_hour_gives_its_cases(tmp_path):
    board = Candidates(row_maze(tmp_path, "5 x x x 7|x x x x x x x"))
    description = described(board, techniques.by_corridors(board, 6, find_corridors(board)))
    assert "the corridor P-Q-R" in description.clause
    assert "4-5-6, 6-5-6, 6-7-6 or 6-7-8" in description.clause
    assert description.premises == (holds(0, 5), holds(4, 7))


def test_a_corridor_that_must_supply_an_hour_gives_its_cases(tmp_path):
    board = Candidates(row_maze(tmp_path, "5 x|1 x|1 x|1 x|1 x|1 x"))
    description = described(board, techniques.by_corridors(board, 6, find_corridors(board)))
    assert description.clause.endswith("which leaves 6 for P, so P is 6")
    assert holds(0, 5) in description.premises
