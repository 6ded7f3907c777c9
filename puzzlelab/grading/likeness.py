"""Pointing out submissions that are nearly the same once comments and names are set aside."""

import re
import zlib
from collections.abc import Iterable, Mapping

_ALIKE = 0.85  # the share of two fingerprints that is common to both
_TOO_SHORT = 5  # a program of so few pieces says nothing
_RUN = 10  # tokens
_COMMENT = re.compile(
    r"(?m)/\*[^*]{0,2000}(?:\*(?!/)[^*]{0,2000}){0,200}\*/|(?:^|\s)(?:#(?!count)|//).*"
)
_NAME = re.compile(r"(?<![#\w])(?!not\b)_*[A-Za-z][\w']*")


def without_comments(code: str) -> str:
    return _COMMENT.sub("", code)


def _numbered(text: str) -> int:
    """Each name becomes the order of its first appearance."""
    order: dict[str, int] = {}
    plain = _NAME.sub(lambda name: f"<{order.setdefault(name[0], len(order))}>", text)
    return zlib.crc32(plain.encode())


def of_asp(statements: Iterable[str]) -> frozenset[int]:
    """Of statements as clingo prints them, in any order, with their bodies in any order."""
    found = set()
    for statement in statements:
        head, neck, body = statement.removesuffix(".").partition(" :- ")
        if neck or "{" in head:
            literals = sorted(body.split("; "), key=lambda literal: _NAME.sub("_", literal))
            found.add(_numbered(f"{head} :- {'; '.join(literals)}"))
    return frozenset(found)


def of_code(files: Iterable[str]) -> frozenset[int]:
    """Of every run of tokens, in any language."""
    found = set()
    for code in files:
        tokens = re.findall(r"\w+|\S", without_comments(code[:200_000]))
        found |= {_numbered(" ".join(tokens[at : at + _RUN])) for at in range(len(tokens) - _RUN)}
    return frozenset(found)


def alike(own: frozenset[int], others: Mapping[str, frozenset[int]]) -> list[str]:
    if len(own) <= _TOO_SHORT:
        return []
    return [name for name, other in others.items() if len(own & other) >= _ALIKE * len(own | other)]
