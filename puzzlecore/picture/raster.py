"""Painting shapes with pygame. Only render.py imports this, as pygame may not be installed."""

import io
import math
import os
from functools import cache

import pygame

from puzzlecore.errors import PuzzleError
from puzzlecore.picture.shapes import (
    ASCENT,
    Circle,
    Image,
    Label,
    Picture,
    Rectangle,
    Stroke,
    has_area,
)

# pygame's edges are jagged, so a picture is painted larger and then scaled down.
_LARGEST_SCALE = 4
_MOST_PIXELS = 40_000_000
_WAKE_AFTER = 200  # milliseconds; an open window wakes this often, so that Ctrl-C is seen


def png(picture: Picture) -> bytes:
    """Return the content of a PNG file."""
    stream = io.BytesIO()
    pygame.image.save(_paint(picture), stream, "picture.png")
    return stream.getvalue()


def show(picture: Picture) -> bool:
    """Keep a window open until it is closed or Escape is pressed. False if none can open."""
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("dummy", "offscreen"):
            return False
        surface = _paint(picture)
        pygame.display.set_caption(picture.window.caption)
        screen = pygame.display.set_mode(surface.get_size())
    except pygame.error:
        return False
    while True:
        screen.blit(surface, (0, 0))
        pygame.display.flip()
        event = pygame.event.wait(_WAKE_AFTER)
        is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if is_escape or event.type == pygame.QUIT:
            pygame.quit()
            return True


def _paint(picture: Picture) -> pygame.Surface:
    window = picture.window
    scale = math.isqrt(_MOST_PIXELS // (window.w * window.h))
    scale = max(1, min(_LARGEST_SCALE, scale))
    surface = pygame.Surface((window.w * scale, window.h * scale), depth=32)
    surface.fill(window.bgcolor)
    for shape in filter(has_area, picture.shapes):
        if isinstance(shape, Stroke):
            _paint_line(surface, shape, scale)
        elif isinstance(shape, Rectangle):
            box = (shape.x * scale, shape.y * scale, shape.w * scale, shape.h * scale)
            pygame.draw.rect(surface, shape.color, box, shape.width * scale)
        elif isinstance(shape, Circle):
            centre = (shape.x * scale, shape.y * scale)
            pygame.draw.circle(surface, shape.color, centre, shape.r * scale, shape.width * scale)
        elif isinstance(shape, Label):
            _paint_label(surface, shape, scale)
        else:
            _paint_image(surface, shape, scale)
    return pygame.transform.smoothscale(surface, (window.w, window.h))


def _paint_line(surface: pygame.Surface, line: Stroke, scale: int) -> None:
    x1, y1, x2, y2 = line.ends()
    start = pygame.Vector2(x1, y1) * scale
    end = pygame.Vector2(x2, y2) * scale
    # A polygon includes its last pixels, so it is drawn half a pixel smaller all round.
    along = (end - start).normalize()
    side = along.rotate(90) * (line.width * scale - 1) / 2
    start += along / 2
    end -= along / 2
    pygame.draw.polygon(surface, line.color, [start + side, end + side, end - side, start - side])


def _paint_label(surface: pygame.Surface, label: Label, scale: int) -> None:
    font = _font(label.size * scale, label.bold, label.italic)
    font.set_underline(label.underline)
    baseline = (label.y + round(label.size * ASCENT)) * scale
    letters = font.render(label.text, True, label.color)
    surface.blit(letters, (label.x * scale, baseline - font.get_ascent()))


def _paint_image(surface: pygame.Surface, shape: Image, scale: int) -> None:
    try:
        image = pygame.image.load(io.BytesIO(shape.image.data))
    except pygame.error as error:
        raise PuzzleError(f"{shape.image.path}: cannot read the image: {error}") from None
    larger = pygame.transform.scale(image, (shape.image.w * scale, shape.image.h * scale))
    surface.blit(larger, (shape.x * scale, shape.y * scale))


@cache
def _font(size: int, bold: bool, italic: bool) -> pygame.font.Font:
    pygame.font.init()
    path = os.path.join(os.path.dirname(pygame.__file__), "freesansbold.ttf")
    font = pygame.font.Font(path, size)
    font.set_bold(bold)
    font.set_italic(italic)
    return font
