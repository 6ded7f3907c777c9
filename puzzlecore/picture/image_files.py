"""The format and size of an image, from the header of its file. SVG needs them to embed it."""

import struct

from puzzlecore.picture.shapes import ImageFile

_OS2_HEADER_LENGTH = 12  # in such a BMP file the sides have two bytes, not four

# A JPEG file is a row of segments. Each begins with 0xFF and a marker, and most have a length.
_JPEG_START = b"\xff\xd8"
_FILL = 0xFF
_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}  # these segments hold the size
_MARKERS_WITHOUT_LENGTH = {0x01, *range(0xD0, 0xD9)}


def parse(path: str, data: bytes) -> ImageFile | None:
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
