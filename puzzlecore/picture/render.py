"""Where a picture goes: into an SVG file or, with the optional pygame, a PNG file or a window."""

import os
import sys
from collections.abc import Sequence
from types import ModuleType

from puzzlecore.errors import PuzzleError
from puzzlecore.picture import svg
from puzzlecore.picture.shapes import Picture

_INSTALL = "pip install pygame-ce"
_NO_SCREEN = "there is no screen for a window; run this on a desktop to get one"
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its greeting would be our output


class NoWindow(Exception):
    """Why no window can open, and how to get one."""


def _raster() -> ModuleType | None:
    """Return the module that paints with pygame, or None if pygame cannot be loaded."""
    try:
        from puzzlecore.picture import raster  # here, as pygame is optional
    except ImportError:
        return None
    return raster


def show(picture: Picture) -> None:
    """Keep a window open until it is closed or Escape is pressed, or raise NoWindow."""
    raster = _raster()
    if raster is None:
        raise NoWindow(f"for a window: {_INSTALL}")
    if not _may_have_screen() or not raster.show(picture):
        raise NoWindow(_NO_SCREEN)


def _may_have_screen() -> bool:
    """On Linux without one of these variables, SDL would try drivers that print complaints."""
    if os.name != "posix" or sys.platform == "darwin":
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))


def require_format(path: str, known: Sequence[str] = (".svg", ".png")) -> str:
    """Return the suffix of `path`, if that format can be written. Standard output takes SVG."""
    _stem, ending = os.path.splitext(path)
    suffix = ".svg" if path == "-" else ending.lower()
    if suffix not in known:
        raise PuzzleError(
            f"{path}: unknown picture format; expected a name ending in {' or '.join(known)}"
        )
    if suffix == ".png" and _raster() is None:
        raise PuzzleError(f"{path}: PNG needs pygame ({_INSTALL}); a .svg needs nothing")
    return suffix


def as_file(picture: Picture, path: str) -> bytes:
    """Return the content for a file of this name."""
    if require_format(path) == ".png" and (raster := _raster()):
        png: bytes = raster.png(picture)
        return png
    return svg.document(picture).encode()
