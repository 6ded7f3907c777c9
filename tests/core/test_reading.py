"""Files as people save them: the clean file's puzzle, or a refusal that says where and why."""

import re

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from strategies import any_boards, any_mazes
from support import DOM1, FACTS02, KB, MASYU02, SOL1, SOLUTION02, assert_fails, run

from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines as text
from puzzlelab.kinds.hourmaze.formats.catalogue import read_course as read_maze
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.formats.grids import read_course as read_board
from puzzlelab.kinds.masyu.puzzle import Masyu

MAZE, BOARD = DOM1.read_text(), MASYU02.read_text()


def each_line(change):
    return lambda content: "".join(change(line) + "\n" for line in content.splitlines())


def swap(old, new):
    return lambda content: content.replace(old, new)


# Harmless changes, in an order in which they can be mixed.
MAZE_CHANGES = {
    "header on one line": lambda content: content.replace("\n", " ", 1),
    "dots for x": swap("x", "."),
    "upper case": str.upper,
    "lower case": str.lower,
    "times sign": swap("x", "×"),
    "en dashes": swap("-", "–"),
    "box drawing": swap("|", "│"),
}
BOARD_CHANGES = {
    "no separator rows": lambda content: re.sub(r"\n *\n", "\n", content),
    "tabs between": swap(" ", "\t"),
    "no blanks": swap(" ", ""),
    "letter O": swap("0", "O"),
    "W and B": lambda content: content.replace("0", "w").replace("1", "B"),
    "circles": lambda content: content.replace("0", "○").replace("1", "●"),
    "middle dots": swap(".", "·"),
}
COMMON_CHANGES = {
    "trimmed": each_line(str.rstrip),
    "padded": each_line(lambda line: line + "   "),
    "indented by blanks": each_line(lambda line: "   " + line),
    "indented by a tab": each_line(lambda line: "\t" + line),
    "code fence": lambda content: f"```text\n{content}```\n",
    "comment": lambda content: f"% from the course page\n{content}# the end\n",
    "title": lambda content: f"Práctica 1, ejemplo 2\n=====\n\n{content}",
    "text below": lambda content: f"{content}\nSolved on 12 May 2024.\n",
    "blank lines around": lambda content: f"\n\n{content}\n\n",
    "no final newline": lambda content: content.removesuffix("\n"),
    "non-breaking spaces": swap(" ", "\xa0"),
    "crlf": swap("\n", "\r\n"),
    "cr": lambda content: re.sub("\r?\n", "\r", content),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
NOTED = {"code fence", "comment", "title", "text below"}


def read(parse, content):
    data = content if isinstance(content, bytes) else content.encode()
    lines = text.split(text.decode(data, "f"), "f")
    return parse(lines), lines.notes


@pytest.mark.parametrize(
    ("parse", "clean", "name"),
    [(read_maze, MAZE, name) for name in MAZE_CHANGES | COMMON_CHANGES]
    + [(read_board, BOARD, name) for name in BOARD_CHANGES | COMMON_CHANGES],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_each_change_alone(parse, clean, name):
    puzzle, decisions = read(parse, (MAZE_CHANGES | BOARD_CHANGES | COMMON_CHANGES)[name](clean))
    assert puzzle == read(parse, clean)[0]
    assert bool(decisions) == (name in NOTED)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    ("parse", "clean"), [(read_maze, MAZE), (read_board, BOARD)], ids=["maze", "masyu"]
)
def test_each_encoding(parse, clean, encoding):
    assert read(parse, clean.replace(" ", "\xa0").encode(encoding)) == read(parse, clean)


def test_bytes_of_windows_1252_that_are_also_utf_8():
    content = MAZE.replace("x", "×").replace(" ", "\xa0")
    assert read(read_maze, content.encode("cp1252")) == read(read_maze, MAZE)


def mixed(data, content, own_changes):
    for change in (own_changes | COMMON_CHANGES).values():
        content = change(content) if data.draw(st.integers(0, 3)) == 3 else content
    # UTF-16 without its mark can be known only by a first character that is plain.
    encodings = [e for e in ENCODINGS if content[:2].isascii() or not e.endswith(("le", "be"))]
    try:
        return content.encode(data.draw(st.sampled_from(encodings)))
    except UnicodeEncodeError:
        return content.encode()


def flattened(content):
    return " ".join(line.rstrip() for line in content.splitlines()) + "\n"


@given(any_mazes())
@example(HourMaze(12, 1).with_clues({0: 1, 1: 2}))
def test_maze_round_trip(maze):
    assert read(read_maze, str(maze)) == (maze, [])


@given(any_boards())
@example(Masyu(9, 1).with_clues({3: 0}))
def test_board_round_trip(puzzle):
    assert read(read_board, str(puzzle)) == (puzzle, [])


@settings(max_examples=200)
@given(any_mazes(), st.data())
def test_mixed_changes_keep_the_maze(maze, data):
    content = str(maze)
    if data.draw(st.booleans()):
        content = f"{maze.rows}\n{maze.columns}\n" + content.split("\n", 2)[2]
    assert read(read_maze, mixed(data, content, MAZE_CHANGES))[0] == maze


@settings(max_examples=150)
@given(any_mazes(), st.data())
def test_flattened_mazes(maze, data):
    changes = {name: change for name, change in MAZE_CHANGES.items() if "header" not in name}
    assert read(read_maze, mixed(data, flattened(str(maze)), changes))[0] == maze


@settings(max_examples=200)
@given(any_boards(least=2, plain=1), st.data())
def test_mixed_changes_keep_the_board(puzzle, data):
    assert read(read_board, mixed(data, str(puzzle), BOARD_CHANGES))[0] == puzzle


@pytest.mark.parametrize(
    ("parse", "clean", "changed", "decision"),
    [
        (read_maze, MAZE, "4\n6\n" + MAZE[4:], "rows first"),
        (read_maze, MAZE, flattened(MAZE), "flattened"),
        (read_maze, MAZE, flattened("4\n6\n" + MAZE[4:]), "rows first"),
        (read_maze, MAZE, "2024\n" + MAZE, "line 1"),
        (read_maze, MAZE, "Case 1\n" + MAZE + "-----\n", "lines 1, 11"),
        (read_board, BOARD, flattened(BOARD), "flattened"),
        (read_board, BOARD, " ".join(BOARD.split()), "flattened"),
        *((read_board, BOARD, f"{size}\n{BOARD}", "its size") for size in ("6", "6x6", "6 6")),
        (read_maze, MAZE, MAZE + "\n" + SOL1, "lines 11, 12"),
        *(
            (read_board, BOARD, f"{title}\n{BOARD}", "line 1")
            for title in ("2024", "Masyu 01", "masyu02.txt", "01.10.2024", "Bob")
        ),
    ],
)
def test_decisions_are_told(parse, clean, changed, decision):
    puzzle, decisions = read(parse, changed)
    assert puzzle == read(parse, clean)[0]
    assert decision in "; ".join(decisions)


@settings(max_examples=200)
@given(any_boards(least=3), st.data(), st.sampled_from(["", " "]))
def test_a_typo_in_a_board_is_never_skipped(puzzle, data, gap):
    content = str(puzzle).replace(" ", gap)
    at = data.draw(st.sampled_from([i for i, char in enumerate(content) if not char.isspace()]))
    typo = data.draw(st.sampled_from([*"?2x,#%;-*l", "", ". .", "10"]))
    with pytest.raises(PuzzleError):
        read(read_board, content[:at] + typo + content[at + 1 :])


@settings(max_examples=200)
@given(any_mazes(), st.data())
def test_a_typo_in_a_maze_is_never_skipped(maze, data):
    assume(maze.columns > 2)
    content = str(maze)
    grid_starts = len(f"{maze.columns}\n{maze.rows}\n")
    at = data.draw(
        st.sampled_from([i for i in range(grid_starts, len(content)) if content[i] != "\n"])
    )
    with pytest.raises(PuzzleError):
        read(read_maze, content[:at] + data.draw(st.sampled_from("?D0=#%;")) + content[at + 1 :])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "1:1: the file is empty"),
        (MAZE[:52], "4 rows announced, 2 found"),
        (MAZE.replace("6\n4", "6\n6"), "6 rows announced, 4 found"),
        (MAZE + "\nx x x x x x\n", "4 rows announced, 5 found"),
        (MAZE.replace("7 x x|x", "7 x x"), "7:10: 5 cells, 6 expected"),
        (MAZE.replace("7", "D"), "7:5: D is no hour"),
        (MAZE.replace("7", "0"), "7:5: 0 is no hour"),
        (MAZE.replace("7", "10"), "7:5: .*as A, B, C"),
        (MAZE.replace("  - - -    ", " - - -"), "6:2: the wall is under no cell"),
        (MAZE.replace("-     -    ", "-     -     -"), "4:13: the wall is under no cell"),
        (MAZE.replace("    - - -  ", "\t- - -"), "8:1: tabs and blanks"),
        (
            MAZE.replace("-     -    \n", ""),
            "4:1: x is no wall; expected a line of - and blanks between two rows",
        ),
        (MAZE + "  -\n", "10:3: a wall below the last row"),
        (MAZE[4:], "no size found"),
        ("3\n2\n1 x x\n\nx x x\n", "6 cells, not a multiple of 12"),
        (MAZE.replace("6\n4", "120000\n120000"), "size limit"),
        pytest.param("6\n4\n" + "x " * 10**5, "3:60001: .*size limit", id="long line"),
        (SOL1, "looks like a solution"),
        (BOARD, "looks like Masyu"),
    ],
)
def test_refused_mazes(content, message):
    with pytest.raises(PuzzleError, match=message):
        read(read_maze, content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BOARD.replace("1 0 . . . .", "1 0 . . ."), "5:10: 5 points, 6 expected"),
        (BOARD.replace("1 . . . . .", "1 . . . ."), "1:10: 5 points, 6 expected"),
        (BOARD.replace(". . 1", ". . 2"), "9:5: 2 is no mark"),
        (BOARD.replace("1 . .", "1 . ?"), r"1:5: \? is no mark"),
        (BOARD.replace("1 . . . . .", "1 . . . . .  first row"), "1:14: f is no mark"),
        ("1...\n....\n...0end\n", "3:5: e is no mark"),
        ("0 . . top row\n. . . .\n. . . .\n", "1:7: t is no mark"),
        ("7x7\n" + BOARD, "7x7 announced, 6x6 found"),
        ("4\n1 . . .\n. . . .\n. . . .\n", "size 4 announced, 4x3 found"),
        ("1 . . .\n. . . .\n. . . .\n1\n", "4:2: 1 point, 4 expected"),
        ("Bob\n1..\n...\n...\n", "a word or a row"),
        ("only words", "no row of points"),
        (FACTS02, "already an ASP instance"),
        (MAZE, "looks like an Hour Maze"),
        (SOLUTION02, "looks like a solution"),
        (BOARD.replace("1 . . . . .", "1-.-.-.-.-."), "1:2: - is no mark"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (("." * 301 + "\n") * 2, "size limit"),
        ("\n" * 6000, "size limit"),
    ],
)
def test_refused_boards(content, message):
    with pytest.raises(PuzzleError, match=message):
        read(read_board, content)


@settings(max_examples=300)
@given(st.binary() | st.text("x.01 6C2|-\n\t%#²٣", max_size=60).map(str.encode))
def test_any_bytes_are_refused_in_one_line_or_survive_being_written(data):
    for parse in (read_maze, read_board):
        try:
            puzzle = read(parse, data)[0]
        except PuzzleError as error:
            assert re.fullmatch(r"f:\d+:\d+: .+", str(error))
        else:
            assert read(parse, str(puzzle))[0] == puzzle


def test_a_row_with_uneven_blanks_stays_one_row():
    """Found by fuzzing: this was cut to eight columns, with a circle outside the board."""
    assert read(read_board, "1 0 . . .0 1 0 0")[0].columns == 9
    with pytest.raises(PuzzleError, match="2:4: ! is no mark"):
        read(read_board, "1 0 . . . 0 1 0 0\n0 0!0.")


@pytest.mark.parametrize(
    "command", [["hourmaze"], ["decode", KB], ["display"], ["lab", "solve"]], ids=lambda c: c[0]
)
def test_unreadable_files(command, tmp_path, write):
    assert_fails(run(*command, tmp_path / "none.txt"), 2, "none.txt: cannot read")
    assert_fails(run(*command, tmp_path), 2, str(tmp_path))
    assert_fails(run(*command, write("big.txt", b"." * (text.MAX_BYTES + 1))), 2, "size limit")


def test_all_decisions_share_one_line():
    result = run("hourmaze", "-", stdin="Title\n4\n6\n" + MAZE[4:])
    assert (result.stdout, result.stderr.count("\n")) == (SOL1, 1)
    assert "rows first" in result.stderr and "line 1" in result.stderr
