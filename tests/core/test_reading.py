"""Files as people save them: the clean file's puzzle, or a refusal that says where and why."""

import re

import pytest
from in_process import call
from random_files import board_text, maze_text, noise, seeded
from support import DOM1, FACTS02, KB, MASYU02, SOL1, SOLUTION02, assert_fails, run

import puzzlelab as lab

MAZE, BOARD = DOM1.read_text(), MASYU02.read_text()
AS_MAZE = ("hourmaze", "--facts")
AS_BOARD = ("encode", "-")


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


@pytest.fixture
def read(write):
    """Give a text or bytes to the command that prints such a puzzle's facts."""

    def read(reader, content):
        command, last_argument = reader
        return call(command, write("f", content), last_argument)

    return read


def facts(clean):
    return lab.parse(clean).facts()


@pytest.mark.parametrize(
    ("reader", "clean", "name"),
    [(AS_MAZE, MAZE, name) for name in MAZE_CHANGES | COMMON_CHANGES]
    + [(AS_BOARD, BOARD, name) for name in BOARD_CHANGES | COMMON_CHANGES],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_each_change_alone(read, reader, clean, name):
    result = read(reader, (MAZE_CHANGES | BOARD_CHANGES | COMMON_CHANGES)[name](clean))
    assert result.stdout == facts(clean)
    assert bool(result.stderr) == (name in NOTED)


both_samples = pytest.mark.parametrize(
    ("reader", "clean"), [(AS_MAZE, MAZE), (AS_BOARD, BOARD)], ids=["maze", "masyu"]
)


@both_samples
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding(read, reader, clean, encoding):
    result = read(reader, clean.replace(" ", "\xa0").encode(encoding))
    assert (result.stdout, result.stderr) == (facts(clean), "")


@pytest.mark.parametrize("marks", ["x–¦ ", "×-| ", "×—|\xa0"])  # the last is partly UTF-8 too
def test_a_mazes_marks_in_windows_1252(read, marks):
    content = MAZE.translate(str.maketrans("x-| ", marks))
    assert read(AS_MAZE, content.encode("cp1252")).stdout == facts(MAZE)


def test_a_boards_marks_in_windows_1252(read):
    content = "1·…\n…·0\n"
    assert read(AS_BOARD, content.encode("cp1252")).stdout == facts("1....\n....0\n")


@both_samples
@pytest.mark.parametrize("title", ["Día 1".encode("cp1252"), "Задача".encode("cp1251")])
def test_a_title_in_another_encoding_is_passed_over(read, reader, clean, title):
    content = clean if reader == AS_MAZE else clean.replace(" ", "")  # as long as the second title
    assert read(reader, title + b"\n" + content.encode()).stdout == facts(clean)


def test_a_stray_byte_in_a_board_is_named(read):
    content = BOARD.replace(". . 1", ". . \xb0").encode("cp1252")
    assert_fails(read(AS_BOARD, content), 2, "9:5: the byte 176, which is no UTF-8, is no mark")


def mixed(random, content, own_changes):
    for change in (own_changes | COMMON_CHANGES).values():
        if random.random() < 0.25:
            content = change(content)
    # UTF-16 without its mark can be known only by a first character that is plain.
    encodings = [e for e in ENCODINGS if content[:2].isascii() or not e.endswith(("le", "be"))]
    try:
        return content.encode(random.choice(encodings))
    except UnicodeEncodeError:
        return content.encode()


def flattened(content):
    return " ".join(line.rstrip() for line in content.splitlines()) + "\n"


def test_mixed_changes_keep_the_maze(read):
    for random in seeded(100):
        clean = maze_text(random)
        columns, rows, grid = clean.split("\n", 2)
        content = random.choice([clean, f"{rows}\n{columns}\n{grid}"])
        assert read(AS_MAZE, mixed(random, content, MAZE_CHANGES)).stdout == facts(clean), clean


def test_flattened_mazes(read):
    changes = {name: change for name, change in MAZE_CHANGES.items() if "header" not in name}
    for random in seeded(80):
        clean = maze_text(random)
        assert read(AS_MAZE, mixed(random, flattened(clean), changes)).stdout == facts(clean), clean


def test_mixed_changes_keep_the_board(read):
    for random in seeded(100):
        clean = board_text(random, plain=1)
        assert read(AS_BOARD, mixed(random, clean, BOARD_CHANGES)).stdout == facts(clean), clean


@pytest.mark.parametrize(
    ("reader", "clean", "changed", "decision"),
    [
        (AS_MAZE, MAZE, "4\n6\n" + MAZE[4:], "rows first"),
        (AS_MAZE, MAZE, flattened(MAZE), "flattened"),
        (AS_MAZE, MAZE, flattened("4\n6\n" + MAZE[4:]), "rows first"),
        (AS_MAZE, MAZE, "2024\n" + MAZE, "line 1"),
        (AS_MAZE, MAZE, "Case 1\n" + MAZE + "-----\n", "lines 1, 11"),
        (AS_BOARD, BOARD, flattened(BOARD), "flattened"),
        (AS_BOARD, BOARD, " ".join(BOARD.split()), "flattened"),
        *((AS_BOARD, BOARD, f"{size}\n{BOARD}", "its size") for size in ("6", "6x6", "6 6")),
        (AS_MAZE, MAZE, MAZE + "\n" + SOL1, "lines 11, 12"),
        *(
            (AS_BOARD, BOARD, f"{title}\n{BOARD}", "line 1")
            for title in ("2024", "Masyu 01", "masyu02.txt", "01.10.2024", "Bob")
        ),
    ],
)
def test_decisions_are_told(read, reader, clean, changed, decision):
    result = read(reader, changed)
    assert result.stdout == facts(clean)
    assert decision in result.stderr


def test_a_typo_in_a_board_is_never_skipped(read):
    for random in seeded(150):
        content = board_text(random, least=3).replace(" ", random.choice(["", " "]))
        at = random.choice([i for i, char in enumerate(content) if not char.isspace()])
        typo = random.choice([*"?2x,#%;-*l", "", ". .", "10"])
        assert_fails(read(AS_BOARD, content[:at] + typo + content[at + 1 :]), 2)


def test_a_typo_in_a_maze_is_never_skipped(read):
    for random in seeded(100):
        columns, rows, grid = maze_text(random, [(4, 3), (3, 4), (12, 1), (6, 6)]).split("\n", 2)
        at = random.choice([i for i, char in enumerate(grid) if char != "\n"])
        grid = grid[:at] + random.choice("?D0=#%;") + grid[at + 1 :]
        assert_fails(read(AS_MAZE, f"{columns}\n{rows}\n{grid}"), 2)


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
def test_refused_mazes(read, content, message):
    result = read(AS_MAZE, content)
    assert_fails(result, 2)
    assert re.search(message, result.stderr)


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
def test_refused_boards(read, content, message):
    result = read(AS_BOARD, content)
    assert_fails(result, 2)
    assert re.search(message, result.stderr)


@pytest.mark.parametrize("reader", [AS_MAZE, AS_BOARD], ids=["maze", "masyu"])
def test_any_bytes_are_read_or_refused_in_one_line(read, reader):
    for random in seeded(100):
        typed = noise(random, "x.01 6C2|-\n\t%#²٣").encode()
        result = read(reader, random.choice([typed, random.randbytes(random.randint(1, 9))]))
        assert result.returncode == 0 or re.fullmatch(r".*f:\d+:\d+: .+\n", result.stderr)


def test_a_row_with_uneven_blanks_stays_one_row(read):
    assert read(AS_BOARD, "1 0 . . .0 1 0 0").stdout.startswith("#const n=9.\nboard_rows(1).")
    assert_fails(read(AS_BOARD, "1 0 . . . 0 1 0 0\n0 0!0."), 2, "2:4: ! is no mark")


@pytest.mark.parametrize(
    "words",
    [["hourmaze"], ["decode", KB], ["display"], ["lab", "solve"]],
    ids=["hourmaze", "decode", "display", "lab"],
)
def test_unreadable_files(words, tmp_path, write):
    assert_fails(call(*words, tmp_path / "none.txt"), 2, "none.txt: cannot read")
    assert_fails(call(*words, tmp_path), 2, str(tmp_path))
    assert_fails(call(*words, write("big.txt", b"." * (4 * 2**20 + 1))), 2, "size limit of 4 MB")


def test_all_decisions_share_one_line():
    result = run("hourmaze", "-", stdin="Title\n4\n6\n" + MAZE[4:])
    assert (result.stdout, result.stderr.count("\n")) == (SOL1, 1)
    assert "rows first" in result.stderr and "line 1" in result.stderr
