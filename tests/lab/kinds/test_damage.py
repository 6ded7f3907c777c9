"""After one slip, a file is refused with its place, or means what a person would read in it."""

import re

import plain_reading as person
import pytest
from in_process import call
from plain_reading import Seen
from random_files import seeded, slipped
from support import DOM1, MASYU02, SOL1, SOLUTION02

import puzzlelab as lab
from puzzlecore.text import lines
from puzzlelab.kind import kind_of

BOARD = lab.load(MASYU02)
MAZE = lab.load(DOM1)
TYPED = " \n\t.01279ABCbwxX|-*~:#%?[](),;/Pq"
SLIPS = 150

LATTICE = "1-.-. . . .\n|   x\n. . .x.-0-.\n|     |\n1-0-. . . .\n\n"
LATTICE += ". . . . 0 0\n        x |\n. . 1 . . .\n  x\n.-0-. . 0 .\n"
LOOP_HINT = """Suppose the loop runs from P to Q.

     1   2   3   4   5   6
  1  1P--.---.   .   .   .
     |       x
  2  .   .   . x .***0Q**.
     *     #     :
  3 [1]--0---.   .~~~.   .

  4  .   .   . X .   0   0
                     X   |
  5  .   .   1   .   .   .
         x
  6  .---0---.   .   0   .
"""
MAZE_HINT = """So P holds 2.

     1   2   3   4   5   6
  1  1  [2]  3 | C  ?B   12
    ---         ---
  2 *2P  .Q| 4   5 | . |11R
        --- --- ---
  3  . | .   7   .  ?7S| .
            --- --- ---
  4  .   .   .   .   8   9

candidates  P: 2 4   Q: 1 3
ruled out at row 3, column 1: 3 11
ruled out at row 4, column 2: 5
"""
PZPRV3 = "pzprv3\nmashu\n3\n3\n2 . .\n. . 1\n. . .\n1 1\n0 -1\n1 0\n1 -1 1\n0 0 1\n"
SAVED_GAME = "SAVEFILE:5:Simon\nGAME    :5:Pearl\nCPARAMS :5:5x4dt\nDESC    :6:BfWhBc\n"


def marks(puzzle, text):
    return lab.start(puzzle, text).marks


def accepted(read, text):
    """Yield each damaged text that is read, with the result. Any other must be told its place."""
    yield text, read(text)
    for random in seeded(SLIPS):
        damaged = slipped(random, text, TYPED)
        try:
            result = read(damaged)
        except lab.PuzzleError as error:
            assert re.fullmatch(r"<text>:\d+:\d+: .+", str(error)), damaged
        else:
            yield damaged, result


def marks_if_of(puzzle, text):
    """Return the marks, or None for a well-formed board of another puzzle."""
    try:
        return marks(puzzle, text)
    except lab.PuzzleError as error:
        if str(error).startswith("the progress is not of this puzzle"):
            return None
        raise


def agrees(puzzle, found, seen):
    """Tell whether the marks are those that a person sees on a board of that puzzle."""
    if seen is None:
        return False
    if (seen.columns, seen.rows) != (puzzle.columns, puzzle.rows):
        return found is None
    if puzzle.kind == "masyu":
        if seen.cells != dict(puzzle.clues):
            return found is None
        return (found.chosen, found.crossed) == (seen.chosen, seen.crossed)
    if found is None:
        return bool(seen.chosen) and seen.chosen != puzzle.walls
    return (found.chosen, found.crossed) == (set(seen.cells.items()), seen.crossed)


PROGRESS = {
    "a loop": (BOARD, SOLUTION02, person.loop),
    "part of a loop": (BOARD, LATTICE, person.loop),
    "a Masyu's hint": (BOARD, LOOP_HINT, person.hinted_loop),
    "pzprv3": (lab.parse(PZPRV3), PZPRV3, person.pzprv3),
    "hours": (MAZE, SOL1, person.hours),
    "some hours": (MAZE, "123xxx\nxx45xx\nxx7xxx\nxxxx89\n", person.hours),
    "a maze filled in": (MAZE, DOM1.read_text(), person.maze),
    "a maze's hint": (MAZE, MAZE_HINT, person.hinted_maze),
}
PUZZLES = {
    "maze": (DOM1.read_text(), person.maze),
    "Masyu": (MASYU02.read_text(), person.masyu),
    "janko": ("3 5\nb - - w -\n- - w - -\n- b - - -\n", person.janko),
    "commas": ("B,,,W,\n,,W,,\n,B,,,\n", person.sheet),
    "tabs": ("1\t\t\t0\t\n\t\t0\t\t\n\t1\t\t\t\n", person.sheet),
    "link": ("https://puzz.link/p?masyu/5/4/i03l009\n", person.link),
    "game ID": ("5x4:BfWhBc\n", person.pearl),
    "square game ID": ("5:BfWhBh\n", person.pearl),
    "saved game": (SAVED_GAME, person.saved_game),
    "pzprv3": (PZPRV3, person.pzprv3),
}


@pytest.mark.parametrize("name", PROGRESS)
def test_damaged_progress(name):
    puzzle, text, plain = PROGRESS[name]
    for damaged, found in accepted(lambda written: marks_if_of(puzzle, written), text):
        assert agrees(puzzle, found, plain(damaged)), damaged


@pytest.mark.parametrize("name", PUZZLES)
def test_a_damaged_puzzle(name):
    text, plain = PUZZLES[name]
    for damaged, puzzle in accepted(lab.parse, text):
        chosen = puzzle.walls if puzzle.kind == "hourmaze" else puzzle.saved.chosen
        found = Seen(puzzle.columns, puzzle.rows, dict(puzzle.clues), chosen, puzzle.saved.crossed)
        assert found == plain(text) or found == plain(damaged), damaged


def test_a_damaged_sketch():
    def read(written):
        return kind_of(BOARD).read_sketch(lines.split(written))

    for damaged, (board, shape) in accepted(read, ". ? ? . x\n1 . . 0 .\nx x . ? .\n. . . . 1\n"):
        cells = dict(board.clues) | dict.fromkeys(shape.wanted, "?")
        cells |= dict.fromkeys(shape.plain, "x")
        assert Seen(board.columns, board.rows, cells) == person.sketch(damaged), damaged


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (MASYU02, "seg(0,1) seg(0,6)\nseg(10,11).\n"),
        (DOM1, "hour(1,2,2) hour(2,3,4)\nhour(1,4,12).\n"),
    ],
    ids=["Masyu", "maze"],
)
def test_damaged_atoms(write, path, text):
    def unordered(atoms):
        return {tuple(sorted(atom)) for atom in atoms}

    puzzle = lab.load(path)
    for damaged, found in accepted(lambda written: marks_if_of(puzzle, written), text):
        if found is None:
            continue
        atoms = found.chosen
        if puzzle == MAZE:
            atoms = {(cell // 6 + 1, cell % 6 + 1, hour) for cell, hour in atoms}
        if unordered(atoms) not in (
            unordered(person.atoms(damaged)),
            unordered(person.atoms(text)),
        ):
            assert "passed over" in call("lab", "check", path, write("s", damaged)).stderr, damaged


def with_cell(cell):
    return MAZE_HINT.replace("  4  .   . ", f"  4  .  {cell}")


@pytest.mark.parametrize("cell", [" C ", " c ", "[C]", "*CP", " 12", "12 ", "12P", "*12"])
def test_both_spellings_of_an_hour(cell):
    assert marks(MAZE, with_cell(cell)).chosen - marks(MAZE, MAZE_HINT).chosen == {(19, 12)}


@pytest.mark.parametrize("cell", ["?12", "?C ", "?CP", "[.]", " x "])
def test_a_supposed_hour_is_no_progress(cell):
    assert marks(MAZE, with_cell(cell)) == marks(MAZE, MAZE_HINT)


@pytest.mark.parametrize("cell", ["[12", "12]", " 13", "7  ", "  7", "[7 ", " 7A", "   ", " 0 "])
def test_an_unclear_cell_is_refused(cell):
    with pytest.raises(lab.PuzzleError, match=r":10:9: .* is no cell"):
        marks(MAZE, with_cell(cell))


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        (BOARD, LOOP_HINT.replace("     |       x", "    |        x"), r"5:5: \| stands under no"),
        (BOARD, LOOP_HINT.replace(".---0---.", ".- -0---."), "14:7: - is out of place"),
        (BOARD, LOOP_HINT + "     |\n", "15:6: this is neither"),
        (BOARD, LOOP_HINT + LOOP_HINT, "17:6: a second board"),
        (BOARD, LATTICE.replace("\n  x\n", "\n  x q\n"), "10:5: q is no segment"),
        (BOARD, LATTICE.replace("\n  x\n", "\n\t\tx\n"), "10:1: after a tab"),
        (BOARD, "seg(0,1). seg(0;6).", r"1:11: seg\(0;6\). is no atom"),
        (MAZE, MAZE_HINT.replace("ruled out at row 4", "ruled ut at row 4"), "14:1: expected"),
        (MAZE, MAZE_HINT.replace("3 11", "311"), "13:31: 311 is no hour"),
        (MAZE, MAZE_HINT.replace("3 | C", "3 4 C"), "4:16: the maze has a wall"),
    ],
)
def test_a_refusal_names_the_place(puzzle, text, message):
    with pytest.raises(lab.PuzzleError, match=message):
        marks(puzzle, text)


@pytest.mark.parametrize(
    "text", ["\t\t\t\n\t\t\t\n1\t.\t\n.\t0\t\t\n", "1\t.\t.\t\t\n.\t.\t0\t\n", "1,.,.,,\n.,.,0,\n"]
)
def test_a_short_row_does_not_hide_in_a_sheets_margin(text):
    with pytest.raises(lab.PuzzleError, match=r"cells, \d expected"):
        lab.parse(text)


def test_one_number_is_the_size_of_a_square():
    game = "6:BiWaBWhWWbBdWbWa"
    saved = "SAVEFILE:5:Simon\nGAME    :5:Pearl\nCPARAMS :3:6dt\nDESC    :16:" + game[2:]
    for text in (game, f"https://example.org/pearl.html#{game}", saved, f"Day 1:Warmup\n{game}"):
        assert lab.parse(text) == BOARD
    assert lab.load(game) == BOARD


# As earlier releases printed them: with brackets and no letters, and with letters and candidates.
EARLIER_LOOP = """The black circle at row 1, column 1 is against the top edge (rule 4).

     1   2   3
  1 [1]**.---.
     *   X
  2  . x[.]  .
"""
EARLIER_MAZE = """Row 1, column 2 is next to the 1 at row 1, column 1, so it can only hold 2.

     1   2   3   4   5   6
  1  1  [2]  . |*CP  .   .
    ---         ---
  2 [.]  . | .   5 | . | .
        --- --- ---
  3  . | .   7   .   . | .
            --- --- ---
  4  .   .   .   .   .   9

candidates
  row 1  -    -    3    -    579B  68AC
  row 2  24C  13   46   -    468A  79B
ruled out at row 2, column 1: 4 12
"""


def test_what_earlier_releases_printed_is_read_whole():
    found = marks(lab.load("3x2:Be"), EARLIER_LOOP)
    assert (found.chosen, found.crossed) == ({(0, 1), (1, 2), (0, 3)}, {(1, 4), (3, 4)})
    assert (found.faults, found.fits) == ((), True)
    found = marks(MAZE, EARLIER_MAZE)
    assert dict(found.chosen) == {0: 1, 1: 2, 3: 12, 9: 5, 14: 7, 23: 9}
    assert found.crossed == {(6, 4), (6, 12)}


def test_saving_keeps_a_remark_byte_for_byte(write):
    remark = "Miércoles – día 2\n".encode("cp1252")
    path = write("progress", remark + b"123xxx\nxxx5xx\nxx7xxx\nxxxxx9\n")
    assert call("lab", "hint", DOM1, path, "--save").returncode == 0
    assert path.read_bytes().startswith(remark)
