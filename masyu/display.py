#!/usr/bin/env python3
"""Draw the &display atoms of the first answer set: in a window, or as an SVG or PNG file."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

if not __package__:  # run as a script, perhaps with nothing installed
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))

from puzzlecore import aspsource, command, files
from puzzlecore.errors import DONE, BadInput
from puzzlecore.picture import language, raster, render, svg
from puzzlecore.picture.shapes import Picture

__all__ = ["main"]


def _draw(options: argparse.Namespace) -> Picture:
    seen: set[str] = set()
    sources = [source for path in options.files for source in aspsource.load(path, seen=seen)]
    for name, code in sources:
        if code.strip() and not any(map(str.isalpha, code)):
            raise BadInput(f"{name}:1:1: this is no ASP program; a puzzle needs encoding first")
    picture = language.draw(sources)
    if options.output:
        files.protect_inputs(options.output, [*options.files, *seen, *picture.image_paths()])
        files.write_whole(options.output, render.as_file(picture, options.output))
    return picture


def _save_instead(picture: Picture, drawing: str) -> str:
    """Write an SVG under a free name: here if possible, else among temporary files."""
    stem = "display" if drawing == "-" else os.path.splitext(os.path.basename(drawing))[0]
    data = svg.document(picture).encode()
    try:
        return files.write_new(stem, ".svg", data)
    except BadInput:
        import tempfile

        return files.write_new(os.path.join(tempfile.gettempdir(), stem), ".svg", data)


def _display(options: argparse.Namespace) -> int:
    if options.output:
        render.require_format(options.output)
    picture = command.within(options.time_limit, lambda: _draw(options))
    if not options.output:
        try:
            raster.show(picture)  # on the main thread, where macOS wants its windows
        except raster.NoWindow as reason:
            files.note(
                f"wrote the picture to {_save_instead(picture, options.files[-1])} ({reason})"
            )
    return DONE


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and end the process with its status."""
    example = "python3 display.py masyuKB.lp masyu02.lp drawmasyu.lp"
    parser = command.Parser(prog="display.py", description=__doc__, example=example)
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="ASP files, one with a '#program display.' part; - is standard input",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write FILE.svg or FILE.png, and open no window"
    )
    parser.add_time_limit()
    options = parser.parse_intermixed_args(arguments)
    command.run(lambda: _display(options))


if __name__ == "__main__":
    main()
