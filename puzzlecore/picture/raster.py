"""A picture as pixels, with pygame: for a PNG file or a window."""

from __future__ import annotations

import io
import math
import os
import sys
from functools import cache
from typing import TYPE_CHECKING

from puzzlecore.errors import PuzzleError
from puzzlecore.picture.shapes import (
    ASCENT,
    Circle,
    Label,
    Line,
    Picture,
    Rectangle,
    Shape,
    has_area,
)

if TYPE_CHECKING:
    import pygame

INSTALL = "pip install pygame-ce"
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its greeting would be our output


class NoWindow(Exception):
    """Why no window can open, and how to get one."""


def available() -> bool:
    try:
        import pygame  # noqa: F401
    except ImportError:
        return False
    return True


def png(picture: Picture) -> bytes:
    import pygame

    stream = io.BytesIO()
    pygame.image.save(_paint(picture), stream, "picture.png")
    return stream.getvalue()


def show(picture: Picture) -> None:
    """Keep a window open until it is closed or Escape is pressed."""
    if not available():
        raise NoWindow(f"for a window: {INSTALL}")
    import pygame

    no_screen = NoWindow("there is no screen for a window; run this on a desktop to get one")
    if os.name == "posix" and sys.platform != "darwin":
        # Without these SDL would try drivers that complain on standard error.
        if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
            raise no_screen
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("dummy", "offscreen"):
            raise no_screen
        surface = _paint(picture)
        pygame.display.set_caption(picture.window.caption)
        screen = pygame.display.set_mode(surface.get_size())
    except pygame.error:
        raise no_screen from None
    while True:
        screen.blit(surface, (0, 0))
        pygame.display.flip()
        event = pygame.event.wait(200)  # wakes now and then, so that Ctrl-C is seen
        if event.type == pygame.QUIT or (
            event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        ):
            return pygame.quit()


def _paint(picture: Picture) -> pygame.Surface:
    """pygame's edges are jagged, so paint larger and scale down."""
    import pygame

    w, h, _, background = picture.window
    scale = max(1, min(4, math.isqrt(40_000_000 // (w * h))))
    surface = pygame.Surface((w * scale, h * scale), depth=32)
    surface.fill(background)
    for shape in filter(has_area, picture.shapes):
        _paint_shape(surface, shape, scale)
    return pygame.transform.smoothscale(surface, (w, h))


def _paint_shape(surface: pygame.Surface, shape: Shape, scale: int) -> None:
    import pygame

    if isinstance(shape, Line):
        ends = [value * scale for value in shape.ends()]
        start, end = pygame.Vector2(ends[:2]), pygame.Vector2(ends[2:])
        # A polygon includes its last pixels, so it is drawn half a pixel smaller all round.
        along = (end - start).normalize()
        side = along.rotate(90) * (shape.width * scale - 1) / 2
        start, end = start + along / 2, end - along / 2
        pygame.draw.polygon(
            surface, shape.color, [start + side, end + side, end - side, start - side]
        )
    elif isinstance(shape, Rectangle):
        box = [value * scale for value in shape[:4]]
        pygame.draw.rect(surface, shape.color, box, shape.width * scale)
    elif isinstance(shape, Circle):
        centre = shape.x * scale, shape.y * scale
        pygame.draw.circle(surface, shape.color, centre, shape.r * scale, shape.width * scale)
    elif isinstance(shape, Label):
        font = _font(shape.size * scale, shape.bold, shape.italic)
        font.set_underline(shape.underline)
        top = (shape.y + round(shape.size * ASCENT)) * scale - font.get_ascent()
        surface.blit(font.render(shape.text, True, shape.color), (shape.x * scale, top))
    else:
        try:
            image = pygame.image.load(io.BytesIO(shape.image.data))
        except pygame.error as error:
            raise PuzzleError(f"{shape.image.path}: cannot read the image: {error}") from None
        larger = pygame.transform.scale(image, (shape.image.w * scale, shape.image.h * scale))
        surface.blit(larger, (shape.x * scale, shape.y * scale))


@cache
def _font(size: int, bold: bool, italic: bool) -> pygame.font.Font:
    import pygame

    pygame.font.init()
    font = pygame.font.Font(
        os.path.join(os.path.dirname(pygame.__file__), "freesansbold.ttf"), size
    )
    font.set_bold(bold)
    font.set_italic(italic)
    return font
