#!/usr/bin/env python3
"""Draw the &display atoms of the first answer set: in a window, or as an SVG or PNG file."""

import sys

if not __package__:  # run as a script: in a folder of any name, perhaps with nothing installed
    try:
        import script_start  # type: ignore[import-not-found]  # noqa: F401
    except ImportError as error:
        print(f"{sys.argv[0]}: {error.name} is missing; copy the whole folder", file=sys.stderr)
        sys.exit(3)

import os
import tempfile
from collections.abc import Sequence
from typing import NoReturn

from masyu import board
from puzzlecore.asp import slips, sources
from puzzlecore.command import arguments as command
from puzzlecore.command import files, output, signals
from puzzlecore.errors import DONE, OutputFailed
from puzzlecore.masyu import drawings, segments
from puzzlecore.picture import render, svg
from puzzlecore.picture.shapes import Picture

__all__ = ["main"]


def _draw(options: command.Options) -> Picture:
    """Solve the programs and return their picture. With -o, also write it."""
    given = [segments.read_or_encode(path, board.encode, output.notes) for path in options.files]
    slips.require_small_instances(given)
    if not options.output:
        return drawings.draw(given, output.note)
    included = [source.path for source in sources.with_includes(given) if source.path]
    target = files.Target(options.output, files.PICTURE, [*options.files, *included])
    picture = drawings.draw(given, output.note)
    target.protect(picture.image_paths())
    target.write(render.as_file(picture, options.output))
    return picture


def _save_instead(picture: Picture, drawing: str) -> str:
    """Write an SVG under a free name: here if possible, else among temporary files."""
    stem = "display" if drawing == "-" else os.path.splitext(os.path.basename(drawing))[0]
    data = svg.document(picture).encode()
    try:
        return files.write_new(stem, ".svg", data)
    except OutputFailed:
        return files.write_new(os.path.join(tempfile.gettempdir(), stem), ".svg", data)


def _display(options: command.Options) -> int:
    """Write the picture, or show it; where no window can open, save it instead."""
    if options.output:
        render.require_format(options.output)
    picture = command.limited(_draw, options)  # the time limit does not close the window
    if not options.output:
        try:
            render.show(picture)
        except render.NoWindow as reason:
            path = _save_instead(picture, options.files[-1])
            output.note(f"wrote the picture to {path} ({reason})")
    return DONE


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    example = "python3 display.py masyuKB.lp masyu02.lp drawmasyu.lp"
    parser = command.Parser(prog="display.py", description=__doc__, example=example)
    parser.add_argument(
        "files",
        nargs="+",
        action=command.Files,
        metavar="FILE",
        help="ASP files, one with a '#program display.' part, or a puzzle's .txt for the instance",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write FILE.svg or FILE.png, and open no window"
    )
    parser.add_time_limit()
    command.exit_with(lambda: _display(parser.parse(arguments)))


if __name__ == "__main__":
    signals.run(main)
