"""From an ASP program to a picture: the &display atoms that are true in its first answer set."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from puzzlecore import grid
from puzzlecore.asp import sources
from puzzlecore.asp.program import GRID_OPTIONS, Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import AnswerIsNo, PuzzleError
from puzzlecore.loops.segments import INSTANCE, SizeGuard
from puzzlecore.picture import shapes
from puzzlecore.picture.shapes import Circle, Image, Label, Line, Picture, Rectangle, Shape, Window
from puzzlecore.text.lines import read_bytes

if TYPE_CHECKING:
    from clingo import TheoryTerm

MAX_PIXELS = 10_000  # of a window's side

Value = int | str
Reader = Callable[[str], shapes.ImageFile]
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


def _ground(given: Sequence[Source], code: str) -> Program:
    def derives(name: str, arity: int) -> bool:
        from puzzlecore.asp import syntax

        return syntax.derives(given, name, arity)

    theory = sources.read(os.path.join(os.path.dirname(__file__), "theory.lp"))
    program = Program([*given, theory, SizeGuard.source()], GRID_OPTIONS)
    n = program.constant("n")
    if n is not None and n > grid.MAX_SIDE and derives("seg", 2):  # only then is n a board's side
        grid.check_size(n, n, program.find(r"#const\s+n\b"))
    needs_size = n is not None and "size" in code and not derives("size", 1)
    return program.ground(["base", "display", *["course_size"] * needs_size], SizeGuard(program))


def draw(given: Sequence[Source], note: Callable[[str], None] = lambda _line: None) -> Picture:
    every = sources.with_includes(given)
    code = "\n".join(source.text for source in every)
    where = next((source.name for source in every if "&display" in source.text), given[-1].name)
    program = _ground(given, code)
    candidates = _candidates(program)
    elements: list[Window | Shape] = []
    skipped: dict[str, None] = {}
    image = cache(_image)
    for model in program.models(1):
        for literals, terms in candidates:
            if all(map(model.is_true, literals)):
                try:
                    elements += _element(terms, skipped, image)
                except PuzzleError as error:
                    shown = (k if v is None else f"{k}={v}" for k, v in terms.items())
                    raise PuzzleError(
                        f"{where}: in &display{{{', '.join(shown)}}}: {error}"
                    ) from None
        break
    else:
        cause = f"the program has no answer set to draw{program.suspicion(INSTANCE)}"
        raise AnswerIsNo(f"{program.name}: no solution: {cause}")
    for warning in program.undefined_operations()[:1]:
        note(f"{where}: {warning}")
    if skipped:
        note(f"{where}: passed over {', '.join(skipped)}")
    if not elements:
        cause = (
            "no &display atom is true; is the instance missing?"
            if "&display" in code
            else "expected a file with &display atoms"
        )
        raise PuzzleError(f"{where}: nothing to draw: {cause}")
    drawn = [element for element in elements if not isinstance(element, Window)]
    window = next((e for e in elements if isinstance(e, Window)), None) or _window_around(drawn)
    if not 0 < min(window.w, window.h) <= max(window.w, window.h) <= MAX_PIXELS:
        raise PuzzleError(
            f"{where}: a {window.w}x{window.h} window; the limit is 1 to {MAX_PIXELS}"
        )
    return Picture(window, drawn)


def _candidates(program: Program) -> list[tuple[list[int], dict[str, Value | None]]]:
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


def _element(
    given: dict[str, Value | None], skipped: dict[str, None], image: Reader
) -> list[Window | Shape]:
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
            raise PuzzleError(f"{name} needs a value for {key}")
    return [shape(**{key: _field(key, given[key], image) for key in shape._fields if key in given})]


def _field(key: str, value: Value | None, image: Reader) -> object:
    if key in _FLAGS:
        return value not in (0, "false")
    if value is None:
        raise PuzzleError(f"{key} needs a value")
    if key in ("text", "caption"):
        return "".join(char if char.isprintable() else " " for char in str(value))
    if key in ("color", "bgcolor"):
        if isinstance(value, int):  # pygame paints an integer as the pixel 0xRRGGBB
            return f"#{value & 0xFFFFFF:06x}"
        if color := shapes.color(str(value)):
            return color
        raise PuzzleError(f'{value} is no colour; expected a name of pygame\'s, or "#rrggbb"')
    if key == "image":
        return image(str(value))
    limit = 1000 if key == "size" else 100 * MAX_PIXELS
    if not re.fullmatch("-?[0-9]{1,9}", str(value)) or abs(int(value)) > limit:
        raise PuzzleError(f"{key} is {value}; expected a whole number up to {limit}")
    return int(value)


def _image(path: str) -> shapes.ImageFile:
    if image := shapes.image_file(path, read_bytes(path, limit=32 * 2**20)):
        return image
    raise PuzzleError(f"{path} is no PNG, JPEG, GIF or BMP file")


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
