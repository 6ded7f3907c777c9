"""Grading both halves of a delivery: the SAT program and the ASP one.

Each likely program is run, and belongs to the half whose solver it starts.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import choosing_files
from puzzlelab.classroom.grade import OK, Grade, Section, Share
from puzzlelab.classroom.grader import Delivery, Settings
from puzzlelab.classroom.marks import feedback
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.limits import WORKER_ERRORS
from puzzlelab.kinds.hourmaze.assignment import encodings
from puzzlelab.kinds.hourmaze.assignment.build_and_run import NO_HALF, Tryout, finish, try_out
from puzzlelab.kinds.hourmaze.assignment.watching_solvers import ASP, SAT

HALVES = (SAT, ASP)
EXPECTED = "program, nor an encoding of hour/3"

_MISSING = "missing"
_UNCHECKED = "unchecked"
_WORST_FIRST = ("wrong", "error", _UNCHECKED, "crash", "unreadable", "output", "timeout", "correct")
_SOLVER = {SAT: "clasp", ASP: "clingo"}
_FLAG = {SAT: "--sat", ASP: "--asp"}


class _Half(NamedTuple):
    cell: str  # for its column in marks.csv
    grade: Grade | None = None  # None if nothing was run
    note: str = ""


def grade_delivery(worker: Worker, delivery: Delivery, settings: Settings) -> Grade:
    """Find both halves, grade each, and give the worse verdict."""
    tryouts: list[Tryout] = []
    for launch in delivery.launches:
        is_settled = any(one.has_grid and one.launch.name == launch.name for one in tryouts)
        is_complete = _solved(tryouts) == set(HALVES)
        if not is_settled and not is_complete:
            tryouts += try_out(worker, launch, settings, _solved(tryouts))

    halves: dict[str, _Half] = {}
    _add_seen(halves, tryouts, worker, settings)
    if ASP not in halves:
        _add_bare_encoding(halves, delivery, worker, settings)
    _add_by_flag(halves, tryouts, worker, settings)
    _add_unseen(halves, tryouts, delivery, worker, settings)
    if ASP not in halves and delivery.asp_files:
        halves[ASP] = _Half(_UNCHECKED, note=_how_to_check(delivery))
    for name in HALVES:
        halves.setdefault(name, _Half(_MISSING, note=f"the {name} half is missing"))
    return _combined(halves, _passed_over(halves, tryouts))


def shares(grade: Grade) -> list[Share]:
    """Give a share for each half. Of a lone program or encoding, the halves are not known."""
    found = []
    for name in HALVES:
        cell = grade.columns.get(name, _UNCHECKED)
        found.append(Share(f"{name} half", None if cell == _UNCHECKED else cell == "correct"))
    return found


def _solved(tryouts: Sequence[Tryout]) -> set[str]:
    """Return the halves for which some program has printed a grid."""
    return {one.half for one in tryouts if one.half and one.has_grid}


def _add_seen(
    halves: dict[str, _Half], tryouts: Sequence[Tryout], worker: Worker, settings: Settings
) -> None:
    """Give each half the first program that started its solver; best one that printed a grid."""
    for one in sorted(tryouts, key=lambda one: not one.has_grid):
        if one.half and one.half not in halves:
            grade = finish(worker, one, settings)
            halves[one.half] = _Half(grade.verdict, grade)


def _add_bare_encoding(
    halves: dict[str, _Half], delivery: Delivery, worker: Worker, settings: Settings
) -> None:
    """Run an encoding over the predicates of hourmaze.lp, which needs no wrapper."""

    def grade_files(files: Sequence[AspFile]) -> Grade | None:
        try:
            can_run = limits.call(worker, settings.limits, encodings.reads_our_facts, files)
        except WORKER_ERRORS:
            return None  # it does not parse, so its predicates are unknown
        return encodings.grade_encoding(worker, files, settings) if can_run else None

    grade = choosing_files.best_grade(worker, delivery.root, delivery.choices, grade_files)
    if grade:
        halves[ASP] = _Half(grade.verdict, grade)


def _add_by_flag(
    halves: dict[str, _Half], tryouts: Sequence[Tryout], worker: Worker, settings: Settings
) -> None:
    """See whether the likeliest program does a missing half when it is given --sat or --asp."""
    started = [one for one in tryouts if one.grade.runs]
    if not started:
        return
    likeliest = min(started, key=lambda one: not one.has_grid)
    for name in HALVES:
        if name in halves:
            continue
        launch = likeliest.launch._replace(flags=[_FLAG[name]])
        for one in try_out(worker, launch, settings, {*halves, NO_HALF}):
            if one.half == name and name not in halves:
                grade = finish(worker, one, settings)
                halves[name] = _Half(grade.verdict, grade, f"its {name} half needs {_FLAG[name]}")


def _add_unseen(
    halves: dict[str, _Half],
    tryouts: Sequence[Tryout],
    delivery: Delivery,
    worker: Worker,
    settings: Settings,
) -> None:
    """Give the halves that are left to the programs that started no solver."""
    for name in HALVES:
        if name in halves or (name == ASP and not delivery.asp_files):
            continue
        taken = {half.grade.file for half in halves.values() if half.grade}
        taken.update(one.grade.file for one in tryouts if one.half)
        unseen = [one for one in tryouts if one.grade.file not in taken]
        if halves:
            unseen = [one for one in unseen if not _is_accessory(one, halves, delivery)]
        if not unseen:
            continue
        chosen = min(
            unseen,
            key=lambda one: (not one.has_grid, not _suits(one, name, delivery), one.is_empty),
        )
        grade = finish(worker, chosen, settings)
        note = f"{grade.file} was not seen to start {_SOLVER[name]}"
        if grade.verdict == "correct":
            halves[name] = _Half(_UNCHECKED, grade, f"{note}, though its answers are right")
        else:
            halves[name] = _Half(grade.verdict, grade, f"{note}, and is taken for the {name} half")


def _is_accessory(tryout: Tryout, halves: Mapping[str, _Half], delivery: Delivery) -> bool:
    """Tell whether a program that started no solver only serves a half, and is none itself."""
    if tryout.is_empty or tryout.grade.verdict == "unreadable":
        return True  # it ended well without a grid, as one that writes the facts does
    sat = halves[SAT].grade if SAT in halves else None
    if sat is None or not _suits(tryout, SAT, delivery):
        return False
    return os.path.dirname(tryout.launch.name) == os.path.dirname(sat.file)


def _suits(tryout: Tryout, half: str, delivery: Delivery) -> bool:
    """Tell whether a program lies where the half's would: only the ASP one is beside ASP files."""
    folder = os.path.dirname(tryout.launch.name)
    is_beside_asp = any(os.path.dirname(path) == folder for path in delivery.asp_files)
    return is_beside_asp == (half == ASP)


def _how_to_check(delivery: Delivery) -> str:
    file = delivery.asp_files[0]
    return (
        f"the ASP half was not run: no program gives a maze to {file}; write a maze in its own "
        f"predicates as instance.lp, and run: clingo {os.path.basename(file)} instance.lp"
    )


def _passed_over(halves: Mapping[str, _Half], tryouts: Sequence[Tryout]) -> list[str]:
    """Write a note for each program that was tried and stands for no half."""
    taken = {half.grade.file for half in halves.values() if half.grade}
    notes: dict[str, str] = {}
    for one in tryouts:
        file = one.grade.file
        if file not in taken:
            why = f": {one.grade.reason}" if one.grade.reason else ""
            notes.setdefault(file, f"{file} was tried, and not taken{why}")
    return list(notes.values())


def _combined(halves: Mapping[str, _Half], other_notes: Sequence[str]) -> Grade:
    """Make one grade of both halves. Its file and times are the SAT half's, if that was run."""
    columns = {name: halves[name].cell for name in HALVES}
    grades: dict[str, Grade] = {}
    notes = []
    for name in HALVES:
        half = halves[name]
        if half.note:
            notes.append(half.note)
        if half.grade:
            grades[name] = half.grade
            notes += [f"{name}: {note}" for note in half.grade.notes]
    notes += other_notes
    if not grades:
        if columns[ASP] == _UNCHECKED:
            return Grade("", _UNCHECKED, notes=tuple(notes), columns=columns)
        return Grade("", "error", f"it holds no {EXPECTED}", columns=columns)

    reasons = []
    sections = []
    rules: dict[int, str] = {}
    for name, grade in grades.items():
        if grade.reason:
            reasons.append(f"{name}: {grade.reason}")
        sections += _sections(name, halves[name].cell, grade)
        for rule, state in grade.rules.items():
            if rules.get(rule, OK) == OK:
                rules[rule] = state
    return replace(
        grades.get(SAT) or grades[ASP],
        verdict=min((grade.verdict for grade in grades.values()), key=_WORST_FIRST.index),
        reason=" | ".join(reasons) or None,
        rules=rules,
        notes=tuple(notes),
        sections=tuple(sections),
        columns=columns,
    )


def _sections(name: str, cell: str, grade: Grade) -> list[Section]:
    """Return a half's feedback, with the half's name in each heading."""
    own = list(grade.sections)
    if grade.reason and not own:
        own.append(feedback.section_of(grade.reason))
    sections = [Section(f"{name} half ({grade.file}): {cell}")]
    for section in own:
        sections.append(section._replace(heading=f"{name} half: {section.heading}"))
    return sections
