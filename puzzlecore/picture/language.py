"""From an ASP program to a picture: the &display atoms that are true in its first answer set."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from puzzlecore import asp, aspsource
from puzzlecore.aspsource import Source
from puzzlecore.errors import AnswerIsNo, BadInput
from puzzlecore.files import note
from puzzlecore.picture import shapes
from puzzlecore.picture.shapes import Circle, Image, Label, Line, Picture, Rectangle, Shape, Window
from puzzlecore.text import read_bytes

if TYPE_CHECKING:
    from clingo import TheoryTerm

MAX_PIXELS = 10_000  # of a window's side

Value = int | str
_ELEMENTS: dict[str, Any] = {
    "window": Window,
    "line": Line,
    "rectangle": Rectangle,
    "circle": Circle,
    "text": Label,
    "image": Image,
}
_FLAGS = ("bold", "italic", "underline")
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b),  # towards zero, as in clingo
    "\\": lambda a, b: a - b * int(a / b),
}


def draw(sources: Sequence[Source]) -> Picture:
    theory = aspsource.load(os.path.join(os.path.dirname(__file__), "theory.lp"))
    program = asp.Program([*sources, *theory], asp.GRID_OPTIONS)
    code = "\n".join(source.text for source in sources)
    has_n = program.board_size() is not None  # this also refuses a huge n before grounding
    defines_size = re.search(r"(\A|\.)\s*size\(", code)
    parts = ["base", "display", *["course_size"] * (has_n and not defines_size)]
    where = next((name for name, text in sources if "&display" in text), sources[-1].name)
    candidates = _candidates(program.ground(parts))
    elements: list[Window | Shape] = []
    skipped: dict[str, None] = {}
    for model in program.models(1):
        for literals, given in candidates:
            if all(map(model.is_true, literals)):
                try:
                    elements += _element(given, skipped)
                except BadInput as error:
                    terms = (k if v is None else f"{k}={v}" for k, v in given.items())
                    raise BadInput(f"{where}: in &display{{{', '.join(terms)}}}: {error}") from None
        break
    else:
        cause = f"the program has no answer set to draw{program.suspicion()}"
        raise AnswerIsNo(f"{program.name}: no solution: {cause}")
    if skipped:
        note(f"{where}: passed over {', '.join(skipped)}")
    if not elements:
        cause = (
            "no &display atom is true; is the instance missing?"
            if "&display" in code
            else "expected a file with &display atoms"
        )
        raise BadInput(f"{where}: nothing to draw: {cause}")
    drawn = [element for element in elements if not isinstance(element, Window)]
    window = next((e for e in elements if isinstance(e, Window)), None) or _window_around(drawn)
    if not 0 < min(window.w, window.h) <= max(window.w, window.h) <= MAX_PIXELS:
        raise BadInput(f"{where}: a {window.w}x{window.h} window; the limit is 1 to {MAX_PIXELS}")
    return Picture(window, drawn)


def _candidates(program: asp.Program) -> list[tuple[list[int], dict[str, Value | None]]]:
    """Each element, after the literals that make it true. clingo forgets them once it solves."""
    attribute = cache(_attribute)  # most terms recur, and each look at one is a call into clingo
    return [
        ([*filter(None, [atom.literal]), *element.condition], dict(map(attribute, element.terms)))
        for atom in program.control.theory_atoms
        if str(atom.term) == "display"
        for element in atom.elements
    ]


def _attribute(term: TheoryTerm) -> tuple[str, Value | None]:
    if term.type.name != "Function" or term.name not in ("=", "=-"):
        return str(term), None
    key, value = term.arguments
    return str(key), _value(value, negate_first=term.name == "=-")


def _value(term: TheoryTerm, negate_first: bool = False) -> Value:
    """A term's number or text. In x=-5+1 the minus went with the '=', but belongs to the 5."""
    kind = term.type.name
    value: Value
    if kind == "Function" and term.name in _ARITHMETIC and len(term.arguments) == 2:
        left, right = _value(term.arguments[0], negate_first), _value(term.arguments[1])
        if isinstance(left, str) or isinstance(right, str) or (right == 0 and term.name in "/\\"):
            return f"{left}{term.name}{right}"
        return _ARITHMETIC[term.name](left, right)
    if kind == "Function" and term.name == "-":
        value, negate_first = _value(term.arguments[0]), not negate_first
    elif kind == "Number":
        value = term.number
    elif kind in ("List", "Tuple", "Set"):
        value = "".join(str(_value(part)) for part in term.arguments)
    elif (value := str(term)).startswith('"'):
        value = re.sub(r"\\(.)", lambda escape: escape[1].replace("n", "\n"), value[1:-1])
    if negate_first:
        return -value if isinstance(value, int) else f"-{value}"
    return value


def _element(given: dict[str, Value | None], skipped: dict[str, None]) -> list[Window | Shape]:
    name = next((key for key in given if key in _ELEMENTS), None)
    if name is None:
        skipped[f"the unknown shape {next(iter(given), '')}"] = None
        return []
    shape = _ELEMENTS[name]
    for key in given:
        if key != name and key not in shape._fields:
            skipped[f"the unknown attribute {key} of {name}"] = None
    for key in shape._fields:
        if given.get(key) is None and key not in shape._field_defaults:
            raise BadInput(f"{name} needs a value for {key}")
    return [shape(**{key: _field(key, given[key]) for key in shape._fields if key in given})]


def _field(key: str, value: Value | None) -> object:
    if key in _FLAGS:
        return value not in (0, "false")
    if value is None:
        raise BadInput(f"{key} needs a value")
    if key in ("text", "caption"):
        return "".join(char if char.isprintable() else " " for char in str(value))
    if key in ("color", "bgcolor"):
        if color := shapes.color(str(value)):
            return color
        raise BadInput(f'{value} is no colour; expected a name of pygame\'s, or "#rrggbb"')
    if key == "image":
        return _image(str(value))
    limit = 1000 if key == "size" else 100 * MAX_PIXELS
    if not re.fullmatch("-?[0-9]{1,9}", str(value)) or abs(int(value)) > limit:
        raise BadInput(f"{key} is {value}; expected a whole number up to {limit}")
    return int(value)


@cache
def _image(path: str) -> shapes.ImageFile:
    if image := shapes.image_file(path, read_bytes(path, limit=32 * 2**20)):
        return image
    raise BadInput(f"{path} is no PNG, JPEG, GIF or BMP file")


def _window_around(drawn: list[Shape]) -> Window:
    """For a drawing that names no window: the default one, grown to hold every shape."""
    corners = [Window()[:2]]
    for shape in drawn:
        if isinstance(shape, Line):
            corner = max(shape.x1, shape.x2) + shape.width, max(shape.y1, shape.y2) + shape.width
        elif isinstance(shape, Circle):
            corner = shape.x + shape.r, shape.y + shape.r
        elif isinstance(shape, Label):
            corner = shape.x + shape.size * len(shape.text), shape.y + shape.size * 5 // 4
        else:
            box = shape.image if isinstance(shape, Image) else shape
            corner = shape.x + box.w, shape.y + box.h
        corners.append(corner)
    return Window(max(x for x, _ in corners), max(y for _, y in corners))
