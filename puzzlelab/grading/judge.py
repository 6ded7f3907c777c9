"""What a worker does with an ASP submission: it is read and run nowhere else."""

import os
import time
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.loops.segments import Knowledge
from puzzlecore.text import lines
from puzzlelab.debugging import diagnosis
from puzzlelab.debugging.board_trial import BoardTrial
from puzzlelab.debugging.finding import Finding
from puzzlelab.debugging.protocol import Subject
from puzzlelab.grading import boards
from puzzlelab.grading.boards import Case
from puzzlelab.grading.grade import Fault
from puzzlelab.kinds.masyu import debugging
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer, Puzzle

_MOST_WRONG = 120  # loops among which the simplest is sought


class File(NamedTuple):
    name: str  # for messages
    path: str  # absolute
    piped: bytes | None = None  # the content, where that can be read only once

    @staticmethod
    def of(path: str) -> "File":
        if os.path.isfile(path):
            return File(path, os.path.abspath(path))
        return File(path, os.path.abspath("-"), lines.read_bytes(path))


@cache
def source(file: File) -> Source:
    """clingo looks for an #include in the current folder first, so that is the submission's."""
    os.environ.pop("CLINGOPATH", None)
    os.chdir(os.path.dirname(file.path))
    if file.piped is not None:
        return sources.from_text(file.name, lines.decode(file.piped, file.name))
    return sources.read(os.path.join(os.curdir, os.path.basename(file.path)), file.name)


def knows_rectangles(file: File) -> bool:
    return debugging.knows_rectangles([source(file)])


class Compared(NamedTuple):
    faults: list[Fault]  # the simplest of each kind and rule
    seconds: float
    warnings: list[str]


def _ground(file: File, puzzle: Masyu) -> Knowledge:
    given = [source(file), Source("the instance", puzzle.facts())]
    # On a small board the search is no trouble, and clasp's defaults enumerate twice as fast.
    knowledge = Knowledge(given) if puzzle.size > 49 else Knowledge(given, ())
    knowledge.require_segments()
    return knowledge


def compare(file: File, case: Case) -> Compared:
    """The knowledge base's whole set of loops against the true one."""
    (puzzle, true), started = case, time.process_time()
    knowledge = _ground(file, puzzle)
    # One more answer set than there are loops must show a wrong loop or a repeated one.
    found = [boards.as_number(puzzle, loop) for loop in knowledge.loops(len(true) + 1)]
    seconds, faults = time.process_time() - started, []
    if len(found) != len(true) or set(found) != true:
        if twice := [loop for loop, times in Counter(found).items() if times > 1 and loop in true]:
            loop = _simplest(puzzle, twice)[0]
            faults.append(Fault("repeated", None, "one loop has several answer sets", puzzle, loop))
        if len(found) > len(true):
            knowledge.program.project("seg", 2)
            loops = knowledge.loops(len(true) + _MOST_WRONG)
            found = [boards.as_number(puzzle, loop) for loop in loops]
        wrong = {
            fault.rule: fault for fault in _wrong(puzzle, _simplest(puzzle, {*found} - true)[::-1])
        }
        faults += wrong.values()
        if len(found) < len(true) + _MOST_WRONG and (lost := true - set(found)):
            faults.append(_missing(puzzle, _simplest(puzzle, lost)[0]))
    # Where n is 0 or 1, even right programs divide by zero.
    return Compared(faults, seconds, knowledge.warnings() if puzzle.columns > 1 else _saving(file))


def _saving(file: File) -> list[str]:
    """We read a file however it was saved, but clingo itself does not."""
    start = (lines.read_bytes(file.path) if file.piped is None else file.piped)[:4]
    if start.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in start:
        return ["plain clingo refuses this file; save it as UTF-8 without a byte-order mark"]
    return []


def attempt(file: File, puzzle: Masyu) -> Compared:
    """Two answer sets, judged by the rules. The caller must see whether to have none is right."""
    started = time.process_time()
    knowledge = _ground(file, puzzle)
    loops = list(knowledge.loops(2))
    seconds, faults = time.process_time() - started, list(_wrong(puzzle, loops))[:1]
    if not loops:
        faults.append(_missing(puzzle, frozenset()))
    elif not faults and loops[1:] == loops[:1]:
        faults.append(Fault("repeated", None, "one loop has several answer sets", puzzle, loops[0]))
    return Compared(faults, seconds, knowledge.warnings())


def _simplest(puzzle: Masyu, numbers: Sequence[int] | frozenset[int] | set[int]) -> list[Answer]:
    order = sorted(numbers, key=lambda number: (not number, number.bit_count(), number))
    return [boards.as_loop(puzzle, number) for number in order[:_MOST_WRONG]]


def _wrong(puzzle: Masyu, loops: Sequence[Answer]) -> Iterator[Fault]:
    for loop in loops:
        for broken in puzzle.violations(loop)[:1]:
            reason = f"accepts a wrong loop, which breaks {broken}"
            yield Fault("wrong", broken.rule, reason, puzzle, loop, broken.cells)


def _missing(puzzle: Masyu, loop: Answer) -> Fault:
    why = "" if loop or puzzle.clues else ": without circles, the empty loop counts"
    return Fault("missing", None, f"a right loop is missing{why}", puzzle, loop)


def diagnose(file: File, fault: Fault) -> list[Finding]:
    trial = BoardTrial(Subject([source(file)]), fault.puzzle)
    findings = diagnosis.of_text(trial)
    if fault.kind == "missing":
        findings.append(diagnosis.of_rejection(trial, fault.loop))
    elif fault.kind == "repeated":
        findings += diagnosis.of_answers(trial, [fault.loop], and_wrong_ones=False)
    return findings


def largest_rules(file: File) -> str:
    finding, is_large = diagnosis.largest_rules(BoardTrial(Subject([source(file)]), Masyu(10, 10)))
    return finding.words if is_large else ""


def attempt_maze(file: File, maze: Puzzle) -> tuple[list[Answer], float]:
    """The hours of up to two answer sets, and the time for them."""
    started, trial = time.process_time(), BoardTrial(Subject([source(file)]), maze)
    return trial.answers(2), time.process_time() - started


def diagnose_maze(file: File, maze: Puzzle, true: Sequence[Answer]) -> list[Finding]:
    trial = BoardTrial(Subject([source(file)]), maze)
    findings = diagnosis.of_answers(trial, true)
    return diagnosis.of_text(trial) + findings if findings else []
