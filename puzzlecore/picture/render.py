"""Choosing a picture's format by the name of its file."""

import os
from collections.abc import Sequence

from puzzlecore.errors import PuzzleError
from puzzlecore.picture import raster, svg
from puzzlecore.picture.shapes import Picture


def require_format(path: str, known: Sequence[str] = (".svg", ".png")) -> str:
    """Return the suffix of `path`, if that format can be written. Standard output takes SVG."""
    _stem, ending = os.path.splitext(path)
    suffix = ".svg" if path == "-" else ending.lower()
    if suffix not in known:
        raise PuzzleError(
            f"{path}: unknown picture format; expected a name ending in {' or '.join(known)}"
        )
    if suffix == ".png" and not raster.available():
        raise PuzzleError(f"{path}: PNG needs pygame ({raster.INSTALL}); a .svg needs nothing")
    return suffix


def as_file(picture: Picture, path: str) -> bytes:
    """Return the content for a file of this name."""
    if require_format(path) == ".png":
        return raster.png(picture)
    return svg.document(picture).encode()
