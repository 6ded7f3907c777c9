"""A picture as pixels, for a PNG file or a window, where the optional pygame is installed."""

import os
import sys

from puzzlecore.picture.shapes import Picture

INSTALL = "pip install pygame-ce"
_NO_SCREEN = "there is no screen for a window; run this on a desktop to get one"
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its greeting would be our output


class NoWindow(Exception):
    """Why no window can open, and how to get one."""


def available() -> bool:
    """Tell whether pygame can be loaded."""
    try:
        import pygame  # noqa: F401  (here, as it is optional)
    except ImportError:
        return False
    return True


def png(picture: Picture) -> bytes:
    """Return the content of a PNG file. Ask `available` first."""
    from puzzlecore.picture import painting  # here, as pygame is optional

    return painting.png(picture)


def show(picture: Picture) -> None:
    """Keep a window open until it is closed or Escape is pressed, or raise NoWindow."""
    if not available():
        raise NoWindow(f"for a window: {INSTALL}")
    from puzzlecore.picture import painting  # here, as pygame is optional

    if not _may_have_screen() or not painting.show(picture):
        raise NoWindow(_NO_SCREEN)


def _may_have_screen() -> bool:
    """On Linux without one of these variables, SDL would try drivers that print complaints."""
    if os.name != "posix" or sys.platform == "darwin":
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
