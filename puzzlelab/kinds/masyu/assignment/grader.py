"""A Masyu knowledge base's grade: the columns for its rules, its notes, and its files to rerun."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from masyu.board import BLACK, WHITE
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom.grade import LAX, OK, STRICT, Grade, Rerun, Section, Share, TextFile
from puzzlelab.classroom.grader import Grader, Settings, WantedEncoding
from puzzlelab.classroom.grading_asp import NO_BOARD, Report, Reproduction, examine
from puzzlelab.classroom.marks import feedback
from puzzlelab.diagnosis import inspecting
from puzzlelab.drawing import text
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import (
    DUPLICATES,
    EXTRA,
    MISSING,
    OWN,
    TIMED,
    Case,
    CaseResult,
    Fault,
)
from puzzlelab.judge.examination import Counterexample
from puzzlelab.judge.limits import WORKER_ERRORS
from puzzlelab.judge.on_boards import board_of
from puzzlelab.kinds.masyu.assignment import boards, cases
from puzzlelab.kinds.masyu.assignment.cases import MasyuAssignment

_RULES = (1, 2, 3, 4)
_LOOP_RULE = 1
_RULE_OF_COLOUR = {WHITE: 3, BLACK: 4}
_WITHOUT_CIRCLES = "only without circles"  # the heading of a column
_SLOW_SECONDS = 2  # on a timed board; a slower program is told which of its rules are large

_MASYU = MasyuAssignment()
_IN_JSON = {EXTRA: "wrong", MISSING: "missing", DUPLICATES: "repeated"}
_ONLY_THIS_LOOP = Path(__file__).with_name("only_this_loop.lp")
_AS_IN_DECODE = "size(n).  % as the course's decode.py adds\n#show seg/2.\n"
_ANSWER_SETS = 2  # enough to tell none, one and several apart
_EXPECTED = {
    EXTRA: "Yours has an answer set for this loop. A right one prints UNSATISFIABLE.",
    MISSING: "Yours prints UNSATISFIABLE. A right one has one answer set for this loop.",
    DUPLICATES: "Yours has several answer sets for this loop. A right one has exactly one.",
}


def _grade(worker: Worker, files: Sequence[AspFile], settings: Settings) -> Grade:
    assignment = MasyuAssignment(settings.seed, settings.puzzles, settings.limits)
    return _MasyuReport(examine(assignment, worker, files, settings), files).grade()


class _MasyuReport(Report):
    def grade(self) -> Grade:
        grade = super().grade()
        return replace(
            grade,
            rules=_rule_states(self.examination.results),
            notes=(*grade.notes, *self._further_notes(grade)),
            columns={_WITHOUT_CIRCLES: self._only_without_circles()},
        )

    @property
    def _has_tried_all(self) -> bool:
        """Whether each fault of an empty board was sought on all the boards with circles."""
        results = self.examination.results
        return not any(result.trouble for result in results if result.case.role != OWN)

    def _only_without_circles(self) -> str:
        """Answer "yes" or "no", or "" if there is no fault or some boards were left untried."""
        if any(found.case.is_typical for found in self.counterexamples):
            return "no"
        return "yes" if self.counterexamples and self._has_tried_all else ""

    def _further_notes(self, grade: Grade) -> list[str]:
        examination = self.examination
        timed = [result.case for result in examination.results if result.case.role == TIMED]
        if not timed:
            return []
        notes = []
        with suppress(*WORKER_ERRORS):
            notes += examination.ask(cases.notes_on_plain_clingo, self.files, timed[0])
        if not self._has_tried_all and _MASYU.faults_without_circles(examination.results):
            notes.append("one fault showed on no board with circles that it finished in time")
        if grade.stopped or any((run.seconds or 0) > _SLOW_SECONDS for run in grade.runs):
            with suppress(*WORKER_ERRORS):
                arguments = (examination.program, _MASYU, _MASYU.small_board)
                sizes = examination.ask(inspecting.largest_rules, *arguments)
                if sizes.is_large:
                    notes.append(f"some rules ground to far too many instances\n{sizes.words}")
        return notes

    def caveat(self, found: Counterexample) -> str:
        if self._has_tried_all and not found.case.is_typical:
            return " (it shows only on boards without circles)"
        return ""

    def as_json(self, found: Counterexample, section: Section) -> Mapping[str, object]:
        puzzle = board_of(found.case)
        board, *words = section.paragraphs
        assert board.overlay is not None
        return {
            "fault": _IN_JSON[found.fault.kind],
            "rule": found.fault.rule,
            "reason": section.heading,
            "size": f"{puzzle.columns}x{puzzle.rows}",
            "puzzle": str(puzzle),
            "loop": puzzle.format_answer(board.overlay.marks.chosen),
            "drawing": text.board(puzzle, board.overlay) if puzzle.size else NO_BOARD,
            "shrunk": found.is_smallest,
            "only_without_circles": bool(self.caveat(found)),
            "diagnosis": "\n".join(f"{paragraph.words}\n" for paragraph in words),
        }

    def reproduction(self, case: Case, fault: Fault | None) -> Reproduction:
        """Give an instance for plain clingo that allows no loop but the fault's."""
        puzzle = board_of(case)
        facts = puzzle.facts() + _AS_IN_DECODE
        expected = "A right knowledge base has one answer set for each loop."
        if fault is not None:
            facts += f"\n{_ONLY_THIS_LOOP.read_text('utf-8')}"
            for one, other in sorted(_MASYU.notation(puzzle).pairs(fault.witness)):
                facts += f"loop_to_try({one},{other}).\n"
            expected = _EXPECTED[fault.kind]
        instance = TextFile(f"{feedback.COUNTEREXAMPLE}.lp", facts)
        board = TextFile(f"{feedback.COUNTEREXAMPLE}.txt", str(puzzle))
        command = feedback.clingo_command(self.files, instance.name, _ANSWER_SETS)
        files = (board, instance) if puzzle.size else (instance,)
        return Reproduction(files, Rerun((command,), expected))


def _rule_states(results: Sequence[CaseResult]) -> dict[int, str]:
    """Tell for each rule whether it is OK, LAX or STRICT. Leave out those in doubt.

    A wrong loop names the rule that it breaks. A lost loop names none, so it is laid to the rule
    of the only colour on its board, or to rule 1 if the board has no circles.
    """
    states = {}
    suspects = [colour for colour in _RULE_OF_COLOUR if cases.lost_with_only(results, {colour})]
    is_helped = any(_other_colour_helps(results, colour) for colour in suspects)
    if cases.lost_with_only(results, set()) or is_helped:
        # Rule 1 loses loops on any board, and that hides what the other rules do.
        states[_LOOP_RULE] = STRICT
    else:
        # If both colours lose loops, or only mixed boards do, any rule may be the cause.
        others_are_cleared = not cases.lost_loops(results) or len(suspects) == 1
        has_passed_small_boards = any(result.case.role == TIMED for result in results)
        if has_passed_small_boards and others_are_cleared:
            states = dict.fromkeys(_RULES, OK)
        for colour in suspects:
            states[_RULE_OF_COLOUR[colour]] = STRICT
    for result in results:
        for fault in result.judgement.faults:
            if fault.rule:
                states[fault.rule] = LAX
    return states


def _other_colour_helps(results: Sequence[CaseResult], colour: int) -> bool:
    """Tell whether circles of the other colour have brought back a loop lost with this one.

    More circles can only forbid more, so then this colour's rule is not to blame. It happens when
    rule 1 follows the loop from a circle, and knows only one colour to start from.
    """
    mixed = cases.with_other_colour(results, colour)
    for result in results:
        if result.case.puzzle in mixed and not result.trouble:
            return all(fault.kind != MISSING for fault in result.judgement.faults)
    return False


def _shares(grade: Grade) -> list[Share]:
    """Give a share for each rule. A knowledge base that does not start earns none."""
    shares = []
    for rule in _RULES:
        is_known = rule in grade.rules or (grade.verdict == "error" and not grade.runs)
        shares.append(Share(f"rule {rule}", grade.rules.get(rule) == OK if is_known else None))
    return shares


GRADER = Grader(
    expects="knowledge base",
    usual_files=r"masyukb\.lp",
    rules=_RULES,
    encoding=WantedEncoding("seg", 2, stem="masyukb", is_required=True, inputs=("black", "white")),
    grade_encoding=_grade,
    shares=_shares,
    timed_sizes=[f"{side}x{side}" for side in boards.TIMED_SIDES],
    columns=[_WITHOUT_CIRCLES],
)
