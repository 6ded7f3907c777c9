"""What the trials found, as a verdict and the sections of a page."""

import os
import shlex
import textwrap
from pathlib import PurePath
from typing import NamedTuple

from clingo import parse_term

from puzzlelab.classroom import feedback
from puzzlelab.classroom.grade import Grade, Paragraph, Rerun, Section, TextFile
from puzzlelab.judge import shown
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import Assignment
from puzzlelab.judge.comparison import DUPLICATES, EXTRA, FAULTS, MISSING
from puzzlelab.judge.trials import Counterexample, Findings, Setback

FAULTS_COLUMN = "faults"
PASSED_COLUMN = "instances passed"

_LINE_WIDTH = 88
_WHAT_IT_DOES = {
    MISSING: "rejects a right solution",
    EXTRA: "accepts a wrong answer",
    DUPLICATES: "has several answer sets for one solution",
}
_WHAT_IS_RIGHT = {
    MISSING: "A right program has the solution above among its answers.",
    EXTRA: "A right program does not have the answer above.",
    DUPLICATES: "A right program has the solution above only once.",
}
_FAIRNESS = (
    "This does not change the verdict: a right program may rely on what every real instance has."
)


class Fault(NamedTuple):
    """A fault that counts for the verdict."""

    name: str  # one of FAULTS
    reason: str

    def as_json(self) -> str:
        return self.name


def grade_of(findings: Findings, assignment: Assignment, file: AspFile) -> Grade:
    """Give the verdict. A derived instance counts only if the teacher has said what may go."""
    derived_count = bool(assignment.droppable)
    faults = []
    sections = []
    notes = list(findings.remarks)
    for name in FAULTS:
        found = findings.counterexamples.get(name)
        if found is None:
            continue
        heading = f"{_WHAT_IT_DOES[name]} on {_place(found)}"
        counts = found.derived is None or derived_count
        if counts:
            faults.append(Fault(name, heading))
        else:
            heading = f"note: {heading}"
            notes.append(heading)
        sections.append(_section(heading, found, file, counts))

    setbacks = []
    for setback in findings.setbacks:
        if setback.is_derived and not derived_count:
            notes.append(f"note: not checked to the end {_told(setback)}")
        else:
            setbacks.append(setback)
    errors = [setback for setback in setbacks if setback.trouble.cause != "timeout"]
    if faults:
        verdict = "faulty"
    elif errors:
        verdict = "error"
    elif setbacks:
        verdict = "timeout"
    else:
        verdict = "correct"

    reason = None
    if setbacks:
        reason = _told((errors or setbacks)[0])
        others = [_told(setback) for setback in setbacks if _told(setback) != reason]
        sections.append(feedback.section_of("\n".join([reason, *others])))
    columns = {
        PASSED_COLUMN: f"{findings.passed} of {len(assignment.cases)}",
        FAULTS_COLUMN: " ".join(fault.name for fault in faults),
    }
    return Grade(
        file.name,
        verdict,
        reason,
        tuple(faults),
        notes=tuple(notes),
        sections=tuple(sections),
        columns=columns,
    )


def _told(setback: Setback) -> str:
    return f"on {setback.instance}: {setback.trouble.reason}"


def _place(found: Counterexample) -> str:
    if found.derived is None:
        return found.case.expected.instance.name
    names = ", ".join(map(shown.written, found.derived.dropped_predicates))
    return f"{_instance_name(found)}, which is {found.derived.origin} with fewer facts of {names}"


def _instance_name(found: Counterexample) -> str:
    if found.derived is None:
        return found.case.expected.instance.name
    return f"{PurePath(found.derived.origin).stem}-{found.fault}.lp"


def _section(heading: str, found: Counterexample, file: AspFile, counts: bool) -> Section:
    atoms = " ".join(sorted(found.witness, key=parse_term)) or "(the empty answer)"
    rows = textwrap.wrap(atoms, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
    answer = "\n".join(f"  {row}" for row in rows)
    paragraphs = [Paragraph(answer, picture=found.picture), Paragraph(found.cause)]
    if not counts:
        paragraphs.append(Paragraph(_FAIRNESS))

    name = _instance_name(found)
    commands = []
    if found.case.puzzle_text is None:
        saved = TextFile(name, found.case.expected.instance.text)
    else:
        saved = TextFile(f"{os.path.splitext(name)[0]}.txt", found.case.puzzle_text)
        commands.append(shlex.join(["python3", "encode.py", saved.name, name]))
    # optN goes on to list every optimal answer, and changes nothing if there is no #minimize.
    commands.append(f"{feedback.clingo_command(file.name, name, answer_sets=0)} --opt-mode=optN")
    return Section(
        heading,
        paragraphs=tuple(paragraphs),
        files=(saved,),
        rerun=Rerun(tuple(commands), _WHAT_IS_RIGHT[found.fault]),
        has_new_files=found.derived is not None,
    )
