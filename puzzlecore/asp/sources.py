"""ASP files, and how they get into clingo without harm.

What a program means is clingo's to decide. But its Python binding kills the process when a message
quotes half of a character outside ASCII, and it reads only UTF-8 without a mark. So where a file is
not plain ASCII, clingo first parses it with those characters masked, and gets a repaired copy.

On Windows it cannot open a path that is not ASCII. So such a file is copied too, and if even the
temporary folder has such a path, clingo reads the copies from within it, by their bare names.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import clingo

from puzzlecore.errors import PuzzleError
from puzzlecore.processes import leftovers
from puzzlecore.text import lines

MASK = "\x7f"  # stands for a character outside ASCII; like one, it fits only a comment or a string
UNREADABLE = "\ufffd"  # the text of an included file that cannot be read; clingo refuses it

_IN_STRING = r'(?:[^"\\\n]|\\.)*'
_BLANK_OR_COMMENT = r"\s|%\*(?s:.{0,999}?)\*%|%(?!\*).*\n"
# This may also match in a comment. That does no harm: it finds the files to prepare, and clingo
# decides which of them it reads.
_INCLUDE = rf'(?P<opening>#include(?:{_BLANK_OR_COMMENT})*")(?P<target>{_IN_STRING})"'
_STRING_OR_BLANK = rf'(?P<string>"{_IN_STRING}")|[{lines.BLANKS}\ufeff\u200b]'


class Source(NamedTuple):
    """The text of an ASP program, and the name by which messages call it."""

    name: str
    text: str
    path: str | None = None  # None for text that is in no file
    verbatim: bool = False  # clingo can read the file itself


def _plain_blanks(text: str) -> str:
    """Replace the odd blanks of pasted programs, which clingo refuses, except in strings."""
    if text.isascii() and "\f" not in text and "\v" not in text:
        return text
    return lines.legible(re.sub(_STRING_OR_BLANK, lambda found: found["string"] or " ", text))


def read(path: str, name: str | None = None) -> Source:
    """Read a program from a file in any usual encoding, or from standard input for '-'."""
    name = name or lines.display_name(path)
    data = lines.read_bytes(path)
    text = _plain_blanks(lines.decode(data, name))
    if path == "-" or not os.path.isfile(path):
        return Source(name, text)
    return Source(name, text, path, verbatim=text.encode() == data.replace(b"\r\n", b"\n"))


def from_text(name: str, text: str) -> Source:
    """Take a user's program that has been read already."""
    return Source(name, _plain_blanks(text))


def parses(sources: Sequence[Source]) -> bool:
    """Tell whether clingo can parse the sources."""
    with staged(sources) as stage:
        return _parses(stage)


def _included_path(include: re.Match[str], includer: Source) -> str | None:
    """Look for an included file where clingo will."""
    target = re.sub(r"\\(.)", r"\1", include["target"])
    search_path = os.environ.get("CLINGOPATH", "").split(os.pathsep)
    for folder in ["", os.path.dirname(includer.path or ""), *search_path]:
        path = os.path.join(folder, target)
        if os.path.isfile(path):
            return path
    return None


def _may_include(source: Source) -> bool:
    return "#include" in source.text


def with_includes(sources: Sequence[Source]) -> list[Source]:
    """Return the sources, each once, and then every file that they might include."""
    listed = []
    seen: set[str] = set()
    for source in sources:
        if source.path:
            if os.path.realpath(source.path) in seen:
                continue
            seen.add(os.path.realpath(source.path))
        listed.append(source)

    for source in listed:  # the list grows, so that included files are searched too
        if not _may_include(source):
            continue
        for include in re.finditer(_INCLUDE, source.text):
            path = _included_path(include, source)
            if path and os.path.realpath(path) not in seen:
                seen.add(os.path.realpath(path))
                listed.append(_read_included(path))
    return listed


def _read_included(path: str) -> Source:
    try:
        return read(path)
    except PuzzleError:  # no fault yet, as the #include may stand in a comment
        return Source(path, UNREADABLE, path)


class TextSource(NamedTuple):
    """A source that clingo gets as text.

    clingo's messages call every text <block>. So each is moved down by empty lines, to line
    numbers that no other has, and a line number tells which is meant.
    """

    offset: int
    source: Source


class Staged(NamedTuple):
    """Sources as clingo is given them: as texts, which include those that must be read as files."""

    texts: list[str]
    by_path: dict[str, Source]  # by the real path of the file that clingo reads, or a copy's name
    blocks: list[TextSource]

    def locate(self, file: str, line: int) -> tuple[Source, int] | None:
        """Return the source and the line that clingo means by these."""
        if file in ("<block>", "<string>"):
            for block in reversed(self.blocks):
                if block.offset < line:
                    return block.source, line - block.offset
            return None
        source = self.by_path.get(file) or self.by_path.get(os.path.realpath(file))
        return (source, line) if source else None


@contextmanager
def staged(sources: Sequence[Source]) -> Iterator[Staged]:
    """Put the sources in a form that is safe to parse with a logger, until the block ends.

    Do nothing but parse in the block: the current folder may be another meanwhile.
    """
    every = with_includes(sources)
    roots = [source for source in every if source in sources]
    masked = False
    if not all(source.text.isascii() for source in every):
        with ExitStack() as stack:
            # If it parses, then no message will quote half a character.
            masked = not _parses(_stage(roots, every, stack, masked=True))
    with ExitStack() as stack:
        yield _stage(roots, every, stack, masked)


def _key(source: Source) -> str:
    return os.path.realpath(source.path) if source.path else source.name


def _stage(roots: list[Source], every: list[Source], stack: ExitStack, masked: bool) -> Staged:
    """Hand the sources over as texts; but where any has an #include, hand files over as files."""
    stage = Staged(texts=[], by_path={}, blocks=[])
    files: dict[str, Source] = {}
    offset = 0
    root_keys = [_key(source) for source in roots]  # now, as the current folder may change
    if any(map(_may_include, every)):
        files = {_key(source): source for source in every if source.path or _may_include(source)}
        # On Windows clingo finds nothing through a CLINGOPATH such as C:\lib.
        if "CLINGOPATH" not in os.environ and all(map(_is_readable_in_place, files.values())):
            paths = {key: str(source.path) for key, source in files.items()}
            stage.by_path.update(files)
        else:
            paths = _copy(files, stack, masked)
            stage.by_path.update({paths[key]: source for key, source in files.items()})
        # In one text of one line, so that clingo reads a file once however often it is named.
        root_paths = [paths[key] for key in root_keys if key in files]
        stage.texts.append("".join(f"#include {_quoted(path)}." for path in root_paths))
        offset = 1

    for source, key in zip(roots, root_keys, strict=True):
        if key not in files:
            text = _mask(source.text) if masked else source.text
            stage.texts.append("\n" * offset + text)
            stage.blocks.append(TextSource(offset, source))
            offset += text.count("\n") + 2  # its lines, and one for an error at its very end
    return stage


def _is_plain_path(path: str) -> bool:
    """Tell whether clingo can open this path on every system, and tell it in a message."""
    return path.isascii() and path.isprintable()


def _is_readable_in_place(file: Source) -> bool:
    if not file.path or not file.verbatim or not file.text.isascii():
        return False
    return _is_plain_path(file.path) and _is_plain_path(os.path.realpath(file.path))


def _copy(files: dict[str, Source], stack: ExitStack, masked: bool) -> dict[str, str]:
    """Copy the files into a temporary folder, and return the path by which clingo can read each."""
    folder = stack.enter_context(leftovers.new_folder())
    copies = {key: os.path.join(folder, f"{os.urandom(8).hex()}.lp") for key in files}
    for key, source in files.items():
        text = _including_copies(source, copies)
        if masked:
            text = _mask(text)
        with open(copies[key], "wb") as stream:
            stream.write(text.encode())
    if _is_plain_path(folder):
        return copies
    stack.enter_context(leftovers.working_in(folder))
    return {key: os.path.basename(path) for key, path in copies.items()}


def _including_copies(source: Source, copies: dict[str, str]) -> str:
    """Return the source's text, with each #include naming the copy of its file."""

    def to_copy(include: re.Match[str]) -> str:
        path = _included_path(include, source)
        copy = copies.get(os.path.realpath(path)) if path else None
        if copy is None:
            return include.group()
        return f'{include["opening"]}{os.path.basename(copy)}"'

    return re.sub(_INCLUDE, to_copy, source.text)


def _mask(text: str) -> str:
    return re.sub(r"[^\x00-\x7f]", MASK, text)


def _quoted(path: str) -> str:
    escaped = path.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


def _parses(stage: Staged) -> bool:
    control = clingo.Control(logger=lambda _code, _message: None)
    try:
        for text in stage.texts:
            control.add("base", [], text)
    except RuntimeError:
        return False
    return True
