"""The grade of an ASP encoding of Hour Maze over the predicates of hourmaze.lp."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from puzzlecore.asp import syntax
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom.grade import LAX, OK, Grade, TextFile
from puzzlelab.classroom.grader import Settings
from puzzlelab.classroom.grading_asp import Report, Reproduction, examine
from puzzlelab.classroom.marks import feedback
from puzzlelab.diagnosis import misnaming
from puzzlelab.judge.asp_file import AspFile, source
from puzzlelab.judge.assignment import MISSING, Case, CaseResult, Fault
from puzzlelab.judge.examination import Counterexample
from puzzlelab.kinds.hourmaze.assignment.answers import RULES
from puzzlelab.kinds.hourmaze.assignment.cases import MazeAssignment


def reads_our_facts(files: Sequence[AspFile]) -> bool:
    """Tell whether an encoding takes and gives the predicates of hourmaze.lp. Runs in a worker."""
    program = [source(file) for file in files]
    reads_size = syntax.reads(program, "rows", 1) and syntax.reads(program, "columns", 1)
    reads_walls = syntax.reads(program, "wall_right", 2) or syntax.reads(program, "wall_below", 2)
    return reads_size and reads_walls and syntax.derives(program, "hour", 3)


def grade_encoding(worker: Worker, files: Sequence[AspFile], settings: Settings) -> Grade:
    """Judge an encoding on the built-in mazes and on the teacher's."""
    assignment = MazeAssignment(settings.seed, settings.puzzles, settings.limits)
    return _MazeReport(examine(assignment, worker, files, settings), files).grade()


class _MazeReport(Report):
    """An encoding may be one half of a delivery, so its grade is worded like a program's."""

    def grade(self) -> Grade:
        grade = replace(super().grade(), rules=_rule_states(self.examination.results))
        if not grade.faults:
            return grade
        misnamed = misnaming.explain(self.examination, self.counterexamples[0])
        if misnamed:
            return replace(grade, verdict="wrong", reason=misnamed, faults=(), rules={})
        return replace(grade, verdict="wrong", reason=grade.faults[0].reason, faults=())

    def heading(self, found: Counterexample) -> str:
        return f"{found.case.name}: {super().heading(found)}"

    def reproduction(self, case: Case, fault: Fault | None) -> Reproduction:
        maze = TextFile(f"{PurePath(case.name).stem}.txt", str(case.puzzle))
        facts = super().reproduction(case._replace(name=f"{feedback.COUNTEREXAMPLE}.lp"), fault)
        return facts._replace(files=(maze, *facts.files))


def _rule_states(results: Sequence[CaseResult]) -> dict[int, str]:
    """Tell for each rule whether an answer broke it. Leave out those in doubt.

    A lost solution may be any rule's fault, and without any answer nothing is known.
    """
    faults = [fault for result in results for fault in result.judgement.faults]
    has_answered = any(not result.trouble for result in results)
    states = {}
    if has_answered and all(fault.kind != MISSING for fault in faults):
        states = dict.fromkeys(RULES, OK)
    broken = {violation.rule for fault in faults for violation in fault.violations}
    return states | dict.fromkeys(broken.intersection(RULES), LAX)
