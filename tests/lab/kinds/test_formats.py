"""Other tools' formats: the right puzzle, or a refusal with its cause, and never another puzzle."""

import re
from contextlib import suppress
from functools import partial
from urllib.parse import quote

import pytest
from in_process import call
from random_files import board_text, maze_text, noise, seeded, slipped
from support import DOM1, FACTS02, MASYU02, SOL1, SOLUTION02, assert_fails

import puzzlelab as lab

BOARD, MAZE = MASYU02.read_text(), DOM1.read_text()
SAMPLE = lab.parse(BOARD)
URL, GAME = "https://puzz.link/p?masyu/6/6/i003l0042033", "6x6:BiWaBWhWWbBdWbWa"
PZPRV3 = call("lab", "convert", MASYU02, "--to=pzprv3").stdout
TYPED = "?x#-2.01 ,b\n"


@pytest.fixture
def convert(write):
    return lambda text, form: call("lab", "convert", write("p", str(text)), "--to", form).stdout


def drawn(puzzle, marks, gap, header=""):
    table = {ord(old): new for old, new in zip(".01", marks, strict=True)}
    lines = str(puzzle).splitlines()
    rows = (gap.join(c.translate(table) for c in line.split()) for line in lines)
    return header.format(len(lines), len(lines[0].split())) + "".join(f"{row}\n" for row in rows)


def saved_game(game):
    size, body = game.strip().split(":")
    fields = {"SAVEFILE": "Simon", "GAME": "Pearl", "CPARAMS": f"{size}dt", "DESC": body}
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())


# How a board is written, and which characters of it are cells, in order, with what they mean.
DRAWN = {
    "course": (".01", " ", ""),
    "compact": (".01", "", ""),
    "with its size": (".01", " ", "{} {}\n"),
    "janko letters": ("-wb", " ", "{} {}\n"),
    "janko digits": ("-12", " ", "{}\n{}\n"),
    "commas": (["", "W", "B"], ",", ""),
    "semicolons": (".01", ";", ""),
    "tabs": (["", "0", "1"], "\t", ""),
}


def test_the_courses_text_reads_back():
    texts = ["...0.....\n", "12\n1\n1 2 x x x x x x x x x x\n"]
    for random in seeded(60):
        texts += [board_text(random), maze_text(random)]
    for text in texts:
        puzzle = lab.parse(text)
        assert str(puzzle) == text and not any("skipped" in note for note in puzzle.notes)


def test_what_we_write_reads_back(convert):
    for random in seeded(20):
        maze = maze_text(random)
        assert lab.parse(convert(maze, "facts")) == lab.parse(maze)
    boards = [board_text(random, most=20) for random in seeded(12)]
    for board in [*boards, "." * 12, "0\n.\n1\n", "1"]:
        for form in ("course", "facts", "puzzlink", "pzprv3", "pearl"):
            assert lab.parse(convert(board, form)) == lab.parse(board), (form, board)


def test_what_others_write_reads_back(convert):
    for random in seeded(25):
        puzzle = lab.parse(board_text(random, least=3, most=12, plain=1))
        for name, style in DRAWN.items():
            if style[0][0] == "" and puzzle.rows == 2 * puzzle.columns + 1:
                continue  # with an empty row in the middle, these cells may be two squares
            assert lab.parse(drawn(puzzle, *style)) == puzzle, name
        one_line = convert(puzzle, "pzprv3").replace("\n", "/")
        link = f"http://pzv.jp/p.html?{quote(one_line)}"
        for text in (saved_game(convert(puzzle, "pearl")), one_line, link):
            assert lab.parse(text) == puzzle


@pytest.mark.parametrize("name", DRAWN)
def test_a_slip_in_a_drawn_board_gives_a_refusal_or_what_the_text_shows(name):
    for random in seeded(50):
        clean = board_text(random, least=3, most=6, plain=3)
        text = slipped(random, drawn(clean, *DRAWN[name]), TYPED)
        try:
            read = lab.parse(text)
        except lab.PuzzleError as error:
            assert re.match(r"<text>:\d+:\d+: ", str(error))
            continue
        assert re.sub("[01]", ".", str(read)) == re.sub("[01]", ".", clean), text
        changed = sum(was != now for was, now in zip(clean, str(read), strict=True))
        assert changed <= 1, text
        if changed:  # then the text is that board's, but for blanks and how a mark is spelled
            shown = drawn(read, *DRAWN[name])
            assert len(re.findall(r"[\w.]", text)) - len(re.findall(r"[\w.]", shown)) in (0, 1, -1)
            assert sum(c in "01bBW2w" for c in text) == sum(c in "01bBW2w" for c in shown), text


def test_a_slip_in_a_maze_gives_a_refusal_or_what_the_text_shows():
    for random in seeded(200):
        clean = maze_text(random)
        text = slipped(random, clean, TYPED)
        with suppress(lab.PuzzleError):
            read = str(lab.parse(text))
            assert read.splitlines()[:2] == clean.splitlines()[:2], text
            shown = [line.rstrip() for line in read.splitlines()[2:] if line.strip()]
            typed = [line.rstrip() for line in text.replace(".", "x").splitlines() if line.strip()]
            assert [s.strip().upper() if "-" not in s else s for s in typed[-len(shown) :]] == [
                s.upper() for s in shown
            ] or read == clean, text


@pytest.mark.parametrize("form", ["puzzlink", "pearl", "pzprv3"])
def test_a_slip_in_a_code_gives_a_refusal_or_what_the_text_shows(convert, form):
    for random in seeded(10):
        puzzle = lab.parse(board_text(random, least=3, most=6))
        code = convert(puzzle, form)
        for _ in range(8):
            text = slipped(random, code, TYPED)
            with suppress(lab.PuzzleError):
                read = lab.parse(text)
                assert read.size == puzzle.size or form == "puzzlink", text
                if read != puzzle and form != "pearl":
                    body = "".join(convert(read, form).split()).split("?")[-1]
                    body = body if read.clues else body.rpartition("/")[0]
                    assert body in "".join(text.split()), text


@pytest.mark.parametrize(
    "source",
    [
        "http://pzv.jp/p.html?mashu/6/6/i003l0042033/",
        "puzz.link/p?masyu_edit/6/6/i003l0042033",
        f"[InternetShortcut]\nURL={URL}\n",
        f"[mine]({URL})",
        f"[{URL}]({URL})",
        f"{URL}.0",
        f"{URL}&fbclid=abc",
        f"Try {URL}, from https://example.org/about.",
        URL.replace("?", "?type=editor&"),
        f"https://example.org/penpa-edit/?m=solve&p={URL}",
        f"https://example.org/out?to={quote(URL, safe='')}",
        f"https://example.org/js/pearl.html#{GAME}",
        GAME,
        f"{URL}\n{BOARD}",
        "6 6\n" + BOARD.replace("0", "◯"),
        f"Mine\n```\n{PZPRV3}```",
        PZPRV3 + "history:{\n 1 2 3\n}\n",
        "".join(PZPRV3.splitlines(keepends=True)[:10]),
        " ".join(drawn(SAMPLE, ".01", "").split()),
        "Puzzle 1,,,,,\n" + drawn(SAMPLE, ['""', '"W"', '"B"'], ","),
        "Title\n" + drawn(SAMPLE, "-wb", " ", "{} {}\n"),
        BOARD.replace("1 0 . . . .\n", "1 0 . . . .\n\n\n"),
        FACTS02 + "size(6). row(1..n). first :- row(1).",
        FACTS02 + "point(0..n*n-1). level(3).",
        f"ID:{GAME}",
        f"{URL}\nrules: https://puzz.link/rules.html?masyu",
        "6,6\n" + drawn(SAMPLE, ["", "0", "1"], ","),
        "6;6;;;;\n" + drawn(SAMPLE, ["", "0", "1"], ";"),
        "begin\nsource https://example.org/\nsize 6\nproblem\n" + drawn(SAMPLE, "-wb", " ") + "end",
    ],
)
def test_other_spellings(source):
    assert lab.parse(source) == SAMPLE


TITLES = [
    *("2024-03-05 12:30", "12 05 2024", "2021-10-10", "10/11/2021", "01.10.2024", "Nr. 110"),
    *("1 of 10", "P 1", "From the 6x10 booklet", "Exercise 6 x 2", "Masyu #1001", "Time: 0.01s"),
    *("Source: https://www.example.org/Masyu/", "www.example.org", "Legend: . 0 1"),
    "A = 10, B = 11",
]


@pytest.mark.parametrize("title", TITLES)
def test_titles_and_footers_are_passed_over(title):
    for around in (f"{title}\n{{}}", f"{{}}\n{title}\n"):
        for text in (BOARD, drawn(SAMPLE, ".01", ""), URL, GAME, PZPRV3):
            assert lab.parse(around.format(text)) == SAMPLE, text
        assert lab.check(SAMPLE, around.format(SOLUTION02)) == ()
        assert lab.check(lab.parse(MAZE), around.format(SOL1)) == ()


def test_a_drawn_solution_may_stand_under_clingos_heading():
    heading = "Answer: 1 (Time: 0.004s)\n"
    assert lab.check(lab.parse(MAZE), heading + SOL1) == ()
    assert lab.check(SAMPLE, heading + SOLUTION02) == ()


def test_a_maze_is_no_title_of_the_dots_below_it():
    assert lab.parse(MAZE + "\n...\n...\n") == lab.parse(MAZE)


def test_a_gap_that_cuts_off_a_strip_leaves_one_board():
    half = "1 . . . . . . 1\n" + ". . . . . . . .\n" * 2
    assert (
        lab.parse(f"{half}\n{half}") == lab.parse(f"{half}% below\n{half}") == lab.parse(half * 2)
    )


def test_white_circles_in_pzprv3_are_never_taken_for_the_courses_black_ones():
    text = "pzprv3\nmashu\n3\n3\n. 1 .\n. . .\n. . .\n"
    assert str(lab.parse(text)).startswith(". 0 .")
    assert_fails(call("encode", "-", "-", stdin=text), 2, "another tool's format")


def test_empty_cells_never_move_circles_together():
    text = "1\t\t1\n\t\t\n1\t\t1\n"
    assert str(lab.parse(text)) == "1 . 1\n. . .\n1 . 1\n"
    assert_fails(call("encode", "-", "-", stdin=text), 2, "1:2: an empty cell")


def test_a_file_that_could_be_either_is_the_masyu_with_a_note():
    puzzle = lab.parse("4 3\n1 . . 1\n\n. . . .\n\n1 . . 1\n")
    assert puzzle.kind == "masyu" and "could be the course's Hour Maze" in puzzle.notes[-1]


def test_a_link_without_a_body_is_an_empty_board():
    assert str(lab.load("https://puzz.link/p?masyu/3/2")) == ". . .\n. . .\n"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("https://puzz.link/p?slither/5/5/abc", "slither"),
        (URL.replace("u/6", "u/f/6"), "variant f"),
        (URL.replace("u/6", "u/v:/6"), "v: marks a variant"),
        (URL[:-2], "cut short"),
        (URL.replace("/i", "#i"), "cut short"),
        ("0.\t\n0\t0\t\n\t\t\n", "empty cell|not one mark|no puzzle"),
        ("https://puzz.link/p?masyu/6", "cut short"),
        (URL[:-1] + "z", "1:42: z is no digit"),
        ("https://puzz.link/p?masyu/9999/9999/0", "size limit"),
        (f"{URL} {URL[:-1]}0", "1:44: a second puzzle"),
        ("https://example.org/penpa-edit/#m=solve&p=AA/BB", "export a puzz.link URL"),
        ("6x6:BiW", "cut short"),
        ("6x6#12345", "random seed"),
        (saved_game(GAME).replace("5:Pearl", "5:Loopy"), "a game of Loopy"),
        ("pzprv3\nyajilin\n2\n2\n", "yajilin"),
        ("pzprv3\nmashu\n2\n2\n. .\n", "cut short"),
        (PZPRV3.replace("6\n6\n", "6\n6\nf\n"), "5:1: .*visits every cell"),
        (PZPRV3 + "f\n", "visits every cell"),
        ("v:\n" + PZPRV3, "v: marks a variant"),
        (PZPRV3 * 2, "22:1: a second puzzle"),
        (f"{MAZE}\n{MAZE}", "11:1: a second puzzle"),
        (f"{BOARD}\n\n{BOARD}", "14:1: a second puzzle"),
        (f"{BOARD}\n{SAMPLE}", "13:1: a second puzzle"),
        (f"{SAMPLE}\n{BOARD}", "8:1: a second puzzle"),
        (f"{MAZE}\n1..1\n....\n....\n1..1\n", "11:1: a second puzzle"),
        ("Mine,,\n,,\n1,,\n,,0\n,,\n", "2:1: an empty row may be a gap"),
        ("1,,\n,,0\n,,\n,,\n1,,\n,,\n,,1\n", "4:1: an empty row may be a gap"),
        ("B\t\t\tB\n\n\nB\t\t\tB\n", "2:1: an empty row may be a gap"),
        ("1,,,,,\n,,,,0,\n1,0,,,,\n,,,,0,0\n,,1,,\n,0,,,0,\n", "5:6: 5 cells, 6 expected"),
        (URL.replace("6/i", "6/\ni"), "2:1: the link seems to go on"),
        (f"{URL}\n#const n=6.\nblack(0).", "expected|syntax"),
        ("columns(12). rows(1). {clue(1,2,5)}.", "may hold or not"),
        ("#const n=3. negro(0).", "negro/1 is no fact"),
        (f"{SAMPLE}Second\n{SAMPLE}", "7:1: a second puzzle"),
        (f"{SAMPLE}. . .\n. . .\n. . .\n", "7:1: a second puzzle"),
        ("10\n1,1,2\n1,10,1\n10,10,1\n", "list of coordinates"),
        ("11\n1 1 0\n10 1 1\n11 10 1\n7 3 0\n", "list of coordinates"),
        ("Masyu 6x6\n" + str(SAMPLE)[12:], "1:7: size 6x6 announced, 6x5 found"),
        ("| 1 | . | . |\n| . | . | 0 |\n| . | . | . |\n", r"\| is no mark"),
        ("10\nmore next week\n", "no puzzle"),
        pytest.param("Dear all,\n...\n" + "and so on " * 64, "no puzzle", id="prose"),
        (f"#....#\n{drawn(SAMPLE, '.01', '')}", "1:1: # is no mark"),
        (f"xx.xx.\n{drawn(SAMPLE, '.01', '')}", "1:1: x is no mark"),
        (f"1-----\n{drawn(SAMPLE, '.01', '')}", "1:2: - and . cannot both"),
        (BOARD.replace("1 .", "b .", 1), "b and 1 cannot both be black"),
        (BOARD.replace("0 0", "0 W"), "0 and W cannot both be white"),
        ("4 3\n1 . . .\n\n. . 2 .\n\n. . . .\n", "4:5: 2 is no mark"),
        ("1 - -\n- - -\n- - 1\n", "rows and columns come first"),
        ("columns(12). rows(1). clue(2,1,1).", "the row must be from 1 to 1"),
        ("columns(301). rows(12).", "the size must be from 1 to 300"),
        ("columns(12). rows(1).\nwall_rigth(1,1).", "2:1: wall_rigth/2 is no fact of a maze"),
        ("#const n=3. white(1,3).", "white/2 .* write ; between points"),
        ("p cnf 2 2\n1 2 0\n-1 0\n", "DIMACS"),
        (SOL1, "looks like a solution"),
        pytest.param("1" * 4_000_000, "size limit", id="digits"),
    ],
)
def test_refused_by_name(source, words):
    with pytest.raises(lab.PuzzleError, match=words):
        lab.parse(source)


def test_any_text_is_refused_in_one_line_or_survives_being_written():
    for random in seeded(300):
        try:
            puzzle = lab.parse(noise(random, "x.01 6C2|-\n\t%#²٣,;wb?/:"))
        except lab.PuzzleError as error:
            assert re.fullmatch(r"<text>:\d+:\d+: .+", str(error))
        else:
            assert lab.parse(str(puzzle)) == puzzle


@pytest.mark.parametrize("words", [["hourmaze"], ["lab", "solve"], ["lab", "why"]])
def test_lost_blanks_are_suspected(write, words):
    result = call(*words, write("p", re.sub(r"(?m)^ +", "", MAZE)))
    assert "every wall line starts in column 1" in result.stderr + result.stdout


def test_a_players_marks_are_converted_or_their_loss_is_noted(write):
    saved = "pzprv3\nmashu\n2\n3\n. 1 . \n. . . \n1 0 \n0 -1 \n1 0 0 \n"
    kept = call("lab", "convert", write("p", saved), "--to=pzprv3")
    assert (kept.stdout, kept.stderr) == (saved, "")
    notes = call("lab", "convert", write("p", saved), "--to=pearl").stderr
    assert "left out the player's marks" in notes and "Pearl will refuse" in notes
    assert_fails(call("lab", "convert", DOM1, "--to=pearl"), 2, "course or facts")


def test_facts_may_have_a_comment_in_another_encoding(write):
    assert lab.load(write("p.lp", f"% año\n{FACTS02}".encode("cp1252"))) == SAMPLE


AS_PUZZLE = partial(call, "lab", "count")
AS_MAZE = partial(call, "hourmaze")
AWKWARD_NAMES = ["this week.txt", "size limit.txt", "DIMACS.txt", "a :- b.txt", "pzprv3.txt"]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@pytest.mark.parametrize(
    ("reader", "content", "words"),
    [
        (AS_PUZZLE, "Dear all,\nsee you soon\n", "no puzzle; expected a drawn board"),
        (AS_PUZZLE, "a :- b.\n", "an ASP program, with no instance"),
        (AS_PUZZLE, "p cnf 1 1\nc a :- b.\n1 0\n", "a DIMACS formula"),
        (AS_PUZZLE, ("." * 301 + "\n") * 2, "301x2 is past the size limit"),
        (AS_MAZE, BOARD, "it looks like Masyu"),
        (lambda path: call("encode", path, "-"), MAZE, "it looks like an Hour Maze"),
    ],
    ids=["letter", "program", "formula", "too wide", "masyu", "maze"],
)
def test_a_files_name_does_not_change_the_diagnosis(write, name, reader, content, words):
    assert_fails(reader(write(name, content)), 2, words)


@pytest.mark.parametrize("remark", ["", "% a :- b.\n"])
def test_a_comment_does_not_decide_whether_a_fact_is_used(remark):
    instance = remark + "#const n=3. white(1). whites(4). #show P : whites(P).\n"
    assert lab.parse(instance) == lab.parse(". 0 .\n. . .\n. . .\n")
