"""What the readers of ASP instances share."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from puzzlecore.asp import slips
from puzzlecore.asp.lazy import clingo
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import Text

_COURSE_SIZE = "size/1"  # the course's scripts state it, so it is no slip
_NUMBER_ARGUMENT = r"[(,]\d+[,)]"


class Vocabulary(NamedTuple):
    """The predicates of one kind's instances."""

    noun: str  # as in 'wall/2 is no fact of a maze'
    facts: tuple[str, ...]  # those that describe a puzzle, such as wall_right/2
    output: str  # that of a solution
    added: tuple[str, ...] = ()  # those of which the reader itself adds one fact
    pooled: str = ""  # what a fact such as white(1;5) lists, if this kind writes its facts so


def source(text: Text) -> Source:
    """Return the text as a program for clingo, with its path if it has one, for #include."""
    path = text.name if os.path.isfile(text.name) else None
    return Source(text.name, text.content, path)


def require_known(text: Text, program: Program, vocabulary: Vocabulary, is_whole: bool) -> None:
    """Refuse facts that seem to speak of the board in words that no encoding would read.

    They do if they hold a number, and either are spelled like the right ones, or the board is not
    whole without them. Other facts are passed over with a note.
    """
    text.notes.extend(slips.misplaced(program, program.sources[0], vocabulary.facts))
    strays = {}  # an example of each
    for signature in program.control.symbolic_atoms.signatures:
        predicate = slips.predicate(*signature)
        atoms = program.control.symbolic_atoms.by_signature(*signature)
        if predicate in vocabulary.facts:
            _require_facts(program, atoms)
            continue
        examples = [atom.symbol for atom in atoms]
        if len(examples) > vocabulary.added.count(predicate):
            strays[predicate] = examples[0]

    used = slips.survey(program.sources[:1]).read if strays else set()
    for predicate, example in strays.items():
        if predicate in used:
            continue
        if predicate == vocabulary.output:
            text.notes.append(f"passed over {predicate}, which is the output and no clue")
            continue
        meant = slips.lookalike(predicate, vocabulary.facts)
        has_number = re.search(_NUMBER_ARGUMENT, str(example))
        if not has_number or predicate == _COURSE_SIZE or (is_whole and meant is None):
            text.notes.append(f"passed over {predicate}")
            continue
        if vocabulary.pooled and meant == f"{example.name}/1" and example.positive:
            remedy = f"write ; between {vocabulary.pooled}"  # white(1,5) for white(1;5)
        else:
            remedy = f"expected {', '.join(vocabulary.facts)}"
        where = slips.where_stated(program, example)
        raise PuzzleError(f"{where}: {predicate} is no fact of a {vocabulary.noun}; {remedy}")
    if program.control.is_conflicting:
        raise text.error("these statements contradict each other; expected plain facts")


def _require_facts(program: Program, atoms: Iterable[clingo.SymbolicAtom]) -> None:
    """Refuse an atom that only may hold, since the puzzle would be read without it."""
    for atom in atoms:
        if atom.is_fact:
            continue
        for head in slips.survey(program.sources[:1]).heads:
            if head.is_alternative and not head.has_body:
                raise PuzzleError(f"{head.where}: {slips.DISJUNCTION}")
        where = slips.where_stated(program, atom.symbol)
        raise PuzzleError(f"{where}: {atom.symbol} may hold or not; expected a fact")
