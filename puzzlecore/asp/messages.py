"""clingo's messages as single lines that name the user's file and the true cause.

clingo gives the details of an error only as text, so this module reads that text. It only rewords:
whether a program is refused is never decided here.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.asp.sources import MASK, UNREADABLE, Source, Staged, parses
from puzzlecore.errors import Failure, PuzzleError, SolverError
from puzzlecore.text.lines import spelled

# How each part of a message begins, as in "kb.lp:3:1-9: error: ".
_HEAD = (
    r"(?m)^(?P<file>\S.*?):(?P<line>\d+):(?P<column>\d+)(?:-[\d:]+)?: (?:error|info|note|warning): "
)
_LONGEST_QUOTE = 200
_LONGEST_MESSAGE = 1200
_MOST_NAMED = 3  # further errors, or unsafe variables whose cause is told
_ESCAPES = ('\\"', "\\\\", "\\n")  # all that a string may hold
_STRING_OR_COMMENT = r'(?P<string>"(?:[^"\\\n]|\\.)*")|%\*(?s:.*?)(?:\*%|\Z)|%.*'
_FULL_STOP = r"(?<!\.)\.(?!\.)(?:\s*\[[^\[\]]*\])?"  # with a weak constraint's [1@2]


class Spot(NamedTuple):
    """A place in the user's files."""

    where: str  # file:line:column
    rest: str  # of the line, from there on
    text: str = ""  # of the whole file
    offset: int = 0  # of the place in that text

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
        where = f"{source.name}:{len(lines)}:{len(lines[-1]) + 1}"
        return Spot(where, "", source.text, len(source.text))
    offset = sum(len(earlier) + 1 for earlier in lines[: line - 1]) + column - 1
    return Spot(
        f"{source.name}:{line}:{column}", lines[line - 1][column - 1 :], source.text, offset
    )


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
    """Make the failure to raise, from the first error that clingo has logged. It names others."""
    message, *others = [text for text in messages if ": error: " in text] or [str(error)]
    found = parts(stage, message)
    if not found:
        return SolverError(f"clingo failed: {_one_line(message)[:_LONGEST_QUOTE]}")
    main, *notes = found
    words = _reworded(main, notes, stage)[:_LONGEST_MESSAGE]
    if main.words.startswith("lexer error"):  # the others only follow from it
        return PuzzleError(words)
    further = [part for text in others[:_MOST_NAMED] for part in parts(stage, text)[:1]]
    kinds = {part.place.where: re.split("[,:]| in:", part.words)[0] for part in further}
    places = [f"{where} ({kind})" for where, kind in kinds.items() if where != main.place.where]
    if places:
        words += f"; more errors at {', '.join(places)}{', ...' if others[_MOST_NAMED:] else ''}"
    return PuzzleError(words)


def _reworded(main: Part, notes: list[Part], stage: Staged) -> str:
    where, rest = main.place.where, main.place.rest
    words = main.words
    redefined = re.match(r"redefinition of constant: #const (?P<name>\w+)=", words)
    if redefined and notes:
        fault = f"{redefined['name']} is also defined in {main.place.file}"
        advice = "define it once, and if it is input, leave it to the instance alone"
        return f"{notes[0].place.where}: {fault}; {advice}"
    if words.startswith("unsafe variables") and notes:
        return f"{where}: {_unsafe_variables(notes, stage)}"
    if words.startswith("syntax error"):
        return f"{where}: {words}{_behind_syntax_error(main.place)}"
    if "theory atom" in words and "display/0" in words:
        return f"{where}: this is a drawing; give it to display.py"
    if words.endswith("support not available"):
        return f"{where}: #script is not run; expected plain ASP"
    if words.startswith("file could not be opened"):
        return f"{where}: cannot find the file in {rest.strip()[:_LONGEST_QUOTE]}"
    if words.startswith("lexer error"):
        return f"{where}: {_lexer_error(words, rest)}"
    return " ".join(f"{part.place.where}: {part.words}" for part in [main, *notes])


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


# The classic traps that are errors


def blanked(text: str) -> str:
    """Hide the comments and what the strings hold. All else keeps its place."""

    def blank(found: re.Match[str]) -> str:
        hidden = re.sub(".", " ", found[0])
        return f'"{hidden[2:]}"' if found["string"] else hidden

    return re.sub(_STRING_OR_COMMENT, blank, text)


def quoted(code: str) -> str:
    """Put some ASP on one line, without its comments."""
    return _one_line(re.sub(_STRING_OR_COMMENT, lambda found: found["string"] or " ", code))


def _statement_around(code: str, offset: int) -> slice:
    """Find what lies between the full stops before and after a place, in a blanked text."""
    start, end = 0, len(code)
    for stop in re.finditer(_FULL_STOP, code):
        if stop.end() > offset:
            end = stop.end()
            break
        start = stop.end()
    return slice(end - len(code[start:end].lstrip()), end)


def _behind_syntax_error(error: Spot) -> str:
    """Return words to add, if a capital letter or a missing full stop explains the error."""
    code = blanked(error.text)
    statement = _statement_around(code, error.offset)
    before, after = code[statement.start : error.offset], code[error.offset : statement.stop]
    last_word = re.split(r"[^\w#']", before.rstrip())[-1]
    name = re.split(r"\W", after)[0] if last_word == "#const" else last_word
    if name[:1].isupper() and (last_word == "#const" or after.startswith("(")):
        return f"; {_capital(name)}"

    # A statement that should have ended does so before a line that is indented no further.
    indent = statement.start - code.rfind("\n", 0, statement.start) - 1
    ends = re.finditer(rf"\S(?=\s*\Z|\s*\n[ \t]{{0,{indent}}}(?!not\b)[-\w#{{:])", code[statement])
    for end in reversed([end.end() for end in ends if end.end() <= len(before)][-_MOST_NAMED:]):
        is_at_error = not before[end:].strip()
        if _is_asp(f"{before[:end]}.") and (is_at_error or _is_asp(before[end:] + after)):
            line = code.count("\n", 0, statement.start + end) + 1
            return f"; line {line} lacks its full stop"
    if before.strip() and re.match(r"[\w#]", after) and _is_asp(f"{before} ."):
        return "; a comma or a full stop may be missing before it"
    return ""


def _is_asp(code: str) -> bool:
    return parses([Source("a statement", code)])


def without_capital(variable: str) -> str:
    """Return the constant that may be meant: n for N, red for RED, and darkRed for DarkRed."""
    return variable.lower() if variable.isupper() else variable[0].lower() + variable[1:]


def has_constant(sources: Sequence[Source], name: str) -> bool:
    """Tell whether a name stands as a term in some of the sources."""
    as_term = rf"(?:#const|[(=<>+*]|\.\.)\s*{_word(name)}(?!\s*\()|[,;]\s*{name}\s*[,;)]"
    return any(re.search(as_term, blanked(source.text)) for source in sources)


def _capital(name: str) -> str:
    meant = without_capital(name)
    return f"a capital makes {name} a variable; the constant or predicate is written {meant}"


def _unsafe_variables(notes: list[Part], stage: Staged) -> str:
    """Quote the rule as it was written, and tell each variable's place, cause and cure."""
    places: dict[str, Spot] = {}
    for note in notes:
        for name in re.findall(r"'(\S+)' is unsafe", note.words):
            if name.startswith("#Anon") or not name.startswith("#"):  # others are clingo's own
                places.setdefault("_" if name.startswith("#") else name, note.place)
    first = notes[0].place
    code = blanked(first.text)
    # clingo has counted bytes, so the offset may be too far on in its line.
    line_start = first.offset - int(first.where.rpartition(":")[2]) + 1
    in_line = first.text[line_start:].encode()[: first.offset - line_start].decode(errors="ignore")
    statement = _statement_around(code, line_start + len(in_line))
    words = f"unsafe variables {', '.join(places)}"
    if not first.text:
        return words

    causes = []
    for name, spot in list(places.items())[:_MOST_NAMED]:
        _file, line, column = spot.where.rsplit(":", 2)
        cause = _why_unsafe(name, code[statement])
        if _is_meant_as_constant(name, code[statement], stage):
            cause = f"gets no values: {_capital(name)}. Or else bind {name} in the body"
        causes.append(f"{name} (line {line}, column {column}) {cause}")
    return f"{words} in '{quoted(first.text[statement])[:_LONGEST_QUOTE]}': {'. '.join(causes)}"


def _word(name: str) -> str:
    """Return a pattern for a name that is no part of a longer one."""
    return rf"(?<![\w'#]){re.escape(name)}(?![\w'])"


def _is_meant_as_constant(name: str, rule: str, stage: Staged) -> bool:
    """Tell whether a variable is a word or bound in a fact, or a constant but for its capitals."""
    if not name[0].isupper():
        return False
    if not re.search("[:{]", rule) and (name[1:].islower() or ".." in rule):
        return True
    if len(re.findall(rf"[(,]\s*{_word(name)}\s*[,)]", rule)) > 1:
        return False  # it joins two atoms, as a variable does
    sources = [*stage.by_path.values(), *(block.source for block in stage.blocks)]
    return has_constant(sources, without_capital(name))


def _why_unsafe(name: str, rule: str) -> str:
    """Say in which kinds of literal a variable stands, none of which gives it values."""
    if name == "_":
        return "stands where nothing gives it values; name it, and bind it by a positive atom"
    head, *body = re.split(":-|:~", rule.replace("..", "+"), maxsplit=1)
    local = "in braces or a literal with a condition (which binds only its own variables)"
    kinds = []
    for part in [head, *_literals("".join(body))]:
        outside = re.sub(r"\{[^{}]*\}", "{}", part)
        if not re.search(_word(name), part):
            continue
        if not re.search(_word(name), outside) or (":" in outside and part is not head):
            kinds.append(local)
        elif part is head or "[" in part:
            kinds.append("in the head" if part is head else "in the tuple")
        elif re.match(r"\s*not\b", part):
            kinds.append("under not")
        else:
            kinds.append("in a comparison" if re.search("[<>={]", outside) else "in arithmetic")
    if set(kinds) == {local}:
        cure = f"add a positive atom with {name} after the colon, or to the body"
        return f"gets no values from the condition of its own element; {cure}"
    cure = f"add to the body a positive atom that has {name} as an argument"
    return f"gets no values, as it stands only {' and '.join(dict.fromkeys(kinds))}; {cure}"


def _literals(body: str) -> list[str]:
    """Split a body. A condition goes on over commas, up to the next semicolon."""
    literals = [""]
    depth = 0
    is_in_condition = False
    for character in body:
        depth += (character in "({[") - (character in ")}]")
        if depth == 0 and character in ":;":
            is_in_condition = character == ":"
        if depth == 0 and character in ",;." and not is_in_condition:
            literals.append("")
        else:
            literals[-1] += character
    return literals
