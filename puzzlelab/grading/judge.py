"""The process that compares one knowledge base with the true loops, board by board.

It reads job.json in its directory, and prints one JSON object a line as it goes, so that what it
has found survives a knowledge base that hangs it or eats its memory.
"""

import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlecore.aspsource import Source
from puzzlecore.files import emit

from masyu import board, decode
from masyu.board import Board, Loop
from puzzlecore import command
from puzzlecore.errors import DONE, BadInput, OutOfTime, as_failure
from puzzlelab import loops
from puzzlelab.kind import Marks
from puzzlelab.sketch import sketch

_MOST_LOOPS = 3000  # a board with more is passed over
_MOST_WRONG = 120  # loops among which the simplest is sought


class Fault(NamedTuple):
    kind: str  # 'wrong', 'missing' or 'repeated'
    rule: int | None
    reason: str
    puzzle: Board
    loop: Loop
    places: tuple[int, ...] = ()

    @property
    def type(self) -> tuple[str, int | None, bool]:
        """Faults of one type are told once. Trouble with no circles must not hide the rest."""
        return self.kind, self.rule, self.kind == "missing" and not self.puzzle.clues


class Judge(NamedTuple):
    sources: Sequence[Source]
    time_limit: float

    def loops_of(self, puzzle: Board, limit: int, distinct: bool = False) -> list[Loop]:
        def solve() -> list[Loop]:
            program, _ = decode.ground([*self.sources, Source("instance", board.facts(puzzle))])
            decode.require_segments(program)
            if distinct:
                program.project("seg", 2)
            return list(decode.loops(program, puzzle, limit))

        return command.within(self.time_limit, solve)

    def faults(self, puzzle: Board) -> Iterator[Fault]:
        true = set(loops.KIND.solve(puzzle, _MOST_LOOPS))
        if len(true) == _MOST_LOOPS:
            return
        # One more answer set than there are loops must show a wrong loop or a repeated one.
        found = self.loops_of(puzzle, len(true) + 1)
        if twice := [loop for loop, times in Counter(found).items() if times > 1 and loop in true]:
            yield Fault(
                "repeated", None, "one loop has several answer sets", puzzle, min(twice, key=_size)
            )
        if len(found) > len(true):
            found = self.loops_of(puzzle, len(true) + _MOST_WRONG, distinct=True)
        for loop in sorted(set(found) - true, key=_size):
            broken = board.violations(puzzle, loop)
            reason = f"accepts a wrong loop, which breaks {broken[0]}"
            yield Fault("wrong", broken[0].rule, reason, puzzle, loop, broken[0].cells)
        if len(found) < len(true) + _MOST_WRONG and (lost := true - set(found)):
            loop = min(lost, key=_size)
            reason = "a right loop is missing" + (
                "" if loop else ": without circles, the empty loop counts"
            )
            yield Fault("missing", None, reason, puzzle, loop)

    def shrink(self, fault: Fault) -> Fault:
        """The same type of fault on a board that cannot lose a circle or a row and column."""
        for smaller in _smaller(fault.puzzle):
            for other in self.faults(smaller):
                if other.type == fault.type:
                    return self.shrink(other)
        return fault


def _size(loop: Loop) -> tuple[bool, int, list[tuple[int, int]]]:
    return not loop, len(loop), sorted(loop)


def _smaller(puzzle: Board) -> Iterator[Board]:
    n = puzzle.columns
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)) if n > 4 else ():
        moved = {(p // n - down, p % n - across): colour for p, colour in puzzle.clues.items()}
        inside = {
            r * (n - 1) + c: colour
            for (r, c), colour in moved.items()
            if min(r, c) >= 0 and max(r, c) < n - 1
        }
        yield Board(n - 1, n - 1, inside)
    for point in puzzle.clues if len(puzzle.clues) > 1 else ():
        yield puzzle._replace(clues={p: colour for p, colour in puzzle.clues.items() if p != point})


def _tell(**record: object) -> None:
    emit(json.dumps(record) + "\n")


def _tell_fault(fault: Fault, shrunk: bool) -> None:
    drawing = sketch(loops.KIND, fault.puzzle, Marks(fault.loop), fault.places)
    _tell(
        fault=fault.kind,
        rule=fault.rule,
        reason=fault.reason,
        size=f"{fault.puzzle.columns}x{fault.puzzle.rows}",
        puzzle=board.format_puzzle(fault.puzzle),
        loop=board.format_solution(fault.puzzle, fault.loop),
        drawing=drawing if fault.puzzle.size else "(the board with no points)\n",
        shrunk=shrunk,
    )


def _work() -> int:
    with open("job.json", encoding="utf-8") as stream:
        job = json.load(stream)
    judge = Judge([Source(*source) for source in job["sources"]], job["time_limit"])
    told = set()
    for n, clues in job["boards"]:
        puzzle = Board(n, n, dict(clues))
        try:
            if job["timed"]:
                started = time.perf_counter()
                found = judge.loops_of(puzzle, 2)
                _tell(side=n, seconds=round(time.perf_counter() - started, 3))
                if found == loops.KIND.solve(puzzle, 2):
                    continue
            for fault in judge.faults(puzzle):
                if fault.type not in told:
                    told.add(fault.type)
                    _tell_fault(fault if job["timed"] else judge.shrink(fault), not job["timed"])
        except BadInput as error:
            _tell(trouble="error", reason=str(error))
            break
        except Exception as error:
            trouble = "timeout" if isinstance(error, OutOfTime) else "crash"
            if job["timed"] and isinstance(error, MemoryError):
                trouble = "memory"
            _tell(trouble=trouble, reason=f"{as_failure(error)}, on a {n}x{n} board")
            break
    return DONE


if __name__ == "__main__":
    command.run(_work, quiet=True)
