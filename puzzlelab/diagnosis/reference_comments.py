"""Why a reference forbids an answer: its rules are named by their comments, never by their code."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from clingo.ast import ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Statement
from puzzlecore.errors import PuzzleError
from puzzlelab.diagnosis import rewriting, too_strict
from puzzlelab.diagnosis.too_strict import MOST_CITED, Rejection
from puzzlelab.judge.runner import Setup
from puzzlelab.judge.shown import Answer

_COMMENT = re.compile(r"%\*(?P<block>(?s:.*?))\*%|%(?P<line>.*)")
_DECORATION = "%*-=_~ \t"  # around the words of a comment
_MOST_LINES = 12  # of a comment; the last ones are nearest to the rule


class Objection(NamedTuple):
    """What a reference has against a wrong answer."""

    words: str
    keeps_the_rules: bool = False  # it is only not optimal


def why_forbidden(reference: Setup, wrong: Answer) -> Objection:
    """In the teacher's worker: say which of the reference's rules forbid a wrong answer."""
    reference = reference.at_horizon_of(wrong)
    earlier = too_strict.stops_earlier(reference, wrong)
    if earlier:
        words = f"It keeps every rule of the reference, which has a shorter plan: {earlier}."
        return Objection(words, keeps_the_rules=True)
    found = too_strict.find(reference, wrong)
    if found.costs:
        lines = [f"It keeps every rule of the reference, but is not optimal: {found.costs}."]
    elif found.underivable:
        needed = too_strict.as_joint(found.underivable, wrong)
        lines = [f"The reference cannot derive {needed}. Its answers come from:"]
    elif found.blames:
        return Objection(_forbidden(reference, found, wrong))
    else:
        words = "The reference has no such answer set, though no single rule of it is to blame."
        return Objection(words)
    return Objection("\n".join(lines + _named(reference, found.statements)), bool(found.costs))


def _forbidden(reference: Setup, found: Rejection, wrong: Answer) -> str:
    """Name the rules that reject an answer, and the part of the answer that is enough for that."""
    first, *others = found.statements
    if others:
        opening = "These rules of the reference together forbid it:"
    elif rewriting.is_choice(first.node):
        opening = "It has too many or too few of what this rule of the reference chooses:"
    elif rewriting.is_definition(first.node):
        opening = "It lacks what follows from this rule of the reference:"
    else:
        opening = "This rule of the reference forbids it:"
    lines = [opening, *_named(reference, found.statements)]
    causes = {atom for blame in found.blames for atom in blame.causes}
    if causes:
        lines.append(f"This much of the answer breaks it: {too_strict.as_literals(causes, wrong)}")
    return "\n".join(lines)


def _named(reference: Setup, statements: Sequence[Statement]) -> list[str]:
    """Return a line for each statement, with its comment. Those that share one share a line."""
    told = set()
    lines = []
    for statement in statements:
        assert statement.source
        place = f"{os.path.basename(statement.source.name)}:{statement.line}"
        comment = _about(statement, reference.statements)
        if not comment:
            lines.append(f"  {place}  (it has no comment)")
        elif comment not in told:
            told.add(comment)
            lines.append(f"  {place}  {comment}")
    return list(dict.fromkeys(lines))[:MOST_CITED]


def _about(statement: Statement, statements: Sequence[Statement]) -> str:
    """Return the comment on one of a program's statements, on one line, or '' if it has none.

    That is the comment above it, or else the one at the end of its line. A comment above several
    statements holds for them all, up to the next blank line. Commented-out code is left out.
    """
    if statement.source is None:
        return ""
    lines = statement.source.text.split("\n")
    in_file = [other for other in statements if other.source == statement.source]

    line = statement.line
    while True:
        earlier = [other for other in in_file if other.line < line]
        previous = max(earlier, key=_last_line, default=None)
        if previous is not None and _last_line(previous) >= line:  # they share a line
            line = previous.line
            continue
        between = lines[_last_line(previous) if previous else 0 : line - 1]
        words = _above(between, starts_file=previous is None)
        if not words and line == statement.line:
            words = _beside(statement, in_file, lines)
        has_blank_line = any(not text.strip() for text in between)
        if words or previous is None or has_blank_line:
            return words
        line = previous.line


def _last_line(statement: Statement) -> int:
    begin, end = statement.node.location
    return int(statement.line + end.line - begin.line)


def _above(between: list[str], starts_file: bool) -> str:
    """Return the last paragraph of comments in the lines between two statements."""
    text = "\n".join(between)
    if starts_file and between and not between[-1].strip():
        return ""  # a header that stands apart is about the whole file
    paragraph: list[str] = []
    end_of_last = 0
    for comment in _COMMENT.finditer(text):
        follows_blank_line = text.count("\n", end_of_last, comment.start()) > 1
        if follows_blank_line:
            paragraph = []
        paragraph += _lines_of(comment)
        end_of_last = comment.end()
    return _prose(paragraph)


def _beside(statement: Statement, in_file: list[Statement], lines: list[str]) -> str:
    """Return the comment at the end of a statement's last line."""
    line = _last_line(statement)
    column = max(other.node.location.end.column for other in in_file if _last_line(other) == line)
    rest = lines[line - 1].encode()[column - 1 :].decode(errors="ignore")  # clingo counts bytes
    comment = _COMMENT.search(rest)
    return _prose(_lines_of(comment)) if comment else ""


def _lines_of(comment: re.Match[str]) -> list[str]:
    return (comment["block"] or comment["line"] or "").split("\n")


def _prose(lines: list[str]) -> str:
    """Join the lines of a comment, without any run of them that clingo can read as code."""
    lines = [line.lstrip("%") for line in lines[-_MOST_LINES:]]
    code: set[int] = set()
    for first in range(len(lines)):
        for last in range(first, len(lines)):
            if _is_code("\n".join(lines[first : last + 1])):
                code.update(range(first, last + 1))
                break
    kept = [line.strip(_DECORATION) for index, line in enumerate(lines) if index not in code]
    return " ".join(" ".join(kept).split())


def _is_code(text: str) -> bool:
    """Tell whether a text is ASP. A single word with a full stop only looks like a fact."""
    if text.strip().removesuffix(".").isalpha():
        return False
    try:
        parsed = syntax.statements([Source("a comment", text)])
    except PuzzleError:
        return False
    return any(statement.node.ast_type != ASTType.Program for statement in parsed)
