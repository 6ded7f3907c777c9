"""Pointing out submissions that are nearly the same once comments and names are set aside.

A program is cut into pieces, and each piece is hashed. Its fingerprint is the set of those hashes.
"""

import re
import zlib
from collections.abc import Collection, Iterable, Sequence

_ALIKE = 0.85  # the share of two fingerprints that is common to both
_TOO_SHORT = 5  # a program of so few pieces says nothing
_RUN = 10  # tokens
_MOST_CHARACTERS = 200_000  # read of each file
_COMMENT = re.compile(
    r"(?m)/\*[^*]{0,2000}(?:\*(?!/)[^*]{0,2000}){0,200}\*/|(?:^|\s)(?:#(?!count)|//).*"
)
_NAME = re.compile(r"(?<![#\w])(?!not\b)_*[A-Za-z][\w']*")


def without_comments(code: str) -> str:
    """Remove comments in the styles of C and of Python."""
    return _COMMENT.sub("", code)


def _hash_without_names(text: str) -> int:
    """Hash a piece, with each name replaced by the order of its first appearance."""
    order: dict[str, int] = {}
    plain = _NAME.sub(lambda name: f"<{order.setdefault(name[0], len(order))}>", text)
    return zlib.crc32(plain.encode())


def of_asp(statements: Iterable[str]) -> frozenset[int]:
    """Fingerprint rules as clingo prints them, whatever their order and that of their bodies."""
    found = set()
    for statement in statements:
        head, neck, body = statement.removesuffix(".").partition(" :- ")
        is_fact_or_directive = not neck and "{" not in head
        if not is_fact_or_directive:
            literals = sorted(body.split("; "), key=lambda literal: _NAME.sub("_", literal))
            found.add(_hash_without_names(f"{head} :- {'; '.join(literals)}"))
    return frozenset(found)


def of_code(files: Iterable[str]) -> frozenset[int]:
    """Fingerprint code in any language, by every run of consecutive tokens."""
    found = set()
    for code in files:
        tokens = re.findall(r"\w+|\S", without_comments(code[:_MOST_CHARACTERS]))
        for start in range(len(tokens) - _RUN):
            found.add(_hash_without_names(" ".join(tokens[start : start + _RUN])))
    return frozenset(found)


def are_alike(one: frozenset[int], other: Collection[int]) -> bool:
    """Tell whether two fingerprints are nearly the same."""
    shorter, longer = sorted([len(one), len(other)])
    if longer <= _TOO_SHORT or shorter < _ALIKE * longer:
        return False
    common = len(one.intersection(other))
    return common >= _ALIKE * (shorter + longer - common)


def groups(names: Sequence[str], contents: Sequence[object]) -> list[str]:
    """Return the group of each submission that is named 'Group-Name', or '' if it has none.

    Either part may hold hyphens. So the group is the longest beginning that several names have,
    provided that all of those came with the very same contents.
    """
    found = []
    for name, own in zip(names, contents, strict=True):
        group, _, _ = name.rpartition("-")
        while group:
            members = [n for n, other in enumerate(names) if other.startswith(f"{group}-")]
            if len(members) > 1 and all(contents[member] == own for member in members):
                break
            group, _, _ = group.rpartition("-")
        found.append(group)
    return found
