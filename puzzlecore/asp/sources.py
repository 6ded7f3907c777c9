"""ASP files, and how they get into clingo without harm.

What a program means is clingo's to decide. But its Python binding kills the process when a message
quotes half of a character outside ASCII, and it reads only UTF-8 without a mark. So where a file is
not plain ASCII, clingo first parses it with those characters masked, and gets a repaired copy.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from puzzlecore import leftovers
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines

MASK = "\x7f"  # stands for a character outside ASCII; like one, it fits only a comment or a string
_INCLUDE = r'(#include(?:\s|%\*(?s:.{0,999}?)\*%|%(?!\*).*\n)*")((?:[^"\\\n]|\\.)*)"'
_STRING_OR_BLANK = rf'("(?:[^"\\\n]|\\.)*")|[{lines.BLANKS}\ufeff\u200b]'


class Source(NamedTuple):
    name: str
    text: str
    path: str | None = None  # None for text that is in no file
    verbatim: bool = False  # clingo can read the file itself


def _plain_blanks(text: str) -> str:
    """Pasted programs bring blanks that clingo does not know. In a string they are meant."""
    if text.isascii() and "\f" not in text and "\v" not in text:
        return text
    return re.sub(_STRING_OR_BLANK, lambda found: found[1] or " ", text)


def read(path: str, name: str | None = None) -> Source:
    name, data = name or lines.display_name(path), lines.read_bytes(path)
    text = _plain_blanks(lines.decode(data, name))
    is_file = path != "-" and os.path.isfile(path)
    verbatim = is_file and text.encode() == data.replace(b"\r\n", b"\n")
    return Source(name, text, path if is_file else None, verbatim)


def from_text(name: str, text: str) -> Source:
    return Source(name, _plain_blanks(text))


def read_or_encode(
    path: str, encode: Callable[[lines.Text], str], tell: Callable[[str, list[str]], None]
) -> Source:
    """A file that clingo can parse is a program. Any other may be a puzzle, and gives its facts."""
    source = read(path)
    is_named_asp, content = path.lower().endswith(".lp"), source.text.strip()
    if is_named_asp and (not content or content.strip(".01 \n")):
        return source
    if content and parses([source]):
        return source
    from puzzlecore import other_files

    text = lines.split(source.text, source.name)
    try:
        facts = encode(text)
    except PuzzleError:
        if other_files.looks_like_asp(text):
            return source  # clingo will say what is wrong with it
        raise
    tell(text.name, text.notes)
    return Source(source.name, facts)


def parses(sources: Sequence[Source]) -> bool:
    with staged(sources) as stage:
        return _parses(stage)


def _find(target: str, includer: Source) -> str | None:
    """Where clingo will look for an included file."""
    target = re.sub(r"\\(.)", r"\1", target)
    search_path = os.environ.get("CLINGOPATH", "").split(os.pathsep)
    folders = ["", os.path.dirname(includer.path or ""), *search_path]
    return next(filter(os.path.isfile, (os.path.join(f, target) for f in folders)), None)


def with_includes(sources: Sequence[Source]) -> list[Source]:
    """The sources, each once, and then every file that they might include."""
    found: dict[object, Source] = {}
    for source in sources:
        found.setdefault(os.path.realpath(source.path) if source.path else len(found), source)
    listed = list(found.values())
    for source in listed:
        for include in re.finditer(_INCLUDE, source.text) if "#include" in source.text else ():
            path = _find(include[2], source)
            if path and os.path.realpath(path) not in found:
                try:
                    included = read(path)
                except PuzzleError:  # if clingo ever gets there, it refuses this stand-in
                    included = Source(path, "\ufffd", path)
                found[os.path.realpath(path)] = included
                listed.append(included)
    return listed


class Staged(NamedTuple):
    """Sources as clingo is given them: as texts, which include those that must be read as files."""

    texts: list[str]
    by_path: dict[str, Source]
    blocks: list[tuple[int, Source]]  # clingo calls every text <block>, so each has its own lines

    def locate(self, file: str, line: int) -> tuple[Source, int] | None:
        """The source and line that clingo means by these."""
        if file in ("<block>", "<string>"):
            before = [(source, line - start) for start, source in self.blocks if start < line]
            return before[-1] if before else None
        found = self.by_path.get(os.path.realpath(file))
        return found and (found, line)


@contextmanager
def staged(sources: Sequence[Source]) -> Iterator[Staged]:
    """The sources in a form that is safe to parse with a logger, for as long as the block lasts."""
    every = with_includes(sources)
    roots = [source for source in every if source in sources]
    with ExitStack() as stack:
        is_ascii = all(source.text.isascii() for source in every)
        stage = _stage(roots, every, stack, masked=not is_ascii)
        if not is_ascii and _parses(stage):
            stage = _stage(roots, every, stack, masked=False)
        yield stage


def _key(source: Source) -> str:
    return os.path.realpath(source.path) if source.path else source.name


def _stage(roots: list[Source], every: list[Source], stack: ExitStack, masked: bool) -> Staged:
    includes = any("#include" in source.text for source in every)
    files = {_key(s): s for s in every if includes and (s.path or "#include" in s.text)}
    places = {real: str(source.path) for real, source in files.items()}
    # clingo cannot be given a name that is no UTF-8, nor tell one in a message.
    is_usable = all(s.verbatim and str(s.path).isprintable() for s in files.values())
    copies = includes and (masked or not is_usable)
    if copies:
        folder = stack.enter_context(leftovers.new_folder())
        places = {real: os.path.join(folder, f"{os.urandom(8).hex()}.lp") for real in files}

    def repaired(source: Source) -> str:
        def to_copy(include: re.Match[str]) -> str:
            copy = places.get(os.path.realpath(_find(include[2], source) or os.curdir))
            return f'{include[1]}{os.path.basename(copy)}"' if copy else include[0]

        text = re.sub(_INCLUDE, to_copy, source.text) if copies else source.text
        return re.sub(r"[^\x00-\x7f]", MASK, text) if masked else text

    for real, source in files.items() if copies else ():
        with open(places[real], "wb") as stream:
            stream.write(repaired(source).encode())
    stage = Staged([], {os.path.realpath(places[real]): files[real] for real in places}, [])
    blocks = [source for source in roots if _key(source) not in files]
    if includes:  # in one text, so that clingo reads a file once however often it is named
        paths = [places[_key(source)] for source in roots if _key(source) in files]
        quoted = (path.replace("\\", "\\\\").replace('"', '\\"') for path in paths)
        stage.texts.append("".join(f'#include "{path}".' for path in quoted))
    start = int(includes)
    for source in blocks:
        stage.texts.append("\n" * start + repaired(source))
        stage.blocks.append((start, source))
        start += source.text.count("\n") + 2
    return stage


def _parses(stage: Staged) -> bool:
    import clingo

    control = clingo.Control(logger=lambda _code, _message: None)
    try:
        for text in stage.texts:
            control.add("base", [], text)
    except RuntimeError:
        return False
    return True
