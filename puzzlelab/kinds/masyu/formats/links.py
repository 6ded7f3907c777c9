"""Masyu in one line: puzz.link URLs, and the game IDs and saved games of Simon Tatham's Pearl.

A URL ends in ?masyu/COLUMNS/ROWS/DIGITS. Each digit, in base 27, holds three points as three digits
in base 3: 0 is plain, 1 white and 2 black. So i = 18 = 2*9 + 0*3 + 0 is black, plain, plain.
A URL is only ever parsed, never opened.

A game ID is COLUMNSxROWS:LETTERS. W and B are circles, and a to z are runs of 1 to 26 plain points.
For a square, one number is enough: SIDE:LETTERS.
"""

import math
import re
from collections.abc import Iterator
from string import ascii_lowercase, digits
from urllib.parse import unquote

from masyu.board import BLACK, WHITE
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import SECOND_PUZZLE, Line, Text
from puzzlelab.kinds.masyu.formats import pzprv3
from puzzlelab.kinds.masyu.formats.pzprv3 import QUOTED_LENGTH
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

_SQUARE_GAME = r"[0-9]{1,3}[a-z]{0,3}:[WBa-z]"  # '6:B' or '6dt:B'
SIGNATURE = (
    r"://|(puzz\.link|pzv\.jp)/|\?(masyu|mashu)"  # some part of a URL
    r"|\dx\d{1,30}[a-z]{0,9}[:#]"  # '6x6:', or '6x6dt#' with a difficulty and a seed
    rf"|((?<![^\n])[ \t]{{0,80}}|#){_SQUARE_GAME}"  # first in its line, or in a permalink
)
# How an argument begins that is no file's name: 'https://', 'puzz.link/p?masyu/' or '6x6:'.
INLINE = rf"\s*([a-z]+://|[^\s?]+\?[\w=&:]+/|\d+x\d+\w*[:#]|{_SQUARE_GAME})"
SAVED_GAME_SIGNATURE = r"(?m)^SAVEFILE:"

_BASE_27 = digits + ascii_lowercase[:17]
_PLACE_VALUES = (9, 3, 1)  # of the three points in one such digit
_PEARL_CIRCLES = {"W": WHITE, "B": BLACK}
_PUNCTUATION = ".,;!"  # of a sentence that ends in a link

_WORD = r"[^\s<>()\[\]\"'`]+"  # brackets and quotes end a link, as in Markdown and HTML
_ESCAPED_SIGN = "%3[AF]"  # a : or ? of a link that is passed to another link
_INNER_URL = "(?<=.)https?://"
_REST_OF_URL = r"\s*(?=.*[0-9])[0-9a-q]+/?"  # digits in base 27; a word has no 0 to 9
_FACT = r"\s*(black|white|clue)\(\d"
_BEFORE_QUERY = (
    r"\?(\w+=[^&?]*&)*"  # the ?, and parameters such as 'lang=en&'
    r"(?=(v:/?)?[\w.-]+/)"  # up to the type of the puzzle: 'masyu/'
)
_GAME = (
    r"(^|[#=:])"  # alone, or inside a permalink
    r"(?P<columns>[0-9]{1,30})(x(?P<rows>[0-9]{1,30}))?[a-z]{0,9}(?P<sign>[:#])"
)
_FIELD = r"(?P<key>[A-Z]+) *:(?P<length>\d{1,9}):"  # 'GAME    :5:', before 'Pearl'


def read(text: Text) -> Masyu:
    """Read one link or game ID, with only remarks around it. It may be given several times."""
    puzzle: Masyu | None = None
    remarks = []
    for line in text.filled():
        found = _puzzles_in(text, line)
        # A mail program may break a link after its size, and that much reads as an empty board.
        if puzzle is not None and not puzzle.clues and re.fullmatch(_REST_OF_URL, line.text):
            raise line.error(0, "the link seems to go on here; expected it on one line")
        if not found:
            if not pzprv3.is_remark(line) or re.match(_FACT, line.text):
                raise line.error(0, "expected a link or a game ID, and no board beside it")
            remarks.append(line)
        for word, spelled in found.items():
            behind = line.part(word.offset + len(word.text))
            if not spelled.clues and re.fullmatch(f".{_REST_OF_URL}", behind.text):
                raise behind.error(0, "the link seems to go on here; expected it in one piece")
            if puzzle is None:
                puzzle = spelled
            elif spelled != puzzle:
                raise word.error(0, SECOND_PUZZLE)
    if puzzle is None:
        line = next(line for line in remarks if re.search(SIGNATURE, line.text))
        if "penpa" in line.text.lower():
            raise line.error(0, "Penpa+'s own links are not read; export a puzz.link URL")
        raise line.error(0, "this URL holds no puzzle; expected puzz.link/p?masyu/...")
    text.skip(remarks)
    return puzzle


def _puzzles_in(text: Text, line: Line) -> dict[Line, Masyu]:
    """Read each word of the line that spells a puzzle."""
    found = {}
    for word in _links_in(line):
        puzzle = _read_word(text, word)
        if puzzle is not None:
            found[word] = puzzle
    return found


def _links_in(line: Line) -> Iterator[Line]:
    """Yield the words that may be links or game IDs, with their %-escapes undone."""
    for word in re.finditer(_WORD, line.text):
        if not re.search(f"{SIGNATURE}|{_ESCAPED_SIGN}", word[0]):
            continue
        decoded = line._replace(text=unquote(word[0]), offset=word.start())
        # A link may stand inside another, or right behind one.
        start = 0
        for inner in re.finditer(_INNER_URL, decoded.text):
            yield decoded.part(start, inner.start())
            start = inner.start()
        yield decoded.part(start)


def _read_word(text: Text, word: Line) -> Masyu | None:
    before_query = re.search(_BEFORE_QUERY, word.text)
    if before_query:
        return _read_query(text, word.part(before_query.end()))
    game = re.search(_GAME, word.text)
    if not game:
        return None
    if not game["rows"] and not _is_square_game(text, word, game):
        return None
    if "://" in word.text and "pearl" not in word.text.lower():
        return None  # the permalink of another of Tatham's games
    if game["sign"] == "#":
        cause = "this is a random seed of Pearl; expected a game ID, with ':'"
        raise word.error(game.start("sign"), cause)
    letters = word.part(game.end(), len(word.text.rstrip(_PUNCTUATION)))
    if not letters.text and int(game["columns"]) > 0:
        return None  # '6x6:' alone is how a title might end
    return _read_game(letters, game["columns"], game["rows"] or game["columns"])


def _is_square_game(text: Text, word: Line, game: re.Match[str]) -> bool:
    """Tell whether a single number begins an ID. In 'Puzzle 1:Warmup' it does not."""
    is_first = game.start() == 0 and word.offset == text.lines[word.number - 1].indent
    is_in_permalink = game[0].startswith("#")
    has_letters = re.match(_SQUARE_GAME, word.text[game.start("columns") :])
    return bool(has_letters) and (is_first or is_in_permalink)


def _read_query(text: Text, query: Line) -> Masyu:
    """Read what follows the ? of a URL: NAME/COLUMNS/ROWS/DIGITS, or a whole pzprv3 file."""
    if query.text.startswith("v:"):
        raise query.error(0, pzprv3.variant("v:"))
    if query.text.startswith("pzprv3"):
        return pzprv3.read_lines([query]).puzzle
    path = re.split("[&#]", query.text)[0]  # without parameters or an anchor
    name, _, rest = path.partition("/")
    columns, _, rest = rest.partition("/")
    rows, _, written = rest.partition("/")
    written = written.rstrip("/")

    name = re.sub("_(edit|play)$", "", name)
    if name not in pzprv3.NAMES:
        raise query.error(0, f"this is a {name[:QUOTED_LENGTH]} puzzle; expected masyu")
    if columns and not columns.isdigit():  # a variant's flag stands before the size
        raise query.error(0, pzprv3.variant(columns))
    blank = pzprv3.blank_board(query, columns, rows)
    needed = math.ceil(blank.size / len(_PLACE_VALUES))
    if not written and "#" not in query.text:  # a stray # may have cut the digits off
        if needed > 0:
            text.notes.append("the URL has no circles; read it as an empty board")
        return blank

    name_and_size = query.text.split("/")[:3]
    start_of_digits = len("/".join(name_and_size)) + 1
    body = query.part(start_of_digits, start_of_digits + min(needed, len(written)))
    body.require("0-9a-q", "is no digit of a Masyu URL; expected 0-9 or a-q")
    pzprv3.require_length(body, "URL", len(body.text), needed, "digit")
    surplus = written[needed:]
    if surplus.strip(_PUNCTUATION):
        text.notes.append(f"passed over '{surplus[:20]}' after the board, as puzz.link does")
    return _with_circles(blank, body)


def _with_circles(blank: Masyu, body: Line) -> Masyu:
    """Put on the board the circles that a URL's digits stand for."""
    codes = []
    for digit in body.text:
        codes += [_BASE_27.index(digit) // value % 3 for value in _PLACE_VALUES]
    if any(codes[blank.size :]):
        raise body.error(len(body.text) - 1, "the last digit puts a circle outside the board")
    clues = {point: pzprv3.CIRCLES[code] for point, code in enumerate(codes) if code}
    return blank.with_clues(clues)


def _read_game(letters: Line, columns: str, rows: str) -> Masyu:
    blank = pzprv3.blank_board(letters, columns, rows)
    letters.require("WBa-z", "is no part of a Pearl ID; expected W, B or a-z")
    clues = {}
    point = 0
    for letter in letters.text[: blank.size + 1]:  # so many are sure to be too many
        if letter in _PEARL_CIRCLES:
            clues[point] = _PEARL_CIRCLES[letter]
            point += 1
        else:
            point += ascii_lowercase.index(letter) + 1
    pzprv3.require_length(letters, "game ID", point, blank.size, "point")
    return Masyu(blank.columns, blank.rows, Clues(clues))


def read_saved_game(text: Text) -> Masyu:
    """Read Pearl's saved game, whose lines are KEY:length:value."""
    values: dict[str, Line] = {}
    for line in text.filled():
        field = re.match(_FIELD, line.text)
        if not field:
            raise line.error(0, "expected KEY:length:value, as in all lines of a saved game")
        key = field["key"]
        if key in ("SAVEFILE", "DESC") and key in values:
            raise line.error(0, SECOND_PUZZLE)
        value = line.part(field.end())
        pzprv3.require_length(value, "line", len(value.text), int(field["length"]), "character")
        values[key] = value
    for key in ("GAME", "CPARAMS", "DESC"):
        if key not in values:
            raise PuzzleError(f"{text.filled()[-1].where()}: the saved game has no {key} line")
    game = values["GAME"]
    if game.text != "Pearl":
        raise game.error(0, f"this is a game of {game.text[:QUOTED_LENGTH]}; expected Pearl")
    size = re.match(r"(?P<columns>\d*)(x(?P<rows>\d*))?", values["CPARAMS"].text)
    assert size  # the pattern also matches nothing, which _read_game then refuses
    if "MOVE" in values:
        text.notes.append("passed over the player's moves")
    rows = size["columns"] if size["rows"] is None else size["rows"]
    return _read_game(values["DESC"], size["columns"], rows)


def url(puzzle: Masyu) -> str:
    """Write the puzzle as a URL of puzz.link."""
    body = ""
    for start in range(0, puzzle.size, len(_PLACE_VALUES)):
        digit = 0
        for point, value in enumerate(_PLACE_VALUES, start):
            digit += value * pzprv3.CODES[puzzle.clues.get(point)]
        body += _BASE_27[digit]
    return f"https://puzz.link/p?masyu/{puzzle.columns}/{puzzle.rows}/{body}\n"


def game_id(puzzle: Masyu) -> str:
    """Write the puzzle as a game ID of Pearl."""
    marks = "".join(map(puzzle.board.mark, range(puzzle.size))).replace("0", "W").replace("1", "B")
    body = re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], marks)
    return f"{puzzle.columns}x{puzzle.rows}:{body}\n"
