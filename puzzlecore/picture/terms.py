"""The values of the terms in a &display atom. clingo leaves arithmetic there to us."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable

from puzzlecore.asp.lazy import clingo

Value = int | str

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b),  # towards zero, as in clingo
    "\\": lambda a, b: a - b * int(a / b),
}
_DIVISIONS = ("/", "\\")


def attribute(term: clingo.TheoryTerm) -> tuple[str, Value | None]:
    """Return the key and the value of `key=value`. A bare word is a key without a value."""
    if term.type.name != "Function" or term.name not in ("=", "=-"):
        return str(term), None
    key, value = term.arguments
    return str(key), _value(value, negate_first=term.name == "=-")


def _value(term: clingo.TheoryTerm, negate_first: bool = False) -> Value:
    """Compute a term's number or text.

    In x=-5+1 clingo reads the minus with the '=', but it belongs to the 5: that is `negate_first`.
    """
    kind = term.type.name
    if kind == "Function" and term.name in _ARITHMETIC and len(term.arguments) == 2:
        left, right = term.arguments
        return _calculate(_value(left, negate_first), term.name, _value(right))

    value: Value
    if kind == "Function" and term.name == "-":
        value = _value(term.arguments[0])
        negate_first = not negate_first
    elif kind == "Number":
        value = term.number
    elif kind in ("List", "Tuple", "Set"):
        value = "".join(str(_value(part)) for part in term.arguments)
    else:
        value = _unquoted(str(term))
    if not negate_first:
        return value
    return -value if isinstance(value, int) else f"-{value}"


def _calculate(left: Value, sign: str, right: Value) -> Value:
    """Apply an operator. What has no result stays text, for the message that refuses it."""
    if isinstance(left, str) or isinstance(right, str) or (right == 0 and sign in _DIVISIONS):
        return f"{left}{sign}{right}"
    return _ARITHMETIC[sign](left, right)


def _unquoted(written: str) -> str:
    """Return the content of a string, and any other term as it is."""
    if not written.startswith('"'):
        return written
    return re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], written[1:-1])
