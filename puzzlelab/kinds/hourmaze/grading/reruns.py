"""What a student needs to see a failure again: the maze as a file, and the commands."""

import os
from collections.abc import Sequence
from dataclasses import replace

from puzzlelab.grading import reruns
from puzzlelab.grading.grade import Grade, Rerun, TextFile
from puzzlelab.grading.launching import Launch

_MAZE = f"{reruns.COUNTEREXAMPLE}.txt"
_FACTS = f"{reruns.COUNTEREXAMPLE}.lp"
_ANSWER_SETS = 2  # as many as were judged


def for_program(grade: Grade, launch: Launch, command: Sequence[str], copy: str) -> Grade:
    """Add them to each section that shows a maze. `command` ran in `copy`, a copy of the root."""
    inside = os.path.relpath(launch.folder, launch.root)
    folder = os.path.normpath(os.path.join(copy, inside))
    commands = []
    if launch.build:
        commands.append(reruns.of_command(launch.build, folder, copy))
    commands.append(reruns.of_command([*command, _MAZE], folder, copy))
    rerun = Rerun(
        tuple(commands),
        "A right program prints hours that keep the rules, or none if there is no solution.",
        folder="" if inside == os.curdir else inside.replace(os.sep, "/"),
    )
    sections = []
    for section in grade.sections:
        if section.puzzle:
            section = section._replace(files=(TextFile(_MAZE, str(section.puzzle)),), rerun=rerun)
        sections.append(section)
    return replace(grade, sections=tuple(sections))


def for_encoding(grade: Grade) -> Grade:
    """Add them to each section that shows a maze, for an encoding over our predicates."""
    rerun = Rerun(
        (reruns.of_clingo(grade.file, _FACTS, _ANSWER_SETS),),
        "With a right encoding, the answer sets are the maze's solutions.",
    )
    sections = []
    for section in grade.sections:
        if section.puzzle:
            files = (TextFile(_MAZE, str(section.puzzle)), TextFile(_FACTS, section.puzzle.facts()))
            section = section._replace(files=files, rerun=rerun)
        sections.append(section)
    return replace(grade, sections=tuple(sections))
