"""clingo's messages as single lines that name the user's file and the true cause.

clingo gives the details of an error only as text, so this module reads that text. It only rewords:
whether a program is refused is never decided here.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.asp.sources import MASK, UNREADABLE, Staged
from puzzlecore.errors import Failure, PuzzleError, SolverError
from puzzlecore.text.lines import spelled

# How each part of a message begins, as in "kb.lp:3:1-9: error: ".
_HEAD = (
    r"(?m)^(?P<file>\S.*?):(?P<line>\d+):(?P<column>\d+)(?:-[\d:]+)?: (?:error|info|note|warning): "
)
_LONGEST_QUOTE = 200
_LONGEST_MESSAGE = 600
_ESCAPES = ('\\"', "\\\\", "\\n")  # all that a string may hold


class Spot(NamedTuple):
    """A place in the user's files."""

    where: str  # file:line:column
    rest: str  # of the line, from there on

    @property
    def file(self) -> str:
        """The name of the file alone."""
        file, _line, _column = self.where.rsplit(":", 2)
        return file


class Part(NamedTuple):
    """The main part of a message, or one of the notes that follow it."""

    place: Spot
    words: str


def place(stage: Staged, file: str, line: int, column: int) -> Spot:
    """Translate a place in what clingo was given into one in the user's files."""
    found = stage.locate(file, line)
    if not found:
        return Spot(f"{file}:{line}:{column}", "")
    source, line = found
    lines = source.text.rstrip().split("\n")
    if line > len(lines):  # at the end of the file: point just after its last character
        return Spot(f"{source.name}:{len(lines)}:{len(lines[-1]) + 1}", "")
    return Spot(f"{source.name}:{line}:{column}", lines[line - 1][column - 1 :])


def parts(stage: Staged, message: str) -> list[Part]:
    """Split a message into its main part and its notes, each on one line."""
    found = []
    heads = re.compile(_HEAD)
    for head in heads.finditer(message):
        next_head = heads.search(message, head.end())
        end = next_head.start() if next_head else len(message)
        at = place(stage, head["file"], int(head["line"]), int(head["column"]))
        found.append(Part(at, _one_line(message[head.end() : end])))
    return found


def _one_line(text: str) -> str:
    return " ".join(text.split())


def failure(stage: Staged, messages: Sequence[str], error: RuntimeError) -> Failure:
    """Make the failure to raise, from the first error that clingo has logged."""
    message = next((text for text in messages if ": error: " in text), str(error))
    found = parts(stage, message)
    if not found:
        return SolverError(f"clingo failed: {_one_line(message)[:_LONGEST_QUOTE]}")
    main, *notes = found
    return PuzzleError(_reworded(main, notes)[:_LONGEST_MESSAGE])


def _reworded(main: Part, notes: list[Part]) -> str:
    where, rest = main.place
    words = main.words
    redefined = re.match(r"redefinition of constant: #const (?P<name>\w+)=", words)
    if redefined and notes:
        fault = f"{redefined['name']} is also defined in {main.place.file}"
        advice = "define it once, and if it is input, leave it to the instance alone"
        return f"{notes[0].place.where}: {fault}; {advice}"
    if words.startswith("unsafe variables"):  # the rule, as clingo has rewritten it, only confuses
        return f"{where}: unsafe variables {', '.join(_unsafe_variables(notes))}"
    if "theory atom" in words and "display/0" in words:
        return f"{where}: this is a drawing; give it to display.py"
    if words.endswith("support not available"):
        return f"{where}: #script is not run; expected plain ASP"
    if words.startswith("file could not be opened"):
        return f"{where}: cannot find the file in {rest.strip()[:_LONGEST_QUOTE]}"
    if words.startswith("lexer error"):
        return f"{where}: {_lexer_error(words, rest)}"
    return " ".join(f"{part.place.where}: {part.words}" for part in [main, *notes])


def _unsafe_variables(notes: list[Part]) -> list[str]:
    """List each variable once, as it was written. clingo calls an anonymous one #Anon0."""
    names = []
    for note in notes:
        for name in re.findall(r"'(\S+)' is unsafe", note.words):
            names.append("_" if name.startswith("#") else name)
    return list(dict.fromkeys(names))


def _lexer_error(words: str, rest: str) -> str:
    if rest.startswith('"'):
        escapes = [escape for escape in re.findall(r"\\.", rest) if escape not in _ESCAPES]
        if escapes:
            return f"{escapes[0]} in this string is no escape; write \\\\ for a backslash"
        return 'this string never ends; expected " on the same line'
    if rest == UNREADABLE:
        return "this is not a text file, or it cannot be read"
    if MASK in words and rest:
        return f"{spelled(rest[0])} may stand only in a comment or string"
    if "<EOF>" in words and not rest:
        return "a comment never ends; expected *%"
    return words


def warnings(stage: Staged, messages: Sequence[str], kind: str) -> list[tuple[str, str]]:
    """Return the place and the subject of each distinct warning that begins with `kind`."""
    found = []
    for message in dict.fromkeys(messages):
        if kind not in message:  # spares splitting thousands of others
            continue
        for part in parts(stage, message):
            if part.words.startswith(kind):
                found.append((part.place.where, part.words.removeprefix(f"{kind}:").strip()))
    return found
