"""puzzlelab hint and rate: the verbs that reason as a person does."""

import os
import re
from dataclasses import asdict
from functools import partial

from puzzlecore import wrong_files
from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, NO, Failure, PuzzleError
from puzzlecore.picture import render
from puzzlecore.text import lines
from puzzlelab import loading, recognising
from puzzlelab.commands import shared
from puzzlelab.commands.shared import Table
from puzzlelab.drawing import reading_back
from puzzlelab.hints import hints, rating
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Marks, Puzzle

# puzzlelab hint -----------------------------------------------------------------------------------

_HINT_EXAMPLE = "masyu/masyu02.txt progress.txt --save\nmasyu/masyu02.txt progress.txt -o step.svg"


def _hint_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    add = parser.add_argument
    add("progress", nargs="?", metavar="PROGRESS", help="a partial solution, or hint's last output")
    add("--save", action="store_true", help="write the step into PROGRESS, which may be new")
    add("--all", action="store_true", help="print the whole way to the solution")
    add("-o", "--output", metavar="FILE", help="draw the step too, as FILE.svg or FILE.png")


def _hint(options: Options) -> int:
    """Print the next step or the player's mistake, or else the whole way."""
    _check_files(options)
    puzzle = shared.load(options.puzzle)
    is_new = options.save and _is_missing_or_empty(options.progress)
    marks = puzzle.saved
    remarks: list[str] = []
    if options.progress and not is_new:
        marks, remarks = _load_progress(puzzle, options.progress)
    inputs = [path for path in (options.puzzle, options.progress) if path]
    picture = files.Target(options.output, files.PICTURE, inputs) if options.output else None
    progress = None
    if options.save:
        earlier = files.ResultType("a progress file", partial(_is_progress, puzzle, marks))
        progress = files.Target(options.progress, earlier, [options.puzzle])

    with output.clock("looking for the easiest step"):
        hint = hints.hint(puzzle, marks, output.note)
    if picture:
        picture.write(render.as_file(hint._picture(), picture.path))
    # A mistake or a solved board adds nothing, so the player's file stays as it is.
    if progress and (is_new or hint.verdict in ("step", "search")):
        saved = "".join(f"{remark}\n" for remark in remarks) + str(hint.progress)
        progress.write(saved.encode(errors="surrogateescape"))
    if options.all and hint.verdict in ("step", "search"):
        for piece in hints.whole_way(puzzle, marks):
            output.emit(piece)
    elif options.output != "-":
        output.emit(str(hint))
    return NO if hint.verdict == "mistake" else DONE


def _check_files(options: Options) -> None:
    """Refuse flags that do not go together, and printing into an input."""
    inputs = [path for path in (options.puzzle, options.progress) if path]
    for path in inputs:
        if files.is_standard_output(path):
            raise PuzzleError(
                f"{lines.display_name(path)}: the output goes into this input file, which > "
                "empties before hint starts; use hint PUZZLE PROGRESS --save, without >"
            )
    if options.output:
        if options.all:
            raise PuzzleError("puzzlelab hint: -o draws one step, so it does not go with --all")
        render.require_format(options.output)
    if options.save:
        if options.all:
            raise PuzzleError("puzzlelab hint: --save takes one step, so it does not go with --all")
        if options.progress in (None, "-"):
            raise PuzzleError("puzzlelab hint: --save needs a file: hint PUZZLE PROGRESS --save")
        picture = options.output and os.path.realpath(options.output)
        if picture == os.path.realpath(options.progress):
            raise PuzzleError(f"{options.output}: this is the progress file; name another for -o")


def _is_progress(puzzle: Puzzle, marks: Marks, path: str) -> bool:
    """Tell whether the file that gave these marks is no program, instance or bare puzzle."""
    text = lines.read(path)
    if reading_back.find(text):
        return True
    try:
        recognising.read(text)
        is_puzzle = True
    except PuzzleError:
        is_puzzle = False
    if wrong_files.looks_like_asp(text):  # a list of a solution's facts is progress
        code = re.sub("%.*", "", text.content)
        predicates = set(re.findall(r"(\w+)\(", code))
        return not is_puzzle and len(predicates) == 1 and not re.search(r":[-~]|[{#]", code)
    given = frozenset(puzzle.clues.items() if puzzle.values else ())
    has_players_marks = bool(marks.chosen - given or marks.crossed)
    return has_players_marks or not is_puzzle


def _is_missing_or_empty(path: str) -> bool:
    return not os.path.exists(path) or (os.path.isfile(path) and os.path.getsize(path) == 0)


def _load_progress(puzzle: Puzzle, path: str) -> tuple[Marks, list[str]]:
    """Load the player's marks, and the remarks in their file as lines to stand above a board."""
    text = lines.read(path)
    marks = kind_of(puzzle).formats.read_marks(puzzle, text)
    output.notes(text.name, text.notes)
    return marks, [reading_back.as_remark(remark) for remark in text.remarks_as_typed()]


# puzzlelab rate -----------------------------------------------------------------------------------

_RATE_EXAMPLE = "masyu/masyu02.txt"
_COLUMN_WIDTHS = {"level": 6, "score": 8, "steps": 5, "suppositions": 12, "searches": 8}


def _rate_flags(parser: Parser) -> None:
    shared.add_puzzles(parser)
    shared.add_json(parser)


def _progress(title: str, stage: str) -> None:
    output.progress(f"{title}: {stage}")


def _rate(options: Options) -> int:
    """Print a row for each puzzle. One that fails does not stop the others."""
    arguments = loading.expand(options.puzzles)
    table = Table(arguments, _COLUMN_WIDTHS, options.json)
    worst = DONE
    for number, argument in enumerate(arguments, start=1):
        progress = partial(_progress, f"rating {number} of {len(arguments)}")
        progress("solving")
        try:
            rated = asdict(rating.rate(shared.load(argument), output.note, progress))
        except Failure as failure:
            if options.json:
                unrated = {"level": None, "score": None, "error": str(failure)}
                table.add({"file": argument, **unrated}, ())
            output.note(str(failure))
            worst = max(worst, failure.status)
        else:
            table.add({"file": argument, **rated}, rated.values())
    return worst


VERBS = {
    "hint": shared.Verb(_HINT_EXAMPLE, _hint_flags, _hint),
    "rate": shared.Verb(_RATE_EXAMPLE, _rate_flags, _rate),
}
