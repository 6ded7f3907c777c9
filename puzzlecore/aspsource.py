"""ASP files made safe for clingo's Python binding.

The binding kills the process when a syntax error quotes a byte outside ASCII. So files are decoded
here, their comments are blanked, and any other such character outside a string is refused.
"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlecore.errors import BadInput
from puzzlecore.text import display_name, position, read_content, spelled

_STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
_TOKEN = re.compile(
    rf"(?P<include>#include\s*(?P<path>{_STRING})\s*\.)|(?P<keep>{_STRING})|(?P<block>%\*)"
    r"|(?P<comment>%.*|\A#!.*)|(?P<script>#script\b)|(?P<foreign>[^\x00-\x7f])"
)
_IN_BLOCK = re.compile(r"%\*|\*%|%.*")


class Source(NamedTuple):
    """A program's text, with every line and column where it stood in the file."""

    name: str
    text: str


def load(path: str, content: str | None = None, seen: set[str] | None = None) -> list[Source]:
    """The file and those that it includes. Files in `seen` are left out, as clingo does."""
    seen = set() if seen is None else seen
    if os.path.realpath(path) in seen:
        return []
    seen.add(os.path.realpath(path))
    name = display_name(path)
    content = read_content(path) if content is None else content
    pieces, included, part = [], [], ""
    for piece, target in _scan(name, content):
        pieces.append(piece)
        part = "".join(re.findall(r"#program\s[^.]*\.", piece)[-1:]) or part
        if target:
            beside = os.path.join(os.path.dirname(path), target)
            found = load(target if os.path.exists(target) else beside, seen=seen)
            # An included file goes on in the program part that includes it.
            included += [s._replace(text=" ".join(part.split()) + s.text) for s in found[:1]]
            included += found[1:]
    return [Source(name, "".join(pieces)), *included]


def _scan(name: str, content: str) -> Iterator[tuple[str, str | None]]:
    """The cleaned text in pieces, each with the file that it includes, if any."""

    def error(index: int, message: str) -> BadInput:
        return BadInput(f"{position(name, content, index)}: {message}")

    at = 0
    while token := _TOKEN.search(content, at):
        yield content[at : token.start()], None
        at = token.end()
        if token["keep"]:
            yield token[0], None
            continue
        if token["script"]:
            raise error(token.start(), "#script is not run; expected plain ASP")
        if token["foreign"] and not (token[0].isspace() or token[0] in "\ufeff\u200b"):
            raise error(token.start(), f"{spelled(token[0])} may stand only in a comment or string")
        depth = 1 if token["block"] else 0
        while depth:  # block comments nest
            inner = _IN_BLOCK.search(content, at)
            if not inner:
                raise error(token.start(), "this comment never ends; expected *%")
            depth += {"%*": 1, "*%": -1}.get(inner[0], 0)
            at = inner.end()
        blanks = "\n".join(" " * len(line) for line in content[token.start() : at].split("\n"))
        yield blanks, re.sub(r"\\(.)", r"\1", token["path"][1:-1]) if token["include"] else None
    yield content[at:], None
