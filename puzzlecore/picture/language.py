"""From an ASP program to a picture: the &display atoms that are true in its first answer set."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from typing import NamedTuple

import clingo

from puzzlecore.asp import sources
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import AnswerIsNo, PuzzleError
from puzzlecore.picture import shapes
from puzzlecore.picture.shapes import (
    Circle,
    Image,
    Label,
    Picture,
    Rectangle,
    Shape,
    Stroke,
    Window,
)
from puzzlecore.text.lines import read_bytes

MAX_PIXELS = 10_000  # of a window's side
_MAX_COORDINATE = 100 * MAX_PIXELS
_MAX_TEXT_SIZE = 1000
_MAX_IMAGE_BYTES = 32 * 2**20
_RGB_BITS = 0xFFFFFF
_SECONDS_FOR_A_SECOND_ANSWER = 0.5  # the picture is ready, and should not wait for a hard search

# An element's attributes are the fields of its class.
_ELEMENTS: dict[str, type[Window | Shape]] = {
    "window": Window,
    "line": Stroke,
    "rectangle": Rectangle,
    "circle": Circle,
    "text": Label,
    "image": Image,
}
_FLAGS = ("bold", "italic", "underline")

Value = int | str
Attributes = dict[str, Value | None]


class _Candidate(NamedTuple):
    """An element of a &display atom, which is drawn if all its literals are true."""

    literals: list[int]
    attributes: Attributes


def theory() -> Source:
    """Return the grammar of &display, which must be among a drawing program's sources."""
    return sources.read(os.path.join(os.path.dirname(__file__), "theory.lp"))


def picture_of(
    program: Program, given: Sequence[Source], note: Callable[[str], None], optional: Sequence[str]
) -> Picture:
    """Solve a ground program, and return what its first answer set displays.

    `given` are the user's files, and `optional` names predicates that they need not derive.
    """
    # This search only finds the file to name in messages.
    drawings = [source for source in sources.with_includes(given) if "&display" in source.text]
    where = drawings[0].name if drawings else given[-1].name

    reader = _ElementReader(where)
    elements = reader.read_all(_displayed(program, optional, note))
    undefined = program.undefined_operations()
    if undefined:
        note(f"{where}: {undefined[0]}")
    if reader.skipped:
        note(f"{where}: passed over {', '.join(dict.fromkeys(reader.skipped))}")
    if not elements:
        cause = "expected a file with &display atoms"
        if drawings:
            cause = "no &display atom is true; is the instance missing?"
        raise PuzzleError(f"{where}: nothing to draw: {cause}")

    drawn = [element for element in elements if not isinstance(element, Window)]
    windows = [element for element in elements if isinstance(element, Window)]
    window = windows[0] if windows else _window_around(drawn)
    if not (0 < window.w <= MAX_PIXELS and 0 < window.h <= MAX_PIXELS):
        size = f"{window.w}x{window.h}"
        raise PuzzleError(f"{where}: a {size} window; the limit is 1 to {MAX_PIXELS}")
    return Picture(window, drawn)


def _displayed(
    program: Program, optional: Sequence[str], note: Callable[[str], None]
) -> list[Attributes]:
    """Return the elements that are true in the first answer set, and note if there are more."""
    candidates = _candidates(program)  # now, as clingo forgets them once it solves
    with closing(program.first_two_models(_SECONDS_FOR_A_SECOND_ANSWER)) as models:
        first = next(models, None)
        if first is None:
            cause = f"the program has no answer set to draw{program.suspicion(optional)}"
            raise AnswerIsNo(f"{program.name}: no solution: {cause}")
        true = [each.attributes for each in candidates if all(map(first.is_true, each.literals))]
        if next(models, None) is not None:
            note(f"{program.name}: more than one answer set; this is the first")
    return true


def _candidates(program: Program) -> list[_Candidate]:
    attribute = cache(_attribute)  # most terms recur, and each look at one calls into clingo
    candidates = []
    for atom in program.control.theory_atoms:
        if str(atom.term) != "display":
            continue
        for element in atom.elements:
            literals = list(element.condition)
            if atom.literal:  # a fact has none
                literals.append(atom.literal)
            candidates.append(_Candidate(literals, dict(map(attribute, element.terms))))
    return candidates


class _ElementReader:
    """Turns attributes into shapes, and lists in `skipped` what it does not know."""

    def __init__(self, where: str) -> None:
        self._where = where
        self._images: dict[str, shapes.ImageFile] = {}
        self.skipped: list[str] = []

    def read_all(self, displayed: list[Attributes]) -> list[Window | Shape]:
        """Return the known elements, or refuse the first faulty one and quote it."""
        elements = []
        for attributes in displayed:
            try:
                element = self._element(attributes)
            except PuzzleError as error:
                quoted = ", ".join(
                    key if value is None else f"{key}={value}" for key, value in attributes.items()
                )
                raise PuzzleError(f"{self._where}: in &display{{{quoted}}}: {error}") from None
            if element is not None:
                elements.append(element)
        return elements

    def _element(self, given: Attributes) -> Window | Shape | None:
        name = next((key for key in given if key in _ELEMENTS), None)
        if name is None:
            first_key = next(iter(given), "")
            self.skipped.append(f"the unknown shape {first_key}")
            return None
        shape = _ELEMENTS[name]
        for key in given:
            if key != name and key not in shape._fields:
                self.skipped.append(f"the unknown attribute {key} of {name}")
        for key in shape._fields:
            if given.get(key) is None and key not in shape._field_defaults:
                raise PuzzleError(f"{name} needs a value for {key}")
        fields = {key: self._field(key, given[key]) for key in shape._fields if key in given}
        return shape(**fields)  # type: ignore[arg-type]  # _field gives each key its own type

    def _field(self, key: str, value: Value | None) -> object:
        if key in _FLAGS:
            return value not in (0, "false")
        if value is None:
            raise PuzzleError(f"{key} needs a value")
        if key in ("text", "caption"):
            return "".join(char if char.isprintable() else " " for char in str(value))
        if key in ("color", "bgcolor"):
            return _colour(value)
        if key == "image":
            return self._image(str(value))
        limit = _MAX_TEXT_SIZE if key == "size" else _MAX_COORDINATE
        if not re.fullmatch("-?[0-9]{1,9}", str(value)) or abs(int(value)) > limit:
            raise PuzzleError(f"{key} is {value}; expected a whole number up to {limit}")
        return int(value)

    def _image(self, path: str) -> shapes.ImageFile:
        if path not in self._images:
            image = shapes.image_file(path, read_bytes(path, limit=_MAX_IMAGE_BYTES))
            if image is None:
                raise PuzzleError(f"{path} is no PNG, JPEG, GIF or BMP file")
            self._images[path] = image
        return self._images[path]


def _colour(value: Value) -> str:
    if isinstance(value, int):  # pygame paints an integer as the pixel 0xRRGGBB
        return f"#{value & _RGB_BITS:06x}"
    colour = shapes.color(value)
    if colour is None:
        raise PuzzleError(f'{value} is no colour; expected a name of pygame\'s, or "#rrggbb"')
    return colour


def _window_around(drawn: list[Shape]) -> Window:
    """Make a window for a drawing that names none: the default one, grown to hold every shape."""
    window = Window()
    for shape in drawn:
        right, bottom = _far_corner(shape)
        window = Window(max(window.w, right), max(window.h, bottom))
    return window


def _far_corner(shape: Shape) -> tuple[int, int]:
    """Return an x and a y beyond which the shape paints nothing."""
    if isinstance(shape, Stroke):
        return max(shape.x1, shape.x2) + shape.width, max(shape.y1, shape.y2) + shape.width
    if isinstance(shape, Circle):
        return shape.x + shape.r, shape.y + shape.r
    if isinstance(shape, Label):
        line_height = shape.size * 5 // 4
        return shape.x + shape.size * len(shape.text), shape.y + line_height
    if isinstance(shape, Image):
        return shape.x + shape.image.w, shape.y + shape.image.h
    return shape.x + shape.w, shape.y + shape.h


# The values of the terms in a &display atom. clingo leaves arithmetic there to us.


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b),  # towards zero, as in clingo
    "\\": lambda a, b: a - b * int(a / b),
}
_DIVISIONS = ("/", "\\")


def _attribute(term: clingo.TheoryTerm) -> tuple[str, Value | None]:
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
