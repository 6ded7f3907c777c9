"""What a student needs to see a failure again: the commands, for the maze of each section."""

import os
from collections.abc import Sequence
from dataclasses import replace

from puzzlelab.classroom import reruns
from puzzlelab.classroom.grade import Grade, Rerun, TextFile
from puzzlelab.classroom.launching import Launch

_FACTS = f"{reruns.COUNTEREXAMPLE}.lp"
_ANSWER_SETS = 2  # as many as were judged
_EXPECTED = "A right program prints hours that keep the rules, or none if there is no solution."


def for_program(grade: Grade, launch: Launch, command: Sequence[str], copy: str) -> Grade:
    """Add the commands that build and run a program. `command` ran in `copy`, the root's copy."""
    inside = os.path.relpath(launch.folder, launch.root)
    folder = os.path.normpath(os.path.join(copy, inside))
    where = "" if inside == os.curdir else inside.replace(os.sep, "/")
    build = [reruns.of_command(launch.build, folder, copy)] if launch.build else []
    sections = []
    for section in grade.sections:
        if section.files:
            (maze,) = section.files
            solve = reruns.of_command([*command, os.path.join(folder, maze.name)], folder, copy)
            section = section._replace(rerun=Rerun((*build, solve), _EXPECTED, where))
        sections.append(section)
    return replace(grade, sections=tuple(sections))


def for_encoding(grade: Grade) -> Grade:
    """Add the facts and the command that run an encoding over our predicates."""
    rerun = Rerun(
        (reruns.of_clingo(grade.file, _FACTS, _ANSWER_SETS),),
        "With a right encoding, the answer sets are the maze's solutions.",
    )
    sections = []
    for section in grade.sections:
        if section.puzzle:
            files = (*section.files, TextFile(_FACTS, section.puzzle.facts()))
            section = section._replace(files=files, rerun=rerun)
        sections.append(section)
    return replace(grade, sections=tuple(sections))
