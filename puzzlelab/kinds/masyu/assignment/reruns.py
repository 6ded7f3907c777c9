"""What a student needs to see a failure again with plain clingo: the files, and the command."""

from pathlib import Path

from puzzlelab.classroom import feedback
from puzzlelab.classroom.grade import Rerun, Section, TextFile
from puzzlelab.kinds.masyu.assignment.faults import MISSING, REPEATED, WRONG, Fault
from puzzlelab.puzzle import Puzzle

_BOARD = f"{feedback.COUNTEREXAMPLE}.txt"
_FACTS = f"{feedback.COUNTEREXAMPLE}.lp"
_ONLY_THIS_LOOP = Path(__file__).with_name("only_this_loop.lp")
_AS_IN_DECODE = "size(n).  % as the course's decode.py adds\n#show seg/2.\n"
_ANSWER_SETS = 2  # enough to tell none, one and several apart
_EXPECTED = {
    WRONG: "Yours has an answer set for this loop. A right one prints UNSATISFIABLE.",
    MISSING: "Yours prints UNSATISFIABLE. A right one has one answer set for this loop.",
    REPEATED: "Yours has several answer sets for this loop. A right one has exactly one.",
}


def section_of_fault(fault: Fault, program: str) -> Section:
    """Tell of a fault, with an instance that allows no loop but the fault's."""
    loop = "".join(f"loop_to_try({one},{other}).\n" for one, other in sorted(fault.loop))
    files = _files(fault.puzzle, f"\n{_ONLY_THIS_LOOP.read_text('utf-8')}{loop}")
    return fault.as_section()._replace(files=files, rerun=_rerun(program, _EXPECTED[fault.kind]))


def section_of_trouble(words: str, puzzle: Puzzle, program: str) -> Section:
    """Tell of a board on which the knowledge base failed or did not finish."""
    rerun = _rerun(program, "A right knowledge base has one answer set for each loop.")
    return feedback.section_of(words)._replace(files=_files(puzzle, ""), rerun=rerun)


def _files(puzzle: Puzzle, more_rules: str) -> tuple[TextFile, ...]:
    instance = TextFile(_FACTS, puzzle.facts() + _AS_IN_DECODE + more_rules)
    if puzzle.size == 0:  # its text would be empty
        return (instance,)
    return (TextFile(_BOARD, str(puzzle)), instance)


def _rerun(program: str, expected: str) -> Rerun:
    return Rerun((feedback.clingo_command(program, _FACTS, _ANSWER_SETS),), expected)
