"""puzzlelab draw."""

import argparse
import os

from puzzlecore import files
from puzzlecore.errors import DONE, AnswerIsNo, BadInput
from puzzlecore.picture import language, render
from puzzlecore.picture.shapes import Picture
from puzzlelab import difficulty, inputs, sheet
from puzzlelab.inputs import Loaded
from puzzlelab.kind import Answer


def run(options: argparse.Namespace) -> int:
    suffix = render.require_format(options.output, (".svg", ".png", ".html"))
    arguments = inputs.expand(options.puzzles)
    files.protect_inputs(options.output, arguments)
    if suffix != ".html" and len(arguments) > 1:
        raise BadInput(f"{options.output}: a picture holds one puzzle; for several, write a .html")
    puzzles = [inputs.load(argument) for argument in arguments]
    if suffix == ".html":
        entries: list[sheet.Entry] = []
        for loaded in puzzles:
            files.progress(f"drawing {len(entries) + 1} of {len(puzzles)}")
            entries.append(_entry(loaded))
        data = sheet.page(entries).encode()
    else:
        answer = _answers(puzzles[0])[0] if options.solved else frozenset()
        data = render.as_file(_picture(puzzles[0], answer), options.output)
    files.write_whole(options.output, data)
    return DONE


def _answers(loaded: Loaded) -> list[Answer]:
    answers = loaded.kind.solve(loaded.puzzle, 2)
    if not answers:
        raise AnswerIsNo(f"{loaded.name}: no solution to draw (`puzzlelab why` explains)")
    if len(answers) > 1:
        files.note(f"{loaded.name}: more than one solution; one of them is drawn")
    return answers


def _picture(loaded: Loaded, answer: Answer) -> Picture:
    return language.draw(loaded.kind.drawing(loaded.puzzle, answer))


def _entry(loaded: Loaded) -> sheet.Entry:
    name, kind, puzzle, _ = loaded
    answers = _answers(loaded)
    level = "several solutions"
    if len(answers) == 1:
        level = difficulty.rate(kind, puzzle, answers[0]).level
    title = os.path.splitext(os.path.basename(name))[0] if os.path.exists(name) else kind.title
    pictures = _picture(loaded, frozenset()), _picture(loaded, answers[0])
    return sheet.Entry(kind, files.printable(title), level, puzzle.columns, puzzle.rows, *pictures)
