"""A picture as plain data, in pixels from the top left. Colours are '#rrggbb'."""

import os
import re
import struct
from functools import cache
from typing import NamedTuple

# Text is set as the course's program sets it, in pygame's FreeSans Bold, or in a bold font with its
# measures. The baseline is this far down, in sizes.
FONTS = ("FreeSans", "Helvetica", "Arial", "Liberation Sans")
ASCENT = 0.8

FILLED = 0  # as the width of an outline


class Stroke(NamedTuple):
    x1: int
    y1: int
    x2: int
    y2: int
    color: str = "#000000"
    width: int = 10

    def ends(self) -> tuple[float, float, float, float]:
        """Return x1, y1, x2, y2. A line of odd width is moved half a pixel, to stay sharp."""
        half = 0.5 if self.width % 2 else 0.0
        return self.x1 + half, self.y1 + half, self.x2 + half, self.y2 + half


class Rectangle(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    color: str = "#000000"
    width: int = 2  # grows inward; 0 fills


class Circle(NamedTuple):
    x: int
    y: int
    r: int
    color: str = "#000000"
    width: int = 2


class Label(NamedTuple):
    text: str
    x: int
    y: int
    size: int = 20
    color: str = "#000000"
    bold: bool = False
    italic: bool = False
    underline: bool = False


class ImageFile(NamedTuple):
    path: str
    data: bytes
    format: str
    w: int
    h: int


class Image(NamedTuple):
    image: ImageFile
    x: int
    y: int


class Window(NamedTuple):
    w: int = 200
    h: int = 200
    caption: str = ""
    bgcolor: str = "#ffffff"


Shape = Stroke | Rectangle | Circle | Label | Image


class Picture(NamedTuple):
    window: Window
    shapes: list[Shape]

    def image_paths(self) -> set[str]:
        """Return the files from which the picture's images were read."""
        return {shape.image.path for shape in self.shapes if isinstance(shape, Image)}


def has_area(shape: Shape) -> bool:
    """Tell whether a shape paints anything. As in pygame, a negative size or outline does not."""
    if isinstance(shape, Stroke):
        return shape.width > 0 and (shape.x1, shape.y1) != (shape.x2, shape.y2)
    if isinstance(shape, Rectangle):
        return shape.width >= 0 and min(shape.w, shape.h) > 0
    if isinstance(shape, Circle):
        return shape.width >= 0 and shape.r > 0
    if isinstance(shape, Label):
        return shape.size > 0 and shape.text != ""
    return True


@cache
def _named_colors() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "colors.txt"), encoding="ascii") as table:
        return dict(re.findall(r"(\w+)=(\w+)", table.read()))


def color(name: str) -> str | None:
    """Return '#rrggbb' for a colour as pygame would name it, or None if it is unknown."""
    name = name.lower().replace(" ", "").replace("grey", "gray")
    hexadecimal = re.fullmatch("(?:#|0x)(?P<rgb>[0-9a-f]{6})(?P<opacity>[0-9a-f]{2})?", name)
    digits = hexadecimal["rgb"] if hexadecimal else _named_colors().get(name)
    return f"#{digits}" if digits else None


# The format and size of an image, from the header of its file. SVG needs them to embed it.

_OS2_HEADER_LENGTH = 12  # in such a BMP file the sides have two bytes, not four

# A JPEG file is a row of segments. Each begins with 0xFF and a marker, and most have a length.
_JPEG_START = b"\xff\xd8"
_FILL = 0xFF
_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}  # these segments hold the size
_MARKERS_WITHOUT_LENGTH = {0x01, *range(0xD0, 0xD9)}


def image_file(path: str, data: bytes) -> ImageFile | None:
    """Recognise a PNG, GIF, BMP or JPEG file. Return None for any other."""
    try:
        if data.startswith(b"\x89PNG"):
            width, height = struct.unpack_from(">II", data, offset=16)
            return ImageFile(path, data, "png", width, height)
        if data.startswith(b"GIF8"):
            width, height = struct.unpack_from("<HH", data, offset=6)
            return ImageFile(path, data, "gif", width, height)
        if data.startswith(b"BM"):
            return _bmp(path, data)
        if data.startswith(_JPEG_START):
            return _jpeg(path, data)
    except struct.error:  # the file ends too early
        pass
    return None


def _bmp(path: str, data: bytes) -> ImageFile:
    (header_length,) = struct.unpack_from("<I", data, offset=14)
    layout = "<HH" if header_length == _OS2_HEADER_LENGTH else "<ii"
    width, height = struct.unpack_from(layout, data, offset=18)
    return ImageFile(path, data, "bmp", abs(width), abs(height))  # the sign gives the rows' order


def _jpeg(path: str, data: bytes) -> ImageFile | None:
    at = len(_JPEG_START)
    while True:
        first, marker, length, height, width = struct.unpack_from(">BBHxHH", data, at)
        if first != _FILL:
            return None
        if marker in _FRAME_MARKERS:
            return ImageFile(path, data, "jpeg", width, height)
        if marker == _FILL:  # any number of these may stand before a marker
            at += 1
        elif marker in _MARKERS_WITHOUT_LENGTH:
            at += 2
        else:
            at += 2 + length
