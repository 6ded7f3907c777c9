"""A look at the changes finds a pocket exactly when a flood of the whole board does."""

from random import Random

from puzzlelab.kinds.masyu.hints.sides import Terrain, is_still_whole, parts_apart

WIDTH = 6
SQUARES = range(WIDTH * WIDTH)


def bits(squares):
    return sum(1 << square for square in squares)


def terrain_of(marks, lines_on_top, lines_on_left):
    return Terrain(
        WIDTH,
        on_side=bits(square for square in SQUARES if marks[square] == "in"),
        passable=bits(square for square in SQUARES if marks[square] != "out"),
        open_top=bits(set(SQUARES) - lines_on_top),
        open_left=bits(square for square in set(SQUARES) - lines_on_left if square % WIDTH),
    )


def test_two_squares_are_apart_once_a_line_runs_between_them():
    marks = ["in", "in"] + ["out"] * (len(SQUARES) - 2)
    assert parts_apart(terrain_of(marks, set(), set())) is None
    assert parts_apart(terrain_of(marks, set(), {1})) == (0b01, 0b10)


def test_the_changes_tell_whether_a_side_is_still_whole():
    random = Random(1)
    verdicts = []
    for _ in range(300):
        marks = ["unknown"] * len(SQUARES)
        lines_on_top, lines_on_left = set(), set()
        earlier = terrain_of(marks, lines_on_top, lines_on_left)
        for _ in range(25):
            marks[random.choice(SQUARES)] = random.choice(["in", "out", "out", "unknown"])
            random.choice([lines_on_top, lines_on_left]).add(random.choice(SQUARES))
            terrain = terrain_of(marks, lines_on_top, lines_on_left)
            is_whole = parts_apart(terrain) is None
            assert is_still_whole(terrain, earlier) == is_whole
            verdicts.append(is_whole)
            if is_whole:
                earlier = terrain
    assert verdicts.count(True) > 1000
    assert verdicts.count(False) > 1000
