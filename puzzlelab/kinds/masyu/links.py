"""Masyu in one line: puzz.link URLs, and the game IDs and saved games of Simon Tatham's Pearl.

A URL is only ever parsed, never opened.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase, digits

from masyu.board import BLACK, WHITE
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import SECOND_PUZZLE, Line, Text
from puzzlelab.kinds.masyu import pzprv3
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

SIGNATURE = r"://|(puzz\.link|pzv\.jp)/|\?(masyu|mashu)|\dx\d{1,30}[a-z]{0,9}[:#]"
# How an argument begins that is no file's name: 'https://', 'puzz.link/p?masyu/' or '6x6:'.
INLINE = r"\s*([a-z]+://|[^\s?]+\?[\w=&:]+/|\d+x\d+\w*[:#])"
SAVED_GAME_SIGNATURE = r"(?m)^SAVEFILE:"
_BASE_27 = digits + ascii_lowercase[:17]
_WRAPPED = r"\s*(?=.*[0-9])[0-9a-q]+/?"
_FACT = r"\s*(black|white|clue)\(\d"
_WORD = re.compile(r"[^\s<>()\[\]\"'`]+")
_QUERY = re.compile(r"\?(?:\w+=[^&?]*&)*(?=(?:v:/?)?[\w.-]+/)")
_GAME = re.compile(r"(?:^|[#=:])([0-9]{1,30})x([0-9]{1,30})[a-z]{0,9}([:#])")


def read(text: Text) -> Masyu:
    """One link or game ID, with only remarks around it."""
    found: list[tuple[Line, Masyu]] = []
    others: list[Line] = []
    for line in text.filled():
        puzzles = [(word, puzzle) for word in _words(line) for puzzle in _puzzles(text, word)]
        if found and not found[-1][1].clues and re.fullmatch(_WRAPPED, line.text):
            raise line.error(0, "the link seems to go on here; expected it on one line")
        if not puzzles and (not pzprv3.is_remark(line) or re.match(_FACT, line.text)):
            raise line.error(0, "expected a link or a game ID, and no board beside it")
        others += [line] * (not puzzles)
        found += puzzles
        for word, puzzle in puzzles:
            if puzzle != found[0][1]:
                raise word.error(0, SECOND_PUZZLE)
    if not found:
        line = next(line for line in others if re.search(SIGNATURE, line.text))
        if "penpa" in line.text.lower():
            raise line.error(0, "Penpa+'s own links are not read; export a puzz.link URL")
        raise line.error(0, "this URL holds no puzzle; expected puzz.link/p?masyu/...")
    text.skip(others)
    return found[0][1]


def _words(line: Line) -> Iterator[Line]:
    for word in _WORD.finditer(line.text):
        if re.search(SIGNATURE + "|%3[AF]", word[0]):
            decoded = word[0]
            if "%" in decoded:
                from urllib.parse import unquote

                decoded = unquote(decoded)
            # A link may stand inside another, or right behind one.
            starts = [0, *(inner.start() for inner in re.finditer("(?<=.)https?://", decoded))]
            for start, end in zip(starts, [*starts[1:], None], strict=True):
                yield line._replace(text=decoded, offset=word.start()).part(start, end)


def _puzzles(text: Text, word: Line) -> list[Masyu]:
    if query := _QUERY.search(word.text):
        return [_read_query(text, word.part(query.end()))]
    game = _GAME.search(word.text)
    if game and ("://" not in word.text or "pearl" in word.text.lower()):
        rest = word.part(game.end(), len(word.text.rstrip(".,;!")))
        if game[3] == "#":
            cause = "this is a random seed of Pearl; expected a game ID, with ':'"
            raise word.error(game.start(3), cause)
        if rest.text or int(game[1]) == 0:  # '6x6:' alone is how a title might end
            return [_read_game(rest, game[1], game[2])]
    return []


def _read_query(text: Text, query: Line) -> Masyu:
    if query.text.startswith("v:"):
        raise query.error(0, pzprv3.variant("v:"))
    if query.text.startswith("pzprv3"):
        return pzprv3.read_lines([query])[0]
    name, *parts = re.split("[&#]", query.text)[0].split("/", 3)
    name = re.sub("_(edit|play)$", "", name)
    if name not in pzprv3.NAMES:
        raise query.error(0, f"this is a {name[:40]} puzzle; expected masyu")
    if parts and parts[0] and not parts[0].isdigit():
        raise query.error(0, pzprv3.variant(parts[0]))
    columns, rows = pzprv3.size(query, *[*parts, "", ""][:2])
    needed, written = -(-columns * rows // 3), "".join(parts[2:]).rstrip("/")
    if not written and "#" not in query.text:
        text.notes.extend(["the URL has no circles; read it as an empty board"] * (needed > 0))
        return Masyu(columns, rows)
    start = len("/".join(query.text.split("/", 3)[:3])) + 1
    body = query.part(start, start + min(needed, len(written)))
    body.require("0-9a-q", "is no digit of a Masyu URL; expected 0-9 or a-q")
    pzprv3.require_length(body, "URL", len(body.text), needed, "digit")
    if written[needed:].strip(".,;!"):
        text.notes.append(
            f"passed over '{written[needed:][:20]}' after the board, as puzz.link does"
        )
    cells = [_BASE_27.index(char) // power % 3 for char in body.text for power in (9, 3, 1)]
    if any(cells[columns * rows :]):
        raise body.error(needed - 1, "the last digit puts a circle outside the board")
    return Masyu(columns, rows, Clues((p, pzprv3.CIRCLES[c]) for p, c in enumerate(cells) if c))


def _read_game(body: Line, width: str, height: str) -> Masyu:
    columns, rows = pzprv3.size(body, width, height)
    body.require("WBa-z", "is no part of a Pearl ID; expected W, B or a-z")
    point, clues = 0, {}
    for char in body.text[: columns * rows + 1]:
        if char in "WB":
            clues[point] = WHITE if char == "W" else BLACK
        point += 1 if char in "WB" else ascii_lowercase.index(char) + 1
    pzprv3.require_length(body, "game ID", point, columns * rows, "point")
    return Masyu(columns, rows, Clues(clues))


def read_saved_game(text: Text) -> Masyu:
    """Lines of KEY:length:value."""
    fields: dict[str, Line] = {}
    for line in text.filled():
        field = re.match(r"([A-Z]+) *:(\d{1,9}):", line.text)
        if not field:
            raise line.error(0, "expected KEY:length:value, as in all lines of a saved game")
        if field[1] in ("SAVEFILE", "DESC") and field[1] in fields:
            raise line.error(0, SECOND_PUZZLE)
        fields[field[1]] = value = line.part(field.end())
        pzprv3.require_length(value, "line", len(value.text), int(field[2]), "character")
    for key in ("GAME", "CPARAMS", "DESC"):
        if key not in fields:
            raise PuzzleError(f"{text.filled()[-1].where()}: the saved game has no {key} line")
    if fields["GAME"].text != "Pearl":
        raise fields["GAME"].error(
            0, f"this is a game of {fields['GAME'].text[:40]}; expected Pearl"
        )
    size = re.match(r"(\d*)x?(\d*)", fields["CPARAMS"].text)
    assert size
    text.notes.extend(["passed over the player's moves"] * ("MOVE" in fields))
    return _read_game(fields["DESC"], size[1], size[2])


def url(puzzle: Masyu) -> str:
    cells = [pzprv3.CODES[puzzle.clues.get(point)] for point in range(puzzle.size + 2)]
    values = (9 * cells[p] + 3 * cells[p + 1] + cells[p + 2] for p in range(0, puzzle.size, 3))
    body = "".join(_BASE_27[value] for value in values)
    return f"https://puzz.link/p?masyu/{puzzle.columns}/{puzzle.rows}/{body}\n"


def game_id(puzzle: Masyu) -> str:
    marks = "".join(map(puzzle.board.mark, range(puzzle.size))).replace("0", "W").replace("1", "B")
    body = re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], marks)
    return f"{puzzle.columns}x{puzzle.rows}:{body}\n"
