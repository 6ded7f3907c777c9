"""A maze's hints name the real step, and what on the board it comes from."""

from random import Random

import pytest

import puzzlelab as lab
from hourmaze import HOURS, Maze
from puzzlelab.hints.steps import Scene
from puzzlelab.kinds.hourmaze.hints import techniques
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.hints.corridors import find_corridors
from puzzlelab.kinds.hourmaze.hints.hoursets import ALL_HOURS, hours_in
from puzzlelab.kinds.hourmaze.hints.workings import Working


def row_maze(tmp_path, row) -> Maze:
    path = tmp_path / "row.txt"
    path.write_text(f"12\n1\n{row}\n")
    return lab.load(path).maze


def described(board, step):
    return step.technique.describe(board, step, Scene())


def test_a_way_that_would_pass_a_used_up_hour(tmp_path):
    board = Candidates(row_maze(tmp_path, "1 x x x|x x x x x x x|C"))
    board.apply([-holds(cell, 12) for cell in board.places(12)] + [-holds(2, 1)])
    description = described(board, techniques.only_hour(board, 2))
    assert (
        "R is next to the 1 at Q, hence 2 or 12, but 12 is used up; "
        "P is next to R, so it cannot be 11"
    ) in description.clause
    assert description.premises == (holds(0, 1), holds(11, 12))


def test_a_way_that_would_pass_a_ruled_out_hour(tmp_path):
    board = Candidates(row_maze(tmp_path, "1 x x x|x x x x x x x x"))
    board.apply([-holds(1, 12), -holds(2, 1)])
    description = described(board, techniques.only_hour(board, 2))
    assert "but 12 is ruled out at R; P is next to R, so it cannot be 11" in description.clause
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


def forked_maze(tmp_path):
    """Return a maze whose 1 and 3 together keep 8 from a cell that each alone allows."""
    path = tmp_path / "forked.txt"
    path.write_text(
        "6\n4\nx x x x x x\n  - - - -\nx x x|x x x\n- -\nx x|x 1|x|x\n    - - -\nx|x x x 3 x\n"
    )
    return lab.load(path)


def test_a_count_says_why_a_cell_within_reach_of_every_clue_is_no_place(tmp_path):
    board = Candidates(forked_maze(tmp_path).maze)
    board.apply([holds(0, 4)])
    scene = Scene()
    step = techniques.by_count(board, 8)
    description = step.technique.describe(board, step, scene)
    assert description.working == (
        "At first sight, by the steps from the 4 at Q, the 1 at R and the 3 at S, "
        "8 could go at P and T",
        "U is 4 steps from the 1 at R and 4 steps from the 3 at S, hence 1, 3, 5 or 11, "
        "so T (next to U) cannot be 8",
    )
    assert (scene.letters[4], scene.letters[5]) == ("T", "U")
    assert not {4, 5} & set(description.broken_at)


@pytest.mark.parametrize("seed", range(10))
def test_each_note_follows_from_the_board_and_the_notes_before_it(tmp_path, seed):
    board = Candidates(forked_maze(tmp_path).maze)
    random = Random(seed)
    for cell in random.choices(board.empty_cells(), k=10):
        if len(hours := hours_in(board.options[cell])) > 2:
            board.apply([-holds(cell, random.choice(hours))])

    for cell in board.empty_cells():
        lost = ALL_HOURS & ~board.options[cell]
        working = Working(board, {cell: lost})
        ending = working.explain(cell, lost)
        pencil = {other: {hour} for other, hour in enumerate(board.written) if hour}
        for note in [*working.notes, ending]:
            assert note.struck & ~board.struck[note.cell] == 0
            left = pencil.get(note.cell, set(HOURS)) - set(hours_in(note.struck))
            for reach in note.reaches:
                changes = range(-reach.distance, reach.distance + 1, 2)
                left &= {(hour + by - 1) % 12 + 1 for hour in pencil[reach.cell] for by in changes}
            pencil[note.cell] = left
        assert pencil[cell] == set(hours_in(board.options[cell]))


def test_asking_again_comes_after_the_chain(corpus):
    hint = lab.hint(lab.load(corpus / "hourmaze/course/dom08.txt"))
    *_, last_link, last_line = str(hint).partition("\n\n")[0].splitlines()
    assert last_link.endswith(hint.chain[-1].text.splitlines()[-1])
    assert last_line == "Keep that in mind, and ask again with this board."
