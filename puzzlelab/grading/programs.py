"""Grading a program that solves Hour Mazes: it gets a maze file, and the rules judge its output."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from random import Random

from puzzlecore.files import emit, printable, progress

import hourmaze
from hourmaze import Maze
from puzzlecore import text
from puzzlecore.errors import DONE, NO, BadInput
from puzzlelab import mazes, setting
from puzzlelab.grading import confine
from puzzlelab.grading.confine import Limits
from puzzlelab.kind import Answer, Marks
from puzzlelab.mazes.formats import format_maze
from puzzlelab.sketch import sketch
from puzzlelab.table import Table

_SIZES = ((6, 4), (6, 4), (6, 4), (4, 6), (6, 6), (6, 6), (8, 6), (8, 6))


def _suite(seed: int) -> Iterator[Maze]:
    random = Random(f"grade {seed}")
    for number, (columns, rows) in enumerate(_SIZES):
        blank, answer = mazes.KIND.invent(columns, rows, random)
        # Few clues, so that rule 1 has to decide; one fewer still gives several solutions.
        clues = setting.thin_out(mazes.KIND, blank, answer, 6, random)
        yield blank._replace(clues=dict(list(clues.items())[number % 3 == 2 :]))


def _anchored(command: Sequence[str]) -> list[str]:
    """The command as it must read in another directory."""
    program = shutil.which(command[0]) or shutil.which(os.path.abspath(command[0]))
    if not program:
        raise BadInput(f"{command[0]}: cannot run: no such program, or it is not executable")
    rest = [os.path.abspath(word) if os.path.exists(word) else word for word in command[1:]]
    if "-m" in command[1:2]:  # a module's name is no path, though a folder may share it
        rest[1:2] = command[2:3]
    return [os.path.abspath(program), *rest]


def _find_answer(maze: Maze, output: bytes) -> Answer | None:
    """The last block of rows in the output: programs print all sorts of things around it."""
    try:
        lines = text.decode(re.sub(rb"\x1b\[[0-9;]*m", b"", output), "output").splitlines()
    except BadInput:
        return None
    rows = "".join(f"{''.join(line.split())}\n" for line in lines if line.strip())
    blocks = re.findall(rf"(?m)(?:^[1-9A-Ca-c]{{{maze.columns}}}\n)+", rows)
    fitting = [block.replace("\n", "") for block in blocks if block.count("\n") == maze.rows]
    return frozenset(hourmaze.hours_in(fitting[-1]).items()) if fitting else None


def _judge(maze: Maze, ending: confine.Ending, limits: Limits) -> tuple[str, str, str]:
    """The verdict, its reason, and a board that shows it."""
    if ending.trouble == "timeout":
        return "timeout", f"no answer within {limits.seconds:g} s", ""
    if ending.trouble == "output":
        return "output", f"more than {confine.MAX_OUTPUT >> 20} MB of output", ""
    answer = _find_answer(maze, ending.output)
    if answer is None and ending.status:
        return "crash", ending.last_words(), ""
    if answer is None:
        return "unreadable", f"the output has no {maze.rows} lines of {maze.columns} hours", ""
    if faults := mazes.KIND.violations(maze, answer):
        board = sketch(mazes.KIND, maze, Marks(answer), faults[0].cells)
        return "wrong", str(faults[0]), board
    return "correct", "", ""


def grade(command: Sequence[str], limits: Limits, seed: int, as_json: bool) -> int:
    start = _anchored(command)
    table = Table(["dom1.txt"], {"size": 4, "verdict": 10, "seconds": 7, "reason": 0}, as_json)
    failures = []
    for number, maze in enumerate(_suite(seed), start=1):
        name, content = f"dom{number}.txt", format_maze(maze)
        progress(f"maze {number} of {len(_SIZES)}")
        try:
            ending = confine.run([*start, name], {name: content}, limits)
        except OSError as error:
            raise BadInput(f"{command[0]}: cannot run: {error.strerror}") from None
        verdict, reason, board = _judge(maze, ending, limits)
        size, seconds = f"{maze.columns}x{maze.rows}", round(ending.seconds, 3)
        record = {"file": name, "size": size, "verdict": verdict, "seconds": seconds}
        table.add(
            record | {"reason": reason, "puzzle": content},
            [size, verdict, f"{seconds:7.2f}", reason],
        )
        if verdict != "correct":
            shown = f"\nIts answer:\n{board}" if board else ""
            failures.append(f"\nThe first failure, {name} ({printable(reason)}):\n{content}{shown}")
    if not as_json:
        emit(f"\n{len(_SIZES) - len(failures)} of {len(_SIZES)} correct\n" + "".join(failures[:1]))
    return NO if failures else DONE
