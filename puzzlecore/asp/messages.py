"""clingo's messages as single lines that name the user's file and the true cause."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.asp.sources import MASK, Staged
from puzzlecore.errors import Failure, PuzzleError, SolverError
from puzzlecore.text.lines import spelled

_PLACE = r"(?m)^(\S.*?):(\d+):(\d+)(?:-[\d:]+)?: (?:error|info|note|warning): "


class Place(NamedTuple):
    where: str
    rest: str  # of the line, from there on


def place(stage: Staged, file: str, line: int, column: int) -> Place:
    if not (found := stage.locate(file, line)):
        return Place(f"{file}:{line}:{column}", "")
    source, line = found
    lines = source.text.rstrip().split("\n")
    if line > len(lines):
        return Place(f"{source.name}:{len(lines)}:{len(lines[-1]) + 1}", "")
    return Place(f"{source.name}:{line}:{column}", lines[line - 1][column - 1 :])


def parts(stage: Staged, message: str) -> list[tuple[Place, str]]:
    """A message's main part and its notes, each on one line."""
    pieces = re.split(_PLACE, message)[1:]
    return [
        (place(stage, file, int(line), int(column)), " ".join(words.split()))
        for file, line, column, words in zip(*(pieces[at::4] for at in range(4)), strict=True)
    ]


def failure(stage: Staged, messages: Sequence[str], error: RuntimeError) -> Failure:
    message = next((text for text in messages if ": error: " in text), str(error))
    if not (found := parts(stage, message)):
        return SolverError(f"clingo failed: {' '.join(message.split())[:200]}")
    ((where, rest), words), *notes = found
    if words.startswith("unsafe variables"):  # the rule, as clingo has rewritten it, only confuses
        names = re.findall(r"'(\S+)' is unsafe", message)
        written = dict.fromkeys("_" if name[0] == "#" else name for name in names)
        words = f"unsafe variables {', '.join(written)}"
    elif words.startswith("redefinition of constant") and "#const n=" in words and notes:
        words = f"n is also defined in {where.rsplit(':', 2)[0]}; leave it to the instance alone"
        where = notes[0][0].where
    elif "theory atom" in words and "display/0" in words:
        words = "this is a drawing; give it to display.py"
    elif words.endswith("support not available"):
        words = "#script is not run; expected plain ASP"
    elif words.startswith("file could not be opened"):
        words = f"cannot find the file in {rest.strip()[:200]}"
    elif words.startswith("lexer error"):
        words = _lexer_error(words, rest)
    else:
        words += "".join(f" {note.where}: {more}" for note, more in notes)
    return PuzzleError(f"{where}: {words}"[:600])


def _lexer_error(words: str, rest: str) -> str:
    if rest.startswith('"'):
        escapes = [escape for escape in re.findall(r"\\.", rest) if escape[1] not in '"\\n']
        if escapes:
            return f"{escapes[0]} in this string is no escape; write \\\\ for a backslash"
        return 'this string never ends; expected " on the same line'
    if rest == "\ufffd":
        return "this is not a text file, or it cannot be read"
    if MASK in words and rest:
        return f"{spelled(rest[0])} may stand only in a comment or string"
    return "a comment never ends; expected *%" if "<EOF>" in words and not rest else words


def warnings(stage: Staged, messages: Sequence[str], kind: str) -> list[tuple[str, str]]:
    """The place and the subject of each distinct warning that begins with `kind`."""
    found = [
        part for text in dict.fromkeys(messages) if kind in text for part in parts(stage, text)
    ]
    return [
        (at.where, words.removeprefix(f"{kind}:").strip())
        for at, words in found
        if words.startswith(kind)
    ]
