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


class Line(NamedTuple):
    x1: int
    y1: int
    x2: int
    y2: int
    color: str = "#000000"
    width: int = 10

    def ends(self) -> tuple[float, float, float, float]:
        """A line of odd width runs through the middles of pixels, so that it stays sharp."""
        half = self.width % 2 / 2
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


Shape = Line | Rectangle | Circle | Label | Image


class Picture(NamedTuple):
    window: Window
    shapes: list[Shape]

    def image_paths(self) -> set[str]:
        return {shape.image.path for shape in self.shapes if isinstance(shape, Image)}


def has_area(shape: Shape) -> bool:
    """As in pygame, a shape with a negative size or outline paints nothing."""
    if isinstance(shape, Line):
        return shape.width > 0 and (shape.x1, shape.y1) != (shape.x2, shape.y2)
    if isinstance(shape, Rectangle):
        return shape.width >= 0 and min(shape.w, shape.h) > 0
    if isinstance(shape, Circle):
        return shape.width >= 0 and shape.r > 0
    return isinstance(shape, Image) or (shape.size > 0 and shape.text != "")


@cache
def _named_colors() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "colors.txt"), encoding="ascii") as table:
        return dict(re.findall(r"(\w+)=(\w+)", table.read()))


def color(name: str) -> str | None:
    """'#rrggbb' for a colour as pygame would name it."""
    name = name.lower().replace(" ", "").replace("grey", "gray")
    match = re.fullmatch("(?:#|0x)([0-9a-f]{6})(?:[0-9a-f]{2})?", name)
    digits = match[1] if match else _named_colors().get(name)
    return digits and f"#{digits}"


def image_file(path: str, data: bytes) -> ImageFile | None:
    """The format and size of a PNG, GIF, BMP or JPEG file, from its header."""
    try:
        if data.startswith(b"\x89PNG"):
            return ImageFile(path, data, "png", *struct.unpack_from(">II", data, 16))
        if data.startswith(b"GIF8"):
            return ImageFile(path, data, "gif", *struct.unpack_from("<HH", data, 6))
        if data.startswith(b"BM"):
            sides = "<HH" if struct.unpack_from("<I", data, 14) == (12,) else "<ii"  # 12: OS/2's
            return ImageFile(path, data, "bmp", *map(abs, struct.unpack_from(sides, data, 18)))
        at = 2
        while data.startswith(b"\xff\xd8"):
            marker, length, height, width = struct.unpack_from(">xBHxHH", data, at)
            if data[at] != 0xFF:
                break
            if 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC):  # the start of a frame
                return ImageFile(path, data, "jpeg", width, height)
            if marker == 0xFF:  # a fill byte, which may stand before any marker
                at += 1
            else:
                at += 2 if marker == 0x01 or 0xD0 <= marker <= 0xD8 else 2 + length
    except struct.error:
        pass
    return None
