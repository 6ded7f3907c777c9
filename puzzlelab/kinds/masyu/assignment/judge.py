"""What a worker does with a knowledge base. It is read and run nowhere else."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from puzzlecore.asp.program import GRID_OPTIONS, Program
from puzzlecore.asp.sources import Source
from puzzlecore.masyu.segments import REVERSED, Knowledge
from puzzlelab.classroom.grade import Paragraph
from puzzlelab.diagnosis import diagnosis, nearest
from puzzlelab.diagnosis.board_trial import BoardTrial
from puzzlelab.diagnosis.finding import Finding
from puzzlelab.diagnosis.protocol import Subject
from puzzlelab.judge.asp_file import AspFile, is_saved_for_clingo, source
from puzzlelab.judge.tally import enough, tally
from puzzlelab.kinds.masyu.assignment import boards, debugging, faults
from puzzlelab.kinds.masyu.assignment.boards import Case
from puzzlelab.kinds.masyu.assignment.faults import Fault
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer

_MOST_WRONG = 120  # loops among which the simplest is sought
_SMALL_BOARD = 7 * 7  # points
_ROOMY_SIDE = 6
_BOARD_FOR_COUNTING = Masyu(10, 10)
_BADLY_SAVED = "plain clingo refuses this file; save it as UTF-8 without a byte-order mark"


class Outcome(NamedTuple):
    """How a knowledge base did on one board."""

    faults: list[Fault]  # the simplest of each type
    seconds: float
    warnings: dict[str, str]  # by topic, so that each is told once and not for every board


def knows_rectangles(file: AspFile) -> bool:
    """Tell whether the knowledge base reads board_rows/1."""
    return debugging.knows_rectangles([source(file)])


def compare(file: AspFile, case: Case) -> Outcome:
    """Compare the knowledge base's whole set of loops with the true one."""
    started = time.process_time()
    knowledge = _ground(file, case.puzzle)
    found = _loop_numbers(knowledge, case.puzzle, enough(case.loops))
    seconds = time.process_time() - started

    differences = _differences(knowledge, case, found)
    if case.puzzle.columns > 1:
        return Outcome(differences, seconds, _warnings(knowledge))
    # Where n is 0 or 1, even right programs divide by zero, so only the file itself is looked at.
    warnings = {} if is_saved_for_clingo(file) else {"saving": _BADLY_SAVED}
    return Outcome(differences, seconds, warnings)


def _differences(knowledge: Knowledge, case: Case, found: list[int]) -> list[Fault]:
    """Find the simplest repeated loop, wrong loop for each rule, and missing loop."""
    puzzle = case.puzzle
    seen = tally(case.loops, found)
    if seen.is_right:
        return []

    differences = []
    if seen.repeated:
        differences.append(faults.repeated(puzzle, _simplest_first(puzzle, seen.repeated)[0]))

    limit = len(case.loops) + _MOST_WRONG
    if len(found) > len(case.loops):
        # The search was cut short. Go further, with one answer set for each loop.
        knowledge.program.project("seg", 2)
        found = _loop_numbers(knowledge, puzzle, limit)
        seen = tally(case.loops, found)

    wrong_by_rule = {}
    for loop in reversed(_simplest_first(puzzle, seen.extra)):
        fault = faults.wrong(puzzle, loop)
        if fault:
            wrong_by_rule[fault.rule] = fault  # a simpler loop comes later, and replaces it
    differences += wrong_by_rule.values()

    has_found_all = len(found) < limit
    if seen.unseen and has_found_all:
        differences.append(faults.missing(puzzle, _simplest_first(puzzle, seen.unseen)[0]))
    return differences


def attempt(file: AspFile, puzzle: Masyu) -> Outcome:
    """Judge up to two answer sets by the rules, on a board whose loops are not known.

    To have no answer set is reported as a missing loop. The caller must see whether there is one.
    """
    started = time.process_time()
    knowledge = _ground(file, puzzle)
    loops = list(knowledge.loops(2))
    seconds = time.process_time() - started
    fault = _first_fault(puzzle, loops)
    return Outcome([fault] if fault else [], seconds, _warnings(knowledge))


def _first_fault(puzzle: Masyu, loops: list[Answer]) -> Fault | None:
    if not loops:
        return faults.missing(puzzle, frozenset())
    for loop in loops:
        fault = faults.wrong(puzzle, loop)
        if fault:
            return fault
    if len(set(loops)) < len(loops):
        return faults.repeated(puzzle, loops[0])
    return None


def _ground(file: AspFile, puzzle: Masyu) -> Knowledge:
    given = [source(file), Source("the instance", puzzle.facts())]
    # On a small board the search is no trouble, and clasp's defaults enumerate twice as fast.
    knowledge = Knowledge(given) if puzzle.size > _SMALL_BOARD else Knowledge(given, ())
    knowledge.require_segments()
    return knowledge


def _loop_numbers(knowledge: Knowledge, puzzle: Masyu, limit: int) -> list[int]:
    return [boards.as_number(puzzle, loop) for loop in knowledge.loops(limit)]


def _simplest_first(puzzle: Masyu, numbers: Iterable[int]) -> list[Answer]:
    """Return the shortest of some loops. The empty one goes last, as it shows the least."""
    ordered = sorted(numbers, key=lambda number: (number == 0, number.bit_count(), number))
    return [boards.as_loop(puzzle, number) for number in ordered[:_MOST_WRONG]]


def _warnings(knowledge: Knowledge) -> dict[str, str]:
    warnings = {}
    undefined = knowledge.program.undefined_operations()
    if undefined:
        warnings["undefined operation"] = undefined[0]
    if knowledge.reversed:
        warnings["reversed segment"] = REVERSED.format(knowledge.reversed)
    return warnings


def note_on_plain_clingo(file: AspFile, puzzle: Masyu) -> str:
    """Say what goes wrong without the fact size(n), or return '' if nothing does.

    The course's decode.py adds that fact, and so does grading, but an instance does not hold it.
    The puzzle must have a single loop.
    """
    with_size = _first_two(_ground(file, puzzle).program)
    given = [source(file), Source("the instance", puzzle.facts())]
    without_size = _first_two(Program(given, GRID_OPTIONS).ground())
    if with_size and not without_size:
        found = "no answer set"
    elif len(with_size) == 1 and without_size != with_size:
        found = "other answer sets"
    else:
        return ""
    return (
        f"plain clingo finds {found}: the program reads size/1, which decode.py adds "
        "but an instance does not hold; add the fact size(n)."
    )


def _first_two(program: Program) -> list[set[str]]:
    """Return the seg/2 atoms of up to two answer sets, whether they are shown or not."""
    found = []
    for model in program.models(2):
        found.append({str(atom) for atom in model.symbols(atoms=True) if atom.match("seg", 2)})
    return found


def diagnose(file: AspFile, fault: Fault) -> list[Paragraph]:
    """Look for the lines behind a fault, as `puzzlelab why --program` does."""
    trial = BoardTrial(Subject([source(file)]), fault.puzzle)
    findings = diagnosis.of_text(trial)
    if fault.kind == faults.MISSING:
        findings.append(diagnosis.of_rejection(trial, fault.loop))
    elif fault.kind == faults.REPEATED:
        findings += diagnosis.of_answers(trial, [fault.loop], and_wrong_ones=False)
    else:
        findings.append(Finding(_nearest_constraints(trial, fault)))
    return [Paragraph(finding.words, finding.overlay) for finding in findings]


def _nearest_constraints(trial: BoardTrial, fault: Fault) -> str:
    """Find the constraints nearest to the rule that a wrong loop breaks.

    On a tiny board most constraints have nothing to reject, so the loop is moved to a larger one.
    """
    small = fault.puzzle
    margin = (_ROOMY_SIDE - max(small.columns, small.rows)) // 2
    if margin <= 0:
        return nearest.explain(trial, fault.loop)

    def moved(point: int) -> int:
        row, column = divmod(point, small.columns)
        return (row + margin) * _ROOMY_SIDE + column + margin

    circles = {moved(point): colour for point, colour in small.clues.items()}
    roomy = Masyu(_ROOMY_SIDE, _ROOMY_SIDE).with_clues(circles)
    loop = frozenset((moved(one), moved(other)) for one, other in fault.loop)
    words = nearest.explain(BoardTrial(trial.subject, roomy), loop)
    return f"With this in the middle of a {_ROOMY_SIDE}x{_ROOMY_SIDE} board:\n{words}"


def largest_rules(file: AspFile) -> str:
    """Name the rules that ground to far too much, or return '' if none does."""
    trial = BoardTrial(Subject([source(file)]), _BOARD_FOR_COUNTING)
    finding, is_large = diagnosis.largest_rules(trial)
    return finding.words if is_large else ""
